"""solve, Engine and perft: the kernel's searches, in Python's terms."""

from __future__ import annotations

from collections.abc import Callable
from os import PathLike, urandom
from types import EllipsisType

import solver
from solver import _kernel
from solver._errors import InputError
from solver._limits import DEFAULT_MEMORY, limits, resources, whole
from solver._move import moves_of
from solver._position import Position
from solver._results import Result, result_of

Progress = Callable[[Result], object]

_ALGORITHMS = ("auto", "minimax", "alphabeta")


def _load(name: str) -> _kernel.GameData:
    return solver._shipped.load(name)


class Engine:
    """A searcher that keeps its table from one position to the next. One search at a time.

    memory:  the most MiB that the table may grow to.
    threads: how many threads share each search.
    """

    __module__ = "solver"
    __slots__ = ("__weakref__", "_memory", "_searcher", "_threads")

    def __init__(self, memory: int = DEFAULT_MEMORY, threads: int = 1) -> None:
        self._memory, self._threads = resources(memory, threads)
        self._searcher = _kernel.Searcher(self._memory << 20, self._threads, _load)

    @property
    def memory(self) -> int:
        return self._memory

    @property
    def threads(self) -> int:
        return self._threads

    def solve(
        self,
        position: object,
        *,
        time: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        book: bool = True,
        algorithm: str = "auto",
        all_moves: bool = False,
        distance: bool = False,
        progress: Progress | None = None,
        cancel: solver._typing.Event | None = None,
    ) -> Result:
        """Prove the position's value, or estimate it if a limit comes first. See `solver.solve`."""
        if algorithm not in _ALGORITHMS:
            raise InputError(f"unknown algorithm {algorithm!r}; choose {', '.join(_ALGORITHMS)}")
        return self._run(
            position,
            limits(time, nodes, depth),
            progress,
            cancel,
            algorithm=_ALGORITHMS.index(algorithm),
            book=book and algorithm == "auto",
            all_moves=all_moves,
            distance=distance,
        )

    def play(
        self,
        position: object,
        *,
        time: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        book: bool = True,
        all_moves: bool = False,
        progress: Progress | None = None,
        cancel: solver._typing.Event | None = None,
    ) -> Result:
        """Choose the strongest move. It proves the value only where that is likely to be quick."""
        budget = limits(time, nodes, depth)
        return self._run(
            position, budget, progress, cancel, book=book, all_moves=all_moves, playing=True
        )

    def review(
        self,
        record: solver.Record,
        *,
        time: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        book: bool = True,
        cancel: solver._typing.Event | None = None,
        notation: str | None = None,
    ) -> solver.Review:
        """Judge every move of a game. See `solver.review`."""
        return solver.Review._by(self._searcher, record, time, nodes, depth, book, cancel, notation)

    def puzzle(
        self,
        position: object,
        *,
        win_in: int = 2,
        seed: int | None = None,
        time: float | None = None,
        nodes: int | None = None,
        cancel: solver._typing.Event | None = None,
    ) -> solver.Puzzle | None:
        """One puzzle from random games that start at the position; None if a limit comes first."""
        seed = int.from_bytes(urandom(8)) if seed is None else whole("seed", seed)
        budget = limits(time, nodes, None)
        return solver.Puzzle._by(
            self._searcher,
            Position(position),
            whole("win_in", win_in, 1),
            seed % 2**63,
            budget,
            cancel,
        )

    def stop(self) -> None:
        """End the search in progress, from another thread. It returns its best answer so far."""
        self._searcher.stop()

    def clear(self) -> None:
        """Forget all earlier searches."""
        self._searcher.clear()

    def save(self, path: str | PathLike[str]) -> None:
        """Write what the searches have learned, whole or not at all. One may be in progress."""
        solver._table_file.save(self._searcher, path)

    @classmethod
    def load(
        cls, path: str | PathLike[str], memory: int = DEFAULT_MEMORY, threads: int = 1
    ) -> Engine:
        """An engine that goes on from a saved one. A damaged or foreign file is a TableError."""
        engine = cls(memory, threads)
        solver._table_file.restore(engine._searcher, engine.memory, path)
        return engine

    def __repr__(self) -> str:
        return f"Engine(memory={self._memory}, threads={self._threads})"

    def __reduce__(self) -> tuple[type[Engine], tuple[int, int]]:
        """A copy or a pickle has the same settings, and an empty table."""
        return type(self), (self._memory, self._threads)

    def _run(
        self,
        source: object,
        budget: tuple[float, int, int],
        progress: Progress | None,
        cancel: solver._typing.Event | None,
        *,
        book: bool,
        algorithm: int = 0,
        all_moves: bool = False,
        distance: bool = False,
        playing: bool = False,
    ) -> Result:
        position = source if isinstance(source, Position) else Position(source)
        state, moves = position._state, moves_of(position._game)
        watcher = None if progress is None else lambda news: progress(result_of(position, news))
        request = (algorithm, distance, all_moves, book, playing, watcher, cancel)
        result = result_of(position, self._searcher.solve(state, moves, budget, *request))
        if progress is not None:
            progress(result)
        return result

    def _strategy(
        self,
        position: Position,
        prover: str,
        must_win: bool,
        *,
        nodes: int | None = None,
        cancel: solver._typing.Event | None = None,
    ) -> bytes | None:
        """The prover's strategy as in docs/proofs.md, or None if `nodes` or `cancel` ended it.

        Raises _kernel.FalseClaim if the prover has none.
        """
        budget = limits(float("inf"), nodes, None)
        return self._searcher.strategy(
            position._state, "XO".index(prover), must_win, budget, cancel
        )


