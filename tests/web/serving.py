"""Starts the real command on a free loopback port."""

import re
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple

COMMAND = [sys.executable, "-m", "solver", "serve"]


class Served(NamedTuple):
    url: str
    process: subprocess.Popen


@contextmanager
def serving(*flags, stderr=None):
    command = [*COMMAND, "--port", "0", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr, text=True) as process:
        try:
            yield Served(re.search(r"http://\S+/", process.stdout.readline())[0], process)
        finally:
            process.kill()
