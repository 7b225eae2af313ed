"""Past a limit, input is refused by name and in little memory. Within them, nothing hangs."""

import gzip
import json
import os
import shutil
import struct
import tracemalloc
import zipfile
import zlib
from collections import deque

import pytest

import authorcli
from authorcli.errors import AuthorcliError
from authorcli.evidence import files
from authorcli.evidence.corpus import read_corpus
from authorcli.evidence.sources import read_batch, read_texts
from authorcli.settings import Settings
from tests import containers

MEGABYTE = 1 << 20


def sparse(path, size):
    with path.open("wb") as file:
        file.write(b"From a@example.org Mon Jan 1 00:00:00 2001\nTo: b\n\n")
        file.truncate(size)


def gzip_bomb(path):
    path.write_bytes(gzip.compress(b"a" * MEGABYTE) * 8000)


def docx_bomb(path, declared=None):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("word/document.xml", "w") as part,
    ):
        for _ in range(400):
            part.write(b" " * MEGABYTE)
    if declared:
        sizes = (struct.pack("<I", each) for each in (400 * MEGABYTE, declared))
        path.write_bytes(path.read_bytes().replace(*sizes))


def pdf_bomb(path):
    packer = zlib.compressobj(1)
    inner = b"".join(packer.compress(b" " * MEGABYTE) for _ in range(900)) + packer.flush()
    stream = zlib.compress(inner)
    head = b"<</Filter[/FlateDecode/FlateDecode]/Length %d>>stream\n" % len(stream)
    before, _, rest = containers.pdf(["Words."]).partition(b"<</Length")
    path.write_bytes(before + head + stream + rest[rest.index(b"\nendstream") :])


def vast_sheet(path):
    path.write_bytes(containers.xlsx({"A1": "text", "XFD5000": "Words."}))


def zip_bomb(path):
    small = containers.zipped({"a.txt": "Words. " * 10_000})
    sizes = (struct.pack("<I", each) for each in (70_000, 2 << 30))
    path.write_bytes(small.replace(*sizes))


def nested_mail(path):
    parts = (f'Content-Type: multipart/mixed; boundary="{n}"\n\n--{n}\n' for n in range(1500))
    path.write_text("From: a@example.org\n" + "".join(parts) + "\nWords.")


def written(text):
    return lambda path: path.write_text(text)


REFUSED = {
    "large.txt": (lambda path: sparse(path, 51 * MEGABYTE), "over the limit of 50 MB"),
    "large.jsonl": (lambda path: sparse(path, 5 << 30), "over the limit of 4 GB"),
    "large.mbox": (lambda path: sparse(path, 101 << 30), "over the limit of 100 GB"),
    "message.mbox": (lambda path: sparse(path, 60 * MEGABYTE), "over the limit of 50 MB"),
    "bomb.txt.gz": (gzip_bomb, "over the limit of 50 MB"),
    "bomb.jsonl.gz": (gzip_bomb, "has a row that is over the limit"),
    "bomb.docx": (docx_bomb, "unpacks to over the limit of 200 MB"),
    "lying.docx": (lambda path: docx_bomb(path, declared=1000), "damaged"),
    "bomb.pdf": (pdf_bomb, "unpacks to over the limit of 1 GB"),
    "bomb.xlsx": (vast_sheet, "unpacks to over the limit of 1 GB"),
    "bomb.zip": (zip_bomb, "unpacks to over the limit of 1 GB"),
    "deep.html": (written("<div>" * 100_000 + "Words."), "nested too deeply"),
    "deep.md": (written("> " * 2000 + "Words."), "nested too deeply"),
    "deep.eml": (nested_mail, "nested too deeply"),
    "deep.jsonl": (written('{"text":' + "[" * 100_000), "not a JSON object"),
    "cell.jsonl": (written(json.dumps({"text": "<b>" * 5000 + "A</b>"})), "nested too deeply"),
}


@pytest.fixture
def peak_megabytes():
    tracemalloc.start()
    yield lambda: tracemalloc.get_traced_memory()[1] / MEGABYTE
    tracemalloc.stop()


@pytest.mark.parametrize("name", REFUSED)
def test_refused_by_name_in_little_memory(tmp_path, peak_megabytes, name):
    write, cause = REFUSED[name]
    write(tmp_path / name)
    with pytest.raises(AuthorcliError, match=f"{name}.* {cause}"):
        read_texts(tmp_path / name)
    assert peak_megabytes() < 300


def test_a_table_that_unpacks_past_its_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_TABLE_BYTES", MEGABYTE)
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(b"{}\n" * MEGABYTE))
    with pytest.raises(AuthorcliError, match="over the limit of 1 MB"):
        read_texts(tmp_path / "a.jsonl.gz")


