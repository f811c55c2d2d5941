import json
import pickle

import numpy as np
import pytest

import solver
from solver.cli import main


def uniform(boards):
    return boards.legal / boards.legal.sum(axis=1, keepdims=True)


def test_the_function_and_the_command_agree(capsys):
    result = solver.match("skill3", "best", "cube", 9, nodes=(50, 500), seed=4, sprt=(0, 10))
    flags = "--game cube --games 9 --nodes 50 --nodes-b 500 --seed 4 --sprt"
    assert main(["match", "skill3", "best", *flags.split(), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == result.to_dict()
    assert pickle.loads(pickle.dumps(result)) == result


def test_more_nodes_win_from_either_seat():
    for nodes, ahead in [((3000, 10), True), ((10, 3000), False)]:
        result = solver.match("best", "best", "ultimate", 10, nodes=nodes, seed=1)
        assert (result.score > 0.7) == ahead and (result.score < 0.3) != ahead


def test_every_kind_of_policy_draws_its_moves_from_the_seed():
    def moves(policy, seed=1, **options):
        games = []
        solver.match(policy, "level3", "floors", 4, seed=seed, on_game=games.append, **options)
        assert [game.so_far.games for game in games] == [1, 2, 3, 4]
        return [game.record.moves for game in games]

    expected = moves(solver.player("random"))
    assert moves(lambda position: set(position.legal_moves)) == expected
    assert moves(uniform, batched=(True, False)) == expected != moves(uniform, 2, batched=True)


def test_a_batched_policy_plays_by_its_probabilities():
    def last_free(boards):
        return np.eye(9)[8 - boards.legal[:, ::-1].argmax(axis=1)]

    games = []
    sides = last_free, lambda position: position.legal_moves[0]
    solver.match(*sides, games=2, batched=(True, False), opening=0, on_game=games.append)
    assert [game.record.moves for game in games] == [(8, 0, 7, 1, 6), (0, 8, 1, 7, 2)]
    assert [game.points for game in games] == [1, 0]


@pytest.mark.parametrize(
    ("policy", "cause"), [(lambda _: 1 / 0, "ZeroDivisionError"), (lambda _: "B2", "taken")]
)
def test_a_policy_that_fails_forfeits_and_says_why(policy, cause):
    games, opening = [], solver.Record("classic", "B2")
    result = solver.match("random", policy, games=2, openings=[opening], on_game=games.append)
    assert (result.wins, result.forfeits) == (2, {"a": 0, "b": 2})
    assert cause in str(result) and cause in games[1].record.tags["Termination"]
    assert cause in games[1].stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"jobs": 2}, "jobs must be 1"),
        ({"nodes": (1, 2, 3)}, "a pair"),
        ({"time": (1, -1)}, "seconds"),
        ({"time": float("inf")}, "finite"),
        ({"sprt": True}, "elo0"),
        ({"openings": []}, "no opening"),
        ({"openings": [solver.Record("cube")]}, "not a Record of classic"),
        ({"openings": [solver.Record("classic")], "opening": 1}, "not both"),
    ],
)
def test_bad_arguments(options, cause):
    with pytest.raises(solver.InputError, match=cause):
        solver.match(solver.player("random"), "random", **options)
