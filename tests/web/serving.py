"""Starts the real command, or a plain file server, on a free loopback port."""

import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

COMMAND = [sys.executable, "-m", "solver", "serve"]


class Served(NamedTuple):
    url: str
    process: subprocess.Popen | None


@contextmanager
def serving(*flags, stderr=None):
    command = [*COMMAND, "--port", "0", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr, text=True) as process:
        try:
            yield Served(re.search(r"http://\S+/", process.stdout.readline())[0], process)
        finally:
            process.kill()


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving_files(folder):
    """Under a sub-path, as most hosts would."""
    handler = partial(QuietFiles, directory=folder.parent)
    ThreadingHTTPServer.request_queue_size = 128  # a page asks for all its modules at once
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield Served(f"http://127.0.0.1:{server.server_port}/{folder.name}/", None)
        finally:
            server.shutdown()
