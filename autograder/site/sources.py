"""What goes into the book, and in which order."""

import re
from collections.abc import Mapping
from pathlib import Path

from autograder.build.frames import DrawnExplorer
from autograder.course import Course
from autograder.markup import fenced
from autograder.site.front_page import front_page
from autograder.site.lesson_page import lesson_page
from autograder.site.links import ABOUT, FRONT, link_lessons, relink
from autograder.site.rendering import AS_THEY_ARE
from autograder.site.widgets import widget

REFERENCE = ("glossary", "formulas")
MANUAL = (
    "students",
    "instructors",
    "grading",
    "desk",
    "exams",
    "lms",
    "authoring",
    "design",
    "measurements",
)
FOR_STUDENTS = (*REFERENCE, "students", "data")
OWN_PAGES = {
    "review.md": "review",
    "work.md": "transfer",
}  # in templates/, and the widget that ends each
LISTING = re.compile(r"^(`{3,}).*\n(?s:.*?)^\1$", re.MULTILINE)


def book_sources(
    course: Course, solutions: bool, explorers: Mapping[str, Mapping[str, DrawnExplorer]] = {}
) -> dict[str, str | bytes]:
    """The files for Sphinx, by path. They lie as in the repository, so relative paths hold."""
    manual = _manual(course)
    pictures = {
        path.relative_to(course.root).as_posix(): path.read_bytes()
        for path in course.root.glob("docs/images/**/*.*")
        if solutions and _is_published(course)  # A screenshot may show an answer.
    }
    if not solutions:
        manual = {name: LISTING.sub(_without_functions, text) for name, text in manual.items()}
    lessons: dict[str, str] = {}
    figures: dict[str, bytes] = {}
    by_number = {lesson.number: f"lessons/{lesson.name}.md" for lesson in course.lessons}
    for lesson in course.lessons:
        drawn = explorers.get(lesson.name, {})
        lessons[f"lessons/{lesson.name}.md"] = lesson_page(lesson, solutions, figures, drawn)
    own = {name: _own_page(name, kind) for name, kind in OWN_PAGES.items()}

    pages = {FRONT: front_page(course)} | manual | lessons | own
    known = {*pages, *pictures}
    for name, text in pages.items():
        pages[name] = link_lessons(relink(text, name, known), name, by_number)
    reference = [name for stem in REFERENCE if (name := f"docs/{stem}.md") in manual]
    pages[FRONT] += (
        _menu("Lessons", [*lessons, *own])
        + _menu("Reference", reference)
        + _menu("Manual", [name for name in manual if name not in reference])
    )
    # Sphinx finds the pictures that Markdown names, but not those in raw HTML.
    copied = pictures | {f"lessons/{name}": image for name, image in figures.items()}
    return {**pages, **pictures, **{f"{AS_THEY_ARE}/{name}": copied[name] for name in copied}}


def _is_published(course: Course) -> bool:
    """Of a private course, nothing is shown but what students are given."""
    return any(lesson.root == course.root and not lesson.is_private for lesson in course.lessons)


def _manual(course: Course) -> dict[str, str]:
    if _is_published(course):
        docs = set(course.root.glob("docs/*.md"))
        readme = _read(course.root / "README.md")
        about = {ABOUT: re.sub(r"\A# .*", "# About the course", readme)}
    else:
        roots = {lesson.root for lesson in course.lessons if not lesson.is_private}
        docs = {root / "docs" / f"{stem}.md" for root in roots for stem in FOR_STUDENTS}
        about = {}
    place = {stem: index for index, stem in enumerate(MANUAL)}
    in_order = sorted(docs, key=lambda path: (place.get(path.stem, len(place)), path))
    return about | {f"docs/{path.name}": _read(path) for path in in_order}


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig")


def _without_functions(listing: re.Match[str]) -> str:
    """The manual quotes answers, right and nearly right, to show how they are written."""
    is_answer = re.search(r"\bdef \w+\(|BEGIN SOLUTION", listing[0])
    return "*This site has no solutions, so the example is left out.*" if is_answer else listing[0]


def _own_page(name: str, kind: str) -> str:
    return f"{_read(Path(__file__).with_name('templates') / name)}\n{widget(kind)}\n"


def _menu(caption: str, pages: list[str]) -> str:
    entries = "\n".join([":hidden:", f":caption: {caption}", "", *pages])
    return f"\n\n{fenced(entries, '{toctree}')}\n" if pages else ""
