"""Boards: an immutable batch of positions, which the kernel steps all at once."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from operator import index
from typing import Any, NoReturn, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solver import _kernel
from solver._arrays.reading import CellRows, as_array
from solver._errors import InputError, MoveError, PositionError, quoted
from solver._games import Game, game_named
from solver._limits import whole
from solver._position import Position

Seed: TypeAlias = int | np.integer[Any] | np.random.Generator | None
_Item = TypeVar("_Item", bound=np.generic)

MOST_LISTED_CELLS = 16
_PICKLE_VERSION = 1


class Boards:
    """Many positions of one game. `Boards(game, count)` gives that many empty boards.

    It is immutable and picklable. `boards[i]` is a Position; a slice, a mask or an array of
    indices gives Boards. Its arrays have a row for each board, and are read-only.
    """

    __module__ = "solver"

    _game: Game
    _batch: _kernel.Batch

    def __init__(self, game: str, count: int = 1) -> None:
        found = game_named(game)
        one = _kernel.Batch.of_states(found.index, [Position(found.name)._state])
        rows = one.rows.repeat(whole("count", count), axis=0)
        vars(self).update(_game=found, _batch=_kernel.Batch(found.index, rows))

    @classmethod
    def of(
        cls,
        positions: Any,
        game: str | None = None,
        to_move: Any = None,
        board: Any = ...,
        *,
        order: str | None = None,
        marks: object = None,
    ) -> Boards:
        """Gather Positions, strings or other Boards, or read an array as `solve_many` does.

        A bad row raises a `PositionError` that names it.
        """
        if isinstance(positions, (str, Position)):
            raise PositionError("write a single position as [position]")
        if isinstance(positions, Boards):
            positions._refuse_keywords(game, to_move, board)
            return positions
        if isinstance(positions, Iterable) and getattr(positions, "ndim", 1) == 1:
            positions = list(positions)
            if any(isinstance(item, (str, Position, Boards)) for item in positions):
                return cls._gathered(positions, game, to_move, board, order=order, marks=marks)
        return cls._read(CellRows(positions, game, to_move, board, order, marks))

    @classmethod
    def random(cls, game: str, count: int, plies: ArrayLike, seed: Seed = None) -> Boards:
        """Unfinished positions, each reached from the empty board by `plies` random moves.

        `plies` is one number, or one for each row. Moves that would end the game are passed over.
        """
        start = cls(game, count)
        lengths = start._numbers("plies", plies, 0, start._game.size - 1)
        batch = start._batch.wandered(lengths.data, _draw(seed))
        if isinstance(batch, int):
            raise InputError(
                f"random play found no game of {start.game} that goes on after"
                f" {lengths[batch]} plies; ask for fewer"
            )
        return cls._of(start._game, batch)

    @classmethod
    def all(cls, game: str) -> Boards:
        """Every position of the games that X starts, finished or not, in the order of plies."""
        layers = [cls(game)]
        if layers[0]._game.size > MOST_LISTED_CELLS:
            raise InputError(
                f"{layers[0].game} has too many positions to list: the limit is"
                f" {MOST_LISTED_CELLS} cells. Boards.random gives a sample"
            )
        while len(layers[-1]):
            layers.append(layers[-1]._successors(*np.nonzero(layers[-1].legal))[0])
        return cls.of(layers)

    @property
    def game(self) -> str:
        return self._game.name

    @cached_property
    def cells(self) -> NDArray[np.int8]:
        """By cell number: 1 for X, -1 for O, 0 for empty."""
        return _read_only(self._batch.cells())

    @cached_property
    def legal(self) -> NDArray[np.bool_]:
        """By cell number: whether it may be played. A finished game has none."""
        return _read_only(self._batch.legal())

    @cached_property
    def to_move(self) -> NDArray[np.int8]:
        """1 for X, -1 for O. In a finished game, the side that did not move last."""
        return _read_only(self._batch.to_move())

    @cached_property
    def outcome(self) -> NDArray[np.int8]:
        """1 if X has won, -1 if O has, 0 for a draw, and `UNKNOWN` while the game goes on."""
        return _read_only(self._batch.outcome())

    @cached_property
    def board(self) -> NDArray[np.int8]:
        """Ultimate's board to play in; -1 for a free move, a finished game, and other games."""
        return _read_only(self._batch.board())

    @cached_property
    def owners(self) -> NDArray[np.int8]:
        """Who has won each of ultimate's boards: 1, -1 or 0. Other games have no columns."""
        return _read_only(self._batch.owners())

    def play(self, moves: ArrayLike) -> Boards:
        """The boards after a move in each: one cell number, or one for each row. -1 is no move.

        An illegal move raises a `MoveError` that names its row.
        """
        cells = self._per_row("moves", moves, MoveError)
        batch = self._batch.play(cells.data)
        if isinstance(batch, int):
            try:
                self[batch].play(cells[batch])
            except MoveError as error:
                raise MoveError(f"row {batch}: {error} (-1 leaves a row as it is)") from None
            raise AssertionError("the kernel refused a legal move")
        return self._of(self._game, batch)

    def allows(self, moves: ArrayLike) -> NDArray[np.bool_]:
        """Whether each row's move is legal. `moves` is one integer, or one for each row."""
        cells, size = self._per_row("moves", moves, MoveError), self._game.size
        legal: NDArray[np.bool_] = self.legal[np.arange(len(self)), cells % size]
        return legal & (cells >= 0) & (cells < size)

    def random_moves(self, seed: Seed = None) -> NDArray[np.int64]:
        """A legal move for each row, all as likely, or -1 where the game is over."""
        return self._batch.random_moves(_draw(seed))

    def played_out(self, seed: Seed = None) -> Boards:
        """The end of a random game from each row, as Monte Carlo tree search needs."""
        return self._of(self._game, self._batch.played_out(_draw(seed)))

    def restarted(self, rows: ArrayLike) -> Boards:
        """These boards, with the empty board in the rows that a mask or indices pick."""
        copy = self._batch.rows.copy()
        copy[_picking(rows)] = Boards(self.game)._batch.rows
        return self._of(self._game, _kernel.Batch(self._game.index, copy))

    def transformed(self, symmetry: ArrayLike) -> Boards:
        """The images under a row of `symmetries(game)`: one number, or one for each board."""
        table = symmetries(self.game).astype(np.int64)
        chosen = self._numbers("symmetry", symmetry, 0, len(table) - 1)
        return self._of(self._game, self._batch.transformed(table.data, chosen.data))

    def __len__(self) -> int:
        return len(self._batch.rows)

    @overload
    def __getitem__(self, rows: int | np.integer[Any]) -> Position: ...
    @overload
    def __getitem__(self, rows: slice | list[int] | NDArray[Any]) -> Boards: ...
    def __getitem__(self, rows: Any) -> Position | Boards:
        if not isinstance(rows, (slice, tuple)) and np.ndim(rows) == 0:
            if not -len(self) <= index(rows) < len(self):
                raise IndexError(f"there is no row {rows} among {len(self)} boards")
            return Position._of(self._batch.state(index(rows) % len(self)))
        picked = np.ascontiguousarray(self._batch.rows[_picking(rows)])
        return self._of(self._game, _kernel.Batch(self._game.index, picked))

    def __iter__(self) -> Iterator[Position]:
        return map(Position._of, map(self._batch.state, range(len(self))))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("Boards cannot be changed")

    def __repr__(self) -> str:
        return f"<{len(self):,} Boards of {self.game}>"

    def __getstate__(self) -> tuple[int, str, str]:
        # As canonical strings, so that a pickle does not depend on the kernel that made it.
        return _PICKLE_VERSION, self.game, "\n".join(map(str, self))

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if state[0] != _PICKLE_VERSION:
            raise InputError(
                f"these Boards are stored in format {state[0]}, and this ttt-solver reads"
                f" format {_PICKLE_VERSION}; install a later one"
            )
        _, name, text = state
        game, states = game_named(name), [Position(line)._state for line in text.splitlines()]
        vars(self).update(_game=game, _batch=_kernel.Batch.of_states(game.index, states))

    @classmethod
    def _of(cls, game: Game, batch: _kernel.Batch) -> Boards:
        boards = object.__new__(cls)
        vars(boards).update(_game=game, _batch=batch)
        return boards

    @classmethod
    def _read(cls, cells: CellRows) -> Boards:
        batch = _kernel.Batch.of_cells(cells.game.index, len(cells), *cells.for_kernel)
        if isinstance(batch, int):
            raise cells.error_in(batch)
        return cls._of(cells.game, batch)

    @classmethod
    def _gathered(
        cls, items: list[Any], game: str | None, to_move: Any, board: Any, **reading: Any
    ) -> Boards:
        if all(isinstance(item, Boards) for item in items):
            first = items[0]
            first._refuse_keywords(game, to_move, board)
            for item in items:
                item._refuse_keywords(first.game, None, ...)
            rows = np.concatenate([item._batch.rows for item in items])
            return cls._of(first._game, _kernel.Batch(first._game.index, rows))

        sides, boards = _each("to_move", to_move, len(items)), _each("board", board, len(items))
        positions: list[Position] = []
        for row, (item, side, sent_to) in enumerate(zip(items, sides, boards, strict=True)):
            try:
                positions.append(Position(item, game=game, to_move=side, board=sent_to, **reading))
            except PositionError as error:
                raise PositionError(f"row {row}: {error}") from None
            if positions[row].game != positions[0].game:
                raise PositionError(
                    f"row {row} is of {positions[row].game}, but row 0 is of {positions[0].game}"
                )
        found = positions[0]._game
        return cls._of(found, _kernel.Batch.of_states(found.index, [p._state for p in positions]))

    def _refuse_keywords(self, game: str | None, to_move: Any, board: Any) -> None:
        if game is not None and game_named(game).name != self.game:
            raise PositionError(f"these Boards are of {self.game}, not {game}")
        if to_move is not None or board is not ...:
            raise PositionError("Boards hold their own to_move and board; leave those out")

    def _successors(
        self, rows: NDArray[np.intp], moves: NDArray[np.intp]
    ) -> tuple[Boards, NDArray[np.intp], NDArray[np.intp]]:
        """The different positions that these moves reach, in the order found; the first move to
        each; and the position after each move. For boards of one ply of a game that can be listed.
        """
        units = 3 ** np.arange(self._game.size)
        codes = (self.cells @ units)[rows] + self.to_move[rows] * units[moves]
        _, firsts, reached = np.unique(codes, return_index=True, return_inverse=True)
        order = np.argsort(firsts)
        firsts = firsts[order]
        return self[rows[firsts]].play(moves[firsts]), firsts, np.argsort(order)[reached]

    def _per_row(self, name: str, given: ArrayLike, error: type[InputError]) -> NDArray[np.int64]:
        numbers = as_array(given)
        if numbers.shape not in ((), (len(self),)):
            raise error(f"{name} has shape {numbers.shape}, but there are {len(self)} boards")
        if numbers.dtype.kind not in "iu" and numbers.size:
            raise error(f"{name} must be integers, not {quoted(given)}")
        if numbers.dtype.kind == "u" and numbers.itemsize == 8:
            numbers = np.minimum(numbers, np.uint64(2**63 - 1))  # the largest would become -1
        if not numbers.shape:
            return np.full(len(self), numbers, np.int64)
        return np.require(numbers, np.int64, ("C", "A"))

    def _numbers(self, name: str, given: ArrayLike, least: int, most: int) -> NDArray[np.int64]:
        numbers = self._per_row(name, given, InputError).copy()  # the kernel trusts what is checked
        outside = numbers[(numbers < least) | (numbers > most)]
        if len(outside):
            raise InputError(f"{name} must be {least} to {most} in {self.game}, not {outside[0]}")
        return numbers


