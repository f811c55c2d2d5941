"""After a game, find where a person's proven win or draw slipped away."""

from functools import cache
from time import monotonic
from typing import NamedTuple

import solver
from solver.cli.play.words import mark

REVIEW_SECONDS, POSITION_SECONDS = 3.0, 0.3
_RANKS = {"loss": -1, "draw": 0, "win": 1}


class Turn(NamedTuple):
    position: solver.Position  # before the move
    move: solver.Move
    by_human: bool


def slips(turns: list[Turn], engine: solver.Engine) -> list[str]:
    """Each person's last slip, and their last slip from a win if that came earlier.

    A slip needs proofs both before and after the move. The search goes from the end backwards,
    since late positions are the quickest to prove and fill the table for the earlier ones.
    """
    deadline = monotonic() + REVIEW_SECONDS

    @cache
    def solve(position: solver.Position) -> solver.Result:
        return engine.solve(position, time=max(0.0, min(POSITION_SECONDS, deadline - monotonic())))

    remarks: list[str] = []
    reported = {"X": _RANKS["loss"], "O": _RANKS["loss"]}
    for index in reversed(range(len(turns))):
        position, move, by_human = turns[index]
        if not by_human:
            continue
        after = solve(position.play(move))
        if after.value in (None, "loss"):
            continue  # unproven, or the move left the opponent lost
        before, side = solve(position), position.to_move
        kept = -_RANKS[after.value or ""]
        if before.value and _RANKS[before.value] > max(kept, reported[side]):
            reported[side] = _RANKS[before.value]
            remarks.append(
                f"{mark(position, side)}'s {before.value} slipped away at move {index + 1}, "
                f"{move}; {before.best_move} would have kept it."
            )
    return remarks[::-1]
