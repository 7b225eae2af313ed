import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from authorcli.inference.verification.fusion import FusedMethods
from authorcli.methods.settings import VerifierSettings
from authorcli.style.checks.case import KnownTexts
from authorcli.style.checks.set_aside import without_repeats
from authorcli.syntax.parse import join
from authorcli.syntax.words_only import split_words


def text(prefix, count):
    return " ".join(f"{prefix}{number}" for number in range(count))


@given(st.integers(12, 60), st.integers(1, 6))
def test_a_repeated_text_counts_once(words, times):
    (left,) = without_repeats([split_words(" ".join([text("w", words)] * times))])
    assert join(left).text == text("w", words)


def test_a_quoted_passage_leaves_both_sides():
    quoted = text("q", 20)
    known = KnownTexts([split_words(f"{text('k', 30)} {quoted}")])
    case = known.against(split_words(f"{quoted.upper()} {text('u', 30)}"))
    assert (case.known.text, case.unknown.text) == (text("k", 30), text("u", 30))
    assert [each.text for each in case.shared] == [quoted.upper()]


def test_a_copy_among_the_known_texts_is_left_out_and_the_unknown_stays():
    unknown = split_words(text("u", 50))
    case = KnownTexts([split_words(text("k", 30)), unknown]).against(unknown)
    assert (case.known.text, case.unknown.text) == (text("k", 30), unknown.text)


def test_joined_texts_keep_every_words_place_and_head(notes):
    whole = join(notes[:3])
    second = whole.excerpt(len(notes[0]), len(notes[0]) + len(notes[1]))
    assert (second.text, second.trees.chains) == (notes[1].text, notes[1].trees.chains)
    for column in ("offsets", "heads", "sentence_starts"):
        assert np.array_equal(getattr(second, column), getattr(notes[1], column))


def test_parts_cover_every_window(notes):
    sample = FusedMethods(["masked"], VerifierSettings(), "en").profile(join(notes))
    for size in (1, 4, 7, sample.size - 1):
        parts = sample.parts(size, most=1000)
        assert {each.size for each in parts} == {size}
        assert np.array_equal(sum(each.mean for each in parts) > 0, sample.mean > 0)
