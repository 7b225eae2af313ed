"""One text in every format, written without the libraries that read it."""

import email.message
import html
import io
import textwrap
import zipfile

_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def wrapped(paragraphs, width=66):
    return "\n\n".join(textwrap.fill(each, width) for each in paragraphs) + "\n"


def docx(paragraphs):
    """With a page header, a tracked deletion, and the first paragraph as a tracked insertion."""
    runs = [f"<w:r><w:t>{html.escape(each)}</w:t></w:r>" for each in paragraphs]
    runs[0] = f"<w:ins>{runs[0]}</w:ins><w:del><w:r><w:delText>struck out</w:delText></w:r></w:del>"
    body = "<w:body>" + "".join(f"<w:p>{each}</w:p>" for each in runs) + "</w:body>"
    header = "<w:p><w:r><w:t>Exhibit 4</w:t></w:r></w:p>"
    return zipped(
        {
            "word/document.xml": f'<w:document xmlns:w="{_WORD}">{body}</w:document>',
            "word/header1.xml": f'<w:hdr xmlns:w="{_WORD}">{header}</w:hdr>',
        }
    )


def odt(paragraphs, spaces=1):
    """With a comment and a link."""
    texts = list(map(html.escape, paragraphs))
    first, rest = texts[0].split(" ", 1)
    gap = f'<text:s text:c="{spaces}"/>'
    comment = "<office:annotation><text:p>Check this.</text:p></office:annotation>"
    texts[0] = f'<text:a xlink:href="https://example.org">{first}</text:a>{comment}{gap}{rest}'
    names = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
        for each in ("office", "text", "manifest")
    )
    body = "".join(f"<text:p>{each}</text:p>" for each in texts)
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "META-INF/manifest.xml": f"<manifest:manifest {names}/>",
            "content.xml": f'<office:document-content {names} xmlns:xlink="http://www.w3.org/1999/'
            f'xlink"><office:body><office:text>{body}</office:text></office:body>'
            "</office:document-content>",
        }
    )


def rtf(paragraphs):
    def spelled(text):
        return "".join(each if each.isascii() else rf"\u{ord(each)}?" for each in text)

    body = "\\par\n".join(map(spelled, paragraphs))
    return rf"{{\rtf1\ansi{{\fonttbl{{\f0 Times;}}}}{{\header Exhibit 4}}{body}}}".encode()


def pdf(paragraphs, lines_per_page=14, encrypted=False):
    """Several pages, each with a running head and a number."""
    lines = wrapped(paragraphs).strip().splitlines()
    pages = [lines[at : at + lines_per_page] for at in range(0, len(lines), lines_per_page)] or [[]]
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>",
    ]
    for number, page in enumerate(pages, 1):
        rows = ["Exhibit 4", "", *page, "", f"Page {number}"] if page else []
        shown = "".join(f"<{each.encode('cp1252').hex()}>Tj T* " for each in rows)
        stream = f"BT/F 10 Tf 12 TL 70 700 Td {shown}ET"
        objects += [
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
        ]
    lock = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -1/O<{'11' * 32}>/U<{'22' * 32}>>>"
    body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{lock * encrypted}>>\n%%EOF".encode()


def page(paragraphs):
    body = "".join(f"<p>{html.escape(each)}</p>" for each in paragraphs)
    furniture = "<nav>Home | About</nav><script>var x = 1;</script>"
    return f"<!doctype html><meta charset=utf-8><title>T</title>{furniture}{body}".encode()


def markdown(paragraphs):
    first, rest = paragraphs[-2].split(" ", 1)
    marked = [*paragraphs[:-2], f"[**{first}**](https://example.org) {rest}", paragraphs[-1]]
    return ("---\ntitle: A letter\n---\n" + "\n\n".join(marked)).encode()


SIGNATURE = "\n-- \nA. Writer | Clerk\n01632 960 001\n"
QUOTED = "\nOn Tue, 4 Mar 2025 at 09:14, Sam <sam@example.org>\nwrote:\n> What now?\n>\n> Sam\n"


def eml(paragraphs, sender="a@example.org", as_html=False):
    message = email.message.EmailMessage()
    message["From"], message["To"], message["Subject"] = sender, "sam@example.org", "Re: plots"
    if as_html:
        lines = "<div><br></div>".join(f"<div>{html.escape(each)}</div>" for each in paragraphs)
        message.set_content(f"{lines}<blockquote>What now?</blockquote>", subtype="html")
    else:
        message.set_content(wrapped(paragraphs) + QUOTED + SIGNATURE, cte="quoted-printable")
    message.add_attachment(b"\0\1", "image", "png", filename="map.png")
    return message.as_bytes()


def mbox(*messages):
    return b"".join(b"From x Tue Mar  4 09:14:00 2025\n" + each + b"\n" for each in messages)


def saved_mail(paragraphs):
    headers = "From: A. Writer\nSent: Tuesday 09:20\nTo: Sam\nSubject: RE: plots\n\n"
    earlier = "\n________________________________\nFrom: Sam\nSent: Monday\nTo: A\n\nWhat now?\n"
    return (headers + wrapped(paragraphs) + "\nSent from my iPhone\n" + earlier).encode()


def gutenberg(paragraphs):
    start, end = (f"*** {at} OF THE PROJECT GUTENBERG EBOOK PLOTS ***" for at in ("START", "END"))
    return f"A free eBook.\n\n{start}\n\n{wrapped(paragraphs)}\n{end}\n\nThe licence.".encode()


def every_format(paragraphs):
    plain = wrapped(paragraphs)
    smart = plain.replace("'", "’").replace("fi", "ﬁ").replace("\n", "\r\n")
    return {
        "plain.txt": plain.encode(),
        "utf16.txt": smart.encode("utf-16"),
        "utf16be.txt": plain.encode("utf-16-be"),
        "utf32.txt": plain.encode("utf-32"),
        "bom.txt": smart.encode("utf-8-sig"),
        "windows.txt": plain.replace("'", "’").encode("cp1252"),
        "latin1.txt": plain.encode("latin-1"),
        "mail.txt": saved_mail(paragraphs),
        "book.txt": gutenberg(paragraphs),
        "a.md": markdown(paragraphs),
        "a.docx": docx(paragraphs),
        "a.odt": odt(paragraphs),
        "a.rtf": rtf(paragraphs),
        "misnamed.doc": rtf(paragraphs),
        "a.pdf": pdf(paragraphs),
        "a.html": page(paragraphs),
        "a.eml": eml(paragraphs),
        "html.eml": eml(paragraphs, as_html=True),
        "a.mbox": mbox(eml(paragraphs)),
    }
