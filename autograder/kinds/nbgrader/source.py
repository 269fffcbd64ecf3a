"""An assignment's folder in `source/`, and what nbgrader's `generate_assignment` makes of it."""

import hashlib
import json
import os
import sqlite3
import subprocess
import sys
import sysconfig
from collections.abc import Mapping
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import BaseModel

from autograder import files
from autograder.errors import UserError
from autograder.kinds.nbgrader.config import CourseConfig
from autograder.kinds.nbgrader.folders import files_under
from autograder.kinds.notebooks.cells import Notebook, is_locked, roles
from helpers.cells import Cell, grade_id, read_notebook
from helpers.places import spacing_aside

SCHEMA_VERSION = 3  # of the metadata that nbgrader 0.9 reads
# As in `cli.main`, without an optional parser that takes seconds to load.
NBGRADER = """import sys; sys.modules["rfc3987_syntax"] = None
from nbgrader.apps.nbgraderapp import main; main()"""
SOURCE_CELLS = """SELECT n.name, c.name, c.source FROM source_cell c JOIN notebook n
    ON n.id = c.notebook_id JOIN assignment a ON a.id = n.assignment_id WHERE a.name = ?"""


class Template(BaseModel):
    """One of the assignment's notebooks."""

    released: Notebook
    registered: dict[str, str]  # by nbgrader's id: the text, with any hidden tests
    solved: list[Cell]

    @property
    def cells(self) -> list[Cell]:
        return list(self.released["cells"])

    def is_hidden(self, cell: Cell) -> bool:
        """Whether students were given less of this cell than is run."""
        whole = self.registered.get(grade_id(cell), "")
        return is_locked(cell) and spacing_aside(whole) != spacing_aside(cell["source"])

    def with_solutions(self) -> list[Cell]:
        """The release, which may have a header and a footer, filled in from the source."""
        cells, ids = self.cells, [grade_id(cell) for cell in self.cells]
        known = ((at, grade_id(cell)) for at, cell in enumerate(self.solved))
        start = next((ids.index(key) - at for at, key in known if key and key in ids), 0)
        in_place = dict(enumerate(self.solved, start))
        by_id = {grade_id(cell): cell for cell in self.solved}
        filled = []
        for at, cell in enumerate(cells):
            solved = by_id.get(ids[at]) if ids[at] else in_place.get(at)
            fits = (
                solved and grade_id(solved) == ids[at] and solved["cell_type"] == cell["cell_type"]
            )
            filled.append(solved if solved and fits and not is_locked(cell) else cell)
        return filled


@dataclass
class Source:
    config: CourseConfig
    name: str

    @property
    def folder(self) -> Path:
        return self.config.folder("source", self.name)

    @cached_property
    def notebooks(self) -> dict[str, list[Cell]]:
        paths = sorted(self.folder.glob("*.ipynb"))
        return {path.stem: files.authored_notebook(path)["cells"] for path in paths}

    @cached_property
    def files(self) -> dict[Path, Path]:
        return dict(files_under(self.folder, self.config.ignore))

    def digest(self, with_files: Mapping[Path, Path]) -> str:
        """Of its notebooks, and of the files that go with them."""
        typed = [[(c["source"], roles(c)) for c in cells] for cells in self.notebooks.values()]
        digest = hashlib.sha256(json.dumps([list(self.notebooks), typed], sort_keys=True).encode())
        for name, path in with_files.items():
            digest.update(name.as_posix().encode() + path.read_bytes())
        return digest.hexdigest()[:12]


def templates_of(
    assignment: Source, class_folder: Path, gradebook: Path, afresh: bool
) -> dict[str, Template]:
    """From the course's own release and gradebook if those are current; else made aside."""
    if not assignment.notebooks:
        raise UserError(f"There is no notebook in {assignment.folder}.")
    edited = max(path.stat().st_mtime for path in assignment.folder.glob("*.ipynb"))
    release = assignment.config.folder("release", assignment.name)
    released = [release / f"{name}.ipynb" for name in assignment.notebooks]
    notebooks = None
    if not afresh and all(path.exists() and path.stat().st_mtime >= edited for path in released):
        with suppress(sqlite3.Error, LookupError, ValueError):
            notebooks = _read(assignment, release, gradebook.resolve())
    notebooks = notebooks or _generate(assignment, class_folder)
    for name, notebook in notebooks.items():
        language = notebook.released["metadata"].get("kernelspec", {}).get("language", "python")
        if language.lower() != "python":
            raise UserError(f"{name}.ipynb is in {language}. Grade it with `nbgrader autograde`.")
    return notebooks


def _generate(assignment: Source, class_folder: Path) -> dict[str, Template]:
    """Not in place: nbgrader deletes a release that it cannot make again."""
    cells = (cell for cells in assignment.notebooks.values() for cell in cells)
    marked = (cell["metadata"]["nbgrader"] for cell in cells if "nbgrader" in cell["metadata"])
    if any(about.get("schema_version", 0) < SCHEMA_VERSION for about in marked):
        raise UserError(
            f"{assignment.folder} was written with an older nbgrader. Bring it up to date with "
            f'`nbgrader update "{assignment.folder}"`.'
        )
    # nbgrader runs `alembic`, and its kernel `python`, and takes both to be on the path.
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)])
    with TemporaryDirectory() as scratch, ExitStack() as cleanup:
        database, config = Path(scratch, "gradebook.db"), assignment.config
        step = f".release-{Path(scratch).name}"  # Only a step's name fits every course's layout.
        cleanup.callback(files.remove, release := config.folder(step, assignment.name))
        done = subprocess.run(
            [
                *(sys.executable, "-c", NBGRADER, "generate_assignment"),
                f"--assignment={assignment.name}",
                f"--CourseDirectory.root={config.root}",
                f"--CourseDirectory.release_directory={step}",
                f"--CourseDirectory.db_url=sqlite:///{database}",
                "--GenerateAssignment.create_assignment=True",
                "--GenerateAssignment.no_database=False",
            ],
            cwd=class_folder,
            env=os.environ | {"PATH": path},
            capture_output=True,
            text=True,
            errors="replace",
        )
        if done.returncode:
            causes = [line.strip() for line in done.stderr.splitlines() if "error" in line.lower()]
            cause = next(
                (one for one in reversed(causes) if "Error: " in one), " ".join(causes[:2])
            )
            raise UserError(f"nbgrader cannot use {assignment.folder}: {cause}")
        return _read(assignment, release, database)


def _read(assignment: Source, release: Path, database: Path) -> dict[str, Template]:
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as db:
        rows = db.execute(SOURCE_CELLS, [assignment.name]).fetchall()
    stored = {(notebook, cell): source for notebook, cell, source in rows}
    found = {}
    for name, cells in assignment.notebooks.items():
        released = read_notebook(release / f"{name}.ipynb")
        ids = filter(None, map(grade_id, released["cells"]))
        found[name] = Template(
            released=released,
            registered={key: stored[name, key] for key in ids},
            solved=[cell | {"outputs": [], "attachments": {}} for cell in cells],
        )
    return found
