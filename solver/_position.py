"""Position: an immutable, checked state of one game."""

from __future__ import annotations

from solver import _kernel
from solver._errors import MoveError
from solver._games import AS_DRAWN, BY_INDEX
from solver._move import Move, moves_of, read_move
from solver._notation import read_position, read_side, write_cells, write_position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import EllipsisType
    from typing import Any, Literal, TypeAlias

    from solver._move import MoveLike

    Outcome: TypeAlias = Literal["X", "O", "draw"] | None

_OUTCOMES: tuple[Outcome, ...] = (None, "X", "O", "draw")
_LINES: dict[int, tuple[tuple[int, ...], ...]] = {}


class Position:
    """A position that can arise in one of the games. Immutable, hashable and picklable.

    `source` is a game's name, text in any supported spelling, nested lists, an array or another
    Position. The keywords supply what it leaves out, and must agree with what it says:

    game:    one of GAMES; by default the number of cells decides.
    to_move: "X" or "O"; by default the side with fewer marks.
    board:   ultimate's board to play in, 0-8, or -1 for a free move. With lists and arrays, None
             is a free move too, as in `forced_board`.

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
    ) -> Position:
        if isinstance(source, Position):
            if game is None and to_move is None and (board is None or board is ...):
                return cls._of(source._state)
            source = str(source)
        return cls._of(read_position(source, game, to_move, board))

    @classmethod
    def _of(cls, state: _kernel.State) -> Position:
        position = object.__new__(cls)
        position._state = state
        return position

    @property
    def game(self) -> str:
        """The game's name, one of GAMES."""
        return BY_INDEX[self._state.game].name

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of `tolist()`."""
        return BY_INDEX[self._state.game].shape

    @property
    def to_move(self) -> Literal["X", "O"]:
        """The side to move. In a finished game, the side that did not move last."""
        return "O" if self._state.side else "X"

    @property
    def outcome(self) -> Outcome:
        """None while the game goes on, then "X", "O" or "draw"."""
        return _OUTCOMES[self._state.outcome]

    @property
    def cells(self) -> tuple[str, ...]:
        """Each cell as ".", "X" or "O": floor by floor in 3D, board by board in ultimate."""
        return tuple(write_cells(self._state))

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
    def boards(self) -> tuple[Outcome, ...]:
        """The outcome of each of ultimate's boards, None while open; empty in the other games."""
        return tuple(_OUTCOMES[outcome] for outcome in self._state.boards())

    @property
    def winning_cells(self) -> tuple[int, ...]:
        """The cells of the lines that won; in ultimate, the lines within the winning boards."""
        return self._state.winning_cells()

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

    def move(self, move: MoveLike) -> Move:
        """The legal Move that a name, cell number or coordinates stand for, or a MoveError."""
        found = read_move(BY_INDEX[self._state.game], move)
        if found not in self._state.moves():
            raise MoveError(f"cannot play {found}: {self._why_illegal(found)}")
        return found

    def play(self, *moves: MoveLike) -> Position:
        """The position after the moves. Raises MoveError at the first that is not legal."""
        position = self
        for move in moves:
            position = self._of(position._state.play(position.move(move)))
        return position

    def tolist(self) -> list[Any]:
        """Nested lists of ".", "X" and "O" in the game's shape. Ultimate is 9x9 as drawn."""
        game = BY_INDEX[self._state.game]
        cells = write_cells(self._state)
        nested: list[Any] = [cells[cell] for cell in AS_DRAWN] if game.has_boards else list(cells)
        for width in game.shape[1:]:
            nested = [nested[start : start + width] for start in range(0, len(nested), width)]
        return nested

    def _as_moves(self, cells: tuple[int, ...]) -> tuple[Move, ...]:
        moves = moves_of(BY_INDEX[self._state.game])
        return tuple([moves[cell] for cell in cells])

    def _why_illegal(self, move: Move) -> str:
        if self.outcome:
            ending = "it is a draw" if self.outcome == "draw" else f"{self.outcome} has won"
            return f"the game is over, {ending}"
        board = move.coords[0]
        if self.forced_board not in (None, board):
            return f"the move must be in board {self._state.board + 1}"
        if self.cells[move] != ".":
            return f"the cell is taken by {self.cells[move]}"
        return f"board {board + 1} is closed, {self.boards[board]} has won it"

    def _key(self) -> tuple[int, bytes, int, int]:
        state = self._state
        return state.game, state.marks, state.side, state.board

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __str__(self) -> str:
        return write_position(self._state)

    def __repr__(self) -> str:
        return f"Position({str(self)!r})"

    def __reduce__(self) -> tuple[type[Position], tuple[str]]:
        # By string, so that a pickle does not depend on which build of the kernel made it.
        return type(self), (str(self),)

    def _repr_svg_(self) -> str:
        from solver._svg import svg

        return svg(self)
