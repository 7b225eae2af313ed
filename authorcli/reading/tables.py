"""JSONL and CSV tables with one text per row."""

import csv
import io
import json
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from authorcli.batching import batches
from authorcli.errors import AuthorcliError
from authorcli.reading.documents import Document, Reading
from authorcli.reading.files import content_suffix, read_lines
from authorcli.reading.limits import MAX_TEXT_BYTES
from authorcli.records import Failure

_JSON_SUFFIXES = {".jsonl", ".ndjson"}
_CSV_SUFFIXES = {".csv", ".tsv"}
_COLUMNS = ("id", "author", "work", "text")
_MAX_TITLE_ROWS, _OPENING_CHARACTERS = 20, 100_000


def is_table(path: Path) -> bool:
    return content_suffix(path) in _JSON_SUFFIXES | _CSV_SUFFIXES


def read_table(name: str, reading: Reading) -> Iterator[Document | Failure]:
    """A row with no `id` is named `file:line`."""
    lines = read_lines(name)
    is_json = content_suffix(Path(name)) in _JSON_SUFFIXES
    empty = True
    for line, row in json_rows(lines) if is_json else _csv_rows(name, lines):
        empty = False
        place = f"{name}:{line}"
        if isinstance(row, str):
            yield Failure(place, f"{place} {row}.")
        elif not isinstance(text := row.get("text"), str):
            yield Failure(place, f"{place} has no 'text'; give every row one.")
        else:
            identifier, author, work = (_name(row.get(key)) for key in _COLUMNS[:3])
            try:
                yield replace(reading.row(identifier or place, text), author=author, work=work)
            except AuthorcliError as error:
                yield Failure(identifier or place, str(error))
    if empty:
        raise AuthorcliError(f"{name} has no rows; give a table with one text per row.")


def _name(value: object) -> str | None:
    spelled = "" if value is None else str(value).encode(errors="replace").decode()
    return unicodedata.normalize("NFC", spelled.strip()) or None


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


def _csv_rows(name: str, lines: Iterator[str]) -> Iterator[tuple[int, dict[str, Any] | str]]:
    csv.field_size_limit(MAX_TEXT_BYTES)
    opening = next(batches(lines, len, _OPENING_CHARACTERS))
    delimiter, title_rows, header = _find_header(name, "".join(opening))
    rows = csv.reader(chain(opening, lines), delimiter=delimiter, strict=True)
    line = 1
    try:
        for index, row in enumerate(rows):
            if index > title_rows and any(map(str.strip, row)) and _headings(row) != header:
                if any(map(str.strip, row[len(header) :])):
                    yield (
                        line,
                        f"has more cells than the header; quote text that holds {delimiter!r}",
                    )
                else:
                    yield line, dict(zip(header, row, strict=False))
            line = rows.line_num + 1
    except csv.Error as error:
        raise AuthorcliError(
            f"{name}:{line} is not valid CSV ({error}); check the row's quotation marks."
        ) from error


def _find_header(name: str, opening: str) -> tuple[str, int, list[str]]:
    """The delimiter, the number of rows above the header, and the header."""
    found = []
    for delimiter in ",;\t|":
        rows = csv.reader(
            io.StringIO(opening[:_OPENING_CHARACTERS], newline=""), delimiter=delimiter
        )
        for index, header in enumerate(map(_headings, islice(rows, _MAX_TITLE_ROWS))):
            if "text" in header:
                found.append((delimiter, index, header))
    if not found:
        raise AuthorcliError(f"{name} has no 'text' column; add a header row that names one.")
    delimiter, index, header = min(found, key=lambda each: each[1])
    if twice := [column for column in _COLUMNS if header.count(column) > 1]:
        raise AuthorcliError(f"{name} has two columns named '{twice[0]}'; rename one.")
    return delimiter, index, header


def _headings(row: list[str]) -> list[str]:
    headings = [cell.strip().lower() for cell in row]
    while headings and not headings[-1]:
        headings.pop()
    return headings
