"""What `batch` reads and writes."""

import csv
import io
import json
import os
import subprocess
import sys

import numpy as np
import pytest

import solver
from solver.cli import main

POSITIONS = ["classic:XO./XX./OO.:X", "classic:X../.../...:O", "classic:XXX/OO./...:O"]
BARE = ["XO.XX.OO.", "X........", "XXXOO...."]
NOTES = ["first", "a, b; c", "third"]
CLEAN = 'position,note\nXO.XX.OO.,first\nX........,"a, b; c"\nXXXOO....,third\n'
UCI = ["x,o,b,x,x,b,o,o,b", "x,b,b,b,b,b,b,b,b", "x,x,x,o,o,b,b,b,b"]
NUMBERS = [[{"X": 1, "O": -1, ".": 0}[mark] for mark in cells] for cells in BARE]
ULTIMATE = solver.Position("ultimate").play("5-3", "3-6")


@pytest.fixture
def batch(tmp_path, capsys):
    """Run on the given content; gives the exit status, what OUT holds, and standard error."""

    def run(content, *flags, out="out.jsonl"):
        source, out = tmp_path / "in", tmp_path / out
        source.write_bytes(content.encode() if isinstance(content, str) else content)
        status = main(["batch", str(source), str(out), *flags])
        assert {path.name for path in tmp_path.iterdir() if path.stem != "out"} == {"in"}
        return status, load(out) if out.exists() else None, capsys.readouterr().err

    return run


def load(path):
    if path.suffix == ".npz":
        with np.load(path) as arrays:
            return dict(arrays)
    with path.open(encoding="utf-8-sig", newline="") as file:
        if path.suffix == ".jsonl":
            return [json.loads(line) for line in file]
        return list(csv.DictReader(file, delimiter="," if path.suffix == ".csv" else "\t"))


def lines(*parts):
    return "".join(f"{part}\n" for part in parts)


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def column(rows, name):
    return [row.get(name) for row in rows]


