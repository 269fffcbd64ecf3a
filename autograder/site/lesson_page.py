"""A lesson as a page: the student's notebook, with saved outputs and, folded, the answers."""

import re
from collections.abc import Mapping

from autograder.build.frames import DrawnExplorer
from autograder.course import Lesson
from autograder.site import widgets
from autograder.site.explorers import explorer_widget
from autograder.site.myst import classed, folded, listing, raw, wrapping_formulas
from autograder.site.outputs import outputs_as_html
from helpers.cells import Cell, Role, grade_id, question_of, read_notebook, without_markers

BOOKKEEPING = ("progress()", "ready_to_hand_in()", "import helpers\n\nhelpers.ready_to_hand_in()")
PROBLEM = re.compile(r"""problem\(["'](\w+)["']\)""")
QUIZ = re.compile(r"quiz\([^()]*\)")
REVIEW = re.compile(r"review\([^()]*\)")


def lesson_page(
    lesson: Lesson,
    solutions: bool,
    figures: dict[str, bytes],
    explorers: Mapping[str, DrawnExplorer] = {},
) -> str:
    """The page's Markdown. Its figures are added to `figures`, by path from the page."""
    # Starting from what students get, a page holds only the answers that are added here.
    cells = _for_readers(read_notebook(lesson.blank)["cells"])
    solutions = solutions and not lesson.is_private
    solved = [] if lesson.is_private else lesson.cells
    saved = {cell["id"]: cell.get("outputs", []) for cell in solved}
    problems = {name: drawn[0] for name, drawn in lesson.catalog.variants(lesson.name).items()}
    reworded = {cell["id"]: cell["metadata"].get("site", {}) for cell in lesson.cells}
    blocks: list[str] = []
    for cell in cells:
        role = grade_id(cell)
        if Role.ANSWER.of(role):
            name = question_of(role)
            blocks.append(classed("read-only", listing(cell["source"])))
            blocks.append(widgets.exercise(lesson, name, cell["source"]))
            if solutions:
                code = listing(without_markers(lesson.answer(name)))
                blocks.append(folded("Solution", [code, lesson.text(Role.WHY.id(name))]))
        elif Role.WRITTEN.of(role) and cell["cell_type"] == "code":
            blocks.append(listing(cell["source"]))
            blocks.append(
                "Write and run this in Jupyter, so that its output is saved for a marker."
            )
        elif Role.WRITTEN.of(role):
            blocks.append(widgets.widget("written", role))
            if solutions:
                answer = without_markers(lesson.text(role))
                blocks.append(folded("Model answer and rubric", [answer, lesson.rubric(role)]))
        elif (asked := PROBLEM.fullmatch(cell["source"].strip())) and asked[1] in problems:
            blocks.append(widgets.problem(problems.pop(asked[1])))
        elif REVIEW.fullmatch(cell["source"].strip()):
            blocks.append("[Deal a round of review](../review.md).")
        elif cell["cell_type"] == "code":
            outputs = saved.get(cell["id"], [])
            blocks += [] if QUIZ.fullmatch(cell["source"].strip()) else [listing(cell["source"])]
            if explorer := explorers.get(cell["id"]):
                blocks.append(explorer_widget(explorer, outputs, figures))
            else:
                blocks += map(raw, outputs_as_html(outputs, figures))
        else:
            blocks.append(wrapping_formulas(_prose(cell["source"], reworded.get(cell["id"], {}))))
    if problems:
        blocks += ["## More problems by hand", *map(widgets.problem, problems.values())]
    if not blocks[0].startswith("# "):
        blocks.insert(0, f"# {lesson.title}")
    blocks.insert(1, widgets.lesson_bar(lesson))
    return "\n\n".join([*blocks, widgets.widget("hand_in")]) + "\n"


def _for_readers(cells: list[Cell]) -> list[Cell]:
    """Without the checks, and without the closing cells on saving and handing in."""
    chores = [index for index, cell in enumerate(cells) if cell["source"].strip() in BOOKKEEPING]
    between = {index + 1 for index in chores if index + 2 in chores}
    return [
        cell
        for index, cell in enumerate(cells)
        if index not in {*chores, *between} and not Role.TEST.of(grade_id(cell))
    ]


def _prose(markdown: str, reworded: dict[str, str]) -> str:
    """A cell's `site` metadata has what the site says in place of words that suit only Jupyter."""
    for written, said in reworded.items():
        markdown = markdown.replace(written, said)
    return markdown
