"""Which variants play which deals next. It follows from the totals alone, so that every run of a
study plays the same games, however it is shared out or interrupted."""

import math
from typing import NamedTuple

from bygones.lab.studies.figures import result_of
from bygones.lab.studies.plan import Study
from bygones.lab.studies.race import Race
from bygones.lab.studies.ranking import scored, with_twins
from bygones.lab.studies.totals import Progress

_FIRST_LOOK = 100
_LOOK_GROWTH = 1.2


class Round(NamedTuple):
    variants: list[int]
    """Their indices. Each one's baseline is among them."""
    deals: range
    expected: int
    """The deal at which the study is expected to end."""
    is_final: bool = False


def next_round(study: Study, progress: Progress) -> Round | None:
    done = progress.totals[0].games if progress.totals else 0
    if study.race:
        return _next_in_race(study, study.race, progress, done)
    everyone = list(range(len(study.variants)))
    if study.precision is None:
        return (
            Round(everyone, range(done, study.games), study.games) if done < study.games else None
        )
    look = _FIRST_LOOK
    while look < done:
        look = math.ceil(look * _LOOK_GROWTH)
    needed = look
    if done:
        reached = max(result_of(study, *item).precision for item in progress.totals.items())
        needed = math.ceil(done * (reached / study.precision) ** 2)
    if done >= study.games or needed <= done == look:
        return None
    stop = look if done < look else math.ceil(look * _LOOK_GROWTH)
    return Round(everyone, range(done, min(stop, study.games)), min(max(needed, stop), study.games))


def race_rounds(study: Study, race: Race) -> dict[int, int]:
    return race.rounds(max(map(len, study.groups)), study.games)


def _next_in_race(study: Study, race: Race, progress: Progress, done: int) -> Round | None:
    rounds, end = race_rounds(study, race), study.games + race.confirm
    if progress.final:
        first = study.games + progress.final[0].games
        return Round(list(progress.final), range(first, end), end, True) if first < end else None
    running = [index for index, totals in progress.totals.items() if totals.games == done]
    if done in rounds:
        running = _survivors(study, race, progress, running, rounds[done])
    if done == study.games:
        return Round(running, range(done, end), end, True)
    stop = min(games for games in rounds if games > done)
    return Round(running or list(range(len(study.variants))), range(done, stop), end)


def _survivors(
    study: Study, race: Race, progress: Progress, running: list[int], room: int
) -> list[int]:
    """Each player count has its own race. Its baseline stays, for the others' comparisons."""
    kept = set()
    for group in study.groups:
        results = [result_of(study, i, progress.totals[i]) for i in running if i in group]
        field = with_twins([scored(study.criteria, result) for result in results])
        scores = {one.result.number - 1: one.score for one in field if not one.twin}
        kept |= {group[0], *race.survivors(scores, room)}
    return sorted(kept)
