"""A model's known texts as analysed, kept beside it for overlap checks and quoted evidence."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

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

    def index(self) -> PassageIndex:
        """Mapped, not read: a look-up touches a few pages of it."""
        try:
            paths = (self.folder / f"passage-{name}.npy" for name in PassageIndex._fields)
            return PassageIndex(*(np.load(each, mmap_mode="r") for each in paths))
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
