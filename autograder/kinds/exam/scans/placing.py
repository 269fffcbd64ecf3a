"""Whose each scanned page is, from its codes and from what was decided at the desk.

Nothing here is stored, so a decision that is taken back leaves no trace.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from pydantic import BaseModel

from autograder.kinds.exam.folder import Editions, ExamFolder
from autograder.kinds.exam.prints import Print
from autograder.kinds.exam.scans.store import Scan
from autograder.term.decisions import Decisions, Topic


class Use(StrEnum):
    PAGE = "page"  # of a paper
    EXTRA = "extra"  # more of a student's working, as on the back of a sheet
    NONE = "none"
    REPLACED = "replaced"  # by a later scan
    UNDECIDED = "undecided"  # A decision on it was taken back, so it waits for another.
    SINGLY = "singly"  # of a paper: its pages are by several students


class Ruling(BaseModel):
    """A decision on a page, on a paper or on a file. What it leaves out is as the codes say."""

    use: Use
    student: str = ""
    paper: int | None = None
    page: int | None = None


@dataclass
class ScannedPage:
    scan: Scan
    printed: Print | None
    number: int
    ruling: Ruling | None
    student: str = ""  # whose it is, or probably is
    why: str = ""  # it is not placed
    is_stray: bool = False  # It is of no paper, and nobody has ever decided on it.

    @property
    def use(self) -> Use | None:
        return self.ruling.use if self.ruling else None

    @property
    def paper(self) -> str:
        return self.printed.paper if self.printed else ""

    @property
    def problems(self) -> list[str]:
        return list(self.printed.on_page(self.number)) if self.printed else []

    @property
    def is_as_coded(self) -> bool:
        """Whether the print's regions lie where it says in the scan's picture."""
        own = self.printed and (self.printed.id, self.number)
        return self.scan.is_squared and own == (self.scan.print_id, self.scan.page)

    @property
    def is_named_by_hand(self) -> bool:
        return bool(self.ruling and self.ruling.student)


def _lists() -> dict[str, list[Any]]:
    return defaultdict(list)


@dataclass
class Placement:
    pages: dict[str, list[ScannedPage]] = field(default_factory=_lists)  # by student
    extras: dict[str, list[Scan]] = field(default_factory=_lists)  # by student
    unnamed: dict[str, list[ScannedPage]] = field(default_factory=_lists)  # by paper
    unplaced: list[ScannedPage] = field(default_factory=list)
    doubles: dict[str, Scan] = field(default_factory=dict)  # by id: the scan that counts instead
    replaced: set[tuple[str, int]] = field(default_factory=set)  # papers and their pages

    @property
    def waiting(self) -> list[ScannedPage]:
        return [*self.unplaced, *(page for pages in self.unnamed.values() for page in pages)]


def missing_from(pages: list[ScannedPage]) -> list[int]:
    """Of one paper's pages."""
    printed, seen = pages[0].printed, {number for page in pages for number in page.problems}
    assert printed
    return [
        number
        for number in range(1, printed.pages + 1)
        if not (own := printed.on_page(number).keys()) <= seen
        or not (own or any(page.number == number for page in pages))
    ]


