"""The routes, and their answers to bad input."""

import json
import random
import subprocess
import sys

import pytest
from web.questions import ACCEPTED, REFUSED

import solver
from solver.web import schemas

JSON = {"Content-Type": "application/json"}
ROUTES = ["position", "solve", "move"]


def ask(api, route, **body):
    response = api.post(f"api/{route}", json=body)
    assert response.status_code == 200, response.text
    return response.json()


@pytest.mark.parametrize("game", solver.GAMES)
def test_only_position_is_required(api, game):
    drawing = ask(api, "position", position=game)
    assert drawing["position"] == str(solver.Position(game))
    assert drawing["legal_moves"] == drawing["cell_names"]
    assert len(drawing["cells"]) == len(drawing["cell_names"])
    assert ask(api, "solve", position=game, time=0)["best_move"] in drawing["legal_moves"]
    answer = ask(api, "move", position=game, time=0.01)
    assert answer["position"] == str(solver.Position(game).play(answer["move"]))


@pytest.mark.parametrize("limit", [{"nodes": 20000, "book": False}, {"depth": 3}])
def test_nodes_and_depth_give_the_answer_of_python_each_time(api, limit):
    expected = solver.solve("qubic", all_moves=True, **limit).to_dict()
    for _ in range(2):
        answer = ask(api, "solve", position="qubic", all=True, **limit)
        assert answer == expected | {"seconds": answer["seconds"]}


def test_a_skill(api):
    move = solver.player("skill3", seed=5).choose("ultimate")
    assert ask(api, "move", position="ultimate", skill=3, seed=5)["move"] == str(move)


def test_a_review_is_that_of_python(api):
    expected = solver.review(solver.Record("ultimate", "5-5 5-1 1-9"), nodes=2000).to_dict()
    answer = ask(api, "review", position="ultimate", moves="1. 5-5 5-1 2. 1-9", nodes=2000)
    assert answer == {key: expected[key] for key in ("position", "game", "outcome", "moves")}


@pytest.mark.parametrize("moves", [["B2", "a1"], [4, 0], "B2 A1", ["2,2", 0]])
def test_moves_are_played_first(api, moves):
    drawing = ask(api, "position", position="classic", moves=moves)
    assert drawing["position"] == "classic:O../.X./...:X"
    assert list(drawing["illegal_moves"]) == ["A1", "B2"]
    assert "taken by X" in drawing["illegal_moves"]["B2"]


@pytest.mark.parametrize("route", ROUTES)
def test_order_marks_and_notation(api, route):
    wanted = solver.Position("ultimate").play("5-3", "3-6", "6-1")
    cells = [
        ["XO.".index(mark) for mark in row]
        for row in solver.Position("ultimate").play("5-3", "3-6").tolist()
    ]
    fields = {"position": [cell for row in cells for cell in row], "board": 5, "order": "rows"}
    fields |= {"marks": "X=0,O=1,.=2", "moves": "3 6", "notation": "codingame"}
    clock = {} if route == "position" else {"time": 0}
    answer = ask(api, route, **fields, **clock)
    assert answer["position"] == str(wanted.play(answer["move"]) if route == "move" else wanted)
    unreached = api.post(f"api/{route}", json={"position": "X" + "." * 80 + ":O:5"})
    assert (unreached.status_code, unreached.json()["code"]) == (422, "unreachable")


def test_a_win_across_floors_is_drawn(api):
    drawing = ask(api, "position", position="cube", moves="2B2 1A3 1A1 2C1 3C3")
    assert (drawing["outcome"], drawing["legal_moves"]) == ("X", [])
    assert drawing["winning_lines"] == [drawing["winning_cells"]] == [[0, 13, 26]]


