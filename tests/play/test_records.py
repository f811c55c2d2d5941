"""Game records: reading, writing, and the commands that keep them."""

import io
import pickle
import random
import shlex
import sys
from pathlib import Path

import pytest

import solver
from solver import _kernel
from solver.cli import main

SAMPLE = Path(__file__).parents[1] / "samples/records-v1.txt"
WON = solver.Record("classic", "B2 A2 A1 C1 C3")
CUTEGAMES = """\
[Site "CuteGames"]
[Result "*"]
[FEN "classic:X../.../...:O"]
[PlyCount "2"]

1... B2 2. C3 *
"""


def read(text, **keywords):
    errors = []
    records = list(solver.read_games(io.StringIO(text), on_error=errors.append, **keywords))
    return records, [str(error) for error in errors]


def test_the_sample_opens_whole_and_is_written_back():
    first, second = records = list(solver.read_games(SAMPLE))
    assert (first.result, len(first.moves), first.tags["Event"]) == ("0-1", 6, 'Café "open" \\ 1')
    assert (str(second.end), second.result) == ("classic:X../.O./..O:X", "*")
    assert "\n".join(map(str, records)) == SAMPLE.read_text(encoding="utf-8")
    assert pickle.loads(pickle.dumps(first)) == first == eval(repr(first), vars(solver))


@pytest.mark.parametrize(
    "text",
    [
        "b2 a2 a1 c1 c3",
        "\ufeff1.B2 A2?? 2.A1! C1 3.C3 1-0\r\n",
        '[game "Classic"] B2,A2; 1,1 {two\n[X]\nlines} C1 C3 *',
    ],
)
def test_a_record_as_people_type_it(text):
    assert read(text) == ([WON], [])


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        ("1. B2 A1\n2. B2 *", "line 3: move 3: "),
        ("B2 A2 A1 C1 C3 0-1", "line 2: the result is 0-1, but the moves give 1-0"),
        ('[Result "1-0"] B2 ½-½', "line 2: the result is 1/2-1/2, but its tag says 1-0"),
        ('[Result "won"] B2', "line 2: a result is"),
        ('[Format "3"] B2', "reads formats 1 and 2, not '3'"),
        ("B2 A1 (C3\nA2 *", "line 2: this ( has no )"),
        ("B2 A1\n) *", "line 3: this ) has no ("),
        ("B2 A1 (A2 C3 (A3\nA2)) *", "line 3: variation 2, move 4: "),
        pytest.param("B2 " + "(A1) " * 1001 + "*", "at most 1000 variations", id="many"),
        ('[Game "chess"] e4', "unknown game 'chess'"),
        ("[Game classic]\nB2", "line 2: this [ is not part of a whole tag"),
        ("B2 {no end\nA1", "line 2: this { is not part"),
        ('[Variant "misere"] B2', "unknown game 'misere'"),
        (
            '[Game "classic"] [Variant "cube"] B2',
            "the Game is 'classic', but the Variant is 'cube'",
        ),
        ('[FEN "classic:X../.O./...:X"] 1... C3', "line 2: "),
        ("2,2 1,1 *", 'say what is meant with notation="standard"'),
        ("B2; A1; C3 resigns *", "move 4"),
        ("1-1 1-2 *", "give a Game tag or --game"),
    ],
)
def test_a_bad_game_is_reported_and_the_rest_are_read(bad, words):
    records, errors = read(f"B2 A2 A1 C1 C3 1-0\n{bad}\n{WON}")
    assert records == [WON, WON]
    assert len(errors) == 1 and words in errors[0]


def test_by_default_a_bad_game_is_an_error():
    games = solver.read_games(io.StringIO(f"{WON}B2 B2 *\n{WON}"))
    assert next(games) == WON
    with pytest.raises(solver.RecordError, match="line 6: move 2"):
        next(games)


@pytest.mark.parametrize(
    ("text", "start", "moves"),
    [
        ('[Variant "classic-misere"] B2 A1', "classic-misere", "B2 A1"),
        ('[Game "Cube"] [variant "cube"] 2B2', "cube", "2B2"),
        ('[Game "cube"] [Variant "Standard"] 2B2', "cube", "2B2"),
        (CUTEGAMES, "classic:X../.../...:O", "B2 C3"),
        ('[FEN "startpos"] 1. B2', "classic", "B2"),
        ('[FEN "X...O...."] 1... C3', "classic:X../.O./...:O", "C3"),
        ("1... B2 2. A1", "classic:.../.../...:O", "B2 A1"),
        ("1. ... B2", "classic:.../.../...:O", "B2"),
        ("1…B2", "classic:.../.../...:O", "B2"),
        ("1. B2 {good} 1... A1", "classic", "B2 A1"),
        ('; [Game "cube"] {\n1. B2 ; A1\nC3; A1 loses 1-0\n;A2', "classic", "B2 C3"),
        ("B2; A1;C3;", "classic", "B2 A1 C3"),
        ("B2 ; A1 ; C3", "classic", "B2 A1 C3"),
        ("B2\u00a0A1 !? C3", "classic", "B2 A1 C3"),
    ],
)
def test_other_programs_records(text, start, moves):
    [record] = solver.read_games(io.StringIO(text))
    assert (record.start, " ".join(map(str, record.moves))) == (solver.Position(start), moves)
    assert list(solver.read_games(io.StringIO(str(record)))) == [record]


