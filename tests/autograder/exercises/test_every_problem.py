"""What holds of every problem. A new one is picked up by itself."""

import json
import re
from collections import Counter
from dataclasses import replace
from functools import wraps
from math import comb
from xml.etree import ElementTree

import numpy as np
import pytest

from autograder.course import ours
from autograder.spec import earlier
from autograder.spec.drawing import MARKERS
from autograder.spec.problem import ATTEMPTS, problems_of
from helpers.problems.marking import agree, mark
from helpers.problems.rendering import as_html, as_text, inline_text
from helpers.problems.variant import Variant
from tests.support import EVERY_LESSON

DRAWS = 400 if EVERY_LESSON else 40  # of each case
# Copying may pay 1 in (options) for a choice, and 1 in 10 for an open answer. The share of pairs
# that agree has a standard error of about 0.4 / DRAWS to 0.7 / DRAWS when the answers are evenly
# spread, and more when they are not. So this much more is allowed: 0.1 in CI, and 0.01 in full.
ALLOWANCE = 4 / DRAWS
SMALLEST_POOL = 100  # different variants of one case
NUMBER = re.compile(r"[−+-]?\d+(?:[.,]\d+)*")
DATUM = re.compile(rf"{NUMBER.pattern}|\b[A-Z]\b|`[^`]+`")
PROBLEMS = [it for lesson in ours().lessons for it in problems_of(lesson).values()]
LEAKED_PYTHON = re.compile(r"np\.\w+\(|Fraction\(|array\(|\bnan\b|\d\.\d{7}|\*\*|[_^]\{")


def test_names_and_titles_are_unique():
    assert len({it.name for it in PROBLEMS}) == len({it.title for it in PROBLEMS}) == len(PROBLEMS)


def test_the_problems_cover_the_lessons_and_ask_for_more_than_arithmetic():
    counts = Counter(int(it.lesson[:2]) for it in PROBLEMS)
    assert all(counts[number] >= (5 if number <= 7 else 3) for number in range(1, 13))
    assert sum(it.kind in ("read", "diagnose", "decide") for it in PROBLEMS) >= len(PROBLEMS) / 3


def test_lessons_show_only_problems_that_exist():
    for lesson in ours().lessons:
        sources = "\n".join(cell["source"] for cell in lesson.cells)
        assert set(re.findall(r'^problem\("(\w+)"', sources, re.M)) <= problems_of(lesson).keys()


def test_a_draw_avoids_the_variants_that_it_is_told_to():
    problem = PROBLEMS[0]
    stored = ours().lesson(problem.lesson).catalog.variants(problem.lesson)[problem.name]
    assert len(seen := {variant.fingerprint for variant in stored}) == 20
    assert problem.draw("practice", 0).fingerprint in seen
    assert problem.draw("practice", 0, avoid=seen).fingerprint not in seen


@pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: f"{problem.lesson[:2]}-{problem.name}")  # fmt: skip
def test_a_problem(problem):
    assert 1 <= problem.minutes <= 5
    cases = range(len(problem.cases)) or [None]
    by_case = [checked_draws(problem, case) for case in cases]
    assert len({variants[0].case for variants in by_case}) == len(cases)
    for case, variants in zip(cases, by_case):
        assert_equally_hard(variants)
        assert_copying_does_not_pay(variants)
        assert case is None or not problem.gives_away(case)


