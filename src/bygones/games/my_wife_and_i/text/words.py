"""The players' words for pieces and shops, and why a step cannot be made.

A piece is always the subject of its clause, so that no language needs a second case for it.
"""

from bygones.core.events import Refusal
from bygones.core.seats import COLOUR_NAMES
from bygones.core.sentences import Who, say, template, who
from bygones.games.my_wife_and_i.board import COLOURS, Plan, Purchase, spot_id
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

ROLES = say("husband"), say("wife")
START, OUT = say("START"), say("OUT")
TOGETHER = say("neither partner may move alone while the other is at START or on the road")

OUR_SHOPS = (
    template("Grocer"),
    template("Butcher"),
    template("Baker"),
    template("Dry Goods"),
    template("Milliner"),
    template("Cobbler"),
    template("Jeweller"),
    template("Druggist"),
    template("Post Office"),
)
"""Those of the shipped boards, for the catalogues."""


def role(piece: int) -> str:
    return ROLES[who_is(piece)]


def initial(role: str) -> str:
    """The letter on a counter."""
    return say("{role:husband=H|other=W}", role=role)


def piece_of(setup: Setup, piece: int) -> Who | str:
    """A piece as the subject of a sentence. Among four, it goes by its player's name."""
    if setup.players == PIECES:
        return who(setup, piece)
    owner = who(setup, side_of(piece))
    return say("{owner:'s} wife" if who_is(piece) else "{owner:'s} husband", owner=owner)


def goes_back(piece: Who | str) -> str:
    return say("{Piece} {piece:goes|go} back to START.", piece=piece)


def couple_of(setup: Setup, side: int) -> Who:
    return who(setup, *range(side, setup.players, 2), name=COLOUR_NAMES[COLOURS[side]])


def spot(square: int) -> str:
    return spot_id(int(row_at(square)), int(lane_at(square)))


def shop_name(setup: Setup, purchase: Purchase) -> str:
    """Ours can be told in any language. A user's stays as it was written."""
    return purchase.shop if setup.custom_board else say(purchase.shop)


def obstacle(position: Position, placement: int, piece: int, count: int) -> Refusal | None:
    """Why `piece` cannot step `count` in `placement`; None if it can."""
    setup, rules, _ = position
    if destination(rules, placement, piece, count) != IMPOSSIBLE:
        return None
    plan: Plan = setup.plan
    start = int(square_of(placement, piece))
    row = int(row_at(start))
    if row >= plan.house:
        return Refusal(10, say("a piece in the Custom House waits there until the couple clears"))
    if not count_fits(rules, row, count):
        if row <= plan.road:
            return Refusal(10, say("{count} would go past the Custom House", count=count))
        exact = [plan.house - row, plan.last_row - row]
        why = say("it takes exactly {counts:or} to enter the Custom House", counts=exact)
        return Refusal(10, why)
    for rows in range(1, count + 1):
        if travel(rules, placement, start, rows) == IMPOSSIBLE:
            square = ahead(start, rows)
            why = say(
                "two pieces side by side block the road at row {row}"
                if taken(placement, square) and taken(placement, alongside(square))
                else "there is no room to cross and get by the piece on row {row}",
                row=row + rows,
            )
            return Refusal(8, why)
    if rules.single_aisle and row + count < plan.house:
        return Refusal(9, say("an opponent holds the square of the aisle where the step would end"))
    return Refusal(9, say("opponents hold both squares of the row where the step would end"))
