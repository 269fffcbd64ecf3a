"""The kernel's lesson, and how its cells behave while exercises are unfinished."""

import os
import re
import shutil
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import TracebackType
from typing import Any, NamedTuple

from IPython.core.getipython import get_ipython
from IPython.core.interactiveshell import ExecutionInfo, ExecutionResult

from helpers.catalog import Catalog, catalog, nearest_course
from helpers.judging.calling import students_line, unfinished_function
from helpers.judging.suite import Suite
from helpers.judging.withholding import UNSET
from helpers.notebook import cards
from helpers.notebook.copies import Copy, read_copies
from helpers.running.statements import Statement, parse_cell


class Run(NamedTuple):
    source: str
    time: float


@dataclass
class Session:
    catalog: Catalog = field(default_factory=catalog)
    lesson: str = ""
    folder: Path = field(default_factory=Path.cwd)  # the notebook's, wherever its code goes later
    runs: dict[str, Run] = field(default_factory=dict)  # the last run of each cell
    hints_shown: dict[str, int] = field(default_factory=dict)
    borrowed: dict[str, Any] = field(default_factory=dict)
    waiting_for: dict[str, str] = field(default_factory=dict)  # variable -> exercise
    half_built: dict[str, set[str]] = field(default_factory=dict)  # excused cell -> variables
    running_cell: str = ""
    running_cell_id: str = ""

    @property
    def suites(self) -> dict[str, Suite]:
        return self.catalog.suites(self.lesson)


current = Session()


def grading_mode() -> str:
    """ "validate" or "autograde" under a grader, and otherwise empty."""
    return os.environ.get("NBGRADER_EXECUTION", "")


def notebook_names() -> dict[str, Any]:
    shell = get_ipython()
    return dict(vars(sys.modules["__main__"])) if shell is None else shell.user_ns


def live_answer(exercise: str) -> Any:
    return notebook_names().get(exercise, UNSET)


def find_suite(exercise: object) -> Suite | None:
    """The exercise meant by a name or a function, even a lambda or a decorated one."""
    if isinstance(exercise, str):
        names = [exercise]
    else:
        names = [name for name, value in notebook_names().items() if value is exercise]
        names.sort(key=lambda name: name != getattr(exercise, "__name__", ""))
        names.append(getattr(exercise, "__name__", ""))
    lessons = [current.lesson] if current.lesson else []
    for lesson in [*lessons, *current.catalog.lessons()]:
        for name in names:
            if name in current.catalog.suites(lesson):
                return current.catalog.suites(lesson)[name]
    return None


def begin(lesson: str) -> None:
    """Start a lesson. The setup cell calls this."""
    current.catalog = catalog()
    if lesson not in current.catalog.lessons():
        if (root := nearest_course(Path())) and (root / "solutions" / f"{lesson}.ipynb").exists():
            print(f"{lesson} has no checks yet. Run `autograder build`, then this cell again.")
            return
        raise ValueError(f"There is no lesson {lesson!r}. Restore the setup cell's last line.")
    first_time, current.lesson = not current.lesson, lesson
    if first_time:
        current.folder = Path.cwd()
    current.catalog.suites(lesson)  # Read now, so that the first check is as quick as the rest.
    _lay_out_files(current.catalog.data(lesson))
    if not grading_mode():
        _tell_of_corrections(lesson)
    shell = get_ipython()
    # nbgrader gives full marks to a test cell that shows no error, so it must see them all.
    if shell is not None and first_time and not grading_mode():
        shell.set_custom_exc((NotImplementedError, NameError, LookupError), _excuse)
        shell.events.register("pre_run_cell", _before_cell)
        shell.events.register("post_run_cell", _after_cell)


def session_file() -> Path:
    """The notebook, under the name that it had when the kernel started."""
    named = notebook_names().get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME", "")
    return current.folder / Path(named).name


