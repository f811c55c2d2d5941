"""The computer players. The kernel lists the moves that each might make, and a Player draws one."""

from __future__ import annotations

from operator import index
from random import Random
from threading import Event

from solver import _kernel
from solver._errors import InputError
from solver._limits import limits
from solver._move import Move
from solver._position import Position
from solver._search import Engine

DEFAULT_SECONDS = 1.0

_KINDS = _kernel.players()
PLAYERS: tuple[str, ...] = tuple(_KINDS)
PLAYERS_IN_WORDS = _kernel.players_in_words()


class Player:
    """A computer opponent for every game. `solver.player` makes one."""

    __module__ = "solver"

    # Only a player that searches has its own.
    _engine: Engine | None = None
    _limits = limits(None, None, None)

    def __init__(self, name: str, random: Random) -> None:
        self.name = name
        self._random = random

    def __repr__(self) -> str:
        return f"player({self.name!r})"

    def choose(self, position: object, *, cancel: Event | None = None) -> Move | None:
        """A legal move, or None when the game is over. Setting `cancel` cuts a search short."""
        moves, weights = self._choices(Position(position), cancel)
        if not moves:
            return None
        return self._random.choices(moves, weights)[0] if weights else self._random.choice(moves)

    def forget(self) -> None:
        """Empty the table that its searches have filled, so that its choices can be repeated."""
        if self._engine:
            self._engine.clear()

    def _choices(
        self, position: Position, cancel: Event | None = None
    ) -> tuple[tuple[Move, ...], list[float] | None]:
        """Every move that it might make, with their weights unless all are as likely."""
        searcher = self._engine._searcher if self._engine else None
        number, _ = _KINDS[self.name]
        cells, weights = _kernel.choices(position._state, number, searcher, self._limits, cancel)
        return position._as_moves(cells), weights


def player(
    name: str,
    *,
    seed: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    engine: Engine | None = None,
    depth: int | None = None,
    skill: int | None = None,
) -> Player:
    """Make one of `PLAYERS`.

    A player that searches answers within `time`, `nodes` and `depth`; with none of them, it has
    one second. The same `seed` repeats its choices, unless the clock ended a search. It
    searches with `engine`, if given, which sets its memory and threads. A `skill` from 1 to 10
    weakens "best": `player("best", skill=7)` is `player("skill7")`.
    """
    unlimited = time is None and nodes is None and depth is None
    budget = limits(DEFAULT_SECONDS if unlimited else time, nodes, depth)
    number = "" if skill is None else str(skill).removesuffix(".0")
    try:
        key = _kernel.player_named(str(name).strip().lower(), number)
    except ValueError as error:
        raise InputError(str(error)) from None
    made = Player(key, Random(None if seed is None else index(seed)))  # NumPy's are no seeds
    _, searches = _KINDS[key]
    if searches:
        made._engine, made._limits = engine or Engine(), budget
    return made
