"""The points on which a PA-KA table may choose."""

from typing import Literal, TypedDict

from bygones.core import setup as core
from bygones.core.errors import OptionError, quoted
from bygones.core.findings import plays_best
from bygones.core.options import Choice, Mark, Option, Preset, Value, with_best
from bygones.core.sentences import say, template
from bygones.games.pa_ka.board import LETTERS, Layout, Plan


def _read_layouts(text: str) -> str:
    letters = text.upper().replace(" ", "").replace(",", "")
    if not letters or not set(letters) <= set(LETTERS) or len(set(letters)) < len(letters):
        raise OptionError(
            say(
                "the layouts must be different letters from ABCD, one for each seat, "
                "such as CA, not {given}",
                given=quoted(text),
            )
        )
    return letters


class Options(TypedDict):
    board: str
    layouts: str
    spinners: Literal["own", "shared"]
    extend: Literal["together", "any"]
    cross_limit: Literal["yes", "no"]
    penalty: Literal["spinner", "spun", "tile"]
    after_miss: Literal["keep", "exchange"]
    hands: Literal["hidden", "open"]
    ending: Literal["round", "lap"]
    rounds: int
    target: int
    leftover: Literal["nothing", "minus"]


Setup = core.Setup[Options, Plan]

OPTIONS = (
    Option(
        "board",
        say("The four layouts"),
        rule=1,
        choices=(
            Choice(
                "four-corners",
                say("our own layouts, since we have not seen the printed ones"),
                label=say("the Four Corners board"),
            ),
        ),
        title=say("Board"),
        other=template("your own board"),
    ),
    Option(
        "layouts",
        say("Who plays on which layout: a letter for each seat, in order"),
        rule=2,
        choices=(
            Choice("ABCD", say("the first seat takes A, the second B, and so on")),
            Choice("DCBA", say("the first seat takes D, the second C, and so on")),
        ),
        reader=_read_layouts,
        title=say("Layouts"),
        other=template("layouts {value}"),
    ),
    Option(
        "spinners",
        say("Who must use all six spinners before one is used again"),
        rule=5,
        choices=(
            Choice(
                "own",
                say("each player works through all six"),
                Mark.INFERRED,
                label=say("own spinners"),
            ),
            Choice(
                "shared",
                say("the table works through the six together"),
                label=say("shared spinners"),
            ),
        ),
        title=say("Spinners"),
    ),
    Option(
        "extend",
        say("How new tiles may join old ones in a row"),
        rule=7,
        choices=(
            Choice(
                "together",
                say("the new tiles lie next to each other"),
                label=say("new tiles lie together"),
            ),
            Choice(
                "any",
                say("old tiles may lie between the new ones"),
                label=say("rows grow at both ends"),
            ),
        ),
        title=say("Extending a row"),
    ),
    Option(
        "cross_limit",
        say("Whether the limit of 8 also holds for rows made crosswise"),
        rule=9,
        choices=(
            Choice(
                "yes",
                say("no row may exceed 8 in either direction"),
                Mark.INFERRED,
                label=say("8 at most crosswise"),
            ),
            Choice(
                "no", say("a row made crosswise may be longer"), label=say("no crosswise limit")
            ),
        ),
        title=say("Crosswise limit"),
    ),
    Option(
        "penalty",
        say("What a miss costs"),
        rule=11,
        choices=(
            Choice(
                "spinner",
                say("the top number of the spinner chosen"),
                Mark.INFERRED,
                label=say("a miss costs the spinner's top"),
            ),
            Choice("spun", say("the number spun"), label=say("a miss costs the number spun")),
            Choice(
                "tile", say("the highest tile in hand"), label=say("a miss costs the highest tile")
            ),
        ),
        title=say("Penalty"),
    ),
    Option(
        "after_miss",
        say("What becomes of the hand after a miss"),
        rule=11,
        choices=(
            Choice("keep", say("the hand stays as it is"), label=say("same hand after a miss")),
            Choice(
                "exchange",
                say("the hand goes back to the pool, and a new one is drawn"),
                label=say("new hand after a miss"),
            ),
        ),
        title=say("After a miss"),
    ),
    Option(
        "hands",
        say("What other players may see of a hand"),
        rule=3,
        choices=(
            Choice("hidden", say("only its owner sees a hand"), label=say("hidden hands")),
            Choice("open", say("all hands lie face up"), label=say("open hands")),
        ),
        title=say("Hands"),
    ),
    Option(
        "ending",
        say("When the game ends once the pool is empty"),
        rule=14,
        choices=(
            Choice(
                "round", say("at the end of that round"), label=say("the last round is played out")
            ),
            Choice(
                "lap",
                say("as soon as the last seat has had its turn"),
                label=say("ends soon after the pool"),
            ),
        ),
        title=say("Ending"),
    ),
    Option(
        "rounds",
        say("The most rounds to play, or 0 for no limit"),
        rule=14,
        choices=(
            Choice(0, say("no limit"), label=say("no limit of rounds")),
            Choice(1, say("one round: six turns each"), label=say("one round")),
        ),
        numbers=range(21),
        title=say("Rounds"),
        other=template("{value} rounds"),
    ),
    Option(
        "target",
        say("A score that ends the game, or 0 for none"),
        rule=14,
        choices=(
            Choice(0, say("no target"), label=say("no target")),
            Choice(100, say("play to 100")),
        ),
        numbers=range(1001),
        title=say("Target"),
        other=template("play to {value}"),
    ),
    Option(
        "leftover",
        say("What the tiles left in hand count at the end"),
        rule=15,
        choices=(
            Choice("nothing", say("they count nothing"), label=say("leftover tiles count nothing")),
            Choice(
                "minus",
                say("each player loses their digits"),
                label=say("leftover tiles count against you"),
            ),
        ),
        title=say("Leftover tiles"),
    ),
)


_CHANGES: dict[tuple[str, Value], str] = {
    ("ending", "lap"): say("The game ends soon after the last tile is drawn."),
    ("rounds", 1): say("Just six turns each."),
}


def presets(players: int) -> tuple[Preset, ...]:
    ways = (
        Preset(
            "diary",
            say("As in the diary"),
            say("Spin a number, then lay a row of that many tiles."),
        ),
        Preset("short", say("A short game"), say("Just six turns each."), {"rounds": 1}),
        Preset(
            "open", say("Open hands"), say("Everyone can see all the tiles."), {"hands": "open"}
        ),
        Preset(
            "generous",
            say("An easier game"),
            say("Rows may grow at both ends, and a miss brings you new tiles."),
            {"extend": "any", "cross_limit": "no", "penalty": "spun", "after_miss": "exchange"},
        ),
        Preset(
            "shared",
            say("Shared spinners"),
            say("A spinner that one player has used is used up for all."),
            {"spinners": "shared"},
            offered=False,
        ),
    )
    return with_best(ways, plays_best("bygones.games.pa_ka", players, _CHANGES))


def check(setup: Setup) -> None:
    letters = str(setup.options["layouts"])
    if len(letters) < setup.players:
        raise OptionError(
            say(
                "the layouts need a letter for each of the {players} players, not {given}",
                players=setup.players,
                given=quoted(letters),
            )
        )


def layout_of(setup: Setup, seat: int) -> Layout:
    return setup.plan.layout(setup.options["layouts"][seat])
