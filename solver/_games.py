"""The table of games: the kernel's geometry for each, with its words and defaults.

A flat board of another size gets its row when it is first named.
"""

from __future__ import annotations

from solver import _kernel
from solver._errors import PositionError, particulars, quoted

_KERNEL_ROWS = {row[1]: row for row in _kernel.games()}


class Game:
    """One row. An example is a position, or a game's name, and the moves to play from it."""

    __module__ = "solver"

    def __init__(
        self,
        name: str,
        *,
        title: str,
        heading: str,
        goal: str,
        rules: str,
        example: tuple[str, str],
        caption: str,
        ways_to_win: dict[str, tuple[str, str]],
        tie: str = "The board is full.",
        o_mark: str = "O",
        own_opponent: str | None = None,
        opening_plies: int = 2,
        proof_budget: int = 200_000_000,
    ) -> None:
        self.name = name
        self.title = title  # a word or two, for the page
        self.heading = heading  # for the terminal
        self.goal = goal
        self.rules = rules
        self.example, self.caption = example, caption
        self.ways_to_win = ways_to_win  # the terminal's instructions; with none, it offers none
        self.tie = tie  # why a game was tied; {} is the number of boards that X won
        self.o_mark = o_mark  # how the terminal writes O
        self.own_opponent = own_opponent  # a player made for this game, in place of the levels
        self.opening_plies = opening_plies  # the random moves that start a match's games
        self.proof_budget = proof_budget  # the nodes after which `prove` splits a subproblem

        row = _KERNEL_ROWS[name]
        self.index, _, extent, *traits = row
        self.has_boards, self.won_boards_open, self.is_tiny, self.is_wide = traits
        self.grids, self.rows, self.columns = extent  # a grid is a floor or a board
        self.size = self.grids * self.rows * self.columns
        self.cell_type = "int8" if self.size <= 127 else "int16"  # of cells and distances in arrays
        self.shape: tuple[int, ...]
        self.axes: tuple[str, ...]  # the parts of a move's name
        if self.has_boards:
            self.shape, self.axes = (self.grids, self.size // self.grids), ("board", "cell")
        elif self.grids > 1:
            self.shape, self.axes = extent, ("floor", "row", "column")
        else:
            self.shape, self.axes = (self.rows, self.columns), ("row", "column")
        self.row_letters = "ABCDEFGHIJKLMNOPQRST"[: self.rows]

    def to_dict(self) -> dict[str, object]:
        """One item of the HTTP API's list of games."""
        words = ("name", "title", "shape", "goal", "rules", "caption", "tie", "own_opponent")
        example = dict(zip(("position", "moves"), self.example, strict=True))
        return {name: getattr(self, name) for name in words} | {"example": example}


_NINE_BOARDS = (
    "There are nine boards of nine cells. Boards and cells are both numbered 1 to 9 in reading "
    "order. The cell that you play names the board where your opponent must reply."
)
_ULTIMATE_RULES = (
    f"{_NINE_BOARDS} A line wins a board, and a won or full board is closed. Sent to a closed "
    "board, you may play in any open one. Three won boards in a line win the game."
)
_THREE_BOARDS = "1-4 4-1 1-5 5-1 1-6 6-2 2-4 4-2 2-5 5-2 2-6 6-3 3-7 7-3 3-8 8-3 3-9"
_FIVE_BOARDS_TO_FOUR = (
    "ultimate-count:...XXXOXX/OOXXX.XXO/XO.OOOOOX/OOXXOXOXO/"
    "OOXXOX.XO/..XOXOX.O/OXX.OX..X/..OOOOX../OXO.XXOXO:X:-"
)

LISTED = (
    Game(
        "classic",
        title="Classic",
        heading="Tic-tac-toe",
        goal="Make three in a line.",
        rules="Take turns to mark a cell. Three of your marks in a row, a column or a diagonal "
        "win.",
        example=("classic", "B2 A2 A1 C1 C3"),
        caption="X wins on the diagonal A1, B2, C3.",
        ways_to_win={},
        o_mark="0",
        opening_plies=1,
    ),
    Game(
        "cube",
        title="Cube",
        heading="Tic-tac-toe in a 3x3x3 cube",
        goal="Make three in a line, in any direction.",
        rules="Three floors make a cube. Three marks in a straight line win, within a floor or "
        "through the floors. A tie cannot happen.",
        example=("cube", "2B2 1A3 1A1 2C1 3C3"),
        caption="X wins from corner to corner: 1A1, 2B2, 3C3.",
        ways_to_win={
            "A line within a floor": ("cube", "1A1 2A2 1B2 3C1 1C3"),
            "A line straight up": ("cube", "1B2 1A1 2B2 3C1 3B2"),
            "A diagonal through the floors": ("cube", "1A1 1A2 2B2 3C1 3C3"),
        },
    ),
    Game(
        "floors",
        title="Floors",
        heading="Tic-tac-toe on three floors",
        goal="Line up on two floors, or straight down.",
        rules="Win with a line on each of two floors, or with the same cell on all three floors. "
        "No diagonal runs between floors. A floor stays open after a line is made on it, and both "
        "players can have a line there. The game is tied as soon as neither player has two floors "
        "with a line free of the other's marks.",
        example=("floors", "1B2 1A1 2B2 2C3 3B2"),
        caption="X wins with B2 on all three floors.",
        ways_to_win={
            "Lines on two floors": ("floors", "1A1 2A1 1A2 2B3 1A3 2C2 3A1 1C1 3B2 3A2 3C3"),
            "The same cell on every floor": ("floors", "1B2 1A1 2B2 3C1 3B2"),
        },
        tie="Neither player has two floors left with a line free of the other's marks.",
        own_opponent="adaptive",
    ),
    Game(
        "qubic",
        title="Qubic",
        heading="Qubic, tic-tac-toe in a 4x4x4 cube",
        goal="Make four in a line, in any direction.",
        rules="Four floors make a cube. Four marks in a straight line win, within a floor or "
        "through the floors. A full board is a tie. Look for a move that makes two threats "
        "at once.",
        example=("qubic", "1B1 1D4 2B2 2D1 3B3 4D1 4B4"),
        caption="X wins through the floors: 1B1, 2B2, 3B3, 4B4.",
        ways_to_win={
            "A line within a floor": ("qubic", "1A1 2B1 1A2 3C1 1A3 4A2 1A4"),
            "A line straight up": ("qubic", "1B2 2B1 2B2 3C1 3B2 4A2 4B2"),
            "A diagonal through the floors": ("qubic", "1A1 2B1 2B2 3C1 3C3 4A2 4D4"),
        },
        # Its subproblems share so many positions that splitting them multiplies the work.
        proof_budget=4_000_000_000,
    ),
    Game(
        "ultimate",
        title="Ultimate",
        heading="Ultimate tic-tac-toe",
        goal="Win three boards in a line.",
        rules=f"{_ULTIMATE_RULES} If no move is left, it is a tie.",
        example=("ultimate", "5-3"),
        caption="X played the top right cell, so O must play in the top right board.",
        ways_to_win={"Three boards in a line": ("ultimate", _THREE_BOARDS)},
        tie="No move is left, and nobody has three boards in a line.",
        opening_plies=4,
    ),
    Game(
        "ultimate-count",
        title="Ultimate count",
        heading="Ultimate tic-tac-toe, where the most boards win",
        goal="Win three boards in a line, or the most boards.",
        rules=f"{_ULTIMATE_RULES} If no move is left, whoever has won more boards wins.",
        example=(_FIVE_BOARDS_TO_FOUR, ""),
        caption="Nobody has a line and no move is left. X wins by five boards to four.",
        ways_to_win={
            "Three boards in a line": ("ultimate-count", _THREE_BOARDS),
            "More boards at the end": (_FIVE_BOARDS_TO_FOUR, ""),
        },
        tie="No move is left, and each has won {} of the boards.",
        opening_plies=4,
    ),
    Game(
        "classic-misere",
        title="Misère",
        heading="Misere tic-tac-toe, where the line loses",
        goal="Do not make three in a line.",
        rules="Take turns to mark a cell. Whoever makes three in a row, a column or a diagonal "
        "loses. A full board is a tie.",
        example=("classic-misere", "B2 A2 A1 C1 C3"),
        caption="X has made the diagonal A1, B2, C3, so O wins.",
        ways_to_win={"The other player makes a line": ("classic-misere", "B2 A2 A1 C1 C3")},
        opening_plies=1,
    ),
    Game(
        "ultimate-open",
        title="Ultimate open",
        heading="Ultimate tic-tac-toe, where won boards stay open",
        goal="Win three boards in a line; a won board is still played in.",
        rules=f"{_NINE_BOARDS} A board belongs to whoever first makes a line on it, and stays open "
        "until it is full. Sent to a full board, you may play in any other. Three won boards in a "
        "line win the game. If every cell is full, it is a tie.",
        example=("ultimate-open", "5-5 5-1 1-5 5-2 2-5 5-3 3-5"),
        caption="O has won the middle board, and must still play there.",
        ways_to_win={"Three boards in a line": ("ultimate-open", _THREE_BOARDS)},
        tie="Every cell is full, and nobody has three boards in a line.",
        opening_plies=4,
        proof_budget=4_000_000_000,  # as in qubic
    ),
    Game(
        "cube-misere",
        title="Cube misère",
        heading="Misere tic-tac-toe in a 3x3x3 cube, where the line loses",
        goal="Do not make three in a line, in any direction.",
        rules="Three floors make a cube. Whoever makes three marks in a straight line loses, "
        "within a floor or through the floors. A tie cannot happen.",
        example=("cube-misere", "2B2 1A3 1A1 2C1 3C3"),
        caption="X has made the line 1A1, 2B2, 3C3, so O wins.",
        ways_to_win={"The other player makes a line": ("cube-misere", "2B2 1A3 1A1 2C1 3C3")},
    ),
    Game(
        "qubic-misere",
        title="Qubic misère",
        heading="Misere Qubic, where the line loses",
        goal="Do not make four in a line, in any direction.",
        rules="Four floors make a cube. Whoever makes four marks in a straight line loses, within "
        "a floor or through the floors. A full board is a tie.",
        example=("qubic-misere", "1B1 1D4 2B2 2D1 3B3 4D1 4B4"),
        caption="X has made the line 1B1, 2B2, 3B3, 4B4, so O wins.",
        ways_to_win={
            "The other player makes a line": ("qubic-misere", "1B1 1D4 2B2 2D1 3B3 4D1 4B4")
        },
    ),
)
assert [game.index for game in LISTED] == list(range(len(_KERNEL_ROWS)))
BY_NAME = {game.name: game for game in LISTED}
BY_SIZE = {game.size: game for game in reversed(LISTED)}  # the first game of each size
GAMES = tuple(BY_NAME)

# Ultimate's cell at each place of the 9x9 picture. The mapping is its own inverse.
AS_DRAWN = tuple(i // 27 * 27 + i // 3 % 3 * 9 + i // 9 % 3 * 3 + i % 3 for i in range(81))


# The words for a flat board, by what follows RxCkK in its name. The static page fills them in too.
FLAT_WORDS = {
    "": {
        "title": "{rows}×{columns}, {k} in a line",
        "goal": "Make {k} in a line.",
        "rules": "Take turns to mark a cell. {k} or more of your marks next to each other, in a "
        "row, a column or a diagonal, win. A full board is a tie.",
        "caption": "The board has {rows}×{columns} cells.",
    },
    "-exact": {
        "title": "{rows}×{columns}, exactly {k} in a line",
        "goal": "Make exactly {k} in a line.",
        "rules": "Take turns to mark a cell. Exactly {k} of your marks next to each other, in a "
        "row, a column or a diagonal, win. A longer line wins nothing. A full board is a tie.",
        "caption": "The board has {rows}×{columns} cells.",
    },
    "-misere": {
        "title": "{rows}×{columns}, {k} in a line loses",
        "goal": "Do not make {k} in a line.",
        "rules": "Take turns to mark a cell. Whoever makes {k} or more marks next to each other, "
        "in a row, a column or a diagonal, loses. A full board is a tie.",
        "caption": "The board has {rows}×{columns} cells.",
    },
}


def _flat_game(index: int) -> Game:
    _, name, (_, rows, columns), *_ = row = _kernel.game_numbered(index)
    _KERNEL_ROWS[name] = row
    k, dash, rule = name.partition("k")[2].partition("-")
    words = FLAT_WORDS[dash + rule]
    filled = {key: text.format(rows=rows, columns=columns, k=k) for key, text in words.items()}
    return Game(
        name,
        title=filled["title"],
        heading=f"Tic-tac-toe on {filled['title'].replace('×', 'x')}",
        goal=filled["goal"],
        rules=filled["rules"],
        example=(name, ""),
        caption=filled["caption"],
        ways_to_win={},
        proof_budget=4_000_000_000,  # as in qubic
    )


class _ByIndex(dict[int, Game]):
    def __missing__(self, index: int) -> Game:
        return self.setdefault(index, _flat_game(index))  # threads must agree on one


BY_INDEX = _ByIndex(enumerate(LISTED))


def game_named(name: object) -> Game:
    """The game of that name, in any letter case, and with spaces or _ for its dashes. A flat board
    may also be written 8×8k5 or 8,8,5. Raises PositionError for any other name."""
    if not isinstance(name, str):
        raise PositionError(f"a game is given by its name, not {quoted(name)}", "unknown-game")
    try:
        return BY_NAME.get(name) or BY_INDEX[_kernel.parse_game(name)]
    except _kernel.Refused as refusal:
        raise PositionError(*particulars(refusal)) from None
