"""The text board."""

import re

import solver
from solver import Position


def test_classic():
    assert solver.draw(Position("X...O...."), o_mark="0").splitlines() == [
        "   1   2   3",
        "A  X | . | .",
        "  ---+---+---",
        "B  . | 0 | .",
        "  ---+---+---",
        "C  . | . | .",
    ]


def test_floors_stand_side_by_side():
    lines = solver.draw(Position("floors").play("1A2", "3A1")).splitlines()
    assert lines[0].split() == ["Floor", "1", "Floor", "2", "Floor", "3"]
    assert lines[2] == "A  . | X | .      . | . | .      O | . | ."


def test_ultimate_marks_closed_boards_and_the_board_to_play_in():
    position = Position("ultimate").play("2-1", "1-2", "2-4", "4-2", "2-7", "7-3")
    assert solver.draw(position).splitlines()[:2] == [
        "    +--- 1 ---+ 2 X won +- 3 PLAY +",
        "1-3 | .  O  . | X  .  . | *  *  * |",
    ]


def test_a_result_shows_each_value_in_its_cell():
    lines = solver.draw(solver.solve("XO./XX./OO.", all_moves=True)).splitlines()
    assert [line[2:].replace(" ", "") for line in lines[1::2]] == ["X|O|L2", "X|X|W1", "O|O|W1"]


def test_an_estimate_is_not_drawn_as_a_value():
    picture = solver.draw(solver.solve("ultimate", all_moves=True, nodes=16_000, book=False))
    assert (
        len(
            re.findall(
                r"[-+]\d+", picture.replace("-3 |", "").replace("-6 |", "").replace("-9 |", "")
            )
        )
        == 81
    )
    assert not re.search("[WDL]", picture)


def test_colour_changes_nothing_else():
    result = solver.solve("cube", all_moves=True)
    coloured = solver.draw(result, color=True)
    plain = [line.rstrip() for line in re.sub("\x1b.*?m", "", coloured).splitlines()]
    assert "\x1b" in coloured and plain == solver.draw(result).splitlines()
