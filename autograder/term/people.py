"""Who is who. A student keeps one id all term, whatever each download or roster calls them."""

import hashlib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import combinations
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from autograder import files
from autograder.course.naming import Named
from autograder.errors import UserError
from autograder.intake.naming import Owner, is_numbered
from autograder.term import backups

SAFE_ID = re.compile(
    r"(?!(?i:con|prn|aux|nul|com\d|lpt\d)$)[A-Za-z0-9]([\w.-]{0,62}[^\W_])?", re.ASCII
)
NBGRADER_ID = re.compile(r"\w[\w.@+' -]*")
PEOPLE_FILE = "students.json"
EVERYTHING = "*"
BY_NAME_ONLY = ("moodle", "brightspace")  # Their downloads give a name, and no id for the term.
PLAIN = "plain"  # the kind of key that a file or folder name is; it may be any of a roster's


@dataclass(eq=False)
class Person:
    name: str
    keys: dict[str, str] = field(default_factory=dict)  # by kind: "email", "username" and so on
    id: str = ""  # given at the first hand-in
    enrolled: bool = False  # listed in a roster
    confirmed: list[str] = field(default_factory=list)  # the kinds of key that a roster gave
    removed: list[str] = field(default_factory=list)  # from these lessons, or from EVERYTHING
    # The rest are by lesson.
    groups: dict[str, str] = field(default_factory=dict)
    carried: list[str] = field(default_factory=list)  # where the group is from an earlier roster
    extensions: dict[str, datetime | None] = field(default_factory=dict)  # None if unreadable
    dues: dict[str, datetime] = field(default_factory=dict)  # as a worksheet lists them
    drafts: list[str] = field(default_factory=list)  # where a worksheet says "Draft"
    timed: dict[str, tuple[datetime, str]] = field(default_factory=dict)  # handed_in, and for which

    def is_removed_from(self, lesson: str) -> bool:
        return lesson in self.removed or EVERYTHING in self.removed

    @property
    def label(self) -> str:
        known = self.id or next(iter(self.keys.values()), "")
        return f"{self.name} ({known})" if known and known != self.name else self.name


def safe_id(name: str, distinction: str = "") -> str:
    """The name itself if nbgrader and every file system take it; else its letters and a hash."""
    if SAFE_ID.fullmatch(name) and not distinction:
        return name
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    slug = "-".join(re.findall(r"[A-Za-z0-9]+", letters))[:40] or "student"
    return f"{slug}-{hashlib.sha256((name + distinction).encode()).hexdigest()[:6]}"


