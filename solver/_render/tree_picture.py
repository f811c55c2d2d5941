"""A search tree as an SVG picture."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from typing import NamedTuple

import solver
from solver._render.picture import FAINT, GRID, INK, Thumbnails, document, tag, text
from solver._render.tree_text import legend, notes, skipped_labels, summary, value_label

_BEST, _CUT = "#15803d", "#b91c1c"
_LINE = 14  # the height of a line of text
_PADDING = 6
_LETTER = 6.6  # a generous width for one, at the size of the notes
_EDGE_HEIGHT = 54
_MARGIN = 16


class _Box(NamedTuple):
    node: solver.TreeNode
    parent: int
    is_cut: bool  # it stands for the node's skipped moves


def tree_picture(tree: solver.Tree) -> str:
    boxes = _boxes(tree.root)
    thumbnails = Thumbnails(tree.root.position._game)
    words = [[value_label(node), *notes(node)] for node in tree.root.walk()]
    longest = max(len(line) for lines in words for line in lines)
    width = max(thumbnails.width, longest * _LETTER) + 2 * _PADDING
    height = thumbnails.height + _LINE * max(map(len, words)) + 3 * _PADDING

    places = {
        key: (column * (width + _PADDING), row * (height + _EDGE_HEIGHT))
        for key, (column, row) in enumerate(_columns_and_rows(boxes))
    }
    xs, ys = zip(*places.values(), strict=True)
    caption = [summary(tree), *legend(tree)]
    page_width = max(max(xs) - min(xs) + width, max(map(len, caption)) * _LETTER) + 2 * _MARGIN
    shift = (page_width - max(xs) - min(xs)) / 2
    tops = {key: (x + shift, y + _MARGIN) for key, (x, y) in places.items()}

    parts: list[str] = []
    # Siblings' edges share a bar, so the cut ones go underneath and the best on top.
    edges = sorted(enumerate(boxes[1:], 1), key=lambda e: (not e[1].is_cut, e[1].node.on_line))
    for key, box in edges:
        x, y = tops[box.parent]
        parts += _edge(box, (x, y + height), tops[key])
    for key, box in enumerate(boxes):
        if box.is_cut:
            parts += _cut(box.node, *tops[key])
        else:
            parts += _card(box.node, *tops[key], width, height, thumbnails)
    bottom = max(ys) + height + 2 * _MARGIN
    for number, line in enumerate(caption):
        parts.append(text(line, page_width / 2, bottom + 18 * number, 12, FAINT if number else INK))
    title = f"{tree.root.position}. {summary(tree)}"
    return document(round(page_width), round(bottom + 18 * len(caption)), title, parts)


def _boxes(root: solver.TreeNode) -> list[_Box]:
    boxes = [_Box(root, 0, False)]
    for key, box in enumerate(boxes):  # it grows meanwhile
        if not box.is_cut:
            boxes += [_Box(child, key, False) for child in box.node.children]
            boxes += [_Box(box.node, key, True)] * bool(box.node.skipped)
    return boxes


def _columns_and_rows(boxes: list[_Box]) -> list[tuple[float, int]]:
    """Siblings' subtrees lie as close as their outlines allow, centred under their parent."""
    children: list[list[int]] = [[] for _ in boxes]
    for key, box in enumerate(boxes[1:], 1):
        children[box.parent].append(key)
    offsets = [0.0] * len(boxes)  # from the parent

    def outline(key: int) -> list[tuple[float, float]]:
        """The first and last column of each row of a subtree, counted from its top box."""
        below: list[tuple[float, float]] = []
        offset = 0.0
        for child in children[key]:
            rows = outline(child)
            clear = [last + 1 - first for (_, last), (first, _) in zip(below, rows, strict=False)]
            offsets[child] = offset = max(clear, default=0.0)
            for row, (first, last) in enumerate(rows):
                if row < len(below):
                    below[row] = below[row][0], last + offset
                else:
                    below.append((first + offset, last + offset))
        middle = offset / 2
        for child in children[key]:
            offsets[child] -= middle
        return [(0.0, 0.0), *((first - middle, last - middle) for first, last in below)]

    outline(0)
    places = [(0.0, 0)]
    for key, box in enumerate(boxes[1:], 1):
        column, row = places[box.parent]
        places.append((column + offsets[key], row + 1))
    return places


def _edge(box: _Box, start: tuple[float, float], end: tuple[float, float]) -> Iterator[str]:
    """Out along a bar, so that many edges stay apart, and down to the child past its move."""
    (x1, y1), (x2, y2) = start, end
    path = f"M{x1:g} {y1:g}v{_EDGE_HEIGHT / 3:g}H{x2:g}V{y2:g}"
    if box.is_cut:
        yield tag("path", d=path, fill="none", stroke=_CUT, stroke_dasharray="3 4")
        return
    best = box.node.on_line
    yield tag(
        "path", d=path, fill="none", stroke=_BEST if best else GRID, stroke_width=1 + 2 * best
    )
    yield tag("rect", x=x2 - 14, y=y2 - 25, width=28, height=_LINE, fill="#ffffff")
    yield text(str(box.node.move), x2, y2 - 18, 12, _BEST if best else INK)


def _card(
    node: solver.TreeNode, x: float, y: float, width: float, height: float, thumbnails: Thumbnails
) -> Iterator[str]:
    outline = {"stroke": _BEST if node.on_line else GRID, "stroke_width": 1 + 1.5 * node.on_line}
    yield f"<g><title>{escape(str(node.position))}</title>"
    yield tag(
        "rect", x=x - width / 2, y=y, width=width, height=height, rx=5, fill="#ffffff", **outline
    )
    yield thumbnails.draw(node.position._state, node.move, x - thumbnails.width / 2, y + _PADDING)
    y += thumbnails.height + 2 * _PADDING + _LINE / 2
    yield text(value_label(node), x, y, 13)
    for number, line in enumerate(notes(node), 1):
        yield text(line, x, y + _LINE * number, 11, FAINT)
    yield "</g>"


def _cut(node: solver.TreeNode, x: float, y: float) -> Iterator[str]:
    for number, line in enumerate(["cut off", *skipped_labels(node)]):
        yield text(line, x, y + _LINE * (number + 0.7), 11, _CUT)