def copies_here() -> list[Copy]:
    copies = read_copies(current.folder.glob("*.ipynb"))
    return [copy for copy in copies if copy.lesson == current.lesson]


def explain_before_setup(
    shell: Any, kind: type, error: BaseException, trace: TracebackType, tb_offset: int | None = None
) -> None:
    """A reopened lesson looks as if it had been run, but its new kernel knows no name yet."""
    copy = Copy.read(session_file())
    is_a_lesson = copy is not None and copy.lesson in current.catalog.lessons()
    if not is_a_lesson or "begin" in notebook_names():
        shell.showtraceback((kind, error, trace), tb_offset=tb_offset)
        return
    cards.say(
        f"This kernel does not know `{getattr(error, 'name', '')}` yet",
        "It is a new one, as after reopening, restarting or Save As. Choose Run → Run All Above "
        "Selected Cell, then run this cell again.",
        tone="ask",
    )


def _tell_of_corrections(lesson: str) -> None:
    blank, named = current.catalog.blank(lesson), Copy.read(session_file())
    suspects = [named] if named else copies_here()
    if not suspects or not all(copy.is_older_than(blank) for copy in suspects):
        return
    newer = [copy.path.name for copy in copies_here() if not copy.is_older_than(blank)]
    cards.say(
        "This lesson has been corrected since this notebook was made",
        *(f"`{name}` has the new text." for name in newer[:1]),
        "For a copy with the new text and the answers from this one, run "
        "`start_afresh(keep_work=True)` in a new cell. This notebook stays as it is.",
        tone="ask",
    )


def _lay_out_files(folder: Path) -> None:
    """A notebook that was opened on its own, as on Colab, gets the lesson's files beside it."""
    for path in folder.rglob("*"):
        if path.is_file() and not (beside := path.relative_to(folder)).exists():
            beside.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, beside)


def _before_cell(info: ExecutionInfo) -> None:
    current.running_cell = info.raw_cell or ""
    current.running_cell_id = info.cell_id or current.running_cell
    current.runs[current.running_cell_id] = Run(current.running_cell, time.time())
    current.half_built.pop(current.running_cell_id, None)


def _after_cell(result: ExecutionResult | None) -> None:
    if result is not None and current.running_cell_id in current.half_built:
        result.error_in_exec = None  # Run All carries on.


def _excuse(
    shell: Any, kind: type, error: BaseException, trace: TracebackType, tb_offset: int | None = None
) -> None:
    """One line in place of a traceback, when the cause is an exercise that is not done yet."""
    exercises = current.suites
    statements = parse_cell(current.running_cell).statements
    name = _what_is_missing(error, statements)
    exercise = current.waiting_for.get(name, name)
    if exercise not in exercises:
        shell.showtraceback((kind, error, trace), tb_offset=tb_offset)
        return
    if name != exercise:
        print(f"This cell needs {name}. Finish {exercise}, then run the cells from there to here.")
    elif isinstance(error, NameError):
        print(f"This cell needs {exercise}. Run the cell that defines it first.")
    else:
        print(f"This cell needs {exercise}. Finish that exercise, then run this cell again.")
    bound = {variable for s in statements for variable in s.binds} - exercises.keys()
    filled = {v for s in statements for v in s.alters | (s.reaches_into & bound)}
    current.waiting_for |= dict.fromkeys(bound | filled, exercise)
    current.half_built[current.running_cell_id] = filled


def _what_is_missing(error: BaseException, statements: Sequence[Statement]) -> str:
    if isinstance(error, NameError):
        return error.name or ""
    if isinstance(error, NotImplementedError):
        return unfinished_function(error).partition(".")[0]
    # A key or an item is missing, perhaps from a table that an excused cell had begun to fill.
    line = set(re.findall(r"\w+", students_line(error)))
    read = line & {variable for s in statements for variable in s.uses}
    return min(read & set().union(*current.half_built.values()), default="")
