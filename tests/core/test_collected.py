"""Strings and files in the forms that other projects publish, through the command."""

import json
from pathlib import Path

import pytest

from solver.cli import main

# What the refusal must say, for the rows that do not give it themselves.
CAUSES = {
    "a square of the 9x9 grid, not a board and a cell": "'B8' looks like a square of the 9x9 grid",
    "an 8x8 board is not qubic": "a board with 8 rows of 8 cells fits no game",
}


def cases(*names):
    texts = [(Path(__file__).parent / "data" / name).read_text("utf-8") for name in names]
    rows = [json.loads(line) for text in texts for line in text.splitlines()]
    return pytest.mark.parametrize("case", rows, ids=lambda case: case["form"])


@cases("spellings-more.jsonl", "spellings-doubt.jsonl")
def test_spellings(case, capsys):
    status = main(["--json", "--nodes", "1", *case["flags"], case["input"]])
    out, errors = capsys.readouterr()
    if "position" in case:
        assert (status, json.loads(out)["position"], errors) == (0, case["position"], "")
    else:
        assert (status, out) == (2, "")
        assert (case.get("says") or CAUSES[case["form"]]) in errors


@cases("files.jsonl", "files-more.jsonl")
def test_files(case, tmp_path, capsys):
    source, out = tmp_path / case["name"], tmp_path / "out.jsonl"
    source.write_text(case["text"], "utf-8")
    status = main(["batch", str(source), str(out), "--nodes", "1", *case["flags"]])
    if out.exists() and "positions" in case:
        rows = map(json.loads, out.read_text().splitlines())
        assert [row.get("position") for row in rows] == case["positions"]
    else:
        assert status == 2 and (case.get("says") or case["or_says"]) in capsys.readouterr().err
