"""What every attribution method trains on: pieces of text in folds, and probes to score.

Parts of one work and near-copies share a fold, since holding out only one would flatter a model.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from authorcli.runtime.arrays import Flags, Floats, Ints
from authorcli.style.checks.odd_texts import Copy
from authorcli.syntax.parse import Parse, cut

FOLDS = 5
# The network holds out only the first tenth. As a fold of its own, that compares members fairly.
_FOLD_OF_TENTH = np.array([0, 1, 1, 2, 2, 3, 3, 4, 4, 4])
_PROBE_LENGTHS = (12, 25, 50, 100, 200, 400, 800)
_ENOUGH_HELD_OUT = 8000
_MAX_EXCERPTS = 4000
_MAX_PROBE_SCORES = 1_500_000
_SHORTEST_PART = 25
NEVER = -1
"""The fold of an author's only group, which must always stay in training."""


@dataclass(frozen=True, eq=False)
class Examples:
    """Arrays with an entry per piece, then the probes: whole pieces and shorter excerpts.

    A method reports its scores for each probe from a model that never saw the probe's fold.
    """

    pieces: list[Parse]
    authors: Ints
    groups: Ints
    folds: Ints
    """`NEVER` for a piece that cannot be held out."""
    author_count: int
    undivided_authors: list[int]
    """Authors with a single work, whose held-out text has to come from that work."""
    probes: list[Parse]
    probe_pieces: Ints

    @property
    def probe_authors(self) -> Ints:
        return self.authors[self.probe_pieces]

    @property
    def probe_lengths(self) -> Ints:
        return np.array([len(probe) for probe in self.probes])

    @cached_property
    def whole_probes(self) -> Flags:
        pairs = zip(self.probes, self.probe_pieces.tolist(), strict=True)
        return np.array([probe is self.pieces[piece] for probe, piece in pairs])

    def held_out(self) -> Iterator[tuple[Flags, Flags]]:
        """For each fold with probes: the pieces to train on, and the probes to score."""
        probe_folds = self.folds[self.probe_pieces]
        return ((self.folds != fold, probe_folds == fold) for fold in np.unique(probe_folds))

    def unscored(self) -> Floats:
        return np.full((len(self.probes), self.author_count), np.nan, np.float32)


def make_examples(
    parses: Sequence[Parse],
    authors: Ints,
    text_groups: Ints,
    piece_words: int,
    random_folds: bool,
    seed: int,
) -> Examples:
    random = np.random.default_rng(seed)
    author_count = int(authors.max()) + 1
    works_by_author = np.bincount(authors[np.unique(text_groups, return_index=True)[1]])
    words_by_author = np.bincount(authors, [len(parse) for parse in parses]).astype(int)
    pieces: list[Parse] = []
    sources: list[int] = []
    for index, (parse, author) in enumerate(zip(parses, authors, strict=True)):
        longest = piece_words
        if works_by_author[author] == 1:
            longest = min(longest, max(words_by_author[author] // FOLDS + 1, 2 * _SHORTEST_PART))
        pieces += cut(parse, longest)
        sources += [index] * (len(pieces) - len(sources))
    authors, groups = authors[sources], text_groups[sources]
    units = np.where(works_by_author[authors] == 1, np.arange(len(pieces)), groups)
    tenths = assign_folds(authors, units, len(_FOLD_OF_TENTH), random if random_folds else None)
    folds = np.where(tenths == NEVER, NEVER, _FOLD_OF_TENTH[tenths])
    probes, probe_pieces = _draw_probes(pieces, folds, author_count, random)
    undivided = np.flatnonzero(works_by_author == 1).tolist()
    return Examples(pieces, authors, groups, folds, author_count, undivided, probes, probe_pieces)


def _draw_probes(
    pieces: list[Parse], folds: Ints, author_count: int, random: np.random.Generator
) -> tuple[list[Parse], Ints]:
    # A large corpus has enough to calibrate on in its first folds, which spares the other refits.
    held_out = np.cumsum(np.bincount(folds[folds != NEVER], minlength=FOLDS))
    usable = np.flatnonzero(
        (folds != NEVER) & (folds <= np.searchsorted(held_out, _ENOUGH_HELD_OUT))
    )
    whole = np.sort(random.permutation(usable)[: _MAX_PROBE_SCORES // author_count])
    options = [
        (piece, length)
        for piece in whole.tolist()
        for length in _PROBE_LENGTHS
        if 1.4 * length < len(pieces[piece])
    ]
    probes, sources = [pieces[piece] for piece in whole], whole.tolist()
    for choice in np.sort(random.permutation(len(options))[:_MAX_EXCERPTS]):
        piece, length = options[choice]
        start = int(random.integers(len(pieces[piece]) - length + 1))
        probes.append(pieces[piece].excerpt(start, start + length))
        sources.append(piece)
    return probes, np.array(sources, int)


def group_texts(
    texts: Sequence[str], authors: Ints, works: Sequence[str | None], copies: Iterable[Copy]
) -> Ints:
    """Number the texts so that one author's parts of a work, copies and near-copies agree."""
    pairs = [(each.text, each.other) for each in copies]
    firsts: dict[Hashable, int] = {}
    for index, (text, author, work) in enumerate(zip(texts, authors, works, strict=True)):
        for key in (("text", author, text), ("work", author, work or index)):
            pairs.append((firsts.setdefault(key, index), index))
    left, right = np.array(pairs).T
    same = authors[left] == authors[right]
    links = sparse.coo_array((same[same], (left[same], right[same])), shape=(len(texts),) * 2)
    groups: Ints = connected_components(links, directed=False)[1]
    return groups


def assign_folds(
    authors: Ints, groups: Ints, count: int, shuffle: np.random.Generator | None = None
) -> Ints:
    """Spread each author's groups over the folds, starting with fold 0.

    Neighbouring texts tend to share a period and a subject, so folds are consecutive blocks
    unless `shuffle` is given.
    """
    folds = np.full(len(authors), NEVER)
    for author in np.unique(authors):
        own = authors == author
        distinct, ranks = np.unique(groups[own], return_inverse=True)
        if shuffle is not None:
            ranks = shuffle.permutation(len(distinct))[ranks]
        if len(distinct) > 1:
            folds[own] = ranks * count // len(distinct)
    return folds