SAVED_FORMS = {
    "clean": CLEAN,
    "semicolons": 'position;note\nXO.XX.OO.;first\nX........;"a, b; c"\nXXXOO....;third\n',
    "tabs": "position\tnote\nXO.XX.OO.\tfirst\nX........\ta, b; c\nXXXOO....\tthird",
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 unmarked": CLEAN.encode("utf-16-be"),
    "CR": CLEAN.replace("\n", "\r"),
    "empty rows": CLEAN.replace("\n", "\n\n,\n  \n"),
    "title": "Positions for week 12,\n,\n" + CLEAN,
    "comments": "# Exported: 2024-01-01 10:00:00\n" + CLEAN,
    "fenced": f"```csv\n{CLEAN}```\n",
    "separator line": "sep=,\n" + CLEAN,
    "letter case": CLEAN.lower().replace("position", " POSITION "),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "padding": 'position, note\nXO.XX.OO., first\nX........, "a, b; c"\nXXXOO...., third\n',
    "unknown column name": "Week 12,\n" + CLEAN.replace("position", "layout"),
    "cell columns": lines("note,A1,A2,A3,B1,B2,B3,C1,C2,C3", *map('"{}",{}'.format, NOTES, UCI)),
    "cell columns reversed": lines(
        "BR,BM,BL,MR,MM,ML,TR,TM,TL,note",
        *(f'{u[::-1]},"{n}"' for u, n in zip(UCI, NOTES, strict=True)),
    ),
    "JSON Lines": lines(
        *(json.dumps({"Position": p, "note": n}) for p, n in zip(NUMBERS, NOTES, strict=True))
    ),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_a_table_as_people_save_it(batch, form):
    status, rows, _ = batch(SAVED_FORMS[form])
    assert status == 0 and column(rows, "position") == POSITIONS
    assert column(rows, "note") == NOTES and column(rows, "value") == ["win", "draw", "loss"]
    assert set(rows[0]) == {*solver.solve("classic").to_dict(), "note"}


BARE_FORMS = {
    "text": lines(*BARE),
    "canonical": lines(*POSITIONS),
    "spaces for empty cells": lines(*BARE).replace(".", " "),
    "one column": lines("position", *BARE),
    "quoted": lines(*(f'"{cells}"' for cells in BARE)),
    "lists": lines(*NUMBERS),
    "cells": lines(*UCI),
    "cells and empty rows": lines(*UCI, ",,,,,,,,"),
    "a separator line": lines("sep=;", *(f"{cells},yes".replace(",", ";") for cells in UCI)),
    "cells and a label": lines(*(f"{cells},positive" for cells in UCI)),
    "blank cells and a label": lines(*(f"{cells.replace('b', '')},yes" for cells in UCI)),
    "pandas": lines(",0,1,2,3,4,5,6,7,8", *(f"{n},{str(r)[1:-1]}" for n, r in enumerate(NUMBERS))),
    "floats": lines(*(";".join(f"{n},0" for n in cells) for cells in NUMBERS)),
    "ten alike": lines(",".join(f"V{n}" for n in range(1, 11)), *(f"{c},no" for c in UCI)),
    "no header": lines(*(f"{n}\t{cells}" for n, cells in enumerate(BARE))),
    "npy": npy(np.array(NUMBERS, np.int8)),
    "npy of shaped floats": npy(np.asfortranarray(np.reshape(NUMBERS, (3, 3, 3)), float)),
    "npy of text": npy(np.array(BARE)),
}


@pytest.mark.parametrize("form", BARE_FORMS)
def test_other_layouts(batch, form):
    status, rows, _ = batch(BARE_FORMS[form])
    assert (status, column(rows, "position")) == (0, POSITIONS)


@pytest.mark.parametrize(
    ("word", "encoding"),
    [
        *((word, "cp1252") for word in ("Muñoz", "Zoë Müller", "José Muñoz", "5 €", "Straße")),
        *(("角を取る表", "cp932"), ("угол", "cp1251"), ("Dvořák", "cp1250"), ("Zoë ✅", "utf-8")),
    ],
)
@pytest.mark.parametrize("before", [3, 200])
def test_an_encoding_that_shows_in_one_field(batch, word, encoding, before):
    early = lines(*[f"X...O....,{'plain words ' * 100}"] * before)
    _, rows, notes = batch(f'position,note\n{early}X........,"{word}"\n'.encode(encoding))
    assert rows[-1]["note"] == word and ("--encoding" in notes) == (encoding != "utf-8")


@pytest.mark.parametrize("word", ["Ruë Léfî-Soçtälô", "Tege 👩‍🔬 ✅", "赋碟骏痘", "µ", "угол"])
def test_utf_8_is_never_taken_for_a_code_page(batch, word):
    assert batch(lines(f"{UCI[0]},{word}", f"{UCI[1]},open"))[1][0]["column_10"] == word


def test_the_encoding_can_be_named(batch):
    content = "position,note\nX........,угол\n".encode("cp1251")
    assert batch(content, "--encoding", "cp1251")[1][0]["note"] == "угол"


def test_ultimate_gets_its_board_from_the_file(batch):
    flat = ",".join(ULTIMATE.cells)
    drawn = ",".join(mark for row in ULTIMATE.tolist() for mark in row)
    names = ",".join(f"c{n}" for n in range(81))
    grid = ",".join(f"r{r}c{c}" for r in range(9) for c in range(9))
    for content in (
        lines(f"{names},board", f"{flat},6"),
        lines(f"{grid},forced_board", f"{drawn},5"),
        lines("cells,board", f"{''.join(ULTIMATE.cells)},6"),
        lines(json.dumps({"position": ULTIMATE.tolist(), "board": 5})),
        npy([[*(".XO".index(mark) for mark in ULTIMATE.cells), 5]]),
    ):
        assert column(batch(content, "--nodes", "10")[1], "position") == [str(ULTIMATE)]
    status, rows, _ = batch(lines(names, flat), "--nodes", "10")
    assert status == 2 and "board" in rows[0]["error"]


def test_game_and_side_columns(batch):
    cells = "X" + "." * 25 + "O"
    content = lines("game,position,To Move", f"Floors,{cells},o", f"17,{cells},")
    _, rows, _ = batch(content, "--nodes", "1")
    assert [(row["game"], row["to_move"]) for row in rows] == [("floors", "O"), ("cube", "X")]
    assert column(rows, "input_game") == ["Floors", "17"]
    assert batch(lines(cells), "--game", "floors", "--nodes", "1")[1][0]["game"] == "floors"


@pytest.mark.parametrize(
    ("content", "bad_line"),
    [
        (lines("nonsense", BARE[0]), 1),
        (lines("XX.......,a", f"{BARE[0]},b"), 1),
        (lines("x,z,b,b,b,b,b,b,b,no", f"{UCI[0]},no"), 1),
        (lines("Title", "", "position,note", ",none", f"{BARE[0]},b"), 4),
        (lines("note,position", "one,X........,too many", f"b,{BARE[0]}"), 2),
        (lines("position,note", '"X.Z......,never closed', f"{BARE[0]},b"), 2),
        (lines("a1,a2,a3,b1,b2,b3,c1,c2,c3,y", "0,0,0,0,0,0,0,0,1", "1,2,0,1,1,0,2,2,0,1"), 2),
        (lines("a1,a2,a3,b1,b2,b3,c1,c2,c3", ",,,,,,,,", "x,o,,x,x,,o,o,"), 2),
        (lines("a1,a2,a3,b1,b2,b3,c1,c2,c3", ",".join("-" * 9), "1,2,0,1,1,0,2,2,0"), 2),
        (lines("{broken", json.dumps({"position": BARE[0]})), 1),
        (lines('{"id": 1}', json.dumps({"position": BARE[0]})), 1),
        (lines('{"a":' * 5000, json.dumps({"position": BARE[0]})), 1),
        (npy(np.array([[257] + [0] * 8, NUMBERS[0]])), 1),
    ],
    ids=range(13),
)
def test_a_bad_row_is_reported_and_the_rest_answered(batch, content, bad_line):
    status, (bad, good), errors = batch(content)
    assert status == 2 and bad["line"] == bad_line and good["position"] == POSITIONS[0]
    assert f"line {bad_line}: {bad['error']}" in errors


@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [
        (lines("0,0,0,0,1,0,0,0,0,0", "0,0,0,1,0,0,0,0,0,0"), [], "column 1 or 2"),
        (json.dumps([{"position": "classic"}], indent=1)[:-1], [], "line 4: not JSON"),
        (lines('{"id": 1}'), [], 'named "position"'),
        (b"PK\x03\x04 and so on", [], "save it as CSV"),
        (npy(np.zeros((5, 8))), [], "shape (5, 8)"),
        (npy(np.zeros((5, 9)))[:-3], [], "not a whole .npy"),
        (npy(np.array([None])), [], "not a whole .npy"),
        ("X" * 2**21, [], "line 1 is longer"),
        (b"X........,\xff", ["--encoding", "utf-8"], "--encoding"),
        (CLEAN, ["--encoding", "klingon"], "klingon"),
        (CLEAN, ["--memory", "0"], "memory"),
        (CLEAN, ["--jobs", "0"], "jobs"),
    ],
    ids=range(12),
)
def test_a_file_that_cannot_be_read_gets_one_line(batch, content, flags, message):
    status, rows, errors = batch(content, *flags)
    assert (status, rows) == (2, None) and message in errors and errors.count("\n") == 1


