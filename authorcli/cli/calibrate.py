"""`authorcli calibrate`."""

from typing import Annotated

from typer import Argument

from authorcli.cli.invocation import ReadingInvocation
from authorcli.cli.options import ConfigOption, PresetOption, SeedOption, VerificationMethodOption


def command(
    run: ReadingInvocation,
    cases: Annotated[
        str, Argument(metavar="CASES", help="Labelled PAN problems, or a corpus of many authors.")
    ],
    method: VerificationMethodOption = "fusion",
    preset: PresetOption = "default",
    config: ConfigOption = None,
    seed: SeedOption = 0,
) -> None:
    """Fit verify to a population of writers.

    Example: authorcli calibrate cases/
    """
    from authorcli.reports.summaries import calibration_report
    from authorcli.workflows.calibrate import calibrate

    run.output.show(
        calibrate(cases, method=method, preset=preset, config=config, seed=seed, **run.options),
        calibration_report,
    )
