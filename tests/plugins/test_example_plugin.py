"""The package in examples/plugin, installed by pip and used through the real command."""

import json
import shutil
import subprocess
import sys

import pytest

from authorcli import plugins
from authorcli.commands.plugins.imaginary_writers import imaginary_writers


@pytest.fixture(scope="module")
def site(tmp_path_factory, examples):
    folder = tmp_path_factory.mktemp("site")
    source = shutil.copytree(examples / "plugin", tmp_path_factory.mktemp("source") / "plugin")
    options = ["--quiet", "--no-build-isolation", "--no-index", "--target", folder]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, source], check=True)
    return folder


@pytest.fixture
def extended(cli, site):
    return lambda *arguments: cli(*arguments, env={"PYTHONPATH": str(site)})


def test_it_passes_the_conformance_suite(extended):
    run = extended("plugins", "--check", "authorcli-extras", "--json")
    assert {(each["kind"], each["problem"], each["is_checked"]) for each in run.records} == {
        (kind, None, True) for kind in plugins.KINDS
    }


def test_the_verifier_gets_calibration_evaluation_reports_and_json(extended, tmp_path):
    (_, own), (_, rival), *others = imaginary_writers(18, 4).items()
    rows = (json.dumps({"author": a, "text": t.text}) for a, texts in others for t in texts)
    (tmp_path / "others.jsonl").write_text("\n".join(rows))
    pairs = {
        f"{kind}{n}": [own[0].text, texts[n].text]
        for n in (1, 2, 3)
        for kind, texts in (("Y", own), ("N", rival))
    }
    for file, lines in {
        "pairs": [{"id": key, "pair": pair} for key, pair in pairs.items()],
        "truth": [{"id": key, "same": key[0] == "Y"} for key in pairs],
    }.items():
        (tmp_path / f"{file}.jsonl").write_text("\n".join(map(json.dumps, lines)))
    (tmp_path / "known.txt").write_text(own[0].text)
    (tmp_path / "unknown.txt").write_text(own[1].text)
    method = ("--method", "compression", "--json")
    bare = extended("verify", "known.txt", "unknown.txt", *method).record
    assert (bare["log10_lr"], list(bare["scores"])) == (0, ["compression"])
    assert "uncalibrated" in {each["code"] for each in bare["warnings"]}
    name = extended("calibrate", "others.jsonl", *method).record["calibration"]
    result = extended("verify", "known.txt", "unknown.txt", *method, "--report", "r.html").record
    assert (result["calibration"], result["log10_lr"] > 0) == (name, True)
    assert "compression" in (tmp_path / "r.html").read_text(encoding="utf-8")
    answers = extended("verify", "--pan", "pairs.jsonl", *method).records
    ranked = sorted(answers, key=lambda each: each["scores"]["compression"])
    assert [each["id"][0] for each in ranked] == [*"NNNYYY"]
    # On texts this short an unknown method's ratios stay near 1, so they rank less surely.
    assert extended("evaluate", "pairs.jsonl", *method).record["auc"] > 0.7


def test_the_attributor_gets_them_too_and_its_model_needs_it(extended, cli, examples, tmp_path):
    corpus, letter = examples / "corpus", examples / "questioned.txt"
    assert extended("train", corpus, "--method", "trigrams").status == 0
    result = extended("attribute", letter, "--json", "--report", "r.html").record
    assert (result["ranking"][0]["author"], list(result["scores"])) == ("ashby", ["trigrams"])
    assert (tmp_path / "r.html").is_file()
    measured = extended("evaluate", corpus, "--method", "trigrams", "--json").record
    assert measured["accuracy"]["value"] > 0.5
    assert (
        "counts content words"
        in extended("train", corpus, "--method", "trigrams", "--topic-blind").err
    )
    assert "no attributor called 'trigrams'" in cli("attribute", letter).err


def test_one_view_serves_attribution_verification_and_explanations(
    extended, cli, examples, tmp_path
):
    (tmp_path / "views.yaml").write_text(
        "linear: {views: [masked, openings]}\nfusion: {members: [masked, openings, neighbours]}"
    )
    options, letter = ("--config", "views.yaml", "--json"), examples / "questioned.txt"
    assert extended("train", examples / "corpus", "--method", "linear", *options).status == 0
    result = extended("attribute", letter, "--explain", "--json").record
    assert (list(result["scores"]), bool(result["explanation"])) == (["masked", "openings"], True)
    assert "no representation called 'openings'" in cli("attribute", letter).err

    (_, own), *others = imaginary_writers(12, 3).items()
    rows = (json.dumps({"author": a, "text": t.text}) for a, texts in others for t in texts)
    (tmp_path / "others.jsonl").write_text("\n".join(rows))
    for name, text in {"known": own[0], "same": own[1], "other": others[0][1][0]}.items():
        (tmp_path / name).write_text(text.text)
    assert extended("calibrate", "others.jsonl", *options).status == 0
    same, other = extended("verify", "known", "same", "other", "--explain", "--json").records
    assert list(same["leanings"]) == ["masked", "openings", "neighbours"]
    assert same["scores"]["neighbours"] > max(other["scores"]["neighbours"], 0)
    assert same["explanation"]["with_topic_hidden"] == "the known author"


def test_the_reader_and_the_command_work_like_the_built_in_ones(extended, tmp_path):
    cues = "1\n0:00:01,0 --> 0:00:02,0\nWe left.\n\n2\n0:00:03,0 --> 0:00:04,0\nIt was raining.\n"
    (tmp_path / "film.srt").write_text(cues)
    assert extended("inspect", "film.srt", "--text").out == "We left.\n\nIt was raining.\n"
    run = extended("sentences", "film.srt", "absent.txt", "--language", "en")
    assert (run.status, run.out) == (2, "film.srt\t2\t3.5000\nabsent.txt\terror\t-\n")
    assert extended("sentences", "film.srt", "--json").record["sentences"] == 2
    assert "From authorcli-extras" in extended("--help").out
