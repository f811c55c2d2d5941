import math
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from solver import _kernel, _shipped
from tools.train import fit, model, proving, selfplay
from tools.train.__main__ import shipped_networks

ROOT = Path(__file__).parents[2]


def batch_of(state, symmetry, mode=0, proves=False):
    sample = np.zeros(1, selfplay.SAMPLE)
    sample["patterns"] = np.frombuffer(state.marks, np.uint8).reshape(9, 9) @ selfplay.POWERS
    sample["side"], sample["forced"] = state.side, state.board + 1
    sample["mode"], sample["targets"] = mode, (0.7, 0.6, np.nan)
    return fit.Encoder(proves).batch(sample, np.array([symmetry]))


@pytest.mark.parametrize("network", range(2))
@pytest.mark.parametrize("symmetry", range(8))
def test_the_kernel_computes_what_was_trained(symmetry, network):
    rng = np.random.default_rng(symmetry)
    parameters = model.initial(rng)
    for name in ("hidden", "hidden_bias", "output", "output_bias"):
        parameters[name] += rng.normal(0, 0.1, parameters[name].shape).astype(np.float32)
    parameters["first"] = np.rint(parameters["first"] * 128) / 128
    game, mode = selfplay.RULE_SETS[symmetry % 2], symmetry // 4
    state = selfplay.opening(game, 35 + symmetry, random.Random(symmetry))
    image = _kernel.symmetries(game)[symmetry]
    marks = bytes(mark for _, mark in sorted(zip(image, state.marks, strict=True)))
    board = -1 if state.board < 0 else image[9 * state.board] // 9
    twin = _kernel.State(game, marks, state.side, board)
    networks = _kernel.GameData(3 * model.quantise(parameters))
    found = _kernel.network_outputs_for(networks, twin, network, mode)
    expected = model.Pass(parameters, batch_of(state, symmetry, mode, bool(network))).outputs[0]
    assert np.array(found) / 256 == pytest.approx(expected, abs=0.04)


@pytest.mark.parametrize("heads", [model.PLAYING, model.PROVING])
def test_gradients_match_finite_differences(heads):
    rng = np.random.default_rng(0)
    parameters = model.initial(rng)
    batch = batch_of(selfplay.opening(4, 30, random.Random(0)), 0)
    _, gradients = model.Pass(parameters, batch).loss_and_gradients(heads)
    for name, array in parameters.items():
        direction = (rng.normal(size=array.shape) + np.sign(gradients[name])).astype(np.float32)
        ahead, behind = (
            model.Pass(parameters | {name: array + step * direction}, batch).loss_and_gradients(
                heads
            )[0]
            for step in (2e-5, -2e-5)
        )
        slope = (gradients[name] * direction).sum()
        assert (ahead - behind) / 4e-5 == pytest.approx(slope, rel=0.03), name


def position_of(lesson, game):
    marks = lesson["patterns"][:, None] // selfplay.POWERS % 3
    side, board = int(lesson["side"]), int(lesson["forced"]) - 1
    return _kernel.State(game, marks.astype(np.uint8).tobytes(), side, board)


@pytest.mark.parametrize("rule", range(2))
def test_lessons_from_proofs_have_the_true_result_and_the_rest_are_guesses(rule):
    weights = _shipped.read(f"{_shipped.FOLDER}/ultimate.network", _shipped.NETWORK_MAGIC)
    lessons = proving.lessons(weights, rule, 20, 100, "")
    lessons = lessons[~np.isnan(lessons["targets"][:, 0])]
    chance, if_reached, if_missed = lessons["targets"].T
    assert np.array_equal(np.isnan(if_reached), ~np.isnan(if_missed))
    size, searcher = np.fmax(if_reached, if_missed), selfplay.searcher_for(weights)
    solved = lessons[np.isin(chance, (0, 1)) & (size < 12)]
    assert len(solved) > 200 and 0.2 < solved["targets"][:, 0].mean() < 0.8
    for lesson in solved:
        state = position_of(lesson, selfplay.RULE_SETS[rule])
        verdict, *_ = searcher.decide(state, lesson["mode"], (math.inf, -1, -1))
        assert verdict == lesson["targets"][0]
    early = (lessons["patterns"] == 0).any(axis=1) & (size > 24)
    assert early.sum() > 20 and ((chance[early] > 0) & (chance[early] < 1)).mean() > 0.9


def test_a_proving_network_learns_from_nothing_to_save_nodes():
    playing = shipped_networks()[0]
    blank = proving.first_network(playing)
    trained, _ = proving.train([playing, blank, blank], 1500, 64, 1200, 3e-3, rule=0, seed="")
    rivals = [b"".join(map(model.quantise, [playing, each, blank])) for each in (trained, blank)]
    # Rounding differs between CPUs, as if by seed: seeds give about 0.61, and no learning 0.5.
    assert np.mean(proving.race_points(rivals, 0, 90, 100_000, "")) > 0.55


def test_the_kernel_refuses_a_sample_that_is_no_position():
    with pytest.raises(ValueError, match="no position"):
        _kernel.network_inputs(b"\xff" * 18 + bytes(3), False)


@pytest.mark.parametrize("score", [-1, -0.4, 0, 0.9, 1])
def test_a_score_splits_into_two_chances(score):
    won, lost = selfplay.split_score(score, (0, -300, -200))
    assert won - lost == pytest.approx(score)
    assert min(won, lost) > -1e-9 and won + lost < 1 + 1e-9


def train(folder, generations, *more):
    out = folder.with_suffix(".network")
    flags = ["--out", out, "--scale", "0.0004", "--generations", str(generations), *more]
    command = [sys.executable, "-m", "tools.train", folder, *flags]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True, timeout=600)
    return _shipped.read(str(out), _shipped.NETWORK_MAGIC)


def test_training_repeats_and_resumes(tmp_path):
    train(tmp_path / "resumed", 3)
    weights = train(tmp_path / "resumed", 10)  # by then each network has had its turn
    assert weights == train(tmp_path / "whole", 10)
    assert weights != train(tmp_path / "untrained", 0)
    resumed, whole = (np.load(path) for path in tmp_path.glob("*/*/generation-9-2.npz"))
    assert resumed["output"].any() and np.array_equal(resumed["first"], whole["first"])


def test_training_can_start_from_exactly_the_shipped_weights(tmp_path):
    shipped = _shipped.read(f"{_shipped.FOLDER}/ultimate.network", _shipped.NETWORK_MAGIC)
    assert train(tmp_path / "later", 9, "--first", "9") == shipped
