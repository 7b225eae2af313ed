"""Finding benepar's weights. They are pickles, so only the user may say which ones are loaded."""

import hashlib
import re
import tempfile
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from authorcli.errors import AuthorcliError
from authorcli.runtime.choices import Device
from authorcli.runtime.progress import Progress
from authorcli.runtime.storage import BENEPAR, cache_folder

DEFAULT_MODEL = "benepar_en3"
PREFIX = "benepar-"
_WEIGHTS = "benepar_model.bin"


@dataclass(frozen=True)
class BeneparModel:
    folder: Path
    identity: str
    """`benepar-HASH`, over every file in the folder."""
    language: str
    """Of the texts."""
    device: Device


def find_benepar(
    named: str | None, language: str, device: Device, offline: bool, progress: Progress
) -> BeneparModel:
    if not find_spec("benepar"):
        raise AuthorcliError(
            "benepar is not installed; install authorcli with its extra, as "
            "`pip install '.[benepar]'`."
        )
    if not named and language != "en":
        raise AuthorcliError(
            f"{DEFAULT_MODEL} parses English and the text is in '{language}'; name one of "
            "benepar's other models with --parser-model."
        )
    # benepar itself would prefer a folder that happens to have the default's name.
    is_folder = named and (Path(named).exists() or not re.fullmatch(r"\w+", named))
    folder = (
        Path(named) if named and is_folder else _fetch(named or DEFAULT_MODEL, offline, progress)
    )
    if not (folder / _WEIGHTS).is_file():
        raise AuthorcliError(
            f"{folder} is not a benepar model; give --parser-model a folder that holds {_WEIGHTS}, "
            "or a model's name."
        )
    digest = hashlib.sha256()
    for path in sorted(each for each in folder.glob("[!.]*") if each.is_file()):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return BeneparModel(folder.resolve(), PREFIX + digest.hexdigest()[:16], language, device)


def _fetch(name: str, offline: bool, progress: Progress) -> Path:
    """One that the user has downloaded, else our own copy, which appears only once it is whole."""
    import nltk.data

    ours = cache_folder() / BENEPAR / name
    for folder in (*(Path(each, "models", name) for each in nltk.data.path), ours):
        if folder.is_dir():
            return folder
    remedy = "download it elsewhere, and name its folder with --parser-model"
    if offline:
        raise AuthorcliError(f"{name} is missing and --offline forbids fetching it; {remedy}.")
    import benepar
    from filelock import FileLock

    ours.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{ours}.lock"), tempfile.TemporaryDirectory(dir=ours.parent) as scratch:
        if not ours.is_dir():
            progress.announce(f"Fetching benepar's model {name} into {ours.parent}, once.")
            try:
                benepar.download(name, scratch, quiet=True, raise_on_error=True)
                Path(scratch, "models", name).rename(ours)
            except (ValueError, OSError) as error:
                raise AuthorcliError(f"Could not fetch {name} ({error}); {remedy}.") from error
    return ours
