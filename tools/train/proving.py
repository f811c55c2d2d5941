"""Trains a proving network on lines through its own proofs; see csrc/training/lines.pxi."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from solver import _kernel
from tools.train import fit, model
from tools.train.selfplay import CELLS, RULE_SETS, SAMPLE, opening, searcher_for, think

LESSON = np.dtype([*fit.POSITION.descr, ("targets", "<f4", 3)])  # the kernel's struct
LINE_LESSONS = 2000  # far more than a line gives
OPENING_PLIES = 0, 0, 1, 2, 4, 4, 6
CONTEST_PLIES = 32
SMALL_PROOF = 64  # nodes; every line solves those that look no larger
ROUND_STEPS = 400  # between two batches of lines
MEMORY = 4 << 20


def first_network(playing: model.Parameters) -> model.Parameters:
    """A proving network that has the playing one's inner layers, and as yet says nothing."""
    return playing | {name: np.zeros_like(playing[name]) for name in ("output", "output_bias")}


def lessons(weights: bytes, rule: int, lines: int, largest: int, seed: str) -> NDArray[np.void]:
    """A few of the lines solve proofs of up to `largest` nodes."""
    rng, prover = random.Random(seed), searcher_for(weights, MEMORY)
    line, parts = np.zeros(LINE_LESSONS, LESSON), []
    for _ in range(lines):
        root = opening(RULE_SETS[rule], rng.choice(OPENING_PLIES), rng)
        affordable = math.log2(min(largest, SMALL_PROOF * rng.paretovariate(1.3)))
        attacking, contest = rng.random() < 0.5, rng.randrange(CONTEST_PLIES)
        count = _kernel.line_lessons(
            prover, root, attacking, contest, affordable, rng.getrandbits(64), line.data
        )
        parts.append(line[:count].tobytes())
    return np.frombuffer(b"".join(parts), LESSON).astype(SAMPLE)


def train(
    networks: list[model.Parameters],
    lines: int,
    largest: int,
    steps: int,
    rate: float,
    rule: int,
    seed: str,
) -> tuple[model.Parameters, float]:
    """Lessons rest on the network's own guesses, so they are drawn afresh as it learns."""
    index, rounds = model.FIRST_PROVING + rule, math.ceil(steps / ROUND_STEPS)
    parameters = fit.trainable(networks[index])
    current = [parameters if each == index else other for each, other in enumerate(networks)]

    def samples_by_step() -> Iterator[NDArray[np.void]]:
        recent: list[NDArray[np.void]] = []
        for number in range(rounds):
            weights = b"".join(map(model.quantise, current))
            fresh = lessons(weights, rule, math.ceil(lines / rounds), largest, f"{seed} {number}")
            recent = [fresh, *recent[: 1 + number // 4]]
            yield from [np.concatenate(recent)] * ROUND_STEPS

    rng = np.random.default_rng(random.Random(seed).getrandbits(64))
    return parameters, fit.fit(parameters, model.PROVING, samples_by_step(), steps, rate, rng)


def played_out(
    searcher: _kernel.Searcher, rule: int, plies: int, rng: random.Random
) -> _kernel.State:
    while True:
        state = opening(RULE_SETS[rule], 4, rng)
        for _ in range(plies - 4):
            if not state.outcome:
                state = state.play(think(searcher, state, 400)[1])
        if not state.outcome:
            return state


def solve(searcher: _kernel.Searcher, state: _kernel.State, nodes: int) -> int:
    """The nodes that the search took."""
    searcher.clear()
    return int(searcher.solve(state, CELLS, (math.inf, nodes, -1))["nodes"])


def race_points(weights: list[bytes], rule: int, roots: int, nodes: int, seed: str) -> list[float]:
    """For each position, the share of the two searches' nodes that the second weights took."""
    rng = random.Random(seed)
    player = searcher_for(weights[0])
    provers = [searcher_for(each, MEMORY) for each in weights]
    points = []
    for _ in range(roots):
        state = played_out(player, rule, rng.randrange(30, 38), rng)
        first, second = (1 + solve(prover, state, nodes) for prover in provers)
        points.append(second / (first + second))
    return points
