"""Similarity between graphs (the paper's section 2.2).

    Similarity(D1, D2) = Σ_i cosine(f(D1, i), f(D2, i))

where f(D, i) counts the features on D's path to node i. With every f scaled to unit length and
laid end to end as a profile, that sum is the dot product of two profiles.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TypeAlias

from authorcli.verification.isg.graph import Node
from authorcli.verification.isg.paths import Feature, Path, path_features

Profile: TypeAlias = dict[Node, dict[Feature, float]]


def profile(paths: Mapping[Node, Path]) -> Profile:
    vectors: Profile = {}
    for node, path in paths.items():
        features = path_features(path)
        length = math.hypot(*features.values())
        vectors[node] = {feature: count / length for feature, count in features.items()}
    return vectors


def mean_profile(profiles: Iterable[Profile]) -> Profile:
    """The dot product of two such means is the mean cosine over all pairs of profiles."""
    total: Profile = defaultdict(lambda: defaultdict(float))
    count = 0
    for each in filter(None, profiles):
        count += 1
        scale = 1 / math.sqrt(len(each))
        for node, vector in each.items():
            summed = total[node]
            for feature, value in vector.items():
                summed[feature] += value * scale
    return {
        node: {feature: value / count for feature, value in vector.items()}
        for node, vector in total.items()
    }


def node_similarities(unknown: Profile, known: Profile) -> dict[Node, float]:
    """Each shared node's term in the sum. A node that the known graph lacks adds nothing."""
    return {
        node: sum(value * other.get(feature, 0.0) for feature, value in vector.items())
        for node, vector in unknown.items()
        if (other := known.get(node))
    }
