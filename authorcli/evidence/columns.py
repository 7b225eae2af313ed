"""Which of a table's columns hold the text, its writer, its time and so on."""

import re
from collections.abc import Sequence
from functools import lru_cache

from authorcli.errors import AuthorcliError

_HEADINGS = {
    "text": (
        "text",
        "(message |msg |mail |email |full |raw |post |comment )?(text|body|contents?)|texte?|tekst|"
        "texto|testo|treść|κείμενο|inhalt|inhoud|contenu|contenido|conteúdo|contenuto",
        "messages?|msg|sms|nachricht|bericht|mensaje|mensagem|messaggio|wiadomość|μήνυμα",
        "post|tweet|comment|review|essay|utterance",
    ),
    "author": (
        "author",
        "(author|writer|sender|from|speaker|poster|user|screen|nick)( ?name)?|autor(in|a|e)?|"
        "(sent|posted|written) by|auteur|verfasser|absender|afzender|expéditeur|rem[ie]tente|"
        "mittente|nadawca|αποστολέας|συγγραφέας|συντάκτης|von|van|de|da|od|από",
        "(author|sender|from|user) ?(id|e ?mail|address|number|user)|account|handle|participant|"
        "student|benutzer|gebruiker|utilisateur|usuario|usuário|utente|użytkownik|χρήστης",
        "(display |contact |full )?name|who|by|person|naam|nom|nombre|nome|imię|όνομα",
    ),
    "id": ("id",),
    "work": ("work", "thread( ?id)?"),
    "time": ("date( ?time)?|timestamp|datum|fecha|data|ημερομηνία", "time|sent|created( at)?"),
}
"""For each role, the headings that name it, from the surest down."""
NO_COLUMN = "none"


@lru_cache(64)
def find_columns(
    name: str, headings: tuple[str, ...], text_column: str | None, author_column: str | None
) -> dict[str, int]:
    """The place of each role that has a column. The user's choice is a heading or a number."""
    plain, columns = list(map(_plain, headings)), {}
    for role, patterns in _HEADINGS.items():
        chosen = {"text": text_column, "author": author_column}.get(role)
        if chosen and chosen.isdecimal() and _plain(chosen) not in plain:
            columns[role] = int(chosen) - 1
        elif chosen != NO_COLUMN:
            wanted = [re.escape(_plain(chosen))] if chosen else patterns
            free = [each if at not in columns.values() else "" for at, each in enumerate(plain)]
            if found := _matching(free, wanted):
                if len(found) > 1 and role in ("text", "author"):
                    raise AuthorcliError(
                        f"{name} has two columns that may hold the {role}, '{headings[found[0]]}' "
                        f"and '{headings[found[1]]}'; choose one with --{role}-column."
                    )
                columns[role] = found[0]
    return columns


def _matching(headings: Sequence[str], patterns: Sequence[str]) -> list[int]:
    for pattern in patterns:
        if found := [at for at, each in enumerate(headings) if re.fullmatch(pattern, each)]:
            return found
    return []


def _plain(heading: str) -> str:
    return " ".join(re.split(r"[\s_.:-]+", heading.lower())).strip()
