import copy
import pickle
import tracemalloc
from pathlib import Path

import numpy as np
import oracle
import pytest

import solver
from solver import UNKNOWN, Boards, InputError, MoveError, Position, PositionError, solve_many

NUMBERS = {".": 0, "X": 1, "O": -1, "draw": 0, None: UNKNOWN}
ARRAYS = ("cells", "legal", "to_move", "outcome", "board", "owners")
SAMPLES = Path(__file__).parents[1] / "samples"


def assert_same(boards, expected):
    assert [str(position) for position in boards] == [str(each) for each in expected]
    assert boards.cells.tolist() == [[NUMBERS[mark] for mark in each.cells] for each in expected]
    assert [np.flatnonzero(row).tolist() for row in boards.legal] == [e.moves() for e in expected]
    assert boards.to_move.tolist() == [NUMBERS[each.to_move] for each in expected]
    assert boards.outcome.tolist() == [NUMBERS[each.outcome()] for each in expected]
    assert boards.board.tolist() == [-1 if e.forced is None else e.forced for e in expected]
    owners = [[NUMBERS[owner or "."] for owner in each.boards()] for each in expected]
    assert boards.owners.tolist() == owners


def whole_games(game, count):
    return Boards.of(str(each) for seed in range(count) for each in oracle.random_game(game, seed))


@pytest.mark.parametrize("game", oracle.GAMES)
def test_random_games_follow_the_oracle(game):
    expected = [oracle.start(game, "XO"[row % 2]) for row in range(12)]
    boards, dice = Boards.of(map(str, expected)), np.random.default_rng(1)
    while boards.legal.any():
        moves = np.where(dice.random(len(boards)) < 0.1, -1, boards.random_moves(dice))
        expected = [
            e if m < 0 else e.play(m) for e, m in zip(expected, moves.tolist(), strict=True)
        ]
        boards = boards.play(moves)
        assert_same(boards, expected)
    assert boards.random_moves().tolist() == [-1] * 12


@pytest.mark.parametrize("game", ["classic", "qubic", "ultimate"])
def test_random_moves_are_uniform(game):
    cells = len(Position(game).cells)
    counts = np.bincount(Boards(game, 1000 * cells).random_moves(seed=1), minlength=cells)
    assert counts.min() > 870 and counts.max() < 1130  # four standard deviations


@pytest.mark.parametrize("game", oracle.GAMES)
def test_playouts_go_on_from_each_row_to_a_true_end(game):
    starts = Boards.random(game, 150, plies=3, seed=1)
    ends = starts.played_out(seed=1)
    assert_same(ends, [oracle.parse(str(position)) for position in Boards.of(map(str, ends))])
    assert not ends.legal.any() and list(ends.played_out()) == list(ends)
    assert np.array_equal(ends.cells * (starts.cells != 0), starts.cells)


def test_playouts_end_as_often_each_way_as_random_games_do():
    outcomes = Boards("classic", 126_000).played_out(seed=1).outcome
    expected = [36_300, 16_000, 73_700]  # O's wins, draws and X's: 363, 160 and 737 in 1260
    assert np.bincount(outcomes + 1) == pytest.approx(expected, abs=700)


def test_an_illegal_move_is_found_in_any_row():
    for row in (0, 127, 128, 255, 256, 299):
        with pytest.raises(MoveError, match=f"row {row}: "):
            Boards("classic", 300).play(np.where(np.arange(300) == row, 9, 0))


@pytest.mark.parametrize("game", oracle.GAMES)
def test_symmetries_map_cells_and_commute_with_play(game):
    table, boards = solver.symmetries(game), whole_games(game, 3)
    assert table[0].tolist() == list(range(table.shape[1]))
    assert len(np.unique(table, axis=0)) == len(table) > 1
    moves = boards.random_moves(seed=1)
    for number, images in enumerate(table):
        turned = boards.transformed(number)
        assert np.array_equal(turned.cells[:, images], boards.cells)
        assert np.array_equal(turned.legal[:, images], boards.legal)
        assert np.array_equal(turned.outcome, boards.outcome)
        after = turned.play(np.where(moves < 0, -1, images[moves]))
        assert list(after) == list(boards.play(moves).transformed(number))


