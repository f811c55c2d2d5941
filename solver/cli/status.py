"""The line that shows how far a command has come."""

from __future__ import annotations

from typing import NoReturn

from tqdm import tqdm


def line() -> tqdm[NoReturn]:
    """A line on standard error, if that is a terminal, which shows its description until closed."""
    return tqdm(bar_format="{desc}", leave=False, disable=None)
