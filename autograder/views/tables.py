"""`marks.csv`, with a row per hand-in, and `term.csv`, with a row per student."""

from collections.abc import Mapping

from autograder.table import as_csv
from autograder.term.notes import Audience
from autograder.term.people import EVERYTHING, People
from autograder.term.standing import Standing, Standings

COLUMNS: list[object] = [
    *("student", "name", "lesson", "status", "score", "written", "before_penalty"),
    *("late_penalty", "total", "out_of", "unmarked", "notes", "group", "needs_a_look"),
]


def marks_csv(marks: Mapping[str, Standings]) -> bytes:
    rows = (
        _row(name, standing) for name, standings in marks.items() for standing in standings.values()
    )
    return as_csv([COLUMNS, *rows])


def term_csv(marks: Mapping[str, Standings], people: People, provisional: bool) -> bytes:
    """An unfinished total is left out, and so is the sum that it would be part of."""
    columns = {
        name: graded
        for name, standings in marks.items()
        if (graded := {key: one for key, one in standings.items() if one.is_graded})
    }
    marked = {student for standings in marks.values() for student in standings}
    rows: list[list[object]] = [["student", "name", "email", *columns, "total"]]
    for person in sorted(people.everyone, key=lambda person: (person.name.casefold(), person.id)):
        if EVERYTHING not in person.removed and (person.enrolled or person.id in marked):
            own = [column.get(person.id) for column in columns.values()]
            totals = [
                one.total if one and (one.is_finished or provisional) else None for one in own
            ]
            given = [total for total in totals if total is not None]
            is_whole = given and len(given) == len(list(filter(None, own)))
            who = [person.id, person.name, person.keys.get("email", "")]
            rows.append([*who, *totals, round(sum(given), 2) if is_whole else None])
    return as_csv(rows)


def _row(name: str, standing: Standing) -> list[object]:
    cells: dict[object, object] = {
        "student": standing.student,
        "name": standing.name,
        "lesson": name,
        "status": standing.status,
        "notes": " ".join(standing.told(Audience.STAFF)),
        "group": standing.evidence.group,
        "needs_a_look": "yes" * bool(standing.told(Audience.FLAG)),
    }
    if standing.is_graded:
        cells |= {
            "score": round(standing.before_penalty - standing.written_score, 2),
            "written": "" if standing.unmarked else standing.written_score,
            "before_penalty": standing.before_penalty,
            "late_penalty": standing.penalty,
            "total": standing.total,
            "out_of": standing.most,
            "unmarked": " ".join(standing.unmarked),
        }
    return [cells.get(column, "") for column in COLUMNS]
