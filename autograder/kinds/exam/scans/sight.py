"""One answer as it is seen on a scan."""

from dataclasses import dataclass

from autograder.kinds.exam.prints import Rect
from autograder.kinds.exam.scans.placing import ScannedPage
from autograder.kinds.exam.scans.store import ScanStore

MARGIN = 3  # millimeters around a box, since writing strays over the line


@dataclass
class Sight:
    """Where the box was not found, more of the page is shown in its place."""

    store: ScanStore
    page: ScannedPage
    number: str

    @property
    def box(self) -> Rect | None:
        return self.page.scan.boxes.get(self.number) if self.page.is_as_coded else None

    @property
    def area(self) -> Rect | None:
        if not (self.page.printed and self.box):
            return None
        region = self.page.printed.regions[self.number]
        area = region.area.moved(0, self.box.y - region.box.y)
        return area._replace(height=min(area.bottom, self.page.printed.bounds.height) - area.y)

    @property
    def guess(self) -> str:
        return (self.page.scan.guesses or {}).get(self.number, "") if self.box else ""

    @property
    def outline(self) -> list[float]:
        """The box's left, top, width and height, as percentages of `working`."""
        if not (self.box and (area := self.area)):
            return []
        lengths = zip(self.box.moved(-area.x, -area.y), area[2:] * 2)
        return [round(100 * length / whole, 2) for length, whole in lengths]

    def close_up(self) -> str:
        return self.store.data_uri(self.page.scan, self.box and self.box.grown(MARGIN))

    def from_the_box_down(self) -> str:
        """With all that is written beside and below it."""
        if not (self.box and (area := self.area)):
            return self.working()
        top = self.box.y - 2 * MARGIN
        return self.store.data_uri(self.page.scan, area._replace(y=top, height=area.bottom - top))

    def working(self) -> str:
        return self.store.data_uri(self.page.scan, self.area)
