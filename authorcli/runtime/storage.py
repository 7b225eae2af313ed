"""Files of our own: atomic writes, the cache folder, and file names in any locale."""

import os
import re
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

SCRATCH = ".*.part"
"""The files that a killed writer leaves behind."""
PIPELINES, BENEPAR, LANGUAGES = "pipelines", "benepar", "languages"
_UNDECODED = re.compile("[\udc80-\udcff]+")


def scratch_beside(path: Path) -> Path:
    return path.with_name(SCRATCH.replace("*", os.urandom(8).hex()))


def write_atomically(path: Path, content: bytes, durable: bool = True) -> None:
    """`durable` waits for the disk, so that a power cut cannot leave an empty file."""
    scratch = scratch_beside(path)
    try:
        with scratch.open("xb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        scratch.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def write_if_possible(path: Path, content: bytes) -> None:
    """For caches: a read-only folder or a full disk must not cost the user their answer."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content, durable=False)


def cache_folder() -> Path:
    return Path(os.environ.get("AUTHORCLI_CACHE") or user_cache_path("authorcli"))


def spelled(name: str) -> str:
    """A file name in which bytes that the locale could not decode are tried as UTF-8."""
    return _UNDECODED.sub(_as_utf8, name)


def _as_utf8(run: re.Match[str]) -> str:
    return run[0].encode(errors="surrogateescape").decode(errors="surrogateescape")
