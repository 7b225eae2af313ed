"""The batches of an epoch."""

from collections.abc import Iterator, Sequence

import numpy as np

from authorcli.methods.syntax_cnn.encoding import Crop, Encoded
from authorcli.methods.syntax_cnn.settings import SyntaxCnnSettings
from authorcli.runtime.arrays import Ints

_MIN_EPOCH_STEPS = 20


class Sampler:
    """If balanced, every author comes equally often; if not, an epoch is a shuffled pass."""

    def __init__(
        self,
        texts: Sequence[Encoded],
        authors: Ints,
        settings: SyntaxCnnSettings,
        random: np.random.Generator,
    ) -> None:
        self._texts, self._authors, self._settings, self._random = texts, authors, settings, random
        self._lengths = np.array([len(text) for text in texts])
        self._sizes = self._lengths.clip(max=settings.crop_words or self._lengths.max())
        self._crops = -(-self._lengths // self._sizes)
        one_pass = -(-int(self._crops.sum()) // settings.batch_size)
        steps = max(one_pass, _MIN_EPOCH_STEPS) if settings.balanced else one_pass
        self.steps = min(steps, settings.max_epoch_steps or steps)

    def epoch(self) -> Iterator[tuple[list[Crop], Ints]]:
        size = self._settings.batch_size
        if self._settings.balanced:
            shares = self._crops / np.bincount(self._authors, self._crops)[self._authors]
            order = self._random.choice(len(shares), self.steps * size, p=shares / shares.sum())
        else:
            order = self._random.permutation(np.repeat(np.arange(len(self._texts)), self._crops))
        for step in range(self.steps):
            chosen = order[step * size : (step + 1) * size]
            lengths, sizes = self._lengths[chosen], self._sizes[chosen]
            # Centring on a random word gives greetings and sign-offs their share of the crops.
            starts = (self._random.integers(lengths) - sizes // 2).clip(0, lengths - sizes)
            ends = zip(chosen.tolist(), starts.tolist(), (starts + sizes).tolist(), strict=True)
            yield [Crop(self._texts[text], *span) for text, *span in ends], self._authors[chosen]