@pytest.mark.parametrize("game", oracle.GAMES)
def test_each_symmetry_keeps_every_value(game):
    originals = Boards.of([str(oracle.random_position(game, seed, 7)) for seed in range(2)])
    table = solver.symmetries(game)
    rows, numbers = np.indices((len(originals), len(table))).reshape(2, -1)
    before = solve_many(originals, all_moves=True, distance=True)
    after = solve_many(originals[rows].transformed(numbers), all_moves=True, distance=True)
    assert after.proven.all()
    assert np.array_equal(after.value, before.value[rows])
    for name in ("move_values", "move_distances"):
        moved = np.take_along_axis(getattr(after, name), table[numbers], axis=1)
        assert np.array_equal(moved, getattr(before, name)[rows])


def test_all_of_classic():
    boards = Boards.all("classic")
    started_by_x = {
        str(each)
        for each in oracle.classic_boards()
        if each.cells.count("X") - each.cells.count("O") == "XO".index(each.to_move)
    }
    assert len(boards) == 5478 and set(map(str, boards)) == started_by_x
    assert (np.diff(np.count_nonzero(boards.cells, axis=1)) >= 0).all()


@pytest.mark.parametrize("game", oracle.GAMES)
def test_random_positions_are_unfinished_and_repeat(game):
    plies = np.arange(40) % len(Position(game).cells) * 2 // 3
    boards = Boards.random(game, 40, plies=plies, seed=1)
    assert np.array_equal(np.count_nonzero(boards.cells, axis=1), plies)
    assert_same(boards, [oracle.parse(str(position)) for position in boards])
    assert (boards.outcome == UNKNOWN).all()
    assert list(boards) == list(Boards.random(game, 40, plies, np.int64(1)))
    assert list(boards) != list(Boards.random(game, 40, plies, 2))


@pytest.mark.parametrize("game", oracle.GAMES)
def test_every_way_in_gives_the_same_boards(game):
    boards = whole_games(game, 2)
    positions = list(boards)
    for same in (
        Boards.of(positions),
        Boards.of(np.array([str(position) for position in positions])),
        Boards.of([boards[:3], boards[3:]]),
        Boards.of(boards, game),
        pickle.loads(pickle.dumps(boards)),
        copy.deepcopy(boards),
    ):
        assert (same.game, list(same)) == (game, positions)
    early = Boards.random(game, 20, plies=5, seed=1)
    for cells in (early.cells, early.cells.astype(float), [each.tolist() for each in early]):
        assert list(Boards.of(cells, game, early.to_move, early.board)) == list(early)


def test_keywords_complete_strings():
    boards = Boards.of(["X...O....", "........."], to_move=["O", "X"])
    assert boards.to_move.tolist() == [-1, 1]
    assert Boards.of(["." * 27], "floors").game == "floors"


def test_picking_and_restarting_rows():
    boards = Boards("classic", 4).play([0, 1, 2, 3])
    positions, empty = list(boards), Position("classic")
    assert boards[-1] == boards[np.int8(3)] == empty.play(3)
    assert list(boards[::-2]) == list(boards[[3, 1]]) == [positions[3], positions[1]]
    assert list(boards[boards.cells[:, 2] == 1]) == [positions[2]]
    assert list(boards.restarted([0, 2])) == [empty, positions[1], empty, positions[3]]
    assert list(boards) == positions
    for index in (4, (0, 1), [[0]], [True]):
        with pytest.raises(IndexError):
            boards[index]


def test_no_boards():
    for boards in (Boards("qubic", 0), Boards.of([], "qubic"), Boards("qubic")[[]]):
        assert boards.play([]).transformed(1).legal.shape == (0, 64)
        assert pickle.loads(pickle.dumps(boards)).game == "qubic"
        assert len(solve_many(boards)) == 0


def test_nothing_can_be_changed():
    boards = Boards("ultimate", 2)
    for name in ARRAYS:
        with pytest.raises(ValueError, match="read-only"):
            getattr(boards, name)[0] = 1
        with pytest.raises(AttributeError):
            setattr(boards, name, None)


