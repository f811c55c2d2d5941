"""The tree that minimax or alpha-beta visits, as the kernel's own search records it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from typing import Literal

from solver import _kernel
from solver._errors import InputError, quoted
from solver._limits import DEFAULT_SECONDS, limits, whole
from solver._move import Move
from solver._position import Position
from solver._render.tree_picture import tree_picture
from solver._render.tree_text import tree_dot, tree_text
from solver._search import Engine

MOST_SHOWN = 3000
_ENDLESS = {2: inf, -2: -inf}  # the kernel's window is wider than any score


@dataclass(frozen=True)
class TreeNode:
    """One visit to a position. Its numbers are for the side to move there."""

    __module__ = "solver"

    position: Position
    move: Move | None  # that led here
    score: int  # what the search returned: 1, 0 or -1
    bound: Literal["exact", "lower", "upper"]  # what kind of bound the score is
    at_horizon: bool  # whether the search stopped short of a game's end, here or below
    window: tuple[float, float] | None  # alpha and beta on the way in; minimax has none
    nodes: int  # this one and all below it, folded or not
    children: tuple[TreeNode, ...] = field(repr=False)  # none where the rest is folded
    skipped: tuple[Move, ...]  # the moves that a cut-off spared, where it has children
    on_line: bool  # whether the best line passes through it

    def walk(self) -> Iterator[TreeNode]:
        """This node and those shown below it, in the order of the search."""
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True, repr=False)
class Tree:
    """What a textbook search visited. `str(tree)` draws it as text, and a notebook as SVG."""

    __module__ = "solver"

    algorithm: str
    root: TreeNode
    line: tuple[Move, ...]  # the best one

    @property
    def nodes(self) -> int:
        """All that were visited, as in the `Result` of the same search."""
        return self.root.nodes

    def to_dot(self) -> str:
        """For Graphviz."""
        return tree_dot(self)

    def to_svg(self) -> str:
        return tree_picture(self)

    def __str__(self) -> str:
        return tree_text(self)

    def __repr__(self) -> str:
        return f"<Tree of {self.nodes:,} nodes: {self.algorithm} from {self.root.position}>"

    def _repr_svg_(self) -> str:
        return self.to_svg()


def tree(
    position: object,
    algorithm: str = "alphabeta",
    *,
    depth: int | None = None,
    horizon: int | None = None,
    time: float = DEFAULT_SECONDS,
) -> Tree:
    """Run "alphabeta" or "minimax" on a position, or anything that Position takes, and keep it.

    depth:   the plies to show. The search goes on below, and its nodes are only counted.
    horizon: the plies to search, as `depth` in `solve`. There an unfinished game scores 0.

    An `InputError` refuses a tree that would show more than 3,000 nodes, or outlast `time`.
    """
    if algorithm not in ("alphabeta", "minimax"):
        raise InputError(f"a tree shows alphabeta or minimax, not {quoted(algorithm)}")
    start = Position(position)
    plies = len(start.cells) if depth is None else min(whole("depth", depth), len(start.cells))
    budget = limits(time, None, None if horizon is None else whole("horizon", horizon))
    prune = algorithm == "alphabeta"
    visits, cells, stopped = _kernel.trace(
        Engine(1)._searcher, start._state, budget, prune, plies, MOST_SHOWN + 1
    )
    if len(visits) > MOST_SHOWN:
        raise InputError(
            f"this tree has more than {MOST_SHOWN:,} nodes to draw; fold the deeper ones with a"
            " smaller depth (--depth)"
        )
    if stopped:
        raise InputError(
            f"{algorithm} did not finish in {budget[0]:g} s; end its search after a few plies with"
            " a horizon (--horizon), or allow more time"
        )
    line = start._as_moves(cells)
    pending = visits[::-1]

    def read(here: Position, move: Move | None, on_line: bool) -> TreeNode:
        visit = pending.pop()
        ply, score, children = visit["ply"], visit["score"], []
        while pending and pending[-1]["ply"] > ply:
            reply = here.move(pending[-1]["cell"])
            children.append(read(here.play(reply), reply, on_line and reply in line[ply : ply + 1]))
        alpha, beta = (_ENDLESS.get(end, end) for end in (visit["alpha"], visit["beta"]))
        bound: Literal["exact", "lower", "upper"] = "exact"
        if prune and visit["nodes"] > 1 and not alpha < score < beta:
            bound = "lower" if score >= beta else "upper"
        return TreeNode(
            position=here,
            move=move,
            score=score,
            bound=bound,
            at_horizon=visit["at_horizon"],
            window=(alpha, beta) if prune else None,
            nodes=visit["nodes"],
            children=tuple(children),
            skipped=here.legal_moves[len(children) :] if children else (),
            on_line=on_line,
        )

    return Tree(algorithm, read(start, None, True), line)
