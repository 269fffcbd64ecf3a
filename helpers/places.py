"""Where a student's cells stand among the lesson's. The last cell and the grader both ask here."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from helpers.cells import Cell, Role, grade_id


class StudentCell(NamedTuple):
    is_code: bool
    source: str
    grade_id: str
    cell_id: str
    pictures: tuple[str, ...] = ()  # pasted in, as data URIs


def spacing_aside(source: str) -> str:
    return " ".join(source.split())


def unchanged_cells(cells: Sequence[StudentCell], blank: Sequence[Cell]) -> dict[int, int]:
    """For each cell that reads as one of the lesson's own, the place of that in the blank."""
    ours = {spacing_aside(cell["source"]): slot for slot, cell in _not_answers(blank)}
    texts = (spacing_aside(cell.source) for cell in cells)
    return {at: ours[text] for at, text in enumerate(texts) if text in ours}


def reworded_cells(
    cells: Sequence[StudentCell], blank: Sequence[Cell], unchanged: Mapping[int, int]
) -> dict[int, int]:
    """The same for our prose, as another release of the lesson worded it."""
    slots = {cell["id"]: slot for slot, cell in _not_answers(blank)}
    return {
        at: slots[cell.cell_id]
        for at, cell in enumerate(cells)
        if at not in unchanged and not cell.is_code and cell.cell_id in slots
    }


def written_places(
    cells: Sequence[StudentCell], key: str, slot: int, anchors: Mapping[int, int]
) -> list[int] | None:
    """The marked cell, and whatever lies between our question and our next cell."""
    places = {at for at, cell in enumerate(cells) if key in (cell.grade_id, cell.cell_id)}
    question = max((at for at, ours in anchors.items() if ours == slot - 1), default=None)
    if question is not None:
        end = min((at for at in anchors if at > question), default=len(cells))
        places.update(range(question + 1, end))
    return sorted(places) or None


def code_places(cells: Sequence[StudentCell], blank: Sequence[Cell], slot: int) -> list[int] | None:
    """What was written for code that a person marks: its cell, and those added around it.

    It is empty if nothing was, and None if the place cannot be told.
    """
    anchors = unchanged_cells(cells, blank)
    anchors |= reworded_cells(cells, blank, anchors)
    key, others = grade_id(blank[slot]), {grade_id(cell) for cell in blank} - {""}
    others.remove(key)
    ends = {at for at, cell in enumerate(cells) if others & {cell.grade_id, cell.cell_id}}
    ends |= {*anchors, len(cells)}
    marked = {at for at, cell in enumerate(cells) if key in (cell.grade_id, cell.cell_id)}
    starts = marked | {at for at, ours in anchors.items() if ours == slot - 1}
    places = marked.union(*(range(at + 1, min(end for end in ends if end > at)) for at in starts))
    untouched = ("", spacing_aside(blank[slot]["source"]))
    written = [at for at in sorted(places) if spacing_aside(cells[at].source) not in untouched]
    return written if places else None


def is_unrun(saved: Cell) -> bool:
    return not saved.get("outputs") and not saved.get("execution_count")


def _not_answers(blank: Sequence[Cell]) -> list[tuple[int, Cell]]:
    roles = (Role.ANSWER, Role.WRITTEN)
    return [(slot, cell) for slot, cell in enumerate(blank) if not grade_id(cell).startswith(roles)]
