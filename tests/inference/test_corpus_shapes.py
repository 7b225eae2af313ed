"""Any corpus either trains a model that answers sensibly, or is refused in a sentence."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from authorcli.commands.evaluate import try_split
from authorcli.errors import AuthorcliError
from authorcli.evidence.corpus import Corpus
from authorcli.evidence.datasets import Split
from authorcli.evidence.documents import Document
from authorcli.inference.attribution.training import TrainingChoices
from authorcli.project.context import Context
from authorcli.settings import Settings

QUICK = Settings.resolve(config={"syntax_cnn": {"max_epochs": 1, "max_epoch_steps": 2}})
LETTERS = np.array(list("abcdefghij"))


def babble(author, words, seed, distinctness=1.0):
    """Each author draws on one vocabulary with their own preferences."""
    vocabulary = ["".join(each) for each in np.random.default_rng(0).choice(LETTERS, (300, 3))]
    taste = np.exp(distinctness * np.random.default_rng([author, 1]).normal(size=300))
    text = " ".join(
        np.random.default_rng([author, seed]).choice(vocabulary, words, p=taste / taste.sum())
    )
    return Document(f"{author}-{seed}", text, "", f"author{author:04}")


def outcome_of(known, questioned, method, settings=QUICK):
    recipe = TrainingChoices(method, "default", settings, False, "builtin", "cpu", 0)
    return try_split(Split("case", Corpus(known), questioned), recipe, Context(language="und"))


@pytest.mark.filterwarnings("error::RuntimeWarning")
@settings(max_examples=40)
@given(
    st.lists(
        st.lists(st.sampled_from([1, 2, 30, 120, 2000]), min_size=1, max_size=4),
        min_size=2,
        max_size=4,
    ),
    st.sampled_from(["ensemble", "syntax-cnn", "linear", "delta"]),
)
def test_odd_small_corpora(lengths, method):
    known = [
        babble(author, words, n)
        for author, own in enumerate(lengths)
        for n, words in enumerate(own)
    ]
    try:
        results = outcome_of(known, [babble(0, 1, 99), babble(1, 300, 99)], method).results
    except AuthorcliError as error:
        results = str(error)
    if isinstance(results, str):
        assert "too little text" in results
        return
    for result in results:
        assert math.isclose(sum(each.probability for each in result.ranking), 1)
        assert 0 <= result.p_none <= 1
    assert results[0].verdict == "inconclusive"


@pytest.mark.parametrize("method", ["linear", "syntax-cnn"])
def test_ten_times_the_text_does_not_draw_the_answers(method):
    known = [
        babble(author, 300, n, 0.15) for author, count in enumerate((100, 10)) for n in range(count)
    ]
    questioned = [babble(author, 300, 1000 + n, 0.15) for author in (0, 1) for n in range(100)]
    outcome = outcome_of(known, questioned, method, Settings())
    assert outcome.leaders.mean() == pytest.approx(0.5, abs=0.15)
    assert (outcome.leaders == outcome.truth).mean() > 0.7


def test_a_long_text_is_not_matched_against_short_ones_calibration():
    known = [babble(author, 40, n) for author in range(6) for n in range(30)]
    outsiders = [babble(author, 3000, 0) for author in range(10, 30)]
    assert not outcome_of(known, outsiders, "linear").verdicts("attributed").any()
