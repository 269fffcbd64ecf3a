"""Store what was done at the desk. Each change says what it replaces, so a stale tab is refused."""

from typing import Annotated

from pydantic import BaseModel, Field, JsonValue

from autograder.term.decisions import Topic
from autograder.term.gradebook import NO_MARK, Gradebook, HandMark
from helpers.limits import WRITTEN_ANSWER_TEXT


class Stale(Exception):
    pass


class TypedMark(BaseModel):
    """A `HandMark`, as the page may send it."""

    value: Annotated[float, Field(allow_inf_nan=False)] | None
    most: float = Field(ge=0, allow_inf_nan=False)
    extra: Annotated[float, Field(allow_inf_nan=False)] | None
    comment: str = Field(max_length=WRITTEN_ANSWER_TEXT)
    answer_id: str = Field(alias="answer")  # as assistants' browsers have stored it
    items: str = Field(pattern="^[01]*$")
    marker: str
    doubt: str
    reading: str = Field(max_length=WRITTEN_ANSWER_TEXT)

    def stored(self) -> HandMark:
        return HandMark(**dict(self))


def mark_json(mark: HandMark) -> dict[str, JsonValue]:
    """As `TypedMark` reads it."""
    return {key.removesuffix("_id"): value for key, value in mark._asdict().items()}


class MarkChange(BaseModel):
    question: str
    student: str
    before: TypedMark
    after: TypedMark


class DecisionChange(BaseModel):
    topic: Topic
    subject: str
    before: JsonValue
    after: JsonValue


class Changes(BaseModel):
    assessment: str
    changes: list[MarkChange | DecisionChange]

    def store(self, gradebook: Gradebook) -> None:
        """Call it inside a transaction, which `Stale` then rolls back."""
        name = self.assessment
        marks, decisions = gradebook.hand_marks(name), gradebook.decisions(name)
        for change in self.changes:
            if isinstance(change, DecisionChange):
                if decisions.get(change.topic, change.subject) != change.before:
                    raise Stale
                gradebook.decide(name, change.topic, change.subject, change.after)
            elif marks[change.student].get(change.question, NO_MARK) != change.before.stored():
                raise Stale
            else:
                gradebook.give(name, [change.student], change.question, change.after.stored())
