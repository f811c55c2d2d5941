import numpy as np
import pytest

from solver import Position, _kernel, _shipped
from tools.train_wide import fit, model, selfplay
from tools.train_wide.__main__ import Stage, train

BOARDS = ["9x9k5", "5x6k4-exact", "4x20k6"]
NETWORK = _shipped.content("wide.network")


def lessons_of(board):
    return selfplay.play_games(NETWORK, [board], 8, np.random.default_rng(0))


@pytest.mark.parametrize("board", BOARDS)
def test_the_kernel_computes_what_was_trained(board):
    weights, state = (
        model.first_weights(2),
        Position(board).play("B2", "C3", "B3", "A1", "B5")._state,
    )
    weights[-2:] *= 8  # the heads, so that the outputs are far from 0
    network = _kernel.GameData(model.quantised(weights))
    marks, kinds, value, merits = _kernel.wide_network_run(network, state)
    chances = selfplay.odds_of(np.frombuffer(merits, np.int16).astype(float))
    for cell in (chances.argmin(), chances.argmax()):
        only = np.eye(len(chances), dtype=np.float16)[[cell]]
        lesson = selfplay.Lessons(
            np.array(list(marks), np.uint8),
            np.array(list(kinds), np.uint8),
            only,
            np.float32([value]),
        )
        (move_error, value_error), _ = fit.errors_and_gradients(weights, {board: lesson})
        assert move_error == pytest.approx(-np.log2(chances[cell]), abs=0.05)
        assert value_error < 0.02**2


@pytest.mark.parametrize("board", BOARDS[:2])
def test_gradients_match_finite_differences(board):
    weights, batch = model.first_weights(1), lessons_of(board)
    _, gradients = fit.errors_and_gradients(weights, batch)
    for table, gradient in enumerate(gradients):
        step = np.zeros_like(weights)
        step[table] = 3e-3 * gradient / np.linalg.norm(gradient)
        up, down = (fit.errors_and_gradients(weights + it, batch)[0] for it in (step, -step))
        change = (up - down) @ [1, fit.VALUE_WEIGHT] / 2
        assert change == pytest.approx((step * gradients).sum(), rel=0.15, abs=3e-6), table


def test_a_short_training_learns_and_can_be_resumed(tmp_path, capsys):
    stage, out = Stage(1, {"9x8k4": 1}, visits=4, steps=12, rates=(0.03, 0.03)), tmp_path / "net"
    train(tmp_path, str(out), (stage,))
    train(tmp_path, str(out), (stage, stage))
    first, second = (line.split() for line in capsys.readouterr().out.splitlines())
    assert (first[1], second[1]) == ("1:", "2:")
    assert float(second[6]) < float(first[6])
    assert len(_shipped.read(str(out), _shipped.NETWORK_MAGIC)) == len(NETWORK)
