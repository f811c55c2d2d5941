"""The static page on a bad connection, a bad host and a poor browser."""

import re
import threading
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect
from web.serving import QuietFiles
from web.visitor import Visitor

SITE = Path(__file__).parents[2] / "build/site"
NOT_DOWNLOADED = "A part of the solver could not be downloaded"


class Host(QuietFiles):
    """Lets browsers keep every file, and spoils those that the test names.

    A real server, because a browser uses no cache while a test intercepts its requests.
    """

    def do_GET(self):
        file = Path(self.translate_path(self.path))
        file = file / "index.html" if file.is_dir() else file
        fault = self.server.faults.get(file.name)
        if fault == "refused":
            return
        is_found = file.is_file() and fault != "missing"
        file = file if is_found else SITE / "404.html"
        content = file.read_bytes()
        middle = len(content) // 2
        if fault == "cut":
            content = content[:middle]
        if fault == "changed":
            content = content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]
        self.send_response(200 if is_found else 404)
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "max-age=3600" if is_found else "no-store")
        self.end_headers()
        if fault == "stalled":
            self.wfile.write(content[:middle])
            self.server.has_stalled.set()
            self.server.is_closing.wait()
        else:
            self.wfile.write(content)


@pytest.fixture
def host():
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=SITE.parent)) as server:
        server.faults, server.has_stalled, server.is_closing = (
            {},
            threading.Event(),
            threading.Event(),
        )
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.is_closing.set()
        server.shutdown()


@pytest.fixture
def visitor(chromium, host):
    with chromium.new_context() as context:
        yield Visitor(context.new_page(), f"http://127.0.0.1:{host.server_port}/{SITE.name}/")


def expect_notice(visitor, words):
    notice = visitor.page.locator("#connection")
    expect(notice).to_contain_text(words)
    expect(notice).not_to_contain_text("server")


def expect_recovery(visitor):
    visitor.expect_position("classic")
    expect(visitor.page.locator("#connection")).to_be_empty()
    expect(visitor.page.locator("#starting")).to_be_hidden()


def pass_time_until(visitor, element, words):
    """A timer that is set after a jump of the clock needs another."""
    for _ in range(100):
        visitor.page.clock.fast_forward(11_000)
        if words in element.text_content():
            return
    pytest.fail(f"the page never says {words!r}")


@pytest.mark.parametrize("fault", ["refused", "missing", "cut", "changed"])
def test_a_bad_download_is_named_and_fetched_again_past_the_cache(visitor, host, fault):
    host.faults["kernel.wasm.packed"] = fault
    visitor.page.goto(visitor.url)
    expect_notice(visitor, NOT_DOWNLOADED)
    host.faults.clear()
    expect_recovery(visitor)


def test_a_stalled_download_is_given_up_and_fetched_again(visitor, host):
    host.faults["kernel.wasm.packed"] = "stalled"
    visitor.page.clock.install()
    visitor.page.goto(visitor.url)
    assert host.has_stalled.wait(20)
    pass_time_until(visitor, visitor.page.locator("#connection"), NOT_DOWNLOADED)
    host.faults.clear()
    visitor.page.clock.fast_forward(11_000)
    expect_recovery(visitor)


def test_a_game_waits_for_its_damaged_book_and_goes_on(visitor, host):
    host.faults["qubic.book.packed"] = "changed"
    visitor.page.goto(f"{visitor.url}#analyse?position=qubic")
    expect_notice(visitor, NOT_DOWNLOADED)
    expect(visitor.board.locator(".value")).to_have_count(0)
    host.faults.clear()
    expect(visitor.board.locator(".value.win").first).to_be_visible()


def test_missing_webassembly_is_named(visitor):
    visitor.page.add_init_script("delete window.WebAssembly")
    visitor.page.goto(visitor.url)
    expect_notice(visitor, "this browser lacks WebAssembly")


@pytest.mark.parametrize("fault", ["missing", "cut"])
def test_a_script_that_fails_is_named_and_can_be_fetched_again(visitor, host, fault):
    host.faults["main.js"] = fault
    visitor.page.goto(visitor.url)
    expect(visitor.page.get_by_text("one of its scripts is missing, damaged")).to_be_visible()
    host.faults.clear()
    visitor.page.get_by_role("link", name="Try again").click()
    expect_recovery(visitor)


def test_a_stalled_script_is_named(visitor, host):
    host.faults["main.js"] = "stalled"
    visitor.page.clock.install()
    visitor.page.goto(visitor.url, wait_until="commit")
    assert host.has_stalled.wait(20)
    pass_time_until(visitor, visitor.page.locator("#starting"), "taking long to download")
    expect(visitor.page.get_by_role("link", name="Try again")).to_be_visible()


def test_with_no_script_at_all_it_is_not_blank(visitor, host):
    host.faults.update(dict.fromkeys(["loading.js", "main.js", "theme.js"], "missing"))
    visitor.page.goto(visitor.url)
    expect(visitor.page.get_by_text("a script did not arrive")).to_be_visible()


def test_opened_from_a_file_it_says_what_to_do(visitor):
    visitor.page.goto((SITE / "index.html").as_uri())
    expect(visitor.page.get_by_text("will not run this page from a file")).to_be_visible()


def test_every_file_but_the_two_pages_has_a_hash_in_its_path():
    not_found, index, folder = sorted(path.name for path in SITE.iterdir())
    assert (not_found, index) == ("404.html", "index.html")
    assert re.fullmatch("static-[0-9a-f]{12}", folder)


def test_the_404_page_leads_back_to_a_site_under_any_path(visitor):
    assert visitor.page.goto(f"{visitor.url}no/such/page").status == 404
    expect(visitor.page.get_by_role("heading")).to_have_text("Lost in space")
    expect(visitor.page.get_by_role("link")).to_have_attribute("href", visitor.url)
    visitor.page.get_by_role("link").click()
    visitor.expect_position("classic")
