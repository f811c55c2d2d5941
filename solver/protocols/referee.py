"""Play the games of a match: each opening twice, with colours swapped."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from queue import SimpleQueue
from random import Random
from threading import Event
from typing import NamedTuple

import solver
from solver.protocols.child import WAKE_SECONDS, Forfeit
from solver.protocols.contestants import Contestant

Pair = tuple[Contestant, Contestant]  # A and B
_RESULTS = {"X": "1-0", "O": "0-1", "draw": "1/2-1/2"}
_GAMES_AHEAD = 4  # for each job, so that one long game does not hold the others up


class Fixture(NamedTuple):
    opening: solver.Record
    side_of_a: str
    seeds: dict[str, int]


class Game(NamedTuple):
    record: solver.Record
    side_of_a: str
    forfeit: str | None  # what the loser did, if the game was not played out

    @property
    def points(self) -> float:
        """For A: 1, 0.5 or 0."""
        result = self.record.result
        return 0.5 if result == _RESULTS["draw"] else float(result == _RESULTS[self.side_of_a])


def fixtures(openings: Iterable[solver.Record], random: Random) -> Iterator[Fixture]:
    for opening in openings:
        for side_of_a in "XO":
            yield Fixture(opening, side_of_a, {side: random.getrandbits(64) for side in "XO"})


def play_games(
    pairs: list[Pair], schedule: Iterable[Fixture], cancel: Event
) -> Generator[Game, None, None]:
    """The games in order, with each pair playing one at a time. Closing it sets `cancel`."""
    if len(pairs) == 1:
        yield from (_play(pairs[0], fixture, cancel) for fixture in schedule)
        return
    idle: SimpleQueue[Pair] = SimpleQueue()
    for pair in pairs:
        idle.put(pair)

    def play(fixture: Fixture) -> Game:
        pair = idle.get()
        try:
            return _play(pair, fixture, cancel)
        finally:
            idle.put(pair)

    pending: deque[Future[Game]] = deque()
    pool = ThreadPoolExecutor(len(pairs))
    try:
        for fixture in schedule:
            pending.append(pool.submit(play, fixture))
            if len(pending) > _GAMES_AHEAD * len(pairs):
                yield _awaited(pending.popleft())
        yield from map(_awaited, pending)
    finally:
        cancel.set()
        pool.shutdown(cancel_futures=True)


def _awaited(game: Future[Game]) -> Game:
    while not wait([game], WAKE_SECONDS).done:
        pass
    return game.result()


def _play(pair: Pair, fixture: Fixture, cancel: Event) -> Game:
    opening, side_of_a, seeds = fixture
    sides = dict(zip("XO" if side_of_a == "X" else "OX", pair, strict=True))
    position, played = opening.end, list(opening.moves)
    side, result, forfeit = "X", None, None
    try:
        for side in "XO":
            sides[side].begin(seeds[side], opening.start)
        while not position.outcome and not cancel.is_set():
            side = position.to_move
            played.append(sides[side].move(position, played))
            position = position.play(played[-1])
        if position.outcome:
            for contestant in pair:
                contestant.end(position, played)
    except Forfeit as error:
        sides[side].close()  # its next game gets a fresh process
        result, forfeit = _RESULTS["O" if side == "X" else "X"], f"{error} in {position}"
    return Game(solver.Record(opening.start, played, result=result), side_of_a, forfeit)
