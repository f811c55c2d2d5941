"""Playing in the browser."""

import random
import re

import pytest
from playwright.sync_api import expect
from web.visitor import TABBED

import solver

X_WINS = "B2 A2 A1 C1 C3"


@pytest.mark.parametrize("game", TABBED)
def test_each_game_is_played_to_its_end(visitor, game):
    # The computer pauses before each move, which would add up over a game of ultimate.
    opponent = {"classic": "level5", "cube": "level4", "floors": "adaptive", "qubic": "level3"}
    choices = random.Random(1)
    visitor.open()
    visitor.new_game(game, opponent.get(game, "human"))
    expect(visitor.page.locator("#example")).to_have_attribute("data-position", re.compile(game))
    while not (position := visitor.position()).outcome:
        if game in opponent and position.to_move == "O":
            visitor.page.locator(f'#board:not([data-position="{position}"])').wait_for()
        else:
            visitor.cell(choices.choice(position.legal_moves)).click()
    endings = {"X": "You win|X wins", "O": "O wins", "draw": "draw"}
    expect(visitor.headline).to_have_text(re.compile(endings[position.outcome]))
    cells, strike = (".losing", ".lost") if "misere" in game else (".winning", ".won")
    expect(visitor.board.locator(cells)).to_have_count(len(position.winning_cells))
    expect(visitor.board.locator(f".strikes {strike}").first).to_be_attached(
        attached=bool(position.winning_cells)
    )
    expect(visitor.board.locator(".last")).to_have_count(1)
    expect(visitor.page.locator("#graph .graph")).to_be_visible()

    played = [text.split()[1].rstrip("?") for text in visitor.moves.all_text_contents()]
    visitor.moves.nth(1).click()
    visitor.expect_position(game, " ".join(played[:2]))
    another = next(move for move in visitor.position().legal_moves if str(move) != played[2])
    visitor.play(str(another))
    expect(visitor.moves.nth(2)).to_have_text(f"2. {another}")


def test_the_computer_starts_and_undo_takes_a_turn_back(visitor):
    visitor.open()
    visitor.new_game(opponent="level5", first="O")
    expect(visitor.moves).to_have_count(1)
    before = visitor.position()
    assert before.cells.count("O") == 1
    visitor.play(str(before.legal_moves[0]))
    expect(visitor.moves).to_have_count(3)
    visitor.press("Undo")
    visitor.expect_position(before)
    expect(visitor.headline).to_have_text("Your turn")


def test_the_computer_waits_while_an_earlier_move_is_shown(visitor):
    visitor.open()
    visitor.play("B2")
    expect(visitor.moves).to_have_count(2)
    visitor.moves.first.click()
    visitor.settle()
    visitor.play("A1")
    expect(visitor.alert).to_contain_text("Play on from here")
    visitor.press("Play on from here")
    expect(visitor.headline).to_have_text("Your turn")
    expect(visitor.moves).to_have_count(2)


def test_two_computers_can_be_watched_and_paused(visitor):
    visitor.open()
    visitor.new_game("cube", "watch")
    expect(visitor.moves.first).to_be_visible()
    visitor.press("Pause")
    expect(visitor.page.locator("#loader")).to_be_hidden()
    visitor.press("Play on from here")
    expect(visitor.headline).to_have_text("X wins")


def test_ultimate_lights_its_board_and_explains_an_illegal_click(visitor):
    visitor.open()
    visitor.new_game("ultimate")
    expect(visitor.board.locator(".lit")).to_have_count(9)
    visitor.play("5-3")
    expect(visitor.board.locator(".lit")).to_have_attribute("aria-label", "Board 3")
    expect(visitor.page.locator("#hint-box")).to_have_text("O must play in board 3 (top right).")
    visitor.play("1-1")
    expect(visitor.alert).to_contain_text("must be in board 3")
    visitor.play("3-5 5-3")
    expect(visitor.alert).to_contain_text("taken by X")
    visitor.expect_position("ultimate", "5-3 3-5")


def test_a_hint(visitor):
    visitor.open()
    visitor.new_game()
    visitor.play("B2 A2 A1 C1")
    visitor.press("Hint")
    expect(visitor.page.locator("#hint-box")).to_have_text(
        "Try C3: proven win in 1 ply. C3 makes A1-B2-C3, and wins."
    )
    expect(visitor.board.locator(".best")).to_have_attribute("data-move", "C3")


def test_games_survive_a_reload_and_a_result_is_kept_once(visitor):
    visitor.open()
    visitor.new_game()
    visitor.play(X_WINS)
    visitor.new_game("floors")
    visitor.play("2B2 1A1")
    visitor.page.reload()
    visitor.expect_position("floors", "2B2 1A1")
    visitor.press("Classic")
    visitor.expect_position("classic", X_WINS)
    visitor.go("Results")
    cells = visitor.page.locator("#result-rows td")
    expect(cells).to_have_text(["Classic", "Two people", "X won", re.compile(r"20\d\d"), "Remove"])
    visitor.page.get_by_role("link", name="Classic").click()
    expect(visitor.page.locator("#blunders li")).to_have_count(1)
    visitor.go("Play")
    visitor.press("Floors")
    visitor.expect_position("floors", "2B2 1A1")


@pytest.mark.parametrize(
    ("view", "link"), [("Analyse", "play"), ("Analyse", "results"), ("Play", "puzzles")]
)
def test_a_link_is_followed_though_the_game_changes_at_that_moment(visitor, view, link):
    visitor.open()
    visitor.new_game()
    visitor.go(view)
    visitor.settle()
    visitor.play("B2")
    # In one task, as when an answer comes between the click and the browser's word of it.
    visitor.page.evaluate(
        "ids => ids.forEach(id => document.getElementById(id).click())", [f"nav-{link}", "back"]
    )
    expect(visitor.page.locator(f"#nav-{link}")).to_have_attribute("aria-current", "true")
    expect(visitor.page).to_have_url(re.compile(f"#{link}"))


def test_the_page_offers_the_levels_and_skills_of_the_solver(visitor):
    visitor.open()
    offered = visitor.page.locator("#setup select[name=X] option")
    expected = {name for name in solver.PLAYERS if name[-1].isdigit()} | {"adaptive"}
    expect(offered).to_have_count(len(expected))
    assert {option.get_attribute("value") for option in offered.all()} == expected


def test_a_skill_can_be_chosen_and_is_remembered(visitor):
    visitor.open()
    visitor.enter("New game")
    visitor.page.get_by_label("By skill").check()
    visitor.page.get_by_label("The computer's skill").select_option("Skill 7")
    visitor.enter("Start")
    visitor.settle()
    visitor.cell("B2").click()
    expect(visitor.moves).to_have_count(2)
    visitor.page.reload()
    visitor.settle()
    visitor.enter("New game")
    expect(visitor.page.get_by_label("The computer's skill")).to_have_value("skill7")
