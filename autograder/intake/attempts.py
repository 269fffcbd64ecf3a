"""A student's files, sorted into attempts: what they sent at one time."""

import hashlib
import os
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from autograder.intake import naming
from autograder.intake.batch import HandIn, Upload
from autograder.intake.entries import TIMESTAMP
from autograder.intake.naming import Origin, Owner


@dataclass(frozen=True)
class SentFile:
    label: str  # its path in the download
    path: Path | None = None  # None if it cannot be a notebook or a module, or has a problem
    digest: str = ""
    problem: str = ""
    modified: float | None = None
    sequence: int = 0
    is_module: bool = False  # or any other file that goes beside a notebook

    @property
    def name(self) -> str:
        return self.label.rpartition("/")[2]


class Sent(BaseModel):
    """An attempt, before it is judged."""

    id: str  # the same in every download that holds it
    owner: Owner
    files: list[SentFile] = []
    time: datetime | None = None  # from the file's name
    stamp: str = ""  # a time as text, which may or may not be readable
    sequence: int = 0
    marked_late: bool = False
    modified: tuple[float, float] | None = None  # when its files were saved, and their zip

    @classmethod
    def of(cls, origin: Origin, files: list[SentFile], stamp: str = "", packed: float = 0) -> Self:
        sequence = max((file.sequence for file in files), default=origin.sequence)
        content = sorted(file.digest or file.problem for file in files if _matters(file))
        told = (origin.owner.key, origin.time, stamp, sequence, content)
        saved = max((file.modified or 0 for file in files), default=0)
        return cls(
            id="a" + hashlib.sha256(os.fsencode(ascii(told))).hexdigest()[:7],
            owner=origin.owner,
            files=files,
            time=origin.time,
            stamp=stamp,
            sequence=sequence,
            marked_late=origin.marked_late,
            modified=(saved, packed or saved) if saved else None,
        )


def attempts_in(hand_in: HandIn) -> list[Sent]:
    """Where names carry no time, a download holds one attempt per student."""
    stamps = {
        (upload.download, upload.entry.parts[:-1]): stamp_in(upload.entry.file)
        for upload in hand_in.uploads
        if upload.entry.file and upload.entry.parts[-1] == TIMESTAMP
    }
    together: dict[tuple[str, object], list[Upload]] = defaultdict(list)
    for upload in hand_in.uploads:
        origin, parts = upload.origin, upload.entry.parts
        folders = ((upload.download, parts[:end]) for end in reversed(range(len(parts))))
        stamp = next((stamps[folder] for folder in folders if folder in stamps), origin.unread_time)
        together[stamp, origin.time or upload.download].append(upload)
    found = [_sent(stamp, uploads) for (stamp, _), uploads in together.items()]
    # A stamped folder's parents are no attempt of their own.
    real = [
        attempt
        for attempt in found
        if attempt.time or attempt.stamp or any(map(_matters, attempt.files))
    ]
    return real or found[:1]


def _sent(stamp: str, uploads: list[Upload]) -> Sent:
    latest = max(uploads, key=lambda upload: upload.origin.sequence)
    files = [
        _file(upload)
        for upload in uploads
        if (upload.entry.problem or not upload.entry.is_folder)
        and upload.entry.parts[-1] != TIMESTAMP
        and not naming.is_receipt(upload.entry.parts[-1])
    ]
    packed = max((upload.entry.packed or 0 for upload in uploads), default=0)
    return Sent.of(latest.origin, files, stamp, packed)


def _file(upload: Upload) -> SentFile:
    entry = upload.entry
    path = entry.file or entry.module
    digest = hashlib.sha256(path.read_bytes()).hexdigest() if path else ""
    sequence, is_module = upload.origin.sequence, bool(entry.module)
    return SentFile(upload.label, path, digest, entry.problem, entry.modified, sequence, is_module)


def _matters(file: SentFile) -> bool:
    """Whether it tells one attempt from another. A data file does not."""
    return bool(file.problem or (file.path and (file.name.endswith(".py") or not file.is_module)))


def stamp_in(path: Path) -> str:
    return " ".join(path.read_bytes()[:100].decode("utf-8-sig", errors="replace").split())
