"""Flat boards of any size: their names and lines, and each shortcut against a search without it."""

import random
from collections import Counter
from itertools import product

import oracle
import pytest

import solver
from solver import Position, PositionError, _kernel
from solver._games import game_named

EVERY_SIZE = [
    f"{rows}x{columns}k{length}"
    for rows, columns in product(range(1, 21), repeat=2)
    for length in range(3, max(rows, columns) + 1)
    if rows * columns <= 64 and (rows, columns) != (3, 3)
]


def test_every_size_has_the_lines_and_symmetries_of_the_oracle():
    for game in EVERY_SIZE:
        lines = set(oracle.flat_lines(game))
        assert sorted(Position(game).lines) == sorted(lines)
        rows, columns, _ = oracle.flat(game)
        images = solver.symmetries(game).tolist()
        assert len(set(map(tuple, images))) == len(images)
        assert len(images) == (2 if 1 in (rows, columns) else 8 if rows == columns else 4)
        for image in images:
            assert {tuple(sorted(image[cell] for cell in line)) for line in lines} == lines


def test_no_line_wraps_round_an_edge():
    for seed, game in enumerate(EVERY_SIZE[::7]):
        history = oracle.random_game(game + "-misere" * (seed % 2), seed)
        for board in history[-2:]:
            position = Position(str(board))
            assert position.outcome == board.outcome()
            for side in "XO":
                assert list(position.immediate_wins(side)) == board.immediate_wins(side)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("21x21k5", "1 to 20 rows, and 1 to 20 columns"),
        ("3x3k4", "K must be from 3 to the board's longer side"),
        ("5x5k2", "K must be from 3"),
        ("0x5k3", "1 to 20 rows"),
        ("1x21k3:X", "1 to 20 columns"),
        ("99999999999999999999x2k3", "1 to 20 rows"),
        ("4x4", "4x4k3 or 4x4k4"),
        ("4x4-misere", "4x4k3-misere or 4x4k4-misere"),
        ("4x4k3-miserable", "unknown game"),
    ],
)
def test_a_name_past_the_limits_is_refused(name, words):
    with pytest.raises(PositionError, match=words):
        Position(name)


def test_other_names_of_a_board():
    assert Position("3x3k3").game == Position("3x3k3:X../.../...:O").game == "classic"
    assert Position("3x3k3-misere").game == "classic-misere"
    assert Position("4X5K4").game == Position("." * 20, game="4×5k4").game == "4x5k4"
    assert str(Position("2x12k4").play("B12", "a10")) == "2x12k4:.........O../...........X:X"


def test_boards_with_the_same_cells_share_no_key():
    engine = solver.Engine()
    games = ["3x4k3", "4x3k3", "3x4k4", "2x6k3", "1x12k3", "3x4k3-misere", "3x4k4-misere"]
    assert len({game_named(game).index for game in EVERY_SIZE}) == len(EVERY_SIZE)
    for game in games * 2:
        shared, alone = engine.solve(game), solver.solve(game)
        assert (shared.value, shared.distance) == (alone.value, alone.distance)


def undecided(game, empty, rng):
    """Random moves, but none that ends the game or leaves a win in one."""
    while True:
        position = Position(game, to_move=rng.choice("XO"))
        while position and position.cells.count(".") > empty:
            children = map(
                position.play, rng.sample(position.legal_moves, len(position.legal_moves))
            )
            position = next((p for p in children if not (p.outcome or p.immediate_wins())), None)
        if position:
            return position


def without(position, *traits):
    return Position._of(position._state.without(sum(_kernel.TRAITS[name] for name in traits)))


@pytest.mark.parametrize("trait", ["PAIRS_WELL", "MARKS_NEVER_HURT", "SYMMETRIC", "LINES_WIN"])
@pytest.mark.parametrize(
    ("game", "empty"), [("2x10k3", 14), ("5x5k4", 16), ("4x7k4", 17), ("7x7k4", 15), ("8x8k5", 16)]
)
def test_the_proof_search_agrees_with_alpha_beta(game, empty, trait):
    """Below the plies that are left, a depth limit keeps the proof search and its rules out."""
    rng, values = random.Random(game), Counter()
    for _ in range(25):
        position = undecided(game, empty, rng)
        exact = solver.solve(without(position, "PAIRS_WELL"), depth=empty - 1).value
        found = solver.solve(position, time=600)
        assert solver.Engine().solve(without(position, trait), time=600).value == found.value
        if exact is None and found.value != "draw":
            assert solver.solve(position, distance=True, time=600).distance == empty
        else:
            assert found.value == (exact or "draw"), position
        assert solver.solve(position.play(found.best_move), time=600).score == -found.score
        values[found.value] += 1
    assert len(values) > 1


@pytest.mark.parametrize(
    ("game", "empty"),
    [("4x4k4", 14), ("5x5k4", 22), ("4x7k4", 23), ("6x6k4", 26), ("6x7k5", 36), ("8x8k5", 40)],
)
def test_the_checker_agrees(game, empty, tmp_path):
    rng = random.Random(empty)
    for _ in range(8):
        position = undecided(game, empty, rng)
        assert (
            solver.prove(position, tmp_path / "p").value == solver.solve(position, time=600).value
        )


@pytest.mark.parametrize("game", ["3x4k3-misere", "4x4k4-misere", "5x5k4-misere", "1x12k3-misere"])
def test_misere_uses_no_rule_that_needs_a_mark_to_help(game):
    rng, nodes = random.Random(game), Counter()
    helping = ("LINES_WIN", "ONLY_LINES_WIN", "MARKS_NEVER_HURT", "PAIRS_WELL")
    for _ in range(25):
        position = undecided(game, 10, rng)
        found = solver.solve(position, distance=True)
        assert not any(position._state.traits & _kernel.TRAITS[name] for name in helping)
        plain = solver.solve(without(position, "ONLY_LINES_LOSE", "SYMMETRIC"), distance=True)
        assert (plain.value, plain.distance) == (found.value, found.distance), position
        assert solver.solve(position, algorithm="alphabeta").value == found.value
        nodes.update(pruned=found.nodes, plain=plain.nodes)
    assert nodes["plain"] > nodes["pruned"]


@pytest.mark.parametrize(
    ("game", "value"),
    [("4x4k4", "draw"), ("5x5k4", "draw"), ("6x5k4", "win"), ("8x8k4", "win"), ("7x7k5", "draw")],
)
@pytest.mark.parametrize(("memory", "threads"), [(256, 1), (1, 3)])
def test_published_values(game, value, memory, threads):
    assert solver.solve(game, time=600, memory=memory, threads=threads).value == value


def test_a_stopped_game_of_blocking_leaves_nothing_false():
    rng = random.Random(1)
    for game, value in [("6x5k4", "win"), ("5x5k4", "draw"), ("7x7k5", "draw")]:
        engine = solver.Engine()
        for _ in range(40):
            assert engine.solve(game, nodes=rng.randrange(6000)).value in (None, value)
        assert engine.solve(game, time=600).value == value


def test_the_estimate_does_not_lose_to_level_4():
    for seed, side in enumerate("XOXO"):
        players = dict.fromkeys("XO", solver.player("level4", seed=seed))
        players[side] = solver.player("best", seed=seed, nodes=30_000)
        position = Position("8x8k5")
        while not position.outcome:
            position = position.play(players[position.to_move].choose(position))
        assert position.outcome in (side, "draw")
