"""From format 2, in which an exam kept its own marks, and all standards shared one form."""

import json
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from autograder import files
from autograder.course.naming import Named
from autograder.errors import UserError
from autograder.kinds.exam.answers import answer_id
from autograder.kinds.exam.folder import ExamFolder, Sitting, Sittings
from autograder.kinds.lesson.assessment import NBGRADER_CONFIG, NO_AUTOGRADE_BUTTON
from autograder.kinds.nbgrader.config import config_of
from autograder.kinds.nbgrader.sharing import stamp_of
from autograder.kinds.nbgrader.stored import Histories
from autograder.kinds.notebooks.nbgrader_tables import NbgraderTables
from autograder.term import backups
from autograder.term.decisions import Topic
from autograder.term.gradebook import GRADEBOOK_FILE, Gradebook, HandMark, open_gradebook
from autograder.term.people import load_people
from autograder.term.roster import read_roster
from autograder.term.settings import Settings
from autograder.views.columns import number
from autograder.views.export import cell_key
from autograder.views.ledger import Ledger


def upgrade_gradebook(gradebook: Gradebook) -> None:
    db = gradebook.db
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'hand_mark'").fetchone():
        return
    with gradebook.exclusively():
        for lesson, student, question, *fields in db.execute("SELECT * FROM hand_mark").fetchall():
            gradebook.give(lesson, [student], question, HandMark(*fields))
        for lesson, student, _, *parts in db.execute("SELECT * FROM shown").fetchall():
            shown = json.dumps(["", *map(json.loads, parts)])
            db.execute("REPLACE INTO formgrader VALUES (?, ?, ?)", [lesson, student, shown])
        db.execute("DROP TABLE hand_mark")
        db.execute("DROP TABLE shown")


def join_second_gradebook(gradebook: Gradebook) -> None:
    """A `db_url` outside the course's own config was missed, so marks went to the usual place."""
    second = gradebook.root / GRADEBOOK_FILE
    if not second.is_file() or second.samefile(gradebook.path):
        return
    with closing(sqlite3.connect(second)) as db:
        tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    if tables & {"hand_mark", "mark_by_hand"}:
        with open_gradebook(gradebook.root, second) as old, gradebook.exclusively():
            upgrade_gradebook(old)
            for table in ("mark_by_hand", "decision"):
                for row in old.db.execute(f"SELECT * FROM {table}"):
                    places = ", ".join("?" * len(row))
                    gradebook.db.execute(f"INSERT OR IGNORE INTO {table} VALUES ({places})", row)
        (gradebook.root / backups.FOLDER).mkdir(exist_ok=True)
        second.rename(backups.dated(Path("second-gradebook.db"), gradebook.root / backups.FOLDER))


def upgrade(root: Path, settings: Settings, gradebook: Gradebook) -> None:
    for path in root.glob("standards/*.json"):
        stored = files.stored_json(path)
        if plain := stored.get("plain"):
            rules = {key: plain.pop(key) for key in ("seconds", "ignored")}
            own = {key: stored[key] for key in ("lesson", "title", "id")} | plain | {"rules": rules}
            own["heeds_due_date"] = not _keep_penalties(stored["lesson"], settings, gradebook)
            files.write(path.parent / "plain" / path.name, json.dumps(own))
            path.unlink()
    _keep_groups(root, gradebook)
    _note_exports(root)
    config = root / "nbgrader_config.py"
    text = config.read_text("utf-8", errors="replace") if config.exists() else ""
    if text.startswith(NBGRADER_CONFIG.partition("\n")[0]) and NO_AUTOGRADE_BUTTON not in text:
        files.write(config, text + NO_AUTOGRADE_BUTTON)
    for path in root.glob("exams/*/responses.json"):
        if (stored := files.stored_json(path)).get("format") == 2:
            _exam(ExamFolder(root, path.parent.name), stored, gradebook)


def _keep_penalties(name: str, settings: Settings, gradebook: Gradebook) -> bool:
    """Whether nbgrader has a due date, which did not count.

    Its tables had our own times, and our own penalties if there was a late policy.
    """
    tables = NbgraderTables(gradebook.db, "", name, is_ours=False)
    histories, config = Histories(gradebook, tables), config_of(gradebook.root)
    query = "SELECT student FROM formgrader WHERE assessment = ?"
    shown = {student for (student,) in gradebook.db.execute(query, [name])}
    with gradebook.exclusively():
        for student, timing in tables.timings().items():
            if student in shown and (settings.late.percent_per_day or not timing.penalties):
                stamp = stamp_of(config.folder("autograded", name, student))
                histories.update(student, stored={}, seen=timing, stamp=stamp, hand_in=stamp)
    return tables.due_date() is not None


def _keep_groups(root: Path, gradebook: Gradebook) -> None:
    """A roster's group shared a mark whatever its members handed in. It still does, flagged."""
    people = load_people(root)
    with gradebook.exclusively():
        for lesson, student, shown in gradebook.db.execute("SELECT * FROM formgrader").fetchall():
            if json.loads(shown)[1][1:] and (group := people.by_id(student).groups.get(lesson)):
                gradebook.decide(lesson, Topic.TOGETHER, group, True)


def _note_exports(root: Path) -> None:
    """No record was kept of what was exported, but the last file shows it."""
    ledger = Ledger.read(root)
    for name, export in ledger.exports.items():
        with suppress(UserError):
            named = Named()
            named.name = name
            given, filled = (
                read_roster(path, named)
                for path in (export.given(root, name), export.target(root, name))
            )
            ledger.sent[name] = {
                cell_key(filled, after, column): [value]
                for before, after in zip(given.students, filled.students)
                for column in range(len(filled.table.header))
                if before.row[column] != after.row[column]
                and (value := number(after.row[column])) is not None
            }
    if ledger.exports:
        ledger.save(root)


def _exam(folder: ExamFolder, stored: dict[str, Any], gradebook: Gradebook) -> None:
    """An empty cell meant no answer. A problem that nobody answered had not been typed in."""
    points = {str(question["number"]): question["points"] for question in stored["questions"]}
    everyone = stored["responses"].values()
    begun = {key for own in everyone for key, given in own.items() if given["typed"]}
    folder.sittings, edition = Sittings(), folder.history().edition
    with gradebook.exclusively():
        for student, own in stored["responses"].items():
            paper = max(given["paper"] for given in own.values())
            folder.sittings.by_student[student] = Sitting(paper=paper)
            problems = folder.paper(edition, paper).problems
            for key, given in own.items():
                most = points[key] or 1.0
                value = round(given["share"] * most, 10) if given["outcome"] == "by_hand" else None
                reading = given["typed"] or "-" * (given["outcome"] == "blank" and key in begun)
                answer = answer_id(paper, problems[int(key) - 1])
                mark = HandMark(value, most, None, given["comment"], answer, reading=reading)
                gradebook.give(folder.name, [student], key, mark)
    folder.save_sittings()
