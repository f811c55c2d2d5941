"""Proofs as folders of parts."""

import hashlib
import json
import shutil
import struct
import zipfile
from pathlib import Path

import pytest
from proofs import forge
from proofs.long_proof import FLAGS, OPTIONS, POSITION, VALUE

import solver
from solver import Position

SAMPLES = Path(__file__).parents[1] / "samples"
FORK = Position("XO./.X./..O:X")  # X wins by B1


def files_in(folder):
    return sorted(path for path in folder.rglob("*") if path.is_file())


def heading(position):
    return bytes([len(position.game), *position.game.encode(), *forge.encode(position)])


def given(position, prover, must_win):
    return forge.encode(position) + bytes([forge.CODES[prover], 2 + must_win])


def write_claim(folder, position, claim, lemmas):
    (folder / "claim").write_bytes(forge.seal(forge.body(position, claim, lemmas), version=3))


def write_part(folder, position, prover, must_win, lemmas):
    goal = bytes([forge.CODES[prover], must_win])
    digest = hashlib.sha256(heading(position) + goal).hexdigest()
    identity = bytes(range(len(position.cells)))
    body = heading(position) + b"\0" + goal + b"\1" + identity + struct.pack("<I", len(lemmas))
    path = folder / digest[:2] / digest[2:32]
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(forge.seal(body + b"".join(lemmas), version=3))
    return path


@pytest.fixture
def forged(tmp_path):
    """The two parts of an honest folder, made from docs/proofs.md alone."""
    after = FORK.play(3)
    write_claim(tmp_path, FORK, "X", [given(FORK, "X", True)])
    cites = forge.lemma(FORK, "X", True, b"\3" + forge.CITE + b"\0\0")
    return (
        write_part(tmp_path, FORK, "X", True, [given(after, "X", True), cites]),
        write_part(tmp_path, after, "X", True, [forge.lemma(after, "X", True, forge.BRANCH)]),
    )


@pytest.mark.parametrize("budget", [None, 1])
@pytest.mark.parametrize("game", solver.GAMES)
def test_endgames_agree_with_minimax(tmp_path, game, budget):
    for number, position in enumerate(forge.endgames(game, 2)):
        folder = tmp_path / str(number)
        proof = solver.prove(position, folder, budget=budget, memory=1, parts=True)
        assert (proof.position, proof.value) == (position, forge.value(position))
        assert solver.verify(folder) == proof


def test_a_folder_holds_the_files_proof_and_nothing_else(tmp_path):
    whole = solver.prove(POSITION, tmp_path / "file", **OPTIONS)
    proof = solver.prove(POSITION, tmp_path / "p", parts=True, **OPTIONS)
    files = files_in(tmp_path / "p")
    assert (proof.value, proof.nodes, proof.lemmas) == (VALUE, whole.nodes, whole.lemmas)
    assert len(files) == proof.lemmas + 1 > 10
    assert sum(path.stat().st_size for path in files) == proof.size
    assert sorted(path.name for path in tmp_path.iterdir()) == ["file", "p"]


def test_the_sample_verifies(tmp_path):
    zipfile.ZipFile(SAMPLES / "classic-v3.proof.zip").extractall(tmp_path)
    proof = solver.verify(tmp_path)
    assert (proof.position, proof.value) == (Position("classic"), "draw")


def test_the_documented_format(tmp_path, forged):
    proof = solver.verify(tmp_path)
    assert (proof.position, proof.value, proof.lemmas) == (FORK, "win", 2)


def test_every_part_is_needed(tmp_path):
    solver.prove("classic", tmp_path / "p", budget=30, memory=1, parts=True)
    files = files_in(tmp_path / "p")
    assert len(files) > 5
    for path in files:
        data = path.read_bytes()
        path.write_bytes(data[:-1])
        with pytest.raises(solver.ProofError, match="cut short"):
            solver.verify(tmp_path / "p")
        path.unlink()
        with pytest.raises(solver.ProofError, match=path.name):
            solver.verify(tmp_path / "p")
        path.write_bytes(data)


