"""From evidence, marks by hand and settings to marks. Nothing here is stored."""

from collections.abc import Iterator
from dataclasses import replace

from autograder.term.assessment import Assessment
from autograder.term.decisions import Topic
from autograder.term.folder import Term
from autograder.term.gradebook import NO_MARK, HandMark
from autograder.term.notes import Audience, Note, flag
from autograder.term.standing import Mark, Standing, Standings


def derive(term: Term, assessment: Assessment) -> Standings:
    scheme, by_hand = assessment.scheme(term), term.gradebook.hand_marks(assessment.name)
    decisions, standings = term.gradebook.decisions(assessment.name), Standings()
    for evidence in assessment.evidence(term):
        given = [by_hand[holder] for holder in evidence.holders if holder in by_hand]
        marks = {
            q.name: Mark(
                q,
                scheme.points[q.name],
                evidence.answers[q.name],
                _first(given, q.name),
                scheme.rubrics[q.name],
            )
            for q in assessment.questions
            if evidence.answers
        }
        members = map(term.people.by_id, evidence.members)
        present = [member for member in members if not member.is_removed_from(assessment.name)]
        shared = Standing("", "", evidence, marks, names=[member.name for member in present])
        shared.notes = [
            note.settled() if decisions.get(Topic.ACCEPTED, evidence.flag_id(note)) else note
            for note in (*_on_marks(shared, given), *evidence.notes, *assessment.doubts(shared))
        ]
        standings |= {one.id: replace(shared, student=one.id, name=one.name) for one in present}
    return dict(sorted(standings.items()))


def _first(given: list[dict[str, HandMark]], question: str) -> HandMark:
    return next((marks[question] for marks in given if question in marks), NO_MARK)


def _on_marks(standing: Standing, given: list[dict[str, HandMark]]) -> Iterator[Note]:
    """`given` has the marks by hand of each holder, who may have been marked apart."""

    def shares(question: str) -> set[float | None]:
        return {marks[question].out_of(1000) for marks in given if question in marks} - {None}

    marks = standing.marks
    lists = {
        "Changed since it was marked by hand": standing.outdated,
        "Members of the group were marked differently": [
            name for name in marks if given[1:] and len(shares(name)) > 1
        ],
        "The mark by hand is outside the question's points": [
            name for name, mark in marks.items() if not 0 <= (mark.by_hand or 0) <= mark.most
        ],
        "The rubric has changed since it was marked": [
            name for name, mark in marks.items() if mark.hand.items and not mark.items
        ],
    }
    for name, mark in marks.items():
        if mark.hand.doubt:
            lists.setdefault(mark.hand.doubt, []).append(name)
    for title, names in lists.items():
        if names:
            yield flag(f"{title}: {', '.join(names)}.", questions=tuple(names))
    if standing.outdated:
        told = f"Marked by hand for an earlier answer of yours: {', '.join(standing.outdated)}."
        yield Note(told, Audience.STUDENT)
