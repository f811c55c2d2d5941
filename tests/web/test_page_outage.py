"""The page with a server that is slow, busy, failing or stopped."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from web.serving import serving


@pytest.mark.parametrize("leave", [lambda v: v.press("Undo"), lambda v: v.new_game()])
def test_a_late_reply_is_dropped(visitor, leave):
    held = visitor.hold_requests("move")
    visitor.open()
    visitor.play("B2")
    expect(visitor.page.locator("#loader")).to_be_visible()
    visitor.play("A1")
    expect(visitor.alert).to_contain_text("the computer")
    leave(visitor)
    held[0].fulfill(json={"move": "A1", "position": "classic:O../.X./...:X"})
    visitor.page.wait_for_timeout(500)  # longer than the computer's pause
    visitor.expect_position("classic")
    expect(visitor.page.locator("#loader")).to_be_hidden()


def test_the_game_outlives_the_server(visitor):
    visitor.expected_errors = ["net::ERR_"]
    with serving() as (visitor.url, _):
        visitor.open()
        visitor.new_game()
        visitor.play("B2")
    visitor.cell("A1").click()
    expect(visitor.cell("A1")).to_have_accessible_name("A1, O, last move")
    expect(visitor.headline).to_have_text("Waiting…")
    expect(visitor.page.locator("#connection")).to_contain_text("not answering")
    with serving("--port", str(urlsplit(visitor.url).port)):
        visitor.expect_position("classic", "B2 A1")
        expect(visitor.page.locator("#connection")).to_be_empty()


def test_a_busy_server_is_asked_again(visitor):
    visitor.expected_errors = ["503"]
    busy = {"status": 503, "headers": {"Retry-After": "1"}, "json": {"detail": "busy"}}
    visitor.page.route("**/api/move", lambda request: request.fulfill(**busy), times=1)
    visitor.open()
    visitor.play("B2")
    expect(visitor.moves).to_have_count(2)


def test_a_failed_request_is_tried_again(visitor):
    visitor.expected_errors = ["500"]
    visitor.page.route("**/api/move", lambda request: request.fulfill(status=500), times=1)
    visitor.open()
    visitor.play("B2")
    expect(visitor.page.locator("#connection")).to_contain_text("failed to answer")
    expect(visitor.moves).to_have_count(2)
    expect(visitor.page.locator("#loader")).to_be_hidden()
    expect(visitor.page.locator("#connection")).to_be_empty()


def test_a_refused_request_stops_the_spinner(visitor):
    visitor.expected_errors = ["422"]
    refusal = {"status": 422, "json": {"detail": "no such player"}}
    visitor.page.route("**/api/move", lambda request: request.fulfill(**refusal))
    visitor.open()
    visitor.play("B2")
    expect(visitor.alert).to_have_text("No such player")
    expect(visitor.page.locator("#loader")).to_be_hidden()


def test_the_old_board_does_not_pass_for_a_game_that_has_not_come(visitor):
    visitor.expected_errors = ["net::ERR_"]
    notice = visitor.page.locator("#connection")
    visitor.open()
    visitor.page.route("**/api/**", lambda request: request.abort())
    visitor.press("Qubic")
    expect(notice).to_contain_text("not answering")
    expect(visitor.board).to_be_hidden()
    expect(visitor.button("Qubic")).to_have_attribute("aria-pressed", "true")
    expect(visitor.headline).to_have_text("Loading…")

    visitor.go("Results")  # It asks for nothing, so no answer would ever clear the notice.
    expect(notice).to_be_empty()
    visitor.go("Play")
    expect(notice).to_contain_text("not answering")
    visitor.page.unroute("**/api/**")
    visitor.expect_position("qubic")
    expect(visitor.board).to_be_visible()
    expect(notice).to_be_empty()


def test_pause_counts_while_a_move_is_being_fetched(visitor):
    visitor.open()
    visitor.new_game("qubic", "watch")
    visitor.hold_requests("position")
    expect(visitor.board).to_have_attribute("aria-busy", "true")
    visitor.press("Pause")
    visitor.expected_errors = ["net::ERR_"]
    visitor.page.unroute("**/api/position")
    visitor.page.reload()
    expect(visitor.headline).to_have_text("Paused")
