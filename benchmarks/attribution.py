"""The default ensemble against the baseline: `python -m benchmarks.attribution [SET...]`."""

import gzip
import json
import sys
from dataclasses import replace

import numpy as np

from authorcli.evidence.corpus import Corpus
from authorcli.evidence.datasets import Split
from authorcli.evidence.documents import Document
from authorcli.inference.attribution.metrics import measure
from benchmarks.baseline import baseline_answers
from benchmarks.common import (
    chosen,
    cpu_seconds,
    heading,
    interval,
    official_split,
    points,
    row,
    run,
)
from benchmarks.novels import unseen_works
from recipes.data import DATA

SETS = ("ccat10", "ccat50", "imdb62", "blogs10", "blogs50", "ebg", "pan11_small", "pan11_large")


def main(names: list[str]) -> None:
    heading(
        "Set", "Baseline", "Ensemble (95% interval)", "Fewer errors, %", "Sign test z",
        "Per-author mean: baseline / ensemble", "Calibration error", "CPU s: baseline / ensemble",
    )  # fmt: skip
    savings = {name: compare(name) for name in names}
    if tabled := [savings[name] for name in SETS if name in savings]:
        print(f"\nMean over {len(tabled)} sets: {points(float(np.mean(tabled)))}% fewer errors")


def compare(name: str) -> float:
    split = unseen_works() if name == "novels" else official_split(name)
    with cpu_seconds() as our_time:
        outcome = run(split)
    raw = split if name == "novels" else _as_stored(split)
    known = raw.train.documents
    with cpu_seconds() as their_time:
        answers = baseline_answers(
            [each.text for each in known],
            [each.author for each in known],
            [each.text for each in raw.test],
        )
    truth = outcome.truth
    ours, theirs = outcome.leaders == truth, outcome.numbers(answers) == truth
    saving = float(1 - (~ours).sum() / (~theirs).sum())
    result = measure(name, outcome, seed=0)
    by_author = (
        float(np.mean([each[truth == author].mean() for author in set(truth)]))
        for each in (theirs, ours)
    )
    row(
        name,
        points(theirs.mean()),
        interval(result.accuracy),
        points(saving),
        f"{(ours.sum() - theirs.sum()) / max((ours != theirs).sum(), 1) ** 0.5:+.1f}",
        " / ".join(map(points, by_author)),
        f"{result.calibration_error:.3f}",
        f"{their_time[0]} / {our_time[0]}",
    )
    return saving


def _as_stored(split: Split) -> Split:
    """The same texts without our normalisation, as the baseline's user would have them."""

    def stored(part: str, documents: list[Document]) -> list[Document]:
        with gzip.open(DATA / "attribution" / split.id / f"{part}.jsonl.gz") as lines:
            texts = {str(row["id"]): row["text"] for row in map(json.loads, lines)}
        return [replace(each, text=texts[each.id]) for each in documents]

    return Split(
        split.id, Corpus(stored("train", split.train.documents)), stored("test", split.test)
    )


if __name__ == "__main__":
    main(chosen(sys.argv[1:], (*SETS, "novels")))
