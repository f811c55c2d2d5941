"""Each level beats the one below, by the very numbers in the manual."""

import json
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[2] / "docs" / "players.md"


@pytest.mark.parametrize("level", [2, 3, 4, 5])
def test_each_level_scores_more_than_half(ttt, level):
    upper, lower = f"level{level}", f"level{level - 1}"
    flags = "--game classic --games 2000 --opening 0 --seed 1 --json"
    result = json.loads(ttt("match", upper, lower, *flags.split()).stdout)
    assert result["score"] > 0.5
    assert result["elo_interval"][0] > 0
    row = "| `{a}` | `{b}` | {wins} | {draws} | {losses} | {score:.3f} |".format(**result)
    assert row in MANUAL.read_text(encoding="utf-8")
