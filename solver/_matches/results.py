"""What a match reports: its standing, and each game."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

from solver._matches.rating import SPRT_BOUND, Tally, elo
from solver._records import Record


class Sprt(NamedTuple):
    """The sequential test of whether A leads by `elo0`, which is H0, or by `elo1`, which is H1."""

    elo0: float
    elo1: float
    llr: float
    decision: str | None

    def __str__(self) -> str:
        verdict = {
            "H1": f"H1 accepted, A leads by more than {self.elo0:g} Elo",
            "H0": f"H0 accepted, A leads by less than {self.elo1:g} Elo",
            None: "no decision yet",
        }[self.decision]
        return f"{verdict} (LLR {self.llr:.2f}, bound {SPRT_BOUND:.2f})"


@dataclass(frozen=True)
class Match:
    """The result of `solver.match`, seen by A. `str` gives the report of `ttt-solve match`."""

    __module__ = "solver"

    a: str
    b: str
    game: str
    seed: int
    games: int
    wins: int
    draws: int
    losses: int
    distinct_pairs: int
    score: float
    elo: float  # infinite after a clean sweep
    elo_interval: tuple[float, float]  # 95%
    forfeits: dict[str, int]  # by "a" and by "b"
    first_forfeit: str | None
    sprt: Sprt | None

    @classmethod
    def _of(
        cls,
        names: tuple[str, str],
        game: str,
        seed: int,
        tally: Tally,
        leads: tuple[float, float] | None,
        forfeits: dict[str, int],
        first_forfeit: str | None,
    ) -> Match:
        return cls(
            *names,
            game,
            seed,
            tally.games,
            wins=tally.points[1],
            draws=tally.points[0.5],
            losses=tally.points[0],
            distinct_pairs=tally.distinct_pairs,
            score=tally.score,
            elo=elo(tally.score),
            elo_interval=tally.elo_interval(),
            forfeits=forfeits,
            first_forfeit=first_forfeit,
            sprt=Sprt(*leads, tally.llr(*leads), tally.decision(*leads)) if leads else None,
        )

    def __str__(self) -> str:
        low, high = self.elo_interval
        lines = [
            f"{self.a} against {self.b} in {self.game}, seed {self.seed}",
            f"Games {self.games}: wins {self.wins}, draws {self.draws}, losses {self.losses}",
            f"Score {self.score:.3f}, Elo {self.elo:+.0f} (95% interval {low:+.0f} to {high:+.0f})",
        ]
        if self.distinct_pairs < self.games // 2:
            lines.append(
                f"Distinct pairs of games: {self.distinct_pairs} of {self.games // 2}; "
                "repeats add no certainty"
            )
        if self.first_forfeit:
            lines.append(f"Forfeits: {self.forfeits['a']} by A, {self.forfeits['b']} by B")
            lines.append(f"The first was in {self.first_forfeit}")
        if self.sprt:
            lines.append(f"SPRT: {self.sprt}")
        return "\n".join(lines)

    def to_dict(self) -> dict[str, Any]:
        """The object that `ttt-solve match --json` prints."""

        def finite(rating: float) -> float | None:
            return round(rating, 1) if math.isfinite(rating) else None

        return vars(self) | {
            "score": round(self.score, 4),
            "elo": finite(self.elo),
            "elo_interval": list(map(finite, self.elo_interval)),
            "forfeits": dict(self.forfeits),
            "sprt": self.sprt and self.sprt._asdict() | {"llr": round(self.sprt.llr, 3)},
        }


@dataclass(frozen=True)
class MatchGame:
    """One game of a match."""

    __module__ = "solver"

    record: Record
    points: float  # for A: 1, 0.5 or 0
    forfeit: str | None  # who forfeited it, and why
    stderr: str  # after a forfeit, the end of the loser's standard error or traceback
    so_far: Match  # with this game counted
