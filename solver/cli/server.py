"""The part of `ttt-solve serve` that needs the web extra."""

import argparse
import sys
import threading
import webbrowser

from solver.cli.options import Failure
from solver.web.limits import Limits
from solver.web.server import Server, listen


def serve(args: argparse.Namespace) -> None:
    def ready() -> None:
        host, port = listener.getsockname()[:2]
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        url = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
        print(f"Serving on {url} (Ctrl-C stops it)", flush=True)
        if sys.stdout.isatty() and not args.no_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    server = Server(Limits(args.max_time, args.memory, args.searches), args.allow_origin, ready)
    try:
        listener = listen(args.host, args.port)
    except OSError as error:
        raise Failure(f"cannot listen on {args.host} port {args.port}: {error.strerror}") from None
    with listener:
        server.run([listener])
