"""Stands in for the private modules that pickles of version 0.1.0 name."""

import sys

import solver

MODULES = ("_drawing", "_grading", "_players_base", "_players_rules", "_proofs_driver", "_svg")
sys.modules.update({f"solver.{name}": sys.modules[__name__] for name in MODULES})


def __getattr__(name: str) -> object:
    if name in ("Level1", "Level2", "Level3", "Level4", "Adaptive"):
        return solver.Player
    if name in solver.__all__:
        return getattr(solver, name)
    raise AttributeError(name)
