"""Samples for the proving networks: the nodes that the proof search solves, and their sizes."""

from __future__ import annotations

import math
import random

import numpy as np
from numpy.typing import NDArray

from solver import _kernel
from tools.train import model
from tools.train.selfplay import POWERS, RULE_SETS, SAMPLE, opening, searcher_for, think

SOLVED = np.dtype(  # the struct of csrc/training/samples.pxi
    [
        ("patterns", "<u2", 9),
        ("side", "u1"),
        ("forced", "u1"),
        ("mode", "u1"),
        ("reached", "i1"),
        ("size", "<f4"),
    ]
)
LINES = (0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)
ROOT_SAMPLES = 1000  # so that no one position's descendants crowd out the rest
PARENTS, REPLY_EFFORT = 200, 12
MEMORY = 16 << 20


def first_network(playing: model.Parameters) -> model.Parameters:
    """A proving network that has the playing one's inner layers, and as yet says nothing."""
    return playing | {name: np.zeros_like(playing[name]) for name in ("output", "output_bias")}


def from_games(games: NDArray[np.void], rule: int) -> NDArray[np.void]:
    """The odds alone, which keep the network sound on positions too early to be proven."""
    samples: NDArray[np.void] = games[games["mode"] == rule]
    samples["mode"] = np.arange(len(samples)) // 2 % 2
    won, lost = samples["targets"][:, 1:].T
    samples["targets"][:, 0] = np.where(samples["mode"], won, 1 - lost)
    samples["targets"][:, 1:] = np.nan
    return samples


def with_guessed_sizes(samples: NDArray[np.void]) -> NDArray[np.void]:
    """A rule of thumb to start from: a search with no idea of sizes solves too little to learn."""
    marks = np.arange(3**9)[:, None] // POWERS % 3
    lines = marks[:, np.array(LINES)]
    closed = ((lines == lines[..., :1]) & (lines != 0)).all(axis=2).any(axis=1)
    open_cells = np.where(closed, 0, (marks == 0).sum(axis=1))[samples["patterns"]].sum(axis=1)
    samples["targets"][:, 1:] = 0.35 * open_cells[:, None]
    return samples


def played_out(
    searcher: _kernel.Searcher, rule: int, plies: int, rng: random.Random
) -> _kernel.State:
    while True:
        state = opening(RULE_SETS[rule], 4, rng)
        for _ in range(plies - 4):
            if not state.outcome:
                strays = rng.random() < 0.07
                cell = rng.choice(state.moves()) if strays else think(searcher, state, 400)[1]
                state = state.play(cell)
        if not state.outcome:
            return state


def solve(searcher: _kernel.Searcher, state: _kernel.State, nodes: int) -> int:
    """The nodes that the search took."""
    searcher.clear()
    return searcher.solve(state, (math.inf, nodes, -1))[5]


def pick(found: NDArray[np.void], power: float, count: int, rng: random.Random) -> NDArray[np.void]:
    """At random, with chances that go by the proofs' sizes to this power."""
    luck = np.random.default_rng(rng.getrandbits(64)).random(len(found))
    return found.take(np.argsort(luck / found["size"] ** power)[:count])


def solved_nodes(weights: bytes, rule: int, roots: int, nodes: int, seed: str) -> NDArray[np.void]:
    """From searches of up to `nodes`. Most are much shorter; an unfinished one has samples too."""
    rng = random.Random(seed)
    player, prover = searcher_for(weights), searcher_for(weights, MEMORY)
    log = np.zeros(nodes + 81 * ROOT_SAMPLES, SOLVED)
    parts = []
    for _ in range(roots):
        budget = round(nodes / 50 ** math.sqrt(rng.random()))
        root = played_out(player, rule, rng.randrange(24, 42), rng)
        prover.clear()
        found = log[: _kernel.log_search(prover, root, budget, log.data)]
        # Large proofs are rare and matter most, so they are the likeliest to be kept.
        parts.append(pick(found, 0.5, ROOT_SAMPLES, rng))
        parents = pick(found, -0.25, min(len(found) // 6, PARENTS), rng)
        count = _kernel.log_all_replies(
            prover, root.game, parents.tobytes(), REPLY_EFFORT, log.data
        )
        parts.append(log[:count].copy())
    return as_samples(np.concatenate(parts))


def as_samples(solved: NDArray[np.void]) -> NDArray[np.void]:
    """A search that was given up says only that both proofs are large."""
    samples = np.zeros(len(solved), SAMPLE)
    for name in ("patterns", "side", "forced", "mode"):
        samples[name] = solved[name]
    size, reached = np.log2(solved["size"]), solved["reached"]
    sizes = np.where(reached == 0, np.nan, size), np.where(reached == 1, np.nan, size)
    samples["targets"] = np.column_stack([np.where(reached < 0, np.nan, reached), *sizes])
    return samples


def race_points(weights: list[bytes], rule: int, roots: int, nodes: int, seed: str) -> list[float]:
    """For each position, the share of the two searches' nodes that the second weights took."""
    rng = random.Random(seed)
    player = searcher_for(weights[0])
    provers = [searcher_for(each, MEMORY) for each in weights]
    points = []
    for _ in range(roots):
        state = played_out(player, rule, rng.randrange(32, 40), rng)
        first, second = (1 + solve(prover, state, nodes) for prover in provers)
        points.append(second / (first + second))
    return points
