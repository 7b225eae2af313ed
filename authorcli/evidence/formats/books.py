"""EPUB, TEI, FictionBook and LaTeX, without what editors and publishers add."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import unquote

from authorcli.evidence.files import Extract, decode
from authorcli.evidence.formats.markup import Element, html_text, take_out
from authorcli.evidence.formats.packages import encrypted, open_package

_EPUB_FURNITURE = re.compile(r"toc|cover|title-?page|copyright|colophon|imprint|nav\b")
_TEI_PARTS = {
    "front matter": "teiHeader front back standOff facsimile",
    "notes": "note figDesc desc",
    "page headers": "fw",
    "deletions": "del",
    # The spelling on the page is the writer's, and the correction is the editor's.
    "editors' readings": "choice/corr choice/reg choice/expan app/rdg",
    "speakers' names": "speaker",
    "quoted text": "epigraph",
}
_FB2_PARTS = {
    "front matter": "description",
    "notes": "body[@name='notes'] body[@name='comments'] a[@type='note']",
    "quoted text": "epigraph cite",
}
_BLOCKS = ("p", "head", "l", "v", "ab", "item", "cell", "td", "salute", "signed", "dateline")
_LATEX_HEADINGS = ("part", "chapter", "section", "subsection", "subsubsection", "paragraph")
_LATEX_REFERENCES = ("cite", "citep", "citet", "parencite", "autocite", "textcite", "footcite")
_LATEX_LEFT_OUT = ("ref", "eqref", "autoref", "cref", "footnote", "includegraphics", "maketitle")
_LATEX_ENVIRONMENTS = {
    "quoted text": "quote|quotation|displayquote",
    "notes": "thebibliography|comment",
    "figures and code": "figure|table|tikzpicture|verbatim|lstlisting|minted",
}


def read_epub(name: str, content: bytes) -> Extract:
    """The chapters in the order of the book's spine."""
    from lxml import etree

    with open_package(name, content) as archive:
        container = etree.fromstring(archive.read("META-INF/container.xml"))
        path = container.find(".//{*}rootfile").get("full-path")
        package = etree.fromstring(archive.read(path))
        if "META-INF/rights.xml" in archive.namelist():
            raise encrypted(name)
        items = {each.get("id"): each for each in package.iter("{*}item")}
        furniture = {
            each.get("href")
            for each in package.iter("{*}reference")
            if _EPUB_FURNITURE.match(each.get("type", ""))
        }
        book, chapters = Extract(""), []
        for entry in package.iter("{*}itemref"):
            item = items[entry.get("idref")]
            href = item.get("href")
            inner = posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(href)))
            # To an HTML parser, XHTML's <title/> would open an element that never ends.
            source = re.sub(r"<(title|script|a)\b[^<>]*/>", "", decode(name, archive.read(inner)))
            page = html_text(name, source)
            book = replace(book, removed=book.removed + page.removed)
            is_furniture = href in furniture or _EPUB_FURNITURE.match(item.get("properties", ""))
            is_furniture = is_furniture or _EPUB_FURNITURE.match(posixpath.basename(href).lower())
            if is_furniture or entry.get("linear") == "no":
                book = book.noting("front matter", page.text)
            else:
                chapters.append(page.text)
    return replace(book, text="\n\n".join(chapters))


def read_tei(name: str, content: bytes) -> Extract:
    return _body_text(content, _TEI_PARTS)


def read_fb2(name: str, content: bytes) -> Extract:
    return _body_text(content, _FB2_PARTS)


def read_latex(name: str, content: bytes) -> Extract:
    from pylatexenc import latex2text, latexwalker
    from pylatexenc.macrospec import MacroSpec

    source, extract = decode(name, content), Extract("")
    source = re.sub(r"(?m)^[ \t]*%.*\n", "", source)
    source = source.split("\\begin{document}", 1)[-1].partition("\\end{document}")[0]
    for kind, names in _LATEX_ENVIRONMENTS.items():
        whole = re.compile(rf"(?s)\\begin\{{((?:{names})\*?)\}}(.*?)(?:\\end\{{\1\}}|\Z)")
        extract = extract.noting(kind, " ".join(each[2] for each in whole.finditer(source)))
        source = whole.sub("\n\n", source)
    syntax, wording = (
        latexwalker.get_default_latex_context_db(),
        latex2text.get_default_latex_context_db(),
    )
    arguments = [MacroSpec(each, "*[[{") for each in _LATEX_REFERENCES]
    syntax.add_context_category("authorcli", [*arguments, MacroSpec("href", "{{")], prepend=True)
    replacements = {
        **dict.fromkeys((*_LATEX_REFERENCES, *_LATEX_LEFT_OUT), "\0"),
        **dict.fromkeys(_LATEX_HEADINGS, "\n\n%(3)s\n\n"),
        "item": "\n\n",
        "href": "%(2)s",
    }
    macros = [latex2text.MacroTextSpec(*each) for each in replacements.items()]
    wording.add_context_category("authorcli", macros, prepend=True)
    converter = latex2text.LatexNodes2Text(wording, math_mode="remove")
    text = converter.latex_to_text(source, latex_context=syntax)
    # The space before a citation goes with it, so that "June [1]." becomes "June."
    return replace(extract, text=re.sub("[ \xa0]?\0", "", text))


def _body_text(content: bytes, parts: Mapping[str, str]) -> Extract:
    from lxml import etree

    root: Element = etree.fromstring(content.lstrip(), etree.XMLParser(remove_comments=True))
    etree.strip_elements(root, "{*}binary", etree.PI, with_tail=False)
    for element in root.iter("{*}*"):
        element.tag = element.tag.rpartition("}")[2]
    extract = take_out(
        {
            kind: [each for path in paths.split() for each in root.iterfind(f".//{path}")]
            for kind, paths in parts.items()
        }
    )
    # In the source, only elements end a line or a paragraph. These marks stand in for them.
    for element in root.iter(*_BLOCKS):
        element.text, element.tail = f"\u2029{element.text or ''}", f"\u2029{element.tail or ''}"
    for element in root.iter("lb", "pb", "cb"):
        element.text = "\u2028" if element.get("break") == "no" else " " * (element.tag == "lb")
    flowing = re.sub(r"[ \t\r\n]+", " ", "".join(root.itertext()))
    text = re.sub("-? ?\u2028 ?", "", flowing).replace("\u2029", "\n\n")
    return replace(extract, text=text)
