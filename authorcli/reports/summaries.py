"""Terminal reports for `train`, `export` and `calibrate`."""

from collections.abc import Sequence

from rich.console import RenderableType

from authorcli.records import Calibrated, Confusion, Export, StoredParses, Tally, Training
from authorcli.reports.widgets import bar, megabytes, percent, table, text

_AUTHORS_SHOWN = 25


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
        parts.append(confusion_table(held_out.confusions))
    return [*parts, text(f"The model is {result.model}, in {result.project}.")]


def stored_parses_report(result: StoredParses) -> list[RenderableType]:
    sentence = (
        f"Stored the parses of {result.documents:,} texts in {result.project}; a copy of it can "
        "train on this corpus without spaCy."
    )
    return [text(sentence, "bold")]


def export_report(result: Export) -> list[RenderableType]:
    return [
        text(f"Wrote model {result.model} to {result.path} ({megabytes(result.bytes)}).", "bold")
    ]


def calibration_report(result: Calibrated) -> list[RenderableType]:
    problems = (
        f"{result.same_author_trials} same-author and {result.different_author_trials} "
        "different-author problems"
    )
    basis = [f"{result.writers} writers"] * bool(result.writers)
    basis += [problems] * bool(result.same_author_trials + result.different_author_trials)
    sentence = (
        f"Calibrated on {', with '.join(basis)}; "
        f"verify now uses {result.calibration} in {result.project}."
    )
    parts: list[RenderableType] = [text(sentence, "bold")]
    if result.threshold is not None:
        parts.append(text(f"The threshold is {result.threshold:.4g}."))
    if result.log10_lr_bounds:
        lowest, highest = (10**bound for bound in result.log10_lr_bounds)
        parts.append(text(f"Likelihood ratios can range from {lowest:.2g} to {highest:.3g}."))
    return parts


def _tallies(heading: str, tallies: Sequence[Tally]) -> RenderableType:
    rows = [
        (each.name, bar(each.accuracy), percent(each.accuracy), f"{each.texts:,}")
        for each in tallies
    ]
    return table((heading, "", "Accuracy", "Pieces"), rows)


def confusion_table(confusions: Sequence[Confusion]) -> RenderableType:
    rows = [(each.author, each.taken_for, str(each.texts)) for each in confusions]
    return table(("Confused", "with", "Times"), rows, left=2)
