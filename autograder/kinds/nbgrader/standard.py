"""An nbgrader assignment as one class is marked by it."""

import json
import os
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from autograder.errors import listing
from autograder.intake.attempts import SentFile
from autograder.intake.choice import Candidate, ChosenNotebooks, choose, files_beside
from autograder.intake.naming import as_uploaded, bare_name
from autograder.intake.reading import Exercises, OtherLesson, StudentNotebook, parse
from autograder.intake.remarks import Remarks
from autograder.kinds.nbgrader.aligning import likeness
from autograder.kinds.nbgrader.folders import SOLVED, Furniture, files_under, is_ignored
from autograder.kinds.nbgrader.marking import LONGEST_SECONDS, Marker, Rules, question_name
from autograder.kinds.nbgrader.source import Template
from autograder.kinds.nbgrader.waiting import Needs
from autograder.kinds.notebooks.cells import (
    Notebook,
    as_markdown,
    is_question,
    is_test,
    prompt_above,
    roles,
    with_checksum,
    worth,
)
from autograder.kinds.notebooks.results import Result
from autograder.kinds.notebooks.standard import NewRunner, Standard
from autograder.markup import inert_markdown
from autograder.sandbox.kernel import Kernel
from autograder.term.evidence import Question
from autograder.term.standing import Standing
from helpers.cells import Cell, grade_id
from helpers.judging.kinds import Kind
from helpers.limits import LESSON_FILES_BYTES, MOST_STUDENT_FILES
from helpers.running.runner import Runner
from helpers.running.statements import parse_cell

MARK_SCHEME = re.compile(r"BEGIN MARK SCHEME[^\n]*\n(.*?)\n[^\n]*END MARK SCHEME", re.DOTALL)
LEAST_LIKENESS = 0.4  # for a file of another name


