"""From format 1, which kept one result for each student, and neither tests nor a ledger."""

import csv
import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from autograder import files
from autograder.course import Course, Lesson
from autograder.errors import UserError
from autograder.intake import naming
from autograder.intake.attempts import SentFile
from autograder.intake.reading import UnreadableFile, read
from autograder.intake.remarks import Remarks
from autograder.intake.repair import Work, find_work
from autograder.kinds.lesson.assessment import LessonAssessment
from autograder.kinds.lesson.standard import LessonStandard
from autograder.kinds.notebooks.record import Attempt, Record, keep_original, stored_name
from autograder.kinds.notebooks.results import Result
from autograder.term import backups
from autograder.term.gradebook import Gradebook, HandMark
from autograder.views.ledger import LEDGER_FILE, Ledger, PublishedMark
from helpers.cells import Cell, grade_id, question_of, read_notebook

# Its flag in the formgrader stayed up on a mark whose answer had changed.
OUTDATED = """SELECT s.student_id, c.name, manual_score, max_score FROM grade g
    JOIN base_cell c ON c.id = g.cell_id JOIN grade_cells p ON p.id = c.id
    JOIN submitted_notebook n ON n.id = g.notebook_id JOIN submitted_assignment s
    ON s.id = n.assignment_id JOIN assignment a ON a.id = s.assignment_id
    WHERE manual_score NOTNULL AND needs_manual_grade AND a.name = ?
    AND s.student_id NOT IN (SELECT student FROM formgrader WHERE assessment = a.name)"""


def upgrade(course: Course, root: Path, seed: int, gradebook: Gradebook) -> None:
    """The release of format 2 read these files without rewriting them, so it may hold some."""
    for assessment in LessonAssessment.found_in(course, root):
        if assessment.lesson and assessment.has_work:
            _lesson(assessment, assessment.lesson, seed, gradebook)
    if (marks := root / "marks.csv").exists() and not (root / LEDGER_FILE).exists():
        files.write(backups.dated(marks, root / backups.FOLDER), marks.read_bytes())
        _ledger(marks).save(root)
    if not (root / "released.txt").exists() and (root / "handout").is_dir():
        released = sorted(root.glob("handout/notebooks/*.ipynb"))
        files.write(root / "released.txt", "".join(f"{path.stem}\n" for path in released))


def _lesson(assessment: LessonAssessment, lesson: Lesson, seed: int, gradebook: Gradebook) -> None:
    store, path = assessment.store, assessment.standard_path
    if not path.exists() or not files.stored_json(path)["id"]:
        files.write(path, _as_given(lesson, assessment.root).drawn(lesson, seed).model_dump_json())
    for student in store.lost():
        with suppress(OSError, ValueError, LookupError, TypeError):
            stored, standard = json.loads(store.result(student).read_bytes()), assessment.standard
            assert isinstance(standard, LessonStandard)
            repaired = store.root / "submitted" / student / lesson.name / lesson.path.name
            store.save(student, _record(stored, standard, store.originals(student), repaired))
        if not store.manifest(student).exists() and store.originals(student).exists():
            store.save_manifest(student, _from_originals(student, store.originals(student)))
    with gradebook.exclusively():
        for student, cell, value, most in gradebook.db.execute(OUTDATED, [lesson.name]).fetchall():
            gradebook.give(lesson.name, [student], question_of(cell), HandMark(value, most))


def _as_given(lesson: Lesson, root: Path) -> LessonStandard:
    """With the text that the class had, if that is whole."""
    today = LessonStandard.of(lesson)
    source, release = (
        root / step / lesson.name / lesson.path.name for step in ("source", "release")
    )
    with suppress(OSError, ValueError, LookupError, TypeError):
        notebooks = {"source": read_notebook(source), "blank": read_notebook(release)}
        if _ids(notebooks["source"]["cells"]) != _ids(today.source["cells"]):
            raise UserError(
                f"{lesson.name} has other exercises than {source}, by which its hand-ins were "
                "graded. Undo that change to the lesson."
            )
        usual = {question.name: question.points for question in today.questions}
        given = {key: today.with_points(lesson.name, one, usual) for key, one in notebooks.items()}
        return LessonStandard.model_validate(today.model_dump() | given)
    return today


