import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score

from authorcli.inference.attribution import fusion_fit, metrics
from authorcli.inference.attribution.held_out import HeldOut
from authorcli.inference.attribution.open_set import OpenSetRates
from authorcli.inference.attribution.open_set_fit import fit_open_set
from authorcli.inference.attribution.system import attribution_verdict
from authorcli.inference.verification.lr_system import strength
from authorcli.inference.verification.verifier import verification_verdict
from authorcli.settings import VerdictRules


def fit_fusion(scores, held_out):
    return fusion_fit.fit_fusion(scores, held_out, np.full(len(scores), 1 / 127))


def simulate(seed, counts, favour=0.0):
    """Two informative members, then a useless one. Author 0 gets `favour` for free."""
    random = np.random.default_rng(seed)
    authors = np.repeat(np.arange(len(counts)), counts)
    lengths = random.choice([20, 400], len(authors))
    signal = np.eye(len(counts))[authors] * np.where(lengths > 100, 1.5, 0.4)[:, None]
    scores = random.normal(size=(3, *signal.shape)) + np.array([1, 1, 0])[:, None, None] * signal
    scores[:2, :, 0] += favour
    return scores, HeldOut(authors, lengths, np.arange(len(authors)))


def test_probabilities_hold_on_new_texts_at_each_length():
    fusion, _ = fit_fusion(*simulate(0, [400] * 5))
    scores, fresh = simulate(1, [1500] * 5)
    probabilities = fusion.probabilities(fusion.logits(scores, fresh.lengths), fresh.lengths)
    right = probabilities.argmax(axis=1) == fresh.authors
    for rows in (fresh.lengths == 20, fresh.lengths == 400):
        assert metrics.calibration_error(probabilities.max(axis=1)[rows], right[rows]) < 0.04
    first, _, useless = fusion.weights[-1]
    assert 0 <= useless < first / 4


def test_an_author_with_ten_times_the_text_is_not_favoured():
    fusion, _ = fit_fusion(*simulate(0, [2000, 200], favour=1.0))
    scores, fresh = simulate(1, [3000, 3000], favour=1.0)
    assert fusion.logits(scores, fresh.lengths).argmax(axis=1).mean() == pytest.approx(
        0.5, abs=0.07
    )


def test_a_member_with_few_held_out_texts_still_earns_or_loses_its_weight():
    scores, held_out = simulate(0, [600] * 4)
    shares = []
    for members in ([0, 1], [0, 2]):
        partial = scores[members]
        partial[1, np.arange(2400) % 5 > 0] = np.nan
        early, late = fit_fusion(partial, held_out)[0].weights[-1]
        shares.append(late / early)
    assert shares[0] > 0.6
    assert shares[1] < 0.25


@pytest.mark.parametrize("wobble", [0, 1e-7, 1e-4])
def test_a_member_that_does_not_vary_cannot_outvote_the_others(wobble):
    scores, held_out = simulate(0, [100] * 5)
    steady = 0.2 + wobble * np.random.default_rng(0).normal(size=scores[:1].shape)
    fusion, logits = fit_fusion(np.concatenate([scores, steady]), held_out)
    rounded = np.concatenate([scores, steady + np.array([0.002, 0, 0, 0, 0])])
    assert np.abs(fusion.logits(rounded, held_out.lengths) - logits).max() < 0.1


def test_a_few_works_cannot_support_certainty():
    authors = np.repeat([0, 1], 3)
    fusion, _ = fit_fusion(
        np.eye(2)[authors][None], HeldOut(authors, np.full(6, 500), np.arange(6))
    )
    length = np.array([500])
    assert (
        0.9
        < fusion.probabilities(fusion.logits(np.array([[[99.0, 0]]]), length), length)[0, 0]
        <= 15 / 16
    )


def test_outsider_and_insider_rates_hold_on_new_texts():
    def matches(seed):
        random, authors = np.random.default_rng(seed), np.arange(3000) % 30
        inside, outside = 0.1 + random.normal(0, 0.03, (2, 3000, 30))
        return inside + np.eye(30)[authors] * random.normal(0.2, 0.05, (3000, 1)), outside, authors

    inside, outside, authors = matches(0)
    open_set = fit_open_set(inside, outside, HeldOut(authors, np.full(3000, 300), np.arange(3000)))
    inside, outside = (
        [open_set.rates(row, row.argmax(), 300) for row in each[:600]] for each in matches(1)[:2]
    )
    assert 0.01 < np.mean([each.outsider_rate <= 0.05 for each in outside]) <= 0.06
    assert 0.02 < np.mean([each.insider_rate <= 0.05 for each in inside]) <= 0.08
    assert (
        np.mean([each.p_none for each in outside])
        > 0.8
        > 0.2
        > np.mean([each.p_none for each in inside])
    )


@pytest.mark.parametrize(
    ("probability", "standing", "verdict"),
    [
        (0.9, OpenSetRates(0.05, 0.6, 0.1), "attributed"),
        (0.89, OpenSetRates(0.0, 0.9, 0.0), "inconclusive"),
        (0.99, OpenSetRates(0.06, 0.3, 0.4), "inconclusive"),
        (0.99, OpenSetRates(0.7, 0.05, 0.9), "none"),
        (0.5, OpenSetRates(0.95, 0.04, 0.55), "inconclusive"),
        (0.9, None, "attributed"),
        (0.5, None, "inconclusive"),
    ],
)
def test_attribution_rules(probability, standing, verdict):
    assert attribution_verdict(probability, standing, VerdictRules()) == verdict


def test_verification_rules_and_wording():
    ratios = (1.0, 0.99, -0.99, -1.0)
    assert [verification_verdict(each, VerdictRules()) for each in ratios] == [
        "same",
        "inconclusive",
        "inconclusive",
        "different",
    ]
    assert list(map(strength, (0.5, -1.4, 2.5, 3.5))) == [
        "weak",
        "moderate",
        "moderately strong",
        "strong",
    ]


@given(st.integers(0, 1000))
def test_macro_f1_agrees_with_scikit_learn(seed):
    truth, answers = np.random.default_rng(seed).integers(-1, 5, (2, 25))
    expected = f1_score(
        truth, answers, labels=np.unique(truth[truth >= 0]), average="macro", zero_division=0
    )
    assert metrics.macro_f1(truth, answers) == pytest.approx(expected)


def test_a_flawless_small_sample_still_has_an_interval():
    assert metrics.bootstrap(
        metrics.accuracy, np.arange(15), np.arange(15), 0
    ).low == pytest.approx(0.782, abs=1e-3)
