"""Writing a settled tree as a proof file. docs/proofs.md defines the format."""

from __future__ import annotations

import lzma
import struct
from collections.abc import Callable
from typing import IO

from solver import _checker, _kernel
from solver._position import Position
from solver._proofs.tree import Question, Tree, images, winner_at_once

BRANCH = b"\xf0"
CITE = b"\xf3"
MARKS = {"X": 1, "O": 2, "draw": 3}
FREE = 9

# A stream's bytes have no alignment, and the small dictionary spares a small proof 90 MB of tables.
XZ = [{"id": lzma.FILTER_LZMA2, "preset": 6, "dict_size": 1 << 20, "lc": 4, "pb": 0}]


def write_proof(file: IO[bytes], tree: Tree, strategy: Callable[[int], bytes]) -> None:
    """`strategy` fetches a saved stream. Only one is in memory at a time."""
    roots = tree.settled()
    numbers: dict[Question, int] = {}
    for root in roots:
        _number(root, numbers)
    symmetries = _kernel.symmetries(tree.position._state.game)

    # Version 1 is kept where it says enough, so that every checker can read those proofs.
    game = tree.position._game
    version = 1 if game.index < _checker.FIRST_GAMES and not game.has_boards else 2
    name = bytes([game.index]) if version == 1 else bytes([len(game.name), *game.name.encode()])
    file.write(_checker.MAGIC + struct.pack("<BQ", version, 0))
    with lzma.open(file, "wb", filters=XZ) as body:
        body.write(name + _position(tree.position))
        body.write(bytes([MARKS[roots[0].attacker if len(roots) == 1 else "draw"]]))
        body.write(bytes([len(symmetries)]) + b"".join(symmetries))
        body.write(struct.pack("<I", len(numbers)))
        for question in numbers:
            assert question.holder is not None
            record = question.record
            stream = _citations(question, numbers) if record is None else strategy(record)
            must_win = question.holder == question.attacker
            body.write(_position(question.position))
            body.write(struct.pack("<BBI", MARKS[question.holder], must_win, len(stream)))
            body.write(stream)
        length = body.tell()
    file.seek(len(_checker.MAGIC) + 1)
    file.write(struct.pack("<Q", length))


def _needed(question: Question) -> list[tuple[int, Question]]:
    """The moves that a split question's proof takes: one of the holder's, or all of the other's."""
    moves = sorted(question.children.items())
    if question.position.to_move == question.holder:
        return [move for move in moves if move[1].holder == question.holder][:1]
    return moves


def _number(question: Question, numbers: dict[Question, int]) -> None:
    """Number the lemmas so that each follows those that it cites."""
    if question not in numbers:
        for _, child in _needed(question):
            if not winner_at_once(child.position):
                _number(child, numbers)
        numbers[question] = len(numbers)


def _citations(question: Question, numbers: dict[Question, int]) -> bytes:
    """The stream of a question that was split, or that the checker settles at sight."""
    moves = _needed(question)
    if not moves:
        return b""
    stream = bytes([moves[0][0]]) if question.position.to_move == question.holder else BRANCH
    for cell, child in moves:
        if not winner_at_once(child.position):
            symmetry = images(question.position.play(cell)).index(images(child.position)[0])
            stream += CITE + _varint(numbers[child]) + bytes([symmetry])
    return stream


def _position(position: Position) -> bytes:
    state = position._state
    turn = bytes([MARKS[position.to_move], state.board if state.board >= 0 else FREE])
    return state.marks + turn + bytes(state.boards() if position._game.won_boards_open else ())


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
