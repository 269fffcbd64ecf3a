"""The `autograder` command. Each subcommand imports its own work, so that all start quickly."""

import gc
import io
import json
import sys
from concurrent.futures import BrokenExecutor
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.course import Course, Lesson, find_course
from autograder.errors import UserError, printable
from helpers.running.runner import RunnerError

if TYPE_CHECKING:
    from autograder.commands.grade_summary import Summary

DEFAULT_CLASS = Path("grading")
OUR_FAULT = 70  # EX_SOFTWARE

app = typer.Typer(
    help="Build, grade and report on the lessons of Measure, Match, Merge.",
    no_args_is_help=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    add_completion=False,
    pretty_exceptions_enable=False,
)

Lessons = Annotated[list[str] | None, typer.Argument(help="Numbers or names. Default: all.")]
OneLesson = Annotated[str, typer.Argument(help="A number or a name, such as 1.")]
LessonOrExam = Annotated[str, typer.Argument(help="A lesson, such as 1, or an exam's name.")]
Out = Annotated[Path, typer.Option(help="The class folder, which holds all of a class's state.")]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON, and nothing else.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace marks already given.")]
Student = Annotated[str, typer.Argument(help="An id, as in marks.csv, or a name.")]
Unconfined = Annotated[
    bool, typer.Option("--unconfined", help="Run student code even where it cannot be confined.")
]
Jobs = Annotated[int | None, typer.Option(min=1, help="Processes to use. Default: one per core.")]


Context = typer.Context  # Its `obj` is the course.


@app.callback()
def choose_course(
    context: Context,
    course: Annotated[
        Path | None, typer.Option(help="A folder with course.toml. Default: the nearest, or ours.")
    ] = None,
) -> None:
    context.obj = find_course(course)


def _chosen(course: Course, typed: list[str] | None) -> list[Lesson]:
    return [course.lesson(name) for name in typed or [lesson.name for lesson in course.lessons]]


@app.command()
def build(
    context: Context,
    lessons: Lessons = None,
    check: Annotated[bool, typer.Option("--check", help="Only say what is out of date.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Overwrite worked-in notebooks.")] = False,
) -> None:
    """Make notebooks/ and the public checks from solutions/ and the specs."""
    from autograder.authoring.building import build_course

    _tell(build_course(context.obj, lessons or [], check, force))


@app.command()
def grade(
    context: Context,
    lesson: OneLesson,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(help="Notebooks, folders or zips. Default: what is stored."),
    ] = None,
    out: Out = DEFAULT_CLASS,
    as_json: Json = False,
    jobs: Jobs = None,
    roster: Annotated[
        list[Path] | None, typer.Option(help="A roster, gradebook export or Moodle worksheet.")
    ] = None,
    restage: Annotated[
        bool, typer.Option("--restage", help="Judge all hand-ins by the lesson as it now is.")
    ] = False,
    unconfined: Unconfined = False,
) -> None:
    """Grade hand-ins, and write the gradebook, the feedback pages and marks.csv."""
    from autograder.commands import grade as grading

    options = grading.GradeOptions(jobs, roster or [], restage, unconfined=unconfined)
    _conclude(grading.grade(context.obj, lesson, paths or [], out, options), as_json)


@app.command()
def demo(
    context: Context,
    lesson: OneLesson = "1",
    students: Annotated[int, typer.Option(min=1, max=100_000)] = 30,
    out: Out = Path("grading-demo"),
    as_json: Json = False,
    jobs: Jobs = None,
) -> None:
    """Make a synthetic class, grade it, set it an exam, and say where to look."""
    from autograder.commands import grade as grading
    from autograder.commands import returning
    from autograder.commands.demo import sample_exam
    from autograder.demo import fresh_class

    chosen = context.obj.lesson(lesson)
    folder = fresh_class(chosen, out, students)
    print(f"Made {students} synthetic hand-ins in {folder}.", file=sys.stderr)
    summary = grading.grade(
        context.obj, chosen.name, [folder], out, grading.GradeOptions(jobs, seed=0, unconfined=True)
    )
    _conclude(summary, as_json)
    _tell(returning.report(context.obj, lesson, out), as_json)
    _tell([f"To mark the synthetic written answers: autograder mark --out {out}"], as_json)
    _tell(sample_exam(context.obj, chosen, out), as_json)


def _conclude(summary: "Summary", as_json: bool) -> None:
    if as_json:
        print(json.dumps(summary.as_json()))
    _tell(summary.lines(), as_json)
    for student, fault in summary.faults.items():
        print(
            f"The grader itself failed on {student}, who has no new mark: {fault}", file=sys.stderr
        )
    if summary.faults:
        raise typer.Exit(OUR_FAULT)


@app.command()
def feedback(context: Context, lesson: LessonOrExam, out: Out = DEFAULT_CLASS) -> None:
    """Zip the feedback pages, with the marks and comments given by hand."""
    from autograder.commands import returning

    _tell(returning.feedback(context.obj, lesson, out))


