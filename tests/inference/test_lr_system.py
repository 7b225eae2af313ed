"""The shipped LR system, on the measures of real texts and on random changes to them."""

import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from authorcli.inference.verification.choice import VerifierChoice
from authorcli.inference.verification.circles import shipped_circles
from authorcli.inference.verification.lr_system import shipped_system
from authorcli.inference.verification.measures import EVIDENCE, is_read_by
from authorcli.inference.verification.reference import Reference, WriterTexts
from authorcli.inference.verification.weighing import OtherWriters, Populations
from authorcli.settings import Settings
from authorcli.style.profiles import window_edges
from authorcli.syntax.parse import join
from authorcli.syntax.pipelines import PINS
from recipes.circles import NON_COMMERCIAL, Circle
from recipes.validation import supported_bound

METHODS = VerifierChoice().methods(Settings(), "en")


@pytest.fixture(scope="module")
def cases(notes, english, examples):
    """One pair against other writers, against the shipped circles, and against nobody."""
    others = {each.stem: english(each.read_text()) for each in (examples / "members").iterdir()}
    known, unknown = join(notes[:4]), notes[4]
    sources = (
        (OtherWriters("reference", "", others),),
        (None, lambda: shipped_circles("en")),
        (None,),
    )
    comparers = [
        Populations(METHODS, shipped_system(), *each).comparer(known, unknown, ())
        for each in sources
    ]
    return [(each, each.measures(known, unknown)) for each in comparers]


def evidence(measures):
    return sorted(name for name in measures if name.partition(".")[0] in EVIDENCE)


@given(st.integers(0, 2), st.sets(st.sampled_from(METHODS.members)), st.data())
def test_the_ratio_rises_with_every_score_of_any_set_of_members(cases, case, members, data):
    comparer, measures = cases[case]
    measures = {k: v for k, v in measures.items() if is_read_by({*members, "isg"}, k)}
    name = data.draw(st.sampled_from(evidence(measures)))
    raised = measures | {name: measures[name] + data.draw(st.floats(0.01, 1))}
    assert comparer.ratio(raised).unbounded > comparer.ratio(measures).unbounded


@pytest.mark.parametrize("sign", [1, -1])
def test_no_score_takes_the_ratio_beyond_what_the_trials_support(cases, sign):
    for comparer, measures in cases:
        ratio = comparer.ratio(measures | dict.fromkeys(evidence(measures), sign * 5))
        writers = shipped_system().validations("writers", "all")[-1].trials.writers
        assert abs(ratio.unbounded) > abs(ratio.log10_lr)
        assert ratio.log10_lr == ratio.bounds[sign > 0]
        assert abs(ratio.log10_lr) < math.log10(writers + 1)


def test_a_population_that_does_not_fit_gives_no_verdict_and_a_missing_one_no_more():
    validations = shipped_system().card.validations
    for situation in ("unlike writers", "unlike circles", "none"):
        every = [each for own in validations[situation].values() for each in own]
        assert max(abs(bound) for each in every for bound in each.bounds) < 1
    for members, own in validations["none"].items():
        for alone, unlike in zip(
            own, shipped_system().validations("unlike circles", members), strict=True
        ):
            assert unlike.bounds[0] <= alone.bounds[0] <= 0 <= alone.bounds[1] <= unlike.bounds[1]


def test_many_flawless_trials_of_few_writers_support_no_large_ratio():
    true, false = np.full(5000, 9.0), np.full(5000, -9.0)
    assert supported_bound(true, false, 10) == pytest.approx(1, abs=0.011)
    assert supported_bound(true, false, 1000) == pytest.approx(3, abs=0.011)
    assert supported_bound(true, np.r_[false[:4900], true[:100]], 1000) < math.log10(50)


def test_error_rates_count_writers_and_keep_within_the_bounds(cases):
    for comparer, measures in cases:
        ratio = comparer.ratio(measures)
        trials, (low, high) = ratio.trials, ratio.bounds
        assert trials.circles < trials.writers < trials.different_author_trials
        assert low - 1e-3 <= min(trials.different_author) < max(trials.same_author) <= high + 1e-3


def test_every_language_has_circles_and_none_is_non_commercial():
    names = [each.name for code in PINS for each in shipped_circles(code).card.circles]
    assert {name[:2] for name in names} == set(PINS)
    assert not set(names) & set(NON_COMMERCIAL)


def test_a_writer_who_holds_a_text_is_found_but_not_by_boilerplate(notes):
    footer = notes[14]
    texts = {name: join([notes[n], footer]) for n, name in ((0, "a"), (5, "b"), (10, "c"))}
    reference = Reference.of(texts, replace(METHODS, members=["masked"]))
    assert reference.holders_of(notes[5]) == {1}
    assert reference.holders_of(join([notes[1], footer])) == set()


@given(st.integers(1, 8), st.integers(1, 4), st.integers(0, 99))
def test_a_same_author_trial_never_takes_both_sides_from_one_work(notes, known, questioned, seed):
    writer = WriterTexts.of([[each] for each in notes[:8]])
    pair = Circle("en", [writer]).pair(0, (known, questioned), np.random.default_rng(seed))
    edges = window_edges(len(writer.parse))
    works = np.searchsorted(writer.work_ends, np.arange(len(writer.parse)), "right")
    ours, theirs = ({w for n in side for w in works[edges[n] : edges[n + 1]]} for side in pair[1:])
    assert (len(pair.known), len(pair.questioned), ours & theirs) == (known, questioned, set())
