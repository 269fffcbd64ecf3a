"""Find a student's answers in their cells, and put them back into our template."""

import re
import textwrap
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from autograder.intake.reading import StudentNotebook
from autograder.intake.remarks import Remarks
from autograder.markup import fenced
from helpers.cells import UNWRITTEN, Cell, Role, grade_id, is_code_by_hand, new_cell, question_of
from helpers.limits import PICTURES_TEXT, WRITTEN_ANSWER_TEXT
from helpers.places import (
    code_places,
    reworded_cells,
    spacing_aside,
    unchanged_cells,
    written_places,
)
from helpers.running.program import Program
from helpers.running.statements import parse_cell

FENCED = re.compile(r"(`{3,})text\n(.*)\n\1", re.DOTALL)


@dataclass
class Work:
    """A student's text, by question."""

    code: dict[str, str] = field(default_factory=dict)
    written: dict[str, str | None] = field(default_factory=dict)  # None if it cannot be found
    pictures: dict[str, list[str]] = field(default_factory=dict)
    code_by_hand: dict[str, str] = field(default_factory=dict)  # the text of that cell alone
    # Their own cells: the id of our cell above, whether it is code, and the text.
    extra: list[tuple[str, bool, str]] = field(default_factory=list)


def find_work(notebook: StudentNotebook, template: list[Cell], remarks: Remarks) -> Work:
    work, program = Work(), Program(notebook.code)
    code_cells = [at for at, cell in enumerate(notebook.cells) if cell.is_code]
    anchors = unchanged_cells(notebook.cells, template)
    reworded = reworded_cells(notebook.cells, template, anchors)
    used: set[int] = set()
    for slot, cell in enumerate(template):
        key = grade_id(cell)
        if Role.ANSWER.of(key):
            name = question_of(key)
            if (defined := program.definition(name)) is not None:
                place = code_cells[defined[0]]
                work.code[name] = (
                    defined[1].source if place in used else notebook.cells[place].source
                )
                anchors.setdefault(place, slot)
                used.add(place)
            elif (broken := _unfinished_cell(notebook, name)) is not None:
                work.code[name] = notebook.cells[broken].source
                used.add(broken)
            else:
                remarks.repairs.append(f"No definition of {name} was found in the notebook.")
        elif is_code_by_hand(cell):
            written = code_places(notebook.cells, template, slot) or ()
            own = (at for at in written if notebook.cells[at].is_code and at not in used)
            if (first := next(own, None)) is not None:
                work.code_by_hand[key] = notebook.cells[first].source
                anchors.setdefault(first, slot)
            stubs = (at for at, own in enumerate(notebook.cells) if own.source == cell["source"])
            used.update(stubs)
        elif Role.WRITTEN.of(key):
            places = written_places(notebook.cells, key, slot, anchors | reworded)
            work.written[key] = _prose(notebook, places)
            used.update(places or ())
            if pictures := [uri for at in places or () for uri in notebook.cells[at].pictures]:
                if sum(map(len, pictures)) <= PICTURES_TEXT:
                    work.pictures[key] = pictures
                else:
                    remarks.attention.append("Its pictures are too large; see the original.")
            if not work.written[key] and slot - 1 in reworded.values():
                remarks.attention.append(
                    "The written answer is blank, but the question's cell differs from ours."
                )
            if places is None:
                remarks.attention.append("The written answer was not found; see the original.")
    slot = 0
    for at, found in enumerate(notebook.cells):
        slot = anchors.get(at, reworded.get(at, slot))
        statements = parse_cell(found.source).statements if found.is_code else ()
        is_stub = [statement.kind for statement in statements] == ["stub"]
        if at not in anchors and at not in used and found.source.strip() and not is_stub:
            work.extra.append((template[slot]["id"], found.is_code, found.source))
    remarks.repairs += _repairs(notebook, template, program, work)
    return work


def repaired_cells(template: list[Cell], work: Work) -> list[Cell]:
    added: dict[str, list[Cell]] = defaultdict(list)
    known = {cell["id"] for cell in template}
    for number, (above, is_code, source) in enumerate(work.extra):
        shown = ("code", source) if is_code else ("markdown", as_plain_text(_unfenced(source)))
        new = new_cell(*shown, f"added-{number}")
        added[above if above in known else template[0]["id"]].append(new)
    cells = []
    for cell in template:
        key = grade_id(cell)
        if Role.ANSWER.of(key) and question_of(key) in work.code:
            cell = cell | {"source": work.code[question_of(key)]}
        elif is_code_by_hand(cell):
            cell = cell | {"source": work.code_by_hand.get(key, cell["source"])}
        elif text := work.written.get(key):
            cell = cell | {"source": as_plain_text(text)}
        cells += [cell, *added[cell["id"]]]
    return cells


def as_plain_text(text: str) -> str:
    """Markdown that shows `text` and nothing else: nbgrader's pages render any markup they get."""
    lines = (textwrap.fill(line, 80) for line in text[:WRITTEN_ANSWER_TEXT].splitlines())
    return fenced("\n".join(lines), "text")


def _unfenced(text: str) -> str:
    """Undoes `as_plain_text`, for a notebook that is taken from `submitted/`."""
    return found[2] if (found := FENCED.fullmatch(text)) else text


def _unfinished_cell(notebook: StudentNotebook, name: str) -> int | None:
    """A cell that tries to define `name` and has a syntax error."""
    attempt = re.compile(rf"\b(def|class)\s+{name}\b")
    places = [at for at, c in enumerate(notebook.cells) if c.is_code and attempt.search(c.source)]
    return places[-1] if places else None


def _prose(notebook: StudentNotebook, places: list[int] | None) -> str | None:
    if places is None:
        return None
    texts = (_unfenced(notebook.cells[at].source).replace(UNWRITTEN, "").strip() for at in places)
    return "\n\n".join(dict.fromkeys(filter(None, texts)))[:WRITTEN_ANSWER_TEXT]


def _repairs(
    notebook: StudentNotebook, template: list[Cell], program: Program, work: Work
) -> list[str]:
    notes = (
        ["The notebook is in an older format, and was converted."] if notebook.old_format else []
    )
    if notebook.had_stranded_answers:
        notes.append("An answer's cell had been turned to Markdown; it was graded as code.")
    names = list(work.code)
    ids = Counter(cell.grade_id for cell in notebook.cells if cell.grade_id)
    definitions = Counter(n for _, s in program.placed if s.kind == "definition" for n in s.binds)
    rebound = {n for _, s in program.placed if s.kind in ("import", "other") for n in s.binds}
    if not ids:
        notes.append("Cell metadata was missing; answers were matched by function name.")
    elif moved := [
        name
        for name in names
        if not any(
            cell.grade_id == Role.ANSWER.id(name) and work.code[name] in cell.source
            for cell in notebook.cells
        )
    ]:
        notes.append(f"Found outside its own cell, and matched by name: {', '.join(moved)}.")
    if twice := [name for name in names if definitions[name] > 1]:
        notes.append(f"Defined more than once, so the last one counts: {', '.join(twice)}.")
    elif any(times > 1 for times in ids.values()):
        notes.append("A cell was copied; the copy does not change the marks.")
    if taken := [name for name in names if name in rebound and definitions[name]]:
        notes.append(f"Other code reuses the name {', '.join(taken)}; your function was graded.")
    tests = [cell for cell in template if Role.TEST.of(grade_id(cell))]
    present = {spacing_aside(cell.source) for cell in notebook.cells if cell.is_code}
    if ids and any(spacing_aside(test["source"]) not in present for test in tests):
        notes.append("A check cell was changed or removed; the course's own tests were used.")
    return notes