@app.command()
def export(
    context: Context,
    lesson: Annotated[str | None, typer.Argument(help="Leave out for the whole term.")] = None,
    gradebook: Annotated[Path | None, typer.Argument(help="The file from your LMS.")] = None,
    out: Out = DEFAULT_CLASS,
    column: Annotated[str | None, typer.Option(help="The heading of the column to fill.")] = None,
    overwrite: Overwrite = False,
    scale: Annotated[bool, typer.Option(help="Scale to the column's own maximum.")] = True,
    provisional: Annotated[
        bool, typer.Option("--provisional", help="Also send totals that are not finished.")
    ] = False,
) -> None:
    """Fill a lesson's column in a copy of your LMS's gradebook file, or write the term's CSV."""
    from autograder.commands import returning
    from autograder.views.export import Export

    if lesson is None:
        _tell(returning.export_term(context.obj, out, provisional))
    elif gradebook is None:
        raise UserError("Give the gradebook file to fill, or no lesson for the whole term's CSV.")
    else:
        choices = Export(column=column, overwrite=overwrite, scale=scale, provisional=provisional)
        _tell(returning.export_one(context.obj, lesson, gradebook, out, choices))


@app.command()
def report(
    context: Context,
    lesson: Annotated[str | None, typer.Argument(help="Leave out for the whole term.")] = None,
    out: Out = DEFAULT_CLASS,
) -> None:
    """Write one page on what the class understood and misunderstood, or on the term."""
    from autograder.commands import returning

    _tell(returning.report(context.obj, lesson, out))


@app.command()
def teach(context: Context, lesson: OneLesson, out: Out = DEFAULT_CLASS) -> None:
    """Write a lesson's slides, with notes and polls, and a worksheet with its key."""
    from autograder.commands.teach import prepare

    _tell(prepare(context.obj, lesson, out))


@app.command()
def exam(
    context: Context,
    name: Annotated[str, typer.Argument(help="Such as midterm.")],
    lessons: Annotated[
        list[str] | None, typer.Argument(help="Numbers or names. Needed the first time.")
    ] = None,
    problems: Annotated[int | None, typer.Option(min=1, help="How many. Default: 10.")] = None,
    minutes: Annotated[int | None, typer.Option(min=1, help="As many as fit this time.")] = None,
    roster: Annotated[Path | None, typer.Option(help="A paper for each student in it.")] = None,
    versions: Annotated[
        int | None, typer.Option(min=1, help="Papers without names, numbered from 1.")
    ] = None,
    choices: Annotated[bool, typer.Option("--choices", help="Make it multiple choice.")] = False,
    out: Out = DEFAULT_CLASS,
    as_json: Json = False,
) -> None:
    """Make an exam with each student's own numbers: papers, keys, Canvas and Moodle quizzes."""
    from autograder.commands.exam import ExamOptions, make_exam
    from autograder.kinds.exam.plan import Request

    covered = sorted({context.obj.lesson(typed).name for typed in lessons or []})
    request = Request(lessons=covered, problems=problems, minutes=minutes)
    made = make_exam(context.obj, name, out, ExamOptions(request, roster, versions, choices))
    if as_json:
        print(json.dumps(made.as_json()))
    _tell(made.lines(), as_json)


@app.command()
def mark(
    context: Context,
    name: Annotated[str | None, typer.Argument(help="A lesson or exam. Default: all.")] = None,
    out: Out = DEFAULT_CLASS,
    port: Annotated[int, typer.Option(min=0, max=65_535, help="Default: any free one.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open it in your browser.")] = True,
) -> None:
    """Open the desk: mark by hand, settle what needs a look, and answer regrade requests."""
    from autograder.commands.mark import mark as open_desk

    _tell(open_desk(context.obj, name, out, port, browser))


@app.command()
def sheets(
    context: Context,
    lesson: LessonOrExam,
    markers: Annotated[str, typer.Option(help="Their names, such as Kim,Lee.")],
    out: Out = DEFAULT_CLASS,
) -> None:
    """Share the unmarked answers among assistants: a desk in one file for each."""
    from autograder.commands.sheets import write_sheets

    _tell(write_sheets(context.obj, lesson, markers, out))


