"""The judge's end of a runner: send it code and inputs, and distrust what comes back."""

import json
import shutil
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, suppress
from pathlib import Path
from typing import Any

from helpers.judging.calling import Calls, safe_text
from helpers.judging.comparisons import MALFORMED
from helpers.judging.kinds import Kind, Trait
from helpers.limits import (
    LOADING_TIME_FACTOR,
    MOST_FATAL_STATEMENTS,
    REPLY_BYTES,
    SECOND_CHANCE_FACTOR,
    Limits,
)
from helpers.running.answer_code import AnswerCode
from helpers.running.namespace import Failure
from helpers.running.processes import Launcher, Process
from helpers.running.statements import Statement
from helpers.running.watchdog import Watchdog


class RunnerError(RuntimeError):
    """A runner failed before any student code ran, so the fault is ours."""


class Runner(AbstractContextManager["Runner"]):
    """An `AnswerRunner` for one student, with a new process whenever the last one has died."""

    def __init__(
        self,
        launch: Launcher,
        limits: Limits,
        exercises: Sequence[str] = (),
        files: Path | None = None,
    ) -> None:
        self.launch, self.limits, self.exercises = launch, limits, exercises
        self.files = files  # a folder, of whose contents each process gets a copy
        self.modules: Mapping[str, str] = {}
        self.rehearsal: dict[str, Any] | None = None  # the arguments of `rehearsal.rehearse`
        self.imports: set[str] = set()
        self.fatal: dict[Statement, Kind] = {}
        self.failures: dict[Statement, Failure] = {}
        self._running: tuple[Process, Watchdog] | None = None
        self._loaded: tuple[dict[str, Any], list[Statement]] | None = None
        self._cleanup = ExitStack()

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        """End the process, and with it all that it has seen."""
        self._running = self._loaded = None
        self._cleanup.close()

    def run(self, answer: AnswerCode, inputs: bytes, count: int, time_factor: float = 1) -> Calls:
        seconds = self.limits.cpu_seconds * answer.suite.patience * time_factor
        calls = self._run(answer, inputs, count, seconds)
        if calls.fault is Kind.TIME:  # A virtual machine may charge its own stall to the runner.
            again = self._run(answer, inputs, count, seconds * SECOND_CHANCE_FACTOR)
            return calls if again.fault is Kind.TIME else again
        return calls

    def _run(self, answer: AnswerCode, inputs: bytes, count: int, seconds: float) -> Calls:
        self.failures = {}
        while len(self.fatal) <= MOST_FATAL_STATEMENTS:
            used_before = self._running is not None
            process, watchdog = self._running or self._start()
            statements = [s for s in answer.statements if s not in self.fatal]
            with watchdog.allowing(self.limits.cpu_seconds * LOADING_TIME_FACTOR):
                culprit = self._load(process, answer, statements)
            if culprit is None:
                with watchdog.allowing(seconds):
                    calls = _call(process, answer, inputs, count, seconds)
                is_fit = calls and (not calls.fault or calls.fault.has(Trait.HARMLESS))
                if calls and is_fit and not watchdog.reason:
                    return calls
            self.stop()
            if used_before and not watchdog.reason and (culprit is not None or calls is None):
                continue  # An earlier answer may have left the process broken.
            if culprit is None:
                return calls or Calls([], watchdog.reason or Kind.DIED, is_complete=False)
            if culprit < 0:
                raise RunnerError("A runner stopped before it ran any student code.")
            self.fatal[statements[culprit]] = watchdog.reason or Kind.DIED
        return Calls([], Kind.DIED, is_complete=False)

    def attempt(self, source: str) -> Failure:
        """Run code of our own, in the globals of earlier attempts. No error means success."""
        process, watchdog = self._running or self._start()
        with watchdog.allowing(self.limits.cpu_seconds * LOADING_TIME_FACTOR):
            ask(process, "attempt", source=source)
            reply = receive(process)
        with suppress(*MALFORMED):
            return Failure(*json.loads(reply))
        self.stop()
        return Failure("Stopped", "Python stopped.", "")

    def _start(self) -> tuple[Process, Watchdog]:
        process = self._cleanup.enter_context(self.launch(self.imports))
        try:
            await_start(process)
        except RunnerError:
            self.stop()
            raise
        _lay_out(self.modules, Path(process.folder))
        if self.files and self.files.is_dir():
            shutil.copytree(self.files, process.folder, dirs_exist_ok=True)
        process.hand_over()
        if self.rehearsal:
            ask(process, "rehearse", **self.rehearsal)
            receive(process)
        watchdog = self._cleanup.enter_context(Watchdog(process, self.limits.memory_mb))
        self._running = process, watchdog
        return self._running

    def _load(
        self, process: Process, answer: AnswerCode, statements: list[Statement]
    ) -> int | None:
        """None once loaded; else the number of the statement that it ended in, or -1."""
        afresh = {"exercises": sorted({*self.exercises, answer.suite.name}), "lent": answer.lent}
        done = len(self._loaded[1]) if self._loaded else 0
        if not (answer.in_order and self._loaded == (afresh, statements[:done])):
            done = 0
        self._loaded = (afresh, statements) if answer.in_order else None
        sent = [[s.source, s.kind, sorted(s.binds)] for s in statements[done:]]
        ask(process, "load", statements=sent, afresh=None if done else afresh)
        running = -1
        for _ in range(2 * len(statements) + 1):
            line = receive(process).strip()
            if len(line) > 9 or not line.isdigit() or int(line) >= len(statements):
                break
            running = int(line)
        try:
            self.failures = {
                statements[at]: Failure(safe_text(error), safe_text(detail), safe_text(where))
                for at, error, detail, where in json.loads(line)
            }
        except MALFORMED:
            return running
        return None


def _call(
    process: Process, answer: AnswerCode, inputs: bytes, count: int, seconds: float
) -> Calls | None:
    suite = answer.suite
    watched = suite.replaces if answer.may_reach_a_library else []  # Watching slows every call.
    request = {"name": suite.name, "is_value": suite.is_value, "replaces": watched}
    ask(process, "call", inputs, **request, seconds=seconds)
    reply = receive(process)
    if len(reply) == REPLY_BYTES:
        return Calls([], Kind.OUTPUT, is_complete=False)
    try:
        calls = Calls.from_json(reply)
    except MALFORMED:
        return None
    if calls.fault:
        return calls if calls.fault.has(Trait.REPORTED) else None
    return calls if len(calls.outcomes) == count else None


def _lay_out(modules: Mapping[str, str], folder: Path) -> None:
    """No student code has run in `folder` yet, so it holds no link to follow."""
    for name, text in modules.items():
        with suppress(OSError, ValueError):  # The import that needs it will say that it is missing.
            if (path := (folder / name).resolve()).is_relative_to(folder.resolve()):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(text.encode(errors="replace"))


def await_start(process: Process) -> None:
    last_said = ""
    while (line := process.replies.readline()) != b"started\n":
        if not line:
            raise RunnerError(f"A runner could not start. {last_said}".strip())
        last_said = line.decode(errors="replace").strip() or last_said


def ask(process: Process, method: str, *lines: bytes, **arguments: Any) -> None:
    with suppress(OSError):  # The next read shows that it has died.
        process.requests.write(b"\n".join([json.dumps([method, arguments]).encode(), *lines, b""]))
        process.requests.flush()


def receive(process: Process) -> bytes:
    try:
        return process.replies.readline(REPLY_BYTES)
    except OSError:
        return b""
