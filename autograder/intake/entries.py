"""The files under a folder or in a zip, without litter, and with archives opened."""

import errno
import os
import re
import shutil
import time
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path, PurePosixPath
from typing import IO

from autograder.intake.naming import from_lms, is_receipt
from helpers.limits import (
    ARCHIVE_DEPTH,
    ARCHIVE_ENTRIES,
    CLASS_ARCHIVE_BYTES,
    FOLDER_DEPTH,
    MEGABYTE,
    MODULE_BYTES,
    NOTEBOOK_BYTES,
    STUDENT_ARCHIVE_BYTES,
)
from helpers.running.runner import RunnerError

TIMESTAMP = "timestamp.txt"
LITTER = re.compile(
    r"\.(_.*|ds_store|git|venv|ipynb_checkpoints|virtual_documents|progress\.json|.*_cache)"
    r"|__macosx|__pycache__|site-packages|node_modules|thumbs\.db|desktop\.ini",
    re.IGNORECASE,
)
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


# For an assignment that takes more than code: by its path and size, whether it wants a file.
Wants = Callable[[Sequence[str], int], bool]


@dataclass(frozen=True)
class Entry:
    """`file` is None for a folder, for what is plainly no notebook, and when there is a problem."""

    parts: tuple[str, ...]
    file: Path | None = None
    problem: str = ""
    is_folder: bool = False
    modified: float | None = None
    packed: float | None = None  # when the zip that holds it was saved
    module: Path | None = None  # in place of `file`, for Python code
    is_wanted: bool = False  # by the assignment; then it is a `module`, whatever its type


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


