import json
import math
import os
import shutil
import subprocess
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import oracle
import pytest

import solver

SVG = "{http://www.w3.org/2000/svg}"
SMALL = "XX./OO./XO."
WORTH = {"win": 1, "draw": 0, "loss": -1}


def textbook(board, prune, horizon, alpha=-math.inf, beta=math.inf):
    """Each visit as [position, window, score, nodes], parents first."""
    outcome, below, best = board.outcome(), [], -math.inf
    if outcome or not horizon:
        best = {board.to_move: 1, oracle.OTHER[board.to_move]: -1}.get(outcome, 0)
    for cell in board.moves() if horizon else ():
        visits = textbook(board.play(cell), prune, horizon - 1, -beta, -max(alpha, best))
        below, best = below + visits, max(best, -visits[0][2])
        if prune and best >= beta:
            break
    return [[str(board), (alpha, beta) if prune else None, best, 1 + len(below)], *below]


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta"])
@pytest.mark.parametrize("game", oracle.GAMES)
def test_the_tree_is_what_the_textbook_visits(game, algorithm):
    for seed in range(2):
        board = oracle.random_position(game, seed, 6)
        horizon = 2 if len(board.moves()) > 6 else 4
        tree = solver.tree(str(board), algorithm, horizon=horizon)
        shown = [[str(n.position), n.window, n.score, n.nodes] for n in tree.root.walk()]
        assert shown == textbook(board, algorithm == "alphabeta", horizon)
        result = solver.solve(str(board), algorithm=algorithm, depth=horizon)
        assert (tree.nodes, tree.line) == (result.nodes, result.pv)
        assert tuple(node.move for node in tree.root.walk() if node.on_line)[1:] == tree.line


@pytest.mark.parametrize("horizon", [None, 3])
def test_each_value_or_bound_without_a_doubt_is_true(horizon):
    nodes = list(solver.tree("X../.O./...", horizon=horizon).root.walk())
    assert {node.bound for node in nodes} == {"exact", "lower", "upper"}
    assert any(node.at_horizon for node in nodes) == bool(horizon)
    for node in nodes:
        value = WORTH[oracle.verdict(oracle.parse(str(node.position))).value]
        holds = {"exact": value == node.score, "lower": value >= node.score}
        assert holds.get(node.bound, value <= node.score) or (node.at_horizon and not node.score)
        if node.children:
            tried = [child.move for child in node.children]
            assert [*tried, *node.skipped] == list(node.position.legal_moves)
            assert not node.skipped or node.bound == "lower"


@pytest.mark.parametrize(("algorithm", "nodes"), [("minimax", 549_946), ("alphabeta", 18_297)])
def test_depth_folds_without_changing_the_search(algorithm, nodes):
    tree = solver.tree("classic", algorithm, depth=1)
    assert tree.nodes == nodes == 1 + sum(child.nodes for child in tree.root.children)
    assert len(list(tree.root.walk())) == 10 and len(tree.line) == 9
    assert f"+{nodes - 1:,} below" in str(solver.tree("classic", algorithm, depth=0))


@pytest.mark.parametrize(
    ("position", "options"),
    [
        ("X../.O./...", {}),
        ("XXX/OO./...", {}),
        *((game, {"depth": 1, "horizon": 2}) for game in oracle.GAMES),
    ],
)
def test_the_picture_has_every_node_in_order_and_apart(position, options):
    tree = solver.tree(position, **options)
    page = ElementTree.fromstring(tree._repr_svg_())
    cards = {}
    for card in page.findall(f"{SVG}g"):
        x, y, width = (float(card.find(f"{SVG}rect").get(key)) for key in ("x", "y", "width"))
        assert 0 < x < x + width < float(page.get("width"))
        cards.setdefault(y, []).append((x, x + width, card.find(f"{SVG}title").text))
    layer = [tree.root]
    for _, row in sorted(cards.items()):
        assert [title for *_, title in row] == [str(node.position) for node in layer]
        assert all(left[1] < right[0] for left, right in pairwise(row))
        layer = [child for node in layer for child in node.children]
    assert not layer


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_reads_the_dot():
    dot = solver.tree(SMALL).to_dot().encode()
    done = subprocess.run(["dot", "-Tjson"], input=dot, capture_output=True, check=True)
    labels = [node["label"] for node in json.loads(done.stdout)["objects"]]
    assert labels[0] == r"XX.\nOO.\nXO.\nX = 1\n(-∞, ∞)" and not done.stderr
    assert len([label for label in labels if not label.startswith("cut off")]) == 8


def test_the_manuals_picture_is_current():
    picture = Path(__file__).parents[2] / "docs/images/alphabeta.svg"
    assert picture.read_text("utf-8") == solver.tree(SMALL).to_svg()


def test_the_command_writes_each_form(ttt, tmp_path):
    tree = solver.tree(SMALL, "minimax", depth=2)
    flags = ("tree", SMALL, "--algorithm", "minimax", "--depth", 2)
    assert ttt(*flags).stdout == f"{tree}\n"
    assert ttt(*flags, "--svg", tmp_path / "a.svg", "--dot", "-").stdout == tree.to_dot()
    assert (tmp_path / "a.svg").read_text("utf-8") == tree.to_svg()


@pytest.mark.parametrize(
    ("flags", "advice"),
    [(["classic"], "--depth"), (["qubic", "--depth", 1, "--time", 0.05], "--horizon")],
)
def test_too_large_a_tree_is_refused_with_advice(ttt, tmp_path, flags, advice):
    done = ttt("tree", *flags, "--svg", tmp_path / "a.svg")
    assert done.returncode == 2 and advice in done.stderr and not list(tmp_path.iterdir())


def test_output_is_whole_where_the_system_encoding_lacks_its_signs(ttt):
    done = ttt("tree", SMALL, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert (done.returncode, done.stdout) == (0, f"{solver.tree(SMALL)}\n")
