"""Split a code cell into top-level statements, and note which names each one touches."""

import ast
import copy
import re
import symtable
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from helpers.running import newer_syntax, starters

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)

# These magics run their code in the notebook's namespace, so only the wrapper is dropped.
WRAPPING_MAGIC = re.compile(r"\A\s*%%(time|capture|prun)\b.*|(?:^|(?<=\s))%time ", re.MULTILINE)
DEFINING_MAGIC = re.compile(r"get_ipython\(\)\.run_\w+\('(pylab|run|writefile|file)',")
# With these, code finds a variable by a name that is only text.
PEEKING = {
    *("globals", "locals", "vars", "eval", "exec", "query", "__main__", "modules", "user_ns"),
    *("__globals__", "f_globals"),
}
# With these, it changes something that has no name in the notebook.
MEDDLING = {
    *("setattr", "delattr", "__dict__", "__builtins__", "open", "seed"),
    *("seterr", "seterrcall", "errstate", "set_printoptions", "set_option", "set_config"),
}
UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(frozen=True)
class Statement:
    source: str
    kind: str  # "import", "definition", "stub" or "other"
    peeks: bool  # It may read names that it does not spell out.
    meddles: bool  # It may change what its names do not show.
    holds_state: bool  # It makes something that other code could fill or change.
    binds: frozenset[str]  # "*" when there is no telling
    uses: frozenset[str]  # every global name that it reads, inside functions too
    mentions: frozenset[str]  # what it reads at once, when it runs
    alters: frozenset[str]  # what it assigns into, as `table[0] = 1` does
    reaches_into: frozenset[str]  # what it takes an attribute of, as `table.append(1)` does
    imports: frozenset[str]  # the modules that it may import, inside functions too

    def __hash__(self) -> int:
        return hash(self.source)


@dataclass(frozen=True)
class ParsedCell:
    statements: tuple[Statement, ...]
    error: str = ""
    is_newer: bool = False  # The error looks like the syntax of a later Python.
    shows_value: bool = False  # It ends in an expression.


@lru_cache(maxsize=2048)
def parse_cell(source: str) -> ParsedCell:
    """After a syntax error, the statements above the broken one are kept."""
    source = source.replace("\r\n", "\n").replace("\r", "\n")
    with warnings.catch_warnings(action="ignore"):
        with suppress(*UNPARSABLE):
            return _parsed(source)
        try:
            source = _without_magics(source)
            return _parsed(source)
        except SyntaxError as error:
            with suppress(*UNPARSABLE):
                return _parsed(newer_syntax.rewritten(source))
            line = (error.text or "").strip()[:120]
            message = f"{type(error).__name__}: {error.msg}" + (f", in: {line}" if line else "")
            is_newer = bool(newer_syntax.NOT_REWRITTEN.search(line)) and sys.version_info < (3, 14)
            return ParsedCell(_statements_above(source, error.lineno or 1), message, is_newer)
        except UNPARSABLE:
            return ParsedCell((), "Python cannot read it")


def _without_magics(source: str) -> str:
    from IPython.core.inputtransformer2 import TransformerManager  # Most cells never need it.

    return str(TransformerManager().transform_cell(WRAPPING_MAGIC.sub("", source)))


def _statements_above(source: str, broken_line: int) -> tuple[Statement, ...]:
    lines = source.split("\n")[:broken_line]
    starts = [number for number, line in enumerate(lines) if re.match(r"[^\s#]", line)]
    for start in reversed(starts[-5:]):
        with suppress(*UNPARSABLE):
            return _parsed("\n".join(lines[:start])).statements
    return ()


