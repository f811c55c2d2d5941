"""Whole games in the real OpenSpiel and PettingZoo."""

import random

import numpy as np
import pyspiel
import pytest
from pettingzoo.classic.tictactoe import tictactoe

import solver
from solver import MoveError, Position, PositionError, rl

RETURNS = {"X": [1, -1], "O": [-1, 1], "draw": [0, 0]}
GAMES = ("classic", "cube", "qubic", "ultimate")


@pytest.fixture
def env():
    return tictactoe.env()


def their_moves(state, position):
    """OpenSpiel's legal moves, each as the actions that make it."""
    actions = state.legal_actions()
    if position.boards and position.forced_board is None:
        return [(board, cell) for board in actions for cell in state.child(board).legal_actions()]
    return [(action,) for action in actions]


@pytest.mark.parametrize("game", GAMES)
def test_random_games_follow_openspiels_rules(game):
    rng = random.Random(game)
    for _ in range(60):
        state, position = rl.openspiel_game(game).new_initial_state(), Position(game)
        while not state.is_terminal():
            assert position.outcome is None and position.to_move == "XO"[state.current_player()]
            assert rl.from_openspiel(state.observation_tensor(1)) == position
            assert rl.to_openspiel(position).tolist() == state.observation_tensor(0)
            moves = their_moves(state, position)
            assert [rl.from_openspiel_actions(position, m) for m in moves] == [
                *position.legal_moves
            ]
            actions = rng.choice(moves)
            move = rl.from_openspiel_actions(position, actions)
            assert rl.to_openspiel_actions(position, move) == actions
            position = position.play(move)
            for action in actions:
                state.apply_action(action)
        assert state.returns() == RETURNS[position.outcome]
        assert rl.from_openspiel(state) == position


@pytest.mark.parametrize(
    ("game", "theirs"),
    [
        ("3x4k3", "mnk(m=4,n=3,k=3)"),
        ("5x2k4", "mnk(m=2,n=5,k=4)"),
        ("3x9k4", "mnk(m=9,n=3,k=4)"),  # as many cells as the cube
        ("8x8k5", "mnk(m=8,n=8)"),  # and as qubic
    ],
)
def test_random_games_follow_mnk(game, theirs):
    rng = random.Random(game)
    for loaded in [pyspiel.load_game(theirs), rl.openspiel_game(game)] * 10:
        state, position = loaded.new_initial_state(), Position(game)
        while not state.is_terminal():
            assert state.legal_actions() == list(position.legal_moves)
            move = rng.choice(position.legal_moves)
            state.apply_action(*rl.to_openspiel_actions(position, move))
            position = position.play(move)
            assert rl.to_openspiel(position).tolist() == state.observation_tensor(0)
            assert rl.from_openspiel(state) == position
        assert state.returns() == RETURNS[position.outcome]
        assert rl.from_openspiel(state.observation_tensor(0), game) == position
        with pytest.raises(PositionError):
            rl.from_openspiel(state.observation_tensor(0))


def test_the_smallest_mnk_is_classic_and_the_default_is_gomoku():
    state = pyspiel.load_game("mnk(m=3,n=3,k=3)").new_initial_state()
    assert rl.from_openspiel(state) == Position("classic")
    state = pyspiel.load_game("mnk").new_initial_state()
    state.apply_action(224)
    assert rl.from_openspiel(state) == Position("gomoku").play("O15")
    assert rl.to_openspiel(rl.from_openspiel(state)).tolist() == state.observation_tensor(0)


def test_a_named_game_must_fit_the_observation():
    state = rl.openspiel_game("classic").new_initial_state()
    assert rl.from_openspiel(state.observation_tensor(0), "classic") == Position("classic")
    for observation in (state, state.observation_tensor(0)):
        with pytest.raises(PositionError, match="cube"):
            rl.from_openspiel(observation, "cube")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seat", [0, 1])
def test_the_bot_beats_a_random_one(game, seat):
    total = 0
    for seed in range(20 if game == "classic" else 2):
        bots = [pyspiel.make_uniform_random_bot(1 - seat, seed)]
        bots.insert(seat, rl.openspiel_bot(solver.player("best", seed=seed, nodes=3000)))
        score = pyspiel.evaluate_bots(rl.openspiel_game(game).new_initial_state(), bots, seed)[seat]
        assert score >= 0 or game == "cube"  # where the first player wins by force
        total += score
    assert total > 0 or (game, seat) == ("cube", 1)


def test_one_choice_makes_both_halves_of_a_free_move():
    asked = []
    bot = rl.openspiel_bot(lambda position: asked.append(position) or "7-3")
    state = rl.openspiel_game("ultimate").new_initial_state()
    for _ in range(2):
        state.apply_action(bot.step(state))
    assert state.history() == [6, 2] and asked == [Position("ultimate")]


def test_the_bot_takes_over_in_the_middle_of_a_free_move():
    state = rl.openspiel_game("ultimate").new_initial_state().child(6)
    policy, action = rl.openspiel_bot("random").step_with_policy(state)
    assert policy == [(action, 1.0)] and action in state.legal_actions()


@pytest.mark.parametrize("name", ["connect_four", "gomoku(size=4,dims=3,connect=3)", "phantom_ttt"])
def test_other_rules_are_refused(name):
    with pytest.raises(PositionError, match="is none of"):
        rl.from_openspiel(pyspiel.load_game(name).new_initial_state())


@pytest.mark.parametrize("ours", ["player_1", "player_2"])
def test_whole_games_in_pettingzoo(env, ours):
    rng = random.Random(ours)
    for _ in range(30):
        env.reset()
        position = Position("classic")
        for agent in env.agent_iter():
            observation, reward, over, _, _ = env.last()
            for observer in env.agents:
                assert rl.from_pettingzoo(env.observe(observer), observer) == position
            seen = rl.to_pettingzoo(position, agent)
            assert np.array_equal(seen["observation"], observation["observation"])
            if over:
                assert reward == RETURNS[position.outcome][agent == "player_2"]
                assert reward >= 0 or agent != ours
                env.step(None)
                continue
            assert env.observation_space(agent).contains(seen)
            assert np.array_equal(seen["action_mask"], observation["action_mask"])
            assert rl.from_pettingzoo(observation["observation"]) == position
            best = solver.solve(position).best_move
            move = best if agent == ours else rng.choice(position.legal_moves)
            env.step(int(move))
            position = position.play(move)


def test_bad_observations_and_actions():
    for tensor in (np.zeros(27), np.ones(81), np.zeros(10), np.full(27, 0.5)):
        with pytest.raises(PositionError):
            rl.from_openspiel(tensor)
    with pytest.raises(PositionError, match="which agent"):
        rl.from_pettingzoo(rl.to_pettingzoo(Position("X........"), "player_1"))
    with pytest.raises(MoveError, match="two actions"):
        rl.from_openspiel_actions(Position("ultimate"), [4])
    with pytest.raises(MoveError, match="0 to 8"):
        rl.from_openspiel_actions(Position("ultimate"), [0, 9])
    with pytest.raises(ValueError, match="not floors"):
        rl.to_openspiel(Position("floors"))
