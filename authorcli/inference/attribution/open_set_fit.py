"""Fitting an `OpenSet` to held-out texts, and to authors left out in turn."""

import numpy as np
from scipy.special import ndtri, stdtrit

from authorcli.inference.attribution.held_out import HeldOut
from authorcli.inference.attribution.open_set import LEVELS, OpenSet, ZNorm, mixture, quantiles
from authorcli.runtime.arrays import Flags, Floats, Ints

_BIN_EDGES = 12 * 2.0 ** np.arange(0.5, 10)
_MIN_BIN_PROBES = 10
# A few candidates are a poor sample of all other writers, so assumed outsiders join them: two
# authors' worth, who match this many standard deviations worse than insiders do.
_ASSUMED_AUTHORS = 2
_ASSUMED_SEPARATION = 1.6


def fit_open_set(insiders: Floats, outsiders: Floats, held_out: HeldOut) -> OpenSet:
    """Both arrays hold matches by probe and author. `outsiders` is NaN where it has none."""
    z_norm = _fit_z_norm(insiders, held_out)
    measured = np.count_nonzero(~np.isnan(outsiders), axis=1) > 0
    outsider_authors = len(np.unique(held_out.authors[measured]))
    lengths, inside, outside, familiarity = [], [], [], []
    for rows in _length_bins(held_out.lengths):
        matches, probes = z_norm(insiders[rows]), held_out[rows]
        best = quantiles(matches.max(axis=1), probes.balanced_weights())
        own = matches[np.arange(len(matches)), probes.authors]
        lead = max(float(own.mean() - matches.mean()), 0)
        parts = [(best - min(_ASSUMED_SEPARATION * best.std(), lead), _ASSUMED_AUTHORS)]
        if (left_out := rows & measured).any():
            theirs = np.nanmax(z_norm(outsiders[left_out]), axis=1)
            parts.append(
                (quantiles(theirs, held_out[left_out].balanced_weights()), outsider_authors)
            )
        lengths.append(float(np.median(probes.lengths)))
        inside.append(_widened(best, probes.work_count))
        outside.append(_widened(mixture(parts), probes.work_count))
        familiarity.append(np.quantile(insiders[rows].sum(axis=1), LEVELS).round(5).tolist())
    return OpenSet(
        levelling=z_norm,
        lengths=lengths,
        insiders=inside,
        outsiders=outside,
        familiarity=familiarity,
        outsider_authors=outsider_authors + _ASSUMED_AUTHORS,
    )


def _fit_z_norm(matches: Floats, held_out: HeldOut) -> ZNorm:
    others = held_out.authors[:, None] != np.arange(matches.shape[1])
    weights = others * held_out.balanced_weights()[:, None]
    means = np.average(matches, axis=0, weights=weights).clip(min=1e-6)
    variances = np.average((matches - means) ** 2, axis=0, weights=weights)
    # Variances are shrunk towards their mean, since dividing by a tiny one would magnify noise.
    spreads = np.sqrt((variances / max(variances.mean(), 1e-12) + 0.25) / 1.25)
    return ZNorm(shares=(means / means.sum()).tolist(), spreads=spreads.tolist())


def _length_bins(lengths: Ints) -> list[Flags]:
    """Each bin spans a doubling of length. One with few probes is merged with its neighbour."""
    octaves = np.digitize(lengths, _BIN_EDGES)
    bins: list[Flags] = []
    for octave in np.unique(octaves):
        rows = octaves == octave
        if bins and min(rows.sum(), bins[-1].sum()) < _MIN_BIN_PROBES:
            bins[-1] |= rows
        else:
            bins.append(rows)
    return bins


def _widened(table: Floats, works: int) -> list[float]:
    """A small sample understates the spread, so widen it to Student's prediction interval."""
    factor = stdtrit(max(works - 1, 1), 0.95) * np.sqrt(1 + 1 / works) / ndtri(0.95)
    widened: list[float] = (
        (np.median(table) + (table - np.median(table)) * factor).round(5).tolist()
    )
    return widened
