"""The network of csrc/network.h in floating point: its forward pass, gradients and quantising."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]
Parameters: TypeAlias = dict[str, Floats]

BOARD_INPUTS, FORCED, MODES = 9 * 64, 10, 2
INPUTS = BOARD_INPUTS + FORCED + MODES
WIDTH, PAIRS, HIDDEN, HEADS = 256, 128, 16, 3
UNIT_TOP, HIDDEN_TOP = 255 / 256, 16383 / 1024
# What the kernel's integers can hold without overflowing.
LIMITS = {"first": 1.5, "hidden": 127 / 64, "output": 16.0}


@dataclass
class Batch:
    inputs: Floats  # rows by INPUTS, each 0 or 1
    forced: NDArray[np.intp]  # 0 for a free move, else the board from 1; ascending
    mode: NDArray[np.intp]
    targets: Floats  # rows by HEADS; NaN where a row says nothing of a head


@dataclass(frozen=True)
class Heads:
    """How a network's outputs are scored."""

    scale: tuple[float, ...]  # an output times this is the log-odds, or the number itself
    weight: tuple[float, ...]
    is_chance: tuple[bool, ...]  # cross-entropy against a chance, or else the squared error


# The estimate is half the log-odds of a point, so its tanh is the expected result.
PLAYING = Heads(scale=(2, 1, 1), weight=(1, 0.4, 0.4), is_chance=(True, True, True))
PROVING = Heads(scale=(1, 4, 4), weight=(1, 0.15, 0.15), is_chance=(True, False, False))


def initial(rng: np.random.Generator) -> Parameters:
    def normal(spread: float, *shape: int) -> Floats:
        return rng.normal(0, spread, shape).astype(np.float32)

    first = normal(0.04, INPUTS, WIDTH)
    first[-MODES:] = 0.3
    return {
        "first": first,
        "hidden": np.repeat(normal(0.15, 1, PAIRS, HIDDEN), FORCED, axis=0),
        "hidden_bias": np.zeros((FORCED, HIDDEN), np.float32),
        "output": np.tile(normal(0.2, 2 * HIDDEN, HEADS), MODES),
        "output_bias": np.zeros(MODES * HEADS, np.float32),
    }


class Pass:
    """One forward pass, which keeps what the gradients need. `outputs` is rows by HEADS."""

    def __init__(self, parameters: Parameters, batch: Batch) -> None:
        self.parameters, self.batch = parameters, batch
        edges = np.searchsorted(batch.forced, np.arange(FORCED + 1))
        self.groups = [slice(edges[board], edges[board + 1]) for board in range(FORCED)]
        self.sums = [batch.inputs @ half for half in np.hsplit(parameters["first"], 2)]
        self.units = [np.clip(half, 0, UNIT_TOP) for half in self.sums]
        self.products = self.units[0] * self.units[1]
        hidden = parameters["hidden_bias"][batch.forced]
        for board, rows in enumerate(self.groups):
            hidden[rows] += self.products[rows] @ parameters["hidden"][board]
        self.signed = np.hstack([hidden, -hidden])
        self.active = np.clip(self.signed, 0, HIDDEN_TOP)
        both = self.active @ parameters["output"] + parameters["output_bias"]
        self.own_mode = np.arange(len(both)), batch.mode
        self.outputs: Floats = both.reshape(-1, MODES, HEADS)[self.own_mode]

    def loss_and_gradients(self, heads: Heads) -> tuple[float, Parameters]:
        parameters, batch, count = self.parameters, self.batch, len(self.outputs)
        scale, targets = np.array(heads.scale, np.float32), np.nan_to_num(batch.targets)
        weight = np.array(heads.weight, np.float32) * ~np.isnan(batch.targets) / count
        said = self.outputs * scale
        error = np.where(heads.is_chance, 0.5 + 0.5 * np.tanh(said / 2), said) - targets
        losses = np.where(heads.is_chance, np.logaddexp(0, said) - targets * said, error**2 / 2)
        loss = float((losses * weight).sum())

        both = np.zeros((count, MODES, HEADS), np.float32)
        both[self.own_mode] = error * scale * weight
        by_output = both.reshape(count, -1)
        by_signed = by_output @ parameters["output"].T * (self.signed == self.active)
        by_hidden = by_signed[:, :HIDDEN] - by_signed[:, HIDDEN:]
        by_product = np.vstack(
            [by_hidden[rows] @ parameters["hidden"][i].T for i, rows in enumerate(self.groups)]
        )
        by_sums = [
            by_product * self.units[1 - half] * (self.sums[half] == self.units[half])
            for half in range(2)
        ]
        return loss, {
            "first": np.hstack([batch.inputs.T @ half for half in by_sums]),
            "hidden": np.stack([self.products[rows].T @ by_hidden[rows] for rows in self.groups]),
            "hidden_bias": np.stack([by_hidden[rows].sum(axis=0) for rows in self.groups]),
            "output": self.active.T @ by_output,
            "output_bias": by_output.sum(axis=0),
        }


def quantise(parameters: Parameters) -> bytes:
    """The bytes of the kernel's Weights struct."""

    def fixed(array: Floats, scale: int, dtype: str) -> bytes:
        return np.rint(array * scale).astype(dtype).tobytes()

    # The kernel wants the two factors of a product 16 units apart, in neighbouring vectors.
    first = parameters["first"].reshape(INPUTS, 2, -1, 16).transpose(0, 2, 1, 3)
    hidden = parameters["hidden"].reshape(FORCED, -1, 4, HIDDEN).transpose(0, 1, 3, 2)
    output_bias = np.pad(parameters["output_bias"].reshape(MODES, HEADS), ((0, 0), (0, 8 - HEADS)))
    return (
        fixed(first, 256, "<i2")
        + fixed(hidden, 64, "i1")
        + fixed(parameters["hidden_bias"], 8192, "<i4")
        + fixed(parameters["output"].T, 256, "<i2")
        + fixed(output_bias, 1 << 18, "<i4")
    )
