"""Slips that show only through a `use`: something left unwritten, unprinted or unchanged."""

import math
from collections.abc import Sequence
from typing import Any

from helpers.judging.calling import Calls
from helpers.judging.comparisons import close
from helpers.judging.kinds import Kind
from helpers.judging.slips import Finding
from helpers.judging.suite import Case, Suite
from helpers.judging.wire import as_data

SOLVERS_DIFFER = {"rel_tol": 0.01, "abs_tol": 0.001}


def slip_in_use(suite: Suite, calls: Calls, failed: Sequence[int]) -> Finding | None:
    """`failed` lists the failures of one behavior."""
    for at in failed:
        if calls.outcomes[at].cause is Kind.UNFINISHED:
            return Finding(Kind.UNFINISHED, at, calls.outcomes[at].detail)

    use = suite.cases[failed[0]].use
    if "redirect_stdout" in use and all(calls.outcomes[at].value == "" for at in failed):
        return Finding(Kind.NOT_PRINTED, failed[0])

    def is_as_given(at: int) -> bool:
        outcome, given = calls.outcomes[at], as_data(suite.cases[at].arguments)
        return not (outcome.error or outcome.changed_input) and outcome.value in (given, *given)

    if use and suite.may_change_input and all(map(is_as_given, failed)):
        return Finding(Kind.NOT_IN_PLACE, failed[0])
    return None


def is_nearly_equal(
    suite: Suite, cases: Sequence[Case], calls: Calls, right: Sequence[bool]
) -> bool:
    """Some behavior fails only by as much as two solvers may differ, in fitting one model."""
    if suite.tolerance or suite.by_properties or suite.form_only:
        return False
    near: dict[int, bool] = {}
    for case, outcome, is_right in zip(cases, calls.outcomes, right):
        if case.use and not is_right:
            # A table whose numbers are right has failed for its labels.
            differs = not outcome.error and not close(outcome.value, case.expected)
            is_near = differs and _near(outcome.value, case.expected)
            near[case.behavior] = is_near and near.get(case.behavior, True)
    return any(near.values())


def _near(got: Any, expected: Any) -> bool:
    if isinstance(got, dict) and isinstance(expected, dict):
        return got.keys() == expected.keys() and all(_near(got[key], expected[key]) for key in got)
    if isinstance(got, list) and isinstance(expected, list):
        return len(got) == len(expected) and all(map(_near, got, expected))
    if isinstance(got, float) and isinstance(expected, float):
        return math.isclose(got, expected, **SOLVERS_DIFFER)
    return bool(got == expected)
