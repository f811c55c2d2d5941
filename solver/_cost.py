"""Estimating what a proof would take, by random probes in the manner of Knuth (1975).

A probe follows one line of the proof: a strong move with a small proof, and a reply drawn by lot.
The first position on it that a short search settles stands for 1/p such searches, where p is the
chance of the replies that led there. docs/ultimate.md says what that leaves out.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial
from random import Random
from statistics import fmean, quantiles
from time import perf_counter
from typing import Any, NamedTuple

from solver._limits import limits, resources, whole
from solver._position import Position
from solver._search import Engine

DEFAULT_SECONDS = 60
LEAF_NODES = 1_000_000
MOVE_NODES = 20_000  # for each of the prover's moves
GUESS_NODES = 64  # for the proof number of a reply
SCORE_BITS = 3  # of a proof number, which a move makes up for with one more atanh(score)
FORECAST_NODES = 200_000  # for each move of the game that gives the likely value
LARGEST_GUESS = 1e30  # for a reply that foils the prover
EVEN_SHARE = 0.2  # of the chances, so that a reply that is wrongly thought easy is still drawn
MEMORY = 16
RESAMPLES = 200


@dataclass(frozen=True)
class Cost:
    """An estimate of the search that would prove a position's value. Nothing in it is proven."""

    __module__ = "solver"

    position: Position
    likely_value: str  # for the side to move
    nodes: float
    low: float  # a 90% interval for `nodes`, from the probes' scatter alone
    high: float
    core_hours: float  # at the speed of the probes' searches
    probes: int  # 0 if one short search settled the position
    contrary: int  # the probes in which the prover missed its goal

    def to_dict(self) -> dict[str, object]:
        """The object that `--json` prints."""
        return vars(self) | {"position": str(self.position)}


class _Probe(NamedTuple):
    nodes: float  # those that it stands for
    reached: bool
    searched: int
    seconds: float


def cost(
    position: Any,
    *,
    time: float | None = None,
    probes: int | None = None,
    threads: int = 1,
    seed: int = 0,
    progress: Callable[[Cost], object] | None = None,
    **reading: Any,
) -> Cost:
    """Estimate the nodes and the time that `solve` would need to prove a position's value.

    It stops after `time` seconds (60, or no clock if `probes` is given) or that many probes, but
    not before two. `progress` gets the estimate as it narrows. The rest are keywords of Position.
    """
    root = Position(position, **reading)
    if time is None:
        time = DEFAULT_SECONDS if probes is None else math.inf
    deadline = perf_counter() + limits(time, None, None)[0]
    most = math.inf if probes is None else whole("probes", probes, 2)
    _, threads = resources(MEMORY, threads)
    seed = whole("seed", seed)

    short = Engine(MEMORY).solve(root, nodes=LEAF_NODES, book=False)
    if short.value:
        nodes = float(short.nodes)
        return Cost(root, short.value, nodes, nodes, nodes, short.seconds / 3600, 0, 0)
    winner = _likely_winner(root)
    value = "draw" if winner == "draw" else "win" if winner == root.to_move else "loss"
    claims = [("X", False), ("O", False)] if winner == "draw" else [(winner, True)]

    def probe_claims(number: int) -> list[_Probe]:
        return [_probe(root, *claim, Random(f"{seed} {number} {claim}")) for claim in claims]

    found: list[list[_Probe]] = []
    with ThreadPoolExecutor(threads) as pool:
        running: set[Future[list[_Probe]]] = set()
        begun = 0
        while True:
            while len(running) < threads and begun < (most if perf_counter() < deadline else 2):
                running.add(pool.submit(probe_claims, begun))
                begun += 1
            if not running:
                return _summary(root, value, found)
            done, running = wait(running, return_when=FIRST_COMPLETED)
            found += [future.result() for future in done]
            if progress and len(found) >= 2:
                progress(_summary(root, value, found))


def _likely_winner(position: Position) -> str:
    """The engine plays itself until a short search settles the game."""
    engine = Engine(MEMORY)
    while not (value := engine.solve(position, nodes=LEAF_NODES, book=False).value):
        position = position.play(engine.play(position, nodes=FORECAST_NODES).pv[0])
    if value == "draw":
        return value
    return "X" if (value == "win") == (position.to_move == "X") else "O"


def _probe(position: Position, prover: str, must_win: bool, dice: Random) -> _Probe:
    engine = Engine(MEMORY)

    def decide(position: Position, nodes: int) -> tuple[bool | None, float]:
        """Whether the prover reaches its goal, and a guess at the work to show that it does."""
        moves = position.to_move == prover
        budget = limits(None, nodes, None)
        reached, phi, delta = engine._searcher.decide(position._state, must_win == moves, budget)
        return None if reached is None else reached == moves, 1 + (phi if moves else delta)

    def expense(after: Position, nodes: int) -> float:
        """The search heads for small proofs. The score stands in for its finding which exist."""
        score = max(-0.999, min(engine.play(after, nodes=nodes).score, 0.999))
        return math.log2(decide(after, nodes // 2)[1]) + SCORE_BITS * math.atanh(score)

    line, weight = [], 1.0
    while position.outcome is None:
        line.append((position, weight))
        replies = [position.play(move) for move in position.legal_moves]
        if position.to_move == prover:
            position = min(replies, key=partial(expense, nodes=MOVE_NODES // len(replies)))
            continue
        # The few hardest replies make most of a proof, so they are drawn most often.
        guesses = [min(decide(reply, GUESS_NODES)[1], LARGEST_GUESS) for reply in replies]
        chances = [(1 - EVEN_SHARE) * g / sum(guesses) + EVEN_SHARE / len(replies) for g in guesses]
        position, chance = dice.choices(list(zip(replies, chances, strict=True)), chances)[0]
        weight /= chance

    # Going back from the end wastes one search, where going forward would waste one at each ply.
    stands_for, reached, searched, start = weight, True, 0, perf_counter()
    for position, weight in reversed(line):
        engine.clear()
        verdict, _ = decide(position, LEAF_NODES)
        searched += engine._searcher.nodes
        if verdict is None:
            break
        stands_for, reached = weight * max(1, engine._searcher.nodes), verdict
    return _Probe(stands_for, reached, searched, perf_counter() - start)


def _summary(root: Position, value: str, found: list[list[_Probe]]) -> Cost:
    sizes = sorted(sum(probe.nodes for probe in probes) for probes in found)
    every = [probe for probes in found for probe in probes]
    speed = sum(probe.searched for probe in every) / sum(probe.seconds for probe in every)
    dice, nodes = Random(0), fmean(sizes)
    means = [fmean(dice.choices(sizes, k=len(sizes))) for _ in range(RESAMPLES)]
    low, *_, high = quantiles(means, n=20)
    contrary = sum(not all(probe.reached for probe in probes) for probes in found)
    return Cost(root, value, nodes, low, high, nodes / speed / 3600, len(found), contrary)
