"""HTML and Markdown."""

import re

from authorcli.reading.extract import Extract
from authorcli.reading.files import decode
from authorcli.reading.limits import MAX_HTML_DEPTH, too_deep

_NOT_THE_AUTHORS = {
    "quoted text": "//blockquote | //*[contains(@class, 'gmail_quote')]"
    " | //*[contains(@class, 'yahoo_quoted')] | //*[contains(@class, 'moz-cite-prefix')]",
    "signature": "//*[contains(@class, 'gmail_signature') or contains(@class, 'moz-signature')"
    " or @id='Signature']",
    "page furniture": "//nav | //footer | //aside | //noscript | //template | //*[@hidden]",
}
# Bullets and columns are layout, so these become plain paragraphs.
_PARAGRAPHS = ("li", "td", "th", "dd", "dt", "caption")
_CONTAINERS = ("table", "tr", "ul", "ol")
_FRONT_MATTER = re.compile(r"\A\ufeff?---\r?\n\w+:.*?\n---\s*\n", re.DOTALL)


def read_html(name: str, content: bytes) -> Extract:
    return html_text(name, decode(name, content))


def read_markdown(name: str, content: bytes) -> Extract:
    from markdown_it import MarkdownIt

    source = Extract(decode(name, content).removeprefix("\ufeff"))
    source = source.cut_to(_FRONT_MATTER.sub("", source.text), "front matter")
    # Past its own limit on nesting, markdown-it would silently drop text.
    markdown = MarkdownIt("commonmark", {"maxNesting": MAX_HTML_DEPTH + 1})
    page = html_text(name, markdown.enable(["table", "strikethrough"]).render(source.text))
    return Extract(page.text, source.removed + page.removed)


def html_text(name: str, page: str, is_mail: bool = False) -> Extract:
    """Mail programs make a `div` of each line; pages make one of each paragraph."""
    from inscriptis.css_profiles import CSS_PROFILES
    from inscriptis.html_engine import Inscriptis
    from inscriptis.model.config import ParserConfig
    from lxml import html

    parser = html.HTMLParser(encoding="utf-8", huge_tree=True)
    source = page.removeprefix("\ufeff").encode(errors="replace")
    tree, extract = html.document_fromstring(source + b"<p></p>", parser), Extract("")
    level = [tree]
    for _ in range(MAX_HTML_DEPTH):
        level = [child for element in level for child in element]
    if level:
        raise too_deep(name)
    for kind, selector in _NOT_THE_AUTHORS.items():
        gone = []
        # Innermost first, so that nested quotations are counted once.
        for element in reversed(tree.xpath(selector)):
            gone.append(" ".join(element.itertext()))
            element.clear(keep_tail=True)
        extract = extract.noting(kind, " ".join(gone))
    for element in tree.iter(*_PARAGRAPHS, *_CONTAINERS, "div"):
        element.tag = "p" if element.tag in _PARAGRAPHS or not is_mail else "div"
    config = ParserConfig(css=CSS_PROFILES["strict"])
    return Extract(Inscriptis(tree, config).get_text(), extract.removed)
