"""A student's marks in one assessment. Every output shows these, and computes none of its own."""

from dataclasses import dataclass, field
from functools import cached_property

from autograder.files import short_hash
from autograder.rubrics import Item, Rubric
from autograder.term.evidence import Answer, Evidence, Question
from autograder.term.gradebook import NO_MARK, HandMark
from autograder.term.notes import Audience, Note


@dataclass
class Mark:
    """For one answer."""

    question: Question
    most: float
    answer: Answer
    hand: HandMark = NO_MARK
    rubric: Rubric = Rubric()  # with this class's points

    @property
    def automatic(self) -> float | None:
        """None if only a person can mark it."""
        return self.answer.score(self.most) if self.most else 0.0

    @property
    def items(self) -> list[tuple[Item, bool]]:
        """Each item with whether it was earned. Empty unless the mark was given by this rubric."""
        items, earned = self.rubric.items, self.hand.items
        return list(zip(items, map("1".__eq__, earned))) if len(items) == len(earned) else []

    @property
    def by_hand(self) -> float | None:
        if items := self.items:
            return round(sum(item.points for item, is_earned in items if is_earned), 2)
        if not self.question.points and not self.hand.most and not self.most:
            return self.hand.value  # a bonus, which an nbgrader course gives in a cell of no points
        return self.hand.out_of(self.most)

    @property
    def is_outdated(self) -> bool:
        """Whether the answer has changed since the mark or comment by hand."""
        return bool(self.most) and self.hand != NO_MARK and self.hand.answer_id != self.answer.id

    @cached_property
    def earned(self) -> float | None:
        """Before extra credit. None while it awaits a mark by hand."""
        return self.automatic if self.hand.value is None else self.by_hand

    @property
    def score(self) -> float | None:
        return round((self.earned or 0) + self.hand.extra, 2) if self.hand.extra else self.earned


@dataclass
class Standing:
    student: str
    name: str
    evidence: Evidence
    marks: dict[str, Mark]  # by question; empty for an unreadable hand-in
    notes: list[Note] = field(default_factory=list)
    names: list[str] = field(default_factory=list)  # of all who share the mark
    scale: float = 1.0  # from its own points to those of the column that it counts in

    @property
    def is_graded(self) -> bool:
        return bool(self.marks)

    @property
    def status(self) -> str:
        return "graded" if self.marks else "unreadable"

    @property
    def label(self) -> str:
        return self.name if self.name == self.student else f"{self.name} ({self.student})"

    @cached_property
    def before_penalty(self) -> float:
        return round(self.scale * sum(mark.score or 0 for mark in self.marks.values()), 2)

    @property
    def written_score(self) -> float:
        written = (mark for mark in self.marks.values() if mark.question.is_by_hand)
        return round(self.scale * sum(mark.score or 0 for mark in written), 2)

    @property
    def penalty(self) -> float:
        in_points = min(self.evidence.late_points, max(self.before_penalty, 0))
        return round(self.before_penalty * self.evidence.late_percent / 100 + in_points, 2)

    @property
    def total(self) -> float:
        return round(self.before_penalty - self.penalty, 2)

    @property
    def most(self) -> float:
        return round(self.scale * sum(mark.most for mark in self.marks.values()), 2)

    @cached_property
    def unmarked(self) -> list[str]:
        return [name for name, mark in self.marks.items() if mark.earned is None]

    @property
    def extra_credit(self) -> float:
        return round(sum(mark.hand.extra or 0 for mark in self.marks.values()), 2)

    @property
    def is_finished(self) -> bool:
        """The one rule for whether the total may leave in a file for an LMS, or in term.csv."""
        return (
            self.is_graded and not self.unmarked and not any(note.holds_back for note in self.notes)
        )

    @cached_property
    def outdated(self) -> list[str]:
        return [name for name, mark in self.marks.items() if mark.is_outdated]

    @cached_property
    def digest(self) -> str:
        """Changes with all that a page shows of it."""
        evidence, marks = self.evidence, self.marks.values()
        shown = [
            self.name,
            evidence.group,
            evidence.holders,
            evidence.time,
            evidence.late_points or evidence.late_percent,
            evidence.attempt_id,
            evidence.standard_id,
            [note.text for note in self.notes],
            self.names,
            *evidence.shows,
            self.told(Audience.FLAG),
            [(m.most, m.automatic, m.earned, *m.hand, m.items) for m in marks],
        ]
        return short_hash(shown if evidence.attempt_id else [shown, [m.answer.id for m in marks]])

    def told(self, audience: Audience) -> list[str]:
        return [note.text for note in self.notes if audience in note.audience]


Standings = dict[str, Standing]  # by student


def once_each(standings: Standings) -> Standings:
    """One standing for each readable hand-in, by its first holder: a group appears once."""
    found: Standings = {}
    for standing in standings.values():
        if standing.is_graded:
            found.setdefault(standing.evidence.holders[0], standing)
    return found
