"""A calibration and its reference as one .npz file: JSON and plain arrays, with no pickle."""

from functools import cache, lru_cache
from importlib.resources import files

import numpy as np

from authorcli.errors import AuthorcliError
from authorcli.inference.verification.calibration import Calibration, calibration_key
from authorcli.inference.verification.lr_system import StoredCalibration
from authorcli.methods.lambdag.background import Background
from authorcli.methods.population import AggregateStatistics, FeatureStatistics, ReferenceProfiles
from authorcli.runtime.arrays import Array, pack_arrays, unpack_arrays
from authorcli.runtime.hashing import sha256
from authorcli.style.profiles import FeatureSpace, Profile
from authorcli.style.sentences import Sentences

_VIEW, _BUCKETS = "view.", "buckets."
_FORMAT_1_BUCKETS = {
    "isg": 8000, "characters": 20_000, "frequent_words": 2000, "punctuation": 6000, "masked": 8000,
    "dependencies": 16_000, "space_free_4grams": 1,
}  # fmt: skip
"""Files of that format do not store how many buckets each view has."""


def pack_calibration(
    calibration: Calibration, reference: ReferenceProfiles | AggregateStatistics | None
) -> bytes:
    arrays: dict[str, Array] = {
        "calibration": np.frombuffer(calibration.model_dump_json().encode(), np.uint8)
    }
    if reference:
        arrays |= {_VIEW + name: each for name, each in reference.space.hashes.items()}
        arrays |= {_BUCKETS + k: np.array([v]) for k, v in reference.space.buckets.items()}
    if isinstance(reference, AggregateStatistics):
        arrays |= reference.background._asdict()
        arrays |= {k: v.astype(np.float16) for k, v in reference.statistics._asdict().items()}
    elif reference:
        for number, (profile, held) in enumerate(
            zip(reference.writers, reference.passages, strict=True)
        ):
            rows = (profile.windows, profile.columns, profile.values)
            parts = (
                *rows,
                profile.sentences.tokens,
                profile.sentences.lengths,
                profile.sentence_windows,
                held,
            )
            arrays |= {f"writer.{number}.{place}": each for place, each in enumerate(parts)}
    return pack_arrays(arrays, compressed=True)


@lru_cache(1)
def unpack_calibration(content: bytes, name: str) -> StoredCalibration:
    try:
        arrays = unpack_arrays(content) or {}
        calibration = Calibration.model_validate_json(arrays["calibration"].tobytes())
        return StoredCalibration(sha256(content)[:12], calibration, _reference(arrays))
    except (ValueError, KeyError) as error:
        raise AuthorcliError(f"{name} is damaged; run `authorcli calibrate` again.") from error


def shipped_name(method: str, preset: str, language: str) -> str:
    return f"{calibration_key(method, preset, language)}.npz"


@cache
def shipped_calibration(method: str, preset: str, language: str) -> StoredCalibration | None:
    path = files("authorcli.models") / shipped_name(method, preset, language)
    return unpack_calibration(path.read_bytes(), str(path)) if path.is_file() else None


def _reference(arrays: dict[str, Array]) -> ReferenceProfiles | AggregateStatistics | None:
    hashes = {k.removeprefix(_VIEW): v for k, v in arrays.items() if k.startswith(_VIEW)}
    if not hashes:
        return None
    buckets = {
        name: int(arrays[_BUCKETS + name][0])
        if _BUCKETS + name in arrays
        else _FORMAT_1_BUCKETS[name]
        for name in hashes
    }
    space = FeatureSpace(hashes, buckets)
    if "mean" in arrays:
        statistics = FeatureStatistics(
            *(arrays[name].astype(np.float32) for name in FeatureStatistics._fields)
        )
        return AggregateStatistics(
            space, statistics, Background(*map(arrays.__getitem__, Background._fields))
        )
    writers: list[Profile] = []
    fingerprints = []
    while (prefix := f"writer.{len(writers)}.") + "0" in arrays:
        windows, columns, values, tokens, lengths, sentence_windows, held = (
            arrays[f"{prefix}{place}"] for place in range(7)
        )
        size, sentences = int(sentence_windows[-1]) + 1, Sentences(tokens, lengths)
        writers.append(
            Profile(size, space.width, windows, columns, values, sentences, sentence_windows)
        )
        fingerprints.append(held)
    return ReferenceProfiles(space, writers, fingerprints)
