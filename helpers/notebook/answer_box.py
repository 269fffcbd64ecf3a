"""A problem on the screen: its question, the box and buttons, and the verdict."""

import json
from typing import Any

from helpers.notebook import cards
from helpers.notebook.attempts import Drill, Round, VariantAttempt
from helpers.notebook.live import can_be_live, live_box, show_live


class AnswerBox:
    """The page sends one message for each press: the button, the text, and the screen it was on.

    A stock text box and stock buttons report separately and in no fixed order, so that a press
    could meet half an answer, or the next question.
    """

    def __init__(self, problems: Drill | Round) -> None:
        self.problems = problems
        self._box: Any = None
        self._drawn: VariantAttempt | None = None
        self._screen = self._first_screen = 0  # the latest, and the first with this question

    def show(self) -> None:
        """Each cell that shows this box shows the same question."""
        question = self.problems.question()
        if not can_be_live():
            cards.show_card(question)
            return
        self._box = self._box or self._new_box()
        self.redraw()
        still = question
        if attempt := self.problems.attempt:
            still = question | {"text/html": question["text/html"] + attempt.without_a_box()}
        show_live(self._box, still, "the problem and its answer box")

    def redraw(self) -> None:
        if self._box is None:
            return
        self._screen += 1
        if (attempt := self.problems.attempt) is not self._drawn:
            self._drawn, self._first_screen = attempt, self._screen
        self._box.children[0].value = cards.render(
            "answer_box.html",
            question=self.problems.question()["text/html"],
            attempt=attempt,
            onward=self.problems.onward,
            screen=self._screen,
        )

    def _new_box(self) -> Any:
        import ipywidgets

        mailbox = ipywidgets.Text(layout={"display": "none"})
        mailbox.add_class("mmm-mailbox")
        mailbox.observe(lambda change: self._on_press(**json.loads(change.new)), names="value")
        return live_box(ipywidgets.HTML(), mailbox)

    def _on_press(self, button: str, typed: str, screen: int, nonce: float) -> None:
        if button == "onward":
            if screen == self._screen:  # A double click moves on once.
                self.problems.move_on(typed)
        elif screen >= self._first_screen and self.problems.attempt:
            self.problems.attempt.respond(typed, gives_up=button == "steps")
        self.redraw()
