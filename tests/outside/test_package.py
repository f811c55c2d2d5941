"""The npm package, packed and installed outside the checkout."""

import io
import json
import re
import shutil
from itertools import pairwise
from pathlib import Path

import pytest
from outside.installing import ROOT, TOOLS, install_in, run
from outside.samples import GAMES, everyday_spellings, random_game, spread
from web.questions import ACCEPTED, REFUSED

import solver
from solver.web.schemas import Review

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = install_in(tmp_path_factory.mktemp("node"))
    for script in HERE.glob("*.mjs"):
        shutil.copy(script, folder)
    return folder


def ask(project, route, questions):
    lines = "".join(json.dumps([route, fields]) + "\n" for fields in questions)
    return [
        json.loads(line) for line in run(project, "node", "answer.mjs", stdin=lines).splitlines()
    ]


def test_drawings_are_those_of_the_server(project):
    positions = [p for game in GAMES for seed in range(4) for p in random_game(game, seed)[-9:]]
    drawings = ask(project, "position", [{"position": str(p)} for p in positions])
    assert drawings == [position.to_dict() for position in positions]


def test_records_are_split_as_in_python(project):
    game = '[X "a \\"b\\"\\\\\té"] [Variant "cube"]\n1... 2B2 (1A1 (1A2)) ; 1A1\n½-½ [Game cube]\n'
    texts = ["", game, game * 2000]
    assert ask(project, "records", [{"text": text} for text in texts]) == [
        {"games": list(solver.split_games(io.StringIO(text)))} for text in texts
    ]


def test_reasons_and_puzzles_are_those_of_python(project):
    puzzles = [solver.Engine().puzzle(game, seed=7, nodes=10**6) for game in GAMES]
    questions = [{"position": game, "seed": 7, "nodes": 10**6} for game in GAMES]
    assert ask(project, "puzzle", questions) == [puzzle.to_dict() for puzzle in puzzles]
    lines = [{"position": str(each.position), "moves": each.solution_cells} for each in puzzles]
    assert [answer["moves"] for answer in ask(project, "explain", lines)] == [
        [reason.to_dict() for reason in each.position.explain(*each.solution)] for each in puzzles
    ]


def test_fields_set_up_a_position(project):
    questions = [
        {"position": "classic", "to_move": "O", "moves": ["b2", 0], "game": None},
        {"position": " ultimate ", "board": 4, "moves": "5-1  1-5", "game": "ultimate"},
    ]
    assert [drawing["position"] for drawing in ask(project, "position", questions)] == [
        "classic:X../.O./...:O",
        str(solver.Position("ultimate").play("5-1", "1-5")),
    ]


@pytest.mark.parametrize("more", [{}, {"all": True}, {"distance": True, "book": False}])
def test_solutions_are_those_of_python(project, more):
    positions = [position for game in GAMES for position in spread(game)]
    answers = ask(
        project, "solve", [{"position": str(p), "nodes": 30000, **more} for p in positions]
    )
    options = {"all_moves" if name == "all" else name: value for name, value in more.items()}
    for position, answer in zip(positions, answers, strict=True):
        expected = solver.solve(position, nodes=30000, **options).to_dict()
        assert answer == {**expected, "seconds": answer["seconds"]}


def test_a_seed_gives_the_move_of_python(project):
    cases = [(p, name) for game in GAMES for p in spread(game)[2:] for name in solver.PLAYERS]
    questions = [
        {"position": str(p), "player": name, "seed": 2**40, "nodes": 2000} for p, name in cases
    ]
    for (position, name), answer in zip(cases, ask(project, "move", questions), strict=True):
        move = solver.player(name, seed=2**40, nodes=2000).choose(position)
        after = position if move is None else position.play(move)
        assert answer == {"move": move and str(move), "cell": move, "position": str(after)}


def test_reviews_are_those_of_python(project):
    records = []
    for game in GAMES:
        positions = random_game(game, 1)
        cells = [
            next(move for move in before.legal_moves if before.play(move) == after)
            for before, after in pairwise(positions)
        ]
        records.append(solver.Record(positions[0], cells))
    questions = [{"position": str(r.start), "moves": r.moves, "nodes": 2000} for r in records]
    for record, answer in zip(records, ask(project, "review", questions), strict=True):
        expected = solver.review(record, nodes=2000).to_dict()
        assert answer == {key: expected[key] for key in Review.model_fields}


def test_everyday_spellings_are_read_as_in_python(project):
    cases = everyday_spellings()
    answers = ask(project, "position", [{"position": text} for text in cases])
    assert [answer.get("position") or answer["code"] for answer in answers] == list(cases.values())


def test_arrays_orders_and_notations(project):
    classic, ultimate = solver.Position("X...O...X"), solver.Position("ultimate").play("5-3", "3-6")
    along_rows = [cell for row in ultimate.tolist() for cell in row]
    cases = [
        (classic, {"position": ["X", None, None, None, "O", None, None, None, "X"]}),
        (classic, {"position": [[1, 0, 0], [0, -1, 0], [0, 0, 1]]}),
        (classic, {"position": ["X..", ".O.", "..X"], "game": "3,3,3"}),
        (ultimate, {"position": ultimate.tolist(), "board": 5}),
        (ultimate, {"position": along_rows, "board": 5, "order": "rows"}),
        (ultimate, {"position": "ultimate", "moves": "1. C/NE 3,6"}),
        (ultimate, {"position": "ultimate", "moves": ["3 5", "1 8"], "notation": "codingame"}),
        (
            ultimate,
            {"position": "ultimate", "moves": [32, 17], "notation": "cells", "order": "rows"},
        ),
    ]
    answers = ask(project, "position", [fields for _, fields in cases])
    assert [answer.get("position", answer) for answer in answers] == [str(p) for p, _ in cases]


