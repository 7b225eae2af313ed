"""Finding the files in a folder."""

import os
from collections.abc import Callable, Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import TypeAlias

from authorcli.errors import AuthorcliError
from authorcli.evidence.files import unreadable
from authorcli.evidence.limits import MAX_FOLDER_DEPTH

Skip: TypeAlias = Callable[[Path | str, str], None]
"""Is told of a file that is passed over, and of what it is."""

_CLUTTER = (".ds_store", "._*", "thumbs.db", "~$*", "__macosx", ".authorcli")
_HIDDEN = (".*", "*~", "desktop.ini")


def entries(folder: Path, skip: Skip | None = None) -> list[Path]:
    """What a folder holds, in order, without system clutter."""
    kept = []
    try:
        for path in sorted(each for each in folder.iterdir() if not is_clutter(each)):
            if not (reason := _reason_to_skip(path)):
                kept.append(path)
            elif skip:
                skip(path, reason)
    except OSError as error:
        raise unreadable(str(folder), error) from error
    return kept


def files_under(folder: Path, skip: Skip | None = None) -> Iterator[Path]:
    """Every file at any depth. Links are followed, and no folder is visited twice."""
    seen = set()

    def visit(inner: Path, depth: int) -> Iterator[Path]:
        if depth > MAX_FOLDER_DEPTH:
            raise AuthorcliError(
                f"{folder} has folders nested over {MAX_FOLDER_DEPTH} deep; flatten it."
            )
        if (real := os.path.realpath(inner)) not in seen:
            seen.add(real)
            for path in entries(inner, skip):
                yield from visit(path, depth + 1) if path.is_dir() else [path]

    return visit(folder, 0)


def is_clutter(path: Path) -> bool:
    return _matches(path, _CLUTTER)


def is_hidden(path: Path) -> bool:
    return _matches(path, _HIDDEN)


def _reason_to_skip(path: Path) -> str | None:
    # A Maildir keeps its sent mail in a folder such as .Sent.
    if is_hidden(path) and not (path / "cur").is_dir():
        return "hidden or a backup"
    if path.is_file() or not path.exists():
        return None
    if not path.is_dir():
        return "a pipe, socket or device"
    # Following it would put every other author's texts in this one's folder.
    if path.is_symlink() and any(map(path.samefile, path.absolute().parents)):
        return "a link to a folder that holds it"
    return None


def _matches(path: Path, patterns: tuple[str, ...]) -> bool:
    return any(fnmatch(path.name.lower(), each) for each in patterns)
