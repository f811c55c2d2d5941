"""The review of a game. The kernel judges the moves."""

from __future__ import annotations

from threading import Event
from typing import Any, Literal

import solver
from solver._errors import InputError, quoted
from solver._kernel import Searcher
from solver._limits import limits
from solver._move import Move, check_notation, moves_of
from solver._records import Record
from solver._render.review_picture import review_picture
from solver._render.review_text import heading, remarks
from solver._results import _ReadOnly, json_of
from solver._typing import Value

DEFAULT_NODES = 100_000


class MoveReview(_ReadOnly):
    """One move of a game, seen by the player who made it.

    before, after:     the proven values before and after the move, or None.
    best_score, score: the expected results likewise, from -1 to 1.
    judgement:         "blunder" if a proven value got worse, "doubtful" if an estimate fell by
                       0.5 or more, or else None.
    refutation:        after a blunder, the opponent's reply and the best play from there, as far as
                       it is proven; otherwise empty. Equality does not look at it.
    """

    __module__ = "solver"

    move: Move
    cell: int
    by: Literal["X", "O"]
    best_move: Move
    best_cell: int
    before: Value
    after: Value
    best_score: float
    score: float
    judgement: Literal["blunder", "doubtful"] | None
    refutation: tuple[Move, ...]
    refutation_cells: tuple[int, ...]

    def _key(self) -> tuple[object, ...]:
        return tuple(value for name, value in vars(self).items() if "refutation" not in name)

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__({"refutation": (), "refutation_cells": ()} | state)

    def to_dict(self, notation: str | None = None) -> dict[str, Any]:
        """One item of "moves" in `ttt-solve review --json`."""
        return json_of(self, notation)


class Review(_ReadOnly):
    """A Record, and a MoveReview for each of its moves. Its text and JSON are in `notation`."""

    __module__ = "solver"

    record: Record
    moves: tuple[MoveReview, ...]
    notation: str | None

    def to_dict(self) -> dict[str, Any]:
        """The object that `ttt-solve review --json` prints."""
        record = self.record
        return {
            "position": str(record.start),
            "game": record.start.game,
            "outcome": record.end.outcome,
            "tags": dict(record.tags),
            "result": record.result,
            "moves": [move.to_dict(self.notation) for move in self.moves],
        }

    def __str__(self) -> str:
        """What `ttt-solve review` prints: the players and the result, and each move judged."""
        return "\n  ".join([heading(self), *remarks(self, with_reasons=True)])

    def _repr_svg_(self) -> str:
        return review_picture(self)

    @classmethod
    def _by(
        cls,
        searcher: Searcher,
        record: Record,
        time: float | None,
        nodes: int | None,
        depth: int | None,
        book: bool,
        cancel: Event | None,
        notation: str | None,
    ) -> Review:
        if not isinstance(record, Record):
            raise InputError(
                f"review takes a Record, as read_games gives them, not {quoted(record)}"
            )
        check_notation(record.start._game, notation)
        if time is None and nodes is None and depth is None:
            nodes = DEFAULT_NODES
        state, names = record.start._state, moves_of(record.start._game)
        budget = limits(time, nodes, depth)
        moves = []
        for fields in searcher.review(state, names, tuple(record.moves), budget, book, cancel):
            moves.append(MoveReview())
            vars(moves[-1]).update(fields)
        made = cls()
        vars(made).update(record=record, moves=tuple(moves), notation=notation)
        return made


review = solver.review  # where pickles of 0.2.0 look for it
