"""Tell an error that is the page's, since it is no whole Python, from one that is the learner's."""

import re
from collections.abc import Sequence

from helpers.running.obstacles import MISSING_NAME
from helpers.running.program import Program

ABSENT = re.compile(
    r"No module named '(?P<module>\w+)|can't start new thread|event loop|stack switch"
)
WAY_ON = (
    "It has NumPy and Python's standard library, and those are enough for this exercise. For "
    "anything more, download your notebook and carry on in Jupyter."
)


def what_the_page_lacks(cause: str, errors: Sequence[str], program: Program) -> str:
    """In words, or empty. `errors` are the texts of those met, and `cause` that of the first."""
    absent = next(filter(None, map(ABSENT.search, [cause, *errors])), None)
    if absent is None:
        return ""
    for name in (missing[1] for missing in map(MISSING_NAME.match, errors) if missing):
        kinds = {statement.kind for statement in program.ours if name in statement.binds}
        if kinds - {"import"}:
            return (
                f"`{name}` comes from one of the lesson's own cells, which needs data or a library "
                "that this page does not have. Make up a small input here, or download your "
                "notebook and carry on in Jupyter."
            )
        if kinds:
            return f"Your code uses `{name}`, which this page does not have. {WAY_ON}"
    used = f"`{absent['module']}`" if absent["module"] else "threads or `await`"
    return f"Your code uses {used}, which this page does not have. {WAY_ON}"
