"""`batch` answers the positions that a file means, or says which flag would decide."""

import csv
import errno
import gc
import io
import json
import random
import sqlite3
import sys

import numpy as np
import pytest
from data.test_batch_files import BARE, NUMBERS, POSITIONS, batch, column, lines, load, npy  # noqa: F401

import solver
from solver._files import replacing
from solver._games import AS_DRAWN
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
        (lines("2,2,2,2,0,2,2,2,2"), "--marks", "--marks X=0,O=1,.=2", "....X...."),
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
    status, rows, errors = batch(lines(*[fits_both] * 200, *["2,2,2,2,0,2,2,2,2"] * 20))
    assert (status, rows) == (2, None) and "--marks" in errors


def test_a_file_along_the_rows_gets_no_answer_by_chance(batch):
    rng, game = random.Random(1), [solver.Position("ultimate")]
    while len(game) < 20:
        game.append(game[-1].play(rng.choice(game[-1].legal_moves)))
    content = lines(*("".join(p.cells[cell] for cell in AS_DRAWN) + str(p)[-4:] for p in game))
    status, rows, errors = batch(content, "--nodes", "1")
    assert (status, rows) == (2, None) and "--order rows" in errors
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


def test_a_quote_that_opens_only_under_another_separator(batch):
    content = lines("position,note", f'{TWO},a 5 " nail', *[f"{TWO},{'a' * 10**5}"] * 11)
    status, rows, _ = batch(content)
    assert (status, len(rows), rows[0]["note"]) == (0, 12, 'a 5 " nail')


def test_no_separator_starts_a_formula(batch):
    guarded = {"a;=1+1": "a;'=1+1", "\uff1d1+1": "'\uff1d1+1", "a\t@b": "a\t'@b", "a;-5": "a;-5"}
    content = lines(*(json.dumps({"position": TWO, "note": note}) for note in guarded))
    assert column(batch(content, out="out.csv")[1], "note") == list(guarded.values())


def test_a_json_array_is_read_in_pieces(batch, monkeypatch):
    monkeypatch.setattr(json_rows, "PIECE", 7)
    content = json.dumps([{"position": cells, "n": 10**30} for cells in BARE * 30], indent=1)
    _, rows, _ = batch(content)
    assert column(rows, "position") == POSITIONS * 30 and set(column(rows, "n")) == {10**30}
    assert "line 361: not JSON" in batch(content[:-2])[2]


@pytest.mark.parametrize("out", ["out.csv", "out.jsonl", "out.npz"])
def test_saved_rows_that_were_read_otherwise_are_done_again(tmp_path, monkeypatch, capsys, out):
    """An earlier version may have skipped a row, so that all those after it are one too early."""
    source, out = tmp_path / "in.csv", tmp_path / out
    source.write_text(lines("id,position", *(f"{n},{BARE[n % 3]}" for n in range(30))))
    arguments = ["batch", str(source), str(out)]
    with monkeypatch.context() as patch:
        patch.setattr(solver.SavedChunks, "discard", lambda _: None)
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
    assert (status, column(rows, "position")) == (2, [None]) and "8x8k" in errors


@pytest.mark.parametrize(
    "written", ["gomoku", "8,8,5", "8×8k5", "8x8", "Renju", "15,15,5", "Five in a row"]
)
def test_a_game_column_never_leaves_a_flat_board_to_be_qubic(batch, written):
    content = lines("game,position", f'"{written}",{TWO.ljust(64, ".")}')
    status, [row], _ = batch(content, "--nodes", "1")
    is_ours = written in ("8,8,5", "8×8k5")
    assert (status, row.get("game")) == ((0, "8x8k5") if is_ours else (2, None))


@pytest.mark.parametrize("written", ["17", "g-0017", "Ann v Bob", "3f2a9c1e-77b0", "1,024", "2.5"])
def test_a_game_column_of_ids_is_carried_over(batch, written):
    content = lines("game,position", f'"{written}",{TWO.ljust(64, ".")}')
    status, [row], _ = batch(content, "--nodes", "1")
    assert (status, row["game"], row["input_game"]) == (0, "qubic", written)


def random_games(game, count=40):
    boards = solver.Boards.random(game, count, np.arange(count) % 7 + 2, seed=1)
    return boards, list(map(str, boards))


@pytest.mark.parametrize("form", ["named", "bare", "labelled", "npy", "json"])
def test_other_numbers_are_refused_and_no_coding_is_proposed(batch, form):
    boards, positions = random_games("classic")
    coded = np.choose(boards.cells + 1, [0, -1, 1])  # X is 1, O is 0, and empty is -1
    content = {
        "named": joined([NAMES, *coded]),
        "bare": joined(coded, " "),
        "labelled": joined(coded, ",", ",yes"),
        "npy": npy(coded),
        "json": json.dumps(coded.tolist()),
    }[form]
    status, rows, errors = batch(content)
    assert (status, rows) == (2, None) and "--marks" in errors and "--order" in errors
    assert "X=" not in errors
    assert column(batch(content, "--marks", "X=1,O=0,.=-1")[1], "position") == positions


