"""What can be seen and reached on a small screen."""

import pytest
from playwright.sync_api import expect
from web.visitor import phone

pytestmark = pytest.mark.parametrize("visitor", [phone(360, 640)], indirect=True, ids=["phone"])

IS_ON_TOP = """element => {
    element.style.pointerEvents = "auto";
    const { x, y, width, height } = element.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) === element;
}"""
OVERFLOW = """() => Math.max(...[document.documentElement, ...document.querySelectorAll("dialog")]
    .map(part => part.scrollWidth - part.clientWidth))"""


def test_a_notice_covers_no_navigation_and_is_in_front_of_a_dialog(visitor):
    visitor.open()
    visitor.new_game()
    visitor.play("B2 B2")
    expect(visitor.alert).to_be_in_viewport(ratio=1)
    tabs = visitor.page.locator("#games").bounding_box()
    assert visitor.alert.bounding_box()["y"] > tabs["y"] + tabs["height"]
    visitor.enter("New game")
    expect(visitor.page.get_by_role("dialog").get_by_role("alert")).to_be_visible()
    assert visitor.alert.evaluate(IS_ON_TOP)
    visitor.enter("Cancel")
    visitor.play("B2")
    expect(visitor.alert).to_be_in_viewport(ratio=1)


def test_start_is_above_the_fold(visitor):
    visitor.open()
    visitor.enter("New game")
    for opponent in ["level1", "skill", "watch"]:
        visitor.page.locator(f'[name="opponent"][value="{opponent}"]').check()
        expect(visitor.button("Start")).to_be_in_viewport(ratio=1)
        assert visitor.button("Start").evaluate(IS_ON_TOP)


def test_text_of_twice_the_size_makes_nothing_wider(visitor):
    def expect_fit(*dialogs):
        assert visitor.width() == 360
        for name in dialogs:
            visitor.enter(name)
            assert visitor.page.evaluate(OVERFLOW) == 0, name
            visitor.page.keyboard.press("Escape")

    visitor.open()
    visitor.page.evaluate("document.documentElement.style.fontSize = '200%'")
    visitor.new_game()
    visitor.play("B2 A2 A1 C1 C3")
    expect(visitor.page.locator("#blunders button")).to_have_count(1)
    expect_fit("New game", "Share", "Any size")
    visitor.go("Results")
    expect_fit()
    for game in ["qubic", "8x8k5", "ultimate"]:
        visitor.open(f"#analyse?position={game}")
        expect(visitor.page.locator("#best-line button").first).to_be_visible()
        expect_fit()
    expect_fit("Paste or import")
    visitor.enter("Edit")
    expect(visitor.headline).to_have_text("Editing")
    expect_fit()


def test_the_choices_for_a_paste_are_in_sight(visitor):
    visitor.expected_errors = ["422"]
    visitor.open("#analyse")
    visitor.paste("5-5 5-1")
    assert visitor.button("Read it as Ultimate open").evaluate(IS_ON_TOP)
