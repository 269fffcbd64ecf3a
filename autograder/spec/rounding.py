"""Find the cases whose result turns on a rounding error, where a right answer could differ.

The reference is run again with each inexact number moved by about the error of a float32. Numbers
that are equal and come about in the same way move together, so a true tie stays a tie.
"""

import ast
import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from autograder.course import Lesson, code
from helpers.judging.calling import Answer, Calls
from helpers.judging.suite import Case, Suite
from helpers.judging.tables import is_pandas

NUDGE = 1e-7
# Odd multipliers that scramble a number's bits. Each is tried in both directions.
SCRAMBLERS = (0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93)
EXACT_BITS = np.uint64(2**29 - 1)  # These are 0 in a number that fits a float32.


class NudgedReference:
    def __init__(self, lesson: Lesson, suite: Suite) -> None:
        self.suite = suite
        self.scrambler, self.nudge = SCRAMBLERS[0], 0.0
        self.moved: set[float] = set()
        names = code.namespace("nudged") | {"_given": self._given, "_computed": self._computed}
        for at, statement in lesson.needed_for(suite.name):
            tree = _Nudging().visit(ast.parse(statement.source))
            code.run(replace(statement, source=ast.unparse(tree)), at, names)
        self.answer, self.names = names[suite.name], names
        self.constants = [(name, value) for name, value in names.items() if type(value) is float]

    def is_steady(self, case: Case, call: Callable[[Answer, list[Case]], Calls]) -> bool:
        if case.is_random:
            return True  # Its judgment already allows for chance.
        for self.scrambler in SCRAMBLERS:
            for self.nudge in (NUDGE, -NUDGE):
                self.moved.clear()
                self.names |= {name: self._given(value) for name, value in self.constants}
                text = json.dumps(case.inputs)
                inputs = json.loads(text, parse_float=lambda number: self._given(float(number)))
                calls = call(self.answer, [Case(case.behavior, inputs, [], case.use)])
                if calls.fault or not self.suite.accepts(case, calls.outcomes[0]):
                    return False
        return True

    def _given(self, number: float) -> float:
        return float(number * self._factors(np.array([number]), self.scrambler)[0])

    def _computed(self, value: Any) -> Any:
        if isinstance(value, float):
            return type(value)(value * self._factors(np.array([value]), self.scrambler + 2**40)[0])
        is_array = isinstance(value, np.ndarray) or (is_pandas(value) and value.ndim == 1)
        if not is_array or value.dtype != np.float64:
            return value
        factors = self._factors(np.array(value).ravel(), self.scrambler + 2**40)
        return value if (factors == 1).all() else value * factors.reshape(value.shape)

    def _factors(self, numbers: np.ndarray, scrambler: int) -> np.ndarray:
        """1 for a number that is exact, or that was moved before and is only being passed on."""
        bits = np.abs(numbers).view(np.uint64)
        is_new = np.array([number not in self.moved for number in np.abs(numbers).tolist()], bool)
        scrambled = (bits * np.uint64(scrambler)) / 2.0**63 - 1
        factors = 1 + self.nudge * scrambled * (is_new & (bits & EXACT_BITS != 0))
        self.moved.update(np.abs(numbers * factors).tolist())
        return factors


class _Nudging(ast.NodeTransformer):
    """Passes each literal float through `_given`, and each result through `_computed`."""

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        return _through("_given", node) if isinstance(node.value, float) else node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        return _through("_computed", self.generic_visit(node))

    def visit_Call(self, node: ast.Call) -> ast.AST:
        return _through("_computed", self.generic_visit(node))

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.AST:
        return node  # A pattern may hold no call.


def _through(function: str, node: Any) -> ast.Call:
    return ast.Call(ast.Name(function), [node], [])
