"""The type of a flag that gives a length of time to wait."""

import argparse

from solver.cli.options import seconds

LONGEST = 86_400


def finite_seconds(text: str) -> float:
    if (value := seconds(text)) > LONGEST:
        raise argparse.ArgumentTypeError(f"expected at most {LONGEST} seconds, not {text}")
    return value
