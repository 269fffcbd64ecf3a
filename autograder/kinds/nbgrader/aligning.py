"""Line a hand-in up with a plain nbgrader notebook, and put back the cells that are locked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from autograder.kinds.notebooks.cells import is_locked, is_test, roles
from helpers.cells import Cell, grade_id
from helpers.places import StudentCell, spacing_aside


@dataclass
class Line:
    """A cell of the repaired notebook."""

    theirs: StudentCell | None  # None if the student's notebook lacked it
    slot: int | None = None  # its place in the template; None if the student added it
    copy_of: int | None = None  # the answer cell of which it is an edited copy


@dataclass
class Aligned:
    lines: list[Line]
    repairs: list[str] = field(default_factory=list)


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


def align(cells: Sequence[StudentCell], template: Sequence[Cell]) -> Aligned:
    """`template` is the notebook as it was released. The student's order of cells is kept."""
    aligned = Aligned([Line(cell) for cell in cells])
    claims = _claims(aligned.lines, template)
    for slot in sorted(claims):
        _settle(aligned, template, slot, claims[slot])
    for slot, cell in enumerate(template):
        if slot not in claims and roles(cell)["solution"]:
            _find_answer(aligned.lines, template, slot)
    missing = []
    for slot, cell in enumerate(template):
        if grade_id(cell) and all(line.slot != slot for line in aligned.lines):
            start, end = _gap(aligned.lines, slot)
            aligned.lines.insert(end if is_test(cell) else start, Line(None, slot))
            missing += [] if roles(cell)["solution"] else [grade_id(cell)]
    changed = [
        grade_id(template[line.slot])
        for line in aligned.lines
        if line.slot is not None
        and line.theirs
        and is_locked(template[line.slot])
        and spacing_aside(line.theirs.source) != spacing_aside(template[line.slot]["source"])
    ]
    if not any(cell.grade_id for cell in cells):
        aligned.repairs.append("Cell metadata was missing; cells were matched by text and place.")
    if missing or changed:
        aligned.repairs.append(f"Changed or removed, and put back: {', '.join(changed + missing)}.")
    return aligned


def _claims(lines: Sequence[Line], template: Sequence[Cell]) -> Mapping[int, list[Line]]:
    """By slot, the cells that bear its nbgrader id; failing that, its own id or its text."""
    slots = {grade_id(cell): slot for slot, cell in enumerate(template) if grade_id(cell)}
    claims: dict[int, list[Line]] = {}
    loose = []
    for line in lines:
        assert line.theirs
        if line.theirs.grade_id in slots:
            claims.setdefault(slots[line.theirs.grade_id], []).append(line)
        else:
            loose.append((line, line.theirs.cell_id, spacing_aside(line.theirs.source)))
    for slot, cell in enumerate(template):
        if slot not in claims:
            # Stubs are all alike, so their text says nothing.
            text = None if roles(cell)["solution"] else spacing_aside(cell["source"]) or None
            found = [other for other in loose if other[2] == text] or [
                other for other in loose if other[1] == cell.get("id")
            ]
            if found:
                loose = [other for other in loose if other is not found[0]]
                claims[slot] = [found[0][0]]
    return claims


def _settle(aligned: Aligned, template: Sequence[Cell], slot: int, copies: list[Line]) -> None:
    """One copy takes the slot. An unchanged spare is dropped, and an edited one is a new cell."""
    lines, text = aligned.lines, spacing_aside(template[slot]["source"])
    place = {id(line): at for at, line in enumerate(lines)}
    spare = [copy for copy in copies if copy.theirs and spacing_aside(copy.theirs.source) == text]
    edited = [copy for copy in copies if all(copy is not other for other in spare)]
    above = max((at for at, line in enumerate(lines) if line.slot is not None), default=-1)
    in_place = [copy for copy in copies if place[id(copy)] > above] or copies
    if roles(template[slot])["solution"] and edited:
        chosen, first = edited[0], in_place[0]
        tests = {grade_id(cell) for cell in template if is_test(cell)}
        between = lines[place[id(first)] : place[id(chosen)]]
        if any(other.theirs and other.theirs.grade_id in tests for other in between):
            # The work is in a copy below the tests, and the stub is still above them.
            first.theirs, chosen.theirs = chosen.theirs, first.theirs
            spare, chosen = [*(other for other in spare if other is not first), chosen], first
        for other in edited[1:]:
            other.copy_of = slot
    else:
        chosen = max(in_place, key=lambda copy: any(copy is other for other in spare))
    chosen.slot = slot
    dropped = {id(other) for other in spare if other is not chosen}
    aligned.lines = [line for line in lines if id(line) not in dropped]
    told = "A cell was copied; the copy does not change the marks."
    aligned.repairs += [told] if len(copies) > 1 and told not in aligned.repairs else []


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
