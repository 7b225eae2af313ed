"""Words without syntax, for a language that has no pipeline."""

import re
import sys
import unicodedata

import numpy as np

from authorcli.syntax.parse import NO_HEAD, Parse

_LONGEST_FUNCTION_WORD = 4
_LONGEST_WORD = 200


def split_words(text: str) -> Parse:
    """With no tagger, a word that is long or capitalised is taken for a content word."""
    # Listing what stands alone keeps combining marks, which `\w` omits, inside their words.
    singles = re.escape("".join(filter(_stands_alone, sorted(set(text)))))
    matches = list(re.finditer(rf"[^\s{singles}]{{1,{_LONGEST_WORD}}}|\S", text))
    words = [sys.intern(match[0]) for match in matches]
    blank = ["_"] * len(words)
    return Parse(
        text=text,
        words=words,
        offsets=np.array([match.start() for match in matches], np.int32),
        lemmas=words,
        universal_tags=["X" if _is_content(word) else "_" for word in words],
        tags=["Xx" if word[0].isupper() else "d" if word[0].isdigit() else "x" for word in words],
        morphology=blank,
        relations=blank,
        heads=np.full(len(words), NO_HEAD, np.int32),
        sentence_starts=np.zeros(1, np.int32),
    )


def _stands_alone(character: str) -> bool:
    """Punctuation, symbols, and the ideographs of scripts that use no spaces."""
    kind = unicodedata.category(character)
    return kind[0] in "PS" or (kind == "Lo" and unicodedata.name(character, "").startswith("CJK"))


def _is_content(word: str) -> bool:
    return len(word) > _LONGEST_FUNCTION_WORD or word[0].isupper() or word[0].isdigit()
