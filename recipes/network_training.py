"""Fitting the LR system's network to the training cases.

The schedules were chosen by cross-validation over families of training circles.
"""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

from authorcli.inference.verification.measures import (
    CLOSENESS,
    EVIDENCE,
    KNOWN_WORDS,
    QUESTIONED_WORDS,
    SCORE,
    WRITER_WORDS,
    WRITERS,
)
from authorcli.inference.verification.network import Inputs, Network, length_terms
from authorcli.style.profiles import WINDOW_WORDS
from recipes.case_table import Cases, numbered, with_fewer_members
from recipes.circle_statistics import SAMPLED_WINDOWS, SAMPLED_WRITERS
from recipes.circles import FAMILIES
from recipes.training_cases import ACROSS_KINDS

_OWN = {SCORE: "halves_cosine", CLOSENESS: "halves_closeness"}
_WELL_KNOWN = [
    name
    for names in FAMILIES.values()
    for name in names
    if sum(n[:2] == name[:2] for n in names) > 3
]
"""Circles with three others of their family and language. Fewer cannot show how far the circles of
a kind differ, so a bare case of any other kind is taught to be untypical."""
_COPIES, _UNITS, _BATCH, _RATE, _DECAY = 4, 40, 1024, 0.02, 1e-4
_SUBSETS = 0.3
"""The share of cases that are shown with only some of their members."""
_WRONG_REFERENCE = 0.3
_MEMORY = 256  # In cases: how quickly a circle's boldness is forgotten.


@dataclass(frozen=True)
class Schedule:
    steps: int
    across_kinds: float
    """The weight of pairs of two kinds of text."""
    noise: float = 0
    """Added to the quality measures, so that a circle cannot be recognised by them."""
    caution: float = 0
    """How much more an untypical circle counts while its ratios are too bold."""
    unknown_families: float = 1
    """The weight of cases whose family is left out, in learning what is typical."""


WITH_WRITERS = Schedule(steps=2000, across_kinds=0.05)
BARE = Schedule(steps=2000, across_kinds=0.15, noise=0.25, caution=100, unknown_families=0.55)


def fit_network(cases: Cases) -> Network:
    """The bare layers learn from references too: a wrong one is like a circle that is unknown."""
    inputs, with_writers = (
        fit_inputs(cases),
        cases.take(np.char.endswith(cases.setting, "reference")),
    )
    layers = fit_layers(cases, inputs, BARE), fit_layers(with_writers, inputs, WITH_WRITERS)
    return Network(
        inputs, *(torch.stack(each).detach().numpy() for each in zip(*layers, strict=True))
    )


def fit_inputs(cases: Cases) -> Inputs:
    table, names = cases.table, cases.names
    terms = length_terms(table, names).astype(float)
    trends, scales = np.zeros((terms.shape[1], len(names))), np.ones(len(names))
    for place, values in enumerate(table.T):
        rows = ~np.isnan(values)
        used = slice(1 if names[place] in (KNOWN_WORDS, QUESTIONED_WORDS) else None)
        trends[used, place] = np.linalg.lstsq(terms[rows, used], values[rows])[0]
        scales[place] = np.std(values[rows] - terms[rows] @ trends[:, place])
    limits = np.array([np.nanmin(table, axis=0), np.nanmax(table, axis=0)])
    # Most wrong references are no larger than this, and a size must not pass for a sign of fit.
    limits[1, names == WRITERS] = np.log(SAMPLED_WRITERS)
    limits[1, names == WRITER_WORDS] = np.log(SAMPLED_WINDOWS * WINDOW_WORDS)
    anchors = np.zeros((len(names), len(names)), np.float32)
    inputs = Inputs(names, limits, trends.astype(np.float32), scales.astype(np.float32), anchors)
    values, places = inputs.standardised(table).T, {name: n for n, name in enumerate(names)}
    for name, place in places.items():
        kind, _, view = name.partition(".")
        if (own := places.get(f"{_OWN.get(kind)}.{view}")) is not None:
            rows = ~np.isnan(values[own] + values[place]) & (cases.same != ACROSS_KINDS)
            anchors[own, place] = np.polyfit(values[own, rows], values[place, rows], 1)[0]
    return inputs


