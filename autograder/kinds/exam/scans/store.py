"""An exam's scanned pages: a picture and a record of each, named after the file that it came in."""

import base64
import io
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from PIL import Image
from pydantic import BaseModel, Field

from autograder import files
from autograder.errors import UserError
from autograder.kinds.exam.prints import Rect

PER_MM = 6  # pixels in a stored page, which is about 150 dpi


class Scan(BaseModel):
    """What was seen on one page. Whose it is gets worked out from these and the decisions."""

    id: str
    file: str
    index: int
    order: int = 0  # in which they came in
    is_blank: bool = False
    print_id: str = ""  # and the page, as its codes say
    page: int = 0
    fault: str = ""  # why it cannot be placed without a person
    is_squared: bool = False  # Its picture is the printed page, at `PER_MM`.
    boxes: dict[str, Rect] = {}  # by problem: those whose outlines were found
    guesses: dict[str, str] | None = None  # by problem: what the reader made of them, if it ran
    first_scan: str = Field(default="", alias="sheet")  # the id of the first of this very page

    @property
    def label(self) -> str:
        return f"{self.file}, page {self.index}"

    @property
    def file_id(self) -> str:
        return self.id.partition("-")[0]


@dataclass
class ScanStore:
    root: Path

    @cached_property
    def scans(self) -> dict[str, Scan]:
        found = (files.read_json(path, Scan) for path in self.root.glob("*.json"))
        return {scan.id: scan for scan in sorted(found, key=lambda scan: scan.order)}

    @property
    def has_writing(self) -> bool:
        return any(not scan.is_blank for scan in self.scans.values())

    def keep_picture(self, scan: Scan, page: Image.Image) -> None:
        page.save(saved := io.BytesIO(), "jpeg", quality=75)
        files.write(self.root / f"{scan.id}.jpg", saved.getvalue())

    def keep(self, scan: Scan) -> None:
        """After its picture, so that a page with a record is whole."""
        self.scans[scan.id] = scan
        text = scan.model_dump_json(exclude_defaults=True, by_alias=True)
        files.write(self.root / f"{scan.id}.json", text)

    def has_picture(self, scan: Scan) -> bool:
        return (self.root / f"{scan.id}.jpg").exists()

    def picture(self, scan: Scan, part: Rect | None = None) -> Image.Image:
        if not self.has_picture(scan):
            raise UserError(f"{self.root / scan.id}.jpg is missing. Import {scan.file} again.")
        page = _opened(path := self.root / f"{scan.id}.jpg", path.stat().st_mtime_ns)
        return page.crop(pixels_of(part)) if part else page

    def data_uri(self, scan: Scan, part: Rect | None = None) -> str:
        path = self.root / "crops" / f"{scan.id}-{files.short_hash([part, scan.is_squared])}.webp"
        if not path.exists():
            self.picture(scan, part).save(saved := io.BytesIO(), "webp", quality=55, method=1)
            files.write(path, saved.getvalue())
        return "data:image/webp;base64," + base64.b64encode(path.read_bytes()).decode()


def pixels_of(part: Rect) -> tuple[int, int, int, int]:
    left, top, width, height = (round(length * PER_MM) for length in part)
    return left, top, left + width, top + height


@lru_cache(maxsize=4)
def _opened(path: Path, _written: int) -> Image.Image:
    with Image.open(path) as page:
        return page.copy()
