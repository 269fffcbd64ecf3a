"""Model-labelled answers, written from the student notebooks alone, in batches."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from autograder.course import Lesson
from autograder.errors import UserError

ANSWERS = Path(__file__).with_name("answers")


@dataclass
class Sample:
    exercise: str
    code: str
    flaw: str = ""  # what is wrong with it, by the docstring; empty for a right answer
    shows: list[str] = field(default_factory=list)  # the spec's mistakes that are true of it
    label: str = ""


def samples(lesson: Lesson, batch: str | None = None) -> list[Sample]:
    batches = sorted(path.name for path in ANSWERS.glob("*") if path.is_dir())
    if batch is not None and batch not in batches:
        raise UserError(f"There is no batch {batch!r}. There are: {', '.join(batches)}.")
    found = []
    for path in sorted(ANSWERS.glob(f"{batch or '*'}/{lesson.name}.toml")):
        for name, answers in tomllib.loads(path.read_text(encoding="utf-8")).items():
            for number, fields in enumerate(answers, start=1):
                found.append(Sample(name, label=f"{path.parent.name} #{number}", **fields))
    return found
