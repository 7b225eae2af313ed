"""Through the real command on public corpora; skipped where those are absent."""

import gzip
import json

import pytest


def test_the_disputed_federalist_papers_are_madisons(cli, data):
    assert cli("train", data / "federalist" / "corpus").status == 0
    results = cli("attribute", data / "federalist" / "disputed", "--json").records
    assert sum(each["ranking"][0]["author"] == "madison" for each in results) >= 11
    assert {each["author"] for each in results} <= {"madison", None}


@pytest.fixture
def table(data, tmp_path):
    def write(name, part, keep):
        with gzip.open(data / "attribution" / name / "train.jsonl.gz", "rt") as lines:
            rows = list(map(json.loads, lines))
        (tmp_path / f"{part}.jsonl").write_text("\n".join(map(json.dumps, keep(rows))))

    return write


def test_outsiders_of_another_genre_are_rarely_attributed(cli, table):
    table("ebg", "essays", lambda rows: rows[:150])
    table(
        "blogs10", "posts", lambda rows: [each for each in rows if len(each["text"]) > 1200][::20]
    )
    assert cli("train", "essays.jsonl", "--method", "linear").status == 0
    results = cli("attribute", "posts.jsonl", "--json").records
    assert sum(each["verdict"] == "attributed" for each in results) <= 0.05 * len(results)
    assert "unlike-corpus" in {warning["code"] for each in results for warning in each["warnings"]}


def test_a_matching_reference_is_used_and_another_kind_is_not(cli, table):
    table("ccat10", "known", lambda rows: rows[:150:3])
    table("ccat10", "questioned", lambda rows: rows[1:2])
    table("ccat10", "news", lambda rows: rows[150::7])
    table("ebg", "essays", lambda rows: rows[::12])
    assert cli("train", "known.jsonl", "--method", "linear").status == 0
    alone, news, essays = (
        cli("attribute", "questioned.jsonl", "--json", *options).record
        for options in ([], ["--reference", "news.jsonl"], ["--reference", "essays.jsonl"])
    )
    assert news["warnings"] == []
    assert news["p_none"] != alone["p_none"]
    assert [each["code"] for each in essays["warnings"]] == ["reference-unlike"]
    assert essays["p_none"] == alone["p_none"]


def test_two_writers_of_one_circle_are_not_called_the_same(cli, data, table):
    hamilton, madison = (
        sorted((data / "federalist/corpus" / n).iterdir()) for n in ("hamilton", "madison")
    )
    table("ebg", "essays", lambda rows: rows[:330:2])
    for options in ([], ["--reference", "essays.jsonl"]):
        results = cli("verify", madison[9], *hamilton[20:23], *options, "--json").records
        assert [each["verdict"] for each in results] == ["inconclusive"] * 3
