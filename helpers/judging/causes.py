"""Facts about a call that its result does not show, noted beside the answer while it runs."""

import inspect
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from helpers.judging.kinds import Kind
from helpers.judging.reading import names_in

# Python and NumPy tell these errors apart only by their words.
_ERRORS = {
    Kind.INTEGER_ARRAY: r"Cannot cast ufunc '\w+' output from dtype\('float\d+'\) to dtype\('u?int",
    Kind.FLOAT_INDEX: r"indices must be integers( or slices)?, not (numpy\.)?float"
    r"|only integers, slices|arrays used as indices must be of integer|slice indices must be int"
    r"|float\d*' object cannot be interpreted as an integer",
    Kind.EMPTY_CHOICE: r"zero-size array to reduction|arg(min|max) of an empty sequence"
    r"|(min|max)\(\) (arg is an empty sequence|iterable argument is empty)",
    Kind.BINCOUNT: r"'list' argument must have no negative elements",
    Kind.ARRAY_AS_TRUTH: r"The truth value of (an array with more than one element|a Series)",
    Kind.PAIRED_INDICES: r"indexing arrays could not be broadcast together",
    Kind.MISALIGNED: r"operands could not be broadcast together",
}
_ARITHMETIC = {
    Kind.ZERO_DIVISION: r"(divide by zero|invalid value) encountered in (scalar )?divide"
    r"|divide by zero encountered in (scalar )?(power|reciprocal)",
    Kind.NEGATIVE_ROOT: r"invalid value encountered in sqrt",
    Kind.OUT_OF_DOMAIN: r"encountered in log|math domain error|expected a (positive|nonnegative)",
}
_IN_USE = (Kind.UNFINISHED, Kind.NO_SELF, Kind.NONE, Kind.UNUSABLE)
ALL = frozenset({*_ERRORS, *_ARITHMETIC, *_IN_USE})

_UNSTABLE = {"argsort", "argpartition", "sort_values"}
_STABLE = {"stable", "mergesort"}


def of_error(error: Exception) -> Kind | None:
    if isinstance(error, ZeroDivisionError):
        return Kind.ZERO_DIVISION
    return _matching(_ERRORS | _ARITHMETIC, str(error))


class Arithmetic:
    """Keeps the first of NumPy's complaints about a number, which raise no error."""

    fault: Kind | None = None
    warns = False

    def watched(self) -> AbstractContextManager[Any]:
        modes = np.geterr()
        self.warns = "warn" in (modes["divide"], modes["invalid"])
        quiet = [kind for kind in ("divide", "invalid") if modes[kind] in ("ignore", "warn")]
        logged: dict[str, Any] = dict.fromkeys(quiet, "log")
        return np.errstate(call=self, **logged)

    def write(self, complaint: str) -> None:
        self.fault = self.fault or _matching(_ARITHMETIC, complaint)
        if self.warns:  # An answer may have made warnings into errors, in order to catch them.
            warnings.warn(complaint.removeprefix("Warning: ").strip(), RuntimeWarning, stacklevel=2)


def sorts_unstably(functions: Iterable[FunctionType]) -> bool:
    """Whether any of them sorts without asking for more."""
    for function in functions:
        words = set(_words(function.__code__))
        if words & _UNSTABLE and not words & _STABLE:
            return True
    return False


def _matching(patterns: dict[Kind, str], text: str) -> Kind | None:
    return next((kind for kind, pattern in patterns.items() if re.search(pattern, text)), None)


def reached(answer: Any) -> list[FunctionType]:
    """The answer or its methods, then the functions of the notebook's that it calls."""
    own = list(vars(answer).values()) if isinstance(answer, type) else [answer]
    found = [inspect.unwrap(function) for function in own if type(function) is FunctionType]
    found = [function for function in found if type(function) is FunctionType]
    for function in found:
        for called in map(function.__globals__.get, names_in(function.__code__)):
            is_own = type(called) is FunctionType and called.__globals__ is function.__globals__
            if is_own and called not in found:
                found.append(called)
    return found


def _words(code: CodeType) -> Iterator[str]:
    """The names, strings and keywords in a function."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _words(constant)
        else:
            items = constant if isinstance(constant, tuple) else (constant,)
            yield from (item for item in items if isinstance(item, str))
