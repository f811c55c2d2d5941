"""CodinGame's protocol: its coordinates and clocks, and our side of it."""

import gc
from collections.abc import Iterator
from time import monotonic

import solver
from solver import InputError
from solver.protocols.serving import LINE_LIMIT, TooLong

GAMES = ("classic", "ultimate-count")
NO_MOVE = "-1 -1"
FIRST_TURN_SECONDS, TURN_SECONDS = 1.0, 0.1
SEARCH_SHARE = 0.9  # of a turn; the rest is for stopping the search and for the pipes


def check_game(game: str) -> None:
    if game not in GAMES:
        raise InputError(f"CodinGame's protocol is for {' and '.join(GAMES)}, not {game}")


def named_moves(position: solver.Position) -> dict[str, solver.Move]:
    return {move.written("codingame"): move for move in position.legal_moves}


def serve(game: str, engine: solver.Engine, lines: Iterator[str], launched: float) -> None:
    """Play one game. `launched` is when the process started, on the monotonic clock."""
    gc.freeze()  # a full collection of the imported modules would take several milliseconds
    position, allowed = solver.Position(game), FIRST_TURN_SECONDS
    listening = monotonic()
    for line in lines:
        arrived = monotonic()
        opening = allowed == FIRST_TURN_SECONDS
        if opening and arrived - listening < 0.005:
            arrived = launched  # the turn was already waiting, so start-up was on the clock
        last = _words(line)
        if not (opening and last == NO_MOVE):
            position = position.play(_legal(named_moves(position), last, game))
        offered = _read_offer(lines, position)
        move = offered[0]
        if len(offered) > 1:
            seconds = max(0.0, arrived + allowed * SEARCH_SHARE - monotonic())
            best = engine.play(position, time=seconds).best_move
            if best is not None and best in offered:
                move = best
        print(move.written("codingame"), flush=True)
        position, allowed = position.play(move), TURN_SECONDS


def _read_offer(lines: Iterator[str], position: solver.Position) -> list[solver.Move]:
    """The moves that the referee lists."""
    legal = named_moves(position)
    if not legal:
        raise InputError(f"the referee asks for a move, but the game is over: {position}")
    count = _next_line(lines)
    if count not in map(str, range(1, len(legal) + 1)):
        raise InputError(
            f"expected the number of legal moves, {len(legal)} in {position.game}, "
            f"and got {count[:40]!r}"
        )
    return [_legal(legal, _next_line(lines), position.game) for _ in range(int(count))]


def _next_line(lines: Iterator[str]) -> str:
    if (line := next(lines, "")) == "":
        raise InputError("the input ended in the middle of a turn")
    return _words(line)


def _words(line: str) -> str:
    if isinstance(line, TooLong):
        raise InputError(f"a line is longer than {LINE_LIMIT // 1024} KiB")
    return " ".join(line.split())


def _legal(legal: dict[str, solver.Move], text: str, game: str) -> solver.Move:
    if text not in legal:
        raise InputError(f"{text[:40]!r} is not the row and column of a legal move in {game}")
    return legal[text]
