"""Forgeries that are well formed and have a right checksum, each refused for its own fault."""

import struct

import pytest
from proofs import forge
from proofs.forge import BRANCH, CITE, DECIDED, SAME, body, lemma, seal

import solver
from solver import Position, _checker

EMPTY = Position("classic")
WON = Position("XO./.../...:X")  # X wins, but not at once
FORK = Position("XO./.X./..O:X")  # B1 and C1 both make two threats
CORNER = EMPTY.play("A1")


@pytest.fixture
def refused(verify_bytes):
    def check(data, why):
        with pytest.raises(solver.ProofError, match=why):
            verify_bytes(seal(data))

    return check


def x_wins(position, stream):
    return body(position, "X", [lemma(position, "X", True, stream)])


def test_the_honest_versions_pass(verify_bytes):
    assert verify_bytes(seal(x_wins(FORK, b"\3" + BRANCH))).value == "win"
    assert verify_bytes(seal(forge.claiming(WON, "X"))).value == "win"
    assert verify_bytes(seal(forge.claiming(EMPTY, "draw"))).value == "draw"


def test_missing_defence(refused):
    # After B2 only C3 does not lose at once, and its answer is left out.
    refused(x_wins(WON, b"\4" + BRANCH), r"at classic:XO\./\.X\./\.\.O:X: .* is missing")
    refused(x_wins(WON, b"\4\x08\3" + BRANCH), "defences are missing")


def test_every_shortened_strategy_is_refused(refused):
    stream = forge.strategy(WON, "X", True)
    for length in range(len(stream)):
        refused(x_wins(WON, stream[:length]), "missing")


def test_a_threat_does_not_excuse_a_defence_that_wins(refused):
    refused(x_wins(Position("X../OO./..X:X"), b"\2" + BRANCH), "X has lost")


@pytest.mark.parametrize("cell", [0, 1, 9, 80, 81, 0xF0, 0xF1, 0xFF])
def test_illegal_move(refused, cell):
    refused(x_wins(WON, bytes([cell])), f"cell {cell} is an illegal move")


def test_move_outside_the_forced_board(refused):
    refused(x_wins(Position("ultimate").play("5-1", "1-3"), b"\x50"), "illegal move")


