"""End a runner that passes a limit, from outside, where student code cannot interfere."""

import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import psutil

from helpers.judging.kinds import Kind
from helpers.limits import IMPORT_SECONDS, MEGABYTE, WALL_CLOCK_FACTOR, WRITTEN_BYTES
from helpers.running.processes import Process, kill_tree
from helpers.running.timer import IMPORTING

POLL_SECONDS = 0.1
LOOKS_PER_CENSUS = 5
GRACE_SECONDS = 1.0  # lets the runner's own timer say which input was at fault
STRETCH_SECONDS = 1.0  # long enough for clocks that tick only 64 times a second
ASLEEP_SHARE = 0.005  # of a core. Code that wants more gets more, even on a very busy machine.


class Clocks(NamedTuple):
    at: float
    used: float  # by the runner
    idle: float  # of all the machine's cores

    @classmethod
    def now(cls, used: float) -> "Clocks":
        return cls(time.monotonic(), used, psutil.cpu_times().idle)

    def slept_until(self, end: "Clocks") -> float:
        """The time in which the runner did not run, unless it may have been queuing for a core."""
        passed, used = end.at - self.at, end.used - self.used
        had_a_free_core = end.idle - self.idle > passed / 2
        if had_a_free_core or used < ASLEEP_SHARE * passed:
            return max(0.0, min(passed, 2 * STRETCH_SECONDS) - used)  # A laptop may have slept.
        return 0.0


@dataclass
class Allowance:
    seconds: float
    interrupts: bool = False
    is_interrupted: bool = False
    spent: float = 0.0  # working or asleep
    used: float = 0.0
    waited: float = 0.0
    looks: int = 0
    children: list[psutil.Process] = field(default_factory=list)
    last: Clocks | None = None
    stretch_began: Clocks | None = None


class Watchdog:
    """Watches one process for as long as it lives. `reason` says why it was ended."""

    def __init__(self, runner: Process, memory_mb: int) -> None:
        self.pid, self.folder, self.memory = runner.pid, runner.folder, memory_mb * MEGABYTE
        self.reason: Kind | None = None
        self._allowance: Allowance | None = None
        self._left_for_imports = IMPORT_SECONDS  # Student code could claim to import for ever.
        self._given_bytes = 0 if psutil.LINUX else _bytes_in(self.folder)
        self._looking, self._done = threading.Lock(), threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> "Watchdog":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._thread.join()

    @contextmanager
    def allowing(self, seconds: float, interrupts: bool = False) -> Iterator[Allowance]:
        """So much more processor time. After this, `reason` stays as it is.

        With `interrupts` it is as in a kernel: sleep counts in full, and Ctrl-C comes first.
        """
        self._allowance = allowance = Allowance(seconds + GRACE_SECONDS, interrupts)
        try:
            yield allowance
        finally:
            with self._looking:
                self._allowance = None

    def _watch(self) -> None:
        while not self.reason and not self._done.wait(POLL_SECONDS):
            with self._looking, suppress(psutil.Error):
                if self._allowance and (reason := self._limit_passed(self._allowance)):
                    self.reason = reason
                    kill_tree(self.pid)

    def _limit_passed(self, allowed: Allowance) -> Kind | None:
        process = psutil.Process(self.pid)
        allowed.looks += 1
        if allowed.looks % LOOKS_PER_CENSUS == 0:  # It reads every process on the machine.
            allowed.children = process.children(recursive=True)
        elif allowed.looks == 1 and psutil.WINDOWS:  # A venv's python.exe only starts the real one.
            allowed.children = process.children()
        family = [process, *filter(psutil.Process.is_running, allowed.children)]
        now = Clocks.now(sum(sum(member.cpu_times()[:2]) for member in family))
        used = max(0.0, now.used - (allowed.last or now).used)
        waited = _waited(process, allowed, now)
        allowed.last = now
        if self._left_for_imports > 0 and os.path.lexists(os.path.join(self.folder, IMPORTING)):
            self._left_for_imports -= used + waited
        else:
            allowed.used += used
            allowed.waited += waited
            allowed.spent += max(used, waited) * allowed.interrupts
        if allowed.spent > allowed.seconds - GRACE_SECONDS and not allowed.is_interrupted:
            allowed.is_interrupted = True
            if psutil.POSIX:
                process.send_signal(signal.SIGINT)
        if max(allowed.used, allowed.spent, allowed.waited / WALL_CLOCK_FACTOR) > allowed.seconds:
            return Kind.TIME
        if sum(member.memory_info().rss for member in family) > self.memory:
            return Kind.MEMORY
        return Kind.OUTPUT if self._written(process) > WRITTEN_BYTES else None

    def _written(self, process: psutil.Process) -> int:
        if psutil.LINUX:
            return process.io_counters().write_chars
        return _bytes_in(self.folder) - self._given_bytes


def _waited(process: psutil.Process, allowed: Allowance, now: Clocks) -> float:
    """Seconds of sleep to add at this look. Queuing for a core or for the disk is not sleep."""
    if psutil.LINUX:
        is_busy = process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        return 0.0 if is_busy else min(now.at - (allowed.last or now).at, 2 * POLL_SECONDS)
    # On macOS and Windows, a process's status is "running" even while it sleeps.
    began = allowed.stretch_began = allowed.stretch_began or now
    if now.at - began.at < STRETCH_SECONDS:
        return 0.0
    allowed.stretch_began = now
    return began.slept_until(now)


def _bytes_in(folder: str) -> int:
    total = 0
    for inside, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):  # It has just been removed.
                total += os.lstat(os.path.join(inside, name)).st_size
    return total
