import os
import shutil

import httpx
import pytest
from web.serving import serving

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="session")
def server():
    with serving() as served:
        yield served


@pytest.fixture
def api(server):
    with httpx.Client(base_url=server.url, timeout=30, trust_env=False) as client:
        yield client


@pytest.fixture(scope="module")  # Playwright's event loop must not outlive the browser tests.
def chromium():
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("TTT_REQUIRE_BROWSER") == "1" else pytest.skip
        give_up("no chromium on PATH to test the page in (Debian: apt-get install chromium)")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@pytest.fixture
def visitor(chromium, server, request):
    """A fresh profile. The test fails on a console error, or on a request to another host."""
    from web.visitor import Visitor

    options = {"reduced_motion": "reduce", **getattr(request, "param", {})}
    with chromium.new_context(**options) as context:
        page = context.new_page()
        errors, addresses = [], []
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("request", lambda sent: addresses.append(sent.url))
        visitor = Visitor(page, server.url)
        yield visitor
    assert [text for text in errors if not any(e in text for e in visitor.expected_errors)] == []
    assert [address for address in addresses if not address.startswith(visitor.url)] == []
