"""The pictures that an outline draws. `build` stores them, so that `teach` runs no lesson."""

import io
from collections.abc import Callable, Iterable
from functools import partial
from math import prod
from pathlib import Path
from typing import Any

from PIL import Image
from pydantic import BaseModel, RootModel

from autograder import files
from autograder.build import frames
from autograder.course import Lesson, code
from autograder.errors import UserError
from autograder.teach.cells import Figure, figure_cell
from autograder.teach.outline import Drawing, Outline, Slide, path_of
from helpers.cells import Cell
from helpers.running.program import Program
from helpers.running.statements import Statement, parse_cell

TEXT_POINTS = 12  # No text in a drawing is smaller.
MOST_FRAMES = 12  # Each is a file in the repository.
INDEX = "index.json"


class DrawingFrame(BaseModel):
    setting: list[int]  # each slider's stop
    file: str
    alt: str
    width: int


class Stored(BaseModel):
    needs: str  # a digest of the lesson's code that it was drawn with
    sliders: list[frames.Slider]
    frames: list[DrawingFrame]


Index = RootModel[dict[str, Stored]]  # by a digest of the drawing


def folder_of(lesson: Lesson) -> Path:
    return path_of(lesson).with_suffix("")


def drawn_cell(lesson: Lesson, slide: Slide, drawing: Drawing) -> Cell:
    """Jupyter shows an explorer's first frame. The others wait in the cell's metadata."""
    if not (stored := _index(lesson).get(_key(drawing))):
        raise slide.error(f"its picture is not drawn yet. Run `autograder build {lesson.name}`.")
    folder, text_size = folder_of(lesson), TEXT_POINTS * 96 / 72
    figures = [
        Figure(frame.alt, frame.width, text_size, "image/webp", (folder / frame.file).read_bytes())
        for frame in stored.frames
    ]
    if not stored.sliders:
        return figure_cell(*figures)
    shown = [
        {"setting": frame.setting, "alt": figure.alt, "webp": figure.base64}
        for frame, figure in zip(stored.frames, figures)
    ]
    sliders = [{"name": one.name.replace("_", " "), "stops": one.stops} for one in stored.sliders]
    return figure_cell(figures[0], explorer={"sliders": sliders, "frames": shown})


def stored_files(lesson: Lesson, outline: Outline) -> dict[Path, str | bytes | None]:
    """What the lesson's folder should hold. A picture whose code is unchanged is not redrawn."""
    folder, before, index = folder_of(lesson), _index(lesson), {}
    ours = [*folder.glob("*.webp"), *folder.glob(INDEX)]
    made: dict[Path, str | bytes | None] = dict.fromkeys(ours)
    for slide, drawing in outline.drawings:
        key, needed = _key(drawing), _needed(lesson, slide, drawing)
        needs, kept = files.short_hash([one.source for _, one in needed]), before.get(key)
        paths = [folder / frame.file for frame in kept.frames] if kept else []
        if kept and kept.needs == needs and all(map(Path.exists, paths)):
            index[key] = kept
            made |= {path: path.read_bytes() for path in paths}
            continue
        drawn = _draw(lesson, slide, drawing, needed)
        index[key] = Stored(needs=needs, sliders=drawn.sliders, frames=[])
        for number, frame in enumerate(drawn.frames):
            picture, name = frame.pictures[0], f"{key}-{number}.webp"
            made[folder / name] = _as_webp(picture.png)
            index[key].frames.append(
                DrawingFrame(setting=frame.setting, file=name, alt=picture.alt, width=picture.width)
            )
    return made | ({folder / INDEX: Index(index).model_dump_json(indent=1) + "\n"} if index else {})


def _key(drawing: Drawing) -> str:
    return files.short_hash([drawing.after, drawing.code])


def _index(lesson: Lesson) -> dict[str, Stored]:
    path = folder_of(lesson) / INDEX
    return files.read_json(path, Index).root if path.exists() else {}


def _needed(lesson: Lesson, slide: Slide, drawing: Drawing) -> list[tuple[int, Statement]]:
    """The lesson's statements that it rests on, each with its cell's place."""
    ids = [cell["id"] for cell in lesson.cells]
    if drawing.after not in ids:
        raise slide.error(f"{lesson.name} has no cell with the id {drawing.after}.")
    program = Program(lesson.shown_code[: ids.index(drawing.after) + 1])
    uses = {name for statement in parse_cell(drawing.code).statements for name in statement.uses}
    return program.placed_for(uses)


def _draw(
    lesson: Lesson, slide: Slide, drawing: Drawing, needed: list[tuple[int, Statement]]
) -> frames.DrawnExplorer:
    from helpers.plots import style

    drawn = []

    def explore(draw: Callable[..., None], **choices: Iterable[Any]) -> None:
        stops = {name: list(values) for name, values in choices.items()}
        if prod(map(len, stops.values())) > MOST_FRAMES:
            raise slide.error(f"give the sliders at most {MOST_FRAMES} settings in all.")
        from_the_left = partial(draw, **{name: values[0] for name, values in stops.items()})
        drawn.append(frames.draw_explorer(from_the_left, dict(stops)))

    names = code.namespace(lesson.name)
    with code.beside(lesson.path, lesson.cells):
        with style.captured():
            for at, statement in needed:
                code.run(statement, at, names)
        tools = {"style": style, "show": style.shown(lambda *made: made)}
        try:
            with style.for_a_hall(TEXT_POINTS), style.captured() as figures:
                exec(
                    compile(drawing.code, "<drawing>", "exec"), tools | names | {"explore": explore}
                )
        except UserError:
            raise
        except Exception as error:
            raise slide.error(f"its drawing raised {type(error).__name__}: {error}.") from error
    for figure in figures:
        still = frames.Frame(setting=[], pictures=frames.pictures_in(figure["text/html"]))
        drawn.append(frames.DrawnExplorer(sliders=[], frames=[still]))
    if len(drawn) != 1 or any(len(frame.pictures) != 1 for frame in drawn[0].frames):
        raise slide.error("a drawing must show one figure, or explore a function that shows one.")
    return drawn[0]


def _as_webp(png: bytes) -> bytes:
    saved = io.BytesIO()
    Image.open(io.BytesIO(png)).save(saved, "webp", lossless=True, quality=90)
    return saved.getvalue()
