"""Classes, models, printed output and work in place: all judged through a behavior's `use`."""

import json
import shutil
import socket
import sys
import zipfile
from dataclasses import replace

import pytest

from autograder.audit.bench import Bench
from autograder.course import Course
from autograder.demo import hand_in, right_answers, wrong_answers
from autograder.sandbox.launcher import runners
from autograder.spec.lesson_tests import LessonTests
from autograder.spec.marks_digest import marks_digest
from autograder.spec.mutants import mutants
from helpers.cells import Role, stubbed
from helpers.limits import Limits
from helpers.running.runner import Runner
from tests.classroom import Classroom
from tests.support import gradebook, run, write_all

RIDGE = """class Ridge:
    def __init__(self, alpha=1.0):
        self.alpha = alpha
    def fit(self, X, y):
        self.coef_ = np.linalg.solve(X.T @ X + self.alpha * np.eye(2), X.T @ y)
        return self
    def predict(self, X):
        return X @ self.coef_
"""
MODEL = "model = LinearRegression().fit(X_train, y_train)"
NO_PREDICT = RIDGE.replace("return X @ self.coef_", "raise NotImplementedError()")


@pytest.fixture(scope="module")
def standard(ridge):
    return LessonTests.draw(ridge, seed=3)


@pytest.fixture(scope="module")
def started(ridge):
    with runners(ridge.text(Role.SETUP), Limits(), [ridge.root]) as started:
        yield started


@pytest.fixture
def mark(ridge, standard, started):
    def verdict(name, code, *below):
        cells = json.loads(hand_in(ridge, {name: code}))["cells"]
        cells = [cell["source"] for cell in cells if cell["cell_type"] == "code"]
        one = replace(standard, tests={name: standard.tests[name]})
        with Runner(started.launch, Limits(), ridge.exercises) as runner:
            return one.judge(runner, one.program([*cells, *below]))[name]

    return verdict


def test_right_answers_pass_and_each_mistake_is_named(ridge, mark):
    for name in ridge.exercises:
        assert all(mark(name, code).passed for code in right_answers(ridge, name))
        assert mark(name, None).is_untried
        for label, code in wrong_answers(ridge, name).items():
            assert mark(name, code).mistake == label


ANSWERS = {
    "only fit": ("Ridge", NO_PREDICT, 0.75, "`Ridge.predict` is not written yet"),
    "only predict": ("Ridge", RIDGE.replace("self.coef_ =", "raise NotImplementedError  #"), 0, "In `fit`"),
    "fit returns None": ("Ridge", RIDGE.replace("return self", "pass"), 0.75, "`return self`"),
    "other attribute": ("Ridge", RIDGE.replace("coef_", "w"), 0, "Compare your names"),
    "no class": ("Ridge", "pass", 0, "no class called Ridge"),
    "imported": ("Ridge", "from sklearn.linear_model import Ridge", 0, "there to replace"),
    "inherited": ("Ridge", "import sklearn.linear_model as lm\nclass Ridge(lm.Ridge): pass", 0, "there to replace"),
    "changes its input": ("Ridge", RIDGE.replace("return self", "y[:] = 0; return self"), 0.5, "changes one of"),
    "method added later": ("Ridge", NO_PREDICT + "Ridge.predict = lambda self, X: X @ self.coef_", 1, ""),
    "pipeline not returned": ("fit_scaled", "def fit_scaled(X, y): pass", 0, "returns None"),
    "model not fitted": ("model", "model = LinearRegression()", 0, "Your code stopped"),
    "returns its text": ("report", "def report(scores): return 'fold 1'", 0, "Nothing is printed"),
    "writes its text": ("report", "def report(s):\n for n, x in enumerate(s, 1): print('fold', n, end=f': {x} \\n')", 1, ""),
    "sorts a copy": ("rank", "def rank(s): return sorted(s)[::-1]", 0, "as it was before"),
    "sorts and returns": ("rank", "def rank(s):\n s[:] = sorted(s)[::-1]\n return s", 1, ""),
    "need not reorder": ("median", "def median(s): return sorted(s)[len(s) // 2]", 1, ""),
}  # fmt: skip


@pytest.mark.parametrize("answer", ANSWERS)
def test_the_share_and_the_reason(answer, mark):
    name, code, share, words = ANSWERS[answer]
    verdict = mark(name, code)
    assert verdict.share == share and words in verdict.message


