"""Exercises whose expected result is never shown: values, and those that are hidden."""

from typing import Any

from helpers.judging.calling import CallOutcome, Calls
from helpers.judging.kinds import Kind
from helpers.judging.tables import Table
from helpers.judging.wire import Opaque, plain

UNSET = Ellipsis  # what a value is until the student gives one
FORMS = {
    type(None): "None",
    bool: "True or False",
    str: "a string",
    list: "a list or an array",
    set: "a set",
    dict: "a dict",
}


def read_value(value: Any) -> Calls:
    """A variable, as the one outcome of an exercise that takes no input."""
    if value is UNSET:
        return Calls([], Kind.UNSET)
    try:
        return Calls([CallOutcome(plain(value))])
    except Exception as error:
        return Calls([CallOutcome(None, type(error).__name__, str(error))])


def form(value: Any, with_columns: bool = True) -> str:
    """What kind of thing it is, without its size or its contents."""
    if isinstance(value, Table):
        named = with_columns and value.columns is not None
        return f"a {value.kind}" + (f" with the columns {value.columns}" if named else "")
    if isinstance(value, Opaque):
        return value.description
    return FORMS.get(type(value), "a single number")


def has_form(got: Any, expected: list[str], arguments: object) -> bool:
    """The judgment that students have of a hidden exercise. `expected` lists the forms allowed."""
    if isinstance(got, Table):
        return not {form(got), form(got, with_columns=False), FORMS[list]}.isdisjoint(expected)
    return form(got) in expected
