"""A case is one student's work in one assessment, or a loose end, with its remedies."""

from collections.abc import Iterator
from dataclasses import asdict

from autograder.desk.changes import mark_json
from autograder.desk.piles import Json, in_pile, owners
from autograder.term.assessment import Assessment
from autograder.term.decisions import Decisions, Topic
from autograder.term.folder import Term
from autograder.term.gradebook import HandMarks
from autograder.term.notes import Audience, Note
from autograder.term.remedies import LooseEnd, Remedy
from autograder.term.standing import Mark, Standing


def student_case(term: Term, assessment: Assessment, standing: Standing) -> Json:
    by_hand = term.gradebook.hand_marks(assessment.name)
    decisions = term.gradebook.decisions(assessment.name)
    flags = [note for note in standing.notes if note.is_flag]
    doubted = {question for note in flags for question in note.questions}
    remedies = [*_on_groups(standing), *assessment.remedies(term, standing)]
    total = f"{standing.total:g} of {standing.most:g}" if standing.is_graded else "No mark"
    return {
        "title": standing.label,
        "assessmentTitle": assessment.title,
        "total": total + " so far" * (standing.is_graded and not standing.is_finished),
        "flags": [note.text for note in flags],
        "notes": [
            one.text for one in standing.notes if Audience.STAFF in one.audience and not one.is_flag
        ],
        "shown": "",
        "remedies": [
            *_accepting(standing, flags, by_hand),
            *(_remedy_json(remedy, decisions) for remedy in remedies),
        ],
        "marks": [
            {
                "question": name,
                "title": mark.question.title,
                "most": mark.most,
                "earned": mark.earned,
                "answer": mark.answer.id,
                "html": mark.answer.for_marker(),
                "isDoubted": name in doubted,
                "canBeRead": bool(mark.answer.reading_options()),
                "isInPile": bool(in_pile({standing.student: standing}, mark.question)),
                "owners": owners(standing, name, by_hand),
            }
            for name, mark in standing.marks.items()
            if mark.most
        ],
    }


def loose_case(term: Term, assessment: Assessment, loose_end: LooseEnd) -> Json:
    decisions = term.gradebook.decisions(assessment.name)
    return {
        "title": loose_end.title,
        "assessmentTitle": assessment.title,
        "total": "",
        "flags": [loose_end.why],
        "notes": [],
        "shown": loose_end.shown(),
        "remedies": [_remedy_json(remedy, decisions) for remedy in loose_end.remedies],
        "marks": [],
    }


def _remedy_json(remedy: Remedy, decisions: Decisions) -> Json:
    change = _decision(remedy.topic, remedy.subject, remedy.value)
    change["before"] = decisions.get(remedy.topic, remedy.subject)
    return {"label": remedy.label, "asks": list(map(asdict, remedy.asks)), "changes": [change]}


def _decision(topic: Topic, subject: str, value: object) -> Json:
    return {"topic": topic, "subject": subject, "before": None, "after": value}


def _on_groups(standing: Standing) -> Iterator[Remedy]:
    if group := standing.evidence.group:
        yield Remedy(f"Mark each member of {group} on their own", Topic.TOGETHER, group, False)
    for parted in {note.group for note in standing.notes} - {"", group}:
        yield Remedy(f"Give all of {parted} one mark", Topic.TOGETHER, parted, True)


def _accepting(standing: Standing, flags: list[Note], by_hand: HandMarks) -> Iterator[Json]:
    """A doubted mark is given anew as it stands. An answer that has no mark cannot be accepted."""
    changes: list[Json] = []
    kept: dict[str, Mark] = {}
    for note in flags:
        marks = {name: standing.marks[name] for name in note.questions}
        if marks and all(0 <= (mark.earned or 0) <= mark.most for mark in marks.values()):
            kept |= {name: mark for name, mark in marks.items() if mark.earned is not None}
        elif note.group and not standing.evidence.group:  # It settles the whole group's flags.
            changes.append(_decision(Topic.TOGETHER, note.group, False))
        else:
            changes.append(_decision(Topic.ACCEPTED, standing.evidence.flag_id(note), True))
    for name, mark in kept.items():
        items = mark.hand.items if mark.items else ""
        after = mark_json(mark.hand._replace(answer_id=mark.answer.id, doubt="", items=items))
        changes += [
            {"question": name, "student": owner["student"], "before": owner["mark"], "after": after}
            for owner in owners(standing, name, by_hand)
        ]
    if changes:
        yield {"label": "Accept it as it stands", "asks": [], "changes": changes}
