"""Our side of UGI, the Universal Game Interface. Player 1 is X."""

import re
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from time import monotonic

import solver
from solver import InputError
from solver.protocols.serving import LINE_LIMIT, TooLong, warm_engine
from solver.protocols.ugi_limits import Limits, limits_for, read_go

CERTAIN_CP = 1000  # an estimate of 1.0
PROVEN_CP = 10_000  # a proven win of unknown length, which `mate` cannot express
MOST_LINES = 400
RESULTS = {None: "none", "X": "p1win", "O": "p2win", "draw": "draw"}


class Session:
    """Reads commands on the calling thread while searches run on another."""

    def __init__(self, game: str, memory: int, threads: int) -> None:
        self._game = game
        self._position: solver.Position | None = solver.Position(game)  # None after a refusal
        self._engine = warm_engine(game, memory, threads, book=False)
        self._book = False
        self._overhead_ms = 5
        self._lines = 1
        self._search: threading.Thread | None = None
        self._cancel = threading.Event()
        self._output = threading.Lock()
        self._commands: dict[str, Callable[[list[str]], None]] = {
            "ugi": lambda _: self._identify(),
            "isready": lambda _: self._send("readyok"),
            "setoption": self._set_option,
            "uginewgame": lambda _: self._new_game(),
            "position": self._set_position,
            "go": self._go,
            "stop": lambda _: self._stop(),
            "query": self._query,
        }

    def serve(self, lines: Iterable[str]) -> None:
        """Answer until `quit` or the end of input."""
        try:
            for line in lines:
                if isinstance(line, TooLong):
                    if line.lstrip().startswith("position"):
                        self._position = None
                    self._complain(f"ignored a line longer than {LINE_LIMIT // 1024} KiB")
                    continue
                command, *words = line.split()
                if command == "quit":
                    return
                if command not in self._commands:
                    self._complain(f"unknown command {command[:40]!r}")
                    continue
                try:
                    self._commands[command](words)
                except InputError as error:
                    verb = "refused" if command == "position" else "ignored"
                    self._complain(f"{verb} {command}: {error}")
        finally:
            self._stop()

    def _send(self, line: str) -> None:
        with self._output:
            sys.stdout.write(line + "\n")
            sys.stdout.flush()

    def _complain(self, message: str) -> None:
        self._send("info string " + " ".join(message.split())[:300])

    def _identify(self) -> None:
        self._send(f"id name ttt-solver {solver.__version__} ({self._game})")
        self._send("id author the ttt-solver project")
        self._send(f"option name Hash type spin default {self._engine.memory} min 1 max 1048576")
        self._send(f"option name Threads type spin default {self._engine.threads} min 1 max 256")
        self._send(f"option name OwnBook type check default {str(self._book).lower()}")
        self._send(f"option name MoveOverhead type spin default {self._overhead_ms} min 0 max 5000")
        self._send(f"option name MultiPV type spin default {self._lines} min 1 max {MOST_LINES}")
        self._send("ugiok")

    def _set_option(self, words: list[str]) -> None:
        if not (parts := re.fullmatch("name (.+?) value (.+)", " ".join(words).lower())):
            raise InputError("expected setoption name NAME value VALUE")
        name, value = parts.groups()
        memory, threads, book = self._engine.memory, self._engine.threads, self._book
        if name == "moveoverhead":
            if _whole_number(name, value) > 5000:
                raise InputError("moveoverhead is at most 5000 ms")
            self._overhead_ms = int(value)
            return
        if name == "multipv":
            if not 1 <= _whole_number(name, value) <= MOST_LINES:
                raise InputError(f"multipv is from 1 to {MOST_LINES}")
            self._lines = int(value)
            return
        if name == "hash":
            memory = _whole_number(name, value)
        elif name == "threads":
            threads = _whole_number(name, value)
        elif name != "ownbook":
            raise InputError(f"unknown option {name[:40]!r}")
        elif value in ("true", "false"):
            book = value == "true"
        else:
            raise InputError("ownbook is true or false")
        self._stop()
        self._engine, self._book = warm_engine(self._game, memory, threads, book), book

    def _new_game(self) -> None:
        self._stop()
        self._engine.clear()
        self._position = solver.Position(self._game)

    def _set_position(self, words: list[str]) -> None:
        self._position = None
        split = words.index("moves") if "moves" in words else len(words)
        match words[:split]:
            case ["startpos"]:
                start = solver.Position(self._game)
            case ["fen", *fen] if fen:
                start = solver.Position(" ".join(fen), game=self._game)
            case _:
                raise InputError("expected position startpos|fen POSITION [moves MOVE...]")
        self._position = start.play(*words[split + 1 :])

    def _query(self, words: list[str]) -> None:
        # A runner such as cutegames knows no rules, and plays on until it hears that the game is
        # over. So without a position it is over, with no result.
        position = self._position
        match words:
            case ["p1turn"]:
                answer = str(position is None or position.to_move == "X").lower()
            case ["gameover"]:
                answer = str(position is None or position.outcome is not None).lower()
            case ["result"]:
                answer = RESULTS[position.outcome if position else None]
            case _:
                raise InputError("expected query p1turn, gameover or result")
        self._send(f"response {answer}")

    def _go(self, words: list[str]) -> None:
        """Every `go` gets a `bestmove`, even a malformed one, since a runner waits for it."""
        asked = monotonic()
        self._stop()
        self._cancel = threading.Event()
        settings, unread = read_go(words)
        if unread:
            self._complain(f"ignored in go: {' '.join(unread)[:80]!r}")
        if self._position is None or self._position.outcome:
            self._complain("the game is over" if self._position else "the position was refused")
            self._send("bestmove none")
        elif unread and not settings:
            self._think(self._position, Limits(0.01, depth=2), asked)
        else:
            limits = limits_for(self._position, settings, self._overhead_ms / 1000)
            self._search = threading.Thread(
                target=self._think, args=(self._position, limits, asked)
            )
            self._search.start()

    def _think(self, position: solver.Position, limits: Limits, asked: float) -> None:
        best, lines = position.legal_moves[0], self._lines

        def show(result: solver.Result) -> None:
            nonlocal best
            best = result.best_move or best
            self._send("\n".join(info_lines(result, lines)))

        with suppress(OSError):  # the runner has gone, and the input is about to end
            try:
                self._engine.play(
                    position,
                    time=max(0.0, asked + limits.seconds - monotonic()),
                    nodes=limits.nodes,
                    depth=limits.depth,
                    book=self._book,
                    all_moves=lines > 1,
                    progress=show,
                    cancel=self._cancel,
                )
            except MemoryError:
                self._complain("out of memory; set a smaller Hash")
            finally:
                self._send(f"bestmove {best}")

    def _stop(self) -> None:
        if self._search:
            self._cancel.set()
            self._search.join()
            self._search = None


def info_lines(result: solver.Result, count: int) -> list[str]:
    """The line of the position, or with its moves those of the best `count` that were searched."""
    if not result.moves:
        return [_info_line(result, result, "")]
    shown = [result.moves[0], *(move for move in result.moves[1:] if move.depth)][:count]
    return [_info_line(result, move, f" multipv {rank}") for rank, move in enumerate(shown, 1)]


def _info_line(result: solver.Result, line: solver.Result | solver.MoveResult, rank: str) -> str:
    sign = {"win": 1, "loss": -1}.get(line.value or "", 0)
    if sign and line.distance is not None:
        score = f"mate {sign * line.distance}"
    else:
        score = f"cp {sign * PROVEN_CP or round(line.score * CERTAIN_CP)}"
    speed = round(result.nodes / result.seconds) if result.seconds else 0
    return (
        f"info depth {line.depth}{rank} score {score} nodes {result.nodes} "
        f"time {round(result.seconds * 1000)} nps {speed} pv {' '.join(map(str, line.pv))}"
    )


def _whole_number(name: str, text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise InputError(f"{name} takes a whole number, not {text[:40]!r}")
    return int(text)
