"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from authorcli import plugins
from authorcli.runtime import choices


def attribution_methods() -> list[str]:
    return plugins.names("attributor")


def verification_methods() -> list[str]:
    return plugins.names("verifier")


def all_methods() -> list[str]:
    return attribution_methods() + verification_methods()


def language_codes() -> list[str]:
    from authorcli.syntax.pipelines import PINS

    return list(PINS)


ProjectOption = Annotated[
    Path | None,
    Option(
        "--project",
        metavar="DIR",
        help="The project directory. Else AUTHORCLI_PROJECT, else .authorcli here.",
        readable=False,
    ),
]
JsonOption = Annotated[bool, Option("--json", metavar="", help="Print one JSON object per result.")]
QuietOption = Annotated[bool, Option("--quiet", metavar="", help="Show no progress.")]
DebugOption = Annotated[bool, Option("--debug", metavar="", help="Show a traceback with an error.")]
LanguageOption = Annotated[
    str | None,
    Option(
        "--language",
        metavar="CODE",
        help="The texts' language, instead of detecting it.",
        autocompletion=language_codes,
    ),
]
PipelineOption = Annotated[
    str | None,
    Option(
        "--pipeline",
        metavar="DIR|NAME",
        envvar="AUTHORCLI_PIPELINE",
        help="The spaCy pipeline to parse with.",
    ),
]
JobsOption = Annotated[
    int | None, Option("--jobs", min=1, metavar="N", help="Use N cores. Else all.")
]
SchedulerOption = Annotated[
    str | None,
    Option("--scheduler", metavar="ADDRESS", help="Parse and answer on this Dask cluster."),
]
AllowUnencryptedOption = Annotated[
    bool,
    Option("--allow-unencrypted", metavar="", help="Let texts reach another host without TLS."),
]
OfflineOption = Annotated[
    bool, Option("--offline", metavar="", help="Never download a language pipeline.")
]

PresetOption = Annotated[
    choices.Preset, Option("--preset", help="'paper' is the method as published.")
]
ConfigOption = Annotated[
    Path | None, Option("--config", metavar="FILE", help="Settings in YAML.", readable=False)
]
DeviceOption = Annotated[choices.Device, Option("--device", help="Where the network runs.")]
ParserOption = Annotated[
    choices.TreeParser,
    Option("--parser", help="Where trees come from. builtin is for English, else dependencies."),
]
SeedOption = Annotated[
    int, Option("--seed", min=0, max=2**32 - 1, metavar="N", help="Reproduces a run on a CPU.")
]
TopicBlindOption = Annotated[
    bool, Option("--topic-blind", metavar="", help="Use only views that hide content words.")
]
ClosedSetOption = Annotated[
    bool,
    Option("--closed-set", metavar="", help="One of the candidates is known to be the author."),
]
AttributionMethodOption = Annotated[
    str | None,
    Option(
        "--method",
        metavar="NAME",
        help="ensemble, syntax-cnn, linear, delta or a plugin's. Else ensemble, or syntax-cnn "
        "with --preset paper.",
        autocompletion=attribution_methods,
    ),
]
VerificationMethodOption = Annotated[
    str,
    Option(
        "--method",
        metavar="NAME",
        help="fusion, isg, lambdag, impostors or a plugin's.",
        autocompletion=verification_methods,
    ),
]
ReferenceOption = Annotated[
    str | None,
    Option(
        "--reference", metavar="DIR", help="Other authors' texts of the same kind as the case's."
    ),
]
ParserModelOption = Annotated[
    str | None,
    Option("--parser-model", metavar="NAME|DIR", help="benepar's weights. Else benepar_en3."),
]
KeepTypographyOption = Annotated[
    bool,
    Option(
        "--keep-typography",
        metavar="",
        help="Count quotation marks, ligatures and line breaks as style.",
    ),
]
TextColumnOption = Annotated[
    str | None,
    Option("--text-column", metavar="NAME|N", help="A table's column of texts, if it is unclear."),
]
AuthorColumnOption = Annotated[
    str | None,
    Option("--author-column", metavar="NAME|N", help="A table's column of writers, or none."),
]
AuthorOption = Annotated[
    list[str] | None,
    Option(
        "--author",
        metavar="NAME",
        help="Whose words to take from a source with several writers. Repeat it for each label "
        "of one person.",
    ),
]
PoolOption = Annotated[
    bool, Option("--pool", metavar="", help="Give one answer for all of each writer's texts.")
]
ExplainOption = Annotated[
    bool, Option("--explain", metavar="", help="Show the evidence for and against.")
]
ReportOption = Annotated[
    Path | None,
    Option("--report", metavar="FILE.html", help="Write a self-contained report.", readable=False),
]
