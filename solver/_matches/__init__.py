"""match: measure one player, policy or engine against another."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from itertools import chain, islice
from math import inf
from operator import index
from random import Random, randrange
from threading import Event
from typing import TypeAlias, TypeVar

import solver
from solver._errors import InputError, quoted
from solver._games import game_named
from solver._limits import limits, whole
from solver._matches.contestants import Terms
from solver._matches.openings import endless_openings
from solver._matches.programs import CodinGameBot, contestant
from solver._matches.rating import Tally
from solver._matches.referee import fixtures, play_games
from solver._matches.results import Match, MatchGame
from solver._records import Record

_Item = TypeVar("_Item")
ForEach: TypeAlias = _Item | tuple[_Item, _Item]  # one for both sides, or A's and B's

DEFAULT_SECONDS = 0.1
MOST_JOBS = 256
_MOST_GAMES = 10**15
_MOST_ELO = 1000


def match(
    a: str | solver.Policy,
    b: str | solver.Policy,
    game: str = "classic",
    games: int = 100,
    *,
    batched: ForEach[bool] = False,
    time: ForEach[float | None] = None,
    nodes: ForEach[int | None] = None,
    margin: float = 0.5,
    opening: int | None = None,
    openings: str | os.PathLike[str] | Iterable[Record] | None = None,
    jobs: int = 1,
    seed: int | None = None,
    sprt: tuple[float, float] | None = None,
    on_game: Callable[[MatchGame], object] | None = None,
) -> Match:
    """Play `a` against `b`, each opening twice with colours swapped, and rate `a`.

    A side is a player's name, "ugi:COMMAND", "codingame:COMMAND", "gomocup:COMMAND", or a policy
    as `grade` takes it. One that crashes or moves illegally forfeits that game.

    batched, time, nodes: one value for both sides, or a pair. The limits are for each move of a
              named player or an engine, which has 0.1 seconds if it gets neither.
    margin:   the seconds by which an engine may be late.
    opening:  the number of random plies that start each pair of games.
    openings: records, or the path of a file, to take in turn instead.
    sprt:     (elo0, elo1), to stop as soon as one of these two leads is accepted.
    on_game:  is given each `MatchGame`, in order.
    """
    game, games, jobs = game_named(game).name, whole("games", games, 1), whole("jobs", jobs, 1)
    if jobs > MOST_JOBS:
        raise InputError(f"jobs must be at most {MOST_JOBS}, not {jobs}")
    if jobs > 1 and not (isinstance(a, str) and isinstance(b, str)):
        raise InputError("a policy plays one game at a time, so jobs must be 1")
    if sprt is not None and not (
        isinstance(sprt, tuple) and len(sprt) == 2 and -_MOST_ELO <= sprt[0] < sprt[1] <= _MOST_ELO
    ):
        raise InputError(
            f"sprt needs elo0 below elo1, both from -{_MOST_ELO} to {_MOST_ELO}, not {quoted(sprt)}"
        )
    if not margin >= 0:
        raise InputError(f"margin must be a number of seconds, 0 or more, not {margin!r}")
    seed = randrange(10**6) if seed is None else index(seed)

    dice, cancel = Random(seed), Event()
    own = zip(_each("time", time), _each("nodes", nodes), _each("batched", batched), strict=True)
    terms_a, terms_b = (_terms(*each, margin, cancel) for each in own)
    pairs = [
        (contestant(a, game, terms_a), contestant(b, game, terms_b))
        for _ in range(min(jobs, games))
    ]
    only_moves = any(isinstance(side, CodinGameBot) for side in pairs[0])
    starts = endless_openings(game, opening, openings, dice, only_moves)
    schedule = islice(fixtures(starts, dice), min(games, _MOST_GAMES))

    names, tally = (pairs[0][0].name, pairs[0][1].name), Tally()
    forfeits: Counter[str] = Counter(a=0, b=0)
    first_forfeit = None
    with ExitStack() as stack:
        for side in chain(*pairs):
            stack.callback(side.close)
        for played in stack.enter_context(closing(play_games(pairs, schedule, cancel))):
            tally.add(played.points, played.record)
            forfeit = None
            if played.forfeit:
                loser = "b" if played.points else "a"
                forfeits[loser] += 1
                forfeit = f"game {tally.games}: {loser.upper()} forfeits: it {played.forfeit}"
                first_forfeit = first_forfeit or forfeit
            so_far = Match._of(names, game, seed, tally, sprt, dict(forfeits), first_forfeit)
            if on_game:
                record = played.tagged(names, tally.games)
                on_game(MatchGame(record, played.points, forfeit, played.stderr, so_far))
            if so_far.sprt and so_far.sprt.decision:
                break
    return so_far


def _each(name: str, given: ForEach[_Item]) -> tuple[_Item, _Item]:
    if not isinstance(given, (tuple, list)):
        return given, given
    if len(given) != 2:
        raise InputError(f"{name} is one value, or a pair for a and b, not {quoted(given)}")
    return given[0], given[1]


def _terms(
    time: float | None, nodes: int | None, batched: bool, margin: float, cancel: Event
) -> Terms:
    limits(time, nodes, None)  # refuses bad ones
    if time == inf:
        raise InputError("time must be finite in a match; for no clock, give only nodes")
    if nodes is not None:
        return Terms(time, whole("nodes", nodes, 1), batched, margin, cancel)
    return Terms(DEFAULT_SECONDS if time is None else time, None, batched, margin, cancel)
