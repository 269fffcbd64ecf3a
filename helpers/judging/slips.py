"""Slips that any exercise can show, each named only on evidence that this answer has it."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, permutations
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from helpers.judging.calling import CallOutcome, Calls
from helpers.judging.comparisons import MALFORMED, close
from helpers.judging.containers import as_indices, poured
from helpers.judging.kinds import Container, Kind
from helpers.judging.numpy_names import GONE
from helpers.judging.suite import Case, Mistake, Suite
from helpers.judging.tables import difference

ROUNDINGS = range(1, 6)  # decimals
LEAST_RESULTS = 3  # since one or two may fit by chance
MOST_PARTS = 4

UNGUARDED = (Kind.ZERO_DIVISION, Kind.NEGATIVE_ROOT, Kind.OUT_OF_DOMAIN, Kind.EMPTY_CHOICE)


class Finding(NamedTuple):
    """What is wrong with an answer."""

    kind: Kind
    at: int  # the case that shows it
    detail: str = ""
    line: str = ""  # of the answer, where that is what shows it
    mistakes: Sequence[Mistake] = ()  # if it is a spec's own: one, or two with the graver first


def behind(
    suite: Suite, calls: Calls, right: Sequence[bool], failed: Sequence[int]
) -> Finding | None:
    """The slip that accounts for all of these failures, which belong to one behavior."""
    pairs = [(suite.cases[at], calls.outcomes[at]) for at in failed]
    if any(outcome.error for _, outcome in pairs):
        return None
    if (container := _wrong_container(suite, *pairs[0])) and all(
        _wrong_container(suite, *pair) for pair in pairs[1:]
    ):
        return Finding(Kind.CONTAINER, failed[0], container.value)
    if len(pairs) >= LEAST_RESULTS and (kind := _wrong_parts(suite, pairs)):
        return Finding(kind, failed[0])
    if suite.by_properties:
        return None
    results = [(outcome.value, case.expected) for case, outcome in pairs]
    if all(_is_mislabeled(suite, *result) for result in results):
        return None
    if all(is_truncated(*result) for result in results):
        # A 0 in place of a fraction has many causes, unless it comes only with integer input.
        stumps = {
            ours for got, wanted in results for ours in {*numbers(got)} - {0, *numbers(wanted)}
        }
        floating = _types_that_keep_fractions(suite.cases, right)
        stumps = {stump for stump in stumps if stump % 1 == 0}
        if len(stumps) > 1 or all(_takes_integers(case, floating) for case, _ in pairs):
            return Finding(Kind.TRUNCATED, failed[0])
    if not pairs[0][0].use and all(_each(*result, _is_start) for result in results):
        return Finding(Kind.CUT_TEXT, failed[0])
    for kind, place in ((Kind.FIRST_ONLY, 0), (Kind.LAST_ONLY, -1)):
        if len(results) >= LEAST_RESULTS and all(_is_item(*result, place) for result in results):
            return Finding(kind, failed[0]) if len({repr(got) for got, _ in results}) > 1 else None
    if len(results) >= LEAST_RESULTS and any(
        all(is_rounded(*result, decimals) for result in results) for decimals in ROUNDINGS
    ):
        return Finding(Kind.ROUNDED, failed[0])
    if all(_has_repeats(*result) for result in results):
        return Finding(Kind.REPEATED_ITEMS, failed[0])
    about_ties = suite.behaviors[pairs[0][0].behavior].ties is True
    if calls.sorts_unstably and (about_ties or all(_is_reordered(*result) for result in results)):
        return Finding(Kind.UNSTABLE_SORT, failed[0])
    return None


def behind_errors(suite: Suite, calls: Calls, failed: Sequence[int]) -> Finding | None:
    """The observed cause of the errors, or of the results that are no numbers."""
    for at in failed:
        if calls.outcomes[at].error and (name := calls.outcomes[at].old_name) in GONE:
            return Finding(Kind.GONE_NAME, at, name)
    broken = [at for at in failed if is_broken(calls.outcomes[at])]
    no_index = [at for at in broken if _has_no_index(calls.outcomes[at])]
    behavior = suite.cases[failed[0]].behavior
    tried = [at for at, case in enumerate(suite.cases) if case.behavior == behavior]
    with_strings = [at for at in tried if "U" in input_types(suite.cases[at])]
    if no_index and set(no_index) <= set(with_strings) and _also_has_numbers(suite):
        return Finding(Kind.LABEL_AS_INDEX, no_index[0])
    # A guard is the cure only if all else is right; otherwise the zero comes from another slip.
    only_a_guard = broken == list(failed) and behavior > 0
    for at in broken:
        if (cause := calls.outcomes[at].cause) and (only_a_guard or cause not in UNGUARDED):
            return Finding(cause, at)
    if broken == list(failed) == with_strings != tried:
        return Finding(Kind.NUMBERS_ONLY, failed[0])
    return None


def _has_no_index(outcome: CallOutcome) -> bool:
    is_text = (
        "indices must be integers or slices, not" in outcome.detail and "str" in outcome.detail
    )
    return outcome.cause is Kind.FLOAT_INDEX or is_text


def _also_has_numbers(suite: Suite) -> bool:
    """Whether some ordinary case has no strings, and so would have shown a float as an index."""
    return any("U" not in input_types(case) for case in suite.cases if case.behavior == 0)


def forgiven(
    suite: Suite, cases: Sequence[Case], calls: Calls, right: Sequence[bool]
) -> list[bool]:
    """Which cases are right but for the container, or for an array that copies an input's type."""
    floating = _types_that_keep_fractions(cases, right)
    passed, lost = list(right), set[int]()
    for at, (case, outcome) in enumerate(zip(cases, calls.outcomes)):
        if right[at] or case.behavior in lost or 0 in lost:
            continue
        passed[at] = not outcome.error and bool(
            _wrong_container(suite, case, outcome)
            or (
                _takes_integers(case, floating)
                and is_truncated(outcome.value, case.expected)
                and not _is_mislabeled(suite, outcome.value, case.expected)
            )
        )
        if not passed[at]:
            lost.add(case.behavior)
    return passed


