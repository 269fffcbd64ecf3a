"""Match a batch's hand-ins to the class's students, and take in what rosters say."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import filterfalse

from autograder.errors import listing
from autograder.intake import naming
from autograder.intake.attempts import attempts_in
from autograder.intake.batch import HandIn, Upload, by_owner
from autograder.kinds.notebooks.counting import in_order
from autograder.kinds.notebooks.record import Attempt
from autograder.kinds.notebooks.store import Store
from autograder.term.assessment import Assessment
from autograder.term.folder import Term
from autograder.term.people import BY_NAME_ONLY, PLAIN, Person, keys_of, name_key, participant_kind
from autograder.term.roster import Listed, Roster


def enroll(
    term: Term, lesson: Assessment, rosters: Sequence[Roster]
) -> list[tuple[Person, Listed]]:
    rows: list[tuple[Person, Listed]] = []
    for roster in rosters:
        term.people.set_apart({listed.group for listed in roster.students})
        found = term.people.enroll([listed.person for listed in roster.students])
        for person, listed in zip(found, roster.students):
            if "group" in roster.columns:
                person.groups.pop(lesson.name, None)  # The latest comes last.
                person.groups[lesson.name] = listed.group
                person.carried = [name for name in person.carried if name != lesson.name]
            if listed.is_extended:
                person.extensions[lesson.name] = listed.extension
            if listed.due:
                person.dues[lesson.name] = listed.due
            if roster.is_worksheet:
                person.drafts = (
                    sorted({*person.drafts} - {lesson.name}) + [lesson.name] * listed.is_draft
                )
        rows += zip(found, roster.students)
    return rows


def recognize(
    term: Term,
    lesson: Assessment,
    store: Store,
    hand_ins: Sequence[HandIn],
    rosters: Sequence[Roster],
) -> list[tuple[str, Attempt]]:
    """Each attempt in the batch, with the id of the student or group that sent it."""
    people, rows = term.people, enroll(term, lesson, rosters)
    _rehome(term, lesson, store)
    if not store.records:
        _carry_groups(term, lesson)
    uploads = [_as_known(term, upload) for hand_in in hand_ins for upload in hand_in.uploads]
    hand_ins = by_owner(
        upload for upload in uploads if not naming.is_test_student(upload.origin.owner)
    )
    if any(naming.is_test_student(upload.origin.owner) for upload in uploads):
        term.notices.append("Canvas's Test Student was left out.")
    teams = {*(term.settings.groups_of(lesson.name) or ())}
    teams |= {person.groups.get(lesson.name, "") for person in people.everyone}
    owners = [hand_in.owner for hand_in in hand_ins]
    identified = people.identify(owners, lesson, teams)
    by_whom = {key: row for person, row in rows for key in (person, row.group) if key}
    attempts = []
    for hand_in, person in zip(hand_ins, identified):
        for attempt in (Attempt(**dict(sent)) for sent in attempts_in(hand_in)):
            if row := by_whom.get(person) or by_whom.get(person.keys.get("team", "")):
                attempt.listed, attempt.stamp = row.time, attempt.stamp or row.unread_time
            attempts.append((person.id, attempt))
    _unmask(term, store, attempts)
    owners += [attempt.owner for attempt in store.attempts]
    system = owners[0].system if owners else PLAIN
    for person in people.everyone:
        if person.groups.get(lesson.name):
            people.ensure_id(person, system)
    term.save_people()
    if not hand_ins:
        _time_stored(term, lesson, store, rows)
    removed = {
        student for student, _ in attempts if people.by_id(student).is_removed_from(lesson.name)
    }
    term.notices += listing({"Removed, so kept but not shown (see remove --undo)": sorted(removed)})
    return attempts


def learn_at_export(term: Term, lesson: Assessment, store: Store, roster: Roster) -> None:
    """A worksheet may be the first to tell of teams, namesakes, drafts or changed dates."""
    people, rows = term.people, roster.students
    graded = {name_key(people.by_id(student).name) for student in store.records}
    names = Counter(name_key(row.person.name) for row in rows)
    has_teams = any(row.group and name_key(row.group) in graded for row in rows)
    has_namesakes = any(names[name] > 1 or len(people.by_name(name, {})) > 1 for name in graded)
    has_drafts = any(lesson.name in person.drafts for person in people.everyone)
    has_news = any(row.is_extended or row.due or row.is_draft for row in rows)
    if has_teams or has_news or (roster.is_worksheet and (has_namesakes or has_drafts)):
        recognize(term, lesson, store, [], [roster])


def complete_people(term: Term, lesson: Assessment, store: Store) -> None:
    """Everyone with a record, or named in a group of the settings, is a person with an id."""
    people = term.people
    for student in sorted(filterfalse(people.has, store.students())):
        if record := store.records.get(student):
            owner = record.attempts[-1].owner
            people.add(Person(owner.name, keys_of(owner, lesson), student))
            term.notice(
                "students.json lacked some students, who are restored from their hand-ins. Grade "
                "with --roster again to restore names and groups."
            )
    for members in (term.settings.groups_of(lesson.name) or {}).values():
        for typed in members:
            if (person := people.find(typed)) or not people.has_roster:
                people.ensure_id(person or people.add(Person(typed, {PLAIN: typed})))


def _rehome(term: Term, lesson: Assessment, store: Store) -> None:
    """Work that was filed by name alone goes to the namesake whom the roster shows it to be by."""
    people, moves = term.people, {}
    merged = {old for old, _ in people.merged}
    for student, record in store.records.items():
        owner = record.attempts[-1].owner
        if owner.system in BY_NAME_ONLY and student not in merged:
            ((kind, key),) = keys_of(owner, lesson).items()
            named = people.by_name(owner.name, {})
            true = [one for one in named if one.keys.get(kind) == key and kind in one.confirmed]
            if (
                len(true) == 1
                and true[0].id != student
                and "team" not in people.by_id(student).keys
            ):
                moves[student] = people.ensure_id(true[0], owner.system)
    # Of two namesakes, one may have to make room for the other.
    for old in sorted(moves, key=lambda old: moves[old] in moves):
        lesson.rename(term, {old: moves[old]})


def _as_known(term: Term, upload: Upload) -> Upload:
    """Of two ways to parse a file's name, the one whose user is known."""
    origins = (upload.origin, other) if (other := upload.origin.other) else ()
    known = [origin for origin in origins if term.people.by_keys({"id": origin.owner.key})]
    return replace(upload, origin=known[0]) if known else upload


