"""Positions and results as SVG pictures.

Everything is styled by attributes, with no ids or style sheet, so that many pictures can share a
page or a notebook.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from html import escape

from solver._position import Position
from solver._results import MoveResult, Result

_INK = "#1f2933"
_FAINT = "#5f6b7a"
_GRID = "#9aa5b1"
_MARK_COLOURS = {"X": "#1d4ed8", "O": "#c2410c"}
_PLAYABLE = "#fef6d0"
_CLOSED = "#e9ecf0"
_WINNING = "#fde047"
_VALUE_FILLS = {"win": "#bbf0c9", "draw": "#e1e6ee", "loss": "#fcd0d0", None: "#ffffff"}

_MARGIN = 30  # holds the row and column labels
_CAPTION_LINE = 20


class _Layout:
    """Where a game's cells lie: square grids, side by side in 3D and three by three in ultimate."""

    def __init__(self, position: Position) -> None:
        self.ultimate = position.game.startswith("ultimate")
        self.side = 3 if self.ultimate else position.shape[-1]
        self.grids = len(position.cells) // self.side**2
        self.across = 3 if self.ultimate else self.grids
        self.cell = 76 if self.grids == 1 else 44
        self.span = self.side * self.cell
        self.gap = 20 if self.ultimate else 28
        self.top = _MARGIN + (18 if self.across == self.grids > 1 else 0)
        right, bottom = self.corner(self.grids - 1)
        self.width = right + self.span + _MARGIN
        self.bottom = bottom + self.span

    def corner(self, grid: int) -> tuple[int, int]:
        row, column = divmod(grid, self.across)
        step = self.span + self.gap
        return _MARGIN + column * step, self.top + row * step

    def middle(self, grid: int) -> tuple[float, float]:
        x, y = self.corner(grid)
        return x + self.span / 2, y + self.span / 2

    def centre(self, cell: int) -> tuple[float, float]:
        grid, place = divmod(cell, self.side**2)
        row, column = divmod(place, self.side)
        x, y = self.corner(grid)
        return x + (column + 0.5) * self.cell, y + (row + 0.5) * self.cell


def svg(subject: Position | Result | str) -> str:
    """Draw a position, or a result with its best move and the value of each move that it has.

    A cell reads W, D or L for the player who would move there, with the distance where it is
    known. An estimate reads like +0.25?, from -1 to 1.
    """
    result = subject if isinstance(subject, Result) else None
    position = subject.position if isinstance(subject, Result) else Position(subject)
    layout = _Layout(position)
    caption = _caption(position, result)
    height = layout.bottom + 18 + _CAPTION_LINE * len(caption)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{layout.width}" height="{height}"'
        f' viewBox="0 0 {layout.width} {height}" role="img" font-family="sans-serif"'
        ' text-anchor="middle" stroke-linecap="round">',
        f"<title>{escape('. '.join([str(position), *caption]))}</title>",
        _tag("rect", width=layout.width, height=height, rx=8, fill="#ffffff"),
        *_backgrounds(position, layout),
        *_grids(layout),
        *_marks(position, layout),
        *(_move_values(result, layout) if result else ()),
        *_labels(layout),
        *_winning_lines(position, layout),
    ]
    for number, line in enumerate(caption, 1):
        parts.append(_text(line, layout.width / 2, layout.bottom + _CAPTION_LINE * number, 14))
    return "\n".join([*parts, "</svg>\n"])


def _caption(position: Position, result: Result | None) -> list[str]:
    if position.outcome:
        return ["Drawn" if position.outcome == "draw" else f"{position.outcome} has won"]
    turn = f"{position.to_move} to move"
    if position.boards:
        board = position.forced_board
        turn += " in any open board" if board is None else f" in board {board + 1}"
    if result is None:
        return [turn]
    if result.value is None:
        verdict = f"not proven, estimate {result.score:+.2f}"
    elif result.distance:
        verdict = f"{result.value} in {result.distance} {'plies' if result.distance > 1 else 'ply'}"
    else:
        verdict = result.value
    return [f"{turn}: {verdict}", f"Best move {result.best_move}"]


