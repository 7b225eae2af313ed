"""A text as read, and where it came from."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from authorcli.errors import AuthorcliError
from authorcli.hashing import sha256

Cleaner: TypeAlias = Callable[[str], str]
_LETTER = re.compile(r"[^\W\d_]")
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
            raise AuthorcliError(f"{self.id} {state}; give a text to analyse, or leave it out.")
        return self


def hash_of_text(text: str) -> str:
    # JSON can spell half a surrogate pair, which UTF-8 cannot.
    return sha256(text.encode(errors="surrogatepass"))
