"""What a student wrote for one problem, on their own paper."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from autograder.files import short_hash
from autograder.kinds.exam.folder import Asked
from autograder.kinds.exam.rendering import macro
from autograder.kinds.exam.scans.sight import Sight
from autograder.kinds.exam.scans.store import Scan
from autograder.term.evidence import NOT_THE_KEY, Answer, Outcome, ReadingOption
from helpers.problems.marking import Judgment, mark
from helpers.problems.variant import Variant

NO_ANSWER = ("-", "–", "—", "blank")


@dataclass
class OnPaper:
    """Where an answer is."""

    id: str
    paper: str
    sight: Sight | None
    extras: Sequence[Scan]  # further pages of the student's working
    is_lost: bool  # Its page is missing. Not so if the paper was typed in and never scanned.


@dataclass(kw_only=True)
class PaperAnswer(Answer):
    """An answer on paper. An open question uses this class itself."""

    place: OnPaper
    asked: Asked

    @cached_property
    def id(self) -> str:
        return self.place.id

    @property
    def is_for_the_desk(self) -> bool:
        """An answer on a missing page is left out, so that Enter cannot mark it right unseen."""
        return bool(self.place.sight) or (self.share is None and not self.place.is_lost)

    def for_student(self, score: float | None, most: float) -> Markup:
        return macro("answer.html", "open_for_student")(self, score, most)

    def for_marker(self) -> Markup:
        return macro("answer.html", "open_for_marker")(self)

    def background(self, extras: list[Markup]) -> list[Markup]:
        """What a marker may want beside it, given the further pages of working."""
        return extras

    def for_staff(self) -> Iterator[str]:
        if self.place.sight:
            yield f"Scanned in {self.place.sight.page.scan.label}."


@dataclass(kw_only=True)
class BoxAnswer(PaperAnswer):
    """Its `text` is what a person says is in the box, which is marked against the paper's key."""

    asked: Variant
    slip_share: float
    practiced_in: str  # the number of the lesson where students can open it, if there is one

    def __post_init__(self) -> None:
        self.exercise = self.asked.exercise
        self.possible_mistakes = [slip.name for slip in self.asked.slips]
        self.judgment = judge_typed(self.asked, self.text) if self.text else None
        if self.judgment and self.judgment.outcome != "unreadable":
            self.outcome, self.mistake = Outcome(self.judgment.outcome), self.judgment.slip or None
            self.share = {Outcome.RIGHT: 1.0, Outcome.SLIP: self.slip_share}.get(self.outcome, 0.0)

    @property
    def message(self) -> str:
        return self.judgment.message if self.judgment else ""

    @property
    def is_verbatim(self) -> bool:
        """A marker who picks the key or a slip says what was meant, and not how it is spelled."""
        return self.text not in (NOT_THE_KEY, *(one.text for one in self.reading_options()))

    @property
    def has_words(self) -> bool:
        return self.text.lower() not in ("", NOT_THE_KEY, *NO_ANSWER)

    @property
    def looks_right(self) -> bool:
        sight = self.place.sight
        return sight is not None and mark(self.asked, sight.guess).outcome == "right"

    def for_student(self, score: float | None, most: float) -> Markup:
        return macro("answer.html", "for_student")(self, score, most)

    def for_marker(self) -> Markup:
        return macro("answer.html", "for_marker")(self)

    def reading_options(self) -> list[ReadingOption]:
        slips = (ReadingOption(one.typed, one.name, self.slip_share) for one in self.asked.slips)
        return [ReadingOption(self.asked.typed, "right", 1.0), *slips]

    def may_be_read_as(self, typed: str) -> bool:
        """It may if nothing readable is stored, or if it is only spelled anew (2/3 for 0.67)."""
        was = judge_typed(self.asked, self.text)
        is_respelled = was.outcome != "wrong" and was == judge_typed(self.asked, typed)
        return self.outcome is Outcome.OPEN or is_respelled

    def as_example(self) -> Markup:
        return macro("answer.html", "as_example")(self)

    def background(self, extras: list[Markup]) -> list[Markup]:
        sight = self.place.sight
        working = [macro("answer.html", "working")(sight)] if sight and sight.box else []
        return [*working, *extras, macro("answer.html", "worked")(self)]

    def for_staff(self) -> Iterator[str]:
        yield from super().for_staff()
        if self.judgment:
            yield f"Read as {self.text!r}; the key is {self.asked.typed}. {self.message}".rstrip()


def judge_typed(variant: Variant, typed: str) -> Judgment:
    if typed.lower() == NOT_THE_KEY:
        return Judgment("wrong")
    return mark(variant, "" if typed.lower() in NO_ANSWER else typed)


def answer_id(paper: str, asked: Asked, scan: Scan | None = None) -> str:
    """Without a scan it stands for the sheet of paper itself, however that is read."""
    return "x" + short_hash([paper, asked.fingerprint, scan and scan.id])[:10]
