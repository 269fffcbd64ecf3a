"""Draws each student's variants, and the pools for an LMS, from the class's secret seed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property

from autograder.course import Course
from autograder.errors import UserError
from autograder.kinds.exam.choices import as_choices
from autograder.kinds.exam.folder import Edition, ExamFolder, Paper
from autograder.kinds.exam.plan import all_open_questions, all_problems
from autograder.spec.problem import Problem
from helpers.problems.variant import Variant

SPARE_DRAWS = 30  # of each problem, whose answers can serve as wrong options


@dataclass
class Dealer:
    course: Course
    folder: ExamFolder
    seed: int
    _practice: dict[str, set[str]] = field(default_factory=dict)
    _spares: dict[str, list[Variant]] = field(default_factory=dict)
    _cases: dict[str, str | None] = field(default_factory=dict)  # that the papers ask, by problem

    def papers(self, edition: Edition, names: Mapping[str, str]) -> list[Paper]:
        """Adds the students to the edition, each with the next variants that nobody has.

        Stored variants are used as they are, whatever has happened to the specs or the seed.
        """
        for paper in edition.students:
            self.folder.paper(edition, paper)  # A record that is lost must not be drawn anew.
        late = [paper for paper in names if paper not in edition.students]
        edition.students |= names
        for name, slot in zip(edition.problems, edition.slots):
            if name in edition.open_questions:
                continue
            held = [
                one for paper in edition.students if (one := self.folder.drawn(paper).get(slot))
            ]
            self._cases[name] = held[0].case if held else None
            if lacking := [paper for paper in late if slot not in self.folder.drawn(paper)]:
                dealt = self._deal(name, len(edition.students))
                self._cases[name] = dealt[0].case
                dealt = list(map(self.with_choices, dealt)) if edition.choices else dealt
                taken = {variant.fingerprint for variant in held}
                fresh = [variant for variant in dealt if variant.fingerprint not in taken]
                for paper, variant in zip(lacking, [*fresh, *reversed(dealt)]):
                    self.folder.drawn(paper)[slot] = variant
        for paper in late:
            self.folder.save_drawn(paper)
        return [self.folder.paper(edition, paper) for paper in names]

    def pool(self, name: str, size: int) -> list[Variant]:
        """A problem that the course has lost since printing has an empty pool."""
        dealt = self._deal(name, size, "pool") if name in self.problems else []
        return list({variant.fingerprint: variant for variant in dealt}.values())

    def with_choices(self, variant: Variant) -> Variant:
        if variant.form in ("choice", "name"):
            return variant
        if (name := variant.problem) not in self._spares:
            self._spares[name] = self._deal(name, SPARE_DRAWS, "spare")
        return as_choices(variant, self._spares[name])

    @cached_property
    def problems(self) -> dict[str, Problem]:
        return all_problems(self.course.lessons)

    def _deal(self, name: str, count: int, *purpose: str) -> list[Variant]:
        if name not in self.problems:
            others = {*self.problems, *all_open_questions(self.course.lessons)} - {name}
            hint = "".join(f" Did you mean {one}?" for one in get_close_matches(name, others, 1))
            raise UserError(
                f"{self.folder.plan_path} lists {name!r}, which is no problem of this course.{hint}"
            )
        problem = self.problems[name]
        lesson = self.course.lesson(problem.lesson)
        if lesson.name not in self._practice:
            stored = lesson.catalog.variants(lesson.name).values()
            self._practice[lesson.name] = {one.fingerprint for some in stored for one in some}
        practice = self._practice[lesson.name]
        with lesson.running():
            case = problem.case_called(self._cases.get(name))
            return problem.deal(
                count, self.seed, self.folder.name, *purpose, case=case, avoid=practice
            )
