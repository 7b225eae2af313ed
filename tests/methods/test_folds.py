import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from authorcli.methods.examples import NEVER, assign_folds, group_texts, make_examples
from authorcli.style.checks.odd_texts import near_copies
from authorcli.syntax.words_only import split_words


def babble(seed, words):
    return " ".join(f"w{each}" for each in np.random.default_rng(seed).integers(500, size=words))


def test_copies_near_copies_and_parts_of_a_work_share_a_group():
    original = babble(0, 200)
    texts = [
        original,
        f"{babble(1, 150)} {original[:600]}",
        babble(2, 200),
        babble(3, 200),
        "Hi",
        "Hi",
        original,
    ]
    works = [None, None, "novel", "novel", None, None, None]
    copies = near_copies(list(map(split_words, texts)))
    groups = group_texts(texts, np.array([0] * 6 + [1]), works, copies)
    assert groups.tolist() == [0, 0, 1, 1, 2, 2, 3]


def test_pieces_of_a_work_never_straddle_folds():
    parses = [split_words(babble(seed, 900)) for seed in range(6)]
    examples = make_examples(parses, np.array([0, 0, 0, 1, 1, 1]), np.arange(6), 200, False, 0)
    assert len(examples.pieces) == 30
    assert examples.folds.reshape(6, 5).tolist() == [[fold] * 5 for fold in (0, 2, 3, 0, 2, 3)]
    for training, probes in examples.held_out():
        assert not set(examples.groups[training]) & set(
            examples.groups[examples.probe_pieces[probes]]
        )


def test_a_sole_work_is_divided_and_reported():
    parses = [split_words(babble(seed, 400)) for seed in range(3)]
    examples = make_examples(parses, np.array([0, 1, 1]), np.arange(3), 1500, False, 0)
    assert examples.undivided_authors == [0]
    assert examples.folds[examples.authors == 0].tolist() == [0, 1, 2, 3, 4]


@given(st.lists(st.integers(1, 30), min_size=1, max_size=6), st.booleans())
def test_every_author_keeps_text_to_train_on_in_every_fold(counts, shuffled):
    authors = np.repeat(np.arange(len(counts)), counts)
    folds = assign_folds(
        authors, np.arange(len(authors)), 5, np.random.default_rng(0) if shuffled else None
    )
    for author, count in enumerate(counts):
        own = set(folds[authors == author].tolist())
        assert own == {NEVER} if count == 1 else 0 in own and len(own) == min(count, 5)
