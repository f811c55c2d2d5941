"""Puzzles and reasons on the page."""

import re

import pytest
from playwright.sync_api import expect
from web.visitor import phone

import solver


def open_puzzle(visitor, game, win_in, seed):
    """Returns the board, and the puzzle that Python makes of the same seed."""
    puzzle = solver.Engine().puzzle(game, win_in=win_in, seed=seed)
    visitor.page.goto(f"{visitor.url}#puzzles?game={game}&win_in={win_in}&seed={seed}")
    board = visitor.page.locator("ttt-board[puzzle]")
    expect(board).to_have_attribute("data-position", str(puzzle.position))
    expect(board).to_have_attribute("aria-busy", "false")
    return board, puzzle


def test_a_wrong_move_is_taken_back_and_the_right_ones_win(visitor):
    board, puzzle = open_puzzle(visitor, "classic", 2, 1)
    start, why = puzzle.position, visitor.page.locator("#puzzle-why")
    task = f"{start.to_move} to move and win in 2 moves"
    expect(visitor.page.locator("#puzzle-task")).to_have_text(task)
    wrong = next(move for move in start.legal_moves if move != puzzle.solution[0])
    for move, verdict in ((wrong, "Try another move."), (puzzle.solution[0], "right. Your turn")):
        board.locator(f'[data-move="{move}"]').click()
        expect(board.get_by_role("status")).to_contain_text(verdict)
        expect(why).to_contain_text(str(solver.explain(start, move)))
    [last, *_] = solver.Position(board.get_attribute("data-position")).immediate_wins()
    board.locator(f'[data-move="{last}"]').click()
    expect(board.get_by_role("status")).to_contain_text("You win!")


@pytest.mark.parametrize("visitor", [phone(320, 640)], indirect=True)
def test_the_solution_and_the_next_puzzle(visitor):
    board, puzzle = open_puzzle(visitor, "qubic", 3, 5)
    visitor.press("Solution")
    reasons = puzzle.position.explain(*puzzle.solution)
    expect(visitor.page.locator("#puzzle-why > span")).to_have_text(
        [f"{r.by} {r}" for r in reasons]
    )
    assert visitor.width() == 320
    visitor.page.locator("#puzzle-game").select_option("classic")
    expect(board).to_have_attribute("data-position", re.compile("^classic:"))
    visitor.page.locator("#puzzle-moves").select_option("5")
    expect(visitor.page.locator("#puzzle-task")).to_contain_text("No win in 5 was found")
    expect(board).to_be_hidden()


def test_the_analysis_and_the_review_give_reasons(visitor):
    visitor.open("#analyse?position=classic&moves=B2 A2 A1 C1 C3&ply=2")
    expect(visitor.page.locator("#why")).to_have_text("A1 threatens C3.")
    expect(visitor.page.locator("#best-line button").nth(1)).to_have_text("C3 (forced)")
    expect(visitor.page.locator("#blunders")).to_contain_text("The answer is A1 C3 (forced) ")