def _carry_groups(term: Term, lesson: Assessment) -> None:
    everyone = term.people.everyone
    if not any(lesson.name in person.groups for person in everyone):
        for person in filter(lambda listed: listed.groups, everyone):
            person.groups[lesson.name] = [*person.groups.values()][-1]
            person.carried.append(lesson.name)


def _unmask(term: Term, store: Store, attempts: list[tuple[str, Attempt]]) -> None:
    """Canvas keeps a file's number when anonymous marking ends."""
    named = {
        attempt.sequence: student for student, attempt in attempts if not attempt.owner.is_anonymous
    }
    for student, record in store.records.items():
        for attempt in record.attempts:
            sender = named.get(attempt.sequence, student)
            if attempt.owner.is_anonymous and attempt.sequence and sender != student:
                term.people.merge(term.people.by_id(student), term.people.by_id(sender))
                break


def _time_stored(
    term: Term, lesson: Assessment, store: Store, rows: list[tuple[Person, Listed]]
) -> None:
    """A worksheet that comes with no download tells of each student's latest attempt."""
    records, kind = store.records, participant_kind(lesson)
    for person, row in rows:
        teams = term.people.by_keys({"team": row.group}) if row.group else []
        for student in (owner.id for owner in (person, *teams) if owner.id in records):
            if row.unread_time and kind in person.keys:
                records[student].attempts[-1].stamp = row.unread_time
                store.save(student, records[student])
            if row.time and kind in person.keys:
                latest = in_order(records[student].attempts, term.settings.time_zone)[-1]
                latest.listed = max(row.time, latest.listed or row.time)
                store.save(student, records[student])
