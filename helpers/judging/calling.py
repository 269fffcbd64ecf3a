"""Call an answer on a list of inputs and record what happened. Nothing here knows what is right."""

import io
import itertools
import json
import linecache
import sys
import traceback
import warnings
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import (
    AbstractContextManager,
    contextmanager,
    nullcontext,
    redirect_stderr,
    redirect_stdout,
)
from functools import partial
from inspect import CO_OPTIMIZED, isgenerator
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from helpers.judging import causes, numpy_names, reading, using
from helpers.judging.kinds import Kind
from helpers.judging.wire import Draws, pack, plain, revive, unpack
from helpers.limits import RESULT_ITEMS

Answer = Callable[..., Any]
Limit = AbstractContextManager[None] | None  # raises `OutOfTime` in code that runs too long
Hear = Callable[[int, str], object] | None  # gets the number of an input, and text printed on it
LIBRARIES = ("sklearn.", "scipy.")
TEXT_LENGTH = 300
WATCHED_EVENTS = 10_000  # calls and returns per input


class OutOfTime(BaseException):
    """Not an `Exception`, so that a student's `except Exception` lets it through."""


class CallOutcome(NamedTuple):
    """What one call did. `error` is the name of the exception that it raised, if any."""

    value: Any = None
    error: str = ""
    detail: str = ""
    line: str = ""
    printed: bool = False
    changed_input: bool = False
    ignored_rng: bool = False
    cause: Kind | None = None  # of its error, or else the first fault in its arithmetic
    old_name: str = ""  # something that it used and that NumPy has dropped


class Calls(NamedTuple):
    """An answer's outcomes, input by input, as far as it got, and the fault that ended them."""

    outcomes: list[CallOutcome]
    fault: Kind | None = None
    detail: str = ""
    is_complete: bool = True  # False if the runner was ended, and took its outcomes with it
    sorts_unstably: bool = False
    sources: Sequence[str] = ()  # of the answer, then of the functions that it calls

    def to_json(self) -> str:
        return json.dumps(self)

    @classmethod
    def from_json(cls, text: str | bytes) -> "Calls":
        """Student code may have written `text`, so each field is forced to its type."""
        sent = cls(*revive(text))
        outcomes = [_forced(*row) for row in sent.outcomes]
        fault = Kind(sent.fault) if sent.fault else None
        sources = [safe_text(text, reading.LONGEST_SOURCE) for text in sent.sources]
        del sources[reading.MOST_SOURCES :]
        return cls(
            outcomes, fault, safe_text(sent.detail), True, bool(sent.sorts_unstably), sources
        )


def _forced(*fields: Any) -> CallOutcome:
    value, error, said, line, printed, changed, ignored, cause, old_name = CallOutcome(*fields)
    return CallOutcome(
        value,
        safe_text(error),
        safe_text(said),
        safe_text(line),
        bool(printed),
        bool(changed),
        bool(ignored),
        Kind(cause) if cause and cause in causes.ALL else None,
        old_name if old_name and old_name in numpy_names.SUCCESSORS else "",
    )


def safe_text(value: object, longest: int = TEXT_LENGTH) -> str:
    if value == "":
        return ""
    return str(value)[:longest].encode(errors="replace").decode()


class Discard(io.TextIOBase):
    """Swallows output, remembering only that there was some."""

    used = False
    listener: Callable[[str], object] | None = None

    def write(self, text: str) -> int:
        self.used = True
        if self.listener:
            self.listener(text)
        return len(text)


@contextmanager
def muted() -> Iterator[Discard]:
    """Nothing is shown, but a warning that the notebook has made an error is still an error."""
    sink: Any = Discard()
    errors: Any = Discard()
    with redirect_stdout(sink), redirect_stderr(errors), warnings.catch_warnings(), np.errstate():
        yield sink


@contextmanager
def quietly() -> Iterator[None]:
    """For our own code, in a process whose settings may be a student's."""
    with muted(), warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        yield


