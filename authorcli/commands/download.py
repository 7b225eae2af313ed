"""`authorcli download`."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from authorcli.errors import AuthorcliError
from authorcli.evidence.files import Source
from authorcli.evidence.language import language_code
from authorcli.records import Download
from authorcli.runtime.progress import Progress
from authorcli.runtime.storage import scratch_beside
from authorcli.syntax.pipelines import PINS, find_pipeline, pinned_pipeline


def download(
    languages: Sequence[str], *, to: Source | None = None, progress: Progress | None = None
) -> list[Download]:
    """Fetch each language's pipeline into the cache, and copy it into the folder `to`."""
    codes = list(dict.fromkeys(map(language_code, languages)))
    if unknown := [each for each in codes if each not in PINS]:
        raise AuthorcliError(
            f"There is no pipeline for '{unknown[0]}'; choose from {', '.join(PINS)}."
        )
    return [_download(each, to, progress or Progress()) for each in codes]


def _download(language: str, to: Source | None, progress: Progress) -> Download:
    identity = pinned_pipeline(pin := PINS[language], False, progress).identity
    folder = Path(to, pin.folder.name) if to else pin.folder
    if not folder.exists():
        scratch = scratch_beside(folder)
        try:
            shutil.copytree(pin.folder, scratch).rename(folder)
        except OSError as error:
            raise AuthorcliError(
                f"{folder} cannot be written; check permissions and free space."
            ) from error
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
    if find_pipeline(language, named=str(folder)).identity != identity:
        raise AuthorcliError(
            f"{folder} exists and is not {identity}; delete it, or choose another."
        )
    return Download(language, identity, str(folder))
