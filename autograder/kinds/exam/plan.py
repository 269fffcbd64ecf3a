"""`exam.toml`: which problems an exam holds. We choose once; then the instructor edits."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Discriminator, Field, Tag, field_validator

from autograder import files
from autograder.course import Course, Lesson
from autograder.errors import UserError
from autograder.files import Section
from autograder.kinds.exam.open_questions import OpenQuestion, Points, Written, open_questions_of
from autograder.kinds.exam.rendering import render
from autograder.spec.problem import Problem, problems_of

USUAL_PROBLEMS = 10


class Request(BaseModel):
    """What the command asked for. Whatever it left out is empty."""

    lessons: list[str] = []
    problems: int | None = None
    minutes: int | None = None


class Planned(Section):
    """A problem or an open question of the course."""

    name: str
    points: Points


def _kind_of(entry: Any) -> str:
    is_own = "text" in entry if isinstance(entry, dict) else isinstance(entry, Written)
    return "own" if is_own else "named"


Listed = Annotated[
    Annotated[Planned, Tag("named")] | Annotated[Written, Tag("own")], Discriminator(_kind_of)
]


class Plan(Section):
    title: str = Field(max_length=200)
    instructions: str = Field(default="", max_length=3000)
    paper: Literal["a4", "letter"] = "a4"
    large_print: bool | list[str | int] = False
    choices: bool = False
    pool: int = Field(default=20, ge=1, le=200)
    counts_as: str = ""
    problems: list[Listed] = Field(min_length=1, max_length=200)

    @field_validator("title", "instructions")
    @classmethod
    def _without_control_characters(cls, text: str) -> str:
        return re.sub(r"[\x00-\x09\x0b-\x1f\x7f]", " ", text)

    @field_validator("problems")
    @classmethod
    def _each_once(cls, entries: list[Listed]) -> list[Listed]:
        names = Counter(
            one.name if isinstance(one, Planned) else f"{' '.join(one.text.split())} {one.picture}"
            for one in entries
        )
        name, times = names.most_common(1)[0]
        if times > 1:
            raise ValueError(f"{name[:60].strip()} is listed {times} times")
        return entries


def all_problems(lessons: Sequence[Lesson]) -> dict[str, Problem]:
    return {name: problem for lesson in lessons for name, problem in problems_of(lesson).items()}


def all_open_questions(lessons: Sequence[Lesson]) -> dict[str, OpenQuestion]:
    return {name: one for lesson in lessons for name, one in open_questions_of(lesson).items()}


def write_plan(
    path: Path, course: Course, name: str, request: Request, choices: bool, seed: int
) -> None:
    lessons = [lesson for lesson in course.lessons if lesson.name in request.lessons]
    offered = list(all_problems(lessons).values())
    chosen = choose(offered, request, random.Random(f"{seed} {name}"))
    title = name.replace("_", " ").replace("-", " ")
    text = render(
        "exam.toml",
        name=name,
        title=title[0].upper() + title[1:],
        choices=choices,
        chosen=chosen,
        others=[problem for problem in offered if problem not in chosen],
        open_questions=all_open_questions(lessons).values(),
    )
    files.write(path, text)


def choose(offered: Sequence[Problem], request: Request, rng: random.Random) -> list[Problem]:
    """Each next problem is from the lesson, and then of the kind, that has the fewest so far."""
    if not offered:
        raise UserError(f"There are no problems to work by hand in {', '.join(request.lessons)}.")
    if (request.problems or 0) > len(offered):
        raise UserError(f"These lessons have only {len(offered)} problems. Add a lesson.")
    wanted = request.problems or (len(offered) if request.minutes else USUAL_PROBLEMS)
    left, chosen = rng.sample(offered, len(offered)), list[Problem]()
    while len(chosen) < wanted:
        if request.minutes:
            spare = request.minutes - sum(problem.minutes for problem in chosen)
            left = [problem for problem in left if problem.minutes <= spare]
        if not left:
            break
        used = Counter(trait for problem in chosen for trait in (problem.lesson, problem.kind))
        chosen.append(min(left, key=lambda problem: (used[problem.lesson], used[problem.kind])))
        left.remove(chosen[-1])
    if not chosen:
        raise UserError(f"No problem of these lessons is as short as {request.minutes} minutes.")
    return sorted(chosen, key=offered.index)
