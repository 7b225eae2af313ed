"""`authorcli train`."""

from typing import Annotated

from typer import Argument, Option

from authorcli.cli import options
from authorcli.cli.invocation import ReadingInvocation


def command(
    run: ReadingInvocation,
    corpus: Annotated[
        str,
        Argument(
            metavar="CORPUS",
            help="A subfolder per author, Author_Title.txt files, a table, mail or a chat.",
        ),
    ],
    method: options.AttributionMethodOption = None,
    preset: options.PresetOption = "default",
    config: options.ConfigOption = None,
    topic_blind: options.TopicBlindOption = False,
    parser: options.ParserOption = "builtin",
    parser_model: options.ParserModelOption = None,
    device: options.DeviceOption = "auto",
    seed: options.SeedOption = 0,
    parse_only: Annotated[
        bool,
        Option(
            "--parse-only", metavar="", help="Store the parses, to train where spaCy is absent."
        ),
    ] = False,
) -> None:
    """Learn the candidate authors from their known texts.

    If it is interrupted, the same command resumes where it stopped.

    Example: authorcli train corpus/
    """
    from authorcli.commands.train import store_parses, train
    from authorcli.reports.summaries import stored_parses_report, training_report

    shared = run.options_with(parser_model)
    if parse_only:
        stored = store_parses(corpus, parser=parser, device=device, **shared)
        run.output.show(stored, stored_parses_report)
        return
    result = train(
        corpus,
        method=method,
        preset=preset,
        config=config,
        topic_blind=topic_blind,
        parser=parser,
        device=device,
        seed=seed,
        **shared,
    )
    run.output.show(result, training_report)
