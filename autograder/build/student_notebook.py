"""A lesson's student version, made by nbgrader's own steps."""

import re
from collections.abc import Mapping
from typing import Any

import nbformat
from nbformat import NotebookNode

from autograder.errors import UserError
from helpers.cells import (
    METADATA_KEY,
    Role,
    digest,
    grade_id,
    is_code_by_hand,
    is_value,
    question_of,
)

STUB = re.compile(r"^# YOUR CODE HERE\nraise NotImplementedError\(\)$", re.MULTILINE)


def student_notebook(source: dict[str, Any], starters: Mapping[str, str] = {}) -> NotebookNode:
    """`starters` holds, by id, the cells that start from a flawed function and not a stub."""
    from nbgrader import preprocessors  # Takes seconds, so only when needed.
    from nbgrader.nbgraderformat import ValidationError

    notebook, name = nbformat.from_dict(source), source["metadata"][METADATA_KEY]["lesson"]
    resources: Any = {"nbgrader": {"notebook": name, "assignment": name}}
    try:
        preprocessors.LockCells().preprocess(notebook, resources)
        preprocessors.ClearSolutions().preprocess(notebook, resources)
        for cell in notebook.cells:
            cell.source = starters.get(grade_id(cell)) or _gently_stubbed(cell)
        preprocessors.CheckCellMetadata().preprocess(notebook, resources)
        preprocessors.ClearHiddenTests().preprocess(notebook, resources)
        preprocessors.ComputeChecksums().preprocess(notebook, resources)
    except (RuntimeError, ValidationError) as error:
        raise UserError(f"nbgrader cannot use {name}: {error}") from error
    notebook.metadata[METADATA_KEY]["digest"] = digest(notebook.cells)
    return notebook


def _gently_stubbed(cell: NotebookNode) -> str:
    """In place of nbgrader's stub, which would stop Run All and not say what to set."""
    name = question_of(grade_id(cell))
    *above, below = STUB.split(cell.source)
    is_named = re.search(rf"^{re.escape(name)}\b[^=\n]*=", below, re.MULTILINE)
    if Role.ANSWER.of(grade_id(cell)) and is_value(cell.source, name) and not is_named:
        stub = f"# YOUR CODE HERE\n{name} = ..."
        return "# YOUR CODE HERE".join(above) + stub + below
    if is_code_by_hand(cell):
        return "# YOUR CODE HERE".join([*above, below])
    return cell.source


def as_text(notebook: NotebookNode) -> str:
    return str(nbformat.v4.writes(notebook)) + "\n"
