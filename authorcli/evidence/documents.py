"""A text as read, and where it came from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from authorcli.errors import AuthorcliError, some_of
from authorcli.evidence.files import Envelope, Extract
from authorcli.evidence.folders import Skip
from authorcli.evidence.language import UNDETERMINED, detect
from authorcli.evidence.normalise import (
    normalise,
    normalise_lines,
    plain_line_ends,
    visible,
    with_typography,
    without_edition,
    without_mojibake,
)
from authorcli.evidence.own_words import own_words
from authorcli.records import Notice, Removal, summed
from authorcli.runtime.hashing import sha256

_LETTER = re.compile(r"[^\W\d_]")
_IDEOGRAPHS, _UNSPACED = "\u3040-\u9fff", "\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff"
_WORD = re.compile(rf"[{_IDEOGRAPHS}]|[{_UNSPACED}]{{1,4}}|\w[^\s{_IDEOGRAPHS}{_UNSPACED}]*")
_NO_ENVELOPE = Envelope()


@dataclass(frozen=True, slots=True)
class Document:
    id: str
    text: str
    """Normalised."""
    sha256: str
    """Of the file's or the mail's bytes, or of a row's or a chat message's text in UTF-8."""
    author: str | None = None
    work: str | None = None
    format: str = "text"
    removed: tuple[Removal, ...] = ()
    envelope: Envelope | None = None
    """Of a message."""
    parts: tuple[str, ...] = ()
    """The ids of the texts that this one was joined from."""
    notes: tuple[Notice, ...] = ()
    """From the case checks that changed it."""

    @property
    def has_words(self) -> bool:
        return _LETTER.search(self.text) is not None

    @property
    def word_count(self) -> int:
        return count_words(self.text)

    @property
    def is_mostly_removed(self) -> bool:
        return bool(self.removed) and sum(each.words for each in self._cuts) > self.word_count

    @property
    def _cuts(self) -> list[Removal]:
        """A mail's headers are no part of its text, however long they are."""
        return [each for each in self.removed if each.words and each.kind != "mail headers"]

    @property
    def warnings(self) -> tuple[Notice, ...]:
        if not self.is_mostly_removed:
            return self.notes
        kinds = ", ".join(dict.fromkeys(each.kind for each in self._cuts))
        message = (
            f"Most of the file was left out ({kinds}), and {self.word_count:,} words remain; "
            "`authorcli inspect --text` shows them."
        )
        return (*self.notes, Notice("mostly-removed", message))

    def require_words(self) -> "Document":
        if not self.has_words:
            state = "has no words" if self.text else "is empty"
            if kinds := ", ".join(dict.fromkeys(each.kind for each in self.removed)):
                state = f"has no words of its own, only {kinds}"
            raise AuthorcliError(f"{self.id} {state}; give a text to analyse, or leave it out.")
        return self


@dataclass(frozen=True)
class Reading:
    """How texts are found and cleaned, and who is told of a file that is passed over."""

    keep_typography: bool = False
    keep_edition: bool = False
    """Leaves quotation marks and dashes in the style that they were written in."""
    tokenized: bool = False
    text_column: str | None = None
    author_column: str | None = None
    skip: Skip | None = None
    language: str | None = None
    """The user's word for it, which is not checked against the texts."""

    def foreign_text(self, document: Document, language: str) -> Notice | None:
        """A warning if the document is not in the language that it will be compared in."""
        if language == UNDETERMINED:
            return None
        if (found := self.language or detect(document.text, [language])) == language:
            return None
        message = f"The text is in '{found}', but the known texts are in '{language}'."
        return Notice("other-language", message)

    def document(self, name: str, digest: str, kind: str, extract: Extract) -> Document:
        if self.tokenized:
            return Document(name, normalise_lines(extract.text), digest, format=kind)
        lines = plain_line_ends if self.keep_typography else visible
        if (text := lines(without_mojibake(extract.text))) != extract.text:
            extract = replace(extract, text=text)
        if "\f" in text:
            from authorcli.evidence.pages import without_running_lines

            extract = extract.cut_to(without_running_lines(text), "page headers")
        own = own_words(extract)
        text = (with_typography if self.keep_typography else normalise)(own.text)
        sender, _, _, work, *_ = own.envelope or _NO_ENVELOPE
        return Document(
            name, self.levelled(text), digest, sender, work, kind, own.removed, own.envelope
        )

    def levelled(self, text: str) -> str:
        return text if self.keep_edition or self.keep_typography else without_edition(text)


DEFAULT_READING = Reading()


def count_words(text: str) -> int:
    """In scripts without spaces, an ideograph or about four letters count as a word."""
    return len(_WORD.findall(text))


def text_sha256(text: str) -> str:
    # JSON can spell half a surrogate pair, which UTF-8 cannot.
    return sha256(text.encode(errors="surrogatepass"))


def joined(documents: Sequence[Document], name: str | None = None) -> Document:
    """One writer's texts as one, each starting a paragraph."""
    first = documents[0]
    if len(documents) == 1 and not name:
        return first
    return replace(
        first,
        id=name or f"{first.id} and {len(documents) - 1} more",
        text="\n".join(each.text for each in documents if each.text),
        sha256=sha256("\n".join(each.sha256 for each in documents)),
        removed=summed(each for one in documents for each in one.removed),
        envelope=None,
        notes=next((each.notes for each in documents if each.notes), ()),
        parts=tuple(each.id for each in documents),
    )


def naming(code: str, message: str, documents: Sequence[Document]) -> tuple[Notice, ...]:
    """A warning about some texts, if there are any."""
    named = some_of([each.id for each in documents])
    return (Notice(code, f"{message}: {named}."),) if documents else ()
