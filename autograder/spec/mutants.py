"""Small changes to a reference answer, most of which make it wrong.

The mutation libraries rewrite files and run a test suite, and know nothing of NumPy's axes.
"""

import ast
from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from autograder.spec.spec_code import strip_wording
from helpers.running.statements import parse_cell

OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.BitXor: [ast.BitOr, ast.BitAnd],
    ast.LShift: [ast.RShift],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
_PAIRS = "min:max argmin:argmax minimum:maximum sum:mean any:all zeros:ones floor:ceil std:var"
_PAIRS += " idxmin:idxmax head:tail nsmallest:nlargest first:last isna:notna count:nunique"
OPPOSITES = {a: b for pair in _PAIRS.split() for a, b in (pair.split(":"), pair.split(":")[::-1])}
TIDYING = ("dropna", "fillna", "drop_duplicates", "sort_values", "sort_index", "reset_index")


class Mutant(NamedTuple):
    change: str
    source: str


def mutants(cell: str) -> list[Mutant]:
    return changed_by(cell, _variants)


def changed_by(cell: str, variants: Callable[[object], Iterator[ast.AST]]) -> list[Mutant]:
    """The cell with one node replaced, for each of the `variants` of each of its nodes."""
    tree = ast.parse("\n".join(statement.source for statement in parse_cell(cell).statements))
    strip_wording(tree)
    original, found = ast.unparse(tree), {}
    for parent in list(ast.walk(tree)):
        for field, value in ast.iter_fields(parent):
            children = value if isinstance(value, list) else [value]
            for place, child in enumerate(children):
                for variant in variants(child):
                    changed = [*children[:place], variant, *children[place + 1 :]]
                    setattr(parent, field, changed if isinstance(value, list) else variant)
                    source = ast.unparse(tree)
                    found[source] = _difference(original, source)
                    setattr(parent, field, value)
    return [Mutant(change, source) for source, change in found.items() if source != original]


def _variants(node: object) -> Iterator[ast.AST]:
    yield from (operator() for operator in OPERATORS.get(type(node), []))
    match node:
        case ast.Constant(bool(flag)):
            yield ast.Constant(not flag)
        case ast.Constant(int(number) | float(number)):
            yield from (ast.Constant(number + 1), ast.Constant(number - 1))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Attribute(value, "T"):
            yield value
        case ast.Attribute(value, name) if name in OPPOSITES:
            yield ast.Attribute(value, OPPOSITES[name], ast.Load())
        case ast.Attribute(value, "median"):
            yield ast.Attribute(value, "mean", ast.Load())
        case ast.Name(name, ast.Load()) if name in ("min", "max", "any", "all"):
            yield ast.Name(OPPOSITES[name], ast.Load())
        case ast.If(_, body, otherwise):
            yield from (ast.If(ast.Constant(flag), body, otherwise) for flag in (False, True))
        case ast.IfExp(_, body, otherwise):
            yield from (body, otherwise)
        case ast.BinOp(left, ast.Sub() | ast.Div() | ast.MatMult() as operator, right):
            yield ast.BinOp(right, operator, left)
        case ast.Return(ast.Tuple([first, second, *rest])):
            yield ast.Return(ast.Tuple([second, first, *rest], ast.Load()))
        case ast.Call():
            yield from _call_variants(node)


def _call_variants(call: ast.Call) -> Iterator[ast.AST]:
    if len(call.args) >= 2:
        yield ast.Call(call.func, [call.args[1], call.args[0], *call.args[2:]], call.keywords)
    for dropped in call.keywords:
        yield ast.Call(
            call.func, call.args, [kept for kept in call.keywords if kept is not dropped]
        )
    if isinstance(call.func, ast.Attribute):
        if call.func.attr in ("copy", "lower", *TIDYING):
            yield call.func.value
        elif call.func.attr in ("sqrt", "abs", "log", "exp", "sort", "clip") and call.args:
            yield call.args[0]


def _difference(original: str, changed: str) -> str:
    pairs = zip_longest(original.splitlines(), changed.splitlines(), fillvalue="")
    return next((f"{old.strip()}  →  {new.strip()}" for old, new in pairs if old != new), "")
