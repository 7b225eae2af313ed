"""`verify --reference`, `calibrate` and `evaluate` on real writers; skipped without the corpora."""

import gzip
import json
import tarfile
from collections import defaultdict
from itertools import groupby

import numpy as np
import pytest

from authorcli.commands.calibrate import calibrate
from authorcli.commands.verify import verify, verify_pan

PAPER = ("--method", "isg", "--preset", "paper")
QUICK = {"fusion": {"members": ["characters", "masked", "lambdag", "impostors"]}}


@pytest.fixture(scope="module")
def folder(data, tmp_path_factory):
    """Two reporters as a case, references of news and of essays, and 40 of PAN15's problems."""
    folder = tmp_path_factory.mktemp("writers")

    def write(name, corpus, authors, texts):
        grouped = defaultdict(list)
        with gzip.open(data / "attribution" / corpus / "train.jsonl.gz", "rt") as lines:
            for row in map(json.loads, lines):
                grouped[row["author"]].append(row)
        rows = [row for own in list(grouped.values())[authors] for row in own[texts]]
        (folder / name).write_text("\n".join(map(json.dumps, rows)))

    write("news.jsonl", "ccat50", slice(4, 20), slice(0, 50, 10))
    write("essays.jsonl", "ebg", slice(14), slice(4))
    write("essayist.jsonl", "ebg", slice(20, 21), slice(4))
    write("essayists.jsonl", "ebg", slice(21, 24), slice(1))
    write("known.jsonl", "ccat50", slice(1), slice(0, 30, 10))
    write("own.jsonl", "ccat50", slice(1), slice(35, 50, 5))
    write("others.jsonl", "ccat50", slice(1, 4), slice(2))
    with tarfile.open(data / "verification" / "pan15_en.tar.gz") as archive:
        wanted = [m for m in archive if "train" in m.name and m.name.split("EN")[-1][:3] < "041"]
        archive.extractall(folder, [*wanted, archive.getmember("train/truth.txt")], filter="data")
    return folder


def ratios(folder, **options):
    texts = [folder / "own.jsonl", folder / "others.jsonl"]
    results = list(verify(folder / "known.jsonl", texts, **options))
    return results[:3], results[3:]


def test_a_matched_reference_separates_the_writers_and_adds_impostors(folder):
    own, others = ratios(folder, reference=folder / "news.jsonl", config=QUICK)
    assert min(each.log10_lr for each in own) > max(each.log10_lr for each in others)
    assert "same" not in {each.verdict for each in others}
    assert any("impostors" in each.scores and "reference-" in each.calibration for each in own)


def essayists(folder, **options):
    return list(verify(folder / "essayist.jsonl", folder / "essayists.jsonl", **options))


def test_a_reference_of_another_genre_is_named_and_gives_no_verdict(folder):
    results = essayists(folder, reference=folder / "news.jsonl")
    assert {each.verdict for each in results} == {"inconclusive"}
    assert all(not each.population.fits for each in results)
    assert all("unlike-reference" in [w.code for w in each.warnings] for each in results)


def test_a_corpus_calibration_answers_as_that_reference_does(folder, tmp_path):
    options = {"project": tmp_path / "p", "method": "impostors"}
    stored = calibrate(folder / "news.jsonl", **options)
    own, others = ratios(folder, **options)
    given, _ = ratios(folder, reference=folder / "news.jsonl", **options)
    assert {(each.calibration, each.population.writers) for each in own} == {
        (stored.calibration, 16)
    }
    assert [each.log10_lr for each in own] == [each.log10_lr for each in given]
    assert min(each.log10_lr for each in own) > np.mean([each.log10_lr for each in others])
    assert ratios(folder, project=tmp_path / "p")[0][0].calibration == "fusion-default-en:shipped"


def test_a_chats_other_senders_are_its_population(data, tmp_path):
    with gzip.open(data / "circles" / "en_irc_whatwg.jsonl.gz", "rt") as lines:
        rows = list(map(json.loads, lines))
    days = [list(own) for _, own in groupby(rows, lambda row: row["author"])]
    days = [own for own in days if sum(len(row["text"].split()) for row in own) > 3000][:8]
    half = len(days[0]) // 2
    tables = {
        "chat": [*days[0][:half], *(row for own in days[1:7] for row in own[:12])],
        "asked": [*({**row, "author": "x"} for row in days[0][half:]), *days[7]],
    }
    for name, held in tables.items():
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, held)))
    own, other = verify(
        *(tmp_path / f"{n}.jsonl" for n in tables), author=days[0][0]["author"], pool=True
    )
    assert (own.verdict, other.verdict, own.population.source) == ("same", "different", "case")


def test_no_answer_depends_on_the_other_problems(folder, tmp_path):
    options = {"project": tmp_path / "p", "method": "isg"}
    assert calibrate(folder / "train", **options).same_author_trials > 5
    together = list(verify_pan(folder / "train", **options))
    (alone,) = verify(
        *(folder / "train/EN030" / n for n in ("known01.txt", "unknown.txt")), **options
    )
    assert (together[29].id, together[29].scores) == ("EN030", alone.scores)
    assert together[29].log10_lr == alone.log10_lr
    assert (alone.trials.circles, alone.trials.same_author_trials <= 40) == (1, True)


def test_the_papers_threshold_is_the_mean_training_score(cli, folder):
    calibrated = cli("calibrate", folder / "train", *PAPER, "--json").record
    run = cli("verify", "--pan", folder / "train", *PAPER, "--json")
    scores = [each["scores"]["isg"] for each in run.records]
    assert calibrated["threshold"] == pytest.approx(sum(scores) / 40)
    assert [each["verdict"] == "same" for each in run.records] == [
        each > calibrated["threshold"] for each in scores
    ]
    assert {each["calibration"] for each in run.records} == {calibrated["calibration"]}
