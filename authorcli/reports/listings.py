"""Terminal reports for `inspect` and `runs`, and for records that have none of their own."""

from collections.abc import Sequence
from dataclasses import replace

from rich.console import RenderableType

from authorcli import records
from authorcli.errors import shortened
from authorcli.reports.widgets import notices, table, text

_HASH_DIGITS = 12


def plain_fields(record: records.Record) -> dict[str, str | float | None]:
    return {
        k: each for k, each in vars(record).items() if isinstance(each, str | int | float | None)
    }


def records_report(records: Sequence[records.Record]) -> list[RenderableType]:
    rows = list(map(plain_fields, records))
    cells = [["-" if each is None else str(each) for each in row.values()] for row in rows]
    return [table(list(rows[0]), cells)] if rows else []


def add_to_listing(listed: dict[object, records.Inspection], text: records.Inspection) -> None:
    """A conversation gets a row for each sender, since it may have a million messages."""
    file, is_message, number = text.id.rpartition("#")
    if not (is_message and number.isdecimal() and text.time):
        listed[len(listed)] = text
        return
    row = listed.get(key := (file, text.author))
    listed[key] = replace(
        row or text,
        id=f"{file}: {text.author}",
        sha256="-",
        words=text.words + (row.words if row else 0),
        removed=records.summed((*row.removed, *text.removed)) if row else text.removed,
        warnings=tuple(
            {e.code: e for e in (*text.warnings, *(row.warnings if row else ()))}.values()
        ),
    )


def inspection_report(results: Sequence[records.Inspection]) -> list[RenderableType]:
    warnings = dict.fromkeys(each for result in results for each in result.warnings)
    rows = [
        (
            each.id + " !" * bool(each.warnings),
            each.format,
            each.language or "-",
            each.sha256[:_HASH_DIGITS],
            removals(each) or "-",
            f"{each.words:,}",
        )
        for each in results
    ]
    checks = f"{len(warnings)} warnings, marked !" if warnings else "nothing to warn of"
    words = sum(each.words for each in results)
    return [
        text(f"{len(results):,} texts hold {words:,} words; the checks found {checks}.", "bold"),
        table(("Text", "Format", "Language", "SHA-256", "Removed", "Words"), rows, left=5),
        *notices(warnings),
    ]


def removals(result: records.Inspection | records.Attribution | records.Verification) -> str:
    return "; ".join(
        f"{each.kind} ({each.words} words)" if each.words else each.kind for each in result.removed
    )


def runs_report(results: Sequence[records.RunSummary]) -> list[RenderableType]:
    rows = [(each.id, each.time, shortened(each.command_line), _outcome(each)) for each in results]
    listing = [table(("Run", "Time", "Command", "Result"), rows, left=4)] if rows else []
    return [text(f"The project has recorded {len(results):,} runs.", "bold"), *listing]


def run_check_report(result: records.RunCheck) -> list[RenderableType]:
    sentence = (
        f"Run {result.id} is confirmed: its {result.inputs:,} inputs are unchanged, and repeating "
        f"it gave the same {result.results:,} results."
    )
    return [text(sentence, "bold")]


def _outcome(run: records.RunSummary) -> str:
    if run.results != 1:
        return f"{run.results:,} results"
    return " ".join(each for each in run.first_lines[0].split("\t")[1:3] if each != "-")
