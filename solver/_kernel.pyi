"""The compiled kernel. It deals in numbers only.

A game is its index in: classic, cube, floors, qubic, ultimate, ultimate-count. A side is 0 for X
and 1 for O. A mark is 0 for empty, 1 for X and 2 for O. An outcome is 0 while the game goes on,
1 if X won, 2 if O won and 3 for a draw. A value is 1, 0, -1, or -128 where it is unknown.
"""

from collections.abc import Callable
from typing import TypeAlias, final

from typing_extensions import Buffer

CPU_PATH: str  # "avx512", "avx2" or "portable"

# Why a position cannot arise. The detail is 0 unless a comment says otherwise.
FAULT_MARK: int  # a cell holds no mark; detail: the cell
FAULT_COUNTS: int  # one player has two or more marks more than the other
FAULT_SIDE: int  # the side to move has more marks than the other
FAULT_TWO_WINNERS: int
FAULT_MOVE_AFTER_END: int  # detail: the outcome that had already ended the game
FAULT_NO_LAST_MOVE: int  # the winner has lines that no single move made; detail: the outcome
FAULT_BOARD_TWO_WINNERS: int  # detail: the board
FAULT_BOARD_NO_LAST_MOVE: int  # a small board was played in after it was won; detail: the board
FAULT_NEEDS_BOARD: int  # an ultimate game under way, and no board given

class Unreachable(ValueError):
    args: tuple[int, int]  # the fault and its detail

@final
class State:
    """An immutable position that has passed every check."""

    def __init__(self, game: int, marks: bytes, side: int, board: int) -> None:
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
    def moves(self) -> tuple[int, ...]: ...
    def play(self, cell: int) -> State:
        """Raises ValueError unless the move is legal."""
    def winning_cells(self) -> tuple[int, ...]:
        """The cells of the lines that won; in ultimate, the lines within the winning boards."""
    def boards(self) -> tuple[int, ...]:
        """The outcome of each of ultimate's boards; empty for the other games."""
    def immediate_wins(self, side: int) -> tuple[int, ...]:
        """The playable cells where a mark of `side` would win now, whatever the forced board."""
    def book_form(self) -> tuple[int, int, int]:
        """The mover's and the other's masks as a book has them, and the symmetry to get there."""

def lines(game: int) -> tuple[tuple[int, ...], ...]:
    """Floors has each floor's 8 lines, then the 9 verticals; ultimate has each board's 8."""

def symmetries(game: int) -> tuple[bytes, ...]:
    """Each symmetry as the image of every cell, the identity first."""

def guards_hold(state: State) -> bool:
    """Whether csrc/search/guards.pxi shows that the side to move in ultimate cannot win."""

def network_inputs(samples: bytes, proving: bool) -> bytearray:
    """The uint64 words of input for each Sample struct of csrc/api/training.pxi."""

def first_layer(
    inputs: Buffer, weights: Buffer, units: Buffer, products: Buffer, backward: bool
) -> None:
    """Fill `units` and `products`, all float32 and by row. Backward, `products` holds gradients,
    and those that follow for the first layer are added to `weights`."""

def classic_table() -> bytes:
    """Four bytes for each index `side * 3**9 + sum(mark * 3**cell)`.

    They hold the value (int8, -128 if the position cannot arise), the distance (int8, -1 for a
    draw), and the distance-optimal cells as a little-endian 16-bit mask.
    """

# The cell, its value, its distance or -1, and its expected result.
MoveReport: TypeAlias = tuple[int, int, int, float]
# The value, the distance or -1, the expected result, the line, the depth, the nodes, the moves.
Report: TypeAlias = tuple[int, int, float, bytes, int, int, list[MoveReport]]

@final
class Network:
    def __new__(cls, weights: bytes) -> Network: ...
    def outputs(self, state: State, network: int, mode: int) -> tuple[int, int, int]:
        """The heads of one network, in units of 1/256; see csrc/search/network.pxi."""

@final
class Searcher:
    def __new__(cls, memory: int, threads: int) -> Searcher: ...
    def use_network(self, network: Network) -> None: ...
    def use_book(self, game: int, records: bytes) -> None: ...
    def log_proofs(self, buffer: Buffer) -> int:
        """Record ultimate's solved nodes in `buffer`. Returns how many the last buffer got."""
    def prove_replies(self, game: int, solved: bytes, effort: int) -> None:
        """Log a proof for each move from these logged nodes, in `effort` times their sizes."""
    def clear(self) -> None: ...
    def stop(self) -> None: ...
    def solve(
        self,
        state: State,
        seconds: float,
        nodes: int,
        depth: int,
        algorithm: int,  # auto, minimax, alphabeta
        distance: bool,
        all_moves: bool,
        book: bool,
        playing: bool,
        tick: Callable[[], bool] | None,  # called every few milliseconds; True stops the search
    ) -> tuple[Report, KeyboardInterrupt | None]: ...
    def interim(self) -> Report | None:
        """The latest report of the search in progress, for its `tick`."""
    def perft(self, state: State, depth: int) -> int: ...
    def strategy(
        self, state: State, prover: int, must_win: bool, nodes: int, tick: Callable[[], bool] | None
    ) -> bytes | None: ...
    def solve_rows(
        self,
        game: int,
        marks: Buffer,  # C-contiguous int8 or int64, rows by cells: 0, 1 for X, -1 or 2 for O
        sides: Buffer,  # int8, one item or one per row, as for State
        boards: Buffer,  # likewise
        seconds: float,  # per row; infinity for no limit
        nodes: int,  # per row; -1 for no limit
        depth: int,  # likewise
        distance: bool,
        book: bool,
        out: Buffer,  # int8 (4, rows): value, distance or -1, best cell or -1, fault or 0
        move_values: Buffer | None,  # int8 (rows, cells)
    ) -> None: ...
