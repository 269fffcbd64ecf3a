"""`slides.ipynb`, which is ours to write again only until someone edits it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder import files
from autograder.errors import UserError
from autograder.teach.cells import own_metadata, slide_type
from helpers.cells import KERNEL, METADATA_KEY, Cell, new_notebook, read_notebook

OPENING = "opening_poll"  # in the metadata of such a poll's cells


@dataclass
class Edited:
    cells: list[Cell]
    has_own_polls: bool  # Its opening polls were edited or deleted too.

    def with_polls(self, polls: Sequence[Cell]) -> list[Cell]:
        """A deck may be edited weeks ahead, so untouched opening polls give way to today's."""
        if self.has_own_polls:
            return self.cells
        starts = [at for at, cell in enumerate(self.cells) if slide_type(cell) == "slide"]
        earlier = [at for at, cell in enumerate(self.cells) if _is_opening(cell)]
        place = [*earlier, *starts[1:], len(self.cells)][0]
        rest = [cell for cell in self.cells[place:] if not _is_opening(cell)]
        return [*self.cells[:place], *polls, *rest]


def write(
    path: Path, title: Sequence[Cell], polls: Sequence[Cell], lecture: Sequence[Cell]
) -> list[Cell]:
    marked = [
        cell | {"metadata": cell["metadata"] | {METADATA_KEY: own_metadata(cell) | {OPENING: True}}}
        for cell in polls
    ]
    cells = [*title, *marked, *lecture]
    numbered = [
        cell | {"id": f"cell-{at}", "source": cell["source"].splitlines(keepends=True)}
        for at, cell in enumerate(cells, 1)
    ]
    digests = {"digest": _digest(cells), "polls": _digest(marked)}
    notebook = new_notebook(numbered, kernelspec=KERNEL, **{METADATA_KEY: digests})
    files.update(path, json.dumps(notebook, indent=1, ensure_ascii=False) + "\n")
    return cells


def edited(path: Path) -> Edited | None:
    """None if there is no deck, or it is as we wrote it."""
    if not path.exists():
        return None
    try:
        notebook = read_notebook(path)
        cells, written = notebook["cells"], notebook["metadata"].get(METADATA_KEY, {})
        if written.get("digest") == _digest(cells):
            return None
        return Edited(cells, written.get("polls") != _digest(list(filter(_is_opening, cells))))
    except (ValueError, LookupError, TypeError, AttributeError):
        raise UserError(
            f"{path} is not a notebook. Save it again from Jupyter, or move it away for a new one."
        ) from None


def _is_opening(cell: Cell) -> bool:
    return OPENING in own_metadata(cell)


def _digest(cells: Sequence[Cell]) -> str:
    """Opening and saving a notebook in Jupyter does not change it."""
    typed = [
        [cell["cell_type"], cell["source"], slide_type(cell), own_metadata(cell)]
        + [cell["metadata"].get("tags") or [], sorted(cell.get("attachments") or {})]
        for cell in cells
    ]
    return files.short_hash(json.dumps(typed, sort_keys=True))
