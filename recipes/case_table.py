"""The training cases as a table."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np

from authorcli.inference.verification.fusion import ANY_OTHER
from authorcli.inference.verification.measures import EVIDENCE, is_read_by
from authorcli.inference.verification.network import column_of, has_any, table_of
from authorcli.methods.settings import FusionSettings
from authorcli.runtime.arrays import Array, Flags, Floats
from recipes.training_cases import Case

MEMBERS = (*FusionSettings().members, ANY_OTHER)


@dataclass(frozen=True)
class Cases:
    """The training cases as columns."""

    circle: Array
    batch: Array
    setting: Array
    writer: Array
    same: Floats
    fits: Flags
    table: Floats
    names: Array

    @classmethod
    def of(cls, cases: Sequence[Case]) -> Self:
        *columns, measures = zip(*cases, strict=True)
        names = np.unique([column_of(name) for name in set().union(*measures)])
        return cls(*map(np.array, columns), table_of(measures, names), names)  # type: ignore[call-arg]

    def take(self, rows: Flags) -> Self:
        columns = (each.name for each in fields(self) if each.name != "names")
        return replace(self, **{name: getattr(self, name)[rows] for name in columns})

    def read_by(self, members: Collection[str]) -> Floats:
        return np.where([is_read_by(members, each) for each in self.names], self.table, np.nan)

    def has_evidence(self, table: Floats, members: Collection[str]) -> Flags:
        names = [f"{kind}.{member}" for kind in EVIDENCE for member in members]
        return has_any(table, np.isin(self.names, names))

    def balance(self) -> Floats:
        """Weights under which each batch has as much of one answer as of the other."""
        _, groups, counts = np.unique(
            numbered(self.circle, self.batch, self.setting, self.same), False, True, True
        )
        weights: Floats = 1 / counts[groups]
        return weights


def numbered(*columns: Array) -> Array:
    """One number for each distinct combination of the columns' values."""
    codes = [np.unique(each, return_inverse=True)[1] for each in columns]
    joint = np.ravel_multi_index(codes, [each.max() + 1 for each in codes])
    return np.unique(joint, return_inverse=True)[1]


def with_fewer_members(cases: Cases, lot: np.random.Generator, alone: float = 0.5) -> Floats:
    """Each case with a random set of its members, or in the share `alone` with one of them."""
    present = np.transpose([cases.has_evidence(cases.table, [each]) for each in MEMBERS])
    lots = lot.random(present.shape) * present
    lots[:, -1] *= 2  # Few cases have a stand-in for a plugin, so it is chosen more often.
    is_alone = lot.random((len(lots), 1)) < alone
    kept = (lots == lots.max(axis=1, keepdims=True)) | ((lots > 0.5) & ~is_alone)
    reads = np.array([[is_read_by([each], name) for name in cases.names] for each in MEMBERS])
    return np.where(kept @ reads, cases.table, np.nan)