def solve(
    position: object,
    *,
    game: str | None = None,
    to_move: str | int | None = None,
    board: int | str | EllipsisType | None = ...,
    order: str | None = None,
    marks: solver._typing.Marks = None,
    time: float | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    threads: int = 1,
    memory: int = DEFAULT_MEMORY,
    book: bool = True,
    algorithm: str = "auto",
    all_moves: bool = False,
    distance: bool = False,
    progress: Progress | None = None,
    cancel: solver._typing.Event | None = None,
) -> Result:
    """Solve a position, or anything that Position takes, with a fresh table.

    time:      seconds. The default is 10, or no clock if `nodes` or `depth` is given.
    book:      take the answer from an opening book where there is one.
    algorithm: "auto", or the textbook "minimax" or "alphabeta".
    all_moves: also solve every legal move, into `Result.moves`.
    distance:  find the exact distance in qubic and ultimate too, once the value is proven.
    progress:  is called with each interim Result, and last with the final one. On Ctrl-C it gets
               the best so far before KeyboardInterrupt is raised.
    cancel:    an Event that ends the search as a limit would.
    """
    return Engine(memory, threads).solve(
        Position(position, game=game, to_move=to_move, board=board, order=order, marks=marks),
        time=time,
        nodes=nodes,
        depth=depth,
        book=book,
        algorithm=algorithm,
        all_moves=all_moves,
        distance=distance,
        progress=progress,
        cancel=cancel,
    )


def review(
    record: solver.Record,
    *,
    time: float | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    threads: int = 1,
    memory: int = DEFAULT_MEMORY,
    book: bool = True,
    cancel: solver._typing.Event | None = None,
    notation: str | None = None,
) -> solver.Review:
    """Judge every move of a game, with a fresh table.

    `time` is for the whole game; `nodes` and `depth` are for each position. With none of them,
    each position has 100,000 nodes. With notation="codingame", the review's text and JSON give
    moves as rows and columns. The other keywords are those of `solver.solve`.
    """
    engine = Engine(memory, threads)
    return engine.review(
        record, time=time, nodes=nodes, depth=depth, book=book, cancel=cancel, notation=notation
    )


def perft(position: object, depth: int) -> int:
    """The number of move sequences of exactly `depth` plies."""
    state = Position(position)._state
    return _kernel.Searcher(1 << 20, 1, _load).perft(state, min(whole("depth", depth), 1 << 30))


def cpu_path() -> str:
    """Which build of the kernel is in use: "avx512", "avx2" or "portable"."""
    return _kernel.CPU_PATH
