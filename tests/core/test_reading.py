"""Order, marks, labels and names: a position comes back as it was meant, or is refused."""

import json
import pickle
import random
import time
from contextlib import suppress

import numpy as np
import pytest

import solver
from solver import Position, PositionError
from solver._games import AS_DRAWN, BY_SIZE
from solver.cli import main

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


def refusal(source, **keywords):
    with pytest.raises(PositionError) as caught:
        Position(source, **keywords)
    return caught.value


def test_cells_that_no_game_reaches_are_refused_unless_the_string_is_canonical():
    cells = "X" + "." * 8 + "O" + "." * 8 + "X" + "." * 8 + "O" + "." * 53
    canonical = f"ultimate:{'/'.join(groups(cells, 9))}:X:5"
    assert str(Position(canonical)) == str(Position(f"{canonical}\r\n")) == canonical
    for source, keywords in [
        (f"{cells}:X:5", {}),
        (f"{cells}:X:5", {"order": "boards"}),
        (canonical.lower(), {}),
        (list(cells), {"board": 4}),
        (solver.draw(canonical), {"board": 4}),
    ]:
        error = refusal(source, **keywords)
        assert (error.cause, error.detail) == ("unreachable", 0)
        assert "was sent to board 1 more often than it has played there" in str(error)
    assert "board 3" in str(refusal(ULTIMATE.cells, board=None))


def test_an_order_that_is_given_must_fit_too():
    assert refusal(f"{BY_ROWS}:O:3", order="boards").choices == ("rows",)
    assert Position(f"ultimate:{'/'.join(groups(BY_ROWS, 9))}:O:3", order="rows") == ULTIMATE
    assert refusal(str(ULTIMATE), order="rows").choices == ("boards",)


@pytest.mark.parametrize(
    "source", ["XB.......", "X,b,,,,,,,", "XBEEEEEEE", ["X", "E", *[None] * 7]]
)
def test_a_letter_beside_another_sign_for_empty_may_be_a_player(source):
    error = refusal(source)
    assert (error.cause, error.detail, error.option) == ("doubtful-sign", 1, "marks")


def test_each_face_words_the_way_out(capsys):
    error = refusal("XB.......")
    assert str(error) == f"{error.reason}; say what is meant with marks="
    assert "marks" not in error.reason
    assert main(["XB......."]) == 2
    assert capsys.readouterr().err == f"ttt-solve: {error.reason}; say what is meant with --marks\n"
    assert Position("XB.......", marks="X=X,O=B") == Position("XO.......")
    twin = pickle.loads(pickle.dumps(error))
    assert (str(twin), vars(twin)) == (str(error), vars(error))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("8×8k5", "8x8k5"),
        ("8,8,5", "8x8k5"),
        ("(4, 5, 4)", "4x5k4"),
        ("3,3,3", "classic"),
        ("4X4K3 Misère", "4x4k3-misere"),
        (" Ultimate Count ", "ultimate-count"),
        ("ultimate_open", "ultimate-open"),
    ],
)
def test_names_of_games(text, name):
    assert solver.game_named(text).name == Position(text).game == name


@pytest.mark.parametrize(
    ("text", "cause", "words"),
    [
        ("renju", "unknown-game", "unknown game 'renju'; the games are classic, "),
        ("21,21,5", "unknown-game", "1 to 20 rows"),
        ("9x9", "unclear-game", "9x9k5; for nine boards of nine, write ultimate"),
        ("4x4x4", "unclear-game", "write qubic or 4x4k4 for a flat board"),
        ("4x4x4-misere", "unclear-game", "write qubic-misere or 4x4k4-misere for a flat board"),
        ("3×3×3", "unclear-game", "write cube or floors"),
        ("4x4", "unclear-game", "write 4x4k3 or 4x4k4"),
    ],
)
def test_names_that_are_no_game(text, cause, words):
    for error in (refusal(text), refusal(f"{text}:{'.' * 64}"), refusal("." * 64, game=text)):
        assert error.cause == cause and words in str(error)


@pytest.mark.parametrize(("count", "name"), [(16, "4x4k4"), (25, "5x5k5"), (20, "4x5k4")])
def test_the_cells_of_a_flat_board_need_its_name(count, name):
    error = refusal("." * count)
    assert (error.cause, error.detail, error.option) == ("wrong-count", count, "game")
    assert name in error.reason


PICTURE = "X O .\n. . X\n. O ."


@pytest.mark.parametrize(
    ("caption", "side"),
    [
        ("My board:", "X"),
        ("=== Game 12 ===\n\nafter the second move", "X"),
        ("Turn 5 on the 3×3 board", "X"),
        ("O to move", "O"),
        ("Player O's turn:", "O"),
        ("=== Next player: o ===", "O"),
    ],
)
def test_a_caption_is_passed_over_unless_it_names_the_side(caption, side):
    assert Position(f"{caption}\n{PICTURE}") == Position(PICTURE, to_move=side)


@pytest.mark.parametrize(
    ("caption", "settled"),
    [
        ("Last move: X", {"to_move": "O"}),
        ("Player 2 to move", {"to_move": "O"}),
        ("White's turn", {"to_move": "O"}),
        ("Next: 0", {"to_move": "O"}),
        ("A misère game", {"game": "classic-misere"}),
        ("Corner of the 5x5 board", {"game": "classic"}),
    ],
)
def test_a_caption_that_may_change_the_position_is_not_passed_over(caption, settled):
    assert refusal(f"{caption}\n{PICTURE}").cause == "doubtful-caption"
    assert Position(f"{caption}\n{PICTURE}", **settled) == Position(PICTURE, **settled)


