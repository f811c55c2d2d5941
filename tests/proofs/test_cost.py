"""Estimates of a proof's cost."""

import json

import pytest

import solver
from solver import _cost

MIDDLEGAME = (
    "ultimate:...OOO.X./XXOOO..../.XX....O./......XXX/XX......./"
    "......XO./.OO..XO../O..O..X../XO.......:X:8"
)


@pytest.fixture
def short_leaves(monkeypatch):
    for name, nodes in [("LEAF_NODES", 10_000), ("MOVE_NODES", 5000), ("FORECAST_NODES", 50_000)]:
        monkeypatch.setattr(_cost, name, nodes)


@pytest.mark.usefixtures("short_leaves")
def test_the_estimate_is_near_the_real_search():
    real, reports = solver.solve(MIDDLEGAME), []
    cost = solver.cost(MIDDLEGAME, probes=40, progress=reports.append)
    assert (cost.likely_value, cost.probes) == (real.value, 40)
    assert real.nodes / 5 < cost.nodes < real.nodes * 5
    assert cost.low < cost.nodes < cost.high
    assert [report.probes for report in reports] == list(range(2, 41))


@pytest.mark.usefixtures("short_leaves")
def test_a_seed_repeats_on_any_number_of_threads():
    first, second, other = (
        solver.cost(MIDDLEGAME, probes=4, **more) for more in ({}, {"threads": 2}, {"seed": 1})
    )
    assert first.nodes == second.nodes != other.nodes


@pytest.mark.usefixtures("short_leaves")
@pytest.mark.parametrize("game", ["floors", "qubic", "ultimate-open", "4x4k3-misere", "7x7k5"])
def test_other_games_get_two_probes_however_short_the_time(game):
    cost = solver.cost(game, time=0)
    assert cost.probes == 2 and cost.core_hours > 0


def test_the_command_calls_it_an_estimate(ttt):
    assert "Estimate: " in ttt("cost", "cube").stdout
    answer = json.loads(ttt("cost", "classic", "--moves", "B2 A2", "--json").stdout)
    assert (answer["likely_value"], answer["probes"]) == ("win", 0)
    done = ttt("cost", "ultimate", "--probes", "1")
    assert done.returncode == 2 and "probes must be a whole number, 2 or more" in done.stderr
