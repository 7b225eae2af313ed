"""Terminal reports for `attribute` and `verify`."""

import math

from rich.console import RenderableType
from rich.text import Text

from authorcli.records import Attribution, TrialSummary, Verification
from authorcli.reports.explanations import explanation_report, rolling_report
from authorcli.reports.listings import removals
from authorcli.reports.widgets import bar, percent, table, text

_CANDIDATES_SHOWN = 10
_PATHS_SHOWN = 4
_LEANING_CELLS = 6  # For each power of ten.
_POPULATIONS = {
    "reference": "from the reference",
    "project": "from the project's calibration",
    "case": "from the known texts' own source",
    "shipped": "from the shipped circles",
}


def attribution_report(result: Attribution) -> list[RenderableType]:
    shown = result.ranking[:_CANDIDATES_SHOWN]
    rows = [(each.author, bar(each.probability), percent(each.probability)) for each in shown]
    parts: list[RenderableType] = [
        text(attribution_sentence(result), "bold"),
        table(("Candidate", "", "If one of them wrote it"), rows),
    ]
    if len(shown) < len(result.ranking):
        parts.append(text(f" and {len(result.ranking) - len(shown)} less likely candidates", "dim"))
    parts.append(text(outsider_sentence(result)))
    parts += [text(removal_sentence(result), "dim")] * bool(result.removed)
    parts += rolling_report(result.rolling) if result.rolling else []
    return parts + (explanation_report(result.explanation) if result.explanation else [])


def removal_sentence(result: Attribution | Verification) -> str:
    return f"Not analysed: {removals(result)}." if result.removed else ""


def outsider_sentence(result: Attribution) -> str:
    if result.outsider_rate is None or result.insider_rate is None:
        return "This assumes that one of the candidates wrote it."
    outsiders, insiders = (
        f"about {rate:.0%}" if rate >= 0.01 else "under 1%"
        for rate in (result.outsider_rate, result.insider_rate)
    )
    return (
        f"Of texts by other writers, {outsiders} would match as well; "
        f"of the candidates' own, {insiders} would match no better."
    )


def attribution_sentence(result: Attribution) -> str:
    closest = result.ranking[0].author
    if result.verdict == "attributed":
        return f"The style of {result.id} points to {closest}."
    if result.verdict == "none":
        return f"The style of {result.id} matches none of the candidates."
    return f"The evidence on {result.id} is inconclusive; the closest candidate is {closest}."


def verification_report(result: Verification) -> list[RenderableType]:
    parts: list[RenderableType] = [text(verification_sentence(result), "bold")]
    if result.leanings:
        rows = [
            (name, f"{_score(result, name):.3f}", *_leaning(ratio), f"{ratio:+.2f}")
            for name, ratio in result.leanings.items()
        ]
        parts.append(table(("Method", "Score", "Two authors", "One author", "log10 LR"), rows))
    elif result.scores:
        marks = result.scores | ({"threshold": result.threshold} if result.threshold else {})
        parts.append(table(("", ""), [(name, f"{each:.4g}") for name, each in marks.items()]))
    parts += [text(population_sentence(result))] * bool(result.population)
    parts += [text(trials_sentence(result))] if result.trials else []
    parts += [text(removal_sentence(result), "dim")] * bool(result.removed)
    if result.shared_paths:
        paths = [(each.path, percent(each.share)) for each in result.shared_paths[:_PATHS_SHOWN]]
        parts.append(table(("Paths that both graphs share", "Share"), paths))
    return parts + (explanation_report(result.explanation) if result.explanation else [])


def verification_sentence(result: Verification) -> str:
    """It states the weight of the evidence, and not the probability of authorship."""
    if result.log10_lr is None and result.verdict != "inconclusive":
        answer = "the known author" if result.verdict == "same" else "a different author"
        return f"The published rule assigns {result.id} to {answer}."
    if not result.log10_lr:
        return (
            f"The evidence on {result.id} is inconclusive, and leans neither way{_remedy(result)}."
        )
    favoured, other = ("the known author", "someone else")[:: 1 if result.log10_lr > 0 else -1]
    # Rounding down never shows a ratio that the verdict's rule did not reach.
    ratio = math.floor(10 ** abs(result.log10_lr) * 10) / 10
    weight = (
        f"its style is about {ratio if ratio < 10 else int(ratio):,} times as likely "
        f"if {favoured} wrote it as if {other} did"
    )
    if result.verdict == "inconclusive":
        return (
            f"The evidence on {result.id} is inconclusive: {weight}, "
            f"which is {result.strength} support{_remedy(result)}."
        )
    side = "the same author" if result.log10_lr > 0 else "a different author"
    return f"The evidence on {result.id} gives {result.strength} support for {side}: {weight}."


def population_sentence(result: Verification) -> str:
    if not (used := result.population):
        return ""
    sentence = "No other writers were at hand to compare with."
    if used.writers:
        circles = f" ({', '.join(used.circles)})" * bool(used.circles)
        source = _POPULATIONS[used.source] + circles
        sentence = f"It was compared with {used.writers:,} other writers {source}."
    is_held = result.log10_lr in (result.log10_lr_bounds or ())
    return sentence + " The ratio is at the limit of what the trials support." * is_held


def trials_sentence(result: Verification) -> str:
    assert result.trials
    assert result.log10_lr is not None
    sign, word = (1, "high") if result.log10_lr >= 0 else (-1, "low")
    same, different = (
        sum(sign * each >= sign * result.log10_lr for each in ratios)
        for ratios in (result.trials.same_author, result.trials.different_author)
    )
    return (
        f"In held-out trials of about this length, with {result.trials.writers:,} writers, "
        f"the ratio was this {word} for {_per_cent(same)} of "
        f"same-author pairs and {_per_cent(different)} of different-author pairs."
    )


def error_sentence(trials: TrialSummary) -> str:
    wrongly_same = sum(each >= 1 for each in trials.different_author)
    wrongly_different = sum(each <= -1 for each in trials.same_author)
    return (
        f"Of {trials.different_author_trials:,} different-author pairs, {_per_cent(wrongly_same)} "
        f"reached a ratio of 10; of {trials.same_author_trials:,} same-author pairs, "
        f"{_per_cent(wrongly_different)} fell to 1/10. They are the pairs of {trials.writers:,} "
        f"writers in {trials.circles:,} circle{'s' * (trials.circles > 1)}, and no pair was "
        "answered by a system that had been fitted on it."
    )


def _remedy(result: Verification) -> str:
    if not {"unlike-shipped", "unlike-reference"} & {each.code for each in result.warnings}:
        return ""
    return "; for more, bring a few other people's texts of the same kind as --reference"


def _score(result: Verification, member: str) -> float:
    """Without a population, a view has only its closeness."""
    return result.scores[member if member in result.scores else f"{member}_closeness"]


def _per_cent(count: int) -> str:
    return f"{count}%" if count else "under 1%"


def _leaning(log10_lr: float) -> tuple[Text, Text]:
    cells = min(math.ceil(abs(log10_lr) * _LEANING_CELLS), 2 * _LEANING_CELLS)
    against, towards = ("█" * cells * (log10_lr * sign > 0) for sign in (-1, 1))
    return Text(against, "yellow"), Text(towards.ljust(2 * _LEANING_CELLS), "cyan")
