"""Positions of the kinds that other programs get wrong."""

import csv
from pathlib import Path

import pytest

import solver

with (Path(__file__).parent / "data/reports.tsv").open(newline="") as file:
    REPORTS = list(csv.DictReader(file, delimiter="\t"))


@pytest.mark.parametrize("book", [True, False])
@pytest.mark.parametrize("report", REPORTS, ids=lambda report: report["fault"])
def test_report(report, book):
    result = solver.solve(report["position"], book=book, distance=True, time=float("inf"))
    assert (result.proven, result.value) == (True, report["value"])
    assert result.distance == (int(report["distance"]) if report["distance"] else None)
    if report["best"]:
        assert str(result.best_move) in report["best"].split()
    if result.position.outcome:
        assert (result.best_move, result.pv) == (None, ())
    else:
        assert result.pv[0] == result.best_move
        assert result.position.play(*result.pv) != result.position
