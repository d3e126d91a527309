"""The features of one seat's position. `evaluation` puts a weight on each."""

from typing import Final

import numpy as np

from bygones.core.compiling import kernel
from bygones.core.jit.machine import count_bits, lowest_bit
from bygones.games.triple_junction import geometry
from bygones.games.triple_junction.rules.bitboards import (
    ALL_POINTS,
    MEMBERS,
    PAGE,
    PAGES,
    WHOLE_PAGE,
    mask_of,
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

STAGES = ("opening", "last placements", "sliding", "sliding against a flier", "flying")

FEATURES = (
    "being in this stage",
    "men, on the board and in hand",
    "only three men",
    "only four men",
    "slides",
    "slides short of four",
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
    "that score squared, over 32",
    "value of the open pairs, in 32nds of the target",
    "men, times the nearness of the end under finish=first-out",
)

_MIDDLE_SQUARE: Final = mask_of(geometry.SQUARES[1])
_CORNERS: Final = mask_of(geometry.RING_ORDER[::2])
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
def stage(rules: Rules, state: State, seat: int) -> int:
    """An index into `STAGES`."""
    if state.hands[seat]:
        return int(2 * state.hands[seat] < rules.men)
    if flies(rules, state, seat):
        return 4
    fliers = 0
    for rival in range(rules.players):
        fliers += is_in(state, rival) and flies(rules, state, rival)
    return 3 if fliers else 2


@kernel
def features(rules: Rules, state: State, seat: int) -> tuple[int, ...]:
    """How much `seat` has of each of `FEATURES`."""
    # With two players, the compiler sees that one's `others` are the other's `men`.
    men, others = state.men[seat], 0
    for other in range(rules.players):
        others |= state.men[other] if other != seat else 0
    empty, rivals = ALL_POINTS ^ (men | others), others & ~obstacles(rules, state)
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
    total, slides = men_left(state, seat), count_bits(open_roads(rules, men, empty))
    score = 0
    if rules.target:
        score, promise = (
            32 * state.scores[seat] // rules.target,
            min(32 * promise // rules.target, 64),
        )
    return (
        1,
        total,
        int(total == 3),
        int(total == 4),
        slides,
        max(4 - slides, 0),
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
        score * score >> 5,
        promise,
        total * nearness_of_first_out(rules, state),
    )


@kernel
def obstacles(rules: Rules, state: State) -> int:
    """The men of seats that are out, which hold their points but never move to another."""
    men = 0
    for seat in range(rules.players if rules.beaten_stay else 0):
        men |= 0 if is_in(state, seat) else state.men[seat]
    return men


@kernel
def nearness_of_first_out(rules: Rules, state: State) -> int:
    """From 0, while every seat can lose three men and play on, to 3, when one can lose none."""
    nearness = 0
    for seat in range(rules.players if rules.fewest_in > 2 else 0):
        nearness = max(nearness, FEWEST_MEN + 3 - men_left(state, seat))
    return nearness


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
