"""Each case check, through the commands that must act on it."""

import shutil

import pytest

from authorcli.commands.attribute import attribute
from authorcli.commands.evaluate import evaluate
from authorcli.commands.inspect import inspect
from authorcli.commands.train import train
from authorcli.commands.verify import verify
from tests import containers

DUTCH = "Mijn zus heeft gisteren een nieuw boek gekocht in de stad, maar ze leest het niet. " * 9


def codes(result):
    return [each.code for each in result.warnings]


@pytest.fixture
def corpus(tmp_path, examples):
    return shutil.copytree(examples / "corpus", tmp_path / "corpus")


def trained_on(corpus, **options):
    return train(corpus, project=corpus.with_name("project"), method="linear", **options)


def flagged(code, *paths):
    return [each.id.rpartition("/")[2] for each in inspect(paths) if code in codes(each)]


def test_a_passage_of_a_known_text_is_shown_and_is_not_style(trained, corpus, examples, tmp_path):
    quoted = "\n\n".join(path.read_text() for path in sorted((corpus / "kerr").iterdir())[:3])
    (tmp_path / "padded.txt").write_text(f"{quoted}\n\n{(examples / 'questioned.txt').read_text()}")
    padded, copy = attribute([tmp_path / "padded.txt", corpus / "kerr/gate.txt"], project=trained)
    assert padded.ranking[0].author == "ashby"
    assert "also in the known texts of kerr" in padded.warnings[0].message
    assert (copy.verdict, codes(copy)[:2]) == ("inconclusive", ["overlap", "copy"])
    assert flagged("overlap", corpus, tmp_path / "padded.txt") == ["padded.txt"]


def test_one_text_under_two_authors_is_left_out(corpus):
    (corpus / "kerr" / "stray.txt").write_text("PS " + (corpus / "ashby" / "gate.txt").read_text())
    result = trained_on(corpus)
    assert (result.documents, codes(result)) == (14, ["two-authors"])
    assert flagged("two-authors", corpus) == ["gate.txt", "stray.txt"]


def test_copies_of_training_texts_do_not_inflate_an_evaluation(corpus, tmp_path):
    test = shutil.copytree(corpus, tmp_path / "test")
    for path in corpus.glob("*/gate.txt"):
        path.unlink()
    (result,) = evaluate(corpus, test=test, method="linear")
    assert (result.texts, codes(result)) == (3, ["copy"])


def test_a_known_text_in_another_language_is_left_out(corpus, examples):
    before = verify(corpus / "ashby", examples / "questioned.txt")[0]
    (corpus / "ashby" / "brief.txt").write_text(DUTCH)
    after = verify(corpus / "ashby", examples / "questioned.txt")[0]
    assert (after.log10_lr, codes(after)[-1]) == (before.log10_lr, "other-language")
    assert trained_on(corpus).documents == 15
    assert flagged("other-language", corpus) == ["brief.txt"]


def test_an_author_known_by_too_little_is_never_named(corpus, examples):
    for number, path in enumerate(sorted((corpus / "ashby").iterdir())):
        path.write_text(" ".join(path.read_text().split()[number * 20 :][:55]))
    assert codes(trained_on(corpus)) == ["little-known-text"]
    (result,) = attribute(
        examples / "questioned.txt",
        project=corpus.with_name("project"),
        closed_set=True,
        config={"verdict": {"min_probability": 0.34}},
    )
    assert (result.ranking[0].author, result.verdict) == ("ashby", "inconclusive")
    assert "little-known-text" in codes(result)


def test_a_known_text_unlike_its_fellows_is_named(corpus, examples):
    (corpus / "molina" / "gate.txt").rename(corpus / "ashby" / "misfiled.txt")
    assert flagged("odd-known-text", corpus) == ["misfiled.txt"]
    assert "odd-known-text" in codes(trained_on(corpus))
    assert "odd-known-text" in codes(verify(corpus / "ashby", examples / "questioned.txt")[0])


def test_signing_a_candidates_name_moves_nothing(corpus, examples, tmp_path):
    for path in (corpus / "kerr").iterdir():
        path.write_text(f"{path.read_text()}\n\nKerr")
    assert codes(trained_on(corpus)) == ["candidate-name"]
    letter = (examples / "questioned.txt").read_text()
    (tmp_path / "signed.txt").write_text(f"{letter}\n\nKerr")
    texts = [examples / "questioned.txt", tmp_path / "signed.txt"]
    plain, signed = attribute(texts, project=tmp_path / "project")
    assert (signed.scores, codes(signed)) == (plain.scores, ["candidate-name"])
    plain, signed = verify(corpus / "kerr", texts)
    assert signed.scores == plain.scores


def test_a_model_remembers_that_typography_counts(corpus, examples, tmp_path):
    trained_on(corpus, keep_typography=True)
    letter = (corpus / "molina" / "gate.txt").read_text()[::-1][:40] + "it's what I don't like"
    texts = [tmp_path / "plain.txt", tmp_path / "curly.txt"]
    for path, text in zip(texts, (letter, letter.replace("'", "’")), strict=True):
        path.write_text(text)
    plain, curly = attribute(texts, project=tmp_path / "project", language="en")
    assert plain.scores != curly.scores


def test_inspect_lists_every_file_and_what_was_removed(cli, tmp_path):
    (tmp_path / "a.eml").write_bytes(containers.eml(["These are my own words, and no more."]))
    (tmp_path / "scan.pdf").write_bytes(containers.pdf([]))
    for name in (".notes.txt", ".DS_Store"):
        (tmp_path / name).write_text("Some words.")
    run = cli("inspect", ".")
    mail, scan = (line.split("\t") for line in run.out.splitlines())
    assert (run.status, mail[:4], scan[:2]) == (
        2,
        ["./a.eml", "eml", "en", "8"],
        ["./scan.pdf", "error"],
    )
    assert all(each in mail[5] for each in ("map.png", "mail headers", "quoted text", "signature"))
    assert ".notes.txt" in run.err
    assert ".DS_Store" not in run.err
    assert cli("inspect", "a.eml", "--text").out == "These are my own words, and no more.\n"
