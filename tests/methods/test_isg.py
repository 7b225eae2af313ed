"""The example sentences are those of the ISG paper's Figure 1, with its Stanford-style trees."""

import math
import random
from dataclasses import replace

import numpy as np
import pytest

from authorcli.inference.verification.fusion import FusedMethods
from authorcli.methods.isg.graph import ROOT, Node, dependency_arcs, integrate
from authorcli.methods.isg.paths import shortest_paths
from authorcli.methods.isg.similarity import path_vectors
from authorcli.methods.isg.verifier import IsgVerifier
from authorcli.settings import Settings
from authorcli.syntax.parse import join
from authorcli.syntax.words_only import split_words

# word/tag/label/head, counting words from 1.
SENTENCES = [
    "I/PRP/nsubj/3 'm/VBP/aux/3 going/VBG/root/0 to/TO/aux/5 share/VB/xcomp/3 with/IN/prep/5 "
    "you/PRP/pobj/6 the/DT/det/9 story/NN/dobj/5 as/IN/prep/5 to/TO/dep/10 how/WRB/advmod/18 "
    "I/PRP/nsubj/18 have/VBP/aux/18 become/VBN/cop/18 an/DT/det/18 HIV-AIDS/NN/nn/18 "
    "campaigner/NN/pcomp/10",
    "And/CC/cc/5 this/DT/nsubj/5 is/VBZ/cop/5 the/DT/det/5 name/NN/root/0 of/IN/prep/5 "
    "my/PRP$/poss/8 campaign/NN/pobj/6 SING/NNP/nn/10 Campaign/NNP/appos/8",
    "In/IN/prep/7 November/NNP/pobj/1 of/IN/prep/2 2003/CD/pobj/3 I/PRP/nsubjpass/7 "
    "was/VBD/auxpass/7 invited/VBN/root/0 to/TO/aux/9 take/VB/xcomp/7 part/NN/dobj/9 in/IN/prep/9 "
    "the/DT/det/13 launch/NN/pobj/11 of/IN/prep/13 Nelson/NNP/nn/16 Mandela/NNP/poss/19 "
    "'s/POS/possessive/16 46664/CD/nn/19 Foundation/NNP/pobj/14",
    "That/DT/nsubj/4 is/VBZ/cop/4 his/PRP$/poss/4 foundation/NN/root/0",
]
PAPER = Settings.resolve("paper").isg


def written(sentence):
    words, tags, labels, heads = map(
        list, zip(*(each.split("/") for each in sentence.split()), strict=True)
    )
    return replace(
        split_words("x " * len(words)),
        words=words,
        lemmas=words,
        tags=tags,
        universal_tags=["PUNCT" if tag == "," else "X" for tag in tags],
        relations=labels,
        heads=np.array(heads, int) - 1,
    )


def graph_of(sentences):
    return integrate(
        arc for each in sentences for arc in dependency_arcs(written(each), "lemma", False)
    )


def lemmas(path):
    return [arc.dependent.lemma for arc in path]


@pytest.mark.parametrize(
    ("head", "dependent", "label", "weight"),
    [
        (ROOT, Node("name", "NN"), "root", 5),
        (Node("invited", "VBN"), Node("take", "VB"), "xcomp", 3),
        (Node("take", "VB"), Node("part", "NN"), "dobj", 3),
        (Node("take", "VB"), Node("to", "TO"), "aux", 5),
        (Node("name", "NN"), Node("of", "IN"), "prep", 8),
        (Node("of", "IN"), Node("campaign", "NN"), "pobj", 7),
        (Node("name", "NN"), Node("And", "CC"), "cc", 2),
        (Node("name", "NN"), Node("is", "VBZ"), "cop", 4),
    ],
)
def test_edges_carry_the_figures_numbers(head, dependent, label, weight):
    assert graph_of(SENTENCES)[head][dependent][label]["weight"] == weight


def test_repeated_nodes_collapse():
    graph = graph_of(SENTENCES)
    assert {each.lemma for each in graph.predecessors(Node("of", "IN"))} == {
        "name",
        "November",
        "launch",
    }
    assert graph.in_degree(Node("to", "TO")) == 3


