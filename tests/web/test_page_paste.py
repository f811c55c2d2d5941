"""Pasted text that can be read in several ways, or is very long."""

import pytest
from playwright.sync_api import expect

import solver

RECORD = '[Game "classic"]\n[Event "A long match"]\n\n1. B2 A2 2. A1 C1 3. C3 1-0\n\n'


def refusal_of(visitor, text):
    visitor.expected_errors = ["422"]
    visitor.paste(text)
    error = visitor.page.locator("#paste-error")
    expect(error).not_to_be_empty()
    assert "--" not in error.text_content() and "say what is meant" not in error.text_content()
    return error.text_content()


def test_the_game_the_notation_and_the_order_are_offered(visitor):
    visitor.open("#analyse?position=classic")
    assert refusal_of(visitor, "5-5 5-1") == "5-5 cannot be played in Classic, the open game"
    visitor.enter("Read it as Ultimate")
    visitor.expect_position("ultimate", "5-5 5-1")

    for text, choice, moves in [
        ("14, 47", "Count from 1", "1-4 4-7"),
        ("14, 47", "Cell numbers from 0", "2-6 6-3"),
        ("3 5", "Rows and columns from 0", "5-3"),
        ('[Game "ultimate"] 1. 14 47', "Cell numbers from 0", "2-6 6-3"),
    ]:
        refusal_of(visitor, text)
        visitor.enter(choice)
        visitor.expect_position("ultimate", moves)

    position = solver.Position("ultimate").play("5-3", "3-7", "7-2", "2-6", "6-8")
    rows = [
        position.cells[i // 27 * 27 + i // 3 % 3 * 9 + i // 9 % 3 * 3 + i % 3] for i in range(81)
    ]
    assert "Ultimate’s board" in refusal_of(visitor, "".join(rows))  # noqa: RUF001
    expect(visitor.page.locator("#paste-board")).to_be_focused()
    visitor.page.locator("#paste-board").select_option(label="8")
    visitor.enter("Analyse")
    visitor.enter("Read it row by row")
    visitor.expect_position(position)


@pytest.mark.needs_server("only Python reads other signs")
def test_the_signs_are_asked_for(visitor):
    visitor.open("#analyse")
    refusal_of(visitor, "A...B...A")
    visitor.page.get_by_label("For X", exact=True).fill("A")
    visitor.page.get_by_label("For O").fill("B")
    visitor.enter("Analyse")
    visitor.expect_position("classic", "A1 B2 C3")


def paste_from_clipboard(visitor, text):
    visitor.page.evaluate(
        """text => void (document.oncopy = event => {
            event.clipboardData.setData("text/plain", text);
            event.preventDefault();
        })""",
        text,
    )
    visitor.page.locator("#paste-text").press("Control+c")
    visitor.page.keyboard.press("Control+v")


def test_a_long_text_stays_out_of_the_field_and_a_longer_one_is_refused(visitor):
    page, field = visitor.page, visitor.page.locator("#paste-text")
    visitor.open("#analyse")
    visitor.enter("Paste or import")
    paste_from_clipboard(visitor, "X" * 3_000_000)
    expect(page.locator("#paste-error")).to_have_text("The text is over 2 MiB")
    paste_from_clipboard(visitor, "." * 70_000)
    visitor.enter("Analyse")
    expect(page.locator("#paste-error")).to_have_text("Only game records can be over 64 KiB long")
    paste_from_clipboard(visitor, f"{{{'long ' * 800}}}\n{RECORD}" * 500)
    expect(page.locator("#paste-record option")).to_have_count(500)
    expect(field).to_have_value("")
    expect(field).to_have_attribute(
        "placeholder", "1989 KiB of text is loaded. Typing replaces it."
    )
    visitor.enter("Analyse")
    visitor.expect_position("classic", "B2 A2 A1 C1 C3")
