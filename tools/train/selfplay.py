"""Games of the engine against itself or another network, limited by nodes so that they repeat."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from solver import GAMES, _kernel

RULE_SETS = GAMES.index("ultimate"), GAMES.index("ultimate-count")
SAMPLE = np.dtype(
    [
        ("patterns", "<u2", 9),  # each board as the sum of mark * 3**cell
        ("side", "u1"),
        ("forced", "u1"),  # 0 for a free move
        ("mode", "u1"),
        ("targets", "<f2", 3),  # for the heads that csrc/games/ultimate/accumulator.pxi lists
    ]
)
CELLS = tuple(range(81))  # answers name each move by its cell
POWERS = 3 ** np.arange(9)
LAMBDA = 0.8  # how much of a target comes from the moves after the next
OPENING_NOISE, OPENING_NODES = 0.04, 60
SOUND_PLIES = range(4, 14)


def searcher_for(weights: bytes, memory: int = 8 << 20) -> _kernel.Searcher:
    networks = _kernel.GameData(weights)
    return _kernel.Searcher(memory, 1, lambda _: networks)


def opening(game: int, plies: int, rng: random.Random) -> _kernel.State:
    state = _kernel.State(game, bytes(81), 0, -1)
    for _ in range(plies):
        state = state.play(rng.choice(state.moves()))
    return state


def think(searcher: _kernel.Searcher, state: _kernel.State, nodes: int) -> tuple[float, int]:
    """The score on the network's own scale, and the move."""
    answer = searcher.solve(state, CELLS, (math.inf, nodes, -1), playing=True)
    score = answer["score"]
    if abs(score) < 1:
        score = math.tanh(math.atanh(score) / _kernel.score_stretch())
    return score, answer["best_move"]


def sound_opening(
    searcher: _kernel.Searcher, game: int, plies: int, rng: random.Random
) -> _kernel.State:
    """Moves that are nearly the best. Real games start so, and random moves almost never do."""

    def noisy_score(noise: float, child: _kernel.State) -> float:
        return think(searcher, child, OPENING_NODES)[0] + rng.gauss(0, noise)

    state = opening(game, 0, rng)
    for ply in range(plies):
        noise = OPENING_NOISE if ply else OPENING_NOISE / 4  # among 81, the noise would decide
        state = min(map(state.play, state.moves()), key=partial(noisy_score, noise))
    return state


def game_samples(
    searcher: _kernel.Searcher,
    network: _kernel.GameData,
    nodes: int,
    sound_share: float,
    rng: random.Random,
) -> Iterator[tuple[bytes, tuple[float, ...]]]:
    """One game's positions, last first. Some moves are random, to show it poor positions too."""
    rule = rng.randrange(2)
    searcher.clear()
    if sound_share and rng.random() < sound_share:
        state = sound_opening(searcher, RULE_SETS[rule], rng.choice(SOUND_PLIES), rng)
    else:
        state = opening(RULE_SETS[rule], rng.randrange(9), rng)
    turns = []
    while not state.outcome:
        score, cell = think(searcher, state, nodes)
        strays = rng.random() < 0.07
        turns.append((state, score, strays))
        state = state.play(rng.choice(state.moves()) if strays else cell)

    won, lost = float(state.outcome == 1 + state.side), float(state.outcome == 2 - state.side)
    later = won - lost
    for state, score, strays in reversed(turns):
        won, lost, later = lost, won, -later
        # What follows a random move says nothing of the position before it.
        trust = 0.0 if strays or abs(score) == 1 else LAMBDA
        own_won, own_lost = split_score(score, _kernel.network_outputs_for(network, state, 0, rule))
        if score == 0 and not strays and won == lost == 0:
            own_won = own_lost = 0
        later += (1 - trust) * (score - later)
        won += (1 - trust) * (own_won - won)
        lost += (1 - trust) * (own_lost - lost)
        yield state.marks, (state.side, state.board + 1, rule, (later + 1) / 2, won, lost)


def split_score(score: float, outputs: tuple[int, int, int]) -> tuple[float, float]:
    """The chances of a win and of a loss that differ by `score` and keep the network's view of
    how likely a draw is, which is the sum of their log-odds."""
    ratio = math.exp(min(outputs[1] + outputs[2], -1) / 256)
    # won * lost = ratio * (1 - won) * (1 - lost) is a quadratic in their mean.
    half = score / 2
    mean = (math.sqrt(ratio + (1 - ratio) ** 2 * half * half) - ratio) / (1 - ratio)
    return mean + half, mean - half


def self_play(
    weights: bytes, games: int, nodes: int, sound_share: float, seed: str
) -> NDArray[np.void]:
    rng = random.Random(seed)
    searcher, network = searcher_for(weights), _kernel.GameData(weights)
    rows = [
        row
        for _ in range(games)
        for row in game_samples(searcher, network, nodes, sound_share, rng)
    ]
    marks = np.frombuffer(b"".join(marks for marks, _ in rows), np.uint8)
    samples = np.zeros(len(rows), SAMPLE)
    samples["patterns"] = marks.reshape(-1, 9, 9) @ POWERS
    columns = np.array([fields for _, fields in rows])
    samples["side"], samples["forced"], samples["mode"] = columns[:, :3].T
    samples["targets"] = columns[:, 3:]
    return samples


def match_points(
    weights: Sequence[bytes], pairs: int, nodes: int, sound_share: float, seed: str
) -> list[float]:
    return play_pairs([searcher_for(each) for each in weights], pairs, nodes, sound_share, seed)


def play_pairs(
    searchers: Sequence[_kernel.Searcher], pairs: int, nodes: int, sound_share: float, seed: str
) -> list[float]:
    """The first searcher's points in each game. Each opening is played with both colours."""
    rng = random.Random(seed)
    points = []
    for pair in range(pairs):
        if sound_share and rng.random() < sound_share:
            start = sound_opening(searchers[1], RULE_SETS[pair % 2], rng.choice(SOUND_PLIES), rng)
        else:
            start = opening(RULE_SETS[pair % 2], 4, rng)
        for first_side in range(2):
            state = start
            for searcher in searchers:
                searcher.clear()
            while not state.outcome:
                state = state.play(think(searchers[state.side ^ first_side], state, nodes)[1])
            points.append(0.5 if state.outcome == 3 else float(state.outcome == 1 + first_side))
    return points
