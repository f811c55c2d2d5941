"""Train the network of the wide boards from nothing, by self-play.

Each round plays some games with the latest weights, and then fits them to the recent lessons. The
work is kept in FOLDER, so the same command goes on from where it was stopped.
"""

from __future__ import annotations

import argparse
import os
import pickle
from dataclasses import dataclass, field
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # so that sums, and so the weights, repeat

import numpy as np

from solver import _shipped
from solver._files import replacing
from tools.train_wide import fit, model, selfplay
from tools.train_wide.selfplay import Lessons

# The share of the games that each board gets. Small boards teach much the same, and cost less.
SMALL = {"11x11k5": 0.6, "12x12k5-exact": 0.15, "15x15k5": 0.2, "9x8k4": 0.03, "5x6k4-exact": 0.02}
LARGE = {
    "15x15k5": 0.45,
    "15x15k5-exact": 0.2,
    "13x13k5": 0.12,
    "11x11k5": 0.12,
    "9x9k5": 0.03,
    "19x19k5": 0.02,
    "12x12k6": 0.02,
    "9x8k4": 0.02,
    "5x6k4-exact": 0.02,
}


@dataclass(frozen=True)
class Stage:
    rounds: int
    boards: dict[str, float]
    visits: int  # for each move
    steps: int  # in each round
    rates: tuple[float, float]  # of learning, at first and at last


PLAN = (
    Stage(60, SMALL, visits=16, steps=25, rates=(4e-3, 4e-3)),
    Stage(180, SMALL, visits=32, steps=40, rates=(3e-3, 2e-3)),
    Stage(130, LARGE, visits=48, steps=40, rates=(2e-3, 1.2e-3)),
    Stage(120, LARGE, visits=96, steps=50, rates=(1.2e-3, 3e-5)),
)
GAMES_PER_ROUND = 60
BATCH_LESSONS = 128
RECENT_SHARE = 0.25  # of the rounds, those that it still learns from


@dataclass
class Work:
    fitter: fit.Fitter
    rounds: list[dict[str, Lessons]] = field(default_factory=list)


def fit_to_recent(work: Work, steps: int, rate: float, random: np.random.Generator) -> list[float]:
    """Returns the mean errors."""
    recent = work.rounds[int(len(work.rounds) * (1 - RECENT_SHARE)) :]
    boards = sorted({board for lessons in recent for board in lessons})
    pools = [selfplay.joined([it[board] for it in recent if board in it]) for board in boards]
    sizes = np.array([len(pool.values) for pool in pools])
    total = np.zeros(2)
    for _ in range(steps):
        counts, batch = random.multinomial(BATCH_LESSONS, sizes / sizes.sum()), {}
        for board, pool, count in zip(boards, pools, counts, strict=True):
            rows = random.integers(len(pool.values), size=count)
            batch[board] = Lessons._make(column[rows] for column in pool)
        errors, gradients = fit.errors_and_gradients(work.fitter.weights, batch)
        work.fitter.step(gradients, rate)
        total += errors
    return list(total / steps)


def train(folder: Path, out: str, plan: tuple[Stage, ...] = PLAN) -> None:
    kept = folder / "work.pickle"
    work = (
        pickle.loads(kept.read_bytes())
        if kept.exists()
        else Work(fit.Fitter(model.first_weights(1)))
    )
    schedule = [(stage, rate) for stage in plan for rate in np.linspace(*stage.rates, stage.rounds)]
    for number, (stage, rate) in enumerate(schedule, 1):
        if number <= len(work.rounds):
            continue
        random, network = np.random.default_rng(number), model.quantised(work.fitter.weights)
        boards = random.choice(list(stage.boards), GAMES_PER_ROUND, p=list(stage.boards.values()))
        work.rounds.append(selfplay.play_games(network, boards.tolist(), stage.visits, random))
        moves, values = fit_to_recent(work, stage.steps, float(rate), random)
        if number % 10 == 0 or number == len(schedule):
            count = sum(len(it.values) for lessons in work.rounds for it in lessons.values())
            errors = f"{moves:.3f} bits in moves and {values:.4f} in values"
            print(f"round {number}: {count:,} lessons; errors of {errors}", flush=True)
            with replacing(str(kept)) as file:
                pickle.dump(work, file)
            with replacing(out) as file:
                file.write(
                    _shipped.pack(_shipped.NETWORK_MAGIC, model.quantised(work.fitter.weights))
                )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.train_wide", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--out", default=os.path.join(_shipped.FOLDER, "wide.network"))
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    train(arguments.folder, arguments.out)


if __name__ == "__main__":
    main()
