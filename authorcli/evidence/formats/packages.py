"""Files that hold other files: ZIP, which most office formats are, and Microsoft's older kind."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path, PurePosixPath

from authorcli.errors import AuthorcliError
from authorcli.evidence import limits
from authorcli.evidence.files import File, damage_named
from authorcli.evidence.folders import Skip, is_clutter, is_hidden
from authorcli.evidence.formats.catalogue import ARCHIVE, SPREADSHEET

WORD_BODY = re.compile(r"word/document\d*\.xml")
_DECLARED_TYPES = {
    b"opendocument.text": "odt",
    b"opendocument.spreadsheet": SPREADSHEET,
    b"epub": "epub",
}
_STREAMS = {"WordDocument": "doc", "__properties_version1.0": "msg", "Workbook": SPREADSHEET}
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""zipfile unpacks the others without regard to a member's declared size."""
_ENCRYPTED_FLAG = 1


def package_format(file: File, is_zip: bool) -> str:
    with file.open() as content, damage_named(file.name, file.suffix[1:] or ARCHIVE):
        if is_zip:
            with zipfile.ZipFile(content) as archive:
                kind = _zip_format(archive)
        else:
            from olefile import OleFileIO

            with OleFileIO(content) as storage:
                if storage.exists("EncryptedPackage"):
                    raise encrypted(file.name)
                kind = next((k for name, k in _STREAMS.items() if storage.exists(name)), None)
    if not kind:
        raise AuthorcliError(
            f"{file.name} is an office file of a type that is not read; save it as DOCX, PDF, CSV "
            "or plain text."
        )
    return kind


def encrypted(name: str) -> AuthorcliError:
    return AuthorcliError(f"{name} is encrypted; save a copy without its password.")


def open_package(name: str, content: bytes) -> zipfile.ZipFile:
    """An office file or a book, once it is known to unpack within the limit."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    held = archive.infolist()
    if sum(each.file_size for each in held) > limits.MAX_UNPACKED_BYTES:
        raise limits.too_large(name, limits.MAX_UNPACKED_BYTES, "unpacks to")
    # Testing, a piece at a time, exposes a false size.
    if any(each.compress_type not in _BOUNDED_METHODS for each in held) or archive.testzip():
        raise zipfile.BadZipFile("a part fails its checksum, or is packed as no office file is")
    return archive


def members(file: File, keep_open: ExitStack, skip: Skip | None) -> Iterator[File]:
    """An archive's files in order. They are read in place, and never unpacked onto a disk."""
    file.note(limits.MAX_MAILBOX_BYTES)
    archive = keep_open.enter_context(zipfile.ZipFile(keep_open.enter_context(file.open())))
    if len(archive.infolist()) > limits.MAX_ARCHIVE_FILES:
        raise AuthorcliError(
            f"{file.name} holds over {limits.MAX_ARCHIVE_FILES:,} files; unpack it."
        )
    held = []
    for each in sorted(archive.infolist(), key=lambda each: each.filename):
        place = PurePosixPath(_member_name(each).replace("\\", "/")).parts
        if each.is_dir() or any(map(is_clutter, map(Path, place))):
            continue
        if each.flag_bits & _ENCRYPTED_FLAG:
            raise encrypted(file.name)
        if each.compress_type not in _BOUNDED_METHODS:
            raise AuthorcliError(f"{file.name} is compressed in an unusual way; unpack it.")
        # A Maildir keeps its sent mail in a folder such as .Sent.
        if "cur" in place or not any(map(is_hidden, map(Path, place))):
            held.append((place, each))
        elif skip:
            skip(Path(file.name, *place), "hidden or a backup")
    # Zipping a folder puts that folder's name before every file's.
    is_one_folder = len({place[0] for place, _ in held}) == 1 and len(held[0][0]) > 1
    for place, each in held:
        inner = (*file.place[:-1], *place[is_one_folder:])
        yield File(
            "/".join([file.name, *place]), inner, partial(archive.open, each), each.file_size
        )


def _member_name(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without the flag that says so."""
    if member.filename.isascii():
        return member.filename
    from ftfy import fix_encoding

    return fix_encoding(member.filename)


def _zip_format(archive: zipfile.ZipFile) -> str | None:
    names = archive.namelist()
    if any(map(WORD_BODY.fullmatch, names)):
        return "docx"
    if "xl/workbook.xml" in names or "xl/workbook.bin" in names:
        return SPREADSHEET
    if "mimetype" in names:
        with archive.open("mimetype") as file:
            declared = file.read(100)
        return next((kind for mark, kind in _DECLARED_TYPES.items() if mark in declared), None)
    is_other_package = "[Content_Types].xml" in names or "Index/Document.iwa" in names
    return None if is_other_package else ARCHIVE
