import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from solver import _kernel, _shipped
from tools.train import fit, model, selfplay

ROOT = Path(__file__).parents[2]


def batch_of(state, symmetry):
    sample = np.zeros(1, selfplay.SAMPLE)
    sample["patterns"] = np.frombuffer(state.marks, np.uint8).reshape(9, 9) @ selfplay.POWERS
    sample["side"], sample["forced"] = state.side, state.board + 1
    sample["mode"], sample["targets"] = state.game - 4, (0.7, 0.6, np.nan)
    return fit.Encoder().batch(sample, np.array([symmetry]))


@pytest.mark.parametrize("symmetry", range(8))
def test_the_kernel_computes_what_was_trained(symmetry):
    rng = np.random.default_rng(symmetry)
    parameters = model.initial(rng)
    for name in ("hidden", "hidden_bias", "output", "output_bias"):
        parameters[name] += rng.normal(0, 0.1, parameters[name].shape).astype(np.float32)
    game = selfplay.RULE_SETS[symmetry % 2]
    state = selfplay.opening(game, 35 + symmetry, random.Random(symmetry))
    image = _kernel.symmetries(game)[symmetry]
    marks = bytes(mark for _, mark in sorted(zip(image, state.marks, strict=True)))
    board = -1 if state.board < 0 else image[9 * state.board] // 9
    twin = _kernel.State(game, marks, state.side, board)
    found = (
        np.array(_kernel.Network(3 * model.quantise(parameters)).outputs(twin, 0, game - 4)) / 256
    )
    expected = model.Pass(parameters, batch_of(state, symmetry)).outputs[0]
    assert found == pytest.approx(expected, abs=0.04)


@pytest.mark.parametrize("heads", [model.PLAYING, model.PROVING])
def test_gradients_match_finite_differences(heads):
    rng = np.random.default_rng(0)
    parameters = {name: array.astype(float) for name, array in model.initial(rng).items()}
    batch = batch_of(selfplay.opening(4, 30, random.Random(0)), 0)
    loss, gradients = model.Pass(parameters, batch).loss_and_gradients(heads)
    for name, array in parameters.items():
        direction = rng.normal(size=array.shape)
        moved, _ = model.Pass(
            {**parameters, name: array + 1e-7 * direction}, batch
        ).loss_and_gradients(heads)
        assert (moved - loss) / 1e-7 == pytest.approx((gradients[name] * direction).sum(), rel=0.01)


@pytest.mark.parametrize("score", [-1, -0.4, 0, 0.9, 1])
def test_a_score_splits_into_two_chances(score):
    won, lost = selfplay.split_score(score, (0, -300, -200))
    assert won - lost == pytest.approx(score)
    assert min(won, lost) > -1e-9 and won + lost < 1 + 1e-9


def test_training_repeats_and_resumes(tmp_path):
    def train(folder, generations):
        out = tmp_path / f"{folder}.network"
        flags = ["--out", out, "--scale", "0.002", "--generations", str(generations)]
        command = [sys.executable, "-m", "tools.train", tmp_path / folder, *flags]
        subprocess.run(command, cwd=ROOT, check=True, capture_output=True, timeout=600)
        return _shipped.read(str(out), _shipped.NETWORK_MAGIC)

    halfway = train("resumed", 3)
    weights = train("resumed", 99)
    assert weights == train("whole", 99)
    assert len({train("untrained", 0), halfway, weights}) == 3
