"""One exercise, declared once. Checks, hidden tests, feedback and the audit derive from it."""

import copy
import inspect
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np

from autograder.course import Lesson, ours
from autograder.errors import UserError
from autograder.spec.in_notebook import spec_cells
from helpers.judging.calling import Answer
from helpers.judging.comparisons import equal
from helpers.judging.suite import Ties
from helpers.judging.tables import IGNORABLE

Array: TypeAlias = np.ndarray
Rng: TypeAlias = np.random.Generator
Inputs: TypeAlias = tuple[Any, ...] | None  # None asks for another draw.
Generator = Callable[[Rng, int], Inputs]
F = TypeVar("F", bound=Callable[..., Any])

# Past 16 items NumPy's default sort reorders ties, so even public cases go beyond that.
ORDINARY_SIZES = (2, 3, 3, 4, 4, 5, 6, 8, 10, 14, 24, 40)
EDGE_SIZES = (2, 3, 4, 5, 6, 10, 24)
TIE_SIZES = (*EDGE_SIZES, 40)


class SpecError(UserError):
    """A spec cannot be used. Whoever knows where it is written adds that."""


class WithExpected(NamedTuple):
    """Inputs together with what to judge them against, where that is not the reference's result.

    For a judgment by properties, `expected` lists further arguments of each property. The answer
    never gets them.
    """

    inputs: tuple[Any, ...]
    expected: Any


@dataclass
class BehaviorSpec:
    generate: Generator
    weight: float
    sizes: Sequence[int]
    hidden: Generator | None
    ties: Ties = False
    use: Answer | None = None


@dataclass
class Exercise:
    """`replaces` names the scikit-learn and SciPy routines that an answer may not call.

    `judgment` and `picture` come from `helpers`. `patience` multiplies the time limit. The check of
    a `hidden` exercise tests only the form of a result; a value is hidden unless this says not.
    `ignore` lists what does not count in a table, and `tolerance` is an absolute one.
    """

    hints: Sequence[str] = ()
    replaces: Sequence[str] = ()
    judgment: Any = equal
    picture: Callable[[Any, Any], str] | None = None
    patience: float = 1.0
    behaviors: list[BehaviorSpec] = field(default_factory=list)
    mistakes: dict[str, Answer] = field(default_factory=dict)
    alternatives: dict[str, Answer] = field(default_factory=dict)
    points: float | None = None
    hidden: bool | None = None
    ignore: Sequence[str] = ()
    tolerance: float = 0.0
    starts_from: str = ""  # the mistake that students are given to repair
    pairs: dict[tuple[str, str], Answer] = field(default_factory=dict)
    signs: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name in ("hints", "replaces", "ignore"):
            if isinstance(getattr(self, name), str):
                setattr(self, name, [getattr(self, name)])
        if not set(self.ignore) <= set(IGNORABLE):
            raise ValueError(f"`ignore` may list only {', '.join(map(repr, IGNORABLE))}")
        if not (0 <= (self.points or 0) < math.inf and 0 <= self.tolerance < math.inf):
            raise ValueError("`points` and `tolerance` are numbers from 0 up")

    def behavior(
        self,
        weight: float = 1,
        sizes: Sequence[int] = (),
        hidden: Generator | None = None,
        ties: Ties = False,
        use: Answer | None = None,
    ) -> Callable[[F], F]:
        """Declare a generator `(rng, size) -> inputs`, whose docstring says what is graded.

        The first is the ordinary case. There is one public case per size. Given `hidden`, marks
        come from that generator alone and the public cases are an estimate. `ties` says that the
        cases test the order of equal values, so that an unstable sort can be named; "by rule" is
        for ties that no stable sort would settle.

        Given `use`, the result is that of `use(answer, *inputs)`. Students get its code.
        """

        if callable(weight):
            raise TypeError("write `@exercise.behavior()`, with the brackets")
        if not weight > 0:
            raise ValueError("a behavior's weight is above 0")

        def declare(generate: F) -> F:
            usual: Sequence[int] = EDGE_SIZES if self.behaviors else ORDINARY_SIZES
            usual = TIE_SIZES if ties is True else usual
            self.behaviors.append(BehaviorSpec(generate, weight, sizes or usual, hidden, ties, use))
            return generate

        return declare

    def mistake(self, answer: F) -> F:
        """Declare a wrong answer, whose docstring names the misconception to the student."""
        self.mistakes[_label(answer)] = answer
        return answer

    def starter(self, answer: F) -> F:
        """Declare a mistake whose body students get in place of a stub, and must repair."""
        self.starts_from = _label(answer)
        return self.mistake(answer)

    def alternative(self, answer: F) -> F:
        """Declare a right answer in another style."""
        self.alternatives[_label(answer)] = answer
        return answer

    def pair(self, first: Answer, second: Answer, both: Answer) -> None:
        """Declare an answer that makes two of the mistakes, the more important one first."""
        self.pairs[_label(first), _label(second)] = both

    def known_by(self, mistake: Answer, words: str) -> None:
        """Words that give it away in the code of a wrong answer, whatever its exact results.

        Any one will do, unless the code has one that is listed with a minus in front.
        """
        self.signs[_label(mistake)] = words

    def joins_any(self, mistake: Answer, added: Answer) -> None:
        """Pair it with each other mistake. `added(other, *inputs)` makes it on top of `other`."""
        for other in self.mistakes.values():
            if other is not mistake:
                self.pair(mistake, other, partial(added, other))