def is_broken(outcome: CallOutcome) -> bool:
    """It raised an error, or its arithmetic failed and left a trace in the result."""
    return bool(outcome.error) or (
        outcome.cause is not None and not all(map(math.isfinite, numbers(outcome.value)))
    )


def is_truncated(got: Any, wanted: Any) -> bool:
    """Each number is right or has lost its fraction. A whole one may have been a hair too small."""

    def cut(ours: float, theirs: float) -> bool:
        return close(ours, theirs) or ours in (math.trunc(theirs), math.trunc(theirs * 0.999999))

    return _each(got, wanted, cut) and any(number % 1 for number in numbers(wanted))


def is_rounded(got: Any, wanted: Any, decimals: int) -> bool:
    def rounded(ours: float, theirs: float) -> bool:
        near = abs(ours - theirs) <= 0.501 * 10**-decimals
        return close(ours, theirs) or (near and ours == round(ours, decimals))

    return _each(got, wanted, rounded)


def numbers(value: Any, depth: int = 0) -> Iterator[float]:
    if isinstance(value, float):
        yield value
    elif isinstance(value, int):
        yield float(max(-(2**63), min(value, 2**63)))
    elif isinstance(value, list | dict) and depth < 5:
        for item in value.values() if isinstance(value, dict) else value:
            yield from numbers(item, depth + 1)


def is_uniform(outcomes: Sequence[CallOutcome]) -> bool:
    """Whether the results hold one number throughout, as all kinds of slips can make them."""
    entries = {repr(number) for outcome in outcomes for number in numbers(outcome.value)}
    return len(entries) == 1 and not any(outcome.error for outcome in outcomes)


def input_types(case: Case) -> str:
    return "".join(given.dtype.kind for given in case.arguments if isinstance(given, np.ndarray))


