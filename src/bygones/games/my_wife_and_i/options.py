"""The readings of the newspaper between which a table may choose."""

from dataclasses import replace
from functools import lru_cache
from typing import Literal, TypedDict

from bygones.core import setup as core
from bygones.core.errors import OptionError
from bygones.core.options import Caution, Choice, Mark, Option, Preset
from bygones.core.sentences import paragraph, say, template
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

_LONG_WAITS = Caution(
    say(
        "In Market Town, purchases give so many turns that the other couple waits a long time. "
        "High Street suits them better."
    ),
    {"board": ("market-town",), "players": (2,)},
)

OPTIONS = (
    Option(
        "board",
        say("The town. We have not seen the printed board, so ours are reconstructions"),
        rule=6,
        choices=(
            Choice(
                "market-town",
                say("Market Town: 40 rows of road and 8 shops"),
                label=say("Market Town"),
            ),
            Choice(
                "village",
                say("Village: 12 rows of road and 2 shops, for a short game"),
                label=say("Village"),
            ),
            Choice(
                "high-street",
                say("High Street: 40 rows of road and 4 shops, for purchases that give turns"),
                label=say("High Street"),
            ),
        ),
        title=say("Town"),
        other=template("your own board"),
    ),
    Option(
        "crossing",
        say("How a piece crosses the road to get by another"),
        rule=8,
        choices=(
            Choice(
                "diagonal",
                say("it crosses diagonally, so only two pieces side by side block the road"),
                label=say("diagonal crossing"),
            ),
            Choice(
                "sideways",
                say("it steps sideways and then forward, so staggered pieces block the road too"),
                label=say("sideways crossing"),
            ),
        ),
        title=say("Crossing the road"),
    ),
    Option(
        "aisle_moves",
        say("How a piece moves once it is in the Exit Aisle"),
        rule=10,
        choices=(
            Choice(
                "exact",
                say("it needs the exact count into the Custom House"),
                Mark.INFERRED,
                label=say("exact count from the aisle"),
            ),
            Choice(
                "creep",
                say("it may also creep along the aisle, by a smaller count"),
                label=say("creeping in the aisle"),
            ),
        ),
        title=say("Moves in the aisle"),
    ),
    Option(
        "setback",
        say("Who goes back to START on double 2, double 3 or a third lucky double"),
        rule=16,
        choices=(
            Choice(
                "own",
                say("your own piece goes back: with two players, the husband"),
                Mark.INFERRED,
                label=say("bad doubles send one back"),
            ),
            Choice(
                "couple",
                say("with two players, husband and wife both go back"),
                label=say("bad doubles send both back"),
            ),
        ),
        title=say("Bad doubles"),
    ),
    Option(
        "setback_reach",
        say("From where those doubles send a piece back"),
        rule=16,
        choices=(
            Choice(
                "anywhere",
                say("they send it back from anywhere, even the Custom House"),
                label=say("bad doubles reach anywhere"),
            ),
            Choice(
                "road",
                say("they spare a piece in the Exit Aisle or the Custom House"),
                label=say("bad doubles reach only the road"),
            ),
        ),
        title=say("Reach of bad doubles"),
    ),
    Option(
        "house_capture",
        say("Whom a piece sends back when it lands in the Custom House"),
        rule=11,
        choices=(
            Choice(
                "unsafe",
                say("an opponent alongside goes back, unless on a safety"),
                label=say("safeties hold in the house"),
            ),
            Choice(
                "always",
                say("an opponent alongside goes back, even from a safety"),
                label=say("no safeties in the house"),
            ),
        ),
        title=say("Safety in the house"),
    ),
    Option(
        "purchases",
        say("What the further moves of a purchase are"),
        rule=12,
        choices=(
            Choice(
                "squares",
                say("they are squares, and the piece goes on at once"),
                label=say("purchases give squares"),
            ),
            Choice(
                "turns",
                say("they are whole turns, and the piece stays at the shop"),
                label=say("purchases give turns"),
                cautions=(_LONG_WAITS,),
            ),
        ),
        title=say("Purchases"),
    ),
    Option(
        "aisle_lanes",
        say("How wide the Exit Aisle is"),
        rule=3,
        choices=(
            Choice("two", say("it is two squares wide, like the road"), label=say("a wide aisle")),
            Choice(
                "one",
                say("it is one square wide, so nobody is sent back there"),
                label=say("a narrow aisle"),
            ),
        ),
        title=say("Width of the aisle"),
    ),
    Option(
        "blocked",
        say("With two players, who loses the move when one piece is blocked on the road"),
        rule=19,
        choices=(
            Choice(
                "piece",
                say("only that piece waits, and its partner still moves"),
                Mark.INFERRED,
                label=say("only the blocked piece waits"),
            ),
            Choice(
                "couple",
                say("neither husband nor wife moves"),
                label=say("a blocked couple waits"),
            ),
        ),
        title=say("Blocked pieces"),
    ),
    Option(
        "fourteen",
        say("Who may take all 14 of a lucky double"),
        rule=18,
        choices=(
            Choice(
                "either",
                say("either piece of the couple may take all 14"),
                label=say("either piece takes 14"),
            ),
            Choice(
                "own",
                say("only your own piece may take all 14: with two players, the husband"),
                label=say("only your own piece takes 14"),
            ),
        ),
        title=say("The lucky 14"),
    ),
)


def presets(players: int) -> tuple[Preset, ...]:
    both_go_back = {"setback": "couple"} if players == 2 else {}
    return (
        Preset(
            "newspaper",
            say("As in the newspaper"),
            say("Race round a big town by the rules of 1918."),
        ),
        Preset(
            "short", say("A short game"), say("Race round a small village."), {"board": "village"}
        ),
        Preset(
            "gentle",
            say("A gentle game"),
            say("The last steps are easier, and bad spins spare you there."),
            {"aisle_moves": "creep", "setback_reach": "road"},
        ),
        Preset(
            "harsh",
            say("A tough game"),
            say("You are blocked and sent back more often."),
            {"crossing": "sideways", "house_capture": "always", **both_go_back},
        ),
        Preset(
            "turns",
            say("Shopping for turns"),
            say("Every shop gives you extra turns."),
            {"purchases": "turns", "board": "high-street"},
            offered=False,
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
    trap = say(
        "A piece must leave the aisle for the Custom House in one step, of {longest} at most for a "
        "wife alone (rule 10)."
        if wife_is_limited
        else "A piece must leave the aisle for the Custom House in one step, of {longest} at most "
        "(rule 10).",
        longest=longest,
    )
    cure = say(
        "Shorten the aisle from {rows} rows to {longest}, or let pieces creep along it, as in the "
        "gentle game",
        rows=plan.aisle,
        longest=longest,
    )
    counts = (*range(1, FACES + 1), *([] if wife_is_limited else [LUCKY_MOVES]))
    bought = plan if options["purchases"] == "squares" else replace(plan, purchases=())
    stops = set().union(*(_stops(bought, lane, counts) for lane in LANES))
    if not any(plan.house - longest <= row <= plan.last_row for row in stops):
        never = say(
            "nobody could ever win on this board, as no piece can get near enough to the house."
        )
        raise OptionError(paragraph([never, trap, cure]))
    setbacks_free_all = options["setback_reach"] == "anywhere" and (
        setup.players == 4 or options["setback"] == "couple"
    )
    if not setbacks_free_all:
        stranded = say(
            "a game on this board could leave nobody able to win, with pieces of both couples "
            "stranded in the first rows of the aisle."
        )
        raise OptionError(paragraph([stranded, trap, cure]))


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
