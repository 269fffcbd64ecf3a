"""An exercise's public and hidden cases: random draws from its spec, and a few chosen ones."""

import inspect
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from autograder.course import Lesson
from autograder.errors import UserError
from autograder.spec.chosen import SearchStep, chosen_cases
from autograder.spec.draws import Drawer, as_tried, distinct, smallest_first
from autograder.spec.exercise import SpecError, sentence, spec_of, where_is_spec
from autograder.spec.pairs import pairs, wrong_traces
from autograder.spec.uses import in_place, source_of_use
from helpers.judging import crashes
from helpers.judging.calling import Answer, CallOutcome, call_here, quietly
from helpers.judging.registry import name_of
from helpers.judging.suite import Behavior, Case, Mistake, Suite
from helpers.judging.using import definition
from helpers.judging.wire import plain
from helpers.limits import Limits
from helpers.running.timer import Timer

HIDDEN_PER_PUBLIC = 1.5
ORDINARY = "The result is the one that the docstring describes."


def public_suite(lesson: Lesson, name: str) -> Suite:
    """The public cases, with what the reference and each mistake make of them."""
    with _drawing(lesson, name):
        return _public_suite(lesson, name)


@contextmanager
def _drawing(lesson: Lesson, name: str) -> Iterator[None]:
    place = where_is_spec(lesson, name)
    try:
        with lesson.running(place), quietly():  # Many mistakes divide by zero on purpose.
            yield
    except SpecError as error:
        raise UserError(f"In {place}: {error}") from None


def _public_suite(lesson: Lesson, name: str) -> Suite:
    spec, reference = spec_of(lesson, name), lesson.reference(name)
    suite = Suite(
        name=name,
        lesson=lesson.name,
        section=lesson.section(name),
        parameters=list(inspect.signature(reference).parameters),
        points=lesson.points(name),
        hints=list(spec.hints),
        replaces=list(spec.replaces),
        patience=spec.patience,
        judgment_name=name_of(spec.judgment),
        picture_name=name_of(spec.picture) if spec.picture else None,
        behaviors=[
            Behavior(
                sentence(b.generate, "" if at else ORDINARY),
                b.weight,
                b.hidden is not None,
                b.ties,
                source_of_use(lesson, b.use, bool(spec.hidden)),
            )
            for at, b in enumerate(spec.behaviors)
        ],
        is_value=lesson.is_value(name),
        is_class=isinstance(reference, type),
        hidden=bool(spec.hidden),
        ignore=list(spec.ignore),
        tolerance=spec.tolerance,
        starts_from=spec.starts_from,
        signs=dict(spec.signs),
    )
    if suite.is_class and not all(behavior.use for behavior in suite.behaviors):
        raise SpecError(
            f"{name} is a class, so each behavior needs a `use`: a function that gets the class "
            "and the inputs, and returns what is to be judged."
        )
    suite.cases = _public_draws(drawer := Drawer(lesson, suite))
    if lesson.is_private:
        stored = json.dumps([[case.inputs, plain(case.expected)] for case in suite.cases])
        suite.has_tables = '{"pandas": ' in stored or '{"table": ' in stored
    # Chosen cases are often odd, so they come last: feedback shows the first case that fails.
    every_case = distinct(suite.cases + smallest_first(chosen_cases(drawer).public))
    suite.cases = sorted(every_case, key=lambda case: case.behavior)
    for label, answer in spec.mistakes.items():
        outcomes = outcomes_of(suite, answer)
        if label == spec.starts_from or not lesson.is_private:
            _require_that_it_runs(suite, answer, outcomes)
        wrong = wrong_traces(suite, dict(enumerate(outcomes)))
        if not wrong:
            raise SpecError(
                f"the mistake {label} is right on every public case. Add a behavior whose inputs "
                "show it, or delete it."
            )
        if label == spec.starts_from:
            _check_starter(suite, wrong)
        crashed = {at: crashes.signature(trace) for at, trace in wrong.items() if trace.error}
        crashed = crashed if lesson.is_private or _only_crashes(suite, wrong) else {}
        suite.mistakes.append(Mistake(label, sentence(answer), wrong, crashed))
    suite.pairs = list(pairs(suite, spec))
    return suite