@pytest.mark.parametrize("game", ["ultimate", "ultimate-count"])
def test_move_in_a_closed_board(refused, game):
    position, cell = next(
        (p, cell)
        for p in forge.playout(game, 1)
        for cell in range(81)
        if p.forced_board is None and p.boards[cell // 9] and p.cells[cell] == "."
    )
    side = position.to_move
    refused(body(position, side, [lemma(position, side, True, bytes([cell]))]), "illegal move")


def test_cycle_through_a_branch(refused):
    refused(x_wins(CORNER, SAME + b"\0\0"), "cycle")
    refused(x_wins(CORNER, BRANCH + b"\2" + SAME + b"\0\0"), "cycle")


def test_a_branch_of_an_earlier_lemma_is_out_of_reach(refused):
    safe = lemma(CORNER, "X", False, forge.strategy(CORNER, "X", False))
    refused(body(CORNER, "X", [safe, lemma(CORNER, "X", True, SAME + b"\0\0")]), "cycle")


def test_cycle_through_lemmas(refused):
    refused(x_wins(EMPTY, CITE + b"\0\0"), "cycle")
    each_other = [lemma(EMPTY, "X", True, CITE + bytes([n, 0])) for n in (1, 0)]
    refused(body(EMPTY, "X", each_other), "cycle")


def test_citing_a_weaker_lemma_or_the_other_side(refused):
    for prover, must_win in [("X", True), ("O", False)]:
        safe = lemma(EMPTY, "X", False, forge.strategy(EMPTY, "X", False))
        lemmas = [safe, lemma(EMPTY, prover, must_win, CITE + b"\0\0")]
        refused(body(EMPTY, "X", lemmas), "another prover or a weaker goal")


def test_only_the_right_symmetry_passes(verify_bytes, refused):
    mirrored = Position(".OX/.../...:X")
    first = lemma(WON, "X", True, forge.strategy(WON, "X", True))
    for number, image in enumerate(forge.symmetries("classic")):
        data = body(mirrored, "X", [first, lemma(mirrored, "X", True, CITE + bytes([0, number]))])
        if list(image) == [2, 1, 0, 5, 4, 3, 8, 7, 6]:
            assert verify_bytes(seal(data)).position == mirrored
        else:
            refused(data, "does not give the position of lemma 0")
    refused(x_wins(WON, CITE + b"\0\x08"), "no symmetry 8")


def test_false_symmetry_of_a_branch(refused):
    stream = forge.strategy(EMPTY, "O", False)
    at = stream.index(SAME) + 2
    forged = stream[:at] + b"\1" + stream[at + 1 :]
    refused(body(EMPTY, "draw", [lemma(EMPTY, "O", False, forged)]), "position of branch")


def test_the_side_and_the_forced_board_are_part_of_a_position(verify_bytes, refused):
    fork = lemma(FORK, "X", True, b"\3" + BRANCH)
    refused(body(Position("XO./.X./..O:O"), "X", [fork]), "unproven")
    position = next(p for p in forge.endgames("ultimate", 9) if p.forced_board is not None)
    data = bytearray(forge.claiming(position, forge.result(position)))
    assert verify_bytes(seal(data)).position == position
    data[1 + len("ultimate") + 82] = 9
    refused(data, "unproven")


@pytest.mark.parametrize("game", solver.GAMES)
def test_a_map_that_breaks_the_rules_is_no_symmetry(refused, game):
    size = len(Position(game).cells)
    for image in ([1, 0, *range(2, size)], [0] * size, [*range(1, size + 1)]):
        refused(body(Position(game), "X", [], [bytes(image)]), "does not preserve the rules")


@pytest.mark.parametrize(
    ("game", "image"),
    [
        ("floors", [*reversed(range(9)), *range(9, 27)]),  # one floor turns alone
        ("floors", [9 * (n % 3) + n // 3 % 3 * 3 + n // 9 for n in range(27)]),  # the cube's
        ("ultimate", [n // 9 * 9 + 8 - n % 9 for n in range(81)]),  # cells turn, boards stay
        ("ultimate", [(8 - n // 9) * 9 + n % 9 for n in range(81)]),  # and the reverse
    ],
)
def test_a_map_that_keeps_only_some_rules_is_no_symmetry(refused, game, image):
    refused(body(Position(game), "X", [], [bytes(image)]), "does not preserve the rules")


def test_wrong_claim(refused):
    refused(forge.claiming(EMPTY, "X"), "only drawn|has lost")
    refused(forge.claiming(WON, "draw"), "O has lost")
    safe = lemma(WON, "X", False, forge.strategy(WON, "X", False))
    refused(body(WON, "X", [safe]), "no lemma shows that X wins")
    refused(body(WON, "draw", [safe]), "no lemma shows that O never loses")
    refused(body(EMPTY, "X", [lemma(FORK, "X", True, b"\3" + BRANCH)]), "unproven")
    refused(body(EMPTY, "X", []), "unproven")


@pytest.mark.parametrize("game", solver.GAMES)
def test_an_open_game_is_not_decided(refused, game):
    start = Position(game)
    refused(body(start, "draw", [lemma(start, "X", False, DECIDED)]), "not decided")


def test_a_closed_forced_board_cannot_leave_the_defender_without_moves(refused):
    position = next(p for p in forge.playout("ultimate", 1) if any(p.boards))
    prover = forge.OTHER[position.to_move]
    forged = bytearray(lemma(position, prover, True, BRANCH))
    forged[82] = next(n for n, outcome in enumerate(position.boards) if outcome)
    refused(body(position, prover, [forged]), "not an open board")


def test_a_position_that_cannot_arise(refused):
    finished = Position("XXX/OO./...")
    data = x_wins(finished, b"").replace(forge.encode(finished), bytes([1] * 9 + [2, 9]))
    refused(data, "cannot arise")


def test_cut_file(verify_bytes, refused):
    data = forge.claiming(WON, "X")
    for length in range(len(data)):
        refused(data[:length], "cut short")
    whole = seal(data)
    for length in range(1, len(whole)):
        with pytest.raises(solver.ProofError, match="cut short"):
            verify_bytes(whole[:length])


def test_container(verify_bytes):
    data = forge.claiming(WON, "X")
    for file, why in [
        (b"", "not a proof"),
        (b"position,value\n" * 3, "not a proof"),
        (seal(data, version=4), "version 4"),
        (seal(data, version=1), "no game number 7"),
        (seal(data) + b"\0", "does not end"),
        (seal(data + b"\0"), "does not end"),
        (seal(data + b"\0", length=len(data)), "does not end"),
        (seal(data, length=len(data) - 1), "cut short"),
        (seal(data)[:-1] + b"?", "does not decompress"),
    ]:
        with pytest.raises(solver.ProofError, match=why):
            verify_bytes(file)


def test_past_a_limit_of_size(verify_bytes, refused):
    with pytest.raises(solver.ProofError, match="bytes in the body is past the limit"):
        verify_bytes(seal(forge.claiming(WON, "X"), length=_checker.MAX_BODY + 1))
    too_many = body(WON, "X", [])[:-4] + struct.pack("<I", _checker.MAX_LEMMAS + 1)
    refused(too_many, "lemmas is past the limit")
    too_long = x_wins(WON, b"")[:-4] + struct.pack("<I", _checker.MAX_STREAM + 1)
    refused(too_long, "bytes in a lemma is past the limit")
    refused(x_wins(CORNER, SAME + b"\xff" * 20), "longer than four bytes")


@pytest.mark.parametrize(("limit", "lowered"), [("MAX_DEPTH", 4), ("MAX_BRANCHES", 3)])
def test_a_true_proof_past_a_lowered_limit(refused, monkeypatch, limit, lowered):
    monkeypatch.setattr(_checker, limit, lowered)
    refused(forge.claiming(EMPTY, "draw"), f"past the limit of {lowered}")


def test_past_the_limit_of_memory_for_decompressing(refused, monkeypatch):
    monkeypatch.setattr(_checker, "MAX_XZ_MEMORY", 1 << 16)
    refused(forge.claiming(WON, "X"), "limit")


def test_a_strategy_deeper_than_the_game(refused):
    refused(x_wins(FORK, (b"\3" + BRANCH) * 1_000_000), "goes on after every game has ended")
