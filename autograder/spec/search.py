"""Search the pool for the few cases that catch what a handful of random draws would miss."""

import json
import math
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias

from autograder import files
from autograder.spec.coincidences import coincidences, is_basic
from autograder.spec.draws import Place
from autograder.spec.mutants import mutants
from autograder.spec.pool import Pool, passes
from helpers.judging.calling import Calls
from helpers.judging.suite import Case
from helpers.limits import Limits
from helpers.running.answer_code import AnswerCode
from helpers.running.processes import fresh_process
from helpers.running.program import Program
from helpers.running.runner import Runner

WrongAnswer: TypeAlias = Callable[[Sequence[Case]], Calls]
Goals: TypeAlias = dict[Place, set[Any]]  # what each draw would cover

MOST_FOR_COINCIDENCES = 36
DRAWS_PER_CHOICE = 32  # A small pool means slow cases, so that few may be added.
# Lesser coincidences fill an exercise up to so many cases. An author's gets more than ours, since
# no corpus of answers has tried its generators.
ROOM_IN_OURS, ROOM_IN_PRIVATE = 22, 48
SURE = 0.01  # Fresh draws may be left to cover what they miss less often than this.
BATCH = 64
MUTANT_SECONDS, MUTANT_SLOWNESS = 0.5, 20  # for one batch: at least so long, or so many references


@dataclass
class Found:
    """The public and the hidden cases each get one of every kind, and seldom the same one."""

    public: list[Place]
    hidden: list[Place]


