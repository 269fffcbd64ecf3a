"""Attempts at problems: at one problem again and again, or at a mixed round."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from helpers.notebook import cards
from helpers.notebook.cards import Card
from helpers.notebook.session import grading_mode, session_file
from helpers.problems import rendering
from helpers.problems.marking import Judgment, mark
from helpers.problems.record import PracticeRecord, deal, standing
from helpers.problems.variant import Variant

ROUND = 5
REVIEW = "review()"  # a place, beside the problems' names


def last_shown(record: PracticeRecord, place: str) -> tuple[str, int]:
    """The problem and number last shown in that place of this notebook; ("", 0) for none."""
    return record.last_shown(f"{session_file().name}: {place}") or ("", 0)


def note_shown(record: PracticeRecord, place: str, attempt: "VariantAttempt | None") -> None:
    name, number = (attempt.name, attempt.number) if attempt else ("", 0)
    if not grading_mode():
        record.note_shown(f"{session_file().name}: {place}", name, number)


@dataclass(eq=False)
class VariantAttempt:
    """At one variant, by its number from 1. Past the last stored variant they begin again."""

    record: PracticeRecord
    variants: list[Variant]
    number: int
    lead: str = ""  # in a round; a problem on its own is "By hand"
    was_right: bool | None = None  # of the first answer
    typed: str = ""  # the text that `response` is about
    response: Card | None = None

    @property
    def variant(self) -> Variant:
        return self.variants[(self.number - 1) % len(self.variants)]

    @property
    def name(self) -> str:
        return self.variant.problem

    @property
    def call(self) -> str:
        if self.lead:
            return 'review(answer="...")'
        return f'problem("{self.name}", answer="...", variant={self.number})'

    def question(self) -> Card:
        return _card("problem", variant=self.variant, lead=self.lead or "By hand", call=self.call)

    def without_a_box(self) -> str:
        return cards.render("without_a_box.html", call=self.call)

    def is_unmarked(self, typed: str) -> bool:
        """Whether moving on would throw away a first answer."""
        return self.was_right is None and typed.strip() not in ("", self.typed.strip())

    def respond(self, typed: str, gives_up: bool = False) -> Card:
        """Giving up counts as a miss, unless the box holds an answer."""
        marked = mark(self.variant, typed)
        is_answer = marked.outcome not in ("blank", "unreadable")
        if gives_up := gives_up and not is_answer:
            marked = Judgment("wrong")
        if (is_answer or gives_up) and self.was_right is None:
            self.was_right = marked.outcome == "right"
            if self.number > self.record.answered(self.name):
                self.record.note(self.name, self.was_right, date.today(), self.number)
        quoted = typed.strip() if is_answer else ""
        self.typed = typed
        self.response = _card(
            "worked", variant=self.variant, mark=marked, gave_up=gives_up, typed=quoted
        )
        return self.response


class Drill:
    """One problem, with new numbers on request."""

    onward = "Another"  # the label of the button that calls `move_on`

    def __init__(self, attempt: VariantAttempt) -> None:
        self.attempt = attempt
        note_shown(attempt.record, attempt.name, attempt)

    def question(self) -> Card:
        return self.attempt.question()

    def move_on(self, typed: str) -> None:
        old = self.attempt
        if old.is_unmarked(typed):
            advice = "Press Check to have it marked, or Another again to leave it."
            old.typed = typed
            old.response = cards.message("Your answer is not marked yet.", advice)
            return
        number = max(old.number, old.record.answered(old.name)) + 1
        self.attempt = VariantAttempt(old.record, old.variants, number)
        note_shown(old.record, old.name, self.attempt)


class Round:
    """Problems from several lessons, each of which gives its variants by problem."""

    def __init__(self, record: PracticeRecord, lessons: list[dict[str, list[Variant]]]) -> None:
        self.record, self.lessons = record, lessons
        self.problems = {name: variants for one in lessons for name, variants in one.items()}
        self._deal()

    @property
    def attempt(self) -> VariantAttempt | None:
        """None once the round is over."""
        return self.attempts[self.position] if self.position < len(self.attempts) else None

    @property
    def onward(self) -> str:
        return "Next" if self.attempt else "Another round"

    def question(self) -> Card:
        if self.attempt:
            return cards.joined(*self.preface * (self.position == 0), self.attempt.question())
        results = [each.was_right for each in self.attempts if each.was_right is not None]
        skipped = len(self.attempts) - len(results)
        title = f"Round over: {sum(results)} of {len(results)} right"
        return self._summary(f"{title}, {skipped} skipped" if skipped else title)

    def move_on(self, typed: str) -> None:
        """An answer that is not marked yet is marked, and stays on the screen."""
        if self.attempt is None:
            self._deal()
        elif self.attempt.is_unmarked(typed):
            self.attempt.respond(typed)
        else:
            self.position += 1
            note_shown(self.record, REVIEW, self.attempt)

    def _deal(self) -> None:
        histories = self.record.read()
        names = deal([list(one) for one in self.lessons], histories, date.today(), ROUND)
        self.attempts = [
            VariantAttempt(
                self.record,
                self.problems[name],
                self.record.answered(name) + 1,
                lead=f"Review, {place} of {len(names)}",
            )
            for place, name in enumerate(names, start=1)
        ]
        has_begun = self.problems.keys() & histories
        self.position, self.preface = 0, [self._summary("Before this round")] if has_begun else []
        note_shown(self.record, REVIEW, self.attempt)

    def _summary(self, title: str) -> Card:
        titles = {name: variants[0].title for name, variants in self.problems.items()}
        histories = self.record.read()
        groups = standing(titles, histories, date.today())
        return _card("standing", title=title, groups=groups, untried=len(titles.keys() - histories))


def _card(name: str, **fields: Any) -> Card:
    return cards.as_output(name, rendering=rendering, **fields)
