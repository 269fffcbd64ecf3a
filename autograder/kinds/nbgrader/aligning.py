"""Line a hand-in up with a plain nbgrader notebook, and put back the cells that are locked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from autograder.intake.reading import StudentNotebook
from autograder.kinds.notebooks.cells import is_locked, is_test, roles
from helpers.cells import Cell, grade_id
from helpers.places import StudentCell, spacing_aside


@dataclass(eq=False)
class Line:
    """A cell of the repaired notebook."""

    theirs: StudentCell | None  # None if the student's notebook lacked it
    slot: int | None = None  # its place in the template; None if the student added it
    copy_of: int | None = None  # the answer cell of which it is an edited copy
    saved: dict[str, Any] = field(default_factory=dict)  # as it is in the student's file


def likeness(cells: Sequence[StudentCell], template: Sequence[Cell]) -> float:
    """The share of the template's cells that are there, by nbgrader's id or by their text."""
    ids = {other.grade_id for other in cells} - {""}
    texts = {spacing_aside(other.source) for other in cells}
    found = [
        grade_id(wanted) in ids
        or (not roles(wanted)["solution"] and spacing_aside(wanted["source"]) in texts)
        for wanted in template
    ]
    return sum(found) / max(len(found), 1)


def align(theirs: StudentNotebook, template: Sequence[Cell]) -> tuple[list[Line], list[str]]:
    """With what was repaired. `template` is as it was released. The student's order is kept."""
    lines = [Line(cell, saved=saved) for cell, saved in zip(theirs.cells, theirs.raw)]
    claims = _claims(lines, template)
    for slot in sorted(claims):
        _settle(lines, template, slot, claims[slot])
    for slot, cell in enumerate(template):
        if slot not in claims and roles(cell)["solution"]:
            _find_answer(lines, template, slot)
    missing = []
    for slot, cell in enumerate(template):
        if grade_id(cell) and all(line.slot != slot for line in lines):
            start, end = _gap(lines, slot)
            lines.insert(end if is_test(cell) else start, Line(None, slot))
            missing += [] if roles(cell)["solution"] else [grade_id(cell)]
    changed = [
        grade_id(template[line.slot])
        for line in lines
        if line.slot is not None
        and line.theirs
        and is_locked(template[line.slot])
        and spacing_aside(line.theirs.source) != spacing_aside(template[line.slot]["source"])
    ]
    repairs = []
    if any(len(copies) > 1 for copies in claims.values()):
        repairs.append("A cell was copied; the copy does not change the marks.")
    if not any(cell.grade_id for cell in theirs.cells):
        repairs.append("Cell metadata was missing; cells were matched by text and place.")
    if missing or changed:
        repairs.append(f"Changed or removed, and put back: {', '.join(changed + missing)}.")
    return lines, repairs


def _claims(lines: Sequence[Line], template: Sequence[Cell]) -> Mapping[int, list[Line]]:
    """By slot, the cells that bear its nbgrader id; failing that, its own id or its text."""
    slots = {grade_id(cell): slot for slot, cell in enumerate(template) if grade_id(cell)}
    claims: dict[int, list[Line]] = {}
    loose = {}
    for line in lines:
        assert line.theirs
        if line.theirs.grade_id in slots:
            claims.setdefault(slots[line.theirs.grade_id], []).append(line)
        else:
            loose[line] = line.theirs.cell_id, spacing_aside(line.theirs.source)
    for slot, cell in enumerate(template):
        if slot not in claims:
            # Stubs are all alike, so their text says nothing.
            text = None if roles(cell)["solution"] else spacing_aside(cell["source"]) or None
            found = [line for line, (_, source) in loose.items() if source == text]
            found = found or [line for line, (key, _) in loose.items() if key == cell.get("id")]
            if found:
                del loose[found[0]]
                claims[slot] = found[:1]
    return claims


def _settle(lines: list[Line], template: Sequence[Cell], slot: int, copies: list[Line]) -> None:
    """One copy takes the slot. An unchanged spare is dropped, and an edited one is a new cell."""
    text = spacing_aside(template[slot]["source"])
    place = {line: at for at, line in enumerate(lines)}
    spare = {copy for copy in copies if copy.theirs and spacing_aside(copy.theirs.source) == text}
    edited = [copy for copy in copies if copy not in spare]
    above = max((at for at, line in enumerate(lines) if line.slot is not None), default=-1)
    in_place = [copy for copy in copies if place[copy] > above] or copies
    if roles(template[slot])["solution"] and edited:
        chosen, first = edited[0], in_place[0]
        tests = {grade_id(cell) for cell in template if is_test(cell)}
        between = lines[place[first] : place[chosen]]
        if any(other.theirs and other.theirs.grade_id in tests for other in between):
            # The work is in a copy below the tests, and the stub is still above them.
            lines[place[first]], lines[place[chosen]] = chosen, first
        for other in edited[1:]:
            other.copy_of = slot
    else:
        chosen = max(in_place, key=lambda copy: copy in spare)
    chosen.slot = slot
    lines[:] = [line for line in lines if line is chosen or line not in spare]


def _gap(lines: Sequence[Line], slot: int) -> tuple[int, int]:
    """From below the nearest template cell above the slot, to the next template cell."""
    placed = [(line.slot, at) for at, line in enumerate(lines) if line.slot is not None]
    start = max((pair for pair in placed if pair[0] < slot), default=(0, -1))[1] + 1
    return start, min((at for _, at in placed if at >= start), default=len(lines))


def _find_answer(lines: Sequence[Line], template: Sequence[Cell], slot: int) -> None:
    """An answer cell that lost its ids is the first of its type where it should be."""
    start, end = _gap(lines, slot)
    is_code = template[slot]["cell_type"] == "code"
    for line in lines[start:end]:
        if line.theirs and line.theirs.is_code == is_code and line.copy_of is None:
            line.slot = slot
            return
