"""Parses on disk, by content: one compressed file per text and layer of analysis."""

import json
import sys
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import Any

import numpy as np

from authorcli.runtime.hashing import sha256
from authorcli.runtime.jobs import StaysHere
from authorcli.runtime.storage import write_if_possible
from authorcli.syntax.parse import Parse, Trees


@dataclass(frozen=True)
class ParseCache(StaysHere):
    folder: Path

    def makers(self) -> list[str]:
        """The most recently added to first."""
        folders = sorted(self.folder.glob("[!.]*/"), key=lambda each: -each.stat().st_mtime)
        return [each.name for each in folders]

    def load_parse(self, maker: str, text: str) -> Parse | None:
        columns = self._load(maker, text)
        return Parse(text, **columns) if columns else None

    def save_parse(self, maker: str, parse: Parse) -> None:
        self._save(maker, parse.text, vars(parse))

    def load_trees(self, maker: str, text: str) -> Trees | None:
        columns = self._load(maker, text)
        return Trees(**columns) if columns else None

    def save_trees(self, maker: str, text: str, trees: Trees) -> None:
        self._save(maker, text, vars(trees))

    def _load(self, maker: str, text: str) -> dict[str, Any]:
        """A damaged entry fails zlib's checksum, and a misplaced one has another key."""
        key = f"{maker}/{sha256(text)}"
        try:
            return unpack_columns(key, (self.folder / key).read_bytes())
        except (OSError, zlib.error, ValueError):
            return {}

    def _save(self, maker: str, text: str, fields: Mapping[str, object]) -> None:
        key = f"{maker}/{sha256(text)}"
        write_if_possible(self.folder / key, pack_columns(key, fields))


def pack_columns(key: str, fields: Mapping[str, object]) -> bytes:
    """The fields that are lists of strings or arrays of integers."""
    columns = {k: each for k, each in fields.items() if isinstance(each, list | np.ndarray)}
    strings = dict.fromkeys(chain(*(c for c in columns.values() if isinstance(c, list))))
    number = dict(zip(strings, count())).__getitem__
    layout = [(name, len(each), isinstance(each, list)) for name, each in columns.items()]
    body = b"".join(
        np.array([*map(number, each)] if isinstance(each, list) else each, "<i4").tobytes()
        for each in columns.values()
    )
    header = json.dumps([key, list(strings), layout], separators=(",", ":")).encode()
    return zlib.compress(header + b"\n" + body, 1)


def unpack_columns(key: str, content: bytes) -> dict[str, Any]:
    header, _, body = zlib.decompress(content).partition(b"\n")
    own_key, strings, layout = json.loads(header)
    numbers, table = np.frombuffer(body, "<i4"), np.array([*map(sys.intern, strings)], object)
    columns, start = {}, 0
    for name, length, is_text in layout:
        column, start = numbers[start : start + length], start + length
        columns[name] = table.take(column).tolist() if is_text else column.copy()
    return columns if own_key == key else {}
