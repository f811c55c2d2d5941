"""What a search returns."""

from __future__ import annotations

from solver._move import Move, moves_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal, NoReturn, TypeAlias

    from solver._kernel import MoveReport, Report
    from solver._position import Position

    Value: TypeAlias = Literal["win", "draw", "loss"] | None

VALUES: dict[int, Value] = {1: "win", 0: "draw", -1: "loss", -128: None}


class _ReadOnly:
    """Read-only, and compared by value. A dataclass would cost more to import than a search."""

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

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
    value: Value
    distance: int | None
    score: float
    pv: tuple[Move, ...]
    depth: int

    def _key(self) -> tuple[object, ...]:
        return self.move, self.value, self.distance, self.score

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Pickles of release 0.1.0 have no line or depth.
        vars(self).update({"pv": (state["move"],), "depth": state["distance"] or 1} | state)

    def to_dict(self) -> dict[str, Any]:
        """One item of "moves" in `ttt-solve --json --all`."""
        return {**vars(self), "move": str(self.move), "pv": [str(move) for move in self.pv]}


class Result(_ReadOnly):
    """The answer for one position, seen by the side to move.

    value:     "win", "draw" or "loss", or None unless it is proven.
    distance:  plies to the end under best play; None for a draw, or if it is not known exactly.
    best_move: keeps a proven value, and the distance where there is one. None if the game is over.
    pv:        the best line, as far as it is known.
    score:     the expected result, from -1 to 1.
    moves:     with all_moves=True, every legal move, best first.
    """

    __module__ = "solver"

    position: Position
    value: Value
    proven: bool
    distance: int | None
    best_move: Move | None
    pv: tuple[Move, ...]
    score: float
    depth: int
    nodes: int
    seconds: float
    moves: tuple[MoveResult, ...] | None

    def to_dict(self) -> dict[str, Any]:
        """The object that `ttt-solve --json` prints."""
        answer: dict[str, Any] = {
            "position": str(self.position),
            "game": self.position.game,
            "to_move": self.position.to_move,
            "outcome": self.position.outcome,
            "value": self.value,
            "proven": self.proven,
            "distance": self.distance,
            "best_move": None if self.best_move is None else str(self.best_move),
            "pv": [str(move) for move in self.pv],
            "score": self.score,
            "depth": self.depth,
            "nodes": self.nodes,
            "seconds": round(self.seconds, 6),
        }
        if self.moves is not None:
            answer["moves"] = [move.to_dict() for move in self.moves]
        return answer

    def _repr_svg_(self) -> str:
        from solver._render.picture import picture

        return picture(self.position._state, self.to_dict())


def read_report(position: Position, report: Report, seconds: float, all_moves: bool) -> Result:
    value, distance, score, line, depth, nodes, rows = report
    moves = moves_of(position._game)
    pv = tuple([moves[cell] for cell in line])
    result = Result()
    vars(result).update(
        position=position,
        value=VALUES[value],
        proven=VALUES[value] is not None,
        distance=None if distance < 0 else distance,
        best_move=pv[0] if pv else None,
        pv=pv,
        score=score,
        depth=depth,
        nodes=nodes,
        seconds=seconds,
        moves=tuple([_read_move(moves, row) for row in rows]) if all_moves else None,
    )
    return result


def _read_move(moves: tuple[Move, ...], row: MoveReport) -> MoveResult:
    value, distance, score, line, depth = row
    result = MoveResult()
    vars(result).update(
        move=moves[line[0]],
        value=VALUES[value],
        distance=None if distance < 0 else distance,
        score=score,
        pv=tuple([moves[cell] for cell in line]),
        depth=depth,
    )
    return result
