"""Anything that gets a column of marks. Each kind is a subclass, and no view asks which."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from markupsafe import Markup

from autograder.course import Course
from autograder.course.naming import Named
from autograder.errors import UserError
from autograder.term.entries import SheetEntry, SheetImport
from autograder.term.evidence import Evidence, Question
from autograder.term.notes import Note
from autograder.term.remedies import LooseEnd, Remedy
from autograder.term.roster import Roster
from autograder.term.scheme import Scheme, marking_scheme
from autograder.term.standing import Mark, Standing, Standings

if TYPE_CHECKING:
    from autograder.term.folder import Term


@dataclass(eq=False)
class Assessment(Named, ABC):
    """A kind must give the abstract members. The others are steps that it may add to."""

    course: Course
    root: Path  # the class folder
    name: str

    settings_keys: ClassVar[set[str]] = {"points", "skip", "written"}
    is_on_paper: ClassVar[bool] = False  # It is sat under supervision, and scanned or typed in.

    @classmethod
    @abstractmethod
    def found_in(cls, course: Course, root: Path) -> Iterable["Assessment"]:
        """All of this kind that the class has, whether or not they have marks yet."""

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def questions(self) -> Sequence[Question]: ...

    @abstractmethod
    def evidence(self, term: "Term") -> Iterable[Evidence]: ...

    @property
    def counts_as(self) -> str:
        """The assessment in whose column its marks go. A make-up names another."""
        return self.name

    @property
    def has_work(self) -> bool:
        """Whether there is anything to mark."""
        return True

    def require_work(self) -> None:
        if not self.has_work:
            raise UserError(f"{self.name} has not been graded in {self.root}.")

    def scheme(self, term: "Term") -> Scheme:
        decisions = term.gradebook.decisions(self.name)
        return marking_scheme(self.questions, term.settings.of(self.name), decisions)

    def question_names(self) -> set[str]:
        """Those that the settings may use."""
        return {question.name for question in self.questions}

    def answer_ids(self, standing: Standing, mark: Mark) -> Iterable[str]:
        """Those of this answer and of any earlier one: a sheet must have shown one of them."""
        return [mark.answer.id, mark.hand.answer_id]

    def doubts(self, standing: Standing) -> Iterable[Note]:
        """Notes that depend on which answers have a mark."""
        return ()

    def enroll(self, term: "Term") -> None:  # noqa: B027
        """Add to `term.people` anyone whom it names and who is missing there."""

    def prepare(self, term: "Term") -> None:  # noqa: B027
        """Before marks are derived: take in what has changed outside our commands."""

    def mirror(self, term: "Term", standings: Standings, afresh: bool) -> None:  # noqa: B027
        """After they are derived: write them wherever another program reads them."""

    def admit(
        self, term: "Term", entries: Sequence[SheetEntry], intake: SheetImport
    ) -> list[SheetEntry]:
        """Before a sheet is taken in: make room for its students. Returns the entries to take."""
        return list(entries)

    def learn_from(self, term: "Term", roster: Roster) -> None:  # noqa: B027
        """Take in what a gradebook file says of students, before it is filled."""

    def rename(self, term: "Term", ids: Mapping[str, str]) -> None:  # noqa: B027
        """Move the evidence under each old id to the id that its student has turned out to have."""

    def provenance(self, term: "Term", standing: Standing) -> Iterator[str]:
        """Lines for `autograder show`, on where the evidence came from."""
        return iter(())

    def background(self, standing: Standing, question: Question) -> Sequence[Markup]:
        """What a marker may want beside an answer: the student's results, or their working."""
        return ()

    def whole_work(self, standing: Standing) -> Markup:
        """All that the student handed in, for the desk."""
        return Markup()

    def remedies(self, term: "Term", standing: Standing) -> Iterable[Remedy]:
        """What can be decided about this student's evidence, other than marks."""
        return ()

    def loose_ends(self, term: "Term") -> Iterable[LooseEnd]:
        return ()

    def hidden_failures(
        self, term: "Term", standing: Standing, unconfined: bool
    ) -> dict[str, list[str]]:
        """By question, lines for `autograder show` that no student may see."""
        return {}

    @property
    def advice_on_unnamed(self) -> str:
        """For the class report: how a group of wrong answers gets a name."""
        return ""
