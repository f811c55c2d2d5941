"""A match's score as Elo, with its interval and a sequential test.

The two games of a pair share an opening, so the pair is the independent sample, not the game.
"""

import math
from collections import Counter
from dataclasses import dataclass, field

Z_95 = 1.96
SPRT_ERROR = 0.05  # the chance of each kind of wrong decision
SPRT_BOUND = math.log((1 - SPRT_ERROR) / SPRT_ERROR)
_PAIR_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)


def elo(score: float) -> float:
    """The rating difference at which `score` is the expected result; infinite at 0 and 1."""
    if not 0 < score < 1:
        return math.inf if score >= 1 else -math.inf
    return 400 * math.log10(score / (1 - score))


def expected_score(difference: float) -> float:
    return 1 / (1 + math.pow(10, -difference / 400))


@dataclass
class Tally:
    """The results so far, seen by A."""

    points: Counter[float] = field(default_factory=Counter)
    pairs: Counter[float] = field(default_factory=Counter)  # by the mean of the two games
    _last: float = 0.0

    def add(self, points: float) -> None:
        self.points[points] += 1
        if self.games % 2 == 0:
            self.pairs[(self._last + points) / 2] += 1
        self._last = points

    @property
    def games(self) -> int:
        return self.points.total()

    @property
    def score(self) -> float:
        return sum(points * n for points, n in self.points.items()) / self.games

    def elo_interval(self) -> tuple[float, float]:
        """The 95% interval."""
        if not self.pairs:
            return -math.inf, math.inf
        margin = Z_95 * math.sqrt(self._variance_of_score())
        return elo(self.score - margin), elo(self.score + margin)

    def llr(self, elo0: float, elo1: float) -> float:
        """The log-likelihood ratio of "A is elo1 ahead" to "elo0 ahead", by a normal model."""
        if not self.pairs:
            return 0.0
        low, high = expected_score(elo0), expected_score(elo1)
        return (high - low) * (2 * self.score - low - high) / (2 * self._variance_of_score())

    def decision(self, elo0: float, elo1: float) -> str | None:
        """The accepted hypothesis, H0 or H1, once a whole pair takes the ratio past a bound."""
        ratio = self.llr(elo0, elo1)
        if self.games % 2 or abs(ratio) < SPRT_BOUND:
            return None
        return "H1" if ratio > 0 else "H0"

    def _variance_of_score(self) -> float:
        # One imagined pair, spread over every result, keeps a short run of equal results from
        # looking like certainty.
        weights = {score: self.pairs[score] + 1 / len(_PAIR_SCORES) for score in _PAIR_SCORES}
        mean, pairs = self.score, self.pairs.total()
        spread = sum(weight * (score - mean) ** 2 for score, weight in weights.items())
        return spread / pairs**2
