"""Each slip ends in one line that names the cell and the remedy."""

import re
import shutil

import nbformat
import pytest

from autograder.audit.measure import audit_lesson
from autograder.audit.summary import failed, print_strength
from autograder.authoring.building import build_course
from autograder.build import markup, outputs
from autograder.commands.init import EXAMPLE
from autograder.course import Course, ours
from autograder.errors import UserError
from tests.authors import short_search

SETUP = 'import pandas as pd\nfrom helpers import begin, check\nbegin("hw")'
ANSWER = "def double(x):\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION"
OPEN = "from autograder.spec import Exercise, reuse\nexercise = Exercise()\n"
SPEC = OPEN + "@exercise.behavior()\ndef any_number(rng, size): return (size,)\n"
STARTER = "@exercise.starter\ndef flawed({}):\n    'Oh.'\n    return {}"
CLASS = "class Box:\n    def get(self, x):\n        ### BEGIN SOLUTION\n        return max(x * x + 1, x * 3 - 2) * x\n        ### END SOLUTION"
USED = OPEN + "{}\n@exercise.behavior(use=tried)\ndef any_number(rng, size): return (size,)\n"


def value(code):
    return f"### BEGIN SOLUTION\n{code}\n### END SOLUTION"


def course(root, *cells, files=()):
    new = nbformat.v4
    made = [new.new_markdown_cell(it) if it[0] == "*" else new.new_code_cell(it) for it in cells]
    (root / "solutions").mkdir()
    (root / "solutions/unlisted.csv").write_text("n\n3\n")
    nbformat.write(new.new_notebook(cells=made), root / "solutions/hw.ipynb")
    (root / "course.toml").write_text(f'title = "T"\n[[lesson]]\nname = "hw"\nfiles = {[*files]}')
    return Course.read(root)


