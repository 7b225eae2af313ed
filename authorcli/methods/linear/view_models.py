"""The linear models of one view, and their scores for held-out text."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from authorcli.methods.examples import Examples
from authorcli.methods.linear.ridge import Refit, ridge
from authorcli.methods.linear.settings import MATCH_VIEWS, LinearSettings
from authorcli.methods.linear.weighting import fit_weighting
from authorcli.runtime.arrays import Array, Flags, Floats, Ints
from authorcli.runtime.onnx_graph import quantised
from authorcli.style.representation import representation

MODELS = ("", "_bayes")
"""What follows the view's name in its members' names."""

_MAX_WEIGHTS_PER_VIEW = 25_000_000
_OUTSIDER_FOLDS = 10
_OUTSIDER_REFIT_PIECES = 100_000
_BAYES_VIEW = "words"
_BAYES_SMOOTHING = 0.85


def fit_view(
    name: str, examples: Examples, settings: LinearSettings, seed: int
) -> dict[str, Array]:
    """Plain arrays, which a checkpoint can hold."""
    limit = min(settings.max_features, _MAX_WEIGHTS_PER_VIEW // examples.author_count)
    weighting, matrix = fit_weighting(representation(name), examples.pieces, limit)
    whole = examples.whole_probes
    probes = matrix[examples.probe_pieces[whole]]
    if excerpts := [examples.probes[each] for each in np.flatnonzero(~whole)]:
        probes = sparse.vstack([probes, weighting.matrix(excerpts)], format="csr")
    # Drop n-grams that are in the vocabulary only thanks to the probe: a new text would lack them.
    probes.data[weighting.borderline[probes.indices]] = 0
    refits = [ridge(matrix, examples.authors, _penalties(examples, settings), seed)]
    if name == _BAYES_VIEW:
        refits.append(_naive_bayes(matrix, examples.authors))
    fitted: dict[str, Array] = {"hashes": weighting.vocabulary.hashes, "scales": weighting.scales}
    for model, refit in zip(MODELS, refits, strict=False):
        held_out = fitted[f"held_out{model}"] = examples.unscored()
        for training, scored in examples.held_out():
            held_out[scored] = probes[scored] @ refit(training)
        weights = refit(np.ones(len(examples.pieces), bool))
        fitted[f"weights{model}"], fitted[f"steps{model}"] = quantised(weights)
    if name in MATCH_VIEWS:
        fitted["outsiders"] = _outsider_scores(refits[0], examples, probes, seed)
    return fitted


def _penalties(examples: Examples, settings: LinearSettings) -> Floats:
    """Short texts count less, being noisy, and each author's texts together count the same."""
    lengths = np.array([len(piece) for piece in examples.pieces])
    counts = np.bincount(examples.authors)
    noise = settings.penalty + settings.short_text_penalty / (lengths + 10)
    penalties: Floats = noise * (counts / counts.mean())[examples.authors]
    return penalties


def _naive_bayes(matrix: sparse.csr_array, authors: Ints) -> Refit:
    """Log ratios of each author's smoothed word distribution to the authors' mean."""

    def refit(rows: Flags) -> Floats:
        owners = (rows.astype(np.float32), (authors, np.arange(len(authors))))
        totals = (sparse.csr_array(owners) @ matrix).tocoo()
        shares = totals.data / totals.sum(axis=1).clip(min=1e-12)[totals.row]
        means = np.bincount(totals.col, shares) / totals.shape[0]
        ratios = shares / means[totals.col].clip(min=1e-30)
        weights = np.zeros(totals.shape[::-1], np.float32)
        weights[np.flatnonzero(means)] = np.log(_BAYES_SMOOTHING)
        weights[totals.col, totals.row] = np.log((1 - _BAYES_SMOOTHING) * ratios + _BAYES_SMOOTHING)
        return weights

    return refit


def _outsider_scores(
    refit: Refit, examples: Examples, probes: sparse.csr_array, seed: int
) -> Floats:
    scores = examples.unscored()
    for absent in _outsider_folds(examples, seed):
        scored = absent[examples.probe_authors]
        scores[scored] = np.where(absent, np.nan, probes[scored] @ refit(~absent[examples.authors]))
    return scores


def _outsider_folds(examples: Examples, seed: int) -> Iterator[Flags]:
    """The authors to leave out in turn. With only two authors, none can be left out."""
    if examples.author_count > 2:
        folds = np.random.default_rng(seed).permutation(examples.author_count) % _OUTSIDER_FOLDS
        affordable = max(_OUTSIDER_REFIT_PIECES // len(examples.pieces), 3)
        yield from (folds == fold for fold in np.unique(folds)[:affordable])
