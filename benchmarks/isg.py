"""The ISG on PAN15's test sets, next to the paper's table: `python -m benchmarks.isg`."""

import tempfile
import time
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from authorcli.choices import Preset
from authorcli.reading.pan import read_truth
from authorcli.reading.sources import require_all
from authorcli.workflows.calibrate import calibrate
from authorcli.workflows.verify import verify_pan
from benchmarks.common import heading, points, row
from models.recipes.data import PAN15_LANGUAGES, unpacked

PUBLISHED = {"en": 0.281, "es": 0.281, "nl": 0.390, "el": 0.348}


def main() -> None:
    heading(
        "Language", "Preset", "AUC", "c@1", "AUC × c@1", "Published", "With a verdict, %",
        "Wrong verdict, %", "Seconds",
    )  # fmt: skip
    for language in PAN15_LANGUAGES:
        with unpacked("verification", f"pan15_{language}") as folder:
            for preset in ("paper", "default"):
                _measure(folder, language, preset)


def _measure(folder: Path, language: str, preset: Preset) -> None:
    start = time.perf_counter()
    with tempfile.TemporaryDirectory() as project:
        calibrate(folder / "train", preset=preset, project=project)
        results = require_all(verify_pan(folder / "test", preset=preset, project=project))
    seconds = round(time.perf_counter() - start)
    truth = read_truth(folder / "test")
    same = np.array([truth[each.id] for each in results])
    probability = np.array([each.probability for each in results])
    decided = np.array([each.verdict != "inconclusive" for each in results])
    unanswered = probability == 0.5
    right = ((probability > 0.5) == same) & ~unanswered
    auc, c_at_1 = roc_auc_score(same, probability), right.mean() * (1 + unanswered.mean())
    row(
        language,
        preset,
        *(f"{each:.3f}" for each in (auc, c_at_1, auc * c_at_1)),
        f"{PUBLISHED[language]:.3f}" if preset == "paper" else "",
        points(decided.mean()),
        points((decided & ~right).mean()),
        seconds,
    )


if __name__ == "__main__":
    main()
