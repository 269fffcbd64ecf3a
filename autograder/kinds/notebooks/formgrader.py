"""One assessment as nbgrader sees it: its notebooks, and its rows in nbgrader's tables.

Those are a copy of our marks. We note what we wrote there, in the table `formgrader`, so that
whatever differs later is known to have been typed in nbgrader's formgrader.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from autograder import files
from autograder.errors import listing
from autograder.intake.entries import TIMESTAMP
from autograder.kinds.notebooks.cells import Notebook, has_points, is_question, roles
from autograder.kinds.notebooks.hand_ins import attempt_of
from autograder.kinds.notebooks.nbgrader_tables import NbgraderTables, Submission, shown_name
from autograder.kinds.notebooks.record import Record
from autograder.kinds.notebooks.standard import Standard
from autograder.kinds.notebooks.store import Store
from autograder.term.evidence import Outcome
from autograder.term.folder import Term
from autograder.term.gradebook import NO_MARK, HandMark
from autograder.term.standing import Standing, Standings, once_each
from helpers.cells import grade_id

STALE_TAB = "Typed in the formgrader, perhaps in a tab that still showed the earlier points"


class Fields(NamedTuple):
    """One question's boxes in the formgrader."""

    score: float | None = None
    extra: float | None = None
    comment: str = ""
    needs_a_look: bool = False


class Mirrored(NamedTuple):
    """What we last wrote there for one student."""

    digest: str
    holders: list[str]
    answers: dict[str, str]  # their ids, by question
    boxes: dict[str, list[Any]]  # the `Fields` that were not empty, by question
    points: dict[str, float] = {}
    # By question, what a tab would store that was open when its points last changed.
    stale: dict[str, list[float]] = {}


