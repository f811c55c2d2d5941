"""Positions as people and other programs write them.

Text is [GAME:] CELLS [:SIDE[:BOARD]], where CELLS is one line, a bracketed list or a picture.
Two programs for ultimate have forms of their own.
"""

from __future__ import annotations

import re

from solver._errors import PositionError, quoted
from solver._games import BY_SIZE, Game, game_named
from solver._notation.cells import is_sign, read_array, read_signs
from solver._notation.picture import read_picture, split_signs
from solver._notation.turn import FREE_MOVE, read_board, read_side

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from solver._notation.turn import Reading

_LONGEST_TEXT = 64 * 1024

# What editors and web pages put in place of plain characters.
_PLAIN = str.maketrans(
    {"\ufeff": "", "\xa0": " ", "…": "...", "−": "-", "│": "|", "─": "-"}
    | dict.fromkeys("┌┬┐├┼┤└┴┘", "+")
    | dict.fromkeys("\u2018\u2019\u201c\u201d", '"')
)


def read_text(text: str) -> Reading:
    if len(text) > _LONGEST_TEXT:
        raise PositionError("the input is longer than 64 KiB")
    text = "\n".join(text.translate(_PLAIN).splitlines()).strip("\n")
    bare = text.strip()
    if len(bare) > 2 and bare[0] == bare[-1] in "'\"" and bare.count(bare[0]) == 2:
        text = bare[1:-1]  # quotes that a shell or a spreadsheet left on
    if not bare and text != " " * 9:
        raise PositionError("the input is empty: give a position or a game's name")

    game, text = _split_game(text)
    bare = text.strip()
    if len(bare) == 93 and bare.isdecimal():
        return game, *_read_utttai(bare)
    if bare.count(";") == 2 and bare.index(";") == 1:
        return game, *_read_ultimattt(bare)

    body, side, board = _split_turn(text)
    cells = "." * game.size if game and not body.strip() else _read_cells(body)
    return game, cells, read_side(side) if side else None, read_board(board) if board else None


def _split_game(text: str) -> tuple[Game | None, str]:
    """The game that the text begins with, if any, and the rest."""
    match = re.match(r"\s*([A-Za-z][\w-]+)(?: *:|\s|$)", text)
    if match and _is_a_name(match[1]):
        return game_named(match[1]), text[match.end() :]
    return None, text


def _is_a_name(word: str) -> bool:
    """Whether a first word is meant as a game, rather than as cells or a picture's title."""
    mostly_cells = is_sign(word) or 2 * sum(map(is_sign, word)) >= len(word)
    return not mostly_cells and word.lower() not in ("floor", "abc")


def _split_turn(text: str) -> tuple[str, str, str]:
    """The cells, the side and the board, which follow them after colons or spaces."""
    body, *fields = text.split(":")
    if not fields and "\n" not in text:
        # Where spaces also part single cells, a last "X" is a cell too many and not a side.
        match = re.fullmatch(r"(.*?\S\S) +([XOxo])(?: +([0-9]+|-))?", " ".join(text.split()))
        if match and len(split_signs(match[1])) in BY_SIZE:
            return match[1], match[2], match[3] or ""
    fields = [field.strip() for field in fields]
    if len(fields) > 2:
        raise PositionError("too many colons: write GAME:CELLS:SIDE, and :BOARD for ultimate")
    if len(fields) == 1 and len(fields[0]) == 1 and fields[0] in "-123456789":
        return body, "", fields[0]
    side, board = [*fields, "", ""][:2]
    return body, side, board


def _read_cells(body: str) -> str:
    if body.lstrip().startswith(("[", "(")):
        return read_array(_read_brackets(body))
    lines = body.split("\n")
    if len(lines) == 3 and max(map(len, lines)) <= 3 and " " in body:
        body = "/".join(line.ljust(3) for line in lines) if _only_marks("".join(lines)) else body
    if "\n" in body.strip() and "/" not in body:
        return read_picture(body)
    return _read_line(body.strip("\n"))


def _only_marks(text: str) -> bool:
    """Whether nothing but its spaces could be empty cells."""
    return not text.strip(" XOxo0")


def _read_line(line: str) -> str:
    parts = [part for part in line.split("/") if part]
    if sum(map(len, parts)) in BY_SIZE and _only_marks("".join(parts)):
        signs, lengths = list("".join(parts)), list(map(len, parts))
    else:
        signs = split_signs(line)
        lengths = [len(split_signs(part)) for part in parts if part.strip()]
        words = {len(split_signs(word)) for part in parts for word in part.split()}
        if len(words) == 1 and words != {1}:  # slashes between rows, spaces between floors
            lengths = []
    cells = read_signs(signs)
    if len(cells) in BY_SIZE and len(set(lengths)) > 1:
        # Uneven rows would put marks in other cells than their writer meant.
        raise PositionError(f"the parts between slashes differ in length: {quoted(lengths)}")
    return cells


def _read_brackets(body: str) -> list[Any]:
    """Nested lists from the way that JSON, Python or NumPy prints them."""
    stack: list[list[Any]] = [[]]
    for token in re.findall(r"""[\[\]()]|"[^"]*"|'[^']*'|[^\s,;\[\]()]+""", body):
        if token in "[(":
            stack.append([])
        elif token in "])":
            if len(stack) == 1:
                raise PositionError("a bracket is closed that was never opened")
            row = stack.pop()
            stack[-1].append(row)
        elif token[0] in "'\"":
            stack[-1].append(token.strip("'\""))
        elif re.fullmatch(r"[-+]?[0-9]{1,9}(\.0*)?", token):
            stack[-1].append(int(float(token)))
        else:
            stack[-1].append(token)
    if len(stack) > 1:
        raise PositionError("a bracket is not closed")
    outer = stack[0]
    return outer[0] if len(outer) == 1 else outer


def _read_ultimattt(text: str) -> tuple[str, int, int]:
    """SIDE;STATES;BOARDS, where an @ among the nine states is the board to play in."""
    side, states, boards = (field.strip() for field in text.split(";"))
    if len(states) != 9 or states.upper().strip("XO#.@"):
        raise PositionError(
            f"expected nine of X, O, #, @ and . after the side, not {quoted(states)}"
        )
    board = states.index("@") if states.count("@") == 1 else FREE_MOVE
    cells = _read_cells(boards)
    if len(cells) != 81:
        raise PositionError(f"{len(cells)} cells given, but ultimate has 81")
    return cells, read_side(side), board


def _read_utttai(digits: str) -> tuple[str, int, int]:
    """81 cells, the results of the 9 boards, the side, the board (9 for any) and the result."""
    board = int(digits[91])
    return (
        read_signs(list(digits[:81])),
        read_side(int(digits[90])),
        FREE_MOVE if board == 9 else board,
    )
