"""Every kind of policy as one kind: a function from Boards to the chance of each move."""

from __future__ import annotations

from collections.abc import Callable, Set
from functools import partial
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from solver._arrays.boards import Boards
from solver._errors import MoveError
from solver._move import Move
from solver._players import Player
from solver._position import Position

Chances: TypeAlias = NDArray[np.float64]  # by row and cell; each row sums to 1

_SUM_TOLERANCE = 0.02  # wide enough for 16-bit floats
_NEGLIGIBLE = 1e-6  # what a mask made of large negative logits may leave


class _Chooser(Protocol):
    def choose(self, position: Any, /) -> Any: ...


Policy: TypeAlias = _Chooser | Callable[[Any], Any]


def chances_of(policy: Policy, batched: bool) -> Callable[[Boards], Chances]:
    """The function takes unfinished boards, and raises a MoveError for a bad answer."""
    function = getattr(policy, "choose", policy)
    if not callable(function):
        raise TypeError(f"a policy is a player or a function, not {type(policy).__name__}")
    return partial(_chances, function, batched)  # which, unlike a closure, can be pickled


def _chances(function: Callable[[Any], Any], batched: bool, boards: Boards) -> Chances:
    owner, weights = getattr(function, "__self__", None), np.zeros(boards.legal.shape)
    if isinstance(owner, Player) and owner.name in ("random", "level1"):
        weights[boards.legal] = 1
    elif isinstance(owner, Player):
        for row, position in zip(weights, boards, strict=True):
            moves, odds = owner._choices(position)
            row[list(moves)] = odds or 1
    elif not batched:
        for row, position in zip(weights, boards, strict=True):
            row[_moves_in(function(position), position)] = 1
    elif len(boards):
        weights = _checked(function(boards), boards)
    shares: Chances = weights / weights.sum(axis=1, keepdims=True)
    return shares


def _moves_in(answer: Any, position: Position) -> list[Move]:
    answers = answer if isinstance(answer, Set) else [answer]
    if answer is None or not answers:
        raise MoveError(f"the policy gave no move in {position}")
    try:
        return [position.move(each) for each in answers]
    except MoveError as error:
        raise MoveError(f"the policy's move in {position}: {error}") from None


def _checked(answer: Any, boards: Boards) -> Chances:
    given = np.asarray(answer)
    if given.shape != boards.legal.shape or given.dtype.kind in "OSU":
        raise MoveError(
            f"a batched policy returns probabilities of shape {boards.legal.shape}, by board and"
            f" cell, not {given.dtype} of shape {given.shape}"
        )
    given = given.astype(np.float64)
    faults = {
        "must be 0 or more, and sum to 1": ~(
            (given >= 0).all(axis=1) & (abs(given.sum(axis=1) - 1) <= _SUM_TOLERANCE)
        ),
        "give a chance to an illegal move; mask them with boards.legal": (
            (given > _NEGLIGIBLE) & ~boards.legal
        ).any(axis=1),
    }
    for fault, rows in faults.items():
        if rows.any():
            raise MoveError(f"the policy's probabilities in {boards[rows.argmax()]} {fault}")
    return np.where(boards.legal, given, 0)
