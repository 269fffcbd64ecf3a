"""Say what is wrong with an answer, and choose the small input that shows it."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from helpers.judging import crashes, edges, errors, kinds, mistakes, slips, tables
from helpers.judging.calling import CallOutcome, Calls
from helpers.judging.comparisons import MALFORMED, close, equal
from helpers.judging.in_code import slip_in_code, words_in_code
from helpers.judging.in_use import slip_in_use
from helpers.judging.kinds import Kind, Trait
from helpers.judging.registry import named
from helpers.judging.shown_call import show_case
from helpers.judging.slips import Finding
from helpers.judging.suite import Case, Suite
from helpers.judging.wire import as_data
from helpers.judging.wording import describe_functions, describe_shape, show

MOST_BY_HAND = 40  # numbers in an input
MOST_AT_A_GLANCE = 8  # numbers in a result


@dataclass
class Example:
    call: str
    result: str = ""
    legend: list[str] = field(default_factory=list)  # what the functions in the call do
    pictures: list[str] = field(default_factory=list)  # our own markup: yours, then the expected

    def lines(self) -> list[str]:
        return [*self.call.splitlines(), *self.result.splitlines(), *self.legend]


def diagnose(
    suite: Suite, calls: Calls, traces: Sequence[CallOutcome], right: Sequence[bool]
) -> Finding:
    """The most telling thing that is surely true of a wrong answer.

    Ordinary input comes first, so a slip at an edge never gets the blame for a larger one. Cases
    are stored smallest first, so the first that shows something is the one to quote.
    """
    failures: dict[int, list[int]] = {}
    for at, case in enumerate(suite.cases):
        if not right[at]:
            failures.setdefault(case.behavior, []).append(at)
    evidence = mistakes.PublicResults(suite, traces, right, calls.sorts_unstably)
    is_used_alike = len({behavior.use for behavior in suite.behaviors}) == 1
    # Code that never returns has a more pressing fault than its choice of method.
    returns = suite.signs and any(outcome.value is not None for outcome in calls.outcomes)
    words = words_in_code(calls) if returns else set()
    for behavior, failed in failures.items():
        if found := (
            mistakes.exactly(evidence, behavior)
            or slip_in_use(suite, calls, failed)
            or slips.behind(suite, calls, right, failed)
            or mistakes.beside_another_slip(evidence, behavior)
            or mistakes.by_its_words(evidence, behavior, words)
            or slip_in_code(suite, calls, failed)
            or (is_used_alike and edges.numbered_labels(suite, calls, right, failed))
            or slips.behind_errors(suite, calls, failed)
        ):
            return found
        if behavior == 0:
            break
    for at in next(iter(failures.values())):
        if explained := errors.explain(calls.outcomes[at]):
            return Finding(explained[0], at, explained[1])
    if is_used_alike and (found := edges.other_convention(suite, calls, right)):
        return found
    at = right.index(False)
    kind, detail = _describe(suite, at, calls.outcomes)
    return Finding(kind, at, detail)


def explain_fault(suite: Suite, calls: Calls) -> tuple[Kind, Example | None]:
    assert calls.fault is not None
    if calls.fault is Kind.UNSTARTED and calls.detail.partition(".")[0] != suite.name:
        return Kind.WAITING, None
    reached = suite.cases[len(calls.outcomes) :]
    if calls.fault.has(Trait.HARMLESS) or not calls.is_complete or not reached:
        return calls.fault, None
    return calls.fault, Example(show_case(suite, reached[0]))


def example(suite: Suite, case: Case, outcome: CallOutcome, trace: CallOutcome) -> Example:
    shown = Example(show_case(suite, case), legend=describe_functions(case.arguments))
    if outcome.error:
        shown.result = f"raised {outcome.error}: {outcome.detail}"
        if outcome.line:
            shown.result += f"\nin your line: {outcome.line}"
    elif hasattr(suite.judgment, "report"):
        shown.result = suite.judgment.report(outcome.value, case.expected, case.arguments)
    elif case.is_random and isinstance(outcome.value, list) and outcome.value:
        results = [show(result) for result in outcome.value[:2]]
        shown.result = f"was called {len(outcome.value)} times. The first calls returned\n"
        shown.result += "\n".join(results)
    elif suite.by_properties:
        shown.result = f"returned {show(outcome.value)}"
    else:
        got, expected = show(outcome.value), show(case.expected)
        separator = ", " if len(got + expected) < 40 else "\n"
        shown.result = f"returned {got}{separator}expected {expected}"
        shown.pictures = _pictures(suite, outcome, case.expected)
        if not shown.pictures and suite.judgment is equal and not suite.has_tables:
            with suppress(*MALFORMED):
                shown.legend += _first_difference(outcome.value, case.expected)
    if suite.by_properties and not trace.error:
        for name in trace.value:
            where = suite.judgment.where(name, outcome.value, [*case.arguments, *case.expected])
            shown.legend += [f"Not true of yours: {suite.judgment.sentence(name)} {where}".strip()]
    return shown


def _first_difference(got: Any, wanted: Any) -> list[str]:
    """For results too long to compare by eye."""
    if len(list(slips.numbers(wanted))) <= MOST_AT_A_GLANCE:
        return []
    place = ""
    while isinstance(got, list) and isinstance(wanted, list) and len(got) == len(wanted):
        at = next((at for at, pair in enumerate(zip(got, wanted)) if not close(*pair)), None)
        if at is None:
            return []
        place, got, wanted = f"{place}[{at}]", got[at], wanted[at]
    return [kinds.FIRST_DIFFERENCE.format(place, show(got), show(wanted))] if place else []


def estimate(suite: Suite, outcomes: Sequence[CallOutcome]) -> str:
    """The figure behind a pass that is only a forecast, from the judgment's `report`."""
    case = suite.cases[-1]
    if not suite.behaviors[case.behavior].estimated or not hasattr(suite.judgment, "report"):
        return ""
    return str(suite.judgment.report(outcomes[-1].value, case.expected, case.arguments))


