import itertools

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from authorcli.syntax.constituency import LEFT, best_sides, spans_from_tags
from authorcli.syntax.parse import syntax_paths, trees_from_dependencies, trees_from_spans
from authorcli.syntax.words_only import split_words
from recipes.treebank import bracket_f1, read_tree, tags_from_spans

trees = st.recursive(
    st.just("(NN w)"),
    lambda inner: st.builds(
        lambda label, children: f"({label} {' '.join(children)})",
        st.sampled_from(["NP", "VP", "S"]),
        st.lists(inner, min_size=1, max_size=3),
    ),
    max_leaves=12,
)


def test_the_parser_gives_the_papers_table_1(english):
    assert syntax_paths(english("there are no absolute claims")) == [
        "S NP EX",
        "S VP VBP",
        "S VP NP DT",
        "S VP NP JJ",
        "S VP NP NNS",
    ]


def test_adjacent_siblings_with_one_label_stay_apart():
    apart, joined = (
        trees_from_spans(read_tree(tree).spans, 2)
        for tree in ("(VP (NP (NN a)) (NP (NN b)))", "(VP (NP (NN a) (NN b)))")
    )
    assert apart.chains == joined.chains
    assert (apart.shared.tolist(), joined.shared.tolist()) == ([0, 1], [0, 2])


@given(trees)
def test_tetra_tags_lose_nothing(tree):
    sentence = read_tree(tree)
    tags = tags_from_spans(sentence.spans, len(sentence.words))
    assert sorted(spans_from_tags(tags)) == sorted(sentence.spans)


def is_valid(sides):
    depth = 0
    for step, side in enumerate(sides):
        depth += -side if step % 2 else side == LEFT
        if depth < 1:
            return False
    return depth == 1


@given(st.integers(0, 1000))
def test_decoding_finds_the_best_valid_tree_for_each_length_in_a_batch(seed):
    lengths = np.array([1, 2, 5, 4])
    scores = np.random.default_rng(seed).normal(size=(4, 10, 2)).astype(np.float32)
    for row, sides, length in zip(scores, best_sides(scores, lengths), lengths, strict=True):
        steps = 2 * length - 1
        valid = filter(is_valid, itertools.product((0, 1), repeat=steps))
        assert tuple(sides[:steps]) == max(valid, key=lambda each: row[range(steps), each].sum())


def test_long_paragraphs_and_endless_words_lose_no_character(english):
    text = "It rained all day. " * 700 + "x" * 1000 + " and " + "so on " * 2000
    parse = english(text)
    assert "".join(parse.words) == "".join(text.split())
    assert all(map(parse.text.startswith, parse.words, parse.offsets.tolist()))


def test_dependency_paths_run_from_the_root(english):
    chains = trees_from_dependencies(english("She saw the dog")).chains
    assert chains == ["ROOT nsubj", "ROOT", "ROOT dobj det", "ROOT dobj"]


def test_words_keep_their_combining_marks_without_a_pipeline():
    assert split_words("हिन्दी भाषा, 中文").words == ["हिन्दी", "भाषा", ",", "中", "文"]


def test_bracket_f1_ignores_punctuation_and_counts_labels():
    gold = read_tree("(S (NP-SBJ (PRP I)) (VP (VBD ran) (. .)))")
    assert bracket_f1([gold], [read_tree("(S (NP (PRP I)) (VP (VBD ran)) (. .))").spans]) == 1
    assert bracket_f1([gold], [read_tree("(S (NP (PRP I)) (NP (VBD ran)) (. .))").spans]) == 2 / 3
