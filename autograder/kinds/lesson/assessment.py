"""A lesson in one class. Once it is graded, its marks need nothing of the course."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from autograder import files
from autograder.course import Course, Lesson
from autograder.errors import UserError
from autograder.kinds.lesson.standard import LessonStandard
from autograder.kinds.notebooks import worker
from autograder.kinds.notebooks.assessment import NotebookAssessment
from autograder.kinds.notebooks.cells import Notebook, as_text
from autograder.kinds.notebooks.formgrader import Formgrader
from autograder.kinds.notebooks.hand_ins import attempt_of
from autograder.kinds.notebooks.nbgrader_tables import NbgraderTables
from autograder.kinds.notebooks.standard import Standard
from autograder.sandbox.pool import worker_pool
from autograder.spec.marks_digest import marks_digest
from autograder.term.folder import Term
from autograder.term.standing import Standing, Standings

COURSE_ID = "measure_match_merge"
NO_AUTOGRADE_BUTTON = """
from nbconvert import Exporter  # noqa: E402


class Refusal(Exporter):
    def __init__(self, **_: object) -> None:
        raise RuntimeError("This button would run student code unconfined. Use `autograder grade`.")


# Only the formgrader goes through NbGraderAPI, so `nbgrader autograde` still works.
c.NbGraderAPI.Autograde.exporter_class = Refusal
"""
NBGRADER_CONFIG = f'''"""Points stock nbgrader at this folder."""

from pathlib import Path

c = get_config()  # noqa: F821
c.CourseDirectory.root = str(Path(__file__).resolve().parent)
c.CourseDirectory.course_id = "{COURSE_ID}"
c.Execute.timeout = 300  # The hidden tests keep their own time limits.
{NO_AUTOGRADE_BUTTON}'''


@dataclass(eq=False)
class LessonAssessment(NotebookAssessment):
    lesson: Lesson | None = None  # None if the course no longer has it

    standard_type = LessonStandard
    standards_folder = "standards"

    @classmethod
    def found_in(cls, course: Course, root: Path) -> Iterator["LessonAssessment"]:
        yield from (cls(course, root, lesson.name, lesson) for lesson in course.lessons)
        stored = {path.stem for path in root.glob("standards/[!.]*.json")}
        gone = stored - {lesson.name for lesson in course.lessons}
        yield from (cls(course, root, name) for name in sorted(gone))

    @property
    def data(self) -> Path:
        return self.root / "standards" / "files" / self.name

    @property
    def advice_on_unnamed(self) -> str:
        place = "cell" if self.lesson and self.lesson.is_private else "file, in a clone,"
        return (
            f"To turn a group into a named mistake, paste its example into the exercise's spec "
            f"{place} below `@exercise.mistake`, under a new name. Its docstring is "
            f"what those students will read. Then run `autograder build {self.name}` and "
            f"`autograder grade {self.name} --restage`."
        )

    def question_names(self) -> set[str]:
        stored = super().question_names() if self.standard_path.exists() else set()
        return stored | {*self.lesson.exercises, *self.lesson.written} if self.lesson else stored

    def draw_standard(self, term: Term, afresh: bool) -> Standard:
        if not (lesson := self.lesson):
            raise UserError(f"{self.course.root} has no lesson {self.name}. Pass --course.")
        lesson.require_built()
        standard = LessonStandard.of(lesson).drawn(lesson, term.settings.seed)
        files.remove(self.data)
        for name, path in lesson.listed_files().items():
            files.write(self.data / name, path.read_bytes())
        return standard

    def current_id(self, term: Term) -> str | None:
        if not self.lesson:
            return None
        self.lesson.require_built()
        return marks_digest(self.lesson, term.settings.seed)

    def formgrader(self, term: Term) -> Formgrader:
        tables = NbgraderTables(term.gradebook.db, COURSE_ID, self.name, is_ours=True)
        return Formgrader(term, self.standard, self.store, tables)

    def mirror(self, term: Term, standings: Standings, afresh: bool) -> None:
        self.write_nbgrader_source(term)
        super().mirror(term, standings, afresh)

    def hidden_failures(
        self, term: Term, standing: Standing, unconfined: bool
    ) -> dict[str, list[str]]:
        """Hidden inputs are never stored with a student's results, so the answers run again."""
        attempt = self.store.to_judge(standing.evidence.holders[0], attempt_of(standing))
        unshown = {
            name: verdict
            for name, verdict in attempt.result.verdicts.items()
            if not (verdict.passed or verdict.is_untried or verdict.example)
        }
        if not unshown:
            return {}
        assert isinstance(self.standard, LessonStandard)
        job = replace(self.job(term), unconfined=unconfined)
        given = (attempt.files, unshown, job.course_exercises, worker.new_runner)
        with worker_pool(1, 1, partial(worker.prepare, job)) as pool:
            return pool.submit(self.standard.hidden_failures, *given).result()

    def write_nbgrader_source(self, term: Term) -> None:
        """Make the class folder a course in which stock nbgrader finds this lesson."""
        if not (config := self.root / "nbgrader_config.py").exists():
            files.write(config, NBGRADER_CONFIG)
        assert isinstance(self.standard, LessonStandard)
        for step, notebook in (("source", self.standard.source), ("release", self.standard.blank)):
            path = self.root / step / self.name / f"{self.name}.ipynb"
            files.update(path, as_text(self.with_points(term, notebook)))

    def with_points(self, term: Term, notebook: Notebook) -> Notebook:
        return self.standard.with_points(self.name, notebook, self.scheme(term).points)
