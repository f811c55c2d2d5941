"""No single slip destroys a game or a line, and no control moves under the pointer."""

import time

import pytest
from playwright.sync_api import expect
from web.visitor import centre, phone

X_WINS = "B2 A2 A1 C1 C3"
BLOCK_STORAGE = """
    Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("blocked", "SecurityError"); },
    });
"""
MISS_OTHER_TABS = "addEventListener('storage', (event) => event.stopImmediatePropagation());"


def test_next_twice_against_the_computer(visitor):
    visitor.open()
    visitor.play("B2")
    expect(visitor.moves).to_have_count(2)
    played = visitor.position()
    visitor.press("Go to the start")
    visitor.settle()
    place = centre(visitor.button("Next move"))
    for _ in range(2):
        visitor.page.mouse.click(*place)
        visitor.settle()
        assert centre(visitor.button("Next move")) == place
    visitor.expect_position(played)
    expect(visitor.moves).to_have_count(2)


@pytest.mark.parametrize("visitor", [{}, phone(320, 568)], indirect=True, ids=["desk", "phone"])
@pytest.mark.parametrize("view", ["Play", "Analyse"])
def test_controls_stay_put_through_a_game(visitor, view):
    places = """() => [...document.querySelectorAll("#board, .side .actions *, .steps *, #step")]
        .filter((control) => control.checkVisibility())
        .map((control) => control.getBoundingClientRect())
        .map(({ x, y, width }) => [x, y + scrollY, width].map(Math.round))"""
    visitor.open()
    visitor.new_game("floors")
    visitor.go(view)
    visitor.settle()
    before = visitor.page.evaluate(places)
    for move in ["1B2", "1A1", "2B2", "2C3", "3B2"]:
        visitor.play(move)
        assert visitor.page.evaluate(places) == before
    visitor.press("Previous move")
    visitor.settle()
    visitor.play("3A1")
    assert visitor.page.evaluate(places) == before


@pytest.mark.parametrize("visitor", [phone()], indirect=True, ids=["phone"])
def test_a_double_tap_does_not_reach_into_a_dialog_or_through_it(visitor):
    def double_tap(x, y):
        # Stamped, so that a busy machine cannot make two single taps of it.
        now = time.time()
        for index, kind in enumerate(["touchStart", "touchEnd"] * 2):
            points = [{"x": x, "y": y}] if kind == "touchStart" else []
            touch = {"type": kind, "touchPoints": points, "timestamp": now + index / 100}
            devtools.send("Input.dispatchTouchEvent", touch)

    page = visitor.page
    devtools = page.context.new_cdp_session(page)
    visitor.open()
    visitor.new_game()
    visitor.play("B2 A1")
    place = centre(visitor.button("New game"))
    # Wherever the layout puts Start, the test must find it under the second tap.
    page.evaluate(
        """([x, y]) => Object.assign(document.querySelector("#setup .primary").style,
            { position: "fixed", left: `${x - 20}px`, top: `${y - 20}px` })""",
        place,
    )
    double_tap(*place)
    expect(page.locator("#setup")).to_be_visible()
    visitor.expect_position("classic", "B2 A1")

    place = centre(visitor.cell("C3"))
    page.evaluate(
        """([x, y]) => Object.assign(document.querySelector("#setup [data-close]").style,
            { position: "fixed", left: `${x - 20}px`, top: `${y - 20}px`, zIndex: 1 })""",
        place,
    )
    double_tap(*place)
    expect(page.locator("#setup")).to_be_hidden()
    visitor.expect_position("classic", "B2 A1")


def test_a_long_list_of_moves_does_not_scroll_under_the_pointer(visitor):
    moves = "1-4 4-1 1-5 5-1 1-6 6-2 2-4 4-2 2-5 5-2 2-6 6-3 3-7 7-3 3-8 8-3 3-9"
    visitor.open(f"#analyse?position=ultimate&moves={moves.replace(' ', '+')}")
    expect(visitor.moves.last).to_be_in_viewport()
    place = centre(visitor.moves.nth(8))
    visitor.page.mouse.click(*place)
    visitor.expect_position("ultimate", " ".join(moves.split()[:9]))
    assert centre(visitor.moves.nth(8)) == place


def test_moves_that_were_undone_can_be_brought_back(visitor):
    visitor.open()
    visitor.new_game()
    visitor.play("B2 A2 A1 C1")
    visitor.moves.nth(1).click()
    visitor.settle()
    visitor.press("Undo")
    visitor.expect_position("classic", "B2")
    visitor.play("C3")
    visitor.page.reload()
    expect(visitor.lines).to_have_text(["1. B2 A2 A1 C1", "1… C3"])
    place = centre(visitor.lines.first)
    visitor.page.mouse.click(*place)
    visitor.expect_position("classic", "B2 A2")
    assert centre(visitor.lines.first) == place
    visitor.press("Go to the last move")
    visitor.expect_position("classic", "B2 A2 A1 C1")


