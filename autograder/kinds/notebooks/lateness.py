"""What lateness costs, and when we cannot tell."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from autograder.kinds.notebooks.counting import time_of
from autograder.kinds.notebooks.record import Attempt
from autograder.term.decisions import Decisions, Topic
from autograder.term.notes import NO_TIME, Audience, Note, flag
from autograder.term.people import Person
from autograder.term.settings import Settings

STALE = "The time given was for an earlier attempt; give this one's at the desk."


@dataclass
class Lateness:
    time: datetime | None = None
    percent: float = 0.0
    notes: list[Note] = field(default_factory=list)
    due: datetime | None = None  # with any extension
    seconds: float | None = None  # after that; None if we cannot tell
    is_given: bool = False  # The settings, a roster or the desk gave one of the two times.
    penalties: dict[str, float] = field(default_factory=dict)  # by notebook, in place of `percent`


@dataclass
class Elsewhere:
    """What nbgrader's gradebook says of a hand-in. The settings and the desk come before it."""

    due: datetime | None = None
    extension: timedelta | None = None
    time: datetime | None = None
    has_policy: bool = False  # Lateness may cost marks, though the settings have no late policy.


def lateness(
    lesson: str,
    attempt: Attempt,
    others: Sequence[Attempt],
    members: Sequence[Person],
    settings: Settings,
    decisions: Decisions,
    elsewhere: Elsewhere,
) -> Lateness:
    chosen = settings.of(lesson)
    late = Lateness(elsewhere.time or time_of(attempt, settings.time_zone))
    extensions = [chosen.extensions.get(one.id) or one.extensions.get(lesson) for one in members]
    late.is_given = bool(chosen.due or any(extensions))
    usual = chosen.due or elsewhere.due
    if usual and elsewhere.extension and not any(extensions):
        later = max(usual, elsewhere.due or usual, key=settings.seconds)
        extensions = [settings.in_zone(later) + elsewhere.extension]
    listed = [usual, *(one.dues.get(lesson) for one in members)] if usual else []
    dues = extensions if any(extensions) else listed
    late.due = due = max(filter(None, dues), key=settings.seconds, default=None)
    is_stale = any(
        attempt.listed
        and one.listed == attempt.listed
        and one.result.digest != attempt.result.digest
        for one in others
    )
    for person in members:
        if given := chosen.handed_in.get(person.id):
            late.time, late.is_given = settings.in_zone(given), True
            time, meant = person.timed.get(lesson, (None, ""))
            is_stale = time == given and meant != attempt.id
    at_desk = decisions.over(Topic.TIME, attempt.id, times_set(lesson, members, settings))
    if at_desk:
        late.time, is_stale = settings.in_zone(datetime.fromisoformat(at_desk)), False
        late.is_given = True
    if due is None or late.time is None:
        late.notes = _unknown(attempt, has_due=due is not None)
    elif not late.time.tzinfo:
        late.notes = [flag("Its time has no zone. Set time_zone at the top of settings.toml.")]
    else:
        late.seconds = seconds = settings.seconds(late.time) - settings.seconds(due)
        if percent := settings.late.percent(seconds):
            told = f"Handed in {seconds / 3600:.1f} hours late, which costs {percent:g}%."
            late.percent, late.notes = percent, [Note(told, Audience.EVERYONE)]
        if is_stale:
            late.notes.append(flag(STALE))
        elif attempt.marked_late and seconds <= 0 and not any(extensions) and not at_desk:
            late.notes.append(flag("Canvas marks this late, but its time is before the due date."))
        is_unread = any(one.extensions.get(lesson, True) is None for one in members)
        if percent and is_unread and not any(extensions):
            late.notes.append(flag("The worksheet grants an extension whose date cannot be read."))
    if not (settings.late.percent_per_day or elsewhere.has_policy):  # No time can change the mark.
        late.notes = [note.settled() for note in late.notes]
    return late


def times_set(lesson: str, members: Sequence[Person], settings: Settings) -> list[str]:
    """What `handed_in` says of these students."""
    given = settings.of(lesson).handed_in
    return sorted({str(given[person.id]) for person in members if person.id in given})


def _unknown(attempt: Attempt, has_due: bool) -> list[Note]:
    if attempt.marked_late:
        lacking = "gives no time" if has_due else "the settings give no due date"
        return [flag(f"Canvas marks this late but {lacking}, so no penalty was applied.")]
    if not has_due or attempt.owner.system == "canvas":  # No LATE means on time.
        return []
    if attempt.stamp:
        return [flag(f"The time {attempt.stamp!r} is ambiguous; give it at the desk.")]
    return [NO_TIME]
