"""Scanned pages that wait for a person, with what that person can decide."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from autograder.kinds.exam.folder import Editions
from autograder.kinds.exam.prints import NAME_STRIP
from autograder.kinds.exam.rendering import macro
from autograder.kinds.exam.scans.placing import Placement, ScannedPage, Use
from autograder.kinds.exam.scans.store import Scan, ScanStore
from autograder.term.decisions import Topic
from autograder.term.people import People
from autograder.term.remedies import Ask, LooseEnd, Remedy

MOST_RIVALS = 2  # that are shown beside a page


@dataclass
class LooseEnds:
    placement: Placement
    store: ScanStore
    history: Editions
    people: People

    def __iter__(self) -> Iterator[LooseEnd]:
        """Pages that came in twice are first: setting one aside may settle its whole paper."""
        unplaced, alike = self.placement.unplaced, defaultdict(list)
        placed = {page.scan.id: page for own in self.placement.pages.values() for page in own}
        for page in [*unplaced, *placed.values()]:
            alike[page.paper or page.scan.id, page.number].append(page)
        strays = Counter(page.scan.file_id for page in unplaced if page.is_stray)
        for paper, pages in self.placement.unnamed.items():
            yield self._paper(paper, pages)
        for page in sorted(unplaced, key=lambda one: -len(alike[one.paper, one.number])):
            scan = page.scan
            rivals = [one.scan for one in alike[page.paper, page.number] if one is not page]
            front = placed.get(f"{scan.file_id}-{scan.index - 1}")
            likely = page.student or (front.student if front else "")
            about = f": page {page.number} of paper {page.paper}" * bool(page.printed)
            shown = partial(whole_pages, self.store, [scan, *rivals[:MOST_RIVALS]])
            remedies = list(self._on_a_page(page, likely, strays[scan.file_id]))
            yield LooseEnd(scan.id, scan.label + about, page.why, shown, remedies)

    def _paper(self, paper: str, pages: list[ScannedPage]) -> LooseEnd:
        decide = partial(_remedy, Topic.WRITER, paper)
        remedies = [
            decide("Say whose it is", Use.PAGE, _who(pages[0].student)),
            decide("Its pages are by different students", Use.SINGLY),
            decide("Set it aside: nobody sat it", Use.NONE),
        ]
        why = pages[0].why + (
            ""
            if any(person.id for person in self.people.everyone)
            else " No student is known yet: run `autograder exam` again with the same --versions, "
            "and with --roster."
        )
        shown = partial(self._name_lines, sorted(pages, key=lambda page: page.number))
        return LooseEnd(f"paper-{paper}", f"Paper {paper}", why, shown, remedies)

    def _name_lines(self, pages: list[ScannedPage]) -> Markup:
        strips = [
            (
                page.number,
                self.store.data_uri(page.scan, page.printed.bounds._replace(height=NAME_STRIP)),
            )
            for page in pages[1:]
            if page.printed and page.is_as_coded
        ]
        return macro("scans.html", "name_lines")(strips) + whole_pages(self.store, [pages[0].scan])

    def _on_a_page(self, page: ScannedPage, likely: str, strays: int) -> Iterator[Remedy]:
        decide, printed = partial(_remedy, Topic.PAGE, page.scan.id), page.printed
        is_coded = bool(printed) and page.scan.print_id == (printed and printed.id)
        extra = decide("Add it to a student's working", Use.EXTRA, _who(likely))
        if not is_coded:
            is_numbered = not any(self.history.edition.students.values())
            asks = [Ask("paper", "The paper's number", "number")] * is_numbered
            asks.append(Ask("page", "Which page of the paper?", "number"))
            yield extra
            yield decide("It is a page of a student's paper", Use.PAGE, _who(likely), *asks)
        elif printed and printed.edition == self.history.current:
            if page.why == page.scan.fault:
                yield decide("Take it as it is", Use.PAGE)
            elif likely:
                label, value = self.people.by_id(likely).label, {"use": Use.PAGE, "student": likely}
                yield Remedy(f"It is by {label}", Topic.PAGE, page.scan.id, value)
            yield decide("Say whose it is", Use.PAGE, _who(""))
        if is_coded:
            yield extra
        yield decide("Set it aside", Use.NONE)
        if page.is_stray and strays > 1:
            label = f"Set aside all {strays} pages of this file that are of no paper"
            yield _remedy(Topic.PAGE, page.scan.file_id, label, Use.NONE)


def changes_of_mind(pages: Sequence[ScannedPage], extras: Sequence[Scan]) -> Iterator[Remedy]:
    """On one student's pages."""
    for page in pages:
        if not page.is_named_by_hand:
            yield _remedy(Topic.WRITER, page.paper, "Someone else wrote this", Use.PAGE, _who(""))
            break
    for scan in [*(page.scan for page in pages if page.ruling), *extras]:
        yield _remedy(Topic.PAGE, scan.id, f"Place {scan.label} anew", Use.UNDECIDED)


def whole_pages(store: ScanStore, scans: Sequence[Scan]) -> Markup:
    return macro("scans.html", "whole_pages")([(one.label, store.data_uri(one)) for one in scans])


def _who(likely: str) -> Ask:
    return Ask("student", "Who wrote it?", "student", likely)


def _remedy(topic: Topic, subject: str, label: str, use: Use, *asks: Ask) -> Remedy:
    return Remedy(label, topic, subject, {"use": use}, asks)
