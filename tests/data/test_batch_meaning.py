"""`batch` answers the positions that a file means, or says which flag would decide."""

import csv
import json
import random
import sqlite3

import numpy as np
import pytest
from data.test_batch_files import BARE, NUMBERS, POSITIONS, batch, column, lines, load, npy  # noqa: F401

import solver
from solver._files import replacing
from solver._games import AS_DRAWN
from solver.cli import batch as command
from solver.cli import main
from solver.cli.batch import json_rows

# ruff: noqa: F811

CODED = [["XO.".index(mark) for mark in cells] for cells in BARE]
NAMES = [f"c{n}" for n in range(9)]
TWO = "XO......."


def joined(rows, between=",", after=""):
    return lines(*(between.join(map(str, row)) + after for row in rows))


@pytest.mark.parametrize(
    ("content", "flags"),
    [
        (joined(NUMBERS, "  ", " 1 0 1"), "--columns 1-9"),
        ("a b c d e f g h i y\n" + joined(NUMBERS, " ", " 1"), "--columns a-i"),
        ("a,b,c,d,e,f,g,h,i,y\n" + joined(NUMBERS, ",", ",1"), "--columns 1-9"),
        (joined(row[::-1] for row in NUMBERS), "--columns 9-1"),
        (joined([range(9), *NUMBERS], " "), ""),
        (joined([[f"{n:.18e}" for n in row] for row in NUMBERS], ",", ",0.25"), ""),
        (lines("position,after", *(f"classic,{cells}" for cells in BARE)), "--columns After"),
        (joined(CODED), "--marks X=0,O=1,.=2"),
        (lines(*BARE).replace(".", "#"), "--marks X=X,O=O,.=#"),
        (npy(np.array([[7, *row] for row in CODED])), "--columns 2-10 --marks X=0,O=1,.=2"),
        (json.dumps(BARE), ""),
        (json.dumps(NUMBERS, indent=2), ""),
        (json.dumps([dict(zip(NAMES, row, strict=True)) for row in NUMBERS]), ""),
        (json.dumps([{"grid": cells} for cells in BARE]), "--columns grid"),
        (
            lines(
                "@RELATION r",
                "@ATTRIBUTE 'the grid' string",
                "@attribute n real",
                "@DATA",
                "% a",
                *(f"{cells!r}, 1" for cells in BARE),
            ),
            "--columns the_grid",
        ),
        (lines("id, position", *(f"1, {cells}" for cells in BARE)).replace(".", " "), ""),
        (lines("position,turn,player", *(f"{cells},7,Ann" for cells in BARE)), ""),
    ],
    ids=range(17),
)
def test_read_as_meant(batch, content, flags):
    status, rows, errors = batch(content, *flags.split())
    assert (status, column(rows or [], "position")) == (0, POSITIONS), errors


@pytest.mark.parametrize(
    ("content", "message", "flags", "position"),
    [
        (lines(f"{TWO},O"), "--columns", "--columns 1,2", f"{TWO}:O"),
        (lines(f"{TWO},O"), "--columns", "--columns 1", f"{TWO}:X"),
        (lines("position,moves", f"{TWO},B2"), "moves", "--columns position,moves", "XO..X...."),
        (lines("position,moves", f"{TWO},B2"), "moves", "--columns position", TWO),
        (lines("0 0 0 0 1 0 0 0 0 8"), "--columns", "--columns 1-9", "....X...."),
        (lines("2,2,2,2,0,2,2,2,2"), "--marks X=0,O=1,.=2", "--marks X=0,O=1,.=2", "....X...."),
        (
            lines("position,turn", "012222222,1", "012222222,0"),
            "'turn'",
            "--marks X=0,O=1,.=2",
            f"{TWO}:O",
        ),
    ],
    ids=range(7),
)
def test_refused_until_a_flag_decides(batch, content, message, flags, position):
    status, rows, errors = batch(content)
    assert (
        (status, rows) == (2, None) and message in errors and "/in: " in errors.replace("\\", "/")
    )
    assert batch(content, *flags.split())[1][0]["position"] == str(solver.Position(position))


def test_moves_are_played_from_an_empty_board_and_a_history_is_carried(batch):
    for content in (
        lines("position,moves", "classic,1. A1 A2"),
        lines(json.dumps({"position": "classic", "moves": [0, 1]})),
        lines("position,moves", f"{TWO},A1 A2"),
        lines("position,moves", f"{TWO},2"),
    ):
        assert batch(content)[1][0]["position"] == str(solver.Position(TWO))


def test_a_coding_that_shows_only_late_in_the_file(batch):
    fits_both = "0,1,2,1,2,0,0,1,2"
    status, rows, errors = batch(lines(*[fits_both] * 300, "2,2,2,2,0,2,2,2,2"))
    assert (status, rows) == (2, None) and "--marks" in errors


