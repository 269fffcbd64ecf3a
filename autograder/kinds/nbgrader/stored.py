"""The times and late penalties that nbgrader has stored for each student, and what they cost.

Our own may take their place in nbgrader's tables, so its own are kept among the decisions.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from autograder import files
from autograder.kinds.nbgrader.config import late_penalties
from autograder.kinds.notebooks.nbgrader_tables import NbgraderTables, Timing
from autograder.kinds.notebooks.record import Attempt
from autograder.term.decisions import Topic
from autograder.term.gradebook import Gradebook

Case = tuple[str, float, float]  # a student, their score in one notebook, and the seconds late


class StockHistory(BaseModel):
    """Of one student. A hand-in is known by the text of its `timestamp.txt`, if it has one."""

    stored: dict[str, Timing] = {}  # what nbgrader stored, by hand-in
    seen: Timing | None = None  # what the tables held when we last looked or wrote
    stamp: str = ""  # the one in `autograded/` at that time
    hand_in: str = ""  # the one that all this was about


def key_of(attempt: Attempt) -> str:
    return attempt.stamp or attempt.id


@dataclass
class Histories:
    gradebook: Gradebook
    tables: NbgraderTables

    @cached_property
    def by_student(self) -> dict[str, StockHistory]:
        decided = self.gradebook.decisions(self.tables.assignment).stored.items()
        return {
            student: StockHistory.model_validate(value)
            for (topic, student), value in decided
            if topic == Topic.STORED_BY_NBGRADER
        }

    def of(self, student: str) -> StockHistory:
        return self.by_student.get(student) or StockHistory()

    def take_up(self, student: str, now: Timing, stamp: str) -> None:
        """Whatever differs from what we last saw is nbgrader's doing."""
        history = self.of(student)
        if (seen := history.seen) and now == seen:
            return
        is_same = seen is not None and stamp == history.stamp
        hand_in = history.hand_in if is_same else stamp
        timing = now
        if seen and is_same and now.penalties == seen.penalties:  # Those may be ours.
            timing = now._replace(penalties=history.stored.get(hand_in, Timing()).penalties)
        stored = history.stored | {hand_in: timing}
        self.update(student, stored=stored, seen=now, stamp=stamp, hand_in=hand_in)

    def update(self, student: str, **changes: object) -> None:
        history = self.of(student).model_copy(update=changes)
        if history != self.of(student):
            self.by_student[student], value = history, history.model_dump(mode="json")
            self.gradebook.decide(self.tables.assignment, Topic.STORED_BY_NBGRADER, student, value)


def plugin_penalties(root: Path, answers_file: Path, cases: Sequence[Case]) -> list[float]:
    """The plugin needs nbgrader, which is slow to import, so its answers are kept in a file."""
    known: dict[str, Any] = files.stored_json(answers_file) if answers_file.exists() else {}
    if new := [case for case in cases if repr(case) not in known]:
        known |= zip(map(repr, new), late_penalties(root, new))
        files.write(answers_file, json.dumps(known))
    return [min(max(known[repr(case)] or 0.0, 0.0), case[1]) for case in cases]
