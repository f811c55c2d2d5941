"""Use an installed ttt-solver as a new user would. Run it with that installation's Python."""

import json
import re
import socket
import subprocess
import sys
import time
import urllib.parse
import urllib.request
from pathlib import Path

import solver

COMMAND = Path(sys.executable).with_name("ttt-solve")


def output(*args: str) -> str:
    return subprocess.run([COMMAND, *args], check=True, stdout=subprocess.PIPE, text=True).stdout


def check_package() -> None:
    package = Path(solver.__file__).parent
    assert package.is_relative_to(sys.prefix), f"{package} is not the installed copy"
    assert (package / "py.typed").exists()
    for name in solver.__all__:
        getattr(solver, name)


def check_command() -> None:
    answers = [
        json.loads(line) for line in output("--json", "--time", "1", *solver.GAMES).splitlines()
    ]
    # Within a second, floors and qubic are proven only if their books were packaged.
    assert [answer["value"] for answer in answers[:4]] == ["draw", "win", "win", "win"], answers
    assert all(answer["best_move"] for answer in answers), answers
    output("precompute-table", "table.bin")
    assert solver.Table.load("table.bin")["classic"].value == "draw"
    output("prove", "classic", "classic.proof")
    output("verify", "classic.proof")


def check_server() -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    address = f"http://127.0.0.1:{port}/"
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    with subprocess.Popen([COMMAND, "serve", "--port", str(port)]) as server:
        try:
            deadline = time.monotonic() + 30
            while True:
                try:
                    page = fetch(address, timeout=10).read().decode()
                    break
                except OSError:
                    if server.poll() is not None or time.monotonic() > deadline:
                        raise
                    time.sleep(0.2)
            files = re.findall(r'(?:src|href)="([^":]+\.(?:js|css))"', page)
            assert files, "the page loads no script or style"
            for file in files:
                assert fetch(urllib.parse.urljoin(address, file), timeout=10).read()
        finally:
            server.terminate()


if __name__ == "__main__":
    check_package()
    check_command()
    check_server()
    print("The installed package works.")