@dataclass
class Formgrader:
    term: Term
    standard: Standard
    store: Store
    tables: NbgraderTables
    may_register: Callable[[], bool] = lambda: True  # whether our cells may replace those there

    def take_up_edits(self) -> None:
        name, gradebook = self.standard.lesson, self.term.gradebook
        shown, question_of = self._shown(), self.standard.question_of
        hand = gradebook.hand_marks(name)
        points = {question_of(*cell): most for cell, most in self.tables.points()}
        for student, now in self.typed().items():
            last = shown.get(student) or Mirrored("", [student], self._first(student), {})
            if not last.answers:
                continue
            for question in (now.keys() | last.boxes.keys()) & points.keys():
                old, new = Fields(*last.boxes.get(question, ())), now.get(question, Fields())
                if student not in shown:  # `nbgrader autograde` raises it on every mark by hand.
                    new = new._replace(needs_a_look=False)
                elif new.needs_a_look:
                    old = old._replace(needs_a_look=True)
                given = (hand[one][question] for one in last.holders if question in hand[one])
                mark = next(given, NO_MARK)
                edited = _edited(mark, old, new, points[question], last.answers.get(question, ""))
                if new.score != old.score and new.score in last.stale.get(question, ()):
                    edited = edited._replace(doubt=STALE_TAB)
                if old != new and edited != mark:
                    gradebook.give(name, last.holders, question, edited)
                    # It is taken up once, and so never undoes a later mark from the desk.
                    last = last._replace(digest="", boxes=last.boxes | {question: list(new)})
                    self._note(student, last)

    def typed(self) -> dict[str, dict[str, Fields]]:
        """By student and question, the boxes that are not empty."""
        found: dict[str, dict[str, Fields]] = {student: {} for student in self.tables.submitted()}
        for student, notebook, cell, score, extra, needs_a_look in self.tables.grades():
            question = self.standard.question_of(notebook, cell)
            found[student][question] = Fields(score, extra, "", bool(needs_a_look))
        for student, notebook, cell, comment in self.tables.comments():
            question = self.standard.question_of(notebook, cell)
            boxes = found[student].get(question, Fields())
            found[student][question] = boxes._replace(comment=comment)
        return found

    def register(self, points: Mapping[str, float]) -> dict[str, Notebook]:
        notebooks = {
            name: self.standard.with_points(name, notebook, points)
            for name, notebook in self._registered.items()
        }
        for name, notebook in notebooks.items() if self.may_register() else ():
            self.tables.register(name, notebook)
        return notebooks

    def show(self, standings: Standings, points: Mapping[str, float], afresh: bool) -> None:
        """A group appears once, under whoever handed in the attempt that counts."""
        shown, notebooks = self._shown(), self.register(points)
        wanted, present = once_each(standings), set(shown)
        if self.tables.is_ours:
            present |= self.store.records.keys() & self.tables.submitted()
        for student in present - wanted.keys():
            self.withdraw(student)
        behind = {
            key
            for key, one in wanted.items()
            if key not in shown or shown[key].digest != one.digest
        }
        behind |= self._rewritten({key: one for key, one in wanted.items() if key not in behind})
        stale = [one for key, one in wanted.items() if afresh or key in behind]
        for standing in stale:
            holder = standing.evidence.holders[0]
            self._write_notebooks(standing)
            self._note(holder, _as_shown(standing, shown.get(holder, Mirrored("", [], {}, {}))))
        for title, notebook in notebooks.items():
            self.tables.write(title, [self._submission(one, title, notebook) for one in stale])
        self._notice_due_date()
        if late := [one.student for one in stale if one.penalty and one.student not in shown]:
            told = f"The formgrader lists {self.standard.lesson} without the late penalty of"
            self.term.notice(*listing({told: late}))

    def withdraw(self, student: str) -> None:
        """Out of nbgrader's sight. The marks by hand stay in our table."""
        self.tables.remove_submission(student)
        query = "DELETE FROM formgrader WHERE assessment = ? AND student = ?"
        self.term.gradebook.db.execute(query, [self.standard.lesson, student])
        for step in ("submitted", "autograded"):
            files.remove(self._folder(step, student))

    def _shown(self) -> dict[str, Mirrored]:
        query = "SELECT student, shown FROM formgrader WHERE assessment = ?"
        rows = self.term.gradebook.db.execute(query, [self.standard.lesson])
        return {student: Mirrored(*json.loads(shown)) for student, shown in rows}

    def _note(self, student: str, shown: Mirrored) -> None:
        row = (self.standard.lesson, student, json.dumps(shown))
        self.term.gradebook.db.execute("REPLACE INTO formgrader VALUES (?, ?, ?)", row)

    def _rewritten(self, unchanged: Standings) -> set[str]:
        """Those whose rows are no longer as we wrote them, though their marks have not moved."""
        sums, names = self.tables.sums(), self.tables.names()
        regraded, renamed = [], []
        for holder, standing in sorted(unchanged.items()):
            automatic = sum(mark.automatic or 0 for mark in standing.marks.values())
            theirs = sums.get(holder, (-1, -1))
            penalty = sum(self._penalties(standing).values())
            person = self.term.people.by_id(holder)
            if abs(theirs[0] - automatic) + abs(theirs[1] - penalty) > 0.005:
                regraded.append(holder)
            elif self.tables.is_ours and names.get(holder) != shown_name(person.name):
                renamed.append(holder)
        name = self.standard.lesson
        lists = {
            f"nbgrader had rewritten its marks for {name}, so ours are put back": regraded,
            "Renamed in the formgrader, and put back. Names come from the roster": renamed,
        }
        self.term.notice(*listing(lists))
        return {*regraded, *renamed}

    def _first(self, student: str) -> dict[str, str]:
        """Rows that we never wrote are about the student's first attempt, if we graded one."""
        attempts = (self.store.records.get(student) or Record(attempts=[])).attempts
        results = [attempt.result for attempt in attempts if attempt.result.is_graded]
        return results[0].answer_ids() if results else {}

    def _submission(self, standing: Standing, name: str, notebook: Notebook) -> Submission:
        grades, comments, fields = {}, {}, _fields(standing)
        for cell in filter(is_question, notebook["cells"]):
            question = self.standard.question_of(name, grade_id(cell))
            mark, boxes = standing.marks[question], fields[question]
            if has_points(cell):
                grades[grade_id(cell)] = {
                    "auto_score": mark.automatic,
                    "manual_score": boxes.score,
                    "extra_credit": boxes.extra,
                    "needs_manual_grade": boxes.needs_a_look,
                }
            if roles(cell)["solution"] or roles(cell)["task"]:
                is_blank = mark.question.is_by_hand and mark.answer.outcome is Outcome.BLANK
                comments[grade_id(cell)] = {
                    "auto_comment": "No response." if is_blank else _inert(mark.answer.message),
                    "manual_comment": boxes.comment or None,
                }
        evidence = standing.evidence
        return Submission(
            evidence.holders[0],
            self.term.people.by_id(evidence.holders[0]).name,
            self._time(standing),
            self._penalties(standing).get(name),
            grades,
            comments,
        )

    def _folder(self, step: str, student: str) -> Path:
        return self.term.root / step / student / self.standard.lesson

    def _time(self, standing: Standing) -> datetime | None:
        return standing.evidence.time

    def _penalties(self, standing: Standing) -> dict[str, float]:
        """By notebook, as nbgrader keeps them."""
        share, penalties = standing.penalty and standing.penalty / standing.before_penalty, {}
        for name, notebook in self._registered.items() if share else ():
            cells = map(grade_id, filter(has_points, notebook["cells"]))
            marks = (standing.marks[self.standard.question_of(name, cell)] for cell in cells)
            penalties[name] = share * sum(mark.score or 0 for mark in marks)
        return penalties

    @cached_property
    def _registered(self) -> dict[str, Notebook]:
        return self.standard.registered()

    def _write_notebooks(self, standing: Standing) -> None:
        versions = self.standard.for_nbgrader(attempt_of(standing).result, standing)
        points = {question: mark.most for question, mark in standing.marks.items()}
        for at, write in enumerate((self._write_submitted, self._write_autograded)):
            texts: dict[str, str | None] = dict.fromkeys(self._registered)
            for name in texts.keys() & versions.keys():
                notebook = self.standard.with_points(name, versions[name][at], points)
                texts[name] = json.dumps(notebook, ensure_ascii=False)
            write(standing, texts)

    def _write_submitted(self, standing: Standing, texts: Mapping[str, str | None]) -> None:
        """`texts` are by notebook, and None for one that was not handed in."""
        folder, time = self._folder("submitted", standing.evidence.holders[0]), self._time(standing)
        put(folder / TIMESTAMP, time.isoformat(" ") if time and time.tzinfo else None)
        for name, text in texts.items():
            put(folder / f"{name}.ipynb", text)

    def _write_autograded(self, standing: Standing, texts: Mapping[str, str | None]) -> None:
        holder = standing.evidence.holders[0]
        # The formgrader lists a hand-in as graded only if both folders have the same time.
        folder = self._folder("autograded", holder)
        stamp = self._folder("submitted", holder) / TIMESTAMP
        put(folder / TIMESTAMP, stamp.read_bytes() if stamp.exists() else None)
        for name, text in texts.items():
            put(folder / f"{name}.ipynb", text)

    def _notice_due_date(self) -> None:
        name, settings = self.standard.lesson, self.term.settings
        saved, due = self.tables.due_date(), settings.of(name).due
        if saved and (due is None or settings.seconds(due) != saved.timestamp()):
            counts = f"it is {due:%F %R}" if due else "there is none"
            self.term.notice(
                f"The formgrader has the due date {saved:%F %R} UTC for {name}, which is not used. "
                f"The one in settings.toml counts, and {counts}."
            )


