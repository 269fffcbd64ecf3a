"""Questions, and what students answered. All kinds of assessment describe their work in these."""

import hashlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from markupsafe import Markup

from autograder.files import short_hash
from autograder.markup import with_pictures
from autograder.term.notes import Note

NOT_THE_KEY = "wrong"  # the reading of an answer that a marker has seen and not typed out


@dataclass(frozen=True)
class Question:
    name: str  # as typed in the settings and in a sheet of marks
    title: str  # as pages show it
    points: float  # unless the settings give others
    is_by_hand: bool = False
    rubric: str = ""  # Markdown
    prompt: str = ""  # Markdown, as is the model answer, which only markers see
    model_answer: str = ""
    lesson: str = ""  # the earlier homework that it examines
    topic: str = ""  # what it is about, where the title does not say
    alias: str = ""  # a second name by which a sheet may call it


class Outcome(StrEnum):
    """What the machine made of an answer."""

    RIGHT = "right"
    SLIP = "slip"  # wrong in a way that has a name
    WRONG = "wrong"
    BLANK = "blank"
    OPEN = "open"  # Only a person can tell.


class ReadingOption(NamedTuple):
    """What a marker may say is written on a paper."""

    text: str  # as it would be typed
    label: str
    share: float  # of the question's points


@dataclass
class Answer:
    """An answer to one question. This base class is prose that a person marks."""

    outcome: Outcome = Outcome.OPEN
    share: float | None = None  # of the question's points; None if the machine gives no mark
    text: str = ""  # Markdown
    code: str = ""
    pictures: Sequence[str] = ()  # as data URIs
    mistake: str | None = None  # the name of the misconception that it shows
    fingerprint: str = ""  # equal for answers that are wrong in the same way
    exercise: str | None = None  # the exercise of the course that it is an answer to, or mirrors
    possible_mistakes: Collection[str] = ()  # those that it would have shown, were they held

    @cached_property
    def id(self) -> str:
        """Changes when the answer does, spacing aside. A letter keeps it text in a spreadsheet."""
        whole = "".join([*(self.code or self.text).split(), *self.pictures])
        return "x" + hashlib.sha256(whole.encode(errors="replace")).hexdigest()[:10]

    @property
    def message(self) -> str:
        """What the machine tells the student."""
        return ""

    @property
    def summary(self) -> str:
        """What is true of all answers that are wrong in this way."""
        return "An example"

    @property
    def is_commonplace(self) -> bool:
        """Whether students who work apart are often wrong in this way."""
        return self.mistake is not None

    def score(self, points: float) -> float | None:
        return None if self.share is None else round(self.share * points, 2)

    def for_student(self, score: float | None, most: float) -> Markup:
        """The body of its card on the student's page."""
        return with_pictures(self.text or "No response." * (not self.pictures), self.pictures)

    @property
    def is_for_the_desk(self) -> bool:
        """Whether a person has to see it, even if someone has marked it since."""
        return self.share is None

    def for_marker(self) -> Markup:
        """What the desk shows. It must not name the student, or load anything."""
        return self.for_student(None, 0)

    def reading_options(self) -> Sequence[ReadingOption]:
        """For an answer on paper: the key first, then the known slips."""
        return ()

    @property
    def looks_right(self) -> bool:
        """A machine's guess at an answer on paper. It sorts the pile, and never gives a mark."""
        return False

    def may_be_read_as(self, typed: str) -> bool:
        """Whether this reading may replace the stored one without `--overwrite`."""
        return False

    def as_example(self) -> Markup:
        """For the class report, where it stands for all that are wrong in the same way."""
        return with_pictures(self.text, self.pictures)

    def for_staff(self) -> Iterator[str]:
        """Lines for `autograder show`."""
        return iter(())


@dataclass
class Evidence:
    """What one student, or one group, is marked on in one assessment."""

    members: list[str]  # the ids of those who get the mark
    answers: Mapping[str, Answer]  # by question; empty if nothing could be read
    holders: list[str] = field(default_factory=list)  # the ids that it is stored under
    group: str = ""
    notes: list[Note] = field(default_factory=list)
    time: datetime | None = None
    late_percent: float = 0.0
    late_points: float = 0.0  # a penalty that does not depend on the marks
    attempt_id: str = ""  # where a student may hand in several times, that of the one that counts
    standard_id: str = ""  # of the tests that judged it
    shows: Sequence[str] = ()  # the ids of the scans on its page

    def __post_init__(self) -> None:
        self.holders = self.holders or self.members

    def flag_id(self, note: Note) -> str:
        """A flag that was accepted comes back if its words or the attempt change."""
        return short_hash([self.attempt_id or min(self.holders), note.text])

    def returned(self, student: str, page: str) -> tuple[str, bytes]:
        """The name and the content of the student's page in the zip for an LMS."""
        return f"{student}.html", page.encode(errors="replace")
