"""Which format a file is in. Its content decides where it can, since files are often misnamed."""

import codecs
import re

from authorcli import plugins
from authorcli.errors import AuthorcliError
from authorcli.evidence.files import Extract, File, damage_named, decode

ARCHIVE, SPREADSHEET, SLACK_USERS = "zip", "spreadsheet", "slack-users"
TABLES = frozenset({"csv", "jsonl", SPREADSHEET})
CHATS = frozenset(
    {"whatsapp", "telegram", "telegram-html", "slack", SLACK_USERS, "discord", "messenger", "sms"}
)
MAIL = frozenset({"eml", "emlx", "msg", "mbox"})
SEVERAL_TEXTS = TABLES | CHATS | {"mbox"}
"""The formats that hold rows or messages. Every other is one text, and has a reader plugin."""

_BY_SUFFIX = {
    "": "text", "txt": "text", "md": "markdown", "htm": "html", "xhtml": "html", "tex": "latex",
    "ltx": "latex", "tsv": "csv", "ndjson": "jsonl", "mbx": "mbox",
}  # fmt: skip
"""Otherwise a format has the name of its suffix."""
_TRUSTED_SUFFIXES = {"markdown", "html", "latex", "eml", "mbox", "csv", "jsonl"}
"""Formats that need not show in a file's first bytes."""
_HEADERS = r"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?"
_PROLOGUE = r"(?:<\?.*?\?>\s*|<!--(?s:.*?)-->\s*|<!DOCTYPE[^\[>]*(?:\[(?s:.*?)\])?>\s*)*+"
_OPENINGS = {
    "pdf": r"%PDF-",
    "rtf": r"\{\\rtf",
    "telegram-html": r'<(?s:.*)class="page_body chat_page"',
    "html": rf"(?i:<!doctype html|{_PROLOGUE}<html[\s>])",
    "sms": rf"{_PROLOGUE}<smses[\s>]",
    "tei": rf"{_PROLOGUE}<(?:\w+:)?(?:TEI|teiCorpus)[\s>.]",
    "fb2": rf"{_PROLOGUE}<FictionBook[\s>]",
    "latex": r"(?:%.*\s+)*\\documentclass\b",
    "mbox": r"From \S+ .*\d\d:\d\d.*\n[\w-]+:",
    "emlx": r"\d+ *\r?\n(?=(?s:.*)\n?(?i:From): .*@)[\w-]+: ",
    "eml": rf"{_HEADERS}(?i:MIME-Version|Content-Type|Message-ID|Received|Return-Path): ",
}
_STAMPED_LINE = r"(?m)^\W{0,3}\d{1,4}[./:-] ?\d.{4,40}(?:\] | [-–] |\d: )"
_JSON = r'\{\s*"[^"\n]*"\s*:|\[\s*(?:\{\s*["}]|\]\s*$|"[^"\n]*"\s*,)'
_XML = r"<\?xml\s|<([A-Za-z][\w:.-]*)(?:\s+xmlns|>\s*<[\w:.-]+[\s>](?s:.*)</\1>\s*\Z)"
_CHAT_PAGES = r'class="chatlog__|class="[^"]*_a6-g|\A={20,}\s+Guild: '
# These decode as text, but their markup would be analysed as the writer's style.
_MARKUP_SUFFIXES = {".json", ".xml", ".svg", ".fodt", ".ipynb", ".ics", ".vcf", ".ps", ".plist"}
_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def format_of(file: File) -> str:
    named = _BY_SUFFIX.get(file.suffix[1:], file.suffix[1:])
    if named != "text" and named not in SEVERAL_TEXTS and _has_plugin(named):
        return named
    start = file.opening()
    if start.startswith((_ZIP, _COMPOUND_FILE)):
        from authorcli.evidence.formats.packages import package_format

        return package_format(file, is_zip=start.startswith(_ZIP))
    if named in ("csv", "jsonl"):
        return named
    is_wide = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    opening = start.decode("utf-16" if is_wide else "utf-8-sig", "ignore").lstrip()
    if opening[:1] in ("<", "=") and re.search(_CHAT_PAGES, opening):
        raise AuthorcliError(
            f"{file.name} is a chat in a form that does not keep its senders apart; export it "
            "as JSON."
        )
    for kind, pattern in _OPENINGS.items():
        if re.match(pattern, opening):
            return kind
    with damage_named(file.name, file.suffix[1:] or "text"):
        kind_of_chat = _chat_format(file, opening)
    is_markup = re.match(_JSON, opening) or (re.match(_XML, opening) and named != "html")
    if not kind_of_chat and (is_markup or file.suffix in _MARKUP_SUFFIXES):
        what = file.suffix if file.suffix in _MARKUP_SUFFIXES else "JSON or XML"
        raise AuthorcliError(
            f"{file.name} is a {what} file of a type that is not read; save it as DOCX, PDF, CSV "
            "or plain text."
        )
    return kind_of_chat or (named if named in _TRUSTED_SUFFIXES and start else "text")


def extract_from(name: str, content: bytes, kind: str) -> Extract:
    reader = plugins.find("reader", kind)
    try:
        with damage_named(name, kind):
            extract = reader.load()(name, content)
    except ImportError as error:
        raise reader.broken(repr(error)) from error
    if not isinstance(extract, Extract):
        raise reader.broken("it did not return an Extract")
    return extract


def read_plain_text(name: str, content: bytes) -> Extract:
    return Extract(decode(name, content))


def _has_plugin(suffix: str) -> bool:
    return suffix in plugins.names("reader") and not plugins.find("reader", suffix).is_built_in


def _chat_format(file: File, opening: str) -> str | None:
    if file.place[-1:] == ("users.json",) and re.search('"(real_name|profile)"', opening):
        return SLACK_USERS
    if re.match(_JSON, opening):
        from authorcli.evidence.conversations.json_exports import export_format

        return export_format(file)
    if re.search(_STAMPED_LINE, opening[:1000]):
        from authorcli.evidence.conversations.whatsapp import is_whatsapp

        return "whatsapp" if is_whatsapp(opening) else None
    return None
