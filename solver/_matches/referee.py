"""Play the games of a match: each opening twice, with colours swapped."""

import re
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from queue import SimpleQueue
from random import Random
from threading import Event
from typing import NamedTuple

import solver
from solver._matches.child import WAKE_SECONDS, Forfeit
from solver._matches.contestants import Contestant
from solver._records import RESULTS

Pair = tuple[Contestant, Contestant]  # A and B
_LAST_LINES = 20  # of standard error, which is enough for the cause at the end of a traceback
_GAMES_AHEAD = 4  # for each job, so that one long game does not hold the others up


class Fixture(NamedTuple):
    opening: solver.Record
    side_of_a: str
    seeds: dict[str, int]


class Game(NamedTuple):
    record: solver.Record
    side_of_a: str
    forfeit: str | None  # what the loser did, if the game was not played out
    stderr: str

    @property
    def points(self) -> float:
        """For A: 1, 0.5 or 0."""
        result = self.record.result
        return 0.5 if result == RESULTS["draw"] else float(result == RESULTS[self.side_of_a])

    def tagged(self, names: tuple[str, str], number: int) -> solver.Record:
        x, o = names if self.side_of_a == "X" else names[::-1]
        tags = {"X": x, "O": o, "Round": str(number)}
        if self.forfeit:
            tags["Termination"] = f"forfeit: the loser {self.forfeit}"
        return solver.Record(self.record.start, self.record.moves, tags, self.record.result)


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
    position, prescribed = opening.start, iter(opening.moves)
    played: list[solver.Move] = []
    side, result, forfeit, stderr = "X", None, None, ""
    try:
        for side in "XO":
            sides[side].begin(seeds[side], position)
        while not position.outcome and not cancel.is_set():
            side = position.to_move
            if move := next(prescribed, None):
                sides[side].follow(position, played, move)
            else:
                move = sides[side].move(position, played)
            played.append(move)
            position = position.play(move)
        if position.outcome:
            for contestant in pair:
                contestant.end(position, played)
    except Forfeit as error:
        stderr = _last_lines(sides[side].close())  # its next game gets a fresh process
        result, forfeit = RESULTS["O" if side == "X" else "X"], f"{error} in {position}"
    return Game(solver.Record(opening.start, played, result=result), side_of_a, forfeit, stderr)


def _last_lines(text: str) -> str:
    """Without colours, or anything else that a terminal would obey."""
    plain = re.sub(r"\x1b\[[0-9;]*m", "", text).expandtabs()
    lines = plain.rstrip().splitlines()[-_LAST_LINES:]
    return "\n".join("".join(filter(str.isprintable, line)) for line in lines)