def _as_shown(standing: Standing, last: Mirrored) -> Mirrored:
    marks, stale = standing.marks, dict(last.stale)
    for question, most in last.points.items():
        if question in marks and most != marks[question].most:
            # Such a tab stores the old score with any edit, and the old points as "Full credit".
            old = [most, Fields(*last.boxes.get(question, ())).score]
            stale[question] = [score for score in old if score and score != marks[question].most]
    return Mirrored(
        standing.digest,
        standing.evidence.holders,
        {question: mark.answer.id for question, mark in marks.items()},
        {key: list(boxes) for key, boxes in _fields(standing).items() if boxes != Fields()},
        {question: mark.most for question, mark in marks.items()},
        stale,
    )


def _fields(standing: Standing) -> Mapping[str, Fields]:
    waiting = {*standing.unmarked, *standing.outdated}
    return {
        name: Fields(mark.by_hand, mark.hand.extra, mark.hand.comment, name in waiting)
        for name, mark in standing.marks.items()
    }


def _edited(mark: HandMark, old: Fields, new: Fields, most: float, answer_id: str) -> HandMark:
    if new.score != old.score and new.score != mark.out_of(most):
        mark = HandMark(new.score, most, answer_id=answer_id)
    is_resolved = old.needs_a_look and not new.needs_a_look
    if is_resolved or (mark.value is None and (new.extra, new.comment) != (old.extra, old.comment)):
        mark = mark._replace(answer_id=answer_id)
    mark = mark._replace(extra=new.extra, comment=new.comment)
    return mark if mark.value is not None or mark.extra or mark.comment else NO_MARK


def _inert(message: str) -> str | None:
    """nbgrader's feedback page renders a comment as Markdown, with any HTML and formulas in it."""
    return message.translate(str.maketrans("<>[]$\\", "‹›［］＄＼")) or None


def put(path: Path, content: str | bytes | None) -> None:
    path.unlink(missing_ok=True) if content is None else files.write(path, content)
