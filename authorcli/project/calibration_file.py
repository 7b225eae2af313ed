"""A calibration and its reference as one .npz file: JSON and plain arrays, with no pickle."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from authorcli.arrays import Array, pack_arrays, unpack_arrays
from authorcli.calibration.verification import Calibration, calibration_key
from authorcli.errors import AuthorcliError
from authorcli.hashing import sha256
from authorcli.verification.cohort import Population, Statistics, Summary
from authorcli.verification.lambdag.background import Background
from authorcli.verification.lambdag.sentences import Sentences
from authorcli.verification.space import Sample, Space

_VIEW = "view."


class Stored(NamedTuple):
    id: str
    calibration: Calibration
    reference: Population | Summary | None


def pack_calibration(calibration: Calibration, reference: Population | Summary | None) -> bytes:
    arrays: dict[str, Array] = {
        "calibration": np.frombuffer(calibration.model_dump_json().encode(), np.uint8)
    }
    if reference:
        arrays |= {_VIEW + name: each for name, each in reference.space.hashes.items()}
    if isinstance(reference, Summary):
        arrays |= reference.background._asdict()
        arrays |= {k: v.astype(np.float16) for k, v in reference.statistics._asdict().items()}
    elif reference:
        for number, (sample, held) in enumerate(
            zip(reference.writers, reference.passages, strict=True)
        ):
            rows = (sample.windows, sample.columns, sample.values)
            parts = (
                *rows,
                sample.sentences.tokens,
                sample.sentences.lengths,
                sample.sentence_windows,
                held,
            )
            arrays |= {f"writer.{number}.{place}": each for place, each in enumerate(parts)}
    return pack_arrays(arrays, compressed=True)


def unpack_calibration(content: bytes, name: str) -> Stored:
    try:
        arrays = unpack_arrays(content) or {}
        calibration = Calibration.model_validate_json(arrays["calibration"].tobytes())
        return Stored(sha256(content)[:12], calibration, _reference(arrays))
    except (ValueError, KeyError) as error:
        raise AuthorcliError(f"{name} is damaged; run `authorcli calibrate` again.") from error


def shipped_name(method: str, preset: str, language: str) -> str:
    return f"{calibration_key(method, preset, language)}.npz"


@cache
def shipped_calibration(method: str, preset: str, language: str) -> Stored | None:
    path = files("authorcli.models") / shipped_name(method, preset, language)
    return unpack_calibration(path.read_bytes(), str(path)) if path.is_file() else None


def _reference(arrays: dict[str, Array]) -> Population | Summary | None:
    space = Space({k.removeprefix(_VIEW): v for k, v in arrays.items() if k.startswith(_VIEW)})
    if not space.hashes:
        return None
    if "mean" in arrays:
        statistics = Statistics(*(arrays[name].astype(np.float32) for name in Statistics._fields))
        return Summary(space, statistics, Background(*map(arrays.__getitem__, Background._fields)))
    writers: list[Sample] = []
    fingerprints = []
    while (prefix := f"writer.{len(writers)}.") + "0" in arrays:
        windows, columns, values, tokens, lengths, sentence_windows, held = (
            arrays[f"{prefix}{place}"] for place in range(7)
        )
        size, sentences = int(sentence_windows[-1]) + 1, Sentences(tokens, lengths)
        writers.append(
            Sample(size, space.width, windows, columns, values, sentences, sentence_windows)
        )
        fingerprints.append(held)
    return Population(space, writers, fingerprints)
