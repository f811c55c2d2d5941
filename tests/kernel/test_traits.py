"""Each fact that a game declares, taken away: the search must change, and the answer must not."""

from collections import Counter

import oracle
import pytest

import solver
from solver import _kernel

EMPTY_CELLS = {
    "classic": 7,
    "floors": 20,
    "qubic": 15,
    "5x5k4": 16,
    "4x4k3-misere": 11,
    "ultimate": 20,
    "ultimate-count": 20,
    "ultimate-open": 18,
}
# Their searches merge no twins, or none this late. test_pruning.py has a test of twins.
UNMERGED = {"qubic", "5x5k4", "ultimate", "ultimate-count", "ultimate-open"}
# Alpha-beta solves it, and only the proof search has rules that need this fact.
UNUSED = {("classic", "MARKS_NEVER_HURT")} | {(game, "SYMMETRIC") for game in UNMERGED}


def declared(game):
    traits = solver.Position(game)._state.traits
    return [name for name, trait in _kernel.TRAITS.items() if traits & trait]


CASES = [
    (game, names)
    for game in EMPTY_CELLS
    for names in [
        *([name] for name in declared(game) if (game, name) not in UNUSED),
        declared(game),
    ]
]


@pytest.mark.parametrize(("game", "names"), CASES, ids=lambda case: "".join(case))
def test_a_game_is_solved_alike_without_a_trait(game, names):
    nodes, values = Counter(), set()
    for seed in range(30):
        position = solver.Position(str(oracle.random_position(game, seed, EMPTY_CELLS[game])))
        plain = solver.Position._of(position._state.without(sum(map(_kernel.TRAITS.get, names))))
        pruned = solver.Engine().solve(position, nodes=10**8, book=False, distance=True)
        found = solver.Engine().solve(plain, nodes=10**8, book=False, distance=True)
        assert pruned.proven
        assert (found.value, found.distance) == (pruned.value, pruned.distance), position
        nodes.update(pruned=pruned.nodes, plain=found.nodes)
        values.add(found.value)
    assert nodes["plain"] != nodes["pruned"]
    assert len(values) > 1


def test_only_a_declared_trait_can_be_taken_away():
    with pytest.raises(ValueError, match="does not declare"):
        solver.Position("floors")._state.without(_kernel.TRAITS["MARKS_NEVER_HURT"])
