"""`verify` with nothing given: the shipped statistics, and the ISG paper's rule."""

import shutil

import numpy as np
import pytest

from authorcli.commands.calibrate import calibrate
from authorcli.commands.verify import verify
from authorcli.reports.answers import verification_sentence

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
    assert own.record["log10_lr"] > 0 > rival.record["log10_lr"]
    assert (rival.status, rival.record["verdict"]) == (3, "inconclusive")
    assert rival.record["population"]["source"] == "shipped"
    assert rival.record["population"]["writers"] > 10
    assert "little-text" in codes(rival.record)
    assert own.record["probability"] == pytest.approx(1 / (1 + 10 ** -own.record["log10_lr"]))
    assert set(own.record["leanings"]) == MEMBERS <= set(own.record["scores"])
    assert not list(tmp_path.iterdir())


def test_the_demo_reaches_a_verdict_with_one_text_by_each_of_a_few_others(cli, examples):
    own, rival = (
        cli(
            "verify",
            examples / "corpus" / author,
            *(examples / name for name in ("questioned.txt", "second-letter.txt")),
            "--pool",
            "--reference",
            examples / "members",
            "--json",
        )
        for author in ("ashby", "molina")
    )
    assert (own.status, own.record["verdict"], rival.record["log10_lr"] < 0) == (0, "same", True)
    assert own.record["population"] == {
        "source": "reference",
        "writers": 6,
        "circles": [],
        "fits": True,
    }
    assert set(own.record["leanings"]) == MEMBERS | {"impostors"}


def test_the_first_population_at_hand_is_used_and_named(examples, tmp_path):
    everyone = shutil.copytree(examples / "corpus", tmp_path / "everyone")
    for path in sorted((examples / "members").iterdir())[:2]:
        (everyone / path.stem).mkdir()
        shutil.copy(path, everyone / path.stem)

    def used(known=everyone, **options):
        (result,) = verify(
            known, examples / "questioned.txt", author="ashby", project=tmp_path / "p", **options
        )
        return result.population.source, result.population.writers

    assert used(examples / "corpus")[0] == "shipped"
    assert used() == ("case", 4)
    calibrate(everyone, project=tmp_path / "p")
    assert used() == ("project", 4)
    assert used(reference=examples / "members") == ("reference", 6)


def test_a_reference_that_holds_the_cases_own_writer_loses_them(cli, examples):
    case = examples / "corpus" / "ashby", examples / "questioned.txt"
    result = cli("verify", *case, "--reference", examples / "corpus", "--json").record
    assert (result["population"]["source"], codes(result)[0]) == ("shipped", "too-few-writers")
    few = cli("verify", *case, "--reference", examples / "members" / "pryce.txt")
    assert (few.status, "give at least 3" in few.err) == (2, True)


def test_cutting_or_repeating_a_text_does_not_raise_the_ratio(examples, tmp_path):
    known, letter = examples / "corpus" / "ashby", (examples / "questioned.txt").read_text()
    others = {"reference": examples / "members"}
    words = letter.split(" ")
    texts = [letter, f"{letter}\n\n" * 5]
    texts += [" ".join(words[start : start + 110]) for start in range(0, len(words) - 110, 20)]
    for number, text in enumerate(texts):
        (tmp_path / f"{number:02}.txt").write_text(text)
    whole, repeated, *cut = (each.log10_lr for each in verify(known, tmp_path, **others))
    assert repeated == whole > max(cut)

    padded = shutil.copytree(known, tmp_path / "padded")
    for path in list(padded.iterdir()):
        shutil.copy(path, padded / f"copy-{path.name}")
    assert verify(padded, tmp_path / "00.txt", **others)[0].log10_lr == whole
    fewer = [verify(each, tmp_path / "00.txt", **others)[0].log10_lr for each in known.iterdir()]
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
    assert "needs 41 more" in results[1]["warnings"][0]["message"]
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


@pytest.mark.parametrize("options", [{"language": "und"}, {"keep_typography": True}])
def test_without_statistics_the_ratio_is_weak_and_the_first_sentence_has_the_remedy(
    examples, options
):
    (result,) = verify(examples / "corpus" / "ashby", examples / "questioned.txt", **options)
    assert (result.population.writers, result.population.fits) == (0, False)
    assert -0.5 < result.log10_lr_bounds[0] <= result.log10_lr <= result.log10_lr_bounds[1] < 0.5
    assert "a few other people's texts of the same kind" in verification_sentence(result)


def test_a_member_that_the_statistics_do_not_know_needs_other_writers(examples):
    case = examples / "corpus" / "ashby", examples / "questioned.txt"
    config = {"isg": {"edge_cost": "weight"}}
    (bare,), (alone,) = verify(*case, config=config), verify(*case, method="impostors")
    assert set(bare.leanings) == MEMBERS - {"isg"}
    assert "members-left-out" in [each.code for each in bare.warnings]
    assert (alone.log10_lr, alone.warnings[0].code) == (0, "uncalibrated")
    (given,) = verify(*case, config=config, reference=examples / "members")
    assert (given.leanings["isg"] > 0, given.trials) == (True, None)


def test_texts_unlike_any_circle_get_no_verdict(tmp_path):
    random = np.random.default_rng(0)
    for name in ("known", "unknown"):
        rows = random.integers(10_000, size=(200, 3))
        lines = (f"ERROR [{a}] disk={b}; retry #{c} failed |" for a, b, c in rows)
        (tmp_path / name).write_text("\n".join(lines))
    (result,) = verify(tmp_path / "known", tmp_path / "unknown", language="en")
    assert "unlike-shipped" in [each.code for each in result.warnings]
    assert result.verdict == "inconclusive"
