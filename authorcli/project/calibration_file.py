"""A calibration and its writers as one .npz file: JSON and plain arrays, with no pickle."""

import json
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np

from authorcli.errors import AuthorcliError
from authorcli.inference.verification.calibration import Calibration, StoredCalibration
from authorcli.inference.verification.reference import Reference
from authorcli.project.parse_cache import pack_columns, unpack_columns
from authorcli.runtime.arrays import Array, pack_arrays, unpack_arrays
from authorcli.runtime.hashing import sha256
from authorcli.style.profiles import FeatureSpace, Profile
from authorcli.style.sentences import Sentences
from authorcli.syntax.parse import Parse, Trees

_FORMAT_1_BUCKETS = {
    "isg": 8000, "characters": 20_000, "frequent_words": 2000, "punctuation": 6000, "masked": 8000,
    "dependencies": 16_000, "space_free_4grams": 1,
}  # fmt: skip
"""Files of that format do not store how many buckets each view has."""


def pack_calibration(calibration: Calibration, writers: Mapping[str, Parse]) -> bytes:
    texts = json.dumps({name: each.text for name, each in writers.items()})
    parts = {"calibration": calibration.model_dump_json().encode(), "texts": texts.encode()}
    for number, each in enumerate(writers.values()):
        parts[f"parse.{number}"] = pack_columns("", vars(each))
        parts[f"trees.{number}"] = pack_columns("", vars(each.trees) if each.trees else {})
    return pack_arrays({name: np.frombuffer(each, np.uint8) for name, each in parts.items()})


@lru_cache(1)
def unpack_calibration(content: bytes, name: str) -> StoredCalibration:
    try:
        arrays = unpack_arrays(content) or {}
        fields = json.loads(arrays["calibration"].tobytes())
        if "format" in fields:
            return StoredCalibration(sha256(content)[:12], Calibration(**fields), _texts(arrays))
        # Format 1 also held curves, which were fitted to scores of another scale.
        kept = {key: each for key, each in fields.items() if key in Calibration.model_fields}
        return StoredCalibration(sha256(content)[:12], Calibration(**kept), _profiles(arrays))
    except (ValueError, KeyError, TypeError) as error:
        raise AuthorcliError(f"{name} is damaged; run `authorcli calibrate` again.") from error


@cache
def shipped_threshold(key: str) -> StoredCalibration | None:
    path = files("authorcli.models") / f"{key}.npz"
    stored = unpack_calibration(path.read_bytes(), str(path)) if path.is_file() else None
    return stored and stored._replace(id="shipped")


def _texts(arrays: dict[str, Array]) -> dict[str, Parse]:
    writers = {}
    for number, (name, text) in enumerate(json.loads(arrays["texts"].tobytes()).items()):
        parse, trees = (
            unpack_columns("", arrays[f"{k}.{number}"].tobytes()) for k in ("parse", "trees")
        )
        writers[name] = Parse(text, **parse, trees=Trees(**trees) if trees else None)
    return writers


def _profiles(arrays: dict[str, Array]) -> Reference:
    """The writers of format 1, as rows in a feature space of the file's own."""
    hashes = {k.removeprefix("view."): v for k, v in arrays.items() if k.startswith("view.")}
    space = FeatureSpace({name: _FORMAT_1_BUCKETS[name] for name in hashes}, hashes)
    writers: list[Profile] = []
    fingerprints = []
    while (prefix := f"writer.{len(writers)}.") + "0" in arrays:
        *rows, tokens, lengths, sentence_windows, held = (arrays[f"{prefix}{n}"] for n in range(7))
        size, sentences = int(sentence_windows[-1]) + 1, Sentences(tokens, lengths)
        writers.append(
            Profile(size, space.width, rows[0], rows[1], rows[2], sentences, sentence_windows)
        )
        fingerprints.append(held)
    return Reference(space, writers, fingerprints)
