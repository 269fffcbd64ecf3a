"""A standard: all that one class's hand-ins are judged by, stored so that it outlasts any edit."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from pydantic import BaseModel

from autograder.intake.attempts import SentFile
from autograder.intake.reading import Exercises
from autograder.kinds.notebooks.cells import Notebook, has_points, with_checksum, with_roles
from autograder.kinds.notebooks.results import Result
from autograder.term.evidence import Question
from autograder.term.standing import Standing
from helpers.cells import Cell, grade_id
from helpers.judging.suite import Suite
from helpers.running.runner import Runner

NewRunner = Callable[[], Runner]


class Standard(BaseModel, ABC):
    """It is sent to the workers and to Gradescope, so it needs nothing of the class folder."""

    lesson: str
    title: str
    id: str = ""  # changes with all that a mark depends on

    @cached_property
    @abstractmethod
    def questions(self) -> list[Question]: ...

    @property
    @abstractmethod
    def imports(self) -> str:
        """The author's own, as code. Those of installed packages are loaded only once."""

    @abstractmethod
    def judge(
        self, files: Sequence[SentFile], known: Exercises, new_runner: NewRunner
    ) -> tuple[Result, list[SentFile]]:
        """What one attempt's files show, and those of them that are worth keeping.

        `known` has the exercises of all the lessons, by which another's notebook is told.
        """

    @abstractmethod
    def question_of(self, notebook: str, cell_id: str) -> str:
        """The question that a cell belongs to, by nbgrader's id for the cell."""

    @abstractmethod
    def registered(self) -> dict[str, Notebook]:
        """By name, what nbgrader puts back before it runs a hand-in: stubs and hidden tests."""

    @abstractmethod
    def for_nbgrader(
        self, result: Result, standing: Standing
    ) -> dict[str, tuple[Notebook, Notebook]]:
        """By name, each notebook that was handed in: repaired, and as a marker is to see it."""

    @property
    def exercises(self) -> list[str]:
        return [question.name for question in self.questions if not question.is_by_hand]

    def suite(self, exercise: str) -> Suite | None:
        return None

    def failing_reference(self, runner: Runner) -> str:
        """A sentence on the first reference answer that does not pass in this runner, if any."""
        return ""

    def wants(self, parts: Sequence[str], size: int) -> bool:
        """Whether a student's file that is neither a notebook nor code may matter to a mark."""
        return False

    def is_hidden(self, exercise: str) -> bool:
        """Whether students are not to know, before the marks are out, if their answer is right."""
        return False

    def lending_nothing_hidden(self) -> "Standard":
        """For verdicts that are shown at once: none of them may depend on a hidden answer."""
        return self

    def warnings(self, new_runner: NewRunner) -> list[str]:
        """On the author's own solutions."""
        return []

    def with_points(self, name: str, notebook: Notebook, points: Mapping[str, float]) -> Notebook:
        def changed(cell: Cell) -> Cell:
            if has_points(cell):
                cell = with_roles(cell, points=points[self.question_of(name, grade_id(cell))])
            is_summed = "checksum" in cell["metadata"].get("nbgrader", ())
            return with_checksum(cell) if is_summed else cell

        return notebook | {"cells": list(map(changed, notebook["cells"]))}
