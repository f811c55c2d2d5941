"""`ttt-solve serve`: the page and the HTTP API."""

import argparse
import math
from importlib.util import find_spec
from urllib.parse import urlsplit

from solver import cli
from solver.cli.options import Failure, Parser
from solver.web.limits import Limits

MAX_SEARCHES = 64


def run(argv: list[str]) -> int:
    args = _parse(argv)
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise Failure("serve needs the web extra: in the project's folder, pip install '.[web]'")
    cli.server.serve(args)
    return 0


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = Parser("serve", "Play and analyse in the browser, and answer the HTTP API.")
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="the address to listen on (default %(default)s)")
    add("--port", type=int, default=8000, help="0 picks a free one (default %(default)s)")
    add(
        "--allow-origin",
        type=_origin,
        action="append",
        default=[],
        metavar="ORIGIN",
        help="let pages from this origin, or from any with '*', call the API; may be repeated",
    )
    add(
        "--max-time",
        type=float,
        default=Limits.seconds,
        metavar="S",
        help="the longest search that a request may ask for (default %(default)g)",
    )
    add(
        "--memory",
        type=int,
        default=Limits.memory,
        metavar="MIB",
        help="the table of each search (default %(default)s)",
    )
    add(
        "--searches",
        type=int,
        default=Limits.searches,
        metavar="N",
        help="searches that run at once (default %(default)s)",
    )
    add("--no-browser", action="store_true", help="do not open the page")
    args = parser.parse_args(argv)
    if not args.host:
        parser.error("--host is empty; 0.0.0.0 listens on every address")
    if not 0 <= args.port <= 65535:
        parser.error("--port must be from 0 to 65535")
    if not 1 <= args.max_time < math.inf:
        parser.error("--max-time must be finite and at least 1 second, which the page needs")
    if not 1 <= args.searches <= MAX_SEARCHES:
        parser.error(f"--searches must be from 1 to {MAX_SEARCHES}")
    return args


def _origin(text: str) -> str:
    """The origin of an address, spelt as a browser sends it."""
    if text == "*":
        return text
    url = urlsplit(text.lower())
    if not (url.scheme and url.netloc):
        raise argparse.ArgumentTypeError(f"{text!r} is not an origin like http://localhost:5173")
    default_port = {"http": ":80", "https": ":443"}.get(url.scheme, "")
    return f"{url.scheme}://{url.netloc.removesuffix(default_port)}"
