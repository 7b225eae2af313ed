"""Verdicts with half the authors as candidates: `python -m benchmarks.open_set [SET...]`."""

import sys
from dataclasses import replace

from authorcli.evidence.corpus import Corpus
from authorcli.inference.attribution.metrics import measure
from benchmarks.common import chosen, heading, official_split, points, row, run
from benchmarks.novels import unseen_works


def main(names: list[str]) -> None:
    heading(
        "Set", "Candidates", "Outsiders attributed", "Insiders attributed", "Of those, right",
        "Outsiders `none`", "Insiders `none`", "Accuracy", "Calibration error",
    )  # fmt: skip
    for name in names:
        split = unseen_works() if name == "novels" else official_split(name)
        for start, half in enumerate(("odd", "even")):
            candidates = set(split.train.authors[start::2])
            known = Corpus([each for each in split.train.documents if each.author in candidates])
            result = measure(name, run(replace(split, train=known)), seed=0)
            rates = result.rates
            shares = (
                rates.outsiders_attributed, rates.insiders_attributed, rates.attributed_rightly,
                rates.outsiders_rejected, rates.insiders_rejected, result.accuracy.value,
            )  # fmt: skip
            row(
                name,
                f"{len(candidates)} ({half})",
                *map(points, shares),
                f"{result.calibration_error:.3f}",
            )


if __name__ == "__main__":
    main(chosen(sys.argv[1:], ("ccat50", "ebg", "novels")))
