"""`autograder release`: all that students need, and nothing of the instructor's."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.wheel import WheelBuilder

from autograder import files
from autograder.build import shipping
from autograder.build.bundle import NAME, bundle_files, unmet_needs, zipped
from autograder.build.hub import write_repository
from autograder.course import Course, Lesson
from autograder.errors import UserError, listing
from autograder.kinds.lesson.assessment import LessonAssessment
from autograder.kinds.lesson.standard import LessonStandard
from autograder.kinds.notebooks.cells import as_text
from autograder.opening import open_term
from autograder.term.folder import Term
from autograder.views.refresh import refresh
from helpers.cells import digest, read_notebook


def release_lessons(
    course: Course, lessons: Sequence[Lesson], out: Path, withdraw: bool = False
) -> list[str]:
    """Returns what to tell the instructor."""
    handout, named = out / "handout", {lesson.name for lesson in lessons}
    with open_term(course, out, create=not withdraw) as term:
        before = shipping.released(out)
        if withdraw and (unknown := named - before):
            raise UserError(f"{', '.join(sorted(unknown))} is not released.")
        names = before - named if withdraw else before | named
        chosen = [lesson for lesson in course.lessons if lesson.name in names]
        for lesson in chosen:
            shipping.require_fit(lesson)
        published = refresh(term)
        released = {lesson.name: handout / "notebooks" / lesson.blank.name for lesson in chosen}
        corrected = [
            lesson.name for lesson in chosen if _write_blank(term, lesson, released[lesson.name])
        ]
        for name in before - names:
            (handout / "notebooks" / f"{name}.ipynb").unlink(missing_ok=True)
        bundle = bundle_files(course, released, dict(term.settings.limits))
        files.write(archive := handout / f"{NAME}.zip", zipped(bundle))
        write_repository(course, bundle, handout / "repository")
        with TemporaryDirectory() as scratch:
            for name, content in bundle.items():
                files.write(Path(scratch, name), content)
            (wheel,) = WheelBuilder(scratch).build(directory=str(handout), versions=["standard"])
        files.write(out / shipping.RELEASED_FILE, "".join(f"{name}\n" for name in released))
    return [
        f"Released: {', '.join(released) or 'nothing'}.",
        *listing({"With new text, which students are told of when they unpack it": corrected}),
        *listing({"Withdrawn, though students keep what they have": sorted(before - names)}),
        f"For a laptop or a JupyterHub: {archive}",
        f"For nbgitpuller, to commit and push: {handout / 'repository'}",
        f"For Colab: {handout / Path(wheel).name} and a notebook from {handout / 'notebooks'}",
        *unmet_needs(course, released),
        *published.lines(),
    ]


def _write_blank(term: Term, lesson: Lesson, path: Path) -> bool:
    """Today's text with this class's points. Returns whether students had another text."""
    today = LessonStandard.of(lesson)
    assessment = LessonAssessment(term.course, term.root, lesson.name, lesson)
    term.notice(*assessment.standard_notices(term))
    assessment.standard = today  # The stored one stays as it is.
    if not assessment.has_work:
        with term.gradebook.exclusively():
            assessment.write_nbgrader_source(term)
            assessment.formgrader(term).register(assessment.scheme(term).points)
    try:
        is_corrected = digest(read_notebook(path)["cells"]) != digest(today.blank["cells"])
    except (OSError, ValueError, LookupError):
        is_corrected = False
    files.write(path, as_text(assessment.with_points(term, today.blank)))
    return is_corrected