def call_here(
    answer: Answer, cases: Sequence[Any], replaces: Collection[str], limit: Limit = None
) -> Calls:
    """Call an answer on a suite's cases, with the result that a runner would have sent."""
    inputs = [case.sent for case in cases]
    return Calls.from_json(call_answer(answer, inputs, replaces, limit).to_json())


def call_answer(
    answer: Answer,
    inputs: Sequence[Any],
    replaces: Collection[str],
    limit: Limit = None,
    hear: Hear = None,
) -> Calls:
    """Call `answer` on each `Case.sent`. The values come back in their `plain` form."""
    if isinstance(answer, type) and str(answer.__module__).startswith(LIBRARIES):
        return Calls([], Kind.LIBRARY, answer.__name__)
    calls_by_use = Counter[str]()
    outcomes: list[CallOutcome] = []
    borrowed: list[str] = []
    arithmetic = causes.Arithmetic()
    try:
        with (
            muted() as sink,
            numpy_names.fading_names(),
            arithmetic.watched(),
            limit or nullcontext(),
        ):
            for index, sent in enumerate(inputs):
                if index and _identical(sent, inputs[index - 1]):
                    outcomes.append(outcomes[-1])  # Several behaviors may judge one slow call.
                    continue
                sink.used, arithmetic.fault = False, None
                sink.listener = partial(hear, index) if hear else None
                numpy_names.used.clear()
                use, packed = (sent["use"], sent["inputs"]) if type(sent) is dict else ("", sent)
                calls_by_use[use] += 1
                # Watching is slow, so it is kept to a few calls.
                watching = replaces if calls_by_use[use] <= 3 else ()
                watched = _watched(using.through(use, answer), watching, borrowed)
                outcome = _call(watched, answer, use, packed, is_early=index < 2)
                if borrowed:
                    return Calls(outcomes, Kind.LIBRARY, borrowed[0])
                if sink.used or arithmetic.fault or numpy_names.used:
                    outcome = outcome._replace(
                        printed=sink.used,
                        cause=outcome.cause or arithmetic.fault,
                        old_name=outcome.old_name or min(numpy_names.used, default=""),
                    )
                outcomes.append(outcome)
    except NotImplementedError as error:
        return Calls(outcomes, Kind.UNSTARTED, unfinished_function(error))
    except OutOfTime:
        return Calls(outcomes, Kind.TIME)
    except MemoryError:
        return Calls(outcomes, Kind.MEMORY)
    except SystemExit:
        return Calls(outcomes, Kind.EXIT)
    if outcomes and all(outcome.cause is Kind.UNFINISHED for outcome in outcomes):
        return Calls([], Kind.UNSTARTED, outcomes[0].detail)
    functions = causes.reached(answer)
    sources = [reading.source_of(function) for function in functions[: reading.MOST_SOURCES]]
    return Calls(outcomes, sorts_unstably=causes.sorts_unstably(functions), sources=sources)


def unfinished_function(error: BaseException) -> str:
    """A method's name follows its class's, and a dot."""
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    return frame.f_code.co_qualname.partition(".<locals>")[0]


def students_line(error: BaseException) -> str:
    """The last line of notebook code that the error passed through."""
    lines = [
        linecache.getline(frame.f_code.co_filename, number).strip()
        for frame, number in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") == "__main__" and number
    ]
    return lines[-1] if lines else ""


def _identical(packed: Any, other: Any) -> bool:
    return packed == other and repr(packed) == repr(other)  # To `==`, 1 and 1.0 are the same.