def test_a_part_stands_only_for_its_own_statement(tmp_path, forged):
    top, leaf = forged
    after = FORK.play(3)
    weaker = write_part(tmp_path, after, "X", False, [forge.lemma(after, "X", False, forge.BRANCH)])
    for other in (top, weaker):
        shutil.copy(other, leaf)
        with pytest.raises(solver.ProofError, match="proves another statement"):
            solver.verify(tmp_path)
    shutil.copy(tmp_path / "claim", leaf)
    with pytest.raises(solver.ProofError, match="not a part"):
        solver.verify(tmp_path)
    write_part(tmp_path, after, "X", True, [])
    with pytest.raises(solver.ProofError, match="unproven"):
        solver.verify(tmp_path)


def test_parts_cannot_rest_on_one_another(tmp_path):
    corner, mirrored = Position("X........"), Position("..X......")
    write_claim(tmp_path, corner, "O", [given(corner, "O", True)])
    write_part(tmp_path, corner, "O", True, [given(corner, "O", True)])
    with pytest.raises(solver.ProofError, match="cycle"):
        solver.verify(tmp_path)
    write_part(tmp_path, corner, "O", True, [given(mirrored, "O", True), given(corner, "O", True)])
    with pytest.raises(solver.ProofError, match="cycle"):
        solver.verify(tmp_path)


def test_no_file_of_a_folder_proves_anything_alone(tmp_path, forged, verify_bytes):
    for path in (tmp_path / "claim", *forged):
        with pytest.raises(solver.ProofError, match="verify its whole folder"):
            solver.verify(path)
    with pytest.raises(solver.ProofError, match="unknown prover or goal"):
        verify_bytes(forge.seal(forge.body(FORK, "O", [given(FORK, "O", True)])))


def test_too_many_given_lemmas(tmp_path, forged):
    write_claim(tmp_path, FORK, "X", [given(FORK, "X", True)] * 401)
    with pytest.raises(solver.ProofError, match="limit of 400"):
        solver.verify(tmp_path)


def stop_after_ten(report):
    if report.solved >= 10:
        raise KeyboardInterrupt


@pytest.mark.parametrize("began_in_parts", [True, False])
def test_resuming(tmp_path, began_in_parts):
    folder, reports = tmp_path / "p", []
    with pytest.raises(KeyboardInterrupt):
        solver.prove(POSITION, folder, parts=began_in_parts, progress=stop_after_ten, **OPTIONS)
    assert not (folder / "claim").exists()
    proof = solver.prove(POSITION, folder, parts=True, progress=reports.append, **OPTIONS)
    assert proof.value == VALUE and reports[0].resumed >= 10


@pytest.mark.parametrize("parts", [True, False])
def test_lost_parts_are_proven_again(tmp_path, parts):
    with pytest.raises(KeyboardInterrupt):
        solver.prove(POSITION, tmp_path / "p", parts=True, progress=stop_after_ten, **OPTIONS)
    shutil.rmtree(tmp_path / "p")
    assert solver.prove(POSITION, tmp_path / "p", parts=parts, **OPTIONS).value == VALUE


def test_a_file_is_not_made_a_folder(ttt, tmp_path):
    (tmp_path / "p").write_text("mine")
    run = ttt("prove", "classic", tmp_path / "p", "--parts")
    assert run.returncode == 1 and "Not a directory" in run.stderr
    assert (tmp_path / "p").read_text() == "mine"


def test_workers_write_and_check_the_parts(ttt, tmp_path):
    pytest.importorskip("distributed")
    folder = tmp_path / "p"
    made = ttt("prove", POSITION, folder, "--parts", "--jobs", 2, "--json", *FLAGS)
    assert json.loads(made.stdout) == solver.verify(folder).to_dict()
    part = next(path for path in files_in(folder) if path.name != "claim")
    part.write_bytes(part.read_bytes()[:-1])
    run = ttt("verify", folder, "--jobs", 2)
    assert run.returncode == 1 and run.stderr.endswith(f"{part.name}: the file is cut short\n")
