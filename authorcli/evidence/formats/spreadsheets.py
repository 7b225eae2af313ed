"""Excel and OpenDocument spreadsheets, from calamine."""

import io
from typing import TYPE_CHECKING

from authorcli.evidence.formats.confined import confined

if TYPE_CHECKING:
    from authorcli.evidence.files import File


def sheets_in(file: "File") -> dict[str, list[list[str]]]:
    """Each sheet's rows, by its title."""
    sheets: dict[str, list[list[str]]] = confined(_cells, file.name, file.content()[0])
    return sheets


def _cells(content: bytes) -> dict[str, list[list[str]]]:
    from python_calamine import CalamineWorkbook

    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return {
        title: [
            list(map(_shown, row))
            for row in book.get_sheet_by_name(title).to_python(skip_empty_area=False)
        ]
        for title in book.sheet_names
    }


def _shown(cell: object) -> str:
    """A spreadsheet stores the id 17 as 17.0."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
