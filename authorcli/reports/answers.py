"""Terminal reports for `attribute` and `verify`."""

from rich.console import RenderableType

from authorcli.records import Attribution, Verification
from authorcli.reports.widgets import bar, percent, table, text

_CANDIDATES_SHOWN = 10


def attribution_report(result: Attribution) -> list[RenderableType]:
    shown = result.ranking[:_CANDIDATES_SHOWN]
    rows = [(each.author, bar(each.probability), percent(each.probability)) for each in shown]
    parts: list[RenderableType] = [
        text(_attribution_sentence(result), "bold"),
        table(("Candidate", "", "If one of them wrote it"), rows),
    ]
    if len(shown) < len(result.ranking):
        parts.append(text(f" and {len(result.ranking) - len(shown)} less likely candidates", "dim"))
    if result.outsider_rate is None or result.insider_rate is None:
        parts.append(text("This assumes that one of the candidates wrote it."))
    else:
        outsiders, insiders = (
            f"about {rate:.0%}" if rate >= 0.01 else "under 1%"
            for rate in (result.outsider_rate, result.insider_rate)
        )
        parts.append(
            text(
                f"Of texts by other writers, {outsiders} would match as well; "
                f"of the candidates' own, {insiders} would match no better."
            )
        )
    return parts


def _attribution_sentence(result: Attribution) -> str:
    closest = result.ranking[0].author
    if result.verdict == "attributed":
        return f"The style of {result.id} points to {closest}."
    if result.verdict == "none":
        return f"The style of {result.id} matches none of the candidates."
    return f"The evidence on {result.id} is inconclusive; the closest candidate is {closest}."


def verification_report(result: Verification) -> list[RenderableType]:
    marks = {f"Score ({method})": score for method, score in result.scores.items()}
    if result.threshold is not None:
        marks["Threshold"] = result.threshold
    scale = max(*marks.values(), 1e-9)
    parts: list[RenderableType] = [
        text(_verification_sentence(result), "bold"),
        table(
            ("", "", ""),
            [(name, bar(value / scale), f"{value:.4g}") for name, value in marks.items()],
        ),
    ]
    if result.shared_paths:
        rows = [(each.path, percent(each.share)) for each in result.shared_paths]
        parts.append(table(("Paths to the shared words that weigh most", "Share"), rows))
    return parts


def _verification_sentence(result: Verification) -> str:
    if result.log10_lr is None and result.verdict != "inconclusive":
        answer = "the known author" if result.verdict == "same" else "a different author"
        return f"The published rule assigns {result.id} to {answer}."
    if not result.log10_lr:
        return f"The evidence on {result.id} is inconclusive, and leans neither way."
    side = "the same author" if result.log10_lr > 0 else "different authors"
    support = (
        f"{result.strength} support for {side} (by a factor of {10 ** abs(result.log10_lr):,.1f})"
    )
    if result.verdict == "inconclusive":
        return f"The evidence on {result.id} is inconclusive: it gives only {support}."
    return f"The evidence on {result.id} gives {support}."
