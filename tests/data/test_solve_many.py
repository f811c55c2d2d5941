import itertools
import random
import threading
import tracemalloc

import numpy as np
import pytest

import solver
import solver.rl
from solver import UNKNOWN, Boards, Position, PositionError, solve_many

NUMBERS = {".": 0, "X": 1, "O": -1}
VALUES = {"win": 1, "draw": 0, "loss": -1, None: UNKNOWN}
X_WINS_AT_5 = [1, -1, 0, 1, 1, 0, -1, -1, 0]


def row(position):
    return [NUMBERS[mark] for mark in position.cells]


def near_the_end(game, count):
    """The last positions of seeded random games, the finished ones included."""
    rng = random.Random(game)
    for _ in range(count):
        played = [Position(game)]
        while played[-1].legal_moves:
            played.append(played[-1].play(rng.choice(played[-1].legal_moves)))
        yield from played[-2:] if game == "qubic" else played[-5:]


# Late in ultimate-open, cells alone do not say who owns each board.
# A random game of misere in three dimensions ends long before a search can reach its end.
LEFT_OUT = ("ultimate-open", "cube-misere", "qubic-misere")
BY_CELLS = [game for game in solver.GAMES if game not in LEFT_OUT]
BY_CELLS += ["4x5k4", "2x6k3-misere", "3x4k3-exact"]


@pytest.mark.parametrize("game", BY_CELLS)
def test_agrees_with_solve(game):
    positions = list(near_the_end(game, 4))
    sides, boards = [p.to_move for p in positions], [p.forced_board for p in positions]
    answers = solve_many([row(p) for p in positions], game, sides, boards, distance=True)
    assert answers.proven.all() and answers.valid.all() and answers.move_values is None
    for at, position in enumerate(positions):
        result = solver.solve(position, distance=True)
        assert answers.value[at] == VALUES[result.value]
        assert answers.distance[at] == (-1 if result.distance is None else result.distance)
        if position.outcome:
            assert answers.best_move[at] == -1
        else:
            after = solver.solve(position.play(int(answers.best_move[at])))
            assert VALUES[after.value] == -answers.value[at]


@pytest.mark.parametrize("game", BY_CELLS)
def test_the_games_own_shape_is_read_as_tolist_writes_it(game):
    positions = [p for p in near_the_end(game, 2) if not p.outcome]
    options = {"board": [p.forced_board for p in positions], "all_moves": True, "nodes": 20_000}
    flat = solve_many([row(p) for p in positions], game, **options)
    shaped = solve_many([p.tolist() for p in positions], game, **options)
    assert np.array_equal(flat.move_values, shaped.move_values)
    assert np.array_equal(flat.best_move, shaped.best_move)
    for position, values in zip(positions, flat.move_values, strict=True):
        assert set(np.flatnonzero(values != UNKNOWN)) <= set(position.legal_moves)


@pytest.mark.parametrize("book", [True, False])
def test_every_classic_grid(book):
    grids = np.array(list(itertools.product((0, 1, 2), repeat=9)), np.int8)
    table = solver.Table.compute()
    valid = 0
    for side in "XO":
        answers = solve_many(grids, to_move=side, errors="mark", book=book)
        valid += answers.valid.sum()
        assert (answers.value[~answers.valid] == UNKNOWN).all()
        assert (answers.best_move[~answers.valid] == -1).all()
        expected = [table[Position(grid, to_move=side)].value for grid in grids[answers.valid]]
        assert answers.value[answers.valid].tolist() == [VALUES[value] for value in expected]
    assert valid == 2 * 5478


def test_move_values():
    answers = solve_many([[1, 0, 0, 0, 0, 0, 0, 0, 0]], all_moves=True)
    assert answers.move_values.tolist() == [[UNKNOWN, -1, -1, -1, 0, -1, -1, -1, -1]]


@pytest.mark.parametrize("dtype", ["i1", "i2", ">i4", "i8", ">i8", "u1", "u8", "f2", "f8", object])
def test_any_kind_of_number(dtype):
    board = [2 if mark < 0 else mark for mark in X_WINS_AT_5]
    answers = solve_many(np.array([board], dtype))
    assert (answers.value[0], answers.distance[0], answers.best_move[0]) == (1, 1, 5)


def test_any_layout_in_memory():
    boards = np.array([X_WINS_AT_5, [0] * 9] * 2, np.int8)
    unaligned = np.frombuffer(b"\0" + boards.astype(np.int64).tobytes(), np.int64, offset=1)
    for same in (np.asfortranarray(boards), boards.repeat(2, axis=1)[:, ::2], unaligned):
        assert solve_many(same.reshape(4, 9)).value.tolist() == [1, 0, 1, 0]


