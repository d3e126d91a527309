"""What the kernel keeps: the rules of a set-up, and the state of a game."""

from typing import Final

import numpy as np

from bygones.core import setup as core
from bygones.core.compiling import kernel
from bygones.core.contract import CommonRules, CommonState
from bygones.core.jit.machine import copy_struct
from bygones.core.seats import MAX_PLAYERS
from bygones.core.structs import Ints, array
from bygones.games.triple_junction import geometry
from bygones.games.triple_junction.options import MEN, Setup
from bygones.games.triple_junction.rules.bitboards import PAGE, PAGES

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
    free_reuse: bool
    once_ever: bool
    barred: bool
    removal: bool
    flying: bool
    double_each: bool
    shelter: bool
    values: Ints = array(len(geometry.LINES))


class Present(CommonState):
    """A state without its history."""

    men: Ints = array(MAX_PLAYERS)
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
    """Where the men stood as each turn began, two seats to a word, at `turns` modulo `HISTORY`."""


Position = core.Position[Setup, Rules, State]


def prepare(setup: Setup, rules: Rules) -> None:
    options = setup.options
    rules.men = MEN[setup.players]
    rules.roads = sum(1 << geometry.ROADS.index(road) for road in geometry.roads(options))
    for line in geometry.lines(options):
        number = geometry.LINES.index(line)
        rules.lines[number // PAGE] |= 1 << number % PAGE
        rules.values[number] = setup.plan.value(line)
    rules.pages = PAGES if options["bent"] == "yes" else 1
    rules.target = int(options["target"])
    rules.quiet_limit = 50 * setup.players
    rules.blocked_out_at = {"standard": 2, "loses": 4, "passes": 0}[str(options["blocked"])]
    rules.free_reuse = options["reuse"] == "free"
    rules.once_ever = options["reuse"] == "once-ever"
    rules.barred = options["used_line"] == "barred"
    rules.removal = options["removal"] == "yes"
    rules.flying = options["flying"] == "yes"
    rules.double_each = options["double"] == "each"
    rules.shelter = options["shelter"] == "lines"


@kernel
def copy_present(rules: Rules, source: Present, target: Present) -> None:
    """Between a `State` and a `Present`, either way."""
    copy_struct(source, target)