def name_key(name: str) -> str:
    """The same for "O'Neil, Jo" and "jo oneil"."""
    folded = re.sub(r"['’.]", "", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(sorted(filter(None, re.split(r"[\s,_-]+", folded))))


def participant_kind(lesson: Named) -> str:
    return f"participant-{lesson.number}"


def _comparable(*kinds: str) -> bool:
    is_special = any(kind.startswith(("participant", "team")) for kind in kinds)
    return len(set(kinds)) == 1 or (PLAIN in kinds and not is_special)


def _may_be_one(name: str, other: str) -> bool:
    """Moodle numbers teams and students separately, so a number alone proves nothing."""
    words = [
        set(name_key(typed).split()) for typed in (name, other) if typed and not is_numbered(typed)
    ]
    return len(words) < 2 or bool(words[0] & words[1])


def _loose(key: str) -> str:
    """The same whatever the case, and after a spreadsheet has dropped leading zeros."""
    return key.lstrip("0") if key.isdigit() else key.casefold()


def _is_for_one_download(kind: str) -> bool:
    """Such a key is given to a student on the strength of their name, until a roster has it."""
    return kind.startswith(("participant", "brightspace"))


def _contradict(keys: Mapping[str, str], others: Mapping[str, str]) -> bool:
    shared = (kind for kind in keys.keys() & others.keys() if not _is_for_one_download(kind))
    return any(_loose(keys[kind]) != _loose(others[kind]) for kind in shared)


def keys_of(owner: Owner, lesson: Named) -> dict[str, str]:
    kinds = {"canvas": "id", "blackboard": "username", "moodle": participant_kind(lesson)}
    return {kinds.get(owner.system, owner.system): owner.key}


def _require_one(row: Person, found: Sequence[Person]) -> None:
    """Several may be one student under two ids, but not if their own keys say otherwise."""
    for one, other in combinations(found, 2):
        kinds = one.keys.keys() & other.keys.keys()
        if any(one.keys[k] != other.keys[k] for k in kinds if not _is_for_one_download(k)):
            raise UserError(
                f"The roster's row for {row.label} fits both {one.label} and {other.label}. Mend "
                "its ids."
            )


class People:
    def __init__(self, everyone: Sequence[Person] = ()) -> None:
        self.everyone = list(everyone)
        self.merged: list[tuple[str, Person]] = []  # ids that turned out to be someone else's
        self.has_roster = any(person.enrolled for person in self.everyone)
        self._reindex()

    def has(self, student: str) -> bool:
        return bool(student) and student in self._by_id

    def by_id(self, student: str) -> Person:
        return self._by_id.get(student) or Person(student, id=student)

    def find(self, typed: str) -> Person | None:
        """By id, by any key of a roster's, or by name, if that fits one person."""
        if self.has(typed := typed.strip()):
            return self._by_id[typed]
        found = self.by_keys({PLAIN: typed}) or self.by_name(typed, {})
        found = found or [one for one in self.everyone if _loose(one.id) == _loose(typed) != ""]
        return found[0] if len(found) == 1 else None

    def ensure_id(self, person: Person, system: str = "canvas") -> str:
        """For one who has not handed in: the id that a download from `system` would give them."""
        if not person.id:
            kinds = {"canvas": ["id"], "moodle": ["name"]}.get(system, [])
            keys = {"name": person.name, **person.keys}
            kinds += ["username", "id", "number", PLAIN, "name"]
            person.id = self._unused(next(keys[kind] for kind in kinds if keys.get(kind)), "")
            self._index(person)
        return person.id

    def by_keys(
        self, keys: Mapping[str, str], name: str = "", taken: Collection[str] = ()
    ) -> list[Person]:
        """A key in another spelling counts only if no one has it exactly, and it is not `taken`."""
        found: list[Person] = []
        for kind, value in keys.items():
            near = [
                (person, key)
                for person in self._by_value[_loose(value)]
                for known, key in person.keys.items()
                if _comparable(kind, known) and _loose(key) == _loose(value)
                if not kind.startswith("participant") or _may_be_one(name, person.name)
            ]
            exact = [person for person, key in near if key == value]
            found += exact or [person for person, key in near if key not in taken]
        return list(dict.fromkeys(found))

    def matching(self, rows: Sequence[Person]) -> list[list[Person]]:
        """For each row of one table, those whom its keys fit."""
        spelled = {key for row in rows for key in row.keys.values()}
        return [self.by_keys(row.keys, row.name, spelled) for row in rows]

    def by_name(self, name: str, keys: dict[str, str]) -> list[Person]:
        """Those of this name whose ids do not contradict `keys`."""
        return [
            person
            for person in self._by_name[name_key(name)]
            if all(_loose(person.keys.get(k, v)) == _loose(v) for k, v in keys.items())
        ]

    def enroll(self, rows: Sequence[Person]) -> list[Person]:
        """Returns each row's person."""
        namesakes, enrolled = Counter(name_key(row.name) for row in rows), []
        spelled = {key for row in rows for key in row.keys.values()}
        for row in rows:
            self._take_back_guesses(row)
            found = self.by_keys(row.keys, row.name, spelled)
            _require_one(row, found)
            if not found and row.name and namesakes[name_key(row.name)] == 1:
                found = self.by_name(row.name, row.keys)
                found = found if len(found) == 1 else []
            found.sort(key=lambda person: (not person.id, is_numbered(person.name)))
            person, *same = found or [self.add(Person(row.name))]
            for other in same:
                self.merge(other, person)
            if row.name and not (is_numbered(row.name) and person.name):
                person.name = row.name
            person.name = person.name or next(iter(row.keys.values()))
            # An id keeps the leading zeros that this roster may have lost.
            kept = {k: v for k, v in person.keys.items() if v.lstrip("0") == row.keys.get(k)}
            person.keys, person.enrolled = person.keys | row.keys | kept, True
            person.confirmed = sorted({*person.confirmed, *filter(_is_for_one_download, row.keys)})
            self._index(person)
            enrolled.append(person)
            self.has_roster = True
        return enrolled

    def _take_back_guesses(self, row: Person) -> None:
        """From a namesake whom the row's other keys show to be someone else."""
        for kind in filter(_is_for_one_download, row.keys):
            for person in self.by_keys({kind: row.keys[kind]}, row.name):
                if _contradict(person.keys, row.keys) and kind not in person.confirmed:
                    person.keys.pop(kind, None)

    def merge(self, other: Person, person: Person) -> None:
        person.keys, person.groups = other.keys | person.keys, other.groups | person.groups
        person.confirmed = sorted({*person.confirmed, *other.confirmed})
        self.everyone.remove(other)
        self.merged += [(other.id, person)] if other.id else []
        self._reindex()

    def set_apart(self, teams: Collection[str]) -> None:
        """A hand-in under a team's name was taken for a student's, until a roster named teams."""
        for team in filter(None, teams):
            for person in self.by_name(team, {}):
                if not person.enrolled and not {"id", "username"} & person.keys.keys():
                    person.keys = {"team": team}
                    self._index(person)

    def adopt(self, names: Mapping[str, str]) -> None:
        """Students whom nbgrader knows keep its ids, even those that `safe_id` would change."""
        for student, name in names.items():
            if not self.has(student) and NBGRADER_ID.fullmatch(student):
                self.add(Person(name or student, {PLAIN: student}, student))

    def identify(
        self, owners: Sequence[Owner], lesson: Named, teams: Collection[str] = ()
    ) -> list[Person]:
        """Each owner's person. Namesakes who cannot be told apart get provisional ids."""
        namesakes = Counter(name_key(owner.name) for owner in owners)
        team_names = {name_key(team): team for team in teams if team}
        self.set_apart(teams)
        identified = []
        for owner in owners:
            keys = keys_of(owner, lesson)
            is_by_name = owner.system in BY_NAME_ONLY
            found = self._known(owner, keys)
            team = team_names.get(name_key(owner.name))
            is_student = any(
                name_key(person.name) == name_key(owner.name) for person in found if person.enrolled
            )
            if team and (is_by_name or owner.system == PLAIN) and not is_student:
                keys = {"team": team}
                found = self.by_keys(keys)
            same_name = (
                [] if owner.is_anonymous else self.by_name(owner.name, {} if is_by_name else keys)
            )
            shared = namesakes[name_key(owner.name)] > 1 or len(same_name) > 1
            may_match = is_by_name or all(p.enrolled for p in same_name)
            if not found and not shared and same_name and may_match:
                found = self.by_name(owner.name, keys if owner.system != "brightspace" else {})
            person = found[0] if len(found) == 1 else self.add(Person(owner.name))
            person.keys |= keys
            if person.name in (person.id, "") or (is_numbered(person.name) and is_by_name):
                person.name = owner.name
            if not person.id:
                is_apart = is_by_name and (shared or owner.is_anonymous)
                apart = owner.key + lesson.number if is_apart else ""
                person.id = self._unused(owner.name if is_by_name else owner.key, apart)
            self._index(person)
            identified.append(person)
        return identified

    def _known(self, owner: Owner, keys: dict[str, str]) -> list[Person]:
        if owner.system == PLAIN and (exact := self._by_id.get(safe_id(owner.key))):
            return [exact]
        found = self.by_keys(keys, owner.name)
        if owner.system == PLAIN:  # Without a roster, Kim and kim are two students.
            return [p for p in found if p.enrolled or p.keys.get(PLAIN, owner.key) == owner.key]
        if owner.system == "brightspace":  # What its numbers mean is not documented.
            return [p for p in found if name_key(p.name) == name_key(owner.name)]
        return [p for p in found if keys.keys() <= p.keys.keys() or owner.system != "moodle"]

    def _unused(self, name: str, distinction: str) -> str:
        """Ids name files, and some file systems ignore case."""
        while (candidate := safe_id(name, distinction)).casefold() in self._folded_ids:
            distinction += "+"
        return candidate

    def add(self, person: Person) -> Person:
        self.everyone.append(person)
        self._index(person)
        return person

    def _reindex(self) -> None:
        self._by_id: dict[str, Person] = {}
        self._folded_ids: set[str] = set()
        self._by_value: dict[str, list[Person]] = defaultdict(list)
        self._by_name: dict[str, list[Person]] = defaultdict(list)
        for person in self.everyone:
            self._index(person)

    def _index(self, person: Person) -> None:
        self._by_id[person.id] = person
        self._folded_ids.add(person.id.casefold())
        places = [self._by_value[_loose(value)] for value in person.keys.values()]
        for place in [*places, self._by_name[name_key(person.name)]]:
            if person not in place:
                place.append(person)


_STORED = TypeAdapter(list[Person])


def load_people(root: Path) -> People:
    path = root / PEOPLE_FILE
    try:
        return People(_STORED.validate_json(path.read_bytes()) if path.exists() else [])
    except ValidationError:
        raise UserError(f"{path} is damaged. Delete it, and it is restored.") from None


def save_people(root: Path, people: People) -> None:
    text = _STORED.dump_json(people.everyone, indent=1, exclude_defaults=True)
    files.update(root / PEOPLE_FILE, text)
    backups.copy(root, PEOPLE_FILE)
