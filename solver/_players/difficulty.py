"""The positions that a policy is graded in, and how far ahead each makes it look.

The policy has no say in them, so that two policies meet the same ones.
"""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver import UNKNOWN
from solver._arrays import solve_many
from solver._arrays.boards import Boards
from solver._arrays.progress import Progress, reporting
from solver._players import player
from solver._players.policies import chances_of

DIFFICULTIES = ("easy", "medium", "hard")
_PLIES = (2, 6)  # a search this deep is sure of a good move in an easy position, and a medium one
_NO_CHOICE = -1  # the difficulty where all moves have one value
_MOST_ROUNDS = 20  # of drawing, since a game may have few positions of some difficulty
_LEAST_ROUND = 100  # positions
_SLIP_CHANCE = 0.15  # of a random move
_FIRST_LOOK = 16  # a position's own value must be proven with this fraction of the nodes


class Exam(NamedTuple):
    """Positions in which every move is proven."""

    boards: Boards
    move_values: NDArray[np.int8]
    difficulty: NDArray[np.int_]  # a place in DIFFICULTIES, or _NO_CHOICE
    drawn: int  # how many they were chosen from
    unproven: int  # of those


def exam_of(boards: Boards, nodes: int, threads: int, progress: Progress = None) -> Exam:
    """Those of the unfinished `boards` that `nodes` can prove."""
    solve = partial(solve_many, nodes=nodes, threads=threads, all_moves=True)
    values = solve(boards, progress=progress).move_values
    assert values is not None
    proven = ((values != UNKNOWN) == boards.legal).all(axis=1)
    boards, values = boards[proven], values[proven]

    bad = boards.legal & (values < values.max(axis=1, keepdims=True))
    difficulty = np.where(bad.any(axis=1), 0, _NO_CHOICE)
    for level, plies in enumerate(_PLIES):
        rows = np.flatnonzero(difficulty == level)
        seen = solve(boards[rows], depth=plies, progress=False)
        refutes_all = ((seen.move_values == -1) | ~bad[rows]).all(axis=1)
        difficulty[rows[(seen.value != 1) & ~refutes_all]] += 1
    return Exam(boards, values, difficulty, len(proven), len(proven) - len(boards))


def drawn_exam(game: str, count: int, dice: np.random.Generator, nodes: int, threads: int) -> Exam:
    """Up to `count` positions of games, with an equal share for each difficulty."""
    wanted = np.bincount(np.arange(count) % len(DIFFICULTIES), minlength=len(DIFFICULTIES))
    parts: list[tuple[Boards, NDArray[np.int8], NDArray[np.int_]]] = []
    drawn = unproven = 0
    with reporting(None, count, brief=False) as report:
        while wanted.any() and len(parts) < _MOST_ROUNDS:
            boards = _played_positions(game, max(count, _LEAST_ROUND), dice)
            # A quick look drops those too deep to prove, and the lost ones, which leave no choice.
            first = solve_many(boards, nodes=nodes // _FIRST_LOOK, threads=threads, progress=False)
            exam = exam_of(boards[first.value >= 0], nodes, threads, progress=False)
            drawn += len(boards)
            unproven += int(np.count_nonzero(~first.proven)) + exam.unproven

            taken = [np.flatnonzero(exam.difficulty == level)[:n] for level, n in enumerate(wanted)]
            wanted -= [len(rows) for rows in taken]
            rows = np.concatenate(taken)
            parts.append((exam.boards[rows], exam.move_values[rows], exam.difficulty[rows]))
            report(count - int(wanted.sum()))
    kept, values, levels = zip(*parts, strict=True)
    return Exam(Boards.of(kept), np.concatenate(values), np.concatenate(levels), drawn, unproven)


def _played_positions(game: str, count: int, dice: np.random.Generator) -> Boards:
    """One unfinished position from each of `count` games, any ply as likely as another.

    The games are level 4's, with slips. Random ones leave so many wins open that few moves fail.
    """
    sensible = chances_of(player("level4"), batched=False)
    boards, history = Boards(game, count), []
    while (moves := boards.random_moves(dice)).max() >= 0:
        careful = (moves >= 0) & (dice.random(count) > _SLIP_CHANCE)
        moves[careful] = dice.multinomial(1, sensible(boards[careful])).argmax(axis=1)
        history.append(moves.astype(np.int16))
        boards = boards.play(moves)
    plies = dice.integers((np.array(history) >= 0).sum(axis=0))
    boards = Boards(game, count)
    for ply, cells in enumerate(history):
        boards = boards.play(np.where(ply < plies, cells, -1))
    return boards
