"""`authorcli evaluate`."""

from itertools import groupby
from typing import Annotated

from typer import Argument, Option

from authorcli.cli import options
from authorcli.cli.invocation import ReadingInvocation


def command(
    run: ReadingInvocation,
    dataset: Annotated[
        str,
        Argument(
            metavar="DATASET",
            help="A corpus, a folder with train and test, or PAN's problems of either kind.",
        ),
    ],
    test: Annotated[
        str | None, Option(metavar="CORPUS", help="Train on DATASET and test on these texts.")
    ] = None,
    method: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="As for train or verify. Repeat it to compare methods.",
            autocompletion=options.all_methods,
        ),
    ] = None,
    preset: options.PresetOption = "default",
    config: options.ConfigOption = None,
    topic_blind: options.TopicBlindOption = False,
    closed_set: options.ClosedSetOption = False,
    reference: options.ReferenceOption = None,
    answers: Annotated[
        str | None, Option(metavar="DIR", help="Write PAN's answer files here.")
    ] = None,
    score: Annotated[
        str | None, Option(metavar="FILE", help="Score these PAN verification answers instead.")
    ] = None,
    parser: options.ParserOption = "builtin",
    parser_model: options.ParserModelOption = None,
    device: options.DeviceOption = "auto",
    seed: options.SeedOption = 0,
    report: options.ReportOption = None,
) -> None:
    """Measure attribution or verification on labelled data.

    Example: authorcli evaluate corpus/ --method linear --method ensemble
    """
    from authorcli.commands.evaluate import iter_evaluate
    from authorcli.reports.evaluations import evaluation_report
    from authorcli.reports.widgets import notices

    methods = [name for each in method or () for name in each.split(",")]
    results = iter_evaluate(
        dataset,
        test=test,
        method=methods,
        preset=preset,
        config=config,
        topic_blind=topic_blind,
        closed_set=closed_set,
        reference=reference,
        answers=answers,
        score=score,
        parser=parser,
        device=device,
        seed=seed,
        **run.options_with(parser_model),
    )
    if not run.output.is_interactive:
        for result in results:
            run.output.show(result, evaluation_report)
        return
    for _, group in groupby(results, lambda result: result.id):
        compared = list(group)
        for result in compared:
            run.output.transcript.add(result)
        warnings = dict.fromkeys(each for result in compared for each in result.warnings)
        run.output.display([*evaluation_report(compared), *notices(warnings)])
