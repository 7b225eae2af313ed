import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lambdag import LambdaGMethod
from lambdag.language_models.kneser_ney import KneserNeyLanguageModel

from authorcli.methods.lambdag.background import Background
from authorcli.methods.lambdag.kneser_ney import Grammars
from authorcli.methods.lambdag.scorer import LambdaG
from authorcli.runtime.hashing import hash_strings
from authorcli.settings import Settings
from authorcli.style.sentences import END, Sentences, posnoise
from authorcli.syntax.parse import join

TEXTS = st.lists(st.lists(st.sampled_from("abcd"), min_size=1, max_size=14), min_size=1, max_size=8)


def sentences(text):
    tokens = [np.r_[hash_strings(list(each)), END] for each in text]
    return Sentences(np.concatenate(tokens), np.array([len(each) for each in tokens]))


@given(st.lists(TEXTS, min_size=1, max_size=3), TEXTS, st.integers(2, 10))
def test_every_probability_is_the_lambdag_packages(samples, unknown, order):
    ours = Grammars(list(map(sentences, samples)), order, 0.75).log10(sentences(unknown))
    for sample, row in zip(samples, ours, strict=True):
        theirs = KneserNeyLanguageModel(order, discount=0.75)
        for each in sample:
            theirs.fit(each)
        expected = [p for each in unknown for p in theirs.probabilities(each)]
        assert row == pytest.approx(np.log10(expected))


def test_the_papers_score_is_the_packages_on_real_text(notes):
    def masked(parses):
        parse = join(parses)
        words = posnoise(parse, "en")
        return [tuple(words[each.start : each.stop]) for each in parse.sentences()]

    known, reference = masked(notes[:2]), masked(notes[5:13])
    peer = LambdaGMethod("tokens", 10, "kneser_ney", False, True, 30, random_seed=0)
    ours = LambdaG(sentences(reference), Settings.resolve("paper").lambdag, seed=0)
    for unknown in (masked(notes[4:5]), masked(notes[14:])):
        expected = peer._lambdag_score(known, unknown, reference)
        assert abs(expected) > 20
        assert ours.score(sentences(known), sentences(unknown)) == pytest.approx(expected, rel=0.1)


def test_posnoise_keeps_listed_phrases_and_hides_subjects(english):
    parse = english("As a matter of fact, we didn't sell two red apples in 1999.")
    assert " ".join(posnoise(parse, "en")) == (
        "as a matter of fact , we did n't VERB two ADJ NOUN in NUM ."
    )
    assert posnoise(parse, "xx")[2:5] == ["NOUN", "of", "NOUN"]


def test_a_background_holds_nothing_that_only_two_writers_said():
    common, secret = [["the", "NOUN", "."]], [["meet", "at", "noon"]]
    writers = [sentences(common + secret)] * 2 + [sentences(common)] * 2
    drawn = Background.of(writers).sentences()
    assert set(drawn.tokens.tolist()) == set(sentences(common).tokens.tolist())
    assert set(drawn.lengths.tolist()) == {4}