def checked_draws(problem, case):
    tries = Counter()
    counted = replace(problem, generate=wraps(problem.generate)(lambda rng, *given: tries.update([rng]) or problem.generate(rng, *given)))  # fmt: skip
    drawn = [next(counted.draws(("test", seed), (), case)) for seed in range(DRAWS)]
    # Far inside the limit, so that no student's paper runs out of attempts.
    assert max(tries.values()) < ATTEMPTS / 4, "Too many draws are thrown away."
    answers = {}
    for variant, question in drawn:
        story = as_text(variant.blocks + variant.steps)
        assert answers.setdefault(variant.fingerprint, said(variant)) == said(variant), story
        assert ends_in_the_answer(variant), f"The last step should end in {said(variant)}:\n{story}"
        assert_marked_rightly(variant, story)
        assert_others_agree(variant, question, story)
    variants = [variant for variant, _ in drawn]
    for variant in variants[: DRAWS // 5]:
        assert_well_formed(variant)
    assert problem.draw("test", 0, case=case) == variants[0]
    twins = share_of_pairs([variant.fingerprint for variant in variants])
    assert twins <= 1 / SMALLEST_POOL + 0.2 / DRAWS, "Too few variants. Vary the numbers more."
    return variants


def assert_equally_hard(variants):
    first = variants[0]
    for variant in variants:
        assert outline(variant) == outline(first), f"{as_text(first.blocks)}\n\n{as_text(variant.blocks)}"  # fmt: skip
    work = [len(DATUM.findall(as_text(variant.steps))) for variant in variants]
    assert max(work) <= 1.4 * min(work) + 4, "Some draws take many more steps than others."


def outline(variant):
    """All that is printed, but for the data: two draws of one case must agree in this."""
    values = len(variant.answer) if variant.form in ("numbers", "order") else None
    options = len(variant.labels), sorted(len(DATUM.findall(text)) for text in variant.choices)
    blocks = list(map(block_outline, variant.blocks))
    return variant.case, variant.form, variant.places, values, options, blocks


def block_outline(block):
    match block["type"]:
        case "table":
            headings = [*block["header"], *(row[0] for row in block["rows"])]
            return [len(row) for row in block["rows"]], wording(" ".join(headings))
        case "code":
            return sorted(len(line.split()) for line in block["text"].splitlines())
        case "figure":
            markers = sum(block["svg"].count(marker) for marker in MARKERS)
            return block["width"], markers, len(NUMBER.findall(block["alt"]))
    # In a numbered list of statements to judge, the statements are the data.
    return "a statement" if re.match(r"\*\*\d\.\*\* ", block["text"]) else wording(block["text"])


def wording(text):
    """Its words, with # for each number, label, word in backticks and word of a quoted sentence."""
    text = re.sub(r"“[^”]* [^”]*”", lambda quoted: "# " * len(quoted[0].split()), text)
    return sorted(re.findall(r"\w+|#", DATUM.sub("#", text)))


def assert_copying_does_not_pay(variants):
    guess = chance_of(variants[0])
    copied = copying_chance(variants)
    assert copied <= guess + ALLOWANCE, f"A neighbor's answer is right {copied:.0%} of the time."
    for guesses in ([variant.typed for variant in variants], map(said, variants)):
        best, wins = Counter(guesses).most_common(1)[0]
        limit = guess + 0.05 + 1.4 / DRAWS**0.5
        assert wins / DRAWS <= limit, f"Always answering {best} wins {wins} of {DRAWS}."


def copying_chance(variants):
    """That one draw's typed answer, or the text of its right option, is right for another draw."""
    keys = Counter((json.dumps(variant.answer), variant.tolerance) for variant in variants)
    parsed = [(json.loads(answer), tolerance, times) for (answer, tolerance), times in keys.items()]
    accepted = sum(
        times * copiers
        for answer, tolerance, times in parsed
        for copied, _, copiers in parsed
        if agree(variants[0].form, copied, answer, tolerance)
    )
    count = len(variants)
    return max((accepted - count) / (count * (count - 1)), share_of_pairs(list(map(said, variants))))  # fmt: skip


def share_of_pairs(values):
    """That are equal."""
    return sum(comb(times, 2) for times in Counter(values).values()) / comb(len(values), 2)


def said(variant):
    return inline_text(variant.lettered.get(variant.typed, variant.typed))


def chance_of(variant):
    options = {"choice": len(variant.choices), "name": len(variant.labels)}
    return 1 / options.get(variant.form, 10)


def ends_in_the_answer(variant):
    last = as_text(variant.steps[-1:])
    if variant.form == "choice":
        return said(variant).lower().rstrip(".") in last.lower()
    if variant.form in ("number", "numbers"):
        ending = re.findall(r"[−-]?\d+(?:\.\d+)?(?:/\d+)?", last)[-np.size(variant.answer) :]
        return mark(variant, ", ".join(ending)).outcome == "right"
    endings = (
        last[start:] for start in reversed(range(len(last))) if last[start - 1 : start] in " "
    )
    return any(mark(variant, ending).outcome == "right" for ending in endings)


def assert_marked_rightly(variant, story):
    assert mark(variant, variant.typed).outcome == "right", story
    assert len({slip.name for slip in variant.slips}) == len(variant.slips), story
    for slip in variant.slips:
        assert mark(variant, slip.typed).slip == slip.name, story
    if variant.form in ("number", "numbers"):
        rounded = ", ".join(f"{x:.{variant.places}f}" for x in np.ravel(variant.answer))
        assert mark(variant, rounded).outcome == "right", story
        assert not variant.places or np.abs(variant.answer).max() == 0 or np.abs(variant.answer).max() > 4 * variant.tolerance, f"Ask for more places:\n{story}"  # fmt: skip


def assert_others_agree(variant, question, story):
    assert question.check or question.call, "Give a `check` that finds the answer another way."
    others = [question.check()] if question.check else []
    if question.call:
        arguments = [np.array(it) if isinstance(given, np.ndarray) else it for it, given in zip(variant.arguments, question.call[1:])]  # fmt: skip
        others.append(getattr(earlier, variant.exercise)(*arguments))
    for other in others:
        assert agree(variant.form, question.answer.stored(other), variant.answer, 1e-6), story


def assert_well_formed(variant):
    assert Variant.from_json(json.loads(json.dumps(variant.to_json(), allow_nan=False))) == variant
    assert len(set(variant.choices)) == len(variant.choices)
    assert all(len(choice) > 1 or choice.isdigit() for choice in variant.choices), "Use `Name`."
    blocks = variant.blocks + variant.steps
    prose = as_text(block for block in blocks if block["type"] != "code")
    prose += " ".join(inline_text(slip.message) for slip in variant.slips)
    assert not LEAKED_PYTHON.search(prose), prose
    assert as_html(blocks)
    for block in blocks:
        if block["type"] == "table":
            assert len({len(row) for row in [block["header"], *block["rows"]] if row}) == 1
        if block["type"] == "figure":
            ElementTree.fromstring(block["svg"])
            assert len(block["svg"]) < 8000 and len(block["alt"]) > 30
