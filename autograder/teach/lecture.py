"""From an outline to the cells of a deck."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from autograder.course import Lesson
from autograder.teach import polls, problems
from autograder.teach.cells import cell, literal, notes
from autograder.teach.drawings import drawn_cell
from autograder.teach.excerpts import excerpts
from autograder.teach.outline import Drawing, Mention, Outline, Pause, Slide
from helpers.cells import METADATA_KEY, Cell
from helpers.problems.variant import Variant

QUESTIONS = ("quiz", "problem")  # Each makes two slides.
KINDS = ("figure", "table", "formula", "printed", *QUESTIONS)
MEASURED = re.compile(r"(?<![\d.])\d+\.\d+")
WORKED = re.compile(r"```.*?```|\$\$.+?\$\$|\$[^$\n]+\$|^\|[^\n]*", re.DOTALL | re.MULTILINE)


class Lecture:
    """All that a lesson offers to an outline."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.excerpts = lesson, excerpts(lesson)

    @cached_property
    def quizzes(self) -> dict[str, Any]:
        try:
            return self.lesson.catalog.quizzes(self.lesson.name)
        except FileNotFoundError:
            return {}

    def cells(self, outline: Outline) -> list[Cell]:
        """Those that follow the title slide."""
        made, clock = [], outline.opening.minutes
        for slide in outline.slides:
            clock += slide.minutes
            timing = f"**{slide.minutes:g} min, until minute {clock:g}.**"
            made += self._slide(slide, timing + " Optional." * slide.is_optional)
        return made

    def named(self, slide: Slide, mention: Mention) -> Any:
        """A cell, a quiz or a variant."""
        kind, name = mention.kind, mention.name
        if kind not in KINDS:
            raise slide.error(f"there is no @{kind}. There are @{', @'.join(KINDS)}.")
        offered: dict[str, Sequence[Any]]
        if kind == "quiz":
            offered = {key: [quiz] for key, quiz in self.quizzes.items()}
        elif kind == "problem":
            offered = dict(self.lesson.catalog.variants(self.lesson.name))
        else:
            offered = {
                key: found for (its_kind, key), found in self.excerpts.items() if its_kind == kind
            }
        if name not in offered:
            others = f"It has these: {', '.join(offered)}" if offered else "It has none at all"
            raise slide.error(f"{self.lesson.name} has no `@{kind} {name}`. {others}.")
        if mention.number > len(offered[name]):
            raise slide.error(f"`@{kind} {name}` has only {len(offered[name])} to choose from.")
        return offered[name][mention.number - 1]

    def _slide(self, slide: Slide, timing: str) -> list[Cell]:
        if question := _question(slide):
            named = self.named(slide, question)
            return (_poll if question.kind == "quiz" else _problem)(slide, named, timing)
        made, waits = [cell(f"## {slide.title}", "slide")], False
        for part in slide.parts:
            if not isinstance(part, Pause):
                made.append(shown := self._part(slide, part))
                shown["metadata"]["slideshow"] = {"slide_type": "fragment" if waits else "-"}
            waits = isinstance(part, Pause)
        return [*made, notes(timing, slide.notes)]

    def _part(self, slide: Slide, part: str | Mention | Drawing) -> Cell:
        if isinstance(part, str):
            return cell(part)
        if isinstance(part, Drawing):
            return drawn_cell(self.lesson, slide, part)
        metadata = {METADATA_KEY: {"steps": True}} if part.is_stepped else {}
        return self.named(slide, part) | {"metadata": metadata}


def title_slide(course_title: str, lesson: Lesson, outline: Outline | None) -> list[Cell]:
    lines = [f"# {literal(lesson.title)}", literal(lesson.question), f"*{literal(course_title)}*"]
    made = [cell("\n\n".join(filter(None, lines)), "slide", layout="title")]
    if not outline:
        return made
    total = sum(slide.minutes for slide in [outline.opening, *outline.slides])
    spare = sum(slide.minutes for slide in outline.slides if slide.is_optional)
    plan = f"The lecture takes {total:g} minutes, without any opening polls."
    plan += f" Skipping the slides whose notes say Optional saves {spare:g}." * bool(spare)
    return [*made, notes(f"**{outline.opening.minutes:g} min.**", outline.opening.notes, plan)]


def require_sound(lesson: Lesson, outline: Outline) -> None:
    """All that it names is there, and any decimal that it quotes is still the lesson's."""
    lecture = Lecture(lesson)
    said = [one["source"] for one in lesson.cells]
    said += [one["source"] for found in lecture.excerpts.values() for one in found]
    known = set(MEASURED.findall(" ".join([*said, str(lecture.quizzes)])))
    for slide in [outline.opening, *outline.slides]:
        _question(slide)
        for part in slide.parts:
            if isinstance(part, Mention):
                lecture.named(slide, part)
        words = [part for part in slide.parts if isinstance(part, str)]
        text = WORKED.sub("", "\n".join([slide.title, *words, slide.notes, slide.afterwards]))
        if unknown := [number for number in MEASURED.findall(text) if number not in known]:
            raise slide.error(
                f"{lesson.name} nowhere has the number {unknown[0]}. Let a figure or a table show "
                "it, or write it as a formula if it belongs to an example of your own."
            )


def _question(slide: Slide) -> Mention | None:
    asked = [part for part in slide.parts if isinstance(part, Mention) and part.kind in QUESTIONS]
    if asked and len(slide.parts) > 1:
        raise slide.error("a quiz or a problem fills its slide. Move the rest to another.")
    if slide.afterwards and not asked:
        raise slide.error("only a quiz or a problem has notes for `Afterwards:`.")
    return asked[0] if asked else None


def _poll(slide: Slide, quiz: dict[str, Any], timing: str) -> list[Cell]:
    choices = [
        polls.PollOption(literal(one["text"]), literal(one["why"]), one.get("right", False))
        for one in quiz["choices"]
    ]
    return [
        *polls.asking(literal(quiz["question"]), choices),
        notes(timing, slide.notes, polls.routine(choices)),
        *polls.explaining(slide.title, choices),
        notes("", slide.afterwards or "Ask someone who changed their vote to say why."),
    ]


def _problem(slide: Slide, variant: Variant, timing: str) -> list[Cell]:
    return [
        *problems.asking(variant),
        notes(timing, slide.notes, problems.answer(variant)),
        *problems.solving(slide.title, variant),
        notes("", slide.afterwards or "Go through the steps, and ask who got another answer."),
    ]
