"""A problem to work by hand, declared once. Practice, review and exams all draw from it."""

import hashlib
import importlib
import inspect
import math
import pkgutil
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, wraps
from itertools import combinations, islice
from numbers import Real
from typing import Any, TypeVar

import numpy as np

from autograder.course import Lesson
from autograder.errors import UserError
from autograder.spec.answers import Choice, Groups, IllFormed, Name, Number, Numbers, Order, Subset
from autograder.spec.exercise import Rng, sentence
from autograder.spec.in_notebook import spec_cells
from autograder.spec.question import (
    Question,
    Slip,
    as_blocks,
    as_json,
    require_well_formed,
    wrong_answers,
)
from autograder.spec.wording import code, decimal, equals, listed, show, table
from helpers.problems.marking import mark
from helpers.problems.variant import Kind, Variant

__all__ = [
    "Choice",
    "Groups",
    "Name",
    "Number",
    "Numbers",
    "Order",
    "Problem",
    "Question",
    "Rng",
    "Slip",
    "Subset",
    "code",
    "decimal",
    "equals",
    "library",
    "listed",
    "pick",
    "problem",
    "problems_of",
    "show",
    "slips_from",
    "some",
    "subsets",
    "table",
]

T = TypeVar("T")
Seed = tuple[int | str, ...]
ATTEMPTS = 5000
PROBES = 30  # draws by which a case is seen to give its answer away
FEWEST_VARIANTS = 10  # for an exam
TRIES_FOR_A_FRESH = 8  # before a student gets a variant that a classmate has
library = importlib.import_module  # for a `check`: only the tests should wait for scikit-learn


class NoUsableDraw(UserError):
    """A problem has run out of variants."""


@dataclass(frozen=True)
class Problem:
    """An exam asks a whole class one of the `cases`. Each student draws among the `outcomes`."""

    name: str
    title: str
    kind: Kind
    minutes: int
    points: int
    generate: Callable[..., Question | None]
    cases: Sequence[Any] = ()
    outcomes: Sequence[Any] = ()
    lesson: str = ""

    def draw(
        self, *seed: int | str, avoid: Container[str] = (), case: int | None = None
    ) -> Variant:
        """The same seed gives the same variant. `avoid` holds fingerprints.

        `case` is an index into `cases`. None picks one at random.
        """
        return next(self.draws(seed, avoid, case))[0]

    def deal(
        self, count: int, *seed: int | str, case: int | None = None, avoid: Container[str] = ()
    ) -> list[Variant]:
        """Variants for `count` students, who are all asked the same thing at the same size.

        Give the exam's seed, with no student in it, and as `avoid` the fingerprints of the practice
        variants. Number the students as they join, and give student n the variant at index n: a
        larger count starts with the same variants, so a late student changes nobody else's.
        `case` is an index into `cases`. With None, the seed picks one for the whole class.

        No two students share a variant while fresh ones last. Where the case would give the answer
        away, or has too few variants, each student draws a case, and `Variant.case` is None.
        A problem with too few variants even so raises a `UserError` that says how many it needs.
        """
        if self.cases and case is None:
            case = pick(self._rng(("case", *seed)), range(len(self.cases)))
        if case is not None and not self.gives_away(case):
            with suppress(NoUsableDraw):
                return self._deal(count, seed, avoid, case)
        return [replace(dealt, case=None) for dealt in self._deal(count, seed, avoid, None)]

    def case_called(self, described: str | None) -> int | None:
        """The index of the case that a `Variant.case` describes."""
        return next((at for at in range(len(self.cases)) if self._describe(at) == described), None)

    def gives_away(self, case: int) -> bool:
        """Whether two students with this case would share an answer far more often than by luck."""
        variants = [self.draw("probe", number, case=case) for number in range(PROBES)]
        answers = Counter(one.lettered.get(one.typed, one.typed) for one in variants)
        shared = sum(math.comb(times, 2) for times in answers.values()) / math.comb(PROBES, 2)
        options = variants[0].choices or variants[0].labels * (variants[0].form == "name")
        return shared > max(1.5 / len(options) if options else 0, 1 / 3)

    def _deal(
        self, count: int, seed: Seed, avoid: Container[str], case: int | None
    ) -> list[Variant]:
        dealt, seen = [], set[str]()
        # A small class is tried at a larger size, so that a late student cannot change the verdict.
        for student in range(max(count, FEWEST_VARIANTS)):
            for variant, _ in islice(self.draws((*seed, student), avoid, case), TRIES_FOR_A_FRESH):
                if variant.fingerprint not in seen:
                    break
            dealt.append(variant)
            seen.add(variant.fingerprint)
            if student + 1 == FEWEST_VARIANTS and len(seen) < 0.8 * FEWEST_VARIANTS:
                raise NoUsableDraw(
                    f"{self.name} has too few different draws for an exam: {len(seen)} turned up "
                    f"beside those for practice, and it needs {FEWEST_VARIANTS} or more of them. "
                    "Draw its numbers from wider ranges."
                )
        return dealt[:count]

    def _rng(self, seed: Seed) -> Rng:
        digest = hashlib.sha256(repr((self.name, *map(str, seed))).encode()).digest()
        return np.random.default_rng(int.from_bytes(digest))

    def draws(
        self, seed: Seed, avoid: Container[str], case: int | None
    ) -> Iterator[tuple[Variant, Question]]:
        """Without end, and all of one case and one outcome."""
        if case is not None and case not in range(len(self.cases)):
            raise UserError(f"{self.name} has {len(self.cases)} cases, so it has no case {case}.")
        rng = self._rng(seed)
        if self.cases and case is None:
            case = pick(rng, range(len(self.cases)))
        given = [] if case is None else [self.cases[case]]
        given += [pick(rng, self.outcomes)] if self.outcomes else []
        failures = 0
        while failures < ATTEMPTS:
            failures += 1
            if (question := self.generate(rng, *given)) is None:
                continue
            try:
                variant = self._variant(rng, question, case)
            except IllFormed as flaw:
                raise UserError(f"In the problem {self.name}, {flaw}") from flaw
            if variant and variant.fingerprint not in avoid:
                failures = 0
                yield variant, question
        raise NoUsableDraw(
            f"{self.name}{given or ''} gave no usable draw in {ATTEMPTS}. It needs more variety, "
            "and slips whose values differ from the answer and from each other."
        )

    def _variant(self, rng: Rng, question: Question, case: int | None) -> Variant | None:
        require_well_formed(question)
        answer, call = question.answer, question.call
        if isinstance(answer, Choice) and answer.shuffle:
            answer.options = some(rng, answer.options, len(answer.options))
        if not (slips := wrong_answers(question)):
            return None
        variant = Variant(
            problem=self.name,
            lesson=self.lesson,
            title=self.title,
            kind=self.kind,
            points=self.points,
            minutes=self.minutes,
            blocks=as_blocks(question.ask, "ask"),
            form=answer.form,
            instruction=answer.instruction(),
            answer=answer.stored(answer.value),
            typed=answer.typed(answer.stored(answer.value)),
            steps=as_blocks(question.steps, "steps"),
            slips=slips,
            places=answer.places,
            tolerance=answer.tolerance(),
            choices=list(answer.options) if isinstance(answer, Choice) else [],
            labels=answer.labels if isinstance(answer, Name) else [],
            exercise=call[0] if call else None,
            arguments=as_json(call[1:]) if call else None,
            case=None if case is None else self._describe(case),
        )
        if not variant.blocks:
            raise IllFormed("its `ask` is empty. Give the question's text, in a list.")
        if mark(variant, variant.typed).outcome != "right":
            raise IllFormed(
                f"its own answer, {variant.typed}, would not be marked right if a student typed "
                "it. Use labels that differ in their letters or digits, or a `Choice`."
            )
        return variant

    def _describe(self, case: int) -> str:
        """Text stands for itself, and a number or a named tuple comes with its names."""
        value = self.cases[case]
        if isinstance(value, str):
            return value
        parameters = list(inspect.signature(self.generate).parameters)
        fields = value._asdict() if hasattr(value, "_asdict") else {parameters[:2][-1]: value}
        if not all(isinstance(field, str | int | float) for field in fields.values()):
            return f"case {case + 1}"
        return ", ".join(f"{name.replace('_', ' ')} = {field}" for name, field in fields.items())