def cover_coincidences(pool: Pool, found: Found) -> None:
    """First the basic facts, then the others, and then the facts in their combinations."""
    behaviors = range(len(pool.suite.behaviors))
    cases = {place: case for at in behaviors for place, case in pool.cases(at)}
    combined: Goals = {place: coincidences(pool.suite, case) for place, case in cases.items()}
    single: Goals = {place: _one_by_one(shown) for place, shown in combined.items()}
    basic: Goals = {place: {g for g in shown if is_basic(*g)} for place, shown in single.items()}
    every: Goals = {place: single[place] | combined[place] for place in cases}
    rates = [_rates([every[place] for place in cases if place.behavior == at]) for at in behaviors]
    edges = _edges(rates)
    # An answer that fails an ordinary case earns nothing, so an edge stays with its own behavior.
    places = [place for place in cases if place.behavior or not basic[place] & edges]
    texts = {place: json.dumps(cases[place].inputs) for place in places}
    most = min(MOST_FOR_COINCIDENCES, len(cases) // DRAWS_PER_CHOICE)

    def choose(covered: set[Any], room: int) -> list[Place]:
        chosen = list[Place]()
        room = 0 if pool.public[0].is_random else min(room, most)  # Each is many calls.
        for goals, limit in ((basic, most), (single, room), (combined, room)):
            covered = covered.union(*(every[place] for place in chosen))
            ordered = {place: goals[place] for place in places}
            chosen += _cover(pool, ordered, covered, limit - len(chosen))
        return chosen

    room = (ROOM_IN_PRIVATE if pool.drawer.lesson.is_private else ROOM_IN_OURS) - len(pool.public)
    places.sort(key=lambda place: (len(texts[place]), -place.behavior))
    shown = set[Any]().union(*(coincidences(pool.suite, case) for case in pool.public))
    found.public += choose(shown | _one_by_one(shown), room)
    known = {json.dumps(case.inputs) for case in _public_cases(pool, found)}
    places.sort(key=lambda place: (texts[place] in known, -place.behavior, place.number))
    # Hidden ones take the place of fresh draws, so these cost nothing.
    found.hidden += choose(_sure(pool, rates), max(room, len(pool.public) // 3))


def _one_by_one(shown: set[Any]) -> set[Any]:
    return {(about, fact) for about, facts in shown for fact in facts}


def _rates(draws: list[set[Any]]) -> dict[Any, float]:
    counts = Counter(goal for goals in draws for goal in goals)
    return {goal: count / len(draws) for goal, count in counts.items()}


def _edges(rates: list[dict[Any, float]]) -> set[Any]:
    """What the ordinary behavior seldom draws, and another one often does."""
    ordinary, *others = rates
    return {
        goal
        for other in others
        for goal, rate in other.items()
        if rate > max(0.3, 10 * ordinary.get(goal, 0))
    }


def _sure(pool: Pool, rates: list[dict[Any, float]]) -> set[Any]:
    counts = [len(behavior.sizes) for behavior in pool.drawer.spec.behaviors]
    return {
        goal
        for goal in set[Any]().union(*rates)
        if math.prod((1 - rate.get(goal, 0)) ** n for rate, n in zip(rates, counts)) < SURE
    }


def _cover(pool: Pool, goals: Goals, covered: set[Any], most: int) -> list[Place]:
    """Each time, the first of the fair draws that add the most."""
    chosen = list[Place]()
    while len(chosen) < most:
        goals = {place: left for place, shown in goals.items() if (left := shown - covered)}
        best = next(filter(pool.is_fair, sorted(goals, key=lambda p: -len(goals[p]))), None)
        if best is None:
            break
        chosen.append(best)
        covered = goals[best]
    return chosen


def kill_mistakes(pool: Pool, found: Found) -> None:
    for mistake in pool.drawer.spec.mistakes.values():
        _kill(pool, found, partial(pool.call, mistake))


def kill_mutants(pool: Pool, found: Found) -> None:
    """They run in a process of their own, as one may never end, or may fill the memory."""
    lesson, suite = pool.drawer.lesson, pool.suite
    above = lesson.program.cells[: len(lesson.cells_above(suite.name))]

    def run(source: str, seconds: float, cases: Sequence[Case]) -> Calls:
        statements = Program([*above, source]).needed_by(suite.name)
        inputs = json.dumps([case.sent for case in cases]).encode()
        runner.fatal.clear()
        factor = seconds / runner.limits.cpu_seconds / suite.patience
        return runner.run(AnswerCode(suite, statements), inputs, len(cases), factor)

    started = time.process_time()
    pool.call(pool.drawer.reference, pool.public)
    usual = (time.process_time() - started) / len(pool.public) * BATCH
    seconds = max(MUTANT_SECONDS, MUTANT_SLOWNESS * usual)
    with TemporaryDirectory() as folder:
        for name, path in lesson.listed_files().items():
            files.write(folder / name, path.read_bytes())
        with Runner(fresh_process, Limits(), files=Path(folder)) as runner:
            for mutant in mutants(lesson.answer(suite.name)):
                _kill(pool, found, partial(run, mutant.source, seconds))


def _kill(pool: Pool, found: Found, answer: WrongAnswer) -> None:
    """See that a public case and a hidden one fail this answer, if any fair draw does."""
    public = _public_cases(pool, found)
    shown = next(_failed(pool, answer, [(case.behavior, case) for case in public]), None)
    behaviors = list(reversed(range(len(pool.suite.behaviors))))
    if shown is None:
        draws = (draw for at in behaviors for draw in pool.cases(at, smallest_first=True))
        if (killer := next(filter(pool.is_fair, _failed(pool, answer, draws)), None)) is None:
            return
        found.public.append(killer)
        public, shown = _public_cases(pool, found), killer.behavior
    if any(_failed(pool, answer, zip(found.hidden, pool.at(found.hidden)))):
        return
    known = {json.dumps(case.inputs) for case in public}
    behaviors.sort(key=lambda at: at != shown)
    for may_repeat in (False, True):
        draws = (
            (place, case)
            for at in behaviors
            for place, case in pool.cases(at)
            if (json.dumps(case.inputs) in known) == may_repeat
        )
        if killer := next(filter(pool.is_fair, _failed(pool, answer, draws)), None):
            found.hidden.append(killer)
            return


def _failed(pool: Pool, answer: WrongAnswer, named: Iterable[tuple[Any, Case]]) -> Iterator[Any]:
    """The names of the cases that it fails. Most answers fail early, so the batches grow."""
    waiting, size = iter(named), 4
    while batch := list(islice(waiting, size)):
        calls = answer([case for _, case in batch])
        if calls.fault and not calls.is_complete and len(batch) > 1:  # It took its results with it.
            yield from (name for each in batch for name in _failed(pool, answer, [each]))
            continue
        for (name, case), outcome in zip(batch, calls.outcomes):
            if not passes(pool.suite, case, outcome):
                yield name
        if calls.fault:
            yield from (name for name, _ in batch[len(calls.outcomes) :][:1])
        size = min(2 * size, BATCH)


def _public_cases(pool: Pool, found: Found) -> list[Case]:
    return pool.public + pool.at(found.public)
