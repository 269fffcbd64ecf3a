"""Problems to work by hand: one by name, or a mixed round of review. They earn no marks."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from helpers.cells import is_untouched
from helpers.notebook import cards
from helpers.notebook.answer_box import AnswerBox
from helpers.notebook.attempts import REVIEW, Drill, Round, VariantAttempt, last_shown, note_shown
from helpers.notebook.session import current
from helpers.problems.record import PracticeRecord
from helpers.problems.variant import Variant

# By the call that shows each, such as ("fill_the_matrix", None). Running it again reuses the box,
# so that a page which is reloaded from an older save cannot show an older question.
_boxes: dict[tuple[str, object], AnswerBox] = {}
_doubted: set[tuple[str, str]] = set()  # cells and their answers, since a question was last shown


def problem(name: str, answer: Any = None, variant: int | None = None) -> None:
    """Show a problem to work by hand. Where there is no box to type in, pass `answer`."""
    if not (variants := _variants(name := str(name))):
        known = ", ".join(current.catalog.variants(current.lesson)) if current.lesson else ""
        cards.say("No such problem", f"This lesson has: {known}." if known else "Try `review()`.")
        return
    if variant is not None and (not isinstance(variant, int) or variant < 1):
        cards.say("`variant` is a whole number, from 1 up.")
        return
    record = _record()
    _, shown = last_shown(record, name)
    unanswered = max(shown, record.answered(name) + 1)
    if answer is None:
        _show((name, variant), Drill(VariantAttempt(record, variants, variant or unanswered)))
        return
    on_screen = [box.problems.attempt for box in _boxes_of(name) if box.problems.attempt]
    number = variant or shown or unanswered
    attempt = next((each for each in on_screen if each.number == number), None)
    attempt = attempt or VariantAttempt(record, variants, number)
    if variant:
        _mark(attempt, _as_typed(answer))
    elif len({each.number for each in on_screen}) > 1 or (not shown and number > 1):
        advice = f"If they are the ones below, run `{attempt.call}`."
        _leave_unmarked(attempt, "It is not clear which numbers this answer is for.", advice)
    elif not _is_left_over(attempt, _as_typed(answer)):
        _mark(attempt, _as_typed(answer))
        note_shown(record, name, attempt)
    for box in _boxes_of(name):
        box.redraw()


def review(*lessons: int | str, answer: Any = None) -> None:
    """Deal a mixed round from the lessons begun, or from those given, as in `review(1, 2)`.

    Where there is no box to type in, pass `answer`: it is marked, and the next problem follows.
    """
    built = current.catalog
    offered = [name for name in built.lessons() if built.variants(name)]
    wanted = [[name for name in offered if _means(given, name)] for given in lessons]
    if not offered or not all(wanted):
        cards.say("No problems there", f"Lessons with problems: {', '.join(offered) or 'none'}.")
        return
    if answer is not None and _answer_review(_as_typed(answer)):
        return
    chosen = [name for name in offered if [name] in wanted] or list(filter(_is_begun, offered))
    dealt = Round(_record(), [built.variants(name) for name in chosen or offered[:1]])
    _show((REVIEW, lessons), dealt)


def _answer_review(typed: str) -> bool:
    """Mark the question that review showed last. Returns whether a question is on the screen."""
    name, number = shown = last_shown(_record(), REVIEW)
    for box in _boxes_of(REVIEW):
        if (attempt := box.problems.attempt) and (attempt.name, attempt.number) == shown:
            if not _is_left_over(attempt, typed) and _mark(attempt, typed):
                box.problems.move_on(typed)
                box.show()
            box.redraw()
            return True
    if not _boxes_of(REVIEW) and (variants := _variants(name)):
        # The round went with its kernel, and its last question is still to be seen.
        attempt = VariantAttempt(_record(), variants, number, lead="Review")
        return _is_left_over(attempt, typed) or not _mark(attempt, typed)
    cards.say("Not marked", "No question of a round was waiting. Here is a new round.")
    return False


def _mark(attempt: VariantAttempt, typed: str) -> bool:
    """The verdict comes under its own question. Returns whether the answer could be read."""
    cards.show_card(cards.joined(attempt.question(), attempt.respond(typed)))
    if attempt.was_right is not None and (cell := _running_cell()):
        note_shown(_record(), f"{typed} in {cell}", attempt)
    return attempt.was_right is not None


def _is_left_over(attempt: VariantAttempt, typed: str) -> bool:
    """Running a notebook again deals new numbers, and passes the answers to the old ones."""
    cell = _running_cell()
    name, number = last_shown(_record(), f"{typed} in {cell}")
    if not name or (name, number) == (attempt.name, attempt.number) or (cell, typed) in _doubted:
        _doubted.discard((cell, typed))
        return False
    _doubted.add((cell, typed))
    advice = "If it is also your answer to the one below, run this cell once more."
    _leave_unmarked(attempt, "This cell gave the same answer to an earlier question.", advice)
    return True


def _leave_unmarked(attempt: VariantAttempt, *reasons: str) -> None:
    cards.show_card(cards.joined(cards.message("Not marked", *reasons), attempt.question()))


def _running_cell() -> str:
    request = getattr(get_ipython(), "parent_header", {})
    return str(request.get("metadata", {}).get("cellId", ""))


def _show(call: tuple[str, object], problems: Drill | Round) -> None:
    box = _boxes.setdefault(call, AnswerBox(problems))
    box.problems = problems
    _doubted.clear()
    box.show()


def _boxes_of(place: str) -> list[AnswerBox]:
    return [box for (shown_in, _), box in _boxes.items() if shown_in == place]


def _variants(name: str) -> list[Variant]:
    lessons = [current.lesson] * bool(current.lesson) + current.catalog.lessons()
    return next(filter(None, (current.catalog.variants(one).get(name) for one in lessons)), [])


def _means(given: int | str, lesson: str) -> bool:
    return str(given).zfill(2) in (lesson, lesson.partition("_")[0])


def _is_begun(lesson: str) -> bool:
    if lesson == current.lesson or current.catalog.variants(lesson).keys() & _record().read():
        return True
    copies = (_record().folder / "notebooks").glob(f"{lesson}*.ipynb")
    return not all(map(is_untouched, copies))


def _as_typed(answer: Any) -> str:
    answer = answer.tolist() if hasattr(answer, "tolist") else answer
    if isinstance(answer, str) or not isinstance(answer, Iterable):
        return str(answer)
    is_nested = any(isinstance(part, list | tuple | set) for part in answer)
    return (" | " if is_nested else ", ").join(map(_as_typed, answer)) or "none"


@cache
def _record() -> PracticeRecord:
    here = Path.cwd()
    return PracticeRecord(here.parent if here.name == "notebooks" else here)
