"""The questioned texts of `attribute` and `verify`: one by one, or pooled by writer."""

from collections.abc import Iterator

from authorcli.checks.formulas import Formulas
from authorcli.reading.documents import Document, Reading
from authorcli.reading.given import Texts
from authorcli.reading.writers import Names, pool, read_batch, read_by_writer
from authorcli.records import Failure


class Questioned:
    """The first text is read at once, so that a mistyped path is reported before any work."""

    def __init__(self, texts: Texts, reading: Reading, author: Names, is_pooled: bool) -> None:
        self._by_writer = read_by_writer(texts, reading, author) if is_pooled else {}
        self._each = () if is_pooled else read_batch(texts, reading, author)

    def without(self, formulas: Formulas) -> Iterator[Document | Failure]:
        """A pooled writer's own repeated blocks go too."""
        for each in self._each:
            yield each if isinstance(each, Failure) else formulas.removed_from(each)
        for name, own in self._by_writer.items():
            parts = Formulas.of(own).removed_from_all(list(map(formulas.removed_from, own)))
            yield pool(name, parts)
