import math
import random
import subprocess
import sys
from pathlib import Path

import pytest

from solver import _kernel, _shipped
from tools import tune
from tools.train import selfplay

ROOT = Path(__file__).parents[2]


def searches(margins):
    searcher = selfplay.searcher_for(_shipped.content("ultimate.network"))
    if margins:
        _kernel.set_margins(searcher, margins)
    states = [selfplay.opening(selfplay.RULE_SETS[0], 24, random.Random(n)) for n in range(6)]
    return [selfplay.think(searcher, state, 20_000) for state in states]


def test_every_margin_steers_the_search():
    tuned, plain = _kernel.tuned_margins(), searches(None)
    assert searches(tuned) == plain
    for name in tuned:
        assert searches(tuned | {name: 1}) != plain, name


@pytest.mark.parametrize("value", [0, 256])
def test_a_margin_that_would_divide_by_zero_is_refused(value):
    with pytest.raises(ValueError, match="from 1 to 255"):
        searches(_kernel.tuned_margins() | {"frontier_weight": value})


def test_tuning_finds_the_best_margins_through_noise():
    best = {"a": 12, "b": 150}

    def score(first, second, seed):
        first_error, second_error = (
            sum(math.log(each[name] / best[name]) ** 2 for name in best) for each in (first, second)
        )
        return 0.5 + (second_error - first_error) / 4 + random.Random(seed).gauss(0, 0.05)

    assert tune.tune({"a": 40, "b": 40}, 2_000, score, seed=0) == pytest.approx(best, rel=0.1)


def test_the_command_prints_lines_for_the_source():
    command = [sys.executable, "-m", "tools.tune", "--steps", "1", "--nodes", "50", "--jobs", "1"]
    run = subprocess.run(command, cwd=ROOT, check=True, capture_output=True, encoding="utf-8")
    *lines, verdict = run.stdout.splitlines()
    source = (ROOT / "csrc/search/play/margins.pxi").read_text()
    assert len(lines) == source.count("    margins.")
    assert all(line.rstrip("0123456789") in source for line in lines)
    assert "16 fresh games" in verdict
