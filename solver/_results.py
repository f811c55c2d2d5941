"""What a search returns. The kernel gives the attributes their values, in csrc/answers/keys.pxi."""

from __future__ import annotations

import solver
from solver import _kernel
from solver._move import Move
from solver._position import Position


class _ReadOnly:
    """Read-only, and compared by value. A dataclass would cost more to import than a search."""

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __setstate__(self, state: _kernel.Fields) -> None:
        """What an older release's pickle lacks is None, unless its other attributes tell it."""
        distance, best_move = state.get("distance"), state.get("best_move")
        move = state.get("move", best_move)
        implied = {
            "distance_bounds": None if distance is None else (distance,) * 2,
            "cell": None if move is None else int(move),
            "best_cell": None if best_move is None else int(best_move),
            "pv_cells": tuple(map(int, state.get("pv", ()))),
        }
        vars(self).update({name: implied.get(name) for name in type(self).__annotations__} | state)

    def _key(self) -> tuple[object, ...]:
        return tuple(vars(self).values())

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, type(self)) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"<{type(self).__name__} {fields}>"


class MoveResult(_ReadOnly):
    """One legal move, seen by the player who makes it. The distance counts the move itself.

    pv:    the move and the best line after it, as far as that is known.
    depth: 0 if a limit came before the move was searched. Its score then says nothing.

    Two are equal if they say the same of the move, whatever their lines and depths.
    """

    __module__ = "solver"

    move: Move
    cell: int
    value: solver.Value
    distance: int | None
    distance_bounds: tuple[int, int] | None
    score: float
    pv: tuple[Move, ...]
    pv_cells: tuple[int, ...]
    depth: int

    def _key(self) -> tuple[object, ...]:
        return self.move, self.value, self.distance, self.score

    def __setstate__(self, state: _kernel.Fields) -> None:
        # Pickles of release 0.1.0 have no line or depth.
        super().__setstate__({"pv": (state["move"],), "depth": state["distance"] or 1} | state)

    def to_dict(self) -> _kernel.Fields:
        """One item of "moves" in `ttt-solve --json --all`."""
        return json_of(self)


class Result(_ReadOnly):
    """The answer for one position, seen by the side to move.

    value:     "win", "draw" or "loss", or None unless it is proven.
    distance:  plies to the end under best play; None for a draw, or if it is not known exactly.
    distance_bounds: the least and the most plies that a proven win or loss can take.
    no_win_within, no_loss_within: where the value is not proven, the plies for which that much is.
    best_move: keeps a proven value, and the distance where there is one. None if the game is over.
    pv:        the best line, as far as it is known.
    cell, pv_cells: the best move and the best line as cell numbers, from 0.
    score:     the expected result, from -1 to 1.
    moves:     with all_moves=True, every legal move, best first.
    """

    __module__ = "solver"

    position: Position
    value: solver.Value
    proven: bool
    distance: int | None
    distance_bounds: tuple[int, int] | None
    no_win_within: int | None
    no_loss_within: int | None
    best_move: Move | None
    cell: int | None
    pv: tuple[Move, ...]
    pv_cells: tuple[int, ...]
    score: float
    depth: int
    nodes: int
    seconds: float
    moves: tuple[MoveResult, ...] | None

    def to_dict(self) -> _kernel.Fields:
        """The object that `ttt-solve --json` prints."""
        answer = json_of(self)
        answer["seconds"] = round(self.seconds, 6)
        del answer["position"]
        if self.moves is None:
            del answer["moves"]
        else:
            answer["moves"] = [move.to_dict() for move in self.moves]
        return self.position._state.standing() | answer

    def _repr_svg_(self) -> str:
        return solver.svg(self)


def json_of(result: object, notation: str | None = None) -> _kernel.Fields:
    """Its attributes, with text for moves and lists for tuples."""
    fields = vars(result).copy()
    for key, value in fields.items():
        if type(value) in (Move, tuple):
            fields[key] = _in_json(value, notation)
    return fields


def _in_json(value: object, notation: str | None) -> object:
    if type(value) is Move:
        return value.written(notation) if notation else value._name
    return [_in_json(item, notation) for item in value] if type(value) is tuple else value


def result_of(position: Position, fields: _kernel.Fields) -> Result:
    result = Result()
    attributes = result.__dict__
    attributes["position"] = position
    attributes |= fields
    attributes["moves"] = tuple(map(_move_result, fields["moves"])) if "moves" in fields else None
    return result


def _move_result(fields: _kernel.Fields) -> MoveResult:
    result = MoveResult()
    object.__setattr__(result, "__dict__", fields)
    return result
