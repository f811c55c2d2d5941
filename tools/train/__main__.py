"""Train ultimate's networks from nothing: gather samples, fit, quantise, and accept by a match.

Finished steps are kept in FOLDER, so the same command goes on from where it was stopped.
"""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # so that sums, and so the weights, repeat

import numpy as np
from numpy.typing import NDArray

from solver import _shipped
from solver._files import replacing
from tools.train import fit, model, proving, selfplay

NETWORKS = PLAYING, PROVING, PROVING_COUNT = range(3)


@dataclass(frozen=True)
class Generation:
    network: int
    rounds: int  # games, or positions to prove; 0 to fit a first guess at the proofs' sizes
    nodes: int  # for each move, or at most for each proof
    steps: int
    rate: float
    window: int  # how many generations of samples it learns from
    sound_share: float = 0  # of its games and its match's, those whose openings are not random


PLAN = (
    Generation(PLAYING, rounds=4_000, nodes=600, steps=600, rate=3e-3, window=1),
    Generation(PLAYING, rounds=8_000, nodes=800, steps=1_200, rate=3e-3, window=1),
    Generation(PLAYING, rounds=14_000, nodes=1_200, steps=2_000, rate=3e-3, window=1),
    Generation(PLAYING, rounds=24_000, nodes=1_500, steps=4_000, rate=3e-3, window=2),
    Generation(PLAYING, rounds=40_000, nodes=2_000, steps=6_000, rate=3e-3, window=2),
    Generation(PLAYING, rounds=60_000, nodes=3_000, steps=20_000, rate=2e-3, window=3),
    Generation(PROVING, rounds=0, nodes=0, steps=500, rate=3e-3, window=0),
    Generation(PROVING, rounds=2_000, nodes=500_000, steps=1_500, rate=2e-3, window=1),
    Generation(PROVING, rounds=6_000, nodes=1_000_000, steps=3_000, rate=2e-3, window=1),
    Generation(PROVING, rounds=10_000, nodes=2_000_000, steps=8_000, rate=3e-3, window=2),
    Generation(PROVING_COUNT, rounds=0, nodes=0, steps=500, rate=3e-3, window=0),
    Generation(PROVING_COUNT, rounds=3_000, nodes=500_000, steps=2_000, rate=2e-3, window=1),
    Generation(PLAYING, rounds=80_000, nodes=2_500, steps=30_000, rate=2e-3, window=2),
    Generation(PROVING, rounds=20_000, nodes=1_000_000, steps=16_000, rate=2e-3, window=1),
    Generation(PROVING_COUNT, rounds=6_000, nodes=300_000, steps=5_000, rate=2e-3, window=1),
    Generation(PLAYING, 130_000, nodes=2_500, steps=40_000, rate=1e-3, window=1, sound_share=0.6),
    Generation(PLAYING, 120_000, nodes=4_000, steps=50_000, rate=1e-3, window=1, sound_share=0.8),
)
CHUNK_ROUNDS = 500
MATCH_CHUNKS, MATCH_PAIRS, MATCH_NODES = 4, 500, 3_000
RACE_ROOTS, RACE_NODES = 15, 500_000
SHIPPED = os.path.join(_shipped.FOLDER, "ultimate.network")


def network_at(trained: dict[int, model.Parameters], index: int) -> model.Parameters:
    return trained.get(index) or proving.first_network(trained[PLAYING])


def quantise(trained: dict[int, model.Parameters]) -> bytes:
    return b"".join(model.quantise(network_at(trained, index)) for index in NETWORKS)


def shipped_networks() -> dict[int, model.Parameters]:
    weights = np.frombuffer(_shipped.read(SHIPPED, _shipped.NETWORK_MAGIC), model.WEIGHTS)
    return {index: model.dequantise(weights[index]) for index in NETWORKS}


def save_chunk(gather: Callable[[str], NDArray[np.void]], seed: int, path: Path) -> None:
    if not path.exists():
        samples = gather(f"{seed} {path.name}")
        with replacing(path) as file:
            np.save(file, samples)


