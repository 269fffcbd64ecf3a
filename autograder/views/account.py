"""What `autograder show` prints, and the desk shows for a regrade."""

from collections.abc import Iterator

from autograder.sandbox.launcher import NotConfined
from autograder.term.assessment import Assessment
from autograder.term.folder import Term
from autograder.term.notes import Audience
from autograder.term.standing import Mark, Standing


def account(
    term: Term, assessment: Assessment, standing: Standing, unconfined: bool
) -> Iterator[str]:
    """For staff: all that a student's marks rest on."""
    total = f"{standing.total:g} of {standing.most:g}" if standing.is_graded else "no mark"
    yield f"{standing.label}, {assessment.name}: {total}"
    yield from standing.told(Audience.STAFF)
    yield from assessment.provenance(term, standing)
    try:
        hidden = assessment.hidden_failures(term, standing, unconfined)
    except NotConfined as refusal:
        hidden = {}
        yield f"The hidden inputs that these answers fail are not shown. {refusal}"
    for name, mark in standing.marks.items():
        yield f"{name if mark.question.is_by_hand else mark.question.title}: {_worth(mark)}"
        lines = list(mark.answer.for_staff())
        if name in hidden:
            lines += ["For staff alone, as it may be a hidden input:", *hidden[name]]
        lines += [f"Comment: {line}" for line in mark.hand.comment.splitlines()]
        yield from (f"  {line}" for line in lines if line)


def _worth(mark: Mark) -> str:
    if mark.score is None:
        return "not marked yet"
    hand = mark.hand
    given = "" if hand.value is None else f", by hand (given as {hand.value:g} of {hand.most:g})"
    return f"{mark.score:g} of {mark.most:g}{given}"
