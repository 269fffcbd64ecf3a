"""The hand-ins for one assessment, as the class folder keeps them."""

import shutil
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from pydantic import ValidationError

from autograder import files
from autograder.errors import UserError
from autograder.kinds.notebooks.record import Attempt, Record


@dataclass
class Store:
    root: Path  # the class folder
    name: str

    def originals(self, student: str) -> Path:
        return self.root / "originals" / self.name / student

    def manifest(self, student: str) -> Path:
        """A record without its results, from which and the originals those can be made again."""
        return self.root / "attempts" / self.name / f"{student}.json"

    def result(self, student: str) -> Path:
        return self.root / "results" / self.name / f"{student}.json"

    @cached_property
    def records(self) -> dict[str, Record]:
        """By student. One that cannot be read is left out, and so is among `lost`."""
        found = {}
        for path in sorted(self.result("*").parent.glob("[!.]*.json")):
            with suppress(ValidationError):
                found[path.stem] = Record.model_validate_json(path.read_bytes())
        return found

    @property
    def attempts(self) -> list[Attempt]:
        return [attempt for record in self.records.values() for attempt in record.attempts]

    def students(self) -> set[str]:
        """All of whom anything is kept. It opens no file."""
        kept = {path.stem for path in self.manifest("*").parent.glob("[!.]*.json")}
        kept |= {path.stem for path in self.result("*").parent.glob("[!.]*.json")}
        return kept | {path.name for path in self.originals("*").parent.glob("[!.]*")}

    def lost(self) -> list[str]:
        """Those whose hand-ins are kept, but not what was found in them."""
        return sorted(self.students() - self.records.keys())

    def attempts_of_lost(self) -> list[tuple[str, Attempt]]:
        found = []
        for student in self.lost():
            if self.manifest(student).exists():
                record = files.read_json(self.manifest(student), Record)
                found += [(student, self.to_judge(student, one)) for one in record.attempts]
            elif not self.originals(student).exists():
                raise UserError(
                    f"{self.result(student)} is damaged, and no hand-in is kept for it. "
                    "Delete it, and grade the download again."
                )
        return found

    def to_judge(self, student: str, attempt: Attempt) -> Attempt:
        """A copy whose files can be opened."""
        folder = self.originals(student)
        kept = [replace(one, path=folder / one.path) if one.path else one for one in attempt.files]
        return attempt.model_copy(update={"files": kept})

    def save_manifest(self, student: str, record: Record) -> None:
        bare = record.model_dump_json(exclude={"attempts": {"__all__": {"result", "standard"}}})
        files.write(self.manifest(student), bare)

    def save(self, student: str, record: Record) -> None:
        self.save_manifest(student, record)
        files.write(self.result(student), record.model_dump_json())
        self.records[student] = record

    def move(self, old: str, new: str) -> None:
        """It can be repeated if it is cut off."""
        record, originals = self.records.get(new, Record(attempts=[])), self.originals(old)
        if originals.exists():
            shutil.copytree(originals, self.originals(new), dirs_exist_ok=True)
        for attempt in self.records.pop(old).attempts:
            record.add(attempt)
        self.save(new, record)
        shutil.rmtree(originals, ignore_errors=True)
        self.manifest(old).unlink(missing_ok=True)
        self.result(old).unlink()
