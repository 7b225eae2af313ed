"""Fetching a pinned spaCy pipeline from conda-forge into the user's cache."""

import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

from authorcli.atomic import SCRATCH
from authorcli.errors import AuthorcliError
from authorcli.hashing import sha256
from authorcli.progress import Progress
from authorcli.user_cache import PIPELINES, cache_folder

PINNED_VERSION = "3.8.0"
_TIMEOUT_SECONDS = 900


@dataclass(frozen=True)
class Pin:
    name: str
    megabytes: int
    weights: str
    """The hash that ends the unpacked pipeline's identity."""
    sha256: str

    @property
    def folder(self) -> Path:
        return cache_folder() / PIPELINES / f"{self.name}-{PINNED_VERSION}"


PINS = {
    "de": Pin(
        "de_core_news_md", 38, "08057a9a",
        "c893399593b3beefb3feef6366c1f82a35cbaa3376f3045f6563d5039f91b1fc"
    ),
    "el": Pin(
        "el_core_news_md", 37, "7557807b",
        "d6824e2fa3f880f4277a032d2864022523de888d1f9bf95c27c9f8a87e0a90ea"
    ),
    "en": Pin(
        "en_core_web_sm", 13, "dc3c81f4",
        "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
    ),
    "es": Pin(
        "es_core_news_md", 37, "865e33c3",
        "d9326356f53a8dc9c140d7475989ccf737dc1e66748ad22fe51ea8f64fa26037"
    ),
    "fr": Pin(
        "fr_core_news_md", 40, "201b4caa",
        "39a8d255a1a028cd8e29317a53837d66669e72609676aedfe171bcf4229d5cab"
    ),
    "it": Pin(
        "it_core_news_md", 37, "7cc576fb",
        "a0d34cf1941398dd4f237e7cfeaef6e67b5ba597fc03bb97818e363a902cfdbe"
    ),
    "nl": Pin(
        "nl_core_news_md", 37, "32ad64df",
        "9294de0e292e9519d617381f803e26b7714388bd59ec19dcdb858833814f21d7"
    ),
    "pl": Pin(
        "pl_core_news_md", 44, "5602ee1b",
        "09650ff6a671cf0bd5fd3bf3b60ea542a423967a7734576edbcb536af4347d3e"
    ),
    "pt": Pin(
        "pt_core_news_md", 37, "f3ace7ee",
        "deb8baca04613fa8492d3219fc59217801355dc63aa5f3b6f7bb5b635cee6569"
    ),
}  # fmt: skip


def fetch(pin: Pin, offline: bool, progress: Progress) -> Path:
    """The pipeline's folder, which appears in the cache only once it is whole and verified."""
    if pin.folder.is_dir():
        return pin.folder
    remedy = (
        f"run `authorcli download {pin.name[:2]} --to DIR` on a machine with a network, and name "
        "a copy of that folder with --pipeline"
    )
    if offline:
        raise AuthorcliError(
            f"The spaCy pipeline {pin.name} is missing and --offline forbids fetching it; {remedy}."
        )
    import asyncio

    from filelock import FileLock

    cache = pin.folder.parent
    cache.mkdir(parents=True, exist_ok=True)
    prefix, suffix = SCRATCH.split("*")
    with (
        FileLock(cache / f"{pin.name}.lock"),
        tempfile.TemporaryDirectory(suffix, prefix, cache) as scratch,
    ):
        if pin.folder.is_dir():
            return pin.folder
        progress.announce(
            f"Fetching the spaCy pipeline {pin.name} {PINNED_VERSION} ({pin.megabytes} MB) "
            f"from conda-forge into {cache}, once."
        )
        archive = Path(scratch) / "pipeline.conda"
        try:
            asyncio.run(_download(pin, archive))
        # py-rattler's network errors share no base class.
        except Exception as error:
            raise AuthorcliError(f"Could not fetch {pin.name} ({error}); {remedy}.") from error
        if sha256(archive.read_bytes()) != pin.sha256:
            raise AuthorcliError(
                f"The download of {pin.name} fails its checksum and was discarded; "
                f"try again, or {remedy}."
            )
        _unpack(archive, pin).rename(pin.folder)
    return pin.folder


async def _download(pin: Pin, archive: Path) -> None:
    from rattler import Channel, Client
    from rattler.package_streaming import download_to_path

    channel = Channel(os.environ.get("AUTHORCLI_CHANNEL", "conda-forge")).base_url.rstrip("/")
    url = f"{channel}/noarch/spacy-model-{pin.name}-{PINNED_VERSION}-pyhd8ed1ab_0.conda"
    await download_to_path(Client(timeout=_TIMEOUT_SECONDS), url, archive)


def _unpack(archive: Path, pin: Pin) -> Path:
    from rattler.package_streaming import extract

    package = archive.with_name("package")
    extract(archive, package)
    return package / "site-packages" / pin.name / pin.folder.name
