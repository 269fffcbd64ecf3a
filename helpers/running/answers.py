"""Judge the answers in a notebook's code, or a function in this process."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from helpers.judging.calling import Calls, call_here, quietly
from helpers.judging.kinds import Kind, Trait
from helpers.judging.suite import Case, Suite
from helpers.judging.verdict import Verdict, add_hidden, judge
from helpers.judging.withholding import UNSET, read_value
from helpers.limits import HIDDEN_TIME_FACTOR, Limits
from helpers.running.answer_code import AnswerCode, AnswerRunner
from helpers.running.obstacles import find_obstacle
from helpers.running.program import Program, Selection
from helpers.running.statements import parse_cell
from helpers.running.timer import Timer

# How an answer ends when something that it needs is not there.
STUMBLES = (Kind.MISSING, Kind.UNDEFINED, Kind.NEEDS, Kind.UNAVAILABLE)
NOTHING_TO_RETRY = (Kind.PASSED, Kind.MISSING, Kind.UNDEFINED, Kind.SYNTAX, Kind.NEWER)


class ExerciseTests:
    """An exercise's public cases and, for the grader, its hidden ones."""

    def __init__(self, suite: Suite, hidden: Sequence[Case] = ()) -> None:
        self.suite, self.hidden = suite, hidden

    @cached_property
    def public_inputs(self) -> bytes:
        return json.dumps([case.sent for case in self.suite.cases]).encode()

    @cached_property
    def hidden_inputs(self) -> bytes:
        return json.dumps([case.sent for case in self.hidden]).encode()


def judge_function(tests: ExerciseTests, answer: Any, limits: Limits) -> Verdict:
    """For `check` and for stock nbgrader, where the answer lives in our own process."""
    suite, seconds = tests.suite, limits.cpu_seconds * tests.suite.patience
    if suite.is_only_read or (suite.is_value and answer is UNSET):
        return judge(suite, Calls.from_json(read_value(answer).to_json()))
    if not callable(answer) and not suite.is_value:
        return judge(suite, Calls([], Kind.MISSING))
    with Timer() as timer:
        calls = call_here(answer, suite.cases, suite.replaces, timer.limit(seconds))
        with quietly():
            verdict = judge(suite, calls)
        if not tests.hidden or verdict.share == 0:
            return verdict
        limit = timer.limit(seconds * HIDDEN_TIME_FACTOR)
        calls = call_here(answer, tests.hidden, suite.replaces, limit)
    with quietly():
        return add_hidden(suite, verdict, tests.hidden, calls)


def judge_with_references(
    runner: AnswerRunner,
    program: Program,
    tests: Mapping[str, ExerciseTests],
    references: Mapping[str, list[str]],
) -> dict[str, Verdict]:
    """One mistake costs marks once: a failed answer is tried again with working earlier ones.

    `references` holds the statements of those that we have.
    """
    verdicts = judge_program(runner, program, tests)
    wrong: list[str] = []
    for name, first in verdicts.items():
        if first.kind not in NOTHING_TO_RETRY and (lent := program.calls(name, wrong)):
            working = {other: references[other] for other in lent}
            second = judge_program(runner, program, {name: tests[name]}, working)[name]
            has_changed = (second.kind, second.fingerprint) != (first.kind, first.fingerprint)
            if second.share > first.share or (has_changed and second.share == first.share):
                # No example, since this run had our reference code, which it could quote.
                verdicts[name] = replace(second, lent=lent, example=None)
        if not verdicts[name].passed and name in references:
            wrong.append(name)
    return verdicts


def judge_program(
    runner: AnswerRunner,
    program: Program,
    tests: Mapping[str, ExerciseTests],
    lent: Mapping[str, list[str]] = {},
) -> dict[str, Verdict]:
    """Each answer from its slice or, if that fails, in whichever other way does best."""
    runner.modules = program.files
    sliced = [AnswerCode(test.suite, program.needed_by(name), lent) for name, test in tests.items()]
    verdicts = _judge_answers(runner, sliced, tests, program)
    untried = {
        name: _other_ways(program, tests[name].suite, verdict)
        for name, verdict in verdicts.items()
        if verdict.kind not in (Kind.UNSTARTED, Kind.UNSET, Kind.SYNTAX)
    }
    while answers := [
        AnswerCode(tests[name].suite, selection.statements, lent, selection.in_order)
        for name, selections in untried.items()
        if not verdicts[name].passed and (selection := next(selections, None))
    ]:
        again = _judge_answers(runner, answers, tests, program)
        for answer in answers:
            first, second = verdicts[answer.suite.name], again[answer.suite.name]
            # A run in order is the truer, so it may also say better what is wrong.
            says_more = answer.in_order and (first.kind in STUMBLES or first.kind.has(Trait.RAISES))
            says_more &= not first.share and second.kind is not Kind.DIED
            if second.passed or second.share > first.share or says_more:
                verdicts[answer.suite.name] = second
    return verdicts


def _other_ways(program: Program, suite: Suite, failed: Verdict) -> Iterator[Selection]:
    # Experiments reuse a name such as `model`. For a plain value, that would be a second guess.
    checked = program.checked_by_name_in(suite.name) if suite.is_a_model else None
    if (earlier := program.needed_by(suite.name, checked)) != program.needed_by(suite.name):
        yield Selection(earlier)
    yield from program.selections(suite.name, suite.is_value, failed.kind in STUMBLES)


def _judge_answers(
    runner: AnswerRunner,
    answers: Sequence[AnswerCode],
    tests: Mapping[str, ExerciseTests],
    program: Program,
) -> dict[str, Verdict]:
    """All public cases come first, so nothing that we quote can carry a hidden input."""
    verdicts = {}
    runner.imports |= {name for answer in answers for s in answer.statements for name in s.imports}
    runner.imports |= {"pandas" for answer in answers if answer.suite.has_tables}
    uses = (parse_cell(b.use) for answer in answers for b in answer.suite.behaviors)
    runner.imports |= {name for use in uses for s in use.statements for name in s.imports}
    obstacles = {}
    for answer in answers:
        name = answer.suite.name
        calls = runner.run(answer, tests[name].public_inputs, len(answer.suite.cases))
        verdicts[name] = judge(answer.suite, calls)
        if not verdicts[name].passed:
            obstacles[name] = find_obstacle(name, calls, runner, program)
    for answer in answers:
        name = answer.suite.name
        hidden = tests[name].hidden
        if hidden and verdicts[name].share:
            calls = runner.run(answer, tests[name].hidden_inputs, len(hidden), HIDDEN_TIME_FACTOR)
            verdicts[name] = add_hidden(answer.suite, verdicts[name], hidden, calls)
        if obstacle := obstacles.get(name):
            verdicts[name] = obstacle.explaining(verdicts[name])
    runner.stop()
    return verdicts
