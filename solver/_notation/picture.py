"""Cells laid out as text: the signs of one line, and pictures of several lines."""

from __future__ import annotations

import re
from itertools import product

from solver._errors import PositionError
from solver._games import AS_DRAWN, Game
from solver._notation.cells import candidates, misfit
from solver._notation.signs import is_sign, read_signs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solver._notation.signs import Coding

_SEPARATOR = re.compile(r"[,;|/\t]")
_PLUS_BETWEEN = r"\+(?![0-9])|(?<=[0-9])\+"  # before a number it is a sign
_LETTERS = "ABCDEFGHIJKLMNOP"


def split_signs(line: str, coding: Coding = None) -> list[str]:
    """The sign of each cell on a line. Between separators of single cells, nothing is a cell."""
    fields = [_words_to_signs(field, coding) for field in _SEPARATOR.split(line)]
    if len(fields) > 1 and all(len(field) <= 1 for field in fields):
        return [field[0] if field else "" for field in fields]
    return [sign for field in fields for sign in field]


def _words_to_signs(field: str, coding: Coding) -> list[str]:
    if len(field) == 1 and field not in "'\"":
        return field.split()
    words = [word.strip("'\"") for word in field.split()]
    return [sign for word in words if word for sign in ([word] if is_sign(word, coding) else word)]


def read_picture(
    text: str, game: Game | None, coding: Coding, side_by_side: bool | None
) -> tuple[str, str | None]:
    """The cells of a picture, with or without rules, bars, a frame, headings and row labels.

    With them comes the order that they seem to run in, or None if they are surely by cell number.
    `side_by_side` is what the floors' titles show, if there are any.
    """
    if coding and "+" in coding:  # a cell, which must not be taken for a rule
        text, coding = text.replace("+", "\0"), coding | {"\0": coding["+"]}
    games = candidates(game)
    tall = {(each.grids * each.rows, each.columns) for each in games}
    drawn = {each.shape for each in games if each.has_boards}
    wide = {(each.rows, each.grids * each.columns) for each in games if len(each.shape) == 3}
    if side_by_side is False:  # a floor to a line
        tall |= wide
    widths = {columns for _, columns in tall | drawn | wide}
    headings = _headings({*range(3, len(_LETTERS) + 1), *(each.columns for each in games)})
    numbered = [
        (number, line)
        for number, line in enumerate(text.split("\n"))
        if line.strip() and not headings.fullmatch("".join(line.replace("|", " ").upper().split()))
    ]

    # A line of dashes is a row of empty cells where that makes a board, and otherwise a rule.
    for is_rule, from_zero in product((_is_crossed, _is_rule), (False, True)):
        kept = [(number, line) for number, line in numbered if not is_rule(line)]
        if from_zero and not (kept and re.fullmatch(r"\W*0\W*1\W*2[\d\W]*", kept[0][1])):
            continue
        lines = [line for _, line in kept[from_zero:]]
        rows, labelled = _read_rows(lines, coding, from_zero, widths)
        if (shape := _shape(rows)) in tall | drawn | wide and labelled >= from_zero:
            break
    else:
        read_signs([sign for row in rows for sign in row], coding)
        lengths = sorted({len(row) for row in rows}) or [0]
        width = f"{lengths[0]} to {lengths[-1]}" if len(lengths) > 1 else lengths[0]
        raise misfit(f"a picture with {len(rows)} rows of {width} cells", shape, game)

    cells = read_signs([sign for row in rows for sign in row], coding)
    if shape in drawn:
        gaps = [below[0] - above[0] for above, below in zip(kept[-9:], kept[-8:], strict=False)]
        if gaps[2] > gaps[0] or any(_is_crossed(line) for _, line in numbered):
            return "".join([cells[place] for place in AS_DRAWN]), None  # its boards are ruled off
        return cells, "rows"
    if shape in tall:
        return cells, "boards"
    size = len(rows)
    if labelled or side_by_side:
        starts = [(row * size + floor) * size for floor in range(size) for row in range(size)]
        return "".join(cells[start : start + size] for start in starts), None
    if any(len(line.strip()) != size * size for line in lines):
        raise PositionError(
            "each line could be a floor, or a row of floors side by side: "
            "label the rows A, B, C, or put / between floors"
        )
    return cells, None


def _headings(widths: set[int]) -> re.Pattern[str]:
    """What the columns' numbers or letters come to without spaces, once for each floor."""
    runs = ["".join(map(str, range(1, width + 1))) for width in widths]
    runs += [_LETTERS[:width] for width in widths]
    return re.compile("|".join(f"(?:{run})+" for run in runs))


def _is_crossed(line: str) -> bool:
    """Whether it is a rule with crossings, or a frame's edge, and so cannot be a row of cells."""
    if "==" in line or line.strip()[0] == line.strip()[-1] == "+":
        return True
    return bool(re.search(r"-\+|\+-", line)) and not re.search("[XOxo.]", line)


def _is_rule(line: str) -> bool:
    return _is_crossed(line) or (not line.strip("-_|/ ") and ("--" in line or "__" in line))


def _read_rows(
    lines: list[str], coding: Coding, from_zero: bool, widths: set[int]
) -> tuple[list[list[str]], bool]:
    """The signs of each row, and whether the rows had labels."""
    parts = [re.split(r"(?=[\s|])", line.lstrip(), maxsplit=1) for line in lines]
    labelled = _are_labels([part[0].upper() for part in parts], from_zero)
    if labelled:
        lines = ["".join(part[1:]) for part in parts]
    lines = [re.sub(_PLUS_BETWEEN, "|", line) for line in lines]
    if lines and all(_is_framed(line, widths) for line in lines):
        lines = [line.strip()[1:-1] for line in lines]
        for columns in ("(.)(.)(.)", " (.) (.) (.) "):  # inside a frame, a space can be a cell
            rows = [list(row.groups()) for line in lines if (row := re.fullmatch(columns, line))]
            if len(rows) == len(lines) and "|" not in "".join(lines):
                return rows, labelled
    return [split_signs(line, coding) for line in lines], labelled


def _are_labels(words: list[str], from_zero: bool) -> bool:
    count = len(words)
    if from_zero:
        return words == [str(row) for row in range(count)]
    numbers = [str(row + 1) for row in range(count)]
    by_floor = [list(_LETTERS[:rows] * rows) for rows in (3, 4)]
    if words in (list(_LETTERS[:count]), *by_floor, ["1-3", "4-6", "7-9"] * 3):
        return count > 0
    return count > 2 and words in (numbers, numbers[::-1])  # 1 and 2 alone may be marks


def _is_framed(line: str, widths: set[int]) -> bool:
    """Whether the outer bars are a frame. In " |O| " they only part three cells."""
    line = line.strip()
    if line[:1] != "|" or line[-1:] != "|":
        return False
    bars = line.count("|")
    return len(line) > 3 if bars == 2 else bars > 2 and bars + 1 not in widths


def _shape(rows: list[list[str]]) -> tuple[int, int] | None:
    widths = {len(row) for row in rows}
    return (len(rows), widths.pop()) if len(widths) == 1 else None
