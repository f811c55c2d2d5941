"""What only the static page has to show. The tests of tests/web run on it too."""

import gzip
from pathlib import Path

import pytest
from playwright.sync_api import expect
from web.serving import serving_files
from web.visitor import Visitor

BUILD = Path(__file__).parents[2] / "build"


@pytest.fixture
def visitor(chromium):
    with serving_files(BUILD / "site") as served, chromium.new_context() as context:
        yield Visitor(context.new_page(), served.url)


@pytest.mark.parametrize(("game", "limit"), [("classic", 208_000), ("ultimate", 1_000_000)])
def test_the_download_is_small(visitor, game, limit):
    fetched = set()
    visitor.page.context.on("request", lambda request: fetched.add(request.url))
    visitor.open()
    visitor.new_game(game, "level5", first="O")
    expect(visitor.moves).to_have_count(1)
    downloads = [url for url in fetched if not url.startswith("blob:")]
    names = [url.removeprefix(visitor.url) or "index.html" for url in downloads]
    size = sum(len(gzip.compress((BUILD / "site" / name).read_bytes())) for name in names)
    print(f"{game}: {size:,} bytes in {len(names)} files")
    assert size < limit
    assert any(".wasm" in name for name in names)
    assert any(".network" in name for name in names) == (game == "ultimate")


def test_a_click_is_answered_while_it_searches(visitor):
    visitor.page.add_init_script("""
        window.searches = 0;
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (...message) {
          window.searches++;
          post.apply(this, message);
        };
    """)
    visitor.open("#analyse?position=ultimate&moves=5-5")
    visitor.page.wait_for_function("searches >= 3")
    visitor.play("5-1")
    visitor.expect_position("ultimate", "5-5 5-1")
    assert visitor.page.workers


def test_an_everyday_spelling_is_read_and_a_refusal_names_no_flag(visitor):
    visitor.open("#analyse")
    visitor.paste("XB.......")
    expect(visitor.page.locator("#paste-error")).to_contain_text("B could be a player")
    expect(visitor.page.locator("#paste-error")).not_to_contain_text("marks")
    field = visitor.page.locator("#paste-text")
    field.fill(field.get_attribute("placeholder"))
    visitor.enter("Analyse")
    visitor.expect_position("classic", "A1 B2")
