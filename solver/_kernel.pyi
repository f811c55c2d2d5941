"""The compiled kernel. It deals in numbers only.

A game is its row's number in csrc/games/table.pxi or inrow/sizes.pxi. A side is 0 for X
and 1 for O. A mark is 0 for empty, 1 for X and 2 for O. An outcome is 0 while the game goes on,
1 if X won, 2 if O won and 3 for a draw. A value is 1, 0, -1, or -128 where it is unknown.
"""

from collections.abc import Callable, Iterable
from threading import Event
from typing import Any, TypeAlias, TypedDict, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Buffer

CPU_PATH: str  # "avx512", "avx2", "neon" or "portable"

HAS_ASSERTIONS: bool
TRAITS: dict[str, int]  # those that allow pruning

# Seconds, nodes and depth. Infinity, -1 and -1 are no limit.
Limits: TypeAlias = tuple[float, int, int]

# An answer, with the keys of csrc/answers/.
Fields: TypeAlias = dict[str, Any]

class Unreachable(ValueError):
    args: tuple[str, bool]  # the cause, and whether it is only that no board was given

class Illegal(ValueError): ...
class FalseClaim(ValueError): ...

# Its number, name, (grids, rows, columns), and if it is nested, keeps won boards open, and is tiny.
GameRow: TypeAlias = tuple[int, str, tuple[int, int, int], bool, bool, bool]

def games() -> list[GameRow]:
    """Those that have names of their own."""

def game_numbered(game: int) -> GameRow: ...
def move_names(game: int) -> list[str]: ...

# The reader. An order is 0 for none, 1 for "boards" and 2 for "rows". A notation is 0 for none,
# then "standard", "codingame" and "cells". Each parse_ function raises Refused.

# InputError's arguments: the reason, cause, detail, option and choices.
Refusal: TypeAlias = tuple[str, str | None, int | None, str | None, tuple[str, ...]]
Nested: TypeAlias = list[Any]

class Refused(ValueError):
    args: Refusal

@final
class Signs:
    def __init__(self, marks: dict[str, str]) -> None:
        """From one of ".XO" for each sign. Raises OverflowError for too many."""

def is_one_sign(one: str, other: str) -> bool:
    """As 1 and 1.0 are, or "" and "null"."""

def plain_text(text: str) -> str:
    """With plain line ends, and plain characters for those that editors put in."""

def parse_sign(text: str, signs: Signs) -> int | None:
    """The mark, or None if it is no sign."""

def parse_game(name: str) -> int: ...
def parse_side(side: str, signs: Signs | None = None) -> int: ...
def parse_board(board: str) -> int: ...
def parse_position(
    position: str,
    game: int = -1,
    side: int = -1,
    board: int = -2,
    order: int = 0,
    signs: Signs | None = None,
    shown: int = 0,
) -> State:
    """The defaults say nothing. `shown` is the order that titles or labels have settled."""

def parse_move(game: int, move: str, notation: int) -> int:
    """Its cell, legal or not."""

def parse_moves(start: State, moves: str, notation: int, order: int) -> list[int]: ...
def unreachable_rows(
    game: int, count: int, marks: Buffer, sides: Buffer, boards: Buffer
) -> bytearray:
    """1 for each row of ultimate that passes State's checks, but fails the test of order."""

@final
class State:
    """An immutable position that has passed every check."""

    def __init__(self, game: int, marks: bytes, side: int, board: int, owners: int = 0) -> None:
        """`side` is -1 to infer it. `board` is 0-8, -1 for a free move, or -2 for not given."""
    @property
    def game(self) -> int: ...
    @property
    def marks(self) -> bytes: ...
    @property
    def side(self) -> int: ...
    @property
    def board(self) -> int:
        """The board to play in; -1 for a free move, a finished game, or outside ultimate."""
    @property
    def outcome(self) -> int: ...
    def standing(self) -> Fields:
        """The keys that a solution's JSON begins with."""
    def drawing(self) -> Fields: ...
    def moves(self) -> tuple[int, ...]: ...
    def play(self, cell: int) -> State:
        """Raises Illegal unless the move is legal."""
    def reason(self, moves: tuple[int, ...], cell: int, in_pairs: bool) -> Fields:
        """The attributes of a Reason. With `in_pairs`, its sentence has rows and columns."""
    def twins(self, cell: int) -> tuple[int, ...]:
        """The legal moves that the position's symmetries make the same as this legal one."""
    def winning_cells(self) -> tuple[int, ...]:
        """The cells of the lines that won; in ultimate, the lines within the winning boards."""
    def boards(self) -> tuple[int, ...]:
        """The outcome of each of ultimate's boards; empty for the other games."""
    def immediate_wins(self, side: int) -> tuple[int, ...]:
        """The playable cells where a mark of `side` would win now, whatever the forced board."""
    def book_form(self) -> tuple[int, int, int]:
        """The mover's and the other's masks as a book has them, and the symmetry to get there."""
    @property
    def traits(self) -> int: ...
    def without(self, traits: int) -> State:
        """For tests: one that is searched without the pruning that these, its own, TRAITS allow."""

