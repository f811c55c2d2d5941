"""A search tree in words: its labels, and the whole as text and as Graphviz DOT."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

import solver
from solver._position import Position

_RELATIONS = {"exact": "=", "lower": "≥", "upper": "≤"}
_MOST_NAMED = 3


def value_label(node: solver.TreeNode) -> str:
    """Such as "O ≥ 0". Only a 0 can stand for a game that the horizon cut short."""
    doubt = "?" * (node.at_horizon and not node.score)
    return f"{node.position.to_move} {_RELATIONS[node.bound]} {node.score}{doubt}"


def notes(node: solver.TreeNode) -> list[str]:
    """Its window or how its game ended, and what is folded into it."""
    found = []
    if outcome := node.position.outcome:
        found.append("drawn" if outcome == "draw" else f"{outcome} has won")
    elif node.window:
        found.append("({}, {})".format(*node.window).replace("inf", "∞"))
    if node.nodes > 1 and not node.children:
        found.append(f"+{node.nodes - 1:,} below")
    return found


def skipped_labels(node: solver.TreeNode) -> list[str]:
    names = list(map(str, node.skipped))
    return names if len(names) <= _MOST_NAMED else [f"{len(names)} moves"]


def summary(tree: solver.Tree) -> str:
    line = f"; best line {' '.join(map(str, tree.line))}" if tree.line else ""
    return f"{tree.algorithm}: {tree.nodes:,} node{'s' * (tree.nodes != 1)}{line}"


def legend(tree: solver.Tree) -> list[str]:
    lines = ["Values are for the side to move: 1 won, 0 drawn, -1 lost."]
    if tree.root.window:
        lines.append("(alpha, beta) is the window on the way in.")
    if tree.root.at_horizon:
        lines.append("0? rests on games cut short by the horizon.")
    return lines


def tree_text(tree: solver.Tree) -> str:
    def lines(node: solver.TreeNode, branch: str, stem: str) -> Iterator[str]:
        move = "" if node.move is None else f"{node.move}{'*' if node.on_line else ' '} "
        cells = str(node.position).split(":")[1]
        yield "  ".join([branch + move + cells, value_label(node), *notes(node)])
        for child in node.children:
            last = child is node.children[-1] and not node.skipped
            yield from lines(
                child, stem + ("└─ " if last else "├─ "), stem + ("   " if last else "│  ")
            )
        if node.skipped:
            yield f"{stem}└─ cut off: {' '.join(skipped_labels(node))}"

    key = [*legend(tree), "* marks the best line."]
    return "\n".join([*lines(tree.root, "", ""), "", summary(tree), *key])


def tree_dot(tree: solver.Tree) -> str:
    numbers = count(1)

    def statements(node: solver.TreeNode, name: int) -> Iterator[str]:
        label = _label([*_board_rows(node.position), value_label(node), *notes(node)])
        yield f"n{name} [{label}{', penwidth=3' * node.on_line}];"
        for child in node.children:
            below = next(numbers)
            yield f'n{name} -> n{below} [label=" {child.move}"{", penwidth=3" * child.on_line}];'
            yield from statements(child, below)
        if node.skipped:
            below, style = next(numbers), 'style=dashed, color="#b91c1c", fontcolor="#b91c1c"'
            yield f"n{name} -> n{below} [{style}];"
            yield f"n{below} [{_label(['cut off', *skipped_labels(node)])}, {style}];"

    body = [
        f'graph [ordering=out, fontname="sans-serif", {_label([summary(tree), *legend(tree)])}];',
        'node [shape=box, fontname="monospace"];',
        'edge [arrowhead=none, fontname="sans-serif"];',
        *statements(tree.root, 0),
    ]
    return "digraph search {\n" + "".join(f"  {line}\n" for line in body) + "}\n"


def _label(lines: list[str]) -> str:
    return 'label="{}"'.format("\\n".join(lines))


def _board_rows(position: Position) -> list[str]:
    """Grids side by side, as in the pictures."""
    game, cells = position._game, "".join(position.cells)
    rows = [cells[start : start + game.columns] for start in range(0, game.size, game.columns)]
    band = (3 if game.has_boards else game.grids) * game.rows
    return [
        " ".join(rows[first + row : first + band : game.rows])
        for first in range(0, len(rows), band)
        for row in range(game.rows)
    ]
