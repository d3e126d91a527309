"""The readings of the newspaper between which a table may choose."""

from dataclasses import replace
from functools import lru_cache
from typing import Literal, TypedDict

from bygones.core import setup as core
from bygones.core.errors import OptionError
from bygones.core.options import Caution, Choice, Mark, Option, Preset
from bygones.games.my_wife_and_i.board import LANES, Plan
from bygones.games.my_wife_and_i.notation import FACES, LUCKY_MOVES


class Options(TypedDict):
    board: str
    crossing: Literal["diagonal", "sideways"]
    aisle_moves: Literal["exact", "creep"]
    setback: Literal["own", "couple"]
    setback_reach: Literal["anywhere", "road"]
    house_capture: Literal["unsafe", "always"]
    purchases: Literal["squares", "turns"]
    aisle_lanes: Literal["two", "one"]
    blocked: Literal["piece", "couple"]
    fourteen: Literal["either", "own"]


Setup = core.Setup[Options, Plan]

_RUNAWAY = Caution(
    "In Market Town, purchases give so many turns that one couple often runs away with the game. "
    "High Street suits them better.",
    {"board": ("market-town",), "players": (2,)},
)

OPTIONS = (
    Option(
        "board",
        "The town. We have not seen the printed board, so ours are reconstructions",
        rule=6,
        choices=(
            Choice("market-town", "Market Town: 40 rows of road and 8 shops", label="Market Town"),
            Choice(
                "village",
                "Village: 12 rows of road and 2 shops, for a short game",
                label="the Village",
            ),
            Choice(
                "high-street",
                "High Street: 40 rows of road and 4 shops, for purchases that give turns",
                label="High Street",
            ),
        ),
        title="Town",
        other="your own board",
    ),
    Option(
        "crossing",
        "How a piece crosses the road to get by another",
        rule=8,
        choices=(
            Choice(
                "diagonal",
                "diagonally, so only two pieces side by side block the road",
                label="diagonal crossing",
            ),
            Choice(
                "sideways",
                "sideways and then forward, so staggered pieces block it too",
                label="sideways crossing",
            ),
        ),
        title="Crossing the road",
    ),
    Option(
        "aisle_moves",
        "How a piece moves once it is in the Exit Aisle",
        rule=10,
        choices=(
            Choice(
                "exact",
                "only by the exact count into the Custom House",
                Mark.INFERRED,
                label="exact count from the aisle",
            ),
            Choice(
                "creep", "also along the aisle, by a smaller count", label="creeping in the aisle"
            ),
        ),
        title="Moves in the aisle",
    ),
    Option(
        "setback",
        "Who goes back to START on double 2, double 3 or a third lucky double",
        rule=16,
        choices=(
            Choice(
                "own",
                "the player's own piece: with two players, the husband",
                Mark.INFERRED,
                label="bad doubles send one back",
            ),
            Choice(
                "couple",
                "every piece that the player plays: with two players, both",
                label="bad doubles send both back",
            ),
        ),
        title="Bad doubles",
    ),
    Option(
        "setback_reach",
        "From where those doubles send a piece back",
        rule=16,
        choices=(
            Choice(
                "anywhere",
                "from anywhere, even the Custom House",
                label="bad doubles reach anywhere",
            ),
            Choice(
                "road",
                "only from the road: the Exit Aisle and the Custom House are spared",
                label="bad doubles reach only the road",
            ),
        ),
        title="Reach of bad doubles",
    ),
    Option(
        "house_capture",
        "Whom a piece sends back when it lands in the Custom House",
        rule=11,
        choices=(
            Choice(
                "unsafe",
                "an opponent alongside who is not on a safety",
                label="safeties hold in the house",
            ),
            Choice(
                "always",
                "any opponent alongside, on a safety or not",
                label="no safeties in the house",
            ),
        ),
        title="Safety in the house",
    ),
    Option(
        "purchases",
        "What the further moves of a purchase are",
        rule=12,
        choices=(
            Choice(
                "squares",
                "squares: the piece goes on at once by the spot's number",
                label="purchases give squares",
            ),
            Choice(
                "turns",
                "turns: the piece stays, and the player takes that many more turns",
                label="purchases give turns",
                cautions=(_RUNAWAY,),
            ),
        ),
        title="Purchases",
    ),
    Option(
        "aisle_lanes",
        "How wide the Exit Aisle is",
        rule=3,
        choices=(
            Choice("two", "two squares, like the road", label="a wide aisle"),
            Choice(
                "one",
                "one square, so no step ends by an opponent and nobody is sent back there",
                label="a narrow aisle",
            ),
        ),
        title="Width of the aisle",
    ),
    Option(
        "blocked",
        "With two players, who loses the move when one piece is blocked on the road",
        rule=19,
        choices=(
            Choice(
                "piece",
                "only that piece: its partner still moves",
                Mark.INFERRED,
                label="only the blocked piece waits",
            ),
            Choice(
                "couple",
                "the player: neither husband nor wife moves",
                label="a blocked couple waits",
            ),
        ),
        title="Blocked pieces",
    ),
    Option(
        "fourteen",
        "Who may take all 14 of a lucky double",
        rule=18,
        choices=(
            Choice("either", "either piece of the couple", label="either piece takes 14"),
            Choice(
                "own",
                "only the player's own piece: with two players, the husband",
                label="only your own piece takes 14",
            ),
        ),
        title="The lucky 14",
    ),
)


def presets(players: int) -> tuple[Preset, ...]:
    return (
        Preset("newspaper", "As in the newspaper", "The rules of 1918, with our own town."),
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
        Preset(
            "turns",
            "Shopping for turns",
            "A purchase gives further turns in place of squares, in a town with few shops.",
            {"purchases": "turns", "board": "high-street"},
        ),
    )


def check(setup: Setup) -> None:
    """Refuse a board on which a game could not be won, at the start or later.

    On the road the leading piece can always step 1, and a blocked one need only wait for it. So
    the one trap is an aisle row too far from the house for any step to leave (rule 10).
    """
    plan: Plan = setup.plan
    options = setup.options
    wife_is_limited = options["fourteen"] == "own" and setup.players == 2
    longest = 2 * FACES if wife_is_limited else LUCKY_MOVES  # that she can make by herself
    if options["aisle_moves"] == "creep" or plan.aisle <= longest:
        return
    trap = (
        "a piece must leave the aisle for the Custom House in one step, "
        f"of {longest} at most{' for a wife alone' if wife_is_limited else ''} (rule 10)"
    )
    cure = (
        f"Shorten the aisle from {plan.aisle} rows to {longest}, "
        "or let pieces creep along it, as in the gentle reading"
    )
    counts = (*range(1, FACES + 1), *([] if wife_is_limited else [LUCKY_MOVES]))
    bought = plan if options["purchases"] == "squares" else replace(plan, purchases=())
    stops = set().union(*(_stops(bought, lane, counts) for lane in LANES))
    if not any(plan.house - longest <= row <= plan.last_row for row in stops):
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


@lru_cache(maxsize=64)
def _stops(plan: Plan, lane: int, counts: tuple[int, ...]) -> frozenset[int]:
    """The rows on which a piece alone in this lane can end a step from START or the road."""
    stops = {0}
    for start in range(plan.road + 1):
        if start not in stops:
            continue
        for count in counts:
            row = start + count
            while (spot := plan.purchase(row, lane)) and row + spot.gain <= plan.last_row:
                row += spot.gain
            stops.add(row)
    return frozenset(stops)
