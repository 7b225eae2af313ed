"""`verify --reference`, `calibrate` and `evaluate` on real writers; skipped without the corpora."""

import gzip
import json
import tarfile
from collections import defaultdict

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


def test_a_reference_of_another_genre_is_named_and_gives_way(folder):
    results = essayists(folder, reference=folder / "news.jsonl", config=QUICK)
    assert all("unlike-reference" in [w.code for w in each.warnings] for each in results)
    assert max(each.log10_lr for each in results) < 0.3


def test_one_that_goes_unnoticed_still_gives_no_false_verdict(folder):
    _, others = ratios(folder, reference=folder / "essays.jsonl", config=QUICK)
    assert max(each.log10_lr for each in others) < 1
    assert any("held-down" in [w.code for w in each.warnings] for each in others)


def test_a_corpus_calibration_is_stored_named_and_guarded(folder, tmp_path):
    options = {"project": tmp_path / "p", "method": "impostors"}
    stored = calibrate(folder / "news.jsonl", **options)
    own, others = ratios(folder, **options)
    lowest, highest = stored.log10_lr_bounds
    assert {each.calibration for each in own} == {stored.calibration}
    assert all(lowest <= each.log10_lr <= highest for each in own + others)
    assert min(each.log10_lr for each in own) > 0
    assert ratios(folder, project=tmp_path / "p")[0][0].calibration == "fusion-default-en:shipped"
    assert max(each.log10_lr for each in essayists(folder, **options)) < 0.3


def test_too_few_reference_writers_is_an_error(cli, examples):
    run = cli("verify", *[examples / "questioned.txt"] * 2, "--reference", examples / "corpus")
    other = cli(
        "verify", examples / "corpus" / "ashby", examples / "questioned.txt",
        "--reference", examples / "corpus",
    )  # fmt: skip
    assert (run.status, other.status) == (3, 2)
    assert "has 3 writers" in other.err


def test_no_answer_depends_on_the_other_problems(folder, tmp_path):
    options = {"project": tmp_path / "p", "method": "isg"}
    assert calibrate(folder / "train", **options).graph["node"] in ("masked", "lemma", "word")
    together = list(verify_pan(folder / "train", **options))
    (alone,) = verify(
        *(folder / "train/EN030" / n for n in ("known01.txt", "unknown.txt")), **options
    )
    assert (together[29].id, together[29].scores) == ("EN030", alone.scores)
    assert together[29].log10_lr == alone.log10_lr


def test_the_papers_threshold_is_the_mean_training_score(cli, folder):
    calibrated = cli("calibrate", folder / "train", *PAPER, "--json").record
    run = cli("verify", "--pan", folder / "train", *PAPER, "--json")
    scores = [each["scores"]["isg"] for each in run.records]
    assert calibrated["threshold"] == pytest.approx(sum(scores) / 40)
    assert [each["verdict"] == "same" for each in run.records] == [
        each > calibrated["threshold"] for each in scores
    ]
    assert {each["calibration"] for each in run.records} == {calibrated["calibration"]}


def test_loose_files_are_a_reference_that_cannot_say_different(folder, tmp_path):
    for number, line in enumerate((folder / "news.jsonl").read_text().splitlines()[::5]):
        (tmp_path / f"article_{number}.txt").write_text(json.loads(line)["text"])
    results = [
        each for half in ratios(folder, reference=tmp_path, method="lambdag") for each in half
    ]
    assert all("single-works" in [w.code for w in each.warnings] for each in results)
    assert "different" not in {each.verdict for each in results}
