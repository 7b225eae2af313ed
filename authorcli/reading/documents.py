"""A text as read, and where it came from."""

import re
from dataclasses import dataclass

from authorcli.errors import AuthorcliError
from authorcli.hashing import sha256
from authorcli.reading.extract import Extract
from authorcli.reading.folders import Skip
from authorcli.reading.formats.markup import html_text
from authorcli.reading.normalise import (
    BLANK_LINE,
    normalise,
    normalise_lines,
    plain_line_ends,
    visible,
    with_typography,
)
from authorcli.reading.own_words import own_words
from authorcli.records import Removal

_LETTER = re.compile(r"[^\W\d_]")
_HTML = re.compile(r"</(?:p|div|span|a|b|i|u|em|strong|li|td)>|<br ?/?>", re.IGNORECASE)
_WORD = re.compile(r"[\u3040-\u9fff]|\w[^\s\u3040-\u9fff]*")


@dataclass(frozen=True)
class Document:
    id: str
    text: str
    """Normalised."""
    sha256: str
    """Of the file's bytes, or of a table row's text in UTF-8."""
    author: str | None = None
    work: str | None = None
    format: str = "text"
    removed: tuple[Removal, ...] = ()

    @property
    def has_words(self) -> bool:
        return _LETTER.search(self.text) is not None

    @property
    def word_count(self) -> int:
        """An ideograph counts as a word, since its script has no spaces."""
        return len(_WORD.findall(self.text))

    def require_words(self) -> "Document":
        if not self.has_words:
            state = "has no words" if self.text else "is empty"
            if kinds := ", ".join(dict.fromkeys(each.kind for each in self.removed)):
                state = f"has no words of its own, only {kinds}"
            raise AuthorcliError(f"{self.id} {state}; give a text to analyse, or leave it out.")
        return self


@dataclass(frozen=True)
class Reading:
    """How texts are cleaned, and who is told of a file that is passed over."""

    keep_typography: bool = False
    tokenized: bool = False
    skip: Skip | None = None

    def document(self, name: str, digest: str, kind: str, extract: Extract) -> Document:
        if self.tokenized:
            return Document(name, normalise_lines(extract.text), digest, format=kind)
        lines = plain_line_ends if self.keep_typography else visible
        own = own_words(Extract(lines(extract.text), extract.removed))
        text = (with_typography if self.keep_typography else normalise)(own.text)
        return Document(name, text, digest, format=kind, removed=own.removed)

    def row(self, name: str, text: str) -> Document:
        """Exports from forums and mail systems often leave HTML in their cells."""
        extract = (
            html_text(name, BLANK_LINE.sub("<p>", text), is_mail=True)
            if _HTML.search(text)
            else Extract(text)
        )
        # JSON can spell half a surrogate pair, which UTF-8 cannot.
        return self.document(name, sha256(text.encode(errors="surrogatepass")), "row", extract)


DEFAULT_READING = Reading()
