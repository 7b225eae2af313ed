"""`authorcli train`."""

from typing import Annotated

from typer import Argument, Option

from authorcli.choices import AttributionMethod
from authorcli.cli.invocation import ReadingInvocation
from authorcli.cli.options import (
    ConfigOption,
    DeviceOption,
    ParserModelOption,
    ParserOption,
    PresetOption,
    SeedOption,
    TopicBlindOption,
)
from authorcli.reports.summaries import training_report

EXAMPLE = "authorcli train corpus/"


def command(
    run: ReadingInvocation,
    corpus: Annotated[
        str,
        Argument(
            metavar="CORPUS",
            help="A subfolder per author, Author_Title.txt files, or a JSONL or CSV table.",
        ),
    ],
    method: Annotated[
        AttributionMethod | None, Option(help="Else ensemble, or syntax-cnn with --preset paper.")
    ] = None,
    preset: PresetOption = "default",
    config: ConfigOption = None,
    topic_blind: TopicBlindOption = False,
    parser: ParserOption = "builtin",
    parser_model: ParserModelOption = None,
    device: DeviceOption = "auto",
    seed: SeedOption = 0,
) -> None:
    """Learn the candidate authors from their known texts."""
    from authorcli.workflows.train import train

    result = train(
        corpus,
        method=method,
        preset=preset,
        config=config,
        topic_blind=topic_blind,
        parser=parser,
        device=device,
        seed=seed,
        **run.options_with(parser_model),
    )
    run.show(result, training_report)
