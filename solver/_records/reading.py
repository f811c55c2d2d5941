"""Reads game records one at a time. The page's records.js reads the same tokens."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import TextIO

from solver._errors import InputError, MoveError, RecordError, quoted
from solver._games import game_named
from solver._position import Position
from solver._records import FORMAT, OWN_TAGS, SPELLINGS, UNFINISHED, Record

LONGEST_TEXT = 1 << 20  # characters in a line, or in a comment
_MOST_MOVES = 100  # more than any game has, so that the first illegal one is among them

_TOKEN = re.compile(
    r'\[\s*(?P<name>[A-Za-z0-9_]+)\s+"(?P<value>(?:[^"\\\n]|\\.)*+)"\s*\]'
    r"|\{[^{}]*\}|[0-9]++\.+"
    r"|(?P<broken>[\[\]{}]).*"
    r"|(?P<word>[^\s\[\]{}]+)"
    r"|\n"
)
_MOVE_NAME = re.compile(r"[0-9]?[A-P][0-9]{1,2}|[0-9]-[0-9]", re.IGNORECASE)
_SPELT = {name.lower(): name for name in (*OWN_TAGS, "X", "O")}


@dataclass
class _Draft:
    """A game's text, before the rules have seen it."""

    line: int
    tags: dict[str, str] = field(default_factory=dict)
    moves: list[tuple[int, str]] = field(default_factory=list)  # each with its line
    fault: str | None = None

    def refuse(self, line: int, cause: str) -> None:
        self.fault = self.fault or f"line {line}: {cause}"


def read_games(
    source: str | os.PathLike[str] | TextIO,
    *,
    game: str | None = None,
    on_error: Callable[[RecordError], object] | None = None,
) -> Iterator[Record]:
    """The games of a file, given by its path or open as text, one at a time.

    game:     for records that name none, which are otherwise classic. The others must agree.
    on_error: is given a RecordError for each game that cannot be read; the default is a warning.
              Unless it raises, the game is skipped and the rest are read.
    """
    game = None if game is None else game_named(game).name
    with (
        open(source, encoding="utf-8-sig", errors="replace")
        if isinstance(source, (str, os.PathLike))
        else nullcontext(source)
    ) as file:
        for draft in _drafts(file):
            try:
                record = _record(draft, game)
            except RecordError as error:
                if on_error is None:
                    warnings.warn(f"skipped a game: {error}", stacklevel=2)
                else:
                    on_error(error)
            else:
                yield record


def _pieces(file: TextIO) -> Iterator[str]:
    """The lines, joined where a comment spans them."""
    held: list[str] = []
    size = number = 0
    while line := file.readline(LONGEST_TEXT + 1):
        number += 1
        if len(line) > LONGEST_TEXT:
            raise RecordError(f"line {number} is longer than {LONGEST_TEXT:,} characters")
        if "\0" in line:
            raise RecordError(f"line {number} is not text in UTF-8; save the file in that encoding")
        held.append(line.removeprefix("\ufeff"))  # files may have been joined
        size += len(line)
        opened, closed = line.rfind("{"), line.rfind("}")
        if not (opened > closed or (opened == closed and len(held) > 1)) or size > LONGEST_TEXT:
            yield "".join(held)
            held, size = [], 0
    yield "".join(held)


def _tokens(file: TextIO) -> Iterator[tuple[int, re.Match[str]]]:
    """All but comments and move numbers, each with its line."""
    line = 1
    for piece in _pieces(file):
        for token in _TOKEN.finditer(piece):
            if token.lastgroup:
                yield line, token
            line += token[0].count("\n")


def _drafts(file: TextIO) -> Iterator[_Draft]:
    """A game ends at its result, at a tag after its moves, or at a tag that it already has."""
    draft = None
    for line, token in _tokens(file):
        name, value, broken, word = token.groups()
        name = name and _SPELT.get(name.lower(), name)
        if draft and (name in draft.tags or (draft.moves and (name or broken == "["))):
            yield draft
            draft = None
        draft = draft or _Draft(line)
        if name:
            draft.tags[name] = re.sub(r'\\(["\\])', r"\1", value)
        elif broken:
            kind = 'tag, such as [Game "classic"]' if broken in "[]" else "{comment}"
            draft.refuse(line, f"this {broken} is not part of a whole {kind}")
        elif word in SPELLINGS:
            tagged = draft.tags.get("Result", UNFINISHED)
            if tagged == UNFINISHED:
                draft.tags["Result"] = word
            elif word != UNFINISHED and SPELLINGS.get(tagged) != SPELLINGS[word]:
                draft.refuse(line, f"the result is {word}, but its tag says {quoted(tagged)}")
            yield draft
            draft = None
        elif len(draft.moves) < _MOST_MOVES:
            draft.moves += [(line, move) for move in _moves_in(word)]
    if draft:
        yield draft


def _moves_in(word: str) -> list[str]:
    """A comma may part two moves, as in `B2,A1`, or be part of one, as in `2,2`."""
    bare = (word[:-1] if word[-1] in ",;" else word).rstrip("?!")
    parts = [part for part in re.split("[,;]", bare) if part]
    return parts if all(map(_MOVE_NAME.fullmatch, parts)) else [bare]


def _record(draft: _Draft, game: str | None) -> Record:
    if draft.fault:
        raise RecordError(draft.fault)
    line, hint = draft.line, ""
    if not (game or draft.tags.keys() & {"Game", "Position"}):
        hint = "; no game is named, so it was read as classic: give a Game tag or --game"

    def moves() -> Iterator[str]:
        nonlocal line
        for line, move in draft.moves:  # noqa: B007 (it is kept for the message)
            yield move
        line = draft.line

    try:
        return Record(_start(draft, game), moves(), draft.tags)
    except MoveError as error:
        raise RecordError(f"line {line}: {error}{hint}") from None
    except InputError as error:
        raise RecordError(f"line {line}: {error}") from None


def _start(draft: _Draft, game: str | None) -> Position:
    tags = draft.tags
    if tags.get("Format", FORMAT) != FORMAT:
        raise RecordError(f"this version reads format {FORMAT}, not {quoted(tags['Format'])}")
    named = game_named(tags["Game"]).name if "Game" in tags else game
    if game not in (None, named):
        raise RecordError(f"the game is {named}, not {game}")
    if "Position" in tags:
        return Position(tags["Position"], game=named)
    if not named and draft.moves and "-" in draft.moves[0][1]:
        raise RecordError("the moves could be of any kind of ultimate: give a Game tag or --game")
    return Position(named or "classic")