def fit_layers(cases: Cases, inputs: Inputs, schedule: Schedule) -> tuple[Tensor, Tensor]:
    """Minimises Cllr, and the cross-entropy of whether a case is typical and of one kind."""
    lot, is_across = np.random.default_rng(0), cases.same == ACROSS_KINDS
    shown = np.r_[cases.table, with_fewer_members(cases, lot)]
    scores, quality = (torch.tensor(each).float() for each in inputs(shown))
    weights = cases.balance() * np.where(is_across, schedule.across_kinds, 1)
    weights *= np.where(cases.setting == "wrong reference", _WRONG_REFERENCE, 1)
    chances = np.r_[weights * (1 - _SUBSETS), weights * _SUBSETS]
    is_bare = ~np.char.endswith(cases.setting, "reference")
    is_typical = cases.fits & (~is_bare | np.isin(cases.circle, _WELL_KNOWN))
    importance = np.where(cases.setting == "family out", schedule.unknown_families, 1)
    facts = torch.tensor(np.c_[cases.same, is_typical, ~is_across, importance, is_bare]).float()
    groups = torch.tensor(numbered(cases.circle, cases.setting, is_across))
    kinds = np.unique(inputs.kinds[~np.isin(inputs.kinds, EVIDENCE)])
    noise = torch.zeros(width := quality.shape[1])
    noise[: len(kinds)] = torch.tensor([not each.startswith(("log_", "has_")) for each in kinds])

    torch.manual_seed(0)
    hidden = (torch.randn(_COPIES, width, _UNITS) / width**0.5).requires_grad_()
    output = torch.zeros(_COPIES, _UNITS + width, (count := scores.shape[1]) + 5)
    output[:, -1, :count] = -2  # Each score starts with a small weight.
    output[:, -1, count + 1 : count + 3] = 3  # The floor and the ceiling start out of the way.
    optimiser = torch.optim.Adam([hidden, output.requires_grad_()], _RATE)
    cooling = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, schedule.steps)
    boldness = torch.zeros(_COPIES, int(groups.max()) + 1)
    for rows in torch.tensor(
        lot.choice(len(shown), (schedule.steps, _BATCH), p=chances / chances.sum())
    ):
        own, group = facts[rows % len(facts)], groups[rows % len(facts)]
        read = quality[rows] + schedule.noise * torch.randn(_BATCH, width) * noise * own[:, 4:]
        found = torch.tanh(read @ hidden) @ output[:, :_UNITS] + read @ output[:, _UNITS:]
        line = (softplus(found[..., :count]) * scores[rows]).sum(-1) + found[..., count]
        floor, ceiling = -softplus(found[..., count + 1]), softplus(found[..., count + 2])
        logits = torch.logaddexp(line, floor) - softplus(line - ceiling)
        losses = binary_cross_entropy_with_logits(
            torch.cat([logits[..., None], found[..., count + 3 :]], -1),
            own[:, :3].expand(_COPIES, -1, -1),
            reduction="none",
        )
        with torch.no_grad():
            # The slope of a circle's loss as its ratios grow, positive if they are too bold.
            slopes = (logits.sigmoid() - own[:, 0]) * logits * own[:, 2]
            boldness.index_add_(1, group, (slopes - boldness[:, group]) / _MEMORY)
        emphasis = 1 + schedule.caution * boldness[:, group].clip(0, 0.3) * (1 - own[:, 1])
        loss = (losses[..., 0] * emphasis + losses[..., 1:].mean(-1) * own[:, 3]).mean()
        size = hidden[:, :-1].square().sum() + output[:, :-1].square().sum()
        optimiser.zero_grad()
        (loss + _DECAY * size / _COPIES).backward()
        optimiser.step()
        cooling.step()
    return hidden, output