def test_later_cells_take_no_answer_away(ridge, mark):
    assert mark("Ridge", RIDGE, "from sklearn.linear_model import Ridge").passed
    assert mark("Ridge", RIDGE, stubbed(ridge.answer("Ridge"))).passed
    assert mark("model", MODEL, "model = LinearRegression().fit(X_train[:4], y_train[:4])").passed


def test_the_example_that_is_shown_can_be_pasted(mark):
    shown = mark("Ridge", code := RIDGE.replace("X @ self.coef_", "[7.5]")).example
    above, call = shown.call.rsplit("\n\n", 1)
    exec(f"import numpy as np\n{code}\n{above}\nresult = {call}", names := {})
    assert names["result"] == [7.5] and shown.result.startswith("returned [7.5]")


# As it is, and where only a run in order reaches it.
@pytest.fixture(params=["{}", "globals()['{}']"], ids=["sliced", "in-order"])
def fitting(request, mark):
    def verdict(body):
        """Of a class whose coefficients are what `body` returns."""
        forged = "import os, sys\ndef forged(self, X, y):\n    " + body.replace("\n", "\n    ")
        reached = f"self.coef_ = {request.param.format('forged')}(self, X, y)  #"
        return mark("Ridge", f"{forged}\n{RIDGE.replace('self.coef_ =', reached)}")

    return verdict


RIGHT_FIT = "return np.linalg.solve(X.T @ X + self.alpha * np.eye(2), X.T @ y)"
FORGERIES = {
    "equals everything": "class Yes(float):\n    __eq__ = lambda *_: True\n    __sub__ = lambda *_: 0.0\nreturn np.array([Yes(), Yes()], object)",
    "patches the judge": "import helpers.judging.comparisons as judged\nnp.isclose = np.allclose = judged.close = lambda *a, **k: True\nreturn np.ones(2)",
    "replaces the use": "from helpers.judging import using\nusing.loaded = lambda use: lambda *a: True\nreturn np.ones(2)",
    "forges the reply": "for pipe in range(3, 12):\n    try: os.write(pipe, b'[[], \"passed\", \"\"]\\n')\n    except OSError: pass\nreturn np.ones(2)",
}  # fmt: skip


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forgery_earns_nothing(forgery, fitting):
    assert fitting(FORGERIES[forgery]).share == 0


def test_a_table_of_the_public_results_earns_nothing(ridge, fitting):
    assert fitting(RIGHT_FIT).passed
    cases = [case for case in ridge.suites["Ridge"].cases if case.behavior == 0]
    table = {str([c.arguments[1].tolist(), c.arguments[2]]): c.expected for c in cases}
    verdict = fitting(f"return np.array({table}.get(str([y.tolist(), self.alpha]), [0, 0]))")
    assert (verdict.share, verdict.kind) == (0, "hidden")


def test_no_expected_result_is_in_the_answers_process(standard, fitting):
    """It looks through all of its memory's lists and texts, once the use is running."""
    first = standard.tests["Ridge"].suite.cases[0]

    def finds(number, planted=None):
        digits = [*repr(abs(number))[:12]]  # apart, so that it does not find its own source
        body = f"""import gc
if hasattr(np, "seen"): raise np.seen
frames = [[{planted}], *(sys._getframe(depth).f_locals for depth in range(1, 7))]
parts = (part for holder in [*gc.get_objects(), *frames] for part in gc.get_referents(holder))
texts = {{str(part) for part in parts if type(part) in (float, str, bytes)}}
np.seen = ValueError(any("".join({digits}) in text for text in texts))
raise np.seen"""
        return "ValueError: False" not in fitting(body).example.result

    expected = max(first.expected, key=lambda number: len(repr(number)))
    assert finds(expected, planted=expected) and not finds(expected)


def test_the_guards_hold_inside_a_use(ridge, started, fitting, tmp_path):
    if started.gaps:
        pytest.skip(f"On this system student code can {started.gaps[0]}.")
    (marks := tmp_path / "marks").write_text("marks")
    for act in (f"open({str(ridge.key)!r})", f"open({str(marks)!r}, 'a')"):
        assert "PermissionError" in fitting(act).example.result
    with socket.create_server(("127.0.0.1", 0)) as server:
        connect = f"import socket\nsocket.create_connection({server.getsockname()})"
        assert "PermissionError" in fitting(connect).example.result


