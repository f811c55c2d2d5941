"""The protocol of Piskvork and the Gomocup, which calls an engine a brain: our side of it.

A point is `x,y`: its column and then its row, both from 0.
"""

import gc
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from time import monotonic

import solver
from solver import InputError
from solver.protocols.serving import warm_engine

RULES = {0: "", 1: "-exact"}
DEFAULT_TURN_MS = 1000
OVERHEAD_MS = 5
SEARCH_SHARE = 0.95  # of a turn; the rest is for stopping the search
MOVES_TO_PLAN_FOR = 20
PROCESS_MIB = 64  # what the process needs beside its table
OWN, OTHER = "X", "O"  # either side may have started, so the brain can always be X


class Brain:
    """`game` gives the length of a line, and the rule until the manager names one."""

    def __init__(self, game: str, memory: int, threads: int, lines: Iterator[str]) -> None:
        named = re.fullmatch(r"\d+x\d+k(\d+)(-exact)?", game)
        if not named:
            raise InputError(f"Gomocup's protocol is for RxCkK and RxCkK-exact, not {game}")
        self._length, self._memory, self._lines = int(named[1]), memory, lines
        self._info = {"rule": int(bool(named[2])), "timeout_turn": DEFAULT_TURN_MS}
        self._engine = warm_engine(game, memory, threads, book=True)
        self._rows = self._columns = 0
        self._marks: dict[int, str] = {}
        self._asked = monotonic()

    def serve(self) -> None:
        commands: dict[str, Callable[[str], str | None]] = {
            "ABOUT": lambda _: f'name="ttt-solver", version="{solver.__version__}"',
            "START": lambda size: self._start(*_numbers(size, 1) * 2),
            "RECTSTART": lambda sizes: self._start(*_numbers(sizes, 2)),
            "RESTART": lambda _: self._start(self._columns, self._rows),
            "INFO": self._note,
            "BEGIN": lambda _: self._move(self._marks),
            "TURN": lambda point: self._move(self._with(self._marks, point, OTHER)),
            "BOARD": lambda _: self._move(self._read_board()),
            "TAKEBACK": self._take_back,
        }
        gc.freeze()  # a full collection of the imported modules would take several milliseconds
        for line in self._lines:
            self._asked = monotonic()
            word, rest = [*line.split(maxsplit=1), ""][:2]
            if word.upper() == "END":
                return
            command = commands.get(word.upper())
            try:
                answer = command(rest) if command else f"UNKNOWN command {word[:40]!a}"
            except InputError as error:
                answer = f"ERROR {error.reason}"
            if answer:
                print(answer, flush=True)

    def _game(self, rows: int, columns: int, rule: int) -> str:
        if rule not in RULES:
            raise InputError(f"rule {rule} is not played here; rules 0 and 1 are")
        return solver.game_named(f"{rows}x{columns}k{self._length}{RULES[rule]}").name

    def _start(self, columns: int, rows: int) -> str:
        self._game(rows, columns, 0)
        self._rows, self._columns, self._marks = rows, columns, {}
        self._engine.clear()
        return "OK"

    def _note(self, text: str) -> None:
        """The protocol allows no answer here, so an unknown rule is refused at the next move."""
        key, _, value = text.lower().partition(" ")
        with suppress(ValueError):
            self._info[key] = int(value)
        memory = self._memory
        if allowed := self._info.get("max_memory"):  # 0 is no limit
            memory = min(max((allowed >> 20) - PROCESS_MIB, 1), memory)
        if memory != self._engine.memory:
            self._engine = solver.Engine(memory, self._engine.threads)

    def _cell(self, point: str) -> int:
        column, row = _numbers(point, 2)
        if not self._rows:
            raise InputError("there is no board yet: send START first")
        if row >= self._rows or column >= self._columns:
            raise InputError(f"{column},{row} is off the board")
        return row * self._columns + column

    def _with(self, marks: dict[int, str], point: str, mark: str) -> dict[int, str]:
        if self._cell(point) in marks:
            raise InputError(f"{point} is taken")
        return marks | {self._cell(point): mark}

    def _read_board(self) -> dict[int, str]:
        """A faulty line is refused only at DONE, or the rest would be taken for commands."""
        lines: list[str] = []
        for line in self._lines:
            if line.upper() == "DONE":
                break
            if len(lines) <= self._rows * self._columns:
                lines.append(line)
        self._asked = monotonic()
        marks: dict[int, str] = {}
        for column, row, owner in (_numbers(line, 3) for line in lines):
            if owner not in (1, 2):
                raise InputError(f"a stone is 1 for the brain's or 2 for the other's, not {owner}")
            marks = self._with(marks, f"{column},{row}", OWN if owner == 1 else OTHER)
        return marks

    def _take_back(self, point: str) -> str:
        if not self._marks.pop(self._cell(point), None):
            raise InputError(f"{point} is empty")
        return "OK"

    def _seconds_left(self) -> float:
        allowed: float = self._info["timeout_turn"]
        if self._info.get("timeout_match") != 0 and "time_left" in self._info:  # 0 is no limit
            allowed = min(allowed, self._info["time_left"] / MOVES_TO_PLAN_FOR)
        seconds = min(allowed * SEARCH_SHARE - OVERHEAD_MS, 1e12) / 1000
        return max(0.0, self._asked + seconds - monotonic())

    def _move(self, marks: dict[int, str]) -> str:
        if not self._rows:
            raise InputError("there is no board yet: send START first")
        game = self._game(self._rows, self._columns, self._info["rule"])
        cells = "".join(marks.get(cell, ".") for cell in range(self._rows * self._columns))
        position = solver.Position(cells, game=game, to_move=OWN)
        move = self._engine.play(position, time=self._seconds_left()).best_move
        if move is None:
            raise InputError("the game is over")
        self._marks = marks | {move.cell: OWN}
        return f"{move.column},{move.row}"


def _numbers(text: str, count: int) -> list[int]:
    parts = [part.strip() for part in text.split(",")]
    if len(parts) != count or not all(re.fullmatch(r"[0-9]{1,4}", part) for part in parts):
        expected = "a number" if count == 1 else f"{count} numbers with commas between"
        raise InputError(f"expected {expected}, not {text[:40]!a}")
    return [int(part) for part in parts]
