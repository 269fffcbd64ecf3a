"""What lateness costs in an nbgrader course, unless settings.toml has a late policy."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from autograder.kinds.nbgrader.stored import Case, Histories, key_of
from autograder.kinds.notebooks.counting import time_of
from autograder.kinds.notebooks.hand_ins import HandInEvidence
from autograder.kinds.notebooks.lateness import Elsewhere
from autograder.kinds.notebooks.nbgrader_tables import Timing
from autograder.kinds.notebooks.record import Attempt, Record
from autograder.term.decisions import Decisions, Topic
from autograder.term.notes import Audience, Note, flag
from autograder.term.settings import Settings

Penalties = dict[str, float]  # in points, by notebook


@dataclass
class LateRules:
    histories: Histories
    records: Mapping[str, Record]
    settings: Settings
    due: datetime | None  # nbgrader's
    plugin: Callable[[Sequence[Case]], list[float]] | None  # as the course configures it

    @cached_property
    def extensions(self) -> dict[str, timedelta]:
        return self.histories.tables.extensions()

    def timing(self, holder: str, attempt: Attempt) -> Timing:
        """What nbgrader stored for this very attempt."""
        stored = self.histories.of(holder).stored
        if own := stored.get(key_of(attempt)):
            return own
        if stored and self.records[holder].attempts[0] is attempt:
            stamp, first = next(iter(stored.items()))
            time = time_of(attempt, self.settings.time_zone)
            # With no stamp on one side, we take it that nbgrader saw what we saw first.
            if not attempt.stamp or (not stamp and first.time in (None, time)):
                return first
        return Timing()

    def elsewhere(self, members: Sequence[str], attempt: Attempt) -> Elsewhere:
        """The first of the members handed it in."""
        extension = max(filter(None, map(self.extensions.get, members)), default=None)
        time = self.timing(members[0], attempt).time
        return Elsewhere(self.due, extension, time, has_policy=self.plugin is not None)

    def apply(
        self, everyone: Sequence[HandInEvidence], points: Mapping[str, float], decisions: Decisions
    ) -> None:
        asking: list[tuple[HandInEvidence, dict[str, float]]] = []
        cases: list[Case] = []
        for evidence in filter(lambda one: one.answers, everyone):
            late, holder = evidence.late, evidence.holders[0]
            stored = self.timing(holder, evidence.attempt).penalties
            has_policy = "percent_per_day" in self.settings.late.model_fields_set
            is_overruled = late.seconds is not None and (
                has_policy or (late.is_given and (late.seconds <= 0 or self.plugin is not None))
            )
            if decisions.get(Topic.WAIVED, evidence.attempt_id):
                continue
            if is_overruled and stored:
                told = f"nbgrader's late penalty of {sum(stored.values()):g} is set aside"
                evidence.notes.append(Note(f"{told} by the settings or the desk.", Audience.STAFF))
            if stored is not None and not is_overruled:
                evidence.notes += self._doubts(evidence, stored)
                _charge(evidence, stored)
            elif self.plugin and late.seconds is not None and not has_policy:
                scores = _scores(evidence, points) if late.seconds > 0 else {}
                asking.append((evidence, scores))
                cases += [(holder, score, late.seconds) for score in scores.values()]
            elif not is_overruled and (earlier := self._earlier(holder)):
                evidence.notes.append(flag("nbgrader's late penalty was for another hand-in."))
                _charge(evidence, earlier)
        if self.plugin and cases:
            costs = iter(self.plugin(cases))
            for evidence, scores in asking:
                _charge(evidence, {notebook: next(costs) for notebook in scores})

    def _earlier(self, holder: str) -> Penalties:
        stored = self.histories.of(holder).stored.values()
        return next(filter(None, (timing.penalties for timing in reversed(stored))), {})

    def _doubts(self, evidence: HandInEvidence, stored: Penalties) -> Iterator[Note]:
        """nbgrader works a penalty out only when it autogrades."""
        seconds, holder = evidence.late.seconds, evidence.holders[0]
        if any(stored.values()) and holder in self.extensions and seconds is not None:
            if seconds <= 0:
                yield flag("nbgrader has a late penalty, though it is on time with the extension.")
        elif not stored and self.plugin and (seconds or 0) > 0:
            yield flag(
                "It is late, but nbgrader gave no penalty when it graded it.", holds_back=False
            )


def _scores(evidence: HandInEvidence, points: Mapping[str, float]) -> dict[str, float]:
    """By notebook. As in nbgrader, a penalty is worked out before any marking by hand."""
    scores = dict.fromkeys(evidence.attempt.result.notebooks, 0.0)
    for question, answer in evidence.answers.items():
        if (notebook := question.partition("/")[0]) in scores:
            scores[notebook] += answer.score(points[question]) or 0
    return scores


def _charge(evidence: HandInEvidence, penalties: Penalties) -> None:
    if penalties:
        evidence.late.penalties, evidence.late_points = penalties, sum(penalties.values())
    if any(penalties.values()):
        hours = max(evidence.late.seconds or 0, 0) / 3600
        when = f"Handed in {hours:.1f} hours late" if hours else "Counted as late"
        told = f"{when}, which costs {round(evidence.late_points, 2):g} points."
        evidence.notes.append(Note(told, Audience.EVERYONE))
