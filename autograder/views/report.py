"""`autograder report NAME`: one page to read before the next lecture."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from autograder.markup import as_html
from autograder.term.assessment import Assessment
from autograder.term.evidence import Answer, Outcome, Question
from autograder.term.folder import Term
from autograder.term.standing import Standing, Standings, once_each
from autograder.views.copied_prose import alike_prose
from autograder.views.similarity import alike_pairs
from helpers.notebook.cards import templates

BINS = 10


@dataclass
class QuestionRow:
    question: Question
    outcomes: Counter[str]
    mean_share: float | None
    homework_share: float | None  # of the same students, in the lesson that it examines
    discrimination: float | None  # correlation with the marks for the other questions


@dataclass
class WrongGroup:
    """Students whose answers to one question are wrong in the same way."""

    question: Question
    mistake: str | None
    answers: dict[str, Answer] = field(default_factory=dict)  # by student
    survived: list[str] = field(default_factory=list)  # those whose homework showed it too
    mended: list[str] = field(default_factory=list)  # whose homework showed it, and who are right

    @property
    def specimen(self) -> Answer:
        return min(self.answers.values(), key=lambda answer: len(answer.code or answer.text))


@dataclass
class ItemTable:
    """How often each item of a question's rubric was earned, under each marker."""

    question: Question
    markers: dict[str, int]  # how many answers each marked
    rows: list[tuple[str, list[float], bool]]  # the item, its shares, and whether they differ


def class_report(term: Term, assessment: Assessment, marks: Mapping[str, Standings]) -> str:
    """`marks` has every assessment's."""
    standings, points = marks[assessment.name], assessment.scheme(term).points
    graded = [standing for standing in standings.values() if standing.is_graded]
    hand_ins = list(once_each(standings).values())
    questions = [question for question in assessment.questions if points[question.name]]
    totals, most = np.array([one.total for one in graded] or [0.0]), sum(points.values())
    counts, edges = np.histogram(totals.clip(0, most), BINS, (0, most))
    page = templates("autograder.views").get_template("report.html")
    return page.render(
        assessment=assessment,
        students=len(graded),
        size=len(hand_ins),
        unreadable=len(standings) - len(graded),
        unmarked=sum(bool(standing.unmarked) for standing in graded),
        most=most,
        median=statistics.median(totals),
        mean=totals.mean(),
        spread=list(zip(edges, edges[1:], counts)) if graded else [],
        rows=[_row(question, hand_ins, marks.get(question.lesson, {})) for question in questions],
        groups=wrong_groups(hand_ins, questions, marks),
        prose=list(alike_prose(hand_ins, questions)),
        rubrics=[table for one in questions if (table := _by_marker(one, hand_ins))],
        rendered=as_html,
        pairs=alike_pairs(hand_ins, [question.name for question in questions]),
    )


def wrong_groups(
    hand_ins: Sequence[Standing], questions: Sequence[Question], marks: Mapping[str, Standings]
) -> list[WrongGroup]:
    """By misconception, and by behavior where none was recognized; commonest first."""
    groups: dict[tuple[str, str], WrongGroup] = {}

    def group_of(question: Question, way: str, mistake: str | None) -> WrongGroup:
        return groups.setdefault((question.name, way), WrongGroup(question, mistake))

    for question in questions:
        for standing in hand_ins:
            student, answer = standing.student, standing.marks[question.name].answer
            held = homework_mistakes(marks.get(question.lesson, {}).get(student), answer.exercise)
            way = answer.mistake or answer.fingerprint
            if answer.outcome is Outcome.RIGHT:
                for name in held.intersection(answer.possible_mistakes):
                    group_of(question, name, name).mended.append(student)
            elif way and answer.outcome in (Outcome.SLIP, Outcome.WRONG):
                group = group_of(question, way, answer.mistake)
                group.answers[student] = answer
                group.survived += [student] if answer.mistake in held else []
    return sorted(groups.values(), key=lambda group: -len(group.answers))


def homework_mistakes(homework: Standing | None, exercise: str | None) -> set[str]:
    """A slip in an exam is a mistake of the homework if it has that one's name."""
    answers = (mark.answer for mark in homework.marks.values()) if homework else ()
    return {one.mistake for one in answers if one.mistake and exercise in (one.exercise, None)}


def _row(question: Question, hand_ins: Sequence[Standing], homework: Standings) -> QuestionRow:
    marks = [(standing, standing.marks[question.name]) for standing in hand_ins]
    scored = [(standing, mark) for standing, mark in marks if mark.score is not None]
    own = np.array([mark.score for _, mark in scored], dtype=float)
    rest = np.array([standing.before_penalty for standing, _ in scored]) - own
    varies = len(scored) > 2 and own.std() > 1e-9 and rest.std() > 1e-9
    shares = [_machine_share(homework[one.student]) for one in hand_ins if one.student in homework]
    return QuestionRow(
        question,
        Counter("by_hand" if m.by_hand is not None else m.answer.outcome for _, m in marks),
        mean_share=float(own.mean()) / scored[0][1].most if scored else None,
        homework_share=statistics.fmean(shares) if shares else None,
        discrimination=float(np.corrcoef(own, rest)[0, 1]) if varies else None,
    )


def _by_marker(question: Question, hand_ins: Sequence[Standing]) -> ItemTable | None:
    marks = [mark for standing in hand_ins if (mark := standing.marks[question.name]).items]
    if not marks:
        return None
    earned = defaultdict(list)
    for mark in marks:
        earned[mark.hand.marker or "at the desk"].append([was for _, was in mark.items])
    shares = np.array([np.mean(rows, axis=0) for rows in earned.values()])
    sizes = np.array([len(rows) for rows in earned.values()])
    rows = []
    for item, own in zip(marks[0].rubric.items, shares.T):
        high, low, pooled = own.argmax(), own.argmin(), np.average(own, weights=sizes)
        error = np.sqrt(pooled * (1 - pooled) * (1 / sizes[high] + 1 / sizes[low]))
        rows.append((item.text, own.tolist(), bool(own[high] - own[low] > 2 * error)))
    return ItemTable(question, dict(zip(earned, sizes.tolist())), rows)


def _machine_share(standing: Standing) -> float:
    marks = [mark for mark in standing.marks.values() if not mark.question.is_by_hand]
    return sum(mark.score or 0 for mark in marks) / (sum(mark.most for mark in marks) or 1)
