"""Reviews against the table and the solver, and the skills."""

import json
from itertools import pairwise
from random import Random
from xml.etree import ElementTree

import oracle
import pytest

import solver
from solver.cli import main

RANKS = {"loss": -1, "draw": 0, "win": 1}


def random_record(game, seed):
    random, moves = Random(seed), []
    position = start = solver.Position(game, to_move="XO"[seed % 2])
    while not position.outcome:
        moves.append(random.choice(position.legal_moves))
        position = position.play(moves[-1])
    return solver.Record(start, moves)


def test_the_blunders_of_classic_are_exactly_those_of_the_table():
    truths = {str(board): oracle.solve(board) for board in oracle.classic_boards()}
    for seed in range(0, 600, 2):
        record = random_record("classic", seed)
        position = record.start
        for move in solver.review(record).moves:
            truth = truths[str(position)]
            after, _ = truth.moves[move.move]
            assert (move.by, move.before, move.after) == (position.to_move, truth.value, after)
            assert move.judgement == (None if after == truth.value else "blunder")
            assert move.best_move in truth.best and move.score == RANKS[after]
            position = position.play(move.move)


@pytest.mark.parametrize("game", ["floors", "qubic", "ultimate", "5x5k4"])
def test_only_proofs_make_a_blunder(game):
    record = random_record(game, 3)
    position = record.start
    for move in solver.review(record, nodes=5000).moves:
        proven = bool(move.before and move.after)
        assert (move.judgement == "blunder") == (proven and move.before != move.after)
        if move.judgement == "doubtful":
            assert not proven and move.best_score - move.score >= 0.5
        if move.before:
            kept = solver.solve(position.play(move.best_move), nodes=50_000).value
            assert kept is None or RANKS[kept] == -RANKS[move.before]
        position = position.play(move.move)


def test_the_command(tmp_path, capsys):
    games, picture = tmp_path / "games", tmp_path / "review.svg"
    games.write_text('B2 B2 *\n[X "<b>&"]\nB2 A2 A1 C1 C3\n')
    assert main(["review", str(games), "--json", "--svg", str(picture)]) == 2
    refusal, review = map(json.loads, capsys.readouterr().out.splitlines())
    assert refusal["error"].startswith("line 1: move 2")
    assert [move["judgement"] for move in review["moves"]] == [None, "blunder", None, None, None]
    assert "<b>& (X)" in "".join(ElementTree.parse(picture).getroot().itertext())
    main(["review", str(games)])
    assert "Move 1, A2?? by O, turned a proven draw into a loss." in capsys.readouterr().out


def test_moves_that_were_not_judged_are_not_called_sound():
    opening = solver.Record(solver.Position("ultimate"), ["5-5", "5-1", "1-9"])
    text = str(solver.review(opening, time=0, book=False))
    assert text.endswith("3 of 3 moves could not be judged for certain.")
    assert "No blunders" not in text
    sound = solver.Record(solver.Position("classic"), ["B2", "A1"])
    assert str(solver.review(sound)).endswith("No blunders.")


def test_a_skill_is_a_player():
    assert solver.player("best", skill=7).name == "skill7"
    for name, skill in (("best", 0), ("best", 11), ("best", True), ("level4", 3)):
        with pytest.raises(solver.InputError, match="skill"):
            solver.player(name, skill=skill)


def test_the_lowest_skill_still_blocks():
    position = solver.Position("qubic").play("1A1", "2B1", "1A2", "3C1", "1A3")
    player = solver.player("skill1", seed=1)
    assert {str(player.choose(position)) for _ in range(30)} == {"1A4"}


def test_each_skill_overlooks_less():
    position, chances = solver.Position("O../.../..X"), []
    for skill in range(1, 10):
        moves, weights = solver.player("best", skill=skill)._choices(position)
        wins = [solver.solve(position.play(m)).value == "loss" for m in moves]
        chances.append(sum(w for w, win in zip(weights, wins, strict=True) if win) / sum(weights))
    assert all(lower < higher for lower, higher in pairwise(chances))


def test_under_codingame_the_review_gives_rows_and_columns(ttt):
    for game in ("1 1 0 1 0 0", "B2 A2 A1"):
        text = ttt("review", "-", "--notation", "codingame", stdin=game).stdout
        assert "Move 1, 0 1?? by O, turned a proven draw into a loss. 0 0 was better." in text
    answer = json.loads(ttt("review", "-", "--notation", "codingame", "--json", stdin=game).stdout)
    assert [move["move"] for move in answer["moves"]] == ["1 1", "0 1", "0 0"]


@pytest.mark.parametrize("game", ["ultimate", "3x4k3"])
def test_a_move_has_its_row_and_column_in_the_picture(game):
    start = solver.Position(game)
    for move in start.legal_moves:
        assert start.play(move).tolist()[move.row][move.column] == "X"
        assert start.move(move.written("codingame"), notation="codingame") == move
