"""A notebook's code, and the ways in which one answer may be run from it.

The first is its slice: only the statements that it depends on. So demonstrations and experiments
cost no time, and a broken scratch cell cannot take an answer down with it. Names do not show every
dependency, so where a slice may have missed one, the student's code is also run in order.
"""

import builtins
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import helpers
from helpers.limits import NOTEBOOK_TEXT
from helpers.places import StudentCell
from helpers.running.statements import ParsedCell, Statement, parse_cell

UNSET = re.compile(r"\w+ *= *\.\.\.")  # the stub of a value
FENCE = re.compile(r"^```\w*$", re.MULTILINE)
CLASS = re.compile(r"^class ", re.MULTILINE)
CALLED = re.compile(r"(\w+)[\w.]*\(")
# Calling these changes nothing for other code, but for the functions in `statements.MEDDLING`.
SELF_CONTAINED = {
    *("helpers", "numpy", "pandas", "scipy", "sklearn", "matplotlib", "seaborn", "IPython"),
    *("math", "statistics", "collections", "itertools", "re", "string", "time", "timeit", "pprint"),
    *("functools", "operator", "heapq", "typing", "copy", "fractions", "random"),
}

Placed = tuple[int, Statement]  # with the number of its cell


class Selection(NamedTuple):
    """The statements to run before an answer is called."""

    statements: list[Statement]
    in_order: bool = False  # All that the student wrote, and not a slice.


class Program:
    def __init__(
        self, cells: Sequence[str], given: Sequence[str] = (), files: Mapping[str, str] = {}
    ) -> None:
        """`given` are the lesson's own cells, and `files` the student's modules, by path."""
        self.cells, self.given, self.files = cells, given, files
        found = [(at, s) for at, cell in enumerate(cells) for s in parse_cell(cell).statements]
        written = {name for _, s in found if s.kind == "definition" for name in s.binds}
        assigned = {name for _, s in found if s.kind == "other" for name in s.binds}
        stubs = [s for _, s in found if s.kind == "stub"]
        written |= assigned & {name for s in stubs if UNSET.match(s.source) for name in s.binds}
        # A leftover copy of the stub does not replace an answer.
        self.placed = [(at, s) for at, s in found if not (s.kind == "stub" and s.binds & written)]
        self.placed = list(_without_emptier_copies(self.placed))
        self._slices: dict[tuple[str, int | None], list[Statement]] = {}

    def needed_by(self, name: str, last_cell: int | None = None) -> list[Statement]:
        """The slice: the statements, in order, that could affect what `name` does."""
        if (name, last_cell) not in self._slices:
            self._slices[name, last_cell] = _without_repeats(self._reached([name], last_cell))
        return self._slices[name, last_cell]

    def placed_for(self, names: Iterable[str], last_cell: int | None = None) -> list[Placed]:
        """The slices of all these names as one, each statement with its cell."""
        needed = {statement for name in names for statement in self.needed_by(name, last_cell)}
        last = len(self.cells) if last_cell is None else last_cell
        return [(at, s) for at, s in self.placed if at <= last and s in needed]

    def calls(self, name: str, others: Sequence[str]) -> list[str]:
        """Those of `others` that `name` may use."""
        needed = self.needed_by(name) if others else []
        return [other for other in others if any(other in s.uses for s in needed)]

    def selections(self, name: str, is_value: bool, stumbled: bool) -> Iterator[Selection]:
        """What else to try when the slice fails. It `stumbled` if something was not there.

        A later cell may reuse a name, so the answer is also tried as it stood at its check.
        """
        whole, checked = self.needed_by(name), self.checked_in(name)
        if (earlier := self.needed_by(name, checked)) != whole:
            yield Selection(earlier)
        # A value may rest on anything that the lesson's own cells did, such as setting a seed.
        own = self._busy if is_value else self._own
        if not self._may_miss(whole, own, stumbled):
            return
        words = {w for _, s in own if s.peeks for w in re.findall(r"\w+", s.source)}
        placed = self._reached(words, None, also=own)
        if checked is not None:
            yield Selection([s for at, s in placed if at <= checked], in_order=True)
        if checked is None or any(at > checked and s.kind != "stub" for at, s in own):
            yield Selection([s for _, s in placed], in_order=True)

    def definition(self, name: str) -> Placed | None:
        """The last statement that defines `name`, and its cell."""
        binding = [(at, s) for at, s in self.placed if name in s.binds and s.kind != "import"]
        defining = [(at, s) for at, s in binding if s.kind != "other"]
        return (defining or binding)[-1] if binding else None

    def checked_in(self, name: str) -> int | None:
        """The cell where the student saw this answer checked, before later cells could upset it."""
        if (defined := self.definition(name)) is None:
            return None
        checks = (at for at, s in self.placed if at >= defined[0] and {"check", name} <= s.mentions)
        return next(checks, defined[0])

    def checked_by_name_in(self, name: str) -> int | None:
        """The first cell that checks a value."""
        check = re.compile(rf"""check\(["']{name}["']\)""")
        return next((at for at, s in self.placed if check.match(s.source)), None)

    def broken_cell(self, name: str) -> ParsedCell | None:
        """The last cell that tries to define `name` and cannot be read."""
        attempt = re.compile(rf"\b(def|class|import|as)\s+{name}\b|^{name}\s*=", re.MULTILINE)
        broken = (cell for cell in reversed(self.cells) if parse_cell(cell).error)
        return next((parse_cell(cell) for cell in broken if attempt.search(cell)), None)

    def _may_miss(self, needed: list[Statement], own: list[Placed], stumbled: bool) -> bool:
        """Whether code outside a slice could change what the slice does."""
        if any(s.peeks for s in needed):
            return True
        outside = {s for _, s in own}.difference(needed)
        modules = {path.removesuffix(".py").partition("/")[0] for path in self.files}
        if not any(_acts(s) or modules & s.imports for s in outside):
            return False
        foreign = {n for n, found in self._packages.items() if not found <= SELF_CONTAINED}
        return (
            stumbled
            or any(s.holds_state for s in needed)
            or any(s.meddles or (s.uses | s.binds) & foreign for s in outside)
        )

    def _reached(
        self, names: Iterable[str], last_cell: int | None, also: Collection[Placed] = ()
    ) -> list[Placed]:
        placed, affecting, wanted = self._busy, self._affecting, set(also)
        kept = {index for index, entry in enumerate(placed) if entry in wanted} if also else set()
        seen = {"*", *names}.union(*(s.uses for _, s in also))
        waiting = list(seen)
        while waiting:
            for index in affecting[waiting.pop()] - kept:
                at, statement = placed[index]
                if last_cell is None or at <= last_cell:
                    kept.add(index)
                    waiting += statement.uses - seen
                    seen |= statement.uses
        return [placed[index] for index in sorted(kept)]

    @cached_property
    def _affecting(self) -> dict[str, set[int]]:
        return _who_affects_what([s for _, s in self._busy])

    @cached_property
    def _packages(self) -> dict[str, set[str]]:
        """For each imported name, the packages that it is taken from."""
        packages: dict[str, set[str]] = defaultdict(set)
        for _, s in self.placed:
            for name in s.binds if s.kind == "import" else ():
                packages[name] |= {module.partition(".")[0] for module in s.imports}
        return packages

    @cached_property
    def ours(self) -> set[Statement]:
        return {s for cell in self.given for s in parse_cell(cell).statements}

    @cached_property
    def _busy(self) -> list[Placed]:
        """All but what only shows something: a check, a plot of ours, a shell command."""
        showing = {name for name, found in self._packages.items() if found == {"helpers"}}
        showing |= {"get_ipython", *helpers.__all__}
        showing -= {name for _, s in self.placed if s.kind != "import" for name in s.binds}

        def only_shows(s: Statement) -> bool:
            called = None if s.binds else CALLED.match(s.source)
            return bool(
                called and (called[1] in showing or called[1] == "print" and s in self.ours)
            )

        return [(at, s) for at, s in self.placed if not only_shows(s)]

    @cached_property
    def _own(self) -> list[Placed]:
        return [(at, s) for at, s in self._busy if s not in self.ours]


