"""Fits a network to samples with Adam."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from solver import _kernel
from tools.train import model
from tools.train.selfplay import POWERS, RULE_SETS, SAMPLE

BATCH_ROWS = 2048
POSITION = np.dtype(SAMPLE.descr[:-1])


class Encoder:
    """Turns samples into the network's inputs, each under a symmetry of its own."""

    def __init__(self, proving: bool) -> None:
        self.proving = proving
        images = np.array([list(each[:9]) for each in _kernel.symmetries(RULE_SETS[0])]) % 9
        marks = np.arange(3**9)[:, None] // POWERS % 3
        self.pattern_images = np.stack([marks @ POWERS[each] for each in images]).astype(np.uint16)
        self.board_sources = np.argsort(images)
        self.forced_images = np.hstack([np.zeros((8, 1), int), images + 1])

    def positions(self, samples: NDArray[np.void], symmetry: NDArray[np.int64]) -> NDArray[np.void]:
        turned = np.empty(len(samples), POSITION)
        moved = np.take_along_axis(samples["patterns"], self.board_sources[symmetry], axis=1)
        turned["patterns"] = self.pattern_images[symmetry[:, None], moved]
        turned["forced"] = self.forced_images[symmetry, samples["forced"]]
        turned["side"], turned["mode"] = samples["side"], samples["mode"]
        return turned

    def batch(self, samples: NDArray[np.void], symmetry: NDArray[np.int64]) -> model.Batch:
        positions = self.positions(samples, symmetry)
        group = model.FORCED * positions["mode"] + positions["forced"]
        order = np.argsort(group, kind="stable")
        words = _kernel.network_inputs(positions.take(order).tobytes(), self.proving)
        inputs = np.frombuffer(words, np.uint64).reshape(-1, model.WORDS)
        targets = samples["targets"][order].astype(np.float32)
        return model.Batch(inputs, group[order].astype(np.intp), targets)


def adam_step(
    gradient: model.Floats, mean: model.Floats, square: model.Floats, size: float
) -> model.Floats:
    """Updates the running sums, and overwrites the gradient with the step."""
    gradient += 1e-15  # keeps the sums from becoming subnormal, which is very slow
    mean *= 0.9
    mean += gradient
    gradient *= gradient
    gradient += 1e-16
    square *= 0.99
    square += gradient
    np.divide(mean, np.sqrt(square, out=gradient), out=gradient)
    gradient *= size
    return gradient


def trainable(start: model.Parameters) -> model.Parameters:
    parameters = {name: model.aligned_zeros(*array.shape) for name, array in start.items()}
    for name, array in start.items():
        parameters[name] += array
    return parameters


def fit(
    parameters: model.Parameters,
    heads: model.Heads,
    samples_by_step: Iterator[NDArray[np.void]],
    steps: int,
    rate: float,
    rng: np.random.Generator,
) -> float:
    """Changes `parameters`, and returns their recent loss. The rate warms up, then falls linearly
    to zero."""
    encoder = Encoder(heads is model.PROVING)
    means = {name: np.zeros_like(array) for name, array in parameters.items()}
    squares = {name: np.zeros_like(array) for name, array in parameters.items()}
    losses = []
    for step in range(steps):
        samples = next(samples_by_step)
        rows = samples.take(rng.integers(len(samples), size=BATCH_ROWS))
        batch = encoder.batch(rows, rng.integers(8, size=BATCH_ROWS))
        loss, gradients = model.Pass(parameters, batch).loss_and_gradients(heads)
        losses.append(loss)
        size = rate * min((step + 1) / 100, 1 - step / steps) * (1 - 0.99 ** (step + 1)) ** 0.5
        for name, array in parameters.items():
            change = adam_step(gradients[name], means[name], squares[name], size)
            if name == "hidden":
                change += change.mean(axis=0)  # most of what one forced board teaches holds for all
            array -= change
            if name in model.LIMITS:
                np.clip(array, -model.LIMITS[name], model.LIMITS[name], out=array)
    return float(np.mean(losses[-200:]))
