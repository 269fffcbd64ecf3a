"""An exam in one class: its problems, and what each student wrote on their paper."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from markupsafe import Markup

from autograder.build.shipping import is_for_practice
from autograder.course import Course
from autograder.errors import UserError
from autograder.kinds.exam.admitting import admit_sitters
from autograder.kinds.exam.answers import BoxAnswer, OnPaper, PaperAnswer, answer_id
from autograder.kinds.exam.folder import Editions, ExamFolder, SetProblem
from autograder.kinds.exam.open_questions import OpenQuestion
from autograder.kinds.exam.scans.loose_ends import LooseEnds, changes_of_mind, whole_pages
from autograder.kinds.exam.scans.placing import Placement, Placer, missing_from
from autograder.kinds.exam.scans.sight import Sight
from autograder.term import backups
from autograder.term.assessment import Assessment
from autograder.term.decisions import Topic
from autograder.term.entries import SheetEntry, SheetImport
from autograder.term.evidence import Evidence, Question
from autograder.term.folder import Term
from autograder.term.gradebook import NO_MARK, HandMark
from autograder.term.notes import Note, flag
from autograder.term.remedies import LooseEnd, Remedy
from autograder.term.standing import Mark, Standing


class Exam(Assessment):
    settings_keys = {"points", "skip", "slip_share"}
    is_on_paper = True

    @classmethod
    def found_in(cls, course: Course, root: Path) -> Iterator["Exam"]:
        names = {path.parent.name for path in root.glob("exams/*/*.*")}
        return (cls(course, root, name) for name in sorted(names))

    @property
    def number(self) -> str:
        return self.name

    @cached_property
    def folder(self) -> ExamFolder:
        return ExamFolder(self.root, self.name)

    @cached_property
    def history(self) -> Editions:
        history = self.folder.history()
        if not history.editions:
            raise UserError(f"{self.name} has no papers yet. Run `autograder exam {self.name}`.")
        return history

    @property
    def title(self) -> str:
        return self.history.title

    @cached_property
    def counts_as(self) -> str:
        is_made = self.folder.history_path.exists()
        return (self.folder.history().counts_as if is_made else "") or self.name

    @cached_property
    def questions(self) -> list[Question]:
        return list(map(self._question, self.history.questions))

    @property
    def has_work(self) -> bool:
        return bool(self.folder.sittings.by_student) or self.folder.store.has_writing

    def require_work(self) -> None:
        if not self.has_work:
            way = f"`autograder import {self.name} FILE` takes them in."
            raise UserError(f"{self.name} has no answers yet. {way}")

    def question_names(self) -> set[str]:
        return {str(number) for number in range(1, len(self.folder.plan().problems) + 1)}

    def placement(self, term: Term) -> Placement:
        return Placer(
            self.folder,
            self.history,
            term.gradebook.decisions(self.name),
            student_id=self.folder.sittings.id_of,
            label=lambda student: term.people.by_id(student).label,
        ).place(self.folder.store.scans.values())

    def papers_sat(self, placement: Placement) -> dict[str, str]:
        """By student. One whose pages all wait for a person is not absent."""
        edition, id_of = self.history.edition, self.folder.sittings.id_of
        named = {id_of(paper): paper for paper, name in edition.students.items() if name}
        waiting = {page.student: page.paper for page in placement.waiting if page.student}
        return (
            {one: named[one] for one, own in placement.extras.items() if own and one in named}
            | {one: paper for one, paper in waiting.items() if paper in edition.students}
            | {one: sitting.paper for one, sitting in self.folder.sittings.by_student.items()}
            | {one: pages[0].paper for one, pages in placement.pages.items() if pages}
        )

    def evidence(self, term: Term) -> Iterator[Evidence]:
        share, placement = term.settings.of(self.name).slip_share, self.placement(term)
        by_hand, waiting = term.gradebook.hand_marks(self.name), placement.waiting
        earlier, decisions = self._sat_before(term), term.gradebook.decisions(self.name)
        for student, paper in self.papers_sat(placement).items():
            own = by_hand[student]
            answers = self._answers(placement, student, paper, own, share)
            notes, pages = [], placement.pages.get(student, [])
            if (sitting := self.folder.sittings.by_student.get(student)) and sitting.fits:
                notes.append(flag(f"The answers fit {sitting.fits} better; check the row."))
            if student in earlier and not decisions.get(Topic.DECLINED, student):
                told = f"Also sat {earlier[student]}. If you accept that, {self.name} counts."
                notes.append(flag(told))
            if loose := [page.scan.label for page in waiting if page.student == student]:
                notes.append(flag(f"Waiting to be placed: {'; '.join(loose)}."))
            elif unread := tuple(
                name
                for name, answer in answers.items()
                if answer.place.is_lost and own.get(name, NO_MARK).value is None
                if not own.get(name, NO_MARK).reading
            ):
                lost = ", ".join(map(str, missing_from(pages))) if pages else "1"
                notes.append(flag(f"Not among the scans: page {lost}.", questions=unread))
            yield Evidence([student], answers, notes=notes, shows=[one.scan.id for one in pages])

    def answer_ids(self, standing: Standing, mark: Mark) -> Iterable[str]:
        """An assistant may have been shown the scan before the answer was typed in."""
        answer, ids = mark.answer, list(super().answer_ids(standing, mark))
        if isinstance(answer, PaperAnswer) and (sight := answer.place.sight):
            ids.append(answer_id(answer.place.paper, answer.asked, sight.page.scan))
        return ids

    def doubts(self, standing: Standing) -> Iterator[Note]:
        waiting = {
            number: answer
            for number in standing.unmarked
            if isinstance(answer := standing.marks[number].answer, BoxAnswer)
        }
        if untyped := [
            number
            for number, answer in waiting.items()
            if not (answer.text or answer.place.sight or answer.place.is_lost)
        ]:
            told = f"Not typed in, so no mark yet: problem {', '.join(untyped)}."
            yield flag(told, questions=tuple(untyped))
        for number, answer in waiting.items():
            if answer.text:
                told = f"Problem {number} has no mark yet, as {answer.text[:40]!r} cannot be read."
                yield flag(f"{told} {answer.message}", questions=(number,))

    def prepare(self, term: Term) -> None:
        term.notice(*backups.restore(self.root, self.folder.sittings_file))
        self.folder.save_sittings()
        if count := len(self.placement(term).waiting):
            told = f"Scanned pages that `autograder mark {self.name}` has yet to place or name"
            term.notice(f"{told}: {count}.")
            for person in term.people.everyone:  # The desk offers those who have an id.
                if person.enrolled:
                    term.people.ensure_id(person)
        applied, plan = self.folder.applied_plan_path, self.folder.plan_path
        if applied.exists() and plan.exists() and applied.read_bytes() != plan.read_bytes():
            term.notice(f"{plan} has changed. `autograder exam {self.name}` takes that up.")
        points, edition = list(self.scheme(term).points.values()), self.history.edition
        planned = [problem.points for problem in self.history.questions]
        printed = (paper for paper in edition.students if self.folder.pdf("papers", paper).exists())
        if any(edition.points.get(paper, planned) != points for paper in printed):
            term.notice(
                f"The papers, keys and quiz files of {self.name} show other points than its marks "
                f"use. `autograder exam {self.name}` brings them up to date."
            )

    def admit(
        self, term: Term, entries: Sequence[SheetEntry], intake: SheetImport
    ) -> list[SheetEntry]:
        placement = self.placement(term)
        scanned = {one: pages[0].paper for one, pages in placement.pages.items() if pages}
        return admit_sitters(
            term, self.folder, self.history, self.questions, scanned, entries, intake
        )

    def rename(self, term: Term, ids: Mapping[str, str]) -> None:
        if not self.folder.history_path.exists():
            return
        sittings = self.folder.sittings
        for old, new in ids.items():
            if new not in sittings.by_student:
                term.gradebook.move(self.name, old, new)
                sittings.renamed[old] = new
                if old in sittings.by_student:
                    sittings.by_student[new] = sittings.by_student.pop(old)
        self.folder.save_sittings()

    def background(self, standing: Standing, question: Question) -> list[Markup]:
        answer = standing.marks[question.name].answer
        assert isinstance(answer, PaperAnswer)
        extras = [whole_pages(self.folder.store, [scan]) for scan in answer.place.extras]
        return answer.background(extras)

    def whole_work(self, standing: Standing) -> Markup:
        answers = (mark.answer for mark in standing.marks.values())
        places = [answer.place for answer in answers if isinstance(answer, PaperAnswer)]
        scans = {one.sight.page.scan.id: one.sight.page.scan for one in places if one.sight}
        if shown := [*scans.values(), *places[0].extras]:
            return whole_pages(self.folder.store, shown)
        return Markup("<p>Paper %s has not been scanned.</p>") % places[0].paper

    def remedies(self, term: Term, standing: Standing) -> Iterable[Remedy]:
        placement, student = self.placement(term), standing.student
        if earlier := self._sat_before(term).get(student):
            if term.gradebook.decisions(self.name).get(Topic.DECLINED, student):
                yield Remedy(f"Count {self.name} after all", Topic.DECLINED, student, None)
            else:
                yield Remedy(f"Count {earlier} instead", Topic.DECLINED, student, True)
        yield from changes_of_mind(placement.pages[student], placement.extras[student])

    def loose_ends(self, term: Term) -> Iterable[LooseEnd]:
        return LooseEnds(self.placement(term), self.folder.store, self.history, term.people)

    @cached_property
    def _practiced_in(self) -> dict[str, str]:
        """By question: the number of the lesson that shows its problem, or nothing."""
        lessons = {lesson.name: lesson for lesson in self.course.lessons}
        return {
            str(one.number): lesson.number
            if (lesson := lessons.get(one.lesson)) and is_for_practice(lesson, one.problem)
            else ""
            for one in self.history.questions
        }

    def _sat_before(self, term: Term) -> dict[str, str]:
        """For a make-up, by student: the exam itself or an earlier make-up, if they sat that."""
        column = term.column_of(self)
        make_ups = (one for one in term.assessments if one.counts_as == column.name != one.name)
        return {
            student: other.name
            for other in [column, *(one for one in make_ups if one.name < self.name)]
            if column is not self and isinstance(other, Exam) and other.has_work
            for student in other.papers_sat(other.placement(term))
            if not term.people.by_id(student).is_removed_from(other.name)
        }

    def _question(self, problem: SetProblem) -> Question:
        asked = self.history.edition.open_questions.get(problem.problem)
        return Question(
            str(problem.number),
            f"Problem {problem.number}",
            problem.points,
            is_by_hand=asked is not None,
            rubric=asked.rubric_for(problem.points) if asked else "",
            prompt=asked.text if asked else "",
            model_answer=asked.answer if asked else "",
            lesson=problem.lesson,
            alias=problem.problem,
            topic=problem.title,
        )

    def _answers(
        self,
        placement: Placement,
        student: str,
        paper: str,
        by_hand: Mapping[str, HandMark],
        slip_share: float,
    ) -> dict[str, PaperAnswer]:
        answers = {}
        pages = {n: page for page in placement.pages.get(student, ()) for n in page.problems}
        is_typed = student in self.folder.sittings.by_student
        for at, asked in enumerate(self.folder.paper(self.history.edition, paper).problems, 1):
            page, own_id = pages.get(number := str(at)), answer_id(paper, asked)
            # An answer that was typed in before scanning keeps its id. A scan that replaces
            # another changes the id, so that a marker must confirm the answer.
            hand = by_hand.get(number, NO_MARK)
            predates_scans = hand.answer_id == own_id
            if page and (not predates_scans or (paper, page.number) in placement.replaced):
                own_id = answer_id(paper, asked, page.scan)
            sight = Sight(self.folder.store, page, number) if page else None
            is_lost = not page and (bool(pages) or not is_typed)
            place = OnPaper(own_id, paper, sight, placement.extras.get(student, ()), is_lost)
            if isinstance(asked, OpenQuestion):
                answers[number] = PaperAnswer(place=place, asked=asked)
            else:
                answers[number] = BoxAnswer(
                    text=hand.reading,
                    place=place,
                    asked=asked,
                    slip_share=slip_share,
                    practiced_in=self._practiced_in[number],
                )
        return answers
