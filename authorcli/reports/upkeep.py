"""Terminal reports for `models`, `clean`, `download`, `doctor` and `plugins`."""

from collections.abc import Sequence

from rich.console import RenderableType

from authorcli.errors import some_of
from authorcli.records import Diagnosis, Download, Freed, PluginSummary, StoredModel
from authorcli.reports.widgets import megabytes, percent, table, text

_HEALTH_STYLES = {"ok": "green", "absent": "dim", "broken": "red"}


def models_report(models: Sequence[StoredModel]) -> list[RenderableType]:
    current = next((each.id for each in models if each.is_current), None)
    sentence = f"The project answers with {current}." if current else "No model is current."
    rows = [
        (
            each.id + " *" * each.is_current,
            each.time,
            each.method,
            each.language,
            f"{each.authors:,}",
            percent(each.accuracy),
            megabytes(each.bytes),
        )
        for each in models
    ]
    headings = ("Model", "Trained", "Method", "Language", "Authors", "Held out", "Size")
    return [text(sentence, "bold"), *[table(headings, rows, left=4)] * bool(rows)]


def freed_report(freed: Sequence[Freed]) -> list[RenderableType]:
    rows = [(each.what, megabytes(each.bytes)) for each in freed]
    total = megabytes(sum(each.bytes for each in freed))
    return [text(f"Freed {total}.", "bold"), table(("Deleted", "Size"), rows)]


def downloads_report(downloads: Sequence[Download]) -> list[RenderableType]:
    sentence = "Ready. On another machine, name a copy of the folder with --pipeline."
    rows = [(each.language, each.path) for each in downloads]
    return [text(sentence, "bold"), table(("Language", "Folder"), rows, left=2)]


def health_report(found: Sequence[Diagnosis]) -> list[RenderableType]:
    rows = [(e.name, text(e.health, _HEALTH_STYLES[e.health]), e.detail) for e in found]
    broken = [each.name for each in found if each.health == "broken"]
    return [
        _verdict(broken, "Everything that authorcli needs is here."),
        table([""] * 3, rows, left=3),
    ]


def plugins_report(found: Sequence[PluginSummary]) -> list[RenderableType]:
    rows = [
        (each.kind, each.name, f"{each.package} {each.version}", text(each.problem or "", "red"))
        for each in found
    ]
    state = "passed the checks" if all(each.is_checked for each in found) else "installed"
    return [
        _verdict([each.name for each in found if each.problem], f"Plugins {state}: {len(found)}."),
        table(("Kind", "Name", "Package", ""), rows, left=4),
    ]


def _verdict(broken: Sequence[str], otherwise: str) -> RenderableType:
    return text(f"Broken: {some_of(broken)}." if broken else otherwise, "bold")
