"""Grade a policy on a sample of positions, counting only those whose every move is proven."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from math import nan, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver._arrays.boards import Boards
from solver._move import Move
from solver._players.difficulty import DIFFICULTIES, Exam
from solver._players.policies import Chances
from solver._position import Position

_DEVIATIONS = 1.96  # for 95%
_WIN_TO_LOSS = 2  # the most value that a move can lose


class Failure(NamedTuple):
    """A position in which a policy may lower the game's value."""

    position: Position
    move: Move  # its likeliest blunder
    chance: float  # of any blunder
    good_moves: tuple[Move, ...]
    difficulty: str

    def __str__(self) -> str:
        good = " or ".join(map(str, self.good_moves))
        return f"{self.position} ({self.difficulty}): plays {self.move}, not {good}"


class Estimate(NamedTuple):
    """A sample's mean, and a 95% interval for the true one."""

    mean: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        return f"{self.mean:{spec}} ({self.low:{spec}} to {self.high:{spec}})"


@dataclass(frozen=True)
class SampledGrade:
    """How a policy moves in a sample of positions. The estimates are of the graded ones only."""

    __module__ = "solver"

    samples: int  # the positions drawn
    positions: int  # those that are graded
    blunder_chance: Estimate  # that a move lowers the game's value
    losing_chance: Estimate  # that it turns a win or a draw into a loss
    value_lost_per_move: Estimate
    skipped: int = 0  # proven, but not graded
    failures: tuple[Failure, ...] = field(default=(), repr=False)  # surest, then easiest, first
    boards: Boards | None = field(default=None, repr=False, compare=False)  # the graded ones
    _parts: tuple[SampledGrade, ...] = field(default=(), repr=False)

    @property
    def by_difficulty(self) -> dict[str, SampledGrade]:
        """The grade in the "easy", the "medium" and the "hard" positions alone."""
        return dict(zip(DIFFICULTIES, self._parts, strict=False))

    @property
    def unproven(self) -> float:
        """The share of the samples that is left out for want of a proof."""
        return 1 - (self.positions + self.skipped) / self.samples if self.samples else 0.0

    def __str__(self) -> str:
        if not self.positions:
            cause = "; allow more nodes" if self.unproven else ""
            return f"None of {self.samples:,} positions had a proven choice to grade{cause}."
        lines = [
            f"Blunders in {self.blunder_chance:.1%} of {self.positions:,} proven positions,"
            f" and loses {self.value_lost_per_move:.3f} of value a move;"
            f" {self.unproven:.0%} of the sample is unproven."
        ]
        for name, part in self.by_difficulty.items():
            if part.positions:
                lines.append(f"  {name:6} {part.blunder_chance:.1%} of {part.positions:,}")
        return "\n".join(lines)


def grade_sample(chances_in: Callable[[Boards], Chances], exam: Exam) -> SampledGrade:
    boards, after = exam.boards, exam.move_values.astype(int)
    chances = chances_in(boards)
    lost = after.max(axis=1, keepdims=True) - after  # an illegal move's is never weighed
    blunders = chances * (lost > 0)
    blunder_chances = blunders.sum(axis=1)

    def failure(row: int) -> Failure:
        position, move = boards[row], Move(boards.game, int(blunders[row].argmax()))
        good = tuple(each for each in position.legal_moves if not lost[row, each])
        difficulty = DIFFICULTIES[exam.difficulty[row]]
        return Failure(position, move, float(blunder_chances[row]), good, difficulty)

    def grade_of(rows: NDArray[np.intp]) -> SampledGrade:
        return SampledGrade(
            len(rows),
            len(rows),
            _estimate(blunder_chances[rows], 1),
            _estimate((blunders * (after < 0)).sum(axis=1)[rows], 1),
            _estimate((chances * lost).sum(axis=1)[rows], _WIN_TO_LOSS),
            failures=tuple(failure(row) for row in rows if blunder_chances[row]),
            boards=boards[rows],
        )

    worst_first = np.lexsort((exam.difficulty, -blunder_chances.round(9)))
    levels = exam.difficulty[worst_first]
    return replace(
        grade_of(worst_first),
        samples=exam.drawn,
        skipped=exam.drawn - exam.unproven - len(boards),
        boards=boards,
        _parts=tuple(grade_of(worst_first[levels == level]) for level in range(len(DIFFICULTIES))),
    )


def _estimate(items: NDArray[np.float64], most: float) -> Estimate:
    """Wilson's interval. It is made for 0s and 1s, and items in between can only vary less."""
    if not len(items):
        return Estimate(nan, 0.0, float(most))
    share, weight = min(float(items.mean()) / most, 1.0), _DEVIATIONS**2 / len(items)
    centre, radius = share + weight / 2, sqrt(weight * share * (1 - share) + weight**2 / 4)
    low, high = (centre - radius) / (1 + weight), (centre + radius) / (1 + weight)
    return Estimate(most * share, most * max(low, 0.0), most * min(high, 1.0))
