"""The sides of a match that are other programs, each behind its protocol."""

from __future__ import annotations

import os
import re
import shlex
import shutil
from itertools import zip_longest
from random import Random
from time import monotonic, sleep

import solver
from solver._errors import InputError, MoveError
from solver._matches.child import Child, Forfeit
from solver._matches.contestants import BuiltIn, Contestant, OtherRules, PythonPolicy, Terms

HANDSHAKE_SECONDS = 10.0  # for `ugiok` or `readyok`
UNTIMED_SECONDS = 60.0  # for a move under a node limit alone
UGI_RESULTS = {None: "none", "X": "p1win", "O": "p2win", "draw": "draw"}
CODINGAME_GAMES = ("classic", "ultimate-count")
TURN_SECONDS = 0.1
FIRST_TURN_SECONDS = 2.0  # CodinGame's one, and one to start up: a bot cannot say that it is ready
BRAIN_REST_SECONDS = 0.01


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


class GomocupBrain(Program):
    """A new process for each game, since the protocol's RESTART is optional."""

    _FAREWELL = "END"

    def begin(self, seed: int, start: solver.Position) -> None:
        self.close()
        self._child, self._knows_board = Child(self._command, self._terms.cancel), False
        rows, columns = solver.game_named(start.game).shape
        self._child.send(f"START {rows}" if rows == columns else f"RECTSTART {columns},{rows}")
        if (answer := self._answer(HANDSHAKE_SECONDS)) != "OK":
            raise OtherRules(f"{self.name!r} refuses the board of {start.game}: {answer[:80]!r}")
        self._child.send(
            f"INFO rule {int(start.game.endswith('-exact'))}",
            "INFO timeout_match 0",
            f"INFO timeout_turn {round(1000 * (self._terms.seconds or 0))}",
        )

    def move(self, position: solver.Position, played: list[solver.Move]) -> solver.Move:
        assert self._child
        if self._knows_board:
            self._child.send(f"TURN {_point(played[-1])}")
        elif set(position.cells) == {"."}:
            self._child.send("BEGIN")
        else:
            self._child.send("BOARD", *self._stones(position, played), "DONE")
        self._knows_board = True
        name = self._answer((self._terms.seconds or 0) + self._terms.margin)
        # Rapfi drops a command that comes just after its move, and so would forfeit the game.
        sleep(BRAIN_REST_SECONDS)
        for move in position.legal_moves:
            if _point(move) == name.replace(" ", ""):
                return move
        raise _illegal(name)

    @staticmethod
    def _stones(position: solver.Position, played: list[solver.Move]) -> list[str]:
        """In the order of a game, which some brains insist on: the opponent's stone comes last."""
        cells = [cell for cell in range(len(position.cells)) if cell not in played] + played
        own, other = (
            [cell for cell in reversed(cells) if position.cells[cell] == side]
            for side in (position.to_move, "XO".replace(position.to_move, ""))
        )
        backwards = [
            f"{_point(solver.Move(position.game, cell))},{owner}"
            for pair in zip_longest(other, own)
            for cell, owner in zip(pair, (2, 1), strict=True)
            if cell is not None
        ]
        return backwards[::-1]

    def _answer(self, seconds: float) -> str:
        assert self._child
        deadline = monotonic() + seconds
        while (words := self._child.receive(deadline))[:1] in ([], ["MESSAGE"], ["DEBUG"]):
            pass
        return " ".join(words)


def contestant(description: str | solver.Policy, game: str, terms: Terms) -> Contestant:
    """Read a policy, a player's name, or a protocol, a colon and a command. Nothing starts yet."""
    if not isinstance(description, str):
        return PythonPolicy(description, terms)
    protocol, colon, text = description.partition(":")
    if not colon and description.lower() in solver.PLAYERS:
        return BuiltIn(description, terms)
    if not colon or protocol.lower() not in ("ugi", "codingame", "gomocup"):
        raise InputError(
            f"unknown side {description!r}: use ugi:COMMAND, codingame:COMMAND, gomocup:COMMAND, "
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
    if protocol.lower() == "gomocup":
        if not re.fullmatch(r"\d+x\d+k5(-exact)?", game):
            raise InputError(f"Gomocup's protocol is for five in a row on a flat board, not {game}")
        if terms.seconds is None:
            raise InputError("Gomocup's protocol cannot limit the nodes, so give its side a time")
        return GomocupBrain(description, command, terms)
    if game not in CODINGAME_GAMES:
        raise InputError(f"CodinGame's protocol is for {' and '.join(CODINGAME_GAMES)}, not {game}")
    return CodinGameBot(description, command, terms)


def _row_col(move: solver.Move) -> str:
    return move.written("codingame")


def _point(move: solver.Move) -> str:
    return f"{move.column},{move.row}"


def _illegal(name: str) -> Forfeit:
    return Forfeit(f"played the illegal move {name[:40]!r}")