def test_our_own_records_keep_any_tag():
    record = solver.Record("classic", "B2", {"Variant": "cube", "FEN": "X........", "A": 'b\\"{;'})
    assert read(str(record)) == ([record], [])


def test_review_reads_the_variant(tmp_path, capsys):
    (tmp_path / "games").write_text('[Variant "classic-misere"]\nB2 A2 A1 C1 C3 ; X has a line')
    assert main(["review", str(tmp_path / "games")]) == 0
    assert capsys.readouterr().out.startswith("Game 1: classic-misere, X against O: 0-1")


def test_a_file_in_windows_1252(tmp_path):
    (tmp_path / "games").write_text('[X "Muñoz"]\nB2 ½-½', encoding="cp1252")
    [record] = solver.read_games(tmp_path / "games")
    assert (record.tags["X"], record.result) == ("Muñoz", "1/2-1/2")


def test_long_comments_are_read_and_endless_ones_refused():
    assert read("B2 A2 {" + "\n" * 100_000 + "} A1 C1 C3") == ([WON], [])
    with pytest.raises(solver.RecordError, match="line 1: a game or a comment is longer"):
        read("B2 {" + ("." * 9999 + "\n") * 2000)


def test_any_text_splits_alike_whole_and_line_by_line():
    dice = random.Random(1)
    pieces = [
        '[X "',
        '[FEN "a"]',
        '"]',
        "B2",
        "1-0",
        "1.",
        "..",
        "…",
        "½-½",
        *'(())[]{}";,?\\* \n\n',
    ]
    for _ in range(3000):
        text = "".join(dice.choices(pieces, k=dice.randrange(25)))
        whole, offset, line = [], 0, 1
        while found := _kernel.next_record(text.encode(), offset, line, True, False):
            game, offset, line = found
            whole.append(game)
        assert list(solver.split_games(io.StringIO(text))) == whole


def test_a_given_game_fills_in_and_must_agree():
    records, errors = read(f"5-5 5-1 *\n{WON}", game="ultimate")
    assert [record.start.game for record in records] == ["ultimate"]
    assert errors == ["line 2: the game is classic, not ultimate"]


def test_games_are_read_one_at_a_time():
    file = io.StringIO(str(WON) * 1000)
    assert next(solver.read_games(file)) == WON
    assert file.tell() == len(str(WON))


def test_another_encoding_is_named(tmp_path):
    (tmp_path / "games").write_text(str(WON), encoding="utf-16")
    with pytest.raises(solver.RecordError, match="UTF-8"):
        list(solver.read_games(tmp_path / "games"))


def match(path, *flags):
    assert main(["match", *map(str, flags), "--seed", "1", "--record", str(path)]) == 0
    return list(solver.read_games(path, on_error=pytest.fail))


@pytest.mark.parametrize("game", [*solver.GAMES, "3x12k4", "4x4k3-misere"])
def test_the_records_of_a_match_are_read_back_whole(game, tmp_path):
    records = match(tmp_path / "games", "level3", "random", "--game", game, "--games", 4)
    assert [record.tags["X"] for record in records] == ["level3", "random"] * 2
    assert all(record.end.outcome and record.end.game == game for record in records)
    assert "\n".join(map(str, records)) == (tmp_path / "games").read_text()


def test_jobs_play_the_same_games(tmp_path):
    flags = ["skill2", "best", "--game", "ultimate", "--games", 5, "--nodes", 300]
    assert match(tmp_path / "one", *flags) == match(tmp_path / "three", *flags, "--jobs", 3)


@pytest.mark.parametrize(
    "text", ["B2 A1\n\nX../.../..O\n", '[Game "classic"] B2 A1\n[Position "X../.../..O"]\n']
)
def test_openings_come_in_turn_and_reach_an_engine(text, tmp_path):
    (tmp_path / "openings").write_text(text)
    engine = "ugi:" + shlex.join([sys.executable, "-m", "solver", "engine", "--game", "classic"])
    flags = ["--game", "classic", "--games", 5, "--nodes", 9999, "--jobs", 2]
    records = match(tmp_path / "games", engine, "best", *flags, "--openings", tmp_path / "openings")
    assert [record.result for record in records] == ["1/2-1/2"] * 2 + ["1-0"] * 2 + ["1/2-1/2"]
    assert [len(record.moves) for record in records] == [9, 9, 5, 5, 9]
    assert records[4].moves[:2] == (4, 0) and records[0].tags["X"] == engine


