"""A student's feedback page, and the zip of them that an LMS takes back."""

from autograder import files
from autograder.markup import as_html
from autograder.returning import moodle_feedback_path
from autograder.table import as_csv
from autograder.term.assessment import Assessment
from autograder.term.folder import Term
from autograder.term.notes import Audience
from autograder.term.people import participant_kind
from autograder.term.standing import Standing, Standings
from helpers.notebook.cards import templates


def write_pages(term: Term, assessment: Assessment, standings: Standings, stale: set[str]) -> None:
    written = {path.stem: path for path in term.pages(assessment.name).glob("*.html")}
    for student in written.keys() - standings.keys():
        written[student].unlink()
    for student, standing in standings.items():
        if student in stale or student not in written:
            files.write(term.page(assessment.name, student), _page(assessment, standing))


def pack_pages(term: Term, assessment: Assessment, standings: Standings) -> None:
    """With a list of the pages and their students' addresses, for a mail merge."""
    name, entries = assessment.name, {}
    rows: list[list[object]] = [["student", "name", "email", "page"]]
    for student, standing in standings.items():
        path, person = term.page(name, student), term.people.by_id(student)
        page = (
            path.read_text("utf-8") if standing.is_finished else _page(assessment, standing, True)
        )
        entry, content = standing.evidence.returned(student, page)
        # Work that Moodle never had is returned by the number from the assignment's worksheet.
        participant = person.keys.get(participant_kind(assessment))
        if participant and entry == path.name:
            entry = moodle_feedback_path(person.name, participant)
        entries[entry] = content
        rows.append([student, person.name, person.keys.get("email", ""), str(path.resolve())])
    files.write(term.pages(f"{name}.zip"), files.zipped(entries.items()))
    files.update(term.pages(f"{name}.csv"), as_csv(rows))


def _page(assessment: Assessment, standing: Standing, withholds_total: bool = False) -> str:
    return (
        templates("autograder.views")
        .get_template("feedback.html")
        .render(
            title=assessment.title,
            standing=standing,
            notes=standing.told(Audience.STUDENT),
            withholds_total=withholds_total,
            rendered=as_html,
        )
    )
