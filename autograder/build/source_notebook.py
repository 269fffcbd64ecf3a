"""A lesson as nbgrader's `source/` wants it: solved, with nothing else that students lack."""

import copy
from typing import Any

from autograder.course import Lesson
from helpers.cells import KERNEL, METADATA_KEY, Role, is_spec, new_notebook


def source_notebook(lesson: Lesson) -> dict[str, Any]:
    cells = [
        copy.deepcopy(cell | {"outputs": []} if cell["cell_type"] == "code" else cell)
        for cell in lesson.cells
        if not (cell["id"].startswith((Role.WHY, Role.RUBRIC)) or is_spec(cell))
    ]
    for cell in cells:
        cell["metadata"] = {k: v for k, v in cell["metadata"].items() if k in ("nbgrader", "tags")}
        if Role.WRITTEN.of(cell["id"]):
            cell.pop("attachments", None)  # A picture pasted into the model answer.
        if cell["cell_type"] == "code":
            cell["execution_count"] = None
    ours = {METADATA_KEY: {"lesson": lesson.name}}
    return new_notebook(cells, kernelspec=KERNEL, language_info={"name": "python"}, **ours)
