"""Deleting what can be made again: never a model, a calibration or a run's record."""

import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from authorcli.project.directory import CARD, Project
from authorcli.runtime import storage
from authorcli.syntax.pipelines import PINS

_ID, _MAKER = "[0-9a-f]" * 12, f"*-{'[0-9a-f]' * 8}-v[0-9]*"
_ABANDONED_SECONDS = 3600  # Anything younger may belong to a command that is still running.


def disposable_in(project: Project) -> dict[str, list[Path]]:
    """Only files named as authorcli names them: the folder may be a link to the user's own."""
    return {
        "parses": [*project.parses.glob(_MAKER), *project.parses.glob(storage.SCRATCH)],
        "checkpoints": [*project.checkpoints.glob(_ID), *project.checkpoints.glob(storage.SCRATCH)],
        "unfinished files": [each for each in _unfinished(project) if _is_abandoned(each)],
    }


def downloads() -> list[Path]:
    """Only what authorcli fetched: the user may have put the cache in a folder of their own."""
    root = storage.cache_folder()
    return [
        *(pin.folder for pin in PINS.values() if pin.folder.exists()),
        *filter(_is_abandoned, (root / storage.PIPELINES).glob(storage.SCRATCH)),
        *(each.parent for each in (root / storage.BENEPAR).glob("*/benepar_model.bin")),
        *(root / storage.LANGUAGES).glob("[0-9]*.npz"),
    ]


def size_of(path: Path) -> int:
    return sum(each.lstat().st_size for each in (path, *path.rglob("*")) if not each.is_dir())


def delete(path: Path) -> None:
    """A folder is renamed first, so that it is never seen with only part of its files."""
    if path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
    else:
        shutil.rmtree(path.rename(storage.scratch_beside(path)))


def _unfinished(project: Project) -> Iterator[Path]:
    for folder in ("", "runs/", "calibrations/", "models/", f"models/{_ID}/"):
        yield from project.path.glob(folder + storage.SCRATCH)
    yield from (each for each in project.models.glob(f"{_ID}/") if not (each / CARD).exists())


def _is_abandoned(path: Path) -> bool:
    return time.time() - path.stat().st_mtime > _ABANDONED_SECONDS
