"""What an outline may name in the cells of a solved notebook, and in their saved outputs."""

import re

from bs4 import BeautifulSoup

from autograder.build.frames import pictures_in
from autograder.course import Lesson
from autograder.markup import fenced
from autograder.teach.cells import Figure, cell, figure_cell
from helpers.cells import Cell, Role, grade_id

NOTEBOOK_TEXT = 10 * 96 / 72  # a label of 10 points, in CSS pixels
TABLE = re.compile(r"(?:^\|.*\n?){3,}", re.MULTILINE)
FORMULA = re.compile(r"\$\$.+?\$\$", re.DOTALL)
NOT_SHOWN = (Role.ANSWER, Role.TEST, Role.WHY, Role.WRITTEN, Role.RUBRIC)


def excerpts(lesson: Lesson) -> dict[tuple[str, str], list[Cell]]:
    """By kind and by the cell's id. No exercise, written answer or rubric is among them."""
    found: dict[tuple[str, str], list[Cell]] = {}
    for source in lesson.cells:
        if not (grade_id(source) or source["id"]).startswith(NOT_SHOWN):
            for kind, made in _in_prose(source) + _in_outputs(source):
                found.setdefault((kind, source["id"]), []).append(made)
    return found


def _in_prose(source: Cell) -> list[tuple[str, Cell]]:
    text = source["source"] if source["cell_type"] == "markdown" else ""
    tables = [("table", cell(table.strip())) for table in TABLE.findall(text)]
    return tables + [("formula", cell(formula)) for formula in FORMULA.findall(text)]


def _in_outputs(source: Cell) -> list[tuple[str, Cell]]:
    found, printed = [], ""
    for output in source.get("outputs", []):
        printed += "".join(output["text"]) if output.get("name") == "stdout" else ""
        html = "".join(output.get("data", {}).get("text/html", ""))
        if "mmm-card" in html:
            continue
        for picture in pictures_in(html):
            figure = Figure(picture.alt, picture.width, NOTEBOOK_TEXT, "image/png", picture.png)
            found.append(("figure", figure_cell(figure)))
        if "<table" in html:
            found.append(("table", cell(_bare_table(html))))
    return found + [("printed", cell(fenced(printed.rstrip())))] * bool(printed.strip())


def _bare_table(html: str) -> str:
    """Without the styles that pandas gives it."""
    table = BeautifulSoup(html, "html.parser").find_all("table")[0]
    for tag in [table, *table.find_all()]:
        tag.attrs = {key: tag[key] for key in ("colspan", "rowspan") if tag.has_attr(key)}
    return re.sub(r">\s+<", "><", str(table)).replace("</tr>", "</tr>\n").replace("$", "&#36;")
