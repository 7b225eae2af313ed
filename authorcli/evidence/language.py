"""Which language a text is in."""

import lzma
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache

from py3langid.langid import MODEL_DIR, MODEL_FILE, LanguageIdentifier

from authorcli.runtime.arrays import unpack_arrays
from authorcli.runtime.storage import LANGUAGES, cache_folder, write_if_possible
from authorcli.runtime.workers import batches

UNDETERMINED = "und"
_GLANCE_CHARACTERS, _SAMPLE_CHARACTERS = 400, 1500
_SURE = 0.95
_SAMPLE_TEXTS = 100
_DECISIVE_ODDS = 50


def detect(text: str, expected: Collection[str]) -> str:
    """The likeliest `expected` language, unless the text is decisively in another."""
    for size in (_GLANCE_CHARACTERS, _SAMPLE_CHARACTERS):
        # The middle of a text is clear of title pages and epigraphs.
        start = max(len(text) - size, 0) // 2
        sample = text[start : start + size]
        if sum(map(str.isupper, sample)) > sum(map(str.islower, sample)):
            sample = sample.lower()  # The identifier has learned from ordinary prose.
        ranking: list[tuple[str, float]] = _identifier().rank(sample)
        best, best_probability = ranking[0]
        if len(text) <= size or (best in expected and best_probability > _SURE):
            break
    for language, probability in ranking:
        if language in expected and probability * _DECISIVE_ODDS >= best_probability:
            return language
    return best


def main_language(texts: Sequence[str], expected: Collection[str]) -> str:
    """The language of most of the text in an evenly spaced sample."""
    sample, characters = texts[:: len(texts) // _SAMPLE_TEXTS + 1], Counter[str]()
    # A few words do not show their language, so short texts are read together.
    for text in map(" ".join, batches(sample, len, _GLANCE_CHARACTERS)):
        characters[detect(text, expected)] += len(text)
    return characters.most_common(1)[0][0]


def language_code(given: str) -> str:
    """`en` for `EN` or `en-GB`."""
    return given.strip().lower().replace("_", "-").partition("-")[0]


def is_detectable(language: str) -> bool:
    return language in _identifier().labels


@cache
def _identifier() -> LanguageIdentifier:
    """Built from the arrays in py3langid's model file, whose layout is not public; a test pins it.

    The public loader unpacks 70 MB on every start, which takes half a second.
    """
    packed = MODEL_DIR / MODEL_FILE
    unpacked = cache_folder() / LANGUAGES / f"{packed.stat().st_size}.npz"
    if not (model := unpack_arrays(unpacked)):
        write_if_possible(unpacked, content := lzma.decompress(packed.read_bytes()))
        model = unpack_arrays(content) or {}
    return LanguageIdentifier(
        model["ptc"],
        model["pc"],
        model["classes"].tolist(),
        model["nextmove"].data,
        model["out_feat"].data,
        norm_probs=True,
        tk_row=model["nextmove_row"].data,
    )
