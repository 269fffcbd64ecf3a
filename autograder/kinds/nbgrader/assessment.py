"""An nbgrader assignment in one class. The class folder is the nbgrader course itself."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from markupsafe import Markup

from autograder import files
from autograder.course import Course
from autograder.errors import UserError, listing
from autograder.intake.batch import HandIn, collect, one_student
from autograder.kinds.nbgrader import folders
from autograder.kinds.nbgrader.config import STANDARDS, CourseConfig, config_of, is_plain
from autograder.kinds.nbgrader.marking import Rules, question_name
from autograder.kinds.nbgrader.penalties import LateRules
from autograder.kinds.nbgrader.sharing import SharedFormgrader, collected_by_nbgrader
from autograder.kinds.nbgrader.source import Source, templates_of
from autograder.kinds.nbgrader.standard import NbgraderStandard
from autograder.kinds.nbgrader.stored import Case, Histories, plugin_penalties
from autograder.kinds.notebooks.answers import UnrunAnswer
from autograder.kinds.notebooks.assessment import NotebookAssessment
from autograder.kinds.notebooks.cells import is_question
from autograder.kinds.notebooks.hand_ins import HandInEvidence, attempt_of, evidence_in
from autograder.kinds.notebooks.nbgrader_tables import NbgraderTables
from autograder.kinds.notebooks.saved import outputs_of
from autograder.kinds.notebooks.standard import Standard
from autograder.kinds.notebooks.worker import Job
from autograder.term.decisions import Topic
from autograder.term.evidence import Evidence, Question
from autograder.term.folder import Term
from autograder.term.notes import Note, flag
from autograder.term.remedies import Remedy
from autograder.term.standing import Standing, Standings
from helpers.cells import grade_id

CLASS_RECORDS = ("originals", "results", "standards", "backups", "pages", "settings.toml")


class NbgraderAssignment(NotebookAssessment):
    standard_type = NbgraderStandard
    standards_folder = STANDARDS
    advice_on_unnamed = "This is a plain nbgrader assignment, so no misconception is named."
    _answers_before: Mapping[tuple[str, str], dict[str, str]] = {}  # ids, by student and attempt

    @classmethod
    def found_in(cls, course: Course, root: Path) -> Iterator["NbgraderAssignment"]:
        lessons, sources = {lesson.name for lesson in course.lessons}, config_of(root).assignments()
        names = {name for name, folder in sources.items() if is_plain(folder, name in lessons)}
        names |= {folder.name for folder in root.glob(f"{STANDARDS}/*/") if folder.is_dir()}
        return (cls(course, root, name) for name in sorted(names))

    @property
    def number(self) -> str:
        return self.name

    @cached_property
    def config(self) -> CourseConfig:
        return config_of(self.root)

    @cached_property
    def source(self) -> Source:
        return Source(self.config, self.name)

    @property
    def data(self) -> Path:
        return self.root.resolve() / STANDARDS / self.name

    def question_names(self) -> set[str]:
        stored = super().question_names() if self.standard_path.exists() else set()
        return stored | {
            question_name(name, grade_id(cell))
            for name, cells in self.source.notebooks.items()
            for cell in filter(is_question, cells)
        }

    def collect(self, paths: Sequence[Path], scratch: Path) -> list[HandIn]:
        submitted = self.config.folder("submitted", ".")
        if {path.resolve() for path in paths} <= {self.root.resolve(), submitted}:
            found = [
                one_student(folder, scratch, (student, self.name), self._is_students_own)
                for student, folder in collected_by_nbgrader(self.config, self.name).items()
            ]
        else:
            found = list(self._downloaded(paths, scratch))
        if not found and (paths or not self.has_work):
            where = ", ".join(map(str, paths or [submitted]))
            raise UserError(f"There are no hand-ins for {self.name} in {where}.")
        return found

    def _downloaded(self, paths: Sequence[Path], scratch: Path) -> Iterator[HandIn]:
        assignments = self.found_in(self.course, self.root)
        names = {*self.course.exercises, *(assignment.name for assignment in assignments)}
        others, known = names - {self.name}, [*names, *self.source.notebooks]
        # In a copy of `submitted/`, a student's folder holds one for each assignment.
        for hand_in in collect(paths, scratch, self.root, known, self._is_students_own):
            kept = [one for one in hand_in.uploads if others.isdisjoint(one.entry.parts[1:])]
            if len(kept) == len(hand_in.uploads) or any(len(one.entry.parts) > 1 for one in kept):
                yield replace(hand_in, uploads=kept)

    def _is_students_own(self, parts: Sequence[str], size: int) -> bool:
        """As against a copy of one of the assignment's files, which nearly every hand-in has."""
        tails = (Path(*parts[start:]) for start in range(len(parts)))
        if any(self._sizes_given.get(tail) == size for tail in tails):
            return False
        return not folders.is_ignored(parts[1:] or parts, self.config.ignore)

    @cached_property
    def _sizes_given(self) -> dict[Path, int]:
        given = self.source.files.items()
        return {name: path.stat().st_size for name, path in given if name not in self._to_be_edited}

    @cached_property
    def _to_be_edited(self) -> set[Path]:
        return set(map(Path, self.config.students_own.get(self.name, ())))

    def enroll(self, term: Term) -> None:
        super().enroll(term)
        collected = dict.fromkeys(self.config.collected(self.name), "")
        term.people.adopt(collected | self._tables(term).names())

    def settle_standard(self, term: Term, restage: bool = False) -> Standard:
        self._answers_before = self._answer_ids()
        standard = super().settle_standard(term, restage)
        assert isinstance(standard, NbgraderStandard)
        if standard.rules != (rules := self._rules(term)):
            standard.rules = rules
            files.write(self.standard_path, standard.model_dump_json())
        self._plugins_answers.unlink(missing_ok=True)  # The plugin may have been edited.
        told = "Set for nbgrader, but not followed here, so compare a few marks with its own"
        term.notice(*listing({told: self.config.unfollowed}))
        return standard

    def draw_standard(self, term: Term, afresh: bool) -> Standard:
        notebooks = templates_of(self.source, self.root, term.gradebook.path, afresh)
        kept = {
            Path(folders.SOLVED, name) if name in self._to_be_edited else name: path
            for name, path in self._files(term).items()
        }
        folders.copy_files(kept, self.data, self.name)
        return NbgraderStandard(
            lesson=self.name,
            title=self.name,
            id=self.current_id(term),
            notebooks=notebooks,
            course_id=config_of(self.root, whole=True).course_id,
            rules=self._rules(term),
            shared=self._copied(term),
        )

    def current_id(self, term: Term) -> str:
        digest = self.source.digest(self._files(term))
        return files.short_hash([digest, copied]) if (copied := self._copied(term)) else digest

    def job(self, term: Term, secrets: Sequence[Path] = ()) -> Job:
        in_place = (
            self._shared(term, name) for name in term.settings.shared if os.path.isabs(name)
        )
        private = [*secrets, self.config.root, *self._private(term)]
        return replace(super().job(term, private), shared=tuple(in_place))

    def _rules(self, term: Term) -> Rules:
        config, limits = config_of(self.root, whole=True), term.settings.limits
        timeout = config.timeout if (config.timeout or 0) > 0 else None
        return Rules(
            seconds=limits.cpu_seconds if "cpu_seconds" in limits.model_fields_set else timeout,
            ignored=config.harmless_stderr,
            skip_tag=config.skip_tag,
            left_out=config.ignore,
            place=folders.place_of(config, self.name),
        )

    def _files(self, term: Term) -> dict[Path, Path]:
        """All that go with the notebooks, by their names in the standard's folder."""
        return self.source.files | {
            Path(folders.SHARED, str(number), inside): path
            for number, name in enumerate(self._copied(term))
            for inside, path in folders.files_under(self._shared(term, name), self.config.ignore)
        }

    def _copied(self, term: Term) -> list[str]:
        return [name for name in term.settings.shared if not os.path.isabs(name)]

    def _shared(self, term: Term, name: str) -> Path:
        return folders.shared_path(self.config, name, self._private(term))

    def _private(self, term: Term) -> list[Path]:
        steps = (self.config.folder(step, ".") for step in ("source", "submitted", "autograded"))
        ours = (self.root / name for name in CLASS_RECORDS)
        return [*steps, self.source.folder, *ours, term.gradebook.path]

    def formgrader(self, term: Term) -> SharedFormgrader:
        standard, tables, method = self.standard, self._tables(term), self.config.late_method
        assert isinstance(standard, NbgraderStandard)
        plugins: dict[str, Callable[[Sequence[Case]], list[float]]] = {
            "zero": lambda cases: [score for _, score, _ in cases],
            "plugin": partial(plugin_penalties, self.root, self._plugins_answers),
        }
        late_rules = LateRules(
            Histories(term.gradebook, tables),
            self.store.records,
            term.settings,
            tables.due_date() if standard.heeds_due_date else None,
            plugins.get(method),
        )
        return SharedFormgrader(
            term,
            standard,
            self.store,
            replace(tables, course_id=standard.course_id),
            # After an edit, nbgrader may have registered the new cells, and those must stay.
            may_register=lambda: not tables.points() or self.current_id(term) == standard.id,
            config=self.config,
            late_rules=late_rules,
            templates=standard.notebooks,
        )

    def _tables(self, term: Term) -> NbgraderTables:
        return NbgraderTables(term.gradebook.db, self.config.course_id, self.name, is_ours=False)

    @property
    def _plugins_answers(self) -> Path:
        return self.root / "results" / f".{self.name}.penalties.json"

    def evidence(self, term: Term) -> Iterable[Evidence]:
        formgrader = self.formgrader(term)
        rules, flagged = formgrader.late_rules, formgrader.tables.flagged()
        everyone = list(evidence_in(term, self, self.standard, self.store.records, rules.elsewhere))
        for evidence in everyone:
            _take_nbgraders_marks(evidence, formgrader)
            if notebooks := [name for one in evidence.holders for name in flagged.get(one, ())]:
                told = f"Flagged in nbgrader's formgrader: {', '.join(notebooks)}."
                evidence.notes.append(flag(told, holds_back=False))
            if any(map(formgrader.is_behind, evidence.holders)):
                told = (
                    f"nbgrader has collected another hand-in. Run `autograder grade {self.name}`."
                )
                evidence.notes.append(flag(told))
        rules.apply(everyone, self.scheme(term).points, term.gradebook.decisions(self.name))
        return everyone

    def doubts(self, standing: Standing) -> Iterator[Note]:
        by_reason: dict[str, list[str]] = {}
        for name in standing.unmarked:
            if isinstance(answer := standing.marks[name].answer, UnrunAnswer):
                by_reason.setdefault(answer.for_staff_alone, []).append(name)
        for reason, names in by_reason.items():
            told = f"Not run, so it awaits a mark by hand: {', '.join(names)}. {reason}"
            yield flag(told, questions=tuple(names))

    def prepare(self, term: Term) -> None:
        """A file that is graded again keeps its marks, even if we now find more of its answers."""
        super().prepare(term)
        now = self._answer_ids() if self._answers_before else {}
        for (student, attempt), before in self._answers_before.items():
            for question, answer in now.get((student, attempt), {}).items():
                if before.get(question, answer) != answer:
                    term.gradebook.rename_answer(self.name, student, before[question], answer)

    def _answer_ids(self) -> dict[tuple[str, str], dict[str, str]]:
        return {
            (student, attempt.id): attempt.result.answer_ids()
            for student, record in self.store.records.items()
            for attempt in record.attempts
        }

    def mirror(self, term: Term, standings: Standings, afresh: bool) -> None:
        super().mirror(term, standings, afresh)
        collected = set(collected_by_nbgrader(self.config, self.name))
        graded = self.store.records.keys()
        absent = {*self._tables(term).submitted()} - {*collected, *self.config.excluded_students}
        lists = {
            f"Collected, but left out until `autograder grade {self.name}`": collected,
            f"In nbgrader's gradebook, but left out, with no hand-in for {self.name}": absent,
        }
        term.notice(*listing({title: sorted(some - graded) for title, some in lists.items()}))

    def rename(self, term: Term, ids: Mapping[str, str]) -> None:
        moving = ids.keys() & self.store.records.keys()
        super().rename(term, ids)
        histories = Histories(term.gradebook, self._tables(term))
        with term.gradebook.exclusively():
            for old in moving:
                stored = histories.of(old).stored | histories.of(ids[old]).stored
                histories.update(ids[old], stored=stored)

    def remedies(self, term: Term, standing: Standing) -> Iterator[Remedy]:
        yield from super().remedies(term, standing)
        if standing.evidence.late_points:
            yield Remedy("Waive the late penalty", Topic.WAIVED, standing.evidence.attempt_id, True)

    def background(self, standing: Standing, question: Question) -> Sequence[Markup]:
        """A student may have cleared their outputs, or saved ones that their code does not give."""
        notebook, _, cell_id = question.name.partition("/")
        cells = attempt_of(standing).result.notebooks.get(notebook, [])
        shown = [one for cell in cells if grade_id(cell) == cell_id for one in outputs_of(cell)]
        ours = [Markup("<p>When the grader ran this cell:</p>") + Markup().join(shown)] * bool(
            shown
        )
        return [*ours, *super().background(standing, question)]


def _take_nbgraders_marks(evidence: HandInEvidence, formgrader: SharedFormgrader) -> None:
    """For the tests that we could not run, and that `nbgrader autograde` has."""
    unrun = [name for name, answer in evidence.answers.items() if isinstance(answer, UnrunAnswer)]
    for notebook in {name.partition("/")[0] for name in unrun}:
        shares = formgrader.shares_by_nbgrader(evidence.holders[0], evidence.attempt, notebook)
        for cell_id, share in shares.items():
            if (name := question_name(notebook, cell_id)) in unrun:
                evidence.answers[name].share = share
