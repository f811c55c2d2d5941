"""Answers the page's requests about flat boards that the solver does not have."""

import re
from string import ascii_uppercase
from urllib.parse import urlsplit

FLAT = re.compile(r"(\d+)x(\d+)k(\d+)(-misere)?")


def entry(name):
    rows, columns, line = map(int, FLAT.fullmatch(name).groups()[:3])
    if max(rows, columns) > 16 or rows * columns > 64:
        return {"status": 422, "json": {"detail": "a board has 64 cells at most"}}
    words = dict.fromkeys(["goal", "rules", "caption", "tie"], f"Make {line} in a line.")
    game = {"name": "classic" if name == "3x3k3" else name, "title": name, "own_opponent": None}
    example = {"position": name, "moves": "A1"}
    return {"json": game | words | {"shape": [rows, columns], "example": example}}


def drawing(position, moves=(), **_):
    """A board on which nobody ever wins."""
    name, *parts = position.split(":")
    rows, columns = map(int, FLAT.fullmatch(name).groups()[:2])
    marks, side = parts or ("." * rows * columns, "X")
    cells = list(marks.replace("/", ""))
    names = [f"{row}{column + 1}" for row in ascii_uppercase[:rows] for column in range(columns)]
    for move in moves.split() if isinstance(moves, str) else moves:
        cells[names.index(move)], side = side, "O" if side == "X" else "X"
    text = "/".join("".join(cells[row * columns :][:columns]) for row in range(rows))
    empty = ["winning_cells", "winning_lines", "made_lines", "boards", "winning_board_lines"]
    return dict.fromkeys(empty, ()) | {
        "position": f"{name}:{text}:{side}",
        "game": name,
        "to_move": side,
        "outcome": None,
        "shape": [rows, columns],
        "cells": cells,
        "cell_names": names,
        "legal_moves": [move for move, mark in zip(names, cells, strict=True) if mark == "."],
        "illegal_moves": {},
        "forced_board": None,
    }


def answer(route):
    path, body = urlsplit(route.request.url).path, route.request.post_data_json
    if "/games/" in path:
        route.fulfill(**entry(path.rpartition("/")[2]))
    elif not (body and FLAT.match(body["position"])):
        route.fallback()
    elif path.endswith("/position"):
        route.fulfill(json=drawing(**body))
    else:
        estimate = {"value": None, "proven": False, "score": 0, "distance": None}
        route.fulfill(json=drawing(body["position"]) | estimate | {"pv": [], "moves": []})
