"""What must hold for every exercise of the course, by `check` and by the grader."""

import doctest
import json
from dataclasses import replace
from functools import cache

import pytest

from autograder.course import ours
from autograder.spec.exercise import spec_of
from autograder.spec.lesson_tests import LessonTests
from autograder.spec.sources import RIGHT, as_cell
from helpers.catalog import packaged
from helpers.cells import read_notebook
from helpers.judging.calling import CallOutcome, Calls
from helpers.judging.verdict import judge
from helpers.notebook.checks import live_verdict
from tests.support import EVERY_LESSON

pytestmark = pytest.mark.parametrize(
    ("lesson", "name"),
    [(lesson, name) for lesson in packaged().lessons() for name in packaged().suites(lesson)],
)


@cache
def standard(lesson):
    return LessonTests.draw(ours().lesson(lesson), seed=2027)


def both_verdicts(runner, lesson, name, cell):
    """From the live check and from the grader, with every other exercise solved."""
    whole = standard(lesson)
    others = [ours().lesson(lesson).answer(other) for other in whole.tests if other != name]
    if RIGHT + name in cell:
        others.append(f"{ours().lesson(lesson).answer(name)}\n{RIGHT}{name} = {name}")
    program = whole.program([*others, cell])
    names = {"__name__": "__main__"}
    for statement in program.needed_by(name):
        exec(statement.source, names)
    tests = whole.tests[name]
    graded = replace(whole, tests={name: tests}).judge(runner, program)[name]
    return live_verdict(tests.suite, names[name]), graded


def test_right_answers_get_full_marks(runner, lesson, name):
    spec = spec_of(ours().lesson(lesson), name)
    assert len(spec.alternatives) >= 2
    cells = {label: as_cell(answer, name) for label, answer in spec.alternatives.items()}
    for label, cell in {"reference": ours().lesson(lesson).text(f"answer-{name}"), **cells}.items():
        for verdict in both_verdicts(runner, lesson, name, cell):
            assert (verdict.kind, verdict.share) == ("passed", 1), (label, verdict)


def test_mistakes_lose_marks_and_are_named(runner, lesson, name):
    spec = spec_of(ours().lesson(lesson), name)
    assert len(spec.mistakes) >= 3
    for number, (label, answer) in enumerate(spec.mistakes.items()):
        if EVERY_LESSON or number % 4 == 0:
            verdicts = both_verdicts(runner, lesson, name, as_cell(answer, name))
        else:
            verdicts = [live_verdict(packaged().suites(lesson)[name], answer)]
        for verdict in verdicts:
            if label == spec.starts_from:
                assert verdict.is_untried, verdict
            else:
                assert verdict.mistake == label, (label, verdict)
            assert verdict.share < 1 and verdict.example


def test_stub_and_constants_score_zero(runner, lesson, name):
    blank = read_notebook(packaged().blank(lesson))["cells"]
    stub = next(cell["source"] for cell in blank if cell["id"] == f"answer-{name}")
    kind = "unrepaired" if packaged().suites(lesson)[name].starts_from else "unstarted"
    for verdict in both_verdicts(runner, lesson, name, stub):
        assert (verdict.kind, verdict.share) == (kind, 0)
    for constant in (0.0, 1, None, packaged().suites(lesson)[name].cases[0].expected):
        cell = f"def {name}(*given):\n    return {constant!r}"
        for verdict in both_verdicts(runner, lesson, name, cell):
            assert (verdict.share, verdict.mistake) == (0, None), (constant, verdict)


def test_hidden_cases_cover_each_behavior_with_new_inputs(lesson, name):
    tests = standard(lesson).tests[name]
    assert {case.behavior for case in tests.hidden} == set(range(len(tests.suite.behaviors)))
    public = {json.dumps(case.inputs) for case in tests.suite.cases}
    assert any(json.dumps(c.inputs) not in public for c in tests.hidden if c.behavior == 0)


def test_has_hints_reasoning_and_a_true_example(lesson, name):
    solved = ours().lesson(lesson)
    assert 2 <= len(packaged().suites(lesson)[name].hints) <= 3
    assert solved.text(f"why-{name}")
    names = {}
    for statement in solved.program.needed_by(name) + solved.program.needed_by("np"):
        exec(statement.source, names)
    (examples,) = doctest.DocTestFinder().find(names[name], name, module=False, globs=names)
    result = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert result.attempted and not result.failed


def test_results_full_of_one_number_are_not_taken_for_a_mistake(lesson, name):
    def filled(value, number):
        if isinstance(value, dict):
            return {key: filled(item, number) for key, item in value.items()}
        return [filled(item, number) for item in value] if isinstance(value, list) else number

    suite = packaged().suites(lesson)[name]
    if not any(case.expected for case in suite.cases):
        pytest.skip("no result is on record to take the shape from")
    for number in (0, 1, -1):
        calls = Calls([CallOutcome(filled(case.expected, number)) for case in suite.cases])
        told = judge(suite, calls).mistake
        assert told is None or (told, number) == ("always-the-first-center", 0), (number, told)
