"""One exam's files in the class folder. What was printed is stored, and is never drawn again."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel, ConfigDict, RootModel

from autograder import files
from autograder.errors import UserError
from autograder.kinds.exam.open_questions import OpenQuestion
from autograder.kinds.exam.plan import Plan, Request
from autograder.kinds.exam.prints import Print
from autograder.kinds.exam.scans.store import ScanStore
from autograder.term import backups
from helpers.problems.variant import Variant

NAME = re.compile(r"[^\W_][\w-]{0,59}")

Asked = Variant | OpenQuestion


class Edition(BaseModel):
    """The papers that were made from one list of problems."""

    problems: list[str]
    choices: bool
    students: dict[str, str] = {}  # each paper's printed name, by student id or version number
    open_questions: dict[str, OpenQuestion] = {}  # those among the problems, by name
    points: dict[str, list[float]] = {}  # as each paper's file shows them
    prints: dict[str, str] = {}  # the id of each paper's latest print

    @property
    def contents(self) -> str:
        """For a message."""
        own = {name: one.text for name, one in self.open_questions.items() if not one.lesson}
        names = (f"your own {own[name][:30]!r}…" if name in own else name for name in self.problems)
        return ", ".join(names) + ", with choices = true" * self.choices

    @property
    def slots(self) -> list[str]:
        """The names under which each problem's variant is stored."""
        return [
            f"{name} as choices" if self.choices and name not in self.open_questions else name
            for name in self.problems
        ]


class SetProblem(BaseModel):
    number: int
    problem: str
    lesson: str
    points: float
    title: str = ""


class Editions(BaseModel):
    request: Request
    editions: list[Edition] = []
    current: int = 0  # as printed in the footer, from 1
    title: str = ""
    counts_as: str = ""
    questions: list[SetProblem] = []  # of the current edition

    @property
    def edition(self) -> Edition:
        return self.editions[self.current - 1]


class Drawn(RootModel[dict[str, Variant]]):
    """All that was ever printed under one paper's id, by slot."""

    model_config = ConfigDict(defer_build=True)


class Sitting(BaseModel):
    """One student's paper. What is read on it is kept with the marks by hand."""

    paper: str  # the id on it, which with numbered versions is not the student's
    fits: str = ""  # another paper or edition, whose key the typed answers fit better


class Sittings(BaseModel):
    by_student: dict[str, Sitting] = {}  # those whose answers were typed in
    renamed: dict[str, str] = {}  # ids that turned out to be another's, and that other

    def id_of(self, student: str) -> str:
        for _ in self.renamed:
            student = self.renamed.get(student, student)
        return student


@dataclass
class Paper:
    student: str  # an id, or the number of a version
    name: str
    problems: list[Asked]


class ExamFolder:
    def __init__(self, out: Path, name: str) -> None:
        if not NAME.fullmatch(name):
            raise UserError(f"Name the exam with letters, digits, - and _, not {name!r}.")
        # Some file systems tell Midterm from midterm and some do not, so we never do.
        made = {path.name.casefold(): path.name for path in out.glob("exams/*/")}
        self.out = out
        self.name = made.get(name.casefold(), name)
        self.root = out / "exams" / self.name
        self.plan_path = self.root / "exam.toml"
        self.history_path = self.root / "drawn" / "editions.json"
        # exam.toml as it was when the papers were last made.
        self.applied_plan_path = self.root / "drawn" / "exam.toml"
        # Who sat which paper; the answers are in the gradebook. Backups use the same path.
        self.sittings_file = f"exams/{self.name}/responses.json"
        self.store = ScanStore(self.root / "scans")
        self._drawn: dict[str, dict[str, Variant]] = {}
        self._prints: dict[str, Print] = {}

    def pdf(self, shelf: str, student: str) -> Path:
        """In `papers` or in `keys`."""
        return self.root / shelf / f"{student}.pdf"

    def plan(self) -> Plan:
        return files.read_toml(self.plan_path, Plan)

    def history(self) -> Editions:
        if not self.history_path.exists():
            raise UserError(f"{self.history_path} is missing. It records what was printed.")
        return files.read_json(self.history_path, Editions)

    def save_history(self, history: Editions) -> None:
        files.write(self.history_path, history.model_dump_json(indent=1))

    @cached_property
    def sittings(self) -> Sittings:
        for folder in (self.out, self.out / backups.FOLDER):
            if (path := folder / self.sittings_file).exists():
                return files.read_json(path, Sittings)
        return Sittings()

    def save_sittings(self) -> None:
        if self.sittings != Sittings():
            files.update(self.out / self.sittings_file, self.sittings.model_dump_json())
            backups.copy(self.out, self.sittings_file)

    def print_path(self, print_id: str) -> Path:
        return self.root / "drawn" / "prints" / f"{print_id}.json"

    def print_with(self, print_id: str) -> Print | None:
        if print_id not in self._prints and (path := self.print_path(print_id)).exists():
            self._prints[print_id] = files.read_json(path, Print)
        return self._prints.get(print_id)

    def save_print(self, printed: Print) -> None:
        files.update(self.print_path(printed.id), printed.model_dump_json(by_alias=True))

    def drawn_path(self, paper: str) -> Path:
        return self.root / "drawn" / "papers" / f"{paper}.json"

    def drawn(self, paper: str) -> dict[str, Variant]:
        if paper not in self._drawn:
            path = self.drawn_path(paper)
            self._drawn[paper] = files.read_json(path, Drawn).root if path.exists() else {}
        return self._drawn[paper]

    def save_drawn(self, paper: str) -> None:
        files.write(self.drawn_path(paper), Drawn(self.drawn(paper)).model_dump_json())

    def paper(self, edition: Edition, paper: str) -> Paper:
        asked: dict[str, Asked] = {**self.drawn(paper), **edition.open_questions}
        if not asked.keys() >= set(edition.slots):
            raise UserError(
                f"{self.drawn_path(paper)} is missing. It records what was printed, so restore it."
            )
        return Paper(paper, edition.students[paper], [asked[slot] for slot in edition.slots])
