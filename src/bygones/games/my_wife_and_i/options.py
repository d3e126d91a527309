"""The readings of the newspaper between which a table may choose."""

from typing import Literal, TypedDict

from bygones.core import setup as core
from bygones.core.errors import OptionError
from bygones.core.options import Choice, Mark, Option, Preset
from bygones.games.my_wife_and_i.board import LANES, Plan
from bygones.games.my_wife_and_i.notation import FACES, LUCKY_MOVES


class Options(TypedDict):
    board: str
    crossing: Literal["diagonal", "sideways"]
    aisle_moves: Literal["exact", "creep"]
    setback: Literal["own", "couple"]
    setback_reach: Literal["anywhere", "road"]
    house_capture: Literal["unsafe", "always"]


Setup = core.Setup[Options, Plan]

OPTIONS = (
    Option(
        "board",
        "The town. The printed board is lost, so each of these is a reconstruction",
        rule=6,
        choices=(
            Choice("market-town", "Market Town: 40 rows of road and 8 shops"),
            Choice("village", "Village: 12 rows of road and 2 shops, for a short game"),
        ),
    ),
    Option(
        "crossing",
        "How a piece crosses the road to get by another",
        rule=8,
        choices=(
            Choice("diagonal", "diagonally, so only two pieces side by side block the road"),
            Choice("sideways", "sideways and then forward, so staggered pieces block it too"),
        ),
    ),
    Option(
        "aisle_moves",
        "How a piece moves once it is in the Exit Aisle",
        rule=10,
        choices=(
            Choice("exact", "only by the exact count into the Custom House", Mark.STATED),
            Choice("creep", "also along the aisle, by a smaller count"),
        ),
    ),
    Option(
        "setback",
        "Who goes back to START on double 2, double 3 or a third lucky double",
        rule=16,
        choices=(
            Choice("own", "the player's own piece: with two players, the husband", Mark.STATED),
            Choice("couple", "every piece that the player plays: with two players, both"),
        ),
    ),
    Option(
        "setback_reach",
        "From where those doubles send a piece back",
        rule=16,
        choices=(
            Choice("anywhere", "from anywhere, even the Custom House"),
            Choice("road", "only from the road: the Exit Aisle and the Custom House are spared"),
        ),
    ),
    Option(
        "house_capture",
        "Whom a piece sends back when it lands in the Custom House",
        rule=11,
        choices=(
            Choice("unsafe", "an opponent alongside who is not on a safety", Mark.STATED),
            Choice("always", "any opponent alongside, on a safety or not"),
        ),
    ),
)


def presets(players: int) -> tuple[Preset, ...]:
    return (
        Preset("newspaper", "As in the newspaper", "The rules of 1918, played in Market Town."),
        Preset(
            "short", "A short game", "The same rules, round a small village.", {"board": "village"}
        ),
        Preset(
            "gentle",
            "The gentle reading",
            "Pieces may creep along the Exit Aisle, and bad doubles spare those past the road.",
            {"aisle_moves": "creep", "setback_reach": "road"},
        ),
        Preset(
            "harsh",
            "The harsh reading",
            "Staggered pieces block the road, and nobody is safe in the Custom House."
            + (" Bad doubles send both husband and wife back." if players == 2 else ""),
            {"crossing": "sideways", "house_capture": "always"}
            | ({"setback": "couple"} if players == 2 else {}),
        ),
    )


def check(setup: Setup) -> None:
    """Refuse a board on which a game could not be won, at the start or later.

    On the road the leading piece can always step 1, and a blocked one need only wait for it. So
    the one trap is an aisle row too far from the house for any step to leave (rule 10).
    """
    plan: Plan = setup.plan
    options = setup.options
    if options["aisle_moves"] == "creep" or plan.aisle <= LUCKY_MOVES:
        return
    trap = (
        "a piece must leave the aisle for the Custom House in one step, "
        f"of {LUCKY_MOVES} at most (rule 10)"
    )
    cure = f"Shorten the aisle from {plan.aisle} rows to {LUCKY_MOVES}, or play aisle_moves=creep"
    stops = set().union(*(_stops(plan, lane) for lane in LANES))
    if not any(plan.house - LUCKY_MOVES <= row <= plan.last_row for row in stops):
        raise OptionError(
            f"nobody could ever win on this board: {trap}, and none can get that near. {cure}"
        )
    setbacks_free_all = options["setback_reach"] == "anywhere" and (
        setup.players == 4 or options["setback"] == "couple"
    )
    if not setbacks_free_all:
        raise OptionError(
            f"a game on this board could leave nobody able to win: {trap}, so pieces of both "
            f"couples could be stranded in its first rows for ever. {cure}"
        )


def _stops(plan: Plan, lane: int) -> set[int]:
    """The rows on which a piece alone in this lane can end a step from START or the road."""
    stops = {0}
    for start in range(plan.road + 1):
        if start not in stops:
            continue
        for count in (*range(1, FACES + 1), LUCKY_MOVES):
            row = start + count
            while (spot := plan.purchase(row, lane)) and row + spot.gain <= plan.last_row:
                row += spot.gain
            stops.add(row)
    return stops
