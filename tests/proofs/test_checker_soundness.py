"""The checker against plain minimax: it passes what is true, and nothing else, however mangled."""

import random
from contextlib import suppress

import pytest
from proofs import forge
from proofs.forge import DECIDED, body, lemma, seal

import solver
from solver import Position, ProofError, _kernel


@pytest.mark.parametrize("game", solver.GAMES)
def test_only_the_true_claim_passes(verify_bytes, game):
    positions = forge.endgames(game, 12)
    assert len({forge.value(position) for position in positions}) > 1
    for position in positions:
        for claim in ("X", "O", "draw"):
            file = seal(forge.claiming(position, claim))
            if claim == forge.result(position):
                proof = verify_bytes(file)
                assert (proof.position, proof.value) == (position, forge.value(position))
            else:
                with pytest.raises(ProofError, match=r"has lost|only drawn"):
                    verify_bytes(file)


def unspoilable(position, prover, must_win):
    """Whether every way of playing on reaches the goal."""
    if position.outcome:
        return forge.holds(position, prover, must_win)
    return all(unspoilable(position.play(move), prover, must_win) for move in position.legal_moves)


@pytest.mark.parametrize("game", ["classic", "ultimate", "ultimate-count"])
def test_decided_means_that_no_play_can_spoil_the_claim(verify_bytes, game):
    passed = set()
    for position in forge.endgames(game, 25):
        for goal in [("X", False), ("O", False), ("X", True), ("O", True)]:
            with pytest.raises(ProofError) as refusal:
                verify_bytes(seal(body(position, "draw", [lemma(position, *goal, DECIDED)], [])))
            if "unproven" in str(refusal.value):  # so the lemma itself passed
                if game in ("ultimate", "ultimate-count"):  # guards need the prover's best play
                    assert reaches(position, *goal)
                else:
                    assert unspoilable(position, *goal)
                passed.add(goal[1])
    assert passed == ({False, True} if game == "ultimate-count" else {False})


def open_cells(position):
    cells = position.cells
    return sum(cells[9 * n : 9 * n + 9].count(".") for n, b in enumerate(position.boards) if not b)


def reaches(position, prover, must_win):
    value = solver.solve(position, algorithm="alphabeta").value
    wins = value == ("win" if position.to_move == prover else "loss")
    return wins or (value == "draw" and not must_win)


@pytest.mark.parametrize("game", ["ultimate", "ultimate-count"])
def test_the_checker_knows_the_kernels_guards_and_they_hold(verify_bytes, game):
    rng, held = random.Random(game), 0
    while held < 40:
        position = solver.Boards.random(game, 1, plies=44, seed=rng.getrandbits(32))[0]
        left = rng.choice([8, 10, 12, 20])
        while not position.outcome and open_cells(position) > left:
            position = position.play(rng.choice(position.legal_moves))
        if position.outcome:
            continue
        state, prover = position._state, "XO"[position.to_move == "X"]
        for must_win in (False, True):
            with pytest.raises(ProofError) as refusal:
                lemmas = [lemma(position, prover, must_win, DECIDED)]
                verify_bytes(seal(body(position, "draw", lemmas, [])))
            passed = "unproven" in str(refusal.value)
            assert passed == (_kernel.side_held_by_guards(state, not must_win) == state.side)
            if passed and left <= 12:
                assert reaches(position, prover, must_win)
                held += 1


def mangle(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data))
        byte = rng.choice([0, 1, 2, 3, 9, 0xF0, 0xF1, 0xF2, 0xF3, rng.randrange(256)])
        data[at : at + rng.choice([0, 1, 1, 1, 2])] = [byte] * rng.choice([0, 1, 1, 1, 2])
    return bytes(data)


@pytest.mark.parametrize("game", solver.GAMES)
def test_fuzzed_bodies_never_prove_a_falsehood(verify_bytes, game):
    rng = random.Random(game)
    identity = forge.symmetries(game)[:1]
    positions = [position for position in forge.endgames(game, 12) if not position.outcome]
    refusals = 0
    for position in rng.choices(positions, k=300):
        claim = rng.choice(["X", "O", "draw"])
        goals = [("X", False), ("O", False)] if claim == "draw" else [(claim, True)]
        streams = [forge.strategy(position, *goal) for goal in goals]
        inside_streams = rng.random() < 0.5
        if inside_streams:
            streams = [mangle(stream + bytes(6), rng)[:-6] for stream in streams]
        lemmas = [lemma(position, *goal, s) for goal, s in zip(goals, streams, strict=True)]
        data = body(position, claim, lemmas, identity)
        try:
            proof = verify_bytes(seal(data if inside_streams else mangle(data, rng)))
        except ProofError:
            refusals += 1
        else:
            assert proof.value == forge.value(proof.position)
    assert refusals > 200


def test_fuzzed_files_are_refused_or_unchanged(verify_bytes):
    rng = random.Random(0)
    file = seal(forge.claiming(Position("XO./.../..."), "X"))
    intact = verify_bytes(file)
    for _ in range(1000):
        with suppress(ProofError):
            assert verify_bytes(mangle(file, rng)) == intact
