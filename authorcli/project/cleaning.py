"""Deleting what can be made again: never a model, a calibration or a run's record."""

import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from authorcli.atomic import SCRATCH, scratch_beside
from authorcli.project.directory import CARD, Project
from authorcli.syntax.download import PINS
from authorcli.user_cache import BENEPAR, LANGUAGES, PIPELINES, cache_folder

_ID, _MAKER = "[0-9a-f]" * 12, f"*-{'[0-9a-f]' * 8}-v[0-9]*"
_ABANDONED_SECONDS = 3600  # Anything younger may belong to a command that is still running.


def disposable_in(project: Project) -> dict[str, list[Path]]:
    """Only our own names, since a folder may be a link to one that holds other things."""
    return {
        "parses": [*project.parses.glob(_MAKER), *project.parses.glob(SCRATCH)],
        "checkpoints": [*project.checkpoints.glob(_ID), *project.checkpoints.glob(SCRATCH)],
        "unfinished files": [each for each in _unfinished(project) if _is_abandoned(each)],
    }


def downloads() -> list[Path]:
    """Likewise: the user may have chosen the folder."""
    root = cache_folder()
    return [
        *(pin.folder for pin in PINS.values() if pin.folder.exists()),
        *filter(_is_abandoned, (root / PIPELINES).glob(SCRATCH)),
        *(each.parent for each in (root / BENEPAR).glob("*/benepar_model.bin")),
        *(root / LANGUAGES).glob("[0-9]*.npz"),
    ]


def size_of(path: Path) -> int:
    return sum(each.lstat().st_size for each in (path, *path.rglob("*")) if not each.is_dir())


def delete(path: Path) -> None:
    """A folder is renamed first, so that it is never seen with only part of its files."""
    if path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
    else:
        shutil.rmtree(path.rename(scratch_beside(path)))


def _unfinished(project: Project) -> Iterator[Path]:
    for folder in ("", "runs/", "calibrations/", "models/", f"models/{_ID}/"):
        yield from project.path.glob(folder + SCRATCH)
    yield from (each for each in project.models.glob(f"{_ID}/") if not (each / CARD).exists())


def _is_abandoned(path: Path) -> bool:
    return time.time() - path.stat().st_mtime > _ABANDONED_SECONDS
