"""Which files `autograder build` makes, and writing them without losing anyone's work."""

import json
import re
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from autograder import files
from autograder.build import planning
from autograder.build.practice import practice_variants
from autograder.build.public_checks import checks
from autograder.build.source_notebook import source_notebook
from autograder.build.starters import starting_cells
from autograder.build.student_notebook import as_text, student_notebook
from autograder.course import Course, Lesson, ours
from autograder.errors import UserError
from autograder.spec.problem import problems_of
from helpers.cells import is_untouched

Made = dict[Path, str | bytes | None]  # None for a file that must go
TABLE = re.compile(r"^\| \| Lesson \|.*\n(\|.*\n)+", re.MULTILINE)


def generate(course: Course, lessons: Sequence[Lesson]) -> Made:
    made: Made = {
        course.catalog.contents_path: json.dumps(contents(course, lessons), indent=1) + "\n"
    }
    if course.root == ours().root and (readme := course.root / "README.md").exists():
        text = readme.read_text(encoding="utf-8")
        made[readme] = TABLE.sub(lambda _: lesson_table(course), text)
    if course.plans:
        made[course.root / planning.PAGE] = planning.planning_page(course)
    for lesson in lessons:
        working_copy = course.root / "notebooks" / f"{lesson.name}.ipynb"
        if lesson.root != course.root:  # It came built, with the package.
            made[working_copy] = lesson.blank.read_bytes()
            continue
        notebook = student_notebook(source_notebook(lesson), starting_cells(lesson))
        made[working_copy] = blank = as_text(notebook)
        # A second copy that nobody works in: the grader's template, and a fresh start's source.
        made[course.catalog.blank(lesson.name)] = blank
        made |= checks(lesson)
        made |= {path: None for path in lesson.data.rglob("*") if path.is_file()}
        for name, path in lesson.listed_files().items():
            made[lesson.data / name] = made[working_copy.parent / name] = path.read_bytes()
        variants = practice_variants(lesson) if problems_of(lesson) else None
        made[course.catalog.practice(lesson.name)] = variants
    return made


def contents(course: Course, building: Sequence[Lesson]) -> dict[str, Any]:
    """An author's other lessons may be drafts, so they stay as they were last built."""
    catalog, lessons = course.catalog, []
    built = catalog.contents()["lessons"] if catalog.contents_path.exists() else []
    for lesson in course.lessons:
        if lesson in building or not lesson.is_private:
            lessons.append(
                {
                    "name": lesson.name,
                    "title": lesson.title,
                    "part": lesson.part,
                    "exercises": lesson.exercises,
                }
            )
        else:
            lessons += [
                entry | {"part": lesson.part} for entry in built if entry["name"] == lesson.name
            ]
    inherited = {"inherited": sorted(catalog.inherited)} if catalog.inherited else {}
    return {"title": course.title, "lessons": lessons, **inherited}


def lesson_table(course: Course) -> str:
    """Markdown, for the README."""
    rows = ["| | Lesson | The question | Builds on |", "|---|---|---|---|"]
    for part, lessons in groupby(course.lessons, lambda lesson: lesson.part):
        rows += [f"| | **{part}** | | |"] if part else []
        for lesson in lessons:
            title = lesson.title.removeprefix(f"{lesson.number} · ")
            linked, needs = f"[{title}](solutions/{lesson.name}.ipynb)", ", ".join(lesson.builds_on)
            rows.append(f"| {lesson.number} | {linked} | {lesson.question} | {needs} |")
    return "\n".join(rows) + "\n"


def stale(made: Made) -> list[Path]:
    return [
        path
        for path, content in made.items()
        if (path.read_bytes() if path.exists() else None)
        != (content.encode() if isinstance(content, str) else content)
    ]


def write(made: Made, force: bool) -> list[Path]:
    changed = stale(made)
    worked_in = [
        path.name
        for path in changed
        if path.match("notebooks/*.ipynb") and path.exists() and not is_untouched(path)
    ]
    if worked_in and not force:
        raise UserError(
            f"Someone has worked in notebooks/{', '.join(worked_in)}, so nothing was written. "
            "Move that work elsewhere, or pass --force to discard it."
        )
    for path in changed:
        path.unlink() if (content := made[path]) is None else files.write(path, content)
    return changed
