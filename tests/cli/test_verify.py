"""`verify` with nothing given: the shipped statistics, and the ISG paper's rule."""

import shutil

import numpy as np
import pytest

from authorcli.commands.verify import verify

PAPER = ("--method", "isg", "--preset", "paper")
MEMBERS = {
    "isg",
    "lambdag",
    "characters",
    "frequent_words",
    "punctuation",
    "masked",
    "dependencies",
}


def codes(result):
    return [each["code"] for each in result["warnings"]]


def test_with_no_set_up_it_weighs_the_evidence_and_writes_nothing(cli, examples, tmp_path):
    own, rival = (
        cli("verify", examples / "corpus" / name, examples / "questioned.txt", "--json")
        for name in ("ashby", "kerr")
    )
    assert own.record["log10_lr"] > 0.3
    assert (rival.status, rival.record["verdict"]) == (3, "inconclusive")
    assert rival.record["log10_lr"] <= 0
    assert "little-text" in codes(rival.record)
    assert own.record["probability"] == pytest.approx(1 / (1 + 10 ** -own.record["log10_lr"]))
    assert set(own.record["leanings"]) == MEMBERS <= set(own.record["scores"])
    assert not list(tmp_path.iterdir())


def test_cutting_or_repeating_a_text_does_not_raise_the_ratio(examples, tmp_path):
    known, letter = examples / "corpus" / "ashby", (examples / "questioned.txt").read_text()
    words = letter.split(" ")
    texts = [letter, f"{letter}\n\n" * 5]
    texts += [" ".join(words[start : start + 110]) for start in range(0, len(words) - 110, 20)]
    for number, text in enumerate(texts):
        (tmp_path / f"{number:02}.txt").write_text(text)
    whole, repeated, *cut = (each.log10_lr for each in verify(known, tmp_path))
    assert repeated == whole > max(cut) > 0

    padded = shutil.copytree(known, tmp_path / "padded")
    for path in list(padded.iterdir()):
        shutil.copy(path, padded / f"copy-{path.name}")
    assert verify(padded, tmp_path / "00.txt")[0].log10_lr == whole
    fewer = [verify(each, tmp_path / "00.txt")[0].log10_lr for each in known.iterdir()]
    assert np.mean(fewer) < whole


def test_the_papers_rule_sets_the_exit_status(cli, examples):
    known, letter = examples / "corpus" / "ashby", examples / "questioned.txt"
    same = cli("verify", known, letter, *PAPER, "--json")
    assert (same.status, same.record["probability"], same.record["log10_lr"]) == (0, 1, None)
    assert codes(same.record) == ["paper-rule"]
    mixed = cli("verify", known, letter, "-", *PAPER, stdin=b"We dug the trench and went home.")
    assert (mixed.status, mixed.out) == (1, f"{letter}\tsame\t-\n-\tdifferent\t-\n")
    assert cli("verify", known, letter, "nowhere", *PAPER).status == 2


def test_what_cannot_be_compared_gets_no_ratio(cli, examples, tmp_path):
    letter = examples / "questioned.txt"
    shutil.copy(letter, tmp_path / "copy.txt")
    (tmp_path / "short.txt").write_text("I must ask that the letting be reconsidered.")
    (tmp_path / "dutch.txt").write_text(
        "Mijn zus heeft gisteren een nieuw boek gekocht in de stad. " * 30
    )
    results = cli("verify", letter, "copy.txt", "short.txt", "dutch.txt", "--json").records
    assert [codes(each)[0] for each in results] == ["overlap", "too-short", "other-language"]
    assert "needs 91 more" in results[1]["warnings"][0]["message"]
    assert {(each["verdict"], each["log10_lr"], each["probability"]) for each in results} == {
        ("inconclusive", 0, 0.5)
    }


def test_quoting_the_known_author_does_not_make_a_text_theirs(examples, tmp_path):
    corpus = examples / "corpus"
    own, quoted = ((corpus / name / "gate.txt").read_text() for name in ("kerr", "ashby"))
    (tmp_path / "reply.txt").write_text(f"{own}\n\n{quoted}\n\n{quoted}")
    (result,) = verify(corpus / "ashby", tmp_path / "reply.txt")
    assert result.warnings[0].code == "overlap"
    assert result.log10_lr <= 0


@pytest.mark.parametrize(
    "options", [("--config", "s.yaml"), ("--language", "und"), ("--method", "impostors")]
)
def test_without_statistics_there_are_scores_and_a_remedy(cli, examples, tmp_path, options):
    (tmp_path / "s.yaml").write_text("isg: {edge_cost: weight}")
    run = cli(
        "verify", examples / "corpus" / "ashby", examples / "questioned.txt", *options, "--json"
    )
    result = run.record
    assert (run.status, codes(result), result["log10_lr"]) == (3, ["uncalibrated"], 0)
    assert "--reference" in result["warnings"][0]["message"]
    assert result["scores"]["masked_closeness"] > 0


def test_a_text_unlike_any_genre_has_its_ratio_shrunk(tmp_path):
    random = np.random.default_rng(0)
    for name in ("known", "unknown"):
        rows = random.integers(10_000, size=(200, 3))
        lines = (f"ERROR [{a}] disk={b}; retry #{c} failed |" for a, b, c in rows)
        (tmp_path / name).write_text("\n".join(lines))
    (result,) = verify(tmp_path / "known", tmp_path / "unknown", language="en")
    assert "unlike-shipped" in [each.code for each in result.warnings]
    assert result.verdict == "inconclusive"
