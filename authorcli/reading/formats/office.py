"""Word, OpenDocument and RTF files. Only the body is the author's running text."""

import io
import re
import zipfile

from authorcli.errors import AuthorcliError
from authorcli.reading.extract import Extract
from authorcli.reading.limits import MAX_UNPACKED_BYTES, too_large

_WORD_PARTS = {
    "page headers": r"word/(header|footer)\d*\.xml",
    "notes": r"word/(footnotes|endnotes)\.xml",
    "comments": r"word/comments\.xml",
}
# Word stores a text box twice, and keeps moved text at its old place too.
_WORD_DOUBLES = ("{*}Fallback", "{*}moveFrom")
_ODT_PARTS = {
    "notes": "text:note",
    "comments": "office:annotation",
    "tracked deletions": "text:tracked-changes",
}
_ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_RTF_LAYOUT = {"par": "\\par\\par ", "cell": "\\par\\par ", "page": " "}


def zip_format(name: str, content: bytes) -> str | None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        _check_unpacked_size(name, archive)
        if "word/document.xml" in archive.namelist():
            return "docx"
        if "mimetype" not in archive.namelist():
            return None
        with archive.open("mimetype") as declared:
            return "odt" if b"opendocument.text" in declared.read(100) else None


def _check_unpacked_size(name: str, archive: zipfile.ZipFile) -> None:
    held = archive.infolist()
    if sum(each.file_size for each in held) > MAX_UNPACKED_BYTES:
        raise too_large(name, MAX_UNPACKED_BYTES, "unpacks to")
    # Other methods unpack without bound. Testing, a piece at a time, exposes a false size.
    is_ordinary = all(each.compress_type in _ZIP_METHODS for each in held)
    if not is_ordinary or archive.testzip():
        raise zipfile.BadZipFile("a part fails its checksum, or is packed as no office file is")


def read_docx(name: str, content: bytes) -> Extract:
    from docx2txt.docx2txt import xml2text
    from lxml import etree

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        body = etree.fromstring(archive.read("word/document.xml"))
        etree.strip_elements(body, *_WORD_DOUBLES)
        for hyphen in body.iter("{*}noBreakHyphen"):
            hyphen.tag, hyphen.text = hyphen.tag.replace("noBreakHyphen", "t"), "-"
        extract = Extract(xml2text(etree.tostring(body)))
        for kind, pattern in _WORD_PARTS.items():
            parts = (each for each in archive.namelist() if re.fullmatch(pattern, each))
            extract = extract.noting(kind, " ".join(xml2text(archive.read(each)) for each in parts))
    return extract.noting("tracked deletions", "".join(body.itertext("{*}delText")))


def read_odt(name: str, content: bytes) -> Extract:
    from odfdo import Document

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise AuthorcliError(f"{name} is encrypted; save a copy without its password.")
    body, extract = Document(io.BytesIO(content)).body, Extract("")
    for kind, tag in _ODT_PARTS.items():
        found = body.get_elements(f"//{tag}")
        extract = extract.noting(kind, " ".join(each.text_recursive for each in found))
        for each in found:
            each.delete()
    # One element may stand for a billion spaces.
    for spaces in body.get_elements("//text:s[@text:c]"):
        spaces.del_attribute("text:c")
    # odfdo would write out each link's address.
    for link in body.get_elements("//text:a"):
        link.tag = "text:span"
    outermost = "[not(ancestor::text:p)]"
    paragraphs = body.get_elements(f"//text:p{outermost}|//text:h{outermost}")
    return Extract("\n\n".join(each.inner_text for each in paragraphs), extract.removed)


def read_rtf(name: str, content: bytes) -> Extract:
    from striprtf.striprtf import rtf_to_text

    # striprtf ends a paragraph as it ends a line, and writes out each link's address.
    source = re.sub(
        r"\\\\|\\(par|cell|page)(?![a-z]) ?|\\\r?\n",
        lambda word: word[0] if word[0] == "\\\\" else _RTF_LAYOUT.get(word[1], "\n\\line "),
        content.decode("cp1252", "replace"),
    ).replace("HYPERLINK", "")
    text: str = rtf_to_text(source)  # type: ignore[no-untyped-call]
    # Characters beyond the basic plane arrive as pairs of surrogates.
    return Extract(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
