"""`gradebook.db`: the marks given by hand, in a table of our own beside nbgrader's tables.

Importing nbgrader takes as long as grading a small class, so this speaks SQL.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from autograder.errors import UserError
from autograder.term import backups
from autograder.term.decisions import Decisions, Topic

GRADEBOOK_FILE = "gradebook.db"
# `formgrader` is what we last wrote in nbgrader's tables: see kinds/notebooks/formgrader.py.
OUR_TABLES = """
CREATE TABLE IF NOT EXISTS mark_by_hand (
  assessment TEXT, student TEXT, question TEXT, value FLOAT, most FLOAT, extra FLOAT, comment TEXT,
  answer TEXT, items TEXT, marker TEXT, doubt TEXT, reading TEXT,
  PRIMARY KEY (assessment, student, question));
CREATE TABLE IF NOT EXISTS decision (
  assessment TEXT, topic TEXT, subject TEXT, value TEXT, PRIMARY KEY (assessment, topic, subject));
CREATE TABLE IF NOT EXISTS formgrader (
  assessment TEXT, student TEXT, shown TEXT, PRIMARY KEY (assessment, student));
"""
GIVEN_BY_PEOPLE = (
    "SELECT * FROM mark_by_hand",
    "SELECT * FROM decision",
    "SELECT name, duedate FROM assignment WHERE duedate NOTNULL",
    "SELECT id, extension FROM submitted_assignment WHERE extension NOTNULL",
    "SELECT id FROM submitted_notebook WHERE flagged",
    "SELECT id, manual_score FROM grade WHERE manual_score NOTNULL",
    "SELECT id, extra_credit FROM grade WHERE extra_credit NOTNULL",
    "SELECT id, manual_comment FROM comment WHERE manual_comment != ''",
)


class HandMark(NamedTuple):
    """What a person entered for one answer: a mark, a comment, or the text on the paper."""

    value: float | None = None  # With None, the automatic mark counts.
    most: float = 0.0  # the question's points when it was given
    extra: float | None = None
    comment: str = ""
    answer_id: str = ""  # of the answer that it was given for
    items: str = ""  # if it was given by rubric: a 1 or a 0 for each item
    marker: str = ""
    doubt: str = ""  # why it may not be what the marker meant
    reading: str = ""  # of work on paper: what is written there, for the machine to mark

    def out_of(self, most: float) -> float | None:
        """A mark keeps its share when the question's points change."""
        if self.value is None or self.most == most:
            return self.value if most or self.value is None else 0.0
        return round(self.value * most / self.most, 2) if self.most else min(self.value, most)


NO_MARK = HandMark()
HandMarks = dict[str, dict[str, HandMark]]  # by student, then by question


