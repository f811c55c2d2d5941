"""The openings of a match: random ones, or those of a file."""

import io
import re
from collections.abc import Iterator
from random import Random

import solver
from solver._notation.moves import split_moves
from solver._records.reading import LONGEST_TEXT

LARGEST_FILE = 16 * LONGEST_TEXT  # characters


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
    faults: list[solver.InputError] = []
    if re.search(r'\[\s*\w+\s+"', text):
        openings = list(solver.read_games(io.StringIO(text), game=game, on_error=faults.append))
    else:
        lines = enumerate(text.split("\n"), 1)
        openings = [_opening(line, game, f"{path}: line {n}") for n, line in lines if line.strip()]
    if faults or not openings:
        raise solver.InputError(f"{path}: {faults[0] if faults else 'there is no opening in it'}")
    for number, opening in enumerate(openings, 1):
        if opening.end.outcome:
            raise solver.InputError(f"{path}: opening {number} is a finished game")
    return openings


def _opening(line: str, game: str, place: str) -> solver.Record:
    start = solver.Position(game)
    try:
        return solver.Record(start, split_moves(line, start._game, None))
    except solver.MoveError as as_moves:
        try:
            return solver.Record(solver.Position(line, game=game))
        except solver.PositionError as error:
            raise solver.InputError(
                f"{place}: as moves, {as_moves}; as a position, {error}"
            ) from None