def _label(answer: Answer) -> str:
    if isinstance(answer, type):
        if not any(map(inspect.isfunction, vars(answer).values())):
            raise TypeError(f"{answer.__name__} needs a method of its own")
        return re.sub(r"(?<=[a-z\d])(?=[A-Z])|_", "-", answer.__name__).lower()
    return answer.__name__.replace("_", "-")


class Earlier:
    """`earlier.pr_curve` is that exercise's reference, for a spec's answers and generators."""

    def __getattr__(self, name: str) -> Answer:
        return _reference(name)


earlier = Earlier()


@cache
def _reference(name: str) -> Answer:
    return _home(name).reference(name)


def _home(name: str) -> Lesson:
    """From the notebooks, since `lessons_with` knows only what has been built."""
    for lesson in ours().lessons:
        if name in lesson.exercises:
            return lesson
    raise AttributeError(f"no lesson of ours has an exercise {name}")


def reuse(name: str, **changes: Any) -> Exercise:
    """The spec of an exercise of ours, with its hints and mistakes, to change or add to."""
    return replace(copy.deepcopy(spec_of(_home(name), name)), **changes)


def spec_of(lesson: Lesson, name: str) -> Exercise:
    if lesson.is_private:
        return _spec_in_notebook(lesson, name)
    if not (module := lesson.spec_module(name)):
        path = f"{lesson.specs.replace('.', '/')}/lesson_{lesson.number}/{name}.py"
        raise UserError(f"{name} has no spec. Write {path}.")
    return module.exercise


def _spec_in_notebook(lesson: Lesson, name: str) -> Exercise:
    spec = spec_cells(lesson).exercises.get(name, Exercise())
    if not isinstance(spec, Exercise):
        raise UserError(f"In {where_is_spec(lesson, name)}: set `exercise` to an `Exercise(...)`.")
    if lesson.is_value(name):
        if not all(behavior.use for behavior in spec.behaviors):
            raise UserError(
                f"In {where_is_spec(lesson, name)}: {name} is a value, which takes no input. "
                "Delete its generators or, if it is a model, give each a `use`."
            )
        behaviors = spec.behaviors or [BehaviorSpec(_no_input, 1, [1], None)]
        return replace(spec, behaviors=behaviors, hidden=spec.hidden is not False)
    if not spec.behaviors:
        raise UserError(
            f"In {where_is_spec(lesson, name)}: {name} has no inputs to be tested on. Below it, "
            "write `exercise = Exercise()` and a function `(rng, size) -> inputs` under "
            "`@exercise.behavior()`, after `from autograder.spec import Exercise`. Or, to "
            "mark it by hand, start the very next cell with `**Rubric (2 points).**`."
        )
    return spec


def _no_input(rng: Rng, size: int) -> Inputs:
    """The value is right."""
    return ()


def where_is_spec(lesson: Lesson, name: str) -> str:
    if not lesson.is_private:
        return f"the spec of {name}"
    at = spec_cells(lesson).places.get(name)
    return lesson.where_is(name) if at is None else lesson.where(at)


def sentence(function: Callable[..., Any], default: str = "") -> str:
    # `getdoc` would give a class the docstring of the reference that it inherits from.
    own = function.__doc__ if isinstance(function, type) else inspect.getdoc(function)
    if not (text := own or default):
        raise SpecError(
            f"{function.__name__} needs a docstring, which students are shown. Add one."
        )
    return " ".join(text.split())
