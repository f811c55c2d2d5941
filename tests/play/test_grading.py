import oracle
import pytest

import solver
from solver import Position


def first_free(position):
    return position.legal_moves[0]


@pytest.mark.parametrize("name", ["best", "alphabeta"])
def test_perfect_players_make_no_blunder(name):
    grade = solver.grade(solver.player(name))
    assert (grade.beatable, grade.blunders, grade.shortest_loss) == (False, (), None)
    assert str(grade).startswith("Cannot be beaten; 0 blunders")


def test_chance_is_followed_down_every_branch():
    grade = solver.grade(solver.player("random", seed=1))
    assert grade.positions == 5478 - 958  # every position that is not finished
    assert grade.beatable_as == ("X", "O")
    assert len(grade.shortest_loss) == 5
    assert grade == solver.grade(solver.player("random", seed=2).choose)
    assert grade == solver.grade(lambda position: set(position.legal_moves))


def test_level4_can_be_beaten_but_only_by_a_fork():
    grade = solver.grade(solver.player("level4"))
    assert grade.beatable
    assert len(grade.shortest_loss) == 7


def test_the_shortest_loss_is_a_game_that_the_policy_plays_and_loses():
    game = solver.grade(first_free).shortest_loss
    assert len(game) == 5
    assert Position("classic").play(*game).outcome == "X"
    for ply in (1, 3):
        assert game[ply] == first_free(Position("classic").play(*game[:ply]))


def test_blunders_are_those_that_the_oracle_finds():
    expected = set()

    def walk(board, side):
        if board.outcome():
            return
        moves = board.moves()
        if board.to_move == side:
            moves, answer = moves[:1], oracle.solve(board)
            if moves[0] not in answer.keeping:
                expected.add((str(board), moves[0], answer.value, answer.moves[moves[0]].value))
        for cell in moves:
            walk(board.play(cell), side)

    for side in "XO":
        walk(oracle.start("classic", "X"), side)
    found = [(str(p), move.cell, *values) for p, move, *values in solver.grade(first_free).blunders]
    assert sorted(found) == sorted(expected) != []


@pytest.mark.parametrize("spell", [str, int, lambda move: move.coords])
def test_a_move_may_be_a_name_a_cell_or_coordinates(spell):
    assert solver.grade(lambda position: spell(first_free(position))) == solver.grade(first_free)


@pytest.mark.parametrize(
    ("answer", "cause"), [("A1", "taken"), (None, "no move"), (set(), "no move")]
)
def test_a_bad_answer_names_its_position(answer, cause):
    with pytest.raises(solver.MoveError, match=cause) as error:
        solver.grade(lambda position: answer)
    assert "classic:" in str(error.value)


def test_a_policy_must_be_callable():
    with pytest.raises(TypeError, match="player or a function"):
        solver.grade("best")
