"""The computer players by name."""

from __future__ import annotations

from operator import index
from random import Random

from solver._players_base import Player
from solver._players_rules import Adaptive, Level1, Level2, Level3, Level4
from solver._players_search import Best, Textbook
from solver._search import Engine, limits

__all__ = ["PLAYERS", "Player", "player"]

DEFAULT_SECONDS = 1.0

_BY_RULE: dict[str, type[Player]] = {
    "random": Level1,
    "level1": Level1,
    "level2": Level2,
    "level3": Level3,
    "level4": Level4,
    "adaptive": Adaptive,
}
_BY_SEARCH: dict[str, type[Best | Textbook]] = {
    "level5": Best,
    "best": Best,
    "minimax": Textbook,
    "alphabeta": Textbook,
}
PLAYERS: tuple[str, ...] = (*_BY_RULE, *_BY_SEARCH)


def player(
    name: str,
    *,
    seed: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    engine: Engine | None = None,
) -> Player:
    """Make one of `PLAYERS`.

    A player that searches answers within `time` seconds and `nodes` nodes; with neither, it has
    one second. The same `seed` repeats its choices, unless the clock ended a search. It
    searches with `engine`, if given, which sets its memory and threads.
    """
    if time is None and nodes is None:
        time = DEFAULT_SECONDS
    seconds = limits(time, nodes, None)[0]
    seed = None if seed is None else index(seed)  # NumPy's integers are no seeds to Random
    key = str(name).strip().lower()
    if key in _BY_RULE:
        return _BY_RULE[key](key, Random(seed))
    if key in _BY_SEARCH:
        return _BY_SEARCH[key](key, Random(seed), seconds, nodes, engine or Engine())
    raise ValueError(f"unknown player {name!r}: choose from {', '.join(PLAYERS)}")
