"""`autograder exam`: from a list of lessons to papers, keys and the files for an LMS."""

import unicodedata
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from autograder import files
from autograder.course import Course
from autograder.course.naming import all_called
from autograder.errors import UserError, listing
from autograder.kinds.exam import online
from autograder.kinds.exam.answer_sheets import write_answer_sheets
from autograder.kinds.exam.assessment import Exam
from autograder.kinds.exam.dealing import Dealer
from autograder.kinds.exam.editions import edition_for, make_current, require_free_to_change
from autograder.kinds.exam.folder import Asked, Edition, Editions, ExamFolder, Paper, SetProblem
from autograder.kinds.exam.open_questions import OpenQuestion
from autograder.kinds.exam.plan import Plan, Request, write_plan
from autograder.kinds.exam.printing import Cover, Printer, bound
from autograder.kinds.exam.prints import Print, Region
from autograder.kinds.exam.sitters import Sitters, names_to_print
from autograder.opening import open_term
from autograder.sandbox.pool import worker_count
from autograder.term import backups
from autograder.term.folder import Term
from autograder.views.refresh import refresh


@dataclass
class ExamOptions:
    request: Request
    roster: Path | None = None
    versions: int | None = None
    choices: bool = False
    students: Sequence[str] = ()  # by id, in place of a roster


@dataclass
class Made:
    folder: ExamFolder
    cover: Cover
    papers: list[Paper]
    prints: list[Print] = field(default_factory=list)  # one for each paper
    notes: list[str] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        points = self.cover.scheme.points
        papers = [
            {
                "student": paper.student,
                "name": paper.name,
                "pdf": str(self.folder.pdf("papers", paper.student)),
                "key": str(self.folder.pdf("keys", paper.student)),
                "problems": [
                    {"number": int(number), "points": points[number], **_described(asked, region)}
                    for asked, (number, region) in zip(paper.problems, printed.regions.items())
                ],
            }
            for paper, printed in zip(self.papers, self.prints)
        ]
        return {"exam": self.folder.name, "papers": papers, "notes": self.notes}

    def lines(self) -> list[str]:
        root, problems = self.folder.root, self.papers[0].problems
        count, minutes = len(self.papers), sum(problem.minutes for problem in problems)
        return [
            f"{self.folder.name}: {count} paper{'s' * (count > 1)}, {len(problems)} "
            f"problem{'s' * (len(problems) > 1)}, {sum(self.cover.scheme.points.values()):g} "
            f"points, about {minutes} minutes.",
            f"To edit:    {self.folder.plan_path}",
            f"To print:   {root / 'print.pdf'}, or one by one from {root / 'papers'}",
            f"Keys:       {root / 'keys.pdf'}, or one by one from {root / 'keys'}",
            f"To take in: autograder import {self.folder.name} FILE, with the scans or with "
            f"{root / 'answers.xlsx'} filled in",
            f"For an LMS: {root / 'canvas-qti.zip'} or {root / 'moodle.xml'}",
            *self.notes,
        ]


