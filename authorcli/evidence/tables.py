"""CSV, JSONL and spreadsheet tables with one text per row."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple, TypeAlias

from authorcli.errors import AuthorcliError
from authorcli.evidence.columns import NO_COLUMN, find_columns
from authorcli.evidence.documents import Document, Reading, text_sha256
from authorcli.evidence.files import Envelope, File
from authorcli.evidence.formats.markup import cell_text
from authorcli.evidence.limits import MAX_TEXT_BYTES
from authorcli.records import Failure
from authorcli.runtime.workers import batches

_Rows: TypeAlias = Iterator[tuple[str, Mapping[str, Any] | str]]
"""Each row's place and its cells by role. A bad row is the words for what is wrong with it."""

_MAX_TITLE_ROWS, _OPENING_CHARACTERS = 20, 100_000
_TIME_OF_DAY = re.compile(r"[T,\s]+\d\d?:\d\d.*")


class _Header(NamedTuple):
    row: int
    """-1 in a table that has none, whose columns the user has given by number."""
    cells: tuple[str, ...]
    columns: dict[str, int]


def read_table(file: File, kind: str, reading: Reading) -> Iterator[Document | Failure]:
    """A row with no `id` is named `file:line`."""
    rows = {"jsonl": _json_table, "csv": _csv_table}.get(kind, _sheets)(file, reading)
    place = None
    for place, row in rows:
        if isinstance(row, str):
            yield Failure(place, f"{place} {row}.")
        elif not isinstance(text := row.get("text"), str):
            yield Failure(place, f"{place} has no 'text'; give every row one.")
        else:
            name, author, work, time = (_name(row.get(k)) for k in ("id", "author", "work", "time"))
            try:
                document = read_cell(name or place, text, reading)
            except AuthorcliError as error:
                yield Failure(name or place, str(error))
                continue
            work = work or (time and _TIME_OF_DAY.sub("", time))
            envelope = Envelope(author, time, name, work) if time else None
            yield replace(document, author=author, work=work, envelope=envelope)
    if not place:
        raise AuthorcliError(f"{file.name} has no rows; give a table with one text per row.")


def read_cell(name: str, text: str, reading: Reading) -> Document:
    return reading.document(name, text_sha256(text), "row", cell_text(name, text))


def json_rows(lines: Iterable[str]) -> Iterator[tuple[int, dict[str, Any] | str]]:
    """Each row with its line number; a bad row is the words for what is wrong with it."""
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
        except (ValueError, RecursionError):
            row = None
        if isinstance(row, dict):
            yield number, {key.strip().lower(): value for key, value in row.items()}
        else:
            yield number, "is not a JSON object; write one object per line"


def _name(value: object) -> str | None:
    spelled = "" if value is None else str(value).encode(errors="replace").decode()
    return unicodedata.normalize("NFC", spelled.strip()) or None


def _json_table(file: File, reading: Reading) -> _Rows:
    for line, row in json_rows(file.lines()):
        if isinstance(row, dict):
            columns = find_columns(file.name, (*row,), reading.text_column, reading.author_column)
            row = _by_role(list(row.values()), columns)
        yield f"{file.name}:{line}", row


def _csv_table(file: File, reading: Reading) -> _Rows:
    csv.field_size_limit(MAX_TEXT_BYTES)
    lines = file.lines()
    opening = next(batches(lines, len, _OPENING_CHARACTERS))
    start, found = "".join(opening)[:_OPENING_CHARACTERS], []
    for delimiter in ",;\t|":
        first_rows = csv.reader(io.StringIO(start, newline=""), delimiter=delimiter)
        if header := _find_header(file.name, list(islice(first_rows, _MAX_TITLE_ROWS)), reading):
            found.append((delimiter, header))
    if not found:
        raise _no_header(file.name, reading)
    delimiter, header = min(found, key=lambda each: (each[1].row, -len(each[1].cells)))
    rows, line = csv.reader(chain(opening, lines), delimiter=delimiter, strict=True), 1
    try:
        for index, row in enumerate(rows):
            place = f"{file.name}:{line}"
            if index > header.row and _filled(row) not in ((), header.cells):
                if len(_filled(row)) > len(header.cells):
                    yield (
                        place,
                        f"has more cells than the header; quote text that holds {delimiter!r}",
                    )
                elif rows.line_num > line and _has_swallowed_rows(row, delimiter, header):
                    yield place, "has a quotation mark that takes in the rows below it; double it"
                else:
                    yield place, _by_role(row, header.columns)
            line = rows.line_num + 1
    except csv.Error as error:
        raise AuthorcliError(
            f"{file.name}:{line} is not valid CSV ({error}); check the row's quotation marks."
        ) from error


