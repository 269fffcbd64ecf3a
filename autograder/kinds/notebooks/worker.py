"""The work on one attempt, which is done in a worker process and writes nothing."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from multiprocessing.util import Finalize
from pathlib import Path

from autograder.intake.attempts import SentFile
from autograder.intake.reading import Exercises
from autograder.kinds.notebooks.results import Result
from autograder.kinds.notebooks.standard import Standard
from autograder.sandbox.launcher import Runners, runners
from helpers.limits import Limits
from helpers.running.processes import Launcher
from helpers.running.runner import Runner


@dataclass(frozen=True)
class Job:
    """What is the same for every attempt of one run."""

    standard: Standard
    course_exercises: Exercises  # to tell another lesson's notebook from this one's
    limits: Limits
    secrets: tuple[Path, ...]
    data: Path | None = None
    unconfined: bool = False  # leave to go on where confinement cannot be proven
    shared: tuple[Path, ...] = ()  # folders that student code may read where they are


_for_this_worker = ExitStack()
_prepared: list[tuple[Job, Runners]] = []


def prepare(job: Job) -> None:
    def trial(launch: Launcher) -> str:
        with Runner(launch, job.limits, job.standard.exercises, job.data) as runner:
            return job.standard.failing_reference(runner)

    started = runners(job.standard.imports, job.limits, job.secrets, trial, job.shared)
    Finalize(None, _for_this_worker.close, exitpriority=0)  # A forked worker skips `atexit`.
    _prepared[:] = [(job, _for_this_worker.enter_context(started))]


def in_force() -> str:
    """How student code is confined. Raises `NotConfined` if it may not run."""
    ((job, started),) = _prepared
    return started.permit(job.unconfined)


def judge_attempt(
    files: Sequence[SentFile], standard: Standard | None = None
) -> tuple[Result, list[SentFile]]:
    """By the job's standard, unless another is given."""
    job = _prepared[0][0]
    return (standard or job.standard).judge(files, job.course_exercises, new_runner)


def warnings() -> list[str]:
    return _prepared[0][0].standard.warnings(new_runner)


def new_runner() -> Runner:
    in_force()  # Each worker has its own proof.
    ((job, started),) = _prepared
    return Runner(started.launch, job.limits, job.standard.exercises, job.data)
