"""The convention for a lesson's cells: their ids, their markers, and reading them from a file."""

import hashlib
import json
import re
from enum import StrEnum
from pathlib import Path
from typing import Any

Cell = dict[str, Any]

METADATA_KEY = "measure_match_merge"
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
WIDGET = "application/vnd.jupyter.widget-view+json"  # an output that needs a kernel
KERNEL_ONLY = "needs_kernel"  # in an output's metadata
UNWRITTEN = "YOUR ANSWER HERE"
WHY_OPENING = "**Why it works.**"
MARKER = re.compile(r"^[ \t]*### (?:BEGIN|END) SOLUTION.*\n?", re.MULTILINE)
SOLUTION_BLOCK = re.compile(
    r"^(?P<indent>[ \t]*)### BEGIN SOLUTION.*?^[ \t]*### END SOLUTION[^\n]*", re.M | re.DOTALL
)


class Role(StrEnum):
    """How a cell's id starts. An exercise's name follows a hyphen: `Role.TEST.id("recall")`."""

    SETUP = "setup"
    ANSWER = "answer-"
    TEST = "test-"
    WHY = "why-"
    WRITTEN = "written"
    RUBRIC = "rubric"

    def id(self, name: str) -> str:
        return self + name

    def of(self, cell_id: str) -> bool:
        return cell_id.startswith(self)


def question_of(cell_id: str) -> str:
    """An exercise's name, or the id of a written question. Marks go by these."""
    role = next((role for role in (Role.ANSWER, Role.TEST) if role.of(cell_id)), "")
    return cell_id.removeprefix(role)


def rubric_id(written: str) -> str:
    return Role.RUBRIC.id(written.removeprefix(Role.WRITTEN))


def grade_id(cell: Cell) -> str:
    """nbgrader's id for the cell, which editors keep more often than the cell's own."""
    return str(cell["metadata"].get("nbgrader", {}).get("grade_id", ""))


def is_spec(cell: Cell) -> bool:
    return "spec" in cell["metadata"].get("tags", ())


def is_code_by_hand(cell: Cell) -> bool:
    """Code that a person marks, such as a plot. Like a written answer, it has a rubric."""
    return cell["cell_type"] == "code" and Role.WRITTEN.of(grade_id(cell))


def is_value(source: str, exercise: str) -> bool:
    """Whether an answer cell sets a variable, as opposed to defining a function or a class."""
    return not re.search(rf"^(def|class) {exercise}\b", source, re.MULTILINE)


def needs_kernel(output: dict[str, Any]) -> bool:
    """A widget with no still form, or the note beside one: of no use once its kernel has gone."""
    forms = output.get("data", {})
    is_only_a_widget = WIDGET in forms and "text/html" not in forms
    return is_only_a_widget or KERNEL_ONLY in output.get("metadata", {})


def given_code(cells: list[Cell]) -> list[str]:
    """A lesson's code cells, other than its answers."""
    code = (cell for cell in cells if cell["cell_type"] == "code")
    return [cell["source"] for cell in code if not Role.ANSWER.of(grade_id(cell))]


def without_markers(source: str) -> str:
    return MARKER.sub("", source)


def stubbed(source: str) -> str:
    """Each solution gives way to a stub. Outside a function it raises nothing, for Run All."""

    def stub(found: re.Match[str]) -> str:
        indent = found["indent"]
        return f"{indent}# YOUR CODE HERE" + f"\n{indent}raise NotImplementedError()" * bool(indent)

    return SOLUTION_BLOCK.sub(stub, source)


def new_cell(kind: str, source: str, cell_id: str, **metadata: Any) -> Cell:
    """`kind` is "code" or "markdown"."""
    cell = {"cell_type": kind, "id": cell_id, "metadata": metadata, "source": source}
    return cell | ({"outputs": [], "execution_count": None} if kind == "code" else {})


def new_notebook(cells: list[Cell], **metadata: Any) -> dict[str, Any]:
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def read_notebook(path: Path) -> dict[str, Any]:
    notebook: dict[str, Any] = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
    return notebook


def digest(cells: list[Cell]) -> str:
    """Changes when someone types in a notebook, and not when they only run it."""
    typed = [cell["source"] for cell in cells if cell["source"].strip()]
    return hashlib.sha256(json.dumps(typed).encode()).hexdigest()[:16]


def is_untouched(path: Path) -> bool:
    try:
        notebook = read_notebook(path)
        return bool(notebook["metadata"][METADATA_KEY]["digest"] == digest(notebook["cells"]))
    except (ValueError, KeyError, TypeError):
        return False
