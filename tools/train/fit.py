"""Fits the network to self-play samples with Adam."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from solver import _kernel
from tools.train import model
from tools.train.selfplay import POWERS, RULE_SETS

BATCH_ROWS = 2048
# The part of each board's hidden weights that is their mean gets this much more of a step, since
# most of what one forced board teaches holds for all.
SHARED_STEP = 1.0


class Encoder:
    """Turns samples into the network's inputs, each under a random symmetry."""

    def __init__(self) -> None:
        self.features = np.frombuffer(_kernel.pattern_features(), "<u8").reshape(-1, 2)
        images = np.array([list(each[:9]) for each in _kernel.symmetries(RULE_SETS[0])]) % 9
        marks = np.arange(3**9)[:, None] // POWERS % 3
        self.pattern_images = np.stack([marks @ POWERS[image] for image in images])
        self.board_sources = np.argsort(images)
        self.forced_images = np.hstack([np.zeros((8, 1), int), images + 1])

    def batch(self, samples: NDArray[np.void], symmetry: NDArray[np.int64]) -> model.Batch:
        forced = self.forced_images[symmetry, samples["forced"]]
        order = np.argsort(forced, kind="stable")
        samples, symmetry, forced = samples[order], symmetry[order], forced[order]
        moved = np.take_along_axis(samples["patterns"], self.board_sources[symmetry], axis=1)
        mode = samples["mode"].astype(np.intp)
        masks = np.empty((len(samples), 10), "<u8")
        patterns = self.pattern_images[symmetry[:, None], moved]
        masks[:, :9] = self.features[patterns, samples["side"][:, None]]
        masks[:, 9] = 1 << forced | 1 << model.FORCED + mode
        inputs = np.unpackbits(masks.view(np.uint8), 1, model.INPUTS, "little")
        targets = samples["targets"].astype(np.float32)
        return model.Batch(inputs.astype(np.float32), forced, mode, targets)


def fit(
    start: model.Parameters,
    heads: model.Heads,
    samples: NDArray[np.void],
    steps: int,
    rate: float,
    rng: np.random.Generator,
) -> tuple[model.Parameters, float]:
    """New parameters and their recent loss. The rate warms up, then falls linearly to zero."""
    encoder = Encoder()
    parameters = {name: array.copy() for name, array in start.items()}
    means = {name: np.zeros_like(array) for name, array in start.items()}
    squares = {name: np.zeros_like(array) for name, array in start.items()}
    losses = []
    for step in range(steps):
        rows = samples[rng.integers(len(samples), size=BATCH_ROWS)]
        batch = encoder.batch(rows, rng.integers(8, size=BATCH_ROWS))
        loss, gradients = model.Pass(parameters, batch).loss_and_gradients(heads)
        losses.append(loss)
        size = rate * min((step + 1) / 100, 1 - step / steps) * (1 - 0.99 ** (step + 1)) ** 0.5
        for name, array in parameters.items():
            means[name] += 0.1 * (gradients[name] - means[name])
            # The constant keeps the squares from becoming subnormal, which is very slow.
            squares[name] += 0.01 * (gradients[name] ** 2 + 1e-16 - squares[name])
            change = size * means[name] / np.sqrt(squares[name])
            if name == "hidden":
                change += SHARED_STEP * change.mean(axis=0)
            array -= change
            if name in model.LIMITS:
                np.clip(array, -model.LIMITS[name], model.LIMITS[name], out=array)
    return parameters, float(np.mean(losses[-200:]))
