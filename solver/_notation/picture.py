"""Takes off what stands around a picture's cells: a caption, titles, a heading and row labels."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import accumulate

from solver import _kernel
from solver._errors import PositionError, quoted
from solver._games import BY_INDEX, GAMES, Game

NO_ORDER, BY_GRIDS, BY_ROWS = range(3)
LONGEST_PICTURE = 8 * 1024  # characters; far more than any board takes

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
# Labels count by letters, from 0, or from 1.
_RUNS = (list(_LETTERS), *([str(first + n) for n in range(len(_LETTERS))] for first in (0, 1)))
_HEADINGS = frozenset(heading for run in _RUNS for heading in accumulate(run))
_FOR_EACH_FLOOR = r"(.{3,4})\1{2,3}"  # a heading that starts again above each
_RULE = r" *|\s*\+.*\+ *|.*(?:-\+|\+-|==).*|[ |/]*[-_]{2}[-_ |/]*"  # or a blank line
_TITLE = r"(?i)\b(?:floor|layer|level|plane|board|z) ?[=#]? ?([0-9])\b(?: ?:)?"
_TURN_AT_END = r"(?:: ?[XOxo0-9-]? ?){0,2}\Z"
_SIDE_IN_CAPTION = (
    r"(?i)\b([XO])(?:'s| to) (?:turn|move|play)\b"
    r"|\b(?:turn|to move|to play|next|(?:next|current) player)\b\W+(?:player )?([XO])\b"
)
# A caption with one of these may be about another position than the cells alone would give.
_PLAYER_IN_CAPTION = r"(?i)\b(?:[XO]|player|next|to move|to play|turn\W+[012])\b|'s (?:turn|move)"
_LEGEND_IN_CAPTION = r"(?i)\b[XO] ?(?:=|is) ?-?[0-9]\b|\b[0-9] ?(?:=|is) ?[XO]\b"
_SIZE_IN_CAPTION = r"([0-9]{1,2}) ?[x×] ?([0-9]{1,2})"
_GAME_WORDS = (*GAMES, "misere", "reverse", "gomoku", "renju", "gobang", "connect")
# Once labels are off, a row's place on its line means nothing. So wide a margin keeps the kernel
# from taking the spaces that are left for empty cells.
_MARGIN = " " * len(_LETTERS)
_UNREAD = frozenset(
    {"bad-board", "bad-shape", "bad-side", "bad-syntax", "doubtful-floors", "doubtful-sign"}
    | {"unknown-game", "unknown-sign", "wrong-count"}
)


def is_unread(refusal: _kernel.Refused) -> bool:
    """Whether the kernel found no board. With any other cause it did, but not a legal one."""
    return refusal.args[1] in _UNREAD


class Picture:
    """`signs` are those that the user named, which are cells and not words."""

    def __init__(self, text: str, signs: list[str]) -> None:
        self._order = NO_ORDER  # as the titles or labels show it
        text = text.rstrip("\n")
        self._turn = re.findall(_TURN_AT_END, text)[0]
        given = text.removesuffix(self._turn).split("\n")
        self._lines = self._without_titles(given)
        self._caption = self._take_caption(signs)
        self._forms = list(self._without_labels())
        if self._lines != given:
            self._forms.insert(0, (self._lines, self._order))
        self.was_labelled = bool(self._forms)

    def read(
        self, game: int, side: int, board: int, order: int, signs: _kernel.Signs | None
    ) -> _kernel.State:
        """The hints are those of the kernel's parse_position."""
        stated = {"".join(found).upper() for found in re.findall(_SIDE_IN_CAPTION, self._caption)}
        if len(stated) == 1:
            mover = stated.pop()
            if side not in (-1, "XO".index(mover)):
                raise PositionError(f"the caption has {mover} to move", cause="disagreement")
            side = "XO".index(mover)
        for form in self._forms:
            lines, shown = form
            text = "\n".join(lines) + self._turn
            try:
                state = _kernel.parse_position(text, game, side, board, order, signs, shown)
                break
            except _kernel.Refused as refusal:
                if form is self._forms[-1] or not is_unread(refusal):
                    raise
        if game < 0:
            self._check_game(BY_INDEX[state.game])
        if signs is None:
            self._check_signs()
        if side < 0 and not re.search("[XOxo]", self._turn):
            self._check_side(state)
        return state

    def _check_game(self, game: Game) -> None:
        caption = self._caption.lower().replace("è", "e")
        words = re.sub(r"[\s_]+", "-", caption)
        others = [word for word in _GAME_WORDS if word in words and word not in game.name]
        for size in re.finditer(_SIZE_IN_CAPTION, caption):
            if not {int(size[1]), int(size[2])} <= {game.rows, *game.shape}:
                others.append(size[0])
        if others:
            raise PositionError(
                f"the cells would be read as {game.name}, but the caption speaks of {others[0]}",
                cause="doubtful-caption",
                option="game",
            )

    def _check_signs(self) -> None:
        has_letters = re.search("[XOxo]", "".join(self._lines))
        if not has_letters and re.search(_LEGEND_IN_CAPTION, self._caption):
            raise PositionError(
                "the caption says what the numbers stand for",
                cause="doubtful-caption",
                option="marks",
            )

    def _check_side(self, state: _kernel.State) -> None:
        is_open = state.marks.count(1) == state.marks.count(2) and not state.outcome
        if is_open and re.search(_PLAYER_IN_CAPTION, self._caption):
            raise PositionError(
                "the caption speaks of a player, and either could be to move: end with :X or :O",
                cause="doubtful-caption",
            )

    def _without_titles(self, lines: list[str]) -> list[str]:
        """Titles such as "Floor 1:" show whether the floors or boards stand side by side."""
        titles = [re.findall(_TITLE, line) for line in lines]
        numbers = [int(number) for on_line in titles for number in on_line]
        if len(numbers) < 2:
            return list(lines)
        if numbers != list(range(numbers[0], numbers[0] + len(numbers))):
            raise PositionError(
                f"the titles are numbered {quoted(numbers)}: put them in rising order",
                cause="bad-shape",
            )
        self._order = BY_ROWS if max(map(len, titles)) > 1 else BY_GRIDS
        return [re.sub(_TITLE, "", line) for line in lines]

    def _take_caption(self, signs: list[str]) -> str:
        """The lines of words above the first row. There must be a row after them."""
        height = 0
        for number, line in enumerate(self._lines[:-1]):
            if _is_prose(line, signs):
                height = number + 1
            elif line.strip(" -=_") or (line.strip() and height):
                break
        caption, self._lines = self._lines[:height], self._lines[height:]
        return " ".join(caption)

    def _without_labels(self) -> Iterator[tuple[list[str], int]]:
        """The lines without a heading above or below them, and then without the rows' labels too;
        each with the order that they show. Among digits, labels of 0, 1 and 2 could be cells, so
        there they count only if both the columns and the rows have them."""
        written = [line for line in self._lines if not re.fullmatch(_RULE, line)]
        heading = next(filter(_is_heading, written[:1] + written[-1:]), "")
        lines = [line for line in self._lines if not heading or _packed(line) != _packed(heading)]
        rows = [line for line in written if line in lines]
        order = self._order
        if re.fullmatch(_FOR_EACH_FLOOR, _packed(heading)):
            order = order or BY_ROWS
        if heading and not _could_be_cells(_packed(heading), rows):
            yield [_MARGIN + line for line in lines], order

        labels = next((run for run in _label_runs(len(rows)) if _begin_with(rows, run)), [])
        if not labels:
            return
        cells = [re.sub(_label(label), "", row) for label, row in zip(labels, rows, strict=True)]
        if heading or (len(rows) > 1 and not _could_be_cells("".join(labels), cells)):
            if labels in (list("ABC"), list("ABCD")):
                order = order or BY_ROWS
            # Every row has a label, so a line of dashes without one is a rule, as a blank line is.
            kept = {line: line if "+" in line else "" for line in lines}
            kept |= zip(rows, cells, strict=True)
            margin = "" if _is_packed_under(heading, rows, cells) else _MARGIN
            yield [margin + kept[line] for line in lines], order


