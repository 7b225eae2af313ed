"""A model as one ONNX file, with everything else in its metadata; and its known texts beside it."""

import base64
import gzip
import hashlib
import io
import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from authorcli.errors import AuthorcliError
from authorcli.evidence.documents import Document
from authorcli.evidence.files import note_input, read_unnoted, unreadable
from authorcli.evidence.formulas import Formulas
from authorcli.inference.attribution.fusion import Fusion
from authorcli.inference.attribution.open_set import OpenSet
from authorcli.inference.attribution.system import Card, Model
from authorcli.methods.scoring import ModelScorer
from authorcli.runtime.arrays import Array
from authorcli.runtime.choices import Device
from authorcli.runtime.hashing import sha256
from authorcli.runtime.onnx_sessions import metadata, open_session, uses_cuda
from authorcli.runtime.storage import write_atomically
from authorcli.style.checks.set_aside import PassageIndex

if TYPE_CHECKING:
    from authorcli.inference.attribution.training import FittedModel

FORMAT = 2
_MAX_BYTES = (2 << 30) - 1
_ID_DIGITS = 12
_DIGEST_DIGITS = 64
# The protobuf encoding of a last metadata entry, up to its value: the hash of all that precedes.
_SEAL = b"\x72\x54\x0a\x10authorcli.sha256\x12\x40"
_TEXTS = "texts.jsonl.gz"
_KEPT = ("id", "text", "sha256", "author")


@dataclass(frozen=True)
class LoadedModel(Model):
    is_on_gpu: bool
    content: bytes = field(repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return unpack, (self.content, self.id)


def pack(fitted: "FittedModel") -> bytes:
    graph, encoders = fitted.trained.graph, fitted.trained.encoders
    entries = {
        "format": str(FORMAT),
        "card": fitted.card.model_dump_json(),
        "encoders": json.dumps({name: each.state() for name, each in encoders.items()}),
        "fusion": fitted.fusion.model_dump_json(),
        "open_set": fitted.open_set.model_dump_json(),
        "formulas": json.dumps(sorted(fitted.known.formulas.hashes)),
        "parser": base64.b64encode(fitted.constituency_weights or b"").decode(),
    }
    for key, value in entries.items():
        graph.metadata_props.add(key=f"authorcli.{key}", value=value)
    return seal(graph.SerializeToString())


def seal(body: bytes) -> bytes:
    return body + _SEAL + sha256(body).encode()


def model_id(content: bytes) -> str:
    return content[-_DIGEST_DIGITS:][:_ID_DIGITS].decode()


def read_model_file(path: Path) -> bytes:
    """Checks the hash at the file's end, and records the whole file's hash, in one pass."""
    content = read_unnoted(str(path), _MAX_BYTES)
    end = max(len(content) - len(_SEAL) - _DIGEST_DIGITS, 0)
    digest = hashlib.sha256(memoryview(content)[:end])
    if content[end:] != _SEAL + digest.hexdigest().encode():
        raise _refusal(str(path))
    digest.update(content[end:])
    note_input(str(path), digest.hexdigest())
    return content


def load_model(path: Path, device: Device = "cpu") -> LoadedModel:
    """The last one is kept, for a program that asks about one text at a time."""
    try:
        state = path.stat()
    except OSError as error:
        raise unreadable(str(path), error) from error
    return _load(path, device, (state.st_dev, state.st_ino, state.st_size, state.st_ctime_ns))


@lru_cache(1)
def _load(path: Path, device: Device, state: tuple[int, ...]) -> LoadedModel:
    return unpack(read_model_file(path), str(path), device)


def unpack(content: bytes, name: str, device: Device = "cpu") -> LoadedModel:
    try:
        session = open_session(content, device)
        stored = {key.removeprefix("authorcli."): each for key, each in metadata(session).items()}
        if int(stored["format"]) > FORMAT:
            raise AuthorcliError(
                f"{name} is in model format {stored['format']}, and this authorcli reads format "
                f"{FORMAT}; upgrade authorcli."
            )
        card = Card.model_validate_json(stored["card"])
        open_set = OpenSet.model_validate_json(stored["open_set"])
        piece_words = min(card.settings.training.piece_words, open_set.longest)
        return LoadedModel(
            model_id(content),
            card,
            ModelScorer(session, json.loads(stored["encoders"]), piece_words),
            Fusion.model_validate_json(stored["fusion"]),
            open_set,
            Formulas(frozenset(json.loads(stored.get("formulas", "[]")))),
            base64.b64decode(stored["parser"]) or None,
            uses_cuda(session),
            content,
        )
    except AuthorcliError:
        raise
    # onnxruntime's errors share no base class.
    except Exception as error:
        raise _refusal(name) from error


def _refusal(name: str) -> AuthorcliError:
    return AuthorcliError(
        f"{name} is damaged or is not an authorcli model; export or train it again."
    )


@dataclass(frozen=True)
class StoredTexts:
    folder: Path

    @property
    def exists(self) -> bool:
        return (self.folder / _TEXTS).is_file()

    def save(self, documents: Sequence[Document], index: PassageIndex) -> None:
        for name, array in index._asdict().items():
            content = io.BytesIO()
            np.save(content, array, allow_pickle=False)
            write_atomically(self.folder / f"passage-{name}.npy", content.getvalue())
        rows = (json.dumps({key: getattr(each, key) for key in _KEPT}) for each in documents)
        write_atomically(self.folder / _TEXTS, gzip.compress("\n".join(rows).encode(), 1, mtime=0))

    def index(self, authors: Sequence[str]) -> PassageIndex:
        """The arrays are memory-mapped, since a look-up reads only a few pages of them."""

        def load(name: str) -> Array:
            array: Array = np.load(self.folder / f"passage-{name}.npy", mmap_mode="r")
            return array

        try:
            # A model of format 1 knows each passage's author, but not its file.
            if (self.folder / "passage-authors.npy").exists():
                return PassageIndex(load("hashes"), load("authors"), np.array(authors), np.empty(0))
            return PassageIndex(*map(load, PassageIndex._fields))
        except (OSError, ValueError, EOFError) as error:
            raise self._damaged() from error

    def documents(self) -> Iterator[Document]:
        try:
            with gzip.open(self.folder / _TEXTS) as lines:
                yield from (Document(**json.loads(line)) for line in lines)
        except (OSError, ValueError, EOFError, TypeError, zlib.error) as error:
            raise self._damaged() from error

    def _damaged(self) -> AuthorcliError:
        return AuthorcliError(f"The known texts in {self.folder} are damaged; train again.")
