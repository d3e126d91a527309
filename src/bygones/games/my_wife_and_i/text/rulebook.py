"""What `rulebook.toml` needs to know about a table."""

from bygones.core.sentences import listing
from bygones.games.my_wife_and_i.board import Plan, Purchase
from bygones.games.my_wife_and_i.options import Setup

_LANES = ("left", "right")
_PURCHASES = {"squares": "go on by its number", "turns": "get that many more turns"}


def facts(setup: Setup) -> dict[str, object]:
    plan: Plan = setup.plan
    shops = [_shop(purchase) for purchase in plan.purchases]
    options = setup.options
    return {
        "road": _rows(plan.road),
        "aisle": _rows(plan.aisle),
        "safeties": "checkered" if plan.safeties is None else "listed",
        "purchase": _PURCHASES[options["purchases"]],
        "partner": "The wife" if setup.players == 2 else "Your partner",
        "shops": f"Its purchase spots: {listing(shops)}." if shops else "It has no purchase spots.",
    }


def _rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count} rows"


def _shop(purchase: Purchase) -> str:
    lane = "" if purchase.lane is None else f" on the {_LANES[purchase.lane]}"
    return f"{purchase.shop} (row {purchase.row}{lane}, worth {purchase.gain})"
