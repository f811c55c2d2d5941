"""Strings and files in the forms that other projects publish, through the command."""

import json
from pathlib import Path

import pytest

from solver.cli import main


def cases(name):
    lines = (Path(__file__).parent / "data" / name).read_text("utf-8").splitlines()
    return pytest.mark.parametrize("case", [*map(json.loads, lines)], ids=lambda case: case["form"])


@cases("spellings-more.jsonl")
def test_spellings(case, capsys):
    status = main(["--json", "--nodes", "1", *case["flags"], case["input"]])
    out, errors = capsys.readouterr()
    if "position" in case:
        assert (status, json.loads(out)["position"], errors) == (0, case["position"], "")
    else:
        assert status == 2 and case.get("says", "ttt-solve: ") in errors


@cases("files.jsonl")
def test_files(case, tmp_path, capsys):
    source, out = tmp_path / case["name"], tmp_path / "out.jsonl"
    source.write_text(case["text"], "utf-8")
    status = main(["batch", str(source), str(out), "--nodes", "1", *case["flags"]])
    if out.exists():
        rows = map(json.loads, out.read_text().splitlines())
        assert [row.get("position") for row in rows] == case["positions"]
    else:
        assert status == 2 and (case.get("says") or case["or_says"]) in capsys.readouterr().err