def test_bad_paths(tmp_path, capsys):
    source = tmp_path / "in.csv"
    source.write_text(CLEAN)
    for names, status in [
        (("in.csv", "in.csv"), 2),
        *((("in.csv", out), 2) for out in ("out.xlsx", "out.json", "out.npy", "out.csv.gz", "out")),
        (("in.csv", "nowhere/out.csv"), 1),
        (("missing.csv", "out.csv"), 1),
    ]:
        assert main(["batch", *(str(tmp_path / name) for name in names)]) == status
        assert capsys.readouterr().err.count("\n") == 1
    assert list(tmp_path.iterdir()) == [source] and source.read_text() == CLEAN


@pytest.mark.parametrize("out", ["out.csv", "out.tsv"])
def test_csv_columns(batch, out):
    _, rows, _ = batch(
        lines("position,value", "XX./OO./...,7", ".XX/OO./...,8", "=1+1,9"), "--all", out=out
    )
    assert [(row["best_move"], row["best_cell"]) for row in rows] == [
        ("A3", "2"),
        ("A1", "0"),
        ("", ""),
    ]
    assert (rows[0]["value"], rows[0]["proven"], rows[0]["input_value"]) == ("win", "true", "7")
    assert rows[0]["moves"].startswith("A3=win B3=draw ")
    assert rows[0]["move_scores"].startswith("A3=1 B3=0 ")
    assert (rows[2]["input"], rows[2]["line"], rows[2]["input_value"]) == ("'=1+1", "4", "9")


