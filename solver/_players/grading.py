"""Grade a classic policy against perfect play, over every position that it can reach."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from solver._errors import MoveError
from solver._move import Move
from solver._players import Player
from solver._position import Position
from solver._table import Table

_FOR_THE_OTHER_SIDE = {"win": "loss", "draw": "draw", "loss": "win"}


class _Chooser(Protocol):
    def choose(self, position: Position, /) -> Any: ...


class Blunder(NamedTuple):
    """A move that lowers the value of the game for the side that makes it."""

    position: Position
    move: Move
    before: str
    after: str


@dataclass(frozen=True)
class Grade:
    """How a policy plays classic, as X and as O, with X starting."""

    __module__ = "solver"

    positions: int  # how many it can be asked to move in
    blunders: tuple[Blunder, ...]  # earliest in the game first
    beatable_as: tuple[str, ...]  # the sides on which it can lose
    shortest_loss: tuple[Move, ...] | None  # from the empty board; the opponent moves last

    @property
    def beatable(self) -> bool:
        return bool(self.beatable_as)

    def __str__(self) -> str:
        count = len(self.blunders)
        tally = f"{count:,} blunder{'s' * (count != 1)} in {self.positions:,} positions"
        if self.shortest_loss is None:
            return f"Cannot be beaten; {tally}."
        sides, game = " and as ".join(self.beatable_as), " ".join(map(str, self.shortest_loss))
        return f"Can be beaten as {sides}; {tally}. A shortest loss: {game}."


def grade(policy: _Chooser | Callable[[Position], Any]) -> Grade:
    """Play `policy` against every possible opponent.

    For one of `solver.player`'s, every move that chance might pick is followed. A function is
    asked once per position, and returns a move, or a set of all the moves that it might make.
    """
    moves_of = _moves_of(policy)
    table = Table.compute()
    blunders: list[Blunder] = []
    losses: dict[str, tuple[Move, ...]] = {}
    positions = 0
    start = Position("classic")
    seen = {(side, start) for side in "XO"}
    # Breadth first, so that the first loss found is a shortest one.
    queue: deque[tuple[str, Position, tuple[Move, ...]]] = deque((s, start, ()) for s in "XO")
    while queue:
        side, position, game = queue.popleft()
        if position.outcome:
            if position.outcome not in (side, "draw"):
                losses.setdefault(side, game)
            continue
        its_turn = position.to_move == side
        positions += its_turn
        for move in moves_of(position) if its_turn else position.legal_moves:
            child = position.play(move)
            before, after = table[position].value, _FOR_THE_OTHER_SIDE[table[child].value]
            if its_turn and after != before:
                blunders.append(Blunder(position, move, before, after))
            if (side, child) not in seen:
                seen.add((side, child))
                queue.append((side, child, (*game, move)))
    shortest = min(losses.values(), key=len, default=None)
    return Grade(positions, tuple(blunders), tuple(s for s in "XO" if s in losses), shortest)


def _moves_of(policy: object) -> Callable[[Position], Sequence[Move]]:
    function = getattr(policy, "choose", policy)
    if isinstance(owner := getattr(function, "__self__", None), Player):
        return lambda position: owner._choices(position)[0]
    if not callable(function):
        raise TypeError(f"a policy is a player or a function, not {type(policy).__name__}")

    def ask(position: Position) -> list[Move]:
        answer = function(position)
        answers = answer if isinstance(answer, Set) else [answer]
        if answer is None or not answers:
            raise MoveError(f"the policy gave no move in {position}")
        try:
            return sorted({position.move(each) for each in answers}, key=int)
        except MoveError as error:
            raise MoveError(f"the policy's move in {position}: {error}") from None

    return ask