def _each(got: Any, wanted: Any, holds: Callable[[Any, Any], bool]) -> bool:
    if isinstance(wanted, list):
        same_length = isinstance(got, list) and len(got) == len(wanted)
        return same_length and all(_each(*pair, holds) for pair in zip(got, wanted))
    try:
        return bool(got == wanted or holds(got, wanted))
    except MALFORMED:
        return False


def _is_mislabeled(suite: Suite, got: Any, wanted: Any) -> bool:
    """A failure in a table's labels. `_each` sees only values, so right ones would fit any slip."""
    return bool(difference(got, wanted, suite.ignore)) or _each(got, wanted, close)


def _wrong_container(suite: Suite, case: Case, outcome: CallOutcome) -> Container | None:
    changes: list[Container] = []
    try:
        if not suite.by_properties:
            value = poured(outcome.value, case.expected, changes)
        elif case.is_random:
            value = [as_indices(draw, changes) for draw in outcome.value]
        else:
            return None
    except MALFORMED:
        return None
    if changes and suite.accepts(case, CallOutcome(value)):
        return changes[0]
    return None


def _wrong_parts(suite: Suite, pairs: Sequence[tuple[Case, CallOutcome]]) -> Kind | None:
    """The results have a fixed number of parts, and the same choice of them is always right."""
    each = [outcome.value if case.is_random else [outcome.value] for case, outcome in pairs]
    try:
        results = [[_parts(result) for result in draws] for draws in each]
    except MALFORMED:
        return None
    sizes = {len(result) for draws in results for result in draws}
    if len(sizes) > 1 or not 2 <= max(sizes, default=0) <= MOST_PARTS:
        return None
    if not suite.by_properties and len({repr(case.expected) for case, _ in pairs}) < LEAST_RESULTS:
        return None

    def is_right(chosen: tuple[int, ...], case: Case, draws: list[list[Any]]) -> bool:
        picked = list(map(itemgetter(*chosen), draws))
        picked = [list(result) for result in picked] if len(chosen) > 1 else picked
        value = picked if case.is_random else picked[0]
        return suite.accepts(case, CallOutcome(value))

    (size,) = sizes
    for count in range(1, size + 1):
        for chosen in (permutations if count == size else combinations)(range(size), count):
            if all(is_right(chosen, case, draws) for (case, _), draws in zip(pairs, results)):
                return Kind.PARTS_REORDERED if count == size else Kind.EXTRA_PARTS
    return None


def _parts(result: Any) -> list[Any]:
    if type(result) not in (list, dict):
        raise TypeError("It has no parts.")
    return list(result.values() if isinstance(result, dict) else result)


def _has_repeats(got: Any, wanted: Any) -> bool:
    try:
        is_flat = type(got) is list and isinstance(wanted, list | set)
        return is_flat and len(got) > len(set(got)) == len(wanted) and set(got) == set(wanted)
    except MALFORMED:
        return False


def _is_reordered(got: Any, wanted: Any) -> bool:
    """The right groups, each in another order."""
    try:
        return bool({key: sorted(items) for key, items in got.items()} == wanted)
    except MALFORMED:
        return False


def _is_start(got: Any, wanted: Any) -> bool:
    return bool(got) and bool(wanted.startswith(got))


def _is_item(got: Any, wanted: Any, place: int) -> bool:
    if not isinstance(wanted, list) or len(wanted) < 2:
        return False
    item = wanted[place]
    return _each(got, item, close) or _each(got, [item], close)


def _types_that_keep_fractions(cases: Sequence[Case], right: Sequence[bool]) -> set[str]:
    return {
        input_types(case)
        for case, ok in zip(cases, right)
        if ok and any(number % 1 for number in numbers(case.expected))
    }


def _takes_integers(case: Case, floating: set[str]) -> bool:
    """Whether it has integers where a case that kept its fractions has floats."""
    ours = input_types(case)
    return ours not in floating and any(("i", "f") in zip(ours, theirs) for theirs in floating)
