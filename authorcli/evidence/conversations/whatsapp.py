"""WhatsApp's text exports, from Android and iOS, in any locale."""

import re
from collections.abc import Iterable, Iterator

from authorcli.evidence.files import Envelope, Extract

_DATE = r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}\.?"
_WORDS = r"(?:[^\s\d\]:-]{1,6}\.?\s?){0,2}"  # "at", "PM", "p. m.", "下午"
_TIME = rf"{_WORDS}\d\d?[:.h]\d\d(?:[:.]\d\d)?\s?{_WORDS}"
_MARKS = "\ufeff\u200e\u200f\u202a\u202b\u202c\u2068\u2069"
_STAMPS = [
    re.compile(f"[{_MARKS}]*{each}")
    for each in (
        rf"(?P<time>(?P<day>{_DATE})[,،]?\s{_TIME})\s[-–]\s",
        rf"\[(?P<time>(?P<day>{_DATE})[,،]?\s{_TIME})\]\s",
        rf"\[(?P<time>{_TIME},\s(?P<day>{_DATE}))\]\s",
        rf"(?P<time>(?P<day>{_DATE}),?\s{_TIME}):\s",
    )
]
# A notice may hold a colon too: Asha changed the subject to "Plans: June".
_SENDER = re.compile(r"((?:[^:\"“„«\n]|\"[^:\"\n]*\"){1,60}?)\s?:(?:\s|$)")
_LONGEST_NAME_WORDS = 6
_TITLE_LINES = 2

_DELETED = (
    r"(?:This message was|You) deleted(?: this message)?|"
    r"Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht|"
    r"Dit bericht is verwijderd|(?:Je|U) hebt dit bericht verwijderd|"
    r"Ce message a été supprimé|Vous avez supprimé ce message|"
    r"Se eliminó este mensaje|Este mensaje fue eliminado|Eliminaste este mensaje|"
    r"Mensagem apagada|Es[ts]a mensagem foi (?:apagada|eliminada)|"
    r"(?:Você )?apag\w+ es[ts]a mensagem|"
    r"Questo messaggio è stato eliminato|Hai eliminato questo messaggio|"
    r"Ta wiadomość została usunięta|Usun\S+ tę wiadomość|"
    r"Αυτό το μήνυμα (?:διαγράφηκε|έχει διαγραφεί)|Διαγράψατε αυτό το μήνυμα"
)
_PLACEHOLDER = re.compile(
    rf"(?:{_DELETED}|null|Waiting for this message.*|Missed (?:group )?(?:voice|video) call|"
    r"(?:image|video|audio|sticker|GIF|document|Contact card) omitted|live location shared|"
    r"Messages and calls are end-to-end encrypted.*|"
    r"[\w ]{1,15}: https://maps\.google\.com/\S+|<[^\W\d][^<>]*[\s\u3040-\u9fff][^<>]*>|"
    r"(?:POLL|UMFRAGE|PEILING|SONDAGE|ENCUESTA|ENQUETE|SONDAGGIO|ANKIETA|ΔΗΜΟΣΚΟΠΗΣΗ) ?:\n(?s:.*)"
    r")\.?"
)
# The line that stands for a picture or a file, above any caption.
_ATTACHED = re.compile(
    r"\A(?:[A-Z]{3}-\d{8}-WA\d+\.\w+ \(.*\)|<[^\W\d][^<>\n]* [^<>\n]*>|.{1,100}\.\w{2,4} \(\w+ "
    r"(?:attached|angehängt|bijgevoegd|joint|adjunto|anexado|allegato|załączony|\w*συν[αη]\w+)\))$",
    re.MULTILINE,
)
_EDITED = re.compile(
    r" ?<[^<>]{0,40}(?:edited|bearbeitet|bewerkt|modifi|edit[óa]|edytowan|επεξεργ)[^<>]{0,30}>$"
)
# iOS opens whatever it adds to a message with an invisible left-to-right mark.
_ADDED_BY_IOS = re.compile(r"(?s:\A[\u200e\u200f].*)|(?m:\u200e(?:<[^<>\n]*>|\w+(?: \w+){1,2})\Z)")


def is_whatsapp(opening: str) -> bool:
    """Not a diary with times, nor a statement that quotes a few messages."""
    lines = [each for each in opening.splitlines() if each.strip()]
    first = next((at for at, line in enumerate(lines) if _stamp_of(line)), len(lines))
    is_titled = first <= _TITLE_LINES and not any(
        each.rstrip()[-1] in ".:" for each in lines[:first]
    )
    if not (is_titled and lines[first:] and (stamp := _stamp_of(lines[first]))):
        return False
    entries = [line[found.end() :] for line in lines if (found := stamp.match(line))]
    senders = [found[1] for each in entries if (found := _sender_of(each))]
    # A group's history may open with many notices, but then its members write again and again.
    return len(senders) > 1 and (
        2 * len(senders) > len(entries) or 2 * len(set(senders)) <= len(senders)
    )


def read_whatsapp(lines: Iterable[str]) -> Iterator[Extract]:
    """Times stay as written, since a file need not show whether 3/10 is in March or October."""
    for stamp, entry in _entries(lines):
        if not (sender := _sender_of(entry)):
            continue
        text = entry[sender.end() :].strip().replace("\r\n", "\n")
        if stamp[0].lstrip(_MARKS)[0] == "[" or stamp[0].endswith(": "):
            text = _ADDED_BY_IOS.sub("", text)
        text = _ATTACHED.sub("", text.strip(_MARKS))
        text = (_EDITED.sub("", text) if text.endswith(">") else text).strip()
        if text and not _PLACEHOLDER.fullmatch(text):
            name = " ".join(sender[1].strip(_MARKS + "~ \u202f\xa0").split())
            yield Extract(
                text, (), Envelope(name, " ".join(stamp["time"].split()), None, stamp["day"])
            )


def _stamp_of(line: str) -> re.Pattern[str] | None:
    return next((each for each in _STAMPS if each.match(line)), None)


def _sender_of(entry: str) -> re.Match[str] | None:
    found = _SENDER.match(entry)
    return found if found and found[1].count(" ") < _LONGEST_NAME_WORDS else None


def _entries(lines: Iterable[str]) -> Iterator[tuple[re.Match[str], str]]:
    """Each time stamp, and all that follows it up to the next. A file has one style of stamp."""
    style, stamp, parts = None, None, list[str]()
    for line in lines:
        style = style or _stamp_of(line)
        if style and (found := style.match(line)):
            if stamp:
                yield stamp, "".join(parts)
            stamp, parts = found, [line[found.end() :]]
        elif stamp:
            parts.append(line)
    if stamp:
        yield stamp, "".join(parts)
