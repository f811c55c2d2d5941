"""The store keeps every game and analysis, whatever tabs and releases have done."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

import solver

SAMPLES = Path(__file__).parents[1] / "samples"
X_WINS = "B2 A2 A1 C1 C3"


def unfinished(visitor):
    return visitor.page.locator("#unfinished-rows tr")


def results(visitor):
    return visitor.page.locator("#result-rows tr")


def sample(version):
    return json.loads((SAMPLES / f"web-storage-v{version}.json").read_text())


def store(visitor, items):
    visitor.store({key: json.dumps(value) for key, value in items.items()})


def test_games_in_a_second_tab_leave_the_first_alone(visitor):
    visitor.open()
    visitor.new_game()
    visitor.play("B2 A1")
    second = visitor.second_tab()
    second.new_game()
    second.play(X_WINS)
    second.press("Play again")
    second.expect_position("classic")
    second.play("C3")
    visitor.page.reload()
    visitor.expect_position("classic", "B2 A1")

    visitor.open("#play?game=6x7k4")
    visitor.play("C4")
    expect(visitor.moves).to_have_count(2)
    position = visitor.position()
    second.new_game("cube")
    second.play("2B2")
    visitor.page.reload()
    visitor.expect_position(position)
    second.go("Results")
    expect(unfinished(second).locator("td:nth-child(3)")).to_have_text(
        ["1 move", "2 moves", "1 move", "2 moves"]
    )
    unfinished(second).nth(1).get_by_role("link").click()
    second.expect_position(position)


def test_new_game_twice_with_the_computer_first(visitor):
    visitor.open()
    visitor.new_game()
    visitor.play("B2 A1 C3")
    for _ in range(2):
        visitor.new_game(opponent="level1", first="O")
        expect(visitor.moves).to_have_count(1)
    visitor.page.go_back()
    visitor.page.go_back()
    visitor.expect_position("classic", "B2 A1 C3")
    visitor.go("Results")
    expect(unfinished(visitor)).to_contain_text(["Level 1", "Level 1", "Two people"])


def test_a_result_is_final_and_exploring_makes_a_variation(visitor):
    visitor.open()
    visitor.new_game()
    visitor.play("A1 B1 A2 B2")
    visitor.press("Undo")
    visitor.settle()
    visitor.play("C1 A3")
    visitor.moves.nth(3).click()
    visitor.settle()
    visitor.play("C3 B2 C2 B3")
    expect(visitor.headline).to_have_text("O wins")
    expect(visitor.hint).to_have_text("This is a variation. The game itself was won by X.")
    visitor.lines.nth(1).click()
    visitor.settle()
    visitor.go("Results")
    expect(results(visitor)).to_contain_text(["X won"])
    expect(unfinished(visitor)).to_have_count(0)
    results(visitor).get_by_role("link").click()
    visitor.expect_position("classic", "A1 B1 A2 C1 A3")
    expect(visitor.lines).to_have_count(3)
    visitor.go("Results")
    expect(unfinished(visitor)).to_have_count(0)  # A look at a game is no new analysis.


def test_a_second_tab_follows_two_computers_and_takes_over(visitor):
    visitor.open()
    visitor.new_game("ultimate", "watch")
    second = visitor.second_tab()
    held = second.hold_requests("move")
    second.page.reload()
    second.settle()
    expect(second.moves.nth(second.moves.count())).to_be_attached()
    assert "thinking" in second.headline.text_content()
    visitor.page.goto("about:blank")
    for request in held:
        request.abort()
    second.page.unroute("**/api/move")
    second.settle()
    expect(second.moves.nth(second.moves.count())).to_be_attached()


def test_an_imported_game_outlasts_the_other_views(visitor):
    def expect_import():
        visitor.expect_position("cube", "2B2 1A1 3C3")
        expect(visitor.page.locator(".seat")).to_have_text(["Ada", "Bo"])
        expect(visitor.lines).to_have_count(2)

    visitor.open("#analyse")
    visitor.paste('[Game "cube"] [X "Ada"] [O "Bo"] 2B2 1A1 *')
    visitor.expect_position("cube", "2B2 1A1")
    visitor.play("3C3")
    visitor.go("Play")
    visitor.expect_position("classic")
    visitor.go("Analyse")
    expect_import()
    visitor.page.locator('[data-game="cube"]').click()
    expect_import()
    visitor.press("Qubic")
    visitor.expect_position("qubic")
    visitor.page.locator('[data-game="cube"]').click()
    expect_import()
    visitor.press("New analysis")
    visitor.expect_position("cube")
    visitor.page.get_by_role("link", name="All your games").click()
    expect(unfinished(visitor)).to_contain_text(["Analysis of Ada v Bo"])
    expect(unfinished(visitor)).to_have_count(1)
    unfinished(visitor).get_by_role("link").click()
    expect_import()


@pytest.mark.needs_server("the static page has none to wait for")
def test_a_move_is_drawn_while_the_server_hangs(visitor):
    visitor.open()
    held = visitor.hold_requests("position")
    visitor.cell("B2").click()
    expect(visitor.cell("B2")).to_have_accessible_name("B2, X, last move")
    expect(visitor.headline).to_have_text("Waiting…")
    for request in held:
        request.continue_()
    visitor.page.unroute("**/api/position")
    expect(visitor.moves).to_have_count(2)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_the_stored_sample_opens(visitor, version):
    store(visitor, sample(version))
    visitor.expect_position(solver.Position("cube", to_move="O"), "2B2 1A1")
    expect(visitor.moves).to_have_count(3)
    expect(visitor.lines).to_have_count(1 if version == 1 else 2)
    expect(visitor.page.locator("html")).to_have_attribute("data-theme", "dark")
    visitor.go("Results")
    expect(results(visitor).locator("td")).to_contain_text(["Level 1", "You won", "2026"])
    expect(unfinished(visitor)).to_have_count(1 if version == 1 else 2)
    unfinished(visitor).last.get_by_role("link").click()
    if version == 2:
        visitor.expect_position("cube", "1A1")
        expect(visitor.headline).to_have_text("Paused")
    if version == 3:
        visitor.expect_position("classic", "B2 C3")
        expect(visitor.page.locator(".seat")).to_have_text(["Ada", "Bo"])


def test_old_results_count_once_and_none_is_dropped(visitor):
    [result] = sample(1)["ttt-solver:v1:results"]
    older = [result | {"date": f"{year}-01-01"} for year in range(1500, 1999)]
    game = {"start": "classic", "first": "X", "ply": 5, "recorded": True}
    game |= {"moves": result["moves"], "players": result["players"]}
    store(visitor, {"ttt-solver:v1:game:classic": game, "ttt-solver:v1:results": [result, *older]})
    visitor.expect_position("classic", X_WINS)
    visitor.new_game()
    visitor.play(X_WINS)
    visitor.go("Results")
    expect(results(visitor)).to_have_count(501)
    expect(unfinished(visitor)).to_have_count(0)


def test_damaged_storage_does_not_stop_the_page(visitor):
    damaged = {"settings": "{", "game:classic": '{"moves": 3}', "results": "[null, {}]"}
    visitor.store(
        {f"ttt-solver:v{n}:{name}": text for name, text in damaged.items() for n in (1, 2, 3)}
    )
    visitor.expect_position("classic")
    visitor.open("#play?game=cube&id=elsewhere")
    visitor.expect_position("cube")
    expect(visitor.alert).to_contain_text("not in this browser")
    visitor.go("Results")
    expect(visitor.page.locator("#no-results")).to_be_visible()
