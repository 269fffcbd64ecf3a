"""The rows and folders of an nbgrader course, which nbgrader itself may write at any time."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path

from autograder import files
from autograder.intake.attempts import stamp_in
from autograder.intake.entries import TIMESTAMP
from autograder.kinds.nbgrader.config import CourseConfig
from autograder.kinds.nbgrader.penalties import LateRules
from autograder.kinds.nbgrader.source import Template
from autograder.kinds.nbgrader.stored import key_of
from autograder.kinds.notebooks.answers import UnrunAnswer
from autograder.kinds.notebooks.counting import time_of
from autograder.kinds.notebooks.formgrader import Formgrader, put
from autograder.kinds.notebooks.hand_ins import HandInEvidence, attempt_of
from autograder.kinds.notebooks.record import Attempt
from autograder.term.standing import Standing, Standings, once_each
from helpers.cells import Cell, grade_id, read_notebook

OURS = ".written-by-autograder"  # In the course's `submitted/`, we replace only folders with this.


@dataclass(kw_only=True)
class SharedFormgrader(Formgrader):
    config: CourseConfig
    late_rules: LateRules
    templates: Mapping[str, Template]

    @cached_property
    def collected(self) -> dict[str, Path]:
        return collected_by_nbgrader(self.config, self.standard.lesson)

    def is_behind(self, student: str) -> bool:
        """Whether nbgrader has collected a hand-in from this student that we have not graded."""
        stamp = stamp_of(self.collected[student]) if student in self.collected else ""
        record = self.store.records.get(student)
        return bool(stamp and record and all(one.stamp != stamp for one in record.attempts))

    def shares_by_nbgrader(self, student: str, attempt: Attempt, name: str) -> dict[str, float]:
        """By cell, if `nbgrader autograde` has run the very code that we ran in this notebook."""
        folder, ours = self._folder("autograded", student), attempt.result.notebooks.get(name, [])
        released = [cell["metadata"].get("execution") for cell in self.templates[name].cells]
        with suppress(OSError, ValueError, LookupError, TypeError):
            theirs = read_notebook(folder / f"{name}.ipynb")["cells"]
            if _code(theirs) == _code(ours) and attempt.stamp in ("", stamp_of(folder)):
                # A kernel notes when it ran each cell, and we do not.
                timed = (
                    c for c in theirs if c["metadata"].get("execution") not in [None, *released]
                )
                shares = self.tables.automatic_shares(student, name)
                return {key: shares[key] for key in shares.keys() & map(grade_id, timed)}
        return {}

    def take_up_edits(self) -> None:
        for student, timing in self.tables.timings().items():
            stamp = stamp_of(self._folder("autograded", student))
            self.late_rules.histories.take_up(student, timing, stamp)
        super().take_up_edits()

    def show(self, standings: Standings, points: Mapping[str, float], afresh: bool) -> None:
        """The rows of a newer hand-in stay until we have graded it."""
        current = {k: s for k, s in standings.items() if not self.is_behind(s.evidence.holders[0])}
        super().show(current, points, afresh)
        histories, timings = self.late_rules.histories, self.tables.timings()
        for student, standing in once_each(current).items():
            stamp = stamp_of(self._folder("autograded", student))
            hand_in = key_of(attempt_of(standing))
            histories.update(student, seen=timings.get(student), stamp=stamp, hand_in=hand_in)

    def withdraw(self, student: str) -> None:
        """What nbgrader collected, or was told of a hand-in, is not ours to take from it."""
        history = self.late_rules.histories.of(student)
        submitted = self._folder("submitted", student)
        is_told = history.stored or student in {*self.tables.extensions(), *self.tables.flagged()}
        if (submitted / OURS).exists() and not is_told:
            super().withdraw(student)

    def _first(self, student: str) -> dict[str, str]:
        """Marks that nbgrader has for another hand-in are flagged as being for other answers."""
        stamp, answers = stamp_of(self._folder("autograded", student)), super()._first(student)
        attempts = self.store.records[student].attempts if answers else []
        for attempt in (one for one in attempts if one.stamp == stamp and one.result.is_graded):
            return attempt.result.answer_ids()
        is_other = stamp and all(attempt.stamp for attempt in attempts)
        return dict.fromkeys(answers, "") if is_other else answers

    def _folder(self, step: str, student: str) -> Path:
        return self.config.folder(step, self.standard.lesson, student)

    def _time(self, standing: Standing) -> datetime | None:
        """A time from the settings or the desk never replaces the one that nbgrader has."""
        attempt = attempt_of(standing)
        stored = self.late_rules.timing(standing.evidence.holders[0], attempt)
        own = stored.time or time_of(attempt, self.term.settings.time_zone)
        return own or standing.evidence.time

    def _penalties(self, standing: Standing) -> dict[str, float]:
        assert isinstance(standing.evidence, HandInEvidence)
        return standing.evidence.late.penalties or super()._penalties(standing)

    def _write_submitted(self, standing: Standing, texts: Mapping[str, str | None]) -> None:
        folder = self._folder("submitted", standing.evidence.holders[0])
        if not folder.exists() or (folder / OURS).exists():
            files.write(folder / OURS, "")
            super()._write_submitted(standing, texts)

    def _write_autograded(self, standing: Standing, texts: Mapping[str, str | None]) -> None:
        """A notebook stays as nbgrader ran it if we have taken marks from that run."""
        theirs = {
            question.partition("/")[0]
            for question, mark in standing.marks.items()
            if isinstance(mark.answer, UnrunAnswer) and mark.answer.share is not None
        }
        holder, attempt = standing.evidence.holders[0], attempt_of(standing)
        super()._write_autograded(standing, {k: v for k, v in texts.items() if k not in theirs})
        if (
            attempt.stamp
            and holder in self.collected
            and attempt.stamp != stamp_of(self.collected[holder])
        ):
            put(self._folder("autograded", holder) / TIMESTAMP, attempt.stamp)

    def _notice_due_date(self) -> None:
        name = self.standard.lesson
        if self.term.settings.of(name).due:
            super()._notice_due_date()
        elif self.tables.due_date() and not self.late_rules.due:
            self.term.notice(
                f"{name} was marked without nbgrader's due date. That counts from "
                f"`autograder grade {name} --restage` on, which lists the changes."
            )


def collected_by_nbgrader(config: CourseConfig, assignment: str) -> dict[str, Path]:
    found = config.collected(assignment).items()
    return {student: folder for student, folder in found if not (folder / OURS).exists()}


def stamp_of(folder: Path) -> str:
    return stamp_in(folder / TIMESTAMP) if (folder / TIMESTAMP).is_file() else ""


def _code(cells: list[Cell]) -> list[list[str]]:
    return [cell["source"].splitlines() for cell in cells if cell["cell_type"] == "code"]
