"""Word, OpenDocument and RTF files. Only the visible body is the writer's running text."""

import re
from collections.abc import Iterator

from authorcli.evidence.files import Extract
from authorcli.evidence.formats.markup import Element, paragraphs_of, take_out
from authorcli.evidence.formats.packages import WORD_BODY, encrypted, open_package
from authorcli.evidence.limits import MAX_TEXT_BYTES

_WORD_PARTS = {
    "page headers": r"word/(header|footer)\d*\.xml",
    "notes": r"word/(footnotes|endnotes)\.xml",
    "comments": r"word/comments\.xml",
}
_WORD_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Word stores a text box twice, and keeps moved text at its old place too.
_WORD_DOUBLES = ("{*}Fallback", "{*}moveFrom", "{*}rt", "{*}pPrChange", "{*}rPrChange")
_QUOTATION_STYLE = re.compile(r"(intense ?|block ?)?quot(e|ations?)", re.IGNORECASE)
_ODT_PARTS = {
    "notes": ["note"],
    "comments": ["annotation"],
    "tracked deletions": ["tracked-changes"],
    "descriptions of pictures": ["title", "desc"],
    "hidden text": ["hidden-text", "ruby-text"],
    "table of contents": ["table-of-content"],
}
_ODT_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_RTF_LAYOUT = {"par": "\\par\\par ", "cell": "\\par\\par ", "page": " "}
_RTF_UNSEEN = {"v": "hidden text", "deleted": "tracked deletions"}
_DOC_FIELD = re.compile(
    r'\bHYPERLINK (\\l )?"[^"]*"( \\\w "[^"]*")* ?|\b(PAGE|NOTE)?REF _\w+( \\\w)* ?'
)


def read_docx(name: str, content: bytes) -> Extract:
    from lxml import etree

    with open_package(name, content) as archive:
        parts = {each: archive.read(each) for each in archive.namelist() if each.endswith(".xml")}
    body = etree.fromstring(parts[next(filter(WORD_BODY.fullmatch, parts))])
    styles = etree.fromstring(parts.get("word/styles.xml", b"<styles/>")).findall("{*}style")
    hidden = {_attribute(each, "styleId") for each in styles if _vanishes(each)}
    quoting = {
        _attribute(each, "styleId")
        for each in styles
        if _QUOTATION_STYLE.fullmatch(_attribute(each.find("{*}name"), "val"))
    } | {"Quote", "IntenseQuote"}
    etree.strip_elements(body, *_WORD_DOUBLES)
    for element in body.iter():
        tag = str(element.tag).rpartition("}")[2]
        element.tail = None
        element.text = element.text if tag in ("t", "delText") else _WORD_CHARACTERS.get(tag)
    paragraphs = list(body.iter("{*}p"))
    quoted = [each for each in paragraphs if _word_style(each, "p") in quoting]
    is_drop_cap = [
        _attribute(each.find("{*}pPr/{*}framePr"), "dropCap") in ("drop", "margin")
        for each in paragraphs
    ]
    unseen = (
        each for each in body.iter("{*}r") if _vanishes(each) or _word_style(each, "r") in hidden
    )
    extract = take_out(
        {
            "tracked deletions": body.iter("{*}delText"),
            "hidden text": unseen,
            # A writer who sets every paragraph in that style just likes the look of it.
            "quoted text": quoted if len(quoted) < len(paragraphs) else [],
        }
    )
    for kind, pattern in _WORD_PARTS.items():
        trees = (etree.fromstring(each) for part, each in parts.items() if re.match(pattern, part))
        texts = (text for tree in trees for text in paragraphs_of(tree.iter("{*}p")))
        extract = extract.noting(kind, " ".join(texts))
    ended = zip(paragraphs_of(paragraphs), is_drop_cap, strict=True)
    return Extract("".join(text + "\n\n" * (not joins) for text, joins in ended), extract.removed)


