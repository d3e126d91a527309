"""What `network` is told of one seat's position: switches, and features that are counted."""

from itertools import product
from typing import Final

import numpy as np

from bygones.core.compiling import kernel
from bygones.core.jit.bits import first_bits
from bygones.core.jit.machine import count_bits, lowest_bit
from bygones.games.triple_junction import geometry
from bygones.games.triple_junction.notation import POINT_COUNT
from bygones.games.triple_junction.rules.bitboards import (
    ALL_POINTS,
    MEMBERS,
    PAGE,
    PAGES,
    WHOLE_PAGE,
    mask_of,
    one_step_back,
    slot_table,
    slots,
)
from bygones.games.triple_junction.rules.moves import (
    empty_points,
    flies,
    is_in,
    makes_lines,
    men_left,
    open_roads,
    unused_lines,
)
from bygones.games.triple_junction.rules.state import FEWEST_MEN, Rules, State

PHASES = ("placing", "sliding", "flying")

FEATURES = (
    "men, on the board and in hand",
    "slides",
    "slides short of four",
    "men that can slide",
    "empty points next to its men and to no rival's",
    "empty points next to those, and to no rival's men",
    "men on the middle square",
    "men on corners",
    "unused lines",
    "unused lines with one man and room for two",
    "pairs that a rival has blocked",
    "open pairs",
    "two open pairs or more",
    "a slide that would complete a line",
    "two such slides or more",
    "such a slide that no rival's slide can block",
    "men in lines",
    "men that can leave a paying line with no rival next to the gap",
    "score, in 32nds of the target",
    "value of the open pairs, in 32nds of the target",
)

_MEN_AT: Final = POINT_COUNT
_HAND_AT: Final = _MEN_AT + max(geometry.MEN.values()) - FEWEST_MEN
_FLIES_AT: Final = _HAND_AT + max(geometry.MEN.values())
SWITCHES: Final = _FLIES_AT + 1

_SQUARES, _STEPS = np.divmod(np.arange(POINT_COUNT), 8)
SYMMETRIES = np.array(
    [
        8 * abs(outer - _SQUARES) + (way * _STEPS + 2 * turn) % 8
        for outer, way, turn in product((0, 2), (1, -1), range(4))
    ]
)
"""Where each point goes as the board is turned, reflected, or turned inside out."""

_MIDDLE_SQUARE: Final = mask_of(geometry.SQUARES[1])
_CORNERS: Final = mask_of(geometry.RING_ORDER[::2])
_TOP_LEFT: Final = mask_of(geometry.RING_ORDER[::8])
_MIDPOINTS: Final = ALL_POINTS ^ _CORNERS
_EVERY_ROAD: Final = (1 << len(geometry.ROADS)) - 1
_EVERY_SLOT: Final = 1 | 1 << PAGE | 1 << 2 * PAGE
_ALL_SLOTS: Final = WHOLE_PAGE * _EVERY_SLOT
_STRAIGHT_ROADS = geometry.roads({"diagonals": "none"})
_FEEDERS: Final = np.concatenate(
    [
        slot_table(lambda line, end: set(geometry.neighbours(end)) - set(line)),
        slot_table(lambda line, end: set(geometry.neighbours(end, _STRAIGHT_ROADS)) - set(line)),
    ]
)
"""The pages with diagonal roads, and then the same without."""


@kernel
def phase(rules: Rules, state: State) -> int:
    """An index into `PHASES`. One seat that flies is enough."""
    if state.hands[state.turn]:
        return 0
    fliers = 0
    for seat in range(rules.players):
        fliers |= is_in(state, seat) & flies(rules, state, seat)
    return 1 + fliers


@kernel
def switches(rules: Rules, state: State, seat: int) -> int:
    """A bit for each point held, each man beyond three, each man in hand, and for flying."""
    spare = first_bits(men_left(state, seat) - FEWEST_MEN) << _MEN_AT
    in_hand = first_bits(state.hands[seat]) << _HAND_AT
    return state.men[seat] | spare | in_hand | int(flies(rules, state, seat)) << _FLIES_AT


