"""A review in words."""

from __future__ import annotations

import solver


def heading(review: solver.Review) -> str:
    record = review.record
    players = " against ".join(
        f"{record.tags[side]} ({side})" if side in record.tags else side for side in "XO"
    )
    return f"{record.start.game}, {players}: {record.result}"


def remarks(review: solver.Review) -> list[str]:
    """A sentence for each move that was judged, or one that says there is none."""
    found = [_remark(ply, move) for ply, move in enumerate(review.moves, 1) if move.judgement]
    proven = all(move.before and move.after for move in review.moves)
    return found or ["No blunders." if proven else "No blunders found, but not all is proven."]


def _remark(ply: int, move: solver.MoveReview) -> str:
    if move.judgement == "blunder":
        return (
            f"Move {ply}, {move.move}?? by {move.by}, turned a proven {move.before} into a "
            f"{move.after}. {move.best_move} was better."
        )
    return (
        f"Move {ply}, {move.move}? by {move.by}, took the estimate from {move.best_score:+.2f} to "
        f"{move.score:+.2f}. {move.best_move} seems better."
    )
