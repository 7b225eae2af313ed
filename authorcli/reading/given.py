"""What callers hand over: paths, and from Python also texts themselves."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

Source: TypeAlias = str | os.PathLike[str]

_FEWEST_WORDS, _LONGEST_PATH = 8, 300
_FILE_NAME = re.compile(r"[^\n]*(\.[A-Za-z]\w{1,5}|[/\\])")


@dataclass(frozen=True)
class Text:
    """A string that is to be analysed, whatever it looks like."""

    text: str
    id: str | None = None
    """Else its place among the texts, as in `text 1`."""


class TypedPath(str):
    """A string that is a path, whatever it looks like. Unlike a `Path`, it keeps its spelling."""

    __slots__ = ()


Texts: TypeAlias = Source | Text | Iterable[Source | Text]
Labelled: TypeAlias = Source | Mapping[str, Texts]
"""A corpus on disk, or each author's texts."""


def as_paths(typed: Iterable[str]) -> list[TypedPath]:
    return list(map(TypedPath, typed))


def each_of(texts: Texts, label: str = "text") -> Iterator[str | Text]:
    """Each path as a string, and each text with an id."""
    several = [texts] if isinstance(texts, str | os.PathLike | Text) else texts
    for number, each in enumerate(several, 1):
        if not isinstance(each, Text | TypedPath | os.PathLike) and _is_prose(each):
            each = Text(each)
        if isinstance(each, Text):
            yield replace(each, id=each.id or f"{label} {number}")
        else:
            yield str(os.fspath(each))


def name_of(labelled: Labelled) -> str:
    return "The corpus" if isinstance(labelled, Mapping) else os.fspath(labelled)


def _is_prose(string: str) -> bool:
    """A mistyped path must be an error, and not a very short text."""
    words = len(string.split(maxsplit=_FEWEST_WORDS))
    is_sentence = words > 1 and string.rstrip()[-1] in ".!?…"
    is_writing = is_sentence or "\n" in string.strip() or words >= _FEWEST_WORDS
    looks_like_a_path = len(string) < _LONGEST_PATH and _FILE_NAME.fullmatch(string)
    return is_writing and not looks_like_a_path and not os.path.lexists(string)
