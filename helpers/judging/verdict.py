"""From an answer's calls to a verdict: the share of the marks, and the reason."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from helpers.judging import diagnosis, kinds, numpy_names, slips, withholding
from helpers.judging.calling import CallOutcome, Calls
from helpers.judging.diagnosis import Example
from helpers.judging.in_use import is_nearly_equal
from helpers.judging.kinds import Kind, Trait
from helpers.judging.shown_call import show_case
from helpers.judging.suite import Case, Suite
from helpers.judging.wording import show

SIDE_EFFECT_SHARE = 0.5  # kept by right results that change an input or ignore `rng`
NEAR_MISS_SHARE = 0.5  # kept by right results in the wrong container, or stored as integers


@dataclass
class Verdict:
    """Facts only. `message` and `notes` word them."""

    exercise: str
    kind: Kind
    detail: str = ""
    share: float = 0.0
    behaviors: list[bool] = field(default_factory=list)  # which held; empty if none could be tried
    mistake: str | None = None
    example: Example | None = None
    fingerprint: str = ""  # equal for answers that fail alike
    side_effects: list[Kind] = field(default_factory=list)
    estimate: str = ""  # how it did, where the public cases only forecast the mark
    on_hidden: bool = False  # Its calls were cut short, but only on hidden inputs.
    lent: list[str] = field(default_factory=list)  # earlier exercises put in place of its own
    nearly: list[bool] = field(default_factory=list)  # `behaviors`, were a near miss forgiven
    second_mistake: str = ""  # its message
    fading: list[str] = field(default_factory=list)  # what it uses that NumPy is dropping
    recorded: list[str] = field(default_factory=list)  # message and notes, as format 1 stored them
    places: int = 2  # to which its score is rounded
    is_of_an_object: bool = False  # so that its words speak of no function
    is_nearly_equal: bool = False  # Another solver may be all that differs, so a person looks.

    @property
    def passed(self) -> bool:
        return self.kind is Kind.PASSED

    @property
    def is_untried(self) -> bool:
        return self.kind.has(Trait.UNTRIED)

    @property
    def message(self) -> str:
        if self.recorded:
            return self.recorded[0]
        if self.kind.has(Trait.QUOTES) and (self.lent or self.on_hidden):
            # The answer saw a reference or a hidden input, and its error's text could quote that.
            words = kinds.STILL_WRONG
        elif self.kind is Kind.UNSTARTED and "." in self.detail:
            words = kinds.IN_A_METHOD.format(self.detail.partition(".")[2])
        else:
            successor = numpy_names.GONE.get(self.detail)
            words = self._words(self.kind).format(
                exercise=self.exercise, detail=self.detail, successor=successor
            )
        return kinds.ON_HIDDEN_INPUTS.format(words) if self.on_hidden else words

    @property
    def notes(self) -> list[str]:
        notes = [kinds.ESTIMATED.format(self.estimate)] if self.estimate else []
        notes += [kinds.SECOND_MISTAKE.format(self.second_mistake)] if self.second_mistake else []
        notes += [kinds.NEARLY_EQUAL] * (self.is_nearly_equal and self.kind is not Kind.WITHHELD)
        notes += [kinds.KEEPS_PART] if self.nearly[:1] > self.behaviors[:1] else []
        notes += [kinds.FADING.format(name, numpy_names.FADING[name]) for name in self.fading]
        notes += [self._words(effect) for effect in self.side_effects if effect is not self.kind]
        notes += [kinds.LENT.format(" and ".join(self.lent))] if self.lent else []
        return self.recorded[1:] or notes

    def _words(self, kind: Kind) -> str:
        if not self.is_of_an_object:
            return kind.words
        words = kind.words.replace("our function", "our code")
        return words.replace("function called", "class called")

    def score(self, points: float) -> float:
        return round(self.share * points, self.places)


def judge(suite: Suite, calls: Calls) -> Verdict:
    """Judge the public cases. Only these are ever quoted to a student."""
    if calls.fault:
        kind, example = diagnosis.explain_fault(suite, calls)
        return Verdict(
            suite.name, kind, calls.detail, example=example, is_of_an_object=suite.is_an_object
        )
    traces = [suite.trace(case, outcome) for case, outcome in zip(suite.cases, calls.outcomes)]
    right = [suite.is_right(case, trace) for case, trace in zip(suite.cases, traces)]
    if _acts_like_the_starter(suite, traces, right):
        at = right.index(False)
        shown = diagnosis.example(suite, suite.cases[at], calls.outcomes[at], traces[at])
        return Verdict(suite.name, Kind.UNREPAIRED, example=shown)
    held = _held(suite, suite.cases, right)
    verdict = Verdict(suite.name, Kind.PASSED, behaviors=held, is_of_an_object=suite.is_an_object)
    verdict.fading = sorted({each.old_name for each in calls.outcomes} & set(numpy_names.FADING))
    if not all(right):
        found = diagnosis.diagnose(suite, calls, traces, right)
        verdict.kind, verdict.detail, at = found.kind, found.detail, found.at
        verdict.example = diagnosis.example(suite, suite.cases[at], calls.outcomes[at], traces[at])
        if found.line and found.line != calls.outcomes[at].line:
            verdict.example.legend.append(kinds.IN_YOUR_LINE.format(found.line))
        verdict.mistake = found.mistakes[0].name if found.mistakes else found.kind.slip_name
        verdict.second_mistake = found.mistakes[1].message if found.mistakes[1:] else ""
        nearly = _held(suite, suite.cases, slips.forgiven(suite, suite.cases, calls, right))
        verdict.nearly = nearly if nearly != held and nearly[0] else []
        if not verdict.mistake:
            verdict.is_nearly_equal = is_nearly_equal(suite, suite.cases, calls, right)
        if suite.hidden or suite.is_value:
            _withhold(suite, verdict, suite.cases[at], calls.outcomes[at])
        verdict.fingerprint = diagnosis.fingerprint(traces)
    else:
        verdict.estimate = diagnosis.estimate(suite, calls.outcomes)
    return _settled(suite, verdict, calls)


def add_hidden(suite: Suite, public: Verdict, cases: Sequence[Case], calls: Calls) -> Verdict:
    """Lower a verdict by what hidden cases show, repeating nothing that the answer said of them."""
    if calls.fault:
        return Verdict(suite.name, calls.fault, on_hidden=True, is_of_an_object=suite.is_an_object)
    traces = [suite.trace(case, outcome) for case, outcome in zip(cases, calls.outcomes)]
    right = [suite.is_right(case, trace) for case, trace in zip(cases, traces)]
    held = [
        hidden and (shown or behavior.estimated)
        for behavior, shown, hidden in zip(
            suite.behaviors, public.behaviors, _held(suite, cases, right)
        )
    ]
    verdict = replace(public, behaviors=held)
    verdict.is_nearly_equal |= not public.mistake and is_nearly_equal(suite, cases, calls, right)
    if public.nearly:
        nearly = _held(suite, cases, slips.forgiven(suite, cases, calls, right))
        verdict.nearly = [shown and hidden for shown, hidden in zip(public.nearly, nearly)]
    missed = [behavior for behavior, holds in zip(suite.behaviors, held) if not holds]
    if verdict.kind is Kind.ESTIMATE:
        verdict.estimate = public.example.result if public.example else ""
        verdict.kind, verdict.detail, verdict.example = Kind.PASSED, "", None
    if missed and missed[0].estimated and verdict.passed:
        verdict.kind, verdict.detail = Kind.SHORT, missed[0].sentence
    elif missed and (verdict.passed or not (verdict.nearly or held)[0]):
        verdict.kind, verdict.detail = Kind.HIDDEN, missed[0].sentence
        verdict.mistake, verdict.example, verdict.second_mistake = None, None, ""
        verdict.fingerprint = diagnosis.fingerprint([CallOutcome(ok) for ok in right])
    return _settled(suite, verdict, calls)


def _acts_like_the_starter(
    suite: Suite, traces: Sequence[CallOutcome], right: Sequence[bool]
) -> bool:
    def agrees(at: int, known: CallOutcome | None) -> bool:
        if known is None:
            return right[at]
        if known.error or traces[at].error:
            return known.error == traces[at].error
        return suite.same(suite.cases[at], traces[at].value, known.value)

    starters = [mistake for mistake in suite.mistakes if mistake.name == suite.starts_from]
    return any(all(agrees(at, one.traces.get(at)) for at in range(len(right))) for one in starters)


def _withhold(suite: Suite, verdict: Verdict, case: Case, outcome: CallOutcome) -> None:
    """Show what the answer gave, and nothing from which the right result would follow."""
    if outcome.error:
        return
    if suite.is_only_read:
        verdict.example = Example(f"{suite.name} = {show(outcome.value)}")
    else:
        verdict.example = Example(show_case(suite, case), f"returned {show(outcome.value)}")
    if suite.form_only:
        told = f"Yours is {withholding.form(outcome.value)}. The answer is {case.expected[0]}."
        verdict.kind, verdict.detail, verdict.mistake = Kind.FORM, told, None
    elif verdict.kind.has(Trait.REVEALS) or (suite.is_value and not verdict.mistake):
        verdict.kind, verdict.detail, verdict.mistake = Kind.WITHHELD, "", None


def _held(suite: Suite, cases: Sequence[Case], right: Sequence[bool]) -> list[bool]:
    failed = {case.behavior for case, ok in zip(cases, right, strict=True) if not ok}
    return [index not in failed for index in range(len(suite.behaviors))]


def _share(suite: Suite, held: Sequence[bool]) -> float:
    """Edge behaviors earn nothing unless the ordinary one holds."""
    weights = [behavior.weight for behavior in suite.behaviors]
    earned = sum(weight for weight, holds in zip(weights, held) if holds)
    return earned / sum(weights) if held and held[0] else 0.0


def _settled(suite: Suite, verdict: Verdict, calls: Calls) -> Verdict:
    seen = {
        Kind.CHANGED_INPUT: not suite.may_change_input
        and any(outcome.changed_input for outcome in calls.outcomes),
        Kind.IGNORED_RNG: any(outcome.ignored_rng for outcome in calls.outcomes),
    }
    verdict.side_effects = [kind for kind in seen if seen[kind] or kind in verdict.side_effects]
    if verdict.passed and verdict.side_effects:
        verdict.kind = verdict.side_effects[0]
        verdict.mistake = verdict.kind.slip_name
    near_miss = NEAR_MISS_SHARE * _share(suite, verdict.nearly)
    verdict.share = max(_share(suite, verdict.behaviors), near_miss)
    verdict.share *= SIDE_EFFECT_SHARE ** len(verdict.side_effects)
    return verdict
