"""A pile is one question's answers across the class. A stack is those in it that are identical."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from autograder.desk.changes import mark_json
from autograder.desk.likeness import in_order_of_likeness
from autograder.files import short_hash
from autograder.markup import as_html
from autograder.term.assessment import Assessment
from autograder.term.decisions import Topic
from autograder.term.evidence import Question
from autograder.term.folder import Term
from autograder.term.gradebook import NO_MARK, HandMarks
from autograder.term.standing import Mark, Standing, Standings, once_each

Json = dict[str, Any]  # The shapes are in static/types.d.ts.


@dataclass
class Stack:
    assessment: Assessment
    question: Question
    standings: list[Standing]  # one for each hand-in

    @property
    def mark(self) -> Mark:
        return self.standings[0].marks[self.question.name]

    @property
    def key(self) -> str:
        names = [self.assessment.name, self.question.name, self.standings[0].student]
        return short_hash([*names, self.mark.answer.id, self.mark.hand.reading])

    def as_json(self, by_hand: HandMarks) -> Json:
        mark, name = self.mark, self.question.name
        return {
            "key": self.key,
            "answer": mark.answer.id,
            "looksRight": mark.answer.looks_right,
            "readings": [reading._asdict() for reading in mark.answer.reading_options()],
            "scored": {mark.hand.reading: mark.automatic},
            "names": [", ".join(standing.names) for standing in self.standings],
            "owners": [owner for one in self.standings for owner in owners(one, name, by_hand)],
        }

    def body(self) -> Json:
        """What takes time to make and room to keep, so the desk asks for it when it is near."""
        background = self.assessment.background(self.standings[0], self.question)
        return {"answer": self.mark.answer.for_marker(), "background": list(background)}


def owners(standing: Standing, question: str, by_hand: HandMarks) -> list[Json]:
    """The rows of the gradebook that hold this mark. The one that counts comes first."""
    holders = sorted(standing.evidence.holders, key=lambda one: question not in by_hand[one])
    return [
        {
            "student": holder,
            "shownAs": standing.student,
            "mark": mark_json(by_hand[holder].get(question, NO_MARK)),
        }
        for holder in holders
    ]


def is_waiting(mark: Mark) -> bool:
    return mark.earned is None or mark.is_outdated or bool(mark.hand.doubt)


def in_pile(standings: Standings, question: Question) -> list[Standing]:
    marks = ((one, one.marks[question.name]) for one in once_each(standings).values())
    return [
        standing
        for standing, mark in marks
        if mark.most
        and (mark.answer.is_for_the_desk or (question.is_by_hand and mark.hand != NO_MARK))
    ]


def stacks_of(assessment: Assessment, question: Question, standings: Standings) -> list[Stack]:
    """Identical answers that already have different marks stay apart, side by side."""
    alike: dict[object, list[Standing]] = defaultdict(list)
    for standing in in_pile(standings, question):
        mark = standing.marks[question.name]
        can_be_compared = (mark.answer.text or mark.answer.pictures) and not assessment.is_on_paper
        same = (
            (mark.answer.id, mark.hand._replace(marker="")) if can_be_compared else standing.student
        )
        alike[same].append(standing)
    stacks = [Stack(assessment, question, some) for some in alike.values()]
    if assessment.is_on_paper:
        return sorted(stacks, key=lambda stack: not stack.mark.answer.looks_right)
    return [stacks[at] for at in in_order_of_likeness([one.mark.answer.text for one in stacks])]


def pile_json(term: Term, assessment: Assessment, question: Question, stacks: list[Stack]) -> Json:
    scheme, by_hand = assessment.scheme(term), term.gradebook.hand_marks(assessment.name)
    rubric, chosen = scheme.rubrics[question.name], term.settings.of(assessment.name)
    return {
        **question_json(assessment, question),
        "prompt": as_html(question.prompt),
        "model": as_html(question.model_answer),
        "most": scheme.points[question.name],
        "items": [{"html": as_html(item.text), "points": item.points} for item in rubric.items],
        "advice": as_html(rubric.advice),
        "itemPoints": term.gradebook.decisions(assessment.name).get(
            Topic.ITEM_POINTS, question.name
        ),
        "pointsInSettings": chosen.worth(question.name, question.points, question.is_by_hand),
        "stacks": [stack.as_json(by_hand) for stack in stacks],
    }


def question_json(assessment: Assessment, question: Question) -> Json:
    return {
        "assessment": assessment.name,
        "assessmentTitle": assessment.title,
        "question": question.name,
        "title": ": ".join(filter(None, (question.title, question.topic))),
    }
