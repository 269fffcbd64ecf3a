"""An answer that is marked by hand, with the figures and the text that the student saved."""

from collections.abc import Sequence
from itertools import takewhile

from autograder.kinds.nbgrader.aligning import Line
from autograder.kinds.notebooks.cells import has_points, roles, worth
from autograder.kinds.notebooks.results import Result
from autograder.kinds.notebooks.saved import as_answer
from helpers.cells import Cell


def note_answer(key: str, blank: Cell, lines: Sequence[Line], at: int, result: Result) -> None:
    """The answer is its cell, and those that the student added below. An unchanged one is none."""
    line, is_task = lines[at], not roles(blank)["solution"]
    copies = [other for other in lines if other.copy_of == line.slot]
    below = takewhile(lambda other: other.slot is None, lines[at + 1 :])
    added = [other for other in below if _is_new(other)]
    parts = added if is_task else [line, *copies, *added * has_points(blank)]
    cells = [(part.theirs, part.saved) for part in parts if part.theirs]
    is_unchanged = not is_task and [cell.source for cell, _ in cells] == [blank["source"]]
    shown = []
    for cell, saved in cells:
        is_code = cell.is_code or (cell is line.theirs and blank["cell_type"] == "code")
        outputs = saved if has_points(blank) and not is_unchanged else {}
        shown.append((cell._replace(is_code=is_code), outputs))
    text, pictures, is_whole = as_answer(shown)
    result.work.written[key] = "" if is_unchanged else text or None
    if pictures:
        result.work.pictures[key] = pictures
    if not is_whole:
        result.remarks.attention.append(f"The figures of {key} are too large; see the original.")
    if not is_task and worth(blank) and not line.theirs:
        result.remarks.attention.append(f"The answer {key} was not found; see the original.")


def _is_new(line: Line) -> bool:
    """As against empty, or a copy of one of the assignment's cells."""
    return bool(line.theirs and line.theirs.source.strip() and not line.theirs.grade_id)