@pytest.mark.parametrize("cost", ["weight", "hops"])
@pytest.mark.parametrize("count", [3, 4])
def test_the_papers_shortest_paths(cost, count):
    paths = shortest_paths(graph_of(SENTENCES[:count]), cost)
    assert lemmas(paths[Node("to", "TO")]) == ["invited", "take", "to"]
    of = paths[Node("of", "IN")]
    assert [(str(arc.dependent), arc.label) for arc in of] == [
        ("name_NN", "root"),
        ("of_IN", "prep"),
    ]
    # ROOT, and two each of lemmas, tags and labels.
    assert path_vectors(paths, PAPER).values[
        path_vectors(paths, PAPER).nodes == list(paths).index(Node("of", "IN"))
    ] == pytest.approx([7**-0.5] * 7)
    shuffled = random.Random(count).sample(SENTENCES[:count], count)
    assert shortest_paths(graph_of(shuffled), cost) == paths


def test_weights_can_make_a_longer_path_the_shortest():
    sentences = [
        "a/V/root/0 c/N/common/1",
        "a/V/root/0 b/N/x/1 c/N/y/2",
        *["d/V/root/0 e/N/common/1"] * 5,
    ]
    assert lemmas(shortest_paths(graph_of(sentences), "hops")[Node("c", "N")]) == ["a", "c"]
    assert lemmas(shortest_paths(graph_of(sentences), "weight")[Node("c", "N")]) == ["a", "b", "c"]


def test_similarity_sums_cosines_over_the_unknowns_nodes():
    verifier = IsgVerifier(PAPER, "en")
    known, unknown = (
        written(each)
        for each in (
            "dogs/N/nsubj/2 run/V/root/0",
            "run/V/root/0 dogs/N/dobj/1 ,/,/punct/1 fast/R/advmod/3",
        )
    )
    # run: the same path. dogs: six of seven features. fast: not in the known graph.
    assert verifier.compare(known, unknown).score == pytest.approx(1 + 6 / 7)
    assert verifier.compare(unknown, unknown).score == pytest.approx(3)


def test_the_paper_reads_greek_as_chains():
    parse = written("α/A/x/3 β/B/y/3 γ/C/root/0")
    edges = IsgVerifier(PAPER, "el").graph(parse).edges()
    assert [(head.lemma, dependent.lemma) for head, dependent in edges] == [
        ("ROOT", "α"),
        ("α", "β"),
        ("β", "γ"),
    ]
    assert IsgVerifier(PAPER, "es").graph(parse).has_edge(ROOT, Node("γ", "C"))


def test_the_soft_cosine_credits_labels_of_one_family():
    def similarity(label, **changes):
        verifier = IsgVerifier(PAPER.model_copy(update={"levels": ("label",), **changes}), "en")
        pair = (written(f"a/V/root/0 b/N/{each}/1") for each in ("nsubj", label))
        return verifier.compare(*pair).score - 1

    # The path to b holds ROOT, root and the label, so its similarity is a third of the cosine.
    assert similarity("nsubjpass") == similarity("dobj", softness=0.3) == pytest.approx(2 / 3)
    assert similarity("nsubjpass", softness=0.3) == pytest.approx((2 + 0.3) / 3)


def test_syntactic_ngrams_see_the_order_along_a_path():
    pair = written("a/V/root/0 b/N/x/1 c/N/y/2"), written("a/V/root/0 d/N/y/1 c/N/x/2")
    bare, with_bigrams = (
        IsgVerifier(PAPER.model_copy(update={"levels": ("label",), "path_order": n}), "en")
        for n in (1, 2)
    )
    assert bare.compare(*pair).score == pytest.approx(2)
    assert with_bigrams.compare(*pair).score == pytest.approx(1 + 4 / 6)


def test_more_known_text_raises_the_papers_score_but_not_the_mean_over_windows(notes):
    methods = FusedMethods(["isg"], Settings().scoring(), "en")

    def windowed(known, unknown):
        columns = methods.space.columns["isg"]
        return methods.profile(known).mean[columns] @ methods.profile(unknown).mean[columns]

    def growth(score):
        pairs = [score(join(notes[n : n + 2]), join(notes[10:12])) for n in range(0, 10, 2)]
        return score(join(notes[:10]), join(notes[10:12])) / np.mean(pairs)

    assert growth(lambda *pair: IsgVerifier(PAPER, "en").compare(*pair).score) > 1.5
    assert math.isclose(growth(windowed), 1, abs_tol=0.05)
