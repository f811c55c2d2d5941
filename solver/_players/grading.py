"""Grade a policy against perfect play: in a small game, over every position that it can reach."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from typing import Literal, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from solver import UNKNOWN
from solver._arrays import solve_many
from solver._arrays.boards import Boards, Seed, dice
from solver._errors import InputError
from solver._games import game_named
from solver._limits import whole
from solver._move import Move
from solver._players.difficulty import drawn_exam, exam_of
from solver._players.policies import Chances, Policy, chances_of
from solver._players.sampling import SampledGrade, grade_sample
from solver._position import Position

MOST_EXACT_CELLS = 12
_SIGNS = {"X": 1, "O": -1}
_VALUES = {1: "win", 0: "draw", -1: "loss"}


class Blunder(NamedTuple):
    """A move that lowers the value of the game for the side that makes it."""

    position: Position
    move: Move
    before: str
    after: str


@dataclass(frozen=True)
class Grade:
    """How a policy plays a small game, as X and as O, with X starting."""

    __module__ = "solver"

    positions: int  # how many it can be asked to move in
    blunders: tuple[Blunder, ...]  # earliest in the game first
    beatable_as: tuple[str, ...]  # the sides on which it can lose
    shortest_loss: tuple[Move, ...] | None  # from the empty board
    # By side, each against the opponent that makes it largest. A grade of version 0.1.0 has none.
    chance_of_losing: dict[str, float] | None = field(default=None, compare=False)
    value_lost: dict[str, float] | None = field(default=None, compare=False)

    @property
    def beatable(self) -> bool:
        return bool(self.beatable_as)

    def __str__(self) -> str:
        count = len(self.blunders)
        tally = f"{count:,} blunder{'s' * (count != 1)} in {self.positions:,} positions"
        if self.shortest_loss is None:
            return f"Cannot be beaten; {tally}."
        sides, game = " and as ".join(self.beatable_as), " ".join(map(str, self.shortest_loss))
        return f"Can be beaten as {sides}; {tally}. A shortest loss: {game}."


@overload
def grade(policy: Policy, game: Literal["classic"] = ..., *, batched: bool = ...) -> Grade: ...
@overload
def grade(
    policy: Policy,
    game: str | Boards,
    *,
    batched: bool = ...,
    samples: int = ...,
    nodes: int = ...,
    seed: Seed = ...,
    threads: int = ...,
) -> Grade | SampledGrade: ...
def grade(
    policy: Policy,
    game: str | Boards = "classic",
    *,
    batched: bool = False,
    samples: int = 500,
    nodes: int = 50_000,
    seed: Seed = 0,
    threads: int = 1,
) -> Grade | SampledGrade:
    """Play `policy` against every possible opponent, or in a large game ask it about a sample.

    For one of `solver.player`'s, every move that chance might pick is followed. A function is
    asked once per position, and returns a move, or a set of moves that are all as likely. With
    `batched` it takes `Boards`, and returns the probability of each cell in each row.

    A game of more than 12 cells gets a `SampledGrade`, from `samples` positions in which
    the choice matters: a third each of easy, medium and hard ones. Each is searched for
    `nodes`. Give `Boards` in place of a game to choose the positions yourself.
    """
    chances_in = chances_of(policy, batched)
    if isinstance(game, Boards):
        boards = game[game.outcome == UNKNOWN]
        if not len(boards):
            raise InputError("these Boards hold no unfinished game to grade a move in")
        chances_in(boards[:1])  # a policy that cannot answer says so before the long search
        return grade_sample(chances_in, exam_of(boards, nodes, threads))
    if game_named(game).size <= MOST_EXACT_CELLS:
        return _grade_exactly(chances_in, game)
    chances_in(Boards(game))
    count, nodes = whole("samples", samples, 1), whole("nodes", nodes)
    return grade_sample(chances_in, drawn_exam(game, count, dice(seed), nodes, threads))


class _Ply(NamedTuple):
    """The positions that can arise after so many plies, and the moves that may be made there."""

    boards: Boards
    rows: NDArray[np.intp]  # this and the next three have an item for each move
    cells: NDArray[np.intp]
    chances: NDArray[np.float64] | None  # None where the opponent moves
    reached: NDArray[np.intp]  # the row in the next ply
    firsts: NDArray[np.intp]  # for each row of the next ply, the first move that reaches it


def _grade_exactly(chances_in: Callable[[Boards], Chances], game: str) -> Grade:
    value = int(solve_many(Boards(game), time=inf).value[0])
    positions, blunders, losses, chance_of_losing, value_lost = 0, [], {}, {}, {}
    for side, sign in _SIGNS.items():
        plies = _explore(chances_in, game, sign)
        for ply in plies:
            if ply.chances is not None:
                positions += int(np.count_nonzero(ply.boards.outcome == UNKNOWN))
                blunders += _blunders_in(ply)
        if loss := _shortest_loss(plies, sign):
            losses[side] = loss
        chance_of_losing[side] = _worst_case(plies, {-sign: 1})
        value_lost[side] = _worst_case(plies, {end: sign * (value - end) for end in _VALUES})
    blunders.sort(key=lambda blunder: -blunder.position.cells.count("."))
    shortest = min(losses.values(), key=len, default=None)
    return Grade(positions, tuple(blunders), tuple(losses), shortest, chance_of_losing, value_lost)


def _explore(chances_in: Callable[[Boards], Chances], game: str, sign: int) -> list[_Ply]:
    """Wherever the policy, on one side, and any opponent may go."""
    plies, boards = [], Boards(game)
    while len(boards):
        rows, cells = np.nonzero(boards.legal)
        chances = None
        if boards.to_move[0] == sign:
            asked = boards[boards.outcome == UNKNOWN]
            chances = chances_in(asked)[asked.legal]
            rows, cells, chances = (items[chances > 0] for items in (rows, cells, chances))
        following, firsts, reached = boards._successors(rows, cells)
        plies.append(_Ply(boards, rows, cells, chances, reached, firsts))
        boards = following
    return plies


def _blunders_in(ply: _Ply) -> list[Blunder]:
    answers = solve_many(ply.boards, time=inf, all_moves=True)
    assert answers.move_values is not None
    before, after = answers.value[ply.rows], answers.move_values[ply.rows, ply.cells]
    found = np.column_stack([ply.rows, ply.cells, before, after])[after != before]
    return [
        Blunder(ply.boards[row], Move(ply.boards.game, cell), _VALUES[was], _VALUES[now])
        for row, cell, was, now in found.tolist()
    ]


def _shortest_loss(plies: list[_Ply], sign: int) -> tuple[Move, ...] | None:
    for length, last in enumerate(plies):
        if len(lost := np.flatnonzero(last.boards.outcome == -sign)):
            row, moves = lost[0], []
            for ply in reversed(plies[:length]):
                moves.append(Move(ply.boards.game, ply.cells[ply.firsts[row]]))
                row = ply.rows[ply.firsts[row]]
            return tuple(reversed(moves))
    return None


def _worst_case(plies: list[_Ply], costs: dict[int, int]) -> float:
    """The expected cost of a game, given each outcome's, if the opponent makes it the largest."""
    cost = np.empty(0)
    for ply in reversed(plies):
        after = cost[ply.reached]
        if ply.chances is None:
            cost = np.full(len(ply.boards), -inf)
            np.maximum.at(cost, ply.rows, after)
        else:
            cost = np.zeros(len(ply.boards))
            np.add.at(cost, ply.rows, ply.chances * after)
        for outcome in _VALUES:
            cost[ply.boards.outcome == outcome] = costs.get(outcome, 0)
    return float(cost[0])
