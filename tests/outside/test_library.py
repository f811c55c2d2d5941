"""The C library, from programs built outside the checkout.

TTT_LIBRARY, CC, CFLAGS and TTT_EMULATOR point these tests at a sanitized or foreign build.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from outside.samples import GAMES, everyday_spellings, random_game, spread

import solver

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
LIBRARY = Path(os.environ.get("TTT_LIBRARY", ROOT / "build/library"))
CC = shlex.split(os.environ.get("CC", "cc")) + shlex.split(os.environ.get("CFLAGS", ""))
EMULATOR = shlex.split(os.environ.get("TTT_EMULATOR", ""))
STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror"]
VALUES = {"win": 1, "draw": 0, "loss": -1, None: -128}
ALL_MOVES, DISTANCE, NO_BOOK, PLAYING = 1, 2, 4, 8

plain_build = pytest.mark.skipif("TTT_LIBRARY" in os.environ, reason="needs the plain build")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = shutil.copytree(LIBRARY, tmp_path_factory.mktemp("c") / "library")
    for source in (*HERE.glob("*.c"), ROOT / "examples/c_game/any_game.c"):
        command = [*CC, "-std=c99", *STRICT, "-I.", source, "libttt.a", "-lm", "-pthread"]
        subprocess.run([*command, "-o", source.stem], cwd=folder, check=True)
    return folder


def run(program, *args, stdin="", env=None):
    command, env = [*EMULATOR, program, *args], {**os.environ, **(env or {})}
    options = {"stdout": subprocess.PIPE, "text": True, "timeout": 300, "check": True}
    return subprocess.run(command, input=stdin, env=env, **options).stdout


def ask(built, lines, env=None):
    text = run(built / "answer", stdin="".join(f"{line}\n" for line in lines), env=env)
    return [json.loads(line) for line in text.splitlines()]


def verdict(result):
    return [VALUES[result.value], -1 if result.distance is None else result.distance, result.score]


@pytest.mark.parametrize("flags", [0, NO_BOOK | DISTANCE, ALL_MOVES, PLAYING])
@pytest.mark.parametrize("game", GAMES)
def test_answers_are_those_of_python(built, game, flags):
    positions = spread(game)
    answers = ask(built, [f"solve 30000 {flags} {position}" for position in positions])
    for position, answer in zip(positions, answers, strict=True):
        options = {"all_moves": flags & ALL_MOVES, "distance": flags & DISTANCE}
        search, options = ("play", {}) if flags & PLAYING else ("solve", options)
        expected = getattr(solver.Engine(), search)(
            position, nodes=30000, book=not flags & NO_BOOK, **options
        )
        assert [answer[key] for key in ("value", "distance", "score")] == verdict(expected)
        assert (answer["nodes"], answer["depth"]) == (expected.nodes, expected.depth)
        assert answer["proven"] == expected.proven
        assert answer["best_move"] == ("" if position.outcome else str(expected.best_move))
        assert answer["pv"].split() == [str(move) for move in expected.pv]
        assert answer["moves"] == [
            [str(m.move), *verdict(m), " ".join(map(str, m.pv)), m.depth]
            for m in expected.moves or ()
        ]


@plain_build
def test_every_cpu_path_gives_the_same(built):
    lines = [f"solve 50000 4 {spread(game)[2]}" for game in GAMES]
    found = {}
    for path in ("portable", "avx2", ""):
        answers = ask(built, lines, env={"TTT_SOLVER_CPU": path})
        found[answers[0]["path"]] = [(a["nodes"], a["pv"], a["score"]) for a in answers]
    assert solver.cpu_path() in found
    assert all(answers == found[solver.cpu_path()] for answers in found.values())


@pytest.mark.parametrize("game", GAMES)
def test_a_seed_gives_the_move_of_python(built, game):
    cases = [
        (position, name, seed)
        for position in spread(game)[1:]
        for name in solver.PLAYERS
        for seed in (0, 7, 2**32, 2**64 - 1)
    ]
    moves = ask(built, [f"choose 2000 {seed} {position} {name}" for position, name, seed in cases])
    for (position, name, seed), move in zip(cases, moves, strict=True):
        expected = solver.player(name, seed=seed, nodes=2000).choose(position)
        assert move == ("" if expected is None else str(expected)), (position, name, seed)


@pytest.mark.parametrize("game", GAMES)
def test_playing_follows_the_rules(built, game):
    positions = random_game(game, 2)
    lines = [f"play 0 0 {p} {str(p.legal_moves[-1]).lower()}" for p in positions[:-1]]
    for before, found in zip(positions[:-1], ask(built, lines), strict=True):
        p = before.play(before.legal_moves[-1])
        outcome = [None, "X", "O", "draw"].index(p.outcome)
        board = -1 if p.forced_board is None else p.forced_board
        moves = [[str(move), int(move)] for move in p.legal_moves]
        assert found == [str(p), "".join(p.cells), p.to_move, outcome, board, moves]


def test_everyday_spellings_are_read_as_in_python(built):
    cases = everyday_spellings()
    assert run(built / "spell", *cases).splitlines() == list(cases.values())


@pytest.mark.parametrize(
    ("line", "status", "cause", "words"),
    [
        ("solve 0 0 XB.......", 1, "doubtful-sign", "cell here; write the cells as X, O and dots"),
        ("solve 0 0 ................", 1, "wrong-count", "4x4k4; begin with the game's name"),
        ("solve 0 0 classic:XXX/.../...:O", 1, "bad-counts", "X has 3 marks more than O"),
        ("play 0 0 classic 1. b2 2,2", 2, "illegal-move", "cannot play B2: the cell is taken by X"),
        ("play 0 0 ultimate E5", 2, "unreadable-move", "'E5' looks like a square"),
        ("play 0 0 ultimate 3 5", 2, "doubtful-moves", "from 0; give each move by its name"),
        ("choose 0 0 classic nobody", 3, "", "unknown player"),
    ],
)
def test_refusals_name_the_cause(built, line, status, cause, words):
    (refusal,) = ask(built, [line])
    assert (refusal["status"], refusal["cause"]) == (status, cause)
    assert words in refusal["error"]


@pytest.mark.parametrize(
    "check",
    [
        *["bad_arguments", "damaged_text", "progress", "wide_boards", "cancelling", "threads"],
        pytest.param("too_little_memory", marks=plain_build),
    ],
)
def test_the_header_keeps_its_word(built, check):
    assert run(built / "habits", check) == ""


def test_the_structs_keep_their_layout(built):
    assert run(built / "habits", "layout") == "88 392 32264 1440 384 984"


@pytest.mark.parametrize("game", ["ultimate", "qubic"])
def test_the_example_plays_a_game(built, game):
    assert run(built / "any_game", game, "best", "level2", "1").endswith("X has won!\n")


def test_the_example_takes_typed_moves(built):
    text = run(built / "any_game", "classic", "human", "human", stdin="a1 A1 z9 b1 a2 b2 a3")
    assert "the cell is taken" in text
    assert "row z does not exist: the rows are A-C or 1-3" in text
    assert text.endswith("X has won!\n")


@plain_build
def test_the_libraries_export_the_header_and_need_no_python(built):
    declared = set(re.findall(r"TTT_API [^(;]*?(\w+)\(", (built / "ttt.h").read_text()))
    exported = run("nm", "-D", "--defined-only", "-j", built / "libttt.so").split()
    assert set(exported) == declared
    archived = run("nm", "-g", "--defined-only", "-j", built / "libttt.a").split()
    assert [name for name in archived if not name.startswith("ttt_") and name[-1] != ":"] == []
    assert "Py" not in run("nm", "-u", built / "libttt.a", built / "libttt.so")


@plain_build
def test_cpp_uses_the_shared_library(built):
    (built / "use.cpp").write_text(
        '#include <cstdio>\n#include "ttt.h"\nint main() { std::puts(ttt_version()); }\n'
    )
    subprocess.run(["c++", *STRICT, "use.cpp", "-L.", "-lttt", "-o", "use"], cwd=built, check=True)
    assert run(built / "use", env={"LD_LIBRARY_PATH": str(built)}) == f"{solver.__version__}\n"
