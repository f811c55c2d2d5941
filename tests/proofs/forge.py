"""Builds proof files, true and false, from docs/proofs.md and none of the product's writer."""

import lzma
import random
import struct
from functools import cache

import solver

BRANCH, SAME, DECIDED, CITE = (bytes([token]) for token in range(0xF0, 0xF4))
CODES = {".": 0, "X": 1, "O": 2, "draw": 3}
OTHER = {"X": "O", "O": "X"}


def symmetries(game):
    return [bytes(image) for image in solver.symmetries(game).tolist()]


def encode(position):
    board = 9 if position.forced_board is None else position.forced_board
    owners = [CODES[each or "."] for each in position.boards] * (position.game == "ultimate-open")
    return bytes([*map(CODES.get, position.cells), CODES[position.to_move], board, *owners])


def lemma(position, prover, must_win, stream):
    return encode(position) + struct.pack("<BBI", CODES[prover], must_win, len(stream)) + stream


def body(position, claim, lemmas, turns=None):
    turns = symmetries(position.game) if turns is None else turns
    head = bytes([len(position.game), *position.game.encode()])
    head += bytes([*encode(position), CODES[claim], len(turns)])
    return head + b"".join(turns) + struct.pack("<I", len(lemmas)) + b"".join(lemmas)


def seal(data, *, version=2, length=None):
    """A file around a body, with a right checksum."""
    length = len(data) if length is None else length
    return b"TTTPROOF" + struct.pack("<BQ", version, length) + lzma.compress(data, preset=0)


def varint(number):
    return bytes([number]) if number < 128 else bytes([128 + number % 128]) + varint(number // 128)


@cache
def holds(position, prover, must_win):
    """Plain minimax: whether the prover reaches the goal."""
    if position.outcome:
        return position.outcome == prover or (position.outcome == "draw" and not must_win)
    choose = any if position.to_move == prover else all
    return choose(holds(position.play(move), prover, must_win) for move in position.legal_moves)


def result(position):
    return next((side for side in "XO" if holds(position, side, True)), "draw")


def value(position):
    return {"draw": "draw", position.to_move: "win"}.get(result(position), "loss")


def strategy(position, prover, must_win):
    """A stream that shares transpositions. For a false claim it is a complete, losing strategy."""
    numbers = {}

    def node(p):
        children = {int(move): p.play(move) for move in p.legal_moves}
        if p.outcome:
            return b""
        if p.to_move == prover:
            if any(child.outcome == prover for child in children.values()):
                return b""
            cell = max(children, key=lambda cell: holds(children[cell], prover, must_win))
            return bytes([cell]) + node(children[cell])
        if p in numbers:
            return SAME + varint(numbers[p]) + b"\0"
        numbers[p] = len(numbers)
        return BRANCH + b"".join(node(children[cell]) for cell in sorted(children))

    return node(position)


def claiming(position, claim):
    """The body of the best attempt at a proof of the claim."""
    goals = [("X", False), ("O", False)] if claim == "draw" else [(claim, True)]
    lemmas = [lemma(position, *goal, strategy(position, *goal)) for goal in goals]
    return body(position, claim, lemmas)


def playout(game, seed):
    """The positions of a random game whose players put off the end while they can."""
    rng = random.Random(seed)
    line = [solver.Position(game)]
    while not line[-1].outcome:
        children = [line[-1].play(move) for move in line[-1].legal_moves]
        line.append(rng.choice([child for child in children if not child.outcome] or children))
    return line


def endgames(game, seeds, room=6):
    """Positions with at most `room` playable cells, and the ends of the games."""

    def playable(p):
        closed = [board for board, outcome in enumerate(p.boards) if outcome and "open" not in game]
        return sum(mark == "." and cell // 9 not in closed for cell, mark in enumerate(p.cells))

    lines = [playout(game, seed) for seed in range(seeds)]
    return [p for line in lines for p in line if p.outcome or playable(p) <= room]