def _backgrounds(position: Position, layout: _Layout) -> Iterator[str]:
    playable = {move.cell // 9 for move in position.legal_moves}
    for board, owner in enumerate(position.boards):
        if owner or board in playable:
            fill = _CLOSED if owner else _PLAYABLE
            yield _square(layout.middle(board), layout.span + 4, fill=fill)
        if board == position.forced_board:
            middle = layout.middle(board)
            yield _square(middle, layout.span + 8, fill="none", stroke="#a16207", stroke_width=3)
    if not layout.ultimate:
        for cell in position.winning_cells:
            yield _square(layout.centre(cell), layout.cell - 5, fill=_WINNING)


def _grids(layout: _Layout) -> Iterator[str]:
    for grid in range(layout.grids):
        x, y = layout.corner(grid)
        path = "".join(
            f"M{x + offset} {y}v{layout.span}M{x} {y + offset}h{layout.span}"
            for offset in range(layout.cell, layout.span, layout.cell)
        )
        yield _tag("path", d=path, stroke=_GRID, stroke_width=1.5, fill="none")
    if layout.ultimate:
        length = layout.bottom - layout.top
        between = [layout.corner(board)[0] - layout.gap // 2 for board in (1, 2)]
        path = "".join(f"M{at} {_MARGIN}v{length}M{_MARGIN} {at}h{length}" for at in between)
        yield _tag("path", d=path, stroke=_INK, stroke_width=2.5, fill="none")


def _labels(layout: _Layout) -> Iterator[str]:
    if layout.ultimate:
        for board in range(9):
            x, y = layout.corner(board)
            yield _text(str(board + 1), x + 3, y + 3, 9, _FAINT)
        return
    for row in range(layout.side):
        yield _text("ABCD"[row], _MARGIN / 2, layout.centre(row * layout.side)[1], 13, _FAINT)
    for grid in range(layout.grids):
        if layout.grids > 1:
            yield _text(f"Floor {grid + 1}", layout.middle(grid)[0], 17, 13)
        for column in range(layout.side):
            middle, _ = layout.centre(grid * layout.side**2 + column)
            yield _text(str(column + 1), middle, layout.top - 12, 13, _FAINT)


def _marks(position: Position, layout: _Layout) -> Iterator[str]:
    for cell, mark in enumerate(position.cells):
        if mark != ".":
            closed = layout.ultimate and position.boards[cell // 9] is not None
            yield _mark(mark, layout.centre(cell), layout.cell, 0.35 if closed else 1)
    for board, owner in enumerate(position.boards):
        if owner in _MARK_COLOURS:
            yield _mark(owner, layout.middle(board), layout.span * 1.25, 0.85)


def _move_values(result: Result, layout: _Layout) -> Iterator[str]:
    if result.best_move is None:
        return
    answers: dict[int, Result | MoveResult] = {result.best_move.cell: result}
    answers |= {answer.move.cell: answer for answer in result.moves or ()}
    for cell, answer in answers.items():
        centre = layout.centre(cell)
        outline = _INK if cell == result.best_move.cell else "none"
        fill = _VALUE_FILLS[answer.value]
        yield _square(centre, layout.cell - 6, fill=fill, stroke=outline, stroke_width=2)
        if answer.value is None:
            yield _text(f"{answer.score:+.2f}?", *centre, layout.cell * 0.22, _FAINT)
        else:
            label = f"{answer.value[0].upper()}{answer.distance or ''}"
            yield _text(label, *centre, layout.cell * 0.32)


def _winning_lines(position: Position, layout: _Layout) -> Iterator[str]:
    place: Callable[[int], tuple[float, float]]
    if not layout.ultimate:
        won, lines, place = set(position.winning_cells), position.lines, layout.centre
    else:
        winner = position.outcome if position.outcome in _MARK_COLOURS else "nobody"
        won = {board for board, owner in enumerate(position.boards) if owner == winner}
        lines, place = Position("classic").lines, layout.middle
    for line in lines:
        if won.issuperset(line):
            (x1, y1), (x2, y2) = place(min(line)), place(max(line))
            width = 8 if layout.ultimate else layout.cell / 16
            # A line between floors passes over cells that are no part of it.
            apart = not layout.ultimate and max(line) - min(line) >= layout.side**2
            dashes = "1 7" if apart else "none"
            yield _tag(
                "line",
                x1=x1,
                y1=y1,
                x2=x2,
                y2=y2,
                stroke=_INK,
                stroke_width=width,
                stroke_dasharray=dashes,
                opacity=0.7,
            )


def _mark(mark: str, centre: tuple[float, float], size: float, opacity: float) -> str:
    x, y = centre
    style = {"stroke": _MARK_COLOURS[mark], "stroke_width": size / 11, "opacity": opacity}
    if mark == "O":
        return _tag("circle", cx=x, cy=y, r=size * 0.28, fill="none", **style)
    arm = size / 4
    left, right, top, bottom = x - arm, x + arm, y - arm, y + arm
    path = f"M{left:g} {top:g}L{right:g} {bottom:g}M{right:g} {top:g}L{left:g} {bottom:g}"
    return _tag("path", d=path, **style)


def _square(centre: tuple[float, float], size: float, **style: object) -> str:
    x, y = centre
    return _tag("rect", x=x - size / 2, y=y - size / 2, width=size, height=size, rx=5, **style)


def _text(words: str, x: float, y: float, size: float, colour: str = _INK) -> str:
    # Not every renderer knows dominant-baseline, so the text is centred by hand.
    place = f'x="{x:g}" y="{y + size * 0.36:g}"'
    return f'<text {place} font-size="{size:g}" fill="{colour}">{escape(words)}</text>'


def _tag(name: str, **attributes: object) -> str:
    pairs = (
        f'{key.replace("_", "-")}="{format(value, "g" if isinstance(value, float) else "")}"'
        for key, value in attributes.items()
    )
    return f"<{name} {' '.join(pairs)}/>"