def test_a_few_illegal_rows_in_numbers_are_only_bad_rows(batch):
    boards, positions = random_games("classic")
    status, rows, _ = batch(joined([*boards.cells, [1] * 9, [-1] * 9], ",", ",yes"))
    assert (status, column(rows, "position")) == (2, [*positions, None, None])


@pytest.mark.parametrize(
    ("game", "picture", "gap", "flags"),
    [
        ("classic", lambda p: joined(p.tolist(), ""), "\n", ""),
        ("classic", lambda p: joined(p.tolist(), ""), "", "--game classic"),
        ("classic", lambda p: joined(p.tolist(), ","), "# next\n", ""),
        ("classic", lambda p: "-+-+-\n".join(joined([row], "|") for row in p.tolist()), "\n\n", ""),
        ("classic", lambda p: f"{np.array(p.tolist())}\n", "\n", ""),
        ("classic", lambda p: solver.draw(p) + "\n", "\n", ""),
        ("4x5k4", lambda p: joined(p.tolist(), " "), "\n", "--game 4x5k4"),
        ("cube", lambda p: "\n".join(joined(f, "") for f in p.tolist()), "\n", "--game cube"),
    ],
    ids=range(8),
)
def test_boards_over_several_lines(batch, game, picture, gap, flags):
    boards, positions = random_games(game, 80)
    status, rows, errors = batch(gap.join(map(picture, boards)), "--nodes", "1", *flags.split())
    assert (status, column(rows or [], "position")) == (0, positions), errors


def test_lines_that_could_be_boards_of_two_sizes_need_the_game(batch):
    content = lines("X........", "........O", TWO, "", TWO, TWO, TWO[::-1])
    status, rows, errors = batch(content)
    assert (status, rows) == (2, None) and "--game" in errors
    assert column(batch(content, "--game", "classic")[1], "game") == ["classic"] * 6
    assert column(batch(content, "--game", "cube")[1], "game") == ["cube"] * 2


def test_three_numbered_rows_are_not_a_cube(batch):
    rows = list(enumerate([TWO, "....X...O", "X.......O"], 1))
    assert column(batch(joined(rows))[1], "game") == ["classic"] * 3
    status, _, errors = batch(joined(rows, " "))
    assert status == 2 and "--game" in errors


@pytest.mark.parametrize("sides", [(0, 1, -1), (1, 2, -1), ("X", "O", -4), (2, 1, -1)])
def test_nobody_is_to_move_in_a_finished_game(batch, sides):
    cells = [TWO, "X........", "OOOXX.X.."]
    content = joined([("position", "player"), *zip(cells, sides, strict=True)])
    status, rows, _ = batch(content, "--columns", "position")
    assert (status, column(rows, "to_move")) == (0, ["X", "O", "X"])


def test_a_side_column_that_always_fits_counts_without_being_listed(batch):
    content = lines("grid,to_move", f"{TWO},O", "OOOXX.X..,-1")
    assert column(batch(content, "--columns", "grid")[1], "to_move") == ["O", "X"]


def test_arff_escapes_and_sparse_rows(batch):
    content = lines(
        "@relation r",
        *(f"@attribute {name}\t{{'b', x, o}}" for name in NAMES),
        "@attribute 'a note' string",
        '@attribute day date "yyyy-MM-dd"',
        "@data",
        r"x,o,b,b,b,b,b,b,b,'it\'s 5\%, a\\b\n', 2024-01-31 % a remark",
        '{0 x, 1 o, 9 "say \\"{hi}\\""}',
        "{11 x}",
        "x,o,?,b,b,b,b,b,b,?,?",
    )
    status, rows, _ = batch(content)
    assert (status, column(rows, "position")) == (2, [str(solver.Position(TWO))] * 2 + [None] * 2)
    assert column(rows, "a note")[:2] == ["it's 5%, a\\b\n", 'say "{hi}"']


@pytest.mark.parametrize("out", ["out.csv", "out.jsonl", "out.npz"])
def test_a_disk_that_fills_while_out_is_written(tmp_path, monkeypatch, capsys, out):
    class Full(io.BytesIO):
        def write(self, data):
            if self.tell() > 300:
                raise OSError(errno.ENOSPC, "No space left on device")
            return super().write(data)

        def writelines(self, parts):
            for part in parts:
                self.write(part)

    source, out = tmp_path / "in.txt", tmp_path / out
    source.write_text(lines(*BARE * 20))
    with monkeypatch.context() as patch:
        patch.setattr(solver.OutputFile, "open", lambda _: Full())
        patch.setattr(sys, "unraisablehook", lambda error: print(error, file=sys.stderr))
        assert main(["batch", str(source), str(out)]) == 1
        gc.collect()
    assert capsys.readouterr().err == "ttt-solve: No space left on device\n"
    assert main(["batch", str(source), str(out)]) == 0
    assert "Resuming: 60 rows" in capsys.readouterr().err
