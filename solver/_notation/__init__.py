"""From whatever `Position` is given to the kernel's State.

The kernel reads canonical strings, everyday spellings and printed lists. Text that it cannot read
may be another program's form, or a picture with labels, which `foreign` and `picture` make plain.
"""

from __future__ import annotations

import re

from solver import _kernel
from solver._errors import InputError, PositionError, particulars, quoted
from solver._games import game_named
from solver._notation.foreign import from_foreign
from solver._notation.marks import kernel_signs, read_coding
from solver._notation.picture import BY_GRIDS, LONGEST_PICTURE, NO_ORDER, Picture, is_unread

ORDERS = ("boards", "rows")
FREE_MOVE = -1

_NO_GAME = _INFER_SIDE = -1
_BOARD_NOT_GIVEN = -2
_NUMBERED_SIDES: dict[object, int] = {1: 0, -1: 1, 2: 1}
_MOST_ITEMS = 1000  # of an array; more than any game's, and few enough to refuse at once
_DEEPEST = 4


def read_position(
    source: object,
    game: str | None,
    to_move: object,
    board: object,
    order: str | None,
    marks: object,
) -> _kernel.State:
    is_text = isinstance(source, str)
    try:
        if isinstance(source, str):
            text = source
        elif isinstance(source, (list, tuple)) or len(getattr(source, "shape", ())) > 0:
            text = _printed(source, 0)
        else:
            raise PositionError(f"a position is text, a list or an array, not {quoted(source)}")
        signs = None if marks is None else kernel_signs(marks)
        asked = _NO_GAME if game is None else game_named(game).index
        hints = (
            _INFER_SIDE if to_move is None else read_side(to_move, signs),
            _BOARD_NOT_GIVEN if board is ... or (board is None and is_text) else _read_board(board),
            order_number(order),
        )
        try:
            return _kernel.parse_position(text, asked, *hints, signs)
        except _kernel.Refused as refusal:
            if not is_text or not is_unread(refusal) or len(text) > LONGEST_PICTURE:
                raise
            asked, text = _split_game(_kernel.plain_text(text), asked)
            if foreign := from_foreign(text, asked):
                return _kernel.parse_position(foreign, asked, *hints, None, BY_GRIDS)
            picture = Picture(text, [] if marks is None else list(read_coding(marks)))
            if not picture.was_labelled:
                raise
            return picture.read(asked, *hints, signs)
    except _kernel.Refused as refusal:
        raise _in_python_terms(refusal, is_text) from None


def _split_game(text: str, asked: int) -> tuple[int, str]:
    """The game, and the text without its name. A name with more words after it is in a caption."""
    name = re.match(r"\s*([^\s:]+)(?: ?:|\n| (?![^\W\d_]{3}))", text)
    try:
        named = _kernel.parse_game(name[1] if name else "")
    except _kernel.Refused:
        return asked, text
    assert name and asked in (_NO_GAME, named)  # the kernel has compared them
    return named, text[name.end() :]


def _in_python_terms(refusal: _kernel.Refused, is_text: bool) -> PositionError:
    advice = ""
    if refusal.args[1] == "needs-board" and is_text:
        advice = ": end with :SIDE:BOARD (1-9, or - for any)"
    elif refusal.args[1] == "needs-board":
        advice = ": give board, 0-8 or -1 for any"
    return PositionError(*particulars(refusal, after=advice))


def _printed(item: object, depth: int) -> str:
    """Lists and any library's arrays, in the form that the kernel reads."""
    if isinstance(item, (list, tuple)):
        _check_count(len(item))
        if depth == _DEEPEST:
            return "[]"  # the kernel refuses it for its depth, whatever is in it
        text = ",".join(
            [
                repr(each) if type(each) in (str, int, float) else _printed(each, depth + 1)
                for each in item
            ]
        )
        _check_count(text.count(","))
        return f"[{text}]"
    if hasattr(item, "tolist"):
        count = 1
        for length in getattr(item, "shape", ()):
            count *= length
        _check_count(count)
        plain = item.tolist()
        if type(plain) is not type(item):
            return _printed(plain, depth)
    if isinstance(item, bytes):
        return repr(item.decode("latin-1"))
    for kind in (bool, str, int, float):
        if isinstance(item, kind):
            return kind.__repr__(item)  # an enum counts as its value
    return "None" if item is None else f"<{type(item).__name__}>"


def _check_count(count: int) -> None:
    if count > _MOST_ITEMS:
        raise PositionError(f"{count} cells fit no game", cause="wrong-count", detail=count)


def order_number(order: object) -> int:
    if order is None:
        return NO_ORDER
    if order not in ORDERS:
        raise InputError(f"the order must be {' or '.join(ORDERS)}, not {quoted(order)}")
    return 1 + ORDERS.index(order)


def read_side(side: object, signs: _kernel.Signs | None = None) -> int:
    """0 for X and 1 for O, from a letter or from the sign of that side's marks."""
    if isinstance(side, str) or signs is not None:
        try:
            return _kernel.parse_side(side if isinstance(side, str) else str(side), signs)
        except _kernel.Refused as refusal:
            raise PositionError(*particulars(refusal)) from None
    if not isinstance(side, bool) and side.__hash__ is not None and side in _NUMBERED_SIDES:
        return _NUMBERED_SIDES[side]
    raise PositionError(f"the side to move must be X or O, not {quoted(side)}", cause="bad-side")


def _read_board(board: object) -> int:
    """The board to play in. Text counts from 1, and integers from 0."""
    if board is None:
        return FREE_MOVE
    if isinstance(board, str):
        return _kernel.parse_board(board)
    if hasattr(board, "__index__") and not isinstance(board, bool) and board in range(-1, 9):
        return int(board)
    raise PositionError(
        f"board {quoted(board)} does not exist: give 0-8, or -1 for a free move", cause="bad-board"
    )
