"""puzzles: positions with one winning move. csrc/driver/puzzles.pxi finds and proves each."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator
from random import Random
from threading import Event

from solver import _kernel
from solver._games import game_named
from solver._limits import limits, whole
from solver._move import Move
from solver._position import Position
from solver._results import _ReadOnly, json_of
from solver._search import Engine
from solver._turns import turns_of

_SWEPT_CELLS = 12  # on a board of so few, every position is tried
_PATIENCE = 30_000_000  # the nodes without a new puzzle after which a hunt gives up
_NODES_PER_HUNT = 2000  # what one counts for at least, since Python's part takes time too
_ITSELF = -1  # in place of a seed


class Puzzle(_ReadOnly):
    """A position where exactly one move wins within `win_in` moves of the winner, and none sooner.

    solution: that move, and the best play of both sides to the end of the game.
    """

    __module__ = "solver"

    position: Position
    win_in: int
    solution: tuple[Move, ...]
    solution_cells: tuple[int, ...]

    def to_dict(self) -> _kernel.Fields:
        """One line of `ttt-solve puzzles --json`."""
        return json_of(self) | {"position": str(self.position)}

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()

    @classmethod
    def _by(
        cls,
        searcher: _kernel.Searcher,
        start: Position,
        win_in: int,
        seed: int,
        budget: _kernel.Limits,
        cancel: Event | None = None,
    ) -> Puzzle | None:
        found = searcher.puzzle(start._state, min(win_in, len(start.cells)), seed, budget, cancel)
        if found is None:
            return None
        state, cells = found
        made = cls()
        vars(made).update(
            position=Position._of(state),
            win_in=win_in,
            solution=start._as_moves(cells),
            solution_cells=tuple(cells),
        )
        return made


def puzzles(
    game: str,
    *,
    win_in: int = 2,
    count: int = 12,
    seed: int | None = None,
    progress: Callable[[Puzzle], object] | None = None,
) -> list[Puzzle]:
    """Puzzles from games that X starts, no two of them symmetric twins.

    win_in:   the winner's own moves.
    seed:     repeats a set.
    progress: is called with each puzzle as it is found.

    If fewer than `count` exist, or can be found, it returns those with a UserWarning that says so.
    """
    start = Position(game_named(game).name)
    win_in, count = whole("win_in", win_in, 1), whole("count", count, 1)
    random = Random(None if seed is None else whole("seed", seed))
    is_too_long = 2 * win_in - 1 > len(start.cells)
    is_swept = len(start.cells) <= _SWEPT_CELLS
    found: list[Puzzle] = []
    for puzzle in () if is_too_long else (_sweep if is_swept else _hunt)(start, win_in, random):
        found.append(puzzle)
        if progress is not None:
            progress(puzzle)
        if len(found) == count:
            return found
    some = f"only {len(found)}" if found else "no"
    some += f" puzzle{'' if len(found) == 1 else 's'} with a win in {win_in}"
    if is_swept or is_too_long:
        warnings.warn(f"{start.game} has {some}", stacklevel=2)
    else:
        warnings.warn(f"found {some} in {start.game}; a search can miss rare ones", stacklevel=2)
    return found


def _hunt(start: Position, win_in: int, random: Random) -> Iterator[Puzzle]:
    engine, seen, nodes_left = Engine(), set(), _PATIENCE
    while nodes_left > 0:
        puzzle = engine.puzzle(start, win_in=win_in, seed=random.getrandbits(63), nodes=nodes_left)
        nodes_left -= max(engine._searcher.nodes, _NODES_PER_HUNT)
        if puzzle and (form := _form(puzzle.position)) not in seen:
            seen.add(form)
            nodes_left = _PATIENCE
            yield puzzle


def _sweep(start: Position, win_in: int, random: Random) -> Iterator[Puzzle]:
    """All that there are. Those whose answer is a forced move are dull, and come last."""
    engine, positions, layer = Engine(), [], [start]
    while layer:
        positions += layer
        reached = (before._after(move) for before in layer for move in before.legal_moves)
        layer = list({_form(after): after for after in reached if not after.outcome}.values())
    random.shuffle(positions)
    dull, unlimited = [], limits(float("inf"), None, None)
    for position in positions:
        if puzzle := Puzzle._by(engine._searcher, position, win_in, _ITSELF, unlimited):
            if position.explain(puzzle.solution[0])[0].forced:
                dull.append(puzzle)
            else:
                yield puzzle
    yield from dull


def _form(position: Position) -> bytes:
    """The same for symmetric twins. It leaves out ultimate's board to play in, so that no two
    puzzles differ in that alone."""
    marks = position._state.marks
    return min([bytes(turn(marks)) for turn, _ in turns_of(position._state.game)])
