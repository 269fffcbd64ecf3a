"""Run a plain nbgrader notebook from top to bottom, and mark its test cells by nbgrader's rules."""

import builtins
import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from autograder.intake.reading import StudentNotebook, part_of
from autograder.kinds.nbgrader.aligning import Line, align
from autograder.kinds.nbgrader.folders import USUAL_PLACE, Furniture
from autograder.kinds.nbgrader.source import Template
from autograder.kinds.nbgrader.waiting import MEDDLED, Needs, RunCell
from autograder.kinds.nbgrader.written import note_answer
from autograder.kinds.notebooks.cells import is_locked, is_question, is_test, worth
from autograder.kinds.notebooks.results import Result
from autograder.sandbox.kernel import CellResult, Kernel, Output
from helpers.cells import Cell, grade_id
from helpers.judging.kinds import Kind
from helpers.judging.verdict import Verdict

PLACES = 10  # nbgrader does not round partial credit.
LONGEST_SECONDS = 600  # for a cell, where the course sets no limit
NO_NUMBER = re.compile(r"np\.(float|int)\d+\(.*|(np\.)?False_?")
FAULTS = {
    Kind.TIME: "It ran out of time. Look for a loop that never ends.",
    Kind.EXIT: "The code calls exit(), which ends Python.",
    Kind.DIED: "Python stopped while this cell was running.",
}


class Rules(BaseModel):
    """From nbgrader's configuration and our settings. They are read anew for each grading."""

    seconds: float | None  # for one cell
    ignored: str  # a pattern for what may be written to stderr at no cost
    skip_tag: str = "skip-execution"
    place: str = USUAL_PLACE
    left_out: list[str] = []  # patterns for the files that are not taken from a hand-in


def question_name(notebook: str, cell_id: str) -> str:
    return f"{notebook}/{cell_id}"


@dataclass
class Marker:
    """For the notebooks of one hand-in, in order. It fills in `result`."""

    kernel: Kernel
    furniture: Furniture
    needs: Needs
    rules: Rules
    result: Result
    has_seen_secrets: bool = False  # Student code has been near a hidden test, and could quote it.

    def mark_missing(self, name: str, template: Template) -> None:
        for cell in filter(is_question, template.cells):
            key = question_name(name, grade_id(cell))
            if is_test(cell):
                self.result.verdicts[key] = Verdict(key, Kind.NOT_HANDED_IN)
            else:
                self.result.work.written[key] = ""

    def mark(self, name: str, template: Template, theirs: StudentNotebook, is_last: bool) -> None:
        result = self.result
        lines, repairs = align(theirs, template.cells)
        result.remarks.repairs += [f"{name}: {told}" for told in repairs]
        cells = [_repaired(template, line, at) for at, line in enumerate(lines)]
        # The stub of an answer that was deleted would undo an answer that stands elsewhere.
        running = [
            at
            for at, (line, cell) in enumerate(zip(lines, cells))
            if cell["cell_type"] == "code"
            and (line.theirs or is_locked(cell))
            and self.rules.skip_tag not in cell["metadata"].get("tags", ())
        ]
        released = {grade_id(cell): cell for cell in template.cells if is_locked(cell)}
        self._lay(name, template, [released.get(grade_id(cell), cell) for cell in cells])
        sources = [cells[at]["source"] for at in running]
        ran = dict(zip(running, self.kernel.run(sources, is_last)))
        self._lay(name, template, cells)
        known = [*(cell["source"] for cell in template.cells), *(c.source for c in theirs.cells)]
        self._judge(name, template, cells, ran, "\n".join(known))
        for at, outcome in ran.items():
            outputs = [output.for_notebook() for output in outcome.outputs]
            cells[at] |= {"outputs": outputs, "execution_count": at + 1}
        result.notebooks[name], code = cells, ""
        for slot, at in sorted(
            (one.slot, at) for at, one in enumerate(lines) if one.slot is not None
        ):
            cell, key = cells[at], question_name(name, grade_id(cells[at]))
            if is_test(cell):
                result.work.code[key] = code
            elif is_question(cell):
                code = cell["source"] if cell["cell_type"] == "code" else code
                note_answer(key, template.cells[slot], lines, at, result)

    def _lay(self, name: str, template: Template, cells: Sequence[Cell]) -> None:
        self.furniture.notebooks[name] = json.dumps(template.released | {"cells": cells})

    def _judge(
        self,
        name: str,
        template: Template,
        cells: list[Cell],
        ran: dict[int, CellResult],
        known: str,
    ) -> None:
        """`known` is all the text that the student has."""
        hidden = {grade_id(cell) for cell in template.cells if template.is_hidden(cell)}
        given, steps = {cell["source"] for cell in template.cells}, dict[int, RunCell]()
        verdicts: dict[int, tuple[Verdict, str]] = {}
        for at, cell in enumerate(cells):
            outcome, is_hidden = ran.get(at, CellResult()), grade_id(cell) in hidden
            self.has_seen_secrets |= is_hidden
            if is_test(cell):
                key = question_name(name, grade_id(cell))
                verdicts[at] = self._verdict(key, worth(cell), outcome, known, is_hidden)
            if at in ran:
                is_given = is_locked(cell) or cell["source"] in given
                is_failed = at in verdicts and not verdicts[at][0].passed
                steps[at] = RunCell(cell["source"], outcome, is_given, is_test(cell), is_failed)
        reasons, result = dict(zip(steps, self.needs.reasons([*steps.values()]))), self.result
        for at, (verdict, doubt) in verdicts.items():
            key = verdict.exercise
            result.verdicts[key] = Verdict(key, Kind.NOT_RUN) if reasons.get(at) else verdict
            result.remarks.attention += [f"{key} {doubt}"] if doubt and not reasons.get(at) else []
            if reasons.get(at) or not verdict.passed:
                result.for_staff[key] = reasons.get(at) or _in_full(self._deciding(ran[at]))
        if any(reasons.get(at) == MEDDLED for at in verdicts):
            result.remarks.attention.append(f"{name}.ipynb changes how IPython runs cells.")

    def _deciding(self, ran: CellResult) -> Output | None:
        """As in `nbgrader.utils.determine_grade`, which takes a second to import.

        A warning fails a test as an error does, but the error says more.
        """
        for output in ran.outputs:
            is_ignored = self.rules.ignored and re.search(self.rules.ignored, output.text)
            if output.output_type == "execute_result":
                return output
            if output.output_type == "error" or (output.name == "stderr" and not is_ignored):
                return ran.error or output
        return None

    def _verdict(
        self, name: str, points: float, ran: CellResult, known: str, is_hidden: bool
    ) -> tuple[Verdict, str]:
        """With any doubt about it."""
        output = self._deciding(ran)

        def failing(detail: str, share: float = 0.0) -> tuple[Verdict, str]:
            how = (output.ename, output.line, share) if output else ()
            mark = hashlib.sha256(repr(how).encode()).hexdigest()[:12]
            return Verdict(
                name, Kind.TEST_FAILED, detail, share, fingerprint=mark, places=PLACES
            ), ""

        if output and output.ename == "NotImplementedError":
            return Verdict(name, Kind.UNSTARTED), ""
        if ran.fault:
            return failing(FAULTS.get(ran.fault, ""))
        if output and output.output_type == "error":
            return failing(self._for_student(output, known, is_hidden))
        if output and output.output_type == "stream":
            return failing("The test printed a warning or other text on stderr, which fails it.")
        earned, doubt = _earned(output.data.text if output and output.data else "", points)
        if earned == points:
            return Verdict(name, Kind.PASSED, share=1.0, places=PLACES), doubt
        told = "The tests give part of the marks." if earned else "The tests give no marks."
        return failing(told, earned / points)

    def _for_student(self, error: Output, known: str, is_hidden: bool) -> str:
        """An error's words may hold a hidden test's, even in a later cell or notebook."""
        is_known = error.line and error.line in map(str.strip, known.split("\n"))
        said = f"{error.ename}: {error.evalue}".removesuffix(": ")[:300]
        if self.has_seen_secrets:
            said = error.ename if hasattr(builtins, error.ename) else "an error"
        if is_known:
            return f"It stops with {said}, in: {error.line[:300]}"
        return f"{'A hidden test' if is_hidden else 'It'} stops with {said}."


