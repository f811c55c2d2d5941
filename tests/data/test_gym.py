import pickle

import gymnasium
import numpy as np
import oracle
import pytest
from gymnasium.utils import env_checker as checker

import solver

ID = "solver.gym:TicTacToe-v0"
pytestmark = pytest.mark.filterwarnings("error")


def first_legal(env, steps, seed):
    """Everything that a vector of games shows an agent that takes its first legal cell."""
    planes, info = env.reset(seed=seed)
    seen = [planes]
    for _ in range(steps):
        planes, rewards, over, _, info = env.step(info["action_mask"].argmax(axis=1))
        seen += [planes, rewards, over]
    return [each.tolist() for each in seen]


@pytest.mark.parametrize("game", oracle.GAMES)
def test_check_env_on_every_game(game):
    checker.check_env(gymnasium.make(ID, game=game, opponent="level3"))


@pytest.mark.parametrize("opponent", solver.PLAYERS)
def test_check_env_against_every_player(opponent):
    checker.check_env(gymnasium.make(ID, opponent=opponent, side="O"))


@pytest.mark.parametrize("side", ["X", "O"])
@pytest.mark.parametrize("game", oracle.GAMES)
def test_an_episode_follows_the_oracle(game, side):
    env = gymnasium.make(ID, game=game, side=side, opponent=lambda p: p.legal_moves[-1])
    env.action_space.seed(1)
    planes, info = env.reset(seed=1)
    board, reward, over = oracle.start(game), 0, False
    while True:
        if board.to_move != side and not board.outcome():
            board = board.play(board.moves()[-1])
        own, other, legal = (np.flatnonzero(plane).tolist() for plane in planes[:3])
        assert own == [cell for cell, mark in enumerate(board.cells) if mark == side]
        assert other == [c for c, mark in enumerate(board.cells) if mark == oracle.OTHER[side]]
        assert legal == board.moves() and over == bool(board.outcome())
        if board.boards():
            assert planes[3, ::9].tolist() == [owner == side for owner in board.boards()]
        assert reward == {side: 1, oracle.OTHER[side]: -1}.get(board.outcome(), 0)
        if over:
            break
        action = env.action_space.sample(info["action_mask"])
        planes, reward, over, _, info = env.step(action)
        board = board.play(int(action))
    assert str(env.position) == str(board)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_an_illegal_action_loses_and_the_next_step_starts_again():
    env = gymnasium.make_vec(ID, 4, side="X", opponent=lambda position: position.legal_moves[-1])
    env.reset(seed=1)
    env.step([0] * 4)
    _, rewards, over, _, info = env.step([0, 1, 9, -1])
    assert rewards.tolist() == [-1, 0, -1, -1]
    assert over.tolist() == info["illegal"].tolist() == [True, False, True, True]
    planes, rewards, over, _, info = env.step([5, 2, 5, 5])
    assert rewards.tolist() == [0, 1, 0, 0] and over.tolist() == [False, True, False, False]
    assert planes[:, :2].sum(axis=(1, 2)).tolist() == [0, 5, 0, 0]
    assert planes in env.observation_space and not info["illegal"].any()


@pytest.mark.parametrize("opponent", ["random", "adaptive", "best"])
def test_a_seed_repeats_a_vector_of_games(opponent):
    env = gymnasium.make_vec(ID, 3, game="ultimate", opponent=opponent)
    assert isinstance(env.boards, solver.Boards)
    assert first_legal(env, 4, seed=1) == first_legal(env, 4, seed=1) != first_legal(env, 4, seed=2)


def test_the_best_player_is_never_beaten():
    env = gymnasium.wrappers.vector.RecordEpisodeStatistics(
        gymnasium.make_vec(ID, 20, opponent="best")
    )
    env.reset(seed=1)
    for step in range(15):
        env.step(env.unwrapped.boards.random_moves(seed=step))
    assert len(env.return_queue) > 40 and set(env.return_queue) == {-1, 0}


def test_a_batched_opponent_is_drawn_from_by_its_probabilities():
    odds = np.array([0, 0.75, 0, 0, 0, 0, 0, 0, 0.25])
    env = gymnasium.make_vec(
        ID, 4000, side="O", batched=True, opponent=lambda boards: boards.legal * odds
    )
    planes, _ = env.reset(seed=1)
    assert planes[:, 1].mean(axis=0) == pytest.approx(odds, abs=0.03)


def test_the_masks_need_no_unwrapping_and_a_step_needs_a_reset():
    env = gymnasium.make(ID, side="O")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    _, info = env.reset(seed=1)
    assert env.action_masks().tolist() == info["action_mask"].tolist()
    assert env.action_masks().sum() == 8


@pytest.mark.parametrize("opponent", ["random", "level4", "skill2"])
def test_a_pickle_goes_on_with_the_same_games(opponent):
    def goes_on(env, count):
        return [np.asarray(env.step(env.action_masks().argmax(axis=-1))[0]).tolist() for _ in count]

    for env, steps in [
        (gymnasium.make(ID, game="ultimate", opponent=opponent), range(4)),
        (gymnasium.make_vec(ID, 3, game="floors", opponent=opponent), range(15)),
    ]:
        env.reset(seed=1)
        goes_on(env, steps)
        assert goes_on(pickle.loads(pickle.dumps(env)), steps) == goes_on(env, steps)


@pytest.mark.parametrize(
    ("game", "move", "shape", "corner"),
    [
        ("classic", "A3", (112, 112), (8, 72)),
        ("qubic", "2B1", (144, 576), (40, 152)),
        ("ultimate", "6-7", (336, 336), (184, 232)),
    ],
)
def test_a_picture_has_each_mark_in_its_place(game, move, shape, corner):
    """Stable-Baselines3 asks for this mode whenever it makes an environment by its id."""
    options = {"game": game, "side": "O", "opponent": lambda _: move, "render_mode": "rgb_array"}
    env = gymnasium.make(ID, **options)
    env.reset(seed=1)
    picture = env.render()
    assert (picture.shape, picture.dtype) == ((*shape, 3), np.uint8)
    coloured = np.argwhere(np.ptp(picture, axis=2) > 100)
    assert coloured.mean(axis=0) - corner == pytest.approx([15.5, 15.5])


@pytest.mark.parametrize("bad", [{"side": "both"}, {"opponent": "nobody"}, {"game": "chess"}])
def test_bad_arguments_are_named(bad):
    with pytest.raises(solver.InputError, match=next(iter(bad.values()))):
        gymnasium.make(ID, **bad)
