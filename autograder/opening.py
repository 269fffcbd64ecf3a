"""Open a class folder: lock it, bring its format up to date, and find its assessments."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from autograder import files
from autograder.course import Course
from autograder.errors import UserError
from autograder.kinds.exam.assessment import Exam
from autograder.kinds.lesson.assessment import LessonAssessment
from autograder.kinds.nbgrader.assessment import NbgraderAssignment
from autograder.kinds.nbgrader.config import gradebook_path, private_folders
from autograder.migrations import migrate
from autograder.term import backups
from autograder.term.assessment import Assessment
from autograder.term.folder import Term
from autograder.term.gradebook import Gradebook, open_gradebook
from autograder.term.ignoring import keep_out_of_git
from autograder.term.people import PEOPLE_FILE, load_people
from autograder.term.settings import SETTINGS_FILE, Settings, create_settings

# Where two kinds claim one name, the later has it.
KINDS: list[type[Assessment]] = [LessonAssessment, NbgraderAssignment, Exam]


def assessments_in(course: Course, root: Path) -> list[Assessment]:
    by_name = {found.name: found for kind in KINDS for found in kind.found_in(course, root)}
    return list(by_name.values())


def gradebook_of(root: Path) -> AbstractContextManager[Gradebook]:
    return open_gradebook(root, gradebook_path(root))


@contextmanager
def open_term(
    course: Course, root: Path, create: bool = False, seed: int | None = None
) -> Iterator[Term]:
    """Holds a lock, which the system drops if we are killed."""
    if root.is_file():
        raise UserError(f"{root} is a file, so it cannot be the class folder.")
    if not (root / SETTINGS_FILE).is_file():
        backups.refuse_new_settings(root)
        if not create:
            raise UserError(f"{root} is not a class folder. Grade a lesson first, or pass --out.")
    gradebook_path(root)  # One that we cannot use is refused before anything is written.
    root.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(root / ".lock", timeout=0).acquire()
    except Timeout:
        raise UserError(f"Another grader is working in {root}. Wait for it to finish.") from None
    with lock:
        if not (root / SETTINGS_FILE).exists():
            create_settings(root / SETTINGS_FILE, seed)
        with updating(course, root) as term:
            yield term


@contextmanager
def updating(course: Course, root: Path) -> Iterator[Term]:
    """The desk updates the views between commands, so each waits here for the other."""
    with FileLock(root / ".writing"):
        settings = files.read_toml(root / SETTINGS_FILE, Settings)
        notices = backups.restore(root, PEOPLE_FILE)
        with gradebook_of(root) as gradebook:
            migrate(course, root, settings, gradebook)
        keep_out_of_git(root, private_folders(root))
        with looking_at(course, root) as term:
            term.notice(*notices)
            yield term


@contextmanager
def looking_at(course: Course, root: Path) -> Iterator[Term]:
    """With no lock, for a folder that has been opened before. Write only to the gradebook."""
    settings = files.read_toml(root / SETTINGS_FILE, Settings)
    assessments = assessments_in(course, root)
    settings.attach(assessments)
    with gradebook_of(root) as gradebook:
        term = Term(course, root, assessments, settings, load_people(root), gradebook)
        term.check_settings()
        for assessment in assessments:
            if assessment.has_work:
                assessment.enroll(term)
        yield term
