"""Undo what software did to a text, leaving what its writer did."""

import re
import unicodedata

NORMALISATION_VERSION = 1
"""Recorded in models; raise it whenever `normalise` changes its output."""

# Joiners (U+200C, U+200D) stay: Persian and the Indic scripts spell with them.
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|"  # A terminal's colour codes.
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u180e\u200b\u200e\u200f"
    "\u202a-\u202e\u2060-\u2064\u2066-\u2069\ud800-\udfff\ufe0e\ufe0f\ufeff\ufffe\uffff]"
)
_TYPOGRAPHY = {
    **dict.fromkeys("‘’‚‛", "'"),
    **dict.fromkeys("“”„‟", '"'),
    **dict.fromkeys("\u2010\u2011", "-"),
    **{glyph: unicodedata.normalize("NFKC", glyph) for glyph in "…ﬀﬁﬂﬃﬄﬅﬆĳĲ"},
    "\u2029": "\n\n",
}
_TYPOGRAPHIC = re.compile(f"[{''.join(_TYPOGRAPHY)}]")
_LINE_END = re.compile(r"\r\r?\n|\r")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")


def normalise_lines(text: str) -> str:
    """For tokenized text: lines and tokens stay as they are."""
    return "\n".join(_tidy(_visible(text).split("\n")))


def normalise(text: str) -> str:
    """One paragraph per line, with plain quotes and single spaces between words.

    Only a blank line ends a paragraph, so that re-wrapping a text cannot change its result.
    """
    plain = _TYPOGRAPHIC.sub(lambda match: _TYPOGRAPHY[match[0]], _visible(text))
    return "\n".join(_tidy(_BLANK_LINE.split(plain)))


def _visible(text: str) -> str:
    return _LINE_END.sub("\n", _INVISIBLE.sub("", text))


def _tidy(blocks: list[str]) -> list[str]:
    spaced = (" ".join(block.split()) for block in blocks)
    return [unicodedata.normalize("NFC", block) for block in spaced if block]
