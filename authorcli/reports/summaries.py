"""Terminal reports for `train`, `export`, `calibrate` and `evaluate`."""

from collections.abc import Sequence

from rich.console import RenderableType

from authorcli.records import Calibrated, Confusion, Estimate, Evaluation, Export, Tally, Training
from authorcli.reports.widgets import bar, percent, table, text

_AUTHORS_SHOWN = 25
_CONFUSIONS_SHOWN = 10
_LARGEST_MATRIX = 10


def training_report(result: Training) -> list[RenderableType]:
    held_out = result.held_out
    hardest = sorted(held_out.by_author, key=lambda each: each.accuracy)[:_AUTHORS_SHOWN]
    parts: list[RenderableType] = [
        text(
            f"Trained on {result.documents:,} texts by {len(result.authors):,} authors; "
            f"the right one ranks first for {percent(held_out.accuracy)} of "
            f"{held_out.texts:,} held-out pieces.",
            "bold",
        ),
        _tallies(
            "Author" if len(hardest) == len(held_out.by_author) else "Hardest authors", hardest
        ),
        _tallies("Length in words", held_out.by_length),
    ]
    if held_out.confusions:
        parts.append(_confusions(held_out.confusions))
    return [*parts, text(f"The model is {result.model}, in {result.project}.")]


def export_report(result: Export) -> list[RenderableType]:
    return [
        text(f"Wrote model {result.model} to {result.path} ({result.bytes / 1e6:.1f} MB).", "bold")
    ]


def calibration_report(result: Calibrated) -> list[RenderableType]:
    parts: list[RenderableType] = [
        text(
            f"Calibrated on {result.same_author_problems} same-author and "
            f"{result.different_author_problems} different-author problems; "
            f"verify now uses {result.calibration} in {result.project}.",
            "bold",
        )
    ]
    if result.threshold is not None:
        parts.append(text(f"The threshold is {result.threshold:.4g}."))
    if result.log10_lr_bounds:
        lowest, highest = (10**bound for bound in result.log10_lr_bounds)
        parts.append(
            text(f"These problems support likelihood ratios from {lowest:.2g} to {highest:.3g}.")
        )
    return parts


def evaluation_report(results: Sequence[Evaluation]) -> list[RenderableType]:
    """Several methods' results on one data set, side by side."""
    best = max(results, key=lambda each: each.accuracy.value)
    columns = [_measures(each) for each in results]
    rows = [(name, *(column[name] for column in columns)) for name in columns[0]]
    parts: list[RenderableType] = [
        text(
            f"On {best.id}, {best.method} ranks the right author first for "
            f"{percent(best.accuracy.value)} of {best.texts - best.outsiders:,} texts.",
            "bold",
        ),
        table(
            ("", *(each.method for each in results)), [row for row in rows if set(row[1:]) != {"-"}]
        ),
    ]
    if 0 < len(best.labels) <= _LARGEST_MATRIX:
        numbered = [f"{number} {label}" for number, label in enumerate(best.labels, 1)]
        matrix = [
            (label, *map(str, row)) for label, row in zip(numbered, best.confusion, strict=True)
        ]
        parts.append(
            table(("True author, taken for", *(each.split()[0] for each in numbered)), matrix)
        )
    elif mistakes := _mistakes(best):
        parts.append(_confusions(mistakes))
    return parts


def _measures(result: Evaluation) -> dict[str, str]:
    rates, change = result.rates, result.change
    return {
        "Accuracy (95% interval)": _interval(result.accuracy),
        "Macro-F1 (95% interval)": _interval(result.macro_f1),
        "Calibration error": f"{result.calibration_error:.3f}",
        "Candidates' texts attributed": percent(rates.insiders_attributed),
        "  of those, rightly": percent(rates.attributed_rightly),
        "Candidates' texts called none": percent(rates.insiders_rejected),
        "Outsiders' texts attributed": percent(rates.outsiders_attributed),
        "Outsiders' texts called none": percent(rates.outsiders_rejected),
        "First method's wrong, now correct": percent(change.wrong_to_correct if change else None),
        "First method's correct, now wrong": percent(change.correct_to_wrong if change else None),
    }


def _interval(estimate: Estimate) -> str:
    return f"{estimate.value:.1%} ({100 * estimate.low:.1f}–{100 * estimate.high:.1f})"


def _mistakes(result: Evaluation) -> list[Confusion]:
    mistakes = [
        Confusion(author, taken_for, count)
        for author, row in zip(result.labels, result.confusion, strict=True)
        for taken_for, count in zip(result.labels, row, strict=True)
        if count and author != taken_for
    ]
    return sorted(mistakes, key=lambda each: -each.texts)[:_CONFUSIONS_SHOWN]


def _tallies(heading: str, tallies: Sequence[Tally]) -> RenderableType:
    rows = [
        (each.name, bar(each.accuracy), percent(each.accuracy), f"{each.texts:,}")
        for each in tallies
    ]
    return table((heading, "", "Accuracy", "Pieces"), rows)


def _confusions(confusions: Sequence[Confusion]) -> RenderableType:
    rows = [(each.author, each.taken_for, str(each.texts)) for each in confusions]
    return table(("Confused", "with", "Times"), rows, left=2)
