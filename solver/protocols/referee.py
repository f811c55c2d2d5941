"""Play the games of a match: paired random openings, with colours swapped."""

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import NamedTuple

import solver
from solver.protocols.child import Forfeit
from solver.protocols.contestants import Contestant


class Game(NamedTuple):
    points: float  # for A: 1, 0.5 or 0
    forfeit: str | None  # what the loser did, if the game was not played out


def play_games(
    a: Contestant, b: Contestant, game: str, opening_plies: int, seed: int
) -> Iterator[Game]:
    """Games without end. A is X in the first of each pair."""
    random = Random(seed)
    for number in count():
        if number % 2 == 0:
            opening = _random_opening(game, opening_plies, random)
        sides = {"O": a, "X": b} if number % 2 else {"X": a, "O": b}
        outcome, forfeit = _play(sides, game, opening, random)
        yield Game(0.5 if outcome == "draw" else float(sides[outcome] is a), forfeit)


def _random_opening(game: str, plies: int, random: Random) -> list[solver.Move]:
    position, opening = solver.Position(game), []
    for _ in range(plies):
        moves = [move for move in position.legal_moves if not position.play(move).outcome]
        if not moves:
            break
        opening.append(random.choice(moves))
        position = position.play(opening[-1])
    return opening


def _play(
    sides: dict[str, Contestant], game: str, opening: list[solver.Move], random: Random
) -> tuple[str, str | None]:
    """The outcome, and the reason for a forfeit."""
    played = list(opening)
    position = solver.Position(game).play(*played)
    seeds = {side: random.getrandbits(64) for side in "XO"}
    side = "X"
    try:
        for side in "XO":
            sides[side].begin(seeds[side])
        while not position.outcome:
            side = position.to_move
            played.append(sides[side].move(position, played))
            position = position.play(played[-1])
    except Forfeit as forfeit:
        sides[side].close()  # its next game gets a fresh process
        return "O" if side == "X" else "X", f"{forfeit} in {position}"
    return position.outcome, None
