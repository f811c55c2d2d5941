"""Move generation, win detection, solving and the table: `pytest benchmarks/test_games.py`."""

import random

import pytest

import solver

PERFT = {
    "classic": (9, 127_872),
    "cube": (6, 209_556_864),
    "floors": (6, 212_471_424),
    "qubic": (4, 15_249_024),
    "ultimate": (7, 33_782_544),
    "ultimate-count": (7, 33_782_544),
}
SOLVED = {
    "classic": ("classic", "draw"),
    "cube": ("cube", "win"),
    "floors": ("floors:........./........./X.O..X...:O", "draw"),
    "qubic": ("qubic:.XO...XXO.X.XOOO/.X.......XO..O../OX.O...O.OXO.XX./XO...OO.X.X....X:X", "win"),
    "ultimate": (
        "ultimate:.XO..OO../XXO..O..O/...XXX.O./X...X.XO./.O..OX.O./"
        "OOXOXOX../..XOOX.../..X..X..X/X.O...OXO:X:-",
        "loss",
    ),
    "ultimate-count": (
        "ultimate-count:X.O..O..O/.O.XOX.../.X..X.OX./..XOOO.../XX.OX.XOX/"
        "..O.OXOX./XO.X...../....OX.OX/O..XO..OX:X:8",
        "loss",
    ),
}

each_game = pytest.mark.parametrize("game", solver.GAMES)


def random_game(game):
    """The moves of a seeded game, and the positions before each and at its end."""
    rng = random.Random(1)
    moves, positions = [], [solver.Position(game)]
    while not positions[-1].outcome:
        moves.append(rng.choice(positions[-1].legal_moves))
        positions.append(positions[-1].play(moves[-1]))
    return moves, positions


@each_game
@pytest.mark.benchmark(group="move generation in the kernel")
def test_perft(benchmark, game):
    depth, leaves = PERFT[game]
    assert benchmark(solver.perft, solver.Position(game), depth) == leaves


@each_game
@pytest.mark.benchmark(group="move generation from Python, a whole game")
def test_legal_moves(benchmark, game):
    moves, positions = random_game(game)
    legal = benchmark(lambda: [position.legal_moves for position in positions])
    assert all(move in choices for move, choices in zip(moves, legal[:-1], strict=True))


@each_game
@pytest.mark.benchmark(group="win detection, a whole game")
def test_win_detection(benchmark, game):
    moves, positions = random_game(game)
    steps = list(zip(positions[:-1], moves, strict=True))
    outcomes = benchmark(lambda: [position.play(move).outcome for position, move in steps])
    assert outcomes[-1] and not any(outcomes[:-1])


@each_game
@pytest.mark.benchmark(group="solving, no book")
def test_solve(benchmark, game):
    position, value = SOLVED[game]
    assert benchmark(solver.solve, position, book=False).value == value


@pytest.mark.benchmark(group="table")
def test_compute_table(benchmark):
    assert benchmark(solver.Table.compute)["classic"].value == "draw"


@pytest.mark.benchmark(group="table")
@pytest.mark.parametrize("format", ["bin", "json"])
def test_load_table(benchmark, tmp_path, format):
    table = solver.Table.compute()
    table.save(tmp_path / "table", format)
    assert benchmark(solver.Table.load, tmp_path / "table") == table


@pytest.mark.benchmark(group="table")
def test_look_up(benchmark):
    table = solver.Table.compute()
    assert benchmark(table.__getitem__, solver.Position("XO.......")).value == "win"
