"""A linear model per view, and from them the match score that tells candidates from outsiders."""

from dataclasses import dataclass
from multiprocessing.pool import ThreadPool

import numpy as np
from threadpoolctl import threadpool_limits

from authorcli.arrays import Array, Floats
from authorcli.attribution.component import Component, Member
from authorcli.attribution.conditions import Conditions
from authorcli.attribution.examples import Examples
from authorcli.attribution.linear.encoding import ViewEncoder
from authorcli.attribution.linear.settings import MATCH_VIEWS, LinearSettings
from authorcli.attribution.linear.view_models import MODELS, fit_view
from authorcli.attribution.linear.weighting import add_weighting
from authorcli.hashing import Vocabulary
from authorcli.onnx_graph import INT8_STEPS, GraphBuilder

_VIEWS_AT_ONCE = 3  # Each holds its own matrix, and part of the work needs the interpreter.


@dataclass(frozen=True)
class Match:
    """The mean score of the `MATCH_VIEWS`."""

    insiders: Member
    outsiders: Floats
    """Each probe's scores from a model without its author; NaN for the authors left out."""


def fit_linear(
    examples: Examples, settings: LinearSettings, graph: GraphBuilder, conditions: Conditions
) -> tuple[Component, Match]:
    views, members = _fit_views(examples, settings, conditions), {}
    for name, fitted in views.items():
        ids, values = add_weighting(graph, name, fitted["scales"])
        for model in (each for each in MODELS if f"weights{each}" in fitted):
            rows = graph.gather_int8(fitted[f"weights{model}"], fitted[f"steps{model}"], ids)
            members[name + model] = Member(
                graph("MatMul", values, rows), fitted[f"held_out{model}"], 1 / INT8_STEPS
            )
    matching = [name for name in views if name in MATCH_VIEWS]
    mean = graph("Mean", *(members[name].scores for name in matching))
    insiders = Member(mean, np.mean([members[name].held_out for name in matching], axis=0))
    outsiders = np.mean([views[name]["outsiders"] for name in matching], axis=0)
    encoder = ViewEncoder({name: Vocabulary(each["hashes"]) for name, each in views.items()})
    return Component(encoder, members), Match(insiders, outsiders)


def _fit_views(
    examples: Examples, settings: LinearSettings, conditions: Conditions
) -> dict[str, dict[str, Array]]:
    def fit(name: str) -> dict[str, Array]:
        if not (fitted := conditions.checkpoints.load(name)):
            fitted = fit_view(name, examples, settings, conditions.seed)
            conditions.checkpoints.save(name, fitted)
        advance(1, name)
        return fitted

    names, at_once = settings.views, min(conditions.threads, _VIEWS_AT_ONCE)
    # Unlike an executor's, this pool's threads do not hold up Ctrl-C.
    with (
        conditions.progress.task("Linear views", len(names)) as advance,
        threadpool_limits(conditions.threads // at_once),
        ThreadPool(at_once) as pool,
    ):
        return dict(zip(names, pool.imap(fit, names), strict=True))
