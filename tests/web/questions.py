"""Requests that the server and the npm package must answer alike."""

PLAYERS = (
    "choose from random, level1, level2, level3, level4, adaptive, level5, best, minimax, "
    "alphabeta, skill1 to skill10"
)
MOVES = "moves must be an array of move names or cell numbers, or a string"

# The route, the fields beside a position of classic, and the whole refusal.
REFUSED = [
    ("position", {"position": None}, "position is required"),
    ("position", {"position": 5}, "position must be a string or an array"),
    ("position", {"position": None, "posición": "cube"}, 'unknown field "posición"'),
    ("position", {"a\nb": 1}, 'unknown field "a\\nb"'),
    ("position", {"constructor": 1}, 'unknown field "constructor"'),
    ("position", {"time": 1}, 'unknown field "time"'),
    ("position", {"to_move": "Z", "game": 3}, "game must be a game's name"),
    ("position", {"to_move": 0}, 'to_move must be "X" or "O"'),
    ("position", {"board": 9}, "board must be a whole number from -1 to 8"),
    ("position", {"order": "columns"}, 'order must be "boards" or "rows"'),
    ("position", {"moves": [True]}, MOVES),
    ("position", {"moves": [None]}, MOVES),
    ("position", {"moves": [2**32]}, MOVES),
    ("position", {"moves": [9.0]}, "cell 9 does not exist: classic has cells 0-8"),
    (
        "solve",
        {"moves": ["2,2"]},
        "the moves are legal counted from 1, and also as rows and columns from 0; "
        'say what is meant with notation: "standard" or notation: "codingame"',
    ),
    ("solve", {"time": -1}, "time must be a number of seconds, 0 or more"),
    ("solve", {"time": "1"}, "time must be a number of seconds, 0 or more"),
    ("solve", {"time": True}, "time must be a number of seconds, 0 or more"),
    ("solve", {"nodes": 1.5}, "nodes must be a whole number, 0 or more"),
    ("solve", {"depth": -1}, "depth must be a whole number, 0 or more"),
    ("solve", {"all": 1}, "all must be true or false"),
    ("explain", {"moves": ["A1", "A1"]}, "cannot play A1: the cell is taken by X"),
    ("puzzle", {"win_in": 0}, "win_in must be a whole number from 1 to 99"),
    ("puzzle", {"depth": 3}, 'unknown field "depth"'),
    ("move", {"player": "nobody"}, f"unknown player 'nobody': {PLAYERS}"),
    ("move", {"player": "x" * 24}, f"unknown player '{'x' * 24}': {PLAYERS}"),
    ("move", {"player": "x" * 25}, f"unknown player: {PLAYERS}"),
    ("move", {"player": "best\0"}, f"unknown player: {PLAYERS}"),
    ("move", {"player": "level1", "skill": 3}, "only best has a skill, and level1 has none"),
    ("move", {"player": "skill10", "skill": 3}, "only best has a skill, and skill10 has none"),
    ("move", {"skill": "3"}, "skill must be a whole number"),
    *[("move", {"skill": n}, "skill must be from 1 to 10") for n in (-1, 0, 11, 2**32 + 1, 1e30)],
]

# Fields of /api/move with which the player takes a win.
ACCEPTED = [
    {"player": None, "time": None, "moves": None, "unused": None},
    {"player": " Level5 ", "skill": 3.0},
    {"player": "alphabeta", "nodes": 1e5, "depth": 1},
    {"player": "skill9", "nodes": 10**30, "depth": 2**32},
    {"seed": 2**64 + 1},
]