class NbgraderStandard(Standard):
    notebooks: dict[str, Template]
    course_id: str
    rules: Rules
    shared: list[str] = []  # the folders outside the assignment of which its files hold a copy
    heeds_due_date: bool = True  # nbgrader's; a class that was marked without it goes on so

    @cached_property
    def questions(self) -> list[Question]:
        questions = []
        for name, template in self.notebooks.items():
            solved = {grade_id(cell): as_markdown(cell) for cell in template.solved}
            for at, cell in enumerate(cells := template.cells):
                if is_question(cell):
                    key, model = question_name(name, grade_id(cell)), solved.get(grade_id(cell), "")
                    scheme = found[1] if (found := MARK_SCHEME.search(model)) else ""
                    questions.append(
                        Question(
                            key,
                            key,
                            worth(cell),
                            not is_test(cell),
                            scheme,
                            prompt_above(cells, at),
                            model,
                        )
                    )
        return questions

    @property
    def imports(self) -> str:
        cells = (cell for template in self.notebooks.values() for cell in template.solved)
        parsed = (parse_cell(cell["source"]) for cell in cells if cell["cell_type"] == "code")
        return "\n".join(s.source for cell in parsed for s in cell.statements if s.kind == "import")

    def judge(
        self, files: Sequence[SentFile], known: Exercises, new_runner: NewRunner
    ) -> tuple[Result, list[SentFile]]:
        choice = choose(files, self.notebooks, self._recognize, remarks := Remarks())
        result = Result(file=choice.label, digest=choice.digest, remarks=remarks)
        for name, chosen in choice.notebooks.items():
            cells = self.notebooks[name].cells
            prose = [cell for cell in cells if not grade_id(cell) and cell["source"].strip()]
            if len(prose) > 1 and likeness(chosen.notebook.cells, prose) < LEAST_LIKENESS:
                remarks.attention.append(
                    f"{chosen.file.label} has little of the text of {name}.ipynb."
                )
        if not choice.notebooks:
            return result, choice.kept
        runner = new_runner()
        own, withheld = _students_files(choice, files, runner.files, self.rules.left_out)
        paths = {name: file.path for name, file in own.items() if file.path}
        student = re.sub(r"[^\w@.-]|^\.", "_", files[0].label.partition("/")[0])[:100]
        notebooks = {name: chosen.notebook for name, chosen in choice.notebooks.items()}
        names = {part for file in withheld for part in file.label.split("/")[1:] if "." in part}
        self._mark(runner, student, notebooks, paths, names, result)
        choice.modules, kept = own, [file for file in choice.kept if not file.is_module]
        result.digest = choice.digest
        listed = (replace(file, path=None) for file in withheld if file not in kept)
        return result, [*kept, *own.values(), *listed]

    def warnings(self, new_runner: NewRunner) -> list[str]:
        """The assignment has had no `build` to show that its solutions pass its tests here."""
        runner, result, told = new_runner(), Result(), []
        solved = {
            name: parse(json.dumps({"cells": template.with_solutions()}).encode())
            for name, template in self.notebooks.items()
            if template.cells
        }
        edited = files_under(runner.files / SOLVED, ()) if runner.files else ()
        self._mark(runner, "solution", solved, {str(k): v for k, v in edited}, (), result)
        by_cause: dict[tuple[str, bool, str], list[str]] = {}
        for question, cause in result.for_staff.items():
            notebook, _, test = question.partition("/")
            waits = result.verdicts[question].kind is Kind.NOT_RUN
            by_cause.setdefault((notebook, waits, cause), []).append(test)
        for (notebook, waits, cause), tests in by_cause.items():
            how = "cannot be tested here by" if waits else "fails"
            told.append(f"Warning: your own {notebook}.ipynb {how} {', '.join(tests)}. {cause}")
        if any(waits for _, waits, _ in by_cause):
            told.append(
                "Such tests wait for a mark at the desk. Or, if you trust the hand-ins, run "
                f"`nbgrader autograde {self.lesson} --force`: we then take its marks for them."
            )
        skipped = [
            question_name(name, grade_id(cell))
            for name, template in self.notebooks.items()
            for cell in filter(is_test, template.cells)
            if self.rules.skip_tag in cell["metadata"].get("tags", ()) and worth(cell)
        ]
        title = f"Warning: tagged {self.rules.skip_tag}, so as in nbgrader everyone gets full marks"
        return told + listing({title: skipped})

    def wants(self, parts: Sequence[str], size: int) -> bool:
        return not is_ignored(parts[1:], self.rules.left_out)

    def is_hidden(self, exercise: str) -> bool:
        """Whether this test has a part that students were not given."""
        notebook, _, cell_id = exercise.partition("/")
        template = self.notebooks[notebook]
        return any(template.is_hidden(cell) for cell in template.cells if grade_id(cell) == cell_id)

    def _mark(
        self,
        runner: Runner,
        student: str,
        notebooks: Mapping[str, StudentNotebook],
        own_files: Mapping[str, Path],
        withheld: Collection[str],
        result: Result,
    ) -> None:
        place, seconds = self.rules.place.replace("{student}", student), self.rules.seconds
        furniture = Furniture(place, runner.files, self.shared, own_files)
        with Kernel(
            runner.launch,
            runner.limits.memory_mb,
            seconds or LONGEST_SECONDS,
            furniture.working_folder,
            furniture.put_in,
        ) as kernel:
            needs = Needs(place, sorted(withheld), has_time_limit=bool(seconds))
            marker = Marker(kernel, furniture, needs, self.rules, result)
            for name, template in self.notebooks.items():
                if name in notebooks:
                    marker.mark(name, template, notebooks[name], name == [*notebooks][-1])
                else:
                    marker.mark_missing(name, template)

    def question_of(self, notebook: str, cell_id: str) -> str:
        return question_name(notebook, cell_id)

    def registered(self) -> dict[str, Notebook]:
        def whole(template: Template) -> Notebook:
            cells = filter(grade_id, template.cells)
            with_tests = (cell | {"source": template.registered[grade_id(cell)]} for cell in cells)
            return template.released | {"cells": list(map(with_checksum, with_tests))}

        return {name: whole(template) for name, template in self.notebooks.items()}

    def for_nbgrader(
        self, result: Result, standing: Standing
    ) -> dict[str, tuple[Notebook, Notebook]]:
        versions = {}
        for name, cells in result.notebooks.items():
            template = self.notebooks[name]
            given = {*(cell["source"] for cell in template.cells), *template.registered.values()}
            repaired = template.released | {"cells": cells, "nbformat_minor": 5}
            versions[name] = repaired, repaired | {"cells": [_inert(cell, given) for cell in cells]}
        return versions

    def _recognize(self, file: SentFile, data: bytes) -> Candidate:
        notebook, own = parse(data), bare_name(as_uploaded(file.name)).lower()
        share, is_named, name = max(
            (likeness(notebook.cells, template.cells), name.lower() == own, name)
            for name, template in self.notebooks.items()
        )
        if share < LEAST_LIKENESS and not (is_named and share):
            raise OtherLesson("is not a notebook of this assignment.")
        cells, is_exact = self.notebooks[name].cells, file.name == f"{name}.ipynb"
        return Candidate(file, name, notebook, lambda: (_answered(notebook, cells), is_exact))


def _students_files(
    choice: ChosenNotebooks, files: Sequence[SentFile], data: Path | None, left_out: Collection[str]
) -> tuple[dict[str, SentFile], list[SentFile]]:
    """Those that go beside the notebooks, by their paths from there, and those that cannot."""
    beside: dict[str, SentFile] = {}
    for chosen in choice.notebooks.values():
        beside |= files_beside(chosen.file, files)
    own: dict[str, SentFile] = {}
    room, replaced = LESSON_FILES_BYTES, set()
    for name, file in beside.items():
        if is_ignored(name.split("/"), left_out) or (data and os.path.isfile(data / name)):
            replaced.add(file)
        elif file.path and ".zip/" not in name.lower() and file.path.stat().st_size <= room:
            own |= {name: file} if len(own) < MOST_STUDENT_FILES else {}
            room -= file.path.stat().st_size
    placed = {*replaced, *own.values(), *(chosen.file for chosen in choice.notebooks.values())}
    given = {name for *_, names in os.walk(data) for name in names} if data else set()
    return own, [file for file in files if file not in placed and file.name not in given]


def _answered(notebook: StudentNotebook, template: Sequence[Cell]) -> int:
    given = {cell["source"].strip() for cell in template}
    ids = {grade_id(cell) for cell in template if roles(cell)["solution"]}
    typed = [cell for cell in notebook.cells if cell.source.strip() not in given]
    return len({cell.grade_id for cell in typed} & ids) if ids else len(typed)


def _inert(cell: Cell, given: set[str]) -> Cell:
    if cell["cell_type"] != "markdown" or cell["source"] in given:
        return cell
    return cell | {"source": inert_markdown(cell["source"], cell["metadata"].get("pictures", ()))}
