"""The project directory: which model and calibrations are current, and where they are kept."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import yaml
from pydantic import StringConstraints, ValidationError

from authorcli.errors import AuthorcliError
from authorcli.evidence.documents import Document
from authorcli.evidence.files import Source, read_bytes
from authorcli.evidence.folders import is_clutter
from authorcli.evidence.limits import MAX_TABLE_BYTES
from authorcli.project.model_file import StoredTexts
from authorcli.project.parse_cache import ParseCache
from authorcli.runtime.hashing import sha256
from authorcli.runtime.schema import Schema
from authorcli.runtime.storage import SCRATCH, write_atomically
from authorcli.style.checks.set_aside import PassageIndex

if TYPE_CHECKING:
    from authorcli.inference.verification.calibration import StoredCalibration

FORMAT = 1
CARD = "card.yaml"
_INDEX, _LOCK, _GIT_IGNORE = "project.yaml", ".lock", ".gitignore"
_Id = Annotated[str, StringConstraints(pattern="^[0-9a-f]{12}$")]
_Stored = TypeVar("_Stored", bound=Schema)


class Index(Schema):
    format: int = FORMAT
    model: _Id | None = None
    calibrations: dict[str, _Id] = {}  # noqa: RUF012 - pydantic copies defaults


@dataclass(frozen=True)
class Project:
    path: Path
    is_named: bool
    pinned: Index | None = None
    """The project as it once was, for repeating a run. Nothing is then added to it."""

    @classmethod
    def locate(cls, given: "Source | Project | None") -> "Project":
        """Parents are not searched: another case's model must never answer by accident."""
        if isinstance(given, Project):
            return given
        named = given or os.environ.get("AUTHORCLI_PROJECT")
        return cls(Path(named or ".authorcli"), bool(named))

    @classmethod
    def existing(cls, given: "Source | Project | None") -> "Project":
        project = cls.locate(given)
        if not project.exists:
            raise AuthorcliError(f"{project.path} is not a project; name one with --project.")
        project.index()
        return project

    @property
    def exists(self) -> bool:
        return (self.path / _INDEX).is_file()

    @property
    def models(self) -> Path:
        return self.path / "models"

    @property
    def parses(self) -> Path:
        return self.path / "parses"

    @property
    def checkpoints(self) -> Path:
        return self.path / "checkpoints"

    def create(self) -> None:
        if self.exists:
            self.index()
            return
        # A project is made private and hidden from git, which must not happen to a folder in use.
        if self.path.exists() and not _is_vacant(self.path) and not self.exists:
            raise AuthorcliError(
                f"{self.path} holds other things and is not a project; name a new or empty folder."
            )
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path.chmod(0o700)
        write_atomically(self.path / _GIT_IGNORE, b"*\n")
        self._update(lambda index: {})

    def parse_cache(self) -> ParseCache | None:
        """No text is written to disk unless a project exists or is named."""
        if not (self.exists or self.is_named):
            return None
        self.create()
        return ParseCache(self.parses.absolute())

    def model_path(self, identifier: str | None = None) -> Path:
        if not (current := identifier or self.index().model):
            raise AuthorcliError(
                f"There is no model in {self.path}; run `authorcli train CORPUS` first, "
                "or choose one with `authorcli models` or --model."
            )
        return self.models / current / "model.onnx"

    def model_ids(self) -> list[str]:
        """Oldest first. The card is written last, so a model that has one is whole."""
        cards = sorted(self.models.glob(f"[!.]*/{CARD}"), key=lambda each: each.stat().st_mtime_ns)
        return [each.parent.name for each in cards]

    def only(self, kind: str, prefix: str, ids: Sequence[str]) -> str:
        found = [each for each in ids if each.startswith(prefix)]
        if len(found) != 1:
            raise AuthorcliError(
                f"{self.path} has {len(found) or 'no'} {kind}s whose id starts with '{prefix}'; "
                f"`authorcli {kind}s` lists them."
            )
        return found[0]

    def use_model(self, identifier: str) -> None:
        self._update(lambda index: {"model": identifier})

    def stop_using(self, identifier: str) -> None:
        self._update(lambda index: {"model": None} if index.model == identifier else {})

    def known_texts(self, model: str | None = None) -> StoredTexts | None:
        """The known texts of the named model, or of the current one, if the project has them."""
        stored = StoredTexts(self.models / (model or self.index().model or ""))
        return stored if stored.exists else None

    def add_model(
        self,
        identifier: str,
        content: bytes,
        card: Schema,
        documents: Sequence[Document],
        passages: PassageIndex,
    ) -> None:
        """The model becomes current only once it is whole on disk."""
        if self.pinned:
            return
        folder = self.models / identifier
        folder.mkdir(parents=True, exist_ok=True)
        StoredTexts(folder).save(documents, passages)
        write_atomically(folder / "model.onnx", content)
        write_atomically(folder / CARD, _as_yaml(card))
        self.use_model(identifier)

    def calibration(self, key: str) -> "StoredCalibration | None":
        from authorcli.project.calibration_file import unpack_calibration

        if not (identifier := self.index().calibrations.get(key)):
            return None
        path = str(self._calibration_path(identifier))
        return unpack_calibration(read_bytes(path, MAX_TABLE_BYTES), path)

    def add_calibration(self, key: str, content: bytes) -> str:
        identifier = sha256(content)[:12]
        if self.pinned:
            return identifier
        path = self._calibration_path(identifier)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content)
        self._update(lambda index: {"calibrations": index.calibrations | {key: identifier}})
        return identifier

    def _calibration_path(self, identifier: str) -> Path:
        return self.path / "calibrations" / f"{identifier}.npz"

    def index(self) -> Index:
        if self.pinned:
            return self.pinned
        return read_yaml_record(self.path / _INDEX, Index) if self.exists else Index()

    def _update(self, changes: Callable[[Index], dict[str, Any]]) -> None:
        from filelock import FileLock

        with FileLock(self.path / _LOCK):
            index = self.index()
            write_atomically(self.path / _INDEX, _as_yaml(index.model_copy(update=changes(index))))


def _is_vacant(folder: Path) -> bool:
    """Empty, but for what an unfinished `create` leaves."""

    def is_ours(path: Path) -> bool:
        if path.name == _GIT_IGNORE:
            return path.read_bytes() == b"*\n"
        return path.name == _LOCK or path.match(SCRATCH) or is_clutter(path)

    return folder.is_dir() and all(map(is_ours, folder.iterdir()))


def _as_yaml(record: Schema) -> bytes:
    return yaml.safe_dump(
        record.model_dump(mode="json"), sort_keys=False, allow_unicode=True
    ).encode()


def read_yaml_record(path: Path, schema: type[_Stored]) -> _Stored:
    try:
        stored = yaml.safe_load(path.read_bytes())
        if stored.get("format", FORMAT) > FORMAT:
            raise AuthorcliError(
                f"{path} is in project format {stored['format']}, and this authorcli reads format "
                f"{FORMAT}; upgrade authorcli."
            )
        return schema.model_validate(stored)
    except (
        OSError,
        yaml.YAMLError,
        ValidationError,
        AttributeError,
        TypeError,
        RecursionError,
    ) as error:
        raise AuthorcliError(
            f"{path} is damaged or missing; restore it, or use a new project."
        ) from error
