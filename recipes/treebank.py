"""Reading bracketed treebanks as words and labelled spans, and scoring against them."""

import gzip
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from authorcli.project.context import Context
from authorcli.syntax.constituency import LEFT, RIGHT, Tag
from authorcli.syntax.parse import Parse, Span
from recipes.data import DATA, PROJECT

PHRASES = {
    "ADJP", "ADVP", "CONJP", "FRAG", "INTJ", "LST", "NAC", "NML", "NP", "PP", "PRN", "PRT", "QP",
    "RRC", "S", "SBAR", "SBARQ", "SINV", "SQ", "UCP", "VP", "WHADJP", "WHADVP", "WHNP", "WHPP", "X",
}  # fmt: skip
_SENTENCES_PER_TEXT = 50
_ESCAPES = {
    **dict.fromkeys(["``", "''", "“", "”"], '"'),
    **dict.fromkeys(["RSQUO", "‘", "’"], "'"),
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
}
_ESCAPE = re.compile("|".join(_ESCAPES))
# MASC tags markup as CODE, and most parentheses too.
_PARENTHESES = ("-LRB-", "-RRB-")
_NOT_WORDS = ("-NONE-", "CODE", "SU")
_UNSCORED_TAGS = {",", ":", ".", "``", "''", '"'}


class Sentence(NamedTuple):
    words: list[str]
    tags: list[str]
    spans: list[Span]


def read_treebank(name: str, split: str) -> list[Sentence]:
    with gzip.open(DATA / "treebanks" / name / f"{split}.mrg.gz", "rt", encoding="utf-8") as lines:
        return [each for each in map(read_tree, lines) if each.words]


def read_tree(line: str) -> Sentence:
    """Drop function tags, empty elements and markup, and join unary chains."""
    words: list[str] = []
    tags: list[str] = []
    chains: dict[tuple[int, int], list[str]] = {}
    stack: list[tuple[str, int]] = []
    for tag, word, label in re.findall(r"\(([^\s()]+) ([^\s()]+)\)|(\([^\s()]*|\))", line):
        if word:
            if tag not in _NOT_WORDS or word in _PARENTHESES:
                words.append(_ESCAPE.sub(lambda match: _ESCAPES[match[0]], word))
                tags.append(tag)
        elif label != ")":
            stack.append((re.split("[-=]", label[1:])[0], len(words)))
        else:
            phrase, start = stack.pop()
            if phrase in PHRASES and start < len(words):
                chain = chains.setdefault((start, len(words)), [])
                if chain[:1] != [phrase]:
                    chain.insert(0, phrase)
    chains.setdefault((0, len(words)), ["FRAG"])
    return Sentence(words, tags, [Span(*ends, " ".join(chain)) for ends, chain in chains.items()])


def unpunctuated(sentences: Sequence[Sentence]) -> list[Sentence]:
    """The sentences as a transcript or a hasty message has them: lower case, and only words."""
    stripped = []
    for words, tags, spans in sentences:
        kept = [place for place, word in enumerate(words) if any(map(str.isalnum, word))]
        ends = ((bisect_left(kept, span.start), bisect_left(kept, span.stop)) for span in spans)
        chains: dict[tuple[int, int], list[str]] = {}
        for extent, span in zip(ends, spans, strict=True):
            chains[extent] = [*span.label.split(), *chains.get(extent, [])]
        if kept:
            stripped.append(
                Sentence(
                    [words[place].lower() for place in kept],
                    [tags[place] for place in kept],
                    [
                        Span(start, stop, " ".join(dict.fromkeys(chain)))
                        for (start, stop), chain in chains.items()
                        if start < stop
                    ],
                )
            )
    return stripped


def parse_sentences(sentences: Sequence[Sentence], weights: bytes | None = None) -> Iterator[Parse]:
    """Our own analysis of each sentence's gold tokens."""
    lines = [" ".join(sentence.words) for sentence in sentences]
    starts = range(0, len(lines), _SENTENCES_PER_TEXT)
    texts = ["\n".join(lines[start : start + _SENTENCES_PER_TEXT]) for start in starts]
    context = Context(PROJECT)
    parser = context.parser(context.find_pipeline("en"), weights, tokenized=True)
    for parse in parser(texts):
        yield from (parse.excerpt(each.start, each.stop) for each in parse.sentences())


def bracket_f1(
    gold: Sequence[Sentence], predicted: Sequence[Sequence[Span]], unscored: Sequence[str] = ()
) -> float:
    """Labelled F1 by evalb's usual rules: punctuation is ignored, and PRT counts as ADVP."""
    matched = total = 0
    for sentence, spans in zip(gold, predicted, strict=True):
        ours, theirs = (
            _brackets(each, sentence.tags, unscored) for each in (spans, sentence.spans)
        )
        matched += (ours & theirs).total()
        total += ours.total() + theirs.total()
    return 2 * matched / total


def _brackets(
    spans: Sequence[Span], tags: Sequence[str], unscored: Sequence[str]
) -> Counter[tuple[int, int, str]]:
    places = [0]
    for tag in tags:
        places.append(places[-1] + (tag not in _UNSCORED_TAGS))
    return Counter(
        (places[span.start], places[span.stop], label.replace("PRT", "ADVP"))
        for span in spans
        for label in span.label.split()
        if places[span.start] < places[span.stop] and label not in unscored
    )


def tags_from_spans(spans: Sequence[Span], length: int) -> list[Tag]:
    """Tag one sentence's tree, binarised to the right."""
    labels = {(span.start, span.stop): span.label for span in spans}

    def visit(start: int, stop: int, side: int) -> list[Tag]:
        tag = Tag(side, labels.get((start, stop), ""))
        if stop - start == 1:
            return [tag]
        ends = (end for end in range(stop - 1, start, -1) if (start, end) in labels)
        split = next(ends, start + 1)
        return [*visit(start, split, LEFT), tag, *visit(split, stop, RIGHT)]

    return visit(0, length, LEFT)
