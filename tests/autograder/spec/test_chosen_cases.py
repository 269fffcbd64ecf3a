"""A wrong answer that fails only on a rare input passes under no seed, and a right one under all."""

import textwrap
import warnings

import nbformat
import pytest

from autograder.build import markup, outputs
from autograder.course import Course, ours
from autograder.spec import chosen, pool, search
from autograder.spec.cases import choice_of, fresh_cases, hidden_cases, public_suite
from autograder.spec.draws import Drawer
from autograder.spec.exercise import spec_of
from helpers.judging.calling import call_here, quietly
from helpers.limits import Limits
from helpers.running.answers import ExerciseTests, judge_function
from helpers.running.timer import Timer
from tests.support import EVERY_LESSON

SEEDS = range(10)
SETUP = 'import bisect\nimport numpy as np\nfrom helpers import begin, check\nbegin("hw")'
# By signature: the reference, a generator's result, and more of the spec.
HOMEWORK = {
    "slot(x, items)": (
        "return bisect.bisect_left(items, x)",
        "int(rng.integers(150)), sorted(rng.integers(150, size=size).tolist())",
        "",
    ),
    "runner_up(scores)": (
        "return sorted(scores)[-2]",
        "(rng.integers(500, size=size + 1).tolist(),)",
        "",
    ),
    "merged(left, right)": (
        "return sorted(left + right)",
        "tuple(sorted(rng.integers(200, size=rng.integers(1, size + 2) * (rng.random() > 0.01)).tolist()) for _ in 'ab')",
        "",
    ),
    "postage(grams)": (
        "return 2 if grams <= 250 else 5",
        "(int(rng.integers(200, 400)),)",
        "@exercise.mistake\ndef free_at_333(grams):\n    'No.'\n    return 0 if grams == 333 else postage(grams)",
    ),
    "digits(n)": (  # One mutant never ends, and another fills the memory.
        "width = [0]\nwhile len(width) <= n:\n    width = width * 10\nreturn len(str(len(width))) - 1",
        "(int(rng.integers(2, 300)),)",
        "",
    ),
    "affordable(prices, budget)": (  # A total that equals the budget does so only up to rounding.
        "return bool(sum(prices) <= budget)",
        "(rng.integers(1, 99, size=size + 1) / 10.01).tolist(), int(rng.integers(1, 99 * size)) / 10.01",
        "",
    ),
    "winner(votes)": (  # Nothing says who wins a tie.
        "return votes.index(max(votes))",
        "(rng.integers(1500, size=size + 1).tolist(),)",
        "@exercise.alternative\ndef by_sorting(votes):\n    return sorted(range(len(votes)), key=votes.__getitem__)[-1]",
    ),
}


def below(x, items):
    return sum(item < x for item in items)


# None is a declared mistake, or a mutant of its reference.
UNFORESEEN = {
    "x is the last item": ("slot", lambda x, items: len(items) if x >= items[-1] else below(x, items)),
    "x is the first item": ("slot", lambda x, items: 1 if x == items[0] else below(x, items)),
    "x is repeated": ("slot", lambda x, items: below(x, items) + max(items.count(x) - 1, 0)),
    "the best is tied": ("runner_up", lambda scores: sorted(set(scores))[-2]),
    "the best is last": ("runner_up", lambda s: max(s[:-2]) if s[-1] > s[-2] > max(s[:-2]) else sorted(s)[-2]),
    "left is empty": ("merged", lambda left, right: sorted(left + right) if left else []),
    "right is empty": ("merged", lambda left, right: sorted(left + right[:-1] + [right[-1]])),
    "both end alike": ("merged", lambda a, b: sorted(a + b)[: -1 if a[-1:] == b[-1:] else None]),
}  # fmt: skip


def write_course(root, homework):
    cells = [SETUP]
    for signature, (body, drawn, more) in homework.items():
        solution = textwrap.indent(f"### BEGIN SOLUTION\n{body}\n### END SOLUTION", "    ")
        spec = "from autograder.spec import Exercise\nexercise = Exercise()\n@exercise.behavior()"
        cells += [f"def {signature}:\n{solution}", f"{spec}\ndef usual(rng, size): return {drawn}\n{more}"]  # fmt: skip
    (root / "solutions").mkdir(exist_ok=True)
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbformat.write(notebook, root / "solutions/hw.ipynb")
    (root / "course.toml").write_text('title = "T"\n[[lesson]]\nname = "hw"')
    markup.tidy(Course.read(root).find("hw"))
    return Course.read(root).find("hw")


