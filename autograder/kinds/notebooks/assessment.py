"""An assessment whose work arrives as notebooks, which `autograder grade` judges."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from markupsafe import Markup

from autograder import files
from autograder.errors import UserError, listing
from autograder.intake.batch import HandIn, collect
from autograder.kinds.notebooks import recognizing, worker
from autograder.kinds.notebooks.answers import UnfoundAnswer
from autograder.kinds.notebooks.counting import in_order, time_of
from autograder.kinds.notebooks.formgrader import Formgrader
from autograder.kinds.notebooks.hand_ins import attempt_of, evidence_in
from autograder.kinds.notebooks.record import Record
from autograder.kinds.notebooks.remedies import remedies_for
from autograder.kinds.notebooks.saved import as_saved, results_above
from autograder.kinds.notebooks.standard import Standard
from autograder.kinds.notebooks.store import Store
from autograder.term.assessment import Assessment
from autograder.term.evidence import Evidence, Question
from autograder.term.folder import Term
from autograder.term.remedies import Remedy
from autograder.term.roster import Roster
from autograder.term.settings import AssessmentSettings
from autograder.term.standing import Mark, Standing, Standings


class NotebookAssessment(Assessment):
    settings_keys = AssessmentSettings.model_fields.keys() - {"slip_share"}
    standard_type: ClassVar[type[Standard]]
    standards_folder: ClassVar[str]

    @property
    @abstractmethod
    def data(self) -> Path:
        """The files that lie beside a notebook when it is run."""

    @abstractmethod
    def draw_standard(self, term: Term, afresh: bool) -> Standard:
        """From the source as it now is. It also puts `data` in place."""

    @abstractmethod
    def current_id(self, term: Term) -> str | None:
        """That of the standard that would be drawn now; None if the source is gone."""

    @abstractmethod
    def formgrader(self, term: Term) -> Formgrader: ...

    @cached_property
    def store(self) -> Store:
        return Store(self.root, self.name)

    @property
    def standard_path(self) -> Path:
        return self.root / self.standards_folder / f"{self.name}.json"

    @cached_property
    def standard(self) -> Standard:
        if not self.standard_path.exists():
            raise UserError(
                f"{self.standard_path} is missing, so nothing was written. Restore it, or run "
                f"`autograder grade {self.number} --restage`."
            )
        return files.read_json(self.standard_path, self.standard_type)

    @property
    def title(self) -> str:
        return self.standard.title

    @property
    def questions(self) -> Sequence[Question]:
        return self.standard.questions

    @property
    def has_work(self) -> bool:
        return bool(self.store.students())

    def collect(self, paths: Sequence[Path], scratch: Path) -> list[HandIn]:
        return collect(paths, scratch, self.root, self.course.exercises) if paths else []

    def settle_standard(self, term: Term, restage: bool = False) -> Standard:
        """A class that has marks keeps its standard, unless `restage`."""
        has_marks = any(attempt.result.is_graded for attempt in self.store.attempts)
        if (has_marks or self.store.lost()) and not restage:
            term.notice(*self.standard_notices(term))
            return self.standard
        if self.standard_path.exists():
            with term.gradebook.exclusively():
                self.formgrader(term).take_up_edits()
        self.standard = self.draw_standard(term, restage)
        files.write(self.standard_path, self.standard.model_dump_json())
        return self.standard

    def standard_notices(self, term: Term) -> list[str]:
        attempts, way = self.store.attempts, f"`autograder grade {self.number} --restage`"
        if any(attempt.result.is_graded and not attempt.is_repeatable for attempt in attempts):
            return [
                f"Hand-ins that an earlier version graded keep their marks, while new ones meet "
                f"today's tests. {way} judges all alike, and lists the changes."
            ]
        if attempts and self.current_id(term) not in (None, self.standard.id):
            return [
                f"The answers, tests or seed of {self.name} have changed since it was graded. The "
                f"class keeps its standard until {way}, which lists the changes."
            ]
        return []

    def job(self, term: Term, secrets: Sequence[Path] = ()) -> worker.Job:
        hidden = tuple(path.resolve() for path in (self.course.root, self.root, *secrets))
        limits = term.settings.runner_limits()
        return worker.Job(self.standard, self.course.exercises, limits, hidden, self.data)

    def evidence(self, term: Term) -> Iterable[Evidence]:
        return evidence_in(term, self, self.standard, self.store.records)

    def answer_ids(self, standing: Standing, mark: Mark) -> Iterable[str]:
        records = (self.store.records[holder] for holder in standing.evidence.holders)
        results = (attempt.result for record in records for attempt in record.attempts)
        return [result.answer_ids().get(mark.question.name, "") for result in results]

    def enroll(self, term: Term) -> None:
        recognizing.complete_people(term, self, self.store)
        chosen = term.settings.of(self.name)
        chosen.extensions, chosen.handed_in = map(term.by_id, (chosen.extensions, chosen.handed_in))

    def _check_settings(self, term: Term) -> None:
        chosen = term.settings.of(self.name)
        term.require_students(chosen.extensions, f"the extensions of {self.name}")
        term.require_students(chosen.handed_in, f"handed_in of {self.name}")
        for name, members in (term.settings.groups_of(self.name) or {}).items():
            term.require_students(members, f"the group {name}")
        if strays := {*chosen.counts, *chosen.seen} - {one.id for one in self.store.attempts}:
            raise UserError(
                f"In settings.toml, {self.name} has no attempt {', '.join(sorted(strays))}. "
                f"`autograder show {self.number} STUDENT` lists a student's attempts."
            )

    def prepare(self, term: Term) -> None:
        if lost := self.store.lost():
            raise UserError(
                f"{self.store.result(lost[0])} is missing or damaged, so nothing was written. "
                f"`autograder grade {self.number}` makes it again from the hand-in that is kept."
            )
        self._check_settings(term)
        self.formgrader(term).take_up_edits()

    def mirror(self, term: Term, standings: Standings, afresh: bool) -> None:
        self.formgrader(term).show(standings, self.scheme(term).points, afresh)
        chosen = term.settings.of(self.name)
        # A time given by hand is for the attempt that counts when that time is first seen.
        for student, time in chosen.handed_in.items():
            timed = term.people.by_id(student).timed
            if student in standings and time not in timed.get(self.name, ()):
                timed[self.name] = (time, standings[student].evidence.attempt_id)
        unknown = sorted({*chosen.extensions, *chosen.handed_in} - standings.keys())
        term.notice(*listing({f"In settings.toml, with no hand-in for {self.name}": unknown}))

    def learn_from(self, term: Term, roster: Roster) -> None:
        recognizing.learn_at_export(term, self, self.store, roster)

    def rename(self, term: Term, ids: Mapping[str, str]) -> None:
        records = self.store.records
        for old in ids.keys() & records.keys():
            new = ids[old]
            ours, theirs = records[old].attempts, records.get(new, Record(attempts=[])).attempts
            is_other = theirs and not {one.id for one in ours} <= {one.id for one in theirs}
            if is_other and not any(attempt.owner.is_anonymous for attempt in ours):
                raise UserError(
                    f"The roster makes {old} and {new} one student, but each has handed in "
                    f"{self.name}. Check that it is this lesson's worksheet."
                )
            (formgrader := self.formgrader(term)).take_up_edits()
            formgrader.withdraw(old)
            term.gradebook.move(self.name, old, new)
            self.store.move(old, new)

    def provenance(self, term: Term, standing: Standing) -> Iterator[str]:
        zone, counted = term.settings.time_zone, attempt_of(standing)
        attempts = [
            self.store.to_judge(holder, attempt)
            for holder in standing.evidence.holders
            for attempt in self.store.records[holder].attempts
        ]
        yield "Attempts, earliest first:"
        for attempt in in_order(attempts, zone):
            time = f"{time:%F %R}" if (time := time_of(attempt, zone)) else "no time"
            state = "counts" if attempt.id == counted.id else "does not count"
            state += ", unreadable" * (not attempt.result.is_graded)
            yield f"  {attempt.id}, {time}: {state}"
            yield from (f"    {file.path or file.label}" for file in attempt.files)

    def background(self, standing: Standing, question: Question) -> Sequence[Markup]:
        if isinstance(standing.marks[question.name].answer, UnfoundAnswer):
            return [self.whole_work(standing)]
        cell_id = question.name.rpartition("/")[2]
        return [one for path in self._notebooks(standing) for one in results_above(path, cell_id)]

    def whole_work(self, standing: Standing) -> Markup:
        return Markup().join(map(as_saved, self._notebooks(standing)))

    def _notebooks(self, standing: Standing) -> list[Path]:
        attempt = self.store.to_judge(standing.evidence.holders[0], attempt_of(standing))
        graded = (one for one in attempt.files if one.label in attempt.result.file)
        return [one.path for one in graded if one.path and not one.is_module]

    def remedies(self, term: Term, standing: Standing) -> Iterable[Remedy]:
        return remedies_for(term, self.name, self.store.records, standing)