@pytest.mark.parametrize("caption", ["renju", "Gomoku board:", "My 8x8 board", "8×8k5 game"])
def test_a_caption_of_another_game_does_not_leave_64_cells_to_be_qubic(caption):
    assert refusal(f"{caption}\nX{'.' * 63}").option == "game"


def test_a_legend_in_a_caption_needs_the_marks():
    text = "Legend: X = 2, O = 1\n2 0 0\n0 0 0\n0 0 0"
    assert refusal(text).option == "marks"
    assert Position(text, marks="X=2,O=1,.=0") == Position("X........")


@pytest.mark.parametrize(
    ("cells", "side", "meant"),
    [
        ("X,O,,,,X,,,", "O", "XO...X..."),
        ("X|O| / |X|O/ | | ", "X", "XO..XO..."),
        ("X\t\t\n\tO\t\n\t\t", "X", "X...O...."),
        ("O, , , , , , , X, ", "X", "O......X."),
        ("X | O |  \n---------\n  | X |  \n---------\nX |   | O", "O", "XO..X.X.O"),
        ("  a b c\n0 ;;\n1 ;;\n2 ;;", "O", "........."),
    ],
)
def test_a_last_letter_that_could_be_a_mark_or_the_side_needs_a_colon(cells, side, meant):
    error = refusal(f"{cells} {side}")
    assert error.cause == "doubtful-sign" and "colon" in str(error)
    assert Position(f"{cells}:{side}") == Position(meant, to_move=side)


@pytest.mark.parametrize(
    "text",
    [
        "X |   |\n  | O |\n  |   | X",
        "X, , , , O, , , , X",
        "X\t\t\t\tO\t\t\t\tX",
        "X  \n O \n  X",
        "X.. .O. ..X O",
    ],
)
def test_a_last_letter_that_stands_as_the_cells_do_is_a_mark(text):
    assert Position(text) == Position("X...O...X")


def test_a_last_row_of_spaces_and_marks_may_be_short():
    assert Position("X\n O\nO  X", game="3x5k3") == Position("3x5k3:X..../.O.../O..X.:X")


@pytest.mark.parametrize(
    "text",
    [
        "  1 2 3\nA X\nB O\nC X",  # the spaces that are left could be anywhere
        "0 1 2\n1 0 0\n0 2 0\n0 0 0",  # a heading, or a board of four rows
        "0 1 0 0\n1 0 2 0\n2 0 0 0",
    ],
)
def test_labels_are_not_guessed(text):
    assert refusal(text).cause in ("bad-shape", "wrong-count", "doubtful-sign")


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
        " 012\n0XO.\n1..X\n2...",
        " 012\n0XO \n1  X\n2   ",
        "2 X O .\n1 . . X\n0 . . .\n  a b c",
        "  0 1 2\n0 1 2 0\n1 0 0 1\n2 0 0 0",
        "  a b c\n1 2 0\n0 0 1\n0 0 0",
        "A XO_\n-----\nB __X\n-----\nC ___",
        "X,O,.,\n.,.,X,\n.,.,.,",
        "X+O+.\n.+.+X\n.+.+.",
    ],
)
def test_more_spellings(source):
    assert Position(source) == Position("XO...X...")


@pytest.mark.parametrize("length", [8_000, 65_000])
@pytest.mark.parametrize("piece", [" ", "-", "+ ", "1\n", "turn !", "A .\n"])
def test_long_text_is_refused_at_once(piece, length):
    start = time.process_time()
    refusal(piece * (length // len(piece)) + "?\nA ?")
    assert time.process_time() - start < 2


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
    game = f"{rows}x{columns}k3"
    cells = "..X" + "." * (rows * columns - 5) + "O."
    labelled = [f"{chr(65 + n)} {' '.join(row)}" for n, row in enumerate(groups(cells, columns))]
    heading = " ".join(str(n + 1) for n in range(columns))
    for source in (*forms(list(cells), columns), "\n".join([heading, *labelled])):
        assert Position(source, game=game).cells == tuple(cells), source
    assert Position(groups(cells, columns), game=game).cells == tuple(cells)
    if rows not in (1, columns):
        for between in "/\n":
            error = refusal(between.join(groups(cells, rows)), game=game)
            assert f"{columns} rows of {rows} cells" in str(error)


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


def test_many_boards_in_another_order_and_coding():
    coded = [["XO.".index(mark) for mark in BY_ROWS]]
    boards = solver.Boards.of(coded, order="rows", marks="X=0,O=1,.=2", to_move=[1], board=2)
    assert boards[0] == ULTIMATE
    with pytest.raises(PositionError, match=r'row 1: no game reaches these.*order="rows"'):
        solver.Boards.of(np.array([ULTIMATE.cells, list(BY_ROWS)]), board=2)
    for order in (None, "boards"):
        with pytest.raises(PositionError, match="row 0: no game reaches this position"):
            solver.Boards.of(np.array([ULTIMATE.cells]), board=4, order=order)
