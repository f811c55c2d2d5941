"""Record: one game, with its tags and result. docs/records.md has the format of its text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from textwrap import fill
from types import MappingProxyType
from typing import Any

from solver._errors import MoveError, RecordError, quoted
from solver._move import Move, check_notation, read_move
from solver._position import Position
from solver._records.variations import Line, in_order, move_text
from solver._results import _ReadOnly
from solver._typing import MoveLike

MOST_VARIATIONS = 1000  # as many as the kernel reads
UNFINISHED = "*"
RESULTS = {"X": "1-0", "O": "0-1", "draw": "1/2-1/2", None: UNFINISHED}
SPELLINGS = {result: result for result in RESULTS.values()} | {"½-½": RESULTS["draw"]}
OWN_TAGS = ("Format", "Game", "Position", "Result")  # written from the record itself
_PAIR_OR_WORD = re.compile(r"\d+[\s,]+\d+|[^\s,()]+")


class Record(_ReadOnly):
    """A game: where it started, its moves, its tags and its result. `str` gives its text.

    start:  a Position, or anything that Position takes.
    moves:  what Position.play takes, or one string of names.
    tags:   such as {"X": "human"}. Game, Position and Result are filled in.
    result: "1-0", "0-1", "1/2-1/2" or "*". Give it only where the moves do not show it.
    end:    the Position after the moves.

    variations: other lines that were tried, each as all its moves from the start.
    notation:   how bare numbers count, as in Position.play. A name is read under any.
    """

    __module__ = "solver"

    start: Position
    moves: tuple[Move, ...]
    tags: Mapping[str, str]
    result: str
    end: Position
    variations: tuple[Line, ...]

    def __init__(
        self,
        start: object,
        moves: Iterable[MoveLike] | str = (),
        tags: Mapping[str, str] | None = None,
        result: str | None = None,
        variations: Iterable[Iterable[MoveLike] | str] = (),
        *,
        notation: str | None = None,
    ) -> None:
        first = Position(start)
        check_notation(first._game, notation)
        played, end = _play(first, moves, notation, "")
        if isinstance(variations, str):
            raise RecordError('variations are a list of lines, such as ["B2 A1", "A1 B2"]')
        lines = [
            _play(first, line, notation, f"variation {number}, ")[0]
            for number, line in enumerate(variations, 1)
        ]
        others = in_order(played, lines)
        if len(others) > MOST_VARIATIONS:
            raise RecordError(f"a game has at most {MOST_VARIATIONS} variations")
        tags = tags or {}
        result = _result(tags.get("Result") if result is None else result, end)
        whole = {"Game": first.game}
        if first != Position(first.game):
            whole["Position"] = str(first)
        whole |= {name: _tag(name, value) for name, value in tags.items() if name not in OWN_TAGS}
        whole["Result"] = result
        vars(self).update(
            start=first,
            moves=played,
            tags=MappingProxyType(whole),
            result=result,
            end=end,
            variations=others,
        )

    def _key(self) -> tuple[object, ...]:
        return self.start, self.moves, frozenset(self.tags.items()), self.variations

    def __reduce__(self) -> tuple[type[Record], tuple[Any, ...]]:
        return type(self), (self.start, self.moves, dict(self.tags), None, self.variations)

    def __repr__(self) -> str:
        moves, *others = (" ".join(map(str, line)) for line in (self.moves, *self.variations))
        variations = f", variations={others!r}" if others else ""
        return f"Record({str(self.start)!r}, {moves!r}, {dict(self.tags)!r}{variations})"

    def __str__(self) -> str:
        # The oldest format that holds it, so that older releases read all that they can.
        tags = {**self.tags, "Format": "2" if self.variations else "1"}
        escaped = {name: re.sub(r'["\\]', r"\\\g<0>", value) for name, value in tags.items()}
        head = "".join(f'[{name} "{value}"]\n' for name, value in escaped.items())
        body = f"{move_text([self.moves, *self.variations])} {self.result}".lstrip()
        return f"{head}\n{fill(body, 79, break_on_hyphens=False)}\n"


def _play(
    end: Position, moves: Iterable[MoveLike] | str, notation: str | None, where: str
) -> tuple[Line, Position]:
    if isinstance(moves, str):
        moves = _PAIR_OR_WORD.findall(moves) if notation == "codingame" else moves.split()
    played: list[Move] = []
    for given in moves:
        is_name = notation and isinstance(given, str) and re.search("[-A-Za-z]", given)
        try:
            move = read_move(end._game, given, None if is_name else notation)
            end = end._after(move)
        except MoveError as error:
            raise MoveError(f"{where}move {len(played) + 1}: {error}") from None
        played.append(move)
    return tuple(played), end


def _result(claimed: str | None, end: Position) -> str:
    shown = RESULTS[end.outcome]
    if claimed in (None, UNFINISHED):
        return shown
    if claimed not in SPELLINGS:
        raise RecordError(f"a result is 1-0, 0-1, 1/2-1/2 or *, not {quoted(claimed)}")
    if shown not in (UNFINISHED, SPELLINGS[claimed]):
        raise RecordError(f"the result is {claimed}, but the moves give {shown}")
    return SPELLINGS[claimed]


def _tag(name: str, value: object) -> str:
    """The value on one line, and safe to print."""
    if not (isinstance(name, str) and re.fullmatch(r"\w+", name, re.ASCII)):
        raise RecordError(f"a tag's name is made of letters, digits and _, not {quoted(name)}")
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", str(value))
