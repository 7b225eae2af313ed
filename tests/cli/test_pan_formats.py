import itertools
import json

import pytest


@pytest.fixture
def problems(tmp_path, examples):
    """The same eighteen problems in both of PAN's formats."""
    texts = {
        folder.name: [path.read_text() for path in sorted(folder.iterdir())]
        for folder in sorted((examples / "corpus").iterdir())
    }
    truth, pairs = {}, []
    for first, second, shift in itertools.product(texts, texts, (0, 1)):
        name = f"EN{len(truth):03}"
        pair = ["\n\n".join(texts[first][shift : shift + 2]), texts[second][shift + 3]]
        (folder := tmp_path / "2015" / name).mkdir(parents=True)
        for file, text in zip(("known01.txt", "unknown.txt"), pair, strict=True):
            (folder / file).write_text(text)
        truth[name] = first == second
        pairs.append({"id": name, "pair": pair})
    lines = (f"{name} {'NY'[same]}" for name, same in truth.items())
    (tmp_path / "2015" / "truth.txt").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    (tmp_path / "2020").mkdir()
    for file, rows in (
        ("pairs", pairs),
        ("truth", [{"id": k, "same": v} for k, v in truth.items()]),
    ):
        (tmp_path / "2020" / f"{file}.jsonl").write_text("\n".join(map(json.dumps, rows)))


def test_both_formats_are_read_written_and_scored_alike(cli, problems, tmp_path):
    results = []
    for year, file in (("2015", "answers.txt"), ("2020", "answers.jsonl")):
        results.append(cli("evaluate", year, "--answers", "out", "--json").record)
        results.append(cli("evaluate", year, "--score", f"out/{file}", "--json").record)
    measures = ("problems", "auc", "c_at_1", "f1", "f05u", "brier", "cllr", "cllr_min", "tippett")
    assert all([each[m] for m in measures] == [results[0][m] for m in measures] for each in results)
    assert results[0]["auc"] > 0.9
    assert (tmp_path / "out" / "answers.txt").read_text().startswith("EN000 0.")
    assert not (tmp_path / ".authorcli").exists()


def test_bad_and_missing_answers_are_named(cli, problems, tmp_path):
    (tmp_path / "a.txt").write_text("EN000 0.9\nEN001 90%\n")
    assert "a.txt:2 is no answer" in cli("evaluate", "2015", "--score", "a.txt").err
    (tmp_path / "a.txt").write_text("EN000 0.9\n")
    assert "Scored as unanswered" in cli("evaluate", "2015", "--score", "a.txt").err


def test_a_broken_problem_does_not_stop_the_rest(cli, problems, tmp_path):
    (tmp_path / "2015" / "EN001" / "unknown.txt").unlink()
    run = cli("verify", "--pan", "2015")
    lines = run.out.splitlines()
    assert (run.status, len(lines), lines[1]) == (2, 18, "EN001\terror\t-")
