"""`authorcli calibrate`."""

from typing import Annotated

from typer import Argument

from authorcli.cli import options
from authorcli.cli.invocation import ReadingInvocation


def command(
    run: ReadingInvocation,
    cases: Annotated[
        str, Argument(metavar="CASES", help="Labelled PAN problems, or a corpus of many authors.")
    ],
    method: options.VerificationMethodOption = "fusion",
    preset: options.PresetOption = "default",
    config: options.ConfigOption = None,
    seed: options.SeedOption = 0,
) -> None:
    """Keep a population of writers for verify.

    Example: authorcli calibrate cases/
    """
    from authorcli.commands.calibrate import calibrate
    from authorcli.reports.summaries import calibration_report

    run.output.show(
        calibrate(cases, method=method, preset=preset, config=config, seed=seed, **run.options),
        calibration_report,
    )
