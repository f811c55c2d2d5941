"""The kernel's reader on damaged text: it reads or refuses, and under the sanitizers touches no
memory that is not its own. TTT_FUZZ_ROUNDS makes the run longer."""

import json
import os
import random
from pathlib import Path

import pytest

from solver import GAMES, Position, _kernel, draw, game_named

ROUNDS = int(os.environ.get("TTT_FUZZ_ROUNDS", 10_000))
NUMBERS = [game_named(name).index for name in (*GAMES, "4x4k4", "1x3k3", "16x1k3", "4x16k5")]
PIECES = [
    *"XO.xo0123459-_bE* /,;:|+=@[]()'\"\n\r\t\0\x7f×·…│─┼\ufeff\u2028😀",
    *[
        "-1",
        "1.0",
        "e+00",
        "=O",
        "...",
        "---",
        "null",
        "\r\n",
        "1. ",
        "1-0",
        "NW/",
        "k3",
        "-misere",
    ],
    *["9" * 12, "." * 81, "[" * 5, " " * 40, "\n" * 90, "," * 90, "x" * 50, "é" * 30, *GAMES],
]
CODINGS = [None] * 3 + [
    _kernel.Signs(marks)
    for marks in ({"0": "X", "1": "O", "2": "."}, {"+": "X", "red": "O"}, {"😀": "X", "": "O"})
]


def collected():
    for path in sorted((Path(__file__).parents[1] / "core/data").glob("spellings*.jsonl")):
        for case in map(json.loads, path.read_text("utf-8").splitlines()):
            yield case["input"]
            yield from case.get("flags", [])


SEEDS = [*collected(), *map(draw, GAMES), *(str(Position(game)) for game in GAMES), "8,8,5", ""]
SEEDS += [
    "B2 A1 1-0",
    "1B2, 2 2 2",
    "5-3 3,6 C/NE",
    '["5 5", "ea"]',
    "4 16, A1",
    "|X O|\n| X |\n|   |",
]


def damaged(rng):
    text = rng.choice(SEEDS)
    for _ in range(rng.choice([0, 1, 1, 2, 5])):
        place = rng.randrange(len(text) + 1)
        piece = rng.choice([rng.choice(PIECES), "", text[rng.randrange(len(text) + 1) :][:30]])
        text = text[:place] + piece + text[place + rng.choice([0, 0, 1, 2, 1000]) :]
    return text


def outcome(read, *arguments):
    try:
        return read(*arguments)
    except _kernel.Refused as refusal:
        reason, cause, *_ = refusal.args
        assert reason and cause and min(reason) >= " ", arguments
        return None


def test_positions():
    rng, read = random.Random(1), 0
    for _ in range(ROUNDS):
        text, game = damaged(rng), rng.choice([-1] * 12 + NUMBERS)
        turn = rng.choice([(-1, -2), (-1, -2), (rng.randrange(-1, 2), rng.randrange(-2, 9))])
        layout = rng.choice([0, 0, 1, 2]), rng.choice(CODINGS), rng.choice([0, 0, 1, 2])
        if state := outcome(_kernel.parse_position, text, game, *turn, *layout):
            assert str(_kernel.parse_position(str(state))) == str(state), text
            read += 1
        outcome(_kernel.parse_game, text)
        assert len(_kernel.plain_text(text).encode()) <= len(text.encode())
    assert ROUNDS // 50 < read < ROUNDS // 2


def test_moves():
    rng, read = random.Random(2), 0
    starts = [Position(_kernel.game_numbered(number)[1])._state for number in NUMBERS]
    for _ in range(ROUNDS):
        text, state, notation = damaged(rng), rng.choice(starts), rng.randrange(4)
        cell = outcome(_kernel.parse_move, state.game, text[: rng.randrange(8)], notation)
        assert cell is None or 0 <= cell < len(state.marks)
        for cell in outcome(_kernel.parse_moves, state, text, notation, rng.randrange(3)) or ():
            state = state.play(cell)
            read += 1
    assert read > ROUNDS // 200


@pytest.mark.parametrize("piece", [".", "X,", "\n", "[", "[],", "| ", "…", "1. ", '"', "+-"])
def test_the_longest_input_is_refused_for_what_it_holds_and_a_longer_one_for_its_length(piece):
    text = "?" + piece * ((64 * 1024 - 1) // len(piece.encode()))
    for given, is_too_long in ((text[1:] + "?", False), (text + piece * 2, True)):
        with pytest.raises(_kernel.Refused) as caught:
            _kernel.parse_position(given)
        assert (caught.value.args[1] == "too-long") == is_too_long