@pytest.mark.parametrize("game", [*solver.GAMES, "4x9k4", "5x5k3-misere"])
def test_a_drawing_agrees_with_the_position(game):
    position, rng = solver.Position(game), random.Random(1)
    while not position.outcome:
        position = position.play(rng.choice(position.legal_moves))
        drawing, won = position.to_dict(), set(position.winning_cells)
        boards = {cell // 9 for cell in won} if position.boards else set()
        lines = list(map(list, position.lines))
        for key in ("shape", "cells", "boards", "winning_cells"):
            assert drawing[key] == list(getattr(position, key))
        assert drawing["winning_lines"] == [line for line in lines if won.issuperset(line)]
        assert drawing["winning_board_lines"] == [line for line in lines if boards >= set(line)]
        assert drawing["made_lines"] == [
            line for line in lines if {position.cells[cell] for cell in line} in ({"X"}, {"O"})
        ]


def test_ultimate_names_its_board(api):
    drawing = ask(api, "position", position="ultimate", moves=["5-3"])
    assert (drawing["forced_board"], drawing["boards"]) == (2, [None] * 9)
    assert "board 3" in drawing["illegal_moves"]["1-1"]


def test_arrays_and_the_fields_that_complete_them(api):
    position = solver.Position("ultimate-count", to_move="O").play("5-3", "3-7")
    fields = {"position": position.tolist(), "game": "ultimate-count", "to_move": "O"}
    assert ask(api, "position", **fields, board=6)["position"] == str(position)
    assert api.post("api/position", json=fields | {"board": -1}).json()["code"] == "unreachable"
    assert api.post("api/position", json=fields).status_code == 422


@pytest.mark.parametrize("flags", [[], ["--all"]])
def test_solve_returns_the_object_of_the_command(api, flags):
    command = [sys.executable, "-m", "solver", "XO./.../...", "--json", *flags]
    printed = json.loads(subprocess.check_output(command))
    answer = ask(api, "solve", position="XO./.../...", all=bool(flags))
    effort = {"nodes": 0, "seconds": 0}  # The server keeps its table.
    assert answer | effort == printed | effort


@pytest.mark.parametrize("player", solver.PLAYERS)
@pytest.mark.parametrize("game", ["classic", "ultimate"])
def test_every_player_moves(api, game, player):
    answer = ask(api, "move", position=game, player=player, time=0.01)
    assert answer["position"] == str(solver.Position(game).play(answer["move"]))


def test_a_seed_repeats_a_move(api):
    expected = solver.player("random", seed=5).choose(solver.Position("qubic"))
    assert ask(api, "move", position="qubic", player="random", seed=5)["move"] == str(expected)


def test_a_finished_game_has_no_move(api):
    over = "classic:XXX/OO./...:O"
    assert ask(api, "move", position=over) == {"move": None, "cell": None, "position": over}


@pytest.mark.parametrize(
    ("route", "fields", "cause"),
    [
        ("solve", {"position": "XX"}, "2 cells"),
        ("solve", {"time": float("nan")}, "time must be"),
        ("solve", {"time": 10**400}, "time must be"),
        ("solve", {"time": 11}, "10 s at most"),
        ("solve", {"game": "chess"}, "chess"),
        ("move", {"time": float("inf")}, "time"),
        ("position", {"moves": ["B2", "B2"]}, "taken"),
        ("position", {"moves": ["Z9"]}, "does not exist"),
    ],
)
def test_a_bad_field_gets_its_cause(api, route, fields, cause):
    body = json.dumps({"position": "classic"} | fields)
    response = api.post(f"api/{route}", content=body, headers=JSON)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


@pytest.mark.parametrize(("route", "fields", "words"), REFUSED)
def test_refusals_have_the_words_of_the_npm_package(api, route, fields, words):
    response = api.post(f"api/{route}", json={"position": "classic"} | fields)
    assert (response.status_code, response.json()["detail"]) == (422, words)


def test_it_accepts_what_the_npm_package_does(api):
    for fields in ACCEPTED:
        assert ask(api, "move", position="XX./OO./...", **fields)["move"] == "A3"


ODD_BODIES = {
    "empty": b"",
    "no position": b"{}",
    "cut short": b'{"position": "cla',
    "not an object": b"[1]",
    "not UTF-8": b'{"position": "\xff"}',
    "half a surrogate": rb'{"position": "\ud800"}',
    "half a surrogate in a name": rb'{"position": "classic", "\ud800": 1}',
    "null byte": rb'{"position": "\u0000"}',
    "nested past the parser": b"[" * 60_000,
    "nested deeply": b'{"position": ' + b"[" * 800 + b"]" * 800 + b"}",
    "objects for cells": b'{"position": [{}, {}, {}, {}, {}, {}, {}, {}, {}]}',
    "NaN for a cell": b'{"position": [NaN, 0, 0, 0, 0, 0, 0, 0, 0]}',
    "endless number": b'{"position": [' + b"9" * 9000 + b"]}",
    "long text": b'{"position": "' + b"X" * 60_000 + b'"}',
}


@pytest.mark.parametrize("name", ODD_BODIES)
def test_an_odd_body_gets_422_in_one_line(api, name):
    for route in ROUTES:
        response = api.post(f"api/{route}", content=ODD_BODIES[name], headers=JSON)
        assert response.status_code == 422
        assert len(response.json()["detail"].splitlines()) == 1


def test_a_form_is_told_to_be_json(api):
    response = api.post("api/solve", data={"position": "classic"})
    assert response.status_code == 422
    assert "application/json" in response.json()["detail"]


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("size", "status"), [(65_536, 200), (65_537, 413), (2_000_000, 413)])
def test_the_limit_on_a_body(api, chunked, size, status):
    body = b'{"position": "classic"}'.ljust(size)
    response = api.post("api/solve", content=iter([body]) if chunked else body, headers=JSON)
    assert response.status_code == status


