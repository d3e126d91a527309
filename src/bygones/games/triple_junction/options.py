"""Triple Junction's options and presets."""

from typing import Literal, TypedDict

from bygones.core import setup as core
from bygones.core.errors import OptionError
from bygones.core.options import Best, Caution, Choice, Mark, Option, Preset, with_best
from bygones.games.triple_junction.board import Plan
from bygones.games.triple_junction.geometry import MEN, lines

__all__ = ["MEN", "OPTIONS", "USUAL_TARGET", "Options", "Setup", "check", "presets"]

USUAL_TARGET = {2: 100, 3: 70, 4: 50}


class Options(TypedDict):
    board: str
    reuse: Literal["once-each", "once-ever", "free", "by-points"]
    bent: Literal["no", "yes"]
    used_line: Literal["idle", "barred"]
    target: int
    removal: Literal["yes", "no"]
    diagonals: Literal["lines", "moves", "none"]
    flying: Literal["yes", "no"]
    double: Literal["one", "each"]
    shelter: Literal["lines", "none"]
    blocked: Literal["standard", "loses", "passes"]
    placing: Literal["pays", "idle"]
    beaten: Literal["leave", "stay"]
    finish: Literal["last-in", "first-out"]


Setup = core.Setup[Options, Plan]

_TARGETS = range(10_001)

_SCORING = (
    Caution(
        "Playing for points, the first of two seats has an edge.",
        {"players": (2,), "bent": ("no",), "target": _TARGETS[1:]},
    ),
    Caution(
        "With four players, a game for points is long, and often drawn.",
        {"players": (4,), "bent": ("no",), "target": _TARGETS[1:]},
    ),
)
_BENT = (
    Caution(
        "When bent lines pay during the placing, the first seat nearly always wins.",
        {"placing": ("pays",)},
    ),
    Caution(
        "With bent lines and two players, the first seat has an edge.",
        {"placing": ("idle",), "players": (2,)},
    ),
)
_TIES = Caution(
    "When the first of four players out ends the game, it is often tied for most men.",
    {"players": (4,), "bent": ("no",), "target": (0,)},
)

OPTIONS = (
    Option(
        "board",
        "The numbers on the points",
        rule=14,
        choices=(
            Choice(
                "junction",
                "our reconstruction: 1 to 24 in reading order",
                label="the Junction board",
            ),
        ),
        title="Board",
        other="your own board",
    ),
    Option(
        "reuse",
        "How often a line pays",
        rule=5,
        choices=(
            Choice(
                "once-each",
                "once for each player",
                Mark.STATED,
                label="a line pays each player once",
            ),
            Choice(
                "once-ever",
                "once in the game, for whoever makes it first",
                Mark.STATED,
                label="a line pays once in the game",
            ),
            Choice("free", "every time, as in regular Morris", label="a line pays every time"),
            Choice(
                "by-points",
                "once for each player, and not if its points all lie in that player's used lines",
                label="lines used up by their points",
            ),
        ),
        title="Using a line again",
    ),
    Option(
        "bent",
        "Whether a line may turn a corner",
        rule=12,
        choices=(
            Choice("no", "only straight lines count", Mark.INFERRED, label="straight lines only"),
            Choice(
                "yes",
                "any three joined points are a line (the diary offers this for four players only)",
                Mark.STATED,
                label="bent lines",
                cautions=_BENT,
            ),
        ),
        title="Bent lines",
    ),
    Option(
        "used_line",
        "Making a used line again",
        rule=5,
        choices=(
            Choice("idle", "is allowed, and earns nothing", label="used lines allowed"),
            Choice(
                "barred",
                "is not allowed, unless the move also makes a fresh line",
                label="used lines barred",
            ),
        ),
        title="Used lines",
    ),
    Option(
        "target",
        "The score that wins",
        rule=14,
        choices=(
            Choice(0, "no scoring", Mark.STATED, label="no scoring"),
            *(Choice(score, f"suits {count} players") for count, score in USUAL_TARGET.items()),
        ),
        numbers=_TARGETS,
        title="Target",
        other="play to {value}",
    ),
    Option(
        "removal",
        "Whether a fresh line removes men",
        rule=6,
        choices=(
            Choice(
                "yes",
                "it removes a man of each opponent",
                Mark.STATED,
                label="lines remove men",
                cautions=_SCORING,
            ),
            Choice("no", "it only scores, so the game needs a target", label="no removals"),
        ),
        title="Removals",
    ),
    Option(
        "diagonals",
        "What the diagonals are for",
        rule=2,
        choices=(
            Choice(
                "lines",
                "men slide along them, and they are lines",
                Mark.INFERRED,
                label="diagonal lines",
            ),
            Choice(
                "moves",
                "men slide along them, but they are not among the straight lines",
                label="diagonals for sliding only",
            ),
            Choice("none", "the board has none, as in regular Morris", label="no diagonals"),
        ),
        title="Diagonals",
    ),
    Option(
        "flying",
        "Whether a player's last three men fly",
        rule=4,
        choices=(
            Choice("yes", "they may move to any empty point", Mark.INFERRED, label="three men fly"),
            Choice("no", "they slide like any others", label="no flying"),
        ),
        title="Flying",
    ),
    Option(
        "double",
        "What several fresh lines in one move remove",
        rule=6,
        choices=(
            Choice("one", "one man of each opponent", Mark.INFERRED, label="one removal a move"),
            Choice(
                "each", "one man of each opponent for each line", label="a removal for each line"
            ),
        ),
        title="Two lines at once",
    ),
    Option(
        "shelter",
        "Which men are safe from removal",
        rule=7,
        choices=(
            Choice(
                "lines",
                "those in a line, while their owner has others",
                Mark.INFERRED,
                label="lines shelter",
            ),
            Choice("none", "none are", label="no shelter"),
        ),
        title="Shelter",
    ),
    Option(
        "blocked",
        "A player who cannot move",
        rule=9,
        choices=(
            Choice(
                "standard",
                "is out if only two are in, and otherwise passes",
                Mark.INFERRED,
                label="blocked loses only with two in",
            ),
            Choice("loses", "is always out", label="a blocked player is out"),
            Choice("passes", "always passes", label="a blocked player passes"),
        ),
        title="Blocked players",
    ),
    Option(
        "placing",
        "A line made by placing a man",
        rule=5,
        choices=(
            Choice("pays", "counts like any other", Mark.INFERRED, label="placing pays"),
            Choice(
                "idle",
                "only shelters its men, and pays when a later move makes it again",
                label="placing does not pay",
            ),
        ),
        title="Lines while placing",
    ),
    Option(
        "beaten",
        "The men of a player who is out",
        rule=8,
        choices=(
            Choice("leave", "leave the board", label="beaten men leave"),
            Choice("stay", "stay where they are, as obstacles", label="beaten men stay"),
        ),
        title="Beaten men",
    ),
    Option(
        "finish",
        "When a game of three or four ends",
        rule=8,
        choices=(
            Choice(
                "last-in",
                "when only one player is left in",
                Mark.INFERRED,
                label="the last one in wins",
            ),
            Choice(
                "first-out",
                "as soon as a player is out, and whoever has most men wins",
                label="the first one out ends it",
                cautions=(_TIES,),
            ),
        ),
        title="The finish",
    ),
)


