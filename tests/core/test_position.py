"""Position and Move, with the rules held against the oracle."""

import copy
import pickle
from itertools import product

import numpy as np
import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solver
from solver import Move, MoveError, Position, PositionError

each_game = pytest.mark.parametrize("game", solver.GAMES)


def check_same(position, board):
    assert str(position) == str(board)
    assert position == Position(str(board))
    assert position.cells == tuple(board.cells)
    assert position.to_move == board.to_move
    assert position.outcome == board.outcome()
    assert position.forced_board == board.forced
    assert position.boards == board.boards()
    assert position.legal_moves == tuple(board.moves())
    assert list(map(str, position.legal_moves)) == list(map(board.name, board.moves()))
    last_mover = "X" if position.to_move == "O" else "O"
    assert {position.cells[cell] for cell in position.winning_cells} <= {last_mover}


def test_classic_accepts_exactly_the_positions_that_can_arise():
    accepted = set()
    for to_move, *cells in product("XO", *[".XO"] * 9):
        board = oracle.Board("classic", "".join(cells), to_move)
        try:
            position = Position(str(board))
        except PositionError:
            continue
        check_same(position, board)
        accepted.add(board)
    assert accepted == set(oracle.classic_boards())


@each_game
@settings(max_examples=25)
@given(starter=st.sampled_from("XO"), rng=st.randoms(use_true_random=True))
def test_rules_follow_the_oracle_through_a_game(game, starter, rng):
    board, position = oracle.start(game, starter), Position(game, to_move=starter)
    while moves := board.moves():
        check_same(position, board)
        if len(board.open_cells()) < 20:
            for side in "XO":
                assert list(position.immediate_wins(side)) == board.immediate_wins(side)
        cell = rng.choice(moves)
        board, position = board.play(cell), position.play(board.name(cell))
    check_same(position, board)


@pytest.mark.parametrize("game", ["classic", "cube", "qubic"])
def test_lines(game):
    position = Position(game)
    assert sorted(map(sorted, position.lines)) == list(map(list, oracle.lines_of(position.cells)))


def test_winning_cells_cover_both_lines_of_a_last_move():
    assert Position("XXX/XOO/XOO").winning_cells == (0, 1, 2, 3, 6)


@each_game
def test_positions_and_moves_are_values(game):
    position = Position(game).play(4)
    for value in (position, position.legal_moves[0]):
        for twin in (pickle.loads(pickle.dumps(value)), copy.deepcopy(value), eval(repr(value))):
            assert (twin, hash(twin), str(twin)) == (value, hash(value), str(value))
    assert position != Position(game) and position != str(position)
    with pytest.raises(AttributeError):
        position.to_move = "X"


def test_a_move_stands_in_for_its_cell():
    corner, centre = Move("classic", 0), Move("classic", 4)
    assert corner and corner == 0 and {4: "centre"}[centre] == "centre"
    assert (int(centre), centre.cell, "abcdefghi"[centre], np.arange(9)[centre]) == (4, 4, "e", 4)
    assert f"{centre} {centre:>3} {centre:d}" == "B2  B2 4"
    assert [Move(game, 7).coords for game in ("classic", "qubic", "ultimate")] == [
        (2, 1),
        (0, 1, 3),
        (0, 7),
    ]


@pytest.mark.parametrize(
    ("game", "cell", "spellings"),
    [
        ("classic", 5, ["B3", "b3", "2 3", "2,3", " (2, 3) ", "23", "B 3", (1, 2), np.int8(5)]),
        ("floors", 5, ["1B3", "1b3", "1 2 3", "1,2,3", "1 b 3", [0, 1, 2]]),
        ("qubic", 61, ["4D2", "4 4 2"]),
        ("ultimate", 38, ["5-3", "5 3", "ec", "EC", "5,3", (4, 2), Move("ultimate-count", 38)]),
    ],
)
def test_move_spellings(game, cell, spellings):
    assert {repr(Position(game).move(each)) for each in spellings} == {f"Move({game!r}, {cell})"}


CLOSED = (
    "ultimate:OOO....../X......../X......../........./X......../"
    + "........./" * 3
    + ".........:X:-"
)


@pytest.mark.parametrize(
    ("position", "move", "cause"),
    [
        ("classic", "", "empty"),
        ("classic", "5", "cannot read"),
        ("classic", "-1 2", "cannot read"),
        ("classic", "D1", "row D does not exist"),
        ("classic", "2 10", "column 10 does not exist"),
        ("classic", "2B", "column in '2B' must be a number"),
        ("cube", "B2", "floor, then the row"),
        ("cube", "0A1", "floor 0 does not exist"),
        ("classic", -1, "cell -1 does not exist"),
        ("classic", 9, "cell 9 does not exist"),
        ("classic", (3, 0), "row 0-2 and column 0-2"),
        ("classic", True, "not True"),
        ("classic", 4.0, "not 4.0"),
        ("classic", Move("cube", 4), "a move of cube"),
        ("X...O....", "B2", "taken by O"),
        ("XXXOO....", "C1", "the game is over, X has won"),
        (Position("ultimate").play("5-3"), "4-1", "must be in board 3"),
        (CLOSED, "1-5", "board 1 is closed"),
    ],
)
def test_bad_moves_name_their_cause(position, move, cause):
    with pytest.raises(MoveError, match=cause):
        Position(position).play(move)


@settings(max_examples=300)
@given(st.sampled_from(solver.GAMES), st.text() | st.text("0123459ABDaez ,-", max_size=6))
def test_any_text_is_a_legal_move_or_a_move_error(game, text):
    position = Position(game)
    try:
        assert position.move(text) in position.legal_moves
    except MoveError as error:
        assert str(error).isprintable()


def test_a_move_is_made_from_a_number_only():
    with pytest.raises(solver.MoveError, match="a cell is a number"):
        solver.Move("classic", "B2")


def test_lines_that_won_or_were_made():
    assert Position("XXX/XOO/XOO").winning_lines == ((0, 1, 2), (0, 3, 6))
    floors = Position("floors").play("1A1", "2A1", "1A2", "2B3", "1A3")
    assert (floors.winning_lines, floors.made_lines) == ((), ((0, 1, 2),))
    moves = "1-4 4-1 1-5 5-1 1-6 6-2 2-4 4-2 2-5 5-2 2-6 6-3 3-7 7-3 3-8 8-3 3-9"
    assert Position("ultimate").play(*moves.split()).winning_board_lines == ((0, 1, 2),)
