"""Rows in nbgrader's own tables, as its `generate_assignment` and `autograde` would write them."""

import json
import re
import sqlite3
import uuid
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from operator import itemgetter
from typing import Any, NamedTuple

from autograder.kinds.notebooks.cells import Notebook, roles
from helpers.cells import grade_id

SUBMITTED = """SELECT n.id, n.notebook_id, n.assignment_id, notebook.name AS notebook, a.student_id
    FROM submitted_notebook n JOIN notebook ON notebook.id = n.notebook_id
    JOIN submitted_assignment a ON a.id = n.assignment_id
    JOIN assignment ON assignment.id = a.assignment_id WHERE assignment.name = ?"""
CELLS = """SELECT c.type, c.name, c.id, n.name AS notebook, c.notebook_id, n.assignment_id
    FROM base_cell c JOIN notebook n ON n.id = c.notebook_id
    JOIN assignment a ON a.id = n.assignment_id WHERE a.name = ?"""


EPOCH = datetime(1970, 1, 1)  # In SQLite, nbgrader stores a length of time as a date after this.


class Timing(NamedTuple):
    time: datetime | None = None  # of handing in
    penalties: dict[str, float] | None = None  # by notebook; None if nobody has worked them out


@dataclass
class Submission:
    student: str
    name: str
    time: datetime | None
    penalty: float | None
    grades: Mapping[str, Mapping[str, Any]]  # by cell id: columns of `grade`
    comments: Mapping[str, Mapping[str, Any]]


