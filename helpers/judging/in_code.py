"""Find the line of a wrong answer that shows a slip."""

import ast
from collections.abc import Iterator, Sequence

from helpers.judging import arguments, habits, suspicions
from helpers.judging.calling import Calls
from helpers.judging.kinds import Kind
from helpers.judging.reading import Function, parsed
from helpers.judging.slips import Finding
from helpers.judging.suite import Suite


def slip_in_code(suite: Suite, calls: Calls, failed: Sequence[int]) -> Finding | None:
    """`failed` lists the failures of one behavior."""
    try:
        return next(_slips(suite, calls, failed), None)
    except RecursionError:  # An expression can be nested more deeply than we can follow.
        return None


def words_in_code(calls: Calls) -> set[str]:
    """Of the answer and its helpers, but not of earlier exercises, which have docstrings."""
    functions = [parsed(source) for source in calls.sources]
    return {
        word
        for place, function in enumerate(functions)
        if function and (place == 0 or not ast.get_docstring(function.tree))
        for word in function.words()
    }


def _slips(suite: Suite, calls: Calls, failed: Sequence[int]) -> Iterator[Finding]:
    def slips(kind: Kind, function: Function, nodes: Iterator[ast.AST]) -> Iterator[Finding]:
        return (Finding(kind, failed[0], line=function.line(node)) for node in nodes)

    answer, *others = [parsed(source) for source in calls.sources or [""]]
    functions = [function for function in (answer, *others) if function]
    for kind, check in habits.CHECKS.items():
        for function in functions:
            yield from slips(kind, function, check(function))
    answer = None if suite.behaviors[0].use else answer  # The inputs are not its arguments.
    inputs = [case.arguments for case in suite.cases if case.behavior == 0]
    if answer:
        yield from slips(Kind.SORTED_ALONE, answer, arguments.sorted_alone(answer, inputs))
        yield from slips(Kind.ZERO_ONE_LABELS, answer, arguments.zero_one_labels(answer, inputs))
    cases, outcomes = [suite.cases[at] for at in failed], [calls.outcomes[at] for at in failed]
    failures = suspicions.Failures(
        cases, [outcome.value for outcome in outcomes], suite.behaviors[cases[0].behavior].sentence
    )
    for function in functions:
        for kind, suspicion in suspicions.CHECKS.items():
            yield from slips(kind, function, suspicion(function, failures))
    if answer and any(result is not None for result in failures.results):
        for position in arguments.unused(answer, inputs):
            yield Finding(Kind.UNUSED_ARGUMENT, failed[0], suite.parameters[position])
