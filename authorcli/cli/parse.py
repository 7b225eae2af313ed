"""`authorcli parse`."""

from collections.abc import Iterable
from typing import Annotated

from typer import Argument, Option

from authorcli.cli import options
from authorcli.cli.invocation import ReadingInvocation
from authorcli.runtime.choices import ParseFormat


def command(
    run: ReadingInvocation,
    texts: Annotated[
        list[str],
        Argument(metavar="TEXTS...", help="Files, folders, JSONL or CSV tables, or - for stdin."),
    ],
    form: Annotated[
        ParseFormat,
        Option("--format", help="graphml is one Integrated Syntactic Graph of all the texts."),
    ] = "tree",
    tokenized: Annotated[
        bool,
        Option(
            "--tokenized",
            metavar="",
            help="The input is one sentence per line, with spaces between tokens.",
        ),
    ] = False,
    parser: options.ParserOption = "builtin",
    parser_model: options.ParserModelOption = None,
    device: options.DeviceOption = "auto",
    preset: options.PresetOption = "default",
    config: options.ConfigOption = None,
) -> None:
    """Print trees, syntax paths, dependencies or the syntactic graph.

    Example: authorcli parse doc.txt --format tree
    """
    import json

    from authorcli.commands.parse import integrated_graph, parse
    from authorcli.evidence.sources import as_paths
    from authorcli.records import Failure
    from authorcli.reports import syntax
    from authorcli.reports.lines import json_line
    from authorcli.settings import Settings

    def show(name: str, language: str, lines: Iterable[str]) -> None:
        output = "\n".join(lines)
        record = {"id": name, "language": language, "format": form, "output": output}
        print(json.dumps(record) if run.json else output)

    # verify masks content words, but someone who looks at a graph wants to see them.
    settings = Settings.resolve(preset).updated({"isg": {"node": "lemma"}}).updated(config)
    in_graph = []
    trees = parser if form in ("tree", "paths") else None
    for result in parse(
        as_paths(texts),
        parser=trees,
        tokenized=tokenized,
        device=device,
        **run.options_with(parser_model),
    ):
        if isinstance(result, Failure):
            run.output.fail(result)
            if run.json:
                print(json_line(result))
        elif form == "graphml":
            in_graph.append(result)
        else:
            language, document, parsed = result
            lines = {"tree": syntax.bracketed, "paths": syntax.paths}.get(form)
            show(
                document.id,
                language,
                lines(parsed) if lines else syntax.conllu(parsed, document.id),
            )
    if in_graph:
        show(
            " ".join(texts),
            in_graph[0].language,
            syntax.graphml(integrated_graph(in_graph, settings)),
        )
