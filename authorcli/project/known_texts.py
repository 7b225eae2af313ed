"""A model's known texts as analysed, kept beside it for overlap checks and quoted evidence."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from authorcli.arrays import Array
from authorcli.atomic import write_atomically
from authorcli.checks.passage_index import PassageIndex
from authorcli.errors import AuthorcliError
from authorcli.reading.documents import Document

_TEXTS = "texts.jsonl.gz"
_KEPT = ("id", "text", "sha256", "author")


@dataclass(frozen=True)
class StoredTexts:
    folder: Path

    @property
    def exists(self) -> bool:
        return (self.folder / _TEXTS).is_file()

    def save(self, documents: Sequence[Document], index: PassageIndex) -> None:
        for name, array in index._asdict().items():
            content = io.BytesIO()
            np.save(content, array, allow_pickle=False)
            write_atomically(self.folder / f"passage-{name}.npy", content.getvalue())
        rows = (json.dumps({key: getattr(each, key) for key in _KEPT}) for each in documents)
        write_atomically(self.folder / _TEXTS, gzip.compress("\n".join(rows).encode(), 1, mtime=0))

    def index(self, authors: Sequence[str]) -> PassageIndex:
        """Mapped, not read: a look-up touches a few pages of it."""

        def load(name: str) -> Array:
            array: Array = np.load(self.folder / f"passage-{name}.npy", mmap_mode="r")
            return array

        try:
            # A model of format 1 knows each passage's author, but not its file.
            if (self.folder / "passage-authors.npy").exists():
                return PassageIndex(load("hashes"), load("authors"), np.array(authors), np.empty(0))
            return PassageIndex(*map(load, PassageIndex._fields))
        except (OSError, ValueError, EOFError) as error:
            raise self._damaged() from error

    def documents(self) -> Iterator[Document]:
        try:
            with gzip.open(self.folder / _TEXTS) as lines:
                yield from (Document(**json.loads(line)) for line in lines)
        except (OSError, ValueError, EOFError, TypeError, zlib.error) as error:
            raise self._damaged() from error

    def _damaged(self) -> AuthorcliError:
        return AuthorcliError(f"The known texts in {self.folder} are damaged; train again.")
