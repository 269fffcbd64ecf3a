"""An author's notebook, written as Markdown so that a test can edit it as text."""

import re
from unittest.mock import patch

import nbformat

from autograder.build.student_notebook import as_text
from autograder.commands.init import EXAMPLE
from autograder.spec import pool
from helpers.cells import KERNEL, read_notebook

EXAMPLE_HOMEWORK = "".join(
    f"```python\n{cell['source']}\n```\n"
    if cell["cell_type"] == "code"
    else f"\n{cell['source']}\n\n---\n"
    for cell in read_notebook(EXAMPLE / "hw1.ipynb")["cells"]
)


def short_search():
    """For a build whose test is not about the choice of cases, which takes most of its time."""
    return patch.object(pool, "LINES_PER_EXERCISE", 1_000_000)


def notebook_of(markdown):
    """Each fenced block is a code cell, and `---` parts two cells of prose."""
    cells = []
    for at, part in enumerate(re.split(r"^```(?:python)?\n", markdown, flags=re.MULTILINE)):
        if at % 2:
            cells.append(nbformat.v4.new_code_cell(part.strip()))
        else:
            prose = filter(None, map(str.strip, part.split("\n---\n")))
            cells += map(nbformat.v4.new_markdown_cell, prose)
    return as_text(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL}))
