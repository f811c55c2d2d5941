"""The sides of a match: a built-in player, a Python policy, or a program behind a protocol."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import traceback
from abc import ABC, abstractmethod
from random import Random
from threading import Event
from time import monotonic
from typing import NamedTuple

import solver
from solver._errors import InputError, MoveError
from solver._matches.child import Child, Forfeit

HANDSHAKE_SECONDS = 10.0  # for `ugiok` or `readyok`
UNTIMED_SECONDS = 60.0  # for a move under a node limit alone
UGI_RESULTS = {None: "none", "X": "p1win", "O": "p2win", "draw": "draw"}
CODINGAME_GAMES = ("classic", "ultimate-count")
TURN_SECONDS = 0.1
FIRST_TURN_SECONDS = 2.0  # CodinGame's one, and one to start up: a bot cannot say that it is ready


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


class Program(Contestant):
    _FAREWELL: str | None = None

    def __init__(self, name: str, command: list[str], terms: Terms) -> None:
        self.name, self._command, self._terms = name, command, terms
        self._child: Child | None = None

    def close(self) -> str:
        child, self._child = self._child, None
        return child.close(self._FAREWELL) if child else ""


class UgiEngine(Program):
    """One process plays every game, until it forfeits one."""

    _FAREWELL = "quit"

    def begin(self, seed: int, start: solver.Position) -> None:
        if not self._child:
            self._child = Child(self._command, self._terms.cancel)
            self._child.send("ugi")
            deadline = monotonic() + HANDSHAKE_SECONDS
            while (words := self._child.receive(deadline))[:1] != ["ugiok"]:
                ours = re.fullmatch(r"id name ttt-solver \S+ \(([\w-]+)\)", " ".join(words))
                if ours and ours[1] != start.game:
                    raise OtherRules(
                        f"{self.name!r} plays {ours[1]}, but the match is of {start.game}"
                    )
            self._synchronise()
        self._synchronise("uginewgame")
        self._start = "startpos" if start == solver.Position(start.game) else f"fen {start}"

    def move(self, position: solver.Position, played: list[solver.Move]) -> solver.Move:
        assert self._child
        seconds, nodes, _, margin, _ = self._terms
        self._synchronise(self._position_command(played))
        # UGI allows one kind of limit, so beside nodes the time is only the referee's patience.
        if nodes is None and seconds is not None:
            self._child.send(f"go movetime {max(1, round(seconds * 1000))}")
        else:
            self._child.send(f"go nodes {nodes}")
        patience = UNTIMED_SECONDS if seconds is None else seconds + margin
        name = "".join(self._child.wait_for("bestmove", patience)[:1])
        try:
            return position.move(name)
        except MoveError:
            raise _illegal(name) from None

    def end(self, position: solver.Position, played: list[solver.Move]) -> None:
        ours, theirs = UGI_RESULTS[position.outcome], self._its_result(played)
        if theirs not in UGI_RESULTS.values():
            return  # it does not answer the question
        if (ours, theirs) == ("draw", "none"):
            return  # it may play on where nobody can win any more
        if theirs != ours:
            raise OtherRules(
                f"{self.name!r} does not play by the rules of {position.game}: it gives the "
                f"result of {position} as {theirs}, and the rules give {ours}"
            )

    def _position_command(self, played: list[solver.Move]) -> str:
        moves = f" moves {' '.join(map(str, played))}" if played else ""
        return f"position {self._start}{moves}"

    def _its_result(self, played: list[solver.Move]) -> str | None:
        assert self._child
        self._child.send(self._position_command(played), "query result", "isready")
        result, deadline = None, monotonic() + HANDSHAKE_SECONDS
        try:
            while (words := self._child.receive(deadline))[:1] != ["readyok"]:
                if words[:1] == ["response"]:
                    result = " ".join(words[1:])
        except Forfeit:  # the game is over, so this costs it only its process
            self.close()
        return result

    def _synchronise(self, *lines: str) -> None:
        assert self._child
        self._child.send(*lines, "isready")
        self._child.wait_for("readyok", HANDSHAKE_SECONDS)


class CodinGameBot(Program):
    """A new process for each game, on CodinGame's own clock."""

    def begin(self, seed: int, start: solver.Position) -> None:
        self.close()
        self._child = Child(self._command, self._terms.cancel)
        self._random = Random(seed)

    def follow(
        self, position: solver.Position, played: list[solver.Move], move: solver.Move
    ) -> None:
        """The protocol has no way to set a position up, but its referee lists the moves."""
        if (answer := self._turn(position, played, [move])) != move:
            raise OtherRules(
                f"{self.name!r} was offered only {_row_col(move)} and played {_row_col(answer)}, "
                "so it cannot be given an opening",
                option="opening",
                choices=("0",),
            )

    def move(self, position: solver.Position, played: list[solver.Move]) -> solver.Move:
        legal = position.legal_moves
        return self._turn(position, played, self._random.sample(legal, len(legal)))

    def _turn(
        self, position: solver.Position, played: list[solver.Move], offered: list[solver.Move]
    ) -> solver.Move:
        assert self._child
        last = _row_col(played[-1]) if played else "-1 -1"
        self._child.send(last, str(len(offered)), *map(_row_col, offered))
        allowed = FIRST_TURN_SECONDS if len(played) < 2 else TURN_SECONDS
        name = " ".join(self._child.receive(monotonic() + allowed + self._terms.margin)[:2])
        for move in position.legal_moves:
            if _row_col(move) == name:
                return move
        raise _illegal(name)


def contestant(description: str | solver.Policy, game: str, terms: Terms) -> Contestant:
    """Read a policy, a player's name, `ugi:COMMAND` or `codingame:COMMAND`. Nothing starts yet."""
    if not isinstance(description, str):
        return PythonPolicy(description, terms)
    protocol, colon, text = description.partition(":")
    if not colon and description.lower() in solver.PLAYERS:
        return BuiltIn(description, terms)
    if not colon or protocol.lower() not in ("ugi", "codingame"):
        raise InputError(
            f"unknown side {description!r}: use ugi:COMMAND, codingame:COMMAND, "
            f"or one of {solver.PLAYERS_IN_WORDS}"
        )
    try:
        # On Windows a backslash parts folders, and escapes nothing.
        command = shlex.split(text.replace("\\", "\\\\") if os.sep == "\\" else text)
    except ValueError as error:
        raise InputError(f"cannot read the command in {description!r}: {error}") from None
    if not command:
        raise InputError(f"{description!r} needs a command after the colon")
    if not shutil.which(command[0]):
        raise InputError(f"cannot run {command[0]!r}: no such program, or it is not executable")

    if protocol.lower() == "ugi":
        return UgiEngine(description, command, terms)
    if game not in CODINGAME_GAMES:
        raise InputError(f"CodinGame's protocol is for {' and '.join(CODINGAME_GAMES)}, not {game}")
    return CodinGameBot(description, command, terms)


def _row_col(move: solver.Move) -> str:
    return move.written("codingame")


def _illegal(name: str) -> Forfeit:
    return Forfeit(f"played the illegal move {name[:40]!r}")
