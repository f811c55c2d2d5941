"""Positions as people and other programs write them.

Text is [GAME:] CELLS [:SIDE[:BOARD]], where CELLS is one line, a bracketed list or a picture.
Some programs have forms of their own, which are in `foreign`.
"""

from __future__ import annotations

import re

from solver._errors import PositionError, quoted
from solver._games import BY_SIZE, Game, game_named
from solver._notation import is_blank_board
from solver._notation.cells import misfit, read_array
from solver._notation.foreign import read_foreign
from solver._notation.picture import read_picture, split_signs
from solver._notation.signs import WHOLE_NUMBER, are_numbered, is_sign, read_signs
from solver._notation.turn import read_board, read_side

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from solver._notation.signs import Coding

_LONGEST_TEXT = 64 * 1024
# 5x5k4, even past the limits; or 4x4 alone, which cells such as 0x0 must not be taken for.
_SIZED_NAME = r"[0-9]+[xX][0-9]+[kK][\w-]+|[1-9][0-9]?[xX][1-9][0-9]?(?:-misere|(?= *(?::|$)))"
_NAME = re.compile(rf"\s*([A-Za-z][\w-]+|{_SIZED_NAME})(?: *:|\s|$)")
_TITLE = re.compile(r"(?i)\b(?:floor|layer|level|plane|board|z) ?[=#]? ?([0-9])\b(?: ?:)?")

# What editors and web pages put in place of plain characters.
_PLAIN = str.maketrans(
    {"\ufeff": "", "\xa0": " ", "…": "...", "−": "-", "│": "|", "─": "-"}
    | dict.fromkeys("┌┬┐├┼┤└┴┘", "+")
    | dict.fromkeys("\u2018\u2019\u201c\u201d", '"')
)


def read_text(
    text: str, asked: Game | None, coding: Coding
) -> tuple[Game | None, str, str | None, int | None, int | None]:
    """The game, the cells, their likely order, the side and the board; None where it is silent.

    Cells without an order are surely by cell number.
    """
    if not coding and not text.strip("XOxo._-") and _fits(len(text), asked):
        return None, read_signs(list(text)), "boards", None, None  # the commonest, so kept quick
    if len(text) > _LONGEST_TEXT:
        raise PositionError("the input is longer than 64 KiB")
    text = "\n".join(text.translate(_PLAIN).splitlines()).strip("\n")
    bare = text.strip()
    if len(bare) > 2 and bare[0] == bare[-1] in "'\"" and bare.count(bare[0]) == 2:
        text = bare[1:-1]  # quotes that a shell or a spreadsheet left on
    if not bare and not is_blank_board(text, asked.name if asked else None):
        raise PositionError("the input is empty: give a position or a game's name")

    named, text = _split_game(text, coding)
    game = named or asked
    if foreign := read_foreign(text.strip(), game, lambda body: _read_cells(body, game, None)[0]):
        cells, side_number, board_number = foreign
        return named, cells, None, side_number, board_number

    text, side_by_side = _without_titles(text)
    body, side, board = _split_turn(text, game, coding)
    order: str | None
    if named and not body.strip():
        cells, order = "." * named.size, None
    else:
        cells, order = _read_cells(body, game, coding, side_by_side)
    side_number = read_side(side, coding) if side else None
    return named, cells, order, side_number, read_board(board) if board else None


def _fits(count: int, game: Game | None) -> bool:
    return count == game.size if game else count in BY_SIZE


def _split_game(text: str, coding: Coding) -> tuple[Game | None, str]:
    """The game that the text begins with, if any, and the rest."""
    match = _NAME.match(text)
    if match and _is_a_name(match[1], coding) and not _TITLE.match(text.lstrip()):
        return game_named(match[1]), text[match.end() :]
    return None, text


def _is_a_name(word: str, coding: Coding) -> bool:
    """Whether a first word is meant as a game, rather than as cells or a picture's heading."""
    if word[0].isdigit():
        return True
    if is_sign(word, coding) or all(is_sign(sign, coding) or sign.isdigit() for sign in word):
        return False
    if word.lower() in ("abc", "abcd") or not word.strip("BWbw"):
        return False
    return 2 * sum(is_sign(sign) and sign not in "eE" for sign in word) < len(word)


def _without_titles(text: str) -> tuple[str, bool | None]:
    """The text less titles such as "Floor 1:", and whether they stand side by side."""
    numbers = [int(number) for number in _TITLE.findall(text)]
    if len(numbers) < 2:
        return text, None
    if numbers != list(range(numbers[0], numbers[0] + len(numbers))):
        raise PositionError(f"the titles are numbered {quoted(numbers)}: put them in rising order")
    side_by_side = any(len(_TITLE.findall(line)) > 1 for line in text.split("\n"))
    return _TITLE.sub("", text), side_by_side


