"""The many draws from which an exercise's cases are chosen, and which of them are fair to ask."""

import json
import math
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cache, cached_property, partial
from typing import Any

from autograder.spec.coincidences import coincidences
from autograder.spec.draws import Drawer, Place
from autograder.spec.rounding import NudgedReference
from helpers.judging.calling import Answer, CallOutcome, Calls, OutOfTime, call_here
from helpers.judging.suite import Case, Suite
from helpers.judging.wording import show
from helpers.limits import Limits
from helpers.running.timer import Timer

# Work is counted in lines of Python, and not in seconds, so that a busy machine draws as many.
LINES_PER_EXERCISE = 12_000_000
MOST_SECONDS = 60  # ten times what those take, for code that spends its time inside a library
FEWEST_DRAWS, MOST_DRAWS = 32, 8192  # for one behavior


class Pool:
    def __init__(self, drawer: Drawer, timer: Timer) -> None:
        self.drawer, self.suite, self.timer = drawer, drawer.suite, timer
        self.doubts: dict[str, str] = {}  # for the author, by the function that each is about
        # Each of these is worked out once, when it is first asked for.
        self.size = cache(self._affordable)
        self.case = cache(self._drawn)
        self.is_fair = cache(self._is_fair)

    @cached_property
    def public(self) -> list[Case]:
        return self.drawer.public()

    def _affordable(self, behavior: int) -> int:
        """A power of two, so that a few lines more or less seldom change it."""
        spec = self.drawer.spec.behaviors[behavior]
        first = self._try_out(behavior)  # It may import or cache something, so it is not measured.
        started = time.process_time()
        if self._try_out(behavior) != first:
            name = spec.generate.__name__
            self.doubts[name] = f"{name} takes randomness from elsewhere than `rng`"
            return 0
        share = len(spec.sizes) / len(self.suite.behaviors)
        in_time = MOST_SECONDS * share / (time.process_time() - started + 1e-6)
        by_lines = LINES_PER_EXERCISE * share / _lines_run(lambda: self._try_out(behavior))
        return int(2 ** int(math.log2(max(FEWEST_DRAWS, min(by_lines, in_time, MOST_DRAWS)))))

    def _try_out(self, behavior: int) -> str:
        """Does all that the search does with a draw, once for each size. Returns the inputs."""
        count = len(self.drawer.spec.behaviors[behavior].sizes)
        cases = [case for at in range(count) if (case := self._drawn(Place(behavior, at)))]
        for case, outcome in zip(cases, self.call(self.drawer.reference, cases).outcomes):
            coincidences(self.suite, case)
            passes(self.suite, case, outcome)
        return json.dumps([case.inputs for case in cases])

    def cases(self, behavior: int, smallest_first: bool = False) -> Iterator[tuple[Place, Case]]:
        """Each is drawn only once it is asked for."""
        sizes, numbers = self.drawer.spec.behaviors[behavior].sizes, range(self.size(behavior))
        by_size = sorted(numbers, key=lambda number: sizes[number % len(sizes)])
        for number in by_size if smallest_first else numbers:
            if case := self.case(place := Place(behavior, number)):
                yield place, case

    def at(self, places: Sequence[Place]) -> list[Case]:
        return [case for place in places if (case := self.case(place))]

    def _drawn(self, place: Place) -> Case | None:
        try:
            with self._limit():
                return self.drawer.from_pool(place)
        except (Exception, OutOfTime) as error:
            generator = self.drawer.spec.behaviors[place.behavior].generate.__name__
            self.doubts.setdefault(
                generator,
                f"now and then {generator} fails, or draws inputs on which your solution does "
                f"({error!r})",
            )
            return None

    def call(self, answer: Answer, cases: Sequence[Case]) -> Calls:
        return call_here(answer, cases, (), self._limit())

    def _limit(self) -> AbstractContextManager[None]:
        return self.timer.limit(Limits.cpu_seconds * self.suite.patience)

    def _is_fair(self, place: Place) -> bool:
        """Whether every right answer can be expected to pass it."""
        case = self.case(place)
        if case is None:
            return False
        calls = self.call(self.drawer.reference, [case])
        if calls.fault or not passes(self.suite, case, outcome := calls.outcomes[0]):
            return False
        if outcome.cause and "nan" in repr(outcome.value):  # Plain Python would raise an error.
            return False
        if case.behavior in self._steady_behaviors and not self._nudged.is_steady(case, self.call):
            return False
        for answer in self._alternatives:
            if not self._passes_all(answer, [case]):
                inputs = ", ".join(" ".join(show(given).split()) for given in case.arguments)
                self.doubts.setdefault(
                    answer.__name__, f"its alternative {answer.__name__} fails on ({inputs})"
                )
                return False
        return True

    @cached_property
    def _alternatives(self) -> list[Answer]:
        """One that fails a public case is plainly wrong, and `build` refuses it."""
        declared = self.drawer.spec.alternatives.values()
        return [answer for answer in declared if self._passes_all(answer, self.public)]

    def _passes_all(self, answer: Answer, cases: list[Case]) -> bool:
        calls = self.call(answer, cases)
        return not calls.fault and all(map(partial(passes, self.suite), cases, calls.outcomes))

    @cached_property
    def _nudged(self) -> NudgedReference:
        return NudgedReference(self.drawer.lesson, self.suite)

    @cached_property
    def _steady_behaviors(self) -> set[int]:
        """The others are about rounding or exact ties, as most of their public cases show."""
        votes = [0] * len(self.suite.behaviors)
        for case in self.public:
            votes[case.behavior] += 1 if self._nudged.is_steady(case, self.call) else -1
        return {behavior for behavior, vote in enumerate(votes) if vote >= 0}


def passes(suite: Suite, case: Case, outcome: CallOutcome) -> bool:
    is_clean = (suite.may_change_input or not outcome.changed_input) and not outcome.ignored_rng
    return is_clean and suite.accepts(case, outcome)


def _lines_run(work: Callable[[], object]) -> int:
    lines = 0

    def count(*_: object) -> Any:
        nonlocal lines
        lines += 1
        return count

    previous = sys.gettrace()
    sys.settrace(count)
    try:
        work()
    finally:
        sys.settrace(previous)
    return lines
