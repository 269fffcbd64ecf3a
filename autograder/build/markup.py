"""Give each cell of a solved lesson its id and nbgrader metadata, and drop what a run changes.

Cells are known by their text, since Jupyter offers no way to set an id.
"""

import re
from collections.abc import Mapping
from itertools import count, takewhile
from typing import Any

import nbformat
from nbconvert.preprocessors import CoalesceStreamsPreprocessor
from nbformat import NotebookNode

from autograder import files
from autograder.build.answer_cells import draws, exercise_in, goes_on_after, hides_whole_methods
from autograder.build.staff_text import label_in, opens_with
from autograder.build.student_notebook import as_text
from autograder.course import Lesson, ours
from autograder.course.code import where
from autograder.errors import UserError
from autograder.rubrics import stated_points
from helpers.cells import (
    WIDGET,
    Cell,
    Role,
    grade_id,
    is_spec,
    is_value,
    needs_kernel,
    question_of,
    rubric_id,
)
from helpers.running.statements import parse_cell

USUAL_POINTS, WRITTEN_POINTS = 2.0, 1.0
TEST = """check({argument})
### BEGIN HIDDEN TESTS
from autograder.stock import hidden_marks

hidden_marks("{name}")
### END HIDDEN TESTS"""
TESTS = re.compile(r"""hidden_marks\(["'](\w+)["']\)|\Acheck\(["']?(\w+)["']?\)\s*\Z""")
SPEC = re.compile(r"\bautograder\.spec\b|^exercise *= *(Exercise|reuse)\(|^@exercise\.", re.M)
REUSE = re.compile(r"""^exercise *= *reuse\(["'](\w+)["']""", re.MULTILINE)
BEGIN = re.compile(r"""^(?:helpers\.)?begin\(["'](.*)["']\)""", re.MULTILINE)
WHY = re.compile(r"\W*why it works\s*[.:(*_\n]", re.IGNORECASE)
BY_HAND = "To mark it by hand, start the very next cell with `**Rubric (2 points).**`."
# Near misses of a marker would hide nothing.
MARKER_LIKE = re.compile(r"^[ \t]*#+ *(BEGIN|END)[ _]+SOLUTION.*", re.IGNORECASE | re.MULTILINE)


def tidy(lesson: Lesson, points: Mapping[str, float] = {}) -> None:
    """`points` are those that specs set, by exercise."""
    notebook = nbformat.from_dict(lesson.read())
    before = as_text(notebook)
    _drop_traces_of_a_run(notebook)
    Marking(lesson, notebook, points).mark()
    if as_text(notebook) != before:
        files.write(lesson.path, as_text(notebook))


def _drop_traces_of_a_run(notebook: NotebookNode) -> None:
    notebook.metadata.pop("widgets", None)
    notebook.metadata["language_info"] = {"name": "python"}
    CoalesceStreamsPreprocessor().preprocess(notebook, {})
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        if cell.cell_type == "code":  # A slider saved without its kernel shows as an error.
            cell.outputs = [shown for shown in cell.outputs if not needs_kernel(shown)]
            for shown in cell.outputs:
                shown.get("data", {}).pop(WIDGET, None)


