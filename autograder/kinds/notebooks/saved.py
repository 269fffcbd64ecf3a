"""A notebook as the student saved it, for a marker to look at. Nothing in it can run or load."""

import base64
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

from markupsafe import Markup

from autograder.intake.reading import PICTURE, parse, part_of, text_of
from autograder.markup import fenced, with_pictures
from helpers.cells import Role
from helpers.limits import CELL_TEXT, PICTURES_TEXT, WRITTEN_ANSWER_TEXT
from helpers.places import StudentCell

MOST_RESULTS = 6
COLOR_CODE = re.compile(r"\x1b\[[\d;]*m")


def results_above(path: Path, cell_id: str) -> list[Markup]:
    """What the cells above a question showed, nearest first. Our own checks are left out."""
    notebook, results = parse(path.read_bytes()), []
    for cell, saved in zip(notebook.cells, notebook.raw):
        ids = (cell.cell_id, cell.grade_id)
        if cell_id in ids:
            break
        if not any(map(Role.TEST.of, ids)) and (shown := Markup().join(outputs_of(saved))):
            results.append(shown)
    return results[::-1][:MOST_RESULTS]


def as_saved(path: Path) -> Markup:
    parts: list[Markup] = []
    for cell in parse(path.read_bytes()).raw:
        source = text_of(cell, "source")
        is_code = cell.get("cell_type") == "code"
        parts += [_listing(source, "code") if is_code else with_pictures(source[:CELL_TEXT], ())]
        parts += outputs_of(cell)
    return Markup().join(parts)


def as_answer(cells: Sequence[tuple[StudentCell, dict[str, Any]]]) -> tuple[str, list[str], bool]:
    """Cells and their saved outputs as Markdown and pictures, and whether all of those fit."""
    texts, pictures = [], [picture for cell, _ in cells for picture in cell.pictures]
    for cell, saved in cells:
        texts.append(fenced(cell.source, "python") if cell.is_code else cell.source)
        for drawn, printed in shown_by(saved):
            pictures += drawn
            texts += [fenced(printed.rstrip()[:CELL_TEXT], "text")] if printed else []
    sizes = accumulate(map(len, pictures))
    kept = [picture for picture, size in zip(pictures, sizes) if size <= PICTURES_TEXT]
    return "\n\n".join(texts)[:WRITTEN_ANSWER_TEXT], kept, kept == pictures


def outputs_of(cell: dict[str, Any]) -> Iterator[Markup]:
    for pictures, text in shown_by(cell):
        yield with_pictures("", pictures) if pictures else _listing(text, "output")


def shown_by(cell: dict[str, Any]) -> Iterator[tuple[list[str], str]]:
    """For each output, its pictures as data URIs, or else its text."""
    for output in part_of(cell, "outputs", list):
        data = part_of(output, "data", dict)
        html, svg = (text_of(data, kind) for kind in ("text/html", "image/svg+xml"))
        stored = (
            f"data:{kind};base64,{''.join(text_of(data, kind).split())}"
            for kind in ("image/png", "image/jpeg")
        )
        pictures = [*filter(PICTURE.fullmatch, stored)][:1] or PICTURE.findall(html)
        if svg and not pictures:  # In an <img>, a browser runs none of its scripts.
            encoded = base64.b64encode(svg.encode(errors="replace")).decode()
            pictures = [f"data:image/svg+xml;base64,{encoded}"]
        text = text_of(output, "text") or text_of(data, "text/plain") or text_of(output, "evalue")
        if pictures:
            yield pictures, ""
        elif text.strip() and "mmm-card" not in html:
            yield [], COLOR_CODE.sub("", text)


def _listing(text: str, kind: str) -> Markup:
    return Markup('<pre class="%s">%s</pre>') % (kind, text[:CELL_TEXT])
