"""Positions as people write them: each is read right, or refused with its cause."""

import json
import pprint
from pathlib import Path

import numpy as np
import oracle
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import solver
from solver import Position, PositionError

SPELLINGS = [
    json.loads(line)
    for line in (Path(__file__).parent / "data/spellings.jsonl").read_text("utf-8").splitlines()
]
# A phrase of our message for each refusal in that file.
CAUSES = {
    "8 cells fit no game": "8 cells fit no game",
    "unknown character Z at cell 3": "unknown character 'Z' at cell 3",
    "X has two marks more than O": "X has 2 marks more than O",
    "both players have a line": "both players have a line",
    "O moved after X had won": "O moved after X had won",
    "the side does not fit the counts": "X cannot be to move",
    "unknown game; lists the games": "unknown game 'chess'; the games are classic, cube",
    "27 cells given, qubic has 64": "27 cells given, but qubic has 64",
    "ultimate needs the board to play in, or -": "ultimate needs the board to play in",
    "board 10 does not exist": "board '10' does not exist",
    "empty input": "the input is empty",
    "X has two lines that no single move made": "X has lines that no single last move made",
    "both players have a line on board 2": "both players have a line on board 2",
}
UNEVEN = Position("XO...X...")  # no symmetry, so a transposed reading would show
ULTIMATE = Position("ultimate").play("5-3", "3-6")


@pytest.mark.parametrize("case", SPELLINGS, ids=lambda case: case.get("form") or case["refused"])
def test_collected_spellings(case):
    if "position" in case:
        assert str(Position(case["input"])) == case["position"]
    else:
        with pytest.raises(PositionError, match=CAUSES[case["refused"]]):
            Position(case["input"])


