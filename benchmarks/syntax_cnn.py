"""The paper's Table 3 and its ablations: `python -m benchmarks.syntax_cnn [SET|ablations...]`."""

import random
import sys
from typing import Any

from authorcli.evidence.corpus import Corpus
from authorcli.evidence.datasets import Split
from authorcli.inference.attribution.metrics import measure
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

PUBLISHED = {
    "ccat10": 88.2,
    "ccat50": 81.0,
    "ccat50-random": 81.0,
    "imdb62": 96.16,
    "blogs10": 64.1,
    "blogs50": 56.73,
}
_OFF = {"enabled": False}
_PAPER_TOWERS = {"words": _OFF, "masked": _OFF, "shortcut_gain": 0}
ABLATIONS: dict[str, dict[str, Any]] = {
    "characters only": _PAPER_TOWERS | {"syntax": _OFF},
    "syntax only": _PAPER_TOWERS | {"characters": _OFF},
    "characters and syntax": _PAPER_TOWERS,
    "the same without position vectors": {**_PAPER_TOWERS, "position_vectors": False},
    "the same with syntax dimension 5": {**_PAPER_TOWERS, "syntax": {"dimension": 5}},
    "the same with syntax dimension 150": {**_PAPER_TOWERS, "syntax": {"dimension": 150}},
    "default": {},
    "default without the shortcut": {"shortcut_gain": 0},
    "default without the contrastive loss": {"contrastive_weight": 0},
    "default without weight averaging": {"weight_averaging": False},
}


def main(names: list[str]) -> None:
    if sets := [name for name in names if name in PUBLISHED]:
        heading("Set", "Accuracy (95% interval)", "Published", "CPU s")
    for name in sets:
        split = _random_half() if name == "ccat50-random" else official_split(name)
        with cpu_seconds() as spent:
            outcome = run(split, "syntax-cnn")
        row(name, interval(measure(name, outcome, seed=0).accuracy), PUBLISHED[name], spent[0])
    if "ablations" in names:
        _ablate(official_split("ccat10"))


def _ablate(split: Split) -> None:
    heading(
        f"Towers, on {split.id}", "Accuracy (95% interval)", "Wrong to correct", "Correct to wrong"
    )
    first = None
    for name, changes in ABLATIONS.items():
        outcome = run(split, "syntax-cnn", {"syntax_cnn": changes})
        result = measure(name, outcome, seed=0, against=first)
        change = result.change
        shifts = (change.wrong_to_correct, change.correct_to_wrong) if change else (None, None)
        row(name, interval(result.accuracy), *map(points, shifts))
        first = first or outcome


def _random_half() -> Split:
    official, draw = official_split("ccat50"), random.Random(0)
    train, test = [], []
    for author in official.train.authors:
        texts = [
            each for each in (*official.train.documents, *official.test) if each.author == author
        ]
        draw.shuffle(texts)
        train += texts[::2]
        test += texts[1::2]
    return Split("ccat50-random", Corpus(train), test)


if __name__ == "__main__":
    main(chosen(sys.argv[1:], (*PUBLISHED, "ablations")))