def _record(
    stored: dict[str, Any], standard: LessonStandard, originals: Path, repaired: Path
) -> Record:
    """Its one result becomes the one attempt."""
    label, student = stored["file"], stored["student"]
    origin = next(filter(None, map(naming.from_lms, label.split("/"))), None)
    origin = origin or naming.plain(student, is_file=False)
    verdicts = {
        name: verdict | {"recorded": [verdict["message"], *verdict["notes"]]}
        for name, verdict in stored["verdicts"].items()
    }
    remarks = Remarks(stored["repairs"], stored["attention"])
    work = Work(stored["code"], stored["written"])
    result = Result(file=label, remarks=remarks, work=work, verdicts=verdicts)
    sent = [_sent(path, path.name[9:]) for path in sorted(originals.glob("*"))]
    if label:
        named = [
            original for original in sent if original.name == stored_name(label.rpartition("/")[2])
        ]
        graded = next((original for original in named if _adopt(original, result, standard)), None)
        if graded is None and repaired.exists():
            _adopt(graded := _sent(repaired, label), result, standard)
        sent = [_sent(graded.path, label)] if graded and graded.path else []
        result.digest = hashlib.sha256(sent[0].digest.encode()).hexdigest()[:16] if sent else ""
    attempt = Attempt(
        id="a" + hashlib.sha256(json.dumps([student, label]).encode()).hexdigest()[:7],
        owner=origin.owner,
        files=[keep_original(originals, file) for file in sent],
        sequence=origin.sequence,
        marked_late=stored["marked_late"],
        result=result,
        **{"listed" if origin.owner.system == "moodle" else "time": stored["time"]},
    )
    return Record(attempts=[attempt])


def _from_originals(student: str, originals: Path) -> Record:
    """Where the result is lost. Each file is kept under a digest and its name."""
    attempts = []
    for path in sorted(originals.glob("[!.]*"), key=lambda path: path.stat().st_mtime):
        name, digest = path.name[9:], hashlib.sha256(path.read_bytes()).hexdigest()
        origin = naming.from_lms(name) or naming.plain(student, is_file=False)
        file = SentFile(name, Path(path.name), digest, sequence=origin.sequence)
        attempts.append(Attempt.of(origin, [file]))
    return Record(attempts=attempts)


def _ledger(marks: Path) -> Ledger:
    """So that any total that differs from the last marks.csv is listed as a change."""
    ledger = Ledger(marks_csv=files.short_hash(marks.read_bytes()))
    for row in csv.DictReader(marks.read_text("utf-8-sig", errors="replace").splitlines()):
        with suppress(KeyError, ValueError, TypeError):
            total = PublishedMark(total=float(row["total"]))
            ledger.entries.setdefault(row["lesson"], {})[row["student"]] = total
    return ledger


def _sent(path: Path, label: str) -> SentFile:
    return SentFile(label, path, hashlib.sha256(path.read_bytes()).hexdigest())


def _adopt(file: SentFile, result: Result, standard: LessonStandard) -> bool:
    """If this file is the one that was graded, take the student's own cells from it."""
    assert file.path
    try:
        notebook = read(
            file.path.read_bytes(), standard.lesson, {standard.lesson: standard.exercises}
        )
    except UnreadableFile:
        return False
    found, texts = find_work(notebook, standard.blank["cells"], Remarks()), result.work.written
    if is_same := found.code == result.work.code and found.written == texts:
        result.work.extra = found.extra
    return is_same


def _ids(cells: list[Cell]) -> set[str]:
    return set(map(grade_id, cells))
