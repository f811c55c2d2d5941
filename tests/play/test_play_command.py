"""Every menu, prompt and ending of `ttt-solve play`, through the real process."""

import re
import subprocess
import sys
from itertools import count

import oracle
import pytest

import solver
from solver.cli import main
from solver.cli.play import game as play_game

PEOPLE = "--x human --o human"


@pytest.fixture
def play(ttt):
    def run(flags, *entries):
        done = ttt("play", *flags.split(), stdin="".join(f"{entry}\n" for entry in entries))
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run


def test_the_classic_board_is_shown_before_each_move(play):
    out = play("", "1", "A1", "b2")
    board = "   1   2   3\nA  X | . | .\n  ---+---+---\nB  . | 0 | .\n  ---+---+---\nC  . | . | .\n"
    assert f"\n{board}\nX to move: " in out
    assert out.count("   1   2   3\n") == 3


@pytest.mark.parametrize(
    ("entries", "sides"),
    [
        (["1"], "X: a person. 0: a person."),
        (["HUMAN-HUMAN"], "X: a person. 0: a person."),
        (["2", "", ""], "X: you. 0: the computer (level5)."),
        (["2", "2", "2"], "X: the computer (level2). 0: you."),
        (["human-ai", "3"], "X: you. 0: the computer (level3)."),
        (["AI-HUMAN", "1"], "X: the computer (level1). 0: you."),
    ],
)
def test_the_classic_menu(play, entries, sides):
    assert sides in play("", *entries)


@pytest.mark.parametrize("entry", ["3", "AI-AI"])
def test_computers_need_no_input(play, entry):
    out = play("--delay 0", entry)
    assert out.count(" plays ") == 9
    assert out.endswith("It's a tie!\n")


@pytest.mark.parametrize(
    ("flags", "pauses"), [("--o best", [1.0] * 8), ("--o best --delay 0.25", [0.25] * 8)]
)
def test_computers_wait_between_moves(monkeypatch, capsys, flags, pauses):
    slept = []
    monkeypatch.setattr(play_game, "sleep", slept.append)
    assert main(["play", "--x", "best", *flags.split()]) == 0
    assert slept == pauses


def test_wrong_menu_entries_are_explained_and_asked_again(play):
    out = play("", "", "4", "two", "2", "6", "hard", "4", "3", "x", "1")
    for message in (
        "is empty",
        "4 is out of range",
        "'two' is not",
        "6 is out of",
        "'hard' is not",
    ):
        assert message in out
    assert [out.count(q) for q in ("Choose 1, 2 or 3:", "Level, from", "Who starts")] == [4, 3, 3]
    assert "X: you. 0: the computer (level4)." in out


@pytest.mark.parametrize(
    ("game", "ways"),
    [
        ("cube", ["Three in a line: 1A1 1B2 1C3", "1B2 2B2 3B2", "1A1 2B2 3C3"]),
        ("floors", ["each of two floors: 1A1 1A2 1A3 and 3A1 3B2 3C3", "all three floors: 1B2"]),
        ("qubic", ["Four in a line: 1A1 1A2 1A3 1A4", "1A1 2B2 3C3 4D4"]),
        ("ultimate", ["Three boards in a line: 1, 2, 3"]),
        ("ultimate-count", ["Three boards in a line", "the most boards win: "]),
    ],
)
def test_instructions_show_a_move_and_each_way_to_win(play, game, ways):
    out = play(f"--game {game}", "3", "1")
    assert all(way in out for way in ["A move is a", "3 is out of range", *ways])
    assert out.count("Choose 1 or 2:") == 3


def test_in_floors_adaptive_starts_as_x(play):
    out = play("--game floors", "2")
    assert "X: the computer (adaptive). O: you." in out
    assert "Level" not in out
    assert re.search(r"X plays \d\w\d\.\n.*O to move", out, re.DOTALL)


@pytest.mark.parametrize("game", ["cube", "qubic", "ultimate", "ultimate-count"])
def test_the_other_games_ask_for_the_level_and_who_starts(play, game):
    assert "X: the computer (level3). O: you." in play(f"--game {game}", "2", "3", "2")


def test_whoever_starts_takes_the_side_to_move(play):
    assert "X: the computer (level5). 0: you." in play("--from X........", "2", "", "1")


@pytest.mark.parametrize(
    ("flags", "sides"),
    [
        ("--x human", "X: you. 0: the computer (best)."),
        ("--o level2", "X: you. 0: the computer (level2)."),
        ("--game floors --o human", "X: the computer (adaptive). O: you."),
    ],
)
def test_one_flag_skips_the_menus(play, flags, sides):
    out = play(flags)
    assert sides in out
    assert "Choose" not in out


@pytest.mark.parametrize(
    ("flags", "entries"),
    [
        ("", []),
        ("", ["2"]),
        ("", ["2", "5"]),
        ("", ["1"]),
        ("--game cube", []),
        (f"--game cube {PEOPLE}", ["1"]),
        (f"--game cube {PEOPLE}", ["1", "A"]),
    ],
)
def test_quit_and_the_end_of_input_leave_any_prompt(play, flags, entries):
    out = play(flags, *entries, " QuIt ", "1", "1")
    assert out == play(flags, *entries)
    assert out.endswith("Goodbye.\n")


@pytest.mark.parametrize(
    ("game", "entries", "moves"),
    [
        ("classic", ["b2", "1 1", "1,3", " C1 "], "B2 A1 A3 C1"),
        ("cube", ["1b2", "2 1 1", "3,3,3", "1", "c", "2", "2", "3", "1"], "1B2 2A1 3C3 1C2 2C1"),
        ("qubic", ["4", "d", "4"], "4D4"),
        ("ultimate", ["5-3", "3 5", "ea"], "5-3 3-5 5-1"),
    ],
)
def test_every_way_to_type_a_move(play, game, entries, moves):
    position = solver.Position(game).play(*moves.split())
    drawn = solver.draw(position, o_mark="0" if game == "classic" else "O")
    assert drawn in play(f"--game {game} {PEOPLE}", *entries)


