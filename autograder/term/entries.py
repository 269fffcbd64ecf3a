"""A sheet of marks, comments or typed exam answers, and the one rule for taking it in."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from autograder.errors import UserError, listing
from autograder.table import Row, Spreadsheet, read_table, typed_id, unguarded
from autograder.term.evidence import Question

HEADINGS = {
    "student": "student studentid id username login email",
    "name": "name studentname fullname",
    "lesson": "lesson",
    "paper": "paper version",
    "question": "question exercise problem",
    "answer": "answer",
    "typed": "typed",  # in place of `answer`, where that column is for the marker to read
    "items": "items",
    "marker": "marker",
    "mark": "mark marks grade",
    "score": "score points",  # a mark only beside `question`: elsewhere it may be a total
    "written": "written",  # marks.csv's
    "out_of": "outof",
    "comment": "comment comments feedback",
    "answer_id": "answerid",
}
MEANINGS = {word: meaning for meaning, words in HEADINGS.items() for word in words.split()}
NUMBERED = re.compile(r"(?:q|question|p|problem)?[\s_.#-]*(\d{1,3})(?:[.,]0*)?")
CONFLICT = "In conflict with what was given before, which is kept (see --overwrite)"


class Refused(Exception):
    """One entry cannot be taken in. The others still are."""


@dataclass
class SheetEntry:
    """What a sheet says of one student's answer to one question, as it was typed."""

    place: str  # the file and the line
    student: str = ""
    name: str = ""
    lesson: str = ""
    paper: str = ""
    question: str = ""
    answer: str = ""
    mark: str = ""
    items: str = ""  # of the rubric, as "1 3"
    marker: str = ""
    out_of: str = ""
    comment: str = ""
    answer_id: str = ""  # of the answer that the marker was shown

    @property
    def is_filled(self) -> bool:
        return bool(self.answer or self.mark or self.items or self.comment)


@dataclass
class SheetImport:
    """One run of `import`. Entries that disagree cancel out, and what is stored is kept."""

    overwrite: bool
    taken: int = 0
    lists: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def refuse(self, entry: SheetEntry, why: Refused) -> None:
        self.lists["Not taken in"].append(f"{entry.place}: {why}")

    def agree(
        self, who: str, entries: Sequence[SheetEntry], *parts: Callable[[SheetEntry], object]
    ) -> bool:
        """An empty cell agrees with anything, so that markers may share a sheet's columns."""
        for part in parts:
            filled = [entry for entry in entries if part(entry) not in ("", None)]
            if len(set(map(part, filled))) > 1:
                places = " and ".join(entry.place for entry in filled)
                self.lists["Given differently, so neither was taken"].append(f"{who} ({places})")
                return False
        return True

    def may_replace(self, who: str, conflict: str, entry: SheetEntry) -> bool:
        if not self.overwrite:
            self.lists[CONFLICT].append(f"{who} {conflict} ({entry.place})")
        return self.overwrite

    def lines(self) -> list[str]:
        return listing({title: list(dict.fromkeys(some)) for title, some in self.lists.items()})


def question_called(typed: str, questions: Sequence[Question]) -> str | None:
    """Its name. A number may be typed as 3, Q3 or Problem 3."""
    typed = _number(typed) or typed.strip().lower()
    return next((q.name for q in questions if typed in (q.name.lower(), q.alias or None)), None)


