"""Terminal reports for `evaluate`."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from authorcli.records import Confusion, Estimate, Evaluation, VerificationEvaluation
from authorcli.reports.summaries import confusion_table
from authorcli.reports.widgets import bar, percent, table, text

_CONFUSIONS_SHOWN = 10
_LARGEST_MATRIX = 10
_TIPPETT_ROWS = 12


def evaluation_report(
    results: Sequence[Evaluation | VerificationEvaluation],
) -> list[RenderableType]:
    """Several methods' results on one data set, side by side."""
    best = best_of(results)
    return [
        text(evaluation_sentence(best), "bold"),
        table(("", *(each.method for each in results)), measure_rows(results)),
        *(_confusion(best) if isinstance(best, Evaluation) else _tippett(best)),
    ]


def best_of(
    results: Sequence[Evaluation | VerificationEvaluation],
) -> Evaluation | VerificationEvaluation:
    return max(
        results, key=lambda one: one.accuracy.value if isinstance(one, Evaluation) else -one.cllr
    )


def evaluation_sentence(result: Evaluation | VerificationEvaluation) -> str:
    if isinstance(result, Evaluation):
        return (
            f"On {result.id}, {result.method} ranks the right author first for "
            f"{percent(result.accuracy.value)} of {result.texts - result.outsiders:,} texts."
        )
    return (
        f"On {result.id}, {result.method} reaches a verdict for {percent(result.with_verdict)} of "
        f"{result.problems:,} problems, and calls "
        f"{percent(result.misleading.different_called_same)} of the different-author ones same."
    )


def measure_rows(results: Sequence[Evaluation | VerificationEvaluation]) -> list[tuple[str, ...]]:
    columns = [_figures(each) for each in results]
    rows = [(name, *(column[name] for column in columns)) for name in columns[0]]
    return [row for row in rows if set(row[1:]) != {"-"}]


def _figures(result: Evaluation | VerificationEvaluation) -> dict[str, str]:
    if isinstance(result, Evaluation):
        return _measures(result)
    figures = {
        "AUC": result.auc,
        "c@1": result.c_at_1,
        "AUC × c@1": result.auc * result.c_at_1,
        "F1": result.f1,
        "F0.5u": result.f05u,
        "Brier (1 is best)": result.brier,
        "Cllr (0 is best)": result.cllr,
        "Cllr-min": result.cllr_min,
    }
    misleading = result.misleading
    return {name: f"{each:.3f}" for name, each in figures.items()} | {
        "With a verdict": percent(result.with_verdict),
        "Different authors leaning same": percent(misleading.different_leaning_same),
        "Different authors called same": percent(misleading.different_called_same),
        "One author leaning different": percent(misleading.same_leaning_different),
        "One author called different": percent(misleading.same_called_different),
    }


def _tippett(result: VerificationEvaluation) -> list[RenderableType]:
    middle, step = len(result.tippett) // 2, len(result.tippett) // _TIPPETT_ROWS + 1
    rows: list[tuple[str, Text, Text]] = [
        (f"{each.log10_lr:+.2f}", bar(each.same_author), bar(each.different_author, "yellow"))
        for each in result.tippett[middle % step :: step]
    ]
    headings = ("log10 LR at least", "Same-author problems", "Different-author problems")
    return [text("Tippett plot", "bold"), table(headings, rows, left=3)]


def _confusion(result: Evaluation) -> list[RenderableType]:
    if not 0 < len(result.labels) <= _LARGEST_MATRIX:
        return [confusion_table(found)] if (found := mistakes(result)) else []
    numbered = [f"{number} {label}" for number, label in enumerate(result.labels, 1)]
    matrix = [
        (label, *map(str, row)) for label, row in zip(numbered, result.confusion, strict=True)
    ]
    return [table(("True author, taken for", *(each.split()[0] for each in numbered)), matrix)]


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


def mistakes(result: Evaluation) -> list[Confusion]:
    found = [
        Confusion(author, taken_for, count)
        for author, row in zip(result.labels, result.confusion, strict=True)
        for taken_for, count in zip(result.labels, row, strict=True)
        if count and author != taken_for
    ]
    return sorted(found, key=lambda each: -each.texts)[:_CONFUSIONS_SHOWN]
