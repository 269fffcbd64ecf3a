"""Who shares one mark for an assignment."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from autograder.kinds.notebooks.record import Record
from autograder.term.decisions import Topic
from autograder.term.folder import Term
from autograder.term.notes import Audience, Note, flag
from autograder.term.people import People, name_key
from autograder.term.settings import Settings

LARGEST_TEAM = 6  # A roster's group of more may be a tutorial, whose members each hand in.


@dataclass
class Unit:
    """A group, or one student."""

    members: list[str]  # who get the mark
    holders: list[str]  # whose records hold its attempts; a group's own name may be among them
    group: str = ""
    notes: list[Note] = field(default_factory=list)


@dataclass
class Group:
    name: str
    members: list[str] = field(default_factory=list)
    is_stated: bool = False  # in the settings, as against read from a roster
    is_carried: bool = False  # over from an earlier lesson's roster


def units(term: Term, lesson: str, records: Mapping[str, Record]) -> Iterator[Unit]:
    people, decisions = term.people, term.gradebook.decisions(lesson)
    teams = defaultdict(list)  # the ids of what was handed in under a group's own name
    for student in records:
        if not (person := people.by_id(student)).enrolled:
            teams[name_key(person.name)].append(student)
    groups = _groups(lesson, people, term.settings)
    sent = {g.name: [records[one] for one in g.members if one in records] for g in groups}
    split = [_differ(some) for some in sent.values() if len(some) > 1]
    are_tutorials = len(split) > 1 and all(split)  # In teams, some would agree.
    taken: set[str] = set()
    apart: dict[str, Note] = {}
    for group in groups:
        as_team = teams[name_key(group.name)]
        holders = [one for one in dict.fromkeys([*as_team, *group.members]) if one in records]
        is_tutorial = not as_team and (are_tutorials or len(group.members) > LARGEST_TEAM)
        doubt = "looks like a tutorial" if is_tutorial and len(holders) < len(group.members) else ""
        doubt = "handed in different work" if _differ(sent[group.name]) else doubt
        is_together = decisions.get(Topic.TOGETHER, group.name, group.is_stated or not doubt)
        if holders and is_together:
            taken.update(holders, group.members)
            notes = list(_on_group(group, holders, records))
            yield Unit(group.members, holders, group.name, notes)
        elif not group.is_carried and decisions.get(Topic.TOGETHER, group.name) is None:
            told = f"The group {group.name} {doubt}, so each member is marked on their own."
            note = flag(told, group=group.name)
            apart |= dict.fromkeys(holders, note.settled() if is_tutorial else note)
    for student in records.keys() - taken:
        yield Unit([student], [student], notes=[apart[student]] if student in apart else [])


def _on_group(group: Group, holders: list[str], records: Mapping[str, Record]) -> Iterator[Note]:
    yield Note(f"This is the mark of the group {group.name}.", Audience.EVERYONE)
    if _differ([records[holder] for holder in holders]):
        told = "Its members handed in different notebooks; the latest counts for all."
        yield flag(told, group=group.name)
    elif group.is_carried and set(holders) < set(group.members):
        told = "The group is from an earlier lesson's roster. For work done alone, set groups = {}."
        yield flag(told, group=group.name)


def _differ(records: list[Record]) -> bool:
    """Whether no one notebook was handed in by all."""
    if len(records) < 2:
        return False
    answers = [
        {tuple(one.result.answer_ids().values()) for one in record.attempts if one.result.is_graded}
        for record in records
    ]
    graded = list(filter(None, answers))
    return len(graded) > 1 and not set.intersection(*graded)


def _groups(lesson: str, people: People, settings: Settings) -> list[Group]:
    found: dict[str, Group] = {}

    def group(name: str, is_stated: bool = False, is_carried: bool = False) -> Group:
        same = " ".join(name.casefold().split())
        return found.setdefault(same, Group(name, [], is_stated, is_carried))

    if (stated := settings.groups_of(lesson)) is not None:
        for name, typed in stated.items():
            members = filter(None, map(people.find, typed))
            group(name, is_stated=True).members += [person.id for person in members]
    else:
        for person in people.everyone:
            if person.id and (name := person.groups.get(lesson, "")):
                group(name, is_carried=lesson in person.carried).members.append(person.id)
    return list(found.values())
