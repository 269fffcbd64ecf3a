"""Work out who sat which paper, and which edition, from a sheet of typed answers."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from autograder.errors import UserError
from autograder.kinds.exam.answers import NO_ANSWER, judge_typed
from autograder.kinds.exam.folder import Edition, Editions, ExamFolder, Paper, Sitting
from autograder.kinds.exam.sitters import Sitters
from autograder.term.entries import Refused, SheetEntry, SheetImport, question_called
from autograder.term.evidence import Question
from autograder.term.folder import Term
from helpers.problems.variant import Variant

TELLING_GAIN = 3  # more right answers by another paper's key, which chance seldom gives
MOST_SUSPECTS = 50  # Each is marked against every key.

Typed = Mapping[str, str]  # by the problem's number


def admit_sitters(
    term: Term,
    folder: ExamFolder,
    history: Editions,
    questions: Sequence[Question],
    scanned: Mapping[str, str],
    entries: Sequence[SheetEntry],
    intake: SheetImport,
) -> list[SheetEntry]:
    """Returns the entries that were understood, each with its student's id.

    `scanned` has the paper of each student whose pages have been placed.
    """
    edition, sittings = history.edition, folder.sittings.by_student
    papers = {student: sitting.paper for student, sitting in sittings.items()} | {**scanned}
    by_student = _by_student(Sitters(term, edition), papers, questions, entries, intake)
    understood, by_hand, suspects = [], term.gradebook.hand_marks(folder.name), 0
    gains = Counter[int]()  # of the whole sheet, by each other edition's keys
    for student, own in by_student.items():
        paper = own[0].paper
        moved = f"has paper {papers.get(student)}, not {paper}"
        if not intake.agree(student, own, lambda entry: entry.paper) or not (
            papers.get(student, paper) == paper or intake.may_replace(student, moved, own[0])
        ):
            continue
        understood += own
        if scanned.get(student) == paper and all(entry.answer_id for entry in own):
            continue  # An assistant's marks belong to the scans, and go where those go.
        stored = {number: mark.reading for number, mark in by_hand[student].items() if mark.reading}
        typed = {entry.question: entry.answer for entry in own if entry.answer}
        typed = stored | typed if intake.overwrite else typed | stored
        sitting = sittings[student] = Sitting(paper=paper)
        if student not in scanned:
            for number, (gain, differs) in _by_edition(folder, history, typed, paper).items():
                gains[number] += gain
                sitting.fits = f"edition {number}" if differs and gain >= 0 else sitting.fits
        if _is_poor(_telling(folder.paper(edition, paper), typed)):
            suspects += 1
            other = _fitting(folder, edition, typed, paper) if suspects <= MOST_SUSPECTS else ""
            sitting.fits = f"paper {other}" if other else sitting.fits
    for number, gain in gains.most_common(1):
        if gain >= TELLING_GAIN:
            raise UserError(
                f"These answers fit edition {number} of {folder.name}, and it is now edition "
                f"{history.current}, so none was taken in. If the papers' footers say edition "
                f"{number}, put its problems back in exam.toml and run `autograder exam "
                f"{folder.name}` first. They are: {history.editions[number - 1].contents}."
            )
    folder.save_sittings()
    sat = {*scanned.values(), *(sitting.paper for sitting in sittings.values())}
    intake.lists["No answers yet, so no mark"] += (
        paper
        for paper, name in edition.students.items()
        if name and paper not in sat and not history.counts_as
        if not term.people.by_id(paper).is_removed_from(folder.name)
    )
    return understood


def _by_student(
    sitters: Sitters,
    papers: Mapping[str, str],
    questions: Sequence[Question],
    entries: Sequence[SheetEntry],
    intake: SheetImport,
) -> dict[str, list[SheetEntry]]:
    by_student = defaultdict(list)
    open_numbers = {question.name for question in questions if question.is_by_hand}
    for entry in entries:
        try:
            if not (number := question_called(entry.question, questions)):
                raise Refused(f"this exam has the problems 1 to {len(questions)}")
            if number in open_numbers and entry.answer:
                if entry.answer.lower() not in NO_ANSWER:
                    raise Refused(f"problem {number} is marked at the desk, or in a column `mark`")
                entry = replace(entry, answer="", mark="0")
            student, paper = sitters.of(entry, papers)
            by_student[student].append(
                replace(entry, student=student, paper=paper, question=number)
            )
        except Refused as why:
            intake.refuse(entry, why)
    return by_student


def _outcomes(paper: Paper, typed: Typed) -> dict[str, tuple[Variant, str]]:
    return {
        str(number): (asked, judge_typed(asked, typed[str(number)]).outcome)
        for number, asked in enumerate(paper.problems, 1)
        if str(number) in typed and isinstance(asked, Variant)
    }


def _by_edition(
    folder: ExamFolder, history: Editions, typed: Typed, paper: str
) -> dict[int, tuple[int, bool]]:
    """By other edition: how many more answers its key explains, and if any that ours cannot."""

    def explained(edition: Edition) -> set[str]:
        found = _outcomes(folder.paper(edition, paper), typed)
        # Every letter of a multiple choice is some slip's.
        return {
            number
            for number, (asked, outcome) in found.items()
            if outcome == "right" or (outcome == "slip" and asked.form not in ("choice", "name"))
        }

    ours = explained(history.edition)
    others = {
        number: explained(edition)
        for number, edition in enumerate(history.editions, 1)
        if number != history.current and paper in edition.students
    }
    return {number: (len(own) - len(ours), bool(own - ours)) for number, own in others.items()}


def _telling(paper: Paper, typed: Typed) -> list[str]:
    """Letters and names agree by chance too often to tell one paper from many."""
    return [
        outcome
        for asked, outcome in _outcomes(paper, typed).values()
        if asked.form not in ("choice", "name") and outcome != "blank"
    ]


def _is_poor(outcomes: list[str]) -> bool:
    right = outcomes.count("right")
    return len(outcomes) - right >= TELLING_GAIN and right < len(outcomes) / 3


def _fitting(folder: ExamFolder, edition: Edition, typed: Typed, own: str) -> str:
    """Rows that slid by one, or papers that changed hands, would pass for a poor result."""
    by_paper = {paper: _telling(folder.paper(edition, paper), typed) for paper in edition.students}
    best, paper = max((outcomes.count("right"), paper) for paper, outcomes in by_paper.items())
    least = max(by_paper[own].count("right") + TELLING_GAIN, 0.7 * len(by_paper[own]))
    return paper if best >= least else ""
