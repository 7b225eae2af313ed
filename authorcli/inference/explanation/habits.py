"""The words and word pairs that move a model's answer most when they are hidden."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from authorcli.records import Habit
from authorcli.runtime.arrays import Flags
from authorcli.style.masked import is_topic_word
from authorcli.syntax.parse import Parse

Pattern: TypeAlias = tuple[str, ...]
Rates: TypeAlias = Callable[[Pattern], float | None]
"""Per 1,000 words; `None` where it is not known."""

_TRIED = 70
_SHOWN_FOR, _SHOWN_AGAINST = 6, 4
_CONTEXT_WORDS = 5
_RARE = 0.3
_BLANK = "\ue000"  # A private-use character, which no vocabulary holds.


def rates_in(parses: Sequence[Parse]) -> Rates:
    counts = Counter(each for parse in parses for _, each in _patterns(parse))
    words = sum(map(len, parses))
    return lambda pattern: 1000 * counts[pattern] / words if words else None


def find_habits(
    parse: Parse, margin: Callable[[Parse], float], known: Rates, reference: Rates
) -> tuple[Habit, ...]:
    """`margin` is the model's log10 odds for its answer. A habit's weight is what it adds."""
    places = defaultdict(list)
    for at, pattern in _patterns(parse):
        places[pattern].append(at)

    def promise(pattern: Pattern) -> float:
        ours, theirs, count = known(pattern), reference(pattern), len(places[pattern])
        if ours is None or theirs is None:
            return math.sqrt(count - 1) / 2
        return math.sqrt(count) * abs(math.log((ours + _RARE) / (theirs + _RARE)))

    whole = margin(parse)
    flags = {
        each: _flags(parse, places[each], len(each))
        for each in sorted(places, key=promise, reverse=True)[:_TRIED]
    }
    weights = {pattern: whole - margin(hidden(parse, each)) for pattern, each in flags.items()}
    cited, chosen = np.zeros(len(parse), bool), []
    for sign, room in ((1, _SHOWN_FOR), (-1, _SHOWN_AGAINST)):
        found: list[Pattern] = []
        for pattern in sorted(weights, key=lambda each: -sign * weights[each]):
            # "of the" and "the" would cite the same words twice.
            is_new = (cited & flags[pattern]).sum() < flags[pattern].sum() / 2
            if sign * weights[pattern] > 0 and is_new and len(found) < room:
                found.append(pattern)
                cited |= flags[pattern]
        chosen += found
    return tuple(
        Habit(
            words=pattern,
            weight=weights[pattern],
            is_topic=_is_topic(parse, places[pattern], len(pattern)),
            questioned_rate=1000 * len(places[pattern]) / len(parse),
            known_rate=known(pattern),
            reference_rate=reference(pattern),
            example=_example(parse, places[pattern][0], len(pattern)),
        )
        for pattern in chosen
    )


def _patterns(parse: Parse) -> Iterable[tuple[int, Pattern]]:
    words = [each.lower() for each in parse.words]
    yield from enumerate(zip(words, strict=True))
    yield from enumerate(pairwise(words))


def _flags(parse: Parse, starts: list[int], size: int) -> Flags:
    flags = np.zeros(len(parse), bool)
    flags[np.add.outer(np.array(starts, int), np.arange(size))] = True
    return flags


def _is_topic(parse: Parse, starts: list[int], size: int) -> bool:
    tagged = sum(any(map(is_topic_word, parse.universal_tags[at : at + size])) for at in starts)
    return tagged > len(starts) / 2


def _example(parse: Parse, start: int, size: int) -> tuple[str, str, str]:
    first, last = max(start - _CONTEXT_WORDS, 0), min(start + size + _CONTEXT_WORDS, len(parse)) - 1
    ends = [parse.offsets[n] + len(parse.words[n]) for n in (start + size - 1, last)]
    cuts = (parse.offsets[first], parse.offsets[start], *ends)
    before, inside, after = (parse.text[a:b].replace("\n", " ") for a, b in pairwise(cuts))
    return before, inside, after


def hidden(parse: Parse, flags: Flags) -> Parse:
    words, lemmas, characters = list(parse.words), list(parse.lemmas), list(parse.text)
    for place in np.flatnonzero(flags).tolist():
        start = int(parse.offsets[place])
        words[place] = lemmas[place] = _BLANK * len(words[place])
        characters[start : start + len(words[place])] = words[place]
    return replace(parse, text="".join(characters), words=words, lemmas=lemmas)


def without_topic(parse: Parse) -> Parse:
    return hidden(parse, np.array(list(map(is_topic_word, parse.universal_tags))))
