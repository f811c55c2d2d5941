"""Fits the network to lessons with SOAP, by Vyas and others, which is Adam along the main axes of
each table's gradients."""

from __future__ import annotations

import numpy as np

import solver
from solver import _kernel
from tools.train.model import aligned_zeros
from tools.train_wide import model
from tools.train_wide.model import Weights
from tools.train_wide.selfplay import Lessons

VALUE_WEIGHT = 8
MEAN_DECAY, SQUARE_DECAY, AXES_DECAY = 0.9, 0.99, 0.99
WEIGHT_DECAY = 0.02
STEPS_PER_AXES = 20
WARM_STEPS = 40


def flipped(tables: Weights) -> Weights:
    return tables.swapaxes(1, 2)


def errors_and_gradients(weights: Weights, batch: dict[str, Lessons]) -> tuple[Weights, Weights]:
    """The means over some lessons of each board. The errors are those of moves and of values."""
    own, transposed, gradients = (aligned_zeros(*weights.shape) for _ in range(3))
    own[:], transposed[:, : model.UNITS] = weights, flipped(weights[:, : model.UNITS])
    errors = np.zeros(2, np.float32)
    for board, (marks, kinds, chances, values) in batch.items():
        errors += _kernel.wide_gradients(
            solver.Position(board)._state,
            (own.data, transposed.data, gradients.data),
            (marks.data, kinds.data, chances.astype(np.float32).data, values.data),
            VALUE_WEIGHT,
        )
    count = np.float32(sum(len(lessons.values) for lessons in batch.values()))
    return errors / count, gradients / count


class Fitter:
    def __init__(self, weights: Weights) -> None:
        self.weights, self._steps = weights.copy(), 0
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)
        self._spreads = [self._mean @ flipped(self._mean), flipped(self._mean) @ self._mean]
        self._axes = self._spreads

    def _follow_axes(self, gradients: Weights) -> None:
        self._spreads = [
            AXES_DECAY * self._spreads[0] + gradients @ flipped(gradients),
            AXES_DECAY * self._spreads[1] + flipped(gradients) @ gradients,
        ]
        if self._steps < WARM_STEPS or self._steps % STEPS_PER_AXES == 0:
            old, self._axes = self._axes, [np.linalg.eigh(it)[1] for it in self._spreads]
            rows, columns = (
                (flipped(new) @ it) ** 2 for new, it in zip(self._axes, old, strict=True)
            )
            self._square = rows @ self._square @ flipped(columns)

    def step(self, gradients: Weights, rate: float) -> None:
        self._follow_axes(gradients)
        self._steps += 1
        rows, columns = self._axes
        self._mean += (1 - MEAN_DECAY) * (gradients - self._mean)
        turned = flipped(rows) @ gradients @ columns
        self._square += (1 - SQUARE_DECAY) * (turned * turned + 1e-20 - self._square)
        size = np.sqrt(self._square / (1 - SQUARE_DECAY**self._steps)) + 1e-6
        change = rows @ (flipped(rows) @ self._mean @ columns / size) @ flipped(columns)
        rate *= min(self._steps / WARM_STEPS, 1)
        self.weights -= rate * (model.PACES * change + WEIGHT_DECAY * self.weights)
        self.weights.clip(-model.LIMITS, model.LIMITS, out=self.weights)