def test_a_file_along_the_rows_gets_no_answer_by_chance(batch):
    rng, game = random.Random(1), [solver.Position("ultimate")]
    while len(game) < 20:
        game.append(game[-1].play(rng.choice(game[-1].legal_moves)))
    content = lines(*("".join(p.cells[cell] for cell in AS_DRAWN) + str(p)[-4:] for p in game))
    status, rows, errors = batch(content, "--nodes", "1")
    assert (status, rows) == (2, None) and "--order rows" in errors
    status, rows, errors = batch(content, "--nodes", "1", "--order", "boards")
    assert status == 0 and len(rows) == 20 and "line 20: warning: no game reaches" in errors
    rows = batch(content, "--nodes", "1", "--order", "rows")[1]
    assert column(rows, "position") == list(map(str, game))


def test_no_row_is_dropped(batch):
    content = lines("id,position", "# a remark", "#1,X..", "# 2,X..", "#3,", f"4,{' ' * 9}")
    assert column(batch(content)[1], "position") == [None] * 3 + ["classic:.../.../...:X"]
    assert column(batch(lines("#X##O####", TWO))[1], "line") == [1, None]


@pytest.mark.parametrize(
    ("game", "found"),
    [
        ("Classic Misère", "classic-misere"),
        ("misere", None),
        ("clasic", None),
        ("game 7", "classic"),
    ],
)
def test_a_game_column_is_used_or_refused(batch, game, found):
    assert batch(lines("position,game", f"{TWO},{game}"))[1][0].get("game") == found


def test_a_quoted_field_keeps_its_size_and_line_ends(batch):
    note = "one\r\ntwo\nthree\r" * 15_000
    csv.field_size_limit(2**20)
    status, rows, _ = batch(f'position,note\r\n{TWO},"{note}"\r\n{TWO},b\r\n', out="out.csv")
    assert (status, column(rows, "note")) == (0, [note, "b"])
    status, rows, errors = batch(f'position,note\n{TWO},"{note * 5}"\n')
    assert (status, rows) == (2, None) and "line 2 starts a quoted field" in errors


def test_no_separator_starts_a_formula(batch):
    guarded = {"a;=1+1": "a;'=1+1", "\uff1d1+1": "'\uff1d1+1", "a\t@b": "a\t'@b", "a;-5": "a;-5"}
    content = lines(*(json.dumps({"position": TWO, "note": note}) for note in guarded))
    assert column(batch(content, out="out.csv")[1], "note") == list(guarded.values())


def test_a_json_array_is_read_through_a_window(batch, monkeypatch):
    monkeypatch.setattr(json_rows, "MAX_LINE", 64)
    content = json.dumps([{"position": cells, "n": 10**9} for cells in BARE * 30], indent=1)
    _, rows, _ = batch(content)
    assert column(rows, "position") == POSITIONS * 30 and set(column(rows, "n")) == {10**9}
    assert "line 361: not JSON" in batch(content[:-2])[2]


@pytest.mark.parametrize("out", ["out.csv", "out.jsonl", "out.npz"])
def test_saved_rows_that_were_read_otherwise_are_done_again(tmp_path, monkeypatch, capsys, out):
    """An earlier version may have skipped a row, so that all those after it are one too early."""
    source, out = tmp_path / "in.csv", tmp_path / out
    source.write_text(lines("id,position", *(f"{n},{BARE[n % 3]}" for n in range(30))))
    arguments = ["batch", str(source), str(out)]
    with monkeypatch.context() as patch:
        patch.setattr(command.SavedChunks, "discard", lambda _: None)
        assert main(arguments) == 0
    saved = sqlite3.connect(f"{out}.partial", isolation_level=None)
    saved.execute("DELETE FROM chunks WHERE start = 1")
    saved.execute("UPDATE chunks SET start = start - 3 WHERE start = 5")
    saved.close()
    assert main(arguments) == 0
    errors = capsys.readouterr().err
    assert "16 saved rows" in errors and "Resuming: 10 rows" in errors
    rows = load(out)
    ids = rows["id"] if isinstance(rows, dict) else column(rows, "id")
    assert list(map(int, ids)) == list(range(30))


def test_the_draft_of_a_killed_run_is_removed(batch, tmp_path):
    killed = replacing(tmp_path / "out.jsonl")
    killed.__enter__().close()
    assert len(list(tmp_path.glob(".*.part"))) == 1
    assert batch(lines(TWO))[0] == 0 and not list(tmp_path.glob(".*.part"))


@pytest.mark.parametrize("name", ["r{0}c{1}", "{2}{1}"])
def test_columns_for_eight_rows_of_eight_are_not_qubic(batch, name):
    header = [name.format(row, n, chr(65 + row)) for row in range(8) for n in range(1, 9)]
    status, rows, errors = batch(joined([header, "XO" + "." * 62]))
    assert (status, rows) == (2, None) and "8x8k5" in errors
