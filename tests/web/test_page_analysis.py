"""The analysis board, links, and the review."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

MARKUP = '<img src=x onerror="console.error(1)">'


def test_each_move_shows_its_proven_value_and_distance(visitor):
    visitor.open("#analyse?position=classic:XX./OO./...:X")
    expect(visitor.board.locator(".proven")).to_have_text(["W1", "D", "L2", "L2", "L2"])
    expect(visitor.cell("A3")).to_have_accessible_name("A3, empty, proven win in 1 ply, best move")
    expect(visitor.page.locator("#verdict")).to_have_text("X wins in 1 ply Proven")


def test_estimates_deepen_and_do_not_look_like_proofs(visitor):
    visitor.open("#analyse?position=ultimate&moves=5-5+5-1+1-9+9-3+3-7+7-2")
    effort = visitor.page.locator("#effort")
    expect(effort).to_contain_text("depth")
    expect(effort).not_to_have_text(effort.text_content())
    estimates = visitor.board.locator(".estimate")
    expect(estimates).to_have_text([re.compile(r"^[+−]\.\d\d$")] * 9)
    expect(estimates.first).to_have_css("border-top-style", "dashed")
    expect(visitor.board.locator(".proven")).to_have_count(0)
    expect(visitor.page.locator("#verdict")).to_contain_text("Estimate")


def test_each_moves_line_can_be_followed(visitor):
    visitor.open("#analyse?position=classic:XX./OO./...:X")
    visitor.page.get_by_text("The line of every move").click()
    line = visitor.page.get_by_label("C1: proven loss in 2 plies").get_by_role("button")
    expect(line).to_have_text(["C1", "B3"])
    line.last.click()
    visitor.expect_position("XX./OO./...", "C1 B3")


def test_stepping_along_the_best_line(visitor):
    visitor.open("#analyse?position=classic:XO./.../...:X")
    line = visitor.page.locator("#best-line button")
    expect(line).to_have_count(5)
    best = line.first.text_content()
    visitor.press("Step along the best line")
    visitor.expect_position("XO./.../...", best)
    expect(line).to_have_count(4)
    line.last.click()
    expect(visitor.headline).to_have_text("X wins")


@pytest.mark.needs_server("only Python reads pictures")
def test_a_pasted_picture_can_be_shared(visitor):
    visitor.open("#analyse")
    visitor.paste(" X |   |   \n-----------\n   | O |   \n-----------\n   |   | X ")
    visitor.expect_position("X../.O./..X")
    visitor.play("A2 C2")
    visitor.press("Previous move")
    visitor.settle()
    visitor.press("Share")
    link = visitor.page.get_by_label("Link, with the moves").input_value()
    visitor.page.goto("about:blank")
    visitor.page.goto(link)
    visitor.expect_position("X../.O./..X", "A2")
    expect(visitor.moves).to_have_count(2)


def test_analysis_leaves_the_game_in_progress_alone(visitor):
    visitor.open()
    visitor.new_game(first="O")
    visitor.play("B2")
    visitor.go("Analyse")
    visitor.settle()
    visitor.play("A1")
    visitor.expect_position("X../.O./...:O")
    visitor.go("Play")
    visitor.expect_position(".../.O./...")


def test_text_from_a_link_or_a_paste_stays_text(visitor):
    visitor.expected_errors = ["422"]
    visitor.open(f"#analyse?position=classic&moves={quote('<i>A1</i>')}")
    expect(visitor.alert).to_contain_text("<i>A1</i>")
    visitor.open(f"#analyse?position={quote(MARKUP)}")
    expect(visitor.alert).not_to_contain_text("<i>A1</i>")
    expect(visitor.alert).to_contain_text("This link cannot be read")
    visitor.paste(MARKUP)
    expect(visitor.page.locator("#paste-error")).not_to_be_empty()
    expect(visitor.page.locator("#paste-text")).to_have_value(MARKUP)
    expect(visitor.page.locator("main img, main i, dialog img")).to_have_count(0)


def test_the_review_marks_blunders(visitor):
    visitor.open("#analyse?position=classic&moves=A1+a2+A3+B2+C1+C2")
    blunders = visitor.page.locator("#blunders button")
    expect(blunders).to_contain_text(
        [
            "1… A2?? by O turned a proven draw into a loss. B2 was better.",
            "2. A3?? by X turned a proven win into a draw.",
            "3. C1?? by X turned a proven draw into a loss. C2 was better.",
        ]
    )
    expect(visitor.page.locator("#graph .blunder")).to_have_count(3)
    expect(visitor.moves.nth(1)).to_have_text("1… A2??")
    blunders.first.click()
    visitor.expect_position("classic", "A1")
