"""Guarded boards, against a plain search of a game that is harder for the defender than ultimate:
the attacker plays anywhere, and the defender only when sent to a closed board or the same one."""

import collections
import functools
import random

import pytest

import solver
from solver import _kernel

ULTIMATE = solver.GAMES.index("ultimate")
LINES = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124]
HAS_LINE = [any(marks & line == line for line in LINES) for marks in range(512)]


def boards_where(test, *cells):
    return sum(test(*(each >> 9 * b & 511 for each in cells)) << b for b in range(9))


def has_a_line_left(yours):
    return HAS_LINE[boards_where(lambda b: HAS_LINE[511 ^ b] > HAS_LINE[b], yours)]


def open_cells(mine, yours):
    closed = boards_where(lambda a, b: HAS_LINE[a] or HAS_LINE[b] or a | b == 511, mine, yours)
    return [c for c in range(81) if not (closed >> c // 9 | (mine | yours) >> c) & 1]


@functools.cache
def attacker_wins(mine, yours):
    return has_a_line_left(yours) and any(
        wins_by(cell, mine | 1 << cell, yours) for cell in open_cells(mine, yours)
    )


def wins_by(cell, mine, yours):
    if HAS_LINE[boards_where(HAS_LINE.__getitem__, mine)]:
        return True
    anywhere = open_cells(mine, yours)
    there = [reply for reply in anywhere if reply // 9 == cell % 9]
    if not anywhere or (there and cell % 9 != cell // 9):
        return attacker_wins(mine, yours)
    return all(attacker_wins(mine, yours | 1 << reply) for reply in there or anywhere)


def guards_hold(state, attacker_moves, *cell):
    return _kernel.side_held_by_guards(state, attacker_moves, *cell) is not None


def marks_of(state):
    return [
        sum(1 << cell for cell, mark in enumerate(state.marks) if mark == 1 + side)
        for side in (state.side, 1 - state.side)
    ]


def test_guards_hold_against_an_attacker_that_plays_anywhere():
    rng, checked = random.Random(0), 0
    while checked < 150:
        state = _kernel.State(ULTIMATE, bytes(81), 0, -1)
        while not state.outcome and not guards_hold(state, True):
            state = state.play(rng.choice(state.moves()))
        mine, yours = marks_of(state)
        if not state.outcome and has_a_line_left(yours) and len(open_cells(mine, yours)) <= 11:
            assert not attacker_wins(mine, yours), state.marks
            attacker_wins.cache_clear()
            checked += 1


def test_a_defender_that_can_hold_has_a_move_that_does():
    rng, checked = random.Random(1), 0
    while checked < 150:
        state = _kernel.State(ULTIMATE, bytes(81), 0, -1)
        while not state.outcome and not guards_hold(state, False):
            state = state.play(rng.choice(state.moves()))
        yours, mine = marks_of(state)
        if not state.outcome and has_a_line_left(yours) and len(open_cells(mine, yours)) <= 11:
            holds = (not attacker_wins(mine, yours | 1 << cell) for cell in state.moves())
            assert any(holds), state
            attacker_wins.cache_clear()
            checked += 1


def test_guards_updated_by_a_move_are_as_sound_and_no_stronger_than_fresh_ones():
    rng, checked = random.Random(2), 0
    while checked < 150:
        state, counted = _kernel.State(ULTIMATE, bytes(81), 0, -1), False
        while not (after := state.play(cell := rng.choice(state.moves()))).outcome:
            for attacker_moves in (True, False):
                updated = guards_hold(state, attacker_moves, cell)
                assert updated <= guards_hold(after, not attacker_moves), (state, cell)
            mine, yours = marks_of(after)
            is_small = has_a_line_left(yours) and len(open_cells(mine, yours)) <= 11
            if updated and is_small and not counted:
                assert not attacker_wins(mine, yours), (state, cell)
                attacker_wins.cache_clear()
                checked, counted = checked + 1, True
            state = after


@pytest.mark.parametrize("game", ["ultimate", "ultimate-count"])
def test_a_side_that_is_held_misses_its_goal_in_a_textbook_search(game):
    rng, kinds = random.Random(game), collections.Counter()
    while kinds.total() < 600:
        position, attacker = solver.Position(game), rng.randrange(2)
        while not position.outcome:
            state = position._state
            held = _kernel.side_held_by_guards(state, state.side == attacker)
            if held is not None and len(open_cells(*marks_of(state))) <= 15:
                value = solver.solve(position, algorithm="alphabeta").value
                attacker_wins = value == ("win" if state.side == attacker else "loss")
                assert attacker_wins == (held != attacker), position
                kinds[held == attacker, held == state.side] += 1
                break
            position = position.play(rng.choice(position.legal_moves))
    assert len(kinds) == (4 if game == "ultimate-count" else 2)


@pytest.mark.parametrize(
    ("cells", "board"),
    [
        ("xx.xo.ooxo..o..o...x.o.xxooxxoxo.xoooxoxo...xxo.x..xo..x.oooxoo.xxxxox..o.o.xxxo.", 4),
        ("xoooxxoxoooo..x...xo.x.oox..ox.x.x..ooxx.ooox.x....oooxxx..x...xxooxoxx.o...xxxoo", -1),
    ],
    ids=["x attacks", "o attacks"],
)
def test_a_board_that_only_its_own_cell_would_save_is_conceded(cells, board):
    """Too rare for the random positions above to meet."""
    state = solver.Position(list(cells), board=board)._state
    assert attacker_wins(*marks_of(state))
    assert not guards_hold(state, True)