@kernel
def features(rules: Rules, state: State, seat: int) -> tuple[int, ...]:
    """How much `seat` has of each of `FEATURES`."""
    men, empty = state.men[seat], empty_points(state)
    others = ALL_POINTS ^ (men | empty)
    rivals = others & ~obstacles(rules, state)
    unused = singles = blocked = gaps = fed = sure = sheltered = swinging = promise = 0
    for page in range(rules.pages):
        fresh = unused_lines(rules, state, seat, page)
        own = slots(MEMBERS, men, page)
        free = _ALL_SLOTS ^ (own | slots(MEMBERS, others, page))
        pairs = thirds(own, fresh)
        reached, guarded = pairs & free & feeds(rules, men, page), feeds(rules, rivals, page)
        unused += count_bits(fresh)
        singles += count_bits(thirds(free, fresh) & own)
        blocked += count_bits(pairs & ~own & ~free)
        gaps += count_bits(pairs & free)
        fed += count_bits(reached)
        sure |= reached & ~guarded
        sheltered += count_bits(thirds(own, rules.lines[page]) & own)
        swinging += count_bits(pairs & own & ~guarded)
        if rules.target:
            promise += value_of_slots(rules, pairs & free, page)
    slides, uncontested = count_bits(open_roads(rules, men, empty)), empty & ~beside(rules, rivals)
    room = uncontested & beside(rules, men)
    score = 0
    if rules.target:
        score, promise = (
            32 * state.scores[seat] // rules.target,
            min(32 * promise // rules.target, 64),
        )
    return (
        men_left(state, seat),
        slides,
        max(4 - slides, 0),
        count_bits(men & beside(rules, empty)),
        count_bits(room),
        count_bits(uncontested & beside(rules, room) & ~room),
        count_bits(men & _MIDDLE_SQUARE),
        count_bits(men & _CORNERS),
        unused,
        singles,
        blocked,
        gaps,
        int(gaps > 1),
        int(fed > 0),
        int(fed > 1),
        int(sure != 0),
        sheltered,
        swinging,
        score,
        promise,
    )


@kernel
def obstacles(rules: Rules, state: State) -> int:
    """The men of seats that are out, which hold their points but never move to another."""
    men = 0
    for seat in range(rules.players if rules.beaten_stay else 0):
        men |= 0 if is_in(state, seat) else state.men[seat]
    return men


@kernel
def beside(rules: Rules, points: int) -> int:
    """The points that a road joins to one of these."""
    across = points if rules.roads == _EVERY_ROAD else points & _MIDPOINTS
    clockwise = points << 1 & ~_TOP_LEFT | points >> 7 & _TOP_LEFT
    return (one_step_back(points) | clockwise | across >> 8 | across << 8) & ALL_POINTS


@kernel
def gaps(rules: Rules, state: State, seat: int, page: int) -> int:
    """The empty slots at which a third man of `seat` would make a fresh line."""
    pairs = thirds(slots(MEMBERS, state.men[seat], page), unused_lines(rules, state, seat, page))
    return pairs & slots(MEMBERS, empty_points(state), page)


@kernel
def within_reach(rules: Rules, state: State, seat: int, page: int) -> int:
    """The gaps that `seat` could fill with one move."""
    if not makes_lines(rules, state, seat):
        return 0
    anywhere = state.hands[seat] > 0 or flies(rules, state, seat)
    return gaps(rules, state, seat, page) & (
        -1 if anywhere else feeds(rules, state.men[seat], page)
    )


@kernel
def thirds(taken: int, lines: int) -> int:
    """The slots of `lines` whose two fellow slots are both `taken`."""
    fellow = rotated(taken)
    return fellow & rotated(fellow) & (lines * _EVERY_SLOT)


@kernel
def rotated(taken: int) -> int:
    """Each line's middle slot moved to its first, its last to its middle, its first to its last."""
    return (taken >> PAGE) | ((taken & WHOLE_PAGE) << 2 * PAGE)


@kernel
def feeds(rules: Rules, men: int, page: int) -> int:
    """The slots to which one of `men` is adjacent, from outside the slot's line."""
    return slots(_FEEDERS, men, page if rules.roads == _EVERY_ROAD else PAGES + page)


@kernel
def value_of_slots(rules: Rules, chosen: int, page: int) -> int:
    value = 0
    while chosen:
        value += rules.values[PAGE * page + lowest_bit(chosen) % PAGE]
        chosen &= chosen - 1
    return value
