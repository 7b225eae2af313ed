"""Cutting a text into the segments that spaCy reads, and the sections that workers share."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from authorcli.batching import batches
from authorcli.parallel.workers import TASK_CHARACTERS

_LONGEST_SEGMENT = 10_000
_LONGEST_WORD = 200
_LONGEST_UNDIVIDED = 2 * TASK_CHARACTERS
# spaCy's memory grows with a segment, and its tokenizer's time with the square of a word.
_SEGMENT = re.compile(
    rf".{{1,{_LONGEST_SEGMENT}}}$"
    rf"|.{{1,{_LONGEST_SEGMENT}}}[.!?][\"')]? "
    rf"|.{{1,{_LONGEST_SEGMENT}}} ",
    re.MULTILINE,
)
_OVERLONG_WORD = re.compile(rf"(?<!\S)\S{{{_LONGEST_WORD},}}")


class Segment(NamedTuple):
    offset: int
    text: str


def segments(text: str, tokenized: bool) -> Iterator[Segment]:
    """Paragraphs, of which a long one is cut at a sentence's end if it has any; or lines."""
    if tokenized:
        yield from (Segment(line.start(), line[0]) for line in re.finditer(".+", text))
        return
    start = 0
    for word in _OVERLONG_WORD.finditer(text):
        yield from _ordinary_segments(text, start, word.start())
        start = word.end()
        for offset in range(word.start(), start, _LONGEST_WORD):
            yield Segment(offset, text[offset : min(offset + _LONGEST_WORD, start)])
    yield from _ordinary_segments(text, start, len(text))


def sections(text: str, tokenized: bool) -> list[slice]:
    """Runs of whole segments. Each is parsed and stored as a text of its own."""
    if len(text) <= _LONGEST_UNDIVIDED:
        return [slice(0, len(text))]
    runs = batches(segments(text, tokenized), lambda each: len(each.text), TASK_CHARACTERS)
    return [slice(run[0].offset, run[-1].offset + len(run[-1].text)) for run in runs]


def _ordinary_segments(text: str, start: int, stop: int) -> Iterator[Segment]:
    for match in _SEGMENT.finditer(text, start, stop):
        if segment := match[0].strip():
            yield Segment(match.start() + match[0].startswith(" "), segment)