def lines(game: int) -> tuple[tuple[int, ...], ...]:
    """Floors has each floor's 8 lines, then the 9 verticals; ultimate has each board's 8."""

def symmetries(game: int) -> tuple[tuple[int, ...], ...]:
    """Each symmetry as the image of every cell, the identity first."""

def side_held_by_guards(state: State, attacker_moves: bool, cell: int = -1) -> int | None:
    """For tests: the side that the guards show to miss its goal, if they show that of either.

    Given a `cell`, it is played first, and the guards are updated as the search does it.
    """

def classic_table() -> bytes:
    """Four bytes for each index `side * 3**9 + sum(mark * 3**cell)`.

    They hold the value (int8, -128 if the position cannot arise), the distance (int8, -1 for a
    draw), and the distance-optimal cells as a little-endian 16-bit mask.
    """

@final
class GameData:
    """A book or a set of networks."""

    def __new__(cls, content: bytes) -> GameData: ...

@final
class Searcher:
    def __new__(cls, memory: int, threads: int, load: Callable[[str], GameData]) -> Searcher:
        """`load` is called with the name of a game's data at each search that needs it."""
    @property
    def nodes(self) -> int:
        """Those of the latest search, or of the latest move of a player."""
    def clear(self) -> None: ...
    def stop(self) -> None: ...
    def solve(
        self,
        state: State,
        moves: tuple[int, ...],  # by cell, what stands for each move in the answer
        limits: Limits,
        algorithm: int = 0,  # auto, minimax, alphabeta
        distance: bool = False,
        all_moves: bool = False,
        book: bool = False,
        playing: bool = False,
        progress: Callable[[Fields], object] | None = None,  # on Ctrl-C it gets the last answer too
        cancel: Event | None = None,
    ) -> Fields: ...
    def review(
        self,
        state: State,
        moves: tuple[int, ...],  # as for `solve`
        cells: tuple[int, ...],
        limits: Limits,
        book: bool,
        cancel: Event | None,
    ) -> tuple[Fields, ...]:
        """The attributes of a MoveReview for each of the cells."""
    def puzzle(
        self, state: State, win_in: int, seed: int, limits: Limits, cancel: Event | None
    ) -> tuple[State, tuple[int, ...]] | None:
        """One from a random game that starts here, and its solution; None if the limits came first.
        With a negative seed, it tries only `state` itself."""
    def decide(
        self, state: State, must_win: bool, limits: Limits
    ) -> tuple[bool | None, float, float]:
        """Whether the mover wins, or else holds: None if a limit comes first. Then guesses at the
        work that is left to show that it does, and that it does not."""
    def table_state(self) -> tuple[int, int, int]:
        """Its size in bytes, its age, and the nodes that went into it."""
    def table_part(self, size: int, start: int, count: int) -> bytes:
        """From the table that had that size. It may be called during a search."""
    def restore_table(self, size: int, age: int, nodes: int, parts: Iterable[bytes]) -> bool:
        """For a searcher that has not been used. False if they make no table."""
    def perft(self, state: State, depth: int) -> int: ...
    def strategy(
        self, state: State, prover: int, must_win: bool, limits: Limits, cancel: Event | None
    ) -> bytes | None: ...

# C-contiguous int8 or int64 marks, rows by cells: 0, 1 for X, -1 or 2 for O. Then the sides and
# the boards as for State: int8, one item or one per row.
Cells: TypeAlias = tuple[Buffer, Buffer, Buffer]

@final
class Batch:
    """The rows of a Boards. Where a method returns an int, it is the first row that failed.

    Each array that it makes is new, and aligned to 64 bytes. Boards describes them.
    """

    def __new__(cls, game: int, rows: NDArray[np.int8]) -> Batch:
        """`rows` must be whole rows of other batches of this game, from this process."""
    @property
    def rows(self) -> NDArray[np.int8]: ...
    @staticmethod
    def of_states(game: int, states: list[State]) -> Batch: ...
    @staticmethod
    def of_cells(
        game: int, count: int, marks: Buffer, sides: Buffer, boards: Buffer
    ) -> Batch | int: ...
    def state(self, index: int) -> State: ...
    def cells(self) -> NDArray[np.int8]: ...
    def legal(self) -> NDArray[np.bool_]: ...
    def to_move(self) -> NDArray[np.int8]: ...
    def outcome(self) -> NDArray[np.int8]: ...
    def board(self) -> NDArray[np.int8]: ...
    def owners(self) -> NDArray[np.int8]: ...
    def random_moves(self, seed: int) -> NDArray[np.int64]: ...
    def play(self, moves: Buffer) -> Batch | int:
        """`moves` has an int64 for each row."""
    def played_out(self, seed: int) -> Batch: ...
    def wandered(self, plies: Buffer, seed: int) -> Batch | int:
        """After so many random moves, an int64 for each row, that do not end the game."""
    def transformed(self, table: Buffer, choices: Buffer) -> Batch:
        """`table` has the game's symmetries, and each row the number of one; both in int64."""

