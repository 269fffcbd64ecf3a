"""Marks single answers to one exercise as the grader would, in an otherwise solved notebook."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from autograder.course import Lesson
from autograder.spec.cases import fresh_cases
from autograder.spec.draws import distinct
from autograder.spec.lesson_tests import LessonTests
from helpers.cells import Role, read_notebook
from helpers.judging.kinds import Kind
from helpers.judging.verdict import Verdict
from helpers.limits import Limits
from helpers.running.answers import ExerciseTests
from helpers.running.processes import Launcher
from helpers.running.program import Program, Selection
from helpers.running.runner import Runner

USUAL_LIMITS = Limits()
# A mutant that every seed passes meets 48 further draws for each public size.
SEARCH_SEEDS, SEARCH_PER_SIZE = range(1_000_000, 1_000_004), 12
SEARCH_LIMITS = Limits(cpu_seconds=20)


class Marked(NamedTuple):
    checked: Verdict  # on the public cases alone
    graded: list[Verdict]  # by seed; just one if it passes under all seeds, or under none
    was_retried: bool  # Its slice failed, and the grader ran it in another way too.

    @property
    def lost(self) -> Verdict | None:
        return next((verdict for verdict in self.graded if not verdict.passed), None)

    @property
    def ever_passed(self) -> bool:
        return any(verdict.passed for verdict in self.graded)


class WatchedProgram(Program):
    was_retried = False

    def selections(self, name: str, is_value: bool, stumbled: bool) -> Iterator[Selection]:
        for selection in super().selections(name, is_value, stumbled):
            self.was_retried = True
            yield selection


class Bench:
    def __init__(
        self, lesson: Lesson, name: str, standards: list[LessonTests], launch: Launcher
    ) -> None:
        """There is a standard for each seed."""
        self.lesson, self.name, self.launch, self.standard = lesson, name, launch, standards[0]
        self.suite, self.by_seed = lesson.suites[name], [each.tests[name] for each in standards]
        self.public = ExerciseTests(self.suite)
        every_case = distinct(case for tests in self.by_seed for case in tests.hidden)
        self.all_seeds = ExerciseTests(self.suite, every_case)
        blank = read_notebook(lesson.blank)["cells"]
        solved = {Role.ANSWER.id(other): lesson.answer(other) for other in lesson.exercises}
        solved |= {key: lesson.text(key) for key in lesson.code_by_hand}
        self.cells = {
            cell["id"]: solved.get(cell["id"], cell["source"])
            for cell in blank
            if cell["cell_type"] == "code"
        }

    def mark(self, code: str, check_limits: Limits = USUAL_LIMITS) -> Marked:
        """Hidden cases can only lower a mark, so that few answers need to meet each seed."""
        program = self._program(code)
        checked = self._verdict(program, self.public, check_limits)
        if not checked.passed and checked.kind is not Kind.ESTIMATE:
            graded = [self._verdict(program, self.by_seed[0]) if checked.share else checked]
        elif (at_once := self._verdict(program, self.all_seeds)).passed or len(self.by_seed) == 1:
            graded = [at_once]
        else:
            graded = [self._verdict(program, tests) for tests in self.by_seed]
        return Marked(checked, graded, program.was_retried)

    def fails_elsewhere(self, code: str) -> bool:
        """On many draws that neither the search nor any of the seeds has met."""
        program = self._program(code)
        return not all(self._verdict(program, each, SEARCH_LIMITS).passed for each in self._further)

    @cached_property
    def _further(self) -> list[ExerciseTests]:
        return [
            ExerciseTests(self.suite, fresh_cases(self.lesson, self.suite, seed, SEARCH_PER_SIZE))
            for seed in SEARCH_SEEDS
        ]

    def _program(self, code: str) -> WatchedProgram:
        cells = self.cells | {Role.ANSWER.id(self.name): code}
        program = self.standard.program(list(cells.values()))
        return WatchedProgram(program.cells, program.given)

    def _verdict(
        self, program: Program, tests: ExerciseTests, limits: Limits = USUAL_LIMITS
    ) -> Verdict:
        with Runner(self.launch, limits, self.lesson.exercises, self.lesson.data) as runner:
            alone = replace(self.standard, tests={self.name: tests})
            return alone.judge(runner, program)[self.name]
