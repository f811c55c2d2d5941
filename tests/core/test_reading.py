"""Order, marks and notation: a position comes back as it was meant, or is refused."""

import copy
import json
import random
from contextlib import suppress

import numpy as np
import pytest

import solver
from solver import MoveError, Position, PositionError
from solver._games import AS_DRAWN, BY_SIZE, game_named
from solver._notation.arrays import misordered, respelled, respelled_sides
from solver._notation.moves import play_list
from solver._notation.text import read_text

pytestmark = pytest.mark.filterwarnings("error")

USUAL = ["XO.", "xo_", "XO-", "xob", "XOE", ("X", "O", "EMPTY"), "120", ("1", "-1", "0")]
USUAL += [("+1", "-1", "0"), tuple(f"{n:.18e}" for n in (1, -1, 0))]
OTHER = ["012", "021", "01.", ("0", "1", "-1"), "210", "OX.", "BW.", "XO#", ("red", "blue", "no")]
REAL_GAME = "9-4 4-1 1-6 6-8 8-9 9-8 8-4 4-5 5-3"
ULTIMATE = Position("ultimate").play(*REAL_GAME.split())
BY_ROWS = "".join(ULTIMATE.cells[cell] for cell in AS_DRAWN)


def random_position(game, rng):
    position = Position(game)
    for _ in range(rng.randrange(len(position.cells))):
        if not position.outcome:
            position = position.play(rng.choice(position.legal_moves))
    return position


def groups(items, size):
    return [items[at : at + size] for at in range(0, len(items), size)]


def forms(signs, width):
    """The same signs as one line, with their rows marked, and as pictures and lists."""
    rows = groups(signs, width)
    for gap in (" ", ",", "\t", *([""] if max(map(len, signs)) == 1 else [])):
        yield gap.join(signs)
        if width > 1:
            yield "/".join(gap.join(row) for row in rows)
            yield "\r\n".join(gap.join(row) for row in rows)
    if 1 < width < len(signs):
        yield f"\n{'+'.join(['---'] * width)}\n".join(" | ".join(row) for row in rows)
    yield signs
    yield json.dumps(signs)


@pytest.mark.parametrize("game", solver.GAMES)
def test_every_form_order_and_coding_comes_back_the_same(game):
    rng = random.Random(game)
    for coding in (USUAL + OTHER) * 2:
        while "=" in str(position := random_position(game, rng)):
            pass  # only the canonical string can say whose line came first
        keywords = {"game": game, "to_move": position.to_move}
        if coding in OTHER:
            keywords["marks"] = "X={},O={},.={}".format(*coding)
        if position.boards:
            keywords["board"] = -1 if position.forced_board is None else position.forced_board
        signs = [coding["XO.".index(mark)] for mark in position.cells]
        orders = {None: signs}
        if position.boards:
            orders = {"boards": signs, "rows": [signs[cell] for cell in AS_DRAWN]}
        for order, ordered in orders.items():
            for source in forms(ordered, position.shape[-1]):
                if order == "boards" and "---+" in source:
                    continue  # a ruled picture is as drawn
                assert Position(source, order=order, **keywords) == position, source
                if position._game in BY_SIZE.values():
                    with suppress(PositionError):  # nor does the number of cells mislead
                        assert (
                            Position(source, order=order, **keywords | {"game": None}) == position
                        )


def test_without_a_flag_the_other_order_is_caught_once_a_game_is_under_way():
    rng, wrong, count = random.Random(1), 0, 0
    while count < 300:
        position = random_position("ultimate", rng)
        if position.outcome or not 6 <= 81 - position.cells.count(".") <= 50:
            continue
        count += 1
        turn = str(position)[-4:]
        assert Position("".join(position.cells) + turn) == position
        try:
            wrong += Position("".join(position.cells[c] for c in AS_DRAWN) + turn) != position
        except PositionError as error:
            assert 'order="rows"' in str(error)
    assert wrong <= 6


def test_nine_lists_of_nine_may_be_boards():
    boards = groups(list(ULTIMATE.cells), 9)
    with pytest.raises(PositionError, match='order="boards"'):
        Position(boards, board=2)
    assert Position(boards, board=2, order="boards") == ULTIMATE
    assert Position(solver.draw(ULTIMATE), board=2, order="boards") == ULTIMATE


def test_a_position_that_fails_the_test_is_answered_with_a_warning():
    canonical = f"ultimate:{'/'.join(groups(BY_ROWS, 9))}:O:3"
    for source, keywords in [(canonical, {}), (f"{BY_ROWS}:O:3", {"order": "boards"})]:
        with pytest.warns(UserWarning, match="no game reaches this position"):
            assert str(Position(source, **keywords)) == canonical
    assert Position(canonical, order="rows") == ULTIMATE
    with pytest.raises(PositionError, match='order="boards"'):
        Position(str(ULTIMATE), order="rows")


@pytest.mark.parametrize(
    "source",
    [
        "XO345X789",
        "XO234X678",
        "X O 3\n4 5 X\n7 8 9",
        ["X", "O", 3, 4, 5, "X", 7, 8, 9],
        "XOEEEXEEE",
        "  0 1 2\n0 X O .\n1 . . X\n2 . . .",
        "1.0 -1.0 0.0\n0.0 0.0 1.0\n0.0 0.0 0.0",
        "X+O+.\n.+.+X\n.+.+.",
    ],
)
def test_more_spellings(source):
    assert Position(source) == Position("XO...X...")


