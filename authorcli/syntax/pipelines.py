"""Finding the spaCy pipeline for a language, without importing spaCy."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from authorcli.errors import AuthorcliError
from authorcli.progress import Progress
from authorcli.syntax.download import PINNED_VERSION, PINS, Pin, fetch

_SIZES = ("sm", "md", "lg", "trf")


@dataclass(frozen=True)
class Pipeline:
    folder: Path | None
    """`None` on a machine without spaCy, which has only the pipeline's stored parses."""
    language: str
    identity: str
    """`name-version-hash`. The hash covers the weights: home-made pipelines often share a name."""
    needs_torch: bool = False

    def __reduce__(self) -> tuple[Any, ...]:
        return _on_a_worker, (self.folder, self.language, self.identity)


def find_pipeline(
    language: str,
    *,
    named: str | None = None,
    identity: str | None = None,
    offline: bool = False,
    progress: Progress | None = None,
) -> Pipeline:
    """The pipeline `named` by folder or package, else an installed one, else the pinned one.

    With `identity`, only that exact pipeline will do.
    """
    if named:
        found = [_named_pipeline(named, language)]
    else:
        found = list(map(_describe, _installed(language, identity)))
    for pipeline in found:
        if identity in (None, pipeline.identity):
            return pipeline
    pin = PINS.get(language)
    if pin and not named and (not identity or identity.startswith(f"{pin.name}-{PINNED_VERSION}-")):
        pipeline = pinned_pipeline(pin, offline, progress or Progress())
        if identity in (None, pipeline.identity):
            return pipeline
    if identity:
        raise AuthorcliError(
            f"The model was trained with the spaCy pipeline {identity} and must not answer with "
            "another; install that one or name its folder with --pipeline, or train again."
        )
    raise AuthorcliError(
        f"There is no pipeline for the language '{language}'; choose one of {', '.join(PINS)} "
        "with --language, or name a spaCy pipeline with --pipeline."
    )


def pinned_pipeline(pin: Pin, offline: bool, progress: Progress) -> Pipeline:
    pipeline = _describe(fetch(pin, offline, progress))
    if not pipeline.identity.endswith(pin.weights):
        raise AuthorcliError(
            f"{pin.folder} was damaged after it was downloaded; run `authorcli clean --downloads`."
        )
    return pipeline


def present_pipeline(language: str) -> Pipeline | None:
    """The one that would be used, if that needs no download."""
    is_present = any(_installed(language, None)) or PINS[language].folder.is_dir()
    return find_pipeline(language, offline=True) if is_present else None


def _on_a_worker(folder: Path | None, language: str, identity: str) -> Pipeline:
    """It may be another machine, which keeps the same pipeline elsewhere."""
    for named in (str(folder or ""), os.environ.get("AUTHORCLI_PIPELINE"), None):
        with suppress(AuthorcliError):
            return find_pipeline(language, named=named, identity=identity, offline=True)
    raise AuthorcliError(
        f"A worker lacks the spaCy pipeline {identity}; run `authorcli download {language}` on "
        "each worker, or name its folder in AUTHORCLI_PIPELINE there."
    )


def _named_pipeline(named: str, language: str) -> Pipeline:
    root = Path(named) if Path(named).is_dir() else _package_folder(named)
    folders = _data_folders(root) if root else []
    if not folders:
        raise AuthorcliError(
            f"{named} is not a spaCy pipeline; give --pipeline a folder that holds config.cfg "
            "and meta.json, or an installed pipeline's name."
        )
    pipeline = _describe(min(folders, key=lambda each: not each.name.startswith(f"{language}_")))
    if pipeline.language != language:
        raise AuthorcliError(
            f"The pipeline {named} is for the language '{pipeline.language}' but the text is in "
            f"'{language}'; name another, or correct the language with --language."
        )
    return pipeline


def _installed(language: str, identity: str | None) -> Iterator[Path]:
    if identity:
        names = [identity.partition("-")[0]]
    elif pin := PINS.get(language):
        family = pin.name.rpartition("_")[0]
        names = list(dict.fromkeys([pin.name, *(f"{family}_{size}" for size in _SIZES)]))
    else:
        names = []
    for name in names:
        if package := _package_folder(name):
            yield from _data_folders(package)


def _package_folder(name: str) -> Path | None:
    spec = find_spec(name) if name.isidentifier() else None
    return Path(spec.origin).parent if spec and spec.origin else None


def _data_folders(root: Path) -> list[Path]:
    """A package keeps its pipeline one level down, as `authorcli download` does each language's."""
    configs = [*root.glob("config.cfg")] or sorted(root.glob("[!.]*/config.cfg"))
    return [each.parent for each in configs if each.with_name("meta.json").is_file()]


def _describe(folder: Path) -> Pipeline:
    try:
        meta = json.loads((folder / "meta.json").read_bytes())
        language, components = meta["lang"], meta["pipeline"]
        name = re.sub(r"[^\w.-]", "_", f"{language}_{meta['name']}-{meta['version']}")
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise AuthorcliError(
            f"The spaCy pipeline in {folder} is damaged; delete or reinstall it."
        ) from error
    if "parser" not in components:
        raise AuthorcliError(
            f"The spaCy pipeline in {folder} has no dependency parser; name one that has."
        )
    digest = hashlib.sha256()
    for weights in sorted(folder.glob("*/model")):
        digest.update(weights.read_bytes())
    identity = f"{name}-{digest.hexdigest()[:8]}"
    return Pipeline(folder.resolve(), language, identity, "transformer" in components)
