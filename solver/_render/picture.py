"""Positions and results as SVG pictures.

Everything is styled by attributes, with no ids or style sheet, so that many pictures can share a
page or a notebook.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from html import escape
from typing import Any

from solver import _kernel
from solver._games import BY_INDEX, Game
from solver._kernel import State

Answer = dict[str, Any]  # as Result.to_dict gives it

INK = "#1f2933"
FAINT = "#5f6b7a"
GRID = "#9aa5b1"
_X, _O, _DRAWN = 1, 2, 3  # the kernel's marks and outcomes
_MARK_COLOURS = {_X: "#1d4ed8", _O: "#c2410c"}
_PLAYABLE = "#fef6d0"
_CLOSED = "#e9ecf0"
_WINNING = "#fde047"
_LAST_MOVE = "#d5e3f7"
_VALUE_FILLS = {"win": "#bbf0c9", "draw": "#e1e6ee", "loss": "#fcd0d0", None: "#ffffff"}

_MARGIN = 30  # holds the row and column labels
_CAPTION_LINE = 20
_CAPTION_WIDTH = 288  # a narrow board leaves this much room for its caption


class _Layout:
    """Where a game's cells lie: grids, side by side in 3D and three by three in ultimate."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.across = 3 if game.has_boards else game.grids
        self.area = game.rows * game.columns
        self.cell = 76 if game.size <= 9 else 44
        self.span, self.depth = game.columns * self.cell, game.rows * self.cell  # of one grid
        self.gap = 20 if game.has_boards else 28
        self.top = _MARGIN + (18 if self.across == game.grids > 1 else 0)
        x, y = self.corner(game.grids - 1)
        self.right, self.bottom = x + self.span, y + self.depth
        self.width = max(self.right + _MARGIN, _CAPTION_WIDTH)

    def corner(self, grid: int) -> tuple[int, int]:
        row, column = divmod(grid, self.across)
        return _MARGIN + column * (self.span + self.gap), self.top + row * (self.depth + self.gap)

    def middle(self, grid: int) -> tuple[float, float]:
        x, y = self.corner(grid)
        return x + self.span / 2, y + self.depth / 2

    def centre(self, cell: int) -> tuple[float, float]:
        grid, place = divmod(cell, self.area)
        row, column = divmod(place, self.game.columns)
        x, y = self.corner(grid)
        return x + (column + 0.5) * self.cell, y + (row + 0.5) * self.cell


def picture(state: State, answer: Answer | None = None) -> str:
    layout = _Layout(BY_INDEX[state.game])
    caption = _caption(state, answer)
    height = layout.bottom + 18 + _CAPTION_LINE * len(caption)
    parts = [
        *_backgrounds(state, layout),
        *_grids(layout),
        *_marks(state, layout),
        *(_move_values(answer, layout) if answer else ()),
        *_labels(layout),
        *_winning_lines(state, layout),
    ]
    for number, line in enumerate(caption, 1):
        parts.append(text(line, layout.width / 2, layout.bottom + _CAPTION_LINE * number, 14))
    return document(layout.width, height, ". ".join([str(state), *caption]), parts)


def document(width: int, height: int, title: str, parts: list[str]) -> str:
    opening = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" role="img" font-family="sans-serif"'
        ' text-anchor="middle" stroke-linecap="round">',
        f"<title>{escape(title)}</title>",
        tag("rect", width=width, height=height, rx=8, fill="#ffffff"),
    ]
    return "\n".join([*opening, *parts, "</svg>\n"])


class Thumbnails:
    """Draws a game's positions small and without labels."""

    def __init__(self, game: Game) -> None:
        self._layout = layout = _Layout(game)
        self._scale = (17 if game.size <= 9 else 10) / layout.cell
        self.width = (layout.right - _MARGIN) * self._scale
        self.height = (layout.bottom - layout.top) * self._scale

    def draw(self, state: State, last_move: int | None, x: float, y: float) -> str:
        """With its top left corner at x and y."""
        layout, scale = self._layout, self._scale
        parts = list(_backgrounds(state, layout))
        if layout.across == layout.game.grids > 1:  # tell the floors apart
            floors = map(layout.middle, range(layout.across))
            parts[:0] = [_square(middle, layout.span, fill=_CLOSED) for middle in floors]
        if last_move is not None and last_move not in state.winning_cells():
            parts.append(_square(layout.centre(last_move), layout.cell, fill=_LAST_MOVE))
        parts += [*_grids(layout, 0.7 / scale), *_marks(state, layout)]
        place = f"translate({x - _MARGIN * scale:g} {y - layout.top * scale:g}) scale({scale:g})"
        return f'<g transform="{place}">{"".join(parts)}</g>'


def _caption(state: State, answer: Answer | None) -> list[str]:
    if state.outcome:
        return ["Drawn" if state.outcome == _DRAWN else f"{'.XO'[state.outcome]} has won"]
    turn = f"{'XO'[state.side]} to move"
    if state.boards():
        turn += " in any open board" if state.board < 0 else f" in board {state.board + 1}"
    if answer is None:
        return [turn]
    verdict = answer["value"] or f"not proven, estimate {answer['score']:+.2f}"
    if bounds := answer["distance_bounds"]:
        verdict += f" in {' to '.join(map(str, sorted(set(bounds))))} "
        verdict += "plies" if bounds[1] > 1 else "ply"
    return [f"{turn}: {verdict}", f"Best move {answer['best_move']}"]


