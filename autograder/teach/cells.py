"""The cells of a deck: Markdown with Jupyter's slide metadata."""

import base64
import io
import re
from dataclasses import dataclass
from html import escape
from typing import Literal

from PIL import Image

from autograder import files
from helpers.cells import METADATA_KEY, Cell

SlideType = Literal["slide", "fragment", "-", "notes", "skip"]
SVG = "image/svg+xml"
MARKS = re.compile(r"([\\`*_\[\]<>|$&#~])")


@dataclass(frozen=True)
class Figure:
    alt: str
    width: int  # as it was drawn, in CSS pixels
    text_size: float  # of its labels at that width, likewise
    form: str  # such as image/png
    content: bytes

    @property
    def height(self) -> int:
        if self.form == SVG:
            box = re.search(rb'viewBox="0 0 ([\d.]+) ([\d.]+)"', self.content)
            wide, high = (float(box[1]), float(box[2])) if box else (1, 1)
        else:
            wide, high = Image.open(io.BytesIO(self.content)).size
        return round(self.width * high / wide)

    @property
    def base64(self) -> str:
        return base64.b64encode(self.content).decode()


def cell(source: str, slide_type: SlideType = "-", **own: object) -> Cell:
    """`own` is metadata for our slides, which Jupyter passes over."""
    metadata = {"slideshow": {"slide_type": slide_type}} | ({METADATA_KEY: own} if own else {})
    return {"cell_type": "markdown", "metadata": metadata, "source": source}


def notes(lead: str, said: str, *more: str) -> Cell:
    return cell("\n\n".join([f"{lead} {said}".strip(), *more]), "notes")


def figure_cell(*figures: Figure, **own: object) -> Cell:
    """As HTML, since Markdown cannot give an image its size."""
    tags, attachments = [], {}
    for figure in figures:
        if figure.form == SVG:  # JupyterLab shows no attachment of this kind.
            address = f"data:{SVG};base64,{figure.base64}"
        else:
            name = f"figure-{files.short_hash(figure.content)}"
            address, attachments[name] = f"attachment:{name}", {figure.form: figure.base64}
        tags.append(
            f'<img alt="{escape(" ".join(figure.alt.split()))}" width="{figure.width}" '
            f'height="{figure.height}" data-text="{figure.text_size:.1f}" src="{address}">'
        )
    return cell(f"<p>{' '.join(tags)}</p>", "-", **own) | {"attachments": attachments}


def slide_type(cell: Cell) -> str:
    return str(cell["metadata"].get("slideshow", {}).get("slide_type") or "-")


def own_metadata(cell: Cell) -> dict:
    return dict(cell["metadata"].get(METADATA_KEY, {}))


def literal(text: str) -> str:
    """Markdown that shows this text as it is, but for its `code`."""
    pieces = re.split(r"(`[^`]+`)", re.sub(r"\s+", " ", text))
    return "".join(
        piece if at % 2 else MARKS.sub(r"\\\1", piece) for at, piece in enumerate(pieces)
    )
