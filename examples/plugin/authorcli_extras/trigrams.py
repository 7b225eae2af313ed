"""An attributor: the author whose mean profile of character trigrams is nearest."""

import zlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from authorcli import AttributionMethod, Parse


class NearestProfile:
    def fit(self, texts: Sequence[Parse], authors: NDArray[Any], seed: int) -> dict[str, Any]:
        buckets = 4096
        sums = np.zeros((authors.max() + 1, buckets))
        for text, author in zip(texts, authors, strict=True):
            sums[author] += _profile(text, buckets)
        return {"buckets": buckets, "profiles": sums / np.linalg.norm(sums, axis=1, keepdims=True)}

    def scores(self, state: Mapping[str, Any], text: Parse) -> NDArray[Any]:
        return np.asarray(state["profiles"] @ _profile(text, state["buckets"]))


def _profile(text: Parse, buckets: int) -> NDArray[Any]:
    """Hashed, so that an exported model holds none of the text."""
    trigrams = (text.text[at : at + 3].encode() for at in range(len(text.text)))
    counts = np.bincount([zlib.crc32(each) % buckets for each in trigrams], minlength=buckets)
    return np.asarray(np.sqrt(counts / counts.sum()))


METHOD = AttributionMethod(classifier=NearestProfile())
