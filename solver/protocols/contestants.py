"""The sides of a match: a built-in player, or another program behind either protocol."""

import os
import re
import shlex
import shutil
from abc import ABC, abstractmethod
from random import Random
from threading import Event
from time import monotonic
from typing import NamedTuple

import solver
from solver import InputError
from solver.protocols import codingame
from solver.protocols.child import Child, Forfeit
from solver.protocols.ugi import RESULTS

HANDSHAKE_SECONDS = 10.0  # for `ugiok` or `readyok`
UNTIMED_SECONDS = 60.0  # for a move under a node limit alone
LAUNCH_SECONDS = 1.0  # added to a CodinGame bot's first turn, as it cannot say that it is ready


class OtherRules(InputError):
    """An engine plays another game than the match, so a score would mean nothing."""


class Terms(NamedTuple):
    """What each move is allowed."""

    seconds: float | None
    nodes: int | None
    margin: float  # how late an engine may be before it forfeits
    cancel: Event  # the match is over


class Contestant(ABC):
    """`begin` and `move` raise Forfeit when the contestant misbehaves."""

    @abstractmethod
    def begin(self, seed: int, start: solver.Position) -> None:
        """Get ready for a new game."""

    @abstractmethod
    def move(self, position: solver.Position, played: list[solver.Move]) -> solver.Move:
        """A legal move. `played` leads from the start to `position`."""

    def end(self, position: solver.Position, played: list[solver.Move]) -> None:  # noqa: B027
        """The game was played out. Raises OtherRules if the contestant sees another result."""

    @abstractmethod
    def close(self) -> None:
        """Release any process. `begin` may follow."""


class BuiltIn(Contestant):
    def __init__(self, name: str, terms: Terms) -> None:
        self._name, self._terms = name, terms

    def begin(self, seed: int, start: solver.Position) -> None:
        seconds, nodes, *_ = self._terms
        self._player = solver.player(self._name, seed=seed, time=seconds, nodes=nodes)

    def move(self, position: solver.Position, played: list[solver.Move]) -> solver.Move:
        move = self._player.choose(position, cancel=self._terms.cancel)
        assert move is not None
        return move

    def close(self) -> None:
        pass


class UgiEngine(Contestant):
    """One process plays every game, until it forfeits one."""

    def __init__(self, command: list[str], terms: Terms) -> None:
        self._command, self._terms = command, terms
        self._name = repr(shlex.join(command))
        self._child: Child | None = None

    def begin(self, seed: int, start: solver.Position) -> None:
        if not self._child:
            self._child = Child(self._command, self._terms.cancel)
            self._child.send("ugi")
            deadline = monotonic() + HANDSHAKE_SECONDS
            while (words := self._child.receive(deadline))[:1] != ["ugiok"]:
                ours = re.fullmatch(r"id name ttt-solver \S+ \(([\w-]+)\)", " ".join(words))
                if ours and ours[1] != start.game:
                    raise OtherRules(
                        f"{self._name} plays {ours[1]}, but the match is of {start.game}"
                    )
            self._synchronise()
        self._synchronise("uginewgame")
        self._start = "startpos" if start == solver.Position(start.game) else f"fen {start}"

    def move(self, position: solver.Position, played: list[solver.Move]) -> solver.Move:
        assert self._child
        seconds, nodes, margin, _ = self._terms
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
        except solver.MoveError:
            raise _illegal(name) from None

    def end(self, position: solver.Position, played: list[solver.Move]) -> None:
        ours, theirs = RESULTS[position.outcome], self._its_result(played)
        if theirs not in RESULTS.values():
            return  # it does not answer the question
        if (ours, theirs) == ("draw", "none"):
            return  # it may play on where nobody can win any more
        if theirs != ours:
            raise OtherRules(
                f"{self._name} does not play by the rules of {position.game}: it gives the "
                f"result of {position} as {theirs}, and the rules give {ours}"
            )

    def close(self) -> None:
        if self._child:
            self._child.close("quit")
            self._child = None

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


class CodinGameBot(Contestant):
    """A new process for each game, on CodinGame's own clock."""

    def __init__(self, command: list[str], terms: Terms) -> None:
        self._command, self._terms = command, terms
        self._child: Child | None = None

    def begin(self, seed: int, start: solver.Position) -> None:
        self.close()
        self._child = Child(self._command, self._terms.cancel)
        self._random = Random(seed)

    def move(self, position: solver.Position, played: list[solver.Move]) -> solver.Move:
        assert self._child
        legal = codingame.named_moves(position)
        last = codingame.row_col(played[-1]) if played else codingame.NO_MOVE
        self._child.send(last, str(len(legal)), *self._random.sample(list(legal), len(legal)))
        first_turn = codingame.FIRST_TURN_SECONDS + LAUNCH_SECONDS
        allowed = first_turn if len(played) < 2 else codingame.TURN_SECONDS
        name = " ".join(self._child.receive(monotonic() + allowed + self._terms.margin)[:2])
        if name not in legal:
            raise _illegal(name)
        return legal[name]

    def close(self) -> None:
        if self._child:
            self._child.close()
            self._child = None


def contestant(description: str, game: str, terms: Terms) -> Contestant:
    """Read a player's name, `ugi:COMMAND` or `codingame:COMMAND`. No process starts yet."""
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
        return UgiEngine(command, terms)
    codingame.check_game(game)
    return CodinGameBot(command, terms)


def _illegal(name: str) -> Forfeit:
    return Forfeit(f"played the illegal move {name[:40]!r}")
