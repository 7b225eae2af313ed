"""Mail: single messages as EML, EMLX and MSG files, and mailboxes."""

import email
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.message import Message
from email.utils import parsedate_to_datetime
from functools import partial
from typing import IO, cast

import webencodings

from authorcli.evidence import phrases
from authorcli.evidence.files import Envelope, Extract, decode
from authorcli.evidence.formats.markup import html_text
from authorcli.evidence.limits import MAX_TEXT_BYTES
from authorcli.evidence.own_words import sender_in
from authorcli.records import Removal

_LONGEST_HEADER = 4000
"""Parsing a header takes time that grows with the square of its length."""
_POSTMARK = re.compile(rb"From \S+ .*\d:\d\d.*\d{4}")
"""Starts each message of a mailbox. A sentence that starts with "From" has no time in it."""
_REPLY = re.compile(rf"(?:\s*(?:\[[^\]]*\]\s*)?(?:{phrases.REPLY_PREFIX})\s?:)+", re.IGNORECASE)
_NOBODYS_WORDS = {
    "multipart/encrypted": "encrypted text",
    "application/pkcs7-mime": "encrypted text",
    "application/x-pkcs7-mime": "encrypted text",
    "multipart/report": "a delivery report",
}


class _Part(Message):
    def set_raw(self, name: str, value: str) -> None:
        super().set_raw(name, value[:_LONGEST_HEADER])


def read_eml(name: str, content: bytes) -> Extract:
    message = email.message_from_bytes(content.removeprefix(b"\xef\xbb\xbf").lstrip(), _Part)
    headers = {key.lower(): value for key, value in reversed(list(message.raw_items()))}
    parts = list(_body_parts(name, message))
    text = "\n\n".join(each.text for each in parts if each.text.strip())
    extract = Extract(text, sum((each.removed for each in parts), ()), _envelope(headers))
    if headers.get("auto-submitted", "no").strip().lower() != "no":
        extract = extract.cut_to("", "an automatic message")
    return extract.noting("mail headers", " ".join(f"{k} {each}" for k, each in headers.items()))


def read_emlx(name: str, content: bytes) -> Extract:
    """Apple Mail writes the message's length above it, and a property list below."""
    length, _, rest = content.lstrip().partition(b"\n")
    end = rest.rfind(b"<?xml") if rest.rstrip().endswith(b"</plist>") else int(length)
    return read_eml(name, rest[:end])


def read_msg(name: str, content: bytes) -> Extract:
    from oxmsg import Message as OutlookMessage

    message = OutlookMessage.load(content)
    headers = {key.lower(): str(value) for key, value in message.message_headers.items()}
    envelope = _envelope(headers | {"from": message.sender or "", "subject": message.subject})
    if not envelope.time and message.sent_date:
        envelope = envelope._replace(time=message.sent_date.isoformat())
    plain = (message.body or "").strip()
    body = Extract(plain) if plain else html_text(name, message.html_body or "", is_mail=True)
    attached = (Removal(f"attachment {each.file_name}", 0) for each in message.attachments)
    return Extract(body.text, (*body.removed, *attached), envelope)


def messages_in(mailbox: IO[bytes]) -> Iterator[bytes]:
    """Each message of an mbox file. One that is over the limit is cut off just past it.

    The standard library's `mailbox` opens its file for writing, and cannot read from an archive.
    """
    lines: list[bytes] | None = None
    size = 0
    for line in iter(partial(mailbox.readline, MAX_TEXT_BYTES + 1), b""):
        if line[:5] == b"From " and _POSTMARK.match(line):
            if lines is not None:
                yield _unescaped(lines)
            lines, size = [], 0
        elif lines is not None and size <= MAX_TEXT_BYTES:
            lines.append(line)
            size += len(line)
    if lines is not None:
        yield _unescaped(lines)


def _unescaped(lines: list[bytes]) -> bytes:
    content = b"".join(lines)
    return re.sub(rb"(?m)^>(>*From )", rb"\1", content) if b">From " in content else content


def _envelope(headers: Mapping[str, str]) -> Envelope:
    sender, name = sender_in(_decoded(headers.get("x-original-from") or headers.get("from", "")))
    time = _decoded(headers.get("date", "")) or None
    with suppress(ValueError, OverflowError):
        time = parsedate_to_datetime(time or "").isoformat()
    own_id = _decoded(headers.get("message-id", "")) or None
    # A thread is known by its first message, else by the subject that its replies repeat.
    earlier = _decoded(headers.get("references") or headers.get("in-reply-to", "")).split()
    subject = _decoded(headers.get("subject", ""))
    reply = _REPLY.match(subject)
    thread = earlier[0] if earlier else subject[reply.end() :].strip() if reply else own_id
    return Envelope(sender, time, own_id, thread or None, name, is_mail=True)


def _decoded(header: str) -> str:
    text = header.encode(errors="surrogateescape").decode(errors="replace")
    if "=?" in text:
        with suppress(HeaderParseError, LookupError, UnicodeError):
            text = str(make_header(decode_header(text)))
    return " ".join(text.split())


def _body_parts(name: str, part: Message) -> Iterator[Extract]:
    """The text in the order that a mail program shows it, and a record of each attachment."""
    kind, inner = part.get_content_type(), cast("list[Message]", part.get_payload())
    if kind in _NOBODYS_WORDS:
        yield Extract("", (Removal(_NOBODYS_WORDS[kind], 0),))
    elif kind == "multipart/alternative" and part.is_multipart():
        plain_first = sorted(inner, key=lambda each: each.get_content_type() != "text/plain")
        versions = (list(_body_parts(name, each)) for each in plain_first)
        yield from next((each for each in versions if any(e.text.strip() for e in each)), [])
    elif kind.startswith("multipart/") and part.is_multipart():
        for each in inner:
            yield from _body_parts(name, each)
    elif kind not in ("text/plain", "text/html") or _is_attached(part):
        yield Extract("", (Removal(f"attachment {_decoded(part.get_filename() or kind)}", 0),))
    elif kind == "text/html":
        yield html_text(name, _text_of(name, part), is_mail=True)
    elif str(part.get_param("format")).lower() == "flowed":
        yield Extract(
            _unflowed(_text_of(name, part), str(part.get_param("delsp")).lower() == "yes")
        )
    else:
        yield Extract(_text_of(name, part))


def _is_attached(part: Message) -> bool:
    return part.get_content_disposition() == "attachment" or bool(part.get_filename())


def _text_of(name: str, part: Message) -> str:
    payload, label = (
        cast("bytes", part.get_payload(decode=True)),
        part.get_content_charset("us-ascii"),
    )
    declared = webencodings.lookup(label)
    # Mail programs put these two labels on anything at all.
    is_vague = label in ("us-ascii", "utf-8") and not payload.isascii()
    if is_vague or not declared or declared.name == "replacement":
        return decode(name, payload)
    return str(declared.codec_info.decode(payload, "replace")[0])


def _unflowed(text: str, deletes_space: bool) -> str:
    """RFC 3676: a line that ends in a space runs on, and a leading space protects a ">"."""
    parts, open_depth = [], None
    for line in text.splitlines():
        words = line.lstrip(">")
        depth, words = len(line) - len(words), words.removeprefix(" ")
        if depth != open_depth or words == "-- ":
            # Indented this far, the writer's own ">" is not taken for a quotation's.
            parts.append("\n" + (">" * depth + " " if depth else "    " * words.startswith(">")))
        open_depth = depth if words.endswith(" ") and words != "-- " else None
        parts.append(words[:-1] if deletes_space and open_depth is not None else words)
    return "".join(parts)
