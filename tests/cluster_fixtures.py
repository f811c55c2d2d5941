"""A real Dask scheduler and worker processes on loopback. Import the fixtures that you use."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from distributed import Client

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def wait_until(condition, seconds=90):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)
    return value


class Cluster:
    """`address` is for --scheduler, `workers` holds Popen objects, and `client` is to look with."""

    def __init__(self, folder):
        self.folder = folder
        self.workers = []
        self.client = None
        self.scheduler = self._start(
            "scheduler", "--port", "0", "--scheduler-file", str(folder / "scheduler.json")
        )

    def _start(self, role, *flags):
        with open(self.folder / f"{role}.log", "ab") as log:
            command = [sys.executable, "-m", "dask", role, *LOOPBACK, *flags]
            return subprocess.Popen(command, stdout=log, stderr=log)

    def _announced_address(self):
        try:
            return json.loads((self.folder / "scheduler.json").read_text())["address"]
        except (FileNotFoundError, json.JSONDecodeError):
            return None

    def connect(self):
        self.address = wait_until(self._announced_address)
        self.client = Client(self.address, set_as_default=False)

    def add_workers(self, count=1, *, version=None):
        """Start workers and wait for them. With `version`, they claim that version of solver."""
        flags = ["--nthreads", "1", "--no-nanny", "--local-directory", str(self.folder)]
        if version:
            flags += ["--preload", f"import solver; solver.__version__ = {version!r}"]
        self.workers += [self._start("worker", self.address, *flags) for _ in range(count)]
        alive = sum(worker.poll() is None for worker in self.workers)
        wait_until(lambda: len(self.client.nthreads()) == alive)

    def busy_workers(self):
        """The processes that are running a task just now."""

        def pid_if_busy(dask_worker):
            import os

            return os.getpid() if dask_worker.state.executing_count else None

        pids = self.client.run(pid_if_busy, on_error="ignore").values()
        return [worker for worker in self.workers if worker.pid in pids]

    def kill_busy_worker(self):
        """Wait until a worker is running a task, and `kill -9` it."""
        worker = wait_until(self.busy_workers)[0]
        worker.kill()
        worker.wait()

    def close(self):
        if self.client is not None:
            self.client.close()
        for process in [*self.workers, self.scheduler]:
            process.kill()
            process.wait()


@contextmanager
def running_cluster(folder, workers=2):
    cluster = Cluster(folder)
    try:
        cluster.connect()
        cluster.add_workers(workers)
        yield cluster
    finally:
        cluster.close()


@pytest.fixture
def cluster(tmp_path_factory):
    """A scheduler and two workers of the test's own, which it may kill."""
    with running_cluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running
