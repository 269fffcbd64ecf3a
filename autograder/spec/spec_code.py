"""The code that each part of a spec rests on, less its wording. It is read, and never run."""

import ast
import hashlib
import json
import os
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from autograder.course import Lesson, ours
from helpers.cells import Role, is_spec
from helpers.judging.reading import names_in
from helpers.running.statements import parse_cell


class SpecPart(Enum):
    TESTS = auto()  # the reference, the generators and the judgment
    STARTER = auto()
    MISTAKES = auto()
    ALTERNATIVES = auto()


# By the attribute of `exercise` that a statement uses. Any other attribute belongs to the tests.
PARTS: dict[str, set[SpecPart]] = {
    "mistake": {SpecPart.MISTAKES},
    "mistakes": {SpecPart.MISTAKES},
    "starter": {SpecPart.MISTAKES, SpecPart.STARTER},
    "alternative": {SpecPart.ALTERNATIVES},
    **{name: set() for name in ("pair", "pairs", "joins_any", "known_by", "hints", "picture")},
}
UNTESTED = ("hints", "picture", "points")  # keywords of `Exercise`
FOR_READERS = ("annotation", "returns", "ctx")  # fields of nodes
FOLLOWED = ("autograder.exercises.", "helpers.rules")  # the modules that are part of a spec


class Code(NamedTuple):
    """Top-level statements, and the folder of the files and modules that they may name."""

    statements: Sequence[ast.stmt]
    folder: Path


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:12]


def code_of(lesson: Lesson, name: str, *parts: SpecPart) -> list[Any]:
    """The same on any platform, and whatever the comments, docstrings, annotations and hints."""
    code, spec = _notebook_spec(lesson, name) if lesson.is_private else _module_spec(lesson, name)
    starts = [node for node in spec if _parts(node) & set(parts) or _opens_spec(node)]
    reference = _reference(lesson, name) if SpecPart.TESTS in parts else []
    return [*reference, *_followed(code, starts, parts, set())]


def code_of_cell(source: str) -> list[Any]:
    return [_read(node).shape for node in _cell(source)]


def code_of_file(path: Path) -> list[Any]:
    return [_read(node).shape for node in _file(path.read_bytes())]


def _reference(lesson: Lesson, name: str) -> list[Any]:
    needed = [node for source in lesson.reference_source(name) for node in _file(source.encode())]
    return list(_followed(Code(needed, lesson.path.parent), needed, (), set()))


def _module_spec(lesson: Lesson, name: str) -> tuple[Code, Sequence[ast.stmt]]:
    code = _module(f"{lesson.specs}.lesson_{lesson.number}.{name}") or Code([], lesson.root)
    return code, code.statements


def _notebook_spec(lesson: Lesson, name: str) -> tuple[Code, Sequence[ast.stmt]]:
    """An exercise's spec cells lie between its answer cell and the next."""
    above, spec, is_past = list[ast.stmt](), list[ast.stmt](), False
    for cell, shown in zip(lesson.cells, lesson.shown_code):
        if is_past and Role.ANSWER.of(cell["id"]):
            break
        is_past |= cell["id"] == Role.ANSWER.id(name)
        statements = _cell(cell["source"] if is_spec(cell) else shown)
        above += statements
        spec += statements if is_past and is_spec(cell) else []
    return Code(above, lesson.path.parent), spec


def _followed(
    code: Code, starts: Iterable[ast.stmt], parts: Sequence[SpecPart], seen: set[Any]
) -> Iterator[Any]:
    """These statements and all that they use, here and in other files."""
    makers = defaultdict(list)
    for node in code.statements:
        for name in _made(node):
            makers[name].append(node)
    needed, used = list(starts), set[str]()
    for node in needed:
        for name in _read(node).uses - used - {"exercise"}:
            used.add(name)
            needed += makers[name]
    for node in filter(set(needed).__contains__, code.statements):
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from _imported(node, used, code.folder, seen)
        else:
            yield _read(node).shape
            yield from _named_in(node, code.folder, parts, seen)


def _imported(
    node: ast.Import | ast.ImportFrom, used: set[str], folder: Path, seen: set[Any]
) -> Iterator[Any]:
    for alias in node.names:
        if alias.name != "*" and _bound_by(alias) not in used:
            continue
        module = getattr(node, "module", None)
        full_name = f"{module}.{alias.name}" if module else alias.name
        if full_name in seen:
            continue
        seen.add(full_name)
        code = _source(module, folder) if module else None
        if code and (makers := [made for made in code.statements if alias.name in _made(made)]):
            yield from _followed(code, makers, (), seen)
        elif code := _source(full_name.removesuffix(".*"), folder):
            yield from _followed(code, code.statements, (), seen)
        else:  # The engine's own modules may move.
            yield alias.name if full_name.startswith(("autograder.", "helpers.")) else full_name


