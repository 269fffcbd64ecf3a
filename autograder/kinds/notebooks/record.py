"""One student's attempts at one lesson, with what the grader found in each."""

import re
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel, Field

from autograder import files
from autograder.intake.attempts import Sent, SentFile
from autograder.kinds.notebooks.results import Result


class Attempt(Sent):
    """Once it is stored, the paths of its files are inside the student's folder of originals."""

    listed: datetime | None = None  # its time in a grading worksheet
    standard: str = ""  # the id of the one that it was judged by
    result: Result = Field(default_factory=Result)

    @property
    def is_repeatable(self) -> bool:
        """Whether the tests that judged it are stored. If not, its result stands until restaged."""
        return bool(self.standard)


class Record(BaseModel):
    attempts: list[Attempt]  # in the order in which they were first graded

    def contains(self, attempt: Attempt) -> bool:
        return any(own is attempt for own in self.attempts)

    def add(self, new: Attempt) -> None:
        """An attempt that is graded again keeps its place, and all that was known of it."""
        for at, old in enumerate(self.attempts):
            if old.id == new.id:
                new.listed = max(filter(None, (old.listed, new.listed)), default=None)
                new.modified = max(filter(None, (old.modified, new.modified)), default=None)
                self.attempts[at] = new
                return
        self.attempts.append(new)


def keep_original(folder: Path, file: SentFile) -> SentFile:
    if file.path is None:
        return file
    name = f"{file.digest[:8]}-{stored_name(file.name)}"
    if not (folder / name).exists():
        files.write(folder / name, file.path.read_bytes())
    return replace(file, path=Path(name))


def stored_name(name: str) -> str:
    return re.sub(r"[^\w.() -]", "_", name, flags=re.ASCII)[-80:]