def _backgrounds(state: State, layout: _Layout) -> Iterator[str]:
    playable = {cell // layout.area for cell in state.moves()}
    for board, owner in enumerate(state.boards()):
        if owner or board in playable:
            fill = _PLAYABLE if board in playable else _CLOSED
            yield _square(layout.middle(board), layout.span + 4, fill=fill)
        if board == state.board:
            middle = layout.middle(board)
            yield _square(middle, layout.span + 8, fill="none", stroke="#a16207", stroke_width=3)
    if not layout.game.has_boards:
        for cell in state.winning_cells():
            yield _square(layout.centre(cell), layout.cell - 5, fill=_WINNING)


def _grids(layout: _Layout, pen: float = 1.5) -> Iterator[str]:
    span, depth, cell = layout.span, layout.depth, layout.cell
    for grid in range(layout.game.grids):
        x, y = layout.corner(grid)
        path = "".join(f"M{x + offset} {y}v{depth}" for offset in range(cell, span, cell))
        path += "".join(f"M{x} {y + offset}h{span}" for offset in range(cell, depth, cell))
        yield tag("path", d=path, stroke=GRID, stroke_width=pen, fill="none")
    if layout.game.has_boards:
        length = layout.bottom - layout.top
        between = [layout.corner(board)[0] - layout.gap // 2 for board in (1, 2)]
        path = "".join(f"M{at} {_MARGIN}v{length}M{_MARGIN} {at}h{length}" for at in between)
        yield tag("path", d=path, stroke=INK, stroke_width=2.5, fill="none")


def _labels(layout: _Layout) -> Iterator[str]:
    game = layout.game
    if game.has_boards:
        for board in range(game.grids):
            x, y = layout.corner(board)
            yield text(str(board + 1), x + 3, y + 3, 9, FAINT)
        return
    for row, letter in enumerate(game.row_letters):
        yield text(letter, _MARGIN / 2, layout.centre(row * game.columns)[1], 13, FAINT)
    for grid in range(game.grids):
        if game.grids > 1:
            yield text(f"Floor {grid + 1}", layout.middle(grid)[0], 17, 13)
        for column in range(game.columns):
            middle, _ = layout.centre(grid * layout.area + column)
            yield text(str(column + 1), middle, layout.top - 12, 13, FAINT)


def _marks(state: State, layout: _Layout) -> Iterator[str]:
    owners = state.boards()
    for cell, mark in enumerate(state.marks):
        if mark:
            faded = owners and owners[cell // layout.area]
            yield _mark(mark, layout.centre(cell), layout.cell, 0.35 if faded else 1)
    for board, owner in enumerate(owners):
        if owner in _MARK_COLOURS:
            yield _mark(owner, layout.middle(board), layout.span * 1.25, 0.85)


def _move_values(answer: Answer, layout: _Layout) -> Iterator[str]:
    if answer["best_move"] is None:
        return
    names = _kernel.move_names(layout.game.index)
    verdicts = {answer["best_move"]: answer} | {row["move"]: row for row in answer.get("moves", ())}
    for name, verdict in verdicts.items():
        centre, value = layout.centre(names.index(name)), verdict["value"]
        outline = INK if name == answer["best_move"] else "none"
        fill = _VALUE_FILLS[value]
        yield _square(centre, layout.cell - 6, fill=fill, stroke=outline, stroke_width=2)
        if value is None:
            estimate = f"{verdict['score']:+.2f}" if verdict["depth"] else ""
            yield text(f"{estimate}?", *centre, layout.cell * 0.22, FAINT)
        else:
            label = f"{value[0].upper()}{verdict['distance'] or ''}"
            yield text(label, *centre, layout.cell * 0.32)


def _winning_lines(state: State, layout: _Layout) -> Iterator[str]:
    nested, won = layout.game.has_boards, set(state.winning_cells())
    place: Callable[[int], tuple[float, float]] = layout.middle if nested else layout.centre
    if nested:  # the lines of the first board are also those of the boards
        won = {cell // layout.area for cell in won}
    for line in _kernel.lines(state.game):
        if won.issuperset(line):
            (x1, y1), (x2, y2) = place(min(line)), place(max(line))
            width = 8 if nested else layout.cell / 16
            # A line between floors passes over cells that are no part of it.
            dashes = "1 7" if max(line) - min(line) >= layout.area else "none"
            yield tag(
                "line",
                x1=x1,
                y1=y1,
                x2=x2,
                y2=y2,
                stroke=INK,
                stroke_width=width,
                stroke_dasharray=dashes,
                opacity=0.7,
            )


def _mark(mark: int, centre: tuple[float, float], size: float, opacity: float) -> str:
    x, y = centre
    style = {"stroke": _MARK_COLOURS[mark], "stroke_width": size / 11, "opacity": opacity}
    if mark == _O:
        return tag("circle", cx=x, cy=y, r=size * 0.28, fill="none", **style)
    arm = size / 4
    left, right, top, bottom = x - arm, x + arm, y - arm, y + arm
    path = f"M{left:g} {top:g}L{right:g} {bottom:g}M{right:g} {top:g}L{left:g} {bottom:g}"
    return tag("path", d=path, **style)


def _square(centre: tuple[float, float], size: float, **style: object) -> str:
    x, y = centre
    return tag("rect", x=x - size / 2, y=y - size / 2, width=size, height=size, rx=5, **style)


def text(words: str, x: float, y: float, size: float, colour: str = INK) -> str:
    # Not every renderer knows dominant-baseline, so the text is centred by hand.
    place = f'x="{x:g}" y="{y + size * 0.36:g}"'
    return f'<text {place} font-size="{size:g}" fill="{colour}">{escape(words)}</text>'


def tag(name: str, **attributes: object) -> str:
    pairs = (
        f'{key.replace("_", "-")}="{format(value, "g" if isinstance(value, float) else "")}"'
        for key, value in attributes.items()
    )
    return f"<{name} {' '.join(pairs)}/>"
