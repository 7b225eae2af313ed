from collections import Counter

import numpy as np
import pytest
from nltk import Tree
from scipy import sparse
from sklearn.linear_model import Ridge

from authorcli.methods.delta import RATES, DeltaSettings, fit_delta
from authorcli.methods.examples import make_examples
from authorcli.methods.linear.ridge import exact_ridge, iterative_ridge
from authorcli.methods.linear.settings import LinearSettings
from authorcli.methods.linear.weighting import add_weighting, fit_weighting
from authorcli.methods.scoring import ViewEncoder
from authorcli.reports.syntax import bracketed
from authorcli.runtime.onnx_graph import GraphBuilder, quantised
from authorcli.runtime.onnx_sessions import open_session
from authorcli.style.representation import representation


def run_graph(graph, value, inputs):
    graph.output("value", value, np.float32, ["n"])
    return open_session(graph.model().SerializeToString()).run(None, inputs)[0]


@pytest.mark.parametrize(
    ("solver", "tolerance"), [(exact_ridge, 1e-4), (lambda *each: iterative_ridge(*each, 0), 0.03)]
)
def test_refitting_on_a_subset_agrees_with_scikit_learn(solver, tolerance):
    random = np.random.default_rng(0)
    dense = (random.random((120, 900)) < np.geomspace(0.3, 0.005, 900)).astype(np.float32)
    dense /= np.linalg.norm(dense, axis=1, keepdims=True)
    authors, penalties, rows = (
        np.arange(120) % 4,
        random.uniform(0.1, 0.5, 120),
        random.random(120) < 0.8,
    )
    oracle = Ridge(alpha=1, fit_intercept=False).fit(
        dense[rows], np.eye(4)[authors[rows]], 1 / penalties[rows]
    )
    weights = solver(sparse.csr_array(dense), authors, penalties)(rows)
    np.testing.assert_allclose(dense[~rows] @ weights, oracle.predict(dense[~rows]), atol=tolerance)


@pytest.mark.parametrize("name", LinearSettings().views)
def test_the_graph_weighs_a_text_as_training_does(name, notes):
    weighting, _ = fit_weighting(representation(name), notes[:10], limit=5000)
    weights = (
        np.random.default_rng(0).normal(size=(len(weighting.vocabulary), 3)).astype(np.float32)
    )
    weights[:2] = 0
    graph = GraphBuilder()
    ids, values = add_weighting(graph, name, weighting.scales)
    inputs = ViewEncoder({name: weighting.vocabulary}).inputs(notes[12])
    scores = run_graph(
        graph, graph("MatMul", values, graph.gather_int8(*quantised(weights), ids)), inputs
    )
    np.testing.assert_allclose(scores, (weighting.matrix([notes[12]]) @ weights)[0], atol=0.015)


@pytest.mark.parametrize("name", LinearSettings().views)
def test_only_topic_blind_views_miss_a_change_of_subject(name, english):
    first, second = (
        representation(name).bag(english(text)).hashes.tolist()
        for text in (
            "The farmer sold a red tractor yesterday.",
            "The doctor bought a new house today.",
        )
    )
    assert (first == second) == representation(name).hides_topic


def test_constituent_rules_are_the_trees_rules(notes):
    def rules(parse):
        trees = map(Tree.fromstring, bracketed(parse))
        phrases = [each for tree in trees for each in tree.subtrees(lambda t: t.height() > 2)]
        return [(each.label(), *(child.label() for child in each)) for each in phrases]

    texts = [each.excerpt(3, 150) for each in notes]
    expected = Counter(rule for each in texts for rule in rules(each))
    found = Counter(
        rule
        for each in texts
        for rule in representation("constituents").features(each)[len(each) :].tolist()
    )
    assert sorted(found.values()) == sorted(expected.values())


@pytest.mark.parametrize("distance", ["burrows", "cosine"])
def test_delta_is_the_published_distance(distance, notes):
    examples = make_examples(notes, np.repeat([0, 1, 2], 5), np.arange(15), 1500, False, 0)
    graph = GraphBuilder()
    delta = fit_delta(examples, DeltaSettings(distance=distance, most_frequent_words=30), graph)
    rates = np.array([delta.encoder.inputs(each)[RATES] for each in notes])
    z = (rates - rates.mean(axis=0)) / rates.std(axis=0, ddof=1)
    profiles = z.reshape(3, 5, 30).mean(axis=1)
    expected = {
        "burrows": np.abs(profiles - z[0]).mean(axis=1),
        "cosine": 1 - profiles @ z[0] / np.linalg.norm(profiles, axis=1) / np.linalg.norm(z[0]),
    }
    scores = run_graph(graph, delta.members["delta"].scores, delta.encoder.inputs(notes[0]))
    np.testing.assert_allclose(-scores, expected[distance], atol=1e-5)