def read_entries(
    path: Path, numbered: Sequence[Question], intake: SheetImport
) -> Iterator[SheetEntry]:
    """`numbered` are the questions that may each have a column of typed answers."""
    table = read_table(path, lambda rows: _score(rows[0], numbered), "student and mark")
    columns = _columns(table, numbered)
    wide = [meaning for meaning in columns if meaning.isdigit()]
    if not numbered or "answer_id" in columns:  # There `answer` is for the marker to read.
        columns.pop("answer", None)
    if (at := columns.pop("typed", None)) is not None and numbered:
        columns["answer"] = at
    _require_layout(table, columns, wide, numbered)
    if "mark" not in columns and "written" in columns:  # There `out_of` is the whole lesson's.
        columns = {key: at for key, at in columns.items() if key != "out_of"}
        columns["mark"] = columns["written"]
    unread = ("score", "written", *(("answer", "mark", "comment") if wide else ()))
    columns = {meaning: at for meaning, at in columns.items() if meaning not in unread}
    if wide:
        intake.lists[f"Columns of {path.name} that were not read"] += _filled(
            table, columns.values()
        )
    for row in table.body:
        typed = {meaning: unguarded(row[at]) for meaning, at in columns.items()}
        answers = [{"question": number, "answer": typed.pop(number)} for number in wide]
        place = f"{path.name} line {row.line}"
        typed |= {key: typed_id(typed[key], place) for key in typed.keys() & {"student", "paper"}}
        if "answer_id" in typed:  # A sheet of ours is named after its marker.
            typed["marker"] = typed.get("marker") or path.stem
        entries = [SheetEntry(place, **typed | one) for one in answers or [{}]]
        if any(entry.is_filled for entry in entries):
            yield from entries


def _require_layout(
    table: Spreadsheet, columns: Collection[str], wide: list[str], numbered: Sequence[Question]
) -> None:
    if not numbered:
        if "student" not in columns or not {"mark", "items", "written"} & set(columns):
            raise UserError(f"{table.path} needs a column `student` and a column `mark`.")
        return
    if bool(wide) == ("question" in columns and bool({"mark", "items", "answer"} & set(columns))):
        raise UserError(
            f"{table.path} needs the column `student`, and then either a column for each problem "
            "(1, 2, 3 …) or the columns `question` and `mark`."
        )
    if strays := [number for number in wide if not question_called(number, numbered)]:
        raise UserError(
            f"{table.path} has a column {strays[0]}, but there are only the problems 1 to "
            f"{len(numbered)}."
        )
    _require_even(table)


def _filled(table: Spreadsheet, apart_from: Collection[int]) -> list[str]:
    return [
        heading or f"number {at + 1} from the left"
        for at, heading in enumerate(table.header)
        if at not in apart_from and any(row[at] for row in table.body)
    ]


def _number(text: str) -> str | None:
    return str(int(found[1])) if (found := NUMBERED.fullmatch(text.strip().lower())) else None


def _meaning(heading: str, numbered: Sequence[Question]) -> str | None:
    number = question_called(heading, numbered) or _number(heading) if numbered else None
    return MEANINGS.get(re.sub(r"[\W_]", "", heading.lower()), number)


def _score(row: Row, numbered: Sequence[Question]) -> int:
    found = {_meaning(heading, numbered) for heading in row.fields} - {None}
    return len(found) if found & {"student", "name", "paper"} else 0


def _columns(table: Spreadsheet, numbered: Sequence[Question]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for at, heading in enumerate(table.header):
        meaning = _meaning(heading, numbered)
        if meaning == "student" and meaning in columns:  # As in Canvas: Student, ID.
            if table.header[columns["student"]].lower() == "student" and "name" not in columns:
                columns |= {"name": columns["student"], "student": at}
        elif meaning in columns:
            raise UserError(f"{table.path} has two columns for {meaning}.")
        elif meaning is not None:
            columns[meaning] = at
    if {"score", "question"} <= columns.keys():
        columns.setdefault("mark", columns["score"])
    return columns


def _require_even(table: Spreadsheet) -> None:
    """An unquoted 0,67 moves all later answers along, even where the last cell is empty."""
    widths = Counter(len(row.fields) for row in table.body)
    usual = max((width for width, rows in widths.items() if rows == len(table.body) > 1), default=0)
    for row in table.body:
        if len(row.fields) > max(usual, len(table.header)):
            raise UserError(
                f"Line {row.line} of {table.path} has more fields than the header. "
                f"Put quotes around an answer that holds {table.separator!r}."
            )