def _describe(suite: Suite, at: int, outcomes: Sequence[CallOutcome]) -> tuple[Kind, str]:
    """The kind of failure that case `at` shows, and a detail about it that is not a guess."""
    case, outcome = suite.cases[at], outcomes[at]
    behavior = suite.behaviors[case.behavior]
    returned = not outcome.error and outcome.value is not None
    if behavior.estimated and (returned or case.behavior > 0):
        return Kind.ESTIMATE, behavior.sentence
    if suite.is_an_edge(case.behavior) and not (case.use and outcome.error):
        return Kind.EDGE, behavior.sentence
    if outcome.error:
        return Kind.RECURSES if outcome.error == "RecursionError" else Kind.RAISED, ""
    ordinary = [index for index, other in enumerate(suite.cases) if other.behavior == case.behavior]
    results = [outcomes[index].value for index in ordinary]
    if all(_is_nothing(result) for result in results):
        return Kind.PRINTS if outcome.printed else Kind.NONE, ""
    if suite.by_properties:
        return Kind.PROPERTY, ""
    if sentence := tables.difference(outcome.value, case.expected, suite.ignore):
        return Kind.PATTERN, sentence
    got, wanted = describe_shape(outcome.value), describe_shape(case.expected)
    if got != wanted and not isinstance(case.expected, set):
        return Kind.SHAPE, f"{got}, where the answer is {wanted}"
    is_large = len(list(slips.numbers(as_data(case.arguments)))) > MOST_BY_HAND
    return Kind.WRONG_WHEN_LARGE if is_large and at > 0 else Kind.WRONG, ""


def fingerprint(traces: Sequence[CallOutcome]) -> str:
    parts = (crashes.signature(trace) if trace.error else show(trace.value) for trace in traces)
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:12]


def _is_nothing(result: object) -> bool:
    return result is None or (isinstance(result, list) and set(map(type, result)) == {type(None)})


def _pictures(suite: Suite, outcome: CallOutcome, expected: object) -> list[str]:
    if suite.picture_name is None:
        return []
    draw = named(suite.picture_name)
    try:
        return [str(draw(outcome.value, expected)), str(draw(expected, outcome.value))]
    except MALFORMED:  # The result is too far from the right form to draw.
        return []
