"""The site's Run button: one cell, as Jupyter would run it after the cells that it needs."""

import builtins
from collections.abc import Collection, Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from autograder.site.browser.lacking import what_the_page_lacks
from autograder.site.browser.page_runner import PageRunner
from autograder.site.browser.printing import Printed
from helpers.judging.calling import OutOfTime, unfinished_function
from helpers.judging.kinds import Kind
from helpers.running.namespace import Failure
from helpers.running.obstacles import obstacle_behind
from helpers.running.program import Program
from helpers.running.statements import Statement, parse_cell

ENDLESS = "Stopped at the time limit. Look for a loop whose condition stays true."
NO_MAGIC = "Magics such as %timeit, and shell commands, do nothing on this page."


def run(runner: PageRunner, program: Program, at: int, printed: Printed) -> None:
    """`at` is the cell's place in the program."""
    cell = parse_cell(program.cells[at])
    runner.load(_needed(program, at, cell.statements, runner.exercises))
    runner.loaded.update(cell.statements)
    vars(builtins)["display"] = print
    stream: Any = printed
    notes = [NO_MAGIC] if any("get_ipython" in s.uses for s in cell.statements) else []
    try:
        with redirect_stdout(stream), redirect_stderr(stream), runner.timer.limit(runner.seconds):
            sources = [statement.source for statement in cell.statements]
            if (value := runner.notebook.run_cell(sources, cell.shows_value)) is not None:
                print(repr(value))
    except OutOfTime:
        notes.append(ENDLESS)
    except NotImplementedError as error:
        notes.append(Kind.WAITING.words.format(detail=unfinished_function(error)))
    except BaseException as error:
        notes.append(_told(Failure.of(error), runner, program))
    printed.show("\n".join(filter(None, [printed.text.removesuffix("\n"), *notes, cell.error])))


def _needed(
    program: Program, at: int, own: Sequence[Statement], exercises: Collection[str]
) -> list[Statement]:
    """From the cells above, and from those below only what nothing else defines."""
    defined = {name for place, s in program.placed if place <= at for name in s.binds}
    others = [
        s.source
        for place, s in program.placed
        if (place < at and (s.binds or s.mentions.isdisjoint(exercises)))  # It is no trial call.
        or (place > at and s.binds - defined)
    ]
    wanted, bound = set[str](), set[str]()
    for statement in own:
        wanted |= statement.mentions - bound
        bound |= statement.binds
    wanted |= {name for statement in own for name in statement.uses} - bound
    return [statement for _, statement in Program(others).placed_for(wanted)]


def _told(failure: Failure, runner: PageRunner, program: Program) -> str:
    behind = obstacle_behind(failure, runner.failures, program)
    if lack := what_the_page_lacks(behind.detail if behind else "", [failure.detail], program):
        return lack
    lines = [": ".join(filter(None, [failure.error, failure.detail]))]
    lines += [f"in your line: {failure.line}"] if failure.line else []
    lines += [f"It needs other code, which stopped with {behind.detail}"] if behind else []
    return "\n".join(lines)
