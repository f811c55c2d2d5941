"""The steps of the game of blocking, in files built by hand from docs/proofs.md."""

import lzma
import random
from contextlib import suppress
from pathlib import Path

import pytest
from proofs.forge import BRANCH, body, lemma, seal

import solver
from solver import Position, ProofError

BLOCKED, PAIR, KNOWN, NO_LINES = (bytes([token]) for token in range(0xF4, 0xF8))
SAMPLE = Path(__file__).parents[1] / "samples/4x5k4-v2.proof"


def pairs(*cells):
    return b"".join(PAIR + bytes(cells[at : at + 2]) for at in range(0, len(cells), 2))


def o_holds(verify_bytes, game, stream, must_win=False):
    """Whether the lemma passes, so that all that the file lacks is the other lemma of a draw."""
    start = Position(game)
    with pytest.raises(ProofError) as refusal:
        verify_bytes(seal(body(start, "draw", [lemma(start, "O", must_win, BLOCKED + stream)])))
    return "no lemma shows that X never loses" in str(refusal.value) or str(refusal.value)


@pytest.mark.parametrize(
    ("game", "stream"),
    [
        ("1x5k3", pairs(1, 2, 3, 4) + NO_LINES),
        ("1x5k4", pairs(2, 1) + NO_LINES),
        ("1x5k3", BRANCH + b"\1\2\1" + pairs(3, 4) + NO_LINES),
    ],
)
def test_a_true_defence_passes(verify_bytes, game, stream):
    assert o_holds(verify_bytes, game, stream) is True


@pytest.mark.parametrize(
    ("game", "stream", "why"),
    [
        ("1x5k3", pairs(1, 2) + NO_LINES, "does not show"),
        ("1x5k3", pairs(1, 2, 2, 3) + NO_LINES, "does not show"),  # a cell in two pairs
        ("1x5k3", pairs(2, 2) + NO_LINES, "does not show"),
        ("1x5k3", pairs(1, 5), "no cell 5"),
        ("1x5k3", KNOWN, "does not show"),
        ("1x5k3", BRANCH + b"\0", "left out"),
        ("1x5k3", BRANCH + b"\1\0\2" + NO_LINES, "left out"),
        ("1x5k3", BRANCH + b"\1\2\2" + NO_LINES, "does not show"),  # the block is the attack
        ("1x5k3", BRANCH + b"\1\2\1" + BRANCH + b"\1\2\3", "none of the lines"),
        ("1x5k3-misere", pairs(1, 2, 3, 4) + NO_LINES, "defences are missing"),
        ("floors", NO_LINES, "defences are missing"),
    ],
)
def test_a_false_defence_is_refused(verify_bytes, game, stream, why):
    assert why in o_holds(verify_bytes, game, stream)


def test_blocking_is_no_win(verify_bytes):
    assert "missing" in o_holds(verify_bytes, "1x5k4", pairs(1, 2) + NO_LINES, must_win=True)


def test_no_random_stream_blocks_a_game_that_the_attacker_wins(verify_bytes):
    rng = random.Random(1)

    def node(depth):
        stream = b"".join(pairs(*rng.choices(range(12), k=2)) for _ in range(rng.randrange(5)))
        if depth == 0 or rng.random() < 0.5:
            return stream + rng.choice([KNOWN, NO_LINES])
        moves = [bytes(rng.choices(range(12), k=2)) + node(depth - 1) for _ in range(2)]
        return stream + BRANCH + b"\2" + b"".join(moves)

    assert all(o_holds(verify_bytes, "3x4k3", node(2)) is not True for _ in range(300))


def test_a_proof_of_version_2_still_verifies_and_is_for_its_own_game(verify_bytes):
    assert SAMPLE.read_bytes()[8] == 2
    proof = solver.verify(SAMPLE)
    assert (proof.position, proof.value) == (Position("4x5k4"), "draw")
    data = lzma.decompress(SAMPLE.read_bytes()[17:])
    assert BLOCKED in data
    for name in (b"4x5k3", b"9x9k5", b"4x5k\xff"):
        with suppress(ProofError):
            verify_bytes(seal(data.replace(b"4x5k4", name)))
            pytest.fail(f"it passed for {name}")
