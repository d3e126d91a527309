"""All that a study keeps of its games. It adds up exactly, and does not grow with their number."""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from bygones.lab.estimates import Sums, sums_of
from bygones.lab.loops import CUT_OFF
from bygones.lab.match import Integers
from bygones.lab.studies.measures import Column, Measure, Sample, columns, endings_of, play
from bygones.lab.studies.plan import Study
from bygones.lab.studies.variants import Variant

OWN, USUAL = (1, 2), (3, 4)
"""Where a measure's top and bottom are in its sums: the variant's own, then its baseline's."""

BLOCKS = 20
"""The deals go into so many blocks by turns, for the jackknife."""
BLOCKED = ("side_1", "side_2", "side_3", "side_4", "skill", "draws", "cut_off", "turns", "choice")
"""The measures that the criteria need."""


@dataclass(frozen=True)
class Totals:
    """Of one variant."""

    sums: Sums
    """One table for each measure."""
    lengths: Counter[int]
    """How many games took each number of turns."""
    heat: Integers
    examples: dict[str, int]
    """The number, from 1, of the first game with each ending."""
    blocks: Integers
    """For each block, and each of `BLOCKED`, the sums of the top and the bottom."""

    @property
    def games(self) -> int:
        return int(self.sums[0, 0, 0])

    def __add__(self, later: Totals) -> Totals:
        return Totals(
            self.sums + later.sums,
            self.lengths + later.lengths,
            self.heat + later.heat,
            later.examples | self.examples,
            self.blocks + later.blocks,
        )

    def with_new_endings(self, measures: Sequence[Measure]) -> Totals:
        """For stored totals that lack the game's latest endings, which none of their games had."""
        missing = len(measures) - len(self.sums)
        after = 1 + max(n for n, one in enumerate(measures) if one.name.startswith("ending:"))
        never = (self.games * sums_of([0], [1], [0], [1])).tolist()
        sums = self.sums.tolist()
        sums[after - missing : after - missing] = [never] * missing
        return replace(self, sums=np.array(sums, object))

    def as_json(self) -> list[Any]:
        lengths = list(self.lengths.items())
        return [
            self.sums.tolist(),
            lengths,
            self.heat.tolist(),
            self.examples,
            self.blocks.tolist(),
        ]

    @staticmethod
    def from_json(stored: list[Any]) -> Totals:
        """Format 1 kept no blocks."""
        sums, lengths, heat, examples, *blocks = stored
        return Totals(
            np.array(sums, object),
            Counter(dict(lengths)),
            np.array(heat, np.int64),
            examples,
            np.array(blocks[0], np.int64) if blocks else _blocks([], first=0),
        )


class Progress(NamedTuple):
    """All that a study has played, by the variants' indices."""

    totals: dict[int, Totals]
    first_round: dict[int, Totals]
    """In a race: `totals` as they were before any variant was dropped."""
    final: dict[int, Totals]
    """In a race: the finalists' fresh deals."""

    @property
    def games(self) -> int:
        return sum(one.games for part in (self.totals, self.final) for one in part.values())


def add_up(
    study: Study, indices: Iterable[int], first: int, deals: int, stop: threading.Event
) -> dict[int, Totals]:
    """Play so many deals in these variants, each of which comes after its baseline."""
    totals = {}
    for index in indices:
        if stop.is_set():
            raise CancelledError
        variant = study.variants[index]
        played = play(study, variant, range(first, first + deals), stop)
        found = list(columns(variant.setup, played))
        own = np.array([(one.top, one.bottom) for one in found])
        if variant.baseline == index:
            usual = own
        sums = sums_of(own[:, 0], own[:, 1], usual[:, 0], usual[:, 1])
        lengths = Counter(played.tallies["turns"].tolist())
        examples = _examples(variant, played, first)
        totals[index] = Totals(sums, lengths, played.heat, examples, _blocks(found, first))
    return totals


def _blocks(found: Sequence[Column], first: int) -> Integers:
    blocks = np.zeros((BLOCKS, len(BLOCKED), 2), np.int64)
    for one in found:
        if one.measure.name in BLOCKED:
            rows = (first + np.arange(len(one.top))) % BLOCKS
            pairs = np.column_stack([one.top, one.bottom])
            np.add.at(blocks[:, BLOCKED.index(one.measure.name)], rows, pairs)
    return blocks


def _examples(variant: Variant, played: Sample, first: int) -> dict[str, int]:
    names = {CUT_OFF: "cut-off", **dict(enumerate(endings_of(variant.setup)))}
    examples: dict[str, int] = {}
    endings, places = np.unique(played.results["ending"], return_index=True)
    for place, ending in sorted(zip(places.tolist(), endings.tolist(), strict=True)):
        examples.setdefault(names[ending], first + place + 1)
    return examples
