"""Ultimate's two orders of cells, and the test that tells them apart.

A mark in cell k sends the opponent to board k. So a board that is still open holds at least as many
of the opponent's marks as were sent there, less the one now awaited.
"""

from __future__ import annotations

from solver import _kernel
from solver._errors import InputError, PositionError, quoted
from solver._games import AS_DRAWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

ORDERS = ("boards", "rows")
_IN_WORDS = {"boards": "board by board", "rows": "along the rows of the picture"}

# How well a position passes the test, best first.
_FITS, _FITS_ANOTHER_BOARD, _FAILS = range(3)


def check_order(order: object) -> None:
    if order is not None and order not in ORDERS:
        raise InputError(f"the order must be {' or '.join(ORDERS)}, not {quoted(order)}")


def reordered(cells: bytes) -> bytes:
    """The cells in the other order."""
    return bytes([cells[place] for place in AS_DRAWN])


def in_order(
    state_of: Callable[[bytes], _kernel.State], cells: bytes, order: str, certain: bool
) -> tuple[_kernel.State, str | None]:
    """The State of cells that run in `order`, and a warning if it fails the test.

    Unless the order is `certain`, cells that pass the test better in the other are refused.
    """
    if order == "rows":
        cells = reordered(cells)
    try:
        state = state_of(cells)
    except _kernel.Unreachable:
        if not certain:
            _refuse_if_better(state_of, cells, order, _FAILS)
        raise
    fit, unanswered = _test(state)
    if fit == _FITS:
        return state, None
    if not certain:
        _refuse_if_better(state_of, cells, order, fit)
    side, board = unanswered[0]
    return state, (
        f"no game reaches this position: {'XO'[side]} was sent to board {board + 1} more often "
        "than it has played there"
    )


def _refuse_if_better(
    state_of: Callable[[bytes], _kernel.State], cells: bytes, order: str, fit: int
) -> None:
    try:
        better = _test(state_of(reordered(cells)))[0] < fit
    except _kernel.Unreachable:
        return
    if better:
        other = "rows" if order == "boards" else "boards"
        raise PositionError(
            f"no game reaches these cells {_IN_WORDS[order]}, but one may {_IN_WORDS[other]}",
            cause="other-order",
            option="order",
            choices=(other,),
        ) from None


def _test(state: _kernel.State) -> tuple[int, list[tuple[int, int]]]:
    """How well it fits, and a side and board for each sending that is overdue."""
    marks = state.marks
    unanswered: list[tuple[int, int]] = []
    for board, outcome in enumerate(state.boards()):
        if not outcome:
            senders, replies = marks[board::9], marks[9 * board : 9 * board + 9]
            for side in (0, 1):
                if (missing := senders.count(2 - side) - replies.count(1 + side)) > 0:
                    unanswered += [(side, board)] * missing
    only_the_last = len(unanswered) == 1 and unanswered[0][0] == state.side
    if (state.side, state.board) in unanswered:
        unanswered.remove((state.side, state.board))
    if not unanswered or (only_the_last and state.outcome):
        return _FITS, []
    return _FITS_ANOTHER_BOARD if only_the_last else _FAILS, unanswered