@dataclass
class NbgraderTables:
    """Those of one assignment."""

    db: sqlite3.Connection
    course_id: str
    assignment: str
    is_ours: bool  # as against an assignment of stock nbgrader's, whose rows we share with it

    def names(self) -> dict[str, str]:
        rows = self.db.execute("SELECT id, first_name, last_name FROM student")
        return {student: " ".join(filter(None, parts)) for student, *parts in rows}

    def register(self, name: str, registered: Notebook) -> None:
        """Its cells have their solutions cleared, their hidden tests, and their checksums."""
        lesson, kernelspec = self.assignment, registered["metadata"].get("kernelspec", {})
        self.db.execute("INSERT OR IGNORE INTO course VALUES (?)", [self.course_id])
        query = "SELECT course_id FROM assignment WHERE name = ?"
        (course,) = self.db.execute(query, [lesson]).fetchone() or [self.course_id]
        assignment = self._put("assignment", {"name": lesson}, course_id=course)
        place = {"name": name, "assignment_id": assignment}
        notebook = self._put("notebook", place, kernelspec=json.dumps(kernelspec))
        kept = []
        for cell in filter(grade_id, registered["cells"]):
            about, kind = roles(cell), cell["cell_type"]
            own = {"name": grade_id(cell), "notebook_id": notebook}
            source = {"source": cell["source"], "checksum": about["checksum"]}
            locked = not about["solution"] and (about["grade"] or about["locked"])
            kept.append(self._put("source_cell", own, cell_type=kind, locked=locked, **source))
            scored = {"max_score": about.get("points"), "cell_type": kind}
            if about["task"]:
                kept.append(self._put("base_cell", own | {"type": "TaskCell"}))
                self._put("task_cells", {"id": kept[-1]}, **scored)
            if about["grade"]:
                kept.append(self._put("base_cell", own | {"type": "GradeCell"}))
                self._put("grade_cells", {"id": kept[-1]}, **scored)
            if about["solution"]:
                kept.append(self._put("base_cell", own | {"type": "SolutionCell"}))
                self._put("solution_cells", {"id": kept[-1]})
        for table in ("source_cell", "base_cell"):
            rows = self.db.execute(f"SELECT id FROM {table} WHERE notebook_id = ?", [notebook])
            for gone in [row for row in rows if row[0] not in kept]:
                for other in (table, "grade_cells", "solution_cells", "task_cells"):
                    self.db.execute(f"DELETE FROM {other} WHERE id = ?", gone)
                for other in ("grade", "comment"):
                    self.db.execute(f"DELETE FROM {other} WHERE cell_id = ?", gone)

    def points(self) -> list[tuple[tuple[str, str], float]]:
        """By notebook and cell, least first. An answer cell with no points of its own has 0."""
        query = f"""SELECT notebook, name, coalesce(g.max_score, t.max_score, 0) FROM ({CELLS})
            LEFT JOIN grade_cells g USING (id) LEFT JOIN task_cells t USING (id) ORDER BY 3"""
        rows = self.db.execute(query, [self.assignment])
        return [((notebook, cell), most) for notebook, cell, most in rows]

    def submitted(self) -> list[str]:
        return [student for *_, student in self.db.execute(SUBMITTED, [self.assignment])]

    def grades(self) -> Iterable[Any]:
        return self.db.execute(
            f"""SELECT s.student_id, s.notebook, c.name, manual_score, extra_credit,
            needs_manual_grade FROM grade g JOIN base_cell c ON c.id = g.cell_id
            JOIN ({SUBMITTED}) s ON s.id = g.notebook_id WHERE c.notebook_id = s.notebook_id
            AND (manual_score NOTNULL OR extra_credit NOTNULL OR needs_manual_grade)""",
            [self.assignment],
        )

    def comments(self) -> Iterable[Any]:
        return self.db.execute(
            f"""SELECT s.student_id, s.notebook, c.name, manual_comment FROM comment g
            JOIN base_cell c ON c.id = g.cell_id JOIN ({SUBMITTED}) s ON s.id = g.notebook_id
            WHERE manual_comment != ''""",
            [self.assignment],
        )

    def sums(self) -> dict[str, tuple[float, float]]:
        """By student: all automatic scores, and all late penalties."""
        rows = self.db.execute(
            f"""SELECT student_id, total(automatic), total(late_submission_penalty)
            FROM ({SUBMITTED}) s JOIN submitted_notebook USING (id) LEFT JOIN
            (SELECT notebook_id AS id, total(auto_score) AS automatic FROM grade GROUP BY 1)
            USING (id) GROUP BY student_id""",
            [self.assignment],
        )
        return {student: (automatic, penalty) for student, automatic, penalty in rows}

    def due_date(self) -> datetime | None:
        query = "SELECT duedate FROM assignment WHERE name = ? AND duedate NOTNULL"
        row = self.db.execute(query, [self.assignment]).fetchone()
        return datetime.fromisoformat(f"{row[0]}+00:00") if row else None

    def timings(self) -> dict[str, Timing]:
        found: dict[str, Timing] = {}
        columns = "timestamp, late_submission_penalty, EXISTS (SELECT 1 FROM grade "
        columns += "WHERE grade.notebook_id = s.id AND auto_score NOTNULL)"
        for student, notebook, stamp, penalty, is_graded in self._of_notebooks(columns):
            penalties = found.get(student, Timing()).penalties
            if is_graded or penalty is not None:
                penalties = (penalties or {}) | ({} if penalty is None else {notebook: penalty})
            time = datetime.fromisoformat(f"{stamp}+00:00") if stamp else None
            found[student] = Timing(time, penalties)
        return found

    def extensions(self) -> dict[str, timedelta]:
        rows = self._of_notebooks("extension")
        return {student: datetime.fromisoformat(end) - EPOCH for student, _, end in rows if end}

    def flagged(self) -> dict[str, list[str]]:
        """By student, the notebooks."""
        found: dict[str, list[str]] = {}
        for student, notebook, _ in filter(itemgetter(2), self._of_notebooks("flagged")):
            found.setdefault(student, []).append(notebook)
        return found

    def automatic_shares(self, student: str, notebook: str) -> dict[str, float]:
        """By cell, the share of its points that a test has earned."""
        query = f"""SELECT c.name, auto_score / max_score FROM ({SUBMITTED}) s
            JOIN grade g ON g.notebook_id = s.id JOIN base_cell c ON c.id = g.cell_id
            JOIN grade_cells ON grade_cells.id = c.id
            WHERE student_id = ? AND s.notebook = ? AND auto_score NOTNULL AND max_score"""
        return dict(self.db.execute(query, [self.assignment, student, notebook]))

    def _of_notebooks(self, columns: str) -> Iterable[Any]:
        query = f"""SELECT s.student_id, s.notebook, {columns} FROM ({SUBMITTED}) s
            JOIN submitted_notebook n ON n.id = s.id
            JOIN submitted_assignment a ON a.id = s.assignment_id ORDER BY 1, 2"""
        return self.db.execute(query, [self.assignment])

    def write(self, name: str, submissions: Sequence[Submission]) -> None:
        """`name` is the notebook's."""
        rows = self.db.execute(f"{CELLS} AND n.name = ?", [self.assignment, name]).fetchall()
        if not rows:
            return
        cells = {(kind, cell): key for kind, cell, key, *_ in rows}
        *_, notebook, assignment = rows[0]
        named = {} if self.is_ours else self.names()
        for submission in submissions:
            if submission.student not in named:
                self._put("student", {"id": submission.student}, **_name_fields(submission.name))
            stamp: dict[str, str | None] = {"timestamp": None} if self.is_ours else {}
            if submission.time and submission.time.tzinfo:
                stamp["timestamp"] = f"{submission.time.astimezone(UTC):%F %T.%f}"
            theirs = {"assignment_id": assignment, "student_id": submission.student}
            place = {"assignment_id": self._put("submitted_assignment", theirs, **stamp)}
            place["notebook_id"] = notebook
            key = self._put("submitted_notebook", place, late_submission_penalty=submission.penalty)
            query = "SELECT cell_id, auto_score FROM grade WHERE notebook_id = ? AND auto_score"
            before = {} if self.is_ours else dict(self.db.execute(query, [key]))
            for table, kind, given in (
                ("grade", "GradeCell", submission.grades),
                ("comment", "SolutionCell", submission.comments),
            ):
                for cell, values in given.items():
                    if known := cells.get((kind, cell)) or cells.get(("TaskCell", cell)):
                        score = values.get("auto_score")
                        if score and abs(score - before.get(known, -1)) < 1e-9:
                            values = {**values, "auto_score": before[known]}  # to the last digit
                        self._put(table, {"cell_id": known, "notebook_id": key}, **values)
        self.db.execute("UPDATE submitted_notebook SET flagged = 0 WHERE flagged ISNULL")

    def remove_submission(self, student: str) -> None:
        lesson, query = self.assignment, f"{SUBMITTED} AND a.student_id = ?"
        for notebook, _, submission, *_ in self.db.execute(query, [lesson, student]).fetchall():
            for table in ("grade", "comment"):
                self.db.execute(f"DELETE FROM {table} WHERE notebook_id = ?", [notebook])
            self.db.execute("DELETE FROM submitted_notebook WHERE id = ?", [notebook])
            self.db.execute("DELETE FROM submitted_assignment WHERE id = ?", [submission])
        if self.is_ours:
            self.db.execute(
                "DELETE FROM student WHERE id = ? AND id NOT IN "
                "(SELECT student_id FROM submitted_assignment)",
                [student],
            )

    def _put(self, table: str, unique: Mapping[str, Any], **values: Any) -> str:
        """Insert or update one row, and return its id."""
        row = {"id": uuid.uuid4().hex, **unique, **values}
        update = ", ".join(f"{column} = excluded.{column}" for column in values or unique)
        ((key,),) = self.db.execute(
            f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))}) "
            f"ON CONFLICT ({', '.join(unique)}) DO UPDATE SET {update} RETURNING id",
            list(row.values()),
        )
        return str(key)


def shown_name(name: str) -> str:
    """As `NbgraderTables.names` will give it back."""
    return " ".join(filter(None, _name_fields(name).values()))


def _name_fields(name: str) -> dict[str, str]:
    last, comma, first = name.partition(",")
    if not comma:
        first, _, last = name.rpartition(" ")
    return {"first_name": _tame(first), "last_name": _tame(last)}


def _tame(name: str) -> str:
    """nbgrader puts names into its pages and its CSV without quoting them."""
    return " ".join(re.sub(r"[^\w.'-]|^[^\w]+", " ", name).split()).lstrip("-")[:128]
