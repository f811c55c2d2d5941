"""Uses the Gymnasium environment as Stable-Baselines3 and PyTorch do. A warning is a failure."""

import re
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import SubprocVecEnv

import solver

ID = "solver.gym:TicTacToe-v0"
PAGE = Path(__file__).parents[1] / "docs" / "reinforcement-learning.md"


def by_id() -> None:
    PPO("MlpPolicy", ID, n_steps=64, seed=1).learn(64)
    DQN("MlpPolicy", ID, buffer_size=200, seed=1).learn(200)
    MaskablePPO("MlpPolicy", ID, n_steps=64, seed=1).learn(64)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*unconventional shape")  # MlpPolicy flattens planes
        check_env(gymnasium.make(ID, game="qubic"))


def in_other_processes() -> None:
    options = {"game": "ultimate", "opponent": solver.player("skill3", nodes=200)}
    envs = make_vec_env(ID, 2, seed=1, env_kwargs=options, vec_env_cls=SubprocVecEnv)
    try:
        model = MaskablePPO("MlpPolicy", envs, n_steps=64, seed=1).learn(128)
        illegal: list[bool] = []
        evaluate_policy(
            model, envs, 4, callback=lambda step, _: illegal.append(step["info"]["illegal"])
        )
        assert len(illegal) > 30 and not any(illegal)
        assert envs.render().shape == (2 * 336, 336, 3)
    finally:
        envs.close()


def the_example_learns() -> None:
    [example] = re.findall(r"```py\n(.*?)```", PAGE.read_text("utf-8"), re.S)
    exec(example, names := {})
    assert names["result"].score > 0.7 and not names["result"].first_forfeit


def tensors() -> None:
    cells = solver.Boards.random("qubic", 4, plies=9, seed=1).cells
    assert np.array_equal(torch.tensor(cells).numpy(), cells)
    assert torch.from_dlpack(cells).data_ptr() == cells.ctypes.data


if __name__ == "__main__":
    warnings.simplefilter("error", UserWarning)
    torch.set_num_threads(1)
    for check in (by_id, in_other_processes, the_example_learns, tensors):
        check()
        print(f"{check.__name__}: passed", flush=True)
