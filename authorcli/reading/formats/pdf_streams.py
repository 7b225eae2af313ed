"""A limit on what a PDF's streams unpack to, of which pdfminer has none."""

import io
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from unittest.mock import patch

from pdfminer import pdftypes
from pdfminer.lzw import LZWDecoder
from pdfminer.runlength import rldecode

from authorcli.reading.limits import MAX_UNPACKED_BYTES, too_large

_PIECE_BYTES = 1 << 12
_LONGEST_RUN = 64  # The bytes that one byte of run-length code can stand for.


@contextmanager
def unpacking_within_limit(name: str) -> Iterator[None]:
    left = MAX_UNPACKED_BYTES

    def spend(size: int) -> None:
        nonlocal left
        if (left := left - size) < 0:
            raise too_large(name, MAX_UNPACKED_BYTES, "unpacks to")

    def joined(pieces: Iterable[bytes]) -> bytes:
        content = io.BytesIO()
        for piece in pieces:
            spend(content.write(piece))
        return content.getvalue()

    def inflate(packed: bytes) -> bytes:
        stream, starts = zlib.decompressobj(), range(0, len(packed), _PIECE_BYTES)
        return joined(stream.decompress(packed[at : at + _PIECE_BYTES]) for at in starts)

    def expand_runs(packed: bytes) -> bytes:
        spend(_LONGEST_RUN * len(packed))
        return rldecode(packed)

    with patch.multiple(
        pdftypes,
        zlib=SimpleNamespace(**vars(zlib) | {"decompress": inflate}),
        lzwdecode=lambda packed: joined(LZWDecoder(io.BytesIO(packed)).run()),
        rldecode=expand_runs,
    ):
        yield
