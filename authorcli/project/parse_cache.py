"""Parses on disk, by content: one compressed JSON file per text and layer of analysis."""

import json
import sys
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from authorcli.hashing import sha256
from authorcli.project.atomic import write_atomically
from authorcli.syntax.parse import Parse, Trees


@dataclass(frozen=True)
class ParseCache:
    folder: Path

    def holds(self, maker: str, text: str) -> bool:
        return self._path(maker, text).is_file()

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

    def _path(self, maker: str, text: str) -> Path:
        return self.folder / maker / sha256(text)

    def _load(self, maker: str, text: str) -> dict[str, Any]:
        """zlib's checksum exposes a damaged entry, which then counts as missing."""
        try:
            strings, numbers = json.loads(zlib.decompress(self._path(maker, text).read_bytes()))
        except (OSError, zlib.error):
            return {}
        return {name: np.array(column, np.int32) for name, column in numbers.items()} | {
            name: list(map(sys.intern, column)) for name, column in strings.items()
        }

    def _save(self, maker: str, text: str, fields: Mapping[str, object]) -> None:
        strings = {name: each for name, each in fields.items() if isinstance(each, list)}
        numbers = {
            name: each.tolist() for name, each in fields.items() if isinstance(each, np.ndarray)
        }
        content = zlib.compress(json.dumps([strings, numbers], separators=(",", ":")).encode(), 1)
        path = self._path(maker, text)
        # A read-only project or a full disk must not cost the user their answer.
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, content, durable=False)