_BEST = {
    2: Best({"flying": "no"}, "Men only slide. Nobody may fly."),
    3: Best(
        {"flying": "no", "beaten": "stay"},
        "Nobody may fly, and beaten men stay in the way.",
    ),
    4: Best(
        {"bent": "yes", "placing": "idle", "reuse": "once-ever", "flying": "no"},
        "Lines may bend. Each counts once, after the placing. Nobody may fly.",
    ),
}

_MORRIS = Preset(
    "morris",
    "Nine Men's Morris",
    "The classic game: no diagonals, and a line counts every time.",
    {"diagonals": "none", "reuse": "free"},
)


def presets(players: int) -> tuple[Preset, ...]:
    target = USUAL_TARGET[players]
    ways = (
        Preset(
            "diary", "As in the diary", "Three in a line takes a man. You can use each line once."
        ),
        *([_MORRIS] if players == 2 else []),
        Preset(
            "short",
            "A short game",
            "No man is safe, and nobody may fly.",
            {"shelter": "none", "flying": "no", "double": "each"},
        ),
        Preset(
            "scoring",
            "Playing for points",
            f"Add up the numbers in your lines. The first to {target} wins.",
            {"target": target},
        ),
        Preset(
            "bent-playable",
            "Bent lines",
            "Lines may turn corners. They count once all men are placed.",
            {"bent": "yes", "placing": "idle"},
            offered=players > 2,
        ),
        Preset(
            "bent",
            "Bent lines, to the letter",
            "Bent lines count from the start, so whoever begins nearly always wins.",
            {"bent": "yes"},
            offered=False,
        ),
        Preset(
            "once-ever",
            "First come, first served",
            "A line that anyone has used is used up for all.",
            {"reuse": "once-ever"},
            offered=False,
        ),
    )
    return with_best(ways, _BEST[players])


def check(setup: Setup) -> None:
    options = setup.options
    if options["removal"] == "yes":
        return
    if not options["target"]:
        raise OptionError(
            "a game with no removals (removal=no) needs a target, or lines would earn nothing: "
            f"try {USUAL_TARGET[setup.players]} (target={USUAL_TARGET[setup.players]})"
        )
    worthless = [line for line in lines(options) if not setup.plan.value(line)]
    if worthless and options["reuse"] == "free":
        raise OptionError(
            f"the line {' '.join(worthless[0])} is worth 0 on this board, so in a game with no "
            "removals, where a line pays every time, it could be made for ever"
        )
