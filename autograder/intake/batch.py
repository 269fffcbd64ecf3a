"""Sort the files of a batch by student."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from autograder.errors import UserError
from autograder.intake import naming, receipts
from autograder.intake.entries import Entry, Lister, Wants, is_zip
from autograder.intake.naming import Origin, Owner

Names = Collection[str]

# In a student's copy of the course, these hold our notebooks and not theirs.
OUR_FOLDERS = {"solutions", "helpers", "autograder", "grading", "grading-demo", "tests"}
COURSE_SIGNS = {"notebooks", "helpers", "run.py"}
WRONG_FORMAT = re.compile(r"(?!index\.html$).+\.(pdf|html?|py|docx?)", re.IGNORECASE)


@dataclass(frozen=True)
class Upload:
    label: str
    entry: Entry
    origin: Origin
    download: str = ""  # the folder or zip that it was in


@dataclass
class HandIn:
    owner: Owner
    uploads: list[Upload] = field(default_factory=list)


def collect(
    paths: Sequence[Path], scratch: Path, out: Path, lessons: Names, wants: Wants | None = None
) -> list[HandIn]:
    given = dict.fromkeys(path.absolute() for path in paths)
    lister, uploads = Lister(scratch, out, given, wants), list[Upload]()
    for path in paths:
        if not path.exists():
            raise UserError(f"There is no file or folder {path}.")
    for path in given:
        whole = path if path.is_dir() or is_zip(path.name) else path.parent
        for upload in _uploads(lister, path, lessons):
            uploads.append(replace(upload, download=f"{whole}/{upload.download}"))
    if not uploads:
        raise UserError(f"There are no hand-ins in {', '.join(map(str, paths))}.")
    return by_owner(uploads)


def by_owner(uploads: Iterable[Upload]) -> list[HandIn]:
    found: dict[Owner, HandIn] = {}
    for upload in uploads:
        owner = upload.origin.owner
        # A system may spell the name anew for each file, and the id is what counts.
        same = owner if owner.system == "plain" else replace(owner, name="")
        found.setdefault(same, HandIn(owner)).uploads.append(upload)
    return list(found.values())


def one_student(
    folder: Path, scratch: Path, called: Sequence[str] = (), wants: Wants | None = None
) -> HandIn:
    """Everything in a folder that is known to be one student's. `called` starts with their id."""
    called = tuple(called) or (folder.name,)
    origin = naming.plain(called[0], is_file=False)
    inside = Lister(scratch, skip=scratch, wants=wants).folder(folder, called)
    return HandIn(origin.owner, list(_of_one(origin, inside)))


def _uploads(lister: Lister, path: Path, lessons: Names) -> Iterator[Upload]:
    if path.is_dir():
        if (path / "gradebook.db").exists() and (path / "submitted").is_dir():
            path = path / "submitted"
        return _sorted(
            list(lister.folder(path)), _folder_name(path, lessons), lessons, zipped=False
        )
    entries = list(lister.file(path, (path.name,)))
    if naming.from_lms(path.name) or not is_zip(path.name):
        if entries == [Entry((path.name,))] and not naming.from_lms(path.name):
            if not WRONG_FORMAT.fullmatch(path.name):
                raise UserError(
                    f"{path} is not a hand-in. A roster or a gradebook file goes after --roster, "
                    "and marks go to `autograder import`."
                )
            return _of_one(naming.plain(path.name, is_file=True), entries)
        return _sorted(entries, _folder_name(path.parent, lessons), lessons, zipped=False)
    if not entries[0].is_folder:
        raise UserError(f"{path} {entries[0].problem}.")
    return _sorted(_inside(entries), path.name, lessons, zipped=True)


def _sorted(entries: list[Entry], container: str, lessons: Names, zipped: bool) -> Iterator[Upload]:
    """`entries` lie in a folder or zip that holds either a class or one student's work."""
    groups = _by_first_part(entries)
    notebooks = [name for name, group in groups.items() if any(entry.file for entry in group)]
    if COURSE_SIGNS & groups.keys() or (
        notebooks and all(naming.is_named_for_a_lesson(name, lessons) for name in notebooks)
    ):
        origin = naming.from_lms(container) or naming.plain(container, is_file=is_zip(container))
        yield from _of_one(origin, [replace(e, parts=(container, *e.parts)) for e in entries])
        return
    title, receipted = receipts.read(groups)
    for name, group in groups.items():
        is_container = any(entry.is_folder or len(entry.parts) > 1 for entry in group)
        if named := receipted.get(name) or naming.from_lms(name, title):
            yield from _of_one(named, group, container)
        elif is_container and _holds_a_class(
            name, _inside(group), lessons, len(notebooks) == 1, zipped
        ):
            yield from _sorted(_inside(group), name, lessons, zipped)
        elif is_container or group[0].file or group[0].problem or WRONG_FORMAT.fullmatch(name):
            origin = naming.plain(name, not is_container or is_zip(name))
            yield from _of_one(origin, group, container)


def _holds_a_class(
    name: str, entries: list[Entry], lessons: Names, alone: bool, zipped: bool
) -> bool:
    children = _by_first_part(entries)
    if name == "submitted":
        return True
    if COURSE_SIGNS & children.keys():
        return False
    from_lms = {origin.owner for child in children if (origin := naming.from_lms(child))}
    students = {
        re.sub(r"[ _-]*(v|attempt|version|try)[ _-]*\d+$", "", naming.bare_name(child), flags=re.I)
        for child, group in children.items()
        if any(entry.file for entry in group) and not naming.is_named_for_a_lesson(child, lessons)
    }
    wraps_the_zip = alone and (zipped or is_zip(name))
    return len(from_lms) > (0 if wraps_the_zip else 1) or (wraps_the_zip and len(students) > 1)


def _of_one(origin: Origin, entries: Iterable[Entry], download: str = "") -> Iterator[Upload]:
    for entry in entries:
        if entry.is_wanted or not OUR_FOLDERS.intersection(
            part.lower() for part in entry.parts[1:-1]
        ):
            yield Upload("/".join(entry.parts), entry, origin, download)


def _by_first_part(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        if entry.parts:
            groups[entry.parts[0]].append(entry)
    return dict(sorted(groups.items()))


def _inside(entries: Iterable[Entry]) -> list[Entry]:
    return [replace(entry, parts=entry.parts[1:]) for entry in entries if len(entry.parts) > 1]


def _folder_name(folder: Path, lessons: Names) -> str:
    """In nbgrader's layout the student's folder is one above the lesson's."""
    names = [
        name
        for name in folder.resolve().parts[1:]
        if not naming.is_named_for_a_lesson(name, lessons)
    ]
    return names[-1] if names else "student"
