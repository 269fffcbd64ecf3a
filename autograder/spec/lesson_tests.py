"""A lesson's public and hidden tests under one seed, with the references that may be lent."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from autograder.course import Lesson
from autograder.spec.cases import hidden_cases
from helpers.cells import Role, given_code, read_notebook
from helpers.judging.verdict import Verdict
from helpers.running.answers import ExerciseTests, judge_with_references
from helpers.running.program import Program
from helpers.running.runner import Runner


@dataclass
class LessonTests:
    setup: str
    tests: dict[str, ExerciseTests]
    references: dict[str, list[str]]  # each with the statements that it needs
    given: list[str] = field(default_factory=list)  # the code cells that are not the student's

    @classmethod
    def draw(cls, lesson: Lesson, seed: int) -> "LessonTests":
        tests = {
            name: ExerciseTests(suite, hidden_cases(lesson, suite, seed))
            for name, suite in lesson.suites.items()
        }
        references = {name: lesson.reference_source(name) for name in tests}
        given = given_code(read_notebook(lesson.blank)["cells"])
        return cls(lesson.text(Role.SETUP), tests, references, given)

    def program(self, cells: list[str], files: Mapping[str, str] = {}) -> Program:
        """Our setup cell comes first, so that a student who deleted theirs still has NumPy."""
        return Program([self.setup, *cells], self.given, files)

    def judge(self, runner: Runner, program: Program) -> dict[str, Verdict]:
        return judge_with_references(runner, program, self.tests, self.references)
