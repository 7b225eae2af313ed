"""Blocks that a writer repeats word for word, such as a sign-off or a letterhead.

Anyone can type such a block, so it is no evidence of who wrote a text. It is found by its
repetition alone, whether or not a rule would know it for a signature.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Self

from authorcli.errors import shortened
from authorcli.evidence.documents import Document, count_words
from authorcli.records import Notice, Removal
from authorcli.runtime.hashing import hash_string

REPEATED = "repeated block"
_BOUNDARY = re.compile(r"(\n| (?<=[.!?] )|(?<=[。！？]))")
_PUNCTUATION = " \"'.,;:!?-"
_FEWEST_WORDS = 4
"""Anything shorter, such as "Thank you.", is a habit unless it is the way that a text closes."""
_CLOSING_SEGMENTS = 12
_SIGNATURE_WORDS = 60
"""A longer repeat is a copied passage, which is the writer's own the first time."""


@dataclass(frozen=True)
class Formulas:
    hashes: frozenset[int] = frozenset()
    """Of runs of whole lines or sentences."""

    @classmethod
    def of(cls, documents: Sequence[Document], names: Collection[str] = ()) -> Self:
        """What one writer has in three places, or at the start or the end of two texts.

        A closing of nothing but `names` is left to the check for those.
        """
        texts = defaultdict(set)
        for each in documents:
            texts[each.author].add(each.text)
        found: set[int] = set()
        for own in texts.values():
            counts = Counter(key for text in own for key, _ in _Segments(text).runs())
            found |= {
                hash_string(key)
                for key, count in counts.items()
                if count >= (2 if key[0] == "\n" or key[-1] == "\n" else 3)
                and not all(word in names for word in key.split())
            }
        return cls(frozenset(found))

    def removed_from(self, document: Document, seen: set[str] | None = None) -> Document:
        """Given the set of long repeats that have been `seen`, each stays where it first occurs."""
        if not self.hashes:
            return document
        segments = _Segments(document.text)
        repeated = {
            at for key, run in segments.runs() if hash_string(key) in self.hashes for at in run
        }
        kept, gone = [], []
        for is_repeated, run in groupby(range(len(segments.keys)), repeated.__contains__):
            places = list(run)
            text = segments.text(places[0], places[-1])
            if is_repeated and seen is not None and count_words(text) > _SIGNATURE_WORDS:
                new = {
                    segments.keys[at]: at for at in places[::-1] if segments.keys[at] not in seen
                }
                seen.update(new)
                kept += [segments.text(at, at) for at in sorted(new.values())]
                gone += [text] * (len(new) < len(places))
            else:
                (gone if is_repeated else kept).append(text)
        left = replace(document, text="".join(kept).strip())
        if not (gone and left.has_words):
            return document
        removal = Removal(REPEATED, document.word_count - left.word_count)
        block = shortened(max(gone, key=len).strip())
        message = f'A block that is repeated word for word is not counted as style: "{block}"'
        notes = (Notice("repeated-block", message),)
        return replace(left, removed=(*document.removed, removal), notes=notes)

    def removed_from_all(self, documents: Sequence[Document]) -> list[Document]:
        """A file that is there twice stays a pair, for the check on copies to find."""
        seen, done = set[str](), dict[str, Document]()
        for each in documents if self.hashes else ():
            if each.text not in done:
                done[each.text] = self.removed_from(each, seen)
        return [
            replace(each, text=new.text, removed=(*each.removed, new.removed[-1]), notes=new.notes)
            if (new := done.get(each.text, each)).text != each.text
            else each
            for each in documents
        ]


class _Segments:
    """A text as its lines and sentences."""

    def __init__(self, text: str) -> None:
        self.pieces = _BOUNDARY.split(text)
        """Each segment, and after it what parts it from the next."""
        self.keys = [each.lower().strip(_PUNCTUATION) for each in self.pieces[::2]]

    def text(self, first: int, last: int) -> str:
        return "".join(self.pieces[2 * first : 2 * last + 2])

    def runs(self) -> Iterator[tuple[str, range]]:
        """The shortest run from each segment that is long enough, and the text's closing runs.

        A line break before or after a run's words marks the start or the end of the text.
        """
        keys, count = self.keys, len(self.keys)
        for start, words in enumerate(keys):
            stop = start + 1
            while (size := _size(words)) < _FEWEST_WORDS and stop < min(
                count, start + _FEWEST_WORDS
            ):
                words, stop = f"{words} {keys[stop]}", stop + 1
            if size >= _FEWEST_WORDS:
                yield words, range(start, stop)
                if start == 0 and stop < count:
                    yield f"\n{words}", range(stop)
        closing = ""
        for start in range(count - 1, max(count - 1 - _CLOSING_SEGMENTS, 0), -1):
            closing = f"{keys[start]} {closing}".strip()
            if (size := _size(closing)) > _SIGNATURE_WORDS:
                break
            if closing and (self.pieces[2 * start - 1] == "\n" or size >= _FEWEST_WORDS):
                yield f"{closing}\n", range(start, count)


def _size(words: str) -> int:
    return words.count(" ") + 1 if words.isascii() else count_words(words)
