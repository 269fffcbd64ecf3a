"""Draw an explorer's figure at each setting of its sliders, for pages that have no kernel."""

import base64
import hashlib
import re
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from html import unescape
from importlib.metadata import version
from itertools import product
from math import prod
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path
from pydantic import BaseModel
from rich.console import Console
from rich.progress import track

import helpers
from autograder import files
from autograder.course import Lesson, code
from helpers.notebook.explorer import Explorer
from helpers.running.program import Program
from helpers.running.statements import parse_cell

MOST_FRAMES = 150  # With more combinations than this, the sliders move one at a time.
EXPLORE = re.compile(r"^explore\(", re.MULTILINE)
IMAGE = re.compile(r'<img alt="([^"]*)" width="(\d+)"[^>]*base64,([^"]+)"')
NOTICE = "Drawing the sliders' figures, which later builds reuse"
DRAWN_WITH = ("matplotlib", "numpy", "pandas", "pillow", "scikit-learn", "scipy")


class Slider(BaseModel):
    name: str
    stops: list[str]
    start: int  # the stop that it begins at


class Picture(BaseModel):
    alt: str
    width: int  # on a page, in CSS pixels
    png_base64: str

    @property
    def png(self) -> bytes:
        return base64.b64decode(self.png_base64)


class Frame(BaseModel):
    setting: list[int]  # each slider's stop
    pictures: list[Picture]


class DrawnExplorer(BaseModel):
    sliders: list[Slider]
    frames: list[Frame]

    @property
    def moves_one_at_a_time(self) -> bool:
        """It has frames only for settings in which at most one slider has left its start."""
        return len(self.frames) < prod(len(slider.stops) for slider in self.sliders)


def explorers(lessons: Sequence[Lesson]) -> dict[str, dict[str, DrawnExplorer]]:
    """By lesson's name, then by cell's id. They are drawn once, and kept in the user's cache."""
    folder, tools = user_cache_path("measure-match-merge", appauthor=False) / "frames", _tools()
    kept = {
        (lesson, at): folder / f"{_digest(tools, *_inputs(lesson, at))}.json"
        for lesson in lessons
        for at, source in enumerate(lesson.shown_code)
        if EXPLORE.search(source)
    }
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        jobs = [pool.submit(_keep, *cell, path) for cell, path in kept.items() if not path.exists()]
        for job in track(jobs, NOTICE, console=Console(stderr=True), disable=not jobs):
            job.result()
    found: dict[str, dict[str, DrawnExplorer]] = {lesson.name: {} for lesson in lessons}
    for (lesson, at), path in kept.items():
        found[lesson.name][lesson.cells[at]["id"]] = files.read_json(path, DrawnExplorer)
    return found


def settings(sliders: Sequence[Slider]) -> list[list[int]]:
    every = [list(stops) for stops in product(*(range(len(slider.stops)) for slider in sliders))]
    if len(every) <= MOST_FRAMES:
        return every
    starts = [slider.start for slider in sliders]
    return [stops for stops in every if sum(a != b for a, b in zip(stops, starts)) <= 1]


def _keep(lesson: Lesson, at: int, path: Path) -> None:
    """Run what the explorer in cell `at` needs, with a stand-in for `explore` that draws it all."""
    call = next(s for s in parse_cell(lesson.shown_code[at]).statements if EXPLORE.match(s.source))
    names, drawn = code.namespace(lesson.name), []
    with code.beside(lesson.path, lesson.cells):
        for place, statement in Program(lesson.shown_code).placed_for(call.uses, at):
            code.run(statement, place, names)
        names["explore"] = lambda draw, **choices: drawn.append(draw_explorer(draw, choices))
        code.run(call, at, names)
    files.write(path, drawn[0].model_dump_json())


def draw_explorer(draw: Callable[..., None], choices: dict[str, Iterable[Any]]) -> DrawnExplorer:
    values = {name: list(stops) for name, stops in choices.items()}
    explorer = Explorer(draw, values)
    sliders = [
        Slider(name=name, stops=list(map(str, stops)), start=stops.index(explorer.default[name]))
        for name, stops in values.items()
    ]
    frames = []
    for setting in settings(sliders):
        card = explorer.frame({name: values[name][stop] for name, stop in zip(values, setting)})
        frames.append(Frame(setting=setting, pictures=pictures_in(card["text/html"])))
    return DrawnExplorer(sliders=sliders, frames=frames)


def pictures_in(html: str) -> list[Picture]:
    """Those that `helpers.plots` drew."""
    return [
        Picture(alt=unescape(alt), width=width, png_base64=png)
        for alt, width, png in IMAGE.findall(html)
    ]


def _inputs(lesson: Lesson, at: int) -> list[str | bytes]:
    data = [path.read_bytes() for path in lesson.listed_files().values()]
    return [*lesson.shown_code[: at + 1], *data]


def _tools() -> str:
    """Changes with anything, besides a lesson's code and files, that could change its frames."""
    home = Path(helpers.__path__[0])
    paths = [Path(__file__), *sorted([*home.glob("plots/*.py"), *home.glob("data/*.*")])]
    return _digest(*map(version, DRAWN_WITH), *(path.read_bytes() for path in paths))


def _digest(*parts: str | bytes) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]