def test_openapi_describes_the_answers(api):
    document = api.get("openapi.json").json()
    assert list(document["paths"]) == [
        f"/api/{route}"
        for route in ("games", "games/{name}", *ROUTES, "review", "explain", "puzzle", "records")
    ]
    solution = ask(api, "solve", position="classic", all=True)
    review = ask(api, "review", position="classic", moves="B2")
    answers = {
        "Solution": solution,
        "MoveValue": solution["moves"][0],
        "Review": review,
        "MoveReview": review["moves"][0],
        "Reason": ask(api, "explain", position="X.O/.O./..X", moves="C1")["moves"][0],
        "Puzzle": ask(api, "puzzle", position="classic"),
        "Drawing": ask(api, "position", position="classic"),
    }
    for name, answer in answers.items():
        described = document["components"]["schemas"][name]["properties"]
        assert set(described) - {"warning"} == set(answer)
        getattr(schemas, name).model_validate_json(json.dumps(answer), strict=True)


def test_a_flat_board_is_described_by_its_name(api):
    game = api.get("api/games/4X9k4-misere").json()
    assert (game["name"], game["shape"]) == ("4x9k4-misere", [4, 9])
    assert ask(api, "position", **game["example"])["shape"] == [4, 9]
    assert api.get("api/games/3x3k3").json() == api.get("api/games").json()[0]
    refusal = api.get("api/games/21x21k5")
    assert refusal.status_code == 422 and "1 to 20 rows" in refusal.json()["detail"]


def test_the_list_of_games_has_an_example_of_each(api):
    games = api.get("api/games").json()
    assert tuple(game["name"] for game in games) == solver.GAMES
    for game in games:
        drawing = ask(api, "position", **game["example"])
        assert (drawing["game"], drawing["shape"]) == (game["name"], game["shape"])


def test_wrong_addresses(api):
    for address in ["nowhere", "static/nothing.js", "static/js/", "docs"]:
        page = api.get(address)
        assert (page.status_code, "Lost in space" in page.text) == (404, True)
    assert api.post("api/nowhere").json() == {"detail": "Not Found"}
    assert api.get("api/solve").status_code == 405


def test_other_pages_are_not_let_in_by_default(api):
    response = api.post(
        "api/solve", json={"position": "classic"}, headers={"Origin": "http://a.test"}
    )
    assert "access-control-allow-origin" not in response.headers
    assert "default-src 'self'" in api.get("").headers["content-security-policy"]


def test_records_are_split_as_in_python(api):
    text = '[X "a \\"b\\"\t\u00e9"] {' + "long " * 20_000 + "}\n1... B2 *\n[Game cube]"
    first, second = api.post("api/records", json={"text": text}).json()["games"]
    assert first == {
        "line": 1,
        "tags": {"X": 'a "b"\té'},
        "to_move": "O",
        "moves": ["B2"],
        "move_lines": [2],
        "variations": [],
        "error": None,
    }
    assert second["error"].startswith("line 3: this [")
    assert api.post("api/records", json={"text": "* " * 50_001}).status_code == 422
    assert api.post("api/records", json={"text": " " * (6 << 20)}).status_code == 413
