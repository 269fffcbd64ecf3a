"""Read a notebook's cells, however damaged its metadata, or say why that cannot be done."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from helpers.cells import METADATA_KEY
from helpers.limits import NOTEBOOK_CELLS, NOTEBOOK_TEXT
from helpers.places import StudentCell
from helpers.running.program import stranded_answers

Exercises = Mapping[str, Sequence[str]]  # by lesson, for the whole course
ASK = "Ask for the .ipynb file, saved from Jupyter."
PICTURE = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,[A-Za-z0-9+/=]+")
DEFINED = re.compile(r"\b(?:def|class)\s+(\w+)\s*[(:]|^(\w+)\s*=\s*lambda\b", re.MULTILINE)


class UnreadableFile(Exception):
    """`cause` continues a sentence that starts with the file's name. `advice` is for staff."""

    def __init__(self, cause: str, advice: str = "") -> None:
        super().__init__(cause, advice)
        self.cause, self.advice = cause, advice


class OtherLesson(UnreadableFile):
    pass


@dataclass
class StudentNotebook:
    cells: list[StudentCell]
    old_format: bool
    claimed: str = ""  # the lesson that its metadata names
    had_stranded_answers: bool = False
    raw: Sequence[dict[str, Any]] = ()  # each cell as the file has it

    @property
    def code(self) -> list[str]:
        return [cell.source for cell in self.cells if cell.is_code]


def read(data: bytes, lesson: str, exercises: Exercises) -> StudentNotebook:
    notebook = parse(data)
    for at, code in stranded_answers(notebook.cells, exercises[lesson]).items():
        notebook.cells[at] = notebook.cells[at]._replace(is_code=True, source=code)
        notebook.had_stranded_answers = True
    _require_lesson(lesson, exercises, "\n".join(notebook.code), notebook.claimed)
    return notebook


def parse(data: bytes) -> StudentNotebook:
    try:
        document = json.loads(data, strict=False)
    except (ValueError, RecursionError) as error:
        raise UnreadableFile(*_why_not_json(data, error)) from None
    raw = part_of(document, "cells", list) or [
        cell
        for sheet in part_of(document, "worksheets", list)
        for cell in part_of(sheet, "cells", list)
    ]
    raw = [cell for cell in raw if isinstance(cell, dict)]
    cells = list(map(_cell, raw))
    if not cells:
        raise UnreadableFile("holds no notebook cells.", ASK)
    if (
        len(cells) > NOTEBOOK_CELLS
        or sum(len(c.source) for c in cells if c.is_code) > NOTEBOOK_TEXT
    ):
        raise UnreadableFile(
            f"has more than {NOTEBOOK_CELLS:,} cells or {NOTEBOOK_TEXT:,} characters of code.",
            "Ask for a copy without the excess.",
        )
    ours = part_of(part_of(document, "metadata", dict), METADATA_KEY, dict)
    claimed = part_of(ours, "lesson", str)
    return StudentNotebook(cells, "cells" not in document, claimed, raw=raw)


def part_of(holder: Any, key: str, kind: type) -> Any:
    """Empty if it is missing or of another type, as anything in a student's file may be."""
    value = holder.get(key) if isinstance(holder, dict) else None
    return value if isinstance(value, kind) else kind()


def text_of(holder: Any, key: str) -> str:
    """A notebook stores text whole, or as a list of lines."""
    lines = part_of(holder, key, list) or [part_of(holder, key, str)]
    return "".join(line for line in lines if isinstance(line, str))


def _cell(raw: dict[str, Any]) -> StudentCell:
    text = text_of(raw, "source" if "source" in raw else "input")
    metadata = part_of(raw, "metadata", dict)
    is_code = part_of(raw, "cell_type", str).lower() not in ("markdown", "raw", "heading")
    pasted = [] if is_code else PICTURE.findall(text)  # Colab puts them into the text.
    text = PICTURE.sub("attachment:picture", text) if pasted else text
    attached = (
        f"data:{kind};base64,{''.join(part_of(forms, kind, str).split())}"
        for forms in part_of(raw, "attachments", dict).values()
        if isinstance(forms, dict)
        for kind in forms
    )
    return StudentCell(
        is_code=is_code,
        source=re.sub(r"\r\n?", "\n", text).encode(errors="replace").decode(),
        grade_id=part_of(part_of(metadata, "nbgrader", dict), "grade_id", str),
        cell_id=part_of(raw, "id", str) or part_of(metadata, "id", str),
        pictures=(*pasted, *filter(PICTURE.fullmatch, attached)),
    )


def _why_not_json(data: bytes, error: Exception) -> tuple[str, str]:
    start = data[:2048].lstrip(b"\xef\xbb\xbf \t\r\n").lower()
    if not start:
        return "is empty.", "Ask the student to save the notebook and upload it again."
    if re.search(rb"^(<{7}|>{7}) ", data, re.MULTILINE):
        return "holds merge-conflict markers.", "Ask the student to resolve the conflict."
    for signature, kind in ((b"%pdf", "PDF"), (b"<", "web page"), (b"pk\3", "zip or Word file")):
        if start.startswith(signature):
            return f"is a {kind}, not a notebook.", ASK
    if isinstance(error, UnicodeDecodeError):
        return "is not UTF-8 text, as a notebook must be.", ASK
    if start.startswith(b"{"):
        return "is cut off or damaged: it is not valid JSON.", "Ask the student to upload it again."
    return "is not a notebook.", ASK


def _require_lesson(lesson: str, exercises: Exercises, code: str, claimed: str) -> None:
    defined = {first or second for first, second in DEFINED.findall(code)}

    def evidence(name: str) -> int:
        says_so = name == claimed or f'begin("{name}")' in code
        return len(defined & set(exercises[name])) + 2 * says_so

    if 2 * len(defined & set(exercises[lesson])) > len(exercises[lesson]):
        return
    likeliest = max(exercises, key=lambda name: (evidence(name), name == lesson))
    if not evidence(likeliest):
        raise OtherLesson("defines none of the exercises.", f"Ask for the notebook {lesson}.")
    if likeliest != lesson:
        raise OtherLesson(f"is the notebook of {likeliest}.", f"Ask for {lesson}.")
