import os
from pathlib import Path

import httpx
import pytest
from web.serving import serving, serving_files


def pytest_runtest_setup(item):
    reason = item.get_closest_marker("needs_server")
    if reason and os.environ.get("TTT_SITE"):
        pytest.skip(*reason.args)


@pytest.fixture(scope="session")
def server():
    """The page's tests run on the static site too, if TTT_SITE names its folder."""
    site = os.environ.get("TTT_SITE")
    with serving_files(Path(site).resolve()) if site else serving() as served:
        yield served


@pytest.fixture
def api(server):
    with httpx.Client(base_url=server.url, timeout=30, trust_env=False) as client:
        yield client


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
    own = (visitor.url, "blob:")  # the static page starts its workers from text
    assert [address for address in addresses if not address.startswith(own)] == []
