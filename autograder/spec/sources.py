"""A spec's mistakes and alternatives as the cells that a student would have written."""

import ast
import inspect
import linecache
from collections.abc import Iterator
from functools import cache
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from autograder.spec.in_notebook import SHOWN
from helpers.judging.calling import Answer
from helpers.running.statements import parse_cell

RIGHT = "right_"


@cache
def as_cell(answer: Answer, name: str, is_value: bool = False) -> str:
    """The function under the exercise's name, below the imports and helpers that it needs."""
    if is_value:
        return f"{as_cell(answer, f'work_out_{name}')}\n\n{name} = work_out_{name}()"
    seen = {answer.__name__, *_a_function_of(answer).__globals__.get(SHOWN, ())}
    return "\n\n".join(dict.fromkeys(_definitions(answer, name, name, seen)))


def definition_of(answer: Any) -> ast.FunctionDef | ast.ClassDef:
    """`inspect` finds no class that was written in a notebook, so a method leads to it."""
    function = _a_function_of(answer)
    if function is answer:
        found = ast.parse(inspect.getsource(function)).body
    else:
        found = ast.parse("".join(linecache.getlines(function.__code__.co_filename))).body
    definitions = [node for node in found if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    return next(n for n in definitions if function is answer or n.name == answer.__name__)


def _a_function_of(answer: Any) -> Any:
    if not isinstance(answer, type):
        return answer
    methods = (method for method in vars(answer).values() if isinstance(method, FunctionType))
    return next(method for method in methods if method.__code__.co_filename != "<string>")


def _definitions(function: Any, name: str, exercise: str, seen: set[str]) -> Iterator[str]:
    node = definition_of(function)
    names = _a_function_of(function).__globals__
    node.decorator_list = [
        d
        for d in node.decorator_list
        if isinstance(node, ast.ClassDef) and "exercise." not in ast.unparse(d)
    ]
    student = _AsStudent(function.__name__, name, exercise)
    if name != function.__name__ and name in names.get(SHOWN, ()):
        student.renamed[name] = RIGHT + name  # In a notebook, that name is the reference.
    source = ast.unparse(student.visit(node))
    for used in sorted(parse_cell(source).statements[0].uses - seen):
        if used == name or used not in names:
            continue
        seen.add(used)
        value = names[used]
        if isinstance(value, ModuleType):
            alias = "" if value.__name__ == used else f" as {used}"
            yield f"import {value.__name__}{alias}"
        elif not callable(value):
            yield f"{used} = {value!r}"
        elif isinstance(value, np.ufunc):  # It may not know its module.
            module = "numpy" if getattr(np, value.__name__, None) is value else "scipy.special"
            yield f"from {module} import {value.__name__} as {used}"
        elif value.__module__.startswith("autograder.") or value.__module__ == function.__module__:
            yield from _definitions(value, used, exercise, seen)
        else:
            yield f"from {value.__module__} import {value.__name__} as {used}"
    yield source


class _AsStudent(ast.NodeTransformer):
    """Renames the function, and drops docstrings, annotations and the prefix `earlier.`.

    The exercise's own reference gets the prefix `RIGHT` in its place.
    """

    def __init__(self, old: str, new: str, exercise: str) -> None:
        self.renamed, self.exercise = {old: new}, exercise

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.name, node.returns = self.renamed.get(node.name, node.name), None
        if ast.get_docstring(node) is not None:
            del node.body[0]
        return self.generic_visit(node)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        node.name = self.renamed.get(node.name, node.name)
        node.body = node.body[ast.get_docstring(node) is not None :]
        return self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Name(self.renamed.get(node.id, node.id), node.ctx)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        if node.value is None:
            return None
        return ast.Assign([node.target], self.visit(node.value), lineno=node.lineno)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if isinstance(node.value, ast.Name) and node.value.id == "earlier":
            return ast.Name(RIGHT * (node.attr == self.exercise) + node.attr, node.ctx)
        return self.generic_visit(node)