def _split_turn(text: str, game: Game | None, coding: Coding) -> tuple[str, str, str]:
    """The cells, the side and the board, which follow them after colons or spaces."""
    body, *fields = text.split(":")
    if not fields and "\n" not in text and not _is_spaced(text, game, coding):
        # Where spaces also part single cells, a last "X" is a cell too many and not a side.
        match = re.fullmatch(r"(.*?\S\S) +([XOxo])(?: +([0-9]+|-))?", " ".join(text.split()))
        if match and _fits(len(split_signs(match[1], coding)), game):
            return match[1], match[2], match[3] or ""
    fields = [field.strip() for field in fields]
    if len(fields) > 2:
        raise PositionError("too many colons: write GAME:CELLS:SIDE, and :BOARD for ultimate")
    if len(fields) == 1 and len(fields[0]) == 1 and fields[0] in "-123456789":
        return body, "", fields[0]
    side, board = [*fields, "", ""][:2]
    return body, side, board


def _read_cells(
    body: str, game: Game | None, coding: Coding, side_by_side: bool | None = None
) -> tuple[str, str | None]:
    if body.lstrip().startswith(("[", "(")):
        return read_array(_read_brackets(body, coding), game, coding)
    body = _with_plain_numbers(body, game, coding)
    lines = body.split("\n")
    rows, columns = game.shape if game and len(game.shape) == 2 else (3, 3)
    if len(lines) == rows and max(map(len, lines)) <= columns and " " in body:
        padded = "/".join(line.ljust(columns) for line in lines)
        if _is_spaced(padded.replace("/", ""), game, coding):
            return _read_line(padded, game, coding), "rows"
    # Slashes part the boards of a picture only if it has nine rows, and none ends in one.
    slashes_in_picture = sum("/" in line for line in lines) >= 9 and not re.search(
        r"/ *$", body, re.MULTILINE
    )
    if "\n" in body.strip() and ("/" not in body or slashes_in_picture or side_by_side):
        return read_picture(body, game, coding, side_by_side)
    return _read_line(body.strip("\n"), game, coding), "boards"


def _with_plain_numbers(body: str, game: Game | None, coding: Coding) -> str:
    """With 1.0 as 1, and with dots for the empty cells that show their own numbers."""
    if not re.search("[0-9]", body) or (coding and "." in coding):
        return body
    if "." in body:
        words = [
            word for word in re.findall(r"[^\s,;|/]+", body) if word.strip("-+=") or word == "-"
        ]
        if _fits(len(words), game) and all(map(WHOLE_NUMBER.fullmatch, words)):
            body = WHOLE_NUMBER.sub(lambda number: str(int(number[1])), body)
    if not coding and re.search("[3-9XOxo]", body) and not re.search(r"[^0-9XOxo\s,;|/+=-]", body):
        for number in ("[0-9]", "[0-9]+"):
            signs = re.findall(f"{number}|[XOxo]", body)
            if _fits(len(signs), game) and are_numbered(signs):
                return re.sub(number, ".", body)
    return body


def _is_spaced(text: str, game: Game | None, coding: Coding) -> bool:
    """Whether each character is a cell, and nothing but the spaces could be empty ones."""
    if not _fits(len(text), game):
        return False
    if coding:
        return "" in coding and all(
            coding.get(sign.lower(), ".") != "." for sign in "".join(text.split())
        )
    return not text.strip(" XOxo0")


def _read_line(line: str, game: Game | None, coding: Coding) -> str:
    def lengths(groups: list[str]) -> list[int]:
        groups = [group for group in groups if group.strip()]
        if groups and len(groups) in (1, len(signs)):
            return [len(signs) // len(groups)]
        return [len(split_signs(group, coding)) for group in groups]

    parts = [part for part in line.split("/") if part]
    if _is_spaced("".join(parts), game, coding):
        signs, by_slashes = list("".join(parts)), list(map(len, parts))
        by_words, groupings = [1], []
    else:
        signs = split_signs(line, coding)
        by_words = by_slashes = lengths(parts)
        groupings = [lengths(line.split(gap)) for gap in (",", ";", "|", "\t", "  ") if gap in line]
        if len(words := line.split()) > 1:
            groupings.append(by_words := lengths(words))
            if len(parts) > 1:
                by_words = lengths(line.replace("/", " ").split())
    cells = read_signs(signs, coding)
    fits = _fits(len(cells), game)
    even = {each[0] for each in (by_slashes, by_words, *groupings) if len(set(each)) == 1}
    for width in sorted(even - {1, len(cells)}) if fits or not game else ():
        shape = len(cells) // width, width
        if not len(cells) % width and not (
            fits and width in _group_sizes(game or BY_SIZE[len(cells)])
        ):
            raise misfit(f"a board with {shape[0]} rows of {width} cells", shape, game)
    # Uneven rows would put marks in other cells than their writer meant. They may look uneven
    # where slashes part the rows and spaces the floors.
    if fits and len(set(by_slashes)) > 1 and (len(set(by_words)) > 1 or 1 in by_words):
        raise PositionError(f"the parts between slashes differ in length: {quoted(by_slashes)}")
    return cells


def _group_sizes(game: Game) -> tuple[int, ...]:
    """A row; a floor or a board; and in ultimate a row of boards."""
    area = game.rows * game.columns
    return game.columns, area, 3 * area if game.has_boards else area


def _read_brackets(body: str, coding: Coding) -> list[Any]:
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
        elif not coding and (number := WHOLE_NUMBER.fullmatch(token)):
            stack[-1].append(int(number[1]))
        else:
            stack[-1].append(token)
    if len(stack) > 1:
        raise PositionError("a bracket is not closed")
    outer = stack[0]
    return outer[0] if len(outer) == 1 else outer
