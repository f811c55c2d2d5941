"""The players that follow rules of thumb: levels 1 to 4, and `adaptive`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from math import prod
from threading import Event
from typing import NamedTuple

from solver._move import Move
from solver._players_base import Player, blocks, is_ultimate, opponent, wins_in_one
from solver._position import Position

FLOOR_CELLS = {"cube": 9, "floors": 9, "qubic": 16}


class Line(NamedTuple):
    """A line through an empty cell, as the side to move sees it."""

    cells: tuple[int, ...]
    mine: int
    theirs: int
    vertical: bool  # the same cell on every floor
    decisive: bool  # making it wins the game, whatever else is on the board

    @property
    def completes(self) -> bool:
        return self.mine == len(self.cells) - 1

    @property
    def spoils(self) -> bool:
        return self.theirs == len(self.cells) - 1


@cache
def _lines_by_cell(game: str) -> tuple[tuple[tuple[int, ...], ...], ...]:
    empty = Position(game)
    return tuple(
        tuple(line for line in empty.lines if cell in line) for cell in range(len(empty.cells))
    )


def _lines(position: Position, move: Move) -> Iterator[Line]:
    cells, floor = position.cells, FLOOR_CELLS.get(position.game)
    me, them = position.to_move, opponent(position)
    for line in _lines_by_cell(position.game)[move.cell]:
        marks = [cells[cell] for cell in line]
        vertical = abs(line[1] - line[0]) == floor
        decisive = vertical if position.game == "floors" else not is_ultimate(position)
        yield Line(line, marks.count(me), marks.count(them), vertical, decisive)


def _defences(position: Position) -> Sequence[Move]:
    """The moves that stop a win in one, or every move when there is nothing to stop."""
    if is_ultimate(position):
        # Here the usual defence is to send the opponent to another board.
        after = {move: position.play(move) for move in position.legal_moves}
        lost = opponent(position)
        safe = [move for move, p in after.items() if p.outcome != lost and not wins_in_one(p)]
        if safe:
            return safe
    return blocks(position) or position.legal_moves


class Level1(Player):
    """Any legal move."""

    def _candidates(self, position: Position, cancel: Event | None = None) -> Sequence[Move]:
        return position.legal_moves


class Level2(Player):
    """Takes a win, else the cell with the most lines through it."""

    def _candidates(self, position: Position, cancel: Event | None = None) -> Sequence[Move]:
        if wins := wins_in_one(position):
            return wins
        worth = {
            move: sum(map(self._worth, _lines(position, move)))
            for move in self._considered(position)
        }
        most = max(worth.values())
        return [move for move in worth if worth[move] == most]

    def _considered(self, position: Position) -> Sequence[Move]:
        return position.legal_moves

    def _worth(self, line: Line) -> int:
        return 1


class Level3(Level2):
    """Also favours the unblocked lines that it has begun."""

    def _worth(self, line: Line) -> int:
        return 1 if line.theirs else 1 + (6 if line.decisive else 2) * line.mine**2


class Level4(Level3):
    """Also blocks the opponent's win. It sees no fork coming, so it can be beaten."""

    def _considered(self, position: Position) -> Sequence[Move]:
        return _defences(position)

    def _worth(self, line: Line) -> int:
        # In floors and ultimate a line is worth stopping even when it does not end the game.
        return 7 if line.spoils else super()._worth(line)


class Adaptive(Player):
    """A medium opponent, made for floors: a list of habits, then a weighted draw."""

    def _candidates(self, position: Position, cancel: Event | None = None) -> Sequence[Move]:
        if wins := wins_in_one(position):
            return wins
        lines = {move: list(_lines(position, move)) for move in _defences(position)}
        mine = _floors_made(position, position.to_move)
        theirs = _floors_made(position, opponent(position))
        pairs = [(move, line) for move in lines for line in lines[move]]
        habits = (
            [move for move, line in pairs if line.spoils and line.vertical],
            [move for move, line in pairs if line.spoils and move.cell // 9 not in theirs],
            [move for move, line in pairs if line.completes and move.cell // 9 not in mine],
            [move for move, line in pairs if line.vertical and _threatens(line)],
            list(lines),
        )
        return list(dict.fromkeys(next(moves for moves in habits if moves)))

    def _pick(self, position: Position, candidates: Sequence[Move]) -> Move:
        return self._random.choices(candidates, [_belief(position, m) for m in candidates])[0]


def _threatens(line: Line) -> bool:
    return not line.theirs and line.mine == len(line.cells) - 2


def _floors_made(position: Position, side: str) -> set[int]:
    """In floors, where `side` has a line already, so that a second one would gain nothing."""
    if position.game != "floors":
        return set()
    cells = position.cells
    return {line[0] // 9 for line in position.lines if all(cells[c] == side for c in line)}


def _belief(position: Position, move: Move) -> float:
    """How likely the cell is to matter: a prior, times a likelihood for each mark in its lines.

    It is worked out from the board, so it stays right when a move is taken back.
    """
    lines = list(_lines(position, move))
    return len(lines) * prod(
        0.5 if line.mine and line.theirs else 2.0**line.mine * 1.5**line.theirs for line in lines
    )