class Trainer:
    def __init__(self, folder: Path, seed: int, scale: float, pool: Executor) -> None:
        self.folder, self.seed, self.scale, self.pool = folder, seed, scale, pool
        self.best = {PLAYING: model.initial(np.random.default_rng(seed))}

    def scaled(self, size: int) -> int:
        return max(1, round(size * self.scale))

    def saved_samples(self, network: int, last: int, window: int) -> NDArray[np.void]:
        numbers = [each for each in range(last + 1) if PLAN[each].network == network][-window:]
        names = [f"samples-{number}-*.npy" for number in numbers]
        return np.concatenate(
            [np.load(p) for name in names for p in sorted(self.folder.glob(name))]
        )

    def gather(self, number: int) -> NDArray[np.void]:
        plan, weights = PLAN[number], quantise(self.best)
        rounds, rule = self.scaled(plan.rounds), plan.network - PROVING
        chunk = min(rounds, CHUNK_ROUNDS)

        def make_samples(gather: Callable[[str], NDArray[np.void]]) -> NDArray[np.void]:
            paths = [self.folder / f"samples-{number}-{i:04}.npy" for i in range(rounds // chunk)]
            list(self.pool.map(partial(save_chunk, gather, self.seed), paths))
            return self.saved_samples(plan.network, number, plan.window)

        if plan.network == PLAYING:
            return make_samples(
                partial(selfplay.self_play, weights, chunk, plan.nodes, plan.sound_share)
            )
        games = proving.from_games(self.saved_samples(PLAYING, number, 1), rule)
        if not plan.rounds:
            return proving.with_guessed_sizes(games)
        samples = make_samples(partial(proving.solved_nodes, weights, rule, chunk, plan.nodes))
        return np.concatenate([samples, games[-len(samples) // 3 :]])

    def score(self, number: int, candidate: model.Parameters) -> float:
        """Above 0.5 if the candidate wins more games, or proves in fewer nodes, than the best."""
        index = PLAN[number].network
        rivals = [quantise(self.best | {index: candidate}), quantise(self.best)]
        if index == PLAYING:
            pairs, sound_share = self.scaled(MATCH_PAIRS), PLAN[number].sound_share
            match = partial(selfplay.match_points, rivals, pairs, MATCH_NODES, sound_share)
        else:
            roots = self.scaled(RACE_ROOTS)
            match = partial(proving.race_points, rivals, index - PROVING, roots, RACE_NODES)
        seeds = [f"{self.seed} match {number} {i}" for i in range(MATCH_CHUNKS)]
        return float(np.mean(list(self.pool.map(match, seeds))))

    def run(self, number: int) -> None:
        plan, path = PLAN[number], self.folder / f"generation-{number}.npz"
        if not path.exists():
            samples = self.gather(number)
            heads = model.PLAYING if plan.network == PLAYING else model.PROVING
            start = network_at(self.best, plan.network)
            rng = np.random.default_rng([self.seed, number])
            candidate, loss = fit.fit(
                start, heads, samples, self.scaled(plan.steps), plan.rate, rng
            )
            print(f"generation {number}: {len(samples):,} positions, loss {loss:.4f}", flush=True)
            score = self.score(number, candidate)
            with replacing(path) as file:
                np.savez(file, allow_pickle=False, score=score, **candidate)
        candidate = dict(np.load(path))
        score = float(candidate.pop("score"))
        verdict = "accepted" if score > 0.5 else "rejected"
        print(f"generation {number}: scores {score:.3f} against the best, {verdict}", flush=True)
        if score > 0.5:
            self.best[plan.network] = candidate


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.train", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--out", default=SHIPPED)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2, help="processes that gather samples")
    parser.add_argument("--generations", type=int, default=len(PLAN), help="stop after this many")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies rounds and steps")
    parser.add_argument(
        "--first",
        type=int,
        default=0,
        # A proving generation needs the games of an earlier one.
        choices=[number for number, plan in enumerate(PLAN) if plan.network == PLAYING],
        help="start at this generation, from the shipped weights",
    )
    arguments = parser.parse_args()
    name = f"seed-{arguments.seed}-scale-{arguments.scale:g}-first-{arguments.first}"
    folder = arguments.folder / name
    folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(arguments.jobs) as pool:
        trainer = Trainer(folder, arguments.seed, arguments.scale, pool)
        if arguments.first:
            trainer.best = shipped_networks()
        for number in range(arguments.first, min(arguments.generations, len(PLAN))):
            trainer.run(number)
    with replacing(arguments.out) as file:
        file.write(_shipped.pack(_shipped.NETWORK_MAGIC, quantise(trainer.best)))


if __name__ == "__main__":
    main()
