"""The position editor."""

from playwright.sync_api import expect

import solver


def test_a_position_is_set_up_and_a_refusal_is_explained(visitor):
    visitor.expected_errors = ["422"]
    page, verdict = visitor.page, visitor.page.locator("#edit-verdict")
    visitor.open("#analyse?position=classic&moves=B2")
    visitor.press("Edit")
    expect(verdict).to_have_text("This position can be analysed.")
    visitor.play("A1 A3")
    expect(verdict).to_contain_text("X has 3 marks more than O")
    expect(visitor.button("Analyse this")).to_be_disabled()
    page.reload()
    expect(visitor.board).to_have_attribute("data-position", "classic:X.X/.X./...:O")

    visitor.play("A3")
    page.get_by_label("O", exact=True).check()
    visitor.play("C3 B1")
    page.get_by_label("Nothing").check()
    visitor.play("B1")
    page.get_by_label("O", exact=True).check()
    visitor.play("C1")
    expect(page.get_by_label("X to move")).to_be_checked()
    page.get_by_label("O to move").check()
    visitor.press("Clear")
    visitor.expect_position("classic")
    visitor.press("Undo")
    visitor.press("Analyse this")
    expect(page.locator("#verdict")).to_contain_text("Proven")
    visitor.expect_position("classic:X../.X./O.O:O")


def test_ultimate_has_a_board_to_choose(visitor):
    visitor.expected_errors = ["422"]
    visitor.open("#edit?position=ultimate")
    visitor.play("5-3")
    visitor.page.get_by_label("Board to play in").select_option("3")
    expect(visitor.board.locator(".lit")).to_have_attribute("aria-label", "Board 3")
    visitor.press("Analyse this")
    expect(visitor.hint).to_have_text("O must play in board 3 (top right).")
    visitor.expect_position("ultimate", "5-3")


def test_each_game_is_edited_in_its_canonical_string(visitor):
    visitor.open("#edit")
    for game in solver.GAMES:
        last = solver.Position(game).legal_moves[-1]
        visitor.page.locator(f'[data-game="{game}"]').click()
        visitor.expect_position(game)
        visitor.play(str(last))
        if solver.Position(game).boards:
            visitor.page.get_by_label("Board to play in").select_option("9")
        visitor.expect_position(game, str(last))
        expect(visitor.button("Analyse this")).to_be_enabled()


def test_the_string_can_be_typed(visitor):
    field = visitor.page.get_by_label("Canonical string")
    visitor.open("#edit?position=classic")
    field.fill("classic:XXX/OO./...:O")
    field.press("Enter")
    expect(visitor.page.locator("#edit-verdict")).to_contain_text("X has won")
    field.fill("classic:XXX/OO:O")
    field.press("Enter")
    expect(visitor.alert).to_contain_text("not a canonical string")
    visitor.expect_position("classic:XXX/OO./...:O")
