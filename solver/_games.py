"""What Python knows about each game: its name and geometry. The rules are in the kernel."""

from __future__ import annotations

from solver._errors import PositionError, quoted


class Game:
    """One game's layout."""

    __slots__ = ("group", "has_boards", "index", "name", "shape", "size")

    def __init__(self, index: int, name: str, shape: tuple[int, ...]) -> None:
        self.index = index  # the kernel's number for the game
        self.name = name
        self.shape = shape
        self.size: int = shape[0] ** len(shape)
        self.group = self.size // shape[0]  # cells between two slashes of a canonical string
        self.has_boards = shape == (9, 9)


BY_INDEX = (
    Game(0, "classic", (3, 3)),
    Game(1, "cube", (3, 3, 3)),
    Game(2, "floors", (3, 3, 3)),
    Game(3, "qubic", (4, 4, 4)),
    Game(4, "ultimate", (9, 9)),
    Game(5, "ultimate-count", (9, 9)),
)
BY_NAME = {game.name: game for game in BY_INDEX}
BY_SIZE = {game.size: game for game in reversed(BY_INDEX)}  # the first game of each size
GAMES = tuple(BY_NAME)

# Ultimate's cell at each place of the 9x9 picture. The mapping is its own inverse.
AS_DRAWN = tuple(i // 27 * 27 + i // 3 % 3 * 9 + i // 9 % 3 * 3 + i % 3 for i in range(81))


def game_named(name: object) -> Game:
    """The game of that name, in any letter case."""
    game = BY_NAME.get(name.strip().lower()) if isinstance(name, str) else None
    if game is None:
        raise PositionError(f"unknown game {quoted(name)}; the games are {', '.join(GAMES)}")
    return game
