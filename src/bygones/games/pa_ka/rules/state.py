"""What the kernel keeps: the rules of a set-up, and the state of a game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

import numpy as np

from bygones.core import setup as core
from bygones.core.contract import CommonRules, CommonState
from bygones.core.seats import MAX_PLAYERS
from bygones.core.structs import Ints, array
from bygones.games.pa_ka.board import SIZE
from bygones.games.pa_ka.notation import DIGITS, HAND, LONGEST_ROW, SPINNERS
from bygones.games.pa_ka.rules.grid import BANDS, PLACES, band_of, bit_of, place_of

if TYPE_CHECKING:  # so that a change to the options' words compiles nothing anew
    from bygones.games.pa_ka.options import Setup

MAX_LEGAL: Final = 2 * SIZE * (SIZE - 1)
COPIES: Final = 10
TILES: Final = COPIES * DIGITS
ROUND: Final = len(SPINNERS)
"""How many turns each seat has in a round."""
ALL_SPINNERS: Final = sum(1 << top for top in SPINNERS)
# Play goes on only while each round takes a tile from the pool (rules 13 and 14).
MOST_TURNS: Final = (TILES - MAX_PLAYERS * HAND) * MAX_PLAYERS * ROUND

STEPS: Final = ("deal", "choose", "spin", "lay", "draw")
DEALING, CHOOSING, SPINNING, LAYING, DRAWING = range(len(STEPS))
PENALTIES: Final = ("spinner", "spun", "tile")
TOP_OF_SPINNER, NUMBER_SPUN, HIGHEST_TILE = range(len(PENALTIES))


class Rules(CommonRules):
    shared_spinners: bool
    extend_any: bool
    cross_limit: bool
    exchange: bool
    open_hands: bool
    ends_with_lap: bool
    leftover_minus: bool
    penalty: int
    rounds: int
    target: int
    digits: Ints = array(MAX_PLAYERS, PLACES, dtype=np.uint8)
    """The digit at each place of each seat's layout."""
    cells_of: Ints = array(MAX_PLAYERS, DIGITS, BANDS)
    """Where each digit is on each seat's layout."""


class State(CommonState):
    step: int
    turns: int
    """How many are complete, counting every seat's."""
    idle_since: int
    """The value of `turns` after the last turn that laid a tile."""
    spinner: int
    spun: int
    """This and `spinner` stay until the next spinner is chosen."""
    pool: int
    pool_size: int
    hands: Ints = array(MAX_PLAYERS)
    hand_sizes: Ints = array(MAX_PLAYERS)
    used: Ints = array(MAX_PLAYERS)
    """For each cycle, a bit for the top number of each spinner that it has used."""
    covered: Ints = array(MAX_PLAYERS, BANDS)
    # The rest is for people to look at, and no rule reads it.
    last_band: Ints = array(MAX_PLAYERS)
    last_laid: Ints = array(MAX_PLAYERS)
    """The bits of `last_band` that got a tile in each seat's latest turn."""
    pointers: Ints = array(LONGEST_ROW + 1, dtype=np.int8)
    """By top number: what each spinner last gave."""
    pad: Ints = array(MOST_TURNS, dtype=np.int8)
    """What each turn scored."""


Position = core.Position["Setup", Rules, State]


def prepare(setup: Setup, rules: Rules) -> None:
    options = setup.options
    rules.shared_spinners = options["spinners"] == "shared"
    rules.extend_any = options["extend"] == "any"
    rules.cross_limit = options["cross_limit"] == "yes"
    rules.exchange = options["after_miss"] == "exchange"
    rules.open_hands = options["hands"] == "open"
    rules.ends_with_lap = options["ending"] == "lap"
    rules.leftover_minus = options["leftover"] == "minus"
    rules.penalty = PENALTIES.index(options["penalty"])
    rules.rounds, rules.target = options["rounds"], options["target"]
    for seat in range(setup.players):
        for cell, digit in enumerate(
            map(int, "".join(setup.plan.layout(options["layouts"][seat])))
        ):
            for place in place_of(cell), place_of(cell, down=True):
                rules.digits[seat, place] = digit
                rules.cells_of[seat, digit, band_of(place)] |= bit_of(place)


def copy(rules: Rules, source: State, target: State) -> None:
    """All but the blank part of the pad, which is most of a state's size."""
    target.to_move, target.turn, target.step = source.to_move, source.turn, source.step
    target.ending, target.winners, target.drawn = source.ending, source.winners, source.drawn
    target.turns, target.idle_since = source.turns, source.idle_since
    target.spinner, target.spun = source.spinner, source.spun
    target.pool, target.pool_size = source.pool, source.pool_size
    for seat in range(MAX_PLAYERS):
        target.scores[seat], target.used[seat] = source.scores[seat], source.used[seat]
        target.hands[seat], target.hand_sizes[seat] = source.hands[seat], source.hand_sizes[seat]
        target.last_band[seat] = source.last_band[seat]
        target.last_laid[seat] = source.last_laid[seat]
        for band in range(BANDS):
            target.covered[seat, band] = source.covered[seat, band]
    for top in range(LONGEST_ROW + 1):
        target.pointers[top] = source.pointers[top]
    # Rounded up, so that the loop nearly always has one length and is predicted.
    for turn in range(min((source.turns | 63) + 1, MOST_TURNS)):
        target.pad[turn] = source.pad[turn]
