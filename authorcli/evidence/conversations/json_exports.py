"""Telegram, Slack, Discord and Messenger exports in JSON, read a message at a time."""

import codecs
import html
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import IO, Any, TypeAlias

import ijson

from authorcli.evidence.conversations.senders import OWNER, Senders, iso_time, sent_by
from authorcli.evidence.files import Extract, File
from authorcli.evidence.limits import MAX_TABLE_BYTES

_Record: TypeAlias = dict[str, Any]

_MESSAGE_LISTS = ("messages.item", "chats.list.item.messages.item", "item")
_TELLING_KEYS = {
    "telegram": [{"type", "date", "from_id"}, {"type", "date", "from"}, {"date", "actor"}],
    "slack": [{"type", "ts"}],
    "discord": [{"timestamp", "author", "content"}, {"Timestamp", "Contents"}],
    "messenger": [{"sender_name", "timestamp_ms"}, {"senderName", "timestamp"}],
}
_OPENING_EVENTS = 1_000_000
"""Telegram's export of a whole account lists its contacts before the first message."""
_FORWARDED = "forwarded text"
_SLACK_SPEECH = (None, "thread_broadcast", "file_share", "me_message")
_SLACK_MARKUP = re.compile(r"<([@#!]?)([^<>|]*)(?:\|([^<>]*))?>")
_DISCORD_SPEECH = ("Default", "Reply", 0, 19, "19")
_CODE_BLOCK = re.compile(r"(?s)```.*?```")
_MESSENGER_NOTICE = re.compile(
    r"Reacted \S+ to your message ?|Liked a message|You are now connected on Messenger\.?|"
    r"The (video )?(call|chat) ended\."
)
_MESSENGER_DEED = re.compile(
    r" (sent an? (attachment|link|photo|sticker|GIF|voice message|live location)|unsent a message|"
    r"(added|removed) .+ (to|from) the group|(left|created|named) the group.*|"
    r"(changed|set|cleared) (the|your|his|her|their) .+|pinned a message|"
    r"(joined|started|missed) (the|a|your) (video )?(call|chat)( from .+)?|"
    r"reacted \S+ to your message)\.? ?"
)


def export_format(file: File) -> str | None:
    if not (path := _message_list(file)):
        return None
    with _json(file) as content:
        keys = next(ijson.items(content, path)).keys()
    return next((k for k, sets in _TELLING_KEYS.items() if any(s <= keys for s in sets)), None)


def read_export(file: File, kind: str, senders: Senders) -> Iterator[Extract]:
    file.note(MAX_TABLE_BYTES)
    with _json(file) as content:
        records = ijson.items(content, _message_list(file), use_float=True)
        # Messenger lists the newest first, in files of at most ten thousand.
        for record in reversed(list(records)) if kind == "messenger" else records:
            message = _READERS[kind](record, senders)
            if message and (message.text.strip() or message.removed):
                yield message


def learn_slack_names(users: File, senders: Senders) -> None:
    """Older exports name their senders only in users.json."""
    with _json(users) as content, suppress(ijson.JSONError, AttributeError):
        for each in ijson.items(content, "item"):
            senders.label(
                each.get("id"),
                each.get("real_name") or _slack_name(each.get("profile")) or each.get("name"),
            )


@contextmanager
def _json(file: File) -> Iterator[IO[bytes]]:
    with file.open() as content:
        if content.read(len(codecs.BOM_UTF8)) != codecs.BOM_UTF8:
            content.seek(0)
        yield content


def _message_list(file: File) -> str | None:
    with _json(file) as content, suppress(ijson.JSONError):
        for path, event, _ in islice(ijson.parse(content), _OPENING_EVENTS):
            if event == "start_map" and path in _MESSAGE_LISTS:
                return str(path)
            if path.count(".") > len(_MESSAGE_LISTS[1]):  # ijson's paths grow with the nesting.
                break
    return None


def _telegram(record: _Record, senders: Senders) -> Extract | None:
    if record["type"] != "message":
        return None
    spans = record.get("text", "")
    spans = [
        {"text": e} if isinstance(e, str) else e
        for e in (spans if isinstance(spans, list) else [spans])
    ]
    sender = senders.label(record.get("from_id"), record.get("from"))
    message = Extract(
        "".join(each["text"] for each in spans),
        (),
        sent_by(sender, record["date"], record.get("id")),
    )
    if "forwarded_from" in record or "via_bot" in record:
        return message.cut_to("", _FORWARDED)
    own = (" " if each.get("type") in ("blockquote", "pre") else each["text"] for each in spans)
    return message.cut_to("".join(own), "quoted text")


def _slack(record: _Record, senders: Senders) -> Extract | None:
    if record.get("subtype") not in _SLACK_SPEECH or record.get("bot_id") or "user" not in record:
        return None

    def shown(markup: re.Match[str]) -> str:
        return markup[1].replace("!", "@") + (markup[3] or markup[2])

    sender = senders.label(record["user"], _slack_name(record.get("user_profile")))
    envelope = sent_by(sender, iso_time(float(record["ts"])), record["ts"], record.get("thread_ts"))
    text = html.unescape(_SLACK_MARKUP.sub(shown, record.get("text", "")))
    return _without_code(Extract(text, (), envelope))


def _slack_name(profile: _Record | None) -> str | None:
    names = ((profile or {}).get(key) for key in ("real_name", "display_name", "name"))
    return next(filter(None, names), None)


def _discord(record: _Record, senders: Senders) -> Extract | None:
    if "Contents" in record:  # Discord's own package of one account's messages.
        return Extract(
            record["Contents"], (), sent_by(OWNER, record["Timestamp"], record.get("ID"))
        )
    author = record["author"]
    if record.get("type", 0) not in _DISCORD_SPEECH or author.get("isBot") or author.get("bot"):
        return None
    sender = senders.label(author.get("id"), author.get("name") or author.get("username"))
    envelope = sent_by(sender, record["timestamp"], record.get("id"))
    message = _without_code(Extract(record["content"], (), envelope))
    # Three marks quote all the rest of a message.
    return message.cut_to(re.split(r"(?m)^>>> ", message.text)[0], "quoted text")


def _without_code(message: Extract) -> Extract:
    return message.cut_to(_CODE_BLOCK.sub("\n", message.text), "code")


def _messenger(record: _Record, senders: Senders) -> Extract | None:
    is_event = record.get("type", "Generic") not in ("Generic", "Share", "text", "link", "media")
    if is_event or record.get("is_unsent") or record.get("isUnsent") or "call_duration" in record:
        return None
    if "sender_name" in record:
        name, text = (_as_utf8(record.get(key, "")) for key in ("sender_name", "content"))
    else:
        name, text = record["senderName"], record.get("text", "")
    # A notice opens with its sender's own name.
    actors = (name, name.partition(" ")[0], "You")
    deeds = (text.removeprefix(each) for each in actors if text.startswith(f"{each} "))
    if _MESSENGER_NOTICE.fullmatch(text) or any(map(_MESSENGER_DEED.fullmatch, deeds)):
        return None
    time = iso_time((record.get("timestamp_ms") or record["timestamp"]) / 1000)
    return Extract(text, (), sent_by(senders.label(None, name), time))


def _as_utf8(text: str) -> str:
    """Facebook escapes each byte of a character as a character of its own."""
    with suppress(UnicodeError):
        return text.encode("latin-1").decode()
    return text


_READERS: dict[str, Callable[[_Record, Senders], Extract | None]] = {
    "telegram": _telegram,
    "slack": _slack,
    "discord": _discord,
    "messenger": _messenger,
}
