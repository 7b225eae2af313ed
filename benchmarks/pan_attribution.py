"""Cross-fandom attribution: `python -m benchmarks.pan_attribution [COLLECTION...]`."""

import sys

from authorcli.commands.evaluate import evaluate
from authorcli.records import Evaluation
from benchmarks.common import chosen, heading, interval, points, row
from recipes.data import PROJECT, unpacked


def main(names: list[str]) -> None:
    heading("Problem", "Macro-F1", "Accuracy", "Calibration error")
    for name in names:
        with unpacked("attribution", name) as folder:
            for result in evaluate(folder, project=PROJECT):
                assert isinstance(result, Evaluation)
                row(
                    result.id if result.labels else f"{name}, mean",
                    interval(result.macro_f1),
                    points(result.accuracy.value),
                    f"{result.calibration_error:.3f}",
                )


if __name__ == "__main__":
    main(chosen(sys.argv[1:], ("pan18_train", "pan19_train")))
