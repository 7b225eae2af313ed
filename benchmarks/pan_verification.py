"""Verification on PAN15's test sets: `python -m benchmarks.pan_verification [fusion|...]`."""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from authorcli.commands.calibrate import calibrate
from authorcli.commands.verify import verify_pan
from authorcli.evidence.pan import labelled_problems
from authorcli.evidence.sources import require_all
from authorcli.inference.verification.choice import VerifierChoice
from authorcli.inference.verification.metrics import measure_verification
from authorcli.project.context import Context
from authorcli.records import Verification, VerificationEvaluation
from benchmarks.common import chosen, heading, points, row
from recipes.data import PAN15_LANGUAGES, PROJECT, unpacked

CALIBRATED = {
    "fusion": VerifierChoice(),
    "isg": VerifierChoice("isg"),
    "lambdag": VerifierChoice("lambdag"),
    "impostors": VerifierChoice("impostors"),
    "isg-paper": VerifierChoice("isg", "paper"),
}
NO_SET_UP = "no-set-up"


def main() -> None:
    heading(
        "Method", "Language", "AUC", "c@1", "AUC × c@1", "Cllr", "With a verdict",
        "Different called same", "Same called different", "Seconds",
    )  # fmt: skip
    for name in chosen(sys.argv[1:], [*CALIBRATED, NO_SET_UP]):
        for language in PAN15_LANGUAGES:
            with unpacked("verification", f"pan15_{language}") as folder:
                start = time.perf_counter()
                results = (
                    _with_no_set_up(folder)
                    if name == NO_SET_UP
                    else _calibrated(folder, CALIBRATED[name], is_timed=name == "fusion")
                )
                seconds = round(time.perf_counter() - start)
                truth = labelled_problems(folder / "test")[1]
            same = np.array([truth[each.id] for each in results])
            found = measure_verification("", name, same, np.array([r.probability for r in results]))
            row(name, language, *_cells(found), seconds if name == "fusion" else "")


def _calibrated(folder: Path, verifier: VerifierChoice, is_timed: bool) -> list[Verification]:
    """A timed run starts with no stored parses."""
    method, preset = verifier.method, verifier.preset
    with tempfile.TemporaryDirectory() as project:
        Context(project).directory.create()
        if not is_timed:
            Path(project, "parses").symlink_to(PROJECT / "parses")
        calibrate(folder / "train", method=method, preset=preset, project=project)
        return require_all(
            verify_pan(folder / "test", method=method, preset=preset, project=project)
        )


def _with_no_set_up(folder: Path) -> list[Verification]:
    with tempfile.TemporaryDirectory() as project:
        Context(project).directory.create()
        Path(project, "parses").symlink_to(PROJECT / "parses")
        return require_all(verify_pan(folder / "test", project=project))


def _cells(found: VerificationEvaluation) -> list[str]:
    figures = (found.auc, found.c_at_1, found.auc * found.c_at_1, found.cllr)
    wrong = found.misleading
    shares = (found.with_verdict, wrong.different_called_same, wrong.same_called_different)
    return [*(f"{each:.3f}" for each in figures), *map(points, shares)]


if __name__ == "__main__":
    main()
