"""The hidden test as stock nbgrader runs it: in the student's kernel, yielding partial credit."""

import sys
from pathlib import Path

from autograder.course import find_course
from autograder.files import read_toml
from autograder.spec.cases import hidden_cases
from autograder.term.settings import SETTINGS_FILE, Settings
from helpers.judging.calling import quietly
from helpers.judging.withholding import UNSET
from helpers.notebook.session import current
from helpers.running.answers import ExerciseTests, judge_function


def hidden_marks(name: str) -> float:
    """The marks for the calling notebook's function of this name."""
    answer, course = sys._getframe(1).f_globals.get(name, UNSET), find_course()
    lessons = course.lessons_with(name)
    lesson = max(lessons, key=lambda one: one.name == current.lesson, default=None)
    if lesson is None or name not in lesson.suites:
        raise LookupError(f"{name} has no public checks yet. Run `autograder build`.")
    with quietly():  # nbgrader gives zero for any output on stderr.
        settings, suite = _settings(), lesson.suites[name]
        tests = ExerciseTests(suite, hidden_cases(lesson, suite, settings.seed))
    verdict = judge_function(tests, answer, settings.runner_limits())
    settings.attach(course.lessons)
    points = settings.of(lesson.name).worth(name, lesson.points(name))
    return min(verdict.score(points), points)


def _settings() -> Settings:
    """nbgrader runs a hand-in in the class's folder. Its pages would show a seed in the cell."""
    for folder in Path.cwd().parents:
        if (folder / SETTINGS_FILE).is_file() and (folder / "gradebook.db").is_file():
            return read_toml(folder / SETTINGS_FILE, Settings)
    return Settings(seed=0)
