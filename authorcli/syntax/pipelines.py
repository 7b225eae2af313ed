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
from authorcli.runtime.progress import Progress
from authorcli.runtime.storage import PIPELINES, cache_folder

_SIZES = ("sm", "md", "lg", "trf")


PINNED_VERSION = "3.8.0"


@dataclass(frozen=True)
class Pin:
    """The pipeline that is fetched for a language."""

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
    if not pin.folder.is_dir():
        from authorcli.runtime.downloads import fetch

        fetch(pin.folder, pin.megabytes, pin.sha256, offline, progress)
    pipeline = _describe(pin.folder)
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
    """Finds the pipeline again after unpickling: another machine may keep it elsewhere."""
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
