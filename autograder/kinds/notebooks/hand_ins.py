"""From the stored attempts to evidence: whose it is, which attempt counts, and what is in doubt."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from autograder.course.naming import Named
from autograder.kinds.notebooks.answers import answers_in
from autograder.kinds.notebooks.counting import counting
from autograder.kinds.notebooks.groups import Unit, units
from autograder.kinds.notebooks.lateness import Elsewhere, Lateness, lateness
from autograder.kinds.notebooks.record import Attempt, Record
from autograder.kinds.notebooks.standard import Standard
from autograder.returning import in_the_form_of, moodle_feedback_path
from autograder.term.decisions import Topic
from autograder.term.evidence import Evidence
from autograder.term.folder import Term
from autograder.term.notes import Audience, Note, flag
from autograder.term.people import BY_NAME_ONLY, People, keys_of
from autograder.term.standing import Standing

NAMESAKE = {
    "moodle": "Another student has this name, so it is not certain whose work this is. Grade again "
    "with --roster and the assignment's grading worksheet.",
    "brightspace": "Another student has this name. To export the mark, pass --roster with a column "
    "'Brightspace ID' (the first number of their folder) beside 'OrgDefinedId'.",
}


@dataclass(kw_only=True)
class HandInEvidence(Evidence):
    attempt: Attempt  # The first holder handed it in.
    late: Lateness

    def returned(self, student: str, page: str) -> tuple[str, bytes]:
        """Canvas and Moodle find the hand-in by the numbers in the name, and pass it to a group."""
        owner, sequence = self.attempt.owner, self.attempt.sequence
        if owner.system == "moodle":
            return moodle_feedback_path(owner.name, owner.key), page.encode(errors="replace")
        if owner.system != "canvas" or not sequence:
            return super().returned(student, page)
        # Canvas takes the first two numbers that stand alone.
        letters = re.sub(r"[\W\d_]", "", owner.name) or "student"
        who = owner.key.replace("-", "_", 1) if owner.is_anonymous else f"{letters}_{owner.key}"
        # It then shows the file under the name of the student's own upload.
        upload = next((one.label for one in self.attempt.files if one.sequence == sequence), "")
        suffix, content = in_the_form_of(upload.partition("/")[0], page)
        return f"{who}_{sequence}_feedback{suffix}", content


def attempt_of(standing: Standing) -> Attempt:
    assert isinstance(standing.evidence, HandInEvidence)
    return standing.evidence.attempt


def evidence_in(
    term: Term,
    lesson: Named,
    standard: Standard,
    records: Mapping[str, Record],
    elsewhere: Callable[[Sequence[str], Attempt], Elsewhere] = lambda *_: Elsewhere(),
) -> Iterator[HandInEvidence]:
    """`elsewhere(students, attempt)` gives lateness as nbgrader has it. The sender is first."""
    settings, people, chosen = term.settings, term.people, term.settings.of(lesson.name)
    decisions = term.gradebook.decisions(lesson.name)
    for unit in units(term, lesson.name, records):
        attempts = [attempt for holder in unit.holders for attempt in records[holder].attempts]
        pinned = pinned_among(attempts, chosen.counts)
        at_desk = decisions.over(Topic.ATTEMPT, min(unit.holders), pinned)
        attempt, on_order = counting(
            attempts, settings.time_zone, [at_desk] if at_desk else pinned, chosen.seen
        )
        holders = sorted(unit.holders, key=lambda holder: not records[holder].contains(attempt))
        members = [people.by_id(member) for member in dict.fromkeys(unit.members + holders)]
        late = Lateness()
        if attempt.result.is_graded:
            stored = elsewhere(holders + unit.members, attempt)
            late = lateness(lesson.name, attempt, attempts, members, settings, decisions, stored)
        doubts = [*_on_attempt(attempt, standard), *_on_people(lesson, unit, attempt, people)]
        doubts += [*unit.notes, *late.notes]
        if attempt.id in chosen.seen:
            doubts = [note.settled() for note in doubts]
        yield HandInEvidence(
            members=unit.members,
            answers=answers_in(attempt.result, standard),
            holders=holders,
            group=unit.group,
            notes=on_order + doubts,
            time=late.time,
            late_percent=late.percent,
            attempt_id=attempt.id,
            standard_id=attempt.standard,
            attempt=attempt,
            late=late,
        )


def pinned_among(attempts: Iterable[Attempt], counts: Collection[str]) -> list[str]:
    return sorted(attempt.id for attempt in attempts if attempt.id in counts)


def _on_attempt(attempt: Attempt, standard: Standard) -> Iterator[Note]:
    remarks = attempt.result.remarks
    yield from map(flag, remarks.attention)
    yield from (Note(text, Audience.EVERYONE) for text in remarks.repairs)
    yield from (Note(text, Audience.STUDENT) for text in remarks.for_student)
    if attempt.result.is_graded and attempt.is_repeatable and attempt.standard != standard.id:
        yield flag("It was judged by an earlier standard. Grade this lesson again.")


def _on_people(lesson: Named, unit: Unit, attempt: Attempt, people: People) -> Iterator[Note]:
    members, owner = list(map(people.by_id, unit.members)), attempt.owner
    (kind,) = keys_of(owner, lesson)
    is_guess = owner.system in BY_NAME_ONLY and not unit.group and kind not in members[0].confirmed
    strangers = [member.id for member in members if not member.enrolled]
    if is_guess and len(people.by_name(owner.name, {})) > 1:
        # A provisional id matches no row of a gradebook. An enrolled student's would.
        yield flag(NAMESAKE[owner.system], holds_back=members[0].enrolled)
    elif strangers and people.has_roster and attempt.is_repeatable:
        who = ", ".join(strangers) if unit.group else "This student"
        yield flag(f"{who} is not on the roster.", holds_back=False)
    if any(lesson.name in member.drafts for member in members):
        yield flag("Moodle lists it as a draft, which the student has not submitted.")
