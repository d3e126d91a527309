"""The players' words for pieces and places, and why a step cannot be made."""

from bygones.core.events import Refusal
from bygones.games.my_wife_and_i.board import COLOURS, Plan, spot_id
from bygones.games.my_wife_and_i.rules.state import Position
from bygones.games.my_wife_and_i.rules.steps import IMPOSSIBLE, count_fits, destination, travel
from bygones.games.my_wife_and_i.rules.track import side_of, square_of, taken

ROLES = ("husband", "wife")


def couple_name(side: int) -> str:
    return COLOURS[side].title()


def role(piece: int) -> str:
    return ROLES[piece >> 1]


def piece_name(piece: int) -> str:
    return f"{couple_name(side_of(piece))}'s {role(piece)}"


def spot(square: int) -> str:
    return spot_id(*divmod(int(square), 2))


def place(plan: Plan, square: int) -> str:
    row, lane = divmod(int(square), 2)
    if row >= plan.house:
        return f'a "{plan.corner(row)}" corner of the Custom House'
    if row > plan.road:
        return f"row {row - plan.road} of the Exit Aisle"
    if purchase := plan.purchase(row, lane):
        has_article = purchase.shop.lower().startswith("the ")
        return purchase.shop if has_article else f"the {purchase.shop}"
    return f"row {row}" if row else "START"


def obstacle(position: Position, placement: int, piece: int, count: int) -> Refusal | None:
    """Why `piece` cannot step `count` in `placement`, as a clause; None if it can."""
    setup, rules, _ = position
    if destination(rules, placement, piece, count) != IMPOSSIBLE:
        return None
    plan: Plan = setup.plan
    start = int(square_of(placement, piece))
    row = start >> 1
    if row >= plan.house:
        return Refusal(10, "a piece in the Custom House waits there until the couple clears")
    if not count_fits(rules, row, count):
        if row <= plan.road:
            return Refusal(10, f"{count} would go past the Custom House")
        needed = plan.house - row
        return Refusal(10, f"it takes exactly {needed} or {needed + 1} to enter the Custom House")
    for rows in range(1, count + 1):
        if travel(rules, placement, start, rows) == IMPOSSIBLE:
            ahead = start + 2 * rows
            if taken(placement, ahead) and taken(placement, ahead ^ 1):
                return Refusal(8, f"two pieces side by side block the road at row {row + rows}")
            return Refusal(8, f"there is no room to cross and get by the piece on row {row + rows}")
    return Refusal(9, "opponents hold both squares of the row where the step would end")
