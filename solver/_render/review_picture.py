"""A review as an SVG picture: the score after each move, and the remarks below it."""

from __future__ import annotations

from textwrap import shorten

import solver
from solver._render.picture import FAINT, GRID, INK, document, tag, text
from solver._render.review_text import heading, remarks

_WIDTH, _LEFT, _RIGHT = 680, 70, 650
_AXIS, _REACH = 130, 80  # the height of a level game, and how far a win lies from it
_LINE = 20
_JUDGED = {"blunder": "#b91c1c", "doubtful": "#b45309"}


def review_picture(review: solver.Review) -> str:
    title, lines = heading(review), remarks(review)
    parts = [text(shorten(title, 80, placeholder="…"), _WIDTH / 2, 22, 14)]
    for label, score in (("X wins", 1), ("level", 0), ("O wins", -1)):
        y = _AXIS - score * _REACH
        parts.append(tag("line", x1=_LEFT, y1=y, x2=_RIGHT, y2=y, stroke=GRID, stroke_width=0.5))
        parts.append(text(label, _LEFT / 2, y, 12, FAINT))
    parts += _curve(review)
    top = _AXIS + _REACH + 2 * _LINE
    parts.append(text("Filled points are proven; hollow ones are estimates.", _WIDTH / 2, top, 12))
    parts += [text(line, _WIDTH / 2, top + _LINE * n, 13) for n, line in enumerate(lines, 1)]
    return document(_WIDTH, top + _LINE * (len(lines) + 1), title, parts)


def _curve(review: solver.Review) -> list[str]:
    if not review.moves:
        return []
    first, step = review.moves[0], (_RIGHT - _LEFT) / len(review.moves)
    points = [(first.by, first.best_score, first.before, "")]
    points += [(move.by, move.score, move.after, move.judgement or "") for move in review.moves]
    places, dots = [], []
    for ply, (side, score, value, judgement) in enumerate(points):
        x, y = _LEFT + ply * step, _AXIS - _REACH * (score if side == "X" else -score)
        places.append(f"{x:g},{y:g}")
        colour = _JUDGED.get(judgement, INK)
        fill = colour if value else "#ffffff"
        dots.append(tag("circle", cx=x, cy=y, r=5 if judgement else 2.5, fill=fill, stroke=colour))
        number = (ply + 1) // 2  # A record numbers the first move of each pair.
        if ply % 2 and (number % 5 == 0 or len(points) < 40):
            dots.append(text(str(number), x, _AXIS + _REACH + 16, 11, FAINT))
    return [tag("polyline", points=" ".join(places), fill="none", stroke=INK), *dots]
