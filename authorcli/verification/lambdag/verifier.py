"""The known author's grammar against grammars of equally large samples of a reference."""

import math
from functools import lru_cache

import numpy as np

from authorcli.arrays import Floats
from authorcli.verification.lambdag.kneser_ney import Grammars
from authorcli.verification.lambdag.sentences import Sentences
from authorcli.verification.settings import LambdaGSettings

_SIZE_STEP = 1.04  # Known texts of about one size share their samples.


class LambdaG:
    def __init__(self, reference: Sentences, settings: LambdaGSettings, seed: int) -> None:
        self._reference, self._settings, self._seed = reference, settings, seed
        self._own = lru_cache(32)(lambda sample: self._grammars([sample]))
        self._others = lru_cache(4)(lambda size: self._grammars(self.draw(size)))
        self._expected = lru_cache(256)(self._mean_log10)

    def score(self, known: Sentences, unknown: Sentences) -> float:
        terms = self.terms(known, unknown)
        return float(terms.mean() if self._settings.per_token else terms.sum())

    def terms(self, known: Sentences, unknown: Sentences) -> Floats:
        """Each of the unknown's tokens' log10 ratio."""
        size = len(known.lengths)
        if self._settings.equal_in == "words":
            words = len(known.tokens) - size
            size = round(_SIZE_STEP ** round(math.log(max(words, 1), _SIZE_STEP)))
        own: Floats = self._own(known).log10(unknown)[0]
        return own - self._expected(size, unknown)

    def draw(self, size: int) -> list[Sentences]:
        """Without replacement, as long as the reference lasts."""
        random, lengths = np.random.default_rng(self._seed), self._reference.lengths
        samples = []
        for _ in range(self._settings.samples):
            chosen = np.resize(random.choice(len(lengths), min(size, len(lengths)), False), size)
            if self._settings.equal_in == "words":
                chosen = chosen[: np.searchsorted(np.cumsum(lengths[chosen] - 1), size) + 1]
            samples.append(self._reference.take(chosen))
        return samples

    def _mean_log10(self, size: int, unknown: Sentences) -> Floats:
        mean: Floats = self._others(size).log10(unknown).mean(axis=0)
        return mean

    def _grammars(self, samples: list[Sentences]) -> Grammars:
        return Grammars(samples, self._settings.order, self._settings.discount)
