"""Grade a policy on a sample of positions, counting only those whose every move is proven."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from math import nan, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver import UNKNOWN
from solver._arrays import Answers
from solver._arrays.boards import Boards
from solver._players.policies import Chances

_DEVIATIONS = 1.96  # for 95%
_WIN_TO_LOSS = 2  # the most value that a move can lose


class Estimate(NamedTuple):
    """A sample's mean, and a 95% interval for the true one."""

    mean: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        return f"{self.mean:{spec}} ({self.low:{spec}} to {self.high:{spec}})"


@dataclass(frozen=True)
class SampledGrade:
    """How a policy moves in a sample of positions. The estimates are of the proven ones only."""

    __module__ = "solver"

    samples: int
    positions: int  # the samples in which every legal move is proven
    blunder_chance: Estimate  # that a move lowers the game's value
    losing_chance: Estimate  # that it turns a win or a draw into a loss
    value_lost_per_move: Estimate

    @property
    def unproven(self) -> float:
        """The share of the samples that is left out."""
        return 1 - self.positions / self.samples

    def __str__(self) -> str:
        if not self.positions:
            return f"None of {self.samples:,} positions was proven; allow more nodes."
        return (
            f"Blunders in {self.blunder_chance:.1%} of {self.positions:,} proven positions,"
            f" and loses {self.value_lost_per_move:.3f} of value a move;"
            f" {self.unproven:.0%} of the sample is unproven."
        )


def sample(game: str, count: int, dice: np.random.Generator) -> Boards:
    """One unfinished position from each of `count` random games, any ply as likely as another."""
    boards = Boards(game, count)
    history = []
    while (moves := boards.random_moves(dice)).max() >= 0:
        history.append(moves.astype(np.int8))
        boards = boards.play(moves)
    plies = dice.integers((np.array(history) >= 0).sum(axis=0))
    boards = Boards(game, count)
    for ply, cells in enumerate(history):
        boards = boards.play(np.where(ply < plies, cells, -1))
    return boards


def grade_sample(
    chances_in: Callable[[Boards], Chances], boards: Boards, answers: Answers
) -> SampledGrade:
    assert answers.move_values is not None
    # The policy has no say in which rows count, so that two policies meet the same ones.
    proven = ((answers.move_values != UNKNOWN) == boards.legal).all(axis=1)
    chances, after = chances_in(boards[proven]), answers.move_values[proven].astype(int)
    lost = after.max(axis=1, keepdims=True) - after  # an illegal move's is never weighed
    return SampledGrade(
        len(boards),
        len(chances),
        _estimate((chances * (lost > 0)).sum(axis=1), 1),
        _estimate((chances * ((lost > 0) & (after < 0))).sum(axis=1), 1),
        _estimate((chances * lost).sum(axis=1), _WIN_TO_LOSS),
    )


def _estimate(items: NDArray[np.float64], most: float) -> Estimate:
    """Wilson's interval. It is made for 0s and 1s, and items in between can only vary less."""
    if not len(items):
        return Estimate(nan, 0.0, float(most))
    share, weight = min(float(items.mean()) / most, 1.0), _DEVIATIONS**2 / len(items)
    centre, radius = share + weight / 2, sqrt(weight * share * (1 - share) + weight**2 / 4)
    low, high = (centre - radius) / (1 + weight), (centre + radius) / (1 + weight)
    return Estimate(most * share, most * max(low, 0.0), most * min(high, 1.0))
