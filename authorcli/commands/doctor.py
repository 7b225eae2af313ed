"""`authorcli doctor`."""

import os
import platform
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from importlib import import_module
from importlib.metadata import PackageNotFoundError, requires, version

from authorcli import plugins
from authorcli.errors import described
from authorcli.evidence.files import Source
from authorcli.records import Diagnosis, Health
from authorcli.runtime.storage import cache_folder
from authorcli.runtime.version import VERSION

_EXTRAS = {"benepar": "benepar", "distributed": "dask"}


def doctor(*, project: Source | None = None) -> list[Diagnosis]:
    """What this machine has and lacks. Nothing is downloaded, and no fault stops the rest."""
    return [_examine(name, check) for name, check in _checks(project)]


def _checks(project: Source | None) -> Iterator[tuple[str, Callable[[], tuple[Health, str]]]]:
    from authorcli.syntax.pipelines import PINS

    yield "authorcli", lambda: ("ok", VERSION)
    yield "python", lambda: ("ok", f"{platform.python_version()} on {platform.platform()}")
    needed = (each for each in requires("authorcli") or () if "extra ==" not in each)
    for name in (*(re.split(r"[^\w.-]", each)[0] for each in needed), *_EXTRAS):
        yield name, partial(_package, name)
    yield "cores", _cores
    yield "cuda for training", _torch_device
    yield "cuda for answering", _runtime_device
    yield "cache", _cache
    for language in PINS:
        yield f"pipeline {language}", partial(_pipeline, language)
    yield "project", partial(_project, project)
    for plugin in (each for kind in plugins.KINDS for each in plugins.registered(kind)):
        if not plugin.is_built_in:
            yield f"{plugin.kind} {plugin.name}", partial(_plugin, plugin)


def _examine(name: str, check: Callable[[], tuple[Health, str]]) -> Diagnosis:
    try:
        return Diagnosis(name, *check())
    except Exception as error:
        return Diagnosis(name, "broken", described(error))


def _package(name: str) -> tuple[Health, str]:
    for each in (name, f"{name}-gpu"):
        with suppress(PackageNotFoundError):
            return "ok", version(each)
    if name in _EXTRAS:
        return "absent", f"Optional; the extra '{_EXTRAS[name]}' installs it."
    return "broken", "It is not installed; install authorcli again."


def _cores() -> tuple[Health, str]:
    from authorcli.runtime.workers import Workers

    return "ok", str(Workers().cores)


def _torch_device() -> tuple[Health, str]:
    cuda = import_module("torch").cuda
    if cuda.is_available():
        return "ok", cuda.get_device_name()
    return "absent", "Optional; it needs a GPU and a CUDA build of torch."


def _runtime_device() -> tuple[Health, str]:
    from authorcli.runtime.onnx_sessions import has_cuda

    if has_cuda():
        return "ok", "onnxruntime has its CUDA provider."
    return "absent", "Optional; it needs a GPU, and onnxruntime-gpu in place of onnxruntime."


def _cache() -> tuple[Health, str]:
    folder = cache_folder().absolute()
    nearest = next(each for each in (folder, *folder.parents) if each.exists())
    if os.access(nearest, os.W_OK):
        return "ok", str(folder)
    return "absent", f"{folder} cannot be written; set AUTHORCLI_CACHE to a folder that can."


def _pipeline(language: str) -> tuple[Health, str]:
    from authorcli.syntax.pipelines import present_pipeline

    if pipeline := present_pipeline(language):
        return "ok", f"{pipeline.identity} in {pipeline.folder}"
    return "absent", f"It is fetched when first needed, or by `authorcli download {language}`."


def _project(given: Source | None) -> tuple[Health, str]:
    from authorcli.project.directory import Project
    from authorcli.project.model_file import load_model

    project = Project.locate(given)
    if not project.index().model:
        return "absent", f"{project.path} has no model; `authorcli train CORPUS` makes one."
    model = load_model(project.model_path())
    return "ok", f"{project.path} answers with the {model.card.method} model {model.id}."


def _plugin(plugin: plugins.Plugin) -> tuple[Health, str]:
    plugins.find(plugin.kind, plugin.name)
    plugin.load()
    return "ok", f"{plugin.package.name} {plugin.package.version}"
