"""`import`: marks, comments and typed answers from sheets."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from autograder.course import Course
from autograder.course.naming import all_called
from autograder.errors import UserError
from autograder.opening import open_term
from autograder.rubrics import Rubric
from autograder.term.assessment import Assessment
from autograder.term.entries import Refused, SheetEntry, SheetImport, question_called, read_entries
from autograder.term.folder import Term
from autograder.term.gradebook import HandMark
from autograder.term.marks import derive
from autograder.term.standing import Mark, Standing, Standings, once_each
from autograder.views.refresh import refresh
from autograder.views.summary import change_lines, open_matters

MARK = re.compile(r"\+?(\d+(?:[.,]\d{0,2}|\.\d+)?|[.,]\d+)(?: *(?:/|of) *(\d+(?:[.,]\d+)?))?")


def import_files(
    course: Course, typed: str, paths: Sequence[Path], out: Path, overwrite: bool
) -> list[str]:
    with open_term(course, out) as term:
        assessment, intake = term.find(typed), SheetImport(overwrite)
        if not assessment.is_on_paper:
            assessment.require_work()
        numbered = assessment.questions if assessment.is_on_paper else []
        entries = [
            entry
            for path in dict.fromkeys(paths)
            for entry in _for(assessment, path, list(read_entries(path, numbered, intake)))
        ]
        before = refresh(term)
        _take_marks(term, assessment, assessment.admit(term, entries, intake), intake)
        after = refresh(term)
    rows = len({entry.place for entry in entries})
    return [
        f"Took in {intake.taken} new answers, marks or comments, from {rows} filled rows.",
        *change_lines(before.changes + after.changes),
        *intake.lines(),
        *open_matters(after.marks.get(assessment.name, {}).values()),
        *term.notices,
    ]


def _for(assessment: Assessment, path: Path, entries: list[SheetEntry]) -> list[SheetEntry]:
    """A file such as marks.csv has rows of other assessments too."""
    own = [one for one in entries if not one.lesson or all_called(one.lesson, [assessment])]
    if entries and not own:
        raise UserError(f"{path} is for {entries[0].lesson}, not for {assessment.name}.")
    return own


def _take_marks(
    term: Term, assessment: Assessment, entries: list[SheetEntry], intake: SheetImport
) -> None:
    with term.gradebook.exclusively():
        standings = derive(term, assessment)
        by_answer: dict[tuple[str, str], list[SheetEntry]] = defaultdict(list)
        for entry in (entry for entry in entries if entry.is_filled):
            try:
                standing = _standing(term, standings, entry)
                mark = standing.marks[_question(assessment, entry)]
                if entry.answer_id.lower() not in ("", *assessment.answer_ids(standing, mark)):
                    raise Refused(f"it is for an answer that is not in {assessment.name}")
                _offered(entry, mark)
                by_answer[standing.evidence.holders[0], mark.question.name].append(entry)
            except Refused as why:
                intake.refuse(entry, why)
        by_holder = once_each(standings)
        for (holder, question), given in by_answer.items():
            standing = by_holder[holder]
            mark = standing.marks[question]
            who = f"{standing.student}, {'problem ' * question.isdigit()}{question}"
            new, reading = _settled(who, mark, given, intake), _reading(who, mark, given, intake)
            is_read_anew = any(one.answer and one.answer_id == mark.answer.id for one in given)
            if reading != new.reading or (mark.is_outdated and is_read_anew):
                answer_id = mark.answer.id if new.value is None else new.answer_id
                new = new._replace(reading=reading, answer_id=answer_id)
            if new != mark.hand:
                term.gradebook.give(assessment.name, standing.evidence.holders, question, new)
                intake.taken += 1


def _standing(term: Term, standings: Standings, entry: SheetEntry) -> Standing:
    person = term.people.find(entry.student)
    if not person or not (standing := standings.get(person.id)) or not standing.is_graded:
        why = "has no graded hand-in" if person else "is not the id or name of one student"
        raise Refused(f"{entry.student!r} {why}")
    return standing


def _question(assessment: Assessment, entry: SheetEntry) -> str:
    written = [question.name for question in assessment.questions if question.is_by_hand]
    if not entry.question and len(written) == 1:
        return written[0]
    if not (name := question_called(entry.question, assessment.questions)):
        names = ", ".join(question.name for question in assessment.questions)
        raise Refused(f"`question` must be one of {names}")
    return name


def _offered(entry: SheetEntry, mark: Mark) -> HandMark:
    """Out of the points that the sheet states, which may have changed since it was made."""
    most = _number(stated[1]) if (stated := MARK.fullmatch(entry.out_of)) else mark.most
    most, value = most or mark.question.points, None
    if entry.mark:
        typed = MARK.fullmatch(entry.mark)
        if not typed or _number(typed[2] or str(most)) != most or _number(typed[1]) > most:
            raise Refused(f"{entry.mark!r} is not a mark from 0 to {most:g}")
        value = _number(typed[1])
    items = _items(entry.items, mark.rubric) if entry.items else ""
    if items:
        earned = Mark(
            mark.question, mark.most, mark.answer, HandMark(items=items), mark.rubric
        ).by_hand
        if value is not None and abs(value * mark.most / most - (earned or 0)) > 0.011:
            raise Refused(f"the items {entry.items} come to {earned:g}, and the mark is {value:g}")
        value, most = earned, mark.most
    comment = entry.comment.replace("\r\n", "\n")
    answer_id = entry.answer_id.lower() or mark.answer.id
    return HandMark(value, most, mark.hand.extra, comment, answer_id, items, entry.marker)


def _items(typed: str, rubric: Rubric) -> str:
    """From "1 3", or "none", to "101"."""
    numbers = {*re.split(r"[ ,;+]+", typed.lower().removesuffix(".0"))} - {"0", "none", ""}
    known = [str(number) for number in range(1, len(rubric.items) + 1)]
    if not known or not numbers <= set(known):
        wanted = f"numbers from 1 to {len(known)}, or 0 for none" if known else "no items here"
        raise Refused(f"{typed!r} is not a list of the rubric's items: there are {wanted}")
    return "".join(str(int(number in numbers)) for number in known)


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _reading(who: str, mark: Mark, given: list[SheetEntry], intake: SheetImport) -> str:
    """What is to be stored as written on the paper."""
    old, entry = mark.hand.reading, next((one for one in given if one.answer), None)
    if not entry or entry.answer == old or not intake.agree(who, given, lambda one: one.answer):
        return old
    is_free = mark.is_outdated or mark.answer.may_be_read_as(entry.answer)
    conflict = f"has {old!r}, not {entry.answer!r}"
    return entry.answer if is_free or intake.may_replace(who, conflict, entry) else old


def _settled(who: str, mark: Mark, given: list[SheetEntry], intake: SheetImport) -> HandMark:
    """The mark by hand that is to be stored."""
    old = mark.hand
    if not intake.agree(
        who,
        given,
        lambda one: _offered(one, mark).out_of(mark.most),
        lambda one: one.comment,
        lambda one: _offered(one, mark).items,
    ):
        return old
    entry = next((one for one in given if one.mark or one.items), given[0])
    new = _offered(entry, mark)
    comment = max(_offered(one, mark).comment for one in given)
    offered = new.out_of(mark.most)
    # marks.csv repeats scores that nobody gave by hand.
    is_echo = offered == mark.score and bool(old.extra or not comment)
    is_new = offered not in (None, mark.by_hand) and not is_echo
    is_new = is_new or new.items not in ("", old.items)
    is_reworded = comment not in ("", old.comment)
    # A sheet that showed the new answer replaces what was given for the old one.
    is_renewed = mark.is_outdated and (intake.overwrite or entry.answer_id == mark.answer.id)
    conflict = "has another comment" if is_reworded and old.comment else ""
    if is_new and old.value is not None and offered != mark.by_hand:
        conflict = f"has {mark.by_hand:g}, not {offered:g}"
    elif is_new and old.items:
        conflict = "has other items"
    if conflict and not is_renewed and not intake.may_replace(who, conflict, entry):
        return old
    if offered is not None and (is_new or is_renewed or old.doubt):
        comment = comment or ("" if mark.is_outdated else old.comment)
        return new._replace(comment=comment, reading=old.reading)
    # A comment confirms nothing that earns points.
    earns_nothing = old.value is None and not (old.reading or old.extra)
    answer_id = new.answer_id if is_reworded and earns_nothing else old.answer_id
    return old._replace(comment=comment or old.comment, answer_id=answer_id)
