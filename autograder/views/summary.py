"""What every command says of the marks that moved, and of those that are still open."""

from collections.abc import Iterable, Sequence

from autograder.errors import listing
from autograder.term.notes import NO_TIME, Audience
from autograder.term.standing import Standing
from autograder.views.ledger import Change

MOST_LISTED = 30


def change_lines(changes: Sequence[Change]) -> list[str]:
    lines = [
        f"{change.lesson}, {change.student}: {change.before:g} to "
        f"{'no mark' if change.after is None else format(change.after, 'g')} ({change.why})"
        for change in changes
    ]
    return block("Marks that changed", lines, "The rest are in changes.csv.")


def open_matters(standings: Iterable[Standing]) -> list[str]:
    """All that may make a mark wrong or unfinished."""
    everyone = list(standings)
    looks = [
        f"{standing.label} [{standing.evidence.attempt_id}]".removesuffix(" []")
        + f": {' '.join(flags)}"
        for standing in everyone
        if (flags := standing.told(Audience.FLAG))
    ]
    lines = block("Need a look", looks, "The rest are in marks.csv.")
    if timeless := sum(NO_TIME in standing.notes for standing in everyone):
        lines.append(
            f"No time in the download, so no late penalty: {timeless}. "
            "Times can be given at the desk, or as handed_in in settings.toml."
        )
    unmarked = [
        standing.student
        for standing in everyone
        if any(standing.marks[q].question.is_by_hand for q in standing.unmarked)
    ]
    named = unmarked[:MOST_LISTED] + ["and more"] * (len(unmarked) > MOST_LISTED)
    if unmarked:
        title = "Written answer not marked yet"
        lines.append(f"{title} ({len(unmarked)}): {'; '.join(named)}")
    outdated = [standing.student for standing in everyone if standing.outdated]
    return lines + listing({"Changed since it was marked by hand": outdated})


def block(title: str, lines: list[str], where_the_rest_is: str) -> list[str]:
    rest = [where_the_rest_is] * (len(lines) > MOST_LISTED)
    return [f"{title} ({len(lines)}):"] * bool(lines) + [
        f"  {shown}" for shown in lines[:MOST_LISTED] + rest
    ]
