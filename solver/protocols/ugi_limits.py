"""Turn the words of UGI's `go` into search limits."""

import math
import re
from typing import NamedTuple

import solver

DEFAULT_SECONDS = 1.0  # for a `go` that names no limit
_NUMBERED = ("p1time", "p2time", "p1inc", "p2inc", "movetime", "depth", "nodes")
_DEEPEST = 400


class Limits(NamedTuple):
    seconds: float
    nodes: int | None = None
    depth: int | None = None


def read_go(words: list[str]) -> tuple[dict[str, int], list[str]]:
    """The settings that could be read, and the words that could not."""
    settings: dict[str, int] = {}
    unread: list[str] = []
    at = 0
    while at < len(words):
        word, following = words[at], "".join(words[at + 1 : at + 2])
        # A runner's clock can dip below zero, which still means "hurry".
        number = r"-?[0-9]{1,18}" if word in ("p1time", "p2time") else r"[0-9]{1,18}"
        if word in _NUMBERED and re.fullmatch(number, following):
            settings[word] = max(0, int(following))
            at += 1
        elif word == "infinite":
            settings[word] = 1
        else:
            unread.append(word)
        at += 1
    return settings, unread


def limits_for(position: solver.Position, settings: dict[str, int], overhead: float) -> Limits:
    """`overhead` is the seconds that a move spends outside the search, in pipes and the runner."""
    us = "p1" if position.to_move == "X" else "p2"
    budgets = []
    if "movetime" in settings:
        budgets.append(settings["movetime"] / 1000 - overhead)
    if f"{us}time" in settings:
        left, increment = settings[f"{us}time"] / 1000, settings.get(f"{us}inc", 0) / 1000
        budgets.append(_share_of_clock(position, left, increment) - overhead)
    if not budgets and not settings.keys() & {"depth", "nodes", "infinite"}:
        budgets.append(DEFAULT_SECONDS)
    depth = min(settings["depth"], _DEEPEST) if "depth" in settings else None
    return Limits(max(0.0, min(budgets, default=math.inf)), settings.get("nodes"), depth)


def _share_of_clock(position: solver.Position, left: float, increment: float) -> float:
    # Half of the empty cells are ours, and a game is decided or solved well before they run out.
    moves_to_go = max(3, position.cells.count(".") // 4)
    # The increment comes only after the move, so it cannot be borrowed from an empty clock.
    return min(left / moves_to_go + increment, left / 2)
