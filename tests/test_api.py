import ast
from pathlib import Path

import pytest

import authorcli
from authorcli.records import Attribution, Evaluation, Training, Verification
from authorcli.reports.lines import json_line


@pytest.fixture(scope="module")
def strings(examples):
    return {
        folder.name: [each.read_text(encoding="utf-8") for each in sorted(folder.iterdir())]
        for folder in (examples / "corpus").iterdir()
    }


def test_strings_give_what_files_give(strings, examples, tmp_path):
    letter, options = examples / "questioned.txt", {"project": tmp_path / "case"}
    text = letter.read_text(encoding="utf-8")
    ordered = dict(sorted(strings.items()))
    from_files = authorcli.train(examples / "corpus", method="linear", **options)
    assert isinstance(from_files, Training)
    assert authorcli.train(ordered, method="linear", **options).held_out == from_files.held_out
    answers = authorcli.attribute([letter, str(letter), text, authorcli.Text(text, "x")], **options)
    assert [each.id for each in answers] == [str(letter), str(letter), "text 3", "x"]
    assert all(isinstance(each, Attribution) for each in answers)
    assert len({(each.ranking, each.sha256) for each in answers}) == 1
    (verified,) = authorcli.verify(strings["ashby"], text)
    assert isinstance(verified, Verification)
    assert verified.log10_lr == authorcli.verify(examples / "corpus/ashby", letter)[0].log10_lr
    (measured,) = authorcli.evaluate(ordered, test={"ashby": text}, method="delta")
    assert isinstance(measured, Evaluation)
    assert (measured.texts, measured.accuracy.value) == (1, 1)


def test_the_records_are_what_the_command_prints(cli, trained, examples):
    letter = examples / "questioned.txt"
    (record,) = authorcli.attribute(letter, project=trained)
    assert cli("attribute", letter, "--project", trained, "--json").out == json_line(record) + "\n"


@pytest.mark.parametrize("typo", ["doc.txt", "my notes", "a b c d e f g h i j/the letter.docx"])
def test_a_mistyped_path_is_never_taken_for_a_text(trained, typo):
    with pytest.raises(authorcli.AuthorcliError, match="does not exist"):
        authorcli.attribute(typo, project=trained)
    assert authorcli.attribute(authorcli.Text(typo), project=trained)[0].verdict == "inconclusive"


def test_a_short_sentence_is_a_text(trained):
    assert authorcli.attribute("See you there!", project=trained)[0].id == "text 1"


def test_the_command_takes_every_argument_for_a_path(cli, trained, strings):
    run = cli("attribute", strings["kerr"][0], "--project", trained)
    assert (run.status, run.out) == (2, "")


def test_type_checkers_see_the_same_names():
    tree = ast.parse(Path(authorcli.__file__).read_text(encoding="utf-8"))
    declared = {each.asname for each in ast.walk(tree) if isinstance(each, ast.alias)} - {None}
    assert declared == set(authorcli.__all__)
    assert all(getattr(authorcli, name) for name in declared)