SLIPS = {
    "no spec": ([ANSWER], 2, "has no inputs to be tested on"),
    "syntax": ([ANSWER, SPEC + "def (:"], 3, "SyntaxError"),
    "marker": ([ANSWER.replace("### END", "# End"), SPEC], 2, "spelled so"),
    "whole function hidden": ([value("def f(): return 1")], 2, "inside a function"),
    "gives a hidden value away": (
        [value("rate = 7"), ANSWER.replace("2 * x", "rate * x"), SPEC],
        4,
        "uses rate, which is hidden",
    ),
    "twice": ([ANSWER, SPEC, ANSWER], 4, "Rename one"),
    "reference fails": ([ANSWER.replace("2 * x", "np.sum(x)"), SPEC], 2, "import it in the setup"),
    "generator fails": ([ANSWER, SPEC.replace("(size,)", "1 / 0")], 4, "ZeroDivisionError"),
    "too many inputs": ([ANSWER, SPEC.replace("(size,)", "1, 2")], 4, "one item for each"),
    "odd input": ([ANSWER, SPEC.replace("(size,)", "(object(),)")], 4, "cannot be sent"),
    "odd result": ([value("model = object()")], 2, "cannot be compared"),
    "class with no use": ([CLASS, SPEC], 4, "needs a `use`"),
    "whole method hidden": (["class Box:\n    ### BEGIN SOLUTION\n    def get(self): return 1\n    ### END SOLUTION"], 2, "inside each method"),
    "use of the reference": ([CLASS, USED.format("def tried(mine, x): return mine().get(x) - Box().get(x)")], 4, "your own Box"),
    "use of a secret": ([CLASS, USED.format("KEY = 3\ndef tried(Box, x): return Box().get(x) - KEY")], 4, "cannot use KEY"),
    "use that judges": ([CLASS, USED.format("def tried(Box, x): assert Box().get(x)")], 4, "judges the answer itself"),
    "use that solves": ([CLASS, USED.format("def tried(Box, n): return Box().get(n) - max(n * n + 1, n * 3 - 2)")], 4, "part of a solution"),
    "use of nothing": ([CLASS, USED.format("def tried(Box, x): return x")], 4, "must use its first parameter"),
    "use with no result": ([CLASS, USED.format("def tried(Box, x): Box().get(x)")], 4, "returns None"),
    "only prints": ([ANSWER.replace("return 2 * x", "print(x)"), SPEC], 4, "use=printed"),
    "no brackets": ([ANSWER, SPEC.replace("behavior()", "behavior")], 4, "with the brackets"),
    "unknown option": ([ANSWER, SPEC.replace("Exercise()", "Exercise(ignore='rows')")], 4, "'row order'"),
    "right mistake": ([ANSWER, SPEC + "@exercise.mistake\ndef m(x): 'Oh.'; return x + x"], 4, "is right on every"),
    "silent mistake": ([ANSWER, SPEC + "@exercise.mistake\ndef m(x): return x"], 4, "needs a docstring"),
    "wrong alternative": ([ANSWER, SPEC + "@exercise.alternative\ndef a(x): return x"], 2, "loses marks"),
    "starter earns marks": ([ANSWER, SPEC + "@exercise.behavior()\ndef below(rng, size): 'Less.'; return (-size,)\n" + STARTER.format("x", "2 * abs(x)")], 4, "would earn marks"),
    "starter's names": ([ANSWER, SPEC + STARTER.format("y", "y")], 4, "own names"),
    "starter's helper": ([ANSWER, SPEC + "ONE = 1\n" + STARTER.format("x", "ONE")], 4, "uses ONE"),
    "hidden starter": ([ANSWER, SPEC.replace("Exercise()", "Exercise(hidden=True)") + STARTER.format("x", "x")], 4, "not hidden"),
    "spec first": ([SPEC, ANSWER], 2, "no answer cell of its own"),
    "unknown reuse": (["exercise = reuse('nothing')"], 2, "Check its name"),
    "own asserts": ([ANSWER, "### BEGIN HIDDEN TESTS\nassert 1\n### END HIDDEN TESTS"], 3, "into a spec cell"),
    "buried answer": (["**Question.** Why?\n\n**Model answer.** So."], 2, "a cell of its own"),
    "answer in the question": (["**Question.** Why?\nModel answer: so."], 2, "a cell of its own"),
    "answer in a sentence": (["**Question.** Why? Sample solution: so."], 2, "a cell of its own"),
    "answer in a comment": (["x = 1  # Model answer: 3"], 2, "a cell of its own"),
    "answer out of sight": (["**Question.** Why? <!-- Rubric: so -->"], 2, "a cell of its own"),
    "folded answer": (["**Why?**\n<details><summary>Suggested answer</summary>So."], 2, "a cell of its own"),
    "mark scheme": (["**Why?**\n=== BEGIN MARK SCHEME ===\nSo.\n=== END MARK SCHEME ==="], 2, "a cell of its own"),
    "answer in two cells": (["**Model answer.** So.", "*And so.*", "**Rubric.** All."], 3, "Join it"),
    "rubric in two cells": (["**Model answer.** So.", "**Rubric.**", "* Says so."], 4, "Join it"),
    "plot with no rubric": ([value("sizes = [1, 2]\npd.Series(sizes).plot()")], 2, "draws, and has no rubric. Which did you mean?"),
    "plot above a model answer": ([value("ax = pd.Series([1]).plot()"), "**Model answer.** So.", "**Rubric.** All."], 2, "Which did you mean?"),
    "experiment with no rubric": ([value("sizes = [1, 2]\nfor n in sizes: print(n)")], 2, "goes on after it sets sizes"),
    "plot with no variable": ([value("pd.Series([1]).plot()")], 2, "To mark it by hand"),
    "lone rubric": (["**Rubric.** All."], 2, "Model answer"),
    "unlisted file": ([value("n = len(pd.read_csv('unlisted.csv'))")], 2, "list it under `files`"),
}  # fmt: skip


