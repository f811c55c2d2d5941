"""Playing in the browser."""

import json
import random
import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from web.serving import serving

import solver

SAMPLE = Path(__file__).parents[1] / "samples" / "web-storage-v1.json"
X_WINS = "B2 A2 A1 C1 C3"


@pytest.mark.parametrize("game", solver.GAMES)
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
    expect(visitor.board.locator(".winning")).to_have_count(len(position.winning_cells))
    expect(visitor.board.locator(".strikes polyline").first).to_be_attached(
        attached=bool(position.winning_cells)
    )
    expect(visitor.board.locator(".last")).to_have_count(1)
    expect(visitor.page.locator("#graph .graph")).to_be_visible()

    played = [text.split()[1].rstrip("?") for text in visitor.moves.all_text_contents()]
    visitor.moves.nth(1).click()
    visitor.expect_position(game, " ".join(played[:2]))
    another = next(move for move in visitor.position().legal_moves if str(move) != played[2])
    visitor.play(str(another))
    expect(visitor.moves.nth(2)).to_have_text(f"3. {another}")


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


@pytest.mark.parametrize("leave", [lambda v: v.press("Undo"), lambda v: v.new_game()])
def test_a_late_reply_is_dropped(visitor, leave):
    held = visitor.hold_requests("move")
    visitor.open()
    visitor.play("B2")
    expect(visitor.page.locator("#loader")).to_be_visible()
    visitor.play("A1")
    expect(visitor.alert).to_contain_text("the computer")
    leave(visitor)
    held[0].fulfill(json={"move": "A1", "position": "classic:O../.X./...:X"})
    visitor.page.wait_for_timeout(500)  # longer than the computer's pause
    visitor.expect_position("classic")
    expect(visitor.page.locator("#loader")).to_be_hidden()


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
    expect(visitor.page.locator("#hint-box")).to_have_text("Try C3: proven win in 1 ply.")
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
    expect(cells).to_have_text(["Classic", "Two people", "X won", re.compile(r"20\d\d")])
    visitor.page.get_by_role("link", name="Classic").click()
    expect(visitor.page.locator("#blunders li")).to_have_count(1)
    visitor.go("Play")
    visitor.press("Floors")
    visitor.expect_position("floors", "2B2 1A1")


def store(visitor, items):
    visitor.open()
    visitor.page.evaluate("items => Object.assign(localStorage, items)", items)
    visitor.page.reload()


def test_the_stored_sample_opens(visitor):
    sample = json.loads(SAMPLE.read_text())
    store(visitor, {key: json.dumps(value) for key, value in sample.items()})
    visitor.expect_position(solver.Position("cube", to_move="O"), "2B2 1A1")
    expect(visitor.moves).to_have_count(3)
    expect(visitor.page.locator("html")).to_have_attribute("data-theme", "dark")
    visitor.go("Results")
    expect(visitor.page.locator("#result-rows td")).to_contain_text(["Level 1", "You won", "2026"])


def test_damaged_storage_does_not_stop_the_page(visitor):
    damaged = {"settings": "{", "game:classic": '{"moves": 3}', "results": "[null, {}]"}
    store(visitor, {f"ttt-solver:v1:{name}": text for name, text in damaged.items()})
    visitor.expect_position("classic")
    visitor.go("Results")
    expect(visitor.page.locator("#no-results")).to_be_visible()


def test_the_game_outlives_the_server(visitor):
    visitor.expected_errors = ["net::ERR_"]
    with serving() as (visitor.url, _):
        visitor.open()
        visitor.new_game()
        visitor.play("B2")
    visitor.cell("A1").click()
    expect(visitor.page.locator("#connection")).to_contain_text("not answering")
    with serving("--port", str(urlsplit(visitor.url).port)):
        visitor.expect_position("classic", "B2 A1")
        expect(visitor.page.locator("#connection")).to_be_empty()


def test_a_busy_server_is_asked_again(visitor):
    visitor.expected_errors = ["503"]
    busy = {"status": 503, "headers": {"Retry-After": "1"}, "json": {"detail": "busy"}}
    visitor.page.route("**/api/move", lambda request: request.fulfill(**busy), times=1)
    visitor.open()
    visitor.play("B2")
    expect(visitor.moves).to_have_count(2)
