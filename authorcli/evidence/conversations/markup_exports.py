"""Telegram's HTML export, and the XML of Android's SMS Backup & Restore."""

import re
from collections.abc import Iterator

from lxml import etree, html

from authorcli.evidence.conversations.senders import OWNER, Senders, iso_time, sent_by
from authorcli.evidence.files import Extract, File, decode
from authorcli.evidence.formats.markup import Element, take_out
from authorcli.evidence.limits import MAX_MAILBOX_BYTES

_RECEIVED, _MMS_SENDER = "1", "137"
_UNNAMED = ("", "(Unknown)", "null")
_SURROGATES = re.compile(rb"&#(5[56]\d{3});&#(5[67]\d{3});")
_PIECE_BYTES = 1 << 20


def read_telegram_page(file: File, senders: Senders) -> Iterator[Extract]:
    """A message that follows one by the same sender has no name above it."""
    page = decode(file.name, file.content()[0]).encode()
    name = None
    for message in html.document_fromstring(page, html.HTMLParser(encoding="utf-8")).find_class(
        "default"
    ):
        if (body := _child(message, "body")) is None:
            continue
        if (heading := _child(body, "from_name")) is not None:
            name = (heading.text or "").strip()
        forwarded, date = _child(body, "forwarded"), _child(body, "date")
        if (text := _child(body if forwarded is None else forwarded, "text")) is None:
            continue
        for line_break in text.iter("br"):
            line_break.text = "\n"
        quoted = take_out({"quoted text": text.iter("blockquote", "pre")})
        time, number = "" if date is None else date.get("title", ""), message.get("id", "")
        envelope = sent_by(senders.label(None, name), time, number.removeprefix("message"))
        own = Extract("".join(text.itertext()).strip(), quoted.removed, envelope)
        yield own if forwarded is None else own.cut_to("", "forwarded text")


def read_sms_backup(file: File, senders: Senders) -> Iterator[Extract]:
    file.note(MAX_MAILBOX_BYTES)
    owner = senders.label(file.name, OWNER)  # Another backup may be of another phone.
    parser = etree.XMLPullParser(tag=("sms", "mms"), huge_tree=True, resolve_entities=False)
    with file.open() as content:
        while piece := content.read(_PIECE_BYTES) + content.readline(_PIECE_BYTES):
            parser.feed(_SURROGATES.sub(_as_one_character, piece))
            for _, element in parser.read_events():
                if (message := _text_message(element, senders, owner)).text.strip():
                    yield message
                element.getparent().remove(element)
    parser.close()


def _child(element: Element, style: str) -> Element | None:
    return next((each for each in element if style in each.get("class", "").split()), None)


def _as_one_character(pair: re.Match[bytes]) -> bytes:
    """The app writes an emoji as two halves, which XML forbids."""
    halves = "".join(chr(int(each)) for each in pair.groups())
    return b"&#%d;" % ord(halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")[0])


def _text_message(element: Element, senders: Senders, owner: str) -> Extract:
    parts = element.iterfind("parts/part[@ct='text/plain']")
    text = element.get("body") or "\n".join(each.get("text", "") for each in parts)
    number, name = element.get("address", ""), element.get("contact_name", "")
    if "~" in number:  # A group's message lists all its members, and apart from them its sender.
        own = element.find(f"addrs/addr[@type='{_MMS_SENDER}']")
        number, name = "" if own is None else own.get("address", ""), ""
    is_received = element.get("type", element.get("msg_box")) == _RECEIVED
    # One number is written with and without its country's code.
    account = re.sub(r"\D", "", number)[-8:] or number
    sender = senders.label(account, number if name in _UNNAMED else name) if is_received else owner
    return Extract(text, (), sent_by(sender, iso_time(int(element.get("date", 0)) / 1000)))
