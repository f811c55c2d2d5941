"""The network of csrc/platform/network.h in floating point, with gradients and quantising."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from solver import _kernel

Floats: TypeAlias = NDArray[np.float32]
Parameters: TypeAlias = dict[str, Floats]

FIRST_PROVING = 1  # the playing network comes before one for each rule set
WORDS, FORCED, MODES = 12, 10, 2
INPUTS, GROUPS = 64 * WORDS, MODES * FORCED
FORCED_INPUTS = slice(11 * 64, 11 * 64 + FORCED)
WIDTH, PAIRS, HIDDEN, HEADS = 256, 128, 16, 3
HIDDEN_TOP = 16383 / 1024
# What the kernel's integers can hold without overflowing.
LIMITS = {"first": 127 / 128, "hidden": 127 / 64, "output": 16.0}
# The kernel's Weights struct, and the integer that stands for 1.0 in each of its fields.
WEIGHTS = np.dtype(
    [
        ("first", "i1", (INPUTS, WIDTH)),
        ("hidden", "i1", (GROUPS, PAIRS // 4, HIDDEN, 4)),
        ("hidden_bias", "<i4", (GROUPS, HIDDEN)),
        ("output", "<i2", (MODES * HEADS, 2 * HIDDEN)),
        ("output_bias", "<i4", (MODES, 8)),
    ]
)
SCALES = {"first": 128, "hidden": 64, "hidden_bias": 8192, "output": 256, "output_bias": 1 << 18}


@dataclass
class Batch:
    inputs: NDArray[np.uint64]  # rows by WORDS, a bit for each input
    group: NDArray[np.intp]  # FORCED * mode + the forced board from 1, or 0; ascending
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


def aligned_zeros(*shape: int) -> Floats:
    """On a cache line, which makes the first layer's vector loads much faster."""
    size = math.prod(shape)
    block = np.zeros(size + 16, np.float32)
    return block[-block.ctypes.data % 64 // 4 :][:size].reshape(shape)


def initial(rng: np.random.Generator) -> Parameters:
    def normal(spread: float, *shape: int) -> Floats:
        return rng.normal(0, spread, shape).astype(np.float32)

    first = normal(0.04, INPUTS, WIDTH)
    first[FORCED_INPUTS] = 0.3
    return {
        "first": first,
        "hidden": np.repeat(normal(0.15, 1, PAIRS, HIDDEN), GROUPS, axis=0),
        "hidden_bias": np.zeros((GROUPS, HIDDEN), np.float32),
        "output": np.tile(normal(0.2, 2 * HIDDEN, HEADS), MODES),
        "output_bias": np.zeros(MODES * HEADS, np.float32),
    }


class Pass:
    """One forward pass, which keeps what the gradients need. `outputs` is rows by HEADS."""

    def __init__(self, parameters: Parameters, batch: Batch) -> None:
        self.parameters, self.batch = parameters, batch
        edges = np.searchsorted(batch.group, np.arange(GROUPS + 1))
        self.groups = [slice(edges[group], edges[group + 1]) for group in range(GROUPS)]
        self.units = aligned_zeros(len(batch.inputs), WIDTH)
        self.products = aligned_zeros(len(batch.inputs), PAIRS)
        self.first_layer(parameters["first"], self.products, backward=False)
        hidden = parameters["hidden_bias"][batch.group]
        for group, rows in enumerate(self.groups):
            hidden[rows] += self.products[rows] @ parameters["hidden"][group]
        self.signed = np.hstack([hidden, -hidden])
        self.active = np.clip(self.signed, 0, HIDDEN_TOP)
        both = self.active @ parameters["output"] + parameters["output_bias"]
        self.own_mode = np.arange(len(both)), batch.group // FORCED
        self.outputs: Floats = both.reshape(-1, MODES, HEADS)[self.own_mode]

    def first_layer(self, weights: Floats, products: Floats, backward: bool) -> None:
        inputs = self.batch.inputs.data
        _kernel.first_layer(inputs, weights.data, self.units.data, products.data, backward)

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
        by_product, by_first = aligned_zeros(count, PAIRS), aligned_zeros(INPUTS, WIDTH)
        for group, rows in enumerate(self.groups):
            np.matmul(by_hidden[rows], parameters["hidden"][group].T, out=by_product[rows])
        self.first_layer(by_first, by_product, backward=True)
        return loss, {
            "first": by_first,
            "hidden": np.stack([self.products[rows].T @ by_hidden[rows] for rows in self.groups]),
            "hidden_bias": np.stack([by_hidden[rows].sum(axis=0) for rows in self.groups]),
            "output": self.active.T @ by_output,
            "output_bias": by_output.sum(axis=0),
        }


def quantise(parameters: Parameters) -> bytes:
    """The bytes of the kernel's Weights struct."""
    output_bias = parameters["output_bias"].reshape(MODES, HEADS)
    fields = parameters | {
        "hidden": parameters["hidden"].reshape(GROUPS, -1, 4, HIDDEN).transpose(0, 1, 3, 2),
        "output": parameters["output"].T,
        "output_bias": np.pad(output_bias, ((0, 0), (0, 8 - HEADS))),
    }
    weights = np.zeros((), WEIGHTS)
    for name, scale in SCALES.items():
        limits = np.iinfo(weights[name].dtype)
        weights[name] = np.rint(fields[name] * scale).clip(limits.min, limits.max)
    return weights.tobytes()


def dequantise(weights: np.void) -> Parameters:
    """Parameters that quantise to this record of WEIGHTS."""
    fields = {name: (weights[name] / scale).astype(np.float32) for name, scale in SCALES.items()}
    return fields | {
        "hidden": fields["hidden"].transpose(0, 1, 3, 2).reshape(GROUPS, PAIRS, HIDDEN),
        "output": fields["output"].T,
        "output_bias": fields["output_bias"][:, :HEADS].ravel(),
    }
