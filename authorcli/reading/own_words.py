"""Taking out what the author did not write, or wrote once for every message.

The rules read only the text, so mail gives the same result whatever it was saved as.
"""

import re
from collections.abc import Callable

from authorcli.reading.extract import Extract
from authorcli.reading.pages import without_running_lines

_LINES = re.MULTILINE | re.IGNORECASE
_GUTENBERG_START = re.compile(
    r"^(\*{3} ?START OF TH(E|IS) PROJECT GUTENBERG[^*]{0,400}\*{3}|\*END\*THE SMALL PRINT.*)"
    r"(\s*(Produced by|E-?text prepared by|This e(Book|text) was produced by)(.+\n)+)?",
    _LINES,
)
_GUTENBERG_END = re.compile(r"^(\*{3} ?)?END OF (TH(E|IS) )?PROJECT GUTENBERG", _LINES)

_SENDER = "From|Von|De|Van|Da|Od|Από"
_FIELDS = (
    rf"{_SENDER}|To|Cc|Bcc|Subject|Date|Sent|Reply-To|Importance|Attachments|Message-ID|Received|"
    r"Return-Path|Delivered-To|In-Reply-To|References|X-[\w-]+|An|Betreff|Gesendet|Datum|Para|Asunto|"
    r"Enviado(?: el)?|Fecha|À|Objet|Envoyé|Aan|Onderwerp|Verzonden|A|Oggetto|Inviato|Data|Assunto|"
    r"Do|Temat|Wysłano|Προς|Θέμα|Ημερομηνία"
)
_FIELD = rf"[ \t]*\*?(?:{_FIELDS}) ?:.*(?:\n|\Z)(?:[ \t]+\S.*\n){{0,50}}"
_HEADER_BLOCK = re.compile(rf"^(?:{_FIELD}\n?){{2,}}", _LINES)
_MAIL_LIKE = re.compile(rf"^[ \t]*\*?({_SENDER}|cc) ?:", _LINES)
# Speakers in a transcript may be called Van and An, but they have no subject or address.
_NO_SPEAKER = re.compile(
    r"\w@\w|^[ \t]*\*?(Subject|Sent|Date|"
    r"Betreff|Asunto|Objet|Onderwerp|Oggetto|Assunto|Temat|Θέμα)",
    _LINES,
)
_SEPARATOR = re.compile(
    r"-{2,12} ?(Original Message|Forwarded (message|by )|Reply message|Ursprüngliche Nachricht|"
    r"Weitergeleitete Nachricht|Mensaje (original|reenviado)|Message (d'origine|transféré)|"
    r"Oorspronkelijk bericht|Doorgestuurd bericht|Messaggio (originale|inoltrato))|"
    r"^Begin forwarded message:",
    _LINES,
)
_WROTE = re.compile(
    r"^(?:On|Am|El|Le|Op|Il|Em|W dniu|Στις) (?=.*\d)(?:.{0,200}\n)??.{0,200}?"
    r"\b(?:wrote|schrieb|escribió|a écrit|schreef|ha scritto|escreveu|napisał|έγραψε)"
    r"[^:\n]{0,100}:[ \t]*$",
    re.MULTILINE,
)
_TIME_OR_ADDRESS = re.compile(r"\d:\d\d|\w@\w")
_QUOTED = re.compile(
    r"(?:^.{0,120}\b(?:wrote|writes):[ \t]*\n+)?(?:^[ \t]{0,3}>.*(?:\n|\Z))+", re.MULTILINE
)
_QUOTE_FOLLOWS = re.compile(r"\s*>")
_DELIMITER = re.compile(r"^-- ?$", re.MULTILINE)
_DEVICE = re.compile(
    r"^(Sent from (my|Mail for|Outlook|Yahoo)|Get Outlook for) [\w ]{1,40}\.?\s*\Z", re.MULTILINE
)
_CONTACT = re.compile(
    r"\w@\w+[\w-]*\.\w|www\.|https?://|\+\d[\d ()./-]{8}|\d{3}\)?[ .-]\d{3,4}[ .-]\d{4}"
)
_VALEDICTION = re.compile(
    r"^[ \t]*(?:(?:kind|best|warm|many|with|yours) )*(?:regards|wishes|thanks|thank you|sincerely|"
    r"faithfully|truly|best|cheers|yours|saludos|cordialement|.{0,25}grüßen?|.{0,25}groet(?:en)?)"
    r"[,.!]?[ \t]*$",
    _LINES,
)
_DISCLAIMER = re.compile(
    r"^\W*(?:[A-Z ]{0,30}(?:NOTICE|DISCLAIMER)\W+)?"
    r"(?:This|The information (?:contained )?in this)\s+"
    r"(?:e-?mail|message|communication|transmission)(?=(?s:.){0,300}(?:confidential|privileged))"
    r"(?=(?s:.){0,600}(?:intended\s+(?:recipient|solely|only)|addressee|in\s+error))",
    _LINES,
)
_SIGNATURE_LINES, _SIGNATURE_WORDS, _TAIL = 10, 60, 2000


