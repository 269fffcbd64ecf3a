"""Written answers that share long runs of words which few others have."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from autograder.term.evidence import Question
from autograder.term.standing import Standing

RUN = 5  # words
LEAST_RUNS = 8  # so that a short answer, which many write alike, is never listed
SHARED = 0.7  # of the shorter answer's runs
MOST_SHARING = 12  # A run that more answers have is a stock phrase.
# Those who work apart write a plot's code alike, and it prints the same.
LISTING = re.compile(r"^(`{3,})(?:python|text)\n.*?^\1$", re.DOTALL | re.MULTILINE)


def alike_prose(
    hand_ins: Sequence[Standing], questions: Sequence[Question]
) -> Iterator[tuple[Question, list[Standing]]]:
    for question in (question for question in questions if question.is_by_hand):
        given = _runs(question.prompt)
        copies: dict[frozenset[str], list[Standing]] = defaultdict(list)
        for standing in hand_ins:
            if len(runs := _runs(standing.marks[question.name].answer.text) - given) >= LEAST_RUNS:
                copies[runs].append(standing)
        for texts in _linked(list(copies)):
            if len(standings := [one for runs in texts for one in copies[runs]]) > 1:
                yield question, standings


def _runs(text: str) -> frozenset[str]:
    words = re.findall(r"\w+", LISTING.sub("", text).casefold())
    return frozenset(" ".join(words[at : at + RUN]) for at in range(len(words) - RUN + 1))


def _linked(texts: list[frozenset[str]]) -> list[list[frozenset[str]]]:
    """The texts in groups, within which each is much like some other."""
    having = defaultdict(list)
    for at, runs in enumerate(texts):
        for run in runs:
            having[run].append(at)
    rare = (places for places in having.values() if len(places) <= MOST_SHARING)
    shared = Counter(pair for places in rare for pair in combinations(places, 2))
    groups = [[at] for at in range(len(texts))]  # Members of one group share one list.
    for (first, second), count in shared.items():
        is_alike = count >= SHARED * min(len(texts[first]), len(texts[second]))
        if is_alike and groups[first] is not groups[second]:
            joined = groups[first] + groups[second]
            for at in joined:
                groups[at] = joined
    return [[texts[at] for at in group] for at, group in enumerate(groups) if at == min(group)]