@dataclass
class Placer:
    folder: ExamFolder
    history: Editions
    decisions: Decisions
    student_id: Callable[[str], str]  # of today, from one that was printed or decided on
    label: Callable[[str], str]
    found: Placement = field(default_factory=Placement)

    def place(self, scans: Iterable[Scan]) -> Placement:
        pages = self._without_doubles([self._page(scan) for scan in scans if not scan.is_blank])
        by_paper, by_student, uncoded = defaultdict(list), defaultdict(list), []
        for page in pages:
            if page.use is Use.EXTRA:
                self.found.extras[page.student].append(page.scan)
            elif page.printed and page.printed.edition == self.history.current:
                by_paper[page.paper].append(page)
            elif page.is_named_by_hand and not page.printed:
                uncoded.append(page)
            else:
                self.found.unplaced.append(page)
        for paper, own in by_paper.items():
            for page in self._with_writers(paper, own):
                by_student[page.student].append(page)
        for page in uncoded:
            self._give_a_print(page, by_student[page.student])
            (self.found.unplaced if page.why else by_student[page.student]).append(page)
        for student, own in by_student.items():
            self._settle(student, own)
        kept = (page for page in self.found.unplaced if not self._is_swept(page))
        self.found.unplaced = sorted(kept, key=lambda page: page.scan.order)
        return self.found

    def _ruling(self, topic: Topic, subject: str) -> Ruling | None:
        stored = self.decisions.get(topic, subject)
        ruling = None if stored is None else Ruling.model_validate(stored)
        return None if ruling and ruling.use is Use.UNDECIDED else ruling

    def _without_doubles(self, pages: list[ScannedPage]) -> list[ScannedPage]:
        """Nor those that were set aside or replaced."""
        alike, writers = defaultdict(list), defaultdict(set)
        for page in pages:
            if page.scan.print_id and page.use is Use.PAGE and page.ruling and page.ruling.student:
                writers[page.scan.print_id].add(self.student_id(page.ruling.student))
        for page in pages:
            # Two students can write one short answer alike, so there a likeness proves nothing.
            is_shared = len(writers[page.scan.print_id]) > 1
            if page.use not in (Use.NONE, Use.REPLACED):
                alike[page.scan.id if is_shared else page.scan.first_scan].append(page)
            elif page.use is Use.REPLACED and page.printed:
                self.found.replaced.add((page.paper, page.number))
        for same in alike.values():
            same.sort(key=lambda page: (not page.ruling, bool(page.scan.fault)))
            self.found.doubles |= {double.scan.id: same[0].scan for double in same[1:]}
        return [same[0] for same in alike.values()]

    def _page(self, scan: Scan) -> ScannedPage:
        ruling, printed = self._ruling(Topic.PAGE, scan.id), self.folder.print_with(scan.print_id)
        page = ScannedPage(scan, printed, scan.page, ruling, why="" if ruling else scan.fault)
        page.is_stray = not printed and not self.decisions.get(Topic.PAGE, scan.id)
        if ruling and ruling.student:
            page.student = self.student_id(ruling.student)
        if printed and printed.edition != self.history.current:
            if self.history.edition.students.get(printed.paper):
                page.student = self.student_id(printed.paper)
            page.why = (
                f"It is from edition {printed.edition}, and the exam is now edition "
                f"{self.history.current}. If the class sat edition {printed.edition}, copy "
                f"edition-{printed.edition}/exam.toml back and run `autograder exam` again."
            )
        return page

    def _with_writers(self, paper: str, pages: list[ScannedPage]) -> list[ScannedPage]:
        """Returns those that are known to be someone's."""
        ruling = self._ruling(Topic.WRITER, paper)
        use = ruling.use if ruling else None
        if use is Use.NONE:
            pages = [page for page in pages if page.is_named_by_hand]
        is_shared = use is Use.SINGLY or _overlap(
            p for p in pages if p.scan.is_squared or not p.why
        )
        writer, doubt = self._writer(paper, ruling)
        known = []
        for page in pages:
            if page.is_named_by_hand:
                known.append(page)
                continue
            page.student = writer
            if is_shared:
                shared = f"Paper {paper} came in with more than one student's writing."
                page.why = f"{shared} {page.why}".strip()
            if page.why:
                self.found.unplaced.append(page)
            elif doubt:
                page.why = doubt
                self.found.unnamed[paper].append(page)
            else:
                known.append(page)
        return known

    def _writer(self, paper: str, ruling: Ruling | None) -> tuple[str, str]:
        """Who wrote on it, or probably did; and why that is in doubt."""
        if ruling and ruling.student:
            return self.student_id(ruling.student), ""
        sittings = self.folder.sittings.by_student
        typed = [student for student, sitting in sittings.items() if sitting.paper == paper]
        if not self.history.edition.students.get(paper):
            return "".join(typed[:1]), f"Paper {paper} counts for nobody until it is given a name."
        owner = self.student_id(paper)
        for other in set(typed) - {owner}:
            return owner, f"The answers of {self.label(other)} were typed in from this paper."
        return owner, ""

    def _give_a_print(self, page: ScannedPage, others: list[ScannedPage]) -> None:
        assert page.ruling
        edition, sitting = self.history.edition, self.folder.sittings.by_student.get(page.student)
        own = (
            p for p, name in edition.students.items() if name and self.student_id(p) == page.student
        )
        paper = str(page.ruling.paper or "") or (sitting.paper if sitting else next(own, ""))
        printed = self.folder.print_with(edition.prints.get(paper, ""))
        printed = others[0].printed if others and not page.ruling.paper else printed
        number = page.ruling.page or 0
        if not printed:
            page.why = f"No paper with codes is known for {self.label(page.student)}."
        elif not 1 <= number <= printed.pages:
            page.why = f"It was given as page {number}, and that paper has {printed.pages}."
        else:
            page.printed, page.number = printed, number

    def _settle(self, student: str, pages: list[ScannedPage]) -> None:
        """Pages of two papers, or two of one page, are never put together."""
        if why := self._clash(student, pages):
            for page in (page for page in pages if not page.is_named_by_hand):
                page.why = why
                is_one_paper = len({one.paper for one in pages}) == 1 and _overlap(pages)
                waiting = self.found.unplaced if is_one_paper else self.found.unnamed[page.paper]
                waiting.append(page)
            pages = [page for page in pages if page.is_named_by_hand]
        if why := self._clash(student, pages):
            for page in pages:
                page.why = why
            self.found.unplaced += pages
        elif pages:
            self.found.pages[student] = sorted(pages, key=lambda page: page.number)

    def _clash(self, student: str, pages: list[ScannedPage]) -> str:
        papers, who = sorted({page.paper for page in pages}), self.label(student)
        sitting = self.folder.sittings.by_student.get(student)
        if len(papers) > 1:
            return f"{who} has pages of the papers {' and '.join(papers)}."
        if sitting and papers and papers != [sitting.paper]:
            return f"The answers of {who} were typed in from paper {sitting.paper}."
        return f"{who} has one page twice, in different writing." * _overlap(pages)

    def _is_swept(self, page: ScannedPage) -> bool:
        """With all the pages of its file that are of no paper."""
        return page.is_stray and self._ruling(Topic.PAGE, page.scan.file_id) is not None


def _overlap(pages: Iterable[ScannedPage]) -> bool:
    """Two prints of a paper may have one problem on different pages."""
    parts = Counter(part for page in pages for part in [f"page {page.number}", *page.problems])
    return max(parts.values(), default=0) > 1
