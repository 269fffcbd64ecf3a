"""Take pages in: square each one, find its boxes, and see whether it was scanned before."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PIL import Image

from autograder.kinds.exam.folder import ExamFolder
from autograder.kinds.exam.prints import CORNERS, NAME_STRIP, Print, Rect
from autograder.kinds.exam.scans import ink, locating, reader
from autograder.kinds.exam.scans.sources import ScanFile, pages_of
from autograder.kinds.exam.scans.store import PER_MM, Scan, ScanStore, pixels_of
from autograder.sandbox.pool import worker_pool

AT_A_TIME = 6  # pages for a worker, which then closes the file and so frees its memory
UNKNOWN = "Its codes are of no paper that was made in this class folder."
TALLEST_READ = 25  # millimeters; a taller box is for an open question
LEAST_IN_A_BOX, LEAST_ELSEWHERE = 0.15, 1.0  # square millimeters of ink that tell two sheets apart


def take_in(
    folder: ExamFolder, sources: Sequence[ScanFile], advance: Callable[[int], None]
) -> dict[str, str]:
    """Pages that are stored already are skipped, so an import that was killed carries on.

    Returns, by their ids, the exam of each page that is another's. Those are not stored.
    """
    store = folder.store
    reads, elsewhere = reader.is_installed(), {}
    tasks: list[tuple[ScanFile, list[int]]] = []
    by_digest: dict[str, ScanFile] = {}
    for source in sources:
        if by_digest.setdefault(source.digest, source) is not source:
            continue
        indices = range(1, source.pages + 1)
        due = [at for at in indices if _is_due(store, source.page_id(at), reads)]
        starts = range(0, len(due), AT_A_TIME)
        tasks += [(source, due[start : start + AT_A_TIME]) for start in starts]
    advance(sum(source.pages for source in sources) - sum(len(due) for _, due in tasks))
    of_page = defaultdict(list)
    for scan in store.scans.values():
        of_page[scan.print_id, scan.page].append(scan)
    order = max((scan.order for scan in store.scans.values()), default=0)
    look = partial(_look_at, ExamFolder(folder.out, folder.name), reads)
    with worker_pool(None, len(tasks)) as pool:
        for scans in pool.map(look, tasks):
            for scan in scans:
                if scan.fault == UNKNOWN and (exam := _exam_of(folder, scan.print_id)):
                    elsewhere[scan.id] = exam
                    continue
                before, earlier = store.scans.get(scan.id), of_page[scan.print_id, scan.page]
                scan.order = before.order if before else (order := order + 1)
                if before and before.is_squared:
                    scan.file, scan.first_scan = before.file, before.first_scan
                else:
                    scan.first_scan = next(_first_scans(folder, scan, earlier), scan.id)
                    earlier.append(scan)
                store.keep(scan)
            advance(len(scans))
    return elsewhere


def _is_due(store: ScanStore, scan_id: str, reads: bool) -> bool:
    if (scan := store.scans.get(scan_id)) is None:
        return True
    is_unread = reads and bool(scan.boxes) and scan.guesses is None
    return is_unread or scan.fault == UNKNOWN or not (scan.is_blank or store.has_picture(scan))


def _exam_of(folder: ExamFolder, print_id: str) -> str:
    names = (path.name for path in folder.root.parent.glob("*/"))
    return next((one for one in names if ExamFolder(folder.out, one).print_with(print_id)), "")


def _look_at(folder: ExamFolder, reads: bool, task: tuple[ScanFile, list[int]]) -> list[Scan]:
    (source, indices), scans = task, []
    for index, picture in zip(indices, pages_of(source, indices), strict=True):
        scan = Scan(id=source.page_id(index), file=source.name, index=index)
        page = _examine(folder, scan, picture)
        if reads and scan.boxes:
            scan.guesses = {
                number: reader.read_box(page.crop(pixels_of(box.grown(-1))))
                for number, box in scan.boxes.items()
                if box.height < TALLEST_READ
            }
        if not scan.is_blank and not (scan.fault == UNKNOWN and _exam_of(folder, scan.print_id)):
            folder.store.keep_picture(scan, page)
        scans.append(scan)
    return scans


def _examine(folder: ExamFolder, scan: Scan, picture: Image.Image) -> Image.Image:
    """Fills in the record, and returns the picture to keep."""
    if (sighting := locating.sight(picture)) is None:
        page = _as_it_came(picture)
        scan.is_blank, scan.fault = ink.is_blank(page), "It has no code that can be read."
        return page
    if sighting.has_company:
        scan.fault = "It shows the codes of more than one page."
        return _as_it_came(picture)
    scan.print_id, scan.page = sighting.print_id, sighting.page
    printed = folder.print_with(scan.print_id)
    corners = locating.completed(picture, sighting, printed) if printed else {}
    if gone := [name for corner, name in enumerate(CORNERS) if corner not in corners]:
        lost = f"It is torn, folded or cut off at the {' and the '.join(gone)}."
        scan.fault = lost if printed else UNKNOWN
    if not printed or len(corners) < 3:
        return _as_it_came(picture.rotate(90 * locating.quarter_turns(sighting), expand=True))
    matrix = locating.projection(printed, corners)
    page = ink.evenly_lit(locating.flat(picture, matrix, printed.bounds, PER_MM, background=0))
    found = {n: ink.snapped(page, region.box) for n, region in printed.on_page(scan.page).items()}
    scan.is_squared, scan.boxes = True, {number: box for number, box in found.items() if box}
    return page


def _as_it_came(picture: Image.Image) -> Image.Image:
    picture.thumbnail((300 * PER_MM,) * 2)
    return ink.evenly_lit(picture)


def _first_scans(folder: ExamFolder, scan: Scan, earlier: Sequence[Scan]) -> Iterator[str]:
    """Of the earlier pages with the same writing. In doubt they differ, and a person looks."""
    printed, store = folder.print_with(scan.print_id), folder.store
    for other in earlier if printed and scan.is_squared else ():
        assert printed
        if other.is_squared and all(
            ink.is_written_alike(store.picture(scan, here), store.picture(other, there), least)
            for here, there, least in _places(printed, scan, other)
        ):
            yield other.first_scan


def _places(printed: Print, scan: Scan, other: Scan) -> Iterator[tuple[Rect, Rect, float]]:
    """To compare, with the likeliest to differ first."""
    for number, region in printed.on_page(scan.page).items():
        here, there = (one.boxes.get(number, region.box).grown(2) for one in (scan, other))
        if region.box.height < TALLEST_READ:
            yield here, there, LEAST_IN_A_BOX
    # What a tear took away is no difference.
    edge = 2 * NAME_STRIP if scan.fault or other.fault else NAME_STRIP / 3
    _, _, width, height = printed.bounds
    for tile in ink.tiles(Rect(12, edge, width - 24, height - 2 * edge)):
        yield tile, tile, LEAST_ELSEWHERE
