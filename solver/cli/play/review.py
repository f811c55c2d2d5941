"""After a game, say where a person's proven win or draw slipped away."""

from collections.abc import Container

import solver
from solver.cli.play.words import mark

REVIEW_SECONDS = 3.0
_RANKS = {None: -1, "loss": -1, "draw": 0, "win": 1}


def slips(review: solver.Review, people: Container[str]) -> list[str]:
    """The last blunder of each of these sides, and its last from a win if that came earlier."""
    remarks: list[str] = []
    reported = dict.fromkeys("XO", _RANKS["loss"])
    for ply, move in reversed(list(enumerate(review.moves))):
        rank = _RANKS[move.before]
        if move.by in people and move.judgement == "blunder" and rank > reported[move.by]:
            reported[move.by] = rank
            remarks.append(
                f"{mark(review.record.start, move.by)}'s {move.before} slipped away at move "
                f"{ply // 2 + 1}, {move.move}; {move.best_move} would have kept it."
            )
    return remarks[::-1]
