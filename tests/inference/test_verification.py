import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from llreval.cllr import cllr, min_cllr
from llreval.pav_rocch import PAV
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, f1_score, fbeta_score, roc_auc_score

from authorcli.inference.verification.curve import RatioCurve, fit_weights
from authorcli.inference.verification.metrics import measure_verification
from authorcli.inference.verification.safeguards import disagreement
from authorcli.inference.verification.scorers import FusedMethods
from authorcli.inference.verification.trials import Trials, Writer
from authorcli.methods.settings import VerifierSettings
from authorcli.style.profiles import FeatureSpace
from authorcli.syntax.parse import join


def trials(count, writers=1000, **separations):
    same, random = np.arange(2 * count) < count, np.random.default_rng(0)
    scores = {name: random.normal(each * same) for name, each in separations.items()}
    return Trials(scores, same, np.ones(len(same)), writers)


@given(st.integers(5, 300), st.floats(0, 30), st.floats(-100, 100))
def test_a_ratio_never_exceeds_what_the_trials_support(count, separation, score):
    curve = RatioCurve.fit(trials(count, a=separation), ["a"])
    ratio = curve.log10_lr({"a": score})
    assert abs(ratio) <= math.log10(count + 1)
    assert curve.log10_lr({"a": score + 1}) >= ratio


def test_many_trials_of_few_writers_support_no_large_ratio():
    assert RatioCurve.fit(trials(5000, writers=10, a=9), ["a"]).log10_lr({"a": 50}) < math.log10(40)


def test_the_curve_recovers_a_known_ratio():
    curve = RatioCurve.fit(trials(4000, a=2.0), ["a"])
    assert curve.log10_lr({"a": 2.0}) == pytest.approx(2 / math.log(10), abs=0.06)


def test_weights_are_never_negative_and_part_only_with_evidence():
    few, many = (RatioCurve.fit(trials(n, a=1.5, b=0, c=-1), "abc").weights for n in (8, 3000))
    assert many["c"] == 0
    assert many["b"] < many["a"] / 10
    assert min(few.values()) >= 0
    assert few["b"] > few["a"] / 10


@given(st.integers(0, 50), st.integers(3, 40), st.integers(3, 90))
def test_the_metrics_are_those_of_scikit_learn_and_llreval(seed, targets, others):
    same = np.arange(targets + others) < targets
    logits = np.random.default_rng(seed).normal(2.0 * same - 1).round(1) + 0.01
    probabilities = 1 / (1 + np.exp(-logits))
    ours = measure_verification("", "", same, probabilities)
    assert (ours.auc, ours.f1, ours.f05u, 1 - ours.brier, ours.cllr) == pytest.approx(
        (
            roc_auc_score(same, probabilities),
            f1_score(same, logits > 0),
            fbeta_score(same, logits > 0, beta=0.5, zero_division=0),
            brier_score_loss(same, probabilities),
            cllr(logits[same], logits[~same]),
        )
    )
    assert ours.cllr_min == pytest.approx(min_cllr(PAV(logits, same.astype(int))), abs=1e-6)


def test_unanswered_problems_are_scored_as_pan_does():
    same = np.array([1, 1, 1, 0, 0, 0], bool)
    found = measure_verification("", "", same, np.array([0.95, 0.5, 0.05, 0.5, 0.2, 0.99]))
    assert (found.c_at_1, found.f1) == pytest.approx(((2 + 2 * 2 / 6) / 6, 0.5))
    assert found.f05u == pytest.approx(1.25 / (1.25 + 0.25 * 3 + 1))
    assert found.misleading.different_called_same == found.misleading.same_called_different == 1 / 3
    (middle,) = (each for each in found.tippett if each.log10_lr == 0)
    assert (middle.same_author, middle.different_author) == (2 / 3, 2 / 3)


def test_a_same_author_trial_never_takes_both_sides_from_one_work(notes):
    windows = FusedMethods(["masked"], VerifierSettings(), "en").windows(join(notes))
    sample = FeatureSpace.fit([windows], 1).profile(windows)
    works = (np.arange(sample.size) >= sample.size - 3).repeat(2).reshape(-1, 2)
    assert Writer(sample, works).pair((2, 4), turn=0) is None
    _, unknown = Writer(sample, works).pair((2, 3), turn=0)
    assert np.array_equal(unknown.mean, sample.take(range(sample.size - 3, sample.size)).mean)


def test_methods_that_pull_apart_are_named():
    assert not disagreement({"isg": 0.9, "lambdag": -0.2})
    (notice,) = disagreement({"isg": 0.9, "masked": 0.1, "lambdag": -0.6})
    assert notice.message.endswith("For one author: isg. For two: lambdag.")


def test_the_fit_finds_the_best_weights_that_are_not_negative():
    random = np.random.default_rng(0)
    same = np.arange(400) < 100
    telling = same + random.normal(size=400)
    scores = np.c_[telling, -telling + random.normal(size=400)]
    weights, intercept = fit_weights(scores, same, np.ones(400), np.zeros((2, 2)))
    alone = LogisticRegression(C=np.inf, class_weight="balanced").fit(scores[:, :1], same)
    assert weights == pytest.approx([alone.coef_[0, 0], 0], abs=0.05)
    assert intercept == pytest.approx(alone.intercept_[0], abs=0.05)
