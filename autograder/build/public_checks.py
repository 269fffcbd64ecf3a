"""The public checks as stored in `helpers/public/`: inputs and outputs, and no code."""

import json
import re
from dataclasses import MISSING, asdict, fields, replace
from pathlib import Path
from typing import Any

from autograder.course import Lesson
from autograder.spec import chosen
from autograder.spec.cases import ORDINARY, choice_of, public_suite
from autograder.spec.draws import as_tried
from autograder.spec.thinning import thinned
from helpers.cells import MARKER, Role
from helpers.judging.calling import CallOutcome, call_here
from helpers.judging.comparisons import same_members
from helpers.judging.registry import name_of
from helpers.judging.suite import Behavior, Suite
from helpers.judging.tables import Table
from helpers.judging.wire import plain
from helpers.judging.withholding import FORMS, form, has_form

# Far finer than the tolerance, and coarse enough to hide differences between processors.
SIGNIFICANT_DIGITS = 7
NOISE = 1e-12
FORM_CASES = 3


def checks(lesson: Lesson) -> dict[Path, str]:
    """Students' checks, the choice of cases and, for an author's own lesson, the grader's key."""
    suites = [public_suite(lesson, name) for name in lesson.exercises]
    shipped = [_form_only(lesson, suite) if suite.hidden else suite for suite in suites]
    key = {lesson.key: _as_text(suites)} if lesson.is_private else {}
    choice = chosen.as_text({suite.name: choice_of(lesson, suite) for suite in suites})
    checked = lesson.catalog.checks(lesson.name)
    return {checked: _as_text(shipped), chosen.chosen_path(lesson): choice, **key}


def _as_text(suites: list[Suite]) -> str:
    return "[\n" + ",\n".join(_compact(stored_suite(thinned(suite))) for suite in suites) + "\n]\n"


def _form_only(lesson: Lesson, suite: Suite) -> Suite:
    """A few ordinary inputs, and the kind of thing that comes back."""
    ordinary = [case for case in suite.cases if case.behavior == 0]
    with lesson.running():
        outcomes = call_here(as_tried(suite, lesson.reference(suite.name)), ordinary, ()).outcomes
    forms = [one for outcome in outcomes for one in _forms(lesson, suite, outcome.value)]
    return replace(
        suite,
        judgment_name=name_of(has_form),
        picture_name=None,
        behaviors=[Behavior(ORDINARY, 1, use=suite.behaviors[0].use)],
        cases=[
            replace(case, expected=list(dict.fromkeys(forms))) for case in ordinary[:FORM_CASES]
        ],
        mistakes=[],
        pairs=[],
        signs={},
        form_only=True,
        tolerance=0.0,
    )


def _forms(lesson: Lesson, suite: Suite, result: Any) -> list[str]:
    """All that a right answer may have. Columns are named only if students are told of them."""
    if not isinstance(result, Table):
        either = suite.judgment is same_members
        return [form(result), *([FORMS[list], FORMS[set]] if either else [])]
    told = set(re.findall(r"\w+", _wording(lesson, suite.name)))
    named = all(told.issuperset(re.findall(r"\w+", str(name))) for name in result.columns or ())
    named = named and {"column names", "column order"}.isdisjoint(suite.ignore)
    bare = "index" in suite.ignore and (result.columns is None or "column names" in suite.ignore)
    return [form(result, named), *([FORMS[list]] if bare else [])]


def _wording(lesson: Lesson, name: str) -> str:
    """What the answer cell says above its solution, and the prose just before it."""
    above = [cell for cell in lesson.cells_above(name)[-1:] if cell["cell_type"] == "markdown"]
    shown = [cell["source"] for cell in above if not cell["id"].startswith(tuple(Role))]
    return " ".join([*shown, MARKER.split(lesson.answer(name))[0]])


def stored_suite(suite: Suite) -> dict[str, Any]:
    noise = 0.0 if suite.judgment_name.endswith("however_small") else NOISE
    digits = 15 if suite.tolerance else SIGNIFICANT_DIGITS
    values = {
        field: getattr(suite, field.name) for field in fields(suite) if field.name != "lesson"
    }
    # An empty field is left out if it has a default. `mistakes` keeps its place in built files.
    stored = {
        field.name: value
        for field, value in values.items()
        if value or field.default is field.default_factory is MISSING or field.name == "mistakes"
    }

    def rows(traces: dict[int, CallOutcome]) -> str:
        return _result([_row(*row) for row in traces.items()], noise, digits)

    if suite.pairs:
        stored["pairs"] = [[p.first, p.second, p.cases, rows(p.traces)] for p in suite.pairs]
    return stored | {
        "behaviors": [_stored_behavior(behavior) for behavior in suite.behaviors],
        "cases": [[c.behavior, c.inputs, _result(c.expected, noise, digits)] for c in suite.cases],
        "mistakes": [
            [m.name, m.message, rows(m.traces), *m.crashes.items()] for m in suite.mistakes
        ],
    }


def _stored_behavior(behavior: Behavior) -> dict[str, Any]:
    return {name: value for name, value in asdict(behavior).items() if value or name != "use"}


def _row(at: int, trace: CallOutcome) -> list[Any]:
    return [at, trace.value, trace.error, *([trace.cause.value] if trace.cause else [])]


def _result(value: Any, noise: float, digits: int) -> str:
    def rounded(text: str) -> float:
        number = float(text)
        return 0.0 if abs(number) <= noise else float(f"{number:.{digits}g}")

    return _compact(json.loads(json.dumps(plain(value)), parse_float=rounded))


def _compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)
