"""Wherever an answer names a move, it gives its cell too."""

import pickle

import pytest

import solver


@pytest.mark.parametrize("game", ["classic", "cube", "ultimate", "4x5k4"])
def test_each_cell_is_that_of_its_name(game):
    position = solver.Position(game).play(1)
    drawing = position.to_dict()
    name = drawing["cell_names"].__getitem__
    assert list(map(name, drawing["legal_cells"])) == drawing["legal_moves"]
    answer = solver.solve(position, nodes=2000, all_moves=True).to_dict()
    for entry in [answer | {"move": answer["best_move"]}, *answer["moves"]]:
        assert name(entry["cell"]) == entry["move"]
        assert list(map(name, entry["pv_cells"])) == entry["pv"]
    review = solver.review(solver.Record(position, position.legal_moves[:1]), nodes=2000)
    [entry] = review.to_dict()["moves"]
    assert (name(entry["cell"]), name(entry["best_cell"])) == (entry["move"], entry["best_move"])
    assert pickle.loads(pickle.dumps(review)).moves == review.moves


def test_a_finished_game_has_no_cell():
    assert solver.solve("XXX/OO./...").cell is None
