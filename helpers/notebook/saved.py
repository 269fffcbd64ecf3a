"""Judge a saved notebook on the student's own machine, as the grader will."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from helpers.catalog import Catalog
from helpers.cells import UNWRITTEN, Role, given_code, grade_id, is_code_by_hand, read_notebook
from helpers.judging.verdict import Verdict
from helpers.limits import MODULE_BYTES
from helpers.notebook.copies import Copy
from helpers.notebook.points import without_points
from helpers.notebook.worked import Worked
from helpers.places import (
    StudentCell,
    code_places,
    is_unrun,
    reworded_cells,
    unchanged_cells,
    written_places,
)
from helpers.running.answers import ExerciseTests, judge_with_references
from helpers.running.processes import fresh_process
from helpers.running.program import Program, stranded_answers
from helpers.running.runner import Runner
from helpers.running.statements import parse_cell

RUN = re.compile(r"""^%run +(?:-\w+ +)*["']?([\w./-]+?)(?:\.py)?["']?(?: |$)""", re.MULTILINE)
BORROWS = re.compile(r"""^[^#\n]*\bborrow\( *["']?(\w+)""", re.MULTILINE)
WRITEFILE = re.compile(r"\A\s*%%(?:write)?file +(?:-\w+ +)*(\S+)")


class SavedWork:
    def __init__(self, catalog: Catalog, lesson: str, copy: Copy) -> None:
        self.catalog, self.lesson, self.copy = catalog, lesson, copy
        self.suites, self.folder = catalog.suites(lesson), copy.path.absolute().parent
        self.blank = read_notebook(catalog.blank(lesson))["cells"]
        self.worked = Worked.find(lesson, self.folder)
        self.cells = [
            StudentCell(cell["cell_type"] == "code", cell["source"], grade_id(cell), cell["id"])
            for cell in copy.cells
        ]
        self.stranded = stranded_answers(self.cells, self.suites)
        self.code = [
            self.stranded.get(at, cell.source)
            for at, cell in enumerate(self.cells)
            if cell.is_code or at in self.stranded
        ]

    @cached_property
    def borrowed(self) -> set[str]:
        return set(BORROWS.findall("\n".join(self.code)))

    @cached_property
    def without_points(self) -> set[str]:
        return without_points(self.catalog, self.lesson, self.copy)

    def question(self, written: str) -> str:
        """The text above a written answer."""
        return str(self.blank[[*map(grade_id, self.blank)].index(written) - 1]["source"])

    def written(self) -> dict[str, str]:
        """The text of each written answer, by question."""
        anchors = unchanged_cells(self.cells, self.blank)
        anchors |= reworded_cells(self.cells, self.blank, anchors)
        answers = {}
        for slot, key in enumerate(map(grade_id, self.blank)):
            if Role.WRITTEN.of(key) and not is_code_by_hand(self.blank[slot]):
                places = written_places(self.cells, key, slot, anchors) or ()
                text = "\n\n".join(self.cells[at].source for at in places)
                answers[key] = text.replace(UNWRITTEN, "").strip()
        return answers

    def code_by_hand(self) -> Iterator[tuple[str, bool, bool]]:
        """Of each that has points: its question, whether it is written, and whether it was run."""
        for slot, cell in enumerate(self.blank):
            if is_code_by_hand(cell) and grade_id(cell) not in self.without_points:
                places = code_places(self.cells, self.blank, slot) or ()
                code = [self.copy.cells[at] for at in places if self.cells[at].is_code]
                yield self.question(grade_id(cell)), bool(code), not any(map(is_unrun, code))

    @cached_property
    def modules(self) -> dict[str, str]:
        """The student's own files that the notebook loads, and so must be handed in with it."""
        made = {found[1] for cell in self.code if (found := WRITEFILE.match(cell))}
        modules: dict[str, str] = {}
        waiting = list(self.code)
        while waiting:
            for name in set(_files_loaded(waiting.pop())) - made - modules.keys():
                path, lessons_own = self.folder / name, self.catalog.data(self.lesson) / name
                with suppress(OSError):
                    if path.stat().st_size <= MODULE_BYTES and not lessons_own.exists():
                        modules[name] = path.read_text("utf-8-sig", errors="replace")
                        waiting.append(modules[name])
                        package = Path(name).parent
                        others = (self.folder / package).glob("*.py") if package.parts else ()
                        waiting += [f"%run {package.as_posix()}/{other.name}" for other in others]
        return modules

    @cached_property
    def program(self) -> Program:
        """As in the grader, our setup cell comes first."""
        setup = [cell["source"] for cell in self.blank if cell["id"] == Role.SETUP]
        return Program([*setup, *self.code], given_code(self.blank), self.modules)

    def judge(self) -> dict[str, Verdict]:
        tests = {name: ExerciseTests(suite) for name, suite in self.suites.items()}
        worked, limits = self.worked, self.catalog.limits()
        references = {name: worked.reference(name) for name in tests} if worked else {}
        imported = {module for s in self.program.ours for module in s.imports}
        packages = [*limits.packages, *(module.partition(".")[0] for module in imported)]
        private = [str(Path.home()), str(self.folder)]
        with Runner(fresh_process, limits, list(tests), self.catalog.data(self.lesson)) as runner:
            runner.rehearsal = {"packages": packages, "private": private}
            return judge_with_references(runner, self.program, tests, references)


def _files_loaded(code: str) -> Iterator[str]:
    """Paths that it would load if they were there, within its own folder."""
    modules = {module for s in parse_cell(code).statements for module in s.imports}
    for module in modules:
        if module.partition(".")[0] != "helpers":
            yield from (module.replace(".", "/") + end for end in (".py", "/__init__.py"))
    scripts = (Path(f"{stem}.py") for stem in RUN.findall(code))
    inside = (path for path in scripts if ".." not in path.parts and not path.is_absolute())
    yield from map(Path.as_posix, inside)