def _named_in(
    node: ast.stmt, folder: Path, parts: Sequence[SpecPart], seen: set[Any]
) -> Iterator[Any]:
    """What a statement reaches without a variable: exercises of ours, modules, and data files."""
    for inner in _read(node).nodes:
        match inner:
            case ast.Attribute(ast.Name("earlier"), name) if name not in seen:
                seen.add(name)
                yield [_reference(home, name) for home in ours().lessons_with(name)]
            case ast.Call(ast.Name("reuse"), [ast.Constant(str(name))]):
                yield [code_of(home, name, *parts) for home in ours().lessons_with(name)]
            case ast.Import() | ast.ImportFrom():
                yield from _imported(inner, _made(inner), folder, seen)
            case ast.Constant(str(text)) if "." in text and os.path.isfile(folder / text):
                yield hashlib.sha256((folder / text).read_bytes()).hexdigest()


def _source(module: str, folder: Path) -> Code | None:
    if os.path.isfile(path := folder / f"{module.replace('.', '/')}.py"):
        return Code(_file(path.read_bytes()), path.parent)
    return _module(module) if module.startswith(FOLLOWED) else None


def _module(name: str) -> Code | None:
    try:
        found = find_spec(name)
    except ModuleNotFoundError:
        return None
    path = Path(found.origin) if found and found.origin else None
    return Code(_file(path.read_bytes()), path.parent) if path else None


@lru_cache(maxsize=256)
def _file(source: bytes) -> list[ast.stmt]:
    return [node for node in ast.parse(source).body if not _is_prose(node)]


@lru_cache(maxsize=1024)
def _cell(source: str) -> list[ast.stmt]:
    return [node for each in parse_cell(source).statements for node in _file(each.source.encode())]


def strip_wording(tree: ast.AST) -> None:
    """Take out its docstrings and annotations."""
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            node.body = [part for part in node.body if not _is_prose(part)] or [ast.Pass()]
        if isinstance(node, ast.FunctionDef):
            node.returns = None


def _is_prose(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _opens_spec(node: ast.stmt) -> bool:
    return isinstance(node, ast.Assign | ast.AnnAssign) and "exercise" in _made(node)


@cache
def _parts(node: ast.stmt) -> set[SpecPart]:
    outside = node.decorator_list if isinstance(node, ast.FunctionDef | ast.ClassDef) else [node]
    found = set[SpecPart]()
    for inner in (inner for each in outside for inner in ast.walk(each)):
        match inner:
            case ast.Attribute(ast.Name("exercise"), attribute):
                found |= PARTS.get(attribute, {SpecPart.TESTS})
            case ast.Call(ast.Name(called), [ast.Name("exercise"), *_]) if called != "pair_across":
                found |= set(SpecPart)
    return found


@cache
def _made(node: ast.stmt) -> set[str]:
    """The names that a statement binds, or whose values it may change."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    made = set()
    for inner in ast.walk(node):
        match inner:
            case ast.alias():
                made.add(_bound_by(inner))
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name):
                made.add(name)
            case (
                ast.Attribute(changed, ctx=ast.Store())
                | ast.Subscript(changed, ctx=ast.Store())
                | ast.Expr(ast.Call(ast.Attribute(changed)))
            ):
                while isinstance(changed, ast.Attribute | ast.Subscript):
                    changed = changed.value
                made |= {changed.id} if isinstance(changed, ast.Name) else set()
    return made


def _bound_by(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


class _Reading:
    """One statement, without what is only for readers: docstrings, annotations and hints."""

    def __init__(self, statement: ast.stmt) -> None:
        self.nodes: list[ast.AST] = []
        self.shape = self._shape(statement)
        read = {node.id for node in self.nodes if isinstance(node, ast.Name)}
        # "*" stands for whatever a `from module import *` binds.
        self.uses = {"*", *read.intersection(names_in(_compiled(statement)))}

    def _shape(self, part: Any) -> Any:
        """Like `ast.dump`, whose text changes with the empty fields that each Python adds."""
        if isinstance(part, list):
            return [self._shape(each) for each in part if not _is_prose(each)]
        if not isinstance(part, ast.AST):
            return ascii(part)
        self.nodes.append(part)
        fields = {name: getattr(part, name) for name in part._fields if name not in FOR_READERS}
        match part:
            case ast.Call(ast.Name("Exercise" | "reuse" as called), given, keywords):
                fields["args"] = given if called == "reuse" else given[1:]  # after the hints
                fields["keywords"] = [each for each in keywords if each.arg not in UNTESTED]
        filled = {name: value for name, value in fields.items() if value not in (None, [])}
        return [type(part).__name__, {name: self._shape(value) for name, value in filled.items()}]


_read = cache(_Reading)


def _compiled(statement: ast.stmt) -> CodeType:
    with warnings.catch_warnings(action="ignore"):
        return compile(ast.Module([statement], []), "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
