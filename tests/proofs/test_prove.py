"""Proving in one process, whole and split."""

import json
import subprocess
import sys
from concurrent.futures import Future
from pathlib import Path
from types import SimpleNamespace

import pytest
from proofs import forge

import solver
from solver import Position
from solver._proofs.driver import ProofProgress, settle
from solver._proofs.saved import SavedAnswers
from solver._proofs.tree import Tree
from solver._proofs.workers import Solvers

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.mark.parametrize(
    ("game", "value"), [("classic", "draw"), ("cube", "win"), ("floors", "win")]
)
def test_empty_boards(tmp_path, game, value):
    proof = solver.prove(game, tmp_path / "p")
    assert (proof.position, proof.value) == (Position(game), value)
    assert solver.verify(tmp_path / "p") == proof
    assert [path.name for path in tmp_path.iterdir()] == ["p"]


@pytest.mark.parametrize("budget", [None, 1])
@pytest.mark.parametrize("game", solver.GAMES)
def test_endgames_agree_with_minimax(tmp_path, game, budget):
    for position in forge.endgames(game, 4):
        proof = solver.prove(position, tmp_path / "p", budget=budget, memory=1)
        assert (proof.position, proof.value) == (position, forge.value(position))


def test_subproblems_are_split_again(tmp_path):
    reports = []
    proof = solver.prove("classic", tmp_path / "p", budget=1, memory=1, progress=reports.append)
    assert proof.value == "draw"
    assert reports[-1].split > 20 and proof.lemmas > 20
    assert [report.stage for report in reports[-3:]] == ["searching", "writing", "verifying"]


def test_a_strategy_too_big_for_a_lemma_is_split(tmp_path, monkeypatch):
    monkeypatch.setattr("solver._checker.MAX_STREAM", 30)
    proof = solver.prove("classic", tmp_path / "p", memory=1)
    assert proof.value == "draw" and proof.lemmas > 2


def test_mirror_images_are_one_subproblem():
    tree = Tree(Position("classic"))
    tree.split(tree.roots[0], [(cell, 0.0) for cell in range(9)])
    assert len(set(tree.roots[0].children.values())) == 3
    assert len(list(tree.frontier())) == 3 + 1


def test_a_winning_move_cancels_its_siblings_and_the_other_question(tmp_path):
    root = Position("XO./.../...:X")
    futures = []

    def submit(task):
        text, attacker = task.args
        futures.append(Future())
        if (text, attacker) == (str(root), "X"):
            futures[-1].set_result((None, b"", [(cell, 0.9) for cell in (2, 4, 3, 5, 6, 7, 8)]))
        elif (text, attacker) == (str(root.play(4)), "X"):
            futures[-1].set_result(("X", forge.strategy(root.play(4), "X", True), []))
        return futures[-1]

    tree = Tree(root)
    workers = solver.Workers(jobs=4)
    workers._pool = SimpleNamespace(threads=lambda: 4, submit=submit, cancel=Future.cancel)
    with SavedAnswers(tmp_path / "work", root) as saved:
        state = settle(tree, Solvers(workers, print), saved, ProofProgress(), lambda _: None)
    assert [question.holder for question in tree.settled()] == ["X"]
    assert (state.split, state.solved, state.cancelled) == (1, 1, 3)
    assert [future.cancelled() for future in futures] == [False, True, True, False, True]


def test_a_false_strategy_is_never_written(tmp_path, monkeypatch):
    monkeypatch.setattr(solver.Engine, "_strategy", lambda *_, **__: forge.DECIDED)
    with pytest.raises(solver.ProofError, match="not decided"):
        solver.prove("classic", tmp_path / "p")
    assert not (tmp_path / "p").exists()


def test_the_stored_sample_still_verifies():
    proof = solver.verify(SAMPLES / "classic-v1.proof")
    assert (proof.position, proof.value) == (Position("classic"), "draw")


def test_commands(ttt, tmp_path):
    proved = ttt("prove", "XO./.../...", tmp_path / "p")
    verified = ttt("verify", tmp_path / "p")
    assert (proved.returncode, verified.returncode, proved.stdout) == (0, 0, verified.stdout)
    assert verified.stdout.startswith("classic:XO./.../...:X\nverified: win for X")
    assert json.loads(ttt("verify", "--json", tmp_path / "p").stdout)["value"] == "win"


def test_verify_says_where_a_proof_fails(ttt, tmp_path):
    (tmp_path / "p").write_bytes(forge.seal(forge.claiming(Position("classic"), "X")))
    run = ttt("verify", tmp_path / "p")
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (1, "", 1)
    assert "lemma 0, after byte" in run.stderr and "at classic:" in run.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["verify", "absent"], 1, "No such file"),
        (["prove", "XXX/XXX/...", "p"], 2, "X"),
        (["prove", "classic", "absent/p"], 1, "No such file"),
        (["prove", "classic", "."], 1, "directory"),
        (["prove", "classic", "p", "--jobs", "0"], 2, "jobs"),
        (["prove", "classic", "p", "--budget", "0"], 2, "budget"),
        (["prove", "classic", "p", "--memory", "0"], 2, "memory"),
        (["prove", "classic", "p", "--jobs", "2", "--scheduler", "x"], 2, "not allowed"),
    ],
)
def test_bad_input(ttt, tmp_path, arguments, status, cause):
    run = ttt(*arguments, cwd=tmp_path)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (status, "", 1)
    assert cause in run.stderr
    assert not list(tmp_path.iterdir())


def test_only_the_cluster_flags_need_dask(tmp_path):
    script = (
        "import sys; sys.modules['dask'] = sys.modules['distributed'] = None;"
        "from solver.cli import main; sys.exit(main())"
    )
    command = [sys.executable, "-c", script, "prove", "classic", tmp_path / "p", "--budget", "20"]
    refused = subprocess.run([*command, "--jobs", "2"], capture_output=True, text=True)
    assert refused.returncode == 1 and ".[cluster]" in refused.stderr
    subprocess.run(command, check=True, capture_output=True)
    assert solver.verify(tmp_path / "p").value == "draw"


def test_ultimate_needs_its_board_as_in_solve(tmp_path):
    cells = solver.Position("ultimate").play("5-3").cells
    with pytest.raises(solver.PositionError, match="needs the board"):
        solver.prove(cells, tmp_path / "p", game="ultimate")


@pytest.mark.parametrize("name", ["-", "/dev/stdin"])
def test_moves_are_played_first_and_a_pipe_is_verified(ttt, tmp_path, name):
    proof = tmp_path / "p"
    written = ttt("prove", "classic", proof, "--moves", "B2 A2", "--json").stdout
    assert '"classic:.O./.X./...:X"' in written
    command = [sys.executable, "-m", "solver", "verify", name, "--json"]
    piped = subprocess.run(command, input=proof.read_bytes(), capture_output=True)
    assert json.loads(piped.stdout) == json.loads(written)
    assert json.loads(written)["size"] == proof.stat().st_size


@pytest.mark.parametrize("game", ["floors", "5x5k4"])
def test_threads_write_a_proof(ttt, tmp_path, game):
    assert ttt("prove", game, tmp_path / "p", "--threads", "2").returncode == 0
    assert solver.verify(tmp_path / "p").value == solver.solve(game).value
