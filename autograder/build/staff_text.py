"""Tell text that is meant for staff, a model answer or a rubric, however its label is spelled."""

import re

ANSWER = r"(?:model|sample|suggested|reference|expected|example) (?:answer|solution)s?|answer key"
RUBRIC = (
    r"(?:(?:marking|grading|scoring) )?rubrics?|(?:mark|marking|grading|scoring) schemes?"
    r"|(?:marking|grading|scoring) (?:guide|notes|criteria)"
)
LABEL = rf"(?:(?P<answer>{ANSWER})|(?P<rubric>{RUBRIC}))"
DECORATION = r"(?:<[^<>\n]*>|[^\w\n]|_)*"
# A label is set off from what follows it, unlike the same words in a sentence.
SET_OFF = r"(?: for (?:\w+ ){0,2}\w+)?[ \t]*(?:[.:,(\[*_<–—]|-\s|\d|$)"
OPENING = re.compile(rf"\s*{DECORATION}{LABEL}{SET_OFF}", re.IGNORECASE | re.MULTILINE)
ANYWHERE = re.compile(
    rf"^{DECORATION}(?:{ANSWER}|{RUBRIC}){SET_OFF}"  # at the start of a line
    rf"|(?:\*\*|__|<b>|<strong>|<!-- *)(?:{ANSWER}|{RUBRIC}){SET_OFF}"
    rf"|(?:[.?!#] *)(?:{ANSWER}|{RUBRIC})(?: \([^)\n]*\))?:"
    r"|BEGIN[ _]+MARK[ _]+SCHEME",  # nbgrader's marker
    re.IGNORECASE | re.MULTILINE,
)


def opens_with(text: str) -> str | None:
    """The kind of label that it starts with, if any: "answer" or "rubric"."""
    found = OPENING.match(text)
    return found.lastgroup if found else None


def label_in(text: str) -> str:
    """The first label of either kind, as it is spelled there. Empty if there is none."""
    return (
        re.sub(r"<[^<>]*>|[^\w ]|_", "", found[0]).strip()
        if (found := ANYWHERE.search(text))
        else ""
    )
