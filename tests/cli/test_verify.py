import itertools
import shutil

import pytest

PAPER = ("--method", "isg", "--preset", "paper")


def codes(result):
    return [each["code"] for each in result["warnings"]]


@pytest.fixture
def problems(tmp_path, examples):
    """Thirty PAN problems of each answer, with two of the example notes on each side."""
    texts = {
        folder.name: [path.read_text() for path in sorted(folder.iterdir())]
        for folder in sorted((examples / "corpus").iterdir())
    }
    truth = []
    for (author, own), first in itertools.product(
        texts.items(), itertools.combinations(range(5), 2)
    ):
        rival = texts[{"ashby": "molina", "kerr": "ashby", "molina": "kerr"}[author]]
        for answer, source in (("Y", own), ("N", rival)):
            folder = tmp_path / "cases" / f"EN{len(truth):03}"
            folder.mkdir(parents=True)
            for number in first:
                (folder / f"known0{number}.txt").write_text(own[number])
            (folder / "unknown.txt").write_text(
                "\n".join([each for n, each in enumerate(source) if n not in first][:2])
            )
            truth.append(f"{folder.name} {answer}")
    (tmp_path / "cases" / "truth.txt").write_bytes("\r\n".join(truth).encode("utf-8-sig"))
    return tmp_path / "cases"


def test_with_no_project_it_leans_but_gives_no_verdict(cli, examples, tmp_path):
    run = cli("verify", examples / "corpus" / "ashby", examples / "questioned.txt", "--json")
    result = run.record
    assert (run.status, result["verdict"], result["strength"]) == (3, "inconclusive", "weak")
    assert result["probability"] == pytest.approx(1 / (1 + 10 ** -result["log10_lr"]))
    assert result["scores"]["isg"] > result["threshold"]
    assert not list(tmp_path.iterdir())


def test_the_papers_rule_sets_the_exit_status(cli, examples):
    known, letter = examples / "corpus" / "ashby", examples / "questioned.txt"
    same = cli("verify", known, letter, *PAPER, "--json")
    assert (same.status, same.record["probability"], same.record["log10_lr"]) == (0, 1, None)
    assert codes(same.record) == ["paper-rule"]
    mixed = cli("verify", known, letter, "-", *PAPER, stdin=b"We dug the trench and went home.")
    assert (mixed.status, mixed.out) == (1, f"{letter}\tsame\t-\n-\tdifferent\t-\n")
    assert cli("verify", known, letter, "nowhere", *PAPER).status == 2


def test_the_papers_threshold_is_the_mean_training_score(cli, problems):
    calibrated = cli("calibrate", problems, *PAPER, "--json").record
    run = cli("verify", "--pan", problems, *PAPER, "--json")
    scores = [each["scores"]["isg"] for each in run.records]
    assert (run.status, [each["id"] for each in run.records[:2]]) == (0, ["EN000", "EN001"])
    assert calibrated["threshold"] == pytest.approx(sum(scores) / 60)
    assert [each["verdict"] == "same" for each in run.records] == [
        each > calibrated["threshold"] for each in scores
    ]
    assert {each["calibration"] for each in run.records} == {calibrated["calibration"]}
    other_preset = cli("verify", "--pan", problems, "--json").records[0]
    assert other_preset["calibration"] == "isg-default-en:shipped"


def test_a_projects_calibration_allows_verdicts_within_its_bounds(cli, problems):
    lowest, highest = cli("calibrate", problems, "--json").record["log10_lr_bounds"]
    results = cli("verify", "--pan", problems, "--json").records
    assert all(lowest <= each["log10_lr"] <= highest for each in results)
    assert {each["verdict"] for each in results[0::2]} == {"same", "inconclusive"}
    assert "same" not in {each["verdict"] for each in results[1::2]}


def test_what_cannot_be_compared_gets_no_ratio(cli, examples, tmp_path):
    letter = examples / "questioned.txt"
    shutil.copy(letter, tmp_path / "copy.txt")
    (tmp_path / "short.txt").write_text("I must ask that the letting be reconsidered.")
    (tmp_path / "dutch.txt").write_text(
        "Mijn zus heeft gisteren een nieuw boek gekocht in de stad. " * 30
    )
    results = cli("verify", letter, "copy.txt", "short.txt", "dutch.txt", "--json").records
    assert [codes(each)[0] for each in results] == ["overlap", "too-short", "other-language"]
    assert {(each["verdict"], each["log10_lr"], each["probability"]) for each in results} == {
        ("inconclusive", 0, 0.5)
    }


def test_a_calibration_does_not_apply_under_other_settings(cli, examples, tmp_path):
    (tmp_path / "s.yaml").write_text("isg: {edge_cost: weight}")
    result = cli(
        "verify",
        examples / "corpus" / "ashby",
        examples / "questioned.txt",
        "--config",
        "s.yaml",
        "--json",
    ).record
    assert (codes(result), result["log10_lr"], result["calibration"]) == (["uncalibrated"], 0, None)


def test_a_broken_problem_does_not_stop_the_rest(cli, problems):
    (problems / "EN001" / "unknown.txt").unlink()
    run = cli("verify", "--pan", problems)
    assert (run.status, len(run.out.splitlines()), run.out.splitlines()[1]) == (
        2,
        60,
        "EN001\terror\t-",
    )
