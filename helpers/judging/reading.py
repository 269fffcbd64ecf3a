"""An answer's own lines: sent by the runner as text, and parsed only if the answer is wrong."""

import ast
import linecache
import re
import textwrap
import warnings
from collections.abc import Iterable, Iterator
from types import CodeType, FunctionType
from typing import TypeVar

Node = TypeVar("Node", bound=ast.AST)

LONGEST_SOURCE = 6_000  # characters
MOST_SOURCES = 8
LOOPS = (ast.For, ast.While)
COPIES = ("array", "asarray", "list", "copy", "tolist", "astype", "ravel", "flatten")


def source_of(function: FunctionType) -> str:
    """`inspect.getsource` tokenizes the text, which would slow the check of every right answer."""
    code = function.__code__
    last = max((end or 0 for _, end, _, _ in code.co_positions()), default=0)
    lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 : last]
    text = "\n".join(line.rstrip("\n") for line in lines)
    return text if len(text) <= LONGEST_SOURCE else ""


class Function:
    """One function's syntax tree, with the look-ups that the checks for habits share."""

    def __init__(self, source: str, tree: ast.FunctionDef) -> None:
        self.lines, self.tree = source.split("\n"), tree
        self.parameters = [given.arg for given in (*tree.args.posonlyargs, *tree.args.args)]
        self.nodes = [node for statement in tree.body for node in ast.walk(statement)]
        self.parent = {
            child: node for node in (tree, *self.nodes) for child in ast.iter_child_nodes(node)
        }

    def line(self, node: ast.AST) -> str:
        return self.lines[node.lineno - 1].strip() if hasattr(node, "lineno") else ""

    def all(self, kind: type[Node]) -> list[Node]:
        return [node for node in self.nodes if isinstance(node, kind)]

    def walks(self) -> list[ast.For | ast.comprehension]:
        return [node for node in self.nodes if isinstance(node, ast.For | ast.comprehension)]

    def words(self) -> set[str]:
        """Its names and strings, whole and cut at underscores. The docstring is ours."""
        texts = {
            text.lower()
            for node in self.nodes
            for field in ("id", "attr", "arg", "name", "value")
            if isinstance(text := getattr(node, field, None), str)
            and not isinstance(self.parent[node], ast.Expr)
        }
        return {word for text in texts for word in (text, *re.findall(r"[a-z0-9]+", text))}

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parent:
            yield (node := self.parent[node])

    def assigned(self, name: str) -> list[ast.expr]:
        """What plain assignments give to this name."""
        return [each.value for each in self.all(ast.Assign) if name in targets(each)]

    def resolved(self, node: ast.expr) -> ast.expr:
        """What a name stands for, if it is bound only once."""
        if not isinstance(node, ast.Name) or node.id in self.parameters:
            return node
        values = self.assigned(node.id)
        return values[0] if len(values) == 1 == len(writes(node.id, [self.tree])) else node


def parsed(source: str) -> Function | None:
    """None for a lambda, or for text that is not one function. Student code may have sent it."""
    source = textwrap.dedent(source)
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    return Function(source, body[0]) if body and isinstance(body[0], ast.FunctionDef) else None


def targets(statement: ast.AST) -> list[str]:
    if not isinstance(statement, ast.Assign):
        return []
    return [target.id for target in statement.targets if isinstance(target, ast.Name)]


def reads(name: str, within: Iterable[ast.AST]) -> list[ast.Name]:
    return _mentions(name, within, ast.Load)


def writes(name: str, within: Iterable[ast.AST]) -> list[ast.Name]:
    return _mentions(name, within, ast.Store)


def _mentions(name: str, within: Iterable[ast.AST], context: type) -> list[ast.Name]:
    return [
        node
        for part in within
        for node in ast.walk(part)
        if isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, context)
    ]


def called(node: ast.AST | None) -> str:
    """The last name of what a call calls: "sort" for both `np.sort(x)` and `x.sort()`."""
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return name
    return ""


def is_method(call: ast.Call) -> bool:
    """Whether it is called on a value, and not on NumPy."""
    match call.func:
        case ast.Attribute(ast.Name("np" | "numpy"), _) | ast.Name():
            return False
    return True


def subject(call: ast.Call) -> ast.expr | None:
    """The `x` of both `np.sort(x)` and `x.sort()`."""
    if is_method(call) and isinstance(call.func, ast.Attribute):
        return call.func.value
    return call.args[0] if call.args else None


def uncopied(node: ast.AST | None) -> ast.AST | None:
    while isinstance(node, ast.Call) and called(node) in COPIES:
        node = subject(node)
    return node


def name_in(node: ast.AST | None) -> str:
    """The name that this is, or is a copy of."""
    return original.id if isinstance(original := uncopied(node), ast.Name) else ""


def number(node: ast.AST | None) -> float | None:
    match node:
        case ast.Constant(int(value) | float(value)):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int(value) | float(value))):
            return -value
    return None


def names_in(code: CodeType) -> Iterator[str]:
    """The globals and attributes that compiled code mentions, but no local variables."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)