def make_exam(course: Course, name: str, out: Path, options: ExamOptions) -> Made:
    folder = ExamFolder(out, name)
    _require_sense(course, folder, options)
    with open_term(course, out, create=True) as term:
        history, exam = _history(term, folder, options), _made_known(term, folder)
        plan, dealer = folder.plan(), Dealer(course, folder, term.settings.seed)
        if options.choices and not plan.choices:
            raise UserError(f"{name} is made already. Set choices = true in {folder.plan_path}.")
        history.counts_as = _column(term, exam, plan)
        names = {student: term.people.by_id(student).name for student in options.students}
        names = names or names_to_print(term, history, options.roster, options.versions)
        edition, printer = edition_for(course, folder, history, plan), Printer(out / "fonts")
        require_free_to_change(term, exam, edition)
        for problem, question in edition.open_questions.items():
            printer.rehearse(question, edition.problems.index(problem) + 1)
        dealt = dealer.papers(edition, names)
        sitting = {
            one: name for one, name in edition.students.items() if _sits(term, folder, one, name)
        }
        papers = [paper for paper in dealt if paper.student in sitting]
        if not papers:
            raise UserError(
                "All of these students have been removed, so there is no paper to make."
            )
        large = _in_large_print(Sitters(term, edition), plan, folder)
        notes = make_current(folder, history, edition)
        history.title, history.questions = plan.title, _questions(papers[0], edition, plan)
        folder.save_history(history)
        exam = _made_known(term, folder)
        secret = files.short_hash([term.settings.seed, folder.name])
        cover = Cover(course.title, plan, history.current, exam.scheme(term), secret)
        made = Made(folder, cover, papers, notes=notes)
        made.notes += _unprintable(printer, made, out / "fonts")
        _print(printer, made, large)
        for paper in edition.students.keys() - sitting.keys():
            for shelf in ("papers", "keys"):
                folder.pdf(shelf, paper).unlink(missing_ok=True)
        write_answer_sheets(folder, edition, sitting)
        pools = online.pools(dealer, edition, plan.pool, cover.scheme, printer.picture)
        share = term.settings.of(folder.name).slip_share
        files.write(folder.root / "canvas-qti.zip", online.canvas_package(folder.name, plan, pools))
        moodle = online.moodle_xml(folder.name, history.current, pools, share)
        files.write(folder.root / "moodle.xml", moodle)
        _record(made, history)
        made.notes += _differences(made, history, dealer)
        _made_known(term, folder)
        made.notes += refresh(term, folder.name).lines()
    return made


def _made_known(term: Term, folder: ExamFolder) -> Exam:
    """The exam as its files now stand, which the term then has in place of any earlier."""
    exam = Exam(term.course, term.root, folder.name)
    known = {one.name: one for one in term.assessments} | {exam.name: exam}
    term.assessments = list(known.values())
    term.settings.attach([exam])
    return exam


def _sits(term: Term, folder: ExamFolder, paper: str, name: str) -> bool:
    student = term.people.by_id(folder.sittings.id_of(paper))
    return not (name and student.is_removed_from(folder.name))


def _column(term: Term, exam: Exam, plan: Plan) -> str:
    """The name of the exam that this is a make-up of, if it is one."""
    if not plan.counts_as:
        return ""
    exams = [one for one in term.assessments if one.is_on_paper and one is not exam]
    firsts = [one for one in exams if one.counts_as == one.name and one.questions]
    if not (found := all_called(plan.counts_as, firsts)):
        names = ", ".join(one.name for one in firsts) or "there is none"
        raise UserError(
            f"In {exam.folder.plan_path}, counts_as must name another exam that is no make-up "
            f"itself: {names}."
        )
    for other in (one for one in exams if one.counts_as == exam.name):
        raise UserError(f"{other.name} counts as {exam.name}, which so cannot count as another.")
    return found[0].name


def _require_sense(course: Course, folder: ExamFolder, options: ExamOptions) -> None:
    request = options.request
    if request.problems and request.minutes:
        raise UserError("Give --problems or --minutes, not both.")
    if folder.name.lower() == "term" or all_called(folder.name, course.lessons):
        raise UserError(f"The name {folder.name} is taken. Name the exam first: exam midterm 1 2.")
    if not request.lessons and not folder.plan_path.exists():
        raise UserError(f"Say which lessons it covers, as in: exam {folder.name} 1 2 3.")


def _history(term: Term, folder: ExamFolder, options: ExamOptions) -> Editions:
    """Only a deleted exam.toml is chosen afresh, so no slip of a flag can void printed papers."""
    request = options.request
    is_new = not any((folder.root / part).exists() for part in ("drawn", "papers"))
    history = Editions(request=request) if is_new else folder.history()
    if is_new:  # An exam of this name may have been deleted.
        (term.root / backups.FOLDER / folder.sittings_file).unlink(missing_ok=True)
    if not folder.plan_path.exists():
        seed = term.settings.seed
        write_plan(folder.plan_path, term.course, folder.name, request, options.choices, seed)
        history.request = request
    elif not is_new and any(
        value and value != getattr(history.request, flag) for flag, value in request
    ):
        raise UserError(
            f"{folder.name} is made already, from other lessons or at another length. "
            f"Edit {folder.plan_path}, or delete that file to choose the problems afresh."
        )
    folder.save_history(history)
    return history


