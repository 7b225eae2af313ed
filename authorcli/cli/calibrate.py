"""`authorcli calibrate`."""

from typing import Annotated

from typer import Argument

from authorcli.cli.invocation import ReadingInvocation
from authorcli.cli.options import ConfigOption, PresetOption, VerificationMethodOption
from authorcli.reports.summaries import calibration_report

EXAMPLE = "authorcli calibrate cases/"


def command(
    run: ReadingInvocation,
    cases: Annotated[
        str, Argument(metavar="CASES", help="A folder of PAN problems with truth.txt.")
    ],
    method: VerificationMethodOption = "isg",
    preset: PresetOption = "default",
    config: ConfigOption = None,
) -> None:
    """Fit verify to a population of labelled problems."""
    from authorcli.workflows.calibrate import calibrate

    run.show(
        calibrate(cases, method=method, preset=preset, config=config, **run.options),
        calibration_report,
    )
