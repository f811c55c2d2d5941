from xml.etree import ElementTree

import pytest

import solver
from solver import Position

ULTIMATE_WON = "ultimate:XXX....../XXX....../XXX....../OO......./OO......./OO......./OO......./........./.........:O:-"  # noqa: E501


def shapes(subject, tag):
    return ElementTree.fromstring(solver.svg(subject)).findall(f"{{*}}{tag}")


def texts(subject):
    return [text.text for text in shapes(subject, "text")]


@pytest.mark.parametrize("game", [*solver.GAMES, "2x11k4", "16x1k3"])
def test_every_cell_has_its_own_place_inside_the_picture(game):
    picture = ElementTree.fromstring(solver.svg(Position(game)))
    size = len(Position(game).cells)
    places = set()
    for cell in range(size):
        (circle,) = shapes(Position(game, to_move="O").play(cell), "circle")
        x, y = float(circle.get("cx")), float(circle.get("cy"))
        assert 0 < x < float(picture.get("width")) and 0 < y < float(picture.get("height"))
        places.add((x, y))
    assert len(places) == size


def test_the_winning_line_joins_its_marks():
    won = Position("XXO/XO./O..")
    (line,) = shapes(won, "line")
    first, _, last = shapes(won, "circle")
    assert (line.get("x1"), line.get("y1")) == (first.get("cx"), first.get("cy"))
    assert (line.get("x2"), line.get("y2")) == (last.get("cx"), last.get("cy"))
    assert "O has won" in texts(won)


def test_a_line_on_one_floor_is_not_a_win():
    assert not shapes(Position("floors:XXX....../OO......./........."), "line")


def test_ultimate_is_won_across_boards():
    (line,) = shapes(Position(ULTIMATE_WON), "line")
    assert line.get("y1") == line.get("y2") and float(line.get("x2")) - float(line.get("x1")) > 300


def test_the_board_to_play_in_is_framed():
    position = Position("ultimate").play("5-3")
    (frame,) = (rect for rect in shapes(position, "rect") if rect.get("fill") == "none")
    assert float(frame.get("x")) > 300 > 40 > float(frame.get("y"))
    assert "O to move in board 3" in texts(position)


def test_each_move_shows_its_value():
    shown = texts(solver.solve("X........", all_moves=True))
    assert shown.count("D") == 1 and shown.count("L6") == 7
    assert shown[-2:] == ["O to move: draw", "Best move B2"]


def test_an_estimate_is_not_shown_as_a_value():
    shown = texts(solver.solve("ultimate", nodes=500, book=False))
    assert "not proven" in shown[-2] and sum(text.endswith("?") for text in shown) == 1
    assert not {"W", "D", "L"} & set(shown)


def test_notebooks_get_the_picture():
    result = solver.solve("XXX/OO./...")
    assert result._repr_svg_() == result.position._repr_svg_() == solver.svg(result)