def _parsed(source: str) -> ParsedCell:
    tree, lines = ast.parse(source), source.split("\n")
    # This finds a `return` outside its function.
    compile(tree, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    nodes, statements = tree.body, []
    for node, following in zip(nodes, [*nodes[1:], None]):
        if isinstance(node, ast.Import | ast.ImportFrom) and len(node.names) > 1:
            # One at a time, so that a missing package does not take the others with it.
            for alias in node.names:
                (single := copy.copy(node)).names = [alias]
                statements.append(_describe(single, ast.unparse(single)))
            continue
        if node.col_offset or (following and following.lineno == node.end_lineno):
            text = ast.unparse(node)
        else:
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
            text = "\n".join(lines[first - 1 : node.end_lineno])
        statements.append(_describe(node, text))
    shows_value = bool(nodes) and isinstance(nodes[-1], ast.Expr)
    is_silenced = shows_value and lines[(nodes[-1].end_lineno or 1) - 1].encode()[
        nodes[-1].end_col_offset :
    ].lstrip().startswith(b";")
    return ParsedCell(tuple(statements), shows_value=shows_value and not is_silenced)


def _describe(node: ast.stmt, text: str) -> Statement:
    table = symtable.symtable(_without_await(text), "<cell>", "exec")
    top = table.get_symbols()
    nested = [symbol for symbol in _nested_symbols(table) if symbol.is_global()]
    binds = {s.get_name() for s in top if s.is_assigned() or s.is_imported()}
    uses = {s.get_name() for s in top + nested if s.is_referenced()}
    alters = {s.get_name() for s in nested if s.is_assigned()}
    uses |= alters  # `calls += 1` reads it too.
    reaches_into, imports, words, meddles = set(), set(), set(uses), bool(alters)
    for part in ast.walk(node):
        if isinstance(part, ast.Attribute):
            words.add(part.attr)
        if isinstance(part, ast.Attribute | ast.Subscript) and (root := _root(part)) in uses:
            if not isinstance(part.ctx, ast.Load):
                alters.add(root)
                meddles |= isinstance(part, ast.Attribute)
            elif isinstance(part, ast.Attribute):
                reaches_into.add(root)
        elif isinstance(part, ast.Import):
            imports |= {alias.name for alias in part.names}
        elif isinstance(part, ast.ImportFrom):
            imports |= {f"{part.module}", *(f"{part.module}.{alias.name}" for alias in part.names)}
            binds |= {"*"} & {alias.name for alias in part.names}
    mentions = uses & set(_names_read_at_once(node))
    if mentions & {"exec", "globals"} or DEFINING_MAGIC.match(text):
        binds.add("*")
    names: Any = map(frozenset, (binds, uses, mentions, alters, reaches_into, imports))
    words |= {word for module in imports for word in module.split(".")}
    peeks = bool(words & PEEKING)
    meddles |= peeks or bool(words & MEDDLING)
    kind = "stub" if starters.is_untouched(text) else _kind(node)
    return Statement(text, kind, peeks, meddles, meddles or _holds_state(node), *names)


def _holds_state(node: ast.AST | None) -> bool:
    match node:
        case None | ast.Import() | ast.ImportFrom() | ast.Constant() | ast.UnaryOp():
            return False
        case ast.Assign(value=value) | ast.AnnAssign(value=value):
            return _holds_state(value)
        case ast.FunctionDef(args=given, decorator_list=[]) | ast.Lambda(args=given):
            return any(map(_holds_state, [*given.defaults, *given.kw_defaults]))
    return True


def _without_await(text: str) -> str:
    """`symtable` has no flag for a top-level `await`. The names are the same without it."""
    return (
        re.sub(r"\bawait\b ?|\basync +", "", text) if "await" in text or "async" in text else text
    )


def _nested_symbols(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    for child in table.get_children():
        yield from child.get_symbols()
        yield from _nested_symbols(child)


def _names_read_at_once(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Name):
        yield node.id
    children = getattr(node, "decorator_list", []) if isinstance(node, SCOPES) else None
    for child in ast.iter_child_nodes(node) if children is None else children:
        yield from _names_read_at_once(child)


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _kind(node: ast.stmt) -> str:
    if isinstance(node, ast.Import | ast.ImportFrom):
        return "import"
    if isinstance(node, Definition):
        body = node.body[1:] if ast.get_docstring(node) is not None else node.body
        first = body[0] if body else None
        unwritten = isinstance(first, ast.Raise) and "NotImplementedError" in ast.unparse(first)
        return "stub" if unwritten else "definition"
    value = getattr(node, "value", None)
    if isinstance(value, ast.Constant) and value.value is Ellipsis:
        return "stub"
    return "definition" if isinstance(value, ast.Lambda) else "other"