def read_odt(name: str, content: bytes) -> Extract:
    from lxml import etree

    with open_package(name, content) as archive:
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise encrypted(name)
        root = etree.fromstring(archive.read("content.xml"))
    styles = {_attribute(each, "name"): each for each in root.iterfind("{*}automatic-styles/*")}
    body = root.find("{*}body")
    for tag, character in _ODT_CHARACTERS.items():
        for element in body.iter(f"{{*}}{tag}"):
            element.text = character
    etree.strip_elements(body, "{*}binary-data", with_tail=False)
    paragraphs, hidden, quoted = list(body.iter("{*}p", "{*}h")), [], []
    for element in body.iter("{*}p", "{*}span"):
        own = styles.get(style := _attribute(element, "style-name"))
        if own is not None and _attribute(own.find("{*}text-properties"), "display") == "none":
            hidden.append(element)
        elif _QUOTATION_STYLE.fullmatch(_attribute(own, "parent-style-name") or style):
            quoted.append(element)
    parts = {
        kind: list(body.iter(*(f"{{*}}{tag}" for tag in tags))) for kind, tags in _ODT_PARTS.items()
    }
    # A field that shows the document's own title has the same tag as a picture's.
    pictures = parts["descriptions of pictures"]
    pictures[:] = [each for each in pictures if "svg" in each.tag]
    parts["hidden text"] += hidden
    extract = take_out(parts | {"quoted text": quoted if len(quoted) < len(paragraphs) else []})
    return Extract("\n\n".join(paragraphs_of(body.iter("{*}p", "{*}h"))), extract.removed)


def read_doc(name: str, content: bytes) -> Extract:
    """legacy-doc gives a paragraph on each line, with the codes of any links."""
    from legacy_doc import ExtractionOptions, extract_text

    options = ExtractionOptions(max_file_bytes=MAX_TEXT_BYTES, max_text_bytes=MAX_TEXT_BYTES)
    text = extract_text(content, options=options).text
    return Extract(_DOC_FIELD.sub("", text).replace("\n", "\n\n"))


def read_rtf(name: str, content: bytes) -> Extract:
    from striprtf.striprtf import rtf_to_text

    # striprtf applies the file's code page only to bytes that are written as escapes.
    escaped = re.sub(rb"[\x80-\xff]", lambda byte: b"\\'%02x" % byte[0][0], content).decode()
    extract, seen = Extract(""), list[str]()
    unseen: dict[str, list[str]] = {kind: [] for kind in _RTF_UNSEEN.values()}
    for kind, token in _rtf_tokens(escaped):
        (unseen[kind] if kind else seen).append(token)
    for kind, tokens in unseen.items():
        extract = extract.noting(kind, "".join(each for each in tokens if each[0] != "\\"))
    # striprtf ends a paragraph as it ends a line, and writes out each link's address.
    source = re.sub(
        r"\\\\|\\(par|cell|page)(?![a-z]) ?|\\\r?\n",
        lambda word: word[0] if word[0] == "\\\\" else _RTF_LAYOUT.get(word[1], "\n\\line "),
        "".join(seen),
    ).replace("HYPERLINK", "")
    text: str = rtf_to_text(source, errors="replace")  # type: ignore[no-untyped-call]
    # Characters beyond the basic plane arrive as pairs of surrogates.
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return Extract(whole, extract.removed)


def _rtf_tokens(source: str) -> Iterator[tuple[str | None, str]]:
    """Each piece of the source, with the reason why it is not seen, if any."""
    reasons: list[str | None] = [None]
    for token in re.finditer(r"(?s)\\([a-z]+)(-?\d+)? ?|\\'..|\\.|[{}]|[^\\{}]+", source):
        word, reason = token[1], reasons[-1]
        if token[0] == "{":
            reasons.append(reason)
        elif token[0] == "}":
            reasons = reasons[:-1] or [None]
        elif word == "plain" or (token[2] == "0" and reason == _RTF_UNSEEN.get(word, "")):
            reasons[-1] = None
        elif word in _RTF_UNSEEN and token[2] != "0":
            reasons[-1] = _RTF_UNSEEN[word]
        is_structure = token[0] in "{}" or word in ("par", "f", "uc")
        # Without its space, a control word would run into the next visible letters.
        yield None if is_structure else reasons[-1], token[0].rstrip() + " " if word else token[0]


def _attribute(element: Element | None, name: str) -> str:
    """In any namespace, since Word's strict format has its own."""
    pairs = () if element is None else element.items()
    return next((str(value) for key, value in pairs if key.rpartition("}")[2] == name), "")


def _word_style(element: Element, kind: str) -> str:
    return _attribute(element.find(f"{{*}}{kind}Pr/{{*}}{kind}Style"), "val")


def _vanishes(element: Element) -> bool:
    switch = element.find("{*}rPr/{*}vanish")
    return switch is not None and _attribute(switch, "val") not in ("0", "false", "off")
