"""`authorcli doctor`."""

from authorcli.cli.invocation import Invocation
from authorcli.cli.status import FAILED


def command(run: Invocation) -> None:
    """Report versions, devices, pipelines and what is missing.

    The status is 2 if anything is broken.

    Example: authorcli doctor
    """
    from authorcli.commands.doctor import doctor
    from authorcli.reports.upkeep import health_report

    found = doctor(project=run.project)
    run.output.show_all(found, health_report)
    if any(each.health == "broken" for each in found):
        run.output.status = FAILED