@pytest.mark.parametrize("slip", SLIPS)
def test_an_error_names_the_cell_and_the_remedy(slip, tmp_path):
    cells, number, remedy = SLIPS[slip]
    with pytest.raises(UserError) as raised:
        build_course(course(tmp_path, SETUP, *cells), [], False, False)
    said = str(raised.value)
    assert f"solutions/hw.ipynb, cell {number} (" in said and remedy in said and "\n" not in said
    with pytest.raises(UserError, match="not built"):
        Course.read(tmp_path).lesson("hw")


@pytest.mark.parametrize("name", ["absent.csv", "../course.toml", ".", "hw.ipynb"])
def test_only_data_beside_the_notebook_may_be_listed(name, tmp_path):
    with pytest.raises(UserError, match="In course.toml, hw lists the file"):
        build_course(course(tmp_path, SETUP, files=[name]), [], False, False)


def test_copied_and_renamed_cells_get_roles_of_their_own(tmp_path):
    markup.tidy(course(tmp_path, SETUP, ANSWER, SPEC, "**Model answer.** A.").find("hw"))
    notebook = nbformat.read(path := tmp_path / "solutions/hw.ipynb", 4)
    notebook.cells[1].source = ANSWER.replace("double", "twice")
    notebook.cells.insert(4, nbformat.from_dict({**notebook.cells[4], "id": "copy"}))
    nbformat.write(notebook, path)
    markup.tidy(Course.read(tmp_path).find("hw"))
    lesson = Course.read(tmp_path).find("hw")
    assert list(lesson.graded_cells) == ["answer-twice", "test-twice", "written", "written-2"]
    assert "double" not in path.read_text()


def test_a_rubric_or_a_spec_says_which_was_meant(tmp_path):
    plot = value("sizes = [1, 2]\npd.Series(sizes).plot()")
    markup.tidy(course(tmp_path, SETUP, plot, OPEN).find("hw"))
    assert Course.read(tmp_path).find("hw").exercises == ["sizes"]
    notebook = nbformat.read(path := tmp_path / "solutions/hw.ipynb", 4)
    notebook.cells[-1] = nbformat.v4.new_markdown_cell("**Rubric (3 points).** All.")
    nbformat.write(notebook, path)
    markup.tidy(Course.read(tmp_path).find("hw"))
    lesson = Course.read(tmp_path).find("hw")
    assert list(lesson.graded_cells) == lesson.code_by_hand == ["written"]
    assert lesson.points("written") == 3 and "check(" not in path.read_text()


def test_the_manuals_cells_make_a_lesson(tmp_path):
    manual = (ours().root / "docs/authoring.md").read_text("utf-8")
    cells = re.findall(
        r"```(?:python|markdown)\n(.*?)```", manual.replace('"hw1"', '"hw"'), re.DOTALL
    )
    made = course(tmp_path, *cells, 'problem("cost_of_an_order")', files=["cafe.csv"])
    shutil.copy(EXAMPLE / "cafe.csv", tmp_path / "solutions")
    with short_search():
        assert "11 points" in build_course(made, [], False, False)[1]
    lesson = Course.read(tmp_path).lesson("hw")
    assert [it.name for it in lesson.suites["best_day"].mistakes] == ["finds-the-quietest"]
    assert len(lesson.catalog.variants("hw")["cost_of_an_order"]) == 20
    assert lesson.suites["Ridge"].is_class and lesson.code_by_hand
    (tally, *_) = audit_lesson(lesson, seeds=1, batch=None, mutate=True)
    assert tally.counts["mutants"] > 0 and not tally.counts["survivors"] and not failed([tally])


def test_the_audit_shows_what_weak_inputs_let_through(tmp_path, capsys):
    clipped = ANSWER.replace("return 2 * x", "return 2 * x if x > 0 else 0")
    markup.tidy(course(tmp_path, SETUP, clipped, SPEC).find("hw"))
    marked = Course.read(tmp_path)
    outputs.write(outputs.generate(marked, marked.lessons), force=False)
    print_strength(audit_lesson(marked.find("hw"), 1, None, True))
    assert (
        "add a behavior:\n    return 2 * x if x > 0 else 0  →  return 2 * x\n"
        in capsys.readouterr().out
    )
