"""What the board draws, beyond marks."""

from playwright.sync_api import expect


def test_a_misere_line_is_drawn_and_labelled_as_the_loss_that_it_is(visitor):
    visitor.open("#analyse?position=classic-misere&moves=B2+A2+A1+C1+C3")
    expect(visitor.cell("A1")).to_have_accessible_name("A1, X, losing line")
    expect(visitor.board.locator(".losing")).to_have_count(3)
    expect(visitor.board.locator(".strikes .lost")).to_have_count(1)
    expect(visitor.board.locator(".winning, .won")).to_have_count(0)


def test_boards_show_their_numbers_in_the_editor(visitor):
    numbers = visitor.board.locator(".number:visible")
    visitor.open("#edit?position=ultimate")
    expect(numbers).to_have_text(list("123456789"))
    visitor.go("Play")
    expect(numbers).to_have_count(0)
