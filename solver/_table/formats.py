"""The table's files. docs/table-formats.md gives each layout.

In memory a table is `records`, as the kernel makes them: one RECORD for each index
`side * 3**9 + sum(mark * 3**cell)`.
"""

from __future__ import annotations

import json
import struct
import zlib
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import solver
from solver import _kernel
from solver._errors import InputError, quoted
from solver._move import Move
from solver._position import Position

VERSION = 1
POSITIONS = 10_956
SLOTS = 2 * 3**9

RECORD = struct.Struct("<bbH")  # value, distance, best moves as a mask of cells
_HEADER = struct.Struct("<8sI")  # magic number, version
_CHECKSUM = struct.Struct("<I")
_MAGIC = b"\x89TTTBL\r\n"  # as in PNG, a transfer in text mode breaks it

_UNREACHABLE = -128
_VALUES = {1: "win", 0: "draw", -1: "loss"}
_DIGITS = str.maketrans(".XO", "012")

Answer = tuple[str, int | None, tuple[Move, ...]]


def index_of(position: Position) -> int:
    board = int("".join(reversed(position.cells)).translate(_DIGITS), 3)
    return "XO".index(position.to_move) * 3**9 + board


def answer_at(records: bytes, index: int) -> Answer:
    value, distance, mask = RECORD.unpack_from(records, index * RECORD.size)
    moves = tuple(Move("classic", cell) for cell in range(9) if mask >> cell & 1)
    return _VALUES[value], None if distance < 0 else distance, moves


def entries(records: bytes) -> Iterator[tuple[str, str, Answer]]:
    """The side to move, board and answer of each position, in the order of the index."""
    keys = product("XO", *[".XO"] * 9)
    for index, (key, record) in enumerate(zip(keys, RECORD.iter_unpack(records), strict=True)):
        if record[0] != _UNREACHABLE:
            yield key[0], "".join(key[:0:-1]), answer_at(records, index)


def write_bin(records: bytes) -> bytes:
    data = _HEADER.pack(_MAGIC, VERSION) + records
    return data + _CHECKSUM.pack(zlib.crc32(data))


def write_json(records: bytes) -> bytes:
    """One position a line, so that the file can be searched and compared."""
    lines: dict[str, list[str]] = {"X": [], "O": []}
    for side, board, (value, distance, moves) in entries(records):
        entry = {"value": value, "distance": distance, "best_moves": list(map(str, moves))}
        lines[side].append(f'"{board}": {json.dumps(entry)}')
    x, o = (",\n".join(lines[side]) for side in "XO")
    return f'{{"version": {VERSION},\n"X": {{\n{x}\n}},\n"O": {{\n{o}\n}}}}\n'.encode()


def write_csv(records: bytes) -> bytes:
    lines = ["board,to_move,value,distance,best_moves\n"]
    for side, board, (value, distance, moves) in entries(records):
        plies = "" if distance is None else distance
        lines.append(f"{board},{side},{value},{plies},{' '.join(map(str, moves))}\n")
    return "".join(lines).encode()


def write_npy(records: bytes) -> bytes:
    return solver._table_npy.write(records)


_C_HEADER = """\
/* Perfect play for every 3x3 tic-tac-toe position. C99 or C++.
   Written by `ttt-solve precompute-table`; do not edit. */
#ifndef TTT_TABLE_H
#define TTT_TABLE_H

#include <stdint.h>

#define TTT_TABLE_VERSION %(version)d

typedef struct {
    int value;           /* for the side to move: 1 win, 0 draw, -1 loss */
    int distance;        /* plies to the end with best play; -1 for a draw */
    unsigned best_moves; /* bit N is set if cell N is a best move; 0 when the game is over */
} ttt_entry;

/* Bits 0-8: best_moves. Bits 9-12: distance + 1. Bits 13-14: value + 2. All 0: cannot arise. */
static const uint16_t ttt_table[%(slots)d] = {
%(words)s
};

/* `board` is nine of 'X', 'O' and '.' in reading order, and `to_move` is 'X' or 'O'.
   Fills `entry` and returns 1, or returns 0 if the position cannot arise. */
static inline int ttt_lookup(const char board[9], char to_move, ttt_entry *entry)
{
    unsigned index = 0, weight = 1, word;
    for (int cell = 0; cell < 9; cell++, weight *= 3) {
        if (board[cell] == 'X') index += weight;
        else if (board[cell] == 'O') index += 2 * weight;
        else if (board[cell] != '.') return 0;
    }
    if (to_move == 'O') index += weight;
    else if (to_move != 'X') return 0;

    word = ttt_table[index];
    if (word == 0) return 0;
    entry->value = (int)(word >> 13) - 2;
    entry->distance = (int)(word >> 9 & 15) - 1;
    entry->best_moves = word & 511;
    return 1;
}

#endif
"""


