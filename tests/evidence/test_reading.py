import gzip
import json
import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from authorcli.errors import AuthorcliError
from authorcli.evidence import files
from authorcli.evidence.corpus import read_corpus
from authorcli.evidence.documents import Reading
from authorcli.evidence.normalise import normalise, without_edition
from authorcli.evidence.sources import read_file, read_texts

CLEAN = "The café's first \"special\" was a fine soufflé, and we didn't mind...\nIt was worth it."
TYPED = CLEAN.replace("\n", "\n\n") + "\n"
SMART = TYPED.replace("'", "’").replace(' "', " “").replace('" ', "” ").replace("...", "…")
ROWS = [("ann", "One, two; three."), ("bob", 'He said "no".\n\nThen he left.')]
EXPECTED = [("ann", "One, two; three."), ("bob", 'He said "no".\nThen he left.')]


@pytest.mark.parametrize(
    "content",
    [
        TYPED.encode("utf-8-sig"),
        TYPED.encode("utf-16"),
        TYPED.encode("latin-1"),
        CLEAN.encode(),
        SMART.encode("cp1252"),
        SMART.encode(),
        TYPED.replace("fine", "\x1b[32mfine\x1b[0m").encode(),
        TYPED.replace("\n", "\r\n").encode(),
        TYPED.replace("\n", "\r").encode(),
        unicodedata.normalize("NFD", TYPED).encode(),
        TYPED.replace("fi", "ﬁ").replace(" a ", "\xa0a\u200b ").replace("spe", "spe\xad").encode(),
        "\n \n".join(textwrap.fill(each, 20) for each in CLEAN.split("\n")).encode(),
    ],
)
def test_a_text_reads_the_same_however_it_was_saved(tmp_path, content):
    (tmp_path / "a.txt").write_bytes(content)
    assert read_file(str(tmp_path / "a.txt")).text == CLEAN


@pytest.mark.parametrize("encoding", ["cp850", "mac_roman", "iso8859-15"])
def test_dos_and_old_mac_files_are_read(tmp_path, encoding):
    text = "Nous étions déjà partis quand la grêle a commencé. Le garçon du café était trempé."
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert read_file(str(tmp_path / "a.txt")).text == text


def test_an_accent_late_in_a_long_file_survives(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"plain words " * 30_000 + "café".encode())
    assert read_file(str(tmp_path / "a.txt")).text.endswith("café")


@given(st.text())
def test_normalising_loses_no_letter(text):
    def letters(text):
        return [each for each in unicodedata.normalize("NFKD", text) if each.isalpha()]

    assert letters(normalise(text)) == letters(text)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'author,text\nann,"One, two; three."\nbob,"He said ""no"".\n\nThen he left."\n'),
        (
            "a.CSV",
            '\ufeffCase 12;;\r\n;;\r\n Text ;AUTHOR;\r\n"One, two; three.";ann ;\r\n;;\r\n'
            '"He said ""no"".\r\n\r\nThen he left.";bob;\r\n',
        ),
        ("a.jsonl", "\n\n".join(json.dumps({"Author": who, "text": text}) for who, text in ROWS)),
        (
            "a.jsonl.gz",
            "\r\n".join(json.dumps({"author": who, "text": text}) for who, text in ROWS),
        ),
    ],
)
def test_tables_as_people_save_them(tmp_path, name, content):
    (tmp_path / name).write_bytes(
        (gzip.compress if name.endswith(".gz") else bytes)(content.encode())
    )
    assert [(each.author, each.text) for each in read_corpus(tmp_path / name).documents] == EXPECTED


@pytest.mark.parametrize(
    "names", [("ann/2019/a.txt", "bob/b"), ("ann_First_Part.txt", "bob_Second.txt")]
)
def test_folder_layouts_ignore_system_clutter(tmp_path, names):
    for name, (_, text) in zip(names, ROWS, strict=True):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
        for clutter in (".DS_Store", "Thumbs.db", "~$a.txt"):
            (tmp_path / name).with_name(clutter).write_bytes(b"\0\1")
    corpus = read_corpus(tmp_path)
    assert [(each.author, each.text) for each in corpus.documents] == EXPECTED
    assert not corpus.warnings


