"""A review in words."""

from __future__ import annotations

import solver


def heading(review: solver.Review) -> str:
    record = review.record
    players = " against ".join(
        f"{record.tags[side]} ({side})" if side in record.tags else side for side in "XO"
    )
    return f"{record.start.game}, {players}: {record.result}"


def remarks(review: solver.Review, *, with_reasons: bool = False) -> list[str]:
    """A sentence for each fault that was found, and one for the moves that were not judged."""
    moves, found = review.moves, []
    for ply, move in enumerate(moves):
        if move.judgement:
            found.append(_remark(ply // 2 + 1, move, review.notation))
        if move.judgement == "blunder" and with_reasons:
            position = review.record.start.play(*review.record.moves[:ply])
            found += _reasons(position, move, review.notation)
    unjudged = sum(not _is_judged(move) for move in moves)
    if unjudged:
        found.append(f"{unjudged} of {len(moves)} moves could not be judged for certain.")
    return found or ["No blunders."]


def _is_judged(move: solver.MoveReview) -> bool:
    """Whether it is proven to be a blunder, or to be none."""
    return bool(move.before and move.after) or move.before == "loss" or move.after == "win"


def _remark(number: int, move: solver.MoveReview, notation: str | None) -> str:
    played, best = move.move.written(notation), move.best_move.written(notation)
    if move.judgement == "blunder":
        return (
            f"Move {number}, {played}?? by {move.by}, turned a proven {move.before} into a "
            f"{move.after}. {best} was better."
        )
    return (
        f"Move {number}, {played}? by {move.by}, took the estimate from {move.best_score:+.2f} "
        f"to {move.score:+.2f}. {best} seems better."
    )


def _reasons(
    position: solver.Position, blunder: solver.MoveReview, notation: str | None
) -> list[str]:
    better = solver.explain(position, blunder.best_move, notation=notation)
    has_a_point = better.makes or better.blocks or better.threats or better.forced
    lines = [f"  Better: {better}"] if has_a_point else []
    if blunder.refutation:
        after = position.play(blunder.move)
        line = after.write_moves(blunder.refutation, notation=notation, mark_forced=True)
        reply = solver.explain(after, blunder.refutation[0], notation=notation)
        lines += [f"  Refutation: {reply}", f"  Line: {line}"]
    return lines