@pytest.mark.parametrize(
    ("dtype", "item"),
    [
        *(("i1", 3), ("i1", -2), ("i1", -128), ("u1", 255), ("i2", 257), ("i8", 256)),
        *(("i8", 2**32 + 1), ("u8", 2**64 - 1), ("f8", 0.5), ("f8", 1.5), ("f4", np.nan)),
        ("f8", np.inf),
    ],
)
def test_a_number_that_a_cast_would_make_a_mark_is_refused(dtype, item):
    boards = np.zeros((70, 9), dtype)
    boards[33, 4] = item
    with pytest.raises(PositionError, match="row 33: cell 4 holds"):
        solve_many(boards)
    assert np.flatnonzero(~solve_many(boards, errors="mark").valid).tolist() == [33]


@pytest.mark.parametrize("dtype", [np.int8, np.int64])
def test_the_kernels_own_types_are_not_copied(dtype):
    boards = np.zeros((200_000, 3, 3), dtype)
    solve_many(boards[:1])
    tracemalloc.start()
    solve_many(boards)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 4.5 * len(boards)  # the four bytes of each answer


def test_the_side_to_move_for_all_rows_or_each():
    both_threaten = [[1, 1, 0, -1, -1, 0, 0, 0, 0]] * 2
    assert solve_many(both_threaten, to_move="O").best_move.tolist() == [5, 5]
    for sides in (["X", "o"], [1, -1], np.array([1.0, 2.0]), [None, "O"]):
        assert solve_many(both_threaten, to_move=sides).best_move.tolist() == [2, 5]
    assert solve_many(both_threaten, to_move=[257, 1], errors="mark").valid.tolist() == [0, 1]


def test_limits_hold_for_each_row():
    opened = row(Position("ultimate").play("5-5"))
    answers = solve_many([opened] * 2, board=4, nodes=200, book=False)
    assert answers.value.tolist() == [UNKNOWN] * 2 and not answers.proven.any()
    assert answers.best_move[0] == answers.best_move[1] and answers.best_move[0] // 9 == 4


@pytest.mark.parametrize("book", [True, False])
@pytest.mark.parametrize("game", solver.GAMES)
def test_scores_and_moves_agree_with_solve(game, book):
    boards = Boards.of([*near_the_end(game, 1), *Boards.random(game, 2, plies=3, seed=1)])
    options = {"nodes": 3000, "all_moves": True, "book": book}
    answers = solve_many(boards, **options)
    assert np.array_equal(answers.legal, boards.legal)
    assert np.array_equal(np.isnan(answers.move_scores), ~boards.legal)
    assert (answers.move_distances[~boards.legal] == -1).all()
    assert (np.abs(answers.score[~answers.proven]) < 1).all()
    for at, position in enumerate(boards):
        result = solver.solve(position, **options)
        assert answers.value[at] == VALUES[result.value]
        assert answers.score[at] == pytest.approx(result.score)
        for each in result.moves:
            assert answers.move_values[at, each.move] == VALUES[each.value]
            assert answers.move_distances[at, each.move] == (each.distance or -1)
            assert answers.move_scores[at, each.move] == pytest.approx(each.score)


@pytest.mark.parametrize("book", [True, False])
def test_a_bad_row_has_no_score_and_no_moves(book):
    answers = solve_many([X_WINS_AT_5, [1] * 9], errors="mark", all_moves=True, book=book)
    assert answers.score.dtype == np.float32
    assert answers.score[0] == 1 and np.isnan(answers.score[1])
    assert answers.legal.sum(axis=1).tolist() == [3, 0]


def test_threads_share_out_the_rows_and_change_no_answer():
    boards = Boards.random("ultimate", 60, plies=np.arange(60), seed=1)
    one, three = (solve_many(boards, nodes=500, threads=threads) for threads in (1, 3))
    assert one.proven.any() and not one.proven.all()
    for name in ("value", "best_move", "score"):
        assert np.array_equal(getattr(one, name), getattr(three, name))
    assert solve_many(boards[-1:], threads=3).proven.all()


def test_progress_counts_rows_and_its_error_ends_the_work():
    seen = []
    solve_many(Boards("ultimate", 4), time=0.1, progress=lambda *counts: seen.append(counts))
    assert len(seen) > 1 and seen == sorted(seen) and seen[-1] == (4, 4)

    def interrupt(done, total):
        raise KeyboardInterrupt

    before = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        solve_many(Boards("ultimate", 4), time=float("inf"), threads=2, progress=interrupt)
    assert threading.active_count() == before


