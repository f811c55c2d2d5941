"""Position: an immutable, checked state of one game."""

from __future__ import annotations

from collections.abc import Iterable
from types import EllipsisType

import solver
from solver import _kernel
from solver._errors import MoveError
from solver._games import AS_DRAWN, BY_INDEX, Game
from solver._move import Move, moves_of, notation_number, read_move, read_moves
from solver._notation import order_number, read_position, read_side

_OUTCOMES: tuple[solver.Outcome, ...] = (None, "X", "O", "draw")
_TO_TEXT = bytes.maketrans(b"\0\1\2", b".XO")
_LINES: dict[int, tuple[tuple[int, ...], ...]] = {}


class Position:
    """A position that can arise in one of the games. Immutable, hashable and picklable.

    `source` is a game's name, text in any supported spelling, nested lists, an array or another
    Position. The keywords supply what it leaves out, and must agree with what it says:

    game:    one of GAMES; by default the number of cells decides.
    to_move: "X" or "O"; by default the side with fewer marks.
    board:   ultimate's board to play in, 0-8, or -1 for a free move. With lists and arrays, None
             is a free move too, as in `forced_board`.
    order:   "boards" or "rows": whether ultimate's cells run board by board, or along the rows of
             its picture. By default one line runs by boards, and a 9x9 shape by rows.
    marks:   the signs of the cells, as "X=0,O=1,.=2" or a mapping, if they are not the usual ones.

    Raises PositionError, with the cause, for anything else.
    """

    __module__ = "solver"
    __slots__ = ("_state",)

    _state: _kernel.State

    def __new__(
        cls,
        source: object,
        *,
        game: str | None = None,
        to_move: str | int | None = None,
        board: int | str | EllipsisType | None = ...,
        order: str | None = None,
        marks: solver.Marks = None,
    ) -> Position:
        if isinstance(source, Position):
            if game is None and to_move is None and (board is None or board is ...):
                return cls._of(source._state)
            source, order, marks = str(source), None, None
        return cls._of(read_position(source, game, to_move, board, order, marks))

    @classmethod
    def _of(cls, state: _kernel.State) -> Position:
        position = object.__new__(cls)
        position._state = state
        return position

    @property
    def _game(self) -> Game:
        return BY_INDEX[self._state.game]

    @property
    def game(self) -> str:
        """The game's name, one of GAMES."""
        return self._game.name

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of `tolist()`."""
        return self._game.shape

    @property
    def to_move(self) -> solver.Side:
        """The side to move. In a finished game, the side that did not move last."""
        return "O" if self._state.side else "X"

    @property
    def outcome(self) -> solver.Outcome:
        """None while the game goes on, then "X", "O" or "draw"."""
        return _OUTCOMES[self._state.outcome]

    @property
    def cells(self) -> tuple[str, ...]:
        """Each cell as ".", "X" or "O": floor by floor in 3D, board by board in ultimate."""
        return tuple(self._state.marks.translate(_TO_TEXT).decode())

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The moves that may be played, in cell order; none in a finished game."""
        return self._as_moves(self._state.moves())

    @property
    def forced_board(self) -> int | None:
        """Ultimate's board to play in, from 0; None for a free move and in the other games."""
        board = self._state.board
        return None if board < 0 else board

    @property
    def boards(self) -> tuple[solver.Outcome, ...]:
        """The outcome of each of ultimate's boards, None while open; empty in the other games."""
        return tuple(_OUTCOMES[outcome] for outcome in self._state.boards())

    @property
    def winning_cells(self) -> tuple[int, ...]:
        """The cells of the lines that won; in ultimate, the lines within the winning boards."""
        return self._state.winning_cells()

    @property
    def winning_lines(self) -> tuple[tuple[int, ...], ...]:
        """`winning_cells`, line by line. In a misère game they are the loser's."""
        return self._drawn_lines("winning_lines")

    @property
    def winning_board_lines(self) -> tuple[tuple[int, ...], ...]:
        """The lines of boards that won ultimate, with the boards counted from 0."""
        return self._drawn_lines("winning_board_lines")

    @property
    def made_lines(self) -> tuple[tuple[int, ...], ...]:
        """Every line that one player has filled, whether or not it ended the game."""
        return self._drawn_lines("made_lines")

    @property
    def lines(self) -> tuple[tuple[int, ...], ...]:
        """The game's lines as cells: in floors the verticals too, in ultimate each board's 8."""
        game = self._state.game
        if game not in _LINES:
            _LINES[game] = _kernel.lines(game)
        return _LINES[game]

    def immediate_wins(self, side: str | None = None) -> tuple[Move, ...]:
        """The cells where a mark of `side` (by default the side to move) would win at once.

        In ultimate they may lie in any open board, whichever board must be played in.
        """
        state = self._state
        return self._as_moves(state.immediate_wins(state.side if side is None else read_side(side)))

    def move(self, move: solver.MoveLike, *, notation: str | None = None) -> Move:
        """The legal Move that a name, cell number or coordinates stand for, or a MoveError."""
        notation_number(notation)
        found = read_move(self._game, move, notation)
        self._after(found)
        return found

    def play(self, *moves: solver.MoveLike, notation: str | None = None) -> Position:
        """The position after the moves. Raises MoveError at the first that is not legal.

        Text counts from 1. With notation="codingame", a move is a row and a column of the whole
        grid, from 0, and with "cells" a cell's number.
        """
        if notation is not None:
            notation_number(notation)
        position = self
        for move in moves:
            position = position._after(read_move(self._game, move, notation))
        return position

    def read_moves(
        self,
        moves: str | Iterable[solver.MoveLike],
        *,
        notation: str | None = None,
        order: str | None = None,
    ) -> tuple[Move, ...]:
        """The legal Moves of a list that starts here, or of text such as "1. B2 A1 2. C3".

        Without `notation`, bare numbers are refused if another notation makes another legal game
        of them. With notation="cells", order="rows" counts along the rows of ultimate's picture.
        """
        return read_moves(self._state, moves, notation, order_number(order))

    def write_moves(
        self,
        moves: Iterable[solver.MoveLike],
        *,
        notation: str | None = None,
        mark_forced: bool = False,
    ) -> str:
        """A line that starts here, as an answer shows it, such as "A1 C3 (forced) C1"."""
        line = [read_move(self._game, move, notation) for move in moves]
        words = [move.written(notation) for move in line]
        for ply, reason in enumerate(self.explain(*line) if mark_forced else ()):
            words[ply] += " (forced)" * reason.forced
        return (", " if notation == "codingame" else " ").join(words)

    def explain(
        self, *moves: solver.MoveLike, notation: str | None = None
    ) -> tuple[solver.Reason, ...]:
        """What each move of a line that starts here does. See `solver.explain`."""
        position, reasons = self, []
        for move in moves:
            reasons.append(solver.explain(position, move, notation=notation))
            position = position._after(reasons[-1].move)
        return tuple(reasons)

    def twins(self, move: solver.MoveLike) -> tuple[Move, ...]:
        """The legal moves that a symmetry of this position makes the same as `move`, and itself."""
        return self._as_moves(self._state.twins(self.move(move)))

    def tolist(self) -> _kernel.Nested:
        """Nested lists of ".", "X" and "O" in the game's shape. Ultimate is 9x9 as drawn."""
        game = self._game
        cells = self.cells
        nested: _kernel.Nested = (
            [cells[cell] for cell in AS_DRAWN] if game.has_boards else list(cells)
        )
        for width in reversed(game.shape[1:]):
            nested = [nested[start : start + width] for start in range(0, len(nested), width)]
        return nested

    def to_dict(self) -> _kernel.Fields:
        """All that is needed to draw it: the HTTP API's answer to /api/position."""
        return self._state.drawing()

    def _drawn_lines(self, key: str) -> tuple[tuple[int, ...], ...]:
        return tuple(map(tuple, self._state.drawing()[key]))

    def _as_moves(self, cells: Iterable[int]) -> tuple[Move, ...]:
        moves = moves_of(self._game)
        return tuple([moves[cell] for cell in cells])

    def _after(self, move: Move) -> Position:
        try:
            return self._of(self._state.play(move))
        except _kernel.Illegal as error:
            raise MoveError(error.args[0], "illegal-move", int(move)) from None

    def _key(self) -> tuple[object, ...]:
        state = self._state
        return state.game, state.marks, state.side, state.board, state.boards()

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __str__(self) -> str:
        return str(self._state)

    def __repr__(self) -> str:
        return f"Position({str(self)!r})"

    def __reduce__(self) -> tuple[type[Position], tuple[str]]:
        # By string, so that a pickle does not depend on which build of the kernel made it.
        return type(self), (str(self),)

    def _repr_svg_(self) -> str:
        return solver.svg(self)
