"""Each fact that `explain` states, against the oracle; and the places that show its sentences."""

import json
import pickle
import re
from itertools import pairwise
from random import Random

import oracle
import pytest

import solver


def lines_of(board):
    if oracle.flat(board.game):
        return oracle.flat_lines(board.game)
    if not (board.is_ultimate or board.game == "floors"):
        return oracle.lines_of(board.cells)
    firsts = range(0, len(board.cells), 9)
    within = [
        tuple(at + cell for cell in line) for at in firsts for line in oracle.grid_lines(3, 2)
    ]
    return within + [(cell, cell + 9, cell + 18) for cell in range(9) if board.game == "floors"]


def counts(board, line, side):
    grid = line[0] // 9
    if board.is_ultimate:
        return board.boards()[grid] is None
    if board.game.endswith("-exact"):
        return all(board.cells[cell] != side for cell in oracle.beyond(board.game, line))
    is_on_a_floor = board.game == "floors" and line[-1] // 9 == grid
    return not (is_on_a_floor and oracle.has_line(oracle.ninths(board.cells)[grid], side))


def winning_moves(board):
    return [cell for cell in board.moves() if board.play(cell).outcome() == board.to_move]


def is_safe(board, cell):
    after = board.play(cell)
    return after.outcome() != after.to_move and not winning_moves(after)


def facts(board, cell):
    me, you, after = board.to_move, oracle.OTHER[board.to_move], board.play(cell)

    def lines(side, marks):
        return sorted(
            line
            for line in lines_of(board)
            if cell in line and counts(board, line, side)
            if all(board.cells[other] in marks for other in line if other != cell)
        )

    threats = sorted(set(after.immediate_wins(me)) - set(board.immediate_wins(me)))
    others = [move for move in board.moves() if move != cell]
    return {
        "cell": cell,
        "by": me,
        "wins": after.outcome() == me,
        "outcome": after.outcome(),
        "makes": lines(me, me),
        "blocks": [] if "misere" in board.game else lines(you, you),
        "open_lines": len(lines(me, me + ".")),
        "threats": threats,
        "forks": len(threats) > 1,
        "forced": not others
        or (is_safe(board, cell) and not any(is_safe(board, move) for move in others)),
        "allows": winning_moves(after),
        "sends_to": after.forced,
    }


def check_sentence(board, cell, sentence, wanted):
    """Whatever the sentence says must be among the facts."""
    after, you = board.play(cell), oracle.OTHER[board.to_move]
    named = {board.name(each): each for each in range(len(board.cells))}
    assert sentence.startswith(f"{board.name(cell)} ") and sentence.endswith(".")

    def cells(text):
        return {named[word] for word in re.split(r",? ", text) if word in named}

    def lines(text):
        return {
            tuple(named[name] for name in w.split("-")) for w in re.findall(r"\w+-[-\w]+", text)
        }

    def safe(position):
        return {move for move in position.moves() if is_safe(position, move)}

    claims = {
        r"is the only move": lambda: board.moves() == [cell],
        r"is the only safe move": lambda: safe(board) == {cell},
        r"takes board (\d)": lambda n: after.boards()[int(n) - 1] == board.to_move,
        r"makes no line": lambda: not wanted["makes"],
        r"makes (.+)": lambda text: lines(text) and lines(text) <= set(wanted["makes"]),
        r"blocks a line in board (\d)": lambda n: wanted["blocks"][0][0] // 9 == int(n) - 1,
        r"blocks (.+)": lambda text: lines(text) and lines(text) <= set(wanted["blocks"]),
        r"threatens (.+)": lambda text: cells(text) and cells(text) <= set(wanted["threats"]),
        rf"sends {you} to board (\d)": lambda n: after.forced == int(n) - 1,
        rf"gives {you} a free move": lambda: after.forced is None,
        rf"lets {you} win at (.+)": lambda text: cells(text) <= set(wanted["allows"]),
        rf"leaves {you} no safe move(.*)": lambda text: safe(after) == cells(text),
        "lies on no open line": lambda: wanted["open_lines"] == 0,
        r"lies on ([1-9]\d*) open lines?": lambda n: wanted["open_lines"] == int(n),
        r"wins(?: the game)?": lambda: wanted["wins"],
        r"loses(?: the game)?": lambda: wanted["outcome"] == you,
        r"ends the game in a draw": lambda: wanted["outcome"] == "draw",
    }
    for clause in re.split(r", (?:and |but )?(?=[a-z])", sentence[:-1].partition(" ")[2]):
        found = next(filter(None, (re.fullmatch(pattern, clause) for pattern in claims)))
        assert claims[found.re.pattern](*found.groups()), (str(board), sentence)


