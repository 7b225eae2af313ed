"""Where the public corpora are, and where their parses are kept between runs."""

import os
import pickle
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from authorcli.runtime.storage import write_atomically

REPOSITORY = Path(__file__).resolve().parents[1]
MODELS = REPOSITORY / "models"
DATA = Path(os.environ.get("AUTHORCLI_DATA", REPOSITORY.parent / "shared" / "data"))
PROJECT = REPOSITORY / ".cache"
PAN15_LANGUAGES = ("en", "es", "nl", "el")


_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def remembered(work: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Keeps each result on disk. Delete `.cache/remembered` after changing the code behind one."""

    @wraps(work)
    def recall(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> _Result:
        path = (
            PROJECT
            / "remembered"
            / work.__name__
            / "-".join(map(str, (*arguments, *options.values())))
        )
        if path.exists():
            stored: _Result = pickle.loads(path.read_bytes())
            return stored
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, pickle.dumps(result := work(*arguments, **options)))
        return result

    return recall


@contextmanager
def unpacked(kind: str, name: str) -> Iterator[Path]:
    with (
        tempfile.TemporaryDirectory() as folder,
        tarfile.open(DATA / kind / f"{name}.tar.gz") as archive,
    ):
        archive.extractall(folder, filter="data")
        yield Path(folder)
