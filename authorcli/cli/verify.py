"""`authorcli verify`."""

from typing import Annotated

from typer import Argument, Option

from authorcli.cli import options
from authorcli.cli.invocation import ReadingInvocation
from authorcli.cli.status import DIFFERENT, INCONCLUSIVE
from authorcli.errors import AuthorcliError


def command(
    run: ReadingInvocation,
    known: Annotated[
        str | None,
        Argument(metavar="KNOWN", help="One author's texts, or any source with --author."),
    ] = None,
    unknown: Annotated[
        list[str] | None,
        Argument(metavar="UNKNOWN...", help="The questioned texts, or - for stdin."),
    ] = None,
    pan: Annotated[
        str | None, Option(metavar="DIR", help="Answer a folder of PAN problems instead.")
    ] = None,
    author: options.AuthorOption = None,
    questioned_author: Annotated[
        list[str] | None, Option(metavar="NAME", help="As --author, but for UNKNOWN.")
    ] = None,
    pool: options.PoolOption = False,
    reference: options.ReferenceOption = None,
    method: options.VerificationMethodOption = "fusion",
    preset: options.PresetOption = "default",
    config: options.ConfigOption = None,
    seed: options.SeedOption = 0,
    explain: options.ExplainOption = False,
    report: options.ReportOption = None,
) -> None:
    """Weigh whether the known texts' author wrote each unknown text.

    Example: authorcli verify known/ unknown.txt
    """
    from authorcli.commands.verify import iter_verify, verify_pan
    from authorcli.evidence.sources import as_paths
    from authorcli.records import Verification
    from authorcli.reports.answers import verification_report
    from authorcli.reports.lines import VERIFICATION_COLUMNS

    if pan and explain:
        raise AuthorcliError("--explain is for one case; give its known and unknown texts instead.")
    if pan and (author or questioned_author or pool):
        raise AuthorcliError("A PAN problem has one writer a side; drop --author and --pool.")
    run.output.wants_reasons = explain
    if pan and not known:
        results = verify_pan(
            pan,
            reference=reference,
            method=method,
            preset=preset,
            config=config,
            seed=seed,
            **run.options,
        )
    elif known and unknown and not pan:
        results = iter_verify(
            as_paths([known]),
            as_paths(unknown),
            author=author,
            questioned_author=questioned_author,
            pool=pool,
            explain=explain or report is not None,
            reference=reference,
            method=method,
            preset=preset,
            config=config,
            seed=seed,
            **run.options,
        )
    else:
        raise AuthorcliError(
            "verify takes either KNOWN and UNKNOWN texts or --pan DIR; give one or the other."
        )
    verdicts = set()
    for result in results:
        run.output.show(result, verification_report, VERIFICATION_COLUMNS)
        if isinstance(result, Verification):
            verdicts.add(result.verdict)
    if not (run.output.status or pan or verdicts == {"same"}):
        run.output.status = DIFFERENT if "different" in verdicts else INCONCLUSIVE
