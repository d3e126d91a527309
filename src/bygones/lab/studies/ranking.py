"""A variant's score by the study's criteria, and the order of the variants."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bygones.lab.estimates import Estimate
from bygones.lab.studies.criteria import Criteria
from bygones.lab.studies.figures import VariantResult

_UNKNOWN = Estimate(0.0, 0.0, 1.0)
"""The mark for what no game gave a value for."""


@dataclass(frozen=True)
class Scored:
    result: VariantResult
    quantities: dict[str, Estimate]
    """What was measured for each criterion."""
    marks: dict[str, Estimate]
    score: Estimate
    twin: int | None = None
    """The number of a plainer variant whose games went just the same."""


def scored(criteria: Criteria, result: VariantResult) -> Scored:
    figures = {name: figure.estimate for name, figure in result.figures.items()}
    players = result.variant.setup.players
    found = {
        "fairness": result.seat_gap,
        "draws": result.undecided,
        "length": Estimate(*(turns / players for turns in figures["turns"])),
        "choice": figures.get("choice"),
        "skill": figures.get("skill"),
    }
    quantities = {name: one for name in criteria.weights if (one := found[name])}
    marks = dict.fromkeys(criteria.weights, _UNKNOWN) | {
        name: criteria.mark(name, quantity, result.fair) for name, quantity in quantities.items()
    }
    return Scored(result, quantities, marks, criteria.score(marks))


def with_twins(group: Sequence[Scored]) -> list[Scored]:
    """Of one player count, the baseline first. The plainest are the nearest to the baseline."""
    usual = group[0].result.variant.settings.items()
    plainest: dict[object, int] = {}
    found = []
    for one in sorted(group, key=lambda one: len(one.result.variant.settings.items() - usual)):
        result = one.result
        course = result.games, *(figure.estimate for figure in result.figures.values())
        twin = plainest.setdefault(course, result.number)
        found.append(replace(one, twin=None if twin == result.number else twin))
    return found


def ranked(group: Sequence[Scored]) -> list[Scored]:
    """Of one player count, the baseline first. Those that went further in a race come first.

    The baseline goes all the way whatever its score, so only its score places it. Of two that
    score alike, the plainer is preferred.
    """
    baseline, *others = with_twins(group)
    others.sort(key=lambda one: (not one.result.confirmed, -one.result.games, -one.score.value))
    worse = (n for n, one in enumerate(others) if one.score.value <= baseline.score.value)
    others.insert(next(worse, len(others)), baseline)
    return others