@pytest.mark.parametrize(
    "source",
    [
        "  XO...X...\n",
        "'XO...X...'",
        "XO…X…",
        "CLASSIC: xo./..x/... : o",
        "classic XO...X...",
        "XO...X... o",
        "XO./..X/.../",
        "XO /  X/   ",
        "X O . . . X . . .",
        "X O . / . . X / . . .",
        "X,O,,,,X,,,",
        "X;O;.;.;.;X;.;.;.",
        "X\tO\t\t\t\tX\t\t\t",
        '"X","O","","","","X","","",""',
        "XO.|..X|...",
        "XO.,..X,...",
        "1 -1 0 0 0 1 0 0 0",
        "1,2,0,0,0,1,0,0,0",
        "[[ 1 -1  0]\n [ 0  0  1]\n [ 0  0  0]]",
        "[[ 1. -1.  0.]\n [ 0.  0.  1.]\n [ 0.  0.  0.]]",
        "(('X', 'O', None), (None, None, 'X'), (None, None, None))",
        '["XO.", "..X", "..."]:O',
        "XO-\n--X\n---",
        "XO\n  X\n   ",
        "XO \n  X\n   \n",
        "X,O,\r\n,,X\r\n,,\r\n",
        "1 -1 0\n0 0 1\n0 0 0",
        "X|O|-\n-----\n-|-|X\n-----\n-|-|-",
        " X | O |\n---|---|---\n   |   | X\n---|---|---\n   |   |",
        "+---+---+---+\n| X | O |   |\n+---+---+---+\n|   |   | X |\n+---+---+---+\n|   |   |   |",
        "┌─┬─┬─┐\n│X│O│ │\n├─┼─┼─┤\n│ │ │X│\n├─┼─┼─┤\n│ │ │ │\n└─┴─┴─┘",
        "---------\n| X O   |\n|     X |\n|       |\n---------",
        "|XO |\n|  X|\n|   |",
        "  a b c\n1 X O .\n2 . . X\n3 . . .",
        ["XO.", "..X", "..."],
        ["X", "O", 0, 0, 0, "X", 0, 0, 0],
        [1, 2, None, None, None, 1, None, None, None],
        np.array([[1, -1, 0], [0, 0, 1], [0, 0, 0]], dtype=np.float32),
        [np.array([1, 2, 0]), np.array([0, 0, 1]), np.zeros(3, np.int8)],
        np.array(list("XO...X...")),
        np.array(list("XO...X..."), dtype="S1"),
    ],
    ids=ascii,
)
def test_other_spellings(source):
    assert Position(source) == UNEVEN


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("   ", "empty"),
        ("tictactoe", "unknown game"),
        ("XO/...X/...", "differ in length"),
        ("X . . . O . . . X O", "10 cells"),
        ("X000O000X", "0 could be O or an empty cell"),
        ("1...0...1", "0 could be O or an empty cell"),
        ("X...1....", "mix letters and numbers"),
        ("X...O....:Z", "side to move must be X or O"),
        ("X...O....:X:5", "classic has no board"),
        ("X...O....:X:-:-", "too many colons"),
        ("X..\n.O\n...", "3 rows of 2 to 3 cells"),
        ("X.. ... ...\n... .O. ...\n... ... ...", "could be a floor, or a row"),
        ("[1, 0, 0", "not closed"),
        ("[" * 5000 + "]" * 5000, "nested"),
        ("." * (64 * 1024 + 1), "64 KiB"),
        ("X\x1b.......", r"unknown character '\\x1b' at cell 2"),
        ([[1, 0, 0], [0, 0], [0, 0, 0, 0]], "rows differ in length"),
        ([3] + [0] * 8, "unknown character '3' at cell 1"),
        ([0.5] + [0] * 8, "unknown value '0.5' at cell 1"),
        ([True] + [False] * 8, "unknown value 'True'"),
        ([float("nan")] + [0] * 8, "unknown value 'nan'"),
        ([1, 2, -1, 1, 0, 0, 0, 0, 0], "2 and -1 cannot both be O"),
        ([["X  ", " O ", "   "], ["   "] * 3, ["   "] * 3], "padded cell, or a row"),
        ("|X      |\n|X  O  O|\n|       |\n|       |", "rows"),
        ([], "0 cells"),
        (np.zeros((3, 3, 3, 3)), "nested"),
        (np.zeros((8, 8)), r"shape \(8, 8\)"),
        (np.broadcast_to(0, (10**6, 10**6)), "fit no game"),
        (None, "text, a list or an array"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_refusals_name_their_cause(source, cause):
    with pytest.raises(PositionError, match=cause):
        Position(source)


@pytest.mark.parametrize(
    ("source", "keywords", "cause"),
    [
        ("cube", {"game": "floors"}, "of cube, not of floors"),
        (Position("cube"), {"game": "floors"}, "of cube, not of floors"),
        ("X...O....:X", {"to_move": "O"}, "has X to move"),
        ("classic", {"to_move": 0}, "must be X or O"),
        (str(ULTIMATE), {"board": 2}, "another board"),
        (ULTIMATE.tolist(), {"board": 9}, "board 9 does not exist"),
        (ULTIMATE.tolist(), {}, "needs the board"),
    ],
)
def test_keywords_must_fit(source, keywords, cause):
    with pytest.raises(PositionError, match=cause):
        Position(source, **keywords)


def test_integers_count_from_zero_and_text_from_one():
    flat = ULTIMATE.cells
    assert Position(flat, board=5) == Position(flat, board=np.int8(5)) == ULTIMATE
    assert Position(flat, board="6") == ULTIMATE
    assert (
        Position(["."] * 81, board=-1) == Position(["."] * 81, board=None) == Position("ultimate")
    )


def test_ultimate_arrays_are_as_drawn():
    rows = ULTIMATE.tolist()
    assert (rows[3][5], rows[1][8]) == ("X", "O")


@pytest.mark.parametrize("game", solver.GAMES)
def test_everything_that_we_write_is_read_back(game):
    for seed in range(3):
        for board in oracle.random_game(game, seed):
            if "=" in str(board):
                break  # only the canonical string can say whose line came first
            position = Position(str(board))
            rest = {"game": game, "to_move": position.to_move}
            forced = -1 if position.forced_board is None else position.forced_board
            assert Position(position.tolist(), **rest, board=position.forced_board) == position
            for source in (
                position.cells,
                json.dumps(position.tolist()),
                pprint.pformat(position.tolist()),
                str(position).lower(),
                solver.draw(position),
                solver.draw(position, o_mark="0"),
            ):
                assert Position(source, **rest, board=forced) == position, source


PIECES = [*"XO.xo012-_b /,;:|+@[]()'\"\n\r\t", "-1", "...", "X..", "null", "A ", *solver.GAMES]
NESTED = st.recursive(
    st.none()
    | st.integers(-2, 3)
    | st.floats()
    | st.text("XO. ", max_size=4)
    | st.binary(max_size=2),
    lambda inner: st.lists(inner, max_size=9),
)


@settings(max_examples=400)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | NESTED)
@example("game" + "\U00010756" * 9)
def test_any_input_is_read_or_refused_in_one_line(source):
    check_read_or_refused(source)


@settings(max_examples=1000)
@given(
    st.sampled_from(SPELLINGS),
    st.integers(0, 150),
    st.integers(0, 2),
    st.sampled_from(PIECES) | st.text(max_size=1),
)
def test_mistyped_spellings_are_read_or_refused_in_one_line(case, place, cut, piece):
    text = case["input"]
    place %= len(text) + 1
    check_read_or_refused(text[:place] + piece + text[place + cut :])


def check_read_or_refused(source):
    try:
        position = Position(source)
    except PositionError as error:
        assert str(error).isprintable() and 0 < len(str(error)) < 200
    else:
        assert Position(str(position)) == position
