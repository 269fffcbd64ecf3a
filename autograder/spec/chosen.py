"""The cases that every class gets, as `autograder build` stores them in `solutions/keys/`.

The search takes seconds for each exercise, so its result is kept, beside digests of the code that
it was made for. Where that code has since changed, the search is made again on the spot.
"""

import json
import zlib
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from autograder.course import Lesson
from autograder.spec import search
from autograder.spec.draws import Drawer, Place
from autograder.spec.pool import Pool
from autograder.spec.spec_code import SpecPart, code_of, digest
from helpers.judging.suite import Case
from helpers.running.timer import Timer

EDITION = 1  # Raise it when the search changes, so that `build` searches again.


class SearchStep(NamedTuple):
    """All that had been chosen after one step of the search."""

    code: str  # the digest of what the step read
    public: list[Place]
    hidden: list[Place]
    checksum: int  # of the inputs, in case a data file or NumPy's random numbers have changed
    doubts: list[str]


class Chosen(NamedTuple):
    public: list[Case]
    hidden: list[Case]
    steps: list[SearchStep]


# Mistakes are added often, so they come last, and the slow steps need not be repeated for them.
STEPS = (
    ((SpecPart.TESTS, SpecPart.ALTERNATIVES), (search.cover_coincidences, search.kill_mutants)),
    ((SpecPart.MISTAKES,), (search.kill_mistakes,)),
)
STORED = TypeAdapter(dict[str, list[SearchStep]])
_searched: dict[str, SearchStep] = {}  # by this process


def chosen_cases(drawer: Drawer) -> Chosen:
    lesson, suite = drawer.lesson, drawer.suite
    if suite.is_value or any(behavior.estimated for behavior in suite.behaviors):
        return Chosen([], [], [])
    known = {step.code: step for step in stored_steps(lesson).get(suite.name, [])} | _searched
    steps, last = list[SearchStep](), SearchStep(str(EDITION), [], [], 0, [])
    with Timer() as timer:
        pool = Pool(drawer, timer)
        for parts, searches in STEPS:
            code = digest([last.code, last.checksum, code_of(lesson, suite.name, *parts)])
            step = known.get(code)
            if step is None or step.checksum != _checksum(pool, step.public + step.hidden):
                found = search.Found([*last.public], [*last.hidden])
                for extend in searches:
                    extend(pool, found)
                checksum = _checksum(pool, found.public + found.hidden)
                doubts = list(dict.fromkeys([*last.doubts, *pool.doubts.values()]))
                step = _searched[code] = SearchStep(
                    code, found.public, found.hidden, checksum, doubts
                )
            steps.append(last := step)
    return Chosen(pool.at(last.public), pool.at(last.hidden), steps)


def _checksum(pool: Pool, places: list[Place]) -> int:
    """Numbers are rounded, since their last digits may differ between processors."""
    inputs = json.dumps([case.inputs for case in pool.at(places)])
    rounded = json.loads(inputs, parse_float=lambda text: f"{float(text):.5g}")
    return zlib.crc32(json.dumps(rounded).encode())


def chosen_path(lesson: Lesson) -> Path:
    return lesson.key.with_suffix(".chosen.json")


def as_text(steps: dict[str, list[SearchStep]]) -> str:
    lines = (
        f'"{name}":{json.dumps(taken, separators=(",", ":"))}' for name, taken in steps.items()
    )
    return "{\n" + ",\n".join(lines) + "\n}\n"


def stored_steps(lesson: Lesson) -> dict[str, list[SearchStep]]:
    """By exercise. A file that is missing or damaged only costs a search."""
    try:
        return STORED.validate_python(json.loads(chosen_path(lesson).read_bytes()))
    except (OSError, ValueError):
        return {}
