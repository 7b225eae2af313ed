"""A linear model per view, and from them the match score that tells candidates from outsiders."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from authorcli.arrays import Flags, Floats, Ints
from authorcli.attribution.component import Component, Member
from authorcli.attribution.examples import Examples
from authorcli.attribution.linear.encoding import ViewEncoder
from authorcli.attribution.linear.ridge import Refit, ridge
from authorcli.attribution.linear.settings import MATCH_VIEWS, LinearSettings
from authorcli.attribution.linear.weighting import fit_weighting
from authorcli.features.views import VIEWS
from authorcli.onnx_graph import GraphBuilder
from authorcli.progress import Progress

_MAX_WEIGHTS_PER_VIEW = 25_000_000
_OUTSIDER_FOLDS = 10
_OUTSIDER_REFIT_PIECES = 100_000
_BAYES_VIEW = "words"
_BAYES_SMOOTHING = 0.85


@dataclass(frozen=True)
class Match:
    """The mean score of the `MATCH_VIEWS`."""

    insiders: Member
    outsiders: Floats
    """Each probe's scores from a model without its author; NaN for the authors left out."""


def fit_linear(
    examples: Examples,
    settings: LinearSettings,
    graph: GraphBuilder,
    seed: int,
    progress: Progress,
) -> tuple[Component, Match]:
    views = settings.views
    matching = [name for name in views if name in MATCH_VIEWS]
    limit = min(settings.max_features, _MAX_WEIGHTS_PER_VIEW // examples.author_count)
    penalties = _penalties(examples, settings)
    whole = examples.whole_probes
    excerpts = [
        probe for probe, is_whole in zip(examples.probes, whole, strict=True) if not is_whole
    ]
    vocabularies, members = {}, {}
    outsiders = np.zeros_like(examples.unscored())
    with progress.task("Linear views", len(views)) as advance:
        for name in views:
            advance(0, name)
            weighting, matrix = fit_weighting(VIEWS[name], examples.pieces, limit)
            vocabularies[name] = weighting.vocabulary
            probes = matrix[examples.probe_pieces[whole]]
            if excerpts:
                probes = sparse.vstack([probes, weighting.matrix(excerpts)], format="csr")
            # A new text cannot vote its own rare n-grams into the vocabulary, so a probe may not.
            probes.data[weighting.borderline[probes.indices]] = 0
            vector = weighting.add_to(graph, name)
            refit = ridge(matrix, examples.authors, penalties, seed)
            members[name] = _member(refit, examples, probes, graph, vector)
            if name in matching:
                outsiders += _outsider_scores(refit, examples, probes, seed) / len(matching)
            if name == _BAYES_VIEW:
                bayes = _naive_bayes(matrix, examples.authors)
                members[f"{name}_bayes"] = _member(bayes, examples, probes, graph, vector)
            advance(1, name)
    mean = graph("Mean", *(members[name].scores for name in matching))
    insiders = Member(mean, np.mean([members[name].held_out for name in matching], axis=0))
    return Component(ViewEncoder(vocabularies), members), Match(insiders, outsiders)


def _penalties(examples: Examples, settings: LinearSettings) -> Floats:
    """A short text is a noisy sample, and every author's texts together weigh the same."""
    lengths = np.array([len(piece) for piece in examples.pieces])
    counts = np.bincount(examples.authors)
    noise = settings.penalty + settings.short_text_penalty / (lengths + 10)
    penalties: Floats = noise * (counts / counts.mean())[examples.authors]
    return penalties


def _naive_bayes(matrix: sparse.csr_array, authors: Ints) -> Refit:
    """Log ratios of each author's smoothed word distribution to the authors' mean."""

    def refit(rows: Flags) -> Floats:
        owners = (rows.astype(np.float32), (authors, np.arange(len(authors))))
        totals = (sparse.csr_array(owners) @ matrix).toarray()
        shares = totals / totals.sum(axis=1, keepdims=True).clip(min=1e-12)
        mean = shares.mean(axis=0)
        ratios = np.divide(shares, mean, out=np.ones_like(shares), where=mean > 0)
        return np.ascontiguousarray(np.log((1 - _BAYES_SMOOTHING) * ratios + _BAYES_SMOOTHING).T)

    return refit


def _member(
    refit: Refit,
    examples: Examples,
    probes: sparse.csr_array,
    graph: GraphBuilder,
    vector: tuple[str, str],
) -> Member:
    held_out = examples.unscored()
    for training, scored in examples.held_out():
        held_out[scored] = probes[scored] @ refit(training)
    ids, values = vector
    rows = graph.gather_int8(refit(np.ones(len(examples.pieces), bool)), ids)
    return Member(graph("MatMul", values, rows), held_out)


def _outsider_scores(
    refit: Refit, examples: Examples, probes: sparse.csr_array, seed: int
) -> Floats:
    scores = examples.unscored()
    for absent in _outsider_folds(examples, seed):
        scored = absent[examples.probe_authors]
        scores[scored] = np.where(absent, np.nan, probes[scored] @ refit(~absent[examples.authors]))
    return scores


def _outsider_folds(examples: Examples, seed: int) -> Iterator[Flags]:
    """The authors to leave out in turn. Of two, the one left would have no rival."""
    if examples.author_count > 2:
        folds = np.random.default_rng(seed).permutation(examples.author_count) % _OUTSIDER_FOLDS
        affordable = max(_OUTSIDER_REFIT_PIECES // len(examples.pieces), 3)
        yield from (folds == fold for fold in np.unique(folds)[:affordable])