def symmetries(game: str) -> NDArray[np.intp]:
    """A row for each symmetry of the game, the identity first. It maps each cell to its image."""
    return np.array(_kernel.symmetries(game_named(game).index), np.intp)


def dice(seed: Seed) -> np.random.Generator:
    if seed is None or isinstance(seed, np.random.Generator):
        return np.random.default_rng(seed)
    return np.random.default_rng(whole("seed", seed))


def _draw(seed: Seed) -> int:
    return int(dice(seed).bit_generator.random_raw())


def _read_only(array: NDArray[_Item]) -> NDArray[_Item]:
    array.flags.writeable = False
    return array


def _picking(rows: Any) -> slice | NDArray[Any]:
    """An index that can pick only whole rows."""
    if isinstance(rows, slice):
        return rows
    if isinstance(rows, tuple) or np.ndim(rows) > 1:
        raise IndexError("Boards have one axis; index `cells` for a cell")
    return np.asarray(rows, None if np.size(rows) else np.intp)


def _each(name: str, given: Any, count: int) -> list[Any]:
    if np.ndim(given) == 0:
        return [given] * count
    if np.shape(given) != (count,):
        raise PositionError(f"{name} has shape {np.shape(given)}, but there are {count} boards")
    return list(np.asarray(given, object))
