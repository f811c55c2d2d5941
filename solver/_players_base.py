"""What every computer player shares."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from threading import Event

from solver._move import Move
from solver._position import Position


class Player(ABC):
    """A computer opponent for every game. `solver.player` makes one."""

    def __init__(self, name: str, random: Random) -> None:
        self.name = name
        self._random = random

    def __repr__(self) -> str:
        return f"player({self.name!r})"

    def choose(self, position: object, *, cancel: Event | None = None) -> Move | None:
        """A legal move, or None when the game is over. Setting `cancel` cuts a search short."""
        position = Position(position)
        if position.outcome:
            return None
        return self._pick(position, self._candidates(position, cancel))

    @abstractmethod
    def _candidates(self, position: Position, cancel: Event | None = None) -> Sequence[Move]:
        """Every move that it might make in a game still going. `grade` follows them all."""

    def _pick(self, position: Position, candidates: Sequence[Move]) -> Move:
        return self._random.choice(candidates)


def opponent(position: Position) -> str:
    return "O" if position.to_move == "X" else "X"


def is_ultimate(position: Position) -> bool:
    return position.game.startswith("ultimate")


def wins_in_one(position: Position, side: str | None = None) -> list[Move]:
    """The legal moves on whose cells a mark of `side`, by default the mover's, would win."""
    cells = position.immediate_wins(side)
    return [move for move in position.legal_moves if move in cells] if cells else []


def blocks(position: Position) -> list[Move]:
    return wins_in_one(position, opponent(position))
