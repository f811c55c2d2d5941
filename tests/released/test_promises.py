"""Programs written against each release keep working, and its pickles load."""

import json
import pickle
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
from released import record

import solver

RELEASES = sorted((Path(__file__).parents[1] / "samples").glob("release-*"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def test_python_names_and_arguments(release):
    now = record.python_names()
    for name, old in json.loads((release / "python.json").read_text()).items():
        assert name in now
        if name == "solver.prove":  # without a board it proved another position, the free move
            old = [[*each[:2], "Ellipsis"] if each[0] == "board" else each for each in old]
        by_place = [each for each in old if each[1] not in ("KEYWORD_ONLY", "VAR_KEYWORD")]
        assert now[name][: len(by_place)] == by_place, name
        assert all(each in now[name] for each in old), name
        assert all(default for *_, default in (new for new in now[name] if new not in old)), name


def test_flags_routes_and_keys(release, tmp_path):
    promised = set((release / "names.txt").read_text().splitlines())
    # An answer had this key only where its request is now refused.
    promised = {name for name in promised if not name.endswith(" warning")}
    assert promised - set(record.other_names(tmp_path)) == set()


def test_a_seed_gives_the_same_moves(release):
    for case, moves in json.loads((release / "games.json").read_text()).items():
        game, name, seed = case.split()
        assert record.seeded_game(game, name, int(seed)) == moves, case


def test_pickles_load_whole(release, tmp_path):
    old = pickle.loads(zlib.decompress((release / "objects.pickle.z").read_bytes()))
    new = record.public_objects(tmp_path)
    since_0_2 = {"record", "review", "tree"} & old.keys()
    for name in ("position", "move", "table", "entry", "grade", "progress", *since_0_2):
        assert old[name] == new[name] and type(old[name]) is type(new[name]), name
    assert (old["result"].value, old["result"].moves) == ("draw", new["result"].moves)
    assert old["result"].to_dict().keys() == new["result"].to_dict().keys()
    assert (old["proof"].position, old["proof"].value) == (solver.Position("classic"), "draw")
    assert (old["answers"].move_values == new["answers"].move_values).all()
    assert old["answers"].proven.all()
    for theirs, ours in zip(old["players"], new["players"], strict=True):
        assert [theirs.choose("floors") for _ in range(9)] == [
            ours.choose("floors") for _ in range(9)
        ]
    assert all(type(error) is getattr(solver, type(error).__name__) for error in old["errors"])
    assert all(value is getattr(solver, name) for name, value in old["named"].items())


def test_pickles_load_before_anything_is_imported(release):
    script = "import pickle, sys, zlib; pickle.loads(zlib.decompress(sys.stdin.buffer.read()))"
    data = (release / "objects.pickle.z").read_bytes()
    assert subprocess.run([sys.executable, "-c", script], input=data).returncode == 0
