"""The weights of csrc/games/wide/network.pxi as floats, and the bytes that the kernel reads."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

UNITS, LAYERS, MARK_KINDS, LINE_KINDS = 32, 5, 6, 36
UNIT_SCALE, HEAD_SCALE, MATRIX_SCALE, GATE_SCALE = 256, 1024, 4096, 32768
MERIT_SCALE = 256  # for a doubling of a move's odds
LARGEST = np.iinfo(np.int16).max

Weights = NDArray[np.float32]  # by table, row and unit; each table has room for LINE_KINDS rows


class Table(NamedTuple):
    rows: int
    scale: int
    spread: float  # of its first values
    pace: float = 1  # of its learning


MATRIX = Table(UNITS, MATRIX_SCALE, 0.3 / UNITS**0.5)
BIAS = Table(1, UNIT_SCALE, 0.01)
HEAD = Table(1, HEAD_SCALE, 0.05)
LINE_BIAS = Table(LINE_KINDS, UNIT_SCALE, 0.7, pace=4)
LINE_GATE = Table(LINE_KINDS, GATE_SCALE, 0.25, pace=2)
# In the order of the kernel's LineNetwork.
LAYER = [MATRIX, MATRIX, MATRIX, MATRIX, LINE_BIAS, LINE_GATE, BIAS, BIAS]
TABLES = [Table(MARK_KINDS, UNIT_SCALE, 0.5), *LAYER * LAYERS, MATRIX, MATRIX, BIAS, HEAD, HEAD]
FROM_CELL = slice(2, len(LAYER) * LAYERS, len(LAYER))


def by_row(values: list[float]) -> Weights:
    """A value for each table, and 0 in the rows that it does not use."""
    is_used = np.arange(LINE_KINDS) < np.array([[table.rows] for table in TABLES])
    return np.array((is_used * np.array(values)[:, None])[..., None], np.float32)


PACES = by_row([table.pace for table in TABLES])
LIMITS = by_row([LARGEST / table.scale for table in TABLES])


def first_weights(seed: int) -> Weights:
    noise = np.random.default_rng(seed).standard_normal(
        (len(TABLES), LINE_KINDS, UNITS), np.float32
    )
    return noise * by_row([table.spread for table in TABLES])


def quantised(weights: Weights) -> bytes:
    weights = weights.copy()
    weights[FROM_CELL, :UNITS] += np.eye(UNITS)  # a cell keeps what it had
    parts = []
    for table, values in zip(TABLES, weights, strict=True):
        whole = np.rint(values[: table.rows] * table.scale).clip(-LARGEST, LARGEST).astype("<i2")
        if table is MATRIX:  # as csrc/platform/units.h lays one out
            whole = whole.reshape(UNITS // 2, 2, UNITS // 8, 2, 4).transpose(0, 3, 2, 4, 1)
        parts.append(whole.tobytes())
    return b"".join(parts)