def is_looked_up(game: int, limits: Limits, book: bool) -> bool:
    """Whether solve_rows answers Cells from a table, and so writes no scores."""

def solve_rows(
    searcher: Searcher,
    game: int,
    source: Batch | Cells,
    limits: Limits,  # per row
    distance: bool,
    book: bool,
    # int8 (4, rows): value, distance or -1, best cell or -1, fault or 0. Then float32 scores. Then
    # by row and cell, or all None: int8 values and distances, and float32 scores, of legal moves.
    outputs: tuple[NDArray[Any] | None, ...],
    counters: NDArray[np.uint64],  # the rows taken and done, shared by calls that work together
    cancel: Event | None,
) -> None: ...

class Visit(TypedDict):
    """csrc/search/textbook.pxi describes the fields."""

    ply: int
    cell: int
    alpha: int
    beta: int
    score: int
    at_horizon: bool
    nodes: int

def trace(
    searcher: Searcher, state: State, limits: Limits, prune: bool, plies: int, capacity: int
) -> tuple[list[Visit], tuple[int, ...], bool]:
    """A textbook search's nodes down to `plies`, parents first; its line; and whether a limit or
    the capacity stopped it, which voids both."""

def table_revisions() -> tuple[int, bytes]:
    """That of the keys, and of the payload under each ABOUT_ number of csrc/search/table.pxi."""

def players() -> dict[str, tuple[int, bool]]:
    """By name: the player's number, and whether it searches."""

def players_in_words() -> str: ...
def player_named(name: str, skill: str) -> str:
    """The player for a name and a skill, which may be "". Raises ValueError with the cause."""

def choices(
    state: State, player: int, searcher: Searcher | None, limits: Limits, cancel: Event | None
) -> tuple[tuple[int, ...], list[float] | None]:
    """The cells that the player might choose, and their weights unless all are as likely."""

# For tools/train; csrc/training/samples.pxi has the structs.

def network_inputs(samples: bytes, proving: bool) -> bytearray:
    """The uint64 words of input for each Sample."""

def first_layer(
    inputs: Buffer, weights: Buffer, units: Buffer, products: Buffer, backward: bool
) -> None:
    """Fill `units` and `products`, all float32 and by row. Backward, `products` holds gradients,
    and those that follow for the first layer are added to `weights`."""

def network_outputs_for(
    networks: GameData, state: State, network: int, mode: int
) -> tuple[int, int, int]:
    """The heads of one network, in units of 1/256; see csrc/games/ultimate/accumulator.pxi."""

def score_stretch() -> float:
    """In ultimate, a reported score's atanh over that of the search's own estimate."""

def line_lessons(
    searcher: Searcher,
    state: State,
    attacking: bool,
    contest: int,
    affordable: float,
    seed: int,
    buffer: Buffer,
) -> int:
    """Fill `buffer` from one Walk of csrc/training/lines.pxi. Returns how many lessons it gave."""

def next_record(
    text: bytes, offset: int, line: int, is_whole: bool, has_pairs: bool
) -> tuple[Any, int, int] | None:
    """The next game of records in UTF-8 that end with a whole line, and the offset and line after
    it. Unless the text `is_whole`, a game that more lines could add to is None. With
    `has_pairs`, two numbers such as "4 7" are one move."""

# For tools/tune.py; csrc/search/play/margins.pxi has the names.

def tuned_margins() -> dict[str, int]: ...
def set_margins(searcher: Searcher, margins: dict[str, int]) -> None: ...

# For tools/train_wide.

def wide_network_run(network: GameData, state: State) -> tuple[bytes, bytes, float, bytes]:
    """The kinds of the cells and of the lines; then the value, and the cells' int16 merits."""

class Tally(TypedDict):
    value: float
    visits: int
    is_settled: bool

def wide_exploration(
    searcher: Searcher, state: State, merits: Buffer, visits: int
) -> tuple[float, bool, tuple[int, ...], list[tuple[int, Tally]]]:
    """A tree search whose root goes by these merits: its value, whether that is settled, the
    plausible moves, and those that it chose among. If it needed no tree, there are none of the
    latter, and the only plausible move is its own."""

def wide_gradients(
    state: State, networks: tuple[Buffer, ...], lessons: tuple[Buffer, ...], value_weight: float
) -> tuple[float, float]:
    """The sums of the errors in moves and in values, on the board of `state`. The networks are the
    weights, the same with each matrix transposed, and the gradients, which it adds to."""
