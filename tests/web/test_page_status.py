"""What the page says about a game is so."""

import random

import httpx
import pytest
from playwright.sync_api import expect

import solver


def random_draw(game, is_wanted=lambda position: True):
    choices = random.Random(1)
    while True:
        position = solver.Position(game)
        while not position.outcome:
            position = position.play(choices.choice(position.legal_moves))
        if position.outcome == "draw" and is_wanted(position):
            return position


def test_an_objection_goes_with_the_turn_that_it_was_about(visitor):
    visitor.open()
    visitor.play("B2")
    expect(visitor.moves).to_have_count(2)
    visitor.moves.first.click()
    visitor.settle()
    visitor.play("B2")
    expect(visitor.alert).to_contain_text("computer’s turn")  # noqa: RUF001
    visitor.press("Play on from here")
    expect(visitor.headline).to_have_text("Your turn")
    assert visitor.alert.text_content() == ""


def test_an_earlier_move_is_not_called_your_turn(visitor):
    visitor.open()
    visitor.play("B2")
    expect(visitor.moves).to_have_count(2)
    visitor.press("Go to the start")
    expect(visitor.headline).to_have_text("The start")
    visitor.press("Next move")
    expect(visitor.headline).to_have_text("After 1. B2")


def test_a_paused_game_stays_paused_after_a_reload(visitor):
    visitor.open()
    visitor.new_game("qubic", "watch")
    visitor.press("Pause")
    expect(visitor.headline).to_have_text("Paused")
    visitor.page.reload()
    visitor.settle()
    assert visitor.headline.text_content() == "Paused"
    expect(visitor.button("Play on from here")).to_be_enabled()


def test_floors_marks_a_line_that_has_not_won_yet(visitor):
    visitor.open("#analyse?position=floors&moves=1A1+2A1+1A2+2B3+1A3")
    expect(visitor.board.locator(".strikes .made")).to_have_count(1)
    expect(visitor.board.locator(".strikes .won")).to_have_count(0)
    expect(visitor.cell("1A2")).to_have_accessible_name("1A2, X, finished line")


def test_a_draw_is_explained(visitor):
    early = random_draw("floors", lambda position: "." in position.cells)
    visitor.open(f"#analyse?position={early}")
    expect(visitor.hint).to_contain_text("Neither player has two floors left")
    drawn = random_draw("ultimate")
    visitor.open(f"#analyse?position={drawn}")
    won = f"Boards won: X {drawn.boards.count('X')}, O {drawn.boards.count('O')}."
    expect(visitor.hint).to_have_text(
        f"No move is left, and nobody has three boards in a line. {won}"
    )
    level = random_draw("ultimate-count")
    visitor.open(f"#analyse?position={level}")
    expect(visitor.hint).to_contain_text(f"each has won {level.boards.count('X')} of the boards")


def test_a_game_from_results_remembers_who_played(visitor):
    visitor.open()
    visitor.new_game(opponent="level5", first="O")
    while not (position := visitor.position()).outcome:
        if position.to_move == "X":
            visitor.cell(position.legal_moves[0]).click()
        visitor.page.locator(f'#board:not([data-position="{position}"])').wait_for()
    visitor.go("Results")
    visitor.page.get_by_role("link", name="Classic").click()
    expect(visitor.page.locator(".seat")).to_have_text(["Human", "Level 5"])
    visitor.page.reload()
    expect(visitor.page.locator(".seat")).to_have_text(["Human", "Level 5"])


def test_misere_gives_the_reason_for_its_result(visitor):
    visitor.open("#analyse?position=classic-misere&moves=A1+B1+A2+B2+A3")
    expect(visitor.headline).to_have_text("O wins")
    expect(visitor.hint).to_have_text("X made a line, and so loses.")


def test_a_double_click_does_not_undo_pause(visitor):
    visitor.open()
    visitor.new_game("qubic", "watch")
    visitor.button("Pause").dblclick(delay=50)
    visitor.settle()
    assert visitor.headline.text_content() == "Paused"
    visitor.press("Play on from here")
    expect(visitor.button("Pause")).to_be_enabled()


@pytest.mark.needs_server("the test cuts the server's time short")
def test_a_review_admits_the_moves_that_it_could_not_judge(visitor):
    def hurry(route):
        question = route.request.post_data_json | {"time": 0, "book": False}
        route.fulfill(json=httpx.post(route.request.url, json=question, trust_env=False).json())

    visitor.page.route("**/api/review", hurry)
    visitor.open("#analyse?position=qubic&moves=1A1+2A2+1A2+3B1+1A3+4C2+1A4")
    expect(visitor.page.locator("#unjudged")).to_contain_text("of 7 moves could not be judged")
    expect(visitor.page.locator("#review")).not_to_contain_text("no blunders")
    visitor.page.unroute("**/api/review")
    visitor.open("#analyse?position=classic&moves=B2+A1+A3+C1+B1+B3+A2+C2+C3")
    expect(visitor.page.locator("#review-progress")).to_have_text("no blunders")
    expect(visitor.page.locator("#unjudged")).to_be_empty()