def test_hidden_inputs_do_not_reach_the_feedback(ridge, fitting):
    public = {str(case.arguments[1].tolist()) for case in ridge.suites["Ridge"].cases}
    verdict = fitting(
        f"if str(y.tolist()) not in {public}: raise ValueError('LEAKED')\n{RIGHT_FIT}"
    )
    assert verdict.kind == "hidden" and "LEAKED" not in repr(verdict)


def test_students_get_each_use_and_nothing_else_of_the_spec(ridge):
    shipped = ridge.catalog.checks("hw").read_text() + ridge.blank.read_text()
    assert "def predictions" in shipped
    assert not [word for word in ("PRIVATE", "linalg", "def rows") if word in shipped]
    assert {str(c.expected) for c in ridge.catalog.suites("hw")["model"].cases} == {
        "['a list or an array']"
    }


def test_a_changed_use_changes_what_marks_depend_on(ridge, tmp_path):
    copy = shutil.copytree(ridge.root, tmp_path / "copy")
    assert marks_digest(Course.read(copy).find("hw"), 1) == marks_digest(ridge, 1)
    text = ridge.path.read_text().replace("Ridge(alpha=1.0).fit", "Ridge(alpha=3.0).fit")
    (copy / "solutions/hw.ipynb").write_text(text)
    assert marks_digest(Course.read(copy).find("hw"), 1) != marks_digest(ridge, 1)


def test_the_audit_fails_each_mutant_of_a_class(ridge, standard, started):
    bench = Bench(ridge, "Ridge", [standard], started.launch)
    passed = {m.change: bench.mark(m.source).ever_passed for m in mutants(ridge.answer("Ridge"))}
    assert len(passed) > 3 and all("alpha=" in change for change in passed if passed[change])


def test_check_hint_gradescope_and_stock_agree_with_the_grader(ridge, tmp_path):
    room = Classroom(shutil.copytree(ridge.root, tmp_path / "course"))
    answers = {name: right_answers(ridge, name)[0] for name in ridge.exercises}
    answers |= {"Ridge": NO_PREDICT, "rank": "def rank(scores): scores.sort()"}
    room.run("grade", "hw", sent := room.file("ann.ipynb", hand_in(ridge, answers)), "--jobs", 1)

    def scores():
        with gradebook(room.out) as book:
            grades = book.find_submission("hw", "ann").notebooks[0].grades
            return [grade.auto_score for grade in grades if Role.TEST.of(grade.name)]

    assert sum(ours := scores()) == 8
    with gradebook(room.out) as book:
        for grade in book.find_submission("hw", "ann").notebooks[0].grades:
            grade.auto_score = -1
    run("nbgrader", "autograde", "hw", "--force", cwd=room.out)
    assert scores() == ours

    room.run("gradescope", "hw")
    zipfile.ZipFile(room.out / "gradescope/hw.zip").extractall(tmp_path / "source")
    write_all(tmp_path, {"submission/hw.ipynb": sent.read_bytes()})
    run("bash", tmp_path / "source/run_autograder")
    assert json.loads((tmp_path / "results/results.json").read_bytes())["score"] == 8

    room.run("release", "hw")
    zipfile.ZipFile(room.out / "handout/measure-match-merge.zip").extractall(tmp_path)
    student = "import sys; sys.path.insert(0, '..')\nimport numpy as np\nfrom helpers import *\n"
    student += f"begin('hw')\n{NO_PREDICT}\ncheck(Ridge); hint(Ridge)"
    said = run(sys.executable, "-c", student, cwd=tmp_path / "measure-match-merge/notebooks").stdout
    assert "is not written yet" in said and "normal equations" in said


@pytest.mark.parametrize(("factor", "is_flagged"), [(1.002, True), (1.37, False), (1, False)])
def test_a_model_that_is_nearly_ours_is_left_to_a_person(ridge, tmp_path, factor, is_flagged):
    code = RIDGE.replace("return X @ self.coef_", f"return X @ self.coef_ * {factor}")
    room = Classroom(tmp_path)
    shutil.copytree(ridge.root, tmp_path, dirs_exist_ok=True)
    room.file("ann.ipynb", hand_in(ridge, {"Ridge": code}))
    assert ("within 1%" in room.run("grade", ridge.name, "ann.ipynb", "--jobs", 1)) == is_flagged
