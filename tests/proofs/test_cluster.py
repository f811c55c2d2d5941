"""Proving on a real scheduler with worker processes."""

import pickle
import socket

import pytest
from cluster_fixtures import cluster, wait_until  # noqa: F401
from proofs.long_proof import FLAGS, OPTIONS, POSITION, VALUE, command

import solver
from solver import _cluster
from solver._cluster import connect
from solver._proofs.workers import subproblem

# ruff: noqa: F811

pytest.importorskip("distributed")

ENDLESS = ["ultimate", "--budget", 10**15, "--memory", 4]


def test_a_killed_worker_costs_only_time(cluster, tmp_path):
    reports = []

    def kill_one(report):
        reports.append(report)
        if report.solved >= 5 and report.running == 2 and cluster.workers[0].poll() is None:
            cluster.workers[0].kill()
            cluster.workers[0].wait()

    spread = solver.prove(
        POSITION, tmp_path / "spread", scheduler=cluster.address, progress=kill_one, **OPTIONS
    )
    alone = solver.prove(POSITION, tmp_path / "alone", **OPTIONS)
    assert (reports[0].workers, reports[-1].workers) == (2, 1)
    assert spread.value == alone.value == solver.verify(tmp_path / "spread").value == VALUE


def test_searches_stop_with_the_command_and_it_stops_with_the_scheduler(cluster, tmp_path):
    arguments = [*ENDLESS, tmp_path / "p", "--scheduler", cluster.address]
    with command(*arguments) as process:
        wait_until(lambda: len(cluster.busy_workers()) == 2)
        process.kill()
        wait_until(lambda: not cluster.busy_workers())

    with command(*arguments) as process:
        wait_until(cluster.busy_workers)
        cluster.client.close()
        cluster.scheduler.kill()
        _, errors = process.communicate(timeout=60)
    assert process.returncode == 1 and "Traceback" not in errors
    assert errors.endswith("lost the connection to the scheduler\n")


def test_a_worker_with_another_version(cluster, ttt, tmp_path):
    for worker in cluster.workers:
        worker.kill()
        worker.wait()
    wait_until(lambda: not cluster.client.nthreads())

    def join_late(report):
        if not report.workers:
            cluster.add_workers(version="0.0.1")

    with pytest.raises(OSError, match=r"has ttt-solver 0\.0\.1"):
        solver.prove("classic", tmp_path / "p", scheduler=cluster.address, progress=join_late)
    run = ttt("prove", "classic", tmp_path / "p", "--scheduler", cluster.address)
    assert (run.returncode, run.stderr.count("\n")) == (1, 1)
    assert "has ttt-solver 0.0.1" in run.stderr
    assert not list(tmp_path.iterdir())


def test_another_python_is_named_and_is_sent_no_code(cluster, monkeypatch):
    sent = pickle.dumps(_cluster._Call(subproblem, ()))
    assert b"cloudpickle" not in sent
    monkeypatch.setattr(_cluster, "_versions", lambda: {"Python": "3.99"})
    wrong = r"has Python 3\.\d+, but needs version 3\.99"
    with pytest.raises(OSError, match=wrong), connect(None, cluster.address):
        pass
    with pytest.raises(OSError, match=wrong):  # as for one that joins later
        _cluster.submit(cluster.client, subproblem).result()


def test_jobs(ttt, tmp_path):
    run = ttt("prove", POSITION, tmp_path / "p", "--jobs", 2, *FLAGS)
    assert run.returncode == 0 and "Traceback" not in run.stderr
    assert solver.verify(tmp_path / "p").value == VALUE


@pytest.mark.parametrize("listening", [False, True], ids=["refusing", "silent"])
def test_a_scheduler_that_does_not_answer(monkeypatch, listening):
    monkeypatch.setattr("solver._cluster.CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        if listening:
            ours.listen()
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(OSError, match="no Dask scheduler answered"), connect(None, address):
            pass


@pytest.mark.parametrize("address", ["", "127.0.0.1:abc", "127.0.0.1:99999", "foo://127.0.0.1:0"])
def test_a_malformed_address(address):
    with pytest.raises(ValueError, match="address"), connect(None, address):
        pass
