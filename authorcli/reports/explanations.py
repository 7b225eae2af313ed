"""An explanation in words, and on the terminal."""

from collections.abc import Sequence
from itertools import groupby

from rich.console import RenderableType
from rich.text import Text

from authorcli.records import Explanation, Habit, Window
from authorcli.reports.widgets import bar, percent, table, text

HOW_TO_READ = (
    "Rates are per 1,000 words. These are the words that move the answer most when they are "
    "hidden; it also rests on many smaller habits."
)
_STYLES = ("cyan", "yellow", "green", "magenta", "blue", "white")
_CLEAR = 0.3
_ROLLING_ROWS = 40


def explanation_report(found: Explanation) -> list[RenderableType]:
    parts: list[RenderableType] = []
    for heading, habits in sides(found):
        rows: list[Sequence[str | Text]] = [
            (habit_name(each), _example(each), *rates(each)) for each in habits
        ]
        parts.append(table((heading, "Example", *rate_headings(found)), rows, left=2))
    names = list(dict.fromkeys([found.supports, *(each.points_to for each in found.passages)]))
    passages = Text()
    for name, run in groupby(found.passages, lambda each: each.points_to):
        passages.append(text(f"[{name}] ", f"bold {_style(name, names)}"))
        for each in run:
            style = _style(name, names) + " dim" * (each.strength < _CLEAR)
            passages.append(text(each.text.replace("\n", " "), style))
    return [
        *parts,
        text(HOW_TO_READ, "dim"),
        text(topic_sentence(found)),
        text(passages_note(found), "dim"),
        passages,
    ]


def rolling_report(windows: Sequence[Window]) -> list[RenderableType]:
    shown = windows[:: len(windows) // _ROLLING_ROWS + 1]
    names = list(dict.fromkeys(each.ranking[0].author for each in shown))
    rows: list[Sequence[str | Text]] = [
        (
            f"{each.first_word:,}–{each.last_word:,}",
            (leader := each.ranking[0]).author,
            each.verdict,
            bar(leader.probability, _style(leader.author, names)),
            percent(leader.probability),
        )
        for each in shown
    ]
    return [table(("Words", "Closest", "Verdict", "", ""), rows, left=3)]


def sides(found: Explanation) -> list[tuple[str, list[Habit]]]:
    both = (
        (f"For {found.supports}", [each for each in found.habits if each.weight > 0]),
        (f"For {found.against}", [each for each in found.habits if each.weight < 0]),
    )
    return [(heading, habits) for heading, habits in both if habits]


def habit_name(habit: Habit) -> str:
    return f"“{habit.example[1].lower()}”" + " (topic)" * habit.is_topic


def rate_headings(found: Explanation) -> tuple[str, str, str]:
    return "This text", found.supports, found.reference


def rates(habit: Habit) -> list[str]:
    figures = (habit.questioned_rate, habit.known_rate, habit.reference_rate)
    return ["-" if each is None else f"{each:.1f}" for each in figures]


def topic_sentence(found: Explanation) -> str:
    if found.with_topic_hidden is None:
        return "This method cannot be run with topic words hidden."
    hidden = "With nouns, verbs, adjectives and numbers hidden, the style"
    if found.survives_topic_hidden:
        return f"{hidden} still points to {found.with_topic_hidden}."
    return f"{hidden} points to {found.with_topic_hidden}, so the subject may be what decides."


def passages_note(found: Explanation) -> str:
    extent = "" if found.is_whole else f" Only the first {found.words:,} words are explained."
    return f"Whom each passage points to. One passage alone is weak evidence.{extent}"


def _example(habit: Habit) -> Text:
    before, inside, after = habit.example
    return Text.assemble(text(before), text(inside, "bold underline"), text(after))


def _style(name: str, names: Sequence[str]) -> str:
    return _STYLES[min(names.index(name), len(_STYLES) - 1)]
