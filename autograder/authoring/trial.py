"""Try a built lesson as students and the grader will, before anyone else meets it."""

import os
import shutil
from collections.abc import Iterator
from tempfile import TemporaryDirectory

import nbformat

from autograder.build.source_notebook import source_notebook
from autograder.course import Lesson
from autograder.course.code import remedy
from autograder.errors import UserError
from autograder.sandbox.launcher import runners
from autograder.spec.cases import choice_of, outcomes_of
from autograder.spec.exercise import spec_of, where_is_spec
from autograder.spec.lesson_tests import LessonTests
from helpers.cells import Role, read_notebook
from helpers.judging.calling import Calls
from helpers.judging.kinds import Kind
from helpers.judging.suite import Suite
from helpers.judging.verdict import Verdict, judge
from helpers.judging.wording import count
from helpers.limits import Limits
from helpers.running.answers import ExerciseTests, judge_function, judge_program
from helpers.running.program import Program
from helpers.running.runner import Runner

CELL_SECONDS = 600
CONFINED = (
    "The grader runs only the statements that an answer needs, with the files that course.toml "
    "lists and no network. Use relative paths, seed all randomness, and do not reuse its name."
)


def try_lesson(lesson: Lesson) -> list[str]:
    """Returns a summary, and warnings."""
    tests = LessonTests.draw(lesson, seed=0).tests
    for name, test in tests.items():
        _require_no_hint(lesson, name)
        _try_alternatives(lesson, name, test)
    _run_as_a_student(lesson)
    _grade(lesson, tests)
    total = sum(map(lesson.points, [*lesson.exercises, *lesson.written]))
    kinds = [
        f"{name} ({'hidden ' * test.suite.hidden}{_noun(test.suite)})"
        for name, test in tests.items()
    ]
    code, prose = len(lesson.code_by_hand), len(lesson.written) - len(lesson.code_by_hand)
    kinds += [f"{count(code, 'code cell')} to mark by hand"] if code else []
    kinds += [count(prose, "written question")] if prose else []
    summary = f"{lesson.name} runs, and its solutions get full marks. {total:g} points: "
    warnings = [told for name, test in tests.items() for told in _try_mistakes(lesson, name, test)]
    return [summary + (", ".join(kinds) or "nothing is graded") + ".", *_doubts(lesson), *warnings]


def _noun(suite: Suite) -> str:
    return "value" if suite.is_value else "class" if suite.is_class else "function"


def _doubts(lesson: Lesson) -> list[str]:
    """What the search for telling cases came upon, and a class's own draws might too."""
    return [
        f"Warning: in {lesson.where_is(name)}: {doubt}. Mend that, or keep such inputs out of the "
        "generator."
        for name, suite in lesson.suites.items()
        for step in choice_of(lesson, suite)[-1:]
        for doubt in step.doubts
    ]


def _try_alternatives(lesson: Lesson, name: str, tests: ExerciseTests) -> None:
    for label, answer in spec_of(lesson, name).alternatives.items():
        with lesson.running():
            verdict = judge_function(tests, answer() if tests.suite.is_value else answer, Limits())
        if not verdict.passed:
            raise UserError(
                f"In {lesson.where_is(name)}: its alternative {label} loses marks. "
                f"{_account(verdict)} Mend it, or keep such inputs out of the generator."
            )


def _try_mistakes(lesson: Lesson, name: str, tests: ExerciseTests) -> Iterator[str]:
    """Each must be named when it is handed in, or its message would reach nobody."""
    spec, suite, place = spec_of(lesson, name), tests.suite, where_is_spec(lesson, name)
    for mistake in suite.mistakes:
        with lesson.running(place):
            verdict = judge(suite, Calls(outcomes_of(suite, spec.mistakes[mistake.name])))
        if mistake.name == suite.starts_from:
            continue
        if verdict.detail != mistake.message:
            yield (
                f"Warning: in {place}: an answer like {mistake.name} would not be given its "
                "message, since another mistake acts the same, or its results vary. Keep one of "
                "the two, or add a behavior whose inputs tell them apart."
            )
        elif len(mistake.crashes) == len(suite.cases) and verdict.example:
            yield (
                f"Note: in {place}: {mistake.name} crashes on every input, so it names only those "
                f"who crash with the same words. It {verdict.example.result.splitlines()[0]}"
            )


