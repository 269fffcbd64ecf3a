"""A lesson as one class is marked by it: its notebooks, references and tests for one seed."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace
from functools import cached_property

from autograder.build.public_checks import stored_suite
from autograder.build.source_notebook import source_notebook
from autograder.course import Lesson
from autograder.intake.attempts import SentFile
from autograder.intake.choice import Candidate, ChosenNotebooks, choose
from autograder.intake.naming import bare_name
from autograder.intake.reading import Exercises, StudentNotebook, read
from autograder.intake.remarks import Remarks
from autograder.intake.repair import find_work, repaired_cells
from autograder.kinds.lesson.code_by_hand import note_code_by_hand
from autograder.kinds.notebooks.cells import (
    Notebook,
    as_markdown,
    is_locked,
    is_test,
    prompt_above,
    worth,
)
from autograder.kinds.notebooks.results import Result
from autograder.kinds.notebooks.standard import NewRunner, Standard
from autograder.markup import fenced, inert_markdown, with_mathml
from autograder.spec.cases import public_suite
from autograder.spec.lesson_tests import LessonTests
from autograder.spec.marks_digest import marks_digest
from autograder.term.evidence import Question
from autograder.term.standing import Standing
from helpers.cells import (
    MARKER,
    Cell,
    Role,
    grade_id,
    is_code_by_hand,
    new_cell,
    question_of,
    read_notebook,
)
from helpers.judging.kinds import NEARLY_EQUAL, Trait
from helpers.judging.suite import Suite, read_cases, read_suites
from helpers.judging.verdict import Verdict
from helpers.judging.wire import plain
from helpers.limits import Limits
from helpers.running.answers import ExerciseTests, judge_function
from helpers.running.program import Program
from helpers.running.runner import Runner
from helpers.running.statements import parse_cell


class LessonStandard(Standard):
    rubrics: dict[str, str]  # by question
    source: Notebook  # solved, as in nbgrader's `source/`
    blank: Notebook
    tests: str = ""  # as JSON, which most commands need not parse; empty until they are drawn

    @classmethod
    def of(cls, lesson: Lesson) -> "LessonStandard":
        return cls(
            lesson=lesson.name,
            title=lesson.title,
            rubrics={key: lesson.rubric(key) for key in lesson.written},
            source=source_notebook(lesson),
            blank=read_notebook(lesson.blank),
        )

    def drawn(self, lesson: Lesson, seed: int) -> "LessonStandard":
        drawn = LessonTests.draw(lesson, seed)
        stored = {field.name: getattr(drawn, field.name) for field in fields(drawn)}
        stored["tests"] = [_stored(lesson, tests) for tests in drawn.tests.values()]
        return self.model_copy(
            update={"id": marks_digest(lesson, seed), "tests": json.dumps(stored)}
        )

    @cached_property
    def parsed(self) -> LessonTests:
        stored = json.loads(self.tests)
        suites = read_suites(self.lesson, [suite for suite, _ in stored["tests"]])
        stored["tests"] = {
            name: ExerciseTests(suite, read_cases(hidden, suite.behaviors))
            for (name, suite), (_, hidden) in zip(suites.items(), stored["tests"])
        }
        return LessonTests(**stored)

    @cached_property
    def questions(self) -> list[Question]:
        cells = self.source["cells"]
        tested = {question_of(grade_id(cell)): cell for cell in filter(is_test, cells)}
        questions = [Question(name, name, worth(cell)) for name, cell in tested.items()]
        counted = Counter[str]()
        for at, cell in enumerate(cells):
            if Role.WRITTEN.of(name := grade_id(cell)):
                noun = "Code and output" if is_code_by_hand(cell) else "Written answer"
                # Code and prose share one series of ids, and each is counted apart.
                counted[noun] += 1
                title = noun if counted[noun] == 1 else f"{noun} {counted[noun]}"
                questions.append(
                    Question(
                        name,
                        title,
                        worth(cell),
                        True,
                        self.rubrics[name],
                        prompt_above(cells, at),
                        as_markdown(cell),
                    )
                )
        return questions

    @property
    def imports(self) -> str:
        return self.parsed.setup

    def suite(self, exercise: str) -> Suite:
        return self.parsed.tests[exercise].suite

    def is_hidden(self, exercise: str) -> bool:
        """So is one whose reference needs a hidden one's."""
        references, tests = self.parsed.references, self.parsed.tests
        hidden = (references[name] for name in tests if tests[name].suite.hidden)
        return any(set(statements) <= set(references[exercise]) for statements in hidden)

    def lending_nothing_hidden(self) -> Standard:
        stored = json.loads(self.tests)
        stored["references"] = {
            k: v for k, v in stored["references"].items() if not self.is_hidden(k)
        }
        return LessonStandard.model_validate(self.model_dump() | {"tests": json.dumps(stored)})

    def judge(
        self, files: Sequence[SentFile], known: Exercises, new_runner: NewRunner
    ) -> tuple[Result, list[SentFile]]:
        choice = self.choose(files, known, remarks := Remarks())
        result = Result(file=choice.label, digest=choice.digest, remarks=remarks)
        if not choice.notebooks:
            return result, choice.kept
        file, notebook = choice.notebooks[self.lesson].file, choice.notebooks[self.lesson].notebook
        if not file.name.endswith(".ipynb") or bare_name(file.name) != file.name[: -len(".ipynb")]:
            remarks.repairs.append(f"{file.name} was recognized by its content.")
        result.work = find_work(notebook, self.blank["cells"], remarks)
        note_code_by_hand(notebook, self.blank["cells"], result.work, remarks)
        if any(map(MARKER.search, (result.work.code | result.work.code_by_hand).values())):
            remarks.attention.append("It holds the markers of the course's own solutions.")
        with new_runner() as runner:
            program = self.parsed.program(notebook.code, choice.module_sources())
            result.verdicts = self.parsed.judge(runner, program)
        for_staff = (one for one in result.verdicts.values() if one.kind.has(Trait.FOR_STAFF))
        remarks.attention += [f"{verdict.exercise}: {verdict.message}" for verdict in for_staff]
        remarks.attention += [
            f"{name}: {NEARLY_EQUAL} If it is right, give the mark, or the spec a `tolerance`."
            for name, verdict in result.verdicts.items()
            if verdict.is_nearly_equal
        ]
        if runner.fatal:
            remarks.repairs.append("A statement that never ended, or ended Python, was left out.")
        return result, choice.kept

    def failing_reference(self, runner: Runner) -> str:
        drawn = self.parsed
        public = {name: ExerciseTests(tests.suite) for name, tests in drawn.tests.items()}
        code = dict.fromkeys(source for needed in drawn.references.values() for source in needed)
        verdicts = replace(drawn, tests=public).judge(runner, drawn.program(list(code))).values()
        failed = (verdict for verdict in verdicts if not verdict.passed)
        return next((f"The reference for {v.exercise} was told: {v.message}" for v in failed), "")

    def hidden_failures(
        self,
        files: Sequence[SentFile],
        verdicts: Mapping[str, Verdict],
        known: Exercises,
        new_runner: NewRunner,
    ) -> dict[str, list[str]]:
        """For staff: the smallest input that each of these answers fails, hidden or not."""
        drawn, choice, found = self.parsed, self.choose(files, known, Remarks()), {}
        for name, verdict in verdicts.items() if choice.notebooks else ():
            tests, code = drawn.tests[name], choice.notebooks[self.lesson].notebook.code
            cases = sorted([*tests.suite.cases, *tests.hidden], key=lambda c: len(repr(c.inputs)))
            unveiled = replace(tests.suite, cases=cases, mistakes=[], hidden=False, form_only=False)
            lent = [source for other in verdict.lent for source in drawn.references[other]]
            program = drawn.program([*code, *lent], choice.module_sources())
            with new_runner() as runner:
                again = replace(drawn, tests={name: ExerciseTests(unveiled)}).judge(runner, program)
            if example := again[name].example:
                found[name] = example.lines()
        return found

    def question_of(self, notebook: str, cell_id: str) -> str:
        return question_of(cell_id)

    def registered(self) -> dict[str, Notebook]:
        solved = {grade_id(cell): cell["source"] for cell in self.source["cells"]}
        cells = [
            cell | {"source": solved[grade_id(cell)]} if is_locked(cell) else cell
            for cell in filter(grade_id, self.blank["cells"])
        ]
        return {self.lesson: self.blank | {"cells": cells}}

    def for_nbgrader(
        self, result: Result, standing: Standing
    ) -> dict[str, tuple[Notebook, Notebook]]:
        cells = repaired_cells(self.blank["cells"], result.work)
        for_marker = list(self._for_marker(cells, result, standing))
        return {self.lesson: (self.blank | {"cells": cells}, self.blank | {"cells": for_marker})}

    def choose(
        self, files: Sequence[SentFile], known: Exercises, remarks: Remarks
    ) -> ChosenNotebooks:
        def recognize(file: SentFile, data: bytes) -> Candidate:
            notebook = read(data, self.lesson, {**known, self.lesson: self.exercises})
            return Candidate(file, self.lesson, notebook, lambda: self._fullness(notebook))

        return choose(files, [self.lesson], recognize, remarks)

    def _fullness(self, notebook: StudentNotebook) -> tuple[int, bool]:
        found = map(Program(notebook.code).definition, self.exercises)
        given = {
            s
            for cell in self.blank["cells"]
            if Role.ANSWER.of(grade_id(cell))
            for s in parse_cell(cell["source"]).statements
        }
        answered = sum(s.kind != "stub" and s not in given for _, s in filter(None, found))
        unwritten = {c["source"] for c in self.blank["cells"] if Role.WRITTEN.of(grade_id(c))}
        return answered, all(cell.source.strip() not in unwritten for cell in notebook.cells)

    def _for_marker(self, cells: list[Cell], result: Result, standing: Standing) -> Iterator[Cell]:
        """Each check cell shows its verdict. No rubric: stock makes students' pages from this."""
        work = result.work
        if standing.penalty:
            told = f"The formgrader's total leaves out a late penalty of {standing.penalty:g}."
            yield new_cell("markdown", f"**{told}**", "late-penalty")
        for cell in cells:
            key = grade_id(cell)
            if Role.TEST.of(key) and (verdict := result.verdicts.get(question_of(key))):
                said = "\n".join([verdict.message or "Passed.", *verdict.notes])
                yield cell | {
                    "outputs": [{"output_type": "stream", "name": "stdout", "text": said}]
                }
            elif is_code_by_hand(cell):
                rest = (work.written.get(key) or "").replace(
                    fenced(cell["source"], "python"), "", 1
                )
                data = {"text/html": inert_markdown(rest, work.pictures.get(key, ()))}
                yield cell | {
                    "outputs": [{"output_type": "display_data", "data": data, "metadata": {}}]
                }
            elif work.written.get(key) or key in work.pictures:
                shown = inert_markdown(work.written[key] or "", work.pictures.get(key, ()))
                yield cell | {"source": shown}
            elif cell["cell_type"] == "markdown" and not cell["id"].startswith("added-"):
                yield cell | {"source": with_mathml(cell["source"])}
            else:
                yield cell


def _stored(lesson: Lesson, tests: ExerciseTests) -> list[object]:
    suite = tests.suite if _is_current(lesson, tests) else public_suite(lesson, tests.suite.name)
    hidden = [
        [case.behavior, case.inputs, json.dumps(plain(case.expected))] for case in tests.hidden
    ]
    return [stored_suite(suite), hidden]


def _is_current(lesson: Lesson, tests: ExerciseTests) -> bool:
    """A reference that was edited and not built would disagree with its public cases."""
    if lesson.is_private:  # It is refused until it is built.
        return True
    reference = lesson.reference(tests.suite.name)
    return judge_function(ExerciseTests(tests.suite), reference, Limits()).passed