def build(root):
    course = Course.read(root)
    return outputs.write(outputs.generate(course, course.lessons), force=False)


@pytest.fixture(scope="module")
def smaller_pools():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pool, "MOST_DRAWS", 1024)
        yield


@pytest.fixture(scope="module")
def lesson(tmp_path_factory, smaller_pools):
    lesson = write_course(root := tmp_path_factory.mktemp("course"), HOMEWORK)
    build(root)
    return lesson


@pytest.fixture
def searches(monkeypatch):
    """The names of the steps that are searched, as by a process that has searched nothing yet."""
    made = []

    def noting(step):
        return lambda *given: (made.append(step.__name__), step(*given))

    steps = [(parts, list(map(noting, its))) for parts, its in chosen.STEPS]
    monkeypatch.setattr(chosen, "STEPS", steps)
    monkeypatch.setattr(chosen, "_searched", {})
    return made


def fails(suite, cases, answer):
    outcomes = call_here(answer, cases, ()).outcomes
    return not all(suite.is_right(c, suite.trace(c, each)) for c, each in zip(cases, outcomes))


def assert_always_caught(lesson, name, answer):
    """By `check`, and by the hidden cases alone."""
    suite = lesson.suites[name]
    assert not judge_function(ExerciseTests(suite), answer, Limits()).passed
    assert all(fails(suite, hidden_cases(lesson, suite, seed), answer) for seed in SEEDS)


@pytest.mark.parametrize("fault", UNFORESEEN)
def test_an_unforeseen_fault_is_caught_though_random_draws_miss_it(lesson, fault):
    name, answer = UNFORESEEN[fault]
    suite = lesson.suites[name]
    assert not all(fails(suite, fresh_cases(lesson, suite, seed, 2), answer) for seed in SEEDS)
    assert_always_caught(lesson, name, answer)


def test_a_rare_mutant_and_a_rare_mistake_are_caught(lesson):
    assert_always_caught(lesson, "postage", lambda grams: 2 if grams < 250 else 5)
    assert_always_caught(lesson, "postage", lambda grams: 2 if grams <= 251 else 5)
    assert_always_caught(lesson, "postage", spec_of(lesson, "postage").mistakes["free-at-333"])
    assert_always_caught(lesson, "digits", lambda n: len(str(n - 1)))


def chosen_for(lesson, name):
    return chosen.chosen_cases(chosen.Drawer(lesson, lesson.suites[name]))


def test_no_case_is_chosen_for_a_rounding_error(lesson):
    def is_near_tie(case):
        return sum(case.arguments[0]) == pytest.approx(case.arguments[1])

    assert any(map(is_near_tie, fresh_cases(lesson, lesson.suites["affordable"], 0, 200)))
    public, hidden, _ = chosen_for(lesson, "affordable")
    assert public and hidden and not any(map(is_near_tie, public + hidden))


def test_no_case_is_chosen_that_an_alternative_fails_and_the_author_is_told(lesson):
    public, hidden, steps = chosen_for(lesson, "winner")
    alternative = spec_of(lesson, "winner").alternatives["by-sorting"]
    assert hidden and not fails(lesson.suites["winner"], public + hidden, alternative)
    assert "its alternative by_sorting fails on ([" in steps[-1].doubts[0]


def test_each_seed_has_inputs_of_its_own(lesson):
    first, again, other = (
        [repr(case.inputs) for case in hidden_cases(lesson, lesson.suites["slot"], seed)]
        for seed in (1, 1, 2)
    )
    assert first == again and len(set(first) - set(other)) >= 12


def test_a_search_is_made_only_for_code_that_has_changed(tmp_path, searches, smaller_pools):
    def rebuilt(drawn, more):
        searches.clear(), chosen._searched.clear()
        write_course(
            tmp_path, {"half(n)": ("return n // 2", f"(int(rng.integers({drawn})),)", more)}
        )
        build(tmp_path)
        return searches

    mistake = "@exercise.mistake\ndef whole(n):\n    '{}'\n    return n"
    assert search.kill_mutants.__name__ in rebuilt(99, "")
    assert rebuilt(99, mistake.format("Halve it.")) == [search.kill_mistakes.__name__]
    assert rebuilt(99, mistake.format("Take half.")) == []
    assert search.kill_mutants.__name__ in rebuilt(999, mistake.format("Take half."))


