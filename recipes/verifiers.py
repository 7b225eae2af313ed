"""Rebuild all that is shipped for verification: `python -m recipes.verifiers`."""

from authorcli.commands.calibrate import fit_calibration
from authorcli.inference.verification.choice import VerifierChoice
from authorcli.inference.verification.circles import circles_file
from authorcli.inference.verification.lr_system import FILE
from authorcli.project.calibration_file import pack_calibration
from authorcli.project.context import Context
from authorcli.syntax.pipelines import PINS
from recipes.circle_statistics import circles_of
from recipes.circles import TRAINING_CIRCLES
from recipes.data import MODELS, PAN15_LANGUAGES, PROJECT, unpacked
from recipes.validation import system_without


def main() -> None:
    (MODELS / FILE).write_bytes(system_without().pack())
    for language in PINS:
        circles = circles_of(tuple(each for each in TRAINING_CIRCLES if each[:2] == language))
        (MODELS / circles_file(language)).write_bytes(circles.pack())
    for language in PAN15_LANGUAGES:
        with unpacked("verification", f"pan15_{language}") as cases:
            choice, context = VerifierChoice("isg", "paper"), Context(PROJECT, language)
            rule = fit_calibration(cases / "train", choice, context).calibration
        (MODELS / f"{rule.key}.npz").write_bytes(pack_calibration(rule, {}))


if __name__ == "__main__":
    main()
