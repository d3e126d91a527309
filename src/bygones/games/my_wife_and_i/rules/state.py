"""What the kernel works on: the fixed `Rules` of a table and the changing `State` of a game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

import numpy as np

from bygones.core import setup as core
from bygones.core.contract import CommonRules, CommonState
from bygones.core.structs import Ints, array
from bygones.games.my_wife_and_i.board import COLOURS, LANES, Plan
from bygones.games.my_wife_and_i.rules.track import MAX_SQUARES, square_at

if TYPE_CHECKING:  # so that a change to the options' words compiles nothing anew
    from bygones.games.my_wife_and_i.options import Setup

# `State.opening` counts down the tokens of rule 13.
RED_SPINS: Final = 4
BLUE_SPINS: Final = 3
HIGHER_PLAYS: Final = 2
LOWER_PLAYS: Final = 1

MOST_OWED: Final = 99


class Rules(CommonRules):
    road: int
    """The last row of the road."""
    house: int
    """The row of the "2" corners."""
    last_row: int
    """The row of the "1" corners."""
    sideways: bool
    creep: bool
    couple_setback: bool
    couple_blocked: bool
    single_aisle: bool
    own_fourteen: bool
    owes_turns: bool
    setback_reach: int
    """The last row from which a setback sends a piece back."""
    gain: Ints = array(MAX_SQUARES)
    """By square: how many further squares a purchase there gives."""
    turns_at: Ints = array(MAX_SQUARES)
    """By square: how many further turns it gives in their place, with `purchases=turns`."""
    safe: Ints = array(len(COLOURS), MAX_SQUARES, dtype=np.int8)
    """By side and square: whether a piece there is spared by rule 11."""


class State(CommonState):
    placement: int
    outer: int
    inner: int
    spinner: int
    """The seat that made the last spin, `outer` and `inner`."""
    lucky_doubles: int
    """How many have been spun in this turn."""
    opening: int
    """How many tokens of the opening are still to come; 0 while the first man takes owed turns."""
    waiting_outer: int
    waiting_inner: int
    """An opening spin that is yet to be played, once another has been spun over it."""
    direction: int
    """1 if the turn goes up the seats, -1 if it goes down (rule 14)."""
    owed: int
    """How many further turns the seat takes after this one, with `purchases=turns`."""


Position = core.Position["Setup", Rules, State]


def prepare(setup: Setup, rules: Rules) -> None:
    plan: Plan = setup.plan
    options = setup.options
    rules.road, rules.house, rules.last_row = plan.road, plan.house, plan.last_row
    rules.sideways = options["crossing"] == "sideways"
    rules.creep = options["aisle_moves"] == "creep"
    rules.couple_setback = options["setback"] == "couple" and setup.players == 2
    rules.couple_blocked = options["blocked"] == "couple" and setup.players == 2
    rules.single_aisle = options["aisle_lanes"] == "one"
    rules.own_fourteen = options["fourteen"] == "own"
    rules.owes_turns = options["purchases"] == "turns"
    bought = rules.turns_at if rules.owes_turns else rules.gain
    rules.setback_reach = plan.road if options["setback_reach"] == "road" else plan.last_row
    for row in range(1, plan.last_row + 1):
        safeties_count = row < plan.house or options["house_capture"] == "unsafe"
        for lane in LANES:
            if spot := plan.purchase(row, lane):
                bought[square_at(row, lane)] = spot.gain
            if (colour := plan.colour(row, lane)) and safeties_count:
                rules.safe[COLOURS.index(colour), square_at(row, lane)] = True
