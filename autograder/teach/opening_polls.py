"""A class's misconceptions as polls, each on the smallest public input that shows it."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Any

from autograder import files
from autograder.markup import fenced
from autograder.teach import polls
from autograder.teach.cells import cell, literal, notes
from autograder.teach.misconceptions import Misconception
from autograder.teach.polls import PollOption
from helpers.cells import Cell
from helpers.judging.calling import CallOutcome
from helpers.judging.wording import describe_functions, show

POLLS, MINUTES, CHOICES = 3, 3, 3
COLUMNS, ROWS = 72, 10  # of a slide, for an input and its choices in the smallest text
FEW_ROWS = 4  # of an input that only illustrates
ROUNDED_TO = 3  # significant digits


@dataclass
class Poll:
    question: str
    lead: str  # Markdown
    given: str  # the input
    choices: list[PollOption]  # the right one, and then the class's
    plain: list[str]  # the choices, as they look

    @property
    def rows(self) -> int:
        """Short choices stand side by side."""
        heights = [_rows(text) for text in self.plain]
        widths = [max(map(len, text.splitlines() or [""])) + 8 for text in self.plain]
        stacked = sum(heights) + len(heights) // 2
        return _rows(self.given) + (max(heights) if sum(widths) <= COLUMNS else stacked)


@dataclass
class Opening:
    cells: list[Cell] = field(default_factory=list)
    asked: list[Misconception] = field(default_factory=list)
    passed_over: list[Misconception] = field(default_factory=list)  # No small input shows these.


def opening_polls(misconceptions: Iterable[Misconception]) -> Opening:
    opening = Opening()
    for held in misconceptions:
        if not (poll := poll_on(held)):
            opening.passed_over.append(held)
            continue
        opening.cells += slides_of(held, poll)
        opening.asked.append(held)
        if len(opening.asked) == POLLS:
            break
    return opening


def poll_on(held: Misconception) -> Poll | None:
    ask = _on_promises if held.suite.by_properties else _on_results
    fitting = [poll for at in held.mistake.traces for poll in ask(held, at) if poll.rows <= ROWS]

    def effort(poll: Poll) -> tuple[bool, float]:
        return not poll.given, len(poll.given + "".join(poll.plain[:2])) / len(poll.choices)

    return min(fitting, key=effort, default=None)


def slides_of(held: Misconception, poll: Poll) -> list[Cell]:
    choices = sorted(poll.choices, key=lambda one: files.short_hash([poll.given, one.text]))
    percent = f"{held.made_by / held.hand_ins:.0%}"
    if held.suite.by_properties:
        title = f"{percent} of the class broke this promise"
    else:
        letter = ascii_uppercase[choices.index(poll.choices[1])]
        title = f"{percent} of the class wrote code that gives {letter}"
    given = [cell(fenced(poll.given))] if poll.given else []
    source = f"This is from {literal(held.lesson_title)}. {literal(held.docstring)}"
    count = f"{held.made_by} of {held.hand_ins} hand-ins made the mistake `{held.mistake.name}`."
    advice = "Work an example at the board, and ask where the right and the wrong way part."
    return [
        *polls.asking(poll.question, choices, cell(poll.lead), *given),
        notes(f"**{MINUTES} min.**", source, polls.routine(choices)),
        *polls.explaining(title, choices, *given),
        notes(count, f"They were told: {literal(held.mistake.message)}", advice),
    ]


def _on_results(held: Misconception, at: int) -> Iterator[Poll]:
    """The choices are the right result, and those of this mistake and of another."""
    suite, case = held.suite, held.suite.cases[at]
    if case.is_random or not suite.is_right(case, CallOutcome(case.expected)):
        return  # What is expected of it is no single result.
    right, theirs = _result(CallOutcome(case.expected)), _result(held.mistake.traces[at])
    others = [_result(one.traces[at]) for one in suite.mistakes if at in one.traces]
    # A result of the right form tempts more than an error does.
    others.sort(key=lambda text: (text.startswith("raises"), abs(len(text) - len(right))))
    texts = list(dict.fromkeys([right, theirs, *others]))[:CHOICES]
    lead = literal(held.docstring.partition("\n\n")[0])
    choices = [
        PollOption(_as_code(text), literal(held.mistake.message) * (text == theirs), text == right)
        for text in texts
    ]
    for count in range(2, len(texts) + 1) if right != theirs else ():
        question = f"What should `{suite.name}` return here?"
        yield Poll(question, lead, _given(held, at), choices[:count], texts[:count])


def _on_promises(held: Misconception, at: int) -> Iterator[Poll]:
    """Where many results are right, the choices are properties, of which the mistake breaks one."""
    suite, traces = held.suite, held.mistake.traces
    form, *others = sentences = suite.judgment.sentences()
    if traces[at].error or form in traces[at].value:
        return  # Its other properties were never tried.
    kept = [name for name in others if all(name not in (t.value or ()) for t in traces.values())]
    texts = [sentences[name] for name in [traces[at].value[0], *kept][:CHOICES]]
    choices = [PollOption(literal(text), "", text == texts[0]) for text in texts]
    question = f"Which promise of `{suite.name}` did this answer break?"
    lead, given = f"Its author was told: “{literal(held.mistake.message)}”", _given(held, at)
    if kept:
        yield Poll(question, lead, given if _rows(given) <= FEW_ROWS else "", choices, texts)


def _given(held: Misconception, at: int) -> str:
    arguments, lines = held.suite.cases[at].arguments, []
    shown = dict(zip(held.suite.parameters, map(show, arguments)))
    for name, text in (shown | {k: v for k, v in held.defaults.items() if k not in shown}).items():
        text = _wrapped(_without_point_zero(text), COLUMNS - len(name) - 4)
        if text != name:  # as for `rng`
            lines.append(f"{name} = " + text.replace("\n", "\n" + " " * (len(name) + 3)))
    return "\n".join([*lines, *(f"# {said}" for said in describe_functions(arguments))])


def _wrapped(text: str, width: int) -> str:
    """A matrix gets a line for each row, unless it has many or they are only pairs."""
    rows = re.split(r"(?<=\],) (?=\[)", text)
    if 2 < len(rows) <= ROWS // 2 and rows[0].count(",") > 2:
        return "\n ".join(rows)
    if "\n" in text:  # a table
        return text
    lines = [""]
    for item in rows if len(rows) > 1 else re.split(r"(?<=,) ", text):
        if lines[-1] and len(lines[-1] + item) >= width:
            lines.append("")
        lines[-1] += f" {item}"
    return "\n".join(lines).lstrip()


def _result(outcome: CallOutcome) -> str:
    if outcome.error:
        return f"raises {outcome.error}"
    return _without_point_zero(show(_rounded(outcome.value)))


def _without_point_zero(text: str) -> str:
    """A 2.0 among whole numbers would stand out. Quoted text is left as it is."""
    return re.sub(r"""('[^']*'|"[^"]*")|(?<=\d)\.0(?!\d)""", lambda found: found[1] or "", text)


def _rounded(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_rounded, value))
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, float):
        return float(f"{value:.{ROUNDED_TO}g}") if abs(value) < 10 else round(value, 2)
    return value


def _as_code(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`*", text))))
    lines = (re.sub("^ | (?= )", "\N{NO-BREAK SPACE}", line) for line in text.splitlines())
    return "<br>".join(f"{fence} {line} {fence}" for line in lines)


def _rows(text: str) -> int:
    """A value that `show` cut short fits no slide."""
    if "…" in text:
        return ROWS + 1
    return sum(math.ceil(max(len(line), 1) / COLUMNS) for line in text.splitlines())
