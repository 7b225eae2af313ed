"""Writing a file so that readers see the old content or the new, never a part."""

import os
from contextlib import suppress
from pathlib import Path

SCRATCH = ".*.part"
"""The files that a killed writer leaves behind."""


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
