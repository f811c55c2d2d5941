import solver
from solver import _kernel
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