def test_text_stays_text_and_numbers_stay_as_they_were(batch):
    formulas = ["=1+1", "+SUM(A1)", "-2+3", "@me", " =1"]
    numbers = ["-5", "007", "1.10", "-1,5", "+3", "-1e-3", "12345678901234567890"]
    content = lines("position;=name", *(f"X........;{value}" for value in formulas + numbers))
    _, rows, _ = batch(content, out="out.csv")
    assert column(rows, "'=name") == [f"'{formula}" for formula in formulas] + numbers
    assert column(batch(content)[1], "=name") == formulas + numbers


def test_json_values_are_carried_as_written(batch, tmp_path):
    others = '"n": 1.10, "deep": {"a": [1e400, null, "\\ud800"]}'
    content = lines('{"position": "classic"}', f'{{"position": "classic", {others}}}')
    batch(content)
    assert (tmp_path / "out.jsonl").read_text().endswith(f"{others}}}\n")
    assert column(batch(content, out="out.csv")[1], "n") == ["", "1.10"]


def test_npz_has_the_arrays_of_solve_many(batch):
    content = lines(
        "position,id,code", *(f"{p},{n},00{n}" for n, p in enumerate([*BARE, "XX......."]))
    )
    status, arrays, _ = batch(content, "--all", out="out.npz")
    expected = solver.solve_many([*NUMBERS, [1, 1] + [0] * 7], all_moves=True, errors="mark")
    by_move = ("move_values", "move_distances", "move_scores", "legal")
    for name in ("value", "proven", "distance", "best_move", "valid", *by_move):
        np.testing.assert_array_equal(arrays[name], getattr(expected, name), strict=True)
    assert status == 2 and arrays["position"].tolist() == [*POSITIONS, ""]
    assert arrays["id"].tolist() == [0, 1, 2, 3] and arrays["code"][1] == "001"


def test_all_keeps_the_estimates_of_unproven_moves(batch):
    position = solver.Position("ultimate").play("5-1")
    moves = solver.solve(position, nodes=2000, all_moves=True).moves
    assert all(move.value is None for move in moves) and any(move.score for move in moves)
    content, flags = lines(str(position), "classic"), ("--all", "--nodes", "2000")
    written = batch(content, *flags, out="out.csv")[1][0]["move_scores"]
    scores = {name: float(score) for name, score in (each.split("=") for each in written.split())}
    assert scores == pytest.approx({str(move.move): move.score for move in moves}, abs=1e-5)
    arrays = batch(content, *flags, out="out.npz")[1]
    assert arrays["move_scores"][0, :9] == pytest.approx(
        [scores[f"1-{n}"] for n in range(1, 10)], abs=1e-5
    )
    assert np.isnan(arrays["move_scores"][:, 9:]).all() and arrays["legal"].sum() == 18


