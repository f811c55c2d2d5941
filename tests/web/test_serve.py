"""The command: its flags, its queue of searches, and how it stops."""

import json
import select
import signal
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import httpx
import pytest
from web.serving import COMMAND, serving

# No test waits for this search, so any that ends was stopped.
ENDLESS = {"position": "ultimate", "time": 3600}
ONE_ENGINE = ["--searches", "1", "--max-time", "3600", "--memory", "8"]


def post(url, route, body):
    return httpx.post(f"{url}api/{route}", json=body, timeout=30, trust_env=False)


@contextmanager
def full_queue(url, route):
    """Sends one search more than the server takes. Gives the refusal, and those that wait."""
    with ExitStack() as stack:
        clients = {}
        for _ in range(6):
            client = stack.enter_context(closing(HTTPConnection(urlsplit(url).netloc, timeout=30)))
            headers = {"Content-Type": "application/json"}
            client.request("POST", f"/api/{route}", json.dumps(ENDLESS), headers)
            clients[client.sock] = client
        (refused,), _, _ = select.select(list(clients), [], [], 30)
        yield clients.pop(refused).getresponse(), list(clients.values())


@pytest.mark.parametrize("route", ["solve", "move"])
def test_a_full_queue_refuses_spares_classic_and_empties_when_clients_leave(route):
    with serving(*ONE_ENGINE) as (url, _):
        with full_queue(url, route) as (refusal, _):
            assert (refusal.status, refusal.headers["Retry-After"]) == (503, "1")
            assert post(url, route, {"position": "classic"}).status_code == 200
        statuses = (post(url, route, ENDLESS | {"time": 0}).status_code for _ in range(100))
        assert 200 in statuses


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_ctrl_c_answers_open_requests_and_leaves_quietly():
    with (
        serving(*ONE_ENGINE, stderr=subprocess.PIPE) as (url, process),
        full_queue(url, "solve") as (_, waiting),
    ):
        process.send_signal(signal.SIGINT)
        assert [json.load(client.getresponse())["proven"] for client in waiting] == [False] * 5
        assert process.wait(30) == 130
        assert process.stderr.read() == ""


def test_allow_origin():
    with serving("--allow-origin", "http://Front.test:5173/") as (url, _):
        for origin, allowed in [("http://front.test:5173", True), ("http://other.test", False)]:
            headers = {
                "Origin": origin,
                "Access-Control-Request-Method": "POST",
                "Access-Control-Request-Headers": "content-type",
            }
            with httpx.Client(base_url=url, headers=headers, trust_env=False) as client:
                assert client.options("api/solve").is_success == allowed
                too_large = client.post("api/solve", content=b" " * 70_000)
                assert ("access-control-allow-origin" in too_large.headers) == allowed


def test_it_listens_on_loopback(server):
    assert urlsplit(server.url).hostname == "127.0.0.1"


def complaint(command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.returncode, done.stderr


def test_a_port_in_use(server):
    status, message = complaint([*COMMAND, "--port", str(urlsplit(server.url).port)])
    assert status == 1
    assert "in use" in message


@pytest.mark.parametrize(
    "flag", ["--port=70000", "--searches=0", "--max-time=nan", "--memory=0", "--allow-origin=x"]
)
def test_a_bad_flag(flag):
    status, message = complaint([*COMMAND, "--port=0", flag])
    assert status == 2
    assert flag[2:].split("=")[0] in message


def test_without_the_extra_it_says_how_to_install_it():
    program = "import sys, solver.cli; sys.modules['fastapi'] = None; sys.exit(solver.cli.main())"
    status, message = complaint([sys.executable, "-c", program, "serve"])
    assert status == 1
    assert "pip install '.[web]'" in message
