"""Mail and chats as corpora of their senders. The messages are model-written."""

import gzip
import json

import pytest

import authorcli
from authorcli.errors import AuthorcliError
from authorcli.evidence.corpus import read_corpus, read_known
from authorcli.evidence.gathering import gathered
from authorcli.evidence.sources import read_source
from tests import containers


def said(path):
    return [(each.author, each.text) for each in read_source(path)]


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


@pytest.mark.parametrize(
    ("stamp", "notices"),
    [
        ("3/{day}/25, 4:02\u202fPM - ", ["<Media omitted>", "You deleted this message", "null"]),
        ("0{day}.03.25, 16:02 - ", ["<Medien ausgeschlossen>", "Diese Nachricht wurde gelöscht."]),
        ("0{day}-03-2025 16:02 - ", ["<Media weggelaten>", "IMG-1.jpg (bestand bijgevoegd)"]),
        ("0{day}/03/2025 à 16:02 - ", ["<Médias omis>", "Ce message a été supprimé"]),
        ("{day}/3/25, 4:02\xa0p.\xa0m. - ", ["<Multimedia omitido>", "Se eliminó este mensaje."]),
        ("0{day}/03/2025 16:02 - ", ["<Mídia oculta>", "Mensagem apagada"]),
        ("0{day}/03/25, 16:02 - ", ["<Media omessi>", "Questo messaggio è stato eliminato"]),
        ("{day}.03.2025, 16:02 - ", ["<Pominięto multimedia>", "Ta wiadomość została usunięta"]),
        ("{day}/3/25, 4:02 μ.μ. - ", ["<Εξαίρεση πολυμέσων>", "Αυτό το μήνυμα διαγράφηκε"]),
        ("{day}.3.2025 klo 16.02 - ", ["<Media jätetty pois>"]),
        ("2025/3/{day} 下午4:02 - ", ["<省略影音内容>"]),
        ("[0{day}.03.25, 16:02:00] ", ["\u200eBild weggelassen", "\u200e<Anhang: 1.jpg>"]),
        ("\u200e[3/{day}/25, 4:02:00 PM] ", ["\u200eAnn added Bob", "image omitted"]),
        ("[16:02, 0{day}/03/2025] ", []),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_whatsapp_in_any_locale(tmp_path, stamp, notices, encoding):
    messages = [(1, "Ann Lee", "note: the\nroof"), (1, "+44 7700 900123", "<3 you")]
    messages += [(2, "Ann Lee", each) for each in notices]
    messages += [(2, "Ann Lee", "mended \u200e<This message was edited>")]
    opening = stamp.format(day=1) + 'Ann changed the subject to "Roof: June"\n'
    chat = opening + containers.whatsapp(messages, stamp).decode()
    (tmp_path / "chat.txt").write_bytes(chat.replace("\n", "\r\n").encode(encoding))
    first, second, third = read_source(tmp_path / "chat.txt")
    assert [(each.author, each.text.split()) for each in (first, second, third)] == [
        ("Ann Lee", ["note:", "the", "roof"]),
        ("+44 7700 900123", ["<3", "you"]),
        ("Ann Lee", ["mended"]),
    ]
    assert first.work == second.work != third.work
    assert first.envelope.time


@pytest.mark.parametrize(
    "prose",
    [
        "3/10/25, 4:01 PM - Reached the site.\n3/10/25, 4:30 PM - Note: the gate was open.\n"
        "3/10/25, 5:00 PM - Left.",
        "He sent me these two messages.\n3/10/25, 4:01 PM - Bob: pay up\n"
        "3/10/25, 4:02 PM - Bob: now\nI did not answer.",
    ],
)
def test_a_diary_or_a_statement_is_no_chat(tmp_path, prose):
    (document,) = read_source(written(tmp_path, {"a.txt": prose}))
    assert (document.format, document.word_count > 15) == ("text", True)


def test_a_slack_export_names_its_senders_and_keeps_namesakes_apart(tmp_path):
    def day(*messages):
        return json.dumps([{"type": "message", "ts": "1.1"} | each for each in messages])

    users = [{"id": f"U{n}", "real_name": "Sam Lee"} for n in (1, 2)]
    files = {
        "users.json": json.dumps(users),
        "channels.json": '[{"id": "C1", "name": "roof"}]',
        "roof/2025-03-01.json": day({"user": "U2", "text": "see <https://example.org|this>"}),
        "roof/2025-03-02.json": day({"bot_id": "B1", "user": "U9", "text": "Build passed"}),
        "walls/2025-03-01.json": day({"user": "U1", "text": "&gt; quoted\nmine"}),
    }
    expected = [("Sam Lee (U2)", "see this"), ("Sam Lee", "mine")]
    (tmp_path / "a.zip").write_bytes(containers.zipped(files))
    for source in (written(tmp_path / "export", files), tmp_path / "a.zip"):
        assert [(each.author, each.text) for each in read_corpus(source).documents] == expected


def test_an_sms_backup_with_emoji_and_a_group_message(tmp_path):
    backup = (
        '<smses><sms address="+447700900123" type="1" date="1" contact_name="(Unknown)" '
        'body="ha &#55357;&#56832;"/><mms address="1~2" msg_box="1" date="2" contact_name="A, B">'
        '<parts><part ct="image/png" data="AA"/><part ct="text/plain" text="look"/></parts>'
        '<addrs><addr address="07700900123" type="137"/></addrs></mms></smses>'
    )
    assert said(written(tmp_path, {"a.xml": backup})) == [
        ("+447700900123", "ha 😀"),
        ("+447700900123", "look"),
    ]


def mail(sender, text, headers=""):
    date = "Date: Mon, 10 Mar 2025 16:02:00 +0100"
    return f"From: {sender}\n{date}\nMessage-ID: <{text[0]}@x>\n{headers}\n{text}\n"


def test_a_mailbox_gives_each_message_its_sender_time_id_and_thread(tmp_path):
    messages = [
        mail("=?utf-8?q?Zo=C3=A9?= <ZOE@example.org>", "Asking.\nFrom now on, ask."),
        mail("'Bob' via Roofs <roofs@example.org>", "Because.", "References: <A@x>\n"),
        mail("kim@example.org", "I am away.", "Auto-Submitted: auto-replied\n"),
    ]
    box = containers.mbox(*map(str.encode, messages))
    first, second, away = read_source(written(tmp_path, {"a.mbox.gz": gzip.compress(box)}))
    assert first.envelope[:5] == (
        "zoe@example.org",
        "2025-03-10T16:02:00+01:00",
        "<A@x>",
        "<A@x>",
        "Zoé",
    )
    assert first.text.split()[-1] == "ask."
    assert (second.author, second.work, away.text) == ("Bob", first.work, "")


ANN, BOB = mail("Ann <a@example.org>", "Mine."), mail("Bob <b@example.org>", "His.")
ADDRESSES = ["a@example.org", "b@example.org"]


@pytest.mark.parametrize(
    ("files", "authors"),
    [
        ({"cur/1.host:2,S": ANN, ".Sent/cur/2.host": BOB, "dovecot.index": "\0"}, ADDRESSES),
        ({"Inbox/1.eml": ANN, "Inbox/2.eml": BOB, "Sent/3.eml": ANN}, ADDRESSES),
        ({"mail_1.eml": ANN, "mail_2.eml": BOB}, ADDRESSES),
        ({"ann/1.eml": ANN, "bob/2.eml": BOB}, ["ann", "bob"]),
        ({"ann/1.eml": ANN, "ann/2.txt": "More.", "bob/3.txt": "His."}, ["ann", "bob"]),
    ],
)
@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_folder_of_mail_is_a_corpus(tmp_path, files, authors, is_zipped):
    (tmp_path / "a.zip").write_bytes(containers.zipped(files))
    source = tmp_path / "a.zip" if is_zipped else written(tmp_path / "mail", files)
    assert read_corpus(source).authors == authors


def test_a_writer_is_chosen_by_address_name_or_folder(tmp_path):
    home = mail("Ann <ann@example.net>", "Also mine.")
    written(tmp_path, {"mail/1.eml": ANN, "mail/2.eml": BOB, "mail/3.eml": home})
    written(tmp_path, {"kim/letters/a.txt": "One.", "kim/essays/b.txt": "Two."})

    def texts(folder, *author):
        return [each.text for each in read_known(tmp_path / folder, author=author).documents]

    assert texts("mail", "bob") == texts("mail", "B@example.org") == ["His."]
    assert texts("mail", "a@example.org", "ann@example.net") == ["Mine.", "Also mine."]
    assert texts("kim", "letters") == ["One."]
    assert texts("kim", "kim") == texts("kim", "essays", "letters") == ["Two.", "One."]
    with pytest.raises(AuthorcliError, match=r"'Ann' stands for a@example\.org, ann@example\.net"):
        texts("mail", "Ann")
    with pytest.raises(AuthorcliError, match=r"nothing by 'Cy'; .*b@example\.org \(1 words\)"):
        texts("mail", "Cy")


@pytest.mark.parametrize("names", [("2019/a.txt", "2020/b.txt"), ("letter_1.txt", "essay_1.txt")])
def test_one_writers_own_filing_is_no_corpus(tmp_path, names):
    assert len(read_known(written(tmp_path, dict.fromkeys(names, "Words."))).documents) == 2


def test_short_messages_are_joined_by_whole_days_and_none_is_lost(tmp_path):
    messages = [(n // 40 + 1, "AB"[n % 2], f"word {n} is here") for n in range(1000)]
    chat = containers.whatsapp([*messages, (26, "A", "👍")])
    documents = read_corpus(written(tmp_path, {"chat.txt": chat})).documents
    days = {each.id: each.work for each in documents}
    own = [each for each in gathered(documents) if each.author == "A"]
    assert 8 <= len(own) <= 11
    assert "\n".join(each.text for each in own).split("\n") == [
        *(text for _, who, text in messages if who == "A"),
        "👍",
    ]
    assert sum(len({days[part] for part in each.parts}) for each in own) == 26


def test_pooling_gives_one_result_for_each_writer(trained, examples, tmp_path):
    letter = (examples / "questioned.txt").read_text().split(". ")
    messages = [(1, "Anon", " ".join(f"{each}.".split())) for each in letter]
    chat = written(tmp_path, {"a.txt": containers.whatsapp([*messages, (1, "Bob", "no")])})
    anon, bob = authorcli.attribute(chat, pool=True, project=trained)
    assert (anon.id, anon.author, len(anon.parts)) == ("Anon", "ashby", len(letter))
    assert (bob.writer, bob.verdict) == ("Bob", "inconclusive")
    (alone,) = authorcli.verify(
        examples / "corpus/ashby", chat, questioned_author="anon", pool=True
    )
    assert (alone.id, alone.parts, alone.log10_lr > 0) == (str(chat), anon.parts, True)