def test_a_move_that_was_not_searched_has_no_score_in_csv(batch):
    moves = solver.solve("ultimate", nodes=200, all_moves=True).moves
    unsearched = {f"{move.move}=?" for move in moves if not move.depth}
    [row] = batch(lines("ultimate"), "--all", "--nodes", "200", out="out.csv")[1]
    assert unsearched and {each for each in row["move_scores"].split() if "?" in each} == unsearched


def test_records_give_a_row_for_each_ply(batch):
    won = solver.Record("classic", "B2 A2 A1 C1 C3", {"X": "=me", "O": "you"})
    content = f'; my games\n{won}\n[Round "2"]\nB2 B2 *\n{solver.Record("ultimate", "5-3 3-1")}'
    status, rows, errors = batch(content, "--nodes", "100")
    assert status == 2 and "line 11: move 2" in errors
    assert column(rows[:5], "position") == [str(won.start.play(*won.moves[:n])) for n in range(5)]
    assert column(rows[1:5], "value") == ["draw", "win", "loss", "win"]
    assert column(rows, "record") == [1, 1, 1, 1, 1, 2, 3, 3]
    assert column(rows, "ply") == [1, 2, 3, 4, 5, 0, 1, 2]
    assert column(rows, "played") == ["B2", "A2", "A1", "C1", "C3", "", "5-3", "3-1"]
    assert column(rows, "result") == ["1-0"] * 5 + ["", "*", "*"]
    assert column(rows, "reward") == [1, -1, 1, -1, 1, None, None, None]
    arrays = batch(content, "--nodes", "100", out="out.npz")[1]
    assert arrays["played_cell"].tolist() == [4, 1, 0, 6, 8, -1, 38, 18]
    np.testing.assert_array_equal(arrays["reward"], [1, -1, 1, -1, 1, *[np.nan] * 3])
    first = batch(content, "--nodes", "100", out="out.csv")[1][0]
    assert (first["X"], first["O"], first["reward"]) == ("'=me", "you", "1")


def test_records_need_no_tags_if_their_moves_are_numbered(batch):
    assert column(batch("1. B2 A2 0-1\n1... A1 1/2-1/2")[1], "reward") == [-1, 1, 0]
    assert "take no --columns" in batch("1. B2", "--columns", "1")[2]


@pytest.mark.parametrize(
    "content", ["", "position,note\n", "[]", "@relation r\n@attribute position string\n@data\n"]
)
def test_no_rows(batch, content):
    assert batch(content, out="out.csv") == (0, [], "")
    assert batch(content, out="out.npz")[1]["value"].shape == (0,)


def test_a_node_limit_gives_each_row_a_fresh_start(batch):
    _, rows, _ = batch(lines(*[ULTIMATE] * 4), "--nodes", "2000")
    alone = solver.solve(ULTIMATE, nodes=2000).to_dict()
    assert [row | {"seconds": 0} for row in rows] == [alone | {"seconds": 0}] * 4


def test_standard_input_and_no_need_of_dask(tmp_path):
    program = (
        "import sys; sys.modules['dask'] = sys.modules['distributed'] = None;"
        "from solver.cli import main; sys.exit(main())"
    )
    command = [sys.executable, "-c", program, "batch", "-", tmp_path / "out.csv"]
    done = subprocess.run(command, input=CLEAN, text=True, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert column(load(tmp_path / "out.csv"), "position") == POSITIONS


def test_a_terminal_gets_a_progress_bar(tmp_path):
    termios = pytest.importorskip("termios")
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    command = [sys.executable, "-m", "solver", "batch", "-", tmp_path / "out.csv"]
    subprocess.run(command, input=CLEAN, text=True, stderr=theirs, check=True)
    shown = os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert b"3/3" in shown


def test_nine_spaces_are_the_empty_board(batch):
    status, answers, _ = batch("X   O    \n\n         \n    X    \n")
    assert status == 0
    assert [answer["position"][8:19] for answer in answers] == [
        "X../.O./...",
        ".../.../...",
        ".../.X./...",
    ]
