"""explain: what a move does. The kernel finds the facts, in csrc/driver/reasons.pxi."""

from __future__ import annotations

import solver
from solver import _kernel
from solver._move import Move, check_notation, moves_of
from solver._position import Position
from solver._results import _ReadOnly, json_of


class Reason(_ReadOnly):
    """What one move does, by the rules alone. `str` gives the `sentence`.

    A move is safe if it neither loses the game nor lets the opponent win with the reply.

    wins, outcome: whether it wins the game; how the game has then ended, or None.
    makes, blocks: the lines that it completes, and those that the opponent would have made there.
    open_lines:    how many lines through the cell the player has made, or still can.
    threats:       the cells where the player's next mark would now win, and would not before.
    forks:         whether there are two or more of those.
    forced:        whether it is the only safe move, or the only legal one.
    allows:        the opponent's replies that win at once.
    safe_replies:  the opponent's replies that are safe.
    sends_to:      ultimate's board for the reply, from 0. None for a free move, and in other games.
    """

    __module__ = "solver"

    move: Move
    cell: int
    by: solver.Side
    sentence: str
    wins: bool
    outcome: solver.Outcome
    makes: tuple[tuple[Move, ...], ...]
    blocks: tuple[tuple[Move, ...], ...]
    open_lines: int
    threats: tuple[Move, ...]
    forks: bool
    forced: bool
    allows: tuple[Move, ...]
    safe_replies: tuple[Move, ...]
    sends_to: int | None

    def to_dict(self) -> _kernel.Fields:
        """One item of "why" in `ttt-solve --why --json`."""
        return json_of(self)

    def __str__(self) -> str:
        return self.sentence


def explain(position: object, move: solver.MoveLike, *, notation: str | None = None) -> Reason:
    """What a legal move does in a Position, or in anything that Position takes.

    notation: as in Position.play. Under "codingame" the sentence has rows and columns too.
    """
    start = Position(position)
    check_notation(start._game, notation)
    cell = start.move(move, notation=notation)
    reason = Reason()
    vars(reason).update(start._state.reason(moves_of(start._game), cell, notation == "codingame"))
    return reason
