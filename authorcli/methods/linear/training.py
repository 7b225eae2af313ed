"""A linear model per view, and from them the match score that tells candidates from outsiders."""

from dataclasses import dataclass
from multiprocessing.pool import ThreadPool

import numpy as np
from threadpoolctl import threadpool_limits

from authorcli.methods.examples import Examples
from authorcli.methods.linear.settings import MATCH_VIEWS, LinearSettings
from authorcli.methods.linear.view_models import MODELS, fit_view
from authorcli.methods.linear.weighting import add_weighting
from authorcli.methods.members import Component, Member, TrainingEnvironment
from authorcli.methods.scoring import ViewEncoder
from authorcli.runtime.arrays import Array, Floats
from authorcli.runtime.hashing import Vocabulary
from authorcli.runtime.onnx_graph import INT8_STEPS, GraphBuilder

_VIEWS_AT_ONCE = 3  # More would cost memory, and wait for the GIL.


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
    environment: TrainingEnvironment,
) -> tuple[Component, Match]:
    views, members = _fit_views(examples, settings, environment), {}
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
    examples: Examples, settings: LinearSettings, environment: TrainingEnvironment
) -> dict[str, dict[str, Array]]:
    def fit(name: str) -> dict[str, Array]:
        if not (fitted := environment.checkpoints.load(name)):
            fitted = fit_view(name, examples, settings, environment.seed)
            environment.checkpoints.save(name, fitted)
        advance(1, name)
        return fitted

    names, at_once = settings.views, min(environment.threads, _VIEWS_AT_ONCE)
    # Unlike an executor's, this pool's threads do not hold up Ctrl-C.
    with (
        environment.progress.task("Linear views", len(names)) as advance,
        threadpool_limits(environment.threads // at_once),
        ThreadPool(at_once) as pool,
    ):
        return dict(zip(names, pool.imap(fit, names), strict=True))
