"""`check`, `hint` and `progress`: the public checks, on the functions in the live kernel."""

from helpers.judging.kinds import Kind
from helpers.judging.suite import Suite
from helpers.judging.verdict import Verdict
from helpers.notebook import cards
from helpers.notebook.feedback import broken_earlier, check_card, hint_card
from helpers.notebook.locating import locate
from helpers.notebook.points import without_points
from helpers.notebook.session import current, find_suite, grading_mode, live_answer, notebook_names
from helpers.running.answers import ExerciseTests, judge_function


def live_verdict(suite: Suite, answer: object) -> Verdict:
    return judge_function(ExerciseTests(suite), answer, current.catalog.limits())


def is_borrowed(name: str, answer: object) -> bool:
    return name in current.borrowed and current.borrowed[name] is answer


def check(exercise: object) -> None:
    """Try your function on the public examples and say what, if anything, is wrong."""
    if grading_mode() == "autograde" or (suite := exercise_named(exercise, "check")) is None:
        return
    answer = live_answer(exercise) if isinstance(exercise, str) else exercise
    if not callable(answer) and not suite.is_value:
        noun = "class" if suite.is_class else "function"
        advice = f"`{suite.name}` is not a {noun} just now. Run the cell that defines it."
        _refuse("Nothing to check", advice)
        return
    verdict = live_verdict(suite, answer)
    broken = "" if verdict.passed or verdict.is_untried else _broken_earlier(suite, answer)
    named = f'"{suite.name}"' if suite.is_value else suite.name
    card = check_card(suite, verdict, f"`hint({named})`", broken)
    if is_borrowed(suite.name, answer):
        lines = ["This is the worked solution, so it earns no marks."]
        card.update(tone="neutral", title=f"↪ {suite.name}: borrowed", lines=lines, footer="")
    cards.show("check", **card)
    if grading_mode() == "validate" and not verdict.passed:
        raise AssertionError(f"{suite.name}: {verdict.message}")


def hint(exercise: object) -> None:
    """Show a hint. Each further call adds a stronger one."""
    if grading_mode() or (suite := exercise_named(exercise, "hint")) is None:
        return
    if not suite.hints:
        cards.say(f"{suite.name} has no hints")
        return
    shown = min(current.hints_shown.get(suite.name, 0) + 1, len(suite.hints))
    current.hints_shown[suite.name] = shown
    if shown < len(suite.hints):
        closing = "Run this cell again for the next hint."
    else:
        closing = f"Still stuck? `solution({suite.name})` works it through, if your copy may."
    cards.show("message", **hint_card(suite, shown, closing))


def progress() -> None:
    """Show which of this lesson's exercises pass."""
    if grading_mode() or not has_begun():
        return
    found = locate()
    spared = without_points(current.catalog, current.lesson, found.copy if found else None)
    states = {name: _state(suite) for name, suite in current.suites.items()}
    rows = [
        (mark, name, f"{state} (no points in your class)" if name in spared else state)
        for name, (mark, state) in states.items()
    ]
    counted = [state for name, (_, state) in states.items() if name not in spared]
    passed = sum(state in ("passed", "form only") for state in counted)
    tone = "good" if passed == len(counted) else "neutral"
    cards.show("progress", tone=tone, title=f"{passed} of {len(counted)} exercises pass", rows=rows)


def _state(suite: Suite) -> tuple[str, str]:
    """A sign, and words."""
    if is_borrowed(suite.name, answer := live_answer(suite.name)):
        return "↪", "borrowed"
    if suite.name not in notebook_names():
        return "○", "its cell has not run in this kernel"
    if (verdict := live_verdict(suite, answer)).passed:
        return ("◐", "form only") if suite.form_only else ("✓", "passed")
    if verdict.kind is Kind.WAITING:
        return "○", f"waiting for {verdict.detail}"
    return ("○", "not started") if verdict.is_untried else ("✗", "not yet")


def has_begun() -> bool:
    if not current.lesson:
        cards.say("No lesson has begun", "Run the setup cell at the top of the notebook first.")
    return bool(current.lesson)


def exercise_named(exercise: object, command: str) -> Suite | None:
    suite = find_suite(exercise)
    if suite is None:
        names = list(current.suites) if current.lesson else ["precision"]
        advice = f"Give the function itself, without calling it, as in `{command}({names[0]})`."
        _refuse("That is not one of the exercises", advice)
    return suite


def _refuse(title: str, advice: str) -> None:
    cards.say(title, advice)
    if grading_mode() == "validate":
        raise AssertionError(advice)


def _broken_earlier(suite: Suite, answer: object) -> str:
    lesson = current.catalog.suites(suite.lesson).values()
    return broken_earlier(
        suite, answer, lesson, lambda one: live_verdict(one, live_answer(one.name))
    )
