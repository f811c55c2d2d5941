"""Flat boards of any size, and won boards that stay playable."""

import json

import pytest
from playwright.sync_api import expect
from web.visitor import phone

import solver


def choose_size(visitor, rows, columns, line, misere=False):
    visitor.enter("Any size")
    for label, number in [("Rows", rows), ("Columns", columns), ("In a line", line)]:
        visitor.page.get_by_role("spinbutton", name=label).fill(str(number))
    visitor.page.get_by_role("checkbox", name="Misère").set_checked(misere)
    visitor.enter("Open the board")


def expect_string(visitor, position):
    expect(visitor.board).to_have_attribute("data-position", position)
    visitor.settle()


def test_a_chosen_board_keeps_the_opponent_and_is_played_and_kept(visitor):
    visitor.open()
    visitor.new_game(opponent="human")
    choose_size(visitor, 2, 5, 4, misere=True)
    expect_string(visitor, "2x5k4-misere:...../.....:X")
    expect(visitor.button("Any size")).to_have_attribute("aria-pressed", "true")
    expect(visitor.board.locator(".axis.row")).to_have_text(["A", "B"])
    expect(visitor.board.locator(".axis.column")).to_have_text(list("12345"))
    expect(visitor.page.locator(".seat")).to_have_text(["Player X", "Player O"])
    visitor.cell("A5").press("ArrowDown")
    visitor.page.keyboard.press("Enter")
    visitor.page.reload()
    expect_string(visitor, "2x5k4-misere:...../....X:O")


def test_a_size_past_the_limits_is_refused_and_classic_keeps_its_name(visitor):
    visitor.expected_errors = ["422"]
    visitor.open("#edit?position=cube")
    choose_size(visitor, 21, 9, 5)
    expect(visitor.page.locator("#size-error")).to_contain_text("A board has 1 to 20 rows")
    visitor.enter("Cancel")
    for line in (2, 6):
        choose_size(visitor, 4, 5, line)
        expect(visitor.page.locator("#size-error")).to_have_text(
            "The length of the line must be from 3 to the board's longer side"
        )
        visitor.enter("Cancel")
    choose_size(visitor, 3, 3, 3)
    visitor.expect_position("classic")
    expect(visitor.button("Classic")).to_have_attribute("aria-pressed", "true")


def test_links_records_results_and_the_editor_take_an_unlisted_game(visitor):
    result = {"game": "1x5k3", "start": "1x5k3:.....:X", "outcome": "X", "date": "2026-03-14"}
    result |= {"moves": ["A1", "A5", "A2", "A4", "A3"], "players": {"X": "human", "O": "human"}}
    visitor.store({"ttt-solver:v2:results": json.dumps([result])})
    visitor.go("Results")
    visitor.page.locator("#result-rows a").click()
    expect_string(visitor, "1x5k3:XXXOO:O")
    visitor.paste('[Game "1x12k4"] 1. A12 A1')
    expect_string(visitor, "1x12k4:O..........X:X")
    visitor.press("Edit")
    expect(visitor.headline).to_have_text("Editing")
    visitor.play("A10")
    expect_string(visitor, "1x12k4:O........X.X:O")


@pytest.mark.parametrize("visitor", [phone(320, 640)], indirect=True, ids=["phone"])
def test_every_shape_fits_a_phone(visitor):
    for name, last in [("16x4k4", "P4"), ("8x8k5", "H8"), ("6x10k5", "F10"), ("4x16k4", "D16")]:
        visitor.open(f"#analyse?position={name}")
        box = visitor.cell(last).bounding_box()
        assert min(box["width"], box["height"]) >= 24
        assert box["y"] + box["height"] <= 640
        assert visitor.width() == 320
    visitor.cell("A1").press("ArrowDown")  # The wide board is turned, and the arrows with it.
    expect(visitor.cell("A2")).to_be_focused()


def test_a_won_board_with_legal_cells_can_be_seen_and_played(visitor):
    start = solver.Position("ultimate-open").play("1-4", "4-1", "1-5", "5-1", "1-6", "6-1")
    visitor.open(f"#analyse?position={start}")
    expect(visitor.board.locator(".lit")).to_have_attribute("aria-label", "Board 1, won by X")
    expect(visitor.cell("1-2")).to_have_css("opacity", "1")
    visitor.cell("1-2").click()
    expect_string(visitor, str(start.play("1-2")))


def test_a_board_has_one_rule_at_most(visitor):
    visitor.open("#edit?position=5x5k4-misere")
    visitor.enter("Any size")
    visitor.page.get_by_role("checkbox", name="Exact").check()
    expect(visitor.page.get_by_role("checkbox", name="Misère")).not_to_be_checked()
    visitor.enter("Open the board")
    visitor.expect_position("5x5k4-exact")
    visitor.enter("Any size")
    visitor.enter("Qubic misère")
    visitor.expect_position("qubic-misere")


@pytest.mark.parametrize("visitor", [phone()], indirect=True, ids=["phone"])
def test_on_a_phone_a_finger_aims_before_it_plays_gomoku(visitor):
    visitor.open()
    visitor.new_game("15x15k5", "level5")
    expect(visitor.button("Gomoku")).to_have_attribute("aria-pressed", "true")
    assert visitor.width() == 360
    visitor.cell("G8").tap()
    visitor.cell("H8").tap()
    expect(visitor.board.locator(".aimed")).to_have_attribute("data-move", "H8")
    expect(visitor.board.locator(".sighted")).to_have_count(29)
    expect(visitor.moves).to_have_count(0)
    visitor.cell("H8").tap()
    expect(visitor.moves).to_have_count(2)
    expect(visitor.board.locator(".aimed")).to_have_count(0)
