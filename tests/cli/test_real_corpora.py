"""Through the real command on public corpora; skipped where those are absent."""

import gzip
import json


def test_the_disputed_federalist_papers_are_madisons(cli, data):
    assert cli("train", data / "federalist" / "corpus").status == 0
    results = cli("attribute", data / "federalist" / "disputed", "--json").records
    assert sum(each["ranking"][0]["author"] == "madison" for each in results) >= 11
    assert {each["author"] for each in results} <= {"madison", None}


def test_a_matching_reference_is_used_and_another_kind_is_not(cli, data, tmp_path):
    def table(name, part, keep):
        with gzip.open(data / "attribution" / name / "train.jsonl.gz", "rt") as lines:
            rows = list(map(json.loads, lines))
        (tmp_path / f"{part}.jsonl").write_text("\n".join(map(json.dumps, keep(rows))))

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
