"""A CSV file or a workbook as people save it. It can be written back with some fields changed."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from autograder.errors import UserError
from helpers.limits import MEGABYTE, TABLE_BYTES

SEPARATORS = ",;\t|"
HEADER_SEARCH_ROWS = 20


@dataclass
class Row:
    fields: list[str]
    text: str  # as it stands in the file
    line: int

    def __getitem__(self, column: int) -> str:
        return self.fields[column].strip() if column < len(self.fields) else ""


@dataclass
class Spreadsheet:
    path: Path
    encoding: str
    separator: str
    rows: list[Row]
    header_at: int = 0

    @property
    def header(self) -> list[str]:
        return [field.strip() for field in self.rows[self.header_at].fields]

    @property
    def body(self) -> list[Row]:
        below = self.rows[self.header_at + 1 :]
        again = self.rows[self.header_at].fields
        return [row for row in below if "".join(row.fields).strip() and row.fields != again]

    def put(self, row: Row, column: int, value: str) -> None:
        """Replace one field, keeping every other character of the row."""
        body = row.text.rstrip("\r\n")
        separator = re.escape(self.separator)
        pattern = rf'{separator}( *"(?:[^"]|"")*"[^{separator}]*|[^{separator}]*)'
        fields = re.findall(pattern, self.separator + body)
        fields += [""] * (column + 1 - len(fields))
        quoted = fields[column].startswith('"') or self.separator in value
        fields[column] = f'"{value}"' if quoted else value
        row.text = self.separator.join(fields) + row.text[len(body) :]

    def to_bytes(self) -> bytes:
        return "".join(row.text for row in self.rows).encode(self.encoding)


@dataclass
class Worksheet(Spreadsheet):
    title: str = ""
    changed: dict[tuple[int, int], float] = field(default_factory=dict)

    def put(self, row: Row, column: int, value: str) -> None:
        self.changed[row.line, column + 1] = float(value.replace(",", "."))

    def to_bytes(self) -> bytes:
        from autograder.workbook import with_numbers

        return with_numbers(self.path, self.title, self.changed)


def read_table(
    path: Path, header_score: Callable[[list[Row]], int], wanted: str = "Name, ID or Email"
) -> Spreadsheet:
    """The header is the row, under any separator, that scores best with the rows from there on."""
    if not path.is_file():
        raise UserError(f"There is no file {path}.")
    if path.stat().st_size > TABLE_BYTES:
        raise UserError(f"{path} is larger than {TABLE_BYTES // MEGABYTE} MB.")
    scored = [
        (header_score(reading.rows[at : at + HEADER_SEARCH_ROWS]), at, reading)
        for reading in _readings(path)
        for at in range(min(len(reading.rows), HEADER_SEARCH_ROWS))
    ]
    best, at, table = max(scored, key=lambda one: one[0], default=(0, 0, None))
    if table is None or not best:
        raise UserError(f"{path} has no header that names students, such as {wanted}.")
    table.header_at = at
    if isinstance(table, Worksheet):
        rivals = {
            one.title for score, _, one in scored if score == best and isinstance(one, Worksheet)
        }
        if len(rivals) > 1:
            raise UserError(
                f"{path} has a table in each of the sheets {', '.join(sorted(rivals))}. Keep one."
            )
        return table
    width = len(table.header)
    for row in table.body:
        has_break = "\n" in "".join(row.fields).replace("\r", "\n")
        if has_break and not _rows(row.text, table.separator, strict=True):
            raise UserError(f"Line {row.line} of {path} opens a quote and does not close it.")
        if "".join(row.fields[width:]).strip():
            raise UserError(
                f"Line {row.line} of {path} has more fields than the header. "
                f"Put quotes around a value that holds {table.separator!r}."
            )
    return table


def _readings(path: Path) -> Iterator[Spreadsheet]:
    """One for each sheet of a workbook, or for each separator."""
    data = path.read_bytes()
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):  # A zip, or Excel's older format.
        from autograder.workbook import sheets_of  # Slow to import.

        for title, lines in sheets_of(path).items():
            width = max(map(len, lines))
            rows = [
                Row(cells + [""] * (width - len(cells)), "", at)
                for at, cells in enumerate(lines, 1)
            ]
            yield Worksheet(path, "", "", rows, title=title)
        return
    try:
        text = data.decode(encoding := json.detect_encoding(data))
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text. Save it as 'CSV UTF-8' or as .xlsx.") from None
    for separator in SEPARATORS:
        yield Spreadsheet(path, encoding, separator, _rows(text, separator))


def typed_id(text: str, place: str) -> str:
    """Undoes what a spreadsheet does to an id that is all digits, where that can be done."""
    if re.fullmatch(r"\d([.,]\d+)?E\+\d\d", text, re.IGNORECASE):
        raise UserError(
            f"{place} has the id {text}: a spreadsheet has rounded it. Use the file as your LMS "
            "gave it, or format that column as text before the ids go in."
        )
    return re.sub(r"^(\d+)[.,]0+$", r"\1", text)


def _rows(text: str, separator: str, strict: bool = False) -> list[Row]:
    """Empty if the text cannot be read in this way."""
    lines, rows, start = io.StringIO(text, newline="").readlines(), [], 0
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        for fields in reader:
            rows.append(Row(fields, "".join(lines[start : reader.line_num]), start + 1))
            start = reader.line_num
    except csv.Error:
        return []
    return rows


def unguarded(field: str) -> str:
    """Without the apostrophe that `as_csv` may have put before it."""
    return re.sub(r"^'(?=\s*[=+\-@])", "", field)


def as_csv(rows: list[list[object]]) -> bytes:
    """Text that a spreadsheet would run as a formula gets the apostrophe that keeps it text."""

    def cell(value: object) -> object:
        if isinstance(value, float):
            return f"{value:.10g}"
        return (
            f"'{value}"
            if isinstance(value, str) and re.match(r"\s*[=+\-@]|[\t\r]", value)
            else value
        )

    text = io.StringIO()
    csv.writer(text).writerows([map(cell, row) for row in rows])
    return text.getvalue().encode("utf-8-sig")  # The mark tells Excel that this is UTF-8.
