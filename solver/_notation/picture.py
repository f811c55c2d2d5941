"""Cells laid out as text: the signs of one line, and pictures of several lines."""

from __future__ import annotations

import re

from solver._errors import PositionError
from solver._notation.cells import from_drawn, is_sign, read_signs

# Rows by columns: one grid, floors stacked, and floors side by side or one to a line.
_GRIDS = {(3, 3), (9, 9), (9, 3), (16, 4)}
_WIDE = {(3, 9), (4, 16)}
_ROW_LABELS = (
    *(list(labels) for labels in ("ABC", "ABC" * 3, "ABCD", "ABCD" * 4, "ABCDEFGHI")),
    *(list(labels) for labels in ("123", "321", "1234", "123456789")),
    ["1-3", "4-6", "7-9"] * 3,
)


def split_signs(line: str) -> list[str]:
    """The sign of each cell on a line. Between separators of single cells, nothing is a cell."""
    fields = [_words_to_signs(field) for field in re.split(r"[,;|/\t]", line)]
    if len(fields) > 1 and all(len(field) <= 1 for field in fields):
        return [field[0] if field else "" for field in fields]
    return [sign for field in fields for sign in field]


def _words_to_signs(field: str) -> list[str]:
    words = [word.strip("'\"") for word in field.split()]
    return [sign for word in words if word for sign in ([word] if is_sign(word) else word)]


def read_picture(text: str) -> str:
    """The cells of a picture, with or without rules, bars, a frame, headings and row labels."""
    lines = [line for line in text.split("\n") if line.strip() and not _is_decoration(line)]
    rows, labelled = _read_rows(lines)
    if _shape(rows) not in _GRIDS | _WIDE:
        # A line of dashes is a row of empty cells where that makes a board, and otherwise a rule.
        rows, labelled = _read_rows([line for line in lines if not _is_rule(line)])

    cells = read_signs([sign for row in rows for sign in row])
    shape = _shape(rows)
    if shape == (9, 9):
        return from_drawn(cells)
    if shape in _GRIDS:
        return cells
    if shape not in _WIDE:
        widths = sorted({len(row) for row in rows}) or [0]
        width = f"{widths[0]} to {widths[-1]}" if len(widths) > 1 else widths[0]
        raise PositionError(f"a picture with {len(rows)} rows of {width} cells fits no game")
    size = len(rows)
    if labelled:
        starts = [(row * size + floor) * size for floor in range(size) for row in range(size)]
        return "".join(cells[start : start + size] for start in starts)
    if any(len(line.strip()) != size * size for line in lines):
        raise PositionError(
            "each line could be a floor, or a row of floors side by side: "
            "label the rows A, B, C, or put / between floors"
        )
    return cells


def _is_decoration(line: str) -> bool:
    """A rule with crossings, a floor's title, or the headings of the columns."""
    packed = "".join(line.replace("|", " ").upper().split())
    return bool(
        re.search(r"-\+|\+-|==|^\s*\+.*\+\s*$", line)
        or re.fullmatch(r"(FLOOR\d)+|(1234?|ABCD?)+|123456789|ABCDEFGHI", packed)
    )


def _is_rule(line: str) -> bool:
    return not line.strip("-_| ") and ("--" in line or "__" in line)


def _read_rows(lines: list[str]) -> tuple[list[list[str]], bool]:
    """The signs of each row, and whether the rows had labels."""
    parts = [re.split(r"(?=[\s|])", line.lstrip(), maxsplit=1) for line in lines]
    labelled = [part[0].upper() for part in parts] in _ROW_LABELS
    if labelled:
        lines = ["".join(part[1:]) for part in parts]
    if all(map(_is_framed, lines)):
        lines = [line.strip()[1:-1] for line in lines]
        for columns in ("(.)(.)(.)", " (.) (.) (.) "):  # inside a frame, a space can be a cell
            rows = [list(row.groups()) for line in lines if (row := re.fullmatch(columns, line))]
            if len(rows) == len(lines) and "|" not in "".join(lines):
                return rows, labelled
    return [split_signs(line) for line in lines], labelled


def _is_framed(line: str) -> bool:
    """Whether the outer bars are a frame. In " |O| " they only part three cells."""
    line = line.strip()
    if line[:1] != "|" or line[-1:] != "|":
        return False
    bars = line.count("|")
    return bars in (4, 5, 10) or (bars == 2 and len(line) > 3)


def _shape(rows: list[list[str]]) -> tuple[int, int] | None:
    widths = {len(row) for row in rows}
    return (len(rows), widths.pop()) if len(widths) == 1 else None
