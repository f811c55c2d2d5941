"""Gomocup's protocol, from both ends."""

import shlex
import subprocess
import sys

import pytest

import solver

BRAIN = [sys.executable, "-m", "solver", "engine", "--protocol", "gomocup"]


def answers(*lines, flags=()):
    text = "".join(f"{line}\r\n" for line in ["INFO timeout_turn 30", *lines])
    ran = subprocess.run([*BRAIN, *flags], input=text, capture_output=True, text=True, check=True)
    assert not ran.stderr
    return ran.stdout.splitlines()


def board(own, other):
    return ["BOARD", *(f"{p},1" for p in own.split()), *(f"{p},2" for p in other.split()), "DONE"]


def test_a_point_is_a_column_and_then_a_row():
    four = board("15,2 16,2 17,2 18,2", "14,2 0,0 0,2 0,4")
    assert answers("RECTSTART 20,6", *four, "END", "ABOUT") == ["OK", "19,2"]


def test_rule_1_wants_exactly_five():
    stones = board("0,0 1,0 2,0 4,0 5,0 9,8", "9,9 9,10 9,11 9,12 14,14 0,14")
    said = answers("START 15", *stones, "INFO rule 1", "restart", *stones)
    assert said == ["OK", "3,0", "OK", "9,13"]


def test_a_move_can_be_taken_back():
    block = board("2,5 0,0 0,2", "3,5 4,5 5,5 6,5")
    said = answers("START 15", *block, "TAKEBACK 7,5", "TAKEBACK 6,5", "TAKEBACK 6,5", "TURN 6,5")
    assert said == ["OK", "7,5", "OK", "OK", "ERROR 6,5 is empty", "7,5"]


def test_a_fault_is_named_and_changes_nothing():
    said = answers(
        *("BEGIN", "START 21", "START", "START 9", "TURN 9,0", "TURN a,b", "SWAP2BOARD"),
        *("BOARD", "1,1,3", "2,2,1", "DONE", "INFO rule 4", "INFO folder C:\\a b", "BEGIN"),
        *("INFO rule 0", "INFO max_memory 1000", "INFO time_left 40", "BEGIN"),
    )
    expected = ["send START", "1 to 20 rows", "expected a number", "OK", "off the board"]
    expected += ["2 numbers", "UNKNOWN", "not 3", "rule 4", ","]
    assert len(said) == len(expected)
    assert all(words in line for words, line in zip(expected, said, strict=True)), said


@pytest.mark.parametrize(("game", "opening"), [("gomoku-exact", 3), ("9x12k5", 0)])
def test_a_match_with_a_brain(game, opening):
    side = f"gomocup:{shlex.join(BRAIN)}"
    match = solver.match(side, "random", game, 2, time=0.03, margin=30, opening=opening, seed=1)
    assert (match.wins, match.first_forfeit) == (2, None)


def test_a_brain_that_is_deaf_just_after_its_move_does_not_forfeit(tmp_path):
    script = tmp_path / "brain.py"
    script.write_text(
        "import sys, time\n"
        "free, moved = [f'{x},{y}' for y in range(9) for x in range(9)], 0\n"
        "for command, *rest in map(str.split, sys.stdin):\n"
        "    free = [point for point in free if point not in (*rest, command[:3])]\n"
        "    if command == 'START':\n"
        "        print('OK', flush=True)\n"
        "    elif command in ('BEGIN', 'TURN', 'DONE'):\n"
        "        deaf, moved = time.perf_counter() < moved + 0.005, time.perf_counter()\n"
        "        print('ERROR' if deaf else free.pop(0), flush=True)\n"
    )
    side = f"gomocup:{shlex.join([sys.executable, str(script)])}"
    match = solver.match(side, "random", "9x9k5", 2, margin=30, opening=0, seed=1)
    assert (match.games, match.first_forfeit) == (2, None)


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"game": "9x9k4"}, "five in a row"),
        ({"game": "gomoku", "nodes": 9}, "give its side a time"),
    ],
)
def test_what_the_protocol_cannot_say_is_refused(keywords, words):
    with pytest.raises(solver.InputError, match=words):
        solver.match(f"gomocup:{shlex.join(BRAIN)}", "random", **keywords)
