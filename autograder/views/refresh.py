"""Derive the marks, and bring every view of them up to date."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from autograder import files
from autograder.errors import UserError, listing
from autograder.term import backups
from autograder.term.assessment import Assessment
from autograder.term.folder import Term
from autograder.term.marks import derive
from autograder.term.roster import read_roster
from autograder.term.settings import SETTINGS_FILE
from autograder.term.standing import Standings
from autograder.views.export import fill
from autograder.views.ledger import Change, Ledger, PublishedMark, changes_between, log
from autograder.views.make_ups import by_column
from autograder.views.pages import pack_pages, write_pages
from autograder.views.report import class_report
from autograder.views.summary import change_lines
from autograder.views.tables import marks_csv, term_csv
from autograder.views.term_report import term_report

TERM = "term"  # No assessment may have this name.


@dataclass
class Published:
    term: Term
    marks: dict[str, Standings] = field(default_factory=dict)  # by assessment
    columns: dict[str, Standings] = field(default_factory=dict)  # the same, with make-ups merged
    changes: list[Change] = field(default_factory=list)
    exported: dict[str, list[str]] = field(default_factory=dict)  # what each export had to say

    def lines(self) -> list[str]:
        return [*change_lines(self.changes), *self.term.notices]


def refresh(term: Term, afresh: str = "", asked_for: str = "") -> Published:
    """Rewrites the views that have changed, and every view of the assessment named `afresh`.

    The report, zip and export of the assessment `asked_for` are written even if no mark moved.
    """
    ledger, published = Ledger.read(term.root), Published(term)
    assessments = [assessment for assessment in term.assessments if assessment.has_work]
    for assessment in assessments:
        with term.gradebook.exclusively():
            assessment.prepare(term)
            standings = published.marks[assessment.name] = derive(term, assessment)
            assessment.mirror(term, standings, assessment.name == afresh)
    term.save_people()
    backups.copy(term.root, SETTINGS_FILE)
    gone = sorted(ledger.entries.keys() - published.marks.keys())
    term.notice(*listing({"Its answers are gone, so grade or import its answers again": gone}))
    if not assessments:
        return published
    term.gradebook.back_up()
    moved, entries = {afresh, asked_for}, {}
    for assessment in assessments:
        name, standings = assessment.name, published.marks[assessment.name]
        old = ledger.entries.get(name, {})
        new = entries[name] = {key: PublishedMark.of(one) for key, one in standings.items()}
        published.changes += changes_between(name, old, new)
        stale = {key for key in old | new if old.get(key) != new.get(key) or name == afresh}
        write_pages(term, assessment, standings, stale)
        moved |= {name} if stale else set()
        # A report also shows the homework that its questions examine.
        if moved & ({name, *(question.lesson for question in assessment.questions)} - {""}):
            _write_summaries(published, assessment)
    published.columns = by_column(term, published.marks)
    for name, standings in published.columns.items():
        digest = files.short_hash([(key, one.digest, one.most) for key, one in standings.items()])
        if name in moved or ledger.columns.get(name, digest) != digest:
            _write_export(published, term.find(name), ledger, name == asked_for)
        ledger.columns[name] = digest
    _write_tables(published, ledger)
    ledger.entries = entries
    ledger.save(term.root)
    return published


def report_path(term: Term, name: str) -> Path:
    return term.root / "reports" / f"{name}.html"


def term_path(term: Term) -> Path:
    return term.root / "exports" / "term.csv"


def _write_summaries(published: Published, assessment: Assessment) -> None:
    """Those that were asked for once are kept up to date."""
    term, name, standings = published.term, assessment.name, published.marks[assessment.name]
    if term.pages(f"{name}.zip").exists():
        pack_pages(term, assessment, standings)
    if report_path(term, name).exists():
        files.write(report_path(term, name), class_report(term, assessment, published.marks))


def _write_export(
    published: Published, assessment: Assessment, ledger: Ledger, is_asked_for: bool
) -> None:
    term, name, standings = published.term, assessment.name, published.columns[assessment.name]
    if (export := ledger.exports.get(name)) and export.given(term.root, name).exists():
        roster = read_roster(export.given(term.root, name), assessment)
        target = export.target(term.root, name)
        sent = ledger.sent.setdefault(name, {})
        told = fill(roster, assessment, standings, term.people, export, sent)
        before = _cells(target) if target.exists() else None
        ledger.save(term.root)  # First, so that no kill leaves a value in the file unrecorded.
        files.write(target, roster.table.to_bytes())
        published.exported[name] = [*told, f"To upload: {target}"]
        if not is_asked_for and _cells(target) != before:
            term.notice(
                f"{target} is filled anew, so upload it again:", *(f"  {line}" for line in told)
            )


def _cells(path: Path) -> list[list[str]] | None:
    """A workbook's bytes differ each time that it is saved."""
    with suppress(UserError):
        return [row.fields for row in read_roster(path).table.rows]
    return None


def _write_tables(published: Published, ledger: Ledger) -> None:
    term, text = published.term, marks_csv(published.columns)
    path = term.root / "marks.csv"
    if (
        path.exists()
        and (old := path.read_bytes()) != text
        and files.short_hash(old) != ledger.marks_csv
    ):
        term.notice(
            f"marks.csv was edited, but marks are never read from it. Your version is kept as "
            f"{backups.set_aside(path)}; `autograder import` takes in written marks."
        )
    files.update(path, text)
    ledger.marks_csv = files.short_hash(text)
    if published.changes:
        log(term.root / "changes.csv", published.changes)
    if report_path(term, TERM).exists():
        files.update(report_path(term, TERM), term_report(term, published.columns))
    if term_path(term).exists():
        files.update(
            term_path(term), term_csv(published.columns, term.people, ledger.is_term_provisional)
        )