def _in_large_print(sitters: Sitters, plan: Plan, folder: ExamFolder) -> set[str]:
    if isinstance(plan.large_print, bool):
        return set(sitters.edition.students) if plan.large_print else set()
    papers = {typed: sitters.paper_of(typed) for typed in map(str, plan.large_print)}
    if unknown := [typed for typed, paper in papers.items() if paper is None]:
        raise UserError(f"In {folder.plan_path}, large_print has {unknown[0]}, who has no paper.")
    return set(filter(None, papers.values()))


def _questions(paper: Paper, edition: Edition, plan: Plan) -> list[SetProblem]:
    return [
        SetProblem(
            number=number, problem=name, lesson=one.lesson, title=one.title, points=entry.points
        )
        for number, (name, one, entry) in enumerate(
            zip(edition.problems, paper.problems, plan.problems), 1
        )
    ]


def _unprintable(printer: Printer, made: Made, fonts: Path) -> list[str]:
    texts = {paper.name: f"{paper.name} ({paper.student})" for paper in made.papers}
    texts |= {made.cover.plan.title: "the title", made.cover.plan.instructions: "the instructions"}
    for number, asked in enumerate(made.papers[0].problems, 1):
        texts |= {asked.text: f"problem {number}"} if isinstance(asked, OpenQuestion) else {}
    lacking = set(printer.lacking(" ".join(texts)))
    found = [
        f"{label} needs {_script(min(letters))}"
        for text, label in texts.items()
        if (letters := lacking.intersection(text))
    ]
    advice = f"Install one, such as Noto's, or put its file in {fonts}; then run this again."
    return listing({"Misprinted, for want of a font": found}) + [advice] * bool(found)


def _script(letter: str) -> str:
    words = unicodedata.name(letter, "").split()
    return f"a font with U+{ord(letter):04X}" + "".join(f" ({word})" for word in words[:1])


def _print(printer: Printer, made: Made, large: set[str]) -> None:
    folder, cover = made.folder, made.cover
    # Typst lets other threads run while it works.
    with ThreadPoolExecutor(worker_count(None, len(made.papers))) as pool:
        papers = list(
            pool.map(
                lambda one: printer.paper(one, cover, one.student in large, folder), made.papers
            )
        )
        keys = list(pool.map(lambda paper: printer.key(paper, cover), made.papers))
    made.prints = [printed for _, printed in papers]
    for shelf, together, documents in (
        ("papers", "print.pdf", [document for document, _ in papers]),
        ("keys", "keys.pdf", keys),
    ):
        for paper, document in zip(made.papers, documents):
            files.write(folder.pdf(shelf, paper.student), document)
        files.write(folder.root / together, bound(documents))


def _record(made: Made, history: Editions) -> None:
    """Comes last, so that an interrupted run's files show as out of date."""
    for printed in made.prints:
        history.edition.prints[printed.paper] = printed.id
        history.edition.points[printed.paper] = list(made.cover.scheme.points.values())
    made.folder.save_history(history)
    files.update(made.folder.applied_plan_path, made.folder.plan_path.read_bytes())


def _differences(made: Made, history: Editions, dealer: Dealer) -> list[str]:
    edition, points = history.edition, made.cover.scheme.points
    known = dealer.problems.keys() | edition.open_questions.keys()
    overruled = [
        f"problem {one.number} has {points[str(one.number)]:g}"
        for one in history.questions
        if points[str(one.number)] != one.points
    ]
    lost = [name for name in edition.problems if name not in known]
    return listing(
        {
            "Points from settings.toml or the desk, in place of exam.toml's": overruled,
            "Gone from the course, so on paper but not in the LMS files": lost,
        }
    )


def _described(asked: Asked, region: Region) -> dict[str, Any]:
    same = ("problem", "lesson", "kind", "form", "answer", "typed", "tolerance", "choices")
    fields = {name: getattr(asked, name, None) for name in (*same, "exercise", "arguments", "case")}
    fields["box"] = {"page": region.page, **region.box._asdict()}
    if isinstance(asked, OpenQuestion):
        own = {"problem": asked.name, "kind": "open", "form": "open", "rubric": asked.rubric}
        return fields | own | {"choices": [], "slips": {}, "slips_typed": {}}
    return fields | {
        "slips": {slip.name: slip.value for slip in asked.slips},
        "slips_typed": {slip.name: slip.typed for slip in asked.slips},
    }
