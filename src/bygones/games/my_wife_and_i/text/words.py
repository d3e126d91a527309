"""The players' words for pieces and places, and why a step cannot be made."""

import re
from collections.abc import Iterable

from bygones.core.events import Refusal
from bygones.core.sentences import Who, say, who
from bygones.games.my_wife_and_i.board import COLOURS, Plan, spot_id
from bygones.games.my_wife_and_i.options import Setup
from bygones.games.my_wife_and_i.rules.state import Position
from bygones.games.my_wife_and_i.rules.steps import IMPOSSIBLE, count_fits, destination, travel
from bygones.games.my_wife_and_i.rules.track import (
    PIECES,
    ahead,
    alongside,
    lane_at,
    row_at,
    side_of,
    square_of,
    taken,
    who_is,
)

ROLES = ("husband", "wife")
TOGETHER = "neither partner may move alone while the other is at START or on the road"

_TRADE = re.compile(
    r"((general|post|fish|book|toy|sweet|drug|shoe|hat|tea) )?"
    r"(apothecary|baker|bakery|bank|barber|blacksmith|bookseller|butcher|cobbler|confectioner|dairy"
    r"|draper|druggist|florist|grocer|grocery|haberdasher|hatter|jewell?er|market|milliner"
    r"|office|saddler|shop|stationer|store|tailor|tobacconist)",
    re.I,
)
"""Shops that take "the". Any other name may be a person's, and so is left as it was written."""


def role(piece: int) -> str:
    return ROLES[who_is(piece)]


def piece_of(setup: Setup, piece: int) -> Who | str:
    """A piece as an argument of a sentence. Among four, it goes by its player's name."""
    if setup.players == PIECES:
        return who(setup, piece)
    return say("{owner:'s} {role}", owner=who(setup, side_of(piece)), role=role(piece))


def couple_of(setup: Setup, side: int) -> Who:
    return who(setup, *range(side, setup.players, 2), name=COLOURS[side].title())


def spin_name(outer: int, inner: int) -> str:
    template = "double {outer}" if outer == inner else "{outer} and {inner}"
    return say(template, outer=outer, inner=inner)


def either(counts: Iterable[int]) -> str:
    """3; 3 or 4; 1, 2 or 3."""
    *others, last = map(str, dict.fromkeys(counts))
    return say("{others} or {last}", others=", ".join(others), last=last) if others else last


def spot(square: int) -> str:
    return spot_id(int(row_at(square)), int(lane_at(square)))


def place(plan: Plan, square: int) -> str:
    row, lane = int(row_at(square)), int(lane_at(square))
    if row >= plan.house:
        return say('a "{number}" corner of the Custom House', number=plan.corner(row))
    if row > plan.road:
        return say("row {row}, in the Exit Aisle", row=row)
    if purchase := plan.purchase(row, lane):
        shop = purchase.shop
        return say("the {shop}", shop=shop) if _TRADE.fullmatch(shop) else shop
    return say("row {row}", row=row) if row else "START"


def short_place(plan: Plan, square: int) -> str:
    row = row_at(square)
    if row > plan.road:
        return "the Custom House" if row >= plan.house else "the Exit Aisle"
    return place(plan, square)


def obstacle(position: Position, placement: int, piece: int, count: int) -> Refusal | None:
    """Why `piece` cannot step `count` in `placement`, as a clause; None if it can."""
    setup, rules, _ = position
    if destination(rules, placement, piece, count) != IMPOSSIBLE:
        return None
    plan: Plan = setup.plan
    start = int(square_of(placement, piece))
    row = row_at(start)
    if row >= plan.house:
        return Refusal(10, "a piece in the Custom House waits there until the couple clears")
    if not count_fits(rules, row, count):
        if row <= plan.road:
            return Refusal(10, say("{count} would go past the Custom House", count=count))
        needs = "it takes exactly {near} or {far} to enter the Custom House"
        return Refusal(10, say(needs, near=plan.house - row, far=plan.last_row - row))
    for rows in range(1, count + 1):
        if travel(rules, placement, start, rows) == IMPOSSIBLE:
            square = ahead(start, rows)
            why = "there is no room to cross and get by the piece on row {row}"
            if taken(placement, square) and taken(placement, alongside(square)):
                why = "two pieces side by side block the road at row {row}"
            return Refusal(8, say(why, row=row + rows))
    if rules.single_aisle and row + count < plan.house:
        return Refusal(9, "an opponent holds the square of the aisle where the step would end")
    return Refusal(9, "opponents hold both squares of the row where the step would end")