@pytest.mark.parametrize("game", oracle.GAMES)
def test_each_fact_agrees_with_the_oracle(game):
    size, seen = oracle.size(game), set()
    for seed in range(40 if size <= 16 else 8 if size <= 27 or size == 81 else 2):
        history, random = oracle.random_game(game, seed)[:-1], Random(seed)
        # Most happens near the end of a game.
        for board in (random.choice(history), *history[-3:]):
            legal, wins = board.moves(), board.immediate_wins(oracle.OTHER[board.to_move])
            for cell in {random.choice(legal), *[move for move in legal if move in wins][:1]}:
                reason, wanted = solver.explain(str(board), cell), facts(board, cell)
                stated = {name: getattr(reason, name) for name in wanted}
                stated |= {name: sorted(v) for name, v in stated.items() if type(v) is tuple}
                assert stated == wanted, (str(board), cell)
                after = board.play(cell)
                for reply in random.sample(after.moves(), min(len(after.moves()), 6)):
                    assert (reply in reason.safe_replies) == is_safe(after, reply)
                assert set(reason.safe_replies) <= set(after.moves())
                check_sentence(board, cell, str(reason), wanted)
                seen |= {name for name, value in wanted.items() if value}
    assert {"outcome", "makes"} & seen or size == 64, "the positions were too quiet to show much"


@pytest.mark.parametrize(
    ("position", "before", "sentence"),
    [
        ("X.O/.O./..X", "", "C1 blocks A3-B2-C1, and threatens both B1 and C2."),
        ("X.O/.O./..X", "", "B1 threatens C1, but lets O win at C1."),
        ("XX./OO./...", "", "A3 makes A1-A2-A3, and wins."),
        ("classic", "", "B2 lies on 4 open lines."),
        ("classic-misere", "A1 B1 A2 B2", "A3 makes A1-A2-A3, and loses."),
        ("classic-misere", "", "B2 makes no line."),
        ("floors", "1A1 2A1 1A2 2B3", "1A3 makes 1A1-1A2-1A3."),
        ("ultimate", "", "5-3 sends O to board 3."),
        ("ultimate", "1-2 2-1 1-3 3-1", "1-1 takes board 1, and gives O a free move."),
        ("ultimate-open", "1-2 2-1 1-3 3-1", "1-1 takes board 1, and sends O to board 1."),
        ("8x8k3", "D4 A1", "D5 threatens both D3 and D6."),
    ],
)
def test_sentences(position, before, sentence):
    start = solver.Position(position).play(*before.split())
    assert str(solver.explain(start, sentence.split()[0])) == sentence


def test_a_reason_is_a_value_and_needs_a_legal_move():
    reason = solver.explain("X.O/.O./..X", "2 0", notation="codingame")
    assert str(reason) == "2 0 blocks 0 2 / 1 1 / 2 0, and threatens both 1 0 and 2 1."
    assert pickle.loads(pickle.dumps(reason)) == reason
    with pytest.raises(solver.MoveError, match="taken by X"):
        solver.explain("X.O/.O./..X", "A1")


def test_why_in_json_has_a_reason_for_each_move_of_each_line(ttt):
    answer = json.loads(ttt("X.O/.O./..X", "--why", "--all", "--json").stdout)
    assert answer["why"][0]["blocks"] == [["A3", "B2", "C1"]] and len(answer["moves"]) == 5
    for line in (answer, *answer["moves"]):
        assert [reason["move"] for reason in line["why"]] == line["pv"]


@pytest.mark.parametrize(
    ("arguments", "rows"),
    [(["qubic"], 2), (["classic"], 3), (["ultimate"], 15), (["ultimate", "--moves", "5-2"], 6)],
)
def test_symmetric_moves_share_a_row(ttt, arguments, rows):
    table = ttt(*arguments, "--all", "--nodes", 2000).stdout.rpartition("\n\n")[2]
    assert len(table.splitlines()) == 1 + rows


@pytest.mark.parametrize("game", ["classic", "classic-misere", "3x4k3"])
def test_a_refutation_keeps_what_the_blunder_gave_away(game):
    blunders = 0
    for seed in range(20 if game != "3x4k3" else 6):
        history = oracle.random_game(game, seed)[2:]
        steps = pairwise(history)
        cells = [next(c for c in one.moves() if one.play(c) == other) for one, other in steps]
        review = solver.review(solver.Record(str(history[0]), cells))
        for board, move in zip(history[1:], review.moves, strict=True):
            if move.judgement != "blunder":
                assert not move.refutation
                continue
            blunders += 1
            for cell in move.refutation:
                assert cell in oracle.solve(board).best
                board = board.play(cell)
            assert board.outcome()
    assert blunders > 5
