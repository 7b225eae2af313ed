"""Undo what software did to a text, leaving what its writer did."""

import re
import unicodedata

NORMALISATION_VERSION = 2
"""Recorded in models; raise it whenever a file would be read as another text."""

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
# Joiners (U+200C, U+200D) stay: Persian and the Indic scripts spell with them.
_INVISIBLE = re.compile(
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
_LINE_END = re.compile(r"\r(?:\r?\n)?")
_NOT_CHARACTERS = re.compile("^\ufeff|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff]")
# Programs wrap after a hyphen or dash as well as at a space. "Pre- and post-war" keeps its space.
_WRAPPED_AT_DASH = re.compile(r"\n(?:(?<=\w[-—–/]\n)|(?<=\w--\n))[^\S\n]*(?!(?:and|or)\s)(?=\w)")
BLANK_LINE = re.compile(r"\n[^\S\n]*\n")


def normalise_lines(text: str) -> str:
    """For tokenized text: lines and tokens stay as they are."""
    return "\n".join(_tidy(visible(text).split("\n")))


def normalise(text: str) -> str:
    """One paragraph per line, with plain quotes and single spaces between words.

    Only a blank line ends a paragraph, so that re-wrapping a text cannot change its result.
    """
    plain = _TYPOGRAPHIC.sub(lambda match: _TYPOGRAPHY[match[0]], visible(text))
    return "\n".join(_tidy(BLANK_LINE.split(_WRAPPED_AT_DASH.sub("", plain))))


def with_typography(text: str) -> str:
    """Every character and line break stays, except that white space is still collapsed."""
    lines = (" ".join(line.split()) for line in _NOT_CHARACTERS.sub("", text).split("\n"))
    return "\n".join(filter(None, lines))


def plain_line_ends(text: str) -> str:
    return _LINE_END.sub("\n", text)


def visible(text: str) -> str:
    return plain_line_ends(_INVISIBLE.sub("", _COLOUR_CODE.sub("", text)))


def _tidy(blocks: list[str]) -> list[str]:
    spaced = (" ".join(block.split()) for block in blocks)
    return [unicodedata.normalize("NFC", block) for block in spaced if block]
