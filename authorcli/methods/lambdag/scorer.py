"""LambdaG (Nini and others, 2024): how much better the known author's grammar predicts a text
than grammars of equally large samples of the population do."""

import math
from functools import lru_cache
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from authorcli.methods.lambdag.kneser_ney import Grammars
from authorcli.methods.population import Population
from authorcli.methods.verifiers import VerificationMethod
from authorcli.runtime.arrays import Floats
from authorcli.runtime.caching import cached
from authorcli.runtime.schema import Schema, Share
from authorcli.style.profiles import Profile
from authorcli.style.sentences import Sentences

_SIZE_STEP = 1.04  # Known texts of about one size share their samples.


class LambdaGSettings(Schema):
    order: Annotated[int, Field(ge=1, le=20)] = 10
    discount: Share = 0.75
    samples: Annotated[int, Field(ge=1, le=1000)] = 30
    equal_in: Literal["words", "sentences"] = "words"
    """How each sample of the reference matches the known text's size."""
    per_token: bool = True


LAMBDAG_PAPER = {"equal_in": "sentences", "per_token": False}


class LambdaG:
    def __init__(self, reference: Sentences, settings: LambdaGSettings, seed: int) -> None:
        self._reference, self._settings, self._seed = reference, settings, seed
        self._own = cached(self._grammar_of, 32)
        self._others = cached(self._grammars_of_samples, 4)
        self._expected = cached(self._mean_log10, 256)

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

    def _grammar_of(self, known: Sentences) -> Grammars:
        return Grammars([known], self._settings.order, self._settings.discount)

    def _grammars_of_samples(self, size: int) -> Grammars:
        return Grammars(self.draw(size), self._settings.order, self._settings.discount)


# The shipped circles of a language share their sentences, and so the grammars of their samples.
_shared = lru_cache(2)(LambdaG)


class LambdaGScorer:
    def __init__(self, population: Population, settings: LambdaGSettings, seed: int) -> None:
        self._lambdag = _shared(population.sentences, settings, seed)

    def score(self, known: Profile, unknown: Profile) -> float:
        return self._lambdag.score(known.sentences, unknown.sentences)


METHOD = VerificationMethod(scorer=LambdaGScorer, hides_topic=True, has_paper_preset=True)
