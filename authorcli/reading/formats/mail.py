"""E-mail messages and mailboxes."""

import email.policy
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from email.message import EmailMessage
from email.parser import BytesHeaderParser
from email.utils import parseaddr
from pathlib import Path
from typing import cast

from authorcli.errors import AuthorcliError
from authorcli.reading.extract import Extract
from authorcli.reading.files import content_suffix, decode
from authorcli.reading.formats.markup import html_text
from authorcli.reading.limits import MAX_TEXT_BYTES
from authorcli.records import Removal

_MAILBOX_OPENING = re.compile(rb"From \S+ .*\d\d:\d\d.*\n[\w-]+: ")
_HEADER_BYTES, _LONGEST_HEADER = 100_000, 4000
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")


def read_eml(name: str, content: bytes) -> Extract:
    message = _parse(content)
    if message.get_content_type() in _ENCRYPTED:
        raise AuthorcliError(f"{name} is encrypted; save a decrypted copy.")
    body = cast("EmailMessage | None", message.get_body(("plain", "html")))
    text = _text_of(name, body) if body else ""
    extract = (
        html_text(name, text, is_mail=True)
        if body and body.get_content_subtype() == "html"
        else Extract(text)
    )
    attached = tuple(
        Removal(f"attachment {each.get_filename() or each.get_content_type()}", 0)
        for each in message.iter_attachments()
    )
    headers = " ".join(f"{key} {value}" for key, value in message.raw_items())
    return replace(extract, removed=extract.removed + attached).noting("mail headers", headers)


def is_mailbox(path: Path) -> bool:
    """Thunderbird's have no suffix, and Apple Mail's are called mbox."""
    if content_suffix(path) in (".mbox", ".mbx"):
        return True
    with suppress(OSError):
        if path.is_file() and content_suffix(path) != ".eml":
            with path.open("rb") as file:
                return _MAILBOX_OPENING.match(file.read(300)) is not None
    return False


def messages_in(name: str) -> Iterator[tuple[bytes, str | None]]:
    """Each message of an mbox file, and its sender's address. An oversized one is cut short."""
    import mailbox

    with closing(mailbox.mbox(name, create=False)) as box:
        for key in box.iterkeys():
            with closing(box.get_file(key)) as file:
                stored = file.read(MAX_TEXT_BYTES + 1)
            content = (
                re.sub(rb"(?m)^>(>*From )", rb"\1", stored)
                if len(stored) <= MAX_TEXT_BYTES
                else stored
            )
            sender = BytesHeaderParser().parsebytes(content[:_HEADER_BYTES]).get("From", "")
            yield content, parseaddr(str(sender))[1].lower() or None


def _parse(content: bytes) -> EmailMessage:
    usual = email.policy.default
    # Parsing a header takes time that grows with the square of its length.
    policy = usual.clone(
        header_factory=lambda name, value: usual.header_factory(name, value[:_LONGEST_HEADER])
    )
    return email.message_from_bytes(content.removeprefix(b"\xef\xbb\xbf"), policy=policy)


def _text_of(name: str, part: EmailMessage) -> str:
    payload = cast("bytes", part.get_payload(decode=True))
    declared = part.get_content_charset("us-ascii")
    # Mail programs call Windows-1252 Latin-1, and anything at all ASCII.
    is_vague = declared in ("us-ascii", "iso-8859-1", "unknown-8bit")
    text = decode(name, payload) if is_vague else payload.decode(declared)
    if str(part.get_param("delsp")).lower() == "yes":
        return re.sub(r"(?<!^--) \r?\n(?!>)", "", text, flags=re.MULTILINE)
    return text
