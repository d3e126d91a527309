"""What a study measures, each as two whole numbers for every deal."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from bygones.core.box.parts import TallyPart
from bygones.core.jit.entries import compiled
from bygones.core.play.game import Game
from bygones.core.setup import Setup
from bygones.core.structs import Structs, new
from bygones.lab.loops import CUT_OFF, Result, Streams
from bygones.lab.match import WHOLE, Integers, Match, sides_of
from bygones.lab.studies.plan import Study
from bygones.lab.studies.tally import NOBODY, STATES, Tally, tallies
from bygones.lab.studies.variants import Variant

Kind = Literal["share", "count", "spread"]
"""A ratio from 0 to 1, any other ratio, or a standard deviation."""


class Measure(NamedTuple):
    name: str
    label: str
    kind: Kind
    unit: int = 1
    """How much one game adds to the top of the ratio when the thing happens once."""


class Sample(NamedTuple):
    """Some deals of one variant. All but `heat` have a row for each."""

    results: Structs
    tallies: Structs
    events: Integers
    heat: Integers
    shares: Integers
    skill: Integers
    """The stronger bot's twelfths in the game against the weaker, and whether it was finished."""


@dataclass(frozen=True)
class Column:
    measure: Measure
    top: Integers
    bottom: Integers


def own_part(setup: Setup) -> TallyPart[Setup] | None:
    return setup.box.tally if setup.box.has("tally") else None


def endings_of(setup: Setup) -> list[str]:
    return [ending.name for ending in setup.box.narration.ENDINGS]


def game_of(study: Study, variant: Variant, deal: int, *, skill: bool) -> Game:
    match = study.skill_match(variant) if skill else study.match(variant)
    game = match.game(_skill_number(match, deal) if skill else deal)
    game.tags["Simulation"] = f"game {deal + 1} of seed {study.seed}"
    return game


def _skill_number(match: Match, deal: int) -> int:
    """One game for each deal, with the stronger bot one seat further round each time."""
    turns = len(match.lineups)
    return deal * turns + deal % turns


def play(study: Study, variant: Variant, deals: range, stop: threading.Event) -> Sample:
    setup, match, part = variant.setup, study.match(variant), own_part(variant.setup)
    codes = [np.empty(0, np.int64)]
    results = match.play_at_random(deals) if match.is_random else match.play(deals, stop, codes)
    counted = new(Tally, len(deals))
    events = np.zeros((len(deals), len(part.EVENTS) if part else 0), np.int64)
    heat = np.zeros((len(part.MAPS), len(part.spots(setup))) if part else (0, 0), np.int64)
    states = new(setup.box.kernel.State, STATES)
    buffers = states, states.view(np.int64).reshape(STATES, -1), match.scratch(), new(Streams)
    games = study.seed, deals.start, results, np.concatenate(codes)
    replay: Callable[..., None] = compiled(tallies, setup.box)
    replay(setup.rules, setup.first_state, *buffers, *games, counted, events, heat)
    skill = _skill(study.skill_match(variant), deals, stop) if study.weaker else events[:, :0]
    return Sample(results, counted, events, heat, match.shares(results), skill)


def _skill(match: Match, deals: range, stop: threading.Event) -> Integers:
    results = match.play([_skill_number(match, deal) for deal in deals], stop)
    seats = [match.lineups[deal % len(match.lineups)].index(match.entrants[0]) for deal in deals]
    return np.column_stack([_at(match.shares(results), seats), results["ending"] != CUT_OFF])


def _at(shares: Integers, seats: Integers | list[int]) -> Integers:
    return shares[np.arange(len(shares)), seats]


def measures_of(study: Study, variant: Variant) -> list[Measure]:
    """They are the same for all variants with as many players."""
    return _measures(study.variants[variant.baseline].setup, bool(study.weaker))


@lru_cache(maxsize=16)
def _measures(setup: Setup, has_skill: bool) -> list[Measure]:
    part, none = own_part(setup), np.zeros((0, setup.players), np.int64)
    events = np.zeros((0, len(part.EVENTS) if part else 0), np.int64)
    nothing = Sample(new(Result, 0), new(Tally, 0), events, none, none, none[:, : 2 * has_skill])
    return [column.measure for column in columns(setup, nothing)]


def columns(setup: Setup, played: Sample) -> Iterator[Column]:
    yield from _outcomes(setup, played)
    yield from _course(setup, played)
    games = np.ones(len(played.results), np.int64)
    part = own_part(setup)
    for i, (name, label) in enumerate(part.EVENTS.items() if part else []):
        yield Column(Measure(name, f"{label} a game", "count"), played.events[:, i], games)


def _outcomes(setup: Setup, played: Sample) -> Iterator[Column]:
    results, shares = played.results, played.shares
    games, finished = np.ones(len(results), np.int64), WHOLE * (results["ending"] != CUT_OFF)
    sides = sides_of(setup)
    for number, seat in enumerate(sides, 1):
        who = setup.seats[seat].colour.title()
        measure = Measure(f"side_{number}", f"{who}'s share", "share", WHOLE)
        yield Column(measure, shares[:, seat], finished)
    measure = Measure("first_mover", "First mover's share", "share", WHOLE)
    yield Column(measure, _at(shares, played.tallies["first_seat"]), finished)
    if played.skill.shape[1]:
        measure = Measure("skill", "Stronger bot's share", "share", WHOLE)
        yield Column(measure, played.skill[:, 0], WHOLE * played.skill[:, 1])
    yield Column(Measure("draws", "Draws", "share"), results["drawn"], games)
    yield Column(Measure("cut_off", "Games cut off", "share"), finished == 0, games)
    endings = endings_of(setup)
    for name in dict.fromkeys(endings):
        ended = sum(results["ending"] == i for i, other in enumerate(endings) if other == name)
        yield Column(Measure(f"ending:{name}", f"Ended by {name}", "share"), ended * games, games)


def _course(setup: Setup, played: Sample) -> Iterator[Column]:
    tally, games = played.tallies, np.ones(len(played.results), np.int64)
    turns, leader = tally["turns"], tally["halfway_leader"]
    led = (leader != NOBODY) & (played.results["ending"] != CUT_OFF)
    yield Column(Measure("turns", "Turns a game", "count"), turns, games)
    yield Column(Measure("turns_spread", "Standard deviation of turns", "spread"), turns**2, turns)
    yield Column(Measure("tokens", "Tokens a game", "count"), played.results["tokens"], games)
    yield Column(Measure("choice", "Turns with a real choice", "share"), tally["open_turns"], turns)
    measure = Measure("alternatives", "Legal moves at a decision", "count")
    yield Column(measure, tally["alternatives"], tally["decisions"])
    if hasattr(own_part(setup), "loses_move"):
        measure = Measure("lost_moves", "Turns with a lost move", "share")
        yield Column(measure, tally["lost_turns"], turns)
    measure = Measure("lead_changes", "Lead changes a game", "count")
    yield Column(measure, tally["lead_changes"], games)
    measure = Measure("halfway_leader", "Halfway leader's share", "share", WHOLE)
    yield Column(measure, _at(played.shares, leader) * led, WHOLE * led)
