"""Fixtures and settings for the whole suite."""

import os
import signal
import subprocess
import sys

import pytest
from browser_fixtures import chromium  # noqa: F401
from hypothesis import HealthCheck, settings

from solver import _limits

# Seeded and free of deadlines, so that a run depends on neither luck nor the machine's load.
settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")

# Tests run side by side, and OpenBLAS's threads spin while they wait for a core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Under assertions and a sanitizer, a search of half a second can outlast the default limit.
if os.environ.get("TTT_SOLVER_DEBUG"):
    _limits.DEFAULT_SECONDS *= 10

# A shell's background job starts with Ctrl-C ignored, and would pass that on to every child.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def ttt():
    """Run the real command: `ttt("--json", "-", stdin="classic")` gives a CompletedProcess."""

    def run(*args, stdin="", **options):
        return subprocess.run(
            [sys.executable, "-m", "solver", *map(str, args)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            **{"timeout": 120, **options},
        )

    return run
