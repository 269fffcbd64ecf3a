"""A behavior's `use` as the source that students get, once it is known to carry no solution."""

import ast
import builtins
import copy
import linecache
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from types import FunctionType
from typing import Any

from autograder.course import Lesson, code
from autograder.spec.exercise import SpecError
from autograder.spec.spec_code import strip_wording
from helpers.cells import stubbed
from helpers.judging.using import definition
from helpers.running.statements import Statement, parse_cell

COMPARING = ("allclose", "isclose", "array_equal", "array_equiv", "approx")
TELLING_SIZE = 10  # parts of an expression. A shorter one is written alike by chance.


def printed(function: Callable[..., object], *inputs: object) -> str:
    """A `use` for a function that prints. Spaces at the end of a line do not count."""
    import contextlib
    import io

    with contextlib.redirect_stdout(io.StringIO()) as output:
        function(*inputs)
    return "\n".join(line.rstrip() for line in output.getvalue().rstrip().splitlines())


def in_place(name: str, parameters: Sequence[str], changed: Sequence[str]) -> str:
    """The use of a function that returns None: its result is the inputs that it changes."""
    given = ", ".join(parameters)
    return (
        f"def {'_and_'.join(changed)}_afterward({name}, {given}):\n"
        f"    {name}({given})\n"
        f"    return {', '.join(changed)}"
    )


def source_of_use(lesson: Lesson, use: object, is_hidden: bool) -> str:
    """With the imports that it needs, and without comments, docstrings or annotations."""
    if use is None:
        return ""
    if not isinstance(use, FunctionType) or use.__closure__:
        raise SpecError(
            "`use` takes a function of your own. Write it with `def`, at the top level."
        )
    strip_wording(function := _definition(use))
    source = ast.unparse(function)
    imports = list(_imports(lesson, use, function.name, parse_cell(source).statements[0]))
    whole = "\n\n".join(filter(None, ["\n".join(imports), source]))
    if fault := next(_faults(lesson, function, whole, is_hidden), ""):
        raise SpecError(f"students get the code of {function.name}, and {fault}.")
    return whole


def _file_of(use: FunctionType) -> str:
    return "".join(linecache.getlines(use.__code__.co_filename))


def _definition(use: FunctionType) -> ast.FunctionDef:
    compiled = use.__code__

    def is_it(node: ast.FunctionDef | ast.Lambda) -> bool:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        names = [given.arg for given in (*node.args.posonlyargs, *node.args.args)]
        is_named = getattr(node, "name", "<lambda>") == compiled.co_name
        has_them = names == list(compiled.co_varnames[: compiled.co_argcount])
        return first == compiled.co_firstlineno and is_named and has_them

    nodes = ast.walk(ast.parse(_file_of(use)))
    match [n for n in nodes if isinstance(n, ast.FunctionDef | ast.Lambda) and is_it(n)]:
        case [ast.FunctionDef() as function]:
            return function
        case [ast.Lambda(given, result)]:
            return copy.deepcopy(
                definition(f"def use({ast.unparse(given)}): return {ast.unparse(result)}")
            )
    raise SpecError("`use` takes a function of your own. Write it with `def`, in the spec's cell.")


def _imports(lesson: Lesson, use: FunctionType, name: str, own: Statement) -> Iterator[str]:
    """Of the names outside it, a use may read only those that an import gives."""
    texts = [cell["source"] for cell in lesson.cells if cell["cell_type"] == "code"]
    texts = texts if code.CELL_FILE.match(use.__code__.co_filename) else [_file_of(use)]
    known = [s for text in texts for s in parse_cell(text).statements if s.kind == "import"]
    for read in sorted(own.uses - {name}):
        if read not in use.__globals__ and hasattr(builtins, read):
            continue
        if read in lesson.exercises:
            raise SpecError(
                f"students get the code of {name}, so it cannot use your own {read}. Its first "
                "parameter is the student's answer, and the others are the inputs."
            )
        sources = dict.fromkeys(s.source for s in known if read in s.binds)
        imported: dict[str, Any] = {}
        exec("\n".join(sources), imported)
        if read not in imported or imported[read] is not use.__globals__.get(read):
            raise SpecError(
                f"students get the code of {name}, so it cannot use {read}, which is no import. "
                "Have the generator return that as an input, or write it inside the function."
            )
        yield from (ast.unparse(ast.parse(source)) for source in sources)


def _faults(lesson: Lesson, function: ast.FunctionDef, use: str, is_hidden: bool) -> Iterator[str]:
    nodes = list(ast.walk(function))
    first = [given.arg for given in (*function.args.posonlyargs, *function.args.args)][:1]
    if not any(isinstance(node, ast.Name) and node.id in first for node in nodes):
        yield "it must use its first parameter, which is the student's answer"
    for statement in parse_cell(use).statements:
        for package in sorted({module.partition(".")[0] for module in statement.imports}):
            if _is_private(lesson, package):
                yield f"they do not have {package}. Import only what they have"
    remedy = "Return what the answer gives, and the grader compares that with yours"
    for node in nodes:
        called = getattr(node, "attr", getattr(node, "id", ""))
        if isinstance(node, ast.Assert) or called in COMPARING or called.startswith("assert_"):
            yield f"it judges the answer itself, with `{called or 'assert'}`. {remedy}"
        if is_hidden and _compares_with_a_constant(node):
            yield f"`{ast.unparse(node)}` tells them about a hidden result. {remedy}"
    answers = [*map(lesson.answer, lesson.exercises), *map(lesson.text, lesson.code_by_hand)]
    solved = {shape for answer in answers for shape in _solving(answer)}
    for node in nodes:
        if isinstance(node, ast.expr) and _shape(node) in solved:
            yield f"`{ast.unparse(node)}` is part of a solution. {remedy}"


def _is_private(lesson: Lesson, package: str) -> bool:
    beside = [Path(package), Path(f"{package}.py")]
    listed = {Path(path.parts[0]) for path in lesson.listed_files()}
    is_unlisted = any((lesson.path.parent / p).exists() and p not in listed for p in beside)
    return package == "autograder" or is_unlisted


def _compares_with_a_constant(node: ast.AST) -> bool:
    return isinstance(node, ast.Compare) and any(
        isinstance(part, ast.Constant) and part.value is not None for part in ast.walk(node)
    )


def _solving(cell: str) -> set[tuple[str, ...]]:
    """The shapes of the longer expressions that students do not get."""

    def shapes(source: str) -> set[tuple[str, ...]]:
        trees = (ast.parse(statement.source) for statement in parse_cell(source).statements)
        nodes = (node for tree in trees for node in ast.walk(tree))
        return {_shape(node) for node in nodes if isinstance(node, ast.Call | ast.BinOp)}

    return {shape for shape in shapes(cell) - shapes(stubbed(cell)) if len(shape) >= TELLING_SIZE}


def _shape(node: ast.AST) -> tuple[str, ...]:
    """Its parts, with every variable made the same."""
    match node:
        case ast.Name() | ast.Attribute(ast.Name("self")):
            return ("variable",)
        case ast.Call(ast.Name(called), given, named):
            return (called, *(part for each in (*given, *named) for part in _shape(each)))
        case ast.BinOp(left, operator, right):
            return (type(operator).__name__, *_shape(left), *_shape(right))
    inner = (each for each in ast.iter_child_nodes(node) if not isinstance(each, ast.expr_context))
    own = getattr(node, "attr", type(node).__name__)
    return (own, *(part for each in inner for part in _shape(each)))
