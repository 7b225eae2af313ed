"""Small model-written evidence files. expected.json gives what to keep, what to drop, and whose."""

import json
from pathlib import Path

import pytest

import authorcli

CASES = Path(__file__).with_name("cases")
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))


def words_of(results):
    return " ".join(" ".join(each.text for each in results).split())


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["file"])
def test_a_case_yields_its_writers_words_and_no_others(case, tmp_path):
    results = list(authorcli.inspect(CASES / case["file"], with_text=True, project=tmp_path / "p"))
    if errors := [each.error for each in results if isinstance(each, authorcli.Failure)]:
        assert case.get("may_refuse"), errors
        assert case["file"] in errors[0]
        return
    text = words_of(results)
    assert [each for each in case["keep"] if each not in text] == []
    assert [each for each in case["drop"] if each in text] == []
    if case.get("in_order"):
        assert sorted(case["keep"], key=text.index) == case["keep"]
    if writers := case.get("writers"):
        assert {each.author for each in results} == set(writers)
        for writer, phrases in writers.items():
            own = words_of(each for each in results if each.author == writer)
            assert [each for each in phrases if each not in own] == []
    if "language" in case:
        assert {each.language for each in results} == {case["language"]}
    assert sum(each.words for each in results) >= case.get("min_words", 1)
