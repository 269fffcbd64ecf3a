"""What the cards of a check and of a hint say. The site runs this too, so it needs no IPython."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any

from helpers.judging.kinds import Kind, Trait
from helpers.judging.reading import names_in
from helpers.judging.suite import Suite
from helpers.judging.verdict import Verdict
from helpers.judging.wording import count


def check_card(suite: Suite, verdict: Verdict, hint: str, broken: str = "") -> dict[str, Any]:
    """The fields of the card `check`. `hint` names what the student uses to get a hint."""
    lines, footer = [verdict.message, *verdict.notes], f"{hint} says more."
    if verdict.passed and suite.form_only:
        tone, title, footer = "neutral", f"◐ {suite.name}: the form is right", ""
        lines = ["Whether the result is right, you learn after handing in."]
    elif verdict.passed and suite.is_value:
        tone, title, footer, lines = "good", f"✓ {suite.name}: passed", "", []
    elif verdict.passed:
        tone, title, footer = "good", f"✓ {suite.name}: passed", ""
        lines = verdict.notes or [f"Right on all {count(len(suite.cases), 'example')}."]
    elif verdict.is_untried:
        state = "waiting" if verdict.kind is Kind.WAITING else "not started"
        tone, title, footer = "neutral", f"○ {suite.name}: {state}", f"{hint} gives a nudge."
    else:
        tone, title = "bad", f"✗ {suite.name}: not yet"
        if broken:
            lines = [f"It calls `{broken}`, which does not pass its own check. Mend that first."]
    footer = footer if suite.hints else ""
    return {"tone": tone, "title": title, "verdict": verdict, "lines": lines, "footer": footer}


def hint_card(suite: Suite, shown: int, *closing: str) -> dict[str, Any]:
    """The fields of the card `message`, with the first `shown` hints."""
    lines = [f"{number}. {text}" for number, text in enumerate(suite.hints[:shown], start=1)]
    title = f"{suite.name}: hint {shown} of {len(suite.hints)}"
    return {"tone": "ask", "title": title, "lines": [*lines, *closing], "code": ""}


def broken_earlier(
    suite: Suite, answer: object, lesson: Iterable[Suite], verdict_of: Callable[[Suite], Verdict]
) -> str:
    """The first earlier exercise of the lesson that this answer calls and that is wrong."""
    own = vars(answer).values() if isinstance(answer, type) else [answer]
    codes = (getattr(inspect.unwrap(part), "__code__", None) for part in own if callable(part))
    called = {name for code in codes if code for name in names_in(code)}
    for earlier in lesson:
        if earlier.name == suite.name:
            break
        if earlier.name in called:
            verdict = verdict_of(earlier)
            if not verdict.passed and not verdict.kind.has(Trait.HARMLESS):
                return earlier.name
    return ""
