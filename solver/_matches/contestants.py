"""The sides of a match: what each must do, and those that run in this process."""

from __future__ import annotations

import traceback
from abc import ABC, abstractmethod
from random import Random
from threading import Event
from typing import NamedTuple

import solver
from solver._errors import InputError
from solver._matches.child import Forfeit


class OtherRules(InputError):
    """An engine plays another game or opening than the match, so a score would mean nothing."""


class Terms(NamedTuple):
    """How one side is asked for a move, and what it is allowed."""

    seconds: float | None
    nodes: int | None
    batched: bool
    margin: float  # how late an engine may be before it forfeits
    cancel: Event  # the match is over


class Contestant(ABC):
    """`begin`, `follow` and `move` raise Forfeit when the contestant misbehaves."""

    name: str

    @abstractmethod
    def begin(self, seed: int, start: solver.Position) -> None:
        """Get ready for a new game."""

    def follow(  # noqa: B027
        self, position: solver.Position, played: list[solver.Move], move: solver.Move
    ) -> None:
        """The opening makes this move for it."""

    @abstractmethod
    def move(self, position: solver.Position, played: list[solver.Move]) -> solver.Move:
        """A legal move. `played` leads from the start to `position`."""

    def end(self, position: solver.Position, played: list[solver.Move]) -> None:  # noqa: B027
        """The game was played out. Raises OtherRules if the contestant sees another result."""

    def close(self) -> str:
        """Release any process, and return the end of its standard error. `begin` may follow."""
        return ""


class BuiltIn(Contestant):
    def __init__(self, name: str, terms: Terms) -> None:
        self.name, self._terms = name, terms

    def begin(self, seed: int, start: solver.Position) -> None:
        seconds, nodes, *_ = self._terms
        self._player = solver.player(self.name, seed=seed, time=seconds, nodes=nodes)

    def move(self, position: solver.Position, played: list[solver.Move]) -> solver.Move:
        move = self._player.choose(position, cancel=self._terms.cancel)
        assert move is not None
        return move


class PythonPolicy(Contestant):
    def __init__(self, policy: solver.Policy, terms: Terms) -> None:
        self._policy, self._chances_in = policy, solver.chances_of(policy, terms.batched)
        self.name = str(getattr(policy, "name", getattr(policy, "__name__", type(policy).__name__)))
        self._traceback = ""

    def begin(self, seed: int, start: solver.Position) -> None:
        self._random, self._traceback = Random(seed), ""
        if isinstance(self._policy, solver.Player):
            self._policy.forget()

    def move(self, position: solver.Position, played: list[solver.Move]) -> solver.Move:
        try:
            chances = self._chances_in(solver.Boards.of([position]))[0].tolist()
        except Exception as error:
            self._traceback = traceback.format_exc()
            raise Forfeit(f"raised {error!r}") from None
        return solver.Move(position.game, *self._random.choices(range(len(chances)), chances))

    def close(self) -> str:
        return self._traceback
