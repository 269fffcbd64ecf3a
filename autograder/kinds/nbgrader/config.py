"""An nbgrader course's configuration: where its folders and its gradebook are, and its rules."""

import glob
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_config_path
from pydantic import BaseModel, ValidationError

from autograder.errors import UserError
from autograder.kinds.lesson.assessment import NBGRADER_CONFIG
from helpers.cells import METADATA_KEY

STANDARDS = "standards/plain"
FILES = [f"{name}_config.{form}" for name in ("nbgrader", "jupyter") for form in ("py", "json")]
SQLITE = ("sqlite", "sqlite+pysqlite")


class CourseConfig(BaseModel):
    """The defaults are nbgrader's. `ask_config.py` says which of its settings each field is."""

    root: Path
    course_id: str = "default_course"
    db_url: str = ""
    structure: str = "{nbgrader_step}/{student_id}/{assignment_id}"
    steps: dict[str, str] = {}  # the folders that were moved
    excluded_students: list[str] = []
    ignore: list[str] = [".ipynb_checkpoints", "*.pyc", "__pycache__", "feedback"]
    students_own: dict[str, list[str]] = {}  # by assignment: files in which a student's work counts
    timeout: float | None = 30
    skip_tag: str = "skip-execution"
    harmless_stderr: str = ""
    late_method: str = "none"  # or "zero", or "plugin"
    unfollowed: list[str] = []  # settings that change how nbgrader grades, and not how we do

    def folder(self, step: str, assignment: str, student: str = ".") -> Path:
        parts = {"nbgrader_step": self.steps.get(step, step), "student_id": student}
        inside = self.structure.format(**parts, assignment_id=assignment)
        return Path(os.path.normpath(self.root / inside))

    def assignments(self) -> dict[str, Path]:
        """The folders in `source/`, by name."""
        return _matching(self.folder("source", "\0"))

    def collected(self, assignment: str) -> dict[str, Path]:
        """The folders in `submitted/`, by student."""
        found = _matching(self.folder("submitted", assignment, "\0"))
        return {key: path for key, path in found.items() if key not in self.excluded_students}

    def has_assignments(self) -> bool:
        """Other than our lessons, which are staged in `source/` too."""
        return any(is_plain(folder) for folder in self.assignments().values())


def is_plain(folder: Path, names_a_lesson: bool = False) -> bool:
    texts = [path.read_bytes().rstrip() for path in folder.glob("*.ipynb")]
    if not texts or any(METADATA_KEY.encode() in text for text in texts):
        return False
    # A staged lesson that was cut off has lost the metadata that says so.
    return not names_a_lesson or all(b'"nbformat_minor"' in text for text in texts)


def config_of(folder: Path, whole: bool = False) -> CourseConfig:
    """For a class folder. One with no assignment of nbgrader's keeps the usual layout.

    The file that we write for our lessons moves nothing and is slow, so only `whole` reads it.
    """
    usual, folders = CourseConfig(root=folder.resolve()), _config_folders(folder.resolve(), whole)
    if not folder.is_dir() or not folders:
        return usual
    is_graded, is_own = (folder / STANDARDS).is_dir(), usual.root in folders
    texts = tuple(path.read_bytes() for path in _files_in(folders))
    try:
        config = CourseConfig.model_validate(_settings(usual.root, folders, texts))
    except (UserError, ValidationError) as error:
        if is_own or is_graded or usual.has_assignments():
            raise UserError(_as_sentence(error, folders)) from None
        return usual
    here = config.model_copy(update={"root": usual.root})
    if is_own and config.root != usual.root and not here.has_assignments():
        return config if is_graded or config.has_assignments() else usual
    if not is_graded and not here.has_assignments():
        return usual
    if config.root != usual.root and _database(here, usual.root).is_relative_to(config.root):
        here.db_url = ""  # This is a copy of that course, or another one.
    return here


def gradebook_path(folder: Path) -> Path:
    path = _database(config_of(folder), folder.resolve())
    return folder / path.name if path.parent == folder.resolve() else path


def private_folders(folder: Path) -> list[str]:
    """Where a course whose layout is its own keeps hand-ins and marks, from the class folder."""
    config, root = config_of(folder), folder.resolve()
    if config == CourseConfig(root=root):
        return []
    paths = [config.folder(step, "*", "*") for step in ("submitted", "autograded")]
    paths.append(_database(config, root))
    return [path.relative_to(root).as_posix() for path in paths if path.is_relative_to(root)]


def late_penalties(folder: Path, cases: Sequence[tuple[str, float, float]]) -> list[float | None]:
    """By the course's own plugin, for each student, score and seconds of lateness."""
    folders = _config_folders(folder.resolve(), whole=False)
    try:
        return list(_ask(folder, folders, late=cases))
    except UserError as error:
        raise UserError(f"The course's plugin for late penalties fails: {error}") from None


def _database(config: CourseConfig, folder: Path) -> Path:
    if not config.db_url:
        return config.root / "gradebook.db"
    kind, _, path = config.db_url.partition("://")
    path = path.removeprefix("/")
    if kind not in SQLITE or path in ("", ":memory:") or path.startswith("file:"):
        raise UserError(  # The address may hold a password.
            f"This course's db_url names a database ({kind[:20]}) that is not an SQLite file, so "
            "nothing was read or written. Grade it with `nbgrader autograde`."
        )
    return (folder / path.partition("?")[0]).resolve()


def _config_folders(root: Path, whole: bool) -> tuple[Path, ...]:
    """Those in which nbgrader would find a config file. The first has the last word."""
    own = root / FILES[0]
    is_ours = not whole and own.is_file() and own.read_text("utf-8", "replace") == NBGRADER_CONFIG
    folders = [root] * (not is_ours) + list(map(Path, jupyter_config_path()))
    return tuple(one for one in folders if any((one / name).is_file() for name in FILES))


def _files_in(folders: Sequence[Path]) -> list[Path]:
    return [folder / name for folder in folders for name in FILES if (folder / name).is_file()]


@cache
def _settings(root: Path, folders: tuple[Path, ...], texts: tuple[bytes, ...]) -> Any:
    """Asked once for each command, and again at the desk if the `texts` of the files change."""
    return _ask(root, folders)


def _ask(root: Path, folders: Sequence[Path], **question: object) -> Any:
    done = subprocess.run(
        [sys.executable, "-PB", str(Path(__file__).with_name("ask_config.py"))],
        input=json.dumps({"folders": list(map(str, folders)), **question}),
        cwd=root,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode or not done.stdout.strip():
        raise UserError(done.stderr.strip().rpartition("\n")[2] or "it ends Python")
    return json.loads(done.stdout.splitlines()[-1])


def _as_sentence(error: UserError | ValidationError, folders: Sequence[Path]) -> str:
    cause = str(error)
    if isinstance(error, ValidationError):
        cause = "; ".join(f"{one['loc'][0]}: {one['msg']}" for one in error.errors())
    return f"{' or '.join(map(str, _files_in(folders)))} cannot be run: {cause}"


def _matching(pattern: Path) -> dict[str, Path]:
    """The folders that fit, by what they have in place of the pattern's one null character."""
    before, _, after = str(pattern).partition("\0")
    paths = filter(os.path.isdir, sorted(glob.glob(f"{glob.escape(before)}*{glob.escape(after)}")))
    return {path.removeprefix(before).removesuffix(after): Path(path) for path in paths}
