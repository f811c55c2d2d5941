from functools import cache

import numpy as np
import oracle
import pytest

import solver
from solver import Boards, Position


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


def leaning(boards):
    """Later cells are likelier."""
    weights = boards.legal * np.arange(1, boards.legal.shape[1] + 1)
    return (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)


@pytest.mark.parametrize("game", ["classic", "classic-misere"])
def test_the_chance_of_losing_and_the_value_lost_are_exact(game):
    @cache
    def worst(board, side, costs):
        if outcome := board.outcome():
            return costs[0 if outcome == side else 1 if outcome == "draw" else 2]
        after = {cell: worst(board.play(cell), side, costs) for cell in board.moves()}
        if board.to_move != side:
            return max(after.values())
        return sum((cell + 1) * cost for cell, cost in after.items()) / sum(c + 1 for c in after)

    grade = solver.grade(leaning, game, batched=True)
    for side in "XO":
        start = oracle.start(game)
        assert grade.chance_of_losing[side] == pytest.approx(worst(start, side, (0, 0, 1)))
        assert grade.value_lost[side] == pytest.approx(worst(start, side, (-1, 0, 1)))
    assert Position(game).play(*grade.shortest_loss).outcome


def test_chances_of_a_perfect_and_a_fixed_policy():
    perfect = solver.grade(solver.player("best"))
    assert perfect.chance_of_losing == perfect.value_lost == {"X": 0, "O": 0}
    fixed = solver.grade(lambda boards: np.eye(9)[boards.legal.argmax(axis=1)], batched=True)
    assert fixed == solver.grade(first_free)
    assert fixed.chance_of_losing == {"X": 1, "O": 1}


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        (lambda boards: leaning(boards).argmax(axis=1), "shape"),
        (lambda boards: None, "shape"),
        (lambda boards: leaning(boards) - 1, "classic:.* 0 or more"),
        (lambda boards: boards.legal, "sum to 1"),
        (lambda boards: leaning(boards) * np.nan, "sum to 1"),
        (lambda boards: np.full(boards.legal.shape, 1 / 9), "classic:.* illegal"),
    ],
)
def test_bad_probabilities_are_refused(policy, cause):
    with pytest.raises(solver.MoveError, match=cause):
        solver.grade(policy, batched=True)


def test_a_sample_is_graded_as_the_oracle_would():
    chosen = [oracle.random_position("ultimate", seed, 7) for seed in range(25)]
    boards = Boards.of([*map(str, chosen), *["ultimate"] * 5])
    grade = solver.grade(first_free, boards, nodes=5000)
    assert (grade.samples, grade.positions) == (30, 25)
    assert grade.unproven == pytest.approx(1 / 6)
    worth = {"win": 1, "draw": 0, "loss": -1}
    answers = map(oracle.solve, chosen)
    before, after = np.array(
        [(worth[each.value], worth[each.moves[min(each.moves)].value]) for each in answers]
    ).T
    assert grade.value_lost_per_move.mean == pytest.approx((before - after).mean())
    assert grade.blunder_chance.mean == pytest.approx((before > after).mean())
    assert grade.losing_chance.mean == pytest.approx(((before >= 0) & (after < 0)).mean())
    assert grade.blunder_chance.low < grade.blunder_chance.mean < grade.blunder_chance.high


def test_the_interval_holds_the_truth_19_times_in_20():
    everything, dice = Boards.all("classic"), np.random.default_rng(1)
    truth = solver.grade(leaning, everything, batched=True).value_lost_per_move.mean
    samples = (everything[dice.integers(len(everything), size=60)] for _ in range(100))
    found = [solver.grade(leaning, each, batched=True).value_lost_per_move for each in samples]
    assert sum(low <= truth <= high for _, low, high in found) >= 95
    assert max(high - low for _, low, high in found) < 0.55


def test_a_large_game_is_sampled():
    options = {"samples": 40, "nodes": 20_000}
    best = solver.grade(solver.player("best", nodes=20_000), "cube", **options)
    assert best.blunder_chance[:2] == (0, pytest.approx(0)) and best.blunder_chance.high < 0.1
    weak = solver.grade(solver.player("random"), "cube", **options)
    assert weak.blunder_chance.low > best.blunder_chance.high
    assert weak == solver.grade(lambda position: set(position.legal_moves), "cube", **options)
    assert "proven positions" in str(weak)


def test_difficulty_and_failures_are_those_that_the_oracle_finds():
    everything = Boards.all("classic")[::7]
    grade = solver.grade(first_free, everything)
    expected = {"easy": {}, "medium": {}, "hard": {}}
    for position in everything[everything.outcome == solver.UNKNOWN]:
        answer = oracle.solve(oracle.parse(str(position)))
        bad = [move for cell, move in answer.moves.items() if cell not in answer.keeping]
        if bad:
            plies = max(move.distance if move.value == "loss" else 99 for move in bad)
            plies = min(plies, answer.distance if answer.value == "win" else 99)
            name = "easy" if plies <= 2 else "medium" if plies <= 6 else "hard"
            expected[name][position] = tuple(sorted(answer.keeping))
    for name, part in grade.by_difficulty.items():
        assert set(part.boards) == set(expected[name])
        failing = {p: good for p, good in expected[name].items() if first_free(p) not in good}
        assert {each.position: each.good_moves for each in part.failures} == failing
        assert {(each.chance, each.difficulty) for each in part.failures} <= {(1, name)}
    assert len(grade.failures) == round(grade.blunder_chance.mean * grade.positions) > 100
    assert all(each.move == first_free(each.position) for each in grade.failures)


def test_a_sample_has_each_difficulty_alike_and_shows_what_level4_lacks():
    grade = solver.grade(solver.player("level4"), "floors", samples=45, nodes=10_000)
    easy, medium, hard = grade.by_difficulty.values()
    assert (easy.positions, medium.positions, hard.positions) == (15, 15, 15)
    assert easy.blunder_chance.mean < 0.1 < 0.3 < hard.blunder_chance.mean
    again = solver.grade(solver.player("level4"), grade.boards, nodes=10_000)
    assert again.failures == grade.failures and again.unproven == 0 < grade.unproven < 1
    chances = [each.chance for each in solver.grade(leaning, grade.boards, batched=True).failures]
    assert len(chances) == 45 and chances == pytest.approx(sorted(chances, reverse=True))


def test_a_sample_with_nothing_proven_says_so():
    grade = solver.grade(leaning, Boards("ultimate", 2), batched=True, nodes=10)
    assert grade.unproven == 1 and grade.blunder_chance[1:] == (0, 1)
    assert "None of 2" in str(grade)
    with pytest.raises(solver.InputError, match="no unfinished"):
        solver.grade(first_free, Boards.of(["XXX/OO./..."]))