def _only_crashes(suite: Suite, wrong: Mapping[int, CallOutcome]) -> bool:
    """Then no result tells it from other crashes. Most of our own mistakes need no more."""
    errors = {trace.error for at, trace in wrong.items() if suite.cases[at].behavior == 0}
    return bool(errors) and errors.isdisjoint({"", "ZeroDivisionError"})


def _public_draws(drawer: Drawer) -> list[Case]:
    """They show whether the reference changes its inputs, and whether that is all that it does."""
    suite, cases = drawer.suite, drawer.public()
    suite.may_change_input = bool(drawer.changed)
    results = defaultdict(list)
    for case in cases:
        results[case.use].append(case.expected)
    for use in (use for use, own in results.items() if all(result is None for result in own)):
        if use:
            raise SpecError(f"{definition(use).name} returns None. Have it return what is judged.")
        if not drawer.changed:
            raise SpecError(
                f"{suite.name} gives None and changes no input, so there is nothing to judge. If "
                "it prints, write `use=printed`, after `from autograder.spec import printed`."
            )
        given = suite.parameters[: max(len(case.inputs) for case in cases if not case.use)]
        changed = [name for at, name in enumerate(given) if at in drawer.changed]
        for behavior in suite.behaviors:
            behavior.use = behavior.use or in_place(suite.name, given, changed)
        return drawer.public()
    return cases


def _check_starter(suite: Suite, wrong: Iterable[int]) -> None:
    if suite.hidden or suite.is_value:
        raise SpecError("only a function that is not hidden can have a starter. Delete it.")
    if all(suite.cases[at].behavior for at in wrong):
        raise SpecError(
            "the starter passes the first behavior, and would earn marks as it is. Have that "
            "behavior's inputs show the flaw."
        )


def hidden_cases(lesson: Lesson, suite: Suite, seed: int) -> list[Case]:
    """The chosen cases, which every class gets, and fresh draws that only this seed gives."""
    if suite.is_only_read:
        return []
    with _drawing(lesson, suite.name):
        drawer, cases = Drawer(lesson, suite), list[Case]()
        chosen = chosen_cases(drawer).hidden
        for at, behavior in enumerate(drawer.spec.behaviors):
            own, fewest = [case for case in chosen if case.behavior == at], len(behavior.sizes)
            count = max(fewest, int(fewest * HIDDEN_PER_PUBLIC) - len(own))
            cases += [*drawer.fresh(at, seed, count), *own]
    return distinct(cases)


def fresh_cases(lesson: Lesson, suite: Suite, seed: int, per_size: int) -> list[Case]:
    """Random draws alone, by which an audit can judge the choice."""
    with _drawing(lesson, suite.name):
        drawer = Drawer(lesson, suite)
        return distinct(
            case
            for at, behavior in enumerate(drawer.spec.behaviors)
            for case in drawer.fresh(at, seed, per_size * len(behavior.sizes))
        )


def choice_of(lesson: Lesson, suite: Suite) -> list[SearchStep]:
    """What `build` stores, so that no class has to wait for the search."""
    with _drawing(lesson, suite.name):
        return chosen_cases(Drawer(lesson, suite)).steps


def outcomes_of(suite: Suite, answer: Answer) -> list[CallOutcome]:
    """Of a declared answer. Its errors read as if it had the exercise's name."""
    with Timer() as timer:
        limit = timer.limit(Limits.cpu_seconds * suite.patience)
        calls = call_here(as_tried(suite, answer), suite.cases, (), limit)
    if calls.fault:
        raise SpecError(
            f"{answer.__name__} is stopped before it ends ({calls.fault}), so nothing can be "
            "recognized by it. Have it return a result or raise an error, or delete it."
        )
    named = re.compile(rf"\b{re.escape(answer.__name__)}\b")
    return [each._replace(detail=named.sub(suite.name, each.detail)) for each in calls.outcomes]


def _require_that_it_runs(suite: Suite, answer: Answer, outcomes: list[CallOutcome]) -> None:
    try:
        if not suite.cases[0].use:
            inspect.signature(answer).bind(*suite.cases[0].inputs)
    except TypeError:
        raise SpecError(
            f"give {answer.__name__} the parameters ({', '.join(suite.parameters)})."
        ) from None
    if all(outcome.error == "NameError" for outcome in outcomes):
        raise SpecError(f"in {answer.__name__}, {outcomes[0].detail}. Define it above.")
