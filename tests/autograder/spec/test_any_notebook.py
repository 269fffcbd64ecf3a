"""Right code gets its marks however it is written, and what stops it is named."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

from autograder.demo import wrong_answers
from autograder.spec.lesson_tests import LessonTests
from helpers.judging.kinds import Kind, Trait
from helpers.limits import Limits
from helpers.running.runner import Runner
from tests.styles import ELSEWHERE, STYLES, Style
from tests.support import COMPUTES_RECALL, LESSON, RIGHT, Notebook

WHOLE = LessonTests.draw(LESSON, seed=5)
STANDARD = replace(WHOLE, tests={"precision": WHOLE.tests["precision"]})


def mark(runner, cells, files=None, standard=STANDARD):
    return standard.judge(runner, standard.program(cells, files or {}))


def mark_style(runner, style, right=None):
    return mark(runner, style.cells("precision", right), style.files)["precision"]


@pytest.mark.parametrize("name", STYLES | ELSEWHERE)
def test_a_right_answer_in_any_style_gets_its_marks(runner, name):
    verdict = mark_style(runner, (STYLES | ELSEWHERE)[name])
    assert verdict.passed and verdict.share == 1, (verdict.message, verdict.example)


@pytest.mark.parametrize("name", ["globals-lookup", "builtins", "writefile", "trapz"])
def test_a_wrong_answer_in_such_a_style_is_still_named(runner, name):
    verdict = mark_style(runner, (STYLES | ELSEWHERE)[name], COMPUTES_RECALL)
    assert (verdict.share, verdict.mistake) == (0, "computes-recall")


def test_a_variable_of_the_lesson_can_be_found_by_its_name_as_text(runner):
    standard = replace(STANDARD, given=[STANDARD.setup, "order = [1, -1]", "while True: pass"])
    cells = [*standard.given, *Style("eval('order')").cells("precision")]
    assert mark(runner, cells, standard=standard)["precision"].passed and not runner.fatal


def test_an_answer_may_itself_be_in_the_students_module(runner):
    files = {"mine.py": "import numpy as np\n" + RIGHT["precision"]}
    stub = "def precision(a, b):\n    raise NotImplementedError()"
    for cells in ([stub, "from mine import precision"], ["%run mine.py", stub]):
        assert mark(runner, cells, files)["precision"].passed


def test_one_mistake_costs_marks_once_in_a_run_in_order_too(runner):
    recall = "def recall(a, b):\n    return precision(b, a)"
    cells = [COMPUTES_RECALL, *STYLES["alias"].cells("recall", recall)]
    standard = replace(WHOLE, tests={name: WHOLE.tests[name] for name in ("precision", "recall")})
    verdict = mark(runner, cells, standard=standard)["recall"]
    assert verdict.passed and verdict.lent == ["precision"]


POOL = (
    "import multiprocessing\nwith multiprocessing.Pool(2) as pool:\n    done = pool.map(abs, [1])"
)
# name: (style, kind, words of the message)
STOPPED = {
    "package": (Style("bar([1])", ("from absent_package import bar",)), Kind.UNAVAILABLE, "No module named 'absent_package'"),
    "package-inside": (Style("True", body="import absent_package"), Kind.UNAVAILABLE, "in: import absent_package"),
    "package-two-steps-away": (Style("TABLE", ("import absent_package", "TABLE = absent_package.make()")), Kind.UNAVAILABLE, "ModuleNotFoundError"),
    "decorator": (Style("True", ("from absent_package import njit",), decorator="@njit"), Kind.UNAVAILABLE, "ModuleNotFoundError"),
    "own-file": (Style("yes()", ("from mine import *",)), Kind.UNAVAILABLE, "mine.py was not handed in"),
    "own-script": (Style("yes()", ("%run script.py",)), Kind.UNAVAILABLE, "script.py"),
    "data-file": (Style("WORDS", ("WORDS = open('words.txt').read()",)), Kind.UNAVAILABLE, "words.txt"),
    "processes": (Style("done", (POOL,)), Kind.UNAVAILABLE, "PermissionError"),
    "ends-python": (Style("value", ("import os\nvalue = os._exit(1)",)), Kind.UNAVAILABLE, "in: value = os._exit(1)"),
    "newer-syntax": (Style("True", body="try: pass\nexcept KeyError, IndexError: pass"), Kind.NEWER, "newer Python"),
    "failed-cell": (Style("SCALE", ("SCALE = 1 / 0",)), Kind.NEEDS, "ZeroDivisionError: division by zero, in: SCALE = 1 / 0"),
    "half-filled-table": (Style("TABLE['a']", ("TABLE = {}", "TABLE['a'] = int('x')")), Kind.NEEDS, "ValueError"),
    "unreadable-helper": (Style("helper()", ("def helper()\n    return 1",)), Kind.NEEDS, "SyntaxError"),
    "failed-default": (Style("True", ("wrap = [][0]",), decorator="@wrap"), Kind.UNDEFINED, "IndexError"),
}  # fmt: skip


@pytest.mark.parametrize("name", STOPPED)
def test_the_first_error_is_shown_and_not_a_later_name_error(warm, runner, name):
    if name == "processes" and warm.gaps:
        pytest.skip("Nothing stops processes on this system.")
    style, kind, words = STOPPED[name]
    verdict = mark_style(runner, style)
    assert verdict.kind is kind and words in verdict.message, verdict.message
    assert "NameError" not in repr(verdict)
    assert verdict.kind.has(Trait.FOR_STAFF) == (kind in (Kind.UNAVAILABLE, Kind.NEWER))


def test_a_name_that_was_never_defined_is_the_answers_own_error(runner):
    verdict = mark_style(runner, Style("misspelled", ("import absent_package",)))
    assert verdict.kind is Kind.RAISED and "misspelled" in verdict.example.result


def test_tidy_notebooks_right_or_wrong_need_one_runner(warm):
    launches = []

    @contextmanager
    def counted(imports):
        launches.append(imports)
        with warm.launch(imports) as process:
            yield process

    scratch = ("print(precision(y_test, y_test))", "%matplotlib inline\nhint(precision)")
    answers = [RIGHT["precision"], *wrong_answers(LESSON, "precision").values()]
    # One that wraps the reference defines its name twice, which is not tidy.
    for precision in (code for code in answers if code.count("def precision(") == 1):
        cells = Notebook(precision=precision).add(*scratch).cells
        with Runner(counted, Limits()) as runner:
            mark(runner, ["".join(c["source"]) for c in cells if c["cell_type"] == "code"])
        assert len(launches) == 1, precision
        launches.clear()
