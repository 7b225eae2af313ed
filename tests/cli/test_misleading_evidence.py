"""Evidence that could lead to a confident wrong answer. Only the command itself is used."""

import json
import re
import shutil

import pytest

from authorcli.commands.plugins.imaginary_writers import imaginary_writers
from tests import containers

SIGN_OFFS = [
    "Best,\nCorinne Halloway\nSenior Procurement Manager",
    "ever onwards, and mind how you go - your friend in the stores",
]


def write_rows(path, rows):
    path.write_text("".join(json.dumps({"author": a, "text": text}) + "\n" for a, text in rows))


def rows_of(writers, texts):
    return [(who, e.text) for who, own in imaginary_writers(writers, texts).items() for e in own]


def leaders(run):
    assert run.status == 0, run.err
    return [each["ranking"][0]["author"] for each in run.records]


def codes(result):
    return [each["code"] for each in result["warnings"]]


def test_a_view_that_never_varies_has_no_vote(cli, tmp_path):
    rows = [(who, re.sub("[^a-z]+", " ", text.lower())) for who, text in rows_of(5, 4)]
    write_rows(tmp_path / "train.jsonl", [each for n, each in enumerate(rows) if n % 4])
    write_rows(tmp_path / "test.jsonl", rows[::4])
    cli("train", "train.jsonl", "--method", "linear", "--language", "und")
    assert leaders(cli("attribute", "test.jsonl", "--json")) == [who for who, _ in rows[::4]]


def test_real_chat_without_punctuation_goes_to_its_writers(cli, data):
    folder = data / "unpunctuated"
    cli("train", folder / "train.jsonl", "--method", "linear", "--language", "und")
    truth = [json.loads(line)["author"] for line in (folder / "test.jsonl").open()]
    assert leaders(cli("attribute", folder / "test.jsonl", "--json")) == truth


@pytest.mark.parametrize("sign_off", SIGN_OFFS)
def test_a_typed_sign_off_counts_for_nothing(cli, examples, tmp_path, sign_off):
    corpus = shutil.copytree(examples / "corpus", tmp_path / "corpus")
    for path in (corpus / "kerr").iterdir():
        path.write_text(f"{path.read_text()}\n{sign_off}\n")
    letter = " ".join((examples / "questioned.txt").read_text().split()[:110]) + "."
    (tmp_path / "plain.txt").write_text(letter)
    (tmp_path / "signed.txt").write_text(f"{letter}\n\n{sign_off}\n")
    cli("train", "corpus", "--method", "linear")
    cli("export", "model.onnx")
    elsewhere = ("--model", "model.onnx", "--project", "elsewhere")
    for command in (("attribute",), ("attribute", *elsewhere), ("verify", "corpus/kerr")):
        plain, signed = cli(*command, "plain.txt", "signed.txt", "--json").records
        assert signed["scores"] == plain["scores"] != {}
        assert "repeated-block" in codes(signed)
    for name in ("plain", "signed"):
        (problem := tmp_path / "pan" / name).mkdir(parents=True)
        shutil.copy(tmp_path / f"{name}.txt", problem / "unknown.txt")
        for number, path in enumerate(sorted((corpus / "kerr").iterdir()), 1):
            shutil.copy(path, problem / f"known0{number}.txt")
    plain, signed = cli("verify", "--pan", "pan", "--json").records
    assert signed["scores"] == plain["scores"] != {}


def test_an_editions_marks_and_title_page_move_nothing(cli, tmp_path):
    def novel(text, mark, dash):
        sentences = re.findall(r"[^.!]+[.!]+", text)
        spoken = (
            f"{mark}{e.strip()}{mark}" if n % 2 else e.strip() for n, e in enumerate(sentences)
        )
        return " ".join(spoken).replace(" - ", dash)

    rows, title = rows_of(3, 6), "THE LADDER\n\nA Novel\n\nby\n\nAlma Redfern\n\nCHAPTER I\n\n"
    known = [
        (who, title + novel(text, "'", "--") if who == "writer0" else novel(text, '"', " - "))
        for who, text in rows[:-1]
    ]
    write_rows(tmp_path / "known.jsonl", known)
    editions = [novel(rows[-1][1], '"', " - "), title + novel(rows[-1][1], "'", "—")]
    write_rows(tmp_path / "editions.jsonl", [(None, each) for each in editions])
    cli("train", "known.jsonl", "--method", "linear")
    for command in (("attribute",), ("verify", "known.jsonl", "--author", "writer0")):
        first, second = cli(*command, "editions.jsonl", "--json").records
        assert first["scores"] == second["scores"] != {}


@pytest.mark.parametrize("known", ["mail", "chat.txt", "table.csv", "folders", "stylo"])
def test_several_writers_are_never_pooled_as_the_known_one(cli, examples, tmp_path, known):
    texts = {who: (examples / "corpus" / who / "gate.txt").read_text() for who in ("ashby", "kerr")}
    lines = {who.title(): " ".join(text.replace('"', "").split()) for who, text in texts.items()}
    for who, text in lines.items():
        for name, content in {
            f"mail/{who}.eml": containers.eml([text], f"{who} <{who}@example.org>"),
            f"folders/{who}/a.txt": text.encode(),
            f"stylo/{who}_Gate.txt": text.encode(),
        }.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content)
    (tmp_path / "chat.txt").write_bytes(containers.whatsapp((1, *each) for each in lines.items()))
    rows = "".join(f'{who},"{text}"\n' for who, text in lines.items())
    (tmp_path / "table.csv").write_text(f"Sender,Text\n{rows}")
    pooled = cli("verify", known, examples / "questioned.txt")
    assert (pooled.status, pooled.out) == (2, "")
    assert re.search(r"(?i)ashby\S* \(\d+ words\), kerr\S* \(\d+ words\).*--author", pooled.err)
    chosen = cli("verify", known, examples / "questioned.txt", "--author", "ashby", "--json")
    alone = cli("verify", "folders/Ashby", examples / "questioned.txt", "--json")
    assert chosen.record["scores"] == alone.record["scores"]


def test_a_copy_is_traced_to_the_known_file_that_holds_it(cli, trained, examples):
    copy = examples / "corpus" / "kerr" / "rents.txt"
    for command in (("verify", copy.parent), ("attribute", "--project", trained)):
        warning = cli(*command, "-", "--json", stdin=copy.read_bytes()).record["warnings"][0]
        assert (warning["code"], f"({copy})" in warning["message"]) == ("overlap", True)


def test_a_duplicated_file_is_no_more_known_text(cli, examples, tmp_path):
    corpus = shutil.copytree(examples / "corpus", tmp_path / "corpus")
    first, *others = sorted((corpus / "ashby").iterdir())
    for path in others:
        path.write_text(first.read_text())
    assert "little-known-text" in codes(
        cli("train", "corpus", "--method", "linear", "--json").record
    )
    verified = cli("verify", "corpus/ashby", examples / "questioned.txt", "--json").record
    assert "near-copies" in codes(verified)
