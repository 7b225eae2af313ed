"""Rebuild models/isg-calibrations.yaml: `python -m models.recipes.isg_calibrations`."""

import math
from typing import get_args

import yaml

from authorcli.choices import Preset
from authorcli.workflows.calibrate import fit_calibration
from authorcli.workflows.context import Context
from models.recipes.data import MODELS, PAN15_LANGUAGES, PROJECT, unpacked

# Each curve knows one corpus of one genre, and nothing says that a user's case is like it.
SHIPPED_BOUND = math.log10(3)


def main() -> None:
    shipped = {}
    for language in PAN15_LANGUAGES:
        for preset in get_args(Preset):
            with unpacked("verification", f"pan15_{language}") as cases:
                calibration, _ = fit_calibration(
                    cases / "train", "isg", preset, None, Context(PROJECT, language)
                )
            stored = shipped[calibration.key] = calibration.model_dump(mode="json")
            if curve := stored["curve"]:
                curve["lowest"] = max(curve["lowest"], -SHIPPED_BOUND)
                curve["highest"] = min(curve["highest"], SHIPPED_BOUND)
    (MODELS / "isg-calibrations.yaml").write_bytes(
        yaml.safe_dump(shipped, sort_keys=False).encode()
    )


if __name__ == "__main__":
    main()
