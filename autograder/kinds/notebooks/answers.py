"""The answers in one attempt, in the form that marks and pages are made from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from markupsafe import Markup

from autograder.kinds.notebooks.results import Result
from autograder.kinds.notebooks.standard import Standard
from autograder.markup import with_pictures
from autograder.term.evidence import Answer, Outcome
from helpers.judging.kinds import Kind, Trait
from helpers.judging.verdict import Verdict
from helpers.notebook.cards import templates


@dataclass(kw_only=True)
class CodeAnswer(Answer):
    verdict: Verdict
    standard: Standard
    for_staff_alone: str = ""

    @property
    def message(self) -> str:
        return " ".join([self.verdict.message, *self.verdict.notes]).strip()

    @property
    def summary(self) -> str:
        return self.verdict.message

    @property
    def is_commonplace(self) -> bool:
        verdict = self.verdict
        return bool(self.mistake) or verdict.kind.has(Trait.COMMONPLACE) or not verdict.fingerprint

    def score(self, points: float) -> float | None:
        return self.verdict.score(points)

    def for_student(self, score: float | None, most: float) -> Markup:
        return _macro("for_student")(self, self.standard.suite(self.verdict.exercise), most)

    def for_marker(self) -> Markup:
        return _macro("for_marker")(self)

    def as_example(self) -> Markup:
        return _macro("as_example")(self, self.standard.suite(self.verdict.exercise))

    def for_staff(self) -> Iterator[str]:
        yield from (self.verdict.message, *self.verdict.notes, self.for_staff_alone)
        if shown := self.verdict.example:
            yield from shown.lines()


class UnrunAnswer(CodeAnswer):
    """Its test needs what graded code may not have. It has a share only if nbgrader ran it."""

    @property
    def message(self) -> str:
        if self.share is None:
            return self.verdict.message
        return "" if self.share == 1 else "The test does not give full marks."

    @property
    def is_commonplace(self) -> bool:
        return True

    def score(self, points: float) -> float | None:
        return None if self.share is None else self.share * points

    def for_staff(self) -> Iterator[str]:
        yield self.for_staff_alone
        yield "" if self.share is None else "The mark is from `nbgrader autograde`."


class UnfoundAnswer(Answer):
    """Its place in the notebook could not be told, so a marker has to open the original."""

    def for_student(self, score: float | None, most: float) -> Markup:
        return with_pictures("It could not be singled out here. See your notebook.", self.pictures)

    def for_marker(self) -> Markup:
        return with_pictures("*It could not be singled out. Look in the notebook.*", self.pictures)


def answers_in(result: Result, standard: Standard) -> dict[str, Answer]:
    if not result.is_graded:
        return {}
    return {q.name: _answer(q.name, result, standard) for q in standard.questions}


def _answer(question: str, result: Result, standard: Standard) -> Answer:
    if verdict := result.verdicts.get(question):
        is_unrun = verdict.kind is Kind.NOT_RUN
        return (UnrunAnswer if is_unrun else CodeAnswer)(
            outcome=Outcome.OPEN if is_unrun else _outcome(verdict),
            share=None if is_unrun else verdict.share,
            code=result.work.code.get(question, ""),
            mistake=verdict.mistake,
            fingerprint=verdict.fingerprint or f"{verdict.kind} {verdict.detail}",
            exercise=question,
            verdict=verdict,
            standard=standard,
            for_staff_alone=result.for_staff.get(question, ""),
        )
    text, pictures = result.work.written.get(question), result.work.pictures.get(question, ())
    if text is None:
        return UnfoundAnswer(pictures=pictures)
    return Answer(text=text, pictures=pictures) if text or pictures else Answer(Outcome.BLANK, 0.0)


def _outcome(verdict: Verdict) -> Outcome:
    if verdict.passed or verdict.is_untried:
        return Outcome.RIGHT if verdict.passed else Outcome.BLANK
    return Outcome.SLIP if verdict.mistake else Outcome.WRONG


def _macro(name: str) -> Callable[..., Markup]:
    module = templates("autograder.kinds.notebooks").get_template("code_answer.html").module
    return getattr(module, name)
