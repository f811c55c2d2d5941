"""The code and the figures in the pages about players, minimax and learning are true."""

import doctest
import re
from pathlib import Path

import pytest

import solver

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize(
    ("page", "extras"),
    [
        ("players.md", []),
        ("minimax.md", []),
        ("engines.md", []),
        ("reinforcement-learning.md", ["gymnasium", "pyspiel", "pettingzoo"]),
    ],
)
def test_the_examples(page, extras):
    for module in extras:
        pytest.importorskip(module)
    outcome = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert outcome.failed == 0 < outcome.attempted


def test_the_tree_in_the_minimax_page():
    page = (DOCS / "minimax.md").read_text(encoding="utf-8")
    position, shown = re.search(r"\$ ttt-solve tree (\S+)\n(.*?)\n```", page, re.DOTALL).groups()
    assert shown == str(solver.tree(position))


def test_the_pseudocode_and_the_kernel_visit_the_nodes_in_the_table():
    page = (DOCS / "minimax.md").read_text(encoding="utf-8")
    rows = re.findall(r"\| `(classic:\S+)` \| ([\d,]+) \| ([\d,]+) \|", page)
    assert len(rows) == 5
    for text, *counts in rows:
        for name, count in zip(("minimax", "alphabeta"), counts, strict=True):
            result = solver.solve(text, algorithm=name)
            assert f"{result.nodes:,}" == count
            if result.nodes < 20_000:
                assert run_pseudocode(page, name, text) == (result.score, result.nodes)


def run_pseudocode(page, name, text):
    """The value that the page's function gives, and how many times it is called."""
    names, calls = {}, []
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names)
    search = names[name]
    names[name] = lambda *args: calls.append(args) or search(*args)
    return names[name](solver.Position(text)), len(calls)
