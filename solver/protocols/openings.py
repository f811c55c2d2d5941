"""The openings of a match: random ones, or those of a file."""

import io
import re
from collections.abc import Iterator
from random import Random

import solver

LARGEST_FILE = 16 << 20  # characters
_TAG = re.compile(r'\[\s*\w+\s+"')
_COMMENT_OR_ELLIPSIS = re.compile(r"[;{…]|\.\.")  # which only the reader of records knows


def random_openings(game: str, plies: int, random: Random) -> Iterator[solver.Record]:
    while True:
        position, opening = solver.Position(game), []
        for _ in range(plies):
            moves = [move for move in position.legal_moves if not position.play(move).outcome]
            if not moves:
                break
            opening.append(random.choice(moves))
            position = position.play(opening[-1])
        yield solver.Record(game, opening)


def read_openings(path: str, game: str) -> list[solver.Record]:
    """Game records if the file has tags; or else a position, or a list of moves, on each line."""
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        text = file.read(LARGEST_FILE + 1)
    if len(text) > LARGEST_FILE:
        raise solver.InputError(f"{path} is longer than {LARGEST_FILE:,} characters")
    try:
        if _TAG.search(text):
            openings = list(solver.read_games(io.StringIO(text), game=game))
        else:
            openings = list(_one_a_line(text, game))
    except solver.InputError as error:
        raise solver.InputError(f"{path}: {error}") from None
    if not openings:
        raise solver.InputError(f"{path}: there is no opening in it")
    for number, opening in enumerate(openings, 1):
        if opening.end.outcome:
            raise solver.InputError(f"{path}: opening {number} is a finished game")
    return openings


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
