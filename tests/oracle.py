"""The games in plain, slow Python, for tests to hold the kernel against.

It shares no code with the product, and imports none. `str(board)` is the canonical string, so
`solver.Position(str(board))` is the same position.
"""

from __future__ import annotations

import random
import re
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

SIZES = {"classic": 9, "cube": 27, "floors": 27, "qubic": 64, "ultimate": 81, "ultimate-count": 81}
SIZES |= {"classic-misere": 9, "ultimate-open": 81, "cube-misere": 27, "qubic-misere": 64}
LISTED = tuple(SIZES)
# One row, two symmetric shapes, two-digit columns, all 64 cells, and misere.
FLAT = ("1x7k3", "3x4k3", "5x5k4", "2x11k4", "8x8k5", "4x4k3-misere")
FLAT += ("5x14k4", "4x5k3-exact")  # the wide family
GAMES = LISTED + FLAT
OTHER = {"X": "O", "O": "X"}


@cache
def grid_lines(width: int, dimensions: int) -> tuple[tuple[int, ...], ...]:
    """Along a line, each coordinate either stays put, rises or falls."""
    rising = tuple(range(width))
    tracks = [(fixed,) * width for fixed in rising] + [rising, rising[::-1]]
    lines = set()
    for choice in product(tracks, repeat=dimensions):
        cells = {sum(track[i] * width**axis for axis, track in enumerate(choice)) for i in rising}
        if len(cells) == width:
            lines.add(tuple(sorted(cells)))
    return tuple(sorted(lines))


@cache
def flat(game: str) -> tuple[int, int, int] | None:
    """The rows, the columns and the length of a line, if that is how the game is named."""
    found = re.fullmatch(r"(\d+)x(\d+)k(\d+)(?:-misere|-exact)?", game)
    return found and tuple(map(int, found.groups()))


@cache
def flat_lines(game: str) -> tuple[tuple[int, ...], ...]:
    rows, columns, length = flat(game)
    steps = [(0, 1), (1, 0), (1, 1), (1, -1)]
    lines = [
        [(row + down * i, column + across * i) for i in range(length)]
        for row, column, (down, across) in product(range(rows), range(columns), steps)
    ]
    return tuple(
        tuple(row * columns + column for row, column in line)
        for line in lines
        if all(row < rows and 0 <= column < columns for row, column in line)
    )


def beyond(game: str, line: tuple[int, ...]) -> list[int]:
    """The cells that would make a line longer."""
    rows, columns, _ = flat(game)
    points = [divmod(cell, columns) for cell in line]
    ends = [
        (2 * end[0] - inner[0], 2 * end[1] - inner[1])
        for end, inner in (points[:2], points[:-3:-1])
    ]
    return [row * columns + col for row, col in ends if 0 <= row < rows and 0 <= col < columns]


def flat_outcome(game: str, cells: str) -> str | None:
    for line in flat_lines(game):
        mark = cells[line[0]]
        if mark == "." or any(cells[cell] != mark for cell in line):
            continue
        if not game.endswith("-exact") or all(cells[c] != mark for c in beyond(game, line)):
            return mark
    return None if "." in cells else "draw"


def size(game: str) -> int:
    return SIZES.get(game) or flat(game)[0] * flat(game)[1]


def lines_of(cells: str) -> tuple[tuple[int, ...], ...]:
    return grid_lines(*{9: (3, 2), 27: (3, 3), 64: (4, 3)}[len(cells)])


@lru_cache(maxsize=1 << 17)
def line_contents(cells: str) -> frozenset[str]:
    return frozenset("".join([cells[cell] for cell in line]) for line in lines_of(cells))


def has_line(cells: str, mark: str) -> bool:
    return mark * (4 if len(cells) == 64 else 3) in line_contents(cells)


def grid_outcome(cells: str) -> str | None:
    for mark in "XO":
        if has_line(cells, mark):
            return mark
    return None if "." in cells else "draw"


def ninths(cells: str) -> list[str]:
    return [cells[start : start + 9] for start in range(0, len(cells), 9)]


def floors_outcome(cells: str) -> str | None:
    floors = ninths(cells)
    for mark in "XO":
        pillar = any(all(floor[cell] == mark for floor in floors) for cell in range(9))
        if pillar or sum(has_line(floor, mark) for floor in floors) >= 2:
            return mark
    for mark in "XO":
        still_possible = sum(has_line(floor.replace(".", mark), mark) for floor in floors)
        if still_possible >= 2 and "." in cells:
            return None
    return "draw"


