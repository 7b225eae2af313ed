import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from authorcli.errors import AuthorcliError
from authorcli.reading.corpus import read_corpus, read_known
from authorcli.reading.documents import DEFAULT_READING, Reading
from authorcli.reading.sources import read_texts
from tests import containers


@pytest.fixture(scope="module")
def paragraphs(examples):
    letter = (examples / "questioned.txt").read_text()
    last = "The café's well-known and long-suffering owner-manager concurs, as does the naïve chef."
    return [*(" ".join(each.split()) for each in letter.split("\n\n")), last]


def test_one_text_in_every_format_gives_one_answer(cli, trained, examples, paragraphs, tmp_path):
    files = containers.every_format(paragraphs)
    files["a.jsonl"] = json.dumps({"text": "\n\n".join(paragraphs)}).encode()
    files["a.csv"] = 'Case 4;\nID;Text\n;\n1;"{}"\n'.format("\n\n".join(paragraphs)).encode(
        "cp1252"
    )
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    texts = {each["id"]: each["text"] for each in cli("inspect", ".", "--text", "--json").records}
    assert texts == dict.fromkeys(texts, "\n".join(paragraphs))
    attributions = cli("attribute", ".", "--project", trained, "--json").records
    verifications = cli("verify", examples / "corpus" / "ashby", ".", "--json").records
    assert len(texts) == len(attributions) == len(verifications) == len(files)
    assert len({json.dumps(each["ranking"]) for each in attributions}) == 1
    assert len({each["log10_lr"] for each in verifications}) == 1


@pytest.mark.parametrize("text", ["Ελληνικά ά", "Привет, мир", "हिन्दी भाषा", "می‌خواهم", "中文字"])
@pytest.mark.parametrize("name", ["a.docx", "a.odt", "a.rtf", "a.html", "a.eml", "a.md"])
def test_no_script_loses_letters(tmp_path, text, name):
    write = {"html": "page", "md": "markdown"}.get(name[2:], name[2:])
    (tmp_path / name).write_bytes(getattr(containers, write)(["So it goes.", text]))
    assert read_texts(tmp_path)[0].text == f"So it goes.\n{text}"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("scan.pdf", containers.pdf([]), "has no text, as is usual for a scan"),
        ("locked.pdf", containers.pdf(["Words."], encrypted=True), "is encrypted"),
        ("torn.pdf", b"%PDF-1.4 and no more", "is a damaged pdf file"),
        ("torn.docx", containers.docx(["Some words."])[:200], "is a damaged"),
        ("old.doc", b"\xd0\xcf\x11\xe0" + bytes(600), "old format"),
        ("sheet.xlsx", containers.zipped({"xl/workbook.xml": "<a/>"}), "spreadsheet"),
        ("photo.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "binary file"),
        ("reply.txt", b"> all of it\n> is quoted\n", "no words of its own, only quoted text"),
    ],
)
def test_an_unreadable_file_is_named_with_its_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(AuthorcliError, match=f"{name} .*{cause}"):
        read_texts(tmp_path)


def test_a_mailbox_is_a_corpus_of_its_senders_and_never_one_author(tmp_path):
    mail = [containers.eml([f"Some words {n}."], f"{n} <{n}@example.org>") for n in ("ann", "Bob")]
    (tmp_path / "Inbox").write_bytes(containers.mbox(*mail))
    assert read_corpus(tmp_path / "Inbox").authors == ["ann@example.org", "bob@example.org"]
    with pytest.raises(AuthorcliError, match="should hold one author's texts"):
        read_known(tmp_path)


@pytest.mark.parametrize(
    ("saved", "own"),
    [
        ("> Why?\nBecause.\n> When?\nSoon.", "Because.\nSoon."),
        ("<b>Fish</b> &amp; chips.\n\nTea<br>too.", "Fish & chips.\nTea too."),
        ("Sam wrote:\n> Why?\n\nBecause.", "Because."),
        ("No.\n\nOn 4 March 2025, at 09:14, Sam wrote:\n\nWill you come?", "No."),
        ("Nee.\n\nOp 4 mrt 2025 om 09:14 schreef Sam <s@example.org>:\n> Kom je?", "Nee."),
        ("See this.\n\n---------- Forwarded message ---------\nFrom: Sam\n\nHello.", "See this."),
        ("Ja.\n\nVon: Sam\nGesendet: Montag\nAn: Kim\nBetreff: Frage\n\nKommst du?", "Ja."),
        ("Yes.\n\nKind regards,\nKim Lee\nClerk\nkim@example.org", "Yes.\nKind regards,"),
        (
            "Yes.\n\nThis email is confidential. If not the intended\nrecipient, delete it.",
            "Yes.",
        ),
        ("One\n\n1\n\fReport 2025\n\ntwo.\n\n2\n\fReport 2025\n\nThree.\n3", "One two.\nThree."),
        (
            "A well-\nknown pre-\nand post-war story—\nhers.",
            "A well-known pre- and post-war story—hers.",
        ),
    ],
)
def test_only_the_authors_own_words_are_kept(saved, own):
    assert DEFAULT_READING.row("", saved).text == own


@pytest.mark.parametrize(
    "prose",
    [
        "On 4 March 1788 Madison wrote:\n\nAmbition must be made to counteract ambition.",
        "From: the start it was clear.\n\nNothing more was said.",
        "Thanks,\n\nKim",
        "Van: where are you?\n\nAn: at home.",
        "We found that x > y -- and said so.",
    ],
)
def test_prose_that_looks_a_little_like_mail_is_kept(prose):
    assert DEFAULT_READING.row("", prose).text == prose.replace("\n\n", "\n")


@given(st.text("ab >-:\n\fFrom@1", max_size=80))
def test_whatever_is_removed_is_counted(text):
    document = DEFAULT_READING.row("", text)
    assert document.text.count("a") == text.count("a") or document.removed


def test_typography_can_be_kept():
    saved = "“Oﬀ,” she said\r\nand left…"
    assert Reading(keep_typography=True).row("", saved).text == "“Oﬀ,” she said\nand left…"
    assert DEFAULT_READING.row("", saved).text == '"Off," she said and left...'
