"""What a practitioner writes in ten lines: a linear SVM on character and word n-grams."""

from collections.abc import Sequence

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC


def baseline_answers(
    texts: Sequence[str], authors: Sequence[str | None], questioned: Sequence[str]
) -> list[str]:
    shared = {"lowercase": False, "sublinear_tf": True, "min_df": 2, "max_features": 100_000}
    features = make_union(
        TfidfVectorizer(analyzer="char", ngram_range=(2, 4), **shared),
        TfidfVectorizer(token_pattern=r"\w+|[^\w\s]", ngram_range=(1, 2), **shared),
    )
    return list(
        make_pipeline(features, LinearSVC(random_state=0)).fit(texts, authors).predict(questioned)
    )
