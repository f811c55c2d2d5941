"""The openings of a match: random ones, or those of a file or a list."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from itertools import cycle
from random import Random

import solver
from solver._limits import whole

LARGEST_FILE = 16 << 20  # characters
_TAG = re.compile(r'\[\s*\w+\s+"')
_COMMENT_OR_ELLIPSIS = re.compile(r"[;{…]|\.\.")  # which only the reader of records knows


def endless_openings(
    game: str,
    plies: int | None,
    given: str | os.PathLike[str] | Iterable[solver.Record] | None,
    random: Random,
    only_moves: bool,
) -> Iterator[solver.Record]:
    """With `only_moves`, each must start from the empty board."""
    if given is None:
        found = solver.game_named(game)
        plies = found.opening_plies if plies is None else whole("opening", plies)
        if plies > found.size // 3:
            raise solver.InputError(f"opening must be from 0 to {found.size // 3} plies in {game}")
        return _random_openings(game, plies, random)
    if plies is not None:
        raise solver.InputError("give opening or openings, not both")
    if isinstance(given, (str, os.PathLike)):
        source, openings = str(given), _read_openings(given, game)
    else:
        source, openings = "openings", list(given)
    if not openings:
        raise solver.InputError(f"{source}: there is no opening in it")
    for number, opening in enumerate(openings, 1):
        if fault := _fault(opening, game, only_moves):
            raise solver.InputError(f"{source}: opening {number} {fault}")
    return cycle(openings)


def _fault(opening: object, game: str, only_moves: bool) -> str | None:
    if not isinstance(opening, solver.Record) or opening.start.game != game:
        return f"is not a Record of {game}"
    if opening.end.outcome:
        return "is a finished game"
    if only_moves and opening.start != solver.Position(game, to_move=opening.start.to_move):
        return "is a position, but CodinGame's protocol needs the moves from the empty board"
    return None


def _random_openings(game: str, plies: int, random: Random) -> Iterator[solver.Record]:
    while True:
        position, opening = solver.Position(game), []
        for _ in range(plies):
            moves = [move for move in position.legal_moves if not position.play(move).outcome]
            if not moves:
                break
            opening.append(random.choice(moves))
            position = position.play(opening[-1])
        yield solver.Record(game, opening)


def _read_openings(path: str | os.PathLike[str], game: str) -> list[solver.Record]:
    """Game records if the file has tags; or else a position, or a list of moves, on each line."""
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        text = file.read(LARGEST_FILE + 1)
    if len(text) > LARGEST_FILE:
        raise solver.InputError(f"{path} is longer than {LARGEST_FILE:,} characters")
    try:
        if _TAG.search(text):
            return list(solver.read_games(io.StringIO(text), game=game))
        return list(_one_a_line(text, game))
    except solver.InputError as error:
        raise solver.InputError(f"{path}: {error}") from None


def _one_a_line(text: str, game: str) -> Iterator[solver.Record]:
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip() or line.lstrip().startswith(";"):
            continue
        try:
            yield _as_moves(line, game)
        except solver.InputError as as_moves:
            try:
                yield solver.Record(solver.Position(line, game=game))
            except solver.PositionError as error:
                cause = as_moves.reason.removeprefix("line 1: ")
                raise solver.InputError(
                    f"line {number}: as moves, {cause}; as a position, {error.reason}"
                ) from None


def _as_moves(line: str, game: str) -> solver.Record:
    if not _COMMENT_OR_ELLIPSIS.search(line):
        return solver.Record(game, solver.Position(game).read_moves(line))
    games = list(solver.read_games(io.StringIO(line), game=game))
    if len(games) != 1 or not games[0].moves:
        raise solver.RecordError("it is not the moves of one game")
    return games[0]
