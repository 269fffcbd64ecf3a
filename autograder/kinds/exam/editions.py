"""An edition is one list of problems. Another list makes another, and the first may come back."""

import shutil

from autograder.course import Course
from autograder.errors import UserError
from autograder.kinds.exam.assessment import Exam
from autograder.kinds.exam.folder import Edition, Editions, ExamFolder
from autograder.kinds.exam.open_questions import Written
from autograder.kinds.exam.plan import Plan, all_open_questions, all_problems
from autograder.term.folder import Term
from autograder.term.gradebook import NO_MARK


def edition_for(course: Course, folder: ExamFolder, history: Editions, plan: Plan) -> Edition:
    """Our open questions stay as they were printed. An instructor's take a new rubric."""
    ours, problems = all_open_questions(course.lessons), all_problems(course.lessons)
    names, own = [], {}
    for entry in plan.problems:
        if isinstance(entry, Written):
            question = entry.as_question(folder.root)
            own[question.name] = question
        names.append(question.name if isinstance(entry, Written) else entry.name)
    for edition in history.editions:
        if (edition.problems, edition.choices) == (names, plan.choices):
            edition.open_questions |= own
            return edition
    chosen = {name: ours[name] for name in names if name in ours and name not in problems}
    return Edition(problems=names, choices=plan.choices, open_questions=chosen | own)


def require_free_to_change(term: Term, exam: Exam, edition: Edition) -> None:
    """With answers in, only an earlier edition may come back, and only if no mark would move."""
    if not exam.has_work or (now := exam.history.edition).slots == edition.slots:
        return
    placement = exam.placement(term)
    typed = {sitting.paper for sitting in exam.folder.sittings.by_student.values()}
    marked = {
        int(number) - 1
        for marks in term.gradebook.hand_marks(exam.name).values()
        for number, mark in marks.items()
        if mark != NO_MARK
    }
    is_harmless = typed <= edition.students.keys() and all(
        now.slots[at : at + 1] == edition.slots[at : at + 1] for at in marked
    )
    if not is_harmless or (not edition.students and (placement.pages or placement.unnamed)):
        raise UserError(
            f"{exam.name} has answers, so its problems, their words and order, and `choices` "
            f"cannot change. Put them back in {exam.folder.plan_path}: {now.contents}. Points may "
            "be set to 0."
        )


def make_current(folder: ExamFolder, history: Editions, edition: Edition) -> list[str]:
    """The files of the edition before are set aside, since it may have been printed."""
    if edition not in history.editions:
        history.editions.append(edition)
    before, history.current = history.current, history.editions.index(edition) + 1
    if before in (0, history.current):
        return []
    (aside := folder.root / f"edition-{before}").mkdir(exist_ok=True)
    for shelf in ("papers", "keys"):
        if (folder.root / shelf).is_dir():
            shutil.copytree(folder.root / shelf, aside / shelf, dirs_exist_ok=True)
            shutil.rmtree(folder.root / shelf)
    if folder.applied_plan_path.exists():
        folder.applied_plan_path.replace(aside / "exam.toml")
    return [
        f"The problems changed, so these papers are edition {history.current}, as their footers "
        f"say. Throw away any unused print of edition {before}, whose files are kept in {aside}."
    ]
