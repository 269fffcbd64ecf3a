"""The files that pages link to or fetch: notebooks, public checks, and the judge."""

import json
from pathlib import Path

import helpers
from autograder.build.bundle import student_bundle
from autograder.course import Course, Lesson
from autograder.files import zipped
from autograder.site import practice
from autograder.site.runtime import IN_SITE
from autograder.site.widgets import BUNDLE, lacking
from helpers.cells import Role


def downloads(course: Course) -> dict[str, bytes]:
    """By path in the site."""
    notebooks = {
        f"notebooks/{lesson.name}.ipynb": lesson.blank.read_bytes() for lesson in course.lessons
    }
    return notebooks | {BUNDLE: student_bundle(course)}


def for_the_script(course: Course) -> dict[str, bytes]:
    files = {
        "course/lessons.json": json.dumps(list(map(_entry, course.lessons))).encode(),
        f"{IN_SITE}/python/judge.zip": _judge(),
    }
    for lesson in course.lessons:
        files[f"course/checks/{lesson.name}.json"] = lesson.catalog.checks(lesson.name).read_bytes()
        for name, variants in lesson.catalog.variants(lesson.name).items():
            shown = list(map(practice.for_the_page, variants))
            files[f"course/problems/{name}.json"] = json.dumps(shown).encode()
    return files


def _entry(lesson: Lesson) -> dict[str, object]:
    """A `Lesson` of page.ts."""
    checked = [Role.ANSWER.id(name) for name in lesson.exercises if not lacking(lesson, name)]
    exercises = list(map(Role.ANSWER.id, lesson.exercises))
    titles = {name: drawn[0].title for name, drawn in lesson.catalog.variants(lesson.name).items()}
    return {
        "name": lesson.name,
        "title": lesson.title,
        "exercises": exercises,
        "checked": checked,
        "problems": titles,
    }


def _judge() -> bytes:
    """Without their `__init__.py`, the packages above `browser` bring nothing else along."""
    ours, students = Path(__file__).with_name("browser"), Path(helpers.__path__[0])
    named = {f"autograder/site/browser/{path.name}": path for path in ours.glob("*.py")}
    for path in [*students.rglob("*.py"), *students.rglob("*.html")]:
        if "plots" not in (inside := path.relative_to(students.parent)).parts:
            named[inside.as_posix()] = path
    return zipped((name, path.read_bytes()) for name, path in sorted(named.items()))