def _earned(value: str, points: float) -> tuple[float, str]:
    """By a test that ends in this value, with any doubt about that."""
    try:
        earned = float(value)
    except ValueError:
        odd = NO_NUMBER.fullmatch(value)
        return points, f"ends in {odd[0][:40]}, for which nbgrader gives full marks." if odd else ""
    if not 0 <= earned <= points:
        return points, f"ends in {earned:g}, which is not from 0 to {points:g}. It got full marks."
    return earned, ""


def _in_full(output: Output | None) -> str:
    if output and output.output_type == "error":
        said = f"{output.ename}: {output.evalue}".removesuffix(": ")[:300]
        return f"{said}, in: {output.line[:300]}" if output.line else said
    if output and output.data:
        return f"It ends in {output.data.text[:40]}."
    return f"On stderr: {' '.join(output.text.split())[:300]}" if output else ""


def _repaired(template: Template, line: Line, number: int) -> Cell:
    """A locked cell has the instructor's text and tags, and any other has the student's."""
    if line.slot is None:
        assert line.theirs
        cell: Cell = {"cell_type": "code" if line.theirs.is_code else "markdown", "metadata": {}}
    else:
        cell = dict(template.cells[line.slot])
    cell["metadata"] = {key: value for key, value in cell["metadata"].items() if key != "execution"}
    if key := grade_id(cell):
        cell["source"] = template.registered[key]
    if line.theirs and not is_locked(cell):
        cell["source"] = line.theirs.source
        cell["metadata"]["pictures"] = list(line.theirs.pictures)
        if metadata := part_of(line.saved, "metadata", dict):
            tags = part_of(metadata, "tags", list)
            cell["metadata"]["tags"] = sorted({tag for tag in tags if isinstance(tag, str)})
    blank: Cell = {"outputs": [], "execution_count": None} if cell["cell_type"] == "code" else {}
    return cell | blank | {"id": f"cell-{number}"}
