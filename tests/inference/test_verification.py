import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from llreval.cllr import cllr, min_cllr
from llreval.pav_rocch import PAV
from sklearn.metrics import brier_score_loss, f1_score, fbeta_score, roc_auc_score

from authorcli.inference.verification.cautions import disagreement
from authorcli.inference.verification.fitting import best_line
from authorcli.inference.verification.metrics import measure_verification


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


def test_methods_that_pull_apart_are_named():
    assert not disagreement({"isg": 0.9, "lambdag": -0.2}, 1)
    (notice,) = disagreement({"isg": 0.9, "masked": 0.1, "lambdag": -0.6}, 1)
    assert notice.message.endswith("For one author: isg. For two: lambdag.")


def test_labelled_problems_move_the_line_only_as_far_as_they_warrant():
    def line(count):
        same, lot = np.arange(2 * count) < count, np.random.default_rng(0)
        # For two unit normals 2 apart, the natural log of the ratio is 2x - 2.
        true = (2 * lot.normal(2.0 * same) - 2) / math.log(10)
        return best_line(np.c_[2 * true + 1, np.ones(2 * count), -true], same)

    assert line(5000) == pytest.approx((0.5, -0.5, 0), abs=0.04)
    assert 0.55 < line(5)[0] < 1
