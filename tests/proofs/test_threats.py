"""Proofs on wide boards, and the sequences of threats that they state."""

import io
import random
import struct
from pathlib import Path

import pytest
from proofs import forge
from wide_positions import drawn, with_window

import solver
from solver import _kernel

THREATS, AGAIN = b"\xf8", b"\xf9"


def cells(position, names):
    return b"".join(position.move(name).to_bytes(2) for name in names)


def threats(position, names):
    return THREATS + bytes([len(names)]) + cells(position, names)


def verify(position, stream, version=4):
    """The claim that the side to move wins by `stream`."""
    lemma = forge.lemma(position, position.to_move, True, stream)
    body = forge.body(position, position.to_move, [lemma], turns=[])
    return solver.verify(io.BytesIO(forge.seal(body, version=version)))


def passes(position, names):
    try:
        return verify(position, threats(position, names)).value == "win"
    except solver.ProofError as error:
        assert "does not win" in str(error)
        return False


CROSS = "H6 H7 F8 G8"  # H8 makes two open threes


@pytest.mark.parametrize(
    ("game", "x", "o", "names", "wins"),
    [
        ("gomoku", CROSS, "A1 A15 O1 O15", "H8", True),
        ("gomoku", CROSS, "A1 A15 O1 O15", "H5", False),  # one three, and nothing after it
        ("gomoku", CROSS, "A1 A15 O1 O15", "", False),
        ("gomoku", CROSS, "C3 C4 C5 O15", "H8", False),  # O's open three is quicker
        ("gomoku", CROSS, "A1 A2 A3 O15", "H8", True),  # O's four only delays
        ("gomoku", f"{CROSS} M9", "J9 K9 L9 O15 A1", "H8", False),  # O's four on H9 stops one
        ("gomoku", f"{CROSS} H3 H11", "A1 A15 O1 O15 A8 O8", "H8", True),
        ("gomoku-exact", "H6 H7 H8 H3 H11", "A1 A15 O1 O15 A8", "", False),  # only six can be made
        ("gomoku", "H6 H7 H8 H3 H11", "A1 A15 O1 O15 A8", "", True),
    ],
)
def test_the_checker_plays_every_defence(game, x, o, names, wins):
    assert passes(drawn(game, x, o), names.split()) == wins


@pytest.mark.parametrize("game", ["9x9k4", "9x9k4-exact", "5x5k4-exact", "4x5k3-exact"])
def test_no_sequence_passes_where_plain_search_finds_no_win(game):
    rng, passed, others = random.Random(game), 0, 0
    for _ in range(20):
        position = with_window(game, rng, marks=(6, 10), least_nodes=4)
        plain = solver.Position._of(position._state.without(_kernel.TRAITS["RIVALS_NEVER_HELP"]))
        wins = solver.Engine().solve(plain, time=600).value == "win"
        tries = [[move, *rng.sample(position.legal_moves, 3)] for move in position.legal_moves]
        found = any(passes(position, names) for names in tries)
        assert wins or not found, position
        passed, others = passed + found, others + (not wins)
    assert passed and others


@pytest.mark.parametrize(
    ("stream", "words"),
    [
        (AGAIN + b"\0", "no sequence 0 back"),
        (THREATS + b"\1" + struct.pack(">H", 225), "there is no cell 225"),
        (THREATS + b"\2\0\1", "the strategy ends"),
        (struct.pack(">H", 225), "cell 225 is an illegal move"),
    ],
)
def test_a_malformed_node_is_refused(stream, words):
    with pytest.raises(solver.ProofError, match=words):
        verify(drawn("gomoku", CROSS, "A1 A15 O1 O15"), stream)


def test_only_a_wide_board_has_version_4():
    with pytest.raises(solver.ProofError, match="no proofs of version 2"):
        verify(drawn("gomoku", CROSS, "A1 A15 O1 O15"), b"", version=2)
    with pytest.raises(solver.ProofError, match="no proofs of version 4"):
        verify(solver.Position("5x5k4"), b"")


@pytest.mark.parametrize("game", ["9x9k4", "9x9k4-exact", "5x5k4-exact", "9x9k4-misere"])
def test_wins_and_draws_are_proven_and_verified(game, tmp_path):
    rng = random.Random(game)
    for _ in range(8):
        position = with_window(game, rng, marks=(14, 16) if "misere" in game else (6, 11))
        proof = solver.prove(position, tmp_path / "wide.proof")
        assert proof.value == solver.solve(position).value


@pytest.mark.parametrize("game", ["gomoku", "gomoku-exact", "20x20k5"])
def test_a_quiet_move_is_proven_against_every_reply(game, tmp_path):
    position = solver.Position(game).play("H8", "A1", "H9", "O15", "I9")
    proof = solver.prove(position, tmp_path / "proof")
    assert proof.value == "loss" and proof.nodes > 200


@pytest.mark.parametrize("parts", [False, True])
def test_a_proof_that_is_split_cites_its_parts(parts, tmp_path):
    position = with_window("9x9k4", random.Random(3), least_nodes=300)
    proof = solver.prove(position, tmp_path / "proof", parts=parts, budget=150)
    assert proof.value == solver.solve(position).value and proof.lemmas > 2


@pytest.mark.parametrize(
    "position",
    [
        "9x9k5-exact:OOOOOOX../" + "........./" * 3 + "..XXX..../" + "........./" * 3 + "X.......X",
        "2x12k3-exact:O.......XOX./OXOXOX.XXOXO:O",
    ],
)
def test_a_line_that_is_already_too_long_spoils_no_sequence(position, tmp_path):
    assert solver.prove(position, tmp_path / "proof").value == solver.solve(position).value


def test_the_sample_of_version_4_still_holds():
    proof = solver.verify(Path(__file__).parents[1] / "samples" / "gomoku-v4.proof")
    assert (proof.position.game, proof.value) == ("15x15k5", "win")