@pytest.mark.parametrize("count", [1, 7, 5000])
def test_arrays_can_be_handed_over_without_a_copy(count):
    """PyTorch needs DLPack, and JAX an address that is a multiple of 64."""
    boards = Boards.random("ultimate", count, plies=9, seed=1)
    for name in ARRAYS:
        array = getattr(boards, name)
        assert array.flags.c_contiguous and array.ctypes.data % 64 == 0
        if np.lib.NumpyVersion(np.__version__) >= "2.1.0":  # the first to export a read-only one
            assert np.from_dlpack(array).ctypes.data == getattr(boards, name).ctypes.data


def test_a_step_takes_memory_for_its_result_only():
    boards = Boards("ultimate", 50_000)
    moves = boards.random_moves(seed=1)
    tracemalloc.start()
    after = boards.play(moves)
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1.05 * kept and kept < 100 * len(after)


def test_stored_boards_open():
    stored = pickle.loads((SAMPLES / "boards-v1.pickle").read_bytes())
    assert list(stored) == [Position("ultimate").play(*moves) for moves in ([], ["5-3", "3-1"])]
    with pytest.raises(InputError, match="format 2"):
        Boards.__new__(Boards).__setstate__((2, "classic", b""))


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ([1, 4, 4], "row 1: .*taken"),
        ([9, 0, 0], "row 0: cell 9 does not exist"),
        ([0, -2, 0], "row 1: cell -2"),
        ([0, 256, -1], "row 1: cell 256"),
        (np.array([2**64 - 1, 0, 0], np.uint64), "row 0: cell"),
        ([0, 0, 8], "row 2: .*over"),
        ([0, 0], "there are 3 boards"),
        ([0.0, 0.0, 0.5], "integers"),
        (["A1", "A1", "A1"], "integers"),
        ([True, True, False], "integers"),
    ],
)
def test_an_illegal_move_names_its_row(moves, message):
    with pytest.raises(MoveError, match=message):
        Boards.of(["classic", "....X....", "XXX/OO./..."]).play(moves)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Boards("ultimate").play(40).play(80), MoveError, "row 0: .*board 5"),
        (lambda: Boards("classic", -1), InputError, "count"),
        (lambda: Boards("chess"), PositionError, "chess"),
        (lambda: Boards.all("cube"), InputError, "16 cells"),
        (lambda: Boards.random("classic", 1, 9), InputError, "plies must be 0 to 8"),
        (lambda: Boards.random("cube", 1, 26), InputError, "ask for fewer"),
        (lambda: Boards.random("classic", 1, 1, seed=-1), InputError, "seed"),
        (lambda: Boards("classic").transformed(8), InputError, "0 to 7"),
        (lambda: Boards("classic").transformed(-1), InputError, "0 to 7"),
        (lambda: Boards.of("classic"), PositionError, "single position"),
        (lambda: Boards.of(["classic", "XX......."]), PositionError, "row 1: X has 2"),
        (lambda: Boards.of(["classic", None]), PositionError, "row 1"),
        (lambda: Boards.of([[0] * 9, [1, 1] + [0] * 7]), PositionError, "row 1: X has 2"),
        (lambda: Boards.of(["cube", "floors"]), PositionError, "row 1 is of floors"),
        (lambda: Boards.of([Boards("cube"), Boards("floors")]), PositionError, "of floors"),
        (lambda: solve_many(Boards("cube"), "floors"), PositionError, "of cube"),
        (lambda: solve_many(Boards("cube"), to_move="O"), PositionError, "their own"),
    ],
)
def test_refusals(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_boards_take_the_flags_for_reading():
    coded = solver.Boards.of([[0, 2, 2, 2, 1, 2, 2, 2, 2]], marks="X=0,O=1,.=2")
    assert list(coded) == [solver.Position("X../.O./...")]
    played = solver.Position("ultimate").play("5-3", "3-4")
    along_rows = "".join("".join(row) for row in played.tolist())
    for rows in ([along_rows], [list(along_rows)]):
        assert list(solver.Boards.of(rows, board=3, order="rows")) == [played]