def test_titles_say_how_the_floors_lie():
    cube = Position("cube").play("1A2", "2C1", "3A3")
    for text in (
        "Layer 0\n.X.\n...\n...\n\nLayer 1\n...\n...\nO..\n\nLayer 2\n..X\n...\n...",
        "Floor 1:  Floor 2:  Floor 3:\n.X. / ... / ..X\n... / ... / ...\n... / O.. / ...",
        "z=1: .X. ... ...\nz=2: ... ... O..\nz=3: ..X ... ...",
    ):
        assert Position(text) == cube
    with pytest.raises(PositionError, match="rising order"):
        Position("Floor 3\n..X\n...\n...\nFloor 2\n...\n...\nO..\nFloor 1\n.X.\n...\n...")


@pytest.mark.parametrize("between", ["/", " ", ",", ";", "|", "\n", " / "])
@pytest.mark.parametrize("gap", ["", " "])
def test_eight_rows_of_eight_are_not_qubic(between, gap):
    if between != gap:
        with pytest.raises(PositionError, match="8x8k5"):
            Position(between.join(gap.join(row) for row in groups("XO" + "." * 62, 8)))


@pytest.mark.parametrize(("rows", "columns"), [(4, 9), (9, 4), (4, 16), (16, 2), (1, 12), (8, 8)])
def test_cells_follow_the_shape_of_a_named_game(rows, columns):
    game = copy.copy(game_named("classic"))
    game.rows, game.columns, game.shape, game.size = rows, columns, (rows, columns), rows * columns
    cells = "..X" + "." * (game.size - 5) + "O."
    labelled = [f"{chr(65 + n)} {' '.join(row)}" for n, row in enumerate(groups(cells, columns))]
    heading = " ".join(str(n + 1) for n in range(columns))
    texts = [text for text in forms(list(cells), columns) if isinstance(text, str)]
    for text in (*texts, "\n".join([heading, *labelled]), json.dumps(groups(cells, columns))):
        assert read_text(text, game, None)[1] == cells, text
    if rows not in (1, columns):
        for between in "/\n":
            with pytest.raises(PositionError, match=f"{columns} rows of {rows} cells"):
                read_text(between.join(groups(cells, rows)), game, None)


@pytest.mark.parametrize("game", ["classic", "cube", "qubic", "ultimate"])
def test_what_openspiel_prints(game):
    pytest.importorskip("pyspiel")
    from solver import rl

    rng = random.Random(game)
    for _ in range(5):
        position, state = Position(game), rl.openspiel_game(game).new_initial_state()
        while not position.outcome:
            move = rng.choice(position.legal_moves)
            for action in rl.to_openspiel_actions(position, move):
                state.apply_action(action)
            position = position.play(move)
            assert Position(str(state)) == position


@pytest.mark.parametrize("marks", ["X=1", "X=1,O=1", "1,2,0", "X=1,O=2,Z=0", 7])
def test_marks_that_say_too_little(marks):
    with pytest.raises(solver.InputError, match="marks"):
        Position("100020000", marks=marks)


def test_the_side_has_the_sign_of_its_marks():
    marks = {"X": 0, "O": 1, ".": None}
    cells = [0, 1, *[None] * 7]
    assert [Position(cells, marks=marks, to_move=side).to_move for side in (0, 1)] == ["X", "O"]
    assert solver.solve("012222222:0", marks="X=0,O=1,.=2").position == Position("XO.......:X")


@pytest.mark.parametrize(
    ("moves", "notation"),
    [
        ("1. 9-4 4-1 2.1-6 6-8 3. 8-9 9-8 4. 8-4 4... 4-5 5. 5-3 *", None),
        ("se/w W/NW NW/E E/S S/SE SE/S S/W W/C C/NE", None),
        ("9 4 4 1 1 6 6 8 8 9 9 8 8 4 4 5 5 3", None),
        ("(7, 6), (3, 0), (1, 2), (5, 7), (8, 5), (8, 7), (7, 3), (4, 1), (3, 5)", "codingame"),
    ],
)
def test_lists_of_moves(moves, notation):
    assert play_list(Position("ultimate"), moves, notation) == (ULTIMATE, None)


def test_pairs_that_are_legal_in_both_notations():
    start = Position("ultimate")
    with pytest.raises(MoveError, match="--notation standard or --notation codingame"):
        play_list(start, "4 4 4 3", None)
    assert play_list(start, "4 4 4 3", "standard")[0] == start.play("4-4", "4-3")
    assert start.play("4 4", (4, 3), notation="codingame") == start.play("5-5", "5-4")
    position, warning = play_list(start, "5 3", None)
    assert position == start.play("5-3") and "--notation" in warning


@pytest.mark.parametrize("moves", ["F4", "4F", "5.3 3.1", "1. 2.", "N/Q"])
def test_moves_that_are_refused(moves):
    with pytest.raises(MoveError):
        play_list(Position("ultimate"), moves, None)


def test_many_boards_in_another_order_and_coding():
    coded = [["XO.".index(mark) for mark in BY_ROWS]]
    usual = respelled(np.array(coded), "rows", "X=0,O=1,.=2")
    assert Position(usual[0], board=2) == ULTIMATE
    assert respelled_sides([0, 1], "X=0,O=1,.=2").tolist() == [1, -1]
    rows = np.stack([usual.reshape(81), usual.reshape(81)[list(AS_DRAWN)]])
    turn = game_named("ultimate"), rows, np.int8([-1]), np.int8([2])
    assert misordered(*turn).tolist() == [True, False]
    with pytest.warns(UserWarning, match="row 0: no game reaches"):
        assert not misordered(turn[0], rows[1:], np.int8([-1]), np.int8([4])).any()
