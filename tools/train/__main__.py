"""Train ultimate's network from nothing: self-play, fit, quantise, and accept by a match.

Finished steps are kept in FOLDER, so the same command goes on from where it was stopped.
"""

from __future__ import annotations

import argparse
import os
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # so that sums, and so the weights, repeat

import numpy as np
from numpy.typing import NDArray

from solver import _shipped
from solver._files import replacing
from tools.train import fit, model, selfplay


@dataclass(frozen=True)
class Generation:
    games: int
    nodes: int  # for each move
    steps: int
    rate: float
    window: int  # how many generations of games it learns from


PLAN = (
    Generation(games=4_000, nodes=600, steps=600, rate=3e-3, window=1),
    Generation(games=8_000, nodes=800, steps=1_200, rate=3e-3, window=1),
    Generation(games=14_000, nodes=1_200, steps=2_000, rate=3e-3, window=1),
    Generation(games=24_000, nodes=1_500, steps=4_000, rate=3e-3, window=2),
    Generation(games=40_000, nodes=2_000, steps=8_000, rate=2e-3, window=2),
    Generation(games=60_000, nodes=3_000, steps=12_000, rate=2e-3, window=2),
)
CHUNK_GAMES = 500
MATCH_PAIRS, MATCH_NODES, MATCH_CHUNKS = 500, 3_000, 4


def play_chunk(weights: bytes, games: int, nodes: int, seed: int, path: Path) -> None:
    if not path.exists():
        samples = selfplay.self_play(weights, games, nodes, f"{seed} {path.name}")
        with replacing(path) as file:
            np.save(file, samples)


def samples_of(folder: Path, numbers: range) -> NDArray[np.void]:
    paths = [path for number in numbers for path in sorted(folder.glob(f"games-{number}-*.npy"))]
    return np.concatenate([np.load(path) for path in paths])


def run_generation(
    number: int, best: model.Parameters, arguments: argparse.Namespace, pool: Executor
) -> tuple[model.Parameters, float]:
    """A candidate, and its score against `best`."""
    plan, folder, seed = PLAN[number], arguments.folder, arguments.seed
    games, steps, pairs = (
        max(1, round(size * arguments.scale))
        for size in (plan.games, plan.steps, MATCH_PAIRS / MATCH_CHUNKS)
    )
    weights = model.quantise(best)
    paths = [folder / f"games-{number}-{i:04}.npy" for i in range(-(-games // CHUNK_GAMES))]
    list(pool.map(partial(play_chunk, weights, min(games, CHUNK_GAMES), plan.nodes, seed), paths))
    samples = samples_of(folder, range(number + 1 - plan.window, number + 1))
    candidate, loss = fit.fit(best, samples, steps, plan.rate, np.random.default_rng([seed, number]))
    print(f"generation {number}: {len(samples):,} positions, loss {loss:.4f}", flush=True)
    match = partial(selfplay.match_points, (model.quantise(candidate), weights), pairs, MATCH_NODES)
    points = pool.map(match, [f"{seed} match {number} {i}" for i in range(MATCH_CHUNKS)])
    return candidate, float(np.mean(list(points)))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.train", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--out", default=os.path.join(_shipped.FOLDER, "ultimate.network"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2, help="processes for the games")
    parser.add_argument("--generations", type=int, default=len(PLAN), choices=range(len(PLAN) + 1))
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies games and steps")
    arguments = parser.parse_args()
    arguments.folder /= f"seed-{arguments.seed}-scale-{arguments.scale:g}"
    arguments.folder.mkdir(parents=True, exist_ok=True)

    best = model.initial(np.random.default_rng(arguments.seed))
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for number in range(arguments.generations):
            path = arguments.folder / f"generation-{number}.npz"
            if not path.exists():
                candidate, score = run_generation(number, best, arguments, pool)
                with replacing(path) as file:
                    np.savez(file, allow_pickle=False, score=score, **candidate)
            candidate = dict(np.load(path))
            score = float(candidate.pop("score"))
            verdict = "accepted" if score > 0.5 else "rejected"
            print(f"generation {number}: scores {score:.3f} against the best, {verdict}", flush=True)
            if score > 0.5:
                best = candidate
            with replacing(arguments.out) as file:
                file.write(_shipped.pack(_shipped.NETWORK_MAGIC, model.quantise(best)))


if __name__ == "__main__":
    main()
