"""The kept results of a game's studies, and the verdicts that follow from them.

`scripts/findings` writes each game's `findings.json`, and `docs/findings.md` gives the method.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from bygones.core.options import Best, Value
from bygones.core.sentences import paragraph

FILE, FORMAT = "findings.json", 1
STRONGER = 1


class Holds(Enum):
    """Whether something was found at neither strength, at one, or at both."""

    NO = 0
    DEPENDS = 1
    YES = 2


def holds(found: Iterable[bool]) -> Holds:
    return Holds(sum(found))


class Figure(NamedTuple):
    """A measure and its 95% interval. A share is in points."""

    value: float
    low: float
    high: float
    change: int = 0
    """1 if it is clearly above the plain reading's, and -1 if clearly below."""


Run = Mapping[str, Figure]
"""What one bot's games showed, by the measures' names."""


def shares(run: Run) -> list[Figure]:
    return [figure for name, figure in run.items() if name.startswith("side_")]


def is_uneven(run: Run) -> bool:
    return run["seat_gap"].low > 0


def beats(run: Run, plain: Run) -> bool:
    """A higher score may be luck, so it must come with a clear gain in draws or in fairness."""
    fairer = is_uneven(plain) and (
        not is_uneven(run) or run["seat_gap"].high < plain["seat_gap"].low
    )
    return run["score"].value > plain["score"].value and (fairer or run["draws"].change < 0)


@dataclass(frozen=True)
class Reading:
    rules: Mapping[str, Value]
    """Those that are not at their default."""
    runs: tuple[Run, ...]
    """The weaker bot's, and then the stronger's."""

    @property
    def uneven(self) -> Holds:
        return holds(map(is_uneven, self.runs))


@dataclass(frozen=True)
class KeptStudy:
    version: str
    fingerprint: str
    bots: list[str]
    games: list[int]
    """Of each reading, at each strength."""
    readings: list[Reading]
    """The plain one first."""

    @property
    def plain(self) -> Reading:
        return self.readings[0]

    def beats_plain(self, reading: Reading) -> Holds:
        return holds(map(beats, reading.runs, self.plain.runs))

    @property
    def has_better(self) -> Holds:
        return Holds(max(self.beats_plain(one).value for one in self.readings))

    @property
    def best(self) -> Reading:
        """Of those that beat the plain reading between the stronger bots, the surest.

        Where their scores are too close to call, the study's own order decides.
        """
        plain = self.plain.runs[STRONGER]
        better = [one for one in self.readings if beats(one.runs[STRONGER], plain)]
        surest = [one for one in better if self.beats_plain(one) is Holds.YES] or better
        bar = max((one.runs[STRONGER]["score"].value for one in surest), default=0)
        return next((one for one in surest if one.runs[STRONGER]["score"].high >= bar), self.plain)


def kept_studies(stored: Mapping[str, Any]) -> dict[str, KeptStudy]:
    """From the contents of a `FILE`."""

    def reading(rules: Mapping[str, Value], *runs: Mapping[str, Any]) -> Reading:
        return Reading(rules, tuple({name: Figure(*run[name]) for name in run} for run in runs))

    return {
        name: KeptStudy(**study | {"readings": [reading(*one) for one in study["readings"]]})
        for name, study in stored["studies"].items()
    }


@cache
def main_study(package: str, players: int) -> KeptStudy | None:
    """The one that a game's best reading for so many players is chosen by."""
    file = files(package) / FILE
    stored = json.loads(file.read_bytes()) if file.is_file() else {"studies": {}}
    return kept_studies(stored).get(str(players))


def plays_best(package: str, players: int, words: Mapping[tuple[str, Value], str]) -> Best | None:
    """None if the plain reading does. `words` has a sentence for each rule that may change."""
    study = main_study(package, players)
    if not study or study.best is study.plain:
        return None
    rules = study.best.rules
    return Best(rules, paragraph(map(words.__getitem__, sorted(rules.items(), key=[*words].index))))
