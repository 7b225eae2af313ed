"""One text in every format, written without the libraries that read it."""

import email.message
import html
import io
import json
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
    head = ["Exhibit 4", ""] * (len(pages) > 1)
    rows = [[*head, *page, "", f"Page {n}"] if page else [] for n, page in enumerate(pages, 1)]
    shown = ("".join(f"<{each.encode('cp1252').hex()}>Tj T* " for each in page) for page in rows)
    return pdf_pages(list(shown), encrypted)


def pdf_pages(pages, encrypted=False):
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>",
    ]
    for shown in pages:
        stream = f"BT/F 10 Tf 12 TL 70 700 Td {shown} ET"
        objects += [
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
        ]
    lock = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -1/O<{'11' * 32}>/U<{'22' * 32}>>>"
    body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{lock * encrypted}>>\n%%EOF".encode()


def xlsx(cells):
    """Texts by their places, such as B2."""
    rows = "".join(
        f'<row r="{at.lstrip("ABDFX")}"><c r="{at}" t="inlineStr"><is><t>{html.escape(text)}</t>'
        "</is></c></row>"
        for at, text in cells.items()
    )
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

    def link(kind, target):
        only = f'<Relationship Id="r" Type="{kinds}/{kind}" Target="{target}"/>'
        return f"<Relationships>{only}</Relationships>"

    return zipped(
        {
            "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
            "xl/_rels/workbook.xml.rels": link("worksheet", "worksheets/s.xml"),
            "xl/workbook.xml": f'<workbook xmlns:r="{kinds}"><sheets><sheet name="S" r:id="r"/>'
            "</sheets></workbook>",
            "xl/worksheets/s.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
        }
    )


def ods(paragraphs):
    cells = (marked_up(each, "text:p") for each in (["text"], paragraphs))
    rows = "".join(
        f'<table:table-row><table:table-cell office:value-type="string">{each}</table:table-cell>'
        "</table:table-row>"
        for each in cells
    )
    table = (
        f'<office:spreadsheet><table:table table:name="S">{rows}</table:table></office:spreadsheet>'
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:body>{table}</office:body>",
        }
    )


def marked_up(paragraphs, tag="p"):
    return "".join(f"<{tag}>{html.escape(each)}</{tag}>" for each in paragraphs)


def epub(paragraphs):
    names = [f"{-number}.xhtml" for number in range(len(paragraphs))]
    items = "".join(f'<item id="{each}" href="{each}"/>' for each in names)
    spine = "".join(f'<itemref idref="{each}"/>' for each in names)
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="b/b.opf"/></container>',
            "b/b.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>",
        }
        | {
            f"b/{name}": f"<html><head><title/></head><body>{marked_up([each])}</body></html>"
            for name, each in zip(names, paragraphs, strict=True)
        }
    )


def latex(paragraphs):
    body = wrapped(paragraphs).replace("%", r"\%").replace("&", r"\&")
    return f"\\documentclass{{article}}\n\\begin{{document}}\n{body}\\end{{document}}".encode()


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
        "a.emlx": b"%d\n%b<?xml?><plist></plist>" % (len(eml(paragraphs)), eml(paragraphs)),
        "lines.txt": "\n".join(paragraphs).encode(),
        "a.epub": epub(paragraphs),
        "a.tex": latex(paragraphs),
        "tei.xml": f"<TEI><text><body>{marked_up(paragraphs)}</body></text></TEI>".encode(),
        "a.fb2": f"<FictionBook><body>{marked_up(paragraphs)}</body></FictionBook>".encode(),
        "a.xlsx": xlsx({"A1": "Text", "A2": "\n\n".join(paragraphs)}),
        "a.ods": ods(paragraphs),
        "a.zip": zipped({"letters/a.txt": plain, "__MACOSX/letters/._a.txt": "Mac OS X"}),
    }


WRITER, OTHER = "Ann Lee", "Bob"


def whatsapp(messages, stamp="3/{day}/25, 4:02 PM - "):
    """Each message is a day, a sender and a text."""
    return "".join(
        f"{stamp.format(day=day)}{who}: {text}\n" for day, who, text in messages
    ).encode()


def every_conversation(paragraphs):
    """The prose as one writer's message, and an answer by another."""
    said = [(WRITER, "\n\n".join(paragraphs)), (OTHER, "If you say so.")]
    chat, day = [(1, *each) for each in said], "2025-03-01T16:02:00"

    def listed(record):
        return [record(who, text) for who, text in said]

    def byte_by_byte(text):
        return text.encode().decode("latin-1")

    def telegram_block(who, text):
        lines = html.escape(text).replace("\n", "<br>")
        body = f'<div class="from_name">{who}</div><div class="text">{lines}</div>'
        return f'<div class="message default"><div class="body">{body}</div></div>'

    def sms(who, text):
        body = html.escape(text).replace("\n", "&#10;")
        return f'<sms address="{len(who)}" type="1" date="1" contact_name="{who}" body="{body}"/>'

    exports = {
        "telegram": {
            "messages": listed(
                lambda who, text: {"type": "message", "date": day, "from": who, "text": [text]}
            )
        },
        "slack": listed(
            lambda who, text: {
                "type": "message",
                "ts": "1.1",
                "user": who,
                "text": html.escape(text, False),
            }
        ),
        "discord": {
            "messages": listed(
                lambda who, text: {"timestamp": day, "author": {"name": who}, "content": text}
            )
        },
        "messenger": {
            "messages": listed(
                lambda who, text: {
                    "timestamp_ms": 1,
                    "sender_name": who,
                    "content": byte_by_byte(text),
                }
            )
        },
    }
    history = "".join(listed(telegram_block))
    return {f"{name}.json": json.dumps(each).encode() for name, each in exports.items()} | {
        "android.txt": whatsapp(chat),
        "ios.zip": zipped(
            {"_chat.txt": whatsapp(chat, "[0{day}.03.25, 16:02:00] "), "a.jpg": "\0"}
        ),
        "telegram.html": f'<html><div class="page_body chat_page">{history}</div>'.encode(),
        "sms.xml": f"<smses>{''.join(listed(sms))}</smses>".encode(),
    }