@dataclass
class Gradebook:
    root: Path  # the class folder, which an nbgrader course may keep its gradebook outside
    path: Path
    db: sqlite3.Connection

    def hand_marks(self, assessment: str) -> HandMarks:
        """With the comments, and an exam's answers as they were typed in or read at the desk."""
        found: HandMarks = defaultdict(dict)
        query = "SELECT * FROM mark_by_hand WHERE assessment = ?"
        for _, student, question, *fields in self.db.execute(query, [assessment]):
            found[student][question] = HandMark(*fields)
        return found

    def give(self, assessment: str, holders: Sequence[str], question: str, mark: HandMark) -> None:
        """`holders` are all in a group who have handed in, so the mark stays if the group parts."""
        rows = [(assessment, student, question, *mark) for student in holders]
        places = ", ".join("?" * (3 + len(mark)))
        self.db.executemany(f"REPLACE INTO mark_by_hand VALUES ({places})", rows)

    def decisions(self, assessment: str) -> Decisions:
        query = "SELECT topic, subject, value FROM decision WHERE assessment = ?"
        rows = self.db.execute(query, [assessment])
        return Decisions({(topic, subject): json.loads(value) for topic, subject, value in rows})

    def decide(self, assessment: str, topic: Topic, subject: str, value: object) -> None:
        """None takes the decision back."""
        row = [assessment, topic, subject]
        self.db.execute("DELETE FROM decision WHERE (assessment, topic, subject) = (?, ?, ?)", row)
        if value is not None:
            self.db.execute("INSERT INTO decision VALUES (?, ?, ?, ?)", [*row, json.dumps(value)])

    def move(self, assessment: str, old: str, new: str) -> None:
        query = "UPDATE OR IGNORE mark_by_hand SET student = ? WHERE assessment = ? AND student = ?"
        self.db.execute(query, [new, assessment, old])
        self.db.commit()

    def rename_answer(self, assessment: str, student: str, old: str, new: str) -> None:
        query = "UPDATE mark_by_hand SET answer = ? WHERE (assessment, student, answer) = (?, ?, ?)"
        self.db.execute(query, [new, assessment, student, old])

    @contextmanager
    def exclusively(self) -> Iterator[None]:
        """The formgrader waits meanwhile, so that no edit of a marker's is written over."""
        self.db.commit()
        with self.db:
            self.db.execute("BEGIN IMMEDIATE")
            yield

    def back_up(self) -> None:
        """If a person has changed anything, here or in nbgrader, since the last copy."""
        kept = backups.gradebooks(self.root)
        for path in kept[-1:]:
            with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(path)) as last:
                if _by_hand(last) == _by_hand(self.db):
                    return
        _copy(self.db, backups.dated(Path(GRADEBOOK_FILE), self.root / backups.FOLDER))
        for path in kept[: 1 - backups.GRADEBOOKS_KEPT]:
            path.unlink()


def _copy(db: sqlite3.Connection, target: Path) -> None:
    target.parent.mkdir(exist_ok=True)
    (partial := target.with_name(".partial")).unlink(missing_ok=True)
    with closing(sqlite3.connect(partial)) as copy:
        db.backup(copy)
    partial.replace(target)


def _by_hand(db: sqlite3.Connection) -> list[set[object]]:
    return [set(db.execute(query)) for query in GIVEN_BY_PEOPLE]


def _require_nbgraders_tables(db: sqlite3.Connection, path: Path) -> None:
    columns = {name for _, name, *_ in db.execute("PRAGMA table_info(assignment)")}
    if "duedate" not in columns:
        raise UserError(f"{path} is not a gradebook of nbgrader's, so nothing was written.")
    if "course_id" not in columns:  # The last change to its tables added this.
        raise UserError(
            f"{path} is from an older nbgrader, so nothing was written. Run `nbgrader db upgrade` "
            "in the course's folder."
        )


@contextmanager
def open_gradebook(root: Path, path: Path) -> Iterator[Gradebook]:
    if not path.exists() or not path.stat().st_size:
        backups.refuse_new_gradebook(root, path, "is empty" if path.exists() else "is missing")
    try:
        with closing(sqlite3.connect(path, timeout=60)) as db:
            tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
            has_marks = "grade" in tables and db.execute("SELECT 1 FROM grade").fetchone()
            # nbgrader makes a blank one where it finds none.
            if not has_marks and not any("mark" in table for table in tables):
                backups.refuse_new_gradebook(root, path, "is empty")
            if "mark_by_hand" not in tables:
                if tables:
                    _require_nbgraders_tables(db, path)
                if has_marks:  # This copy is never replaced by a later one.
                    _copy(db, backups.dated(Path("as-first-found.db"), root / backups.FOLDER))
                schema = "" if tables else Path(__file__).with_suffix(".sql").read_text()
                db.executescript(f"BEGIN; {schema} {OUR_TABLES} COMMIT;")
            yield Gradebook(root, path, db)
    except sqlite3.OperationalError as error:
        raise UserError(f"{path} cannot be used: {error}.") from error
    except sqlite3.DatabaseError as error:
        backups.refuse_new_gradebook(root, path, f"is damaged ({error})")
        raise UserError(f"{path} cannot be used: {error}.") from error
