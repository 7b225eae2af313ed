import json

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from authorcli.errors import AuthorcliError
from authorcli.evidence.corpus import read_corpus, read_known
from authorcli.evidence.documents import Reading
from authorcli.evidence.sources import read_texts
from authorcli.evidence.tables import read_cell
from tests import containers

AS_WRITTEN = Reading(keep_edition=True)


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
        ("old.doc", b"\xd0\xcf\x11\xe0" + bytes(600), "is a damaged doc file"),
        ("sheet.xlsx", containers.zipped({"xl/workbook.xml": "<a/>"}), "damaged spreadsheet"),
        ("talk.pptx", containers.zipped({"[Content_Types].xml": "<a/>"}), "type that is not read"),
        ("outer.zip", containers.zipped({"in.zip": containers.zipped({"a": "b"})}), "unpack it"),
        ("notes.txt", b'{"title": "Some words here."}', "JSON or XML file of a type"),
        ("notes", b'<?xml version="1.0"?><a>Some words.</a>', "JSON or XML file of a type"),
        ("list.json", b'[{"words": "Some words here."}]', "type that is not read"),
        ("chat.html", b'<html><div class="chatlog__message">Hi</div>', "export it as JSON"),
        ("photo.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "binary file"),
        ("reply.txt", b"> all of it\n> is quoted\n", "no words of its own, only quoted text"),
    ],
)
def test_an_unreadable_file_is_named_with_its_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(AuthorcliError, match=f"{name}.* {cause}"):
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
        (
            "Say x<y or p<q.<br>AT&T agree &ndash; R&D too.",
            "Say x<y or p<q.\nAT&T agree – R&D too.",
        ),
        ("No.\n\nOn 4 March 2025, at 09:14, Sam wrote:\n\nWill you come?", "No."),
        ("One\n\n1\n\fReport 2025\n\ntwo.\n\n2\n\fReport 2025\n\nThree.\n3", "One two.\nThree."),
        (
            "A well-\nknown pre-\nand post-war story—\nhers.",
            "A well-known pre- and post-war story—hers.",
        ),
        ("The cafÃ© isnâ€™t open.", "The café isn't open."),
    ],
)
def test_a_cell_is_read_as_it_was_seen(saved, own):
    assert read_cell("", saved, AS_WRITTEN).text == own


WORDS = st.sampled_from(
    [
        "the",
        "a",
        "roof",
        "we",
        "I",
        "wrote",
        "sent",
        "from",
        "to",
        "date",
        "subject",
        "thanks",
        "best",
        "café",
        "naïve",
        "don't",
        "3",
        "1999",
        "x<y",
        "R&D",
        "50%",
        "message",
        "confidential",
        "chapter",
        "by",
        "well-known",
    ]
)
SENTENCES = st.builds(
    lambda words, end: f"So {' '.join(words)}{end}",
    st.lists(WORDS, min_size=2, max_size=25),
    st.sampled_from(".?!"),
)
PROSE = st.lists(st.lists(SENTENCES, min_size=1, max_size=4).map(" ".join), min_size=2, max_size=5)


@settings(max_examples=20, phases=[Phase.generate])
@given(PROSE)
def test_prose_comes_back_whole_from_every_container(tmp_path_factory, paragraphs):
    folder = tmp_path_factory.mktemp("prose")
    files = containers.every_format(paragraphs) | containers.every_conversation(paragraphs)
    # These encodings are guessed from the language, which random words do not have.
    del files["windows.txt"], files["latin1.txt"]
    for name, content in files.items():
        (folder / name).write_bytes(content)
        own = [each for each in read_texts(folder / name) if each.author != containers.OTHER]
        (text,) = (each.text for each in own)
        # A PDF file has no paragraphs, only lines.
        assert text.split(None if name == "a.pdf" else "\n") == "\n".join(paragraphs).split(
            None if name == "a.pdf" else "\n"
        ), name


def test_columns_are_read_in_turn_even_if_drawn_across(tmp_path):
    left = ["The pump was built by", "subscription after the", "summer when wells failed."]
    right = ["Repairs began last April", "with a grant that the", "county had long promised."]
    drawn = "".join(
        f"({a})Tj 250 0 Td({b})Tj -250 -12 Td" for a, b in zip(left, right, strict=True)
    )
    (tmp_path / "a.pdf").write_bytes(containers.pdf_pages([drawn]))
    assert read_texts(tmp_path)[0].text.split() == " ".join(left + right).split()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.rtf", rb"{\rtf1 We \v never \v0 agree\deleted d\plain  to it.}"),
        ("a.tex", rb"We \textbf{agree}\footnote{Not Sam.} to it~\citep[p.~3]{sam}."),
        (
            "a.xml",
            b"<TEI><text><body><p>We <choice><sic>agree</sic><corr>agreed</corr></choice>\n"
            b'<del>not</del> t<lb break="no"/>o it.</p></body></text></TEI>',
        ),
    ],
)
def test_what_the_writer_struck_out_or_an_editor_added_is_left_out(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert read_texts(tmp_path)[0].text == "We agree to it."


def test_typography_can_be_kept():
    saved = "“Oﬀ,” she said\r\nand left…"
    assert read_cell("", saved, Reading(keep_typography=True)).text == "“Oﬀ,” she said\nand left…"
    assert read_cell("", saved, AS_WRITTEN).text == '"Off," she said and left...'
