"""What a release promises, as data. With a release installed, this writes its samples:

python tests/released/record.py tests/samples/release-VERSION
"""

import contextlib
import inspect
import io
import json
import pickle
import re
import sys
import tempfile
import zlib
from pathlib import Path

import numpy as np

import solver
import solver.rl
from solver.cli import COMMANDS, main

RULE_PLAYERS = ("random", "level2", "level3", "level4", "adaptive")


def arguments(function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in parameters
        if each.name not in ("self", "cls")
    ]


def python_names():
    """Each public name, with its arguments."""
    found = {}
    for module in (solver, solver.rl):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            found[path] = arguments(value) if callable(value) else []
            if isinstance(value, type):
                for member in {*vars(value), *getattr(value, "__annotations__", ())}:
                    if not member.startswith("_"):
                        found[f"{path}.{member}"] = arguments(getattr(value, member, None))
    return found


def printed(*argv):
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.suppress(SystemExit):
        main(list(map(str, argv)))
    return out.getvalue()


def keys(value, prefix):
    if isinstance(value, list):
        return {key for item in value for key in keys(item, prefix)}
    if not isinstance(value, dict):
        return set()
    return {
        key
        for name, item in value.items()
        for key in {f"{prefix} {name}", *keys(item, f"{prefix} {name}")}
    }


def other_names(folder):
    """Games, players, commands, flags, routes, and the keys and columns of what they write."""
    from solver.web.app import create_app
    from solver.web.limits import Limits
    from solver.web.searches import Searches

    names = {f"game {game}" for game in solver.GAMES} | {f"player {p}" for p in solver.PLAYERS}
    for command in [[], *([name] for name in COMMANDS)]:
        flags = re.findall(r"^  (?:-\w, )?(--[\w-]+)", printed(*command, "--help"), re.M)
        names |= {" ".join(["flag", *command, flag]) for flag in flags}

    proof, source = folder / "proof", folder / "in.txt"
    source.write_text("classic\nbad\n")
    for command in (
        ["--all", "classic", "bad"],
        ["prove", "classic", proof],
        ["verify", proof],
        ["bench", "--nodes", 10],
        ["match", "random", "random", "--game", "classic", "--games", 2, "--sprt"],
    ):
        lines = printed(*command, "--json").splitlines()
        names |= keys(list(map(json.loads, lines)), f"json {command[0]}")
    for suffix in ("csv", "npz", "jsonl"):
        printed("batch", source, folder / f"out.{suffix}", "--all")
    header = (folder / "out.csv").read_text().splitlines()[0]
    names |= {f"csv {column}" for column in header.split(",")}
    names |= {f"npz {array}" for array in np.load(folder / "out.npz")}
    names |= keys([*map(json.loads, (folder / "out.jsonl").read_text().splitlines())], "jsonl")

    api = create_app(Searches(Limits()), Limits(), []).openapi()
    names |= {f"route {method} {path}" for path in api["paths"] for method in api["paths"][path]}
    for name, schema in api["components"]["schemas"].items():
        names |= {f"field {name} {field}" for field in schema.get("properties", ())}
    return sorted(names)


def seeded_game(game, name, seed):
    player, position, moves = solver.player(name, seed=seed, nodes=3000), solver.Position(game), []
    while move := player.choose(position):
        position = position.play(move)
        moves.append(str(move))
    return " ".join(moves)


def seeded_games():
    """The searching players only in classic: elsewhere a better search may move otherwise."""
    cases = [(game, name) for game in solver.GAMES for name in RULE_PLAYERS]
    cases += [("classic", name) for name in ("best", "minimax", "alphabeta")]
    return {
        f"{g} {name} {seed}": seeded_game(g, name, seed) for g, name in cases for seed in (1, 2)
    }


def public_objects(folder):
    result = solver.solve("X../.O./...", all_moves=True)
    table, grade = solver.Table.compute(), solver.grade(solver.player("level4"))
    game = solver.Record("classic", ["B2", "A2", "A1", "C3"])
    return {
        "record": game,
        "review": solver.review(game),
        "tree": solver.tree("XO./XX./OO."),
        "position": solver.Position("ultimate").play("5-3"),
        "move": solver.Move("qubic", 21),
        "result": result,
        "table": table,
        "entry": table["X........"],
        "answers": solver.solve_many(np.eye(9, dtype=int), all_moves=True),
        "grade": grade,
        "proof": solver.prove("classic", folder / "proof"),
        "progress": solver.ProofProgress(solved=3),
        "players": [solver.player(name, seed=1) for name in RULE_PLAYERS],
        "errors": [getattr(solver, name)("why") for name in solver.__all__ if "Error" in name],
        "named": {name: v for name in solver.__all__ if callable(v := getattr(solver, name))},
    }


if __name__ == "__main__":
    out = Path(sys.argv[1])
    out.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        python = ",\n".join(f'"{k}": {json.dumps(v)}' for k, v in sorted(python_names().items()))
        (out / "python.json").write_text(f"{{\n{python}\n}}\n")
        (out / "names.txt").write_text("\n".join(other_names(Path(scratch))) + "\n")
        (out / "games.json").write_text(json.dumps(seeded_games(), indent=0) + "\n")
        (out / "objects.pickle.z").write_bytes(
            zlib.compress(pickle.dumps(public_objects(Path(scratch))), 9)
        )
