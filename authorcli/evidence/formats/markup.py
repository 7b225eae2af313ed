"""HTML and Markdown, and what all formats made of nested elements share."""

import html
import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from authorcli.evidence.files import Extract, decode
from authorcli.evidence.limits import MAX_HTML_DEPTH, too_deep
from authorcli.evidence.normalise import BLANK_LINE

Element: TypeAlias = Any
"""One of lxml's, which has no type stubs."""

_NOT_THE_WRITERS = {
    "quoted text": "//*[contains(@class, 'yahoo_quoted') or contains(@class, 'gmail_attr')]"
    " | //div[contains(@class, 'gmail_quote')][not(.//blockquote)]",
    "signature": "//*[contains(@class, 'gmail_signature') or contains(@class, 'moz-signature')"
    " or @id='Signature' or @id='ms-outlook-mobile-signature']",
    "page furniture": "//nav | //footer | //aside | //noscript | //template | //*[@hidden]",
    "pronunciation glosses": "//rt | //rp",
}
# Gmail indents the writer's own text with a blockquote that has no border.
_QUOTATIONS = "//blockquote[not(contains(translate(@style, ' ', ''), 'border:none;padding:0'))]"
# Bullets and columns are layout, so these become plain paragraphs.
_PARAGRAPHS = ("li", "td", "th", "dd", "dt", "caption")
_CONTAINERS = ("table", "tr", "ul", "ol")
_FRONT_MATTER = re.compile(r"\A\ufeff?---\r?\n\w+:.*?\n---\s*\n", re.DOTALL)
_SURE_TAG = re.compile(r"</(?:p|div|span|a|b|i|u|em|strong|li|td|blockquote)>|<br ?/?>", re.I)
_NOT_A_TAG = re.compile(
    r"""<(?!!|/?(?:[a-z]|h\d|br|hr|em|ul|ol|li|t[dhr]|div|img|pre|su[bp]|span|code|font|html|body"""
    r"""|head|meta|table|tbody|style|script|strong|blockquote|\w+:\w+)"""
    r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s<>]+))*\s*/?>)""",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&(?:[A-Za-z]\w+|#\d+|#[xX][0-9A-Fa-f]+);")


def read_html(name: str, content: bytes) -> Extract:
    return html_text(name, decode(name, content))


def read_markdown(name: str, content: bytes) -> Extract:
    from markdown_it import MarkdownIt

    source = Extract(decode(name, content).removeprefix("\ufeff"))
    source = source.cut_to(_FRONT_MATTER.sub("", source.text), "front matter")
    # Past its own limit on nesting, markdown-it would silently drop text.
    markdown = MarkdownIt("commonmark", {"maxNesting": MAX_HTML_DEPTH + 1, "breaks": True})
    page = html_text(name, markdown.enable(["table", "strikethrough"]).render(source.text))
    return Extract(page.text, source.removed + page.removed)


def cell_text(name: str, cell: str) -> Extract:
    """Exports from forums and mail systems often leave HTML in their cells, beside plain "a<b"."""
    if "<" in cell and _SURE_TAG.search(cell):
        return html_text(name, BLANK_LINE.sub("<p>", _NOT_A_TAG.sub("&lt;", cell)), is_mail=True)
    return Extract(_ENTITY.sub(lambda entity: html.unescape(entity[0]), cell))


def html_text(name: str, page: str, is_mail: bool = False) -> Extract:
    """Mail programs make a `div` of each line; pages make one of each paragraph."""
    from inscriptis.css_profiles import CSS_PROFILES
    from inscriptis.html_engine import Inscriptis
    from inscriptis.model.config import ParserConfig
    from lxml import html

    parser = html.HTMLParser(encoding="utf-8", huge_tree=True)
    source = page.removeprefix("\ufeff").encode(errors="replace")
    tree = html.document_fromstring(source + b"<p></p>", parser)
    level, depth = [tree], 0
    while level := [child for element in level for child in element]:
        if (depth := depth + 1) >= MAX_HTML_DEPTH:
            raise too_deep(name)
    extract = take_out({kind: tree.xpath(path) for kind, path in _NOT_THE_WRITERS.items()})
    # Marked as in plain mail, a quotation takes the "Sam wrote:" above it away with it.
    for element in tree.xpath(f"{_QUOTATIONS}[not(ancestor::blockquote)]"):
        quoted = " ".join(" ".join(element.itertext()).split())
        element.clear(keep_tail=True)
        element.tag, element.text = "p", f">>{quoted}" * bool(quoted)
    for element in tree.iter(*_PARAGRAPHS, *_CONTAINERS, "div"):
        element.tag = "p" if element.tag in _PARAGRAPHS or not is_mail else "div"
    config = ParserConfig(css=CSS_PROFILES["strict"])
    return Extract(Inscriptis(tree, config).get_text(), extract.removed)


def take_out(parts: Mapping[str, Iterable[Element]]) -> Extract:
    """Empty the elements of each kind. The result has no text, only the record of theirs."""
    extract = Extract("")
    for kind, elements in parts.items():
        gone = []
        # Innermost first, so that nested ones are counted once.
        for element in reversed(list(elements)):
            gone.append("".join(element.itertext()))
            element.clear(keep_tail=True)
        extract = extract.noting(kind, " ".join(gone))
    return extract


def paragraphs_of(elements: Iterable[Element]) -> list[str]:
    """Their texts. One inside another, as a text box is, comes after the one that holds it."""
    texts = []
    for element in reversed(list(elements)):
        texts.append("".join(element.itertext()))
        element.clear(keep_tail=True)
    return texts[::-1]
