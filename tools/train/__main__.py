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
from itertools import repeat
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # so that sums, and so the weights, repeat

import numpy as np
from numpy.typing import NDArray

from solver import _shipped
from solver._files import replacing
from tools.train import fit, model, proving, selfplay

NETWORKS = range(3)
PLAYING, PROVING = NETWORKS[: model.FIRST_PROVING], NETWORKS[model.FIRST_PROVING :]


@dataclass(frozen=True)
class Generation:
    networks: range
    rounds: int  # games, or lines through proofs
    nodes: int  # for each move, or in the largest proof
    steps: int
    rate: float
    window: int = 1  # how many generations of games it learns from
    sound_share: float = 0  # of its games and its match's, those whose openings are not random


PLAN = (
    Generation(PLAYING, rounds=4_000, nodes=600, steps=600, rate=3e-3),
    Generation(PLAYING, rounds=8_000, nodes=800, steps=1_200, rate=3e-3),
    Generation(PLAYING, rounds=14_000, nodes=1_200, steps=2_000, rate=3e-3),
    Generation(PLAYING, rounds=24_000, nodes=1_500, steps=4_000, rate=3e-3, window=2),
    Generation(PLAYING, rounds=40_000, nodes=2_000, steps=6_000, rate=3e-3, window=2),
    Generation(PLAYING, rounds=60_000, nodes=3_000, steps=20_000, rate=2e-3, window=3),
    Generation(PLAYING, rounds=80_000, nodes=2_500, steps=30_000, rate=2e-3, window=2),
    Generation(PLAYING, 130_000, nodes=2_500, steps=40_000, rate=1e-3, sound_share=0.6),
    Generation(PLAYING, 120_000, nodes=4_000, steps=50_000, rate=1e-3, sound_share=0.8),
    Generation(PROVING, rounds=140_000, nodes=2_000, steps=28_000, rate=2e-3),
    Generation(PROVING, rounds=380_000, nodes=4_000, steps=100_000, rate=1.2e-3),
)
CHUNK_ROUNDS = 500
MATCH_CHUNKS, MATCH_PAIRS, MATCH_NODES = 4, 500, 3_000
RACE_ROOTS, RACE_NODES = 60, 500_000
SHIPPED = os.path.join(_shipped.FOLDER, "ultimate.network")


def all_networks(trained: dict[int, model.Parameters]) -> list[model.Parameters]:
    return [trained.get(index) or proving.first_network(trained[0]) for index in NETWORKS]


def quantise(trained: dict[int, model.Parameters]) -> bytes:
    return b"".join(map(model.quantise, all_networks(trained)))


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
        self.best = {0: model.initial(np.random.default_rng(seed))}

    def scaled(self, size: int) -> int:
        return max(1, round(size * self.scale))

    def games(self, number: int) -> NDArray[np.void]:
        """Plays this generation's, and returns the samples of all in its window."""
        plan = PLAN[number]
        rounds = self.scaled(plan.rounds)
        chunk = min(rounds, CHUNK_ROUNDS)
        play = partial(selfplay.self_play, quantise(self.best), chunk, plan.nodes, plan.sound_share)
        paths = [self.folder / f"samples-{number}-{i:04}.npy" for i in range(rounds // chunk)]
        list(self.pool.map(partial(save_chunk, play, self.seed), paths))
        names = [f"samples-{number - back}-*.npy" for back in reversed(range(plan.window))]
        return np.concatenate(
            [np.load(p) for name in names for p in sorted(self.folder.glob(name))]
        )

    def candidates(self, number: int) -> list[tuple[model.Parameters, float]]:
        """One for each network of the generation, with its loss."""
        plan = PLAN[number]
        steps = self.scaled(plan.steps)
        if plan.networks == PROVING:
            start, lines = all_networks(self.best), self.scaled(plan.rounds)
            train = partial(proving.train, start, lines, plan.nodes, steps, plan.rate)
            rules = range(len(PROVING))
            return list(self.pool.map(train, rules, [f"{self.seed} {number} {r}" for r in rules]))
        candidate, games = fit.trainable(self.best[0]), repeat(self.games(number))
        rng = np.random.default_rng([self.seed, number])
        return [(candidate, fit.fit(candidate, model.PLAYING, games, steps, plan.rate, rng))]

    def score(self, number: int, index: int, candidate: model.Parameters) -> float:
        """Above 0.5 if the candidate wins more games, or proves in fewer nodes, than the best."""
        rivals = [quantise(self.best | {index: candidate}), quantise(self.best)]
        if index in PLAYING:
            pairs, sound_share = self.scaled(MATCH_PAIRS), PLAN[number].sound_share
            match = partial(selfplay.match_points, rivals, pairs, MATCH_NODES, sound_share)
        else:
            roots = self.scaled(RACE_ROOTS)
            match = partial(proving.race_points, rivals, PROVING.index(index), roots, RACE_NODES)
        seeds = [f"{self.seed} match {number} {i}" for i in range(MATCH_CHUNKS)]
        return float(np.mean(list(self.pool.map(match, seeds))))

    def run(self, number: int) -> None:
        paths = {i: self.folder / f"generation-{number}-{i}.npz" for i in PLAN[number].networks}
        if not all(path.exists() for path in paths.values()):
            for index, (candidate, loss) in zip(paths, self.candidates(number), strict=True):
                score = self.score(number, index, candidate)
                with replacing(paths[index]) as file:
                    np.savez(file, allow_pickle=False, score=score, loss=loss, **candidate)
        for index, path in paths.items():
            candidate = dict(np.load(path))
            score, loss = float(candidate.pop("score")), float(candidate.pop("loss"))
            verdict = "accepted" if score > 0.5 else "rejected"
            figures = f"loss {loss:.4f}, scores {score:.3f} against the best"
            print(f"generation {number}, network {index}: {figures}, {verdict}", flush=True)
            if score > 0.5:
                self.best[index] = candidate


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
        choices=range(len(PLAN)),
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
