from pathlib import Path

import pytest

import solver
from solver import _kernel, _shipped
from tools import proof_book
from tools.books import make_book


def test_a_small_book_answers_without_search_and_agrees_with_it():
    root = solver.Position("floors").play("1B2", "1A2", "2B2", "3B2")
    truth = solver.solve(root, book=False)
    book = make_book(root, quick_nodes=truth.nodes // 4)
    assert book == make_book(root, quick_nodes=truth.nodes // 4)

    engine = solver.Engine()
    engine._searcher = _kernel.Searcher(1 << 20, 1, lambda _: _kernel.GameData(book))
    twin = solver.Position("floors").play("3B2", "3B1", "1B2", "2B2")
    result = engine.solve(twin, nodes=0)
    assert (result.value, result.distance) == ("win", truth.distance)
    assert solver.solve(twin.play(result.best_move), book=False).distance == truth.distance - 1


def test_a_book_from_a_proof_has_only_winning_moves():
    proof = Path(__file__).parents[1] / "samples" / "gomoku-v4.proof"
    book, root = proof_book.make_book(proof.read_bytes(), least=2), solver.verify(proof).position
    engine, data = solver.Engine(), _kernel.GameData(_shipped.content("wide.network") + book)
    engine._searcher = _kernel.Searcher(1 << 20, 1, lambda _: data)
    turned = solver.Boards.of([root]).transformed(5)[0]
    after = turned.play(engine.solve(turned, nodes=0).best_move)
    known = [engine.solve(after.play(move), nodes=0) for move in after.legal_moves]
    wins = [result for result in known if result.proven]
    assert wins and len(wins) < len(known)
    for result in wins:
        assert solver.solve(result.position.play(result.best_move), book=False).value == "loss"


def test_a_proof_of_another_game_makes_no_book(tmp_path):
    position = solver.Position("15x15k4").play("H8", "A1", "H9", "A3")
    solver.prove(position, tmp_path / "four.proof")
    with pytest.raises(solver.ProofError, match="a win in gomoku"):
        proof_book.make_book((tmp_path / "four.proof").read_bytes())
