"""A model as one ONNX file: the graph, with everything else in its metadata."""

import base64
import hashlib
import json
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from authorcli.attribution.scoring import Scorer
from authorcli.calibration.fusion import Fusion
from authorcli.calibration.open_set import OpenSet
from authorcli.checks.formulas import Formulas
from authorcli.choices import Device
from authorcli.errors import AuthorcliError
from authorcli.hashing import sha256
from authorcli.reading.files import note_input, read_unnoted, unreadable
from authorcli.records import HeldOutResults
from authorcli.runtime import metadata, open_session, uses_cuda
from authorcli.schema import Schema
from authorcli.settings import Settings
from authorcli.version import VERSION

if TYPE_CHECKING:
    import onnx

FORMAT = 2
_MAX_BYTES = (2 << 30) - 1
_ID_DIGITS = 12
_DIGEST_DIGITS = 64
# The protobuf encoding of a last metadata entry, up to its value: the hash of all that precedes.
_SEAL = b"\x72\x54\x0a\x10authorcli.sha256\x12\x40"


class Card(Schema):
    """How a model was made, and how it did on held-out text."""

    authorcli: str
    method: str
    preset: str
    topic_blind: bool
    seed: int
    language: str
    pipeline: str
    trees: str | None
    normalisation: int
    keep_typography: bool
    corpus_sha256: str
    documents: int
    authors: tuple[str, ...]
    little_known: tuple[str, ...]
    """Authors with too little text to be named."""
    members: tuple[str, ...]
    settings: Settings
    held_out: HeldOutResults


@dataclass(frozen=True)
class Model:
    id: str
    card: Card
    scorer: Scorer
    fusion: Fusion
    open_set: OpenSet
    formulas: Formulas
    constituency_weights: bytes | None
    is_on_gpu: bool
    content: bytes = field(repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return unpack, (self.content, self.id)


def pack(
    graph: "onnx.ModelProto",
    card: Card,
    encoders: dict[str, dict[str, Any]],
    fusion: Fusion,
    open_set: OpenSet,
    formulas: Formulas,
    constituency_weights: bytes | None,
) -> bytes:
    entries = {
        "format": str(FORMAT),
        "card": card.model_dump_json(),
        "encoders": json.dumps(encoders),
        "fusion": fusion.model_dump_json(),
        "open_set": open_set.model_dump_json(),
        "formulas": json.dumps(sorted(formulas.hashes)),
        "parser": base64.b64encode(constituency_weights or b"").decode(),
    }
    for key, value in entries.items():
        graph.metadata_props.add(key=f"authorcli.{key}", value=value)
    return seal(graph.SerializeToString())


def seal(body: bytes) -> bytes:
    return body + _SEAL + sha256(body).encode()


def model_id(content: bytes) -> str:
    return content[-_DIGEST_DIGITS:][:_ID_DIGITS].decode()


def signature(identifier: str, card: Card) -> str:
    trees = f"|parser:{card.trees}" if card.trees else ""
    return f"{card.method}|model:{identifier}|pipeline:{card.pipeline}{trees}|authorcli:{VERSION}"


def read_model_file(path: Path) -> bytes:
    """The seal's hash and the file's own take one pass."""
    content = read_unnoted(str(path), _MAX_BYTES)
    end = max(len(content) - len(_SEAL) - _DIGEST_DIGITS, 0)
    digest = hashlib.sha256(memoryview(content)[:end])
    if content[end:] != _SEAL + digest.hexdigest().encode():
        raise _refusal(str(path))
    digest.update(content[end:])
    note_input(str(path), digest.hexdigest())
    return content


def load_model(path: Path, device: Device = "cpu") -> Model:
    """The last one is kept, for a program that asks about one text at a time."""
    try:
        state = path.stat()
    except OSError as error:
        raise unreadable(str(path), error) from error
    return _load(path, device, (state.st_dev, state.st_ino, state.st_size, state.st_ctime_ns))


@lru_cache(1)
def _load(path: Path, device: Device, state: tuple[int, ...]) -> Model:
    return unpack(read_model_file(path), str(path), device)


def unpack(content: bytes, name: str, device: Device = "cpu") -> Model:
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
        return Model(
            model_id(content),
            card,
            Scorer(session, json.loads(stored["encoders"]), piece_words),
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