class Marking:
    """One pass over a notebook. Errors name cells by their places as the author saved them."""

    def __init__(self, lesson: Lesson, notebook: NotebookNode, points: Mapping[str, float]) -> None:
        self.lesson, self.notebook, self.points = lesson, notebook, points
        self.saved: list[Cell] = list(notebook.cells)
        self.cells: list[Cell] = []
        self.roles: dict[str, Cell] = {}  # by id
        self.exercise = self.written = ""  # the latest of each

    def mark(self) -> None:
        self.notebook.nbformat_minor = 5
        for cell in self.saved:
            self._mark_code(cell) if cell["cell_type"] == "code" else self._mark_prose(cell)
        if Role.SETUP not in self.roles:
            raise UserError(
                f"solutions/{self.lesson.path.name} has no setup cell. Add one at the top, with "
                f"your imports, `from helpers import begin, check` and "
                f'`begin("{self.lesson.name}")`.'
            )
        self._add_tests()
        self._name_the_rest()
        self.notebook.cells = self.cells

    def _refuse(self, cell: Cell, cause: str) -> UserError:
        at = next(at for at, other in enumerate(self.saved) if other is cell)
        return UserError(f"In {where(self.lesson.path, self.saved, at)}: {cause}")

    def _mark_code(self, cell: Cell) -> None:
        source = cell["source"]
        if error := parse_cell(source).error:
            raise self._refuse(cell, f"{error}. Mend the cell, save, and build again.")
        is_for_staff = is_spec(cell) or SPEC.search(source)
        if not is_for_staff:
            self._require_no_label(cell, "".join(MARKER_LIKE.split(source)[::4]))
        if is_for_staff:
            self._mark_spec(cell)
        elif MARKER_LIKE.search(source):
            self._mark_answer(cell)
        elif (tested := TESTS.search(source)) and self._mark_test(cell, tested[1] or tested[2]):
            return
        elif "BEGIN HIDDEN TESTS" in source:
            raise self._refuse(
                cell, "hidden tests of your own are not run. Move what they test into a spec cell."
            )
        elif (begun := BEGIN.search(source)) and Role.SETUP not in self.roles:
            if begun[1] != self.lesson.name:
                raise self._refuse(
                    cell, f'write begin("{self.lesson.name}"), as the file is named.'
                )
            self._give(cell, Role.SETUP)
        self.cells.append(cell)

    def _mark_spec(self, cell: Cell) -> None:
        """Tagged for the author, since a spec that shipped would give the exercise away."""
        if not is_spec(cell):
            cell["metadata"]["tags"] = [*cell["metadata"].get("tags", []), "spec"]
        if MARKER_LIKE.search(cell["source"]) or BEGIN.search(cell["source"]):
            raise self._refuse(cell, "students never get a spec, so give it a cell of its own.")
        if (reused := REUSE.search(cell["source"])) and Role.ANSWER.id(reused[1]) not in self.roles:
            if not (homes := ours().lessons_with(reused[1])):
                raise self._refuse(
                    cell, f"no lesson of ours has an exercise {reused[1]}. Check its name."
                )
            self.cells.append(answer := nbformat.v4.new_code_cell(homes[0].answer(reused[1])))
            self._mark_answer(answer)

    def _mark_answer(self, cell: Cell) -> None:
        source = cell["source"]
        found = [line[0].strip() for line in MARKER_LIKE.finditer(source)]
        pairs = ["### BEGIN SOLUTION", "### END SOLUTION"] * (len(found) // 2)
        if len(found) != len(pairs) or not all(map(str.startswith, found, pairs)):
            raise self._refuse(
                cell,
                "put the solution between `### BEGIN SOLUTION` and `### END SOLUTION`, spelled so.",
            )
        if hides_whole_methods(source):
            raise self._refuse(cell, "put the markers inside each method, below its docstring.")
        below = self._below(cell)
        if below and _is_rubric(below[0]):
            self._mark_by_hand(cell)
            return
        if not (name := exercise_in(source, question_of(grade_id(cell)))):
            raise self._refuse(
                cell,
                "this is no exercise. Put the markers inside a function or a method, below its "
                "docstring, or around code that ends by assigning one variable. " + BY_HAND,
            )
        if is_value(source, name) and not _has_a_spec(below):
            self._require_only_a_value(cell, name)
        if Role.ANSWER.id(name) in self.roles:
            raise self._refuse(cell, f"there is an exercise {name} above. Rename one of them.")
        self.exercise = name
        self._give(cell, Role.ANSWER.id(name), solution=True)

    def _below(self, cell: Cell) -> list[Cell]:
        """The cells below it, but for checks, which an earlier build may have added."""
        at = next((at for at, other in enumerate(self.saved) if other is cell), len(self.saved))
        written = (other for other in self.saved[at + 1 :] if other["source"].strip())
        return [other for other in written if not TESTS.search(other["source"])]

    def _require_only_a_value(self, cell: Cell, name: str) -> None:
        is_a_figure = draws(cell, self.saved)
        if is_a_figure or goes_on_after(name, cell["source"]):
            does = "draws" if is_a_figure else f"goes on after it sets {name}"
            raise self._refuse(
                cell,
                f"this {does}, and has no rubric. Which did you mean? {BY_HAND} To have only the "
                f"value of {name} graded, add a cell below with `exercise = Exercise()`, after "
                "`from autograder.spec import Exercise`.",
            )

    def _mark_by_hand(self, cell: Cell) -> None:
        if not Role.WRITTEN.of(key := grade_id(cell)) or key in self.roles:
            taken = {*self.roles, *map(grade_id, self.saved)}
            ids = (Role.WRITTEN.id(f"-{n}" if n > 1 else "") for n in count(1))
            key = next(free for free in ids if free not in taken)
        points = cell["metadata"].get("nbgrader", {}).get("points", WRITTEN_POINTS)
        self.written = key
        self._give(cell, key, grade=True, solution=True, points=points)

    def _mark_test(self, cell: Cell, name: str) -> bool:
        """False for a further call of `check`, which is an ordinary cell."""
        is_bare, key = "hidden_marks" not in cell["source"], Role.TEST.id(name)
        if Role.ANSWER.id(name) not in self.roles or key in self.roles:
            is_ours = (
                cell["source"].strip().partition("\n")[2] == _test(name, False).partition("\n")[2]
            )
            if not (is_bare or is_ours):
                raise self._refuse(
                    cell, f"there is no unchecked exercise {name} above. Delete the cell."
                )
            return is_ours  # Left behind by a renamed or copied exercise, and dropped.
        if is_bare or cell["source"].strip() in (_test(name, False), _test(name, True)):
            cell["source"] = _test(name, is_value(self.roles[Role.ANSWER.id(name)]["source"], name))
        points = self.points.get(
            name, cell["metadata"].get("nbgrader", {}).get("points", USUAL_POINTS)
        )
        self._give(cell, key, grade=True, locked=True, points=float(points))
        self.cells.append(cell)
        return True

    def _mark_prose(self, cell: Cell) -> None:
        opening, key = opens_with(cell["source"]), grade_id(cell)
        if opening == "rubric":
            if not self.written or rubric_id(self.written) in self.roles:
                raise self._refuse(
                    cell,
                    "a rubric goes right below a cell that starts with `**Model answer.**`, "
                    "or below code with solution markers.",
                )
            self._give(cell, rubric_id(self.written))
            answer = self.roles[self.written]
            if self.cells[-1] is not answer and self.cells[-1]["cell_type"] == "markdown":
                cause = "students would see this. Join it to the model answer above."
                raise self._refuse(self.cells[-1], cause)
            if (worth := stated_points(cell["source"])) is not None:
                answer["metadata"]["nbgrader"]["points"] = float(worth)
        elif WHY.match(cell["source"]):
            if not self.exercise or Role.WHY.id(self.exercise) in self.roles:
                raise self._refuse(cell, "each exercise may have one such cell, below its answer.")
            self._give(cell, Role.WHY.id(self.exercise))
        elif MARKER_LIKE.search(cell["source"]):
            raise self._refuse(
                cell,
                "for a written answer, drop the markers and start the cell "
                "with `**Model answer.**`.",
            )
        elif opening or Role.WRITTEN.of(key):
            self._mark_by_hand(cell)
        elif self._goes_on_from_a_rubric(cell):
            raise self._refuse(cell, "students would see this. Join it to the rubric above.")
        else:
            self._require_no_label(cell, cell["source"])
        self.cells.append(cell)

    def _goes_on_from_a_rubric(self, cell: Cell) -> bool:
        above = self.roles.get(rubric_id(self.written)) if self.written else None
        is_next = bool(above) and self.cells[-1] is above
        return is_next and bool(re.match(r"\s*([-*+] |\|)", cell["source"]))

    def _require_no_label(self, cell: Cell, shown: str) -> None:
        if label := label_in(shown):
            raise self._refuse(
                cell,
                f"students would see what follows {label!r}. Give it a cell of its own, which "
                "starts with `**Model answer.**` or `**Rubric (2 points).**`; or reword it.",
            )

    def _give(self, cell: Cell, cell_id: str, **roles: Any) -> None:
        cell["id"], self.roles[cell_id] = str(cell_id), cell
        cell["metadata"].pop("nbgrader", None)
        if roles:
            usual = {"grade": False, "locked": False, "solution": False, "task": False}
            marks = usual | roles | {"grade_id": cell_id, "schema_version": 3}
            cell["metadata"]["nbgrader"] = marks

    def _add_tests(self) -> None:
        for key, answer in list(self.roles.items()):
            if Role.ANSWER.of(key) and Role.TEST.id(name := question_of(key)) not in self.roles:
                self._mark_test(nbformat.v4.new_code_cell(f"check({name})"), name)
                at = next(at for at, cell in enumerate(self.cells) if cell is answer)
                self.cells.insert(at + 1, self.cells.pop())

    def _name_the_rest(self) -> None:
        """A cell that was copied or rewritten may still bear the marks of a role."""
        taken = set(self.roles)
        for cell in self.cells:
            if self.roles.get(key := cell.get("id", "")) is cell:
                continue
            cell["metadata"].pop("nbgrader", None)
            if not key or key in taken or key.startswith(tuple(Role)):
                used = taken | {other.get("id") for other in self.cells}
                cell["id"] = next(free for n in count(1) if (free := f"cell-{n:02}") not in used)
            taken.add(cell["id"])


def _is_rubric(cell: Cell) -> bool:
    return cell["cell_type"] == "markdown" and opens_with(cell["source"]) == "rubric"


def _has_a_spec(below: list[Cell]) -> bool:
    own = takewhile(lambda cell: not MARKER_LIKE.search(cell["source"]), below)
    return any(re.search(r"^exercise *=", cell["source"], re.MULTILINE) for cell in own)


def _test(name: str, for_a_value: bool) -> str:
    return TEST.format(name=name, argument=f'"{name}"' if for_a_value else name)