def _is_packed_under(heading: str, rows: list[str], cells: list[str]) -> bool:
    """Whether each character under a heading such as 012 is a cell, even a space."""
    if len(heading.split()) != 1:
        return False
    indent = len(heading) - len(heading.lstrip())
    return all(row[indent:] == bare for row, bare in zip(rows, cells, strict=True))


def _could_be_cells(labels: str, rows: list[str]) -> bool:
    return not labels.strip("012") and any(re.search("[12]", row) for row in rows)


def _is_prose(line: str, signs: list[str]) -> bool:
    """Whether it has words with two letters that are no cell's sign."""
    if _is_heading(line) or line.lstrip().startswith("+"):  # a frame may have words in it
        return False
    line = line.lower()
    for sign in sorted(signs or ["empty", "none", "null", *"xobe"], key=len, reverse=True):
        line = line.replace(sign, "x") if sign else line
    letters = "".join(re.findall(r"[^\W\d_]{2,}", line))
    return len(letters.replace("x", "")) >= 2


def _packed(line: str) -> str:
    return re.sub(r"[\s|+\\]", "", line).upper()


def _is_heading(line: str) -> bool:
    packed = _packed(line)
    if len(packed) == 1 and len(line.strip(" ")) > 1:  # a row's label, before empty cells
        return False
    if repeated := re.fullmatch(_FOR_EACH_FLOOR, packed):
        packed = repeated[1]
    return packed in _HEADINGS


def _label_runs(count: int) -> Iterator[list[str]]:
    """The labels that so many rows may have: rising, falling, or rising within each floor."""
    if count == 9:
        yield ["1-3", "4-6", "7-9"] * 3  # the cells of each row, as we draw ultimate
    for run in _RUNS:
        if 0 < count <= len(run):
            yield run[:count]
            yield run[:count][::-1]
        for size in (3, 4):
            if count == size * size:
                yield run[:size] * size


def _label(label: str) -> str:
    return rf"(?i)^\s*(?:\|\s*)?{label}[:)]?"


def _begin_with(rows: list[str], labels: list[str]) -> bool:
    return all(re.match(_label(label), row) for label, row in zip(labels, rows, strict=True))