@pytest.mark.parametrize(
    ("game", "before", "entry", "message", "question"),
    [
        ("classic", [], "", "empty", "X to move"),
        ("classic", [], "middle", "Cannot read", "X to move"),
        ("classic", [], "D1", "Row D does not exist", "X to move"),
        ("classic", ["B2"], "B2", "taken by X", "0 to move"),
        ("classic", ["B2", "A1"], "A1", "taken by 0", "X to move"),
        ("cube", [], "4", "Floor 4 does not exist", "X to move"),
        ("cube", ["1"], "d", "d is out of range", "Row, A to C"),
        ("cube", ["1"], "", "empty", "Row, A to C"),
        ("cube", ["1", "A"], "4", "4 is out of range", "Column, 1 to 3"),
        ("cube", ["1A1", "1", "A"], "1", "taken by X", "O to move"),
        ("ultimate", ["5-3"], "4-1", "must be in board 3", "O to move in board 3"),
    ],
)
def test_a_wrong_entry_is_explained_and_asked_again(play, game, before, entry, message, question):
    out = play(f"--game {game} {PEOPLE}", *before, entry)
    explanation, again, _ = out.splitlines()[-3:]
    assert message in explanation
    assert again == f"{question}: "


def test_a_saved_script_and_stray_bytes():
    typed = b"\xef\xbb\xbf1\r\n\xff\xfe\r\nA1\r\nB1\r\nA2\r\nB2\r\nA3"
    out = subprocess.check_output([sys.executable, "-m", "solver", "play"], input=typed)
    assert b"Cannot read" in out
    assert b"X has won!" in out


def test_moves_and_hint(play):
    out = play(f"--from XX./OO./... {PEOPLE}", "MOVES", "hint")
    assert "Legal moves: A3 B3 C1 C2 C3\n" in out
    assert "Hint: A3, which wins with best play.\nA3 makes A1-A2-A3, and wins.\n" in out
    assert out.count("X to move") == 3


def test_undo_between_people_takes_back_one_move(play):
    out = play(PEOPLE, "undo", "A1", "B2", "undo", "moves")
    assert "no move to take back" in out
    assert "Took back B2." in out
    assert "0 to move: \nLegal moves: A2 A3 B1 B2 B3 C1 C2 C3" in out


def test_undo_takes_back_the_computers_reply_too(play):
    out = play("--x level2 --o human", "undo", "A1", "undo", "moves")
    assert "no move to take back" in out
    assert re.search(r"Took back A1 and \w\d\.", out)
    assert "Legal moves: A1 A2 A3 B1 B3 C1 C2 C3" in out


@pytest.mark.parametrize(
    ("moves", "ending"),
    [
        ("B2 A1 A3 C1 B1 B3 A2 C2 C3", "It's a tie!\n"),
        (
            "A1 B1 A2 B2 A3",
            "X has won!\n0's draw slipped away at move 1, B1; B2 would have kept it.\n",
        ),
        (
            "B2 A2 C2 A1 C3 A3",
            r"0 has won!\n0's draw slipped away at move 1, A2; \w\d would have kept it.\n"
            r"X's win slipped away at move 2, C2; \w\d would have kept it.\n"
            r"X's draw slipped away at move 3, C3; A3 would have kept it.\n",
        ),
    ],
)
def test_classic_endings_and_slips(play, moves, ending):
    out = play(PEOPLE, *moves.split())
    assert out.count("   1   2   3\n") == len(moves.split()) + 1
    assert re.search(rf"\n\n{ending}\Z", out)


def test_a_computers_slips_are_not_reviewed(play):
    out = play("--from X.X/.O./...:O --x human --o level2", "A2")
    assert out.endswith("X has won!\n")


def test_a_slip_is_found_in_a_larger_game(play):
    out = play(f"--from cube:XX......./....O...O/.........:X {PEOPLE}", "3C2", "2A1")
    assert "O has won!\nThree in a line: 2A1 2B2 2C3.\n" in out
    assert "X's win slipped away at move 1, 3C2; 1A3 would have kept it." in out


@pytest.mark.parametrize(
    ("game", "is_wanted", "words"),
    [
        ("floors", lambda end: end.outcome() == "draw" and "." in end.cells, "tie!\nNeither"),
        ("ultimate", lambda end: end.outcome() == "draw", "tie!\nNo move is left, and nobody"),
        ("ultimate", lambda end: end.outcome() == "O", "O has won!\nThree boards in a line"),
        ("ultimate-count", lambda end: end.outcome() == "draw", "tie!\nNo move is left, and each"),
    ],
)
def test_the_other_endings(play, game, is_wanted, words):
    end = next(filter(is_wanted, (oracle.random_game(game, seed)[-1] for seed in count())))
    assert words in play(f"--from {end}")


@pytest.mark.parametrize("game", solver.GAMES)
def test_a_seed_repeats_a_game(play, game):
    flags = f"--game {game} --x adaptive --o level4 --delay 0 --seed 5"
    out = play(flags)
    assert out == play(flags)
    assert re.search("has won!|It's a tie!", out)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--x nobody", "nobody"),
        ("--delay -1", "--delay"),
        ("--delay inf", "--delay"),
        ("--from XXXX.....", "marks"),
        ("--game cube --from classic", "classic"),
    ],
)
def test_bad_flags(ttt, flags, cause):
    done = ttt("play", *flags.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr
