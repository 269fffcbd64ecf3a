"""`autograder import EXAM scans.pdf`: take the pages in, and say what became of each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from autograder.course import Course
from autograder.errors import UserError, listing
from autograder.kinds.exam.assessment import Exam
from autograder.kinds.exam.scans.placing import Placement, Use, missing_from
from autograder.kinds.exam.scans.sources import ScanFile, sources_in
from autograder.kinds.exam.scans.store import Scan
from autograder.opening import open_term
from autograder.term.decisions import Topic
from autograder.term.folder import Term
from autograder.term.standing import Standing
from autograder.views.refresh import refresh
from autograder.views.summary import block

Json = dict[str, Any]


@dataclass
class Imported:
    pages: list[Json] = field(default_factory=list)
    missing: list[Json] = field(default_factory=list)
    unplaced: list[Json] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)

    def as_json(self) -> Json:
        return {"pages": self.pages, "missing": self.missing, "unplaced": self.unplaced}


def import_scans(
    course: Course, typed: str, paths: Sequence[Path], out: Path, overwrite: bool
) -> Imported:
    from autograder.kinds.exam.scans.taking import take_in  # A sheet should not wait for SciPy.

    with open_term(course, out) as term:
        exam = term.find(typed)
        if not isinstance(exam, Exam):
            raise UserError(f"{exam.name} is no exam, so it takes sheets of marks and no scans.")
        title, (sources, others) = exam.title, sources_in(paths)
        total = sum(source.pages for source in sources)
        columns = "Reading pages", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
        # With no thread of its own, since the workers are forked.
        with Progress(*columns, console=Console(stderr=True), auto_refresh=False) as bar:
            task = bar.add_task("", total=total)
            elsewhere = take_in(
                exam.folder, sources, lambda n: bar.update(task, advance=n, refresh=True)
            )
        if overwrite:
            _replace_earlier(term, exam, sources)
        published = refresh(term)
        imported = _account(exam, exam.placement(term), sources, elsewhere)
    standings = published.marks.get(exam.name, {}).values()
    waiting = sum(len(standing.unmarked) for standing in standings)
    blank = total - len(imported.pages) - len(imported.unplaced)
    unplaced = [f"{one['file']}, page {one['index']}: {one['why']}" for one in imported.unplaced]
    missing = [f"{one['student']} page {one['page']}" for one in imported.missing]
    imported.lines = [
        f"{title}: placed {len(imported.pages)} of {total} pages"
        + (f", and passed over {blank} with nothing on them." if blank else "."),
        *block("Not placed", unplaced, "The desk has the rest, and so has --json."),
        *listing({"Missing": missing, "No page or answer yet": _absent(term, exam, standings)}),
        *listing({"Neither a PDF nor a picture, so passed over": others}),
        *listing(
            {"Changed since it was marked": [one.student for one in standings if one.outdated]}
        ),
        *published.lines(),
        *[f"{waiting} answers to mark: autograder mark {exam.name}"] * bool(waiting),
    ]
    return imported


def _absent(term: Term, exam: Exam, standings: Iterable[Standing]) -> list[str]:
    sat, id_of = {standing.student for standing in standings}, exam.folder.sittings.id_of
    return [
        paper
        for paper, name in exam.history.edition.students.items()
        if name and id_of(paper) not in sat and exam.counts_as == exam.name
        if not term.people.by_id(id_of(paper)).is_removed_from(exam.name)
    ]


def _replace_earlier(term: Term, exam: Exam, sources: Sequence[ScanFile]) -> None:
    """A page takes the place of the one sheet that came in for it before, in another file."""
    given, of_page = {source.digest for source in sources}, defaultdict(list)
    decisions = term.gradebook.decisions(exam.name)

    def use_of(topic: Topic, subject: str) -> str | None:
        return decisions.get(topic, subject, {}).get("use")

    def decide(topic: Topic, subject: str, value: object) -> None:
        term.gradebook.decide(exam.name, topic, subject, value)

    with term.gradebook.exclusively():
        for scan in exam.folder.store.scans.values():
            printed, is_given = exam.folder.print_with(scan.print_id), scan.file_id in given
            is_out = use_of(Topic.PAGE, scan.id) in (Use.NONE, Use.REPLACED)
            if is_given and is_out:
                decide(Topic.PAGE, scan.id, None)
            if is_given and printed and use_of(Topic.WRITER, printed.paper) == Use.NONE:
                decide(Topic.WRITER, printed.paper, None)
            if printed and (is_given or not is_out) and use_of(Topic.PAGE, scan.id) != Use.EXTRA:
                of_page[printed.edition, printed.paper, scan.page].append(scan)
        for digest in given:
            decide(Topic.PAGE, digest, None)
        for scans in of_page.values():
            new = [scan for scan in scans if scan.file_id in given and not scan.fault]
            old = [scan for scan in scans if scan.file_id not in given]
            if len({scan.first_scan for scan in new}) != 1:
                continue
            if len({scan.first_scan for scan in old if not scan.fault}) > 1:  # by several students
                old = [scan for scan in old if scan.first_scan == new[0].first_scan]
            for scan in old:
                if use_of(Topic.PAGE, scan.id) == Use.PAGE:
                    decide(Topic.PAGE, new[0].id, decisions.get(Topic.PAGE, scan.id))
                decide(Topic.PAGE, scan.id, {"use": Use.REPLACED})


def _account(
    exam: Exam, placement: Placement, sources: Sequence[ScanFile], elsewhere: Mapping[str, str]
) -> Imported:
    """Until it is named, a numbered paper goes by its number, as in `exam --json`."""
    names = exam.history.edition.students
    numbered = (one for one in placement.unnamed.items() if not names.get(one[0]))
    whole = sorted([*placement.pages.items(), *numbered], key=lambda one: one[0])
    placed = {page.scan.id: (who, page.number) for who, own in whole for page in own}
    reasons = {scan_id: f"It is from the exam {name}." for scan_id, name in elsewhere.items()}
    reasons |= {page.scan.id: page.why for page in placement.waiting}
    reasons |= {scan_id: _double(scan) for scan_id, scan in placement.doubles.items()}
    for student, scans in placement.extras.items():
        reasons |= {scan.id: f"It was added to the working of {student}." for scan in scans}
    imported, times = Imported(), Counter[str]()
    for source in sources:
        times[source.digest] += 1
        for index in range(1, source.pages + 1):
            scan_id, where = source.page_id(index), {"file": source.name, "index": index}
            if (scan := exam.folder.store.scans.get(scan_id)) and scan.is_blank:
                continue
            if scan and times[source.digest] > 1:
                imported.unplaced.append(where | {"why": _double(scan)})
            elif scan_id in placed:
                imported.pages.append(where | dict(zip(("student", "page"), placed[scan_id])))
            else:
                why = reasons.get(scan_id, "It was set aside. --overwrite brings it back.")
                imported.unplaced.append(where | {"why": why})
    imported.missing = [
        {"student": student, "page": number}
        for student, own in whole
        for number in missing_from(own)
    ]
    return imported


def _double(scan: Scan) -> str:
    return f"It was scanned twice, and counts once: it is the same sheet as {scan.label}."