def test_refusals_name_the_cause(project):
    cases = {
        "3 cells fit no game": {"position": [1, 0, 0]},
        "unknown value '{}' at cell 1": {"position": [{}, *[None] * 8]},
        "unknown character '?'": {"position": "X...O....\0"},
        "marks is read only by the server": {"position": "classic", "marks": "X=0,O=1,.=2"},
        "has X to move, not O": {"position": "classic:.../.../...:X", "to_move": "O"},
        "of classic, not of cube": {"position": "classic", "game": "cube"},
        "no board to play in": {"position": "classic", "board": 1},
        "the cell is taken": {"position": "classic", "moves": [4, 4]},
        "cell 9 does not exist": {"position": "classic", "moves": [9]},
    }
    for words, answer in zip(cases, ask(project, "move", cases.values()), strict=True):
        assert words in answer["detail"]


@pytest.mark.parametrize("route", ["position", "solve", "move"])
def test_refusals_have_the_words_of_the_server(project, route):
    cases = [(fields, words) for asked, fields, words in REFUSED if asked == route]
    answers = ask(project, route, [{"position": "classic"} | fields for fields, _ in cases])
    assert [answer["detail"] for answer in answers] == [words for _, words in cases]


def test_it_accepts_what_the_server_does(project):
    questions = [{"position": "classic:XX./OO./...:X"} | fields for fields in ACCEPTED]
    assert [answer.get("move") for answer in ask(project, "move", questions)] == ["A3"] * len(
        ACCEPTED
    )


def test_searches_run_in_workers(project):
    assert "# fail 0" in run(project, "node", "--test-reporter=tap", "searches.test.mjs")


def test_games_are_those_of_python(project):
    names = ["classic", "ultimate", "5x5k4", "2x11k4-misere"]
    expected = json.dumps([solver.game_named(name).to_dict() for name in names])
    assert ask(project, "game", names) == json.loads(expected)
    assert [game["name"] for game in ask(project, "games", [None])[0]] == list(solver.GAMES)
    assert "X...O...." in ask(project, "game", ["X...O...."])[0]["detail"]


def manual_example():
    return re.search(r"```js\n(.*?)```", (ROOT / "docs/javascript.md").read_text(), re.S)[1]


def test_the_manuals_example_runs_and_type_checks(project):
    assert run(project, "node", "--input-type=module", stdin=manual_example()) == "A3 2\n"
    uses = """
        // @ts-expect-error
        solver.solve({ position: 1 });
        import "ttt-solver/board";
        document.querySelector("ttt-board")?.addEventListener("move", (e) => e.detail.cell + 1);
    """
    (project / "use.ts").write_text(manual_example() + uses)
    run(project, TOOLS / "tsc", "--strict", "--noEmit", "--module", "nodenext", "use.ts")


def test_the_types_have_the_keys_of_the_answers(project):
    fields = {"position": "classic", "moves": "B2 A2"}
    routes = {"position": "Drawing", "solve": "Solution", "move": "MoveAnswer", "review": "Review"}
    lines = ['import type * as types from "ttt-solver";']
    for route, kind in routes.items():
        [answer] = ask(project, route, [fields | {"all": True} if route == "solve" else fields])
        lines.append(f"export const {route}: types.{kind} = {json.dumps(answer)};")
    (project / "keys.ts").write_text("\n".join(lines))
    run(project, TOOLS / "tsc", "--strict", "--noEmit", "--module", "nodenext", "keys.ts")


def test_a_file_is_read_only_for_its_game_and_is_checked(project, tmp_path):
    copy = shutil.copytree(project, tmp_path / "copy")
    book = copy / "node_modules/ttt-solver/data/qubic-book.js"
    text = book.read_text()
    book.write_text(text[:2000] + text[2000:2008].swapcase() + text[2008:])
    book.with_name("ultimate-network.js").unlink()
    book.with_name("wide-wasm.js").unlink()
    script = """
        import { load } from "ttt-solver";
        const solver = await load();
        console.log((await solver.move({ position: "ultimate", player: "level4" })).move.length);
        console.log((await solver.move({ position: "9x9k5", player: "level4" })).move.length);
        for (const position of ["floors", "qubic", "ultimate", "gomoku"])
          console.log(await solver.solve({ position }).then((r) => r.value, (e) => e.message));
    """
    assert run(copy, "node", "--input-type=module", stdin=script).splitlines() == [
        "3",
        "2",
        "win",
        "cannot load qubic.book: it is missing or damaged",
        "cannot load ultimate.network: it is missing or damaged",
        "cannot load wide.wasm: it is missing or damaged",
    ]


def test_one_worker_goes_from_a_small_game_to_gomoku_and_back(project):
    questions = [{"position": game, "book": True} for game in ("floors", "gomoku", "floors")]
    answers = ask(project, "solve", questions)
    assert [(each["value"], each["nodes"] < 10**5) for each in answers] == [("win", True)] * 3
