"""What the page can ask of a class. Each answer is worked out afresh, so other commands may run."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from autograder.course import Course
from autograder.desk.cases import loose_case, student_case
from autograder.desk.changes import Changes, DecisionChange
from autograder.desk.piles import (
    Json,
    Stack,
    in_pile,
    is_waiting,
    pile_json,
    question_json,
    stacks_of,
)
from autograder.errors import UserError
from autograder.opening import gradebook_of, looking_at
from autograder.term.assessment import Assessment
from autograder.term.folder import Term
from autograder.term.marks import derive
from autograder.term.people import EVERYTHING
from autograder.term.standing import Standing
from autograder.views.account import account


@dataclass
class Desk:
    course: Course
    root: Path
    only: str | None  # the one assessment that it was opened for
    _stacks: dict[str, Stack] = field(default_factory=dict)  # of the piles last sent, by key

    def overview(self) -> Json:
        with looking_at(self.course, self.root) as term:
            wanted = (one for one in term.assessments if self.only in (None, one.name))
            return {"assessments": [_progress(term, one) for one in wanted if one.has_work]}

    def people(self) -> Json:
        with looking_at(self.course, self.root) as term:
            present = (one for one in term.people.everyone if EVERYTHING not in one.removed)
            return {"people": [{"id": one.id, "label": one.label} for one in present if one.id]}

    def pile(self, assessment: str, question: str) -> Json:
        with looking_at(self.course, self.root) as term:
            found = term.with_work(assessment)
            asked = next((one for one in found.questions if one.name == question), None)
            if not asked:
                raise UserError(f"{found.name} has no question {question}.")
            stacks = stacks_of(found, asked, derive(term, found))
            others = {
                k: one for k, one in self._stacks.items() if one.assessment.name == found.name
            }
            self._stacks = others | {stack.key: stack for stack in stacks}
            return pile_json(term, found, asked, stacks)

    def body(self, assessment: str, question: str, key: str) -> Json:
        if key not in self._stacks:
            self.pile(assessment, question)
        if key not in self._stacks:
            raise UserError("This answer has changed since the page was loaded.")
        return self._stacks[key].body()

    def student(self, assessment: str, student: str) -> Json:
        with self._standing(assessment, student) as (term, found, standing):
            return student_case(term, found, standing)

    def account(self, assessment: str, student: str) -> Json:
        """Apart from `student`, since it runs the student's wrong answers again."""
        with self._standing(assessment, student) as (term, found, standing):
            return {"text": "\n".join(account(term, found, standing, unconfined=False))}

    def work(self, assessment: str, student: str) -> Json:
        with self._standing(assessment, student) as (_, found, standing):
            return {"html": found.whole_work(standing)}

    def loose(self, assessment: str, loose: str) -> Json:
        with looking_at(self.course, self.root) as term:
            found = term.with_work(assessment)
            for loose_end in found.loose_ends(term):
                if loose_end.id == loose:
                    return loose_case(term, found, loose_end)
        raise UserError("This has been settled.")

    def store(self, changes: Changes) -> None:
        if not any(isinstance(change, DecisionChange) for change in changes.changes):
            with gradebook_of(self.root) as gradebook, gradebook.exclusively():
                changes.store(gradebook)
            return
        with looking_at(self.course, self.root) as term, term.gradebook.exclusively():
            changes.store(term.gradebook)
            try:  # A decision that no marks can be derived from must never be kept.
                derive(term, term.with_work(changes.assessment))
            except (ValueError, TypeError, LookupError) as error:
                raise UserError(f"That cannot be used: {error}.") from None

    @contextmanager
    def _standing(
        self, assessment: str, student: str
    ) -> Iterator[tuple[Term, Assessment, Standing]]:
        with looking_at(self.course, self.root) as term:
            found = term.with_work(assessment)
            if not (standing := derive(term, found).get(student)):
                raise UserError(f"{term.people.by_id(student).label} has no work in {found.title}.")
            yield term, found, standing


def _progress(term: Term, assessment: Assessment) -> Json:
    standings, piles = derive(term, assessment), []
    for question in assessment.questions:
        if marks := [standing.marks[question.name] for standing in in_pile(standings, question)]:
            counts = {"size": len(marks), "waiting": sum(map(is_waiting, marks))}
            piles.append(question_json(assessment, question) | counts)
    flagged = {
        standing.evidence.holders[0]: {
            "student": standing.student,
            "label": standing.label,
            "why": flags[0].text,
        }
        for standing in reversed(standings.values())
        if (flags := [note for note in standing.notes if note.is_flag])
    }
    loose = [
        {"loose": one.id, "label": one.title, "why": one.why} for one in assessment.loose_ends(term)
    ]
    return {
        "name": assessment.name,
        "title": assessment.title,
        "piles": piles,
        "looks": [*loose, *reversed(flagged.values())],
        "students": [{"id": one.student, "label": one.label} for one in standings.values()],
    }
