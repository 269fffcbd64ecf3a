"""An exercise's test cases, and the public ones that `autograder build` stores for students."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from helpers.judging import using
from helpers.judging.calling import CallOutcome
from helpers.judging.comparisons import MALFORMED, equal, within
from helpers.judging.kinds import Kind
from helpers.judging.properties import Properties
from helpers.judging.registry import named
from helpers.judging.tables import comparable
from helpers.judging.wire import Draws, revive, unpack

Ties = bool | Literal["by rule"]  # True where a stable sort settles them


@dataclass
class Case:
    behavior: int
    inputs: list[Any]  # packed
    expected: Any  # For a judgment by properties: further arguments that only the judge sees.
    use: str = ""  # that of its behavior

    @property
    def sent(self) -> Any:
        """All that the answer's process is told of it."""
        return {"use": self.use, "inputs": self.inputs} if self.use else self.inputs

    @cached_property
    def arguments(self) -> list[Any]:
        return list(unpack(self.inputs))

    @property
    def is_random(self) -> bool:
        return any(isinstance(argument, Draws) for argument in self.arguments)


@dataclass
class Behavior:
    sentence: str
    weight: float
    estimated: bool = False  # Its public cases only forecast the hidden ones, and earn nothing.
    ties: Ties = False  # Its cases differ from ordinary ones only by values that tie.
    use: str = ""  # the source of a function that gets the answer and the inputs; see `using`


@dataclass
class Mistake:
    name: str
    message: str
    traces: dict[int, CallOutcome]  # by case, for the cases that it gets wrong
    crashes: dict[int, str] = field(default_factory=dict)  # by case, if an error's words count too


@dataclass
class Pair:
    """Two mistakes at once, by name, tried on a few cases."""

    first: str
    second: str
    cases: list[int]
    traces: dict[int, CallOutcome]  # for the cases that it gets wrong


@dataclass
class Suite:
    """All that is needed to judge an exercise on its public cases. Behavior 0 is the ordinary."""

    name: str
    lesson: str
    section: str
    parameters: list[str]
    points: float
    hints: list[str]
    replaces: list[str]
    patience: float
    judgment_name: str
    picture_name: str | None
    behaviors: list[Behavior]
    cases: list[Case] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)
    is_value: bool = False  # The answer is a variable, and not a function.
    is_class: bool = False
    may_change_input: bool = False  # as the reference does
    hidden: bool = False  # No expected result may reach a student.
    form_only: bool = False  # This is what students have in place of a hidden suite.
    has_tables: bool = False  # among its inputs or results, so that labels count
    ignore: list[str] = field(default_factory=list)  # from `tables.IGNORABLE`
    tolerance: float = 0.0  # absolute; 0 leaves it to the judgment
    starts_from: str = ""  # the mistake that students are given to repair
    pairs: list[Pair] = field(default_factory=list)
    signs: dict[str, str] = field(default_factory=dict)  # by mistake, words that give it away
    untraced: list[int] = field(default_factory=list)  # cases where a trace says only "wrong"

    @cached_property
    def judgment(self) -> Any:
        return named(self.judgment_name)

    @cached_property
    def by_properties(self) -> bool:
        return isinstance(self.judgment, type) and issubclass(self.judgment, Properties)

    @property
    def is_only_read(self) -> bool:
        """A value that is itself the result, unlike a fitted model, which a use puts to work."""
        return self.is_value and not self.behaviors[0].use

    @property
    def is_a_model(self) -> bool:
        return self.is_value and not self.is_only_read

    @property
    def is_an_object(self) -> bool:
        return self.is_class or self.is_a_model

    def is_an_edge(self, behavior: int) -> bool:
        """The first behavior with each use is the ordinary case of that use."""
        return any(other.use == self.behaviors[behavior].use for other in self.behaviors[:behavior])

    def parameters_of(self, case: Case) -> list[str]:
        """A name for each input. Where a use takes `*inputs`, those have only a number."""
        if not case.use:
            return self.parameters
        named = using.parameters(case.use)
        return [*named, *map(str, range(len(named), len(case.inputs)))]

    def trace(self, case: Case, outcome: CallOutcome) -> CallOutcome:
        """What is compared: the outcome itself, or the properties that its value breaks."""
        if outcome.error or not self.by_properties:
            return outcome
        result = outcome.value if _has_every_draw(case, outcome.value) else None
        return CallOutcome(self.judgment.broken(result, [*case.arguments, *case.expected]))

    def same(self, case: Case, got: Any, other: Any) -> bool:
        if self.by_properties:
            return bool(got == other)
        try:
            if self.has_tables and self.judgment is equal:
                got, other = comparable(got, other, self.ignore)
            if self.tolerance:
                return within(got, other, self.tolerance)
            return bool(self.judgment(got, other, case.arguments))
        except MALFORMED:
            return False

    def is_right(self, case: Case, trace: CallOutcome) -> bool:
        wanted = [] if self.by_properties else case.expected
        return not trace.error and self.same(case, trace.value, wanted)

    def accepts(self, case: Case, outcome: CallOutcome) -> bool:
        return self.is_right(case, self.trace(case, outcome))


def _has_every_draw(case: Case, result: Any) -> bool:
    """A runner that was tampered with may send none, and a property holds of all of none."""
    wanted = [argument.times for argument in case.arguments if isinstance(argument, Draws)]
    return not wanted or (isinstance(result, list) and len(result) == wanted[0])


def read_suites(lesson: str, stored: list[dict[str, Any]]) -> dict[str, Suite]:
    return {fields["name"]: _suite(lesson, fields) for fields in stored}


def read_cases(stored: list[Any], behaviors: list[Behavior]) -> list[Case]:
    """Results are stored as JSON text of their own, since they decode unlike inputs."""
    return [Case(at, inputs, revive(value), behaviors[at].use) for at, inputs, value in stored]


def _traces(rows: str) -> dict[int, CallOutcome]:
    return {at: _trace(*trace) for at, *trace in revive(rows)}


def _trace(value: Any, error: str, cause: str | None = None) -> CallOutcome:
    return CallOutcome(value, error, cause=Kind(cause) if cause else None)


def _suite(lesson: str, fields: dict[str, Any]) -> Suite:
    behaviors = [Behavior(**behavior) for behavior in fields["behaviors"]]
    parts: dict[str, Any] = {
        "behaviors": behaviors,
        "cases": read_cases(fields["cases"], behaviors),
        "mistakes": [
            Mistake(name, message, _traces(rows), dict(crashes))
            for name, message, rows, *crashes in fields["mistakes"]
        ],
        "pairs": [
            Pair(first, second, cases, _traces(rows))
            for first, second, cases, rows in fields.get("pairs", ())
        ],
    }
    return Suite(lesson=lesson, **(fields | parts))
