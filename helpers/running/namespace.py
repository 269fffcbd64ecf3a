"""A notebook's globals in the process that runs a student's code."""

import builtins
import os
import sys
import warnings
from collections.abc import Callable, Collection, Mapping, Sequence
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from helpers.judging import numpy_names
from helpers.judging.calling import LIBRARIES, Calls, Hear, Limit, call_answer, students_line
from helpers.judging.kinds import Kind
from helpers.judging.withholding import UNSET, read_value
from helpers.limits import RECURSION_DEPTH
from helpers.running.execution import Names, Rewrite, execute
from helpers.running.magics import Ignored, kernel_names

Sent = tuple[str, str, list[str]]  # a statement's source, its kind, and the names that it binds


class Failure(NamedTuple):
    error: str  # the exception's name
    detail: str
    line: str

    @classmethod
    def of(cls, error: BaseException) -> "Failure":
        return cls(type(error).__name__, str(error), students_line(error))


def is_students(names: Mapping[str, Any]) -> bool:
    """Whether these are the globals of the notebook, or of a module in its folder."""
    inside = str(names.get("__file__")).startswith(os.getcwd() + os.sep)
    return inside or names.get("__name__") == "__main__"


class Namespace:
    """An exercise's name keeps the student's own function, whatever later code assigns to it."""

    def __init__(
        self, exercises: Collection[str] = (), rewrite: Rewrite = numpy_names.lenient
    ) -> None:
        self.exercises, self.rewrite = exercises, rewrite
        sys.modules["__main__"] = ModuleType("__main__")  # Dataclasses and pickle look here.
        self.names = vars(sys.modules["__main__"])
        self.own: Names = {}
        self.lent: Names = {}
        self.statements: list[Sent] = []
        self.failures: dict[int, Failure] = {}  # by statement
        self._too_early: list[int] = []
        vars(builtins).update(kernel_names(self.names), __only_item__=numpy_names.only_item)
        sys.breakpointhook = Ignored()
        sys.setrecursionlimit(RECURSION_DEPTH)
        warnings.resetwarnings()
        np.seterr(all="warn", under="ignore")

    def lend(self, references: Mapping[str, list[str]]) -> None:
        """Put working versions of earlier exercises in place of the student's."""
        working: Names = {"__name__": "lent"}
        for statements in references.values():
            for source in statements:
                execute(source, working)
        self.lent = {name: working[name] for name in references}
        self.names.update(self.lent)

    def load(self, statements: list[Sent], announce: Callable[[int], None]) -> None:
        """Run further statements. One that fails costs only what it should have defined."""
        first = len(self.statements)
        self.statements += statements
        with numpy_names.fading_names():
            for number, (_, _, binds) in enumerate(statements, start=first):
                announce(number)
                if isinstance(self._try(number), NameError):
                    self._too_early += [number] if binds else []
                elif early := self._too_early:
                    rebound = set(binds).intersection
                    self._too_early = [n for n in early if not rebound(self.statements[n][2])]
            # Cells may be saved in another order than the one they were run in.
            for number in self._too_early:
                if number in self.failures:
                    announce(number)
                    self._try(number)

    def call(
        self,
        name: str,
        is_value: bool,
        inputs: list[Any],
        replaces: list[str],
        limit: Limit,
        hear: Hear = None,
    ) -> Calls:
        answer = self.names.get(name, UNSET)
        has_a_use = isinstance(inputs[0], dict)
        if is_value and (answer is UNSET or not has_a_use):
            return read_value(answer)
        if not callable(answer) and not is_value:
            return Calls([], Kind.MISSING)
        return call_answer(answer, inputs, replaces, limit, hear)

    def run_cell(self, statements: Sequence[str], shows_value: bool) -> Any:
        """Up to its first error, which is raised. Returns the value that a notebook would show."""
        for source in statements[: -1 if shows_value else None]:
            execute(source, self.names)
        return execute(statements[-1], self.names, "shown") if shows_value else None

    def _try(self, number: int) -> BaseException | None:
        source, kind, _ = self.statements[number]
        self.failures.pop(number, None)
        try:
            execute(source, self.names, kind, how=self.rewrite)
        except BaseException as error:
            self.failures[number] = Failure.of(error)
            return error
        finally:
            self._keep_answers(kind)
        return None

    def _keep_answers(self, kind: str) -> None:
        for name in self.exercises:
            value = self.names.get(name)
            if value is self.own.get(name) or not callable(value):
                continue
            module = str(getattr(value, "__module__", ""))
            if kind == "import":
                is_own = module in sys.modules and is_students(vars(sys.modules[module]))
            else:
                is_own = not module.startswith(LIBRARIES) and (
                    kind != "stub" or name not in self.own
                )
            if is_own:
                self.own[name] = value
        self.names.update(self.own | self.lent)
