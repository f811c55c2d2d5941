import math
import random

import pytest

from solver._matches.rating import Tally, elo, expected_score


def tally_of(points):
    tally = Tally()
    for each in points:
        tally.add(each)
    return tally


def games(dice, lead):
    """Endless results of a side that is `lead` Elo ahead, with 30% of games drawn."""
    score = expected_score(lead)
    while True:
        yield dice.choices([1, 0.5, 0], [score - 0.15, 0.3, 0.85 - score])[0]


def test_elo():
    assert (elo(0), elo(0.5), elo(1)) == (-math.inf, 0, math.inf)
    assert elo(10 / 11) == pytest.approx(400)
    assert expected_score(elo(0.6)) == pytest.approx(0.6)


def test_the_interval_is_that_of_the_pairs():
    # The same games, but in `split` each opening decides both of its games.
    split, swept = tally_of([1, 0] * 200), tally_of([1, 1, 0, 0] * 100)
    assert swept.elo_interval()[1] == pytest.approx(elo(0.5 + 1.96 * 0.5 / 200**0.5), rel=0.01)
    assert 0 < split.elo_interval()[1] < 5


def test_a_few_games_claim_little():
    assert tally_of([1]).elo_interval() == (-math.inf, math.inf)
    assert tally_of([1, 1]).elo_interval()[0] < 0
    assert tally_of([1] * 6).decision(0, 10) is None


def test_repeats_count_once():
    once, often = tally_of([1, 0.5]), Tally()
    for _ in range(20):
        often.add(1, "a win")
        often.add(0.5, "a draw")
    assert (often.games, often.distinct_pairs) == (40, 1)
    assert (often.llr(0, 10), often.elo_interval()) == (once.llr(0, 10), once.elo_interval())


def test_repeats_do_not_turn_a_lead_into_a_deficit():
    tally = Tally()
    for number in range(200):
        for points, game in [(1, "the one win")] * 6 + [(0, number)] * 2:
            tally.add(points, game)
    assert tally.decision(0, 30) == "H1"


def test_the_interval_covers_the_truth_19_times_in_20():
    results = games(random.Random(1), lead=50)
    intervals = [tally_of(next(results) for _ in range(100)).elo_interval() for _ in range(400)]
    assert 0.92 < sum(low < 50 < high for low, high in intervals) / 400 < 0.98


def test_the_ratio_is_that_of_the_likeliest_distributions():
    # With only sweeps, each hypothesis is a coin, and the ratio has a closed form.
    tally, score = tally_of([1, 1] * 60 + [0, 0] * 40), expected_score(30)
    coin = 60 * math.log(2 * score) + 40 * math.log(2 * (1 - score))
    assert tally.llr(0, 30) == pytest.approx(coin, abs=1e-3)


@pytest.mark.parametrize(("lead", "right"), [(0, "H0"), (1, "H1")])
@pytest.mark.parametrize(("split", "elo1"), [(0.4, 80), (0.97, 10)])
def test_the_sequential_test_keeps_its_error_rate(lead, right, split, elo1):
    """`split` is the share of pairs that end level, as most do between strong engines."""
    dice, runs, wrong = random.Random(1), 100, 0
    ahead = (1 - split) / 2 + expected_score(lead * elo1) - 0.5
    for _ in range(runs):
        tally = Tally()
        while not (decision := tally.decision(0, elo1)):
            pair = dice.choices([(1, 0), (1, 1), (0, 0)], [split, ahead, 1 - split - ahead])[0]
            for points in pair:
                tally.add(points)
        wrong += decision != right
    assert wrong / runs <= 0.1
