"""Lists of moves: bare numbers are read in one notation only, or refused."""

import json

import pytest

from solver import Move, MoveError, Position
from solver.cli import main

START = Position("ultimate")
GAME = "9-4 4-1 1-6 6-8 8-9 9-8 8-4 4-5 5-3"


def names(start, moves, **keywords):
    return " ".join(map(str, Position(start).read_moves(moves, **keywords)))


@pytest.mark.parametrize(
    ("moves", "keywords"),
    [
        ("1. 9-4 4-1 2.1-6 6-8 3. 8-9 9-8 4. 8-4 4... 4-5 5. 5-3 *", {}),
        ("se/w W/NW NW/E E/S S/SE SE/S S/W W/C C/NE ½-½", {}),
        ("9 4 4 1 1 6 6 8 8 9 9 8 8 4 4 5 5 3", {}),
        (json.dumps(GAME.split()), {}),
        ([75, "4 1", (0, 5), Move("ultimate", 52), *GAME.split()[4:]], {}),
        (
            "(7, 6), (3, 0), (1, 2), (5, 7), (8, 5), (8, 7), (7, 3), (4, 1), (3, 5)",
            {"notation": "codingame"},
        ),
        (
            [(7, 6), Move("ultimate", 27), "1 2", "5 7", "8 5", "8 7", "7 3", "4 1", "3 5"],
            {"notation": "codingame"},
        ),
        ("75, 27, 5, 52, 71, 79, 66, 31, 38", {"notation": "cells"}),
        (
            [69, Move("ultimate", 27), "11", 52, 77, 79, 66, 37, 32],
            {"notation": "cells", "order": "rows"},
        ),
    ],
)
def test_one_game_in_each_notation(moves, keywords):
    assert names(START, moves, **keywords) == GAME


@pytest.mark.parametrize(
    ("game", "moves", "readings"),
    [
        ("ultimate", "14, 47", {"standard": "1-4 4-7", "cells": "2-6 6-3"}),
        ("ultimate", "4,4 4,3", {"standard": "4-4 4-3", "codingame": "5-5 5-4"}),
        ("ultimate", ["4,4", "4,3"], {"standard": "4-4 4-3", "codingame": "5-5 5-4"}),
        ("ultimate", "3 5", {"standard": "3-5", "codingame": "5-3"}),
        ("classic", "1 2", {"standard": "A2", "codingame": "B3", "cells": "A2 A3"}),
        ("qubic", "1 2 3", {"standard": "1B3", "cells": "1A2 1A3 1A4"}),
    ],
)
def test_numbers_that_make_two_games_need_the_notation(game, moves, readings, capsys):
    with pytest.raises(MoveError) as caught:
        names(game, moves)
    assert (caught.value.cause, caught.value.choices) == ("doubtful-moves", tuple(readings))
    for notation, meant in readings.items():
        assert names(game, moves, notation=notation) == meant
    if isinstance(moves, str):
        assert main([game, "--moves", moves]) == 2
        assert "--notation standard or --notation c" in capsys.readouterr().err


def test_numbers_that_make_one_game_need_none():
    assert names("classic", "3,3 1,3") == "C3 A3"
    assert names("qubic", "111 234") == "1A1 2C4"
    assert names("4x12k4", "4 12, A11") == "D12 A11"


def test_numbers_that_are_legal_only_in_another_notation_name_it():
    with pytest.raises(MoveError, match=r'cell numbers from 0.*notation="cells"'):
        names("classic", "4 0 8")


def test_play_and_move_say_how_they_count():
    assert START.play("3 5") == START.play("3-5")
    assert START.play("4 4", (4, 3), notation="codingame") == START.play("5-5", "5-4")
    assert START.move("14", notation="cells") == 14


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("F4", "square of the 9x9 grid"),
        ("4F", "square of the 9x9 grid"),
        ("5.3 3.1", "cannot read the move '5.3'"),
        ("1. 2.", "no move after it"),
        ("N/Q", "cannot read the move 'N/Q'"),
        ("5-3 4-1", "must be in board 3"),
        (["5", "3-1"], "cannot read the move '5'"),
        (['5-3" "3-1'], "cannot read"),
    ],
)
def test_moves_that_are_refused(moves, cause):
    with pytest.raises(MoveError, match=cause):
        START.read_moves(moves)
