"""Verification on unseen circles: `python -m benchmarks.circles [TABLE...]`.

The ratios come from the calls that `verify` makes, with a system and shipped statistics that were
rebuilt without the circle or its family. Texts are cut from each writer's profile.
"""

import sys
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from authorcli.inference.verification.measures import Measurer, Measures
from authorcli.inference.verification.metrics import auc, cllr
from authorcli.inference.verification.weighing import CircleMeasurer
from authorcli.methods.population import Population
from authorcli.runtime.arrays import Flags, Floats
from authorcli.style.profiles import Profile
from benchmarks.circle_trials import LENGTHS, Draw, bare_pairs, trials_among
from benchmarks.common import chosen, heading, points, row
from benchmarks.release_1 import stored_ratios
from recipes.circle_statistics import circles_of, profiled, sample_of
from recipes.circles import FAMILIES, FAMILY_OF, TRAINING_CIRCLES, Pair
from recipes.data import remembered
from recipes.validation import system_without

_ENGLISH = [name for name in FAMILY_OF if name.startswith("en")]
_EVERYDAY = ("lists and news", "chat", "Q&A")
_FOLDS = max(map(len, FAMILIES.values()))
_COLUMNS = ("AUC", "Cllr", "Right verdicts", "False `same`", "False `different`")
_systems = cache(system_without)


class Trials(NamedTuple):
    key: str
    same: Flags
    measures: list[Measures]


def main() -> None:
    tables = {"reference": _reference_table, "bare": _bare_table, "languages": _languages_table}
    for name in chosen(sys.argv[1:], [*tables]):
        tables[name]()


def _reference_table() -> None:
    heading("Words", "Circles", "Other writers", *_COLUMNS, "Worst false `same`")
    for words in LENGTHS:
        tried = {name: each for name in _ENGLISH if (each := with_reference(name, *words))}
        released = {name: stored_ratios(name, words) for name in tried}
        rows = {
            setting: [_answered(each[setting], _family(name)) for name, each in tried.items()]
            for setting in next(iter(tried.values()))
        }
        if all(each is not None for each in released.values()):
            rows["12, release 0.1.0"] = [
                _figures(tried[name]["12"].same, np.asarray(each))
                for name, each in released.items()
            ]
        for setting, found in rows.items():
            worst = points(max(each[3] for each in found))
            row(
                "{:,} / {:,}".format(*words), len(found), setting, *_cells(np.mean(found, 0)), worst
            )


def _bare_table() -> None:
    heading(
        "Words",
        "Left out",
        "Circles",
        *_COLUMNS,
        "Worst Cllr",
        "Worst false `same`",
        "Worst false `different`",
    )
    by_circle = {}
    for words in LENGTHS:
        tried = {name: each for name in _ENGLISH if (each := bare(name, *words))}
        alone = {name: _answered(each["circle"], _fold(name)) for name, each in tried.items()}
        whole = {name: _answered(each["family"], _family(name)) for name, each in tried.items()}
        by_circle[words] = alone, whole
        everyday = [each for name, each in alone.items() if FAMILY_OF[name] in _EVERYDAY]
        rest = [each for name, each in alone.items() if FAMILY_OF[name] not in _EVERYDAY]
        groups = {
            "Circle: lists, news, chat, Q&A": everyday,
            "Circle: the rest": rest,
            "Family": [*whole.values()],
        }
        for label, found in groups.items():
            _, worst, _, *errors = _cells(np.max(found, axis=0))
            row(
                "{:,} / {:,}".format(*words),
                label,
                len(found),
                *_cells(np.mean(found, 0)),
                worst,
                *errors,
            )
    heading(
        "Circle", "Circle left out: Cllr", "Right verdicts", "Family left out: AUC", *_COLUMNS[1:]
    )
    alone, whole = by_circle[LENGTHS[0]]
    for name in whole:
        row(name, *_cells(alone[name])[1:3], *_cells(whole[name]))


def _languages_table() -> None:
    heading("Circle left out", "Bare: AUC", *_COLUMNS[1:])
    for name in sorted(set(FAMILY_OF) - {*_ENGLISH}):
        row(name, *_cells(_answered(bare(name, *LENGTHS[0])["circle"], _fold(name))))


@remembered
def with_reference(name: str, known: int, questioned: int) -> dict[str, Trials]:
    circle, methods, profiles = profiled(name)
    if not (draw := Draw.of(circle, (known, questioned))):
        return {}
    others, strangers = [profiles[each] for each in draw.others], _others(name, _family(name))
    wrong = strangers[_ENGLISH.index(name) * 7 % len(strangers)]
    populations = {
        "12": others,
        "5": others[:5],
        "3": others[:3],
        "12 of another family": sample_of(wrong),
    }
    return {
        setting: _measured(name, draw.pairs, Measurer(methods, Population.of(methods.space, each)))
        for setting, each in populations.items()
    }


@remembered
def bare(name: str, known: int, questioned: int) -> dict[str, Trials]:
    circle, methods, _ = profiled(name)
    if not (pairs := bare_pairs(circle, (known, questioned))):
        return {}

    @cache
    def against(kin: tuple[str, ...]) -> Trials:
        measure = CircleMeasurer(methods, circles_of(kin)) if kin else Measurer(methods, None)
        return _measured(name, pairs, measure)

    family = _family(name) if name in _ENGLISH else (name,)
    return {"circle": against(_others(name, [name])), "family": against(_others(name, family))}


def _measured(
    name: str, pairs: Sequence[Pair], measure: Callable[[Profile, Profile], Measures]
) -> Trials:
    _, methods, profiles = profiled(name)
    known = [profiles[each.writer].take(each.known) for each in pairs]
    questioned = [profiles[each.writer].take(each.questioned) for each in pairs]
    tried = [
        (a, b) for a, b in trials_among(len(pairs)) if a == b or pairs[a].writer != pairs[b].writer
    ]
    same = np.array([first == second for first, second in tried])
    return Trials(methods.key, same, [measure(known[a], questioned[b]) for a, b in tried])


def _others(name: str, left_out: Sequence[str]) -> tuple[str, ...]:
    return tuple(each for each in TRAINING_CIRCLES if each[:2] == name[:2] and each not in left_out)


def _family(name: str) -> tuple[str, ...]:
    return FAMILIES[FAMILY_OF[name]]


def _fold(name: str) -> tuple[str, ...]:
    """To save fitting, a few circles, each of another family, are left out of one system."""
    order = [*FAMILY_OF]
    return tuple(order[order.index(name) % _FOLDS :: _FOLDS])


def _answered(trials: Trials, left_out: tuple[str, ...]) -> Floats:
    ratios = _systems(left_out)(trials.measures, [trials.key] * len(trials.same))
    return _figures(trials.same, np.array([each.log10_lr for each in ratios]))


def _figures(same: Flags, ratios: Floats) -> Floats:
    """Right verdicts are the mean of the shares among same- and different-author trials."""
    right = (np.mean(ratios[same] >= 1) + np.mean(ratios[~same] <= -1)) / 2
    wrong = np.mean(ratios[~same] >= 1), np.mean(ratios[same] <= -1)
    return np.array([auc(same, ratios), cllr(same, ratios), right, *wrong])


def _cells(figures: Floats) -> list[str]:
    return [f"{figures[0]:.2f}", f"{figures[1]:.3f}", *map(points, figures[2:])]


if __name__ == "__main__":
    main()
