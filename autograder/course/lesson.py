"""A lesson in `solutions/`: its cells, and the reference answers that those hold."""

import hashlib
import importlib
import json
import os
import re
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from autograder.course import code
from autograder.course.naming import Named
from autograder.errors import UserError
from autograder.files import authored_notebook
from helpers.catalog import Catalog, stored_suites
from helpers.cells import (
    Cell,
    Role,
    grade_id,
    is_code_by_hand,
    is_spec,
    is_value,
    question_of,
    rubric_id,
)
from helpers.judging.suite import Suite
from helpers.limits import LESSON_FILES_BYTES, MEGABYTE
from helpers.running.program import Program
from helpers.running.statements import Statement

KEYS = "keys"  # in solutions/: what `build` works out and students must not have


@dataclass(eq=False)
class Lesson(Named):
    root: Path  # of the course that it was written for
    catalog: Catalog  # where its built files are
    specs: str  # the package of its exercises' specs; empty if they are in the notebook
    part: str
    name: str
    question: str = ""
    builds_on: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)  # beside it, and given to students

    @property
    def is_private(self) -> bool:
        """An instructor's own, whose specs are in its notebook and whose answers stay secret."""
        return not self.specs

    @property
    def path(self) -> Path:
        return self.root / "solutions" / f"{self.name}.ipynb"

    @property
    def blank(self) -> Path:
        return self.catalog.blank(self.name)

    @property
    def suites(self) -> dict[str, Suite]:
        """As the grader has them, with the expected results of hidden exercises."""
        return stored_suites(self.key) if self.is_private else self.catalog.suites(self.name)

    @property
    def key(self) -> Path:
        return self.path.parent / KEYS / f"{self.name}.json"

    @property
    def data(self) -> Path:
        """The folder of its files, as built."""
        return self.catalog.data(self.name)

    def listed_files(self) -> dict[Path, Path]:
        """By their paths from the notebook's folder."""
        home, found = self.path.parent, {}
        for name in self.files:
            path, about = Path(os.path.normpath(home / name)), f"{self.name} lists the file {name}"
            if home not in path.parents or not path.exists():
                raise UserError(
                    f"In course.toml, {about}. Put it in {home}, or take it off the list."
                )
            for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
                inside = file.relative_to(home)
                is_hidden = any(part.startswith((".", "__pycache__")) for part in inside.parts)
                if file.is_dir() or is_hidden:
                    continue
                if inside.parts[0] == KEYS or file.suffix == ".ipynb":
                    raise UserError(
                        f"In course.toml, {about}, which may give students the answers in "
                        f"{inside}. Take it off the list."
                    )
                found[inside] = file
        if sum(path.stat().st_size for path in found.values()) > LESSON_FILES_BYTES:
            raise UserError(
                f"The files of {self.name} exceed {LESSON_FILES_BYTES // MEGABYTE} MB. List fewer."
            )
        return found

    @property
    def stamp(self) -> Path:
        """Holds the digest of the lesson as it last passed `build`."""
        return self.key.with_suffix(".stamp")

    def digest(self) -> str:
        typed = [
            (c["source"], c["metadata"].get("nbgrader"), is_spec(c))
            for c in self.cells
            if c["source"].strip()
        ]
        digest = hashlib.sha256(json.dumps(typed, sort_keys=True).encode())
        for name, path in self.listed_files().items():
            digest.update(name.as_posix().encode() + path.read_bytes())
        return digest.hexdigest()

    def is_built(self) -> bool:
        made = (self.stamp, self.key, self.blank)
        return all(map(Path.exists, made)) and self.stamp.read_text() == self.digest()

    def require_built(self) -> None:
        if self.is_private and not self.is_built():
            raise UserError(
                f"{self.name} is not built as it now stands. Run `autograder build {self.name}`."
            )

    def spec_module(self, name: str) -> ModuleType | None:
        """One of those in its package of specs, if it is there."""
        module = f"{self.specs}.lesson_{self.number}.{name}"
        try:
            return importlib.import_module(module)
        except ModuleNotFoundError as error:
            if not module.startswith(error.name or module):
                raise
            return None

    def read(self) -> dict[str, Any]:
        try:
            return authored_notebook(self.path)
        except FileNotFoundError:
            raise UserError(
                f"course.toml lists {self.name}, but there is no {self.path}, and no lesson of "
                "ours has that full name. Add the notebook, or mend the name."
            ) from None

    @cached_property
    def cells(self) -> list[Cell]:
        return list(self.read()["cells"])

    @cached_property
    def graded_cells(self) -> dict[str, Cell]:
        """The cells that nbgrader knows, by its id for them."""
        return {grade_id(cell): cell for cell in self.cells if grade_id(cell)}

    @cached_property
    def exercises(self) -> list[str]:
        return [question_of(key) for key in self.graded_cells if Role.ANSWER.of(key)]

    @cached_property
    def written(self) -> list[str]:
        """The ids of the questions that are marked by hand."""
        return [key for key in self.graded_cells if Role.WRITTEN.of(key)]

    @cached_property
    def code_by_hand(self) -> list[str]:
        """Those of them that are answered in code."""
        return [key for key in self.written if is_code_by_hand(self.graded_cells[key])]

    @property
    def title(self) -> str:
        return next(iter(_headings(self.cells)), self.name)

    def text(self, cell_id: str) -> str:
        return next((cell["source"] for cell in self.cells if cell["id"] == cell_id), "")

    def answer(self, exercise: str) -> str:
        return self.text(Role.ANSWER.id(exercise))

    def rubric(self, written: str) -> str:
        return self.text(rubric_id(written))

    def points(self, question: str) -> float:
        """Of an exercise, by its name or its test cell's id, or of a written question."""
        cell = self.graded_cells.get(question) or self.graded_cells[Role.TEST.id(question)]
        return float(cell["metadata"]["nbgrader"]["points"])

    def cells_above(self, exercise: str) -> list[Cell]:
        return self.cells[: self.cells.index(self.graded_cells[Role.ANSWER.id(exercise)])]

    def section(self, exercise: str) -> str:
        """The heading under which an exercise is taught."""
        return [self.name, *_headings(self.cells_above(exercise))][-1]

    def is_value(self, exercise: str) -> bool:
        return is_value(self.answer(exercise), exercise)

    def where(self, at: int) -> str:
        return code.where(self.path, self.cells, at)

    def where_is(self, exercise: str) -> str:
        return self.where(len(self.cells_above(exercise)))

    def running(self, doing: str = "") -> AbstractContextManager[None]:
        """For any call into an author's notebook code."""
        return code.beside(self.path, self.cells, doing) if self.is_private else nullcontext()

    @cached_property
    def shown_code(self) -> list[str]:
        """Cell by cell, the code of a solved student notebook. Other cells are empty."""
        return [
            cell["source"].partition("### BEGIN HIDDEN TESTS")[0]
            if cell["cell_type"] == "code" and not is_spec(cell)
            else ""
            for cell in self.cells
        ]

    @cached_property
    def program(self) -> Program:
        """Our references need only the setup cell and each other. An author's may need any cell."""
        wanted = (Role.SETUP, Role.ANSWER)
        return Program(
            [
                source if self.is_private or cell["id"].startswith(wanted) else ""
                for cell, source in zip(self.cells, self.shown_code)
            ]
        )

    def needed_for(self, exercise: str) -> list[tuple[int, Statement]]:
        last = len(self.cells_above(exercise)) if self.is_private else len(self.cells)
        return self.program.placed_for([exercise], last)

    def reference_source(self, exercise: str) -> list[str]:
        return [statement.source for _, statement in self.needed_for(exercise)]

    def reference(self, exercise: str) -> Callable[..., Any]:
        """Of a value, a function without parameters that returns it."""
        names = code.namespace("reference")
        with self.running():
            for at, statement in self.needed_for(exercise):
                code.run(statement, at, names)
        return (lambda: names[exercise]) if self.is_value(exercise) else names[exercise]


def _headings(cells: list[Cell]) -> list[str]:
    prose = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "markdown")
    return re.findall(r"^##? (.+)", prose, re.MULTILINE)
