"""Verification on PAN15's test sets: `python -m benchmarks.pan_verification [fusion|...]`."""

import sys
import tempfile
import time
from functools import cache, partial
from pathlib import Path

import numpy as np

from authorcli.commands.calibrate import calibrate
from authorcli.commands.verify import answer_problems, make_verifier, verify_pan
from authorcli.evidence.pan import labelled_problems
from authorcli.evidence.sources import require_all
from authorcli.inference.verification.choice import VerifierChoice
from authorcli.inference.verification.lr_system import StoredCalibration
from authorcli.inference.verification.metrics import measure_verification
from authorcli.project.calibration_file import shipped_calibration
from authorcli.project.context import Context
from authorcli.records import Verification, VerificationEvaluation
from benchmarks.common import always, chosen, heading, points, row
from recipes.data import PAN15_LANGUAGES, PROJECT, unpacked
from recipes.other_languages import OTHER_LANGUAGES, Language, transferred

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
                    _with_no_set_up(folder, language)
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


def _with_no_set_up(folder: Path, language: str) -> list[Verification]:
    """Spanish, Dutch and Greek are each calibrated on the other two."""
    context, stored = Context(PROJECT, language), shipped_calibration("fusion", "default", language)
    assert stored
    if language != "en":
        others = [_language(code) for code in OTHER_LANGUAGES if code != language]
        own = _language(language)
        stored = StoredCalibration("", transferred(stored.calibration, own, others), own.summary)
    verifier = make_verifier(language, VerifierChoice(), context, shipped=partial(always, stored))
    problems = labelled_problems(folder / "test")[0]
    return require_all(answer_problems(problems, lambda code: verifier, context))


_language = cache(Language.of)


def _cells(found: VerificationEvaluation) -> list[str]:
    figures = (found.auc, found.c_at_1, found.auc * found.c_at_1, found.cllr)
    wrong = found.misleading
    shares = (found.with_verdict, wrong.different_called_same, wrong.same_called_different)
    return [*(f"{each:.3f}" for each in figures), *map(points, shares)]


if __name__ == "__main__":
    main()