@pytest.mark.parametrize("damage", [lambda text: "", lambda text: text.replace("[0,", "[0,1")])
def test_without_a_sound_store_the_same_cases_are_found_again(lesson, searches, damage, monkeypatch, tmp_path):  # fmt: skip
    suite = lesson.suites["slot"]
    stored = [case.inputs for case in hidden_cases(lesson, suite, 3)]
    assert not searches
    (tmp_path / "store").write_text(damage(chosen.chosen_path(lesson).read_text()))
    monkeypatch.setattr(chosen, "chosen_path", lambda _: tmp_path / "store")
    assert [case.inputs for case in hidden_cases(lesson, suite, 3)] == stored and searches


def stops_probing(order):
    def answer(query, X, planes, index, k, radius):
        own = sum(int(side > 0) << at for at, side in enumerate((planes @ query)[::-1]))
        rows = []
        for code in order(sorted(index), own):
            if (code ^ own).bit_count() <= radius and len(rows) < k:
                rows += index[code]
        return sorted(rows, key=lambda i: (round(-X[i] @ query / (X[i] @ X[i]) ** 0.5, 9), i))[:k]

    return answer


@pytest.mark.parametrize(
    "order",
    [
        lambda codes, own: codes,
        lambda codes, own: sorted(codes, key=lambda code: (code ^ own).bit_count()),
        lambda codes, own: sorted(codes, key=lambda code: ((code ^ own).bit_count(), code ^ own)),
    ],
)
def test_a_search_that_stops_at_k_candidates_is_caught(order):
    lesson, answer = ours().find("12"), stops_probing(order)
    assert_always_caught(lesson, "approximate_neighbors", answer)
    suite = lesson.suites["approximate_neighbors"]
    assert not fails(suite, [case for case in suite.cases if case.behavior == 1], answer)


@pytest.mark.parametrize("looks_at", [0, 1])
def test_a_bootstrap_that_skips_resamples_of_one_class_is_caught(looks_at):
    def answer(y_true, y_pred, metric, n_resamples, level, rng):
        samples = rng.integers(len(y_true), size=(n_resamples, len(y_true)))
        mixed = [rows for rows in samples if len(set((y_true, y_pred)[looks_at][rows])) > 1]
        scores = sorted(metric(y_true[rows], y_pred[rows]) for rows in mixed) or [0.0]
        cut = int(len(scores) * (1 - level) / 2)
        return scores[cut], scores[-1 - cut]

    assert_always_caught(ours().find("6"), "bootstrap_interval", answer)


def fair_draws_that_fail(lesson, suite, answer):
    with quietly(), Timer() as timer:
        draws = pool.Pool(Drawer(lesson, suite), timer)
        every = (draw for at in range(len(suite.behaviors)) for draw in draws.cases(at))
        return [at for at, case in every if fails(suite, [case], answer) and draws.is_fair(at)]


@pytest.mark.parametrize("number", range(18) if EVERY_LESSON else [1, 12])
def test_our_choice_is_stored_and_its_hidden_cases_catch_every_mistake(number, searches):
    lesson = ours().find(str(number))
    for name, suite in lesson.suites.items():
        assert not [step.doubts for step in choice_of(lesson, suite) if step.doubts]
        if not suite.behaviors[0].estimated:
            for label, mistake in spec_of(lesson, name).mistakes.items():
                if not fails(suite, chosen_for(lesson, name).hidden, mistake):
                    # Only inputs that hang on rounding tell it, and the search chooses none.
                    assert not fair_draws_that_fail(lesson, suite, mistake), (name, label)
                    assert fails(suite, suite.cases, mistake), (name, label)
    assert not searches


@pytest.mark.parametrize("name", ["accuracy", "precision"])
def test_mistakes_that_divide_by_zero_warn_nobody_and_keep_their_cause(name):
    with warnings.catch_warnings(record=True, action="always") as caught:
        suite = public_suite(ours().lesson("01_evaluation_metrics"), name)
    assert not caught
    causes = {trace.cause for mistake in suite.mistakes for trace in mistake.traces.values()}
    assert "zero_division" in causes
