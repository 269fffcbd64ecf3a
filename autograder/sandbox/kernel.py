"""Run notebooks from top to bottom in IPython's shell, each in a runner of its own."""

import os
import secrets
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from helpers.judging.kinds import Kind
from helpers.limits import (
    CELL_OUTPUTS,
    CELL_TEXT,
    IMPORT_SECONDS,
    MOST_FATAL_STATEMENTS,
    REPLY_BYTES,
)
from helpers.running.processes import SHELL, Launcher, Process, kill_tree
from helpers.running.runner import RunnerError, ask, await_start, receive
from helpers.running.statements import parse_cell
from helpers.running.watchdog import Watchdog

FAULTS = {"OutOfTime": Kind.TIME, "SystemExit": Kind.EXIT}

Text = Annotated[str, Field(max_length=CELL_TEXT)]
Picture = Annotated[str, Field(pattern=r"^[A-Za-z0-9+/=\n]*$")]


class DisplayData(BaseModel):
    text: Text = Field(alias="text/plain")
    png: Picture | None = Field(None, alias="image/png")
    jpeg: Picture | None = Field(None, alias="image/jpeg")


class Output(BaseModel):
    """As in a notebook's file, as far as we keep it. An error also says where it arose."""

    output_type: Literal["stream", "error", "execute_result", "display_data"]
    name: Literal["stdout", "stderr"] = "stdout"
    text: Text = ""
    data: DisplayData | None = None
    ename: Text = ""
    evalue: Text = ""
    line: Text = ""  # the last of the notebook's that it passed through

    def for_notebook(self) -> dict[str, Any]:
        kind = {"output_type": self.output_type}
        if self.output_type == "stream":
            return kind | {"name": self.name, "text": self.text}
        if self.output_type == "error":
            told = [self.line, f"{self.ename}: {self.evalue}"]
            return kind | {"ename": self.ename, "evalue": self.evalue, "traceback": told}
        data = self.data.model_dump(by_alias=True, exclude_none=True) if self.data else {}
        count = {"execution_count": None} if self.output_type == "execute_result" else {}
        return kind | {"data": data, "metadata": {}} | count


class Reply(BaseModel):
    """What a runner says of one cell. Student code may have written it."""

    token: str = ""
    outputs: list[Output] = Field(default=[], max_length=5 * CELL_OUTPUTS + 1)
    refused: list[tuple[Text, Text]] = []  # see helpers/running/refusals.py
    skipped: Text = ""  # a command that would only have shown something
    has_used_files: bool = False
    has_meddled: bool = False  # with the parts of IPython that run a cell


class CellResult(Reply):
    fault: Kind | None = None  # the limit that it passed, or how it ended Python
    is_lost: bool = False  # Its runner ended, so later cells have nothing that it defined.
    is_reached: bool = True

    @property
    def error(self) -> Output | None:
        return next((one for one in self.outputs if one.output_type == "error"), None)


class Kernel(ExitStack):
    """For one hand-in. A notebook finds the files that earlier ones wrote."""

    def __init__(
        self,
        launch: Launcher,
        memory_mb: int,
        seconds: float,
        place: str = "work",
        furnish: Callable[[Path], object] = lambda folder: None,
    ) -> None:
        """Cells run in `place`, below the runner's folder, in which `furnish` puts the files."""
        super().__init__()
        self.launch, self.memory_mb, self.seconds = launch, memory_mb, seconds
        self.place, self.furnish = place, furnish
        self._written: Path | None = None

    def run(self, cells: Sequence[str], is_last: bool = True) -> list[CellResult]:
        """When a cell ends the runner, a new one runs the cells above it again, and goes on."""
        imports = {name for c in cells for s in parse_cell(c).statements for name in s.imports}
        imports |= {"matplotlib.pyplot" for c in cells if "%matplotlib" in c or "%pylab" in c}
        results: dict[int, CellResult] = {}
        for _ in range(MOST_FATAL_STATEMENTS + 1):
            with self.launch({SHELL, *imports}) as process:
                await_start(process)
                self._lay_out(process)
                given = {} if is_last else dict(_files_in(Path(process.folder)))
                if self._run_once(process, cells, results):
                    if not is_last:
                        self._keep_written(process, given)
                    break
        unreached = CellResult(fault=Kind.DIED, is_reached=False)
        return [results.get(at, unreached) for at in range(len(cells))]

    def _run_once(
        self, process: Process, cells: Sequence[str], results: dict[int, CellResult]
    ) -> bool:
        """Whether the runner lived to the end."""
        with Watchdog(process, self.memory_mb) as watchdog:
            with watchdog.allowing(IMPORT_SECONDS):
                ask(process, "open_shell", place=self.place)
                if (said := receive(process)) != b"\n":
                    raise RunnerError(f"IPython could not start. {said.decode().strip()}".strip())
            for at, source in enumerate(cells):
                earlier = results.get(at)
                if not earlier or not earlier.is_lost:
                    result = self._run_cell(process, watchdog, source)
                    results[at] = result if result.is_lost else earlier or result
                    if result.is_lost:
                        return False
        return True

    def _run_cell(self, process: Process, watchdog: Watchdog, source: str) -> CellResult:
        token = secrets.token_hex(8)  # A reply that a cell wrote ahead cannot have it.
        with watchdog.allowing(self.seconds, interrupts=True) as allowance:
            ask(process, "cell", source=source, seconds=self.seconds, token=token)
            line = receive(process)
        with suppress(ValidationError):
            if (reply := Reply.model_validate_json(line)).token == token and not watchdog.reason:
                result = CellResult(**dict(reply))
                fault = FAULTS.get(result.error.ename) if result.error else None
                result.fault = Kind.TIME if allowance.is_interrupted else fault
                return result
        fault = watchdog.reason or (Kind.OUTPUT if len(line) == REPLY_BYTES else Kind.DIED)
        told = "Python stopped while this cell was running."
        stopped = Output(output_type="error", ename="Stopped", evalue=told)
        return CellResult(outputs=[stopped], fault=fault, is_lost=True)

    def _lay_out(self, process: Process) -> None:
        Path(process.folder, self.place).mkdir(parents=True)
        self.furnish(Path(process.folder))
        if self._written:
            shutil.copytree(self._written, process.folder, dirs_exist_ok=True)
        process.hand_over()

    def _keep_written(self, process: Process, given: dict[Path, object]) -> None:
        folder = Path(process.folder)
        if written := [name for name, state in _files_in(folder) if given.get(name) != state]:
            kill_tree(process.pid)  # Or a thread of its own might put a link in a file's place.
            if not self._written:
                self._written = Path(self.enter_context(TemporaryDirectory()))
            for name in set(written).intersection(dict(_files_in(folder))):
                with suppress(OSError):
                    (self._written / name).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(folder / name, self._written / name, follow_symlinks=False)


def _files_in(folder: Path) -> Iterator[tuple[Path, object]]:
    """Each with what changes when it is written. Links and a runner's caches are left out."""
    for inside, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name not in (".tmp", ".matplotlib")]
        for path in (Path(inside, name) for name in names):
            with suppress(OSError):
                if path.is_file() and not path.is_symlink():
                    yield path.relative_to(folder), (path.stat().st_mtime_ns, path.stat().st_size)
