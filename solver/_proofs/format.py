"""Writing a settled tree as one file or as parts. docs/proofs.md defines the format."""

from __future__ import annotations

import io
import lzma
import struct
from collections.abc import Callable, Iterable
from typing import IO

from solver import _checker, _kernel
from solver._position import Position
from solver._proofs.tree import Question, Tree, images, winner_at_once

BRANCH = b"\xf0"
CITE = b"\xf3"
MARKS = {"X": 1, "O": 2, "draw": 3}
FREE = 9
NO_CLAIM = b"\0"
GIVEN = 2
SINGLE_FILE = 2  # the format's version for a proof that is no folder

# A stream's bytes have no alignment, and the small dictionary spares a small proof 90 MB of tables.
XZ = [{"id": lzma.FILTER_LZMA2, "preset": 6, "dict_size": 1 << 20, "lc": 4, "pb": 0}]


def write_proof(file: IO[bytes], tree: Tree, strategy: Callable[[int], bytes]) -> None:
    """`strategy` fetches a saved stream. Only one is in memory at a time."""
    numbers = lemma_numbers(tree)
    lemmas = (
        _lemma(each, _citations(each, numbers) if each.record is None else strategy(each.record))
        for each in numbers
    )
    _write(file, SINGLE_FILE, tree.position, _claim(tree), len(numbers), lemmas)


def claim_file(tree: Tree) -> bytes:
    """The top of a folder, which leaves every lemma to a part."""
    return _folder_file(tree.position, _claim(tree), [_given(root) for root in tree.settled()])


def part_file(question: Question, strategy: bytes | None) -> bytes:
    """Without a strategy, the part rests on those of the question's children."""
    cited = {} if strategy else dict.fromkeys(_cited(question))
    stream = strategy or _citations(question, {child: n for n, child in enumerate(cited)})
    lemmas = [*map(_given, cited), _lemma(question, stream)]
    return _folder_file(question.position, NO_CLAIM + _goal(question), lemmas)


def statement(question: Question) -> bytes:
    return _name(question.position) + _position(question.position) + _goal(question)


def lemma_numbers(tree: Tree) -> dict[Question, int]:
    """The questions that the proof needs, numbered so that each follows those that it cites."""
    numbers: dict[Question, int] = {}

    def number(question: Question) -> None:
        if question not in numbers:
            for child in _cited(question):
                number(child)
            numbers[question] = len(numbers)

    for root in tree.settled():
        number(root)
    return numbers


def _folder_file(position: Position, claim: bytes, lemmas: list[bytes]) -> bytes:
    file = io.BytesIO()
    _write(file, _checker.IN_FOLDER, position, claim, len(lemmas), lemmas)
    return file.getvalue()


def _write(
    file: IO[bytes], version: int, root: Position, claim: bytes, count: int, lemmas: Iterable[bytes]
) -> None:
    symmetries = _kernel.symmetries(root._state.game)
    if root._game.is_wide:
        version = _checker.WIDE_VERSION
    file.write(_checker.MAGIC + struct.pack("<BQ", version, 0))
    with lzma.open(file, "wb", filters=XZ) as body:
        body.write(_name(root))
        body.write(_position(root) + claim + bytes([len(symmetries)]))
        body.writelines(_cells(root, image) for image in symmetries)
        body.write(struct.pack("<I", count))
        body.writelines(lemmas)
        length = body.tell()
    file.seek(len(_checker.MAGIC) + 1)
    file.write(struct.pack("<Q", length))


def _claim(tree: Tree) -> bytes:
    roots = tree.settled()
    return bytes([MARKS[roots[0].attacker if len(roots) == 1 else "draw"]])


def _goal(question: Question, flags: int = 0) -> bytes:
    assert question.holder is not None
    return bytes([MARKS[question.holder], flags | (question.holder == question.attacker)])


def _lemma(question: Question, stream: bytes) -> bytes:
    return _position(question.position) + _goal(question) + struct.pack("<I", len(stream)) + stream


def _given(question: Question) -> bytes:
    return _position(question.position) + _goal(question, GIVEN)


def _needed(question: Question) -> list[tuple[int, Question]]:
    """The moves that a split question's proof takes: one of the holder's, or all of the other's."""
    moves = sorted(question.children.items())
    if question.position.to_move == question.holder:
        return [move for move in moves if move[1].holder == question.holder][:1]
    return moves


def _cited(question: Question) -> list[Question]:
    return [child for _, child in _needed(question) if not winner_at_once(child.position)]


def _citations(question: Question, numbers: dict[Question, int]) -> bytes:
    """The stream of a question that was split, or that the checker settles at sight."""
    moves = _needed(question)
    if not moves:
        return b""
    chooses = question.position.to_move == question.holder
    stream = _cells(question.position, [moves[0][0]]) if chooses else BRANCH
    for cell, child in moves:
        if not winner_at_once(child.position):
            symmetry = images(question.position.play(cell)).index(images(child.position)[0])
            stream += CITE + _varint(numbers[child]) + bytes([symmetry])
    return stream


def _cells(position: Position, cells: Iterable[int]) -> bytes:
    return b"".join(cell.to_bytes(1 + position._game.is_wide) for cell in cells)


def _name(position: Position) -> bytes:
    return bytes([len(position.game), *position.game.encode()])


def _position(position: Position) -> bytes:
    state = position._state
    turn = bytes([MARKS[position.to_move], state.board if state.board >= 0 else FREE])
    return state.marks + turn + bytes(state.boards() if position._game.won_boards_open else ())


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
