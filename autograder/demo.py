"""A seeded synthetic class, assembled from the specs' right answers and mistakes."""

import json
import random
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path

from autograder import files
from autograder.course import Lesson
from autograder.errors import UserError
from autograder.spec.exercise import spec_of
from autograder.spec.sources import RIGHT, as_cell
from helpers.cells import Role, read_notebook, without_markers
from helpers.judging.calling import Answer

PROSE = tomllib.loads(Path(__file__).with_name("demo_prose.toml").read_text("utf-8"))
UNSTARTED_SHARE = 0.15  # of the answers that are not right


def hand_in(lesson: Lesson, answers: Mapping[str, str], written: str | None = None) -> str:
    """The student notebook with these answer cells, by exercise, filled in."""
    notebook = read_notebook(lesson.blank)
    filled = {Role.ANSWER.id(name): code for name, code in answers.items()} | dict.fromkeys(
        lesson.written, written
    )
    filled |= {key: written and without_markers(lesson.text(key)) for key in lesson.code_by_hand}
    for cell in notebook["cells"]:
        cell["source"] = filled.get(cell["id"]) or cell["source"]
    return json.dumps(notebook, indent=1)


def right_answers(lesson: Lesson, name: str) -> list[str]:
    """The reference first, then the alternatives."""
    others = [_cell(lesson, name, one) for one in spec_of(lesson, name).alternatives.values()]
    return [without_markers(lesson.answer(name)), *others]


def wrong_answers(lesson: Lesson, name: str) -> dict[str, str]:
    mistakes = spec_of(lesson, name).mistakes
    return {label: _cell(lesson, name, answer) for label, answer in mistakes.items()}


def _cell(lesson: Lesson, name: str, answer: Answer) -> str:
    """An author's mistake may be written in terms of the right answer."""
    cell, is_value = as_cell(answer, name, lesson.is_value(name)), lesson.is_value(name)
    if RIGHT + name in cell or (is_value and name in answer.__code__.co_names):
        return f"{without_markers(lesson.answer(name))}\n{RIGHT}{name} = {name}\n\n{cell}"
    return cell


def fresh_class(lesson: Lesson, out: Path, size: int) -> Path:
    """Write a class into the demo's class folder, which must not be a real one."""
    if out.exists() and any(out.iterdir()) and not (out / "synthetic").is_dir():
        raise UserError(f"{out} is in use. The demo needs a folder of its own; pass --out.")
    folder = out / "synthetic" / f"{lesson.name}-{size}"
    make_class(lesson, folder, size)
    return folder


def make_class(lesson: Lesson, folder: Path, size: int, seed: int = 0) -> None:
    """Students differ in skill, and a spec's earlier mistakes are the more common."""
    rng = random.Random(seed)
    right = {name: right_answers(lesson, name) for name in lesson.exercises}
    wrong = {name: list(wrong_answers(lesson, name).values()) for name in lesson.exercises}
    for number in range(1, size + 1):
        skill, answers = rng.betavariate(5, 1.6), {}
        for name in lesson.exercises:
            if rng.random() < skill:
                answers[name] = rng.choice(right[name])
            elif rng.random() > UNSTARTED_SHARE and wrong[name]:
                weights = [1 / rank for rank in range(1, len(wrong[name]) + 1)]
                answers[name] = rng.choices(wrong[name], weights)[0]
        own = random.Random(f"{seed} {number}")
        text = hand_in(
            lesson, answers, _prose(lesson, skill, own) if rng.random() < skill else None
        )
        files.write(folder / f"s{number:03}.ipynb", text)


def _prose(lesson: Lesson, skill: float, rng: random.Random) -> str:
    """A weaker student leaves more out, and picks from further down each list."""
    in_words = (key for key in lesson.written if key not in lesson.code_by_hand)
    model = " ".join(map(lesson.text, in_words)).replace("**Model answer.**", "")
    parts = PROSE.get(lesson.name) or [[sentence] for sentence in re.split(r"(?<=[.?])\s+", model)]
    chosen = (
        rng.choices(part, [(1.5 - skill) ** at for at in range(len(part))])[0] for part in parts
    )
    return " ".join(sentence for sentence in chosen if rng.random() < 0.3 + 0.7 * skill).strip()