@app.command("import")
def import_(
    context: Context,
    lesson: LessonOrExam,
    paths: Annotated[
        list[Path], typer.Argument(help="Sheets (CSV, .xlsx), or scans (PDF, pictures, folders).")
    ],
    out: Out = DEFAULT_CLASS,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace marks and pages that came in before.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Take in an exam's scans, or sheets of marks, comments and typed answers.

    Scans: up to 10,000 pages at a time, 2,000 MB to a file and 80 megapixels to a picture.
    """
    from autograder.commands.importing import import_files
    from autograder.commands.scans import Imported, import_scans
    from autograder.kinds.exam.scans.sources import is_scan

    imported, sheets = Imported(), [path for path in paths if not is_scan(path)]
    if scans := list(filter(is_scan, paths)):
        imported = import_scans(context.obj, lesson, scans, out, overwrite)
        _tell(imported.lines, as_json)
    if sheets:
        _tell(import_files(context.obj, lesson, sheets, out, overwrite), as_json)
    if as_json:
        print(json.dumps(imported.as_json()))


@app.command()
def show(
    context: Context,
    lesson: OneLesson,
    student: Student,
    out: Out = DEFAULT_CLASS,
    unconfined: Unconfined = False,
) -> None:
    """For staff: a student's attempts and marks, and the input that each wrong answer fails."""
    from autograder.commands import students

    _tell(students.show(context.obj, lesson, student, out, unconfined))


@app.command()
def remove(
    context: Context,
    student: Student,
    lesson: Annotated[str | None, typer.Argument(help="Leave out for the whole term.")] = None,
    out: Out = DEFAULT_CLASS,
    undo: Annotated[bool, typer.Option("--undo", help="Bring the student back.")] = False,
) -> None:
    """Take a student out of every output. Their files and marks are kept."""
    from autograder.commands import students

    _tell(students.remove(context.obj, student, lesson, out, undo))


@app.command()
def release(
    context: Context,
    lessons: Lessons = None,
    out: Out = DEFAULT_CLASS,
    withdraw: Annotated[bool, typer.Option("--withdraw", help="Take these out instead.")] = False,
) -> None:
    """Make the students' bundle, with these lessons and all that were released before."""
    from autograder.commands.release import release_lessons

    if withdraw and not lessons:
        raise UserError("Name the lessons to withdraw.")
    _tell(release_lessons(context.obj, _chosen(context.obj, lessons), out, withdraw))


@app.command()
def gradescope(context: Context, lesson: OneLesson, out: Out = DEFAULT_CLASS) -> None:
    """Make an autograder zip for Gradescope, with this course's seed and points."""
    from autograder.commands.gradescope import write_bundle

    _tell(write_bundle(context.obj, lesson, out))


@app.command()
def site(
    context: Context,
    out: Annotated[Path, typer.Option(help="A new folder, or an earlier site.")] = Path("site"),
    solutions: Annotated[
        bool | None, typer.Option(help="Our lessons' answers. Default: only in our own course.")
    ] = None,
    class_folder: Annotated[
        Path | None, typer.Option("--class", help="Whose released lessons a private course shows.")
    ] = None,
) -> None:
    """Build the course as a static site, whose exercises run in the browser."""
    from autograder.build.shipping import for_a_site
    from autograder.site.book import build_site

    course, solutions = for_a_site(
        context.obj, class_folder or context.obj.root / DEFAULT_CLASS, solutions
    )
    for warning in build_site(course, out, solutions):
        print(printable(warning), file=sys.stderr)
    print(f"Site: {out / 'index.html'}")
    print(f'To work in it, publish the folder, or serve it: python -m http.server -d "{out}"')


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(help="Where to put the course.")],
    empty: Annotated[bool, typer.Option("--empty", help="Start a course of your own.")] = False,
) -> None:
    """Lay out the course in a folder, leaving any file that is already there."""
    from autograder.commands.init import lay_out, start_course

    _tell(start_course(folder) if empty else lay_out(folder))


def _tell(lines: list[str], aside: bool = False) -> None:
    print("\n".join(map(printable, lines)), file=sys.stderr if aside else sys.stdout)


@app.command()
def audit(
    context: Context,
    lessons: Lessons = None,
    as_json: Json = False,
    seeds: Annotated[int, typer.Option(min=1, help="How many course seeds to try.")] = 1,
    batch: Annotated[str | None, typer.Option(help="Only this batch of answers.")] = None,
    mutants: Annotated[bool, typer.Option(help="Also try mutants of the references.")] = True,
    everything: Annotated[bool, typer.Option("--all", help="List survivors and unnamed.")] = False,
    jobs: Jobs = None,
) -> None:
    """Measure the grader against known right and wrong answers."""
    from autograder.audit import measure, summary
    from autograder.sandbox.pool import worker_pool

    chosen = _chosen(context.obj, lessons)
    audit_one = partial(measure.audit_lesson, seeds=seeds, batch=batch, mutate=mutants)
    with worker_pool(jobs, len(chosen)) as pool:
        tallies = [tally for found in pool.map(audit_one, chosen) for tally in found]
    if as_json:
        print(json.dumps(summary.as_json(tallies), indent=1))
    elif all(lesson.is_private for lesson in chosen):
        summary.print_strength(tallies)
    else:
        summary.print_table(tallies, everything)
    raise typer.Exit(int(summary.failed(tallies)))


def main() -> None:
    gc.set_threshold(100_000)  # A term's evidence is many small objects, and none is garbage.
    # nbgrader imports jsonschema, which spends seconds loading this optional parser of addresses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Any name must print on any console.
    try:
        app()
    except UserError as error:
        sys.exit(printable(str(error)))
    except OSError as error:
        sys.exit(printable(f"{error.filename or 'A file'}: {error.strerror or error}."))
    except (RunnerError, BrokenExecutor) as error:
        print(
            f"The grader itself failed, and no student is marked down for it: {error}",
            file=sys.stderr,
        )
        sys.exit(OUR_FAULT)
