"""Results as one HTML page that asks for nothing else: no script, font, image or style sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from authorcli.records import Attribution, Evaluation, Failure, Record, VerificationEvaluation
from authorcli.reports import answers, evaluations, explanations
from authorcli.reports.escaping import printable
from authorcli.reports.page import charts
from authorcli.reports.page.svg import colour_of
from authorcli.reports.widgets import percent

GENERATOR = '<meta name="generator" content="authorcli">'


@dataclass(frozen=True)
class Provenance:
    command: str
    command_line: str
    time: str
    versions: Mapping[str, str]
    inputs: Mapping[str, str]


def render_page(results: Sequence[Record], provenance: Provenance) -> str:
    environment = Environment(
        loader=PackageLoader("authorcli.reports.page", "."),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_inert,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["percent"] = percent
    measured = [each for each in results if isinstance(each, Evaluation | VerificationEvaluation)]
    return environment.get_template(f"{provenance.command}.html").render(
        results=[each for each in results if not isinstance(each, Failure)],
        failures=[each for each in results if isinstance(each, Failure)],
        comparisons=[list(group) for _, group in groupby(measured, lambda each: each.id)],
        provenance=provenance,
        generator=Markup(GENERATOR),
        answers=answers,
        evaluations=evaluations,
        explanations=explanations,
        charts=charts,
        colour_of=colour_of,
        names_in=_names_in,
    )


def _names_in(result: Attribution) -> list[str]:
    """The candidates in the order that they get colours."""
    leaders = [each.ranking[0].author for each in result.rolling]
    return list(
        dict.fromkeys([result.ranking[0].author, *leaders, *(c.author for c in result.ranking)])
    )


def _inert(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value