def stranded_answers(cells: Sequence[StudentCell], names: Collection[str]) -> dict[int, str]:
    """The code of answers that are only in cells turned to Markdown, by place."""
    defines = re.compile(rf"^(?:def|class) ({'|'.join(map(re.escape, names))})[(:]", re.MULTILINE)
    prose = {at: cell.source for at, cell in enumerate(cells) if not cell.is_code}
    code = {at: FENCE.sub("", text) for at, text in prose.items() if defines.search(text)}
    if not 0 < sum(map(len, code.values())) <= NOTEBOOK_TEXT:
        return {}

    def answered(text: str) -> set[str]:
        statements = parse_cell(text).statements
        return {name for s in statements if s.kind == "definition" for name in s.binds}

    lacking = set(names).difference(*(answered(cell.source) for cell in cells if cell.is_code))
    return {at: text for at, text in code.items() if answered(text) & lacking}


def _without_emptier_copies(placed: list[Placed]) -> Iterator[Placed]:
    """A leftover copy of a class does not replace one above in which more methods are written."""
    unwritten: dict[frozenset[str], int] = {}
    for at, s in placed:
        if CLASS.search(s.source):
            stubs = s.source.count("raise NotImplementedError")
            if stubs > unwritten.get(s.binds, stubs):
                continue
            unwritten[s.binds] = stubs
        yield at, s


def _without_repeats(placed: list[Placed]) -> list[Statement]:
    """Leave out an import or a plain function that only says again what its name already means."""
    statements, meaning = [], dict[str, Statement]()
    for _, s in placed:
        is_plain = s.kind != "other" and not s.holds_state and "*" not in s.binds
        if is_plain and s.binds and all(meaning.get(name) == s for name in s.binds):
            continue
        statements.append(s)
        # Other code may rebind any name, through a function that it calls.
        meaning = meaning | dict.fromkeys(s.binds, s) if is_plain else {}
    return statements


def _acts(statement: Statement) -> bool:
    """It does more than import, define a function or name a constant."""
    if statement.kind == "import":
        return False
    return bool(statement.mentions) or statement.source.startswith(("class", "if", "try", "with"))


def _who_affects_what(statements: Sequence[Statement]) -> dict[str, set[int]]:
    """For each name, the statements that may set it or change the object behind it."""
    modules = {name for s in statements if s.kind == "import" for name in s.binds}
    functions = {
        name: s for s in statements if s.kind in ("definition", "stub") for name in s.binds
    }
    data = {name for s in statements if s.kind == "other" for name in s.binds}
    data -= functions.keys() | modules

    def side_effects(name: str, visited: set[str]) -> set[str]:
        if name not in functions or name in visited:
            return set()
        visited.add(name)
        body = functions[name]
        effects = set(body.alters | (body.reaches_into & data))
        return effects.union(*(side_effects(callee, visited) for callee in body.uses))

    unchanging = modules | vars(builtins).keys()  # `np.sum` and `str.split` alter nothing.
    affecting: dict[str, set[int]] = defaultdict(set)
    for index, s in enumerate(statements):
        names = set(s.binds | (s.mentions & data))
        names |= (s.alters | (s.reaches_into - unchanging)) & s.mentions
        visited: set[str] = set()
        for name in names.union(*(side_effects(called, visited) for called in s.mentions)):
            affecting[name].add(index)
    return affecting
