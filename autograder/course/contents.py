"""`course.toml`: a course's title, and its lessons in teaching order."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib import resources
from pathlib import Path

from pydantic import Field

from autograder.course.lesson import Lesson
from autograder.course.naming import the_one_called
from autograder.errors import UserError
from autograder.files import PACKAGE, Section, read_toml
from helpers.catalog import BUILT_FOLDER, COURSE_FILE, Catalog, nearest_course


class LessonEntry(Section):
    name: str = Field(pattern=r"^\w[\w-]*$")
    question: str = ""
    builds_on: list[str] = []
    files: list[str] = []


class Part(Section):
    title: str = ""
    lesson: list[LessonEntry] = []


class Schedule(Section):
    title: str
    about: str = ""
    weeks: list[list[str]]  # each week's lessons
    exams: list[int] = []  # the weeks that open with one


class CourseFile(Section):
    title: str
    about: str = ""
    repository: str = ""  # Nothing reads it, but a copy of our earlier course.toml has it.
    built: str = ""
    specs: str = ""
    lesson: list[LessonEntry] = []  # before any part
    part: list[Part] = []
    plan: list[Schedule] = []


@dataclass(frozen=True, eq=False)
class Course:
    root: Path
    title: str
    catalog: Catalog
    lessons: tuple[Lesson, ...]
    plans: tuple[Schedule, ...] = ()
    about: str = ""  # for a visitor to the site

    @classmethod
    def read(cls, root: Path) -> "Course":
        file = read_toml(root / COURSE_FILE, CourseFile)
        folder = Path(str(resources.files(file.built))) if file.built else root / BUILT_FOLDER
        lessons = tuple(
            _lesson(Lesson(root, Catalog(folder), file.specs, part.title, **dict(entry)), entry)
            for part in (Part(lesson=file.lesson), *file.part)
            for entry in part.lesson
        )
        names = [lesson.name.lower() for lesson in lessons]
        if not names or len(set(names)) < len(names):
            raise UserError(f"In {root / COURSE_FILE}, list each lesson once, under [[lesson]].")
        inherited = frozenset(lesson.name for lesson in lessons if lesson.root != root)
        catalog = Catalog(folder, inherited)
        return cls(root, file.title, catalog, lessons, tuple(file.plan), file.about)

    @cached_property
    def exercises(self) -> dict[str, list[str]]:
        """By lesson, as last built, so that no notebook has to be read."""
        built = self.catalog.contents()["lessons"] if self.catalog.contents_path.exists() else []
        own = {entry["name"]: entry["exercises"] for entry in built}
        return {
            lesson.name: ours().exercises[lesson.name]
            if lesson.name in self.catalog.inherited
            else own.get(lesson.name, [])
            for lesson in self.lessons
        }

    def lesson(self, typed: str) -> Lesson:
        """As `find`, for one that is fit to release and to grade."""
        (lesson := self.find(typed)).require_built()
        return lesson

    def find(self, typed: str) -> Lesson:
        return the_one_called(typed, self.lessons)

    def lessons_with(self, exercise: str) -> list[Lesson]:
        return [lesson for lesson in self.lessons if exercise in self.exercises[lesson.name]]


def _lesson(own: Lesson, entry: LessonEntry) -> Lesson:
    """A name that has no notebook in a private course may be that of a lesson of ours."""
    if own.is_private and not own.path.exists():
        for lesson in ours().lessons:
            if lesson.name == own.name:
                given = entry.model_dump(include={"question", "builds_on"}, exclude_unset=True)
                return replace(lesson, part=own.part, **given)
    return own


@cache
def ours() -> Course:
    """A wheel carries the course's own files inside the package; a checkout has them beside it."""
    return Course.read(PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent)


def find_course(given: Path | None = None) -> Course:
    """The course in that folder; or the nearest at or above the working folder; or ours."""
    if given and not (given / COURSE_FILE).is_file():
        raise UserError(f"There is no {COURSE_FILE} in {given}.")
    root = given or nearest_course(Path())
    return ours() if root is None or root.resolve() == ours().root else Course.read(root.resolve())
