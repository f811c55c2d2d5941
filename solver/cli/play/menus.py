"""The menus that decide who plays."""

import solver
from solver.cli.play.instructions import instructions
from solver.cli.play.prompt import pick

HUMAN = "human"
_MODES = ("human-human", "human-ai", "ai-human", "ai-ai")
_CLASSIC_CHOICES = {"1": "human-human", "2": "computer", "3": "ai-ai"} | {m: m for m in _MODES}
_OTHER_CHOICES = {"1": "instructions", "2": "play", "instructions": "instructions", "play": "play"}
_LEVELS = {str(level): f"level{level}" for level in range(1, 6)}
_STARTERS = dict.fromkeys(("1", "me", "you", "human"), "human-ai") | dict.fromkeys(
    ("2", "computer", "ai"), "ai-human"
)


def choose_sides(start: solver.Position) -> dict[str, str]:
    """The name of the player of X and of O. Whoever starts takes the side to move."""
    game = solver.game_named(start.game)
    print(f"{game.heading}. Type quit at any time to leave.")
    if not game.ways_to_win:
        print("\n  1  Two players\n  2  Against the computer\n  3  Computer against computer\n")
        mode = pick("Choose 1, 2 or 3", _CLASSIC_CHOICES, "1, 2 or 3")
    else:
        _offer_instructions(game)
        mode = "computer"
    if game.own_opponent:
        return {"X": game.own_opponent, "O": HUMAN}

    computer = "best"
    if mode not in ("human-human", "ai-ai"):
        computer = pick("Level, from 1 (easiest) to 5", _LEVELS, "1 to 5", default="5")
    if mode == "computer":
        mode = pick("Who starts, 1 you or 2 the computer", _STARTERS, "1 or 2", default="1")
    first, second = (HUMAN if kind == "human" else computer for kind in mode.split("-"))
    return {"X": first, "O": second} if start.to_move == "X" else {"X": second, "O": first}


def _offer_instructions(game: solver.Game) -> None:
    while True:
        print("\n  1  Instructions\n  2  Play\n")
        if pick("Choose 1 or 2", _OTHER_CHOICES, "1 or 2") == "play":
            return
        print(f"\n{instructions(game)}")