def _has_swallowed_rows(row: list[str], delimiter: str, header: _Header) -> bool:
    """Whether the further lines of a cell are all shaped like rows. Prose spaces its commas."""
    before_text = header.columns["text"] or 1
    shape = re.compile(rf"(?:[^{delimiter}]{{1,60}}[{delimiter}](?! )){{{before_text}}}")
    further = [line for cell in row for line in cell.splitlines()[1:] if line.strip()]
    is_shaped = [shape.match(each) and not re.match(r".*?\d,\d{3}\b", each) for each in further]
    return len(header.cells) > 1 and bool(further) and all(is_shaped)


def _sheets(file: File, reading: Reading) -> _Rows:
    from authorcli.evidence.formats.spreadsheets import sheets_in

    sheets = {title: rows for title, rows in sheets_in(file).items() if any(map(_filled, rows))}
    headers = {k: _find_header(file.name, e[:_MAX_TITLE_ROWS], reading) for k, e in sheets.items()}
    if sheets and not any(headers.values()):
        raise _no_header(file.name, reading)
    for title, rows in sheets.items():
        name = f"{file.name}:{title}" if len(sheets) > 1 else file.name
        if header := headers[title]:
            for index, row in enumerate(rows):
                if index > header.row and _filled(row) not in ((), header.cells):
                    yield f"{name}:{index + 1}", _by_role(row, header.columns)
        elif reading.skip:
            reading.skip(name, "a sheet with no column of texts")


def _find_header(name: str, rows: Sequence[Sequence[str]], reading: Reading) -> _Header | None:
    """It may stand under a title, but not under data: there "text" is somebody's message."""
    chosen, widest = (reading.text_column, reading.author_column), 0
    by_number = (reading.text_column or "").isdecimal()
    for index, cells in enumerate(map(_filled, rows)):
        columns, width = find_columns(name, cells, *chosen), sum(map(bool, cells))
        if by_number and width:
            has_header = len(find_columns(name, cells, None, None)) > 0
            longest = max(map(len, rows))
            if columns["text"] >= longest:
                return None
            return _Header(
                index if has_header else -1, cells if has_header else ("",) * longest, columns
            )
        has_author = "author" in columns or reading.author_column in (None, NO_COLUMN)
        if (
            "text" in columns
            and has_author
            and (width > widest or len(columns) > 1 or width == 1 == widest)
        ):
            return _Header(index, cells, columns)
        widest = max(widest, width)
    return None


def _no_header(name: str, reading: Reading) -> AuthorcliError:
    wanted = f"'{reading.text_column or 'text'}' column"
    if reading.author_column not in (None, NO_COLUMN):
        wanted += f" beside an '{reading.author_column}' one"
    return AuthorcliError(
        f"{name} has no {wanted}; add a header row, or give --text-column and --author-column a "
        "heading or a number."
    )


def _filled(row: Sequence[str]) -> tuple[str, ...]:
    """Without the empty cells at its end."""
    cells = [each.strip() for each in row]
    while cells and not cells[-1]:
        cells.pop()
    return tuple(cells)


def _by_role(row: Sequence[Any], columns: Mapping[str, int]) -> dict[str, Any]:
    return {role: row[at] for role, at in columns.items() if 0 <= at < len(row)}
