"""Reading JSON Lines, or one JSON array, a value at a time."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from solver import InputError
from solver.cli.batch.columns import listed_columns, named_positions
from solver.cli.batch.details import Details, find_details
from solver.cli.batch.rows import SAMPLE_ROWS, Hints, Json, Row, Source, plain_name, to_json
from solver.cli.batch.text import MAX_LINE, TextFile

MAX_KEYS = 1000

_DECODER = json.JSONDecoder(parse_float=Json, parse_int=Json)
_SPACE = re.compile(r"(?:[\s\ufeff]+|(?:#|//|```).*)*+")  # with remarks, and Markdown's fences

Item = tuple[int, str, Any]  # a line, the text there, and its value or a ValueError


def is_one_array(text: TextFile, hints: Hints) -> bool:
    """Whether the file is an array of rows, and not a line for each position that is a list."""
    with text.open() as file:
        start = _SPACE.sub("", file.read(MAX_LINE), count=1).rstrip()
    if not re.match(r'\[\s*[\[\]{"]', start):
        return False
    first, *more = start.splitlines()
    if len(re.findall(r"\[", bare := re.sub(r'"[^"]*"', "", first))) > bare.count("]"):
        return True
    return not more and first.endswith("]") and not Row(1, first, hints.game).position(hints)


def lines_of(text: TextFile, hints: Hints) -> Iterator[Item]:
    for number, line in text.filled_lines(hints):
        if line.strip():
            try:
                yield number, line, _checked(_DECODER.decode(line), line)
            except (json.JSONDecodeError, RecursionError) as error:
                column = f" at column {error.colno}" if hasattr(error, "colno") else ""
                yield number, line, ValueError(_fault(error) + column)


def elements_of(text: TextFile) -> Iterator[Item]:
    """The values of the file's one array. Only a window of the file is in memory."""
    with text.open() as file:
        window, at, line = "", 0, 1

        def advance(to: int) -> str:
            """Go on to the first thing from `to` that is not space, and give its character."""
            nonlocal window, at, line
            while True:
                if len(window) - to <= MAX_LINE and (more := file.read(2 * MAX_LINE)):
                    window, at, to = window[at:] + more, 0, to - at
                space = _SPACE.match(window, to)
                end = space.end() if space else to
                line, at = line + window.count("\n", at, end), end
                if end == to:
                    return window[at : at + 1]
                to = end

        advance(0)
        sign = "]" if advance(at + 1) == "]" else ","
        while sign == ",":
            try:
                value, end = _DECODER.raw_decode(window, at)
                yield line, window[at:end], _checked(value, window[at:end])
            except (json.JSONDecodeError, RecursionError) as error:
                long = len(window) - at > MAX_LINE
                limit = f", or a value is longer than {MAX_LINE} characters" if long else ""
                raise InputError(f"line {line}: {_fault(error)}{limit}") from None
            if (sign := advance(end)) == ",":
                advance(at + 1)
        if sign != "]" or advance(at + 1):
            raise InputError(f"line {line}: not JSON: expecting a comma, or the array's end alone")


def read_json(items: Callable[[], Iterator[Item]], hints: Hints) -> Source:
    # A CSV's header comes first, so every key must be known before any row is written.
    seen: dict[str, None] = {}
    size = 0
    for number, _, value in items():
        size += 1
        if isinstance(value, dict):
            seen |= dict.fromkeys(value)
            if len(seen) > MAX_KEYS:
                raise InputError(f"line {number}: there are more than {MAX_KEYS} different keys")
    keys = list(seen)
    listed = listed_columns(keys, hints) if hints.columns else None
    found = named_positions(keys, hints) or ([(listed[0], False)] if listed else [])
    if keys and (not found or (listed and max(listed[0] + listed[1]) >= len(keys))):
        wanted = f"the keys {hints.columns}" if hints.columns else 'a "position" key'
        raise InputError(f"no object has {wanted}; name the position's keys with --columns")
    places, drawn = found[0] if found else ([0], False)
    by_cell = len(places) > 1
    if keys and not by_cell:  # the same name in any letter case
        places = [
            at for at, key in enumerate(keys) if plain_name(key) == plain_name(keys[places[0]])
        ]
    ours = [keys[at] for at in places] if keys else ["position"]
    columns = [key for key in keys if key not in ours]

    def row(number: int, text: str, value: Any, details: Details | None = None) -> Row:
        if isinstance(value, ValueError):
            return Row(number, text, others=[None] * len(columns), error=str(value))
        if not isinstance(value, dict):
            if listed and isinstance(value, list):
                value = [value[at] for at in listed[0] if at < len(value)]
            return Row(number, _as_text(value), hints.game, others=[None] * len(columns))
        others = [_as_text(value[key]) if key in value else None for key in columns]
        if by_cell:
            present = [value[key] for key in ours if key in value]
        else:
            present = [value[key] for key in ours if value.get(key) is not None]
        if len(present) < (len(ours) if by_cell else 1):
            missing = next(key for key in ours if value.get(key) is None)
            return Row(number, text, others=others, error=f'the object has no "{missing}"')
        given = [present[at : at + 9] for at in range(0, 81, 9)] if drawn else present
        found = Row(number, _as_text(given if by_cell else present[0]), hints.game, others=others)
        return details.complete(found) if details else found

    sample = [row(*item) for item in islice(items(), SAMPLE_ROWS)]
    extra = [columns.index(keys[at]) for at in listed[1]] if listed and keys else []
    details = find_details(columns, sample, hints, extra)
    return Source(lambda: (row(*item, details) for item in items()), size, columns)


def _checked(value: Any, text: str) -> Any:
    if text.count("[") + text.count("{") > 100:
        to_json(value)  # too deep for this is too deep to carry
    return value


def _fault(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not JSON: {error.msg.lower()}"
    return "the JSON is nested too deeply"


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else Json(to_json(value))
