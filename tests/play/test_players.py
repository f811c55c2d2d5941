"""Each player keeps its character, in every game."""

import copy
import pickle
import threading
from collections import Counter

import oracle
import pytest

import solver
from solver import Position

X_NEEDS_3_9 = "1-4 4-1 1-5 5-1 1-6 6-2 2-4 4-2 2-5 5-2 2-6 6-3 3-7 7-3 3-8"  # in ultimate


def choices(name, position, tries=60, **limits):
    """The names of the moves that the player makes over many seeds."""
    players = (solver.player(name, seed=seed, **limits) for seed in range(tries))
    return {str(player.choose(position)) for player in players}


def self_play(name, game, seed):
    player, position, moves = solver.player(name, seed=seed, nodes=2000), Position(game), []
    while (move := player.choose(position)) is not None:
        assert move in position.legal_moves
        position = position.play(move)
        moves.append(move)
    assert position.outcome
    return moves


@pytest.mark.parametrize("game", solver.GAMES)
@pytest.mark.parametrize("name", solver.PLAYERS)
def test_a_seed_repeats_a_whole_legal_game(name, game):
    assert self_play(name, game, seed=3) == self_play(name, game, seed=3)


@pytest.mark.parametrize("name", solver.PLAYERS)
def test_ties_are_broken_at_random(name):
    assert len(choices(name, ".../.X./...", tries=20)) > 1


@pytest.mark.parametrize("name", sorted(set(solver.PLAYERS) - {"random", "level1"}))
@pytest.mark.parametrize(
    ("position", "win"),
    [
        ("classic:.X./.O./OXX:O", "A3"),
        ("cube:XX......./....O...O/.........:X", "1A3"),
        ("floors:X..OO..../X......../.........:X", "3A1"),
        ("qubic:XO....O........./.....X......O.../..........X...../................:X", "4D4"),
    ],
)
def test_a_win_is_taken_at_once(name, position, win):
    assert choices(name, position, tries=5) == {win}


@pytest.mark.parametrize("name", ["level2", "level3", "level4", "adaptive", "best"])
def test_a_win_in_ultimate_is_taken_only_in_the_forced_board(name):
    position = Position("ultimate").play(*X_NEEDS_3_9.split())
    assert choices(name, position.play("8-3"), tries=3, nodes=500) == {"3-9"}
    assert all(m[0] == "9" for m in choices(name, position.play("8-9"), tries=3, nodes=500))


def test_random_plays_every_legal_move():
    assert choices("random", "X../.O./...", 100) == {"A2", "A3", "B1", "B3", "C1", "C2", "C3"}


def test_level2_counts_lines():
    assert choices("level2", "classic") == {"B2"}
    assert choices("level2", "cube", tries=3) == {"2B2"}
    assert choices("level2", "X../.O./...") == {"A3", "C1", "C3"}


def test_level3_favours_its_own_unblocked_lines():
    assert choices("level3", "X../.O./...") == {"A3", "C1"}


def test_in_floors_level3_prefers_the_line_that_wins_by_itself():
    assert choices("level3", "floors:X......../.....O.../.........:X") == {"2A1", "3A1"}


def test_only_level4_and_up_see_a_threat():
    threatened = "X.X/.O./..."
    assert choices("level2", threatened) == {"C1", "C3"}
    assert choices("level3", threatened) == {"A2", "B1", "B3", "C2"}
    assert choices("level4", threatened) == choices("level5", threatened) == {"A2"}


@pytest.mark.parametrize("name", ["level4", "adaptive"])
def test_in_ultimate_a_defender_does_not_send_the_opponent_to_a_win(name):
    position = Position("ultimate").play(*X_NEEDS_3_9.split())
    assert not choices(name, position) & {"8-1", "8-2", "8-3"}


@pytest.mark.parametrize("limits", [{}, {"nodes": 0}, {"time": 0}])
def test_best_blocks_one_of_two_threats(limits):
    assert choices("best", "classic:.../.XX/OXO:O", **limits) == {"A2", "B1"}
    cube = Position("cube:XX.X...../.....O.../.......O.:O")
    assert choices("best", cube, tries=20, **limits) == {"1A3", "1C1"}


def test_best_varies_its_move_only_by_symmetry():
    position = Position("cube").play("2B2")
    table = {str(m.move): m for m in solver.solve(position, all_moves=True).moves}
    picked = choices("best", position, tries=12)
    assert len(picked) > 1
    assert {table[name].distance for name in picked} == {solver.solve(position).distance}


def test_best_never_loses_classic():
    """Every move that it could pick, against every reply, on both sides and with either starter."""
    best = solver.player("best")
    for starter in "XO":
        for side in "XO":
            frontier, endings = {oracle.start("classic", starter)}, Counter()
            while frontier:
                endings.update(board.outcome() for board in frontier)
                frontier = {
                    board.play(int(move))
                    for board in frontier
                    if not board.outcome()
                    for move in (
                        best._choices(Position(str(board)))[0]
                        if board.to_move == side
                        else board.moves()
                    )
                }
            assert set(endings) == {None, side, "draw"}


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        pytest.param("floors:OO..X..../O......../...X....X:X", {"3A1"}, id="vertical block first"),
        pytest.param("floors:OO......./........./...XX....:X", {"1A3"}, id="block a floor's line"),
        pytest.param("floors:O......../.....O.../......XX.:X", {"3C3"}, id="complete its own line"),
        pytest.param("floors:X......../.....O.../.........:X", {"2A1", "3A1"}, id="threaten"),
    ],
)
def test_adaptive_habits(position, expected):
    assert choices("adaptive", position) == expected


def test_adaptive_leans_towards_where_the_play_is():
    player, position = solver.player("adaptive", seed=1), Position("floors").play("1B2")
    floors = Counter(player.choose(position).coords[0] for _ in range(600))
    assert floors[0] > floors[1] > 0


@pytest.mark.parametrize("name", ["best", "minimax", "alphabeta"])
def test_a_cancelled_search_still_gives_a_move(name):
    cancel, position = threading.Event(), Position("ultimate").play("5-5", "5-1")
    cancel.set()
    player = solver.player(name, time=float("inf"), engine=solver.Engine(memory=1))
    assert player.choose(position, cancel=cancel) in position.legal_moves


@pytest.mark.parametrize("name", ["best", "minimax", "alphabeta"])
def test_a_node_limit_holds_over_all_of_a_moves_searches(name):
    engine = solver.Engine(memory=1)
    solver.player(name, nodes=5000, engine=engine).choose(Position("ultimate").play("5-5", "5-1"))
    assert 0 < engine._searcher.nodes <= 5000


@pytest.mark.parametrize(
    ("name", "limits", "cause"),
    [
        ("level6", {}, "unknown player"),
        ("best", {"time": -1}, "time"),
        ("best", {"nodes": -1}, "nodes"),
    ],
)
def test_bad_arguments_name_their_cause(name, limits, cause):
    with pytest.raises(ValueError, match=cause):
        solver.player(name, **limits)


def test_a_numpy_integer_is_a_seed():
    import numpy as np

    position = solver.Position("qubic")
    choices = [solver.player("random", seed=seed).choose(position) for seed in (7, np.int64(7))]
    assert choices[0] == choices[1]


@pytest.mark.parametrize("travel", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_engines_and_players_travel_as_their_settings(travel):
    engine = solver.Engine(memory=8, threads=2)
    assert repr(travel(engine)) == repr(copy.copy(engine)) == "Engine(memory=8, threads=2)"
    for name in solver.PLAYERS:
        player = solver.player(name, seed=1, nodes=500)
        assert travel(player).choose("cube") == player.choose("cube")
