"""`authorcli evaluate`."""

from itertools import groupby
from typing import Annotated

from typer import Argument, Option

from authorcli.cli.invocation import ReadingInvocation
from authorcli.cli.options import (
    ClosedSetOption,
    ConfigOption,
    DeviceOption,
    ParserModelOption,
    ParserOption,
    PresetOption,
    ReferenceOption,
    ReportOption,
    SeedOption,
    TopicBlindOption,
    all_methods,
)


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
            autocompletion=all_methods,
        ),
    ] = None,
    preset: PresetOption = "default",
    config: ConfigOption = None,
    topic_blind: TopicBlindOption = False,
    closed_set: ClosedSetOption = False,
    reference: ReferenceOption = None,
    answers: Annotated[
        str | None, Option(metavar="DIR", help="Write PAN's answer files here.")
    ] = None,
    score: Annotated[
        str | None, Option(metavar="FILE", help="Score these PAN verification answers instead.")
    ] = None,
    parser: ParserOption = "builtin",
    parser_model: ParserModelOption = None,
    device: DeviceOption = "auto",
    seed: SeedOption = 0,
    report: ReportOption = None,
) -> None:
    """Measure attribution or verification on labelled data.

    Example: authorcli evaluate corpus/ --method linear --method ensemble
    """
    from authorcli.reports.evaluations import evaluation_report
    from authorcli.reports.widgets import notices
    from authorcli.workflows.evaluate import iter_evaluate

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