def write_c(records: bytes) -> bytes:
    words = [
        "0," if value == _UNREACHABLE else f"{(value + 2) << 13 | (distance + 1) << 9 | mask},"
        for value, distance, mask in RECORD.iter_unpack(records)
    ]
    rows = ["".join(words[start : start + 16]) for start in range(0, SLOTS, 16)]
    return (_C_HEADER % {"version": VERSION, "slots": SLOTS, "words": "\n".join(rows)}).encode()


WRITERS: dict[str, Callable[[bytes], bytes]] = {
    "bin": write_bin,
    "json": write_json,
    "csv": write_csv,
    "npy": write_npy,
    "c": write_c,
}


def read(data: bytes) -> bytes:
    """The records of a `bin` or `json` file. Raises InputError with the cause."""
    return _read_bin(data) if data.startswith(_MAGIC[:4]) else _read_json(data)


def _check_version(version: object) -> None:
    if type(version) is int and version > VERSION:
        raise InputError(f"it is version {version}, newer than this program reads ({VERSION})")
    if type(version) is not int or version != VERSION:
        raise InputError(f"its version is {quoted(version)}, not {VERSION}")


def _check_count(count: int) -> None:
    if count != POSITIONS:
        raise InputError(f"it holds {count:,} positions, where a whole table has {POSITIONS:,}")


def _read_bin(data: bytes) -> bytes:
    size = _HEADER.size + SLOTS * RECORD.size + _CHECKSUM.size
    if len(data) >= _HEADER.size:
        magic, version = _HEADER.unpack_from(data)
        if magic != _MAGIC:
            raise InputError("its magic number is damaged")
        _check_version(version)
    if len(data) != size:
        problem = "cut short" if len(data) < size else "too long"
        raise InputError(f"it is {problem}: {len(data):,} bytes, where a table has {size:,}")
    body, checksum = data[: -_CHECKSUM.size], data[-_CHECKSUM.size :]
    if checksum != _CHECKSUM.pack(zlib.crc32(body)):
        raise InputError("it is damaged: the checksum does not match")
    records = body[_HEADER.size :]
    _check_count(sum(value in _VALUES for value, _, _ in RECORD.iter_unpack(records)))
    return records


def _read_json(data: bytes) -> bytes:
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is neither a bin table nor whole JSON ({error})") from None
    if not isinstance(document, dict) or "version" not in document:
        raise InputError("it is JSON, but not a table: it has no version")
    _check_version(document["version"])

    # JSON has no checksum, and working the answers out again costs less than parsing them did.
    records, found = _kernel.classic_table(), set()
    for side in "XO":
        if not isinstance(document.get(side), dict):
            raise InputError(f"it has no positions with {side} to move")
        for board, entry in document[side].items():
            try:
                position = Position(board, game="classic", to_move=side)
                _check_entry(position, entry, records)
                found.add(position)
            except InputError as error:
                raise InputError(f"{quoted(board)} with {side} to move: {error}") from None
    _check_count(len(found))
    return records


def _check_entry(position: Position, entry: Any, records: bytes) -> None:
    match entry:
        case {"value": value, "distance": distance, "best_moves": list(names)}:
            given = value, distance, set(map(position.move, names))
        case _:
            raise InputError("the entry needs a value, its distance and best_moves")
    value, distance, moves = answer_at(records, index_of(position))
    if given != (value, distance, set(moves)):
        raise InputError("the entry has been changed, and is wrong")
