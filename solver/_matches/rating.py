"""A match's score as Elo, with its interval and a sequential test.

The two games of a pair share an opening, so the pair is the independent sample, not the game.
A pair that repeats an earlier one, move for move, counts in the score but adds no certainty.
"""

import math
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field

Z_95 = 1.96
SPRT_ERROR = 0.05  # the chance of each kind of wrong decision
SPRT_BOUND = math.log((1 - SPRT_ERROR) / SPRT_ERROR)
_PAIR_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
_UNSEEN = 1e-3  # the count of a result that has not come up, so that it stays possible


def elo(score: float) -> float:
    """The rating difference at which `score` is the expected result; infinite at 0 and 1."""
    if not 0 < score < 1:
        return math.inf if score >= 1 else -math.inf
    return 400 * math.log10(score / (1 - score))


def expected_score(difference: float) -> float:
    return 1 / (1 + math.pow(10, -difference / 400))


def _surprise(counts: dict[float, float], mean: float) -> float:
    """How much log-likelihood the counts lose when their distribution must have this mean.

    The best such distribution divides each frequency by 1 + tilt * (score - mean), for the tilt
    that makes this sum largest. The sum is concave, so bisection on its slope finds that.
    """
    gaps = [(score - mean, count) for score, count in counts.items()]
    low, high = -1 / (1 - mean), 1 / mean
    for _ in range(40):
        tilt = (low + high) / 2
        if sum([count * gap / (1 + tilt * gap) for gap, count in gaps]) > 0:
            low = tilt
        else:
            high = tilt
    return sum(count * math.log1p(tilt * gap) for gap, count in gaps)


@dataclass
class Tally:
    """The results so far, seen by A."""

    points: Counter[float] = field(default_factory=Counter)
    pairs: Counter[float] = field(default_factory=Counter)  # by the mean of the two games
    repeats: int = 0  # of those pairs
    _seen: set[int] = field(default_factory=set)  # hashes, which keep a long match small
    _last: tuple[float, Hashable] = (0.0, None)

    def add(self, points: float, game: Hashable = None) -> None:
        """`game` tells it from other games. Without one, it is taken to be new."""
        self.points[points] += 1
        if self.games % 2 == 0:
            last_points, last_game = self._last
            self.pairs[(last_points + points) / 2] += 1
            if game is not None:
                pair = hash((last_game, game))
                self.repeats += pair in self._seen
                self._seen.add(pair)
        self._last = points, game

    @property
    def distinct_pairs(self) -> int:
        return self.pairs.total() - self.repeats

    @property
    def games(self) -> int:
        return self.points.total()

    @property
    def score(self) -> float:
        return sum(points * n for points, n in self.points.items()) / self.games

    @property
    def margin(self) -> float:
        """Half the width of the score's 95% interval. It needs a whole pair."""
        return Z_95 * math.sqrt(self._variance_of_score())

    def elo_interval(self) -> tuple[float, float]:
        """The 95% interval."""
        if not self.pairs:
            return -math.inf, math.inf
        return elo(self.score - self.margin), elo(self.score + self.margin)

    def llr(self, elo0: float, elo1: float) -> float:
        """The generalised log-likelihood ratio of "A is elo1 ahead" to "elo0 ahead".

        Each hypothesis gets the likeliest distribution of pair results that has its expected
        score. This is Fishtest's test, by Michel Van den Bergh.
        """
        if not self.pairs:
            return 0.0
        counts = {score: count or _UNSEEN for score, count in self._evidence().items()}
        return _surprise(counts, expected_score(elo0)) - _surprise(counts, expected_score(elo1))

    def decision(self, elo0: float, elo1: float) -> str | None:
        """The accepted hypothesis, H0 or H1, once a whole pair takes the ratio past a bound."""
        if self.games % 2 or abs(ratio := self.llr(elo0, elo1)) < SPRT_BOUND:
            return None
        return "H1" if ratio > 0 else "H0"

    def _evidence(self) -> dict[float, float]:
        """The count of each result, scaled down to as many pairs as were distinct.

        Simply leaving the repeats out would favour the side whose wins vary more.
        """
        share = self.distinct_pairs / self.pairs.total()
        return {score: self.pairs[score] * share for score in _PAIR_SCORES}

    def _variance_of_score(self) -> float:
        # One imagined pair, spread over every result, keeps a short run of equal results from
        # looking like certainty.
        weights = {score: n + 1 / len(_PAIR_SCORES) for score, n in self._evidence().items()}
        mean, pairs = self.score, self.distinct_pairs
        spread = sum(weight * (score - mean) ** 2 for score, weight in weights.items())
        return spread / pairs**2