def test_deep_settings_and_folders_are_refused(tmp_path):
    (tmp_path / "deep.yaml").write_text("[" * 2000)
    with pytest.raises(AuthorcliError, match="not valid YAML"):
        Settings.resolve(config=tmp_path / "deep.yaml")
    (tmp_path / ("a/" * 102)).mkdir(parents=True)
    with pytest.raises(AuthorcliError, match="nested over 100 deep"):
        read_texts(tmp_path / "a")


def test_deep_but_real_markup_and_a_billion_spaces_are_read(tmp_path, peak_megabytes):
    (tmp_path / "a.html").write_text("<font>" * 400 + "Some words.")
    (tmp_path / "b.md").write_text("- " * 30 + "Some words.")
    (tmp_path / "c.odt").write_bytes(containers.odt(["Some words."], spaces=10**9))
    assert [each.text for each in read_texts(tmp_path)] == ["Some words."] * 3
    assert peak_megabytes() < 300


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("suffix", ["jsonl", "csv"])
def test_a_large_table_streams_whatever_its_late_rows_hold(tmp_path, suffix, encoding):
    last = "The café’s façade was “naïve”, she said — très élégant, très cher."
    line = (lambda text: f'{{"text": "{text}"}}\n') if suffix == "jsonl" else '"{}"\n'.format
    rows = "text\n" * (suffix == "csv") + line("Plain words here. " * 3000) * 400 + line(last)
    (tmp_path / f"a.{suffix}").write_text(rows, encoding=encoding)
    files.decode("", last.encode())  # Loads the detector's tables.
    tracemalloc.start()
    lines = files.File(str(tmp_path / f"a.{suffix}")).lines()
    (final,) = deque(lines, maxlen=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert final == line(last)
    assert peak < 21 * MEGABYTE or encoding != "utf-8"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-32"])
def test_a_sample_that_ends_inside_a_character_gives_the_right_encoding(tmp_path, encoding):
    rows = [f"a{'Ήταν μια φορά, once upon a time. ' * count}\n" for count in (30_001, 300_000)]
    (tmp_path / "a.csv").write_text("".join(rows), encoding=encoding)
    assert list(files.File(str(tmp_path / "a.csv")).lines()) == rows


def test_a_20_megabyte_text_is_read(tmp_path, examples):
    letter = (examples / "questioned.txt").read_text(encoding="utf-8") + "\n"
    (tmp_path / "a.txt").write_text(letter * (20 * MEGABYTE // len(letter)), encoding="utf-8")
    assert read_texts(tmp_path)[0].word_count > 3_000_000


@pytest.mark.parametrize("unit", ["a", "a-", "a@", "字", "'Aa1", "(a"])
def test_a_megabyte_without_a_space_or_full_stop_is_read(unit):
    text = unit * (MEGABYTE // len(unit.encode()))
    assert next(read_batch(authorcli.Text(text))).text[1:] == text[1:]


@pytest.mark.parametrize(
    "unit", ["\n", "From: a\n", "On 1 a:\n", "Best,\nA B\n", "--\n", "> a\n", "A\n"]
)
def test_a_megabyte_of_what_looks_like_mail_is_read(tmp_path, unit):
    body = unit * (MEGABYTE // len(unit))
    (tmp_path / "a.eml").write_text(f"From: a@example.org\n\nSome words.\n\n{body}")
    assert read_texts(tmp_path)[0].text.startswith("Some words.")


def test_a_megabyte_of_mail_header_is_passed_over(tmp_path):
    header = "Content-Type: text/plain;" + "a=b;" * (MEGABYTE // 4)
    (tmp_path / "a.eml").write_text(f"From: a@example.org\n{header}\n\nSome words.")
    assert read_texts(tmp_path)[0].text == "Some words."


def test_a_megabyte_without_a_space_or_full_stop_is_answered(trained, examples, tmp_path):
    (tmp_path / "a.txt").write_text("abcdefghij" * (MEGABYTE // 10))
    for answers in (
        authorcli.attribute(tmp_path / "a.txt", project=trained),
        authorcli.verify(examples / "corpus" / "kerr", tmp_path / "a.txt"),
    ):
        assert answers[0].verdict == "inconclusive"


def test_links_that_loop_and_pipes_change_nothing(examples, tmp_path):
    corpus = shutil.copytree(examples / "corpus", tmp_path / "corpus")
    expected = read_corpus(corpus)
    for link, target in {"kerr/self": ".", "kerr/up": "..", "all": "."}.items():
        (corpus / link).symlink_to(target)
    os.mkfifo(corpus / "molina" / "pipe.txt")
    assert read_corpus(corpus) == expected
    (corpus / "kerr" / "knot").symlink_to("knot")
    with pytest.raises(AuthorcliError, match="knot cannot be read"):
        read_corpus(corpus)
