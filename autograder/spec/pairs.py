"""What two mistakes return together, where that does not follow from what each returns alone."""

from collections.abc import Iterator, Sequence

from autograder.spec.exercise import Exercise
from helpers.judging.calling import CallOutcome, call_here
from helpers.judging.comparisons import close
from helpers.judging.slips import is_broken
from helpers.judging.suite import Mistake, Pair, Suite
from helpers.judging.wording import show

FEWEST_CASES = 6
ENOUGH_TEXT = 300  # characters of expected results, past which no two answers agree by chance


def pairs(suite: Suite, spec: Exercise) -> Iterator[Pair]:
    """Those that differ from each single mistake, on the smallest cases that show the first."""
    known = {mistake.name: mistake for mistake in suite.mistakes}
    for (first, second), answer in spec.pairs.items():
        behavior = suite.cases[min(known[first].traces)].behavior
        if suite.cases[min(known[second].traces)].behavior != behavior:
            continue
        cases = _smallest(suite, behavior)
        outcomes = call_here(answer, [suite.cases[at] for at in cases], ()).outcomes
        wrong = wrong_traces(suite, dict(zip(cases, outcomes, strict=True)))
        mostly_runs = 2 * sum(map(is_broken, outcomes)) < len(outcomes)
        if wrong and mostly_runs and not any(_acts_like(m, wrong, cases) for m in known.values()):
            yield Pair(first, second, cases, wrong)


def wrong_traces(suite: Suite, outcomes: dict[int, CallOutcome]) -> dict[int, CallOutcome]:
    """What is stored of a wrong answer. Both are by case."""
    traces = {at: suite.trace(suite.cases[at], outcome) for at, outcome in outcomes.items()}
    return {at: trace for at, trace in traces.items() if not suite.is_right(suite.cases[at], trace)}


def _smallest(suite: Suite, behavior: int) -> list[int]:
    chosen, text = list[int](), 0
    for at, case in enumerate(suite.cases):
        if case.behavior == behavior and (len(chosen) < FEWEST_CASES or text < ENOUGH_TEXT):
            chosen.append(at)
            text += len(show(case.expected))
    return chosen


def _acts_like(mistake: Mistake, wrong: dict[int, CallOutcome], cases: Sequence[int]) -> bool:
    return all(
        close(wrong[at].value, mistake.traces[at].value)
        if at in wrong and at in mistake.traces
        else at not in wrong and at not in mistake.traces
        for at in cases
    )