@pytest.mark.parametrize("is_told", [True, False], ids=["awake", "frozen"])
def test_an_older_tab_does_not_overwrite_the_game(visitor, is_told):
    if not is_told:
        visitor.page.add_init_script(MISS_OTHER_TABS)
    visitor.open()
    visitor.new_game()
    visitor.play("B2 A2")
    newer = visitor.second_tab()
    newer.play("A1 C1")
    expect(visitor.moves).to_have_count(4 if is_told else 2)
    visitor.press("Previous move")
    expect(visitor.moves).to_have_count(4)
    newer.page.reload()
    expect(newer.moves).to_have_count(4)


def test_a_move_in_a_shared_line_makes_a_variation(visitor):
    visitor.open("#analyse?position=classic&moves=B2+A2+A1+C1&ply=2")
    visitor.play("C3")
    expect(visitor.lines).to_have_text(["1. B2 A2 A1 C1", "2. C3"])
    visitor.page.reload()
    visitor.expect_position("classic", "B2 A2 C3")
    visitor.press("Previous move")
    visitor.settle()
    visitor.play("A1")
    expect(visitor.moves).to_have_count(4)
    expect(visitor.lines).to_have_text(["1. B2 A2 A1 C1", "2. C3"])


def test_a_link_cut_short_shows_what_can_be_read(visitor):
    visitor.expected_errors = ["422"]
    link = "#analyse?position=ultimate&moves=5-5+5-1+1-"
    visitor.open(link)
    visitor.expect_position("ultimate", "5-5 5-1")
    expect(visitor.alert).to_contain_text("cut short at move 3")
    expect(visitor.alert).to_contain_text("1-")
    assert visitor.page.url.endswith(link)
    visitor.play("1-2")
    expect(visitor.alert).to_be_empty()
    assert "moves=5-5+5-1+1-2&" in visitor.page.url


def test_a_link_cut_in_a_line_or_a_tag_or_with_a_false_result_says_so(visitor):
    visitor.expected_errors = ["422"]
    visitor.open("#analyse?position=classic&moves=B2+A2&tag.X=Ada&tag.Result=1-0&ply=1")
    visitor.play("C3 A1")
    link = visitor.page.url.removeprefix(visitor.url)
    old = "#analyse?position=classic&moves=B2+A2+A1+C1+C3&"
    for address, notice in [
        (link[: link.rindex("+A1")], "cut short, so"),
        (f"{old}line=B2+A2+A1+C1+C3&line=B2+C", "cut short at move 2"),
        (link[: link.index("Ada") + 2], "cut short, so"),
        (f"{old}tag.Result=0-1", "the result is 0-1, but the moves give 1-0"),
        (f"{old}line=B2+A1", "cut short, so"),
        (f"{old}tag.Result=banana", "not “banana”"),
    ]:
        visitor.open(address)
        expect(visitor.alert).to_contain_text(notice)
    visitor.open(link)
    visitor.expect_position("classic", "B2 C3 A1")
    expect(visitor.alert).to_be_empty()


def test_a_link_cut_in_its_position_keeps_its_game_and_address(visitor):
    visitor.expected_errors = ["422"]
    link = "#analyse?position=qubic:X......"
    visitor.open(link)
    visitor.expect_position("qubic")
    expect(visitor.alert).to_contain_text("This link cannot be read")
    assert visitor.page.url.endswith(link)


def test_with_storage_blocked_the_warning_stays_and_so_does_the_game(visitor):
    visitor.page.add_init_script(BLOCK_STORAGE)
    visitor.open()
    visitor.new_game()
    visitor.play("B2")
    visitor.go("Results")
    visitor.go("Play")
    visitor.expect_position("classic", "B2")
    expect(visitor.page.locator("#warning")).to_contain_text("refuses to store")
    expect(visitor.page.locator("#warning")).to_be_in_viewport()


def test_a_game_counts_once_and_its_row_can_be_removed(visitor):
    rows = visitor.page.locator("#result-rows tr")
    visitor.open()
    visitor.new_game()
    visitor.play(X_WINS)
    visitor.press("Undo")
    visitor.settle()
    visitor.play("C3")
    visitor.press("Play again")
    visitor.settle()
    visitor.play("A1 B1 A2 B2 C3 B3")
    visitor.go("Results")
    expect(rows).to_contain_text(["O won", "X won"])
    expect(rows).to_have_count(2)

    place = centre(visitor.button("Remove").first)
    visitor.page.mouse.dblclick(*place)  # The second click restores the row, and spares the next.
    visitor.page.reload()
    expect(rows).to_have_count(2)
    visitor.page.mouse.click(*place)
    visitor.go("Play")
    visitor.settle()
    visitor.go("Results")
    expect(rows).to_have_count(1)
    expect(rows).to_contain_text("X won")
