"""Results for scripts: JSON Lines and tab-separated lines."""

import json

from authorcli import records
from authorcli.reports.escaping import cell
from authorcli.reports.listings import plain_fields, removals

ATTRIBUTION_COLUMNS, VERIFICATION_COLUMNS, INSPECTION_COLUMNS = 5, 3, 6


def json_line(result: records.Record) -> str:
    return json.dumps(result, allow_nan=False, default=vars)


def tsv_lines(result: records.Record, columns: int = 2) -> str:
    """`columns` is how many cells a failure's line needs in order to line up."""
    return "\n".join("\t".join(map(_format, row)) for row in _rows(result, columns))


def _rows(result: records.Record, columns: int) -> list[tuple[str | float | None, ...]]:
    match result:
        case records.Failure():
            return [(result.id, "error", *[None] * (columns - 2))]
        case records.Attribution():
            parts: dict[str, records.Attribution | records.Window] = {result.id: result}
            parts |= {f"{result.id}:{w.first_word}-{w.last_word}": w for w in result.rolling}
            return [
                (
                    name,
                    each.verdict,
                    each.author,
                    each.ranking[0].author,
                    each.ranking[0].probability,
                )
                for name, each in parts.items()
            ]
        case records.Inspection():
            facts = (result.format, result.language, result.words, result.sha256)
            return [(result.id, *facts, removals(result) or None)]
        case records.RunSummary():
            return [(result.id, result.time, result.status, result.results, result.command_line)]
        case records.RunCheck():
            return [(result.id, "confirmed")]
        case records.Verification():
            return [(result.id, result.verdict, result.log10_lr)]
        case records.Training(held_out=held_out):
            return [
                ("model", result.model, held_out.texts, held_out.accuracy),
                *(("author", each.name, each.texts, each.accuracy) for each in held_out.by_author),
                *(("length", each.name, each.texts, each.accuracy) for each in held_out.by_length),
                *(
                    ("confused", each.author, each.texts, each.taken_for)
                    for each in held_out.confusions
                ),
            ]
        case records.Export():
            return [(result.path, result.model, result.sha256)]
        case records.Calibrated():
            return [
                (result.calibration, result.threshold, *(result.log10_lr_bounds or (None, None)))
            ]
        case records.Evaluation():
            measures = (result.accuracy.value, result.macro_f1.value, result.calibration_error)
            return [(result.id, result.method, result.texts, *measures)]
        case records.VerificationEvaluation():
            pan = (result.auc, result.c_at_1, result.f1, result.f05u, result.brier)
            return [(result.id, result.method, result.problems, *pan, result.cllr, result.cllr_min)]
    return [tuple(plain_fields(result).values())]


def _format(value: str | float | None) -> str:
    if value is None:
        return "-"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return cell(value)
    return str(value) if isinstance(value, int) else f"{value:z.4f}"
