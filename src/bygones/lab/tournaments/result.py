"""A tournament's result. `docs/tournaments.md` gives its JSON."""

from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any

import bygones
from bygones.core.options import Value
from bygones.lab.match import WHOLE
from bygones.lab.tournaments.playing import Forfeit, Schedule, Totals
from bygones.lab.tournaments.sprt import Bounds, Sprt, sprt

FORMAT = 1


@dataclass(frozen=True)
class Rating:
    """On the Elo scale, with its 95% interval. The entrants' mean is 0, unless one is pinned."""

    name: str
    rating: float
    low: float
    high: float
    games: int
    wins: int
    """Alone or not."""
    draws: int
    forfeits: int
    share: float | None
    """The part of a finished game that one of its sides took, with draws split."""


@dataclass(frozen=True)
class Tournament:
    game: str
    players: int
    rules: dict[str, Value]
    position: str | None
    entrants: list[str]
    seed: int
    opening: int
    max_tokens: int
    games: int
    draws: int
    cut_off: int
    """Games stopped at `max_tokens`. They count for nobody."""
    ratings: list[Rating]
    """The best first."""
    crosstable: dict[str, dict[str, float]]
    """`[a][b]` is a's part of what the two took at tables with both, side for side."""
    forfeits: list[Forfeit]
    """The first few; `ratings` counts them all."""
    sprt: Sprt | None
    anchor: str | None
    """The entrant whose rating is pinned. The intervals are then for the distance from it."""

    def as_json(self) -> dict[str, Any]:
        forfeits = [one._asdict() for one in self.forfeits]
        return {
            "format": FORMAT,
            "version": bygones.__version__,
            **asdict(self),
            "forfeits": forfeits,
        }


def result_of(
    schedule: Schedule, totals: Totals, bounds: Bounds | None, anchor: tuple[str, float] | None
) -> Tournament:
    from bygones.lab.tournaments.ratings import points_between, ratings  # these need the extra

    match, names, sides = schedule.match, schedule.names, len(schedule.sides)
    games, taken, offered = Counter[int](), Counter[int](), Counter[int]()
    for table, count in totals.scores.items():
        finished = sum(twelfths for _, _, twelfths in table) // WHOLE
        for one, own_sides, twelfths in table:
            games[one] += count * sides
            taken[one] += count * twelfths
            offered[one] += count * own_sides * finished * WHOLE
    pinned, base = anchor or (None, 0)
    estimates = ratings(totals.scores, len(names), None if pinned is None else names.index(pinned))
    order = sorted(range(len(names)), key=lambda one: -round(estimates[one].value, 2))
    points = points_between(totals.scores, len(names)).tolist()
    return Tournament(
        game=match.setup.box.id,
        players=match.setup.players,
        rules=dict(match.setup.options),
        position=match.setup.position,
        entrants=list(names),
        seed=match.seed,
        opening=match.opening,
        max_tokens=match.limit,
        games=totals.tables * sides,
        draws=totals.counts["draws"],
        cut_off=totals.counts["cut_off"],
        ratings=[
            Rating(
                name=names[one],
                rating=round(estimates[one].value + base, 2) + 0,
                low=round(estimates[one].low + base, 2),
                high=round(estimates[one].high + base, 2),
                games=games[one],
                wins=totals.counts[f"wins {one}"],
                draws=totals.counts[f"draws {one}"],
                forfeits=totals.counts[f"forfeits {one}"],
                share=taken[one] / offered[one] if offered[one] else None,
            )
            for one in order
        ],
        crosstable={
            names[one]: {
                names[other]: round(points[one][other] / both, 6)
                for other in order
                if (both := points[one][other] + points[other][one])
            }
            for one in order
        },
        forfeits=totals.forfeits,
        sprt=sprt(totals.scores, *bounds) if bounds else None,
        anchor=pinned,
    )