class Lister:
    """Archive members are copied to numbered files in `scratch`, so their names are never paths."""

    def __init__(
        self, scratch: Path, skip: Path, given: Collection[Path] = (), wants: Wants | None = None
    ) -> None:
        self.wants = wants
        self.given = given  # named by the instructor, so a zip among them may hold a class
        self.scratch, self.skip, self.numbers = scratch, skip.resolve(), count()

    def folder(self, root: Path, called: tuple[str, ...] = ()) -> Iterator[Entry]:
        yield from self._children(root, called, root.resolve())

    def file(self, path: Path, parts: tuple[str, ...]) -> Iterator[Entry]:
        try:
            if is_zip(parts[-1]):
                packed = path.stat().st_mtime
                yield from (
                    replace(member, packed=packed) for member in self._archive(path, parts, 1)
                )
            elif _is_module(parts[-1], size := path.stat().st_size):
                yield Entry(parts, module=path, is_wanted=self._is_wanted(parts, size))
            elif not _may_be_notebook(parts[-1], path.open("rb")):
                is_wanted = self._is_wanted(parts, size)
                yield Entry(parts, module=path if is_wanted else None, is_wanted=is_wanted)
            elif (stat := path.stat()).st_size > NOTEBOOK_BYTES:
                yield Entry(parts, problem=_too_large(NOTEBOOK_BYTES))
            else:
                yield Entry(parts, path, modified=stat.st_mtime)
        except OSError as error:
            yield Entry(parts, problem=f"cannot be opened ({error.strerror})")

    def _is_wanted(self, parts: tuple[str, ...], size: int) -> bool:
        is_someones = len(parts) > 1 or from_lms(parts[-1])
        return bool(
            self.wants and is_someones and size <= NOTEBOOK_BYTES and self.wants(parts, size)
        )

    def _children(self, folder: Path, parts: tuple[str, ...], root: Path) -> Iterator[Entry]:
        try:
            children = sorted(folder.iterdir())
        except OSError as error:
            yield Entry(parts, problem=f"cannot be opened ({error.strerror})", is_folder=True)
            return
        for path in children:
            name = (*parts, os.fsencode(path.name).decode(errors="replace"))
            if LITTER.fullmatch(path.name):
                continue
            if path.is_symlink() and not (path.is_file() and path.resolve().is_relative_to(root)):
                yield Entry(name, problem="is a link, which is not followed")
            elif path.is_file():
                yield from self.file(path, name)
            elif path.is_dir() and len(name) < FOLDER_DEPTH and path.resolve() != self.skip:
                yield Entry(name, is_folder=True)
                yield from self._children(path, name, root)

    def _archive(self, path: Path, parts: tuple[str, ...], depth: int) -> Iterator[Entry]:
        try:
            archive = zipfile.ZipFile(path)
        except DAMAGE:
            yield Entry(parts, problem="is a damaged zip file; ask for it again")
            return
        with archive:
            if len(archive.infolist()) > ARCHIVE_ENTRIES:
                yield Entry(parts, problem=f"holds more than {ARCHIVE_ENTRIES:,} files")
                return
            yield Entry(parts, is_folder=True)
            room = budget = CLASS_ARCHIVE_BYTES if path in self.given else STUDENT_ARCHIVE_BYTES
            for member in archive.infolist():
                written = _name(member)
                inside = tuple(p for p in PurePosixPath(written).parts if p not in ("/", ".."))
                name = (*parts, *inside[:FOLDER_DEPTH])
                if not inside or any(map(LITTER.fullmatch, inside)):
                    continue
                limit = STUDENT_ARCHIVE_BYTES if is_zip(written) else NOTEBOOK_BYTES
                if re.search(r"^/|^[A-Za-z]:/|(^|/)\.\.(/|$)", written):
                    yield Entry(name, problem=f"is refused: {written} points outside its folder")
                elif member.is_dir():
                    yield Entry(name, is_folder=True)
                elif member.file_size > limit:
                    yield Entry(name, problem=_too_large(limit))
                elif is_zip(written) and depth >= ARCHIVE_DEPTH:
                    yield Entry(name, problem=f"is nested more than {ARCHIVE_DEPTH} zips deep")
                elif member.file_size > room:
                    yield Entry(name, problem=f"is past the {budget // MEGABYTE:,} MB of one zip")
                else:
                    room -= member.file_size if is_zip(written) else 0
                    for entry in self._member(archive, member, name, depth):
                        copy = entry.file or entry.module
                        room -= copy.stat().st_size if copy else 0
                        yield entry

    def _member(
        self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: tuple[str, ...], depth: int
    ) -> Iterator[Entry]:
        copy = self.scratch / str(next(self.numbers))
        is_module = _is_module(name[-1], member.file_size)
        is_wanted = self._is_wanted(name, member.file_size)
        try:
            if not (is_zip(name[-1]) or is_module) and not _may_be_notebook(
                name[-1], archive.open(member)
            ):
                if not is_wanted:
                    yield Entry(name)
                    return
                is_module = True
            with archive.open(member) as source, copy.open("wb") as target:
                shutil.copyfileobj(source, target)
        except DAMAGE as error:
            if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
                raise RunnerError(
                    f"It cannot unpack into {self.scratch.parent} ({error.strerror}). Make room "
                    "there, or set TMPDIR to another folder."
                ) from error
            yield Entry(name, problem="is damaged or password-protected in its zip")
            return
        if is_zip(name[-1]):
            yield from self._archive(copy, name, depth + 1)
            copy.unlink()
        elif is_module:
            yield Entry(name, module=copy, is_wanted=is_wanted)
        else:
            yield Entry(name, copy, modified=time.mktime((*member.date_time, 0, 0, -1)))


def _name(member: zipfile.ZipInfo) -> str:
    """macOS and `zip` write UTF-8 names without setting the flag that says so."""
    name = member.filename
    if not member.flag_bits & 0x800:
        name = name.encode("cp437", errors="replace").decode(errors="backslashreplace")
    return re.sub(r"\\(?!x[89a-f][0-9a-f])", "/", name)


def _is_module(name: str, size: int) -> bool:
    return name.endswith(".py") and size <= MODULE_BYTES


def _may_be_notebook(name: str, opened: IO[bytes]) -> bool:
    with opened:
        if ".ipynb" in name.lower() or name == TIMESTAMP or is_receipt(name):
            return True
        start = opened.read(2048)
    return (
        re.match(rb'\W{0,8}\{.*"(cells|nbformat|worksheets|kernelspec)"', start, re.S) is not None
    )


def _too_large(limit: int) -> str:
    return f"is larger than {limit // MEGABYTE} MB; ask for it with its outputs cleared"
