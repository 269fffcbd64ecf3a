"""Code that a person marks, with the figures and the text that the student saved below it."""

from collections.abc import Iterator, Sequence

from autograder.intake.reading import StudentNotebook
from autograder.intake.remarks import Remarks
from autograder.intake.repair import Work
from autograder.kinds.notebooks.saved import as_answer, shown_by
from helpers.cells import Cell, grade_id, is_code_by_hand
from helpers.places import code_places, is_unrun
from helpers.running.statements import parse_cell

NOT_RUN = "*This was saved without having been run, so it shows no output.*"


def note_code_by_hand(
    notebook: StudentNotebook, blank: Sequence[Cell], work: Work, remarks: Remarks
) -> None:
    """An untouched cell is no answer, unless the student may have answered somewhere else."""
    keys = {grade_id(cell): slot for slot, cell in enumerate(blank) if is_code_by_hand(cell)}
    places = {key: code_places(notebook.cells, blank, slot) for key, slot in keys.items()}
    claimed = {at for found in places.values() for at in found or ()}
    added = {source for _, is_code, source in work.extra if is_code}
    given = {cell["source"] for cell in blank}
    has_strays = any(
        cell.source in added or any(pictures for pictures, _ in shown_by(notebook.raw[at]))
        for at, cell in enumerate(notebook.cells)
        if at not in claimed and cell.source not in given
    )
    for key, found in places.items():
        if not found:
            work.written[key] = None if found is None or has_strays else ""
            continue
        found += [at for at in _callers(notebook, blank[keys[key]], given) if at not in found]
        cells = [(notebook.cells[at], notebook.raw[at]) for at in found]
        text, pictures, is_whole = as_answer(cells)
        is_unseen = all(is_unrun(raw) for cell, raw in cells if cell.is_code)
        work.written[key] = f"{text}\n\n{NOT_RUN}" if is_unseen and not pictures else text
        work.pictures |= {key: pictures} if pictures else {}
        if not is_whole:
            remarks.attention.append("Its pictures are too large; see the original.")


def _callers(notebook: StudentNotebook, stub: Cell, given: set[str]) -> Iterator[int]:
    """Where the answer is a function that draws, the lesson's own cells may hold its figure."""
    statements = parse_cell(stub["source"]).statements
    functions = {name for s in statements if s.kind in ("stub", "definition") for name in s.binds}
    for at, cell in enumerate(notebook.cells):
        is_ours = cell.is_code and cell.source in given and cell.source != stub["source"]
        if is_ours and any(s.mentions & functions for s in parse_cell(cell.source).statements):
            yield at
