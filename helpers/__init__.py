"""All that a student has: checks, hints, quizzes, plots and data."""

import importlib
from typing import Any

# Each call, and its module in `helpers.notebook`.
_HOMES = {
    "begin": "session",
    "borrow": "stuck",
    "check": "checks",
    "explore": "explorer",
    "hint": "checks",
    "problem": "practice",
    "progress": "checks",
    "quiz": "quizzes",
    "ready_to_hand_in": "hand_in",
    "review": "practice",
    "solution": "stuck",
    "start_afresh": "stuck",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    """Import on first use: runners and the browser need `helpers.judging` without IPython."""
    if name not in __all__:
        raise AttributeError(f"module 'helpers' has no attribute {name!r}")
    return getattr(importlib.import_module(f"helpers.notebook.{_HOMES[name]}"), name)
