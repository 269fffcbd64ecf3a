"""Recognize a known mistake by its outputs. A wrong name is worse than none."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from helpers.judging import combining, crashes
from helpers.judging.calling import CallOutcome
from helpers.judging.comparisons import MALFORMED, close
from helpers.judging.containers import poured
from helpers.judging.kinds import Kind
from helpers.judging.slips import (
    ROUNDINGS,
    Finding,
    input_types,
    is_broken,
    is_rounded,
    is_truncated,
    is_uniform,
    numbers,
)
from helpers.judging.suite import Mistake, Suite

LEAST_WITNESSES = 3  # wrong results in common, where the others are explained away


@dataclass
class PublicResults:
    """What an answer made of each public case."""

    suite: Suite
    traces: Sequence[CallOutcome]
    right: Sequence[bool]
    sorts_unstably: bool

    def cases(self, behavior: int) -> list[int]:
        return [at for at in self.traced() if self.suite.cases[at].behavior == behavior]

    def traced(self) -> list[int]:
        return [at for at in range(len(self.suite.cases)) if at not in self.suite.untraced]

    def suspects(self, behavior: int) -> list[Mistake]:
        """The mistakes that show in this behavior, and in no earlier one that the answer passes.

        Answers that merely raise one type of error on ordinary input need have nothing in common.
        """
        cases = self.suite.cases
        failed = {case.behavior for case, ok in zip(cases, self.right) if not ok}
        return [
            mistake
            for mistake in self.suite.mistakes
            if all(
                cases[at].behavior in failed or cases[at].behavior > behavior
                for at in mistake.traces
            )
            and (behavior == 0 or cases[min(mistake.traces)].behavior > 0)
            and any(
                cases[at].behavior == behavior
                and (
                    behavior > 0
                    or at in mistake.crashes
                    or known.error in ("", "ZeroDivisionError")
                )
                for at, known in mistake.traces.items()
            )
        ]

    def agrees(self, at: int, mistake: Mistake) -> bool:
        known, trace = mistake.traces.get(at), self.traces[at]
        if known is None:
            return self.right[at]
        if _is_unguarded(known):
            # That raises with Python's numbers and gives nan with NumPy's. A nan that the answer
            # chose to return is another matter.
            at_an_edge = self.suite.cases[at].behavior > 0
            if at_an_edge or trace.error or known.error or not _is_unguarded(trace):
                return _is_unguarded(trace)
        elif trace.error and at in mistake.crashes:
            return crashes.signature(trace) == mistake.crashes[at]
        elif trace.error or known.error:
            return (trace.error, trace.cause) == (known.error, known.cause)
        if self.suite.same(self.suite.cases[at], trace.value, known.value):
            return True
        try:  # A judgment may refuse a malformed value even when compared with itself.
            return close(trace.value, known.value, absolute=0.0)
        except OverflowError:
            return False

    def result(self, at: int, mistake: Mistake) -> CallOutcome:
        expected = [] if self.suite.by_properties else self.suite.cases[at].expected
        return mistake.traces.get(at, CallOutcome(expected))


def exactly(evidence: PublicResults, behavior: int) -> Finding | None:
    """The one mistake that acts like the answer up to this behavior. Later ones break ties."""
    cases = evidence.suite.cases
    matches = [
        mistake
        for mistake in evidence.suspects(behavior)
        if all(evidence.agrees(at, mistake) for at in evidence.cases(behavior))
        and all(evidence.right[at] != (at in mistake.traces) for at in evidence.suite.untraced)
        and all(
            evidence.agrees(at, mistake) for at in mistake.traces if cases[at].behavior < behavior
        )
    ]
    if is_uniform([evidence.traces[at] for at in evidence.cases(0)]):
        matches = [m for m in matches if all(evidence.agrees(at, m) for at in evidence.traced())]
    return _likeliest(evidence, matches, behavior)


def _likeliest(evidence: PublicResults, matches: list[Mistake], behavior: int) -> Finding | None:
    scores = [sum(evidence.agrees(at, match) for at in evidence.traced()) for match in matches]
    best = [match for match, score in zip(matches, scores) if score == max(scores)]
    is_clear = len({match.message for match in best}) == 1
    return _shown(evidence, best[:1], behavior) if is_clear else None


def by_its_words(evidence: PublicResults, behavior: int, words: set[str]) -> Finding | None:
    """A variant that comes in too many forms to record, and whose code gives it away."""

    def is_signed(mistake: Mistake) -> bool:
        signs = evidence.suite.signs.get(mistake.name, "").split()
        return not words.isdisjoint(signs) and all(f"-{word}" not in signs for word in words)

    signed = [mistake for mistake in evidence.suspects(behavior) if is_signed(mistake)]
    fails_here = not all(evidence.right[at] for at in evidence.cases(behavior))
    return _shown(evidence, signed[:1], behavior) if signed and fails_here else None


def beside_another_slip(evidence: PublicResults, behavior: int) -> Finding | None:
    """A mistake whose outputs are disturbed by a small slip, or by a second known mistake."""
    suspects, cases = evidence.suspects(behavior), evidence.cases(behavior)
    traces = [] if evidence.suite.by_properties else [evidence.traces[at] for at in cases]
    if evidence.suite.by_properties and behavior > 0:
        # Which cases show a slip at an edge can hang on chance, or on a solver's whims.
        alike = [m for m in suspects if _breaks_the_same(evidence, m, cases)]
        if len(alike) == 1:
            return _shown(evidence, alike, behavior)
    if traces and (is_uniform(traces) or all(trace == traces[0] for trace in traces)):
        return None
    matches = [mistake for mistake in suspects if _but_for_small_slips(evidence, mistake, cases)]
    if match := _likeliest(evidence, matches, behavior):
        return match
    pairs = list(_declared_pairs(evidence, behavior)) or [
        pair for two in combinations(suspects, 2) for pair in _together(evidence, *two, cases)
    ]
    if pairs and all(pair in (pairs[0], pairs[0][::-1]) for pair in pairs):
        return _shown(evidence, pairs[0], behavior)
    certain = [mistake for mistake in suspects if all(mistake in pair for pair in pairs)]
    return _shown(evidence, certain, behavior) if pairs and len(certain) == 1 else None


def _breaks_the_same(evidence: PublicResults, mistake: Mistake, cases: Sequence[int]) -> bool:
    ours = [evidence.traces[at] for at in cases]
    theirs = [evidence.result(at, mistake) for at in cases]
    if any(trace.error for trace in (*ours, *theirs)):
        return False
    return {name for t in ours for name in t.value} == {name for t in theirs for name in t.value}


def _declared_pairs(evidence: PublicResults, behavior: int) -> Iterator[list[Mistake]]:
    known = {mistake.name: mistake for mistake in evidence.suite.mistakes}
    for pair in evidence.suite.pairs:
        if evidence.suite.cases[pair.cases[0]].behavior == behavior and _but_for_small_slips(
            evidence, Mistake(pair.first, "", pair.traces), pair.cases
        ):
            yield [known[pair.first], known[pair.second]]


def _shown(evidence: PublicResults, mistakes: list[Mistake], behavior: int) -> Finding:
    failed = [at for at in evidence.cases(behavior) if not evidence.right[at]]

    def rank(at: int) -> tuple[bool, bool]:
        return at in mistakes[0].traces, evidence.agrees(at, mistakes[0])

    return Finding(Kind.MISTAKE, max(failed, key=rank), mistakes[0].message, mistakes=mistakes)


def _is_unguarded(trace: CallOutcome) -> bool:
    return trace.cause in (Kind.ZERO_DIVISION, Kind.OUT_OF_DOMAIN) and is_broken(trace)


def _but_for_small_slips(evidence: PublicResults, mistake: Mistake, cases: Sequence[int]) -> bool:
    """Set aside a guard that only one of them has, and look past types, rounding and ties."""
    witnesses, zeroed, fractional = 0, set(), set()
    for at in cases:
        trace, known = evidence.traces[at], evidence.result(at, mistake)
        if trace.cause is Kind.INTEGER_ARRAY or _is_unguarded(trace) or _is_unguarded(known):
            continue
        if any(number % 1 for number in numbers(trace.value)):
            fractional.add(input_types(evidence.suite.cases[at]))
        elif trace.value == 0 and not evidence.agrees(at, mistake):
            zeroed.add(input_types(evidence.suite.cases[at]))
        if evidence.agrees(at, mistake):
            witnesses += at in mistake.traces and not known.error
        elif not (trace.error or known.error) and _blurred(trace.value, known.value):
            is_telling = not _blurred(trace.value, evidence.suite.cases[at].expected)
            witnesses += at in mistake.traces and is_telling and any(numbers(trace.value))
        elif not (evidence.sorts_unstably and _has_a_few_swaps(trace.value, known.value)):
            return False
    # Truncation goes by type. Zeros among fractions, for inputs of one type, are something else.
    return not zeroed & fractional and witnesses >= LEAST_WITNESSES


def _has_a_few_swaps(got: object, known: object) -> bool:
    if not (isinstance(got, list) and isinstance(known, list) and len(got) == len(known)):
        return False
    return all(type(item) in (int, str) for item in known) and (
        3 * sum(ours != theirs for ours, theirs in zip(got, known)) <= len(known)
    )


def _blurred(got: object, known: object) -> bool:
    try:
        got = poured(got, known, [])
        return (
            close(got, known)
            or is_truncated(got, known)
            or any(is_rounded(got, known, decimals) for decimals in ROUNDINGS[1:])
        )
    except MALFORMED:
        return False


def _together(
    evidence: PublicResults, one: Mistake, other: Mistake, cases: Sequence[int]
) -> Iterator[list[Mistake]]:
    """The two, with the more important first, if the answer does what both would do at once."""
    rows = [
        (
            evidence.traces[at].value,
            evidence.result(at, one).value,
            evidence.result(at, other).value,
            evidence.suite.cases[at].expected,
        )
        for at in cases
        if not any(
            map(is_broken, (evidence.traces[at], *(evidence.result(at, m) for m in (one, other))))
        )
    ]
    if evidence.suite.by_properties:
        if len(rows) == len(cases) and combining.breaks_both(rows):
            yield _ranked(evidence, [one, other], cases)
    elif all(evidence.agrees(at, one if at in one.traces else other) for at in cases) and not any(
        at in one.traces and at in other.traces for at in cases
    ):
        yield _ranked(evidence, [one, other], cases)
    elif 2 * len(rows) <= len(cases):
        return
    elif combining.compounds(rows):
        yield _ranked(evidence, [one, other], cases)
    elif combining.reshapes(rows):
        yield [one, other]
    elif combining.reshapes([(got, b, a, expected) for got, a, b, expected in rows]):
        yield [other, one]


def _ranked(evidence: PublicResults, two: list[Mistake], cases: Sequence[int]) -> list[Mistake]:
    """A wrong constant factor matters least. Otherwise the one that spoils more numbers leads."""

    def importance(mistake: Mistake) -> tuple[bool, int]:
        spoiled = [
            got / wanted if wanted else math.inf
            for at in cases
            for got, wanted in zip(
                numbers(evidence.result(at, mistake).value),
                numbers(evidence.suite.cases[at].expected),
            )
            if not close(got, wanted)
        ]
        is_factor = all(ratio < math.inf and close(ratio, spoiled[0]) for ratio in spoiled)
        return not is_factor, len(spoiled)

    return two if evidence.suite.by_properties else sorted(two, key=importance, reverse=True)
