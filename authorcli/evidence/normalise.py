"""Undo what software did to a text, leaving what its writer did."""

import re
import unicodedata
from itertools import pairwise

import numpy as np

NORMALISATION_VERSION = 3
"""Recorded in models. Those of version 2 were trained without `without_edition`."""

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
SENTENCE_END = re.compile(r"[.!?:;…。！？][\"'”’»)\]]*$")
_RAGGED = 0.25
"""How far from the usual width the lines of wrapped text end, when typed or set proportionally."""

# French sets a space inside its guillemets.
_QUOTATION_MARKS = re.compile(r"(?:(?<!\S)[«‹] | [»›](?!\w)|``|[\"'«»‹›])+")
_NOT_AN_APOSTROPHE = re.compile(
    r"'(?:(?<!\w')(?!(?:[tT]is|[tT]was|em|cause|til|[nst]|\d\ds)\b)"
    r"|(?<=\w')(?<![sσμνπτθ]')(?<!in'|po')(?!\w))"
)
_DASH = re.compile(r"(?:[—―‒]|-{2,}|-(?<!\S-)(?!\S)|–(?:(?<!\d–)|(?!\d)))+")
_MOJIBAKE = re.compile("[Â-ÅÎ-Ñâð][^\x00-\x7f]")


def normalise_lines(text: str) -> str:
    """For tokenized text: lines and tokens stay as they are."""
    return "\n".join(_tidy(visible(text).split("\n")))


def normalise(text: str) -> str:
    """One paragraph per line, with plain quotes and single spaces between words."""
    plain = _TYPOGRAPHIC.sub(lambda match: _TYPOGRAPHY[match[0]], visible(text))
    return "\n".join(_tidy(_paragraphs(plain) if "\n" in plain else [plain]))


def without_edition(text: str) -> str:
    """One style of quotation mark and one of dash, since a publisher chooses those.

    Every mark first becomes the same one, so that the original style cannot show through.
    """
    if _QUOTATION_MARKS.search(text):
        text = _NOT_AN_APOSTROPHE.sub('"', _QUOTATION_MARKS.sub("'", text))
    if (levelled := _DASH.sub(" -- ", text)) == text:
        return text
    return "\n".join(" ".join(each.split()) for each in levelled.split("\n"))


def with_typography(text: str) -> str:
    """Every character and line break stays, except that white space is still collapsed."""
    lines = (" ".join(line.split()) for line in _NOT_CHARACTERS.sub("", text).split("\n"))
    return "\n".join(filter(None, lines))


def plain_line_ends(text: str) -> str:
    return _LINE_END.sub("\n", text)


def without_mojibake(text: str) -> str:
    """Undo UTF-8 that some program read as Windows-1252, as in "cafÃ©"."""
    if not _MOJIBAKE.search(text):  # ftfy takes a tenth of a second to import.
        return text
    from ftfy import fix_encoding

    return "\n".join(map(fix_encoding, text.split("\n")))


def visible(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    return plain_line_ends(_INVISIBLE.sub("", _COLOUR_CODE.sub("", text)))


def _paragraphs(text: str) -> list[str]:
    """A blank line ends a paragraph, and so does any line break that is not mere wrapping."""
    stripped = (map(str.strip, each.split("\n")) for each in BLANK_LINE.split(text))
    blocks = [block for lines in stripped if (block := list(filter(None, lines)))]
    breaks = [pair for block in blocks for pair in pairwise(block)]
    width = _wrap_width(breaks, blocks) if breaks else None
    parts = []
    for block in blocks:
        is_prose = SENTENCE_END.search(block[-1][-5:])
        for line, following in pairwise(block):
            is_full = width and _is_full(line, following, width)
            is_greeting = line.endswith(",") and line.count(" ") < 3
            runs_on = is_prose and following[0].islower() and not SENTENCE_END.search(line[-5:])
            parts += [line, "\n" if is_full or (runs_on and not is_greeting) else "\n\n"]
        parts += [block[-1], "\n\n"]
    return _WRAPPED_AT_DASH.sub("", "".join(parts)).split("\n\n")


def _wrap_width(breaks: list[tuple[str, str]], blocks: list[list[str]]) -> int | None:
    """`None` unless the lines keep to one width, and those that reach it stop in mid-sentence."""
    lengths = np.sort([len(line) for block in blocks for line in block if " " in line] or [1])
    characters = np.cumsum(lengths)
    width = int(lengths[np.searchsorted(characters, characters[-1] / 2)])
    if lengths[lengths > (1 + _RAGGED) * width].sum() > _RAGGED * characters[-1]:
        return None
    ends = [not SENTENCE_END.search(a[-5:]) for a, b in breaks if _is_full(a, b, width)]
    # Where blank lines part the paragraphs, lines that are all full need no further sign.
    is_evident = len(ends) == len(breaks) and len(blocks) > 1
    return width if is_evident or 0 < len(ends) <= 2 * sum(ends) else None


def _is_full(line: str, following: str, width: int) -> bool:
    """Whether the next word would not have fitted on the line."""
    return len(line) + 1 + len(following.partition(" ")[0]) > (1 - _RAGGED) * width


def _tidy(blocks: list[str]) -> list[str]:
    spaced = (" ".join(block.split()) for block in blocks)
    return [unicodedata.normalize("NFC", block) for block in spaced if block]
