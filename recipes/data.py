"""Where the public corpora are, and where their parses are kept between runs."""

import os
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[1]
MODELS = REPOSITORY / "models"
DATA = Path(os.environ.get("AUTHORCLI_DATA", REPOSITORY.parent / "shared" / "data"))
PROJECT = REPOSITORY / ".cache"
PAN15_LANGUAGES = ("en", "es", "nl", "el")


@contextmanager
def unpacked(kind: str, name: str) -> Iterator[Path]:
    with (
        tempfile.TemporaryDirectory() as folder,
        tarfile.open(DATA / kind / f"{name}.tar.gz") as archive,
    ):
        archive.extractall(folder, filter="data")
        yield Path(folder)