def _run_as_a_student(lesson: Lesson) -> None:
    """In a kernel of this Python, beside only those files that students get."""
    from jupyter_client import AsyncKernelManager
    from jupyter_client.kernelspec import KernelSpecManager
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

    notebook, begun = nbformat.from_dict(source_notebook(lesson)), []
    for cell in notebook.cells:
        cell.source = cell.source.partition("### BEGIN HIDDEN TESTS")[0]
    client = NotebookClient(
        notebook,
        AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[])),
        timeout=CELL_SECONDS,
        extra_arguments=["--log-level=ERROR"],
        on_cell_start=lambda cell, **_: begun.append(cell.id),
    )
    with TemporaryDirectory(dir=lesson.catalog.folder, ignore_cleanup_errors=True) as folder:
        if lesson.data.is_dir():
            shutil.copytree(lesson.data, folder, dirs_exist_ok=True)
        environment = {**os.environ, "NBGRADER_EXECUTION": "validate"}
        environment.pop("MPLBACKEND", None)
        try:
            client.execute(cwd=folder, env=environment, cleanup_kc=True)
            return
        except CellExecutionError as error:
            said = " ".join(error.evalue.split()).rstrip(".")
            cause = f"{error.ename}: {said}. {remedy(error.ename)}"
            if error.ename == "AssertionError" and Role.TEST.of(begun[-1]):
                cause = (
                    f"your own solution fails its check. {said}. Mend it, and seed any randomness."
                )
        except (CellTimeoutError, DeadKernelError):
            cause = f"it ended the kernel, or ran for over {CELL_SECONDS} seconds. Make it lighter."
    at = [cell["id"] for cell in lesson.cells].index(begun[-1])
    raise UserError(f"In {lesson.where(at)}, run as a student would run it: {cause}")


def _grade(lesson: Lesson, tests: dict[str, ExerciseTests]) -> None:
    blank = [c["source"] for c in read_notebook(lesson.blank)["cells"] if c["cell_type"] == "code"]
    with (
        runners(lesson.text(Role.SETUP), Limits(), [lesson.root]) as started,
        Runner(started.launch, Limits(), lesson.exercises, lesson.data) as runner,
    ):
        solved = judge_program(runner, Program(lesson.shown_code), tests)
        unsolved = judge_program(runner, Program(blank), tests)
    for name in tests:
        if not solved[name].passed:
            raise UserError(
                f"In {lesson.where_is(name)}: the grader does not give your own solution full "
                f"marks. {_account(solved[name])} {CONFINED}"
            )
        if unsolved[name].share:
            raise UserError(
                f"In {lesson.where_is(name)}: the blank notebook already earns marks. Move all "
                f"that gives {name} away between the solution markers."
            )


def _account(verdict: Verdict) -> str:
    shown = verdict.example
    example = f"{shown.call} {shown.result}." if shown and verdict.kind is not Kind.PASSED else ""
    return " ".join(f"{verdict.message} {example}".split())


def _require_no_hint(lesson: Lesson, name: str) -> None:
    """The expected results of an open exercise ship, and may be computed from a hidden one."""
    if lesson.suites[name].hidden or spec_of(lesson, name).hidden is False:
        return
    used = {bound for _, statement in lesson.needed_for(name) for bound in statement.binds}
    for other, suite in lesson.suites.items():
        if suite.hidden and other in used:
            raise UserError(
                f"In {lesson.where_is(name)}: {name} uses {other}, which is hidden, and students "
                f"would get its expected results. Give {name} `Exercise(hidden=True)`, or "
                f"`hidden=False` if those do not give {other} away."
            )
