"""What `rulebook.toml` needs to know about a table."""

from bygones.core.sentences import say
from bygones.games.my_wife_and_i.board import Plan, Purchase
from bygones.games.my_wife_and_i.options import Setup
from bygones.games.my_wife_and_i.text.words import shop_name


def facts(setup: Setup) -> dict[str, object]:
    plan: Plan = setup.plan
    shops = [_shop(setup, purchase) for purchase in plan.purchases]
    listed = say("Its purchase spots: {shops}.", shops=shops)
    return {
        "road": plan.road,
        "aisle": plan.aisle,
        "safeties": "checkered" if plan.safeties is None else "listed",
        "shops": listed if shops else say("It has no purchase spots."),
    }


def _shop(setup: Setup, purchase: Purchase) -> str:
    facts = {"shop": shop_name(setup, purchase), "row": purchase.row, "gain": purchase.gain}
    if purchase.lane is None:
        return say("{shop} (row {row}, worth {gain})", **facts)
    return say(
        "{shop} (row {row} on the {lane:0=left|other=right}, worth {gain})",
        lane=purchase.lane,
        **facts,
    )
