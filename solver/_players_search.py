"""The players that search: `best`, `minimax` and `alphabeta`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from random import Random
from threading import Event
from time import monotonic

from solver import _kernel
from solver._move import Move
from solver._players_base import Player, blocks, is_ultimate, wins_in_one
from solver._position import Position
from solver._search import Engine
from solver._table import Table

# The share of its time that a player searches for; the rest is for stopping and answering.
SEARCH_SHARE = 0.95


@cache
def classic_table() -> Table:
    return Table.compute()


class Searching(Player):
    def __init__(
        self, name: str, random: Random, seconds: float, nodes: int | None, engine: Engine
    ) -> None:
        super().__init__(name, random)
        self._seconds = seconds * SEARCH_SHARE
        self._nodes = nodes
        self._engine = engine


class Best(Searching):
    """Full strength: the table in classic, and elsewhere the engine with its books."""

    def _candidates(self, position: Position, cancel: Event | None = None) -> Sequence[Move]:
        deadline = monotonic() + self._seconds
        if wins := wins_in_one(position):
            return wins
        if position.game == "classic":
            optimal = classic_table()[position].best_moves
            return [move for move in blocks(position) if move in optimal] or optimal
        if len(position.legal_moves) == 1:
            return position.legal_moves
        seconds = max(0.0, deadline - monotonic())
        move = self._engine.play(position, time=seconds, nodes=self._nodes, cancel=cancel).best_move
        assert move is not None
        # However short the search was, it blocks. In floors, tying the game is a defence too.
        must_block = not is_ultimate(position) and not position.play(move).outcome
        return (must_block and blocks(position)) or _twins(position, move)


def _twins(position: Position, move: Move) -> list[Move]:
    """The moves that the position's own symmetries make as good as `move`."""
    state = position._state
    marks = state.marks
    images = {
        image[move.cell]
        for image in _kernel.symmetries(state.game)
        if all(marks[to] == mark for to, mark in zip(image, marks, strict=True))
    }
    # A symmetry that moves ultimate's forced board gives an illegal image, which drops out here.
    return [twin for twin in position.legal_moves if twin.cell in images]


class Textbook(Searching):
    """Minimax or alpha-beta, one ply deeper each time, until it is sure or out of budget."""

    def _candidates(self, position: Position, cancel: Event | None = None) -> Sequence[Move]:
        deadline, nodes = monotonic() + self._seconds, self._nodes
        best: Sequence[Move] = position.legal_moves
        for depth in range(1, position.cells.count(".") + 1):
            result = self._engine.solve(
                position,
                algorithm=self.name,
                all_moves=True,
                depth=depth,
                time=max(0.0, deadline - monotonic()),
                nodes=nodes,
                cancel=cancel,
            )
            if nodes is not None:
                nodes -= result.nodes
            spent = monotonic() >= deadline or (nodes is not None and nodes <= 0)
            if spent or (cancel and cancel.is_set()):
                break  # this depth was cut short
            if result.value == "loss":
                break  # the last depth's moves lose the slowest
            assert result.moves
            top = max(entry.score for entry in result.moves)
            best = [entry.move for entry in result.moves if entry.score == top]
            if result.proven:
                break
        return best
