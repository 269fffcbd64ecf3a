"""What it means that an answer passes the ordinary cases, and fails those of one other behavior."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from helpers.judging.calling import Calls
from helpers.judging.kinds import Kind
from helpers.judging.slips import Finding, input_types, numbers
from helpers.judging.suite import Suite

STOCK_VALUES = (0, 0.5, 1, -1, math.inf)  # what people return where a formula is undefined


def numbered_labels(
    suite: Suite, calls: Calls, right: Sequence[bool], failed: Sequence[int]
) -> Finding | None:
    """It works while an argument's labels are 0 to k - 1, and fails on most others."""
    # These have a cause that says more: the labels are strings, or `np.bincount` refuses them.
    if (
        suite.cases[failed[0]].behavior == 0
        or all("U" in input_types(suite.cases[at]) for at in failed)
        or any(calls.outcomes[at].cause is Kind.BINCOUNT for at in failed)
    ):
        return None
    ordinary = [case.arguments for case in suite.cases if case.behavior == 0]
    positions = [
        position
        for position, given in enumerate(zip(*ordinary))
        if 3 * sum(map(_is_numbered, given)) > 2 * len(given)
    ]
    labels = [[case.arguments[position] for position in positions] for case in suite.cases]
    foreign: dict[int, list[bool]] = {}  # by behavior, whether each case of other labels is right
    for case, given, ok in zip(suite.cases, labels, right):
        if any(map(_has_names_or_signs, given)):
            foreign.setdefault(case.behavior, []).append(ok)
    if (
        suite.cases[failed[0]].behavior in foreign
        and all(2 * sum(oks) < len(oks) for oks in foreign.values())
        and not any(all(map(_is_numbered, labels[at])) for at in failed)
        # Otherwise it may only take -1 for noise.
        and any(all(-1 not in list(given) for given in labels[at]) for at in failed)
    ):
        return Finding(Kind.NUMBERED_LABELS, failed[0])
    return None


def _is_numbered(labels: Any) -> bool:
    if not isinstance(labels, np.ndarray) or labels.ndim != 1 or labels.dtype.kind != "i":
        return False
    return set(labels.tolist()) == set(range(len(set(labels.tolist()))))


def _has_names_or_signs(labels: Any) -> bool:
    kind = labels.dtype.kind if isinstance(labels, np.ndarray) else ""
    return kind == "U" or (kind == "i" and bool(np.any(labels < 0)))


def other_convention(suite: Suite, calls: Calls, right: Sequence[bool]) -> Finding | None:
    """The first thing wrong is how it breaks ties, or what it makes of an undefined case."""
    failed = [at for at, ok in enumerate(right) if not ok]
    first = suite.cases[failed[0]].behavior
    is_alone = suite.cases[failed[-1]].behavior == first
    failed = [at for at in failed if suite.cases[at].behavior == first]
    behavior, outcomes = suite.behaviors[first], [calls.outcomes[at] for at in failed]
    if first == 0 or suite.by_properties or any(outcome.error for outcome in outcomes):
        return None
    # Cases that test a sort's order are crowded, and so can also show a slip at distance 0.
    if behavior.ties and (is_alone or behavior.ties is not True):
        return Finding(Kind.TIE_RULE, failed[0], behavior.sentence)
    changes = {
        change
        for at, outcome in zip(failed, outcomes)
        for change in _changes(outcome.value, suite.cases[at].expected)
    }
    # Where results are labels, a wrong one is no sign of a convention.
    usual = {n for case in suite.cases if case.behavior == 0 for n in numbers(case.expected)}
    if len(changes) == 1 and len(usual) > 2 and all(map(_is_stock, changes.pop())):
        return Finding(Kind.OWN_CONVENTION, failed[0], behavior.sentence)
    return None


def _changes(got: Any, wanted: Any) -> list[tuple[str, str]]:
    """The entries that differ, as text so that nan equals nan. Of an empty result, only that."""
    if isinstance(got, dict) and isinstance(wanted, dict) and got.keys() == wanted.keys():
        got, wanted = [got[key] for key in wanted], list(wanted.values())
    if isinstance(got, list) and isinstance(wanted, list) and len(got) == len(wanted):
        return [change for pair in zip(got, wanted) for change in _changes(*pair)]
    ours, theirs = _as_text(got), _as_text(wanted)
    return [(ours, theirs)] if ours != theirs else []


def _as_text(value: Any) -> str:
    if isinstance(value, int | float):
        return f"{round(next(numbers(value)), 4) + 0.0:g}"
    return "nothing" if value is None else "empty" if value == [] else "other"


def _is_stock(text: str) -> bool:
    return text in ("nothing", "empty", "nan", *(f"{value:g}" for value in STOCK_VALUES))
