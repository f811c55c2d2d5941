"""The position editor."""

from playwright.sync_api import expect
from web.visitor import TABBED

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


def test_the_marks_decide_the_board_to_play_in(visitor):
    visitor.expected_errors = ["422"]
    verdict = visitor.page.locator("#edit-verdict")
    visitor.open("#edit?position=ultimate")
    visitor.play("5-5")
    visitor.page.get_by_label("O", exact=True).check()
    visitor.play("5-1")
    expect(verdict).to_contain_text("The marks send X to board 1.")
    expect(visitor.board.locator(".lit")).to_have_attribute("aria-label", "Board 1")
    visitor.page.get_by_label("Board to play in").select_option("-")
    expect(verdict).to_contain_text("to board 1. It can still be analysed as you have set it.")
    visitor.press("Undo")
    visitor.press("Analyse this")
    expect(visitor.hint).to_have_text("X must play in board 1 (top left).")
    visitor.expect_position("ultimate", "5-5 5-1")


def test_the_board_is_asked_for_where_the_marks_leave_it_open(visitor):
    visitor.expected_errors = ["422"]
    verdict = visitor.page.locator("#edit-verdict")
    ring = solver.Position("ultimate").play("1-2", "2-3", "3-4", "4-1")  # or 3-4 4-1 1-2 2-3
    for cells, words in [
        (str(ring)[:-2], "The marks send X to board 1 or board 3."),
        (f"ultimate:XO.......{'/.........' * 7}/OX.......:X", "No game reaches these marks."),
    ]:
        visitor.open(f"#edit?position={cells}")
        expect(verdict).to_have_text(f"Choose the board to play in. {words}")
        expect(visitor.button("Analyse this")).to_be_disabled()
        visitor.page.get_by_label("Board to play in").select_option("3")
        visitor.press("Analyse this")
        expect(visitor.hint).to_contain_text("X must play in board 3")


def test_won_boards_are_shown_and_give_a_free_move(visitor):
    visitor.expected_errors = ["422"]
    won = solver.Position("ultimate").play("1-4", "4-1", "1-5", "5-1", "1-6", "6-1")
    visitor.open(f"#edit?position={str(won)[:-2]}")
    expect(visitor.page.locator("#edit-verdict")).to_contain_text("send X to any open board")
    visitor.play("9-1 9-2")  # Too many marks: the solver draws nothing now.
    expect(visitor.page.get_by_role("group", name="Board 1, won by X")).to_be_visible()
    visitor.play("1-5")
    expect(visitor.page.get_by_role("group", name="won by X")).to_have_count(0)


def test_each_game_is_edited_in_its_canonical_string(visitor):
    visitor.open("#edit")
    for game in TABBED:
        last = solver.Position(game).legal_moves[-1]
        visitor.page.locator(f'[data-game="{game}"]').click()
        visitor.expect_position(game)
        visitor.play(str(last))
        visitor.expect_position(game, str(last))
        expect(visitor.button("Analyse this")).to_be_enabled()


def test_typed_text_is_used_or_refused_aloud(visitor):
    visitor.expected_errors = ["422"]
    field = visitor.page.get_by_label("Position as text")
    complaint = visitor.page.locator("#edit-text-error")
    visitor.open("#edit?position=classic")
    field.fill("classic:XXX/OO./...:O")
    field.press("Enter")
    expect(visitor.page.locator("#edit-verdict")).to_contain_text("X has won")

    field.fill("classic:XXX/OO:O")
    visitor.press("Analyse this")
    expect(complaint).to_contain_text("“classic:XXX/OO:O” was not used")
    expect(field).to_have_value("classic:XXX/OO:O")
    expect(visitor.headline).to_have_text("Editing")
    visitor.play("A1")
    expect(complaint).to_contain_text("was not used")

    field.fill("cube")
    field.press("Enter")
    visitor.expect_position("cube")
    field.fill("classic x...o....")
    field.press("Enter")
    visitor.expect_position("classic", "A1 B2")
    field.fill("x___o___x")
    visitor.press("Analyse this")
    expect(visitor.page.locator("#verdict")).to_contain_text("Proven")
    visitor.expect_position("classic", "A1 B2 C3")