def problem(
    kind: Kind,
    minutes: int,
    points: int = 2,
    cases: Iterable[Any] = (),
    outcomes: Iterable[Any] = (),
) -> Callable[[Callable[..., Question | None]], Problem]:
    """Declare a generator `rng -> Question`, or None to draw again. Its docstring is the title.

    `cases` hold all that changes what is asked or how much work it is. `outcomes` hold what gives
    the answer away, such as which option wins. After `rng`, the generator gets a case if there are
    cases, and then an outcome if there are outcomes. A variant keeps both through all its attempts,
    so each comes up equally often, however many of its draws are thrown away.
    """

    def declare(generate: Callable[..., Question | None]) -> Problem:
        name, title = generate.__name__, sentence(generate).removesuffix(".")
        if not (isinstance(minutes, Real) and isinstance(points, Real)):
            raise UserError(f"In the problem {name}, `minutes` and `points` must be numbers.")
        return Problem(name, title, kind, minutes, points, generate, tuple(cases), tuple(outcomes))

    return declare


@cache
def problems_of(lesson: Lesson) -> dict[str, Problem]:
    """Those in `problems`, a module or a package beside the lesson's exercises."""
    if lesson.is_private:
        return _in_notebook(lesson)
    if not (home := lesson.spec_module("problems")):
        return {}
    inside = pkgutil.iter_modules(getattr(home, "__path__", []), f"{home.__name__}.")
    modules = [home, *(importlib.import_module(found.name) for found in inside)]
    declared = [
        member
        for module in modules
        for member in vars(module).values()
        if isinstance(member, Problem)
    ]
    return {problem.name: replace(problem, lesson=lesson.name) for problem in declared}


def _in_notebook(lesson: Lesson) -> dict[str, Problem]:
    def beside_its_files(problem: Problem) -> Problem:
        @wraps(problem.generate)
        def generate(*arguments: Any) -> Question | None:
            with lesson.running():
                return problem.generate(*arguments)

        return replace(problem, lesson=lesson.name, generate=generate)

    names = spec_cells(lesson).names.values()
    return {
        problem.name: beside_its_files(problem) for problem in names if isinstance(problem, Problem)
    }


def slips_from(arguments: Sequence[Any], *mistakes: Callable[..., Any]) -> list[Slip]:
    """An exercise's mistakes as slips, with their names and messages."""
    return [Slip(m.__name__.replace("_", "-"), m(*arguments), sentence(m)) for m in mistakes]


def pick(rng: Rng, options: Iterable[T]) -> T:
    """One of the options, as the Python object that it is."""
    options = list(options)
    return options[rng.integers(len(options))]


def subsets(labels: Sequence[T], *sizes: int) -> list[tuple[T, ...]]:
    """All those of these sizes, as the `outcomes` of a problem whose answer is a `Subset`."""
    return [subset for size in sizes for subset in combinations(labels, size)]


def some(rng: Rng, options: Iterable[T], count: int) -> list[T]:
    """Different ones, in random order."""
    options = list(options)
    return [options[i] for i in rng.permutation(len(options))[:count]]
