"""Make Gomoku's opening book from its proof: `python -m tools.proof_book gomoku.proof`.

`ttt-solve prove gomoku gomoku.proof --memory 4096` writes the proof, and it is verified again here.
The book has the winner's moves where much of the proof lies below. A search finds the rest in a
moment.
"""

from __future__ import annotations

import argparse
import io
import lzma
import os
from pathlib import Path

import solver
from solver import _kernel, _shipped
from solver._files import replacing
from tools.books import SOME_WIN, WIN, packed_record

# In the grammar of docs/proofs.md.
HEADER_BYTES = 17
BRANCH, SAME, CITE, THREATS, AGAIN = 0xF0, 0xF1, 0xF3, 0xF8, 0xF9
LEAST_BRANCHES = 40  # below a move of the book
LEAST_FOR_DEFENCE = 8  # times as many, for the loser's position too


class Walk:
    """Reads a verified proof of a win on a wide board. Each step returns the branches below it."""

    def __init__(self, proof: bytes, least: int) -> None:
        self.records: dict[tuple[int, int], bytes] = {}
        self._body, self._least = io.BytesIO(lzma.decompress(proof[HEADER_BYTES:])), least
        self._lemmas: list[int] = []
        self._branches: list[int] = []
        game = solver.game_named(self._body.read(self._number(1)).decode())
        self._body.read(game.size + 3)  # the position and the claim
        self._body.read(self._number(1) * 2 * game.size)  # the symmetries
        for _ in range(self._number(4)):
            marks, (side, _, prover, _) = self._body.read(game.size), self._body.read(4)
            self._body.read(4)  # the length
            state, self._branches = _kernel.State(game.index, marks, side - 1, -1), []
            if side != prover:
                self._lemmas.append(self._defence(state))
            else:
                self._lemmas.append(0 if state.immediate_wins(state.side) else self._attack(state))

    def _number(self, size: int) -> int:
        return int.from_bytes(self._body.read(size), "little")

    def _cited(self, token: int) -> int:
        number = shift = 0
        while (byte := self._number(1)) >= 0x80:
            number, shift = number | (byte & 0x7F) << shift, shift + 7
        self._body.read(1)  # the symmetry
        return (self._branches if token == SAME else self._lemmas)[number | byte << shift]

    def _attack(self, state: _kernel.State, defence: int | None = None) -> int:
        """After `defence`, if one is given. Most need no move, so it is made only where they do."""
        token = self._number(1)
        if token == CITE:
            return self._cited(token)
        if token in (THREATS, AGAIN):
            self._body.read(2 * self._number(1) * (token == THREATS))
            return 0
        cell = token << 8 | self._number(1)
        state = state if defence is None else state.play(defence)
        size = self._defence(state.play(cell))
        if size >= self._least:
            self.records.update([packed_record(state, SOME_WIN, WIN, cell)])
        return size

    def _defence(self, state: _kernel.State) -> int:
        token = self._number(1)
        if token != BRANCH:
            return self._cited(token)
        number, threats = len(self._branches), state.immediate_wins(1 - state.side)
        self._branches.append(0)
        # The moves that lose at once take no bytes.
        moves = state.moves() if not threats else threats if len(threats) == 1 else ()
        sizes = {cell: self._attack(state, cell) for cell in moves}
        self._branches[number] = size = 1 + sum(sizes.values())
        if size >= LEAST_FOR_DEFENCE * self._least:
            hardest = max(sizes, key=sizes.__getitem__)
            self.records.update([packed_record(state, -WIN, -SOME_WIN, hardest)])
        return size


def make_book(proof: bytes, least: int = LEAST_BRANCHES) -> bytes:
    proven = solver.verify(io.BytesIO(proof))
    if proven.value == "draw" or proven.position.game != solver.game_named("gomoku").name:
        raise solver.ProofError("the book is made from the proof of a win in gomoku")
    records = Walk(proof, least).records
    return b"".join(records[key] for key in sorted(records))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.proof_book", description=__doc__)
    parser.add_argument("proof", type=Path)
    parser.add_argument("--out", default=os.path.join(_shipped.FOLDER, "gomoku.book"))
    arguments = parser.parse_args()
    book = make_book(arguments.proof.read_bytes())
    with replacing(arguments.out) as file:
        file.write(_shipped.pack(_shipped.BOOK_MAGIC, book))
    print(f"{len(book):,} bytes")


if __name__ == "__main__":
    main()