def ultimate_outcome(cells: str, by_count: bool) -> str | None:
    big = "".join((grid_outcome(board) or ".")[0] for board in ninths(cells))
    outcome = grid_outcome(big)
    if outcome == "draw" and by_count and big.count("X") != big.count("O"):
        return max("XO", key=big.count)
    return outcome


class Board(NamedTuple):
    game: str
    cells: str
    to_move: str
    forced: int | None = None  # ultimate's board to play in
    owners: str = ""  # in ultimate-open, whose line came first on each board, or "."

    def __str__(self) -> str:
        step = flat(self.game)[1] if flat(self.game) else {9: 3, 64: 16}.get(len(self.cells), 9)
        groups = [self.cells[start : start + step] for start in range(0, len(self.cells), step)]
        for board, owner in enumerate(self.owners):
            if has_line(groups[board], "X") and has_line(groups[board], "O"):
                groups[board] += f"={owner}"
        fields = [self.game, "/".join(groups), self.to_move]
        if self.is_ultimate:
            fields.append("-" if self.forced is None else str(self.forced + 1))
        return ":".join(fields)

    @property
    def is_ultimate(self) -> bool:
        return self.game.startswith("ultimate")

    def outcome(self) -> str | None:
        """None, "X", "O" or "draw"."""
        if self.owners:
            winners = [mark for mark in "XO" if has_line(self.owners, mark)]
            return winners[0] if winners else None if "." in self.cells else "draw"
        if self.is_ultimate:
            return ultimate_outcome(self.cells, self.game == "ultimate-count")
        if self.game == "floors":
            return floors_outcome(self.cells)
        outcome = (
            flat_outcome(self.game, self.cells) if flat(self.game) else grid_outcome(self.cells)
        )
        return OTHER.get(outcome, outcome) if self.game.endswith("-misere") else outcome

    def boards(self) -> tuple[str | None, ...]:
        outcomes = tuple(map(grid_outcome, ninths(self.cells))) if self.is_ultimate else ()
        if not self.owners:
            return outcomes
        return tuple(o.strip(".") or other for o, other in zip(self.owners, outcomes, strict=True))

    def is_closed(self, board: int) -> bool:
        cells = self.cells[9 * board : 9 * board + 9]
        return self.is_ultimate and ("." not in cells if self.owners else bool(grid_outcome(cells)))

    def open_cells(self) -> list[int]:
        """The cells that could still be played, now or later."""
        if self.outcome():
            return []
        closed = {board for board in range(9) if self.is_closed(board)}
        return [i for i, mark in enumerate(self.cells) if mark == "." and i // 9 not in closed]

    def moves(self) -> list[int]:
        return [cell for cell in self.open_cells() if self.forced in (None, cell // 9)]

    def play(self, cell: int) -> Board:
        cells = self.cells[:cell] + self.to_move + self.cells[cell + 1 :]
        owners, board = self.owners, cell // 9
        if owners[board : board + 1] == "." and has_line(ninths(cells)[board], self.to_move):
            owners = owners[:board] + self.to_move + owners[board + 1 :]
        after = Board(self.game, cells, OTHER[self.to_move], None, owners)
        if self.is_ultimate and not after.outcome() and not after.is_closed(cell % 9):
            return after._replace(forced=cell % 9)
        return after

    def immediate_wins(self, side: str) -> list[int]:
        """The open cells where a mark of `side` wins, whichever board is forced."""
        mover = self._replace(to_move=side)
        return [cell for cell in self.open_cells() if mover.play(cell).outcome() == side]

    def name(self, cell: int) -> str:
        if self.is_ultimate:
            return f"{cell // 9 + 1}-{cell % 9 + 1}"
        if flat(self.game):
            row, column = divmod(cell, flat(self.game)[1])
            return f"{chr(ord('A') + row)}{column + 1}"
        width = 4 if self.game.startswith("qubic") else 3
        floor, place = divmod(cell, width * width)
        name = f"{'ABCD'[place // width]}{place % width + 1}"
        return name if len(self.cells) == 9 else f"{floor + 1}{name}"


def start(game: str, starter: str = "X") -> Board:
    return Board(game, "." * size(game), starter, None, "." * 9 * (game == "ultimate-open"))


def parse(text: str) -> Board:
    """A canonical string, taken on trust."""
    game, cells, to_move, forced = [*text.split(":"), "-"][:4]
    groups, owners = cells.split("/"), ""
    if game == "ultimate-open":
        owners = "".join(g[10:] or (grid_outcome(g) or ".")[0].replace("d", ".") for g in groups)
    cells = "".join(group.partition("=")[0] for group in groups)
    return Board(game, cells, to_move, None if forced == "-" else int(forced) - 1, owners)


class Verdict(NamedTuple):
    value: str  # "win", "draw" or "loss"
    distance: int | None

    def rank(self) -> int:
        """Higher is better: quick wins, slow wins, draws, slow losses, quick losses."""
        return {"win": 1, "draw": 0, "loss": -1}[self.value] * (100 - (self.distance or 0))


class Answer(NamedTuple):
    value: str
    distance: int | None
    best: list[int]  # the cells that keep both value and distance
    keeping: list[int]  # the cells that keep the value
    moves: dict[int, Verdict]  # for the player who makes the move, counting that move


@lru_cache(maxsize=1 << 19)
def verdict(board: Board) -> Verdict:
    """Minimax. It is quick up to about ten open cells."""
    outcome = board.outcome()
    if outcome == "draw":
        return Verdict("draw", None)
    if outcome:
        return Verdict("win" if outcome == board.to_move else "loss", 0)
    children = [board.play(cell) for cell in board.moves()]
    if any(child.outcome() == board.to_move for child in children):
        return Verdict("win", 1)
    return max(map(verdict_for_last_mover, children), key=Verdict.rank)


def verdict_for_last_mover(child: Board) -> Verdict:
    value, distance = verdict(child)
    if distance is None:
        return Verdict(value, None)
    return Verdict("loss" if value == "win" else "win", distance + 1)


def solve(board: Board) -> Answer:
    top = verdict(board)
    moves = {cell: verdict_for_last_mover(board.play(cell)) for cell in board.moves()}
    best = [cell for cell, found in moves.items() if found == top]
    keeping = [cell for cell, found in moves.items() if found.value == top.value]
    return Answer(*top, best, keeping, moves)


def perft(board: Board, depth: int) -> int:
    return sum(perft(board.play(cell), depth - 1) for cell in board.moves()) if depth else 1


@cache
def classic_boards() -> tuple[Board, ...]:
    """All 10,956 classic positions, with either player starting."""
    seen = {start("classic", "X"), start("classic", "O")}
    frontier = set(seen)
    while frontier:
        frontier = {board.play(cell) for board in frontier for cell in board.moves()} - seen
        seen |= frontier
    return tuple(sorted(seen))


def random_game(game: str, seed: int) -> list[Board]:
    """Every position of one game of random moves. The seed picks the starter too."""
    rng = random.Random(seed)
    history = [start(game, rng.choice("XO"))]
    while moves := history[-1].moves():
        history.append(history[-1].play(rng.choice(moves)))
    return history


def random_position(game: str, seed: int, open_cells: int = 8) -> Board:
    """An unfinished position with at most `open_cells` left to play, and either starter.

    The side to move has no win in one, unless 50 tries find no such position. The cube's games
    are short, so its positions have at least 19 open cells; it is still quick to solve.
    """
    rng = random.Random(seed)
    wanted = max(open_cells, 19 if game == "cube" else 1)
    tries = 0
    while True:
        board: Board | None = start(game, rng.choice("XO"))
        while board and len(board.open_cells()) > wanted:
            board = _prolong(board, rng)
        if board:
            tries += 1
            if tries == 50 or not set(board.immediate_wins(board.to_move)) & set(board.moves()):
                return board


def _prolong(board: Board, rng: random.Random) -> Board | None:
    """A move that does not end the game. Blocks come first, or few positions would need thought."""
    moves = board.moves()
    rng.shuffle(moves)
    if board.game in ("classic", "cube", "qubic") or (flat(board.game) and "-" not in board.game):
        blocks = {
            cell
            for line in (flat_lines(board.game) if flat(board.game) else lines_of(board.cells))
            if [board.cells[cell] for cell in line].count(OTHER[board.to_move]) == len(line) - 1
            for cell in line
        }
        moves.sort(key=lambda cell: cell not in blocks)
    return next((child for child in map(board.play, moves) if not child.outcome()), None)
