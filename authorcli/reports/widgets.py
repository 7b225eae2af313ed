"""The pieces that terminal reports are made of. Strings never pass through rich's markup."""

from collections.abc import Iterable, Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from authorcli.records import Notice
from authorcli.reports.escaping import printable

_BAR_CELLS = 30


def text(content: str, style: str = "") -> Text:
    return Text(printable(content), style)


def bar(share: float, style: str = "cyan") -> Text:
    eighths = round(min(max(share, 0), 1) * _BAR_CELLS * 8)
    return Text(
        ("█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8]).ljust(_BAR_CELLS)[:_BAR_CELLS], style
    )


def percent(share: float | None, digits: int = 1) -> str:
    """A value between 0 and 1 is never shown as 0% or 100%."""
    if share is None:
        return "-"
    step = 10.0 ** -(digits + 2)
    if 1 - step < share < 1:
        return f">{1 - step:.{digits}%}"
    return f"<{step:.{digits}%}" if 0 < share < step else f"{share:.{digits}%}"


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"


def table(headings: Sequence[str], rows: Iterable[Sequence[str | Text]], left: int = 1) -> Table:
    """Headed columns after the first `left` are aligned right."""
    grid = Table(box=None, padding=(0, 1), header_style="dim", show_header=any(headings))
    for place, heading in enumerate(headings):
        grid.add_column(
            text(heading),
            justify="left" if place < left or not heading else "right",
            overflow="fold",
        )
    for row in rows:
        grid.add_row(*(text(each) if isinstance(each, str) else each for each in row))
    return grid


def notices(warnings: Iterable[Notice]) -> list[RenderableType]:
    return [text(f"Warning: {each.message}", "yellow") for each in warnings]
