"""The students' bundle: all that they need, and nothing of the instructor's."""

import json
import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from autograder import files
from autograder.build import shipping
from autograder.build.hub import start_page
from autograder.course import Course, ours
from helpers.catalog import Catalog
from helpers.home import PAGE

TEMPLATES = Path(__file__).with_name("templates")
NAME = "measure-match-merge"


def bundle_files(
    course: Course, notebooks: Mapping[str, Path], limits: Mapping[str, Any]
) -> dict[str, bytes]:
    """By path. `notebooks` has the blank of each lesson that is to be in it."""
    inside = shipping.package_files()
    for lesson in (lesson for lesson in course.lessons if lesson.name in notebooks):
        inside |= shipping.lesson_files(course, lesson)
    sources = {f"helpers/{name}": path for name, path in inside.items()}
    for name, path in notebooks.items():
        sources[f"helpers/blanks/{name}.ipynb"] = path
        data = course.catalog.data(name)
        for file in data.rglob("*"):
            inner = file.relative_to(data)
            if file.is_file() and "__pycache__" not in inner.parts:
                sources[f"notebooks/{inner.as_posix()}"] = file
    sources |= shipping.project_files()
    sources["constraints.txt"] = ours().root / "requirements.txt"
    for name in ("README.md", "pyproject.toml", "notebooks/helpers.py"):
        sources[name] = TEMPLATES / f"{Path(name).name}.in"
    made = {name: path.read_bytes() for name, path in sources.items()}
    made["README.md"] = f"# {course.title}\n\n".encode() + made["README.md"]
    made[PAGE] = start_page(course.title, {})
    groups = tomllib.loads((ours().root / "pyproject.toml").read_text("utf-8"))["dependency-groups"]
    made["requirements.txt"] = "\n".join(["-c constraints.txt", *groups["student"], ""]).encode()
    contents: dict[str, Any] = course.catalog.contents() | {"limits": dict(limits), "inherited": []}
    contents["lessons"] = [entry for entry in contents["lessons"] if entry["name"] in notebooks]
    made[Catalog(Path("helpers")).contents_path.as_posix()] = json.dumps(contents).encode()
    return made


def zipped(bundle: Mapping[str, bytes]) -> bytes:
    return files.zipped((f"{NAME}/{name}", content) for name, content in sorted(bundle.items()))


def student_bundle(course: Course) -> bytes:
    """The zip of every lesson, as built."""
    return zipped(
        bundle_files(course, {lesson.name: lesson.blank for lesson in course.lessons}, {})
    )


def unmet_needs(course: Course, released: Collection[str]) -> list[str]:
    """A warning for each released lesson that builds on one that students do not have."""
    had = {
        word for lesson in course.lessons if lesson.name in released for word in lesson.spellings
    }
    return [
        f"Warning: {lesson.name} builds on {', '.join(lacking)}, which students do not have."
        for lesson in course.lessons
        if lesson.name in released
        and (lacking := [name for name in lesson.builds_on if name.lower() not in had])
    ]