def _call(
    first: Answer, answer: Answer, use: str, packed: list[Any], is_early: bool
) -> CallOutcome:
    arguments, again = unpack(packed), using.through(use, answer)
    try:
        if any(isinstance(argument, Draws) for argument in arguments):
            return _call_repeatedly(first, again, packed, arguments, is_early)
        value = plain(first(*arguments))
    except NotImplementedError as error:
        if not use:
            raise
        # Other behaviors may need only the methods that are written.
        return CallOutcome(
            None, "NotImplementedError", unfinished_function(error), cause=Kind.UNFINISHED
        )
    except MemoryError:
        raise
    except Exception as error:
        raised = CallOutcome(None, type(error).__name__, str(error), students_line(error))
        cause = using.misfit(error, use, answer) or causes.of_error(error)
        return raised._replace(cause=cause, old_name=numpy_names.gone_name(error))
    return CallOutcome(value, changed_input=_changed(arguments, packed))


def _call_repeatedly(
    first: Answer, again: Answer, packed: list[Any], arguments: list[Any], is_early: bool
) -> CallOutcome:
    """The value is a list with one result per draw. Seeding is slow, so they share a stream."""
    draws = next(argument for argument in arguments if isinstance(argument, Draws))

    def draw(answer: Answer, rng: np.random.Generator, given: list[Any]) -> Any:
        return plain(answer(*(rng if type(item) is Draws else item for item in given)))

    rng = np.random.default_rng(draws.seed)
    values = [draw(first, rng, arguments)]
    changed = _changed(arguments, packed)
    for _ in range(1, draws.times):
        values.append(draw(again, rng, unpack(packed) if changed else arguments))
    if draws.times == 1 and not is_early:  # A lone draw is a slow one, so few are repeated.
        return CallOutcome(values, changed_input=changed)
    repeat = draw(again, np.random.default_rng(draws.seed), unpack(packed))
    ignored = json.dumps(repeat) != json.dumps(values[0])
    return CallOutcome(values, changed_input=changed, ignored_rng=ignored)


def _changed(arguments: list[Any], packed: list[Any]) -> bool:
    try:
        now = pack(arguments)
        # `Loaded` packs as its data, and NaN equals itself only as text.
        return now != packed and now != (then := pack(unpack(packed))) and repr(now) != repr(then)
    except (AttributeError, ValueError):  # It now holds something that we never put there.
        return True


def _as_written(frame: FrameType) -> str:
    """The public name by which the answer entered the library, which may have led on to others."""
    names = []
    inside: FrameType | None = frame
    while inside and inside.f_globals.get("__name__") != "__main__":
        if inside.f_globals.get("__name__", "").startswith(LIBRARIES):
            path = inside.f_code.co_qualname
            is_method = "." in path and "self" in inside.f_locals
            if "<" not in path:  # That would be a decorator's wrapper.
                names.append(type(inside.f_locals["self"]).__name__ if is_method else path)
        inside = inside.f_back
    public = [name for name in names if not name.startswith("_")]
    name = (public or names or [frame.f_code.co_qualname])[-1].partition(".")[0]
    return name.removesuffix("_gen").removesuffix("_frozen")  # SciPy's distributions


def _watched(answer: Answer, names: Collection[str], found: list[str]) -> Answer:
    """The answer, noting calls to the scikit-learn and SciPy routines with these names."""
    events = itertools.count()

    def notice(frame: FrameType, event: str, _: object) -> None:
        if next(events) > WATCHED_EVENTS:
            sys.setprofile(None)
        elif event == "call" and frame.f_code.co_flags & CO_OPTIMIZED:
            name = frame.f_code.co_qualname.partition(".")[0]
            if name in names and frame.f_globals.get("__name__", "").startswith(LIBRARIES):
                found.append(_as_written(frame))

    def call(*arguments: Any) -> Any:
        previous = sys.getprofile()
        sys.setprofile(notice)
        try:
            result = answer(*arguments)
            # A generator runs only when it is read.
            return (
                list(itertools.islice(result, RESULT_ITEMS + 1)) if isgenerator(result) else result
            )
        finally:
            sys.setprofile(previous if callable(previous) else None)  # cProfile's is not.

    return call if names else answer
