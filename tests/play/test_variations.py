"""The variations of a game record."""

import io
import pickle
import random
from pathlib import Path

import pytest

import solver

SAMPLE = Path(__file__).parents[1] / "samples/records-v2.txt"


def read(text):
    [record] = solver.read_games(io.StringIO(text))
    return record


def lines(record):
    return [" ".join(map(str, line)) for line in (record.moves, *record.variations)]


def test_the_sample_opens_whole_and_is_written_back():
    first, second = records = list(solver.read_games(SAMPLE))
    assert lines(first) == ["B2 A2 A1 C3", "B2 A1 C3 A3", "B2 A1 A2 C2", "B2 C3", "B2 A2 A1 C3 C1"]
    assert (first.result, lines(second)) == ("1-0", ["", "2B2 1A1"])
    assert "\n".join(map(str, records)) == SAMPLE.read_text()
    assert pickle.loads(pickle.dumps(first)) == first == eval(repr(first), vars(solver))
    assert first != solver.Record(first.start, first.moves, first.tags)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("b2 a2(a1!{best (by far)}c3)a1", ["B2 A2 A1", "B2 A1 C3"]),
        ("B2 A2 (A1) ; or (C3\n() (A2) (A1)", ["B2 A2", "B2 A1"]),
        ("B2 (A1 (A2) B2)", ["B2", "A1 B2", "A2"]),
        ("1... B2 (1... A1) 2. C3", ["B2 C3", "A1"]),
        ("(B2) (A1)", ["B2 A1"]),
        ("B2 (3,3) ((1,1) A2)", ["B2 C3", "B2 A1 A2"]),
    ],
)
def test_variations_as_people_type_them(text, expected):
    assert lines(read(text)) == expected


def test_any_tree_comes_back_from_its_text():
    dice = random.Random(1)
    for _ in range(200):
        start = solver.Position("classic", to_move=dice.choice("XO"))
        given = []
        for _ in range(dice.randint(1, 8)):
            position, line = start, []
            while not position.outcome and dice.random() < 0.8:
                line.append(dice.choice(position.legal_moves[:2]))
                position = position.play(line[-1])
            given.append(tuple(line))
        record = solver.Record(start, given[0], variations=given[1:])
        kept = (record.moves, *record.variations)
        assert set(kept) <= set(given)
        assert all(any(own[: len(line)] == line for own in kept) for line in given)
        assert read(str(record)) == record


def test_a_review_judges_the_main_line_and_keeps_the_rest():
    record = read("B2 A2 (A1 C3) A1")
    review = solver.review(record)
    assert [move.judgement for move in review.moves] == [None, "blunder", None]
    assert lines(review.record) == ["B2 A2 A1", "B2 A1 C3"]


def test_bad_variations_are_refused():
    with pytest.raises(solver.MoveError, match="variation 2, move 2"):
        solver.Record("classic", "B2", variations=["A1", "A1 A1"])
    with pytest.raises(solver.RecordError, match="a list of lines"):
        solver.Record("classic", "B2", variations="A1")
    with pytest.raises(solver.RecordError, match="variation 1, move 2"):
        read("B2 (" + "A1 " * 1000 + "(A2 A3))")
