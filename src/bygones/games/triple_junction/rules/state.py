"""What the kernel keeps: the rules of a set-up, and the state of a game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

import numpy as np

from bygones.core import setup as core
from bygones.core.compiling import kernel
from bygones.core.contract import CommonRules, CommonState
from bygones.core.jit.machine import copy_struct
from bygones.core.seats import MAX_PLAYERS
from bygones.core.structs import Ints, array
from bygones.games.triple_junction import geometry
from bygones.games.triple_junction.rules.bitboards import PAGE, PAGES

if TYPE_CHECKING:  # so that a change to the options' words compiles nothing anew
    from bygones.games.triple_junction.options import Setup

FEWEST_MEN: Final = 3
"""A player with fewer is out (rule 8), and one with just so many flies (rule 4)."""
NOBODY: Final = -1
ANYONE: Final = MAX_PLAYERS
"""The row of `used` for the lines that any seat has used."""

HISTORY: Final = 256
"""Rule 11 lets a position come back for 200 turns; the rest is room for a search to look ahead."""


class Rules(CommonRules):
    men: int
    roads: int
    pages: int
    """How many pages of lines are in play."""
    lines: Ints = array(PAGES)
    target: int
    quiet_limit: int
    blocked_out_at: int
    """A player who cannot move is out if no more than this many are in."""
    fewest_in: int
    """The game ends when a turn leaves fewer players in."""
    free_reuse: bool
    by_points: bool
    once_ever: bool
    barred: bool
    removal: bool
    flying: bool
    double_each: bool
    shelter: bool
    placing_pays: bool
    beaten_stay: bool
    values: Ints = array(len(geometry.LINES))


class Present(CommonState):
    """A state without its history."""

    men: Ints = array(MAX_PLAYERS)
    """The points of each seat's men. With `beaten=stay`, a seat that is out has some too."""
    hands: Ints = array(MAX_PLAYERS)
    playing: int
    """A bit for each seat that is still in."""
    victim: int
    """The seat that loses a man next, or `NOBODY`."""
    owed: int
    """How many men the victim has yet to lose."""
    toll: int
    """How many men each opponent loses for this turn's lines."""
    turns: int
    """How many turns have ended."""
    quiet: int
    """How many turns in a row have had no placement and no fresh line."""
    repeats: int
    """How many earlier turns began in the position that this one began in."""
    last_move: int
    """The code of the latest placement, slide or flight."""
    used: Ints = array(ANYONE + 1, PAGES, dtype=np.int32)


class State(Present):
    history: Ints = array(HISTORY, 2)
    """How each turn began, at `turns` modulo `HISTORY`: the men of seats 0 and 1 and then
    `playing` in one word, and the men of seats 2 and 3 in the other."""


Position = core.Position["Setup", Rules, State]


def prepare(setup: Setup, rules: Rules) -> None:
    options = setup.options
    rules.men = geometry.MEN[setup.players]
    rules.roads = sum(1 << geometry.ROADS.index(road) for road in geometry.roads(options))
    for line in geometry.lines(options):
        number = geometry.LINES.index(line)
        rules.lines[number // PAGE] |= 1 << number % PAGE
        rules.values[number] = setup.plan.value(line)
    rules.pages = PAGES if options["bent"] == "yes" else 1
    rules.target = options["target"]
    rules.quiet_limit = 50 * setup.players
    rules.blocked_out_at = {"standard": 2, "loses": 4, "passes": 0}[options["blocked"]]
    rules.free_reuse = options["reuse"] == "free"
    rules.by_points = options["reuse"] == "by-points"
    rules.once_ever = options["reuse"] == "once-ever"
    rules.barred = options["used_line"] == "barred"
    rules.removal = options["removal"] == "yes"
    rules.flying = options["flying"] == "yes"
    rules.double_each = options["double"] == "each"
    rules.shelter = options["shelter"] == "lines"
    rules.placing_pays = options["placing"] == "pays"
    rules.beaten_stay = options["beaten"] == "stay"
    rules.fewest_in = setup.players if options["finish"] == "first-out" else 2


@kernel
def copy_present(rules: Rules, source: Present, target: Present) -> None:
    """Between a `State` and a `Present`, either way."""
    copy_struct(source, target)


def copy(rules: Rules, source: State, target: State) -> None:
    """All but the history that rule 10 can no longer read, which is most of a state's size."""
    target.to_move, target.turn = source.to_move, source.turn
    target.ending, target.winners, target.drawn = source.ending, source.winners, source.drawn
    target.playing, target.last_move = source.playing, source.last_move
    target.victim, target.owed, target.toll = source.victim, source.owed, source.toll
    target.turns, target.quiet, target.repeats = source.turns, source.quiet, source.repeats
    for seat in range(MAX_PLAYERS):
        target.men[seat], target.hands[seat] = source.men[seat], source.hands[seat]
        target.scores[seat] = source.scores[seat]
    for user in range(ANYONE + 1):
        for page in range(PAGES):
            target.used[user, page] = source.used[user, page]
    for turn in range(source.turns - source.quiet, source.turns + 1):
        for word in range(2):
            target.history[turn % HISTORY, word] = source.history[turn % HISTORY, word]
