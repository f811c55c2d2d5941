"""Games of the kernel's tree search against itself, and the lessons that they give."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import solver
from solver import _kernel
from tools.train_wide.model import MERIT_SCALE

TABLE_BYTES = 1 << 21
LIKELY_MOVES = 16  # those that the search chooses among
LONGEST_GAME = 40  # moves after the opening
DISCOUNT = 0.98  # the search's own
HINDSIGHT = 0.8  # the weight in a value of what the later searches found
SOFTENING = 0.85  # of the odds at the root, so that the search can overrule them
NOISE = 0.7  # in those odds, so that it tries other moves too
CURIOSITY = 0.9
UNTRIED_DOUBT = 0.25
STRAY_CHANCE = 0.08  # of an unlikely move, which a proof must answer too

Floats = NDArray[np.float64]


class Lessons(NamedTuple):
    """By position."""

    marks: NDArray[np.uint8]
    kinds: NDArray[np.uint8]
    chances: NDArray[np.float16]  # by cell; negative where a move is not plausible
    values: NDArray[np.float32]


class Thought(NamedTuple):
    """A search of one position. It starts as a lesson does."""

    marks: NDArray[np.uint8]
    kinds: NDArray[np.uint8]
    chances: Floats
    value: float
    worths: Floats  # of the moves, by cell
    is_settled: bool


def odds_of(merits: Floats) -> Floats:
    odds: Floats = np.exp2((merits - merits.max()) / MERIT_SCALE)
    return odds / float(odds.sum())


def improved(odds: Floats, values: Floats, visits: int) -> Floats:
    """The chances that the visits tend to, from Grill and others' "Monte-Carlo tree search as
    regularized policy optimization". Few visits give them better than their counts do."""
    pull = CURIOSITY * odds / visits**0.5 + 1e-9
    level = (values + pull).max()
    for _ in range(8):  # Newton's method, for the level at which they add up to 1
        chances: Floats = pull / (level - values)
        level += (chances.sum() - 1) / (chances / (level - values)).sum()
    return chances / float(chances.sum())


class Player:
    def __init__(self, network: bytes, random: np.random.Generator) -> None:
        self._data, self._random = _kernel.GameData(network), random
        self._searcher = _kernel.Searcher(TABLE_BYTES, 1, lambda name: self._data)

    def _scatter(self, game: solver.Game, count: int, spread: float) -> _kernel.State:
        """Marks at random, about one place. They are too few for a threat."""
        state, sides = solver.Position(game.name)._state, np.array(game.shape[-2:])
        middle = (sides - 1) / 2 + self._random.normal(0, sides / self._random.choice([6, 16]))
        for _ in range(count):
            place = np.rint(self._random.normal(middle, spread)).astype(int) % sides
            if not state.marks[cell := int(place[0] * sides[1] + place[1])]:
                after = state.play(cell)
                state = state if after.immediate_wins(state.side) else after
        return state

    def _opening(self, game: solver.Game) -> _kernel.State:
        """Half are the first moves of a real game, and half are chosen to be even."""
        if self._random.random() < 0.5:
            count = self._random.choice(5, p=[0.25, 0.3, 0.2, 0.15, 0.1])
            return self._scatter(game, count, self._random.choice([1, 1, 2, 3]))
        tries = [
            self._scatter(game, int(self._random.integers(2, 10)), self._random.uniform(1, 4))
            for _ in range(6)
        ]
        return min(tries, key=lambda state: abs(_kernel.wide_network_run(self._data, state)[2]))

    def _think(self, state: _kernel.State, visits: int) -> Thought | None:
        """None if every move loses."""
        marks, kinds, _, raw = _kernel.wide_network_run(self._data, state)
        merits = SOFTENING * np.frombuffer(raw, np.int16).astype(float)
        noisy = merits + NOISE * MERIT_SCALE * self._random.gumbel(size=len(merits))
        value, is_settled, plausible, tried = _kernel.wide_exploration(
            self._searcher, state, noisy.astype(np.int16).tobytes(), visits
        )
        if not plausible:
            return None
        cells = list(plausible)
        # If the search had room for a move and left it out, it saw that move lose.
        is_complete = len(tried) < min(len(cells), LIKELY_MOVES)
        worths = np.full(len(merits), -1 if is_complete else value - UNTRIED_DOUBT)
        for cell, tally in tried:
            worths[cell] = tally["value"] if tally["visits"] else value - UNTRIED_DOUBT
        chances = np.full(len(merits), -1.0 if tried else 0.0)
        chances[cells] = improved(odds_of(merits[cells]), worths[cells], visits) if tried else 1
        inputs = np.frombuffer(marks, np.uint8), np.frombuffer(kinds, np.uint8)
        return Thought(*inputs, chances, value, worths, is_settled)

    def play(self, board: str, visits: int) -> Lessons | None:
        state = self._opening(solver.game_named(board))
        self._searcher.clear()
        thoughts: list[Thought] = []
        expected = []  # of each move that was played, or None if it strayed
        while len(thoughts) < LONGEST_GAME and (thought := self._think(state, visits)):
            thoughts.append(thought)
            strays = self._random.random() < STRAY_CHANCE
            weights = thought.chances.clip(0) ** (0.4 if strays else 2.5)
            cell = self._random.choice(len(weights), p=weights / weights.sum())
            expected.append(None if strays else thought.worths[cell])
            state = state.play(cell)
            if thought.is_settled or state.outcome or state.immediate_wins(state.side):
                break
        return lessons_from(thoughts, expected)


def lessons_from(thoughts: list[Thought], expected: list[float | None]) -> Lessons | None:
    """A value is corrected by how far the move played turned out better than the search expected.
    So a poor move, which is played for variety, does not count against its position."""
    values = np.array([thought.value for thought in thoughts], np.float32)
    for ply in reversed(range(len(thoughts) - 1)):
        if (worth := expected[ply]) is not None:
            values[ply] += HINDSIGHT * (-DISCOUNT * values[ply + 1] - worth)
    # The network is never asked about a forced move.
    kept = [ply for ply, thought in enumerate(thoughts) if (thought.chances >= 0).sum() > 1]
    if not kept:
        return None
    marks, kinds, chances = (np.stack([thoughts[ply][part] for ply in kept]) for part in range(3))
    return Lessons(marks, kinds, chances.astype(np.float16), values[kept].clip(-1, 1))


def joined(parts: list[Lessons]) -> Lessons:
    return Lessons._make(map(np.concatenate, zip(*parts, strict=True)))


def play_games(
    network: bytes, boards: list[str], visits: int, random: np.random.Generator
) -> dict[str, Lessons]:
    """A game on each of these boards."""
    player, games = Player(network, random), defaultdict(list)
    for board in boards:
        if lessons := player.play(board, visits):
            games[board].append(lessons)
    return {board: joined(parts) for board, parts in games.items()}
