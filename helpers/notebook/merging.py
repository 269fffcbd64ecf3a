"""Carry a student's work into a corrected lesson."""

import ast
import re
import uuid
from collections import defaultdict
from contextlib import suppress
from difflib import get_close_matches

from helpers.cells import Cell, Role, grade_id, new_cell, question_of
from helpers.notebook.saved import SavedWork
from helpers.running.statements import parse_cell

ALIKE = 0.7  # A cell with this share of a new cell's words is an earlier wording of it.
JUPYTERS_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f-]+)?")  # of a cell that someone added
OWN_WORK = ("import", "definition")
CARRIED = "# From your earlier copy, in case your answers need it.\n"


def merged_cells(work: SavedWork) -> list[Cell]:
    """The blank's cells, with the student's answers in them and their own cells in between."""
    blank = [dict(cell) for cell in work.blank]
    slots = {cell["id"]: slot for slot, cell in enumerate(blank)}
    unchanged = {cell["source"]: slot for slot, cell in enumerate(blank)}
    added: dict[int, list[Cell]] = defaultdict(list)  # by the slot that they follow
    replaced: list[tuple[int, str]] = []
    slot, filled = -1, set()
    for at, cell in enumerate(work.copy.cells):
        key, source = grade_id(cell) or cell["id"], work.stranded.get(at, str(cell["source"]))
        key = key if key in slots else _answer_in(source, slots)
        if key in slots and key.startswith((Role.ANSWER, Role.WRITTEN)) and key not in filled:
            slot = slots[key]
            filled.add(key)
            if Role.WRITTEN.of(key) or not _is_stub(source):
                added[slot - 1] += _corrected_docstring(source, blank[slot])
                blank[slot]["source"] = source
        elif source in unchanged:
            slot = unchanged[source]
        elif (new := _later_wording(cell, work.blank)) is not None:
            slot = new
            replaced += [(slot, source)] if cell["cell_type"] == "code" else []
        elif source.strip():
            added[slot].append(_new_cell(cell["cell_type"], source))
    _keep_what_answers_need(work, replaced, added)
    return [
        *added[-1],
        *(kept for slot, cell in enumerate(blank) for kept in (cell, *added[slot])),
    ]


def _answer_in(source: str, slots: dict[str, int]) -> str:
    """For a cell that has lost its id."""
    statements = parse_cell(source).statements
    keys = (
        Role.ANSWER.id(n) for s in statements if s.kind in ("definition", "stub") for n in s.binds
    )
    return next((key for key in keys if key in slots), "")


def _is_stub(source: str) -> bool:
    """A draft below `raise NotImplementedError()`, or a note beside it, is work too."""
    lines = source.strip().splitlines()
    is_unwritten = [s.kind for s in parse_cell(source).statements] == ["stub"]
    return is_unwritten and "NotImplementedError" in lines[-1] and source.count("#") <= 1


def _later_wording(cell: Cell, blank: list[Cell]) -> int | None:
    """The slot of the lesson's cell that this one was, before a correction or an edit."""
    ours = {
        tuple(given["source"].split()): slot
        for slot, given in enumerate(blank)
        if given["cell_type"] == cell["cell_type"] and not Role.ANSWER.of(given["id"])
    }
    same_id = (slot for slot in ours.values() if blank[slot]["id"] == cell["id"])
    is_added = JUPYTERS_ID.fullmatch(cell["id"])
    close = [] if is_added else get_close_matches(tuple(cell["source"].split()), ours, 1, ALIKE)
    return ours[tuple(close[0])] if close else next(same_id, None)


def _keep_what_answers_need(
    work: SavedWork, replaced: list[tuple[int, str]], added: dict[int, list[Cell]]
) -> None:
    """A student may have put an import or a helper into one of the lesson's cells."""
    ours = work.program.ours
    needed = {s for name in work.suites for s in work.program.needed_by(name)}
    for slot, source in replaced:
        theirs = [s for s in parse_cell(source).statements if s not in ours]
        redone = {name for s in ours for name in s.binds}  # Those are the lesson's, corrected.
        theirs = [s for s in theirs if s.kind == "import" or not s.binds & redone]
        if kept := [s.source for s in theirs if s in needed or s.meddles or s.kind in OWN_WORK]:
            added[slot].insert(0, _new_cell("code", CARRIED + "\n".join(kept)))


def _corrected_docstring(source: str, blank: Cell) -> list[Cell]:
    """The student's cell stays as it is, so a new contract is shown above it."""
    name = question_of(blank["id"])
    old, new = (_docstring(text, name) for text in (source, blank["source"]))
    if not old or not new or old.split() == new.split():
        return []
    return [_new_cell("markdown", f"The docstring of `{name}` now reads:\n\n```text\n{new}\n```")]


def _docstring(source: str, name: str) -> str | None:
    with suppress(SyntaxError, ValueError):
        for node in ast.parse(source).body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == name:
                return ast.get_docstring(node)
    return None


def _new_cell(kind: str, source: str) -> Cell:
    return new_cell(kind, source, uuid.uuid4().hex[:8])