@pytest.mark.parametrize(
    ("text", "start", "moves"),
    [
        (CUTEGAMES, "classic:X../.../...:O", (4, 8)),
        ("; openings\n1... B2 2. C3 ; sharp\n", "classic:.../.../...:O", (4, 8)),
        ("0........\n", "classic:O../.../...:X", ()),
    ],
)
def test_openings_of_other_programs(text, start, moves, tmp_path):
    (tmp_path / "openings").write_text(text)
    flags = ["--game", "classic", "--games", 1, "--openings", tmp_path / "openings"]
    [record] = match(tmp_path / "games", "random", "random", *flags)
    assert (str(record.start), record.moves[: len(moves)]) == (start, moves)


@pytest.mark.parametrize(
    ("text", "words"), [("B2\nB2 B2", "line 2"), ("", "no opening"), (str(WON), "finished")]
)
def test_bad_openings_are_refused(text, words, tmp_path, capsys):
    (tmp_path / "openings").write_text(text)
    command = ["match", "random", "random", "--game", "classic", "--games", "2", "--openings"]
    assert main([*command, str(tmp_path / "openings")]) == 2
    assert words in capsys.readouterr().err


def test_play_saves_a_game_and_goes_on_from_it(tmp_path, monkeypatch, capsys):
    path = str(tmp_path / "my game.txt")
    entries = f"B2\nA2\nsave {tmp_path}\nsave {path}\nquit\nundo\nA2\nA1\nC1\nC3\n"
    monkeypatch.setattr(sys, "stdin", io.StringIO(entries))
    assert main(["play", "--x", "human", "--o", "human"]) == 0
    assert main(["play", "--resume", path, "--record", path]) == 0
    out = capsys.readouterr().out
    assert "Not saved" in out and "Took back A2." in out and "slipped away at move 1" in out
    saved, finished = solver.read_games(path)
    assert (saved.moves, saved.result) == (WON.moves[:2], "*")
    assert (finished.moves, finished.result, finished.tags["O"]) == (WON.moves, "1-0", "human")


@pytest.mark.parametrize("kept", [-5, -9, -12, -30])
def test_a_game_that_was_cut_short_is_no_result_and_spoils_no_other(kept, tmp_path, monkeypatch):
    path = tmp_path / "games"
    path.write_text(str(WON)[:kept])
    assert main(["review", str(path)]) == main(["play", "--resume", str(path)]) == 2
    solver.OutputFile(path, "records").append(str(WON))
    records, errors = read(path.read_text())
    assert (records, len(errors)) == ([WON], 1)
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    assert main(["play", "--resume", str(path)]) == 0


def test_no_beginning_of_a_record_is_a_finished_game():
    text = str(WON).rstrip()
    for length in range(len(text)):
        assert all(record == WON or record.result == "*" for record in read(text[:length])[0])


@pytest.mark.parametrize(
    "text",
    ["4 4 3 5 0 8", "4,4,3,5,0,8", "(4, 4) (3, 5) (0, 8)", "1. 4 4 3 5\n2. 0 8 *", "5-5 3,5 3-3"],
)
def test_rows_and_columns_are_read_under_codingame(text):
    wanted = solver.Record("ultimate", "5-5 5-3 3-3")
    read = solver.read_games(io.StringIO(text), game="ultimate", notation="codingame")
    assert list(read) == [wanted]
    if "." not in text:
        assert solver.Record("ultimate", text, notation="codingame") == wanted


def test_a_notation_settles_bare_numbers_in_variations_too():
    def read(text, notation):
        return next(solver.read_games(io.StringIO(text), notation=notation))

    wanted = solver.Record("classic", "B2 A1", variations=["B2 C3"])
    assert read("1 1 0 0 (2 2) *", "codingame") == read("4 0 (8)", "cells") == wanted
    assert read("2,2 1,1 (1... 3,3)", "standard") == wanted
    with pytest.raises(solver.RecordError, match=r'line 1: .* notation="codingame"'):
        read("1 1 0 0", None)
    with pytest.raises(solver.RecordError, match="move 2: cannot read the move '0'"):
        read("1 1 0 1-0", "codingame")
    with pytest.raises(solver.RecordError, match="cannot name a cell of qubic"):
        read('[Game "qubic"] 1A1', "codingame")
