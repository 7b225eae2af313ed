"""Finding the spaCy pipeline for a language, without importing spaCy."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from authorcli.errors import AuthorcliError
from authorcli.progress import Progress
from authorcli.syntax.download import PINNED_VERSION, PINS, fetch

_SIZES = ("sm", "md", "lg", "trf")


@dataclass(frozen=True)
class Pipeline:
    folder: Path
    language: str
    identity: str
    """`name-version-hash`. The hash covers the weights: home-made pipelines often share a name."""
    needs_torch: bool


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
        pipeline = _describe(fetch(pin, offline, progress or Progress()))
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


def _named_pipeline(named: str, language: str) -> Pipeline:
    root = Path(named) if Path(named).is_dir() else _package_folder(named)
    folder = root and _data_folder(root)
    if not folder:
        raise AuthorcliError(
            f"{named} is not a spaCy pipeline; give --pipeline a folder that holds config.cfg "
            "and meta.json, or an installed pipeline's name."
        )
    pipeline = _describe(folder)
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
        if (package := _package_folder(name)) and (folder := _data_folder(package)):
            yield folder


def _package_folder(name: str) -> Path | None:
    spec = find_spec(name) if name.isidentifier() else None
    return Path(spec.origin).parent if spec and spec.origin else None


def _data_folder(root: Path) -> Path | None:
    """A pipeline package keeps its data one level down."""
    configs = [*root.glob("config.cfg"), *sorted(root.glob("*/config.cfg"))]
    return next((each.parent for each in configs if each.with_name("meta.json").is_file()), None)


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
