"""Themes, sound, the 404 page, and use by keyboard, by touch and with a screen reader."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from web.visitor import TABBED, phone

PHONE = phone()
LAPTOP = {"viewport": {"width": 1366, "height": 650}}
MONITOR = {"viewport": {"width": 2560, "height": 1440}}
COUNT_TONES = """
    window.tones = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { window.tones++; start.call(this, when); };
"""


def test_the_theme_follows_the_system_until_it_is_toggled(visitor):
    root = visitor.page.locator("html")
    visitor.open()
    expect(root).to_have_css("background-color", "rgb(238, 240, 255)")
    visitor.page.emulate_media(color_scheme="dark")
    expect(root).to_have_css("background-color", "rgb(9, 11, 31)")
    visitor.press("Dark mode")
    visitor.page.reload()
    expect(root).to_have_css("background-color", "rgb(238, 240, 255)")


def test_moves_sound_until_muted(visitor):
    visitor.page.add_init_script(COUNT_TONES)
    visitor.open()
    visitor.new_game()
    visitor.play("B2")
    assert visitor.page.evaluate("tones") == 1
    visitor.press("Mute")
    visitor.page.reload()
    visitor.settle()
    visitor.play("A1 A1")
    assert visitor.page.evaluate("tones") == 0


@pytest.mark.needs_server("a static host has its own page for this")
def test_the_404_page_leads_back(visitor):
    visitor.expected_errors = ["404"]
    assert visitor.page.goto(f"{visitor.url}no/such/page").status == 404
    expect(visitor.page.get_by_role("heading")).to_have_text("Lost in space")
    assert serious_findings(visitor.page) == []
    visitor.page.get_by_role("link").click()
    visitor.expect_position("classic")


def tab_to(visitor, selector):
    for _ in range(40):
        visitor.page.keyboard.press("Tab")
        if visitor.page.locator(f"{selector}:focus").count():
            return
    pytest.fail(f"Tab never reaches {selector}")


def type_keys(visitor, keys):
    for key in keys.split():
        visitor.page.keyboard.press(key)
        visitor.settle()


def test_by_keyboard_alone(visitor):
    visitor.open()
    tab_to(visitor, '[data-game="ultimate"]')
    type_keys(visitor, "Enter")
    tab_to(visitor, "#new-game")
    type_keys(visitor, "Enter ArrowDown ArrowDown ArrowDown ArrowDown ArrowDown Enter")
    expect(visitor.page.locator("#turn")).to_contain_text("Player O")
    tab_to(visitor, ".cell")
    type_keys(visitor, "ArrowRight Enter ArrowRight ArrowRight ArrowDown Space")
    visitor.expect_position("ultimate", "1-2 2-4")
    expect(visitor.cell("2-4")).to_have_accessible_name("2-4, O, last move")
    tab_to(visitor, "#moves button")
    type_keys(visitor, "Enter")
    visitor.expect_position("ultimate", "1-2")
    expect(visitor.moves.first).to_be_focused()
    type_keys(visitor, "ArrowRight")
    visitor.expect_position("ultimate", "1-2 2-4")


@pytest.mark.parametrize("visitor", [PHONE], indirect=True, ids=["phone"])
def test_by_touch_at_360_pixels(visitor):
    visitor.open()
    for game in TABBED:
        visitor.page.locator(f'[data-game="{game}"]').tap()
        last = visitor.position().legal_moves[-1]
        box = visitor.cell(last).bounding_box()
        assert min(box["width"], box["height"]) >= 24
        assert visitor.page.evaluate("document.documentElement.scrollWidth") == 360
        visitor.cell(last).tap()
        expect(visitor.moves.first).to_have_text(f"1. {last}")


@pytest.mark.parametrize("visitor", [PHONE, phone(320, 568)], indirect=True, ids=["360", "320"])
def test_nothing_is_wider_than_a_phone(visitor):
    width = visitor.page.viewport_size["width"]
    visitor.open()
    for game, opponent in [("qubic", "adaptive"), ("ultimate", "watch")]:
        visitor.new_game(game, opponent, first="O")
        widest = visitor.page.wait_for_function(
            "!document.querySelector('#loader').hidden && document.documentElement.scrollWidth"
        )
        assert widest.json_value() == width
    visitor.new_game("classic-misere")
    visitor.play("B2 A2 A1 C1 C3")
    assert visitor.width() == width
    visitor.go("Results")
    assert visitor.width() == width
    for link in ["#edit?position=ultimate", f"#analyse?position=cube&tag.X={'W' * 80}"]:
        visitor.open(link)
        expect(visitor.board).to_be_visible()
        assert visitor.width() == width


@pytest.mark.parametrize(
    "visitor", [PHONE, phone(360, 640), LAPTOP], indirect=True, ids=["phone", "short", "laptop"]
)
def test_every_floor_is_above_the_fold(visitor):
    visitor.open()
    for game, last in [("qubic", "4D4"), ("cube", "3C3")]:
        visitor.page.locator(f'[data-game="{game}"]').click()
        visitor.expect_position(game)
        box = visitor.cell(last).bounding_box()
        assert box["height"] >= 24
        assert box["y"] + box["height"] <= visitor.page.viewport_size["height"]


def test_floors_have_row_and_column_labels(visitor):
    visitor.open("#edit?position=qubic")
    expect(visitor.board.locator(".axis.row")).to_have_text(list("ABCD") * 4)
    expect(visitor.board.locator(".axis.column")).to_have_text(list("1234"))
    label, cell = (
        visitor.cell("3B1").locator(".axis").bounding_box(),
        visitor.cell("3B1").bounding_box(),
    )
    assert label["x"] < cell["x"]
    assert cell["y"] < label["y"] + label["height"] / 2 < cell["y"] + cell["height"]


@pytest.mark.parametrize("visitor", [{"forced_colors": "active"}], indirect=True, ids=["forced"])
def test_forced_colours_show_cells_the_lit_board_and_choices(visitor):
    def background(element):
        return element.evaluate("element => getComputedStyle(element).backgroundColor")

    visitor.open()
    visitor.new_game("ultimate")
    visitor.play("5-3")
    expect(visitor.cell("3-1")).to_have_css("border-top-width", "1px")
    expect(visitor.board.locator(".lit")).to_have_css("outline-style", "solid")
    expect(visitor.board.locator(".pane").first).to_have_css("outline-style", "none")
    assert background(visitor.button("Ultimate")) != background(visitor.button("Qubic"))
    visitor.press("New game")
    choices = visitor.page.locator("#opponents label")
    assert background(choices.filter(has_text="second person")) != background(choices.first)


def test_focus_outlives_the_control_that_was_pressed(visitor):
    visitor.open()
    visitor.new_game("qubic", "watch")
    visitor.enter("Pause")
    expect(visitor.button("Play on from here")).to_be_focused()
    visitor.page.keyboard.press("Enter")
    expect(visitor.button("Pause")).to_be_focused()

    visitor.open("#analyse?position=classic:XO./.../...:X")
    visitor.page.locator("#best-line button").last.press("Enter")
    expect(visitor.headline).to_have_text("X wins")
    expect(visitor.page.locator("#best-line")).to_be_focused()
    visitor.enter("Edit")
    expect(visitor.page.locator("main")).to_be_focused()


def serious_findings(page):
    violations = Axe().run(page).response["violations"]
    return [
        (violation["id"], node["html"])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


@pytest.mark.parametrize(
    "visitor",
    [PHONE | {"color_scheme": "light"}, MONITOR | {"color_scheme": "dark"}],
    indirect=True,
    ids=["light phone", "dark monitor"],
)
def test_axe_finds_nothing_serious(visitor):
    page = visitor.page
    visitor.open()
    visitor.enter("New game")
    assert serious_findings(page) == []
    visitor.enter("Cancel")
    visitor.new_game("cube")
    visitor.play("2B2 1A3 1A1 2C1 3C3 3C3")
    expect(page.locator("#review-progress")).to_contain_text("blunder")
    assert serious_findings(page) == []
    visitor.go("Results")
    assert serious_findings(page) == []
    for link in ["classic:XX./OO./...:X", "ultimate&moves=5-5"]:
        visitor.open(f"#analyse?position={link}")
        visitor.expect_position(*link.split("&moves="))
        expect(visitor.board.locator(".value").first).to_be_visible()
        assert serious_findings(page) == []
    visitor.enter("Paste or import")
    assert serious_findings(page) == []
    visitor.open("#edit?position=ultimate")
    expect(page.locator("#edit-verdict")).not_to_be_empty()
    assert serious_findings(page) == []
