"""solver.svg."""

from solver._position import Position
from solver._records.review import Review
from solver._render.picture import picture
from solver._results import Result


def svg(subject: Position | Result | Review | str) -> str:
    """Draw a position, or a result with its best move and the value of each move that it has.

    A cell reads W, D or L for the player who would move there, with the distance where it is
    known. An estimate reads like +0.25?, from -1 to 1. A review is a graph of its scores.
    """
    if isinstance(subject, Review):
        return subject._repr_svg_()
    if isinstance(subject, Result):
        return picture(subject.position._state, subject.to_dict())
    return picture(Position(subject)._state)
