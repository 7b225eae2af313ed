"""Fetching a pinned spaCy pipeline from conda-forge into the user's cache."""

import asyncio
import os
import tempfile
from pathlib import Path

from filelock import FileLock

from authorcli.errors import AuthorcliError
from authorcli.runtime.hashing import sha256
from authorcli.runtime.progress import Progress
from authorcli.runtime.storage import SCRATCH

_TIMEOUT_SECONDS = 900


def fetch(folder: Path, megabytes: int, checksum: str, offline: bool, progress: Progress) -> None:
    """`folder` is called NAME-VERSION, and appears only once it is whole and verified."""
    name, _, version = folder.name.partition("-")
    remedy = (
        f"run `authorcli download {name[:2]} --to DIR` on a machine with a network, and name "
        "a copy of that folder with --pipeline"
    )
    if offline:
        raise AuthorcliError(
            f"The spaCy pipeline {name} is missing and --offline forbids fetching it; {remedy}."
        )
    cache = folder.parent
    cache.mkdir(parents=True, exist_ok=True)
    prefix, suffix = SCRATCH.split("*")
    with (
        FileLock(cache / f"{name}.lock"),
        tempfile.TemporaryDirectory(suffix, prefix, cache) as scratch,
    ):
        if folder.is_dir():
            return
        progress.announce(
            f"Fetching the spaCy pipeline {name} {version} ({megabytes} MB) "
            f"from conda-forge into {cache}, once."
        )
        archive = Path(scratch) / "pipeline.conda"
        try:
            asyncio.run(_download(folder.name, archive))
        # py-rattler's network errors share no base class.
        except Exception as error:
            raise AuthorcliError(f"Could not fetch {name} ({error}); {remedy}.") from error
        if sha256(archive.read_bytes()) != checksum:
            raise AuthorcliError(
                f"The download of {name} fails its checksum and was discarded; "
                f"try again, or {remedy}."
            )
        (_unpack(archive) / "site-packages" / name / folder.name).rename(folder)


async def _download(package: str, archive: Path) -> None:
    from rattler import Channel, Client
    from rattler.package_streaming import download_to_path

    channel = Channel(os.environ.get("AUTHORCLI_CHANNEL", "conda-forge")).base_url.rstrip("/")
    url = f"{channel}/noarch/spacy-model-{package}-pyhd8ed1ab_0.conda"
    await download_to_path(Client(timeout=_TIMEOUT_SECONDS), url, archive)


def _unpack(archive: Path) -> Path:
    from rattler.package_streaming import extract

    package = archive.with_name("package")
    extract(archive, package)
    return package
