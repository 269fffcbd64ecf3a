"""What is run for one answer, and what the judge asks of whatever runs it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

from helpers.judging.calling import Calls
from helpers.judging.kinds import Kind
from helpers.judging.suite import Suite
from helpers.running.namespace import Failure
from helpers.running.statements import Statement

# Through these alone, an answer does not reach scikit-learn or SciPy.
BASIC_PACKAGES = {
    *("numpy", "pandas", "math", "statistics", "collections", "itertools", "functools"),
    *("operator", "heapq", "bisect", "re", "string", "typing", "copy", "fractions", "random"),
}


@dataclass
class AnswerCode:
    """One answer's statements, perhaps with working earlier exercises lent to it."""

    suite: Suite
    statements: list[Statement]
    lent: Mapping[str, list[str]] = field(default_factory=dict)  # the statements of each, by name
    in_order: bool = False  # It may go on from where the last such answer's statements ended.

    @property
    def may_reach_a_library(self) -> bool:
        return any(
            s.peeks
            or {"*", "__import__", "__builtins__"} & (s.binds | s.uses)
            or any(module.partition(".")[0] not in BASIC_PACKAGES for module in s.imports)
            for s in self.statements
        )


class AnswerRunner(Protocol):
    """`Runner` uses another process. The site, which can start none, uses its own."""

    modules: Mapping[str, str]  # the student's own files, by path
    imports: set[str]  # of the code that is about to run
    fatal: dict[Statement, Kind]  # statements that passed a limit or ended Python, and how
    failures: dict[Statement, Failure]  # among those of the last answer

    def run(self, answer: AnswerCode, inputs: bytes, count: int, time_factor: float = 1) -> Calls:
        """Try an answer on `count` inputs, given as one line of JSON."""

    def stop(self) -> None:
        """Forget all that has been run."""
