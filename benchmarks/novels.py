"""The novels in 1,000-word pieces, with each author's last-listed work kept for testing."""

from dataclasses import replace

from authorcli.evidence.corpus import Corpus
from authorcli.evidence.datasets import Split
from authorcli.evidence.documents import Document
from benchmarks.common import table_of

_PIECE_WORDS = 1000


def unseen_works() -> Split:
    # "Anon" is one of the other authors.
    novels = [each for each in table_of("novels", "all") if each.author != "Anon"]
    last = {each.author: each.id for each in novels}
    train, test = (
        [
            piece
            for each in novels
            if (each.id == last[each.author]) == is_test
            for piece in _pieces(each)
        ]
        for is_test in (False, True)
    )
    return Split("novels", Corpus(train), test)


def _pieces(novel: Document) -> list[Document]:
    """The first piece is dropped: most title pages name the author."""
    words = novel.text.replace("\n", "\n ").split(" ")
    starts = range(_PIECE_WORDS, len(words) - _PIECE_WORDS + 1, _PIECE_WORDS)
    texts = (
        " ".join(words[start : start + _PIECE_WORDS]).replace("\n ", "\n").strip()
        for start in starts
    )
    return [
        replace(novel, id=f"{novel.id}:{number}", text=text) for number, text in enumerate(texts)
    ]
