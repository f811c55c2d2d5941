"""Random games on Boards, beside Pgx and OpenSpiel, on one core.

    python benchmarks/boards.py [--rows N] [--repeats N]

A step is a move in an unfinished game. Each side draws the move, plays it, and gives the legal
moves and the outcome. Times are the process's CPU time. Exits with status 1 if a target is missed.
"""

import argparse
import os
import random
import sys
import time
import timeit
import tracemalloc

import numpy as np

import solver

OVER_PGX, OVER_OPENSPIEL = 3.0, 50.0
MOST_GROWTH = 15.0  # at ten times the rows


def ours(game, rows):
    dice = np.random.default_rng(1)

    def play():
        boards = solver.Boards(game, rows)
        while (boards.outcome == solver.UNKNOWN).any():
            boards = boards.play(boards.random_moves(dice))
            assert len(boards.legal) == rows
        return np.count_nonzero(boards.cells)

    return play


def playouts(game, rows):
    return lambda: np.count_nonzero(solver.Boards(game, rows).played_out(seed=1).cells)


def pgx_classic(rows):
    """Whole games in one compiled loop, which spares Pgx its observations and all of Python."""
    import jax
    import jax.numpy as jnp
    import pgx

    env = pgx.make("tic_tac_toe")

    def by_logits(key, legal):  # as in pgx.experimental.act_randomly
        return jax.random.categorical(key, jnp.log(legal.astype(jnp.float32)), axis=1)

    def by_counting(key, legal):  # one random number for a row, not one for each cell
        totals = legal.cumsum(axis=1, dtype=jnp.int8)
        lots = jax.random.uniform(key, (rows, 1)) * totals[:, -1:]
        return (totals <= lots).sum(axis=1)

    def player(draw):
        def step(carried):
            state, key, steps = carried
            key, now = jax.random.split(key)
            after = jax.vmap(env.step)(state, draw(now, state.legal_action_mask))
            return after, key, steps + (~state.terminated).sum()

        @jax.jit
        def games(key):
            start = jax.vmap(env.init)(jnp.broadcast_to(key, (rows, *key.shape)))
            end, _, steps = jax.lax.while_loop(
                lambda carried: ~carried[0].terminated.all(), step, (start, key, 0)
            )
            return steps, end.rewards

        return lambda: int(jax.block_until_ready(games(jax.random.PRNGKey(1)))[0])

    return [player(by_logits), player(by_counting)]


def openspiel_ultimate(games):
    """Its free move takes two actions, which count as one step."""
    import pyspiel

    game = pyspiel.load_game("ultimate_tic_tac_toe")

    def play():
        choose, ends = random.Random(1).choice, []
        for _ in range(games):
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(choose(state.legal_actions()))
            state.returns()
            ends.append(state)
        return ends

    steps = sum(str(state).count(mark) for state in play() for mark in "xo")
    return lambda: play() and steps


def seconds(play):
    return min(timeit.repeat(play, timer=time.process_time, number=1, repeat=2))


def speeds(plays, repeats):
    """Millions of steps a second. They take turns, so that all meet the same load."""
    steps = [play() for play in plays]  # this warms them too
    rounds = [[seconds(play) for play in plays] for _ in range(repeats)]
    return steps / np.min(rounds, axis=0) / 1e6


def peak_bytes(play):
    tracemalloc.start()
    play()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rows", type=int, default=4096)
    parser.add_argument("--repeats", type=int, default=30)
    args = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):  # before JAX starts its threads
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    missed = False
    print(f"{args.rows:,} games at once, best of {args.repeats}, in millions of steps a second")
    for game, peer, plays, target in (
        ("classic", "Pgx", pgx_classic(args.rows), OVER_PGX),
        ("ultimate", "OpenSpiel", [openspiel_ultimate(200)], OVER_OPENSPIEL),
    ):
        mine = [ours(game, args.rows), playouts(game, args.rows)]
        stepped, played_out, *others = speeds(mine + plays, args.repeats)
        theirs = max(others)
        missed |= stepped < target * theirs
        print(f"{game}: {peer} {theirs:.2f}")
        print(f"  step by step {stepped:.1f}: {stepped / theirs:.1f}x (target {target:g}x)")
        print(f"  played_out, which shows no masks, {played_out:.1f}: {played_out / theirs:.1f}x")

    for game in ("classic", "ultimate"):
        few, many = ours(game, 100_000), ours(game, 1_000_000)
        few_speed, many_speed = speeds([few, many], 2)
        growth = 10 * few_speed / many_speed, peak_bytes(many) / peak_bytes(few)
        missed |= max(growth) > MOST_GROWTH
        print(f"{game}, from 100,000 rows to 1,000,000: time {growth[0]:.1f}x", end=", ")
        print(f"memory {growth[1]:.1f}x (target: linear, under {MOST_GROWTH:g}x)")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