def test_nothing_is_left_out_silently(tmp_path):
    for name in ("ann/a.txt", "bob/b.txt", "README.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("Some words.")
    assert "README.txt" in read_corpus(tmp_path).warnings[0].message


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "author,text\nann,One, two\nbob,x\n", "a.csv:2 has more cells"),
        ("a.csv", 'author,text\nann,"One\nbob,x\n', "not valid CSV"),
        ("a.csv", "author,stuff\nann,x\n", "no 'text' column"),
        ("a.csv", "ann,Hello\nbob,text\nann,Why\n", "no 'text' column"),
        ("a.csv", "sender,from,text\nann,ann,x\n", "choose one with --author-column"),
        ("a.csv", 'author,text\nann,"One\nbob,six foot 2"\n', "takes in the rows below"),
        ("a.csv", "author,text\nAnn,x\nann,y\n", "'Ann' and 'ann'"),
        ("a.csv", "author,text\nann,x\nann.,y\n", "'ann' and 'ann.'"),
        ("a.csv", "author,text\nann,x\n,y\n", "a.csv:3 .* no 'author'"),
        ("a.jsonl", '{"author": "ann", "text": "x"}\n{oops\n', "a.jsonl:2 is not a JSON object"),
        ("a.jsonl.gz", "not gzip", "cannot be read"),
        ("a.txt", "words", "not a corpus"),
    ],
)
def test_a_bad_corpus_is_refused_with_its_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(AuthorcliError, match=cause):
        read_corpus(tmp_path / name)


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        ("Datum;Absender;Nachricht\n3.3.25;ann;One\n3.3.25;bob;Two\n", {}),
        ("AuthorID,Author,Content\n7,ann,One\n8,bob,Two\n", {}),
        ("ann,One\nbob,Two\n", {"text_column": "2", "author_column": "1"}),
        ("Wer,Was,Text\nann,One,x\nbob,Two,y\n", {"text_column": "was", "author_column": "Wer"}),
    ],
)
def test_columns_are_found_by_their_headings_or_named(tmp_path, content, columns):
    (tmp_path / "a.csv").write_text(content)
    read = read_corpus(tmp_path / "a.csv", Reading(**columns)).documents
    assert [(each.author, each.text) for each in read] == [("ann", "One"), ("bob", "Two")]


@pytest.mark.parametrize(
    "edition",
    [
        "'It's the boys' turn,' she said—'so wait.'",
        '"It\'s the boys\' turn," she said--"so wait."',
        "“It’s the boys’ turn,” she said – “so wait.”",
        "« It's the boys' turn, » she said - « so wait. »",
        "»It's the boys' turn,« she said — „so wait.“",
    ],
)
def test_every_editions_marks_become_the_same(edition):
    levelled = """"It's the boys' turn," she said -- "so wait.\""""
    assert without_edition(normalise(edition)) == levelled


@given(st.text("ab s.,\"'-\n"))
def test_swapping_quotation_marks_never_shows(text):
    assert without_edition(text) == without_edition(text.replace('"', "'"))


def test_markup_is_not_taken_for_prose(tmp_path):
    (tmp_path / "a.xml").write_text("<p>Some words.</p>")
    with pytest.raises(AuthorcliError, match="of a type that is not read"):
        read_texts(tmp_path)


def test_the_size_limit_holds_after_unpacking(tmp_path):
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(b"a " * (1 << 20)))
    with pytest.raises(AuthorcliError, match="over the limit of 1 MB"):
        files.read_text(str(tmp_path / "a.txt.gz"), limit=1 << 20)


def test_a_symlink_loop_ends(tmp_path):
    (tmp_path / "a.txt").write_text("Some words.")
    (tmp_path / "loop").symlink_to(tmp_path)
    assert len(read_texts(tmp_path)) == 1
