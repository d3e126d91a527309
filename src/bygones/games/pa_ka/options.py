"""The points on which a PA-KA table may choose."""

from typing import Literal, TypedDict

from bygones.core import setup as core
from bygones.core.errors import OptionError, quoted
from bygones.core.options import Best, Choice, Mark, Option, Preset, with_best
from bygones.games.pa_ka.board import LETTERS, Layout, Plan


def _read_layouts(text: str) -> str:
    letters = text.upper().replace(" ", "").replace(",", "")
    if not letters or not set(letters) <= set(LETTERS) or len(set(letters)) < len(letters):
        raise OptionError(
            f"layouts must be different letters from {LETTERS}, one for each seat, "
            f"such as CA, not {quoted(text)}"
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
        "The four layouts",
        rule=1,
        choices=(
            Choice(
                "four-corners",
                "our own layouts, since we have not seen the printed ones",
                label="the Four Corners board",
            ),
        ),
        title="Board",
        other="your own board",
    ),
    Option(
        "layouts",
        "Who plays on which layout: a letter for each seat, in order",
        rule=2,
        choices=(
            Choice("ABCD", "the first seat takes A, the second B, and so on"),
            Choice("DCBA", "the first seat takes D, the second C, and so on"),
        ),
        reader=_read_layouts,
        title="Layouts",
        other="layouts {value}",
    ),
    Option(
        "spinners",
        "Who must use all six spinners before one is used again",
        rule=5,
        choices=(
            Choice("own", "each player works through all six", Mark.INFERRED, label="own spinners"),
            Choice("shared", "the table works through the six together", label="shared spinners"),
        ),
        title="Spinners",
    ),
    Option(
        "extend",
        "How new tiles may join old ones in a row",
        rule=7,
        choices=(
            Choice(
                "together", "the new tiles lie next to each other", label="new tiles lie together"
            ),
            Choice("any", "old tiles may lie between the new ones", label="rows grow at both ends"),
        ),
        title="Extending a row",
    ),
    Option(
        "cross_limit",
        "Whether the limit of 8 also holds for rows made crosswise",
        rule=9,
        choices=(
            Choice(
                "yes",
                "no row may exceed 8 in either direction",
                Mark.INFERRED,
                label="8 at most crosswise",
            ),
            Choice("no", "a row made crosswise may be longer", label="no crosswise limit"),
        ),
        title="Crosswise limit",
    ),
    Option(
        "penalty",
        "What a miss costs",
        rule=11,
        choices=(
            Choice(
                "spinner",
                "the top number of the spinner chosen",
                Mark.INFERRED,
                label="a miss costs the spinner's top",
            ),
            Choice("spun", "the number spun", label="a miss costs the number spun"),
            Choice("tile", "the highest tile in hand", label="a miss costs the highest tile"),
        ),
        title="Penalty",
    ),
    Option(
        "after_miss",
        "What becomes of the hand after a miss",
        rule=11,
        choices=(
            Choice("keep", "the hand stays as it is", label="same hand after a miss"),
            Choice(
                "exchange",
                "the hand goes back to the pool, and a new one is drawn",
                label="new hand after a miss",
            ),
        ),
        title="After a miss",
    ),
    Option(
        "hands",
        "What other players may see of a hand",
        rule=3,
        choices=(
            Choice("hidden", "only its owner sees a hand", label="hidden hands"),
            Choice("open", "all hands lie face up", label="open hands"),
        ),
        title="Hands",
    ),
    Option(
        "ending",
        "When the game ends once the pool is empty",
        rule=14,
        choices=(
            Choice("round", "at the end of that round", label="the last round is played out"),
            Choice(
                "lap", "as soon as the last seat has had its turn", label="ends soon after the pool"
            ),
        ),
        title="Ending",
    ),
    Option(
        "rounds",
        "The most rounds to play, or 0 for no limit",
        rule=14,
        choices=(
            Choice(0, "no limit", label="no limit of rounds"),
            Choice(1, "one round: six turns each", label="one round"),
        ),
        numbers=range(21),
        title="Rounds",
        other="{value} rounds",
    ),
    Option(
        "target",
        "A score that ends the game, or 0 for none",
        rule=14,
        choices=(Choice(0, "no target", label="no target"), Choice(100, "play to 100")),
        numbers=range(1001),
        title="Target",
        other="play to {value}",
    ),
    Option(
        "leftover",
        "What the tiles left in hand count at the end",
        rule=15,
        choices=(
            Choice("nothing", "they count nothing", label="leftover tiles count nothing"),
            Choice(
                "minus",
                "each player loses their digits",
                label="leftover tiles count against you",
            ),
        ),
        title="Leftover tiles",
    ),
)


_BEST = {4: Best({"ending": "lap"}, "The game ends soon after the last tile is drawn.")}


def presets(players: int) -> tuple[Preset, ...]:
    ways = (
        Preset("diary", "As in the diary", "Spin a number, then lay tiles that add up to it."),
        Preset("short", "A short game", "Just six turns each.", {"rounds": 1}),
        Preset("open", "Open hands", "Everyone can see all the tiles.", {"hands": "open"}),
        Preset(
            "generous",
            "An easier game",
            "Rows may grow at both ends, and a miss brings you new tiles.",
            {"extend": "any", "cross_limit": "no", "penalty": "spun", "after_miss": "exchange"},
        ),
        Preset(
            "shared",
            "Shared spinners",
            "A spinner that one player has used is used up for all.",
            {"spinners": "shared"},
            offered=False,
        ),
    )
    return with_best(ways, _BEST.get(players))


def check(setup: Setup) -> None:
    letters = str(setup.options["layouts"])
    if len(letters) < setup.players:
        raise OptionError(
            f"layouts needs a letter for each of the {setup.players} players, not {quoted(letters)}"
        )


def layout_of(setup: Setup, seat: int) -> Layout:
    return setup.plan.layout(setup.options["layouts"][seat])