def own_words(extract: Extract) -> Extract:
    """The text must have plain line ends."""
    for kind, keep in _RULES:
        extract = extract.cut_to(keep(extract.text), kind)
    return extract


def _gutenberg(text: str) -> str:
    if "GUTENBERG" not in text and "Gutenberg" not in text:
        return text
    start = found.end() if (found := _GUTENBERG_START.search(text)) else 0
    end = _GUTENBERG_END.search(text, start)
    return text[start : end.start() if end else None]


def _is_mail(headers: str) -> bool:
    return bool(_MAIL_LIKE.search(headers) and _NO_SPEAKER.search(headers))


def _leading_headers(text: str) -> str:
    body = text.lstrip()
    block = _HEADER_BLOCK.match(body)
    return body[block.end() :] if block and _is_mail(block[0]) else text


def _earlier_messages(text: str) -> str:
    """All that follows the first sign of another message, unless each line is marked as quoted."""
    starts = [len(text)]
    if "--" in text or "Begin f" in text:
        starts += [each.start() for each in [_SEPARATOR.search(text)] if each]
    if _MAIL_LIKE.search(text):
        starts += [each.start() for each in _HEADER_BLOCK.finditer(text) if _is_mail(each[0])]
    starts += [
        each.start()
        for each in _WROTE.finditer(text)
        if _TIME_OR_ADDRESS.search(each[0]) and not _QUOTE_FOLLOWS.match(text, each.end())
    ]
    # A sign inside a marked quotation is left to the rule for those.
    unmarked = (
        at for at in starts if not text[text.rfind("\n", 0, at) + 1 : at].lstrip().startswith(">")
    )
    end = min(unmarked, default=len(text))
    return text[:end].rstrip("-_ \t\n") if end < len(text) else text


def _quoted_lines(text: str) -> str:
    if ">" not in text:
        return text
    unattributed = _WROTE.sub(
        lambda line: "" if _QUOTE_FOLLOWS.match(text, line.end()) else line[0], text
    )
    return _QUOTED.sub("\n", unattributed)


def _signature(text: str) -> str:
    """A farewell is the writer's own choice, and stays."""
    start = max(len(text) - _TAIL, 0)
    for pattern in (_DISCLAIMER, _DEVICE):
        if (found := pattern.search(text, start)) and text[: found.start()].strip():
            text = text[: found.start()]
    blocks = [each.start() for each in _DELIMITER.finditer(text, start)]
    blocks += [
        each.end()
        for each in _VALEDICTION.finditer(text, start)
        if _CONTACT.search(text, each.end())
    ]
    for at in sorted(blocks):
        lines = [line for line in text[at:].split("\n") if line.strip()]
        is_brief = len(lines) <= _SIGNATURE_LINES and len(text[at:].split()) <= _SIGNATURE_WORDS
        if is_brief and text[:at].strip():
            return text[:at]
    return text


_RULES: tuple[tuple[str, Callable[[str], str]], ...] = (
    ("Project Gutenberg boilerplate", _gutenberg),
    ("page headers", without_running_lines),
    ("mail headers", _leading_headers),
    ("earlier or forwarded messages", _earlier_messages),
    ("quoted text", _quoted_lines),
    ("signature", _signature),
)
