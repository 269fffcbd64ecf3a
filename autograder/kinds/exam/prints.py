"""A print is one paper as it was once laid out. The codes in its pages' corners name it.

Lengths are in millimeters, from the top left of the page.
"""

import re
from itertools import groupby
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel, Field

CODE_SIZE = 12.6  # 21 modules, each of which is more than 3 dots at 150 dpi
CODE_INSET = (19.0, 8.0)  # clear of a staple, and of the edge that a printer leaves white
CODE_TEXT = re.compile(r"([0-9A-F]{12})(\d{3})([0-3])")
CORNERS = ("top left", "top right", "bottom right", "bottom left")
NAME_STRIP = 26  # the height of the top of a page, where a numbered paper has its line for a name


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def corners(self) -> list[tuple[float, float]]:
        """In the order of `CORNERS`."""
        x, y, right, bottom = self.x, self.y, self.right, self.bottom
        return [(x, y), (right, y), (right, bottom), (x, bottom)]

    def grown(self, margin: float) -> "Rect":
        width, height = self.width + 2 * margin, self.height + 2 * margin
        return Rect(self.x - margin, self.y - margin, width, height)

    def moved(self, across: float, down: float) -> "Rect":
        return self._replace(x=self.x + across, y=self.y + down)


class Region(BaseModel):
    """Where one problem is answered."""

    page: int
    box: Rect
    area: Rect  # the problem, the room to work and the box


class Print(BaseModel):
    id: str
    paper: str
    edition: int
    bounds: Rect = Field(alias="sheet")  # of each page
    pages: int
    regions: dict[str, Region]  # by the problem's number

    def on_page(self, page: int) -> dict[str, Region]:
        return {number: region for number, region in self.regions.items() if region.page == page}

    def code_place(self, corner: int) -> Rect:
        x, y = CODE_INSET
        x = self.bounds.width - x - CODE_SIZE if "right" in CORNERS[corner] else x
        y = self.bounds.height - y - CODE_SIZE if "bottom" in CORNERS[corner] else y
        return Rect(x, y, CODE_SIZE, CODE_SIZE)


def code_modules(print_id: str, page: int, corner: int) -> np.ndarray:
    """A QR code, as rows that are true where it is black."""
    import zxingcpp

    text = f"{print_id.upper()}{page:03}{corner}"
    code = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="Q")
    return np.array(code.to_image(add_quiet_zones=False)) < 128


def code_svg(print_id: str, page: int, corner: int) -> str:
    rows, path = code_modules(print_id, page, corner).tolist(), ""
    for y, row in enumerate(rows):
        x = 0
        for is_black, run in groupby(row):
            length = len(list(run))
            path += f"M{x} {y}h{length}v1H{x}z" * is_black
            x += length
    view = f"0 0 {len(rows)} {len(rows)}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}"><path d="{path}"/></svg>'
