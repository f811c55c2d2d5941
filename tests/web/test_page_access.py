"""Themes, sound, the 404 page, and use by keyboard, by touch and with a screen reader."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import solver

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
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
    type_keys(visitor, "Enter ArrowDown ArrowDown ArrowDown ArrowDown Enter")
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
    for game in solver.GAMES:
        visitor.page.locator(f'[data-game="{game}"]').tap()
        last = visitor.position().legal_moves[-1]
        box = visitor.cell(last).bounding_box()
        assert min(box["width"], box["height"]) >= 24
        assert visitor.page.evaluate("document.documentElement.scrollWidth") == 360
        visitor.cell(last).tap()
        expect(visitor.moves.first).to_have_text(f"1. {last}")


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
    visitor.press("New game")
    assert serious_findings(page) == []
    visitor.press("Cancel")
    visitor.new_game("cube")
    visitor.play("2B2 1A3 1A1 2C1 3C3 3C3")
    expect(page.locator("#review-progress")).to_contain_text("blunder")
    assert serious_findings(page) == []
    visitor.go("Results")
    assert serious_findings(page) == []
    for link in ["XX./OO./...", "ultimate&moves=5-5"]:
        visitor.open(f"#analyse?position={link}")
        visitor.expect_position(*link.split("&moves="))
        expect(visitor.board.locator(".value").first).to_be_visible()
        assert serious_findings(page) == []
