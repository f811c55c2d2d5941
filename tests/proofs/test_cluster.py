"""Proving on a real scheduler with worker processes."""

import pickle
import socket

import pytest
from cluster_fixtures import cluster, wait_until  # noqa: F401
from proofs.long_proof import FLAGS, OPTIONS, POSITION, VALUE, command

import solver
from solver import Workers, _dask
from solver._proofs.workers import answer_on_worker

# ruff: noqa: F811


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
    sent = pickle.dumps(_dask._Call(answer_on_worker))
    assert b"cloudpickle" not in sent
    monkeypatch.setattr(_dask, "_versions", lambda: {"Python": "3.99"})
    wrong = r"has Python 3\.\d+, but needs version 3\.99"
    with pytest.raises(OSError, match=wrong), Workers(None, cluster.address):
        pass
    with pytest.raises(OSError, match=wrong):  # as for one that joins later
        _dask.Cluster(cluster.client).submit(answer_on_worker).result()


def test_jobs(ttt, tmp_path):
    run = ttt("prove", POSITION, tmp_path / "p", "--jobs", 2, *FLAGS)
    assert run.returncode == 0 and "Traceback" not in run.stderr
    assert solver.verify(tmp_path / "p").value == VALUE


@pytest.mark.parametrize("listening", [False, True], ids=["refusing", "silent"])
def test_a_scheduler_that_does_not_answer(monkeypatch, listening):
    monkeypatch.setattr("solver._dask.CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        if listening:
            ours.listen()
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(OSError, match="no Dask scheduler answered"), Workers(None, address):
            pass


@pytest.mark.parametrize("address", ["", "127.0.0.1:abc", "127.0.0.1:99999", "foo://127.0.0.1:0"])
def test_a_malformed_address(address):
    with pytest.raises(ValueError, match="address"), Workers(None, address):
        pass


def test_workers_run_each_task_once_and_stop_the_one_that_is_given_up():
    def until_stopped(cancel):
        assert cancel.wait(60)

    tasks = iter([("endless", until_stopped), *((n, lambda _, n=n: n * n) for n in range(5))])
    with Workers() as workers:

        def waiting():
            if "endless" in workers.running:
                workers.cancel("endless")
            return tasks

        assert list(workers.run(waiting)) == [(n, n * n) for n in range(5)]
