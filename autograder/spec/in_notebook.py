"""The specs that an author wrote in a lesson's own notebook, in cells tagged `spec`."""

from functools import cache
from typing import Any, NamedTuple

from autograder.course import Lesson, code
from autograder.errors import UserError
from helpers.cells import Role, is_spec, question_of
from helpers.running.statements import parse_cell

SHOWN = "__shown__"  # the names that students have too


class SpecCells(NamedTuple):
    exercises: dict[str, Any]  # what `exercise` was set to, by the answer cell above
    places: dict[str, int]  # of the cell that set it
    names: dict[str, Any]


@cache
def spec_cells(lesson: Lesson) -> SpecCells:
    """Each runs after those statements above it that it needs, as if the notebook had been run."""
    found, name = SpecCells({}, {}, code.namespace(lesson.name)), ""
    done: set[object] = set()
    found.names[SHOWN] = set()
    for at, cell in enumerate(lesson.cells):
        name = question_of(cell["id"]) if Role.ANSWER.of(cell["id"]) else name
        if not is_spec(cell):
            continue
        statements = parse_cell(cell["source"]).statements
        used = {word for statement in statements for word in statement.uses}
        starts = any("exercise" in statement.binds for statement in statements)
        if starts:  # It may reuse names that the functions of an earlier spec read.
            found = found._replace(names=dict(found.names))
        with lesson.running():
            for place, statement in lesson.program.placed_for(used, at):
                if (place, statement) not in done:
                    code.run(statement, place, found.names)
                    found.names[SHOWN] |= statement.binds
                    done.add((place, statement))
            for statement in statements:
                code.run(statement, at, found.names)
                found.names[SHOWN] -= statement.binds
        if starts:
            if not name or name in found.exercises:
                raise UserError(
                    f"In {lesson.where(at)}: this spec has no answer cell of its own above it. Add "
                    "one, with the solution between `### BEGIN SOLUTION` and `### END SOLUTION`."
                )
            found.exercises[name], found.places[name] = found.names["exercise"], at
        elif "exercise" in used and name not in found.exercises:
            raise UserError(f"In {lesson.where(at)}: start the spec with `exercise = Exercise()`.")
    return found