@pytest.mark.parametrize(("progress", "shown"), [(True, True), (None, False)])
def test_a_bar_is_shown_off_a_terminal_only_if_asked(capsys, monkeypatch, progress, shown):
    monkeypatch.setattr("solver._arrays.progress._QUIET_SECONDS", 0)
    solve_many(Boards("ultimate", 3), time=0.1, progress=progress)
    assert ("/3 " in capsys.readouterr().err) == shown


def test_a_bad_row_is_refused_before_the_others_are_searched():
    with pytest.raises(PositionError, match="row 1"):
        solve_many([[0] * 81, [1] * 81], time=float("inf"))


class Missing:
    """Like pandas' NA."""

    __hash__ = object.__hash__

    def __eq__(self, other):
        return self

    def __bool__(self):
        raise TypeError("boolean value of NA is ambiguous")

    def __repr__(self):
        return "<NA>"


def test_a_missing_item_makes_its_row_bad():
    boards = np.zeros((2, 9), object)
    with pytest.raises(PositionError, match="row 1: to_move"):
        solve_many(boards, to_move=["X", Missing()])
    boards[1, 4] = Missing()
    with pytest.raises(PositionError, match="row 1: cell 4 holds <NA>"):
        solve_many(boards)
    masked = np.ma.masked_equal([[0] * 9, [1] + [0] * 8], 1)
    for each in (boards, masked):
        assert solve_many(each, errors="mark").valid.tolist() == [True, False]


@pytest.mark.parametrize("game", [None, "classic"])
@pytest.mark.parametrize("shape", [(1, 3, 3, 3), (1, 27)])
@pytest.mark.parametrize("dtype", [bool, np.int8, np.float32])
def test_one_hot_planes_are_sent_to_rl(game, shape, dtype):
    planes = solver.rl.to_openspiel(Position("X...O....")).reshape(shape).astype(dtype)
    with pytest.raises(PositionError, match=r"solver\.rl"):
        solve_many(planes, game)


def test_no_boards():
    assert len(solve_many([])) == 0
    assert solve_many(np.empty((0, 64)), all_moves=True).move_values.shape == (0, 64)


@pytest.mark.parametrize(
    ("boards", "options", "message"),
    [
        ([[0] * 9, [1, 1] + [0] * 7], {}, "row 1: X has 2 marks more"),
        ([[1] + [0] * 80], {}, "row 0: .*board"),
        ([[1] + [0] * 80], {"board": [9]}, "row 0: board is not"),
        ([[0] * 9], {"to_move": [0]}, "row 0: to_move"),
        ([[0] * 9], {"to_move": 0}, "to_move must be"),
        ([[0] * 9], {"to_move": ["X", "O"]}, "but there are 1 boards"),
        ([[0] * 9], {"board": 4}, "classic has no board"),
        ([[0] * 9], {"game": "qubic"}, "64 cells"),
        ([[0] * 9], {"game": "chess"}, "chess"),
        ([[0] * 9], {"game": "X........"}, "game"),
        ([[0] * 9], {"errors": "ignore"}, "errors must be"),
        ([[0] * 9], {"time": -1}, "time"),
        ([[0] * 9], {"progress": "yes"}, "progress"),
        ([0] * 9, {}, "single board"),
        (["X........"], {}, "Boards.of"),
        (np.zeros((9, 9)), {"game": "ultimate"}, "single board"),
        ([[0] * 9, [0] * 8], {}, "differ in size"),
        (np.zeros((1, 9), bool), {}, "not bool"),
    ],
)
def test_refusals(boards, options, message):
    with pytest.raises(ValueError, match=message):
        solve_many(boards, **options)


def test_order_and_marks():
    position = Position("ultimate").play("9-4", "4-1", "1-6", "6-8", "8-9")
    by_rows = [["XO.".index(mark) for row in position.tolist() for mark in row]]
    keywords = {"board": 8, "marks": "X=0,O=1,.=2", "nodes": 100}
    with pytest.raises(PositionError, match=r"row 0: .* order="):
        solve_many(by_rows, **keywords)
    assert not solve_many(by_rows, errors="mark", **keywords).valid[0]
    found = solve_many(by_rows, to_move=1, order="rows", **keywords)
    assert found.best_move[0] == solver.solve(position, nodes=100).best_move
