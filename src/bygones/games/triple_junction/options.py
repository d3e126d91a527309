"""Triple Junction's options and presets."""

from typing import Literal, TypedDict

from bygones.core import setup as core
from bygones.core.errors import OptionError
from bygones.core.findings import plays_best
from bygones.core.options import Caution, Choice, Mark, Option, Preset, Value, with_best
from bygones.core.sentences import say, template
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
        say("Playing for points, the first of two players has an edge."),
        {"players": (2,), "bent": ("no",), "target": _TARGETS[1:]},
    ),
)
_BENT = (
    Caution(
        say("When bent lines pay during the placing, the last player seldom wins."),
        {"placing": ("pays",)},
    ),
    Caution(
        say("With bent lines and two players, whoever begins has an edge."),
        {"placing": ("idle",), "players": (2,)},
    ),
)
_TIES = Caution(
    say("When the first of four players out ends the game, it is often tied for most men."),
    {"players": (4,), "bent": ("no",), "target": (0,)},
)

OPTIONS = (
    Option(
        "board",
        say("The numbers on the points"),
        rule=14,
        choices=(
            Choice(
                "junction",
                say("our reconstruction: 1 to 24 in reading order"),
                label=say("the Junction board"),
            ),
        ),
        title=say("Board"),
        other=template("your own board"),
    ),
    Option(
        "reuse",
        say("How often a line pays"),
        rule=5,
        choices=(
            Choice(
                "once-each",
                say("once for each player"),
                Mark.STATED,
                label=say("a line pays each player once"),
            ),
            Choice(
                "once-ever",
                say("once in the game, for whoever makes it first"),
                Mark.STATED,
                label=say("a line pays once in the game"),
            ),
            Choice(
                "free", say("every time, as in regular Morris"), label=say("a line pays every time")
            ),
            Choice(
                "by-points",
                say(
                    "once for each player, and not if its points all lie in that player's used "
                    "lines"
                ),
                label=say("lines used up by their points"),
            ),
        ),
        title=say("Using a line again"),
    ),
    Option(
        "bent",
        say("Whether a line may turn a corner"),
        rule=12,
        choices=(
            Choice(
                "no",
                say("only straight lines count"),
                Mark.INFERRED,
                label=say("straight lines only"),
            ),
            Choice(
                "yes",
                say(
                    "any three joined points are a line (the diary offers this for four players "
                    "only)"
                ),
                Mark.STATED,
                label=say("bent lines"),
                cautions=_BENT,
            ),
        ),
        title=say("Bent lines"),
    ),
    Option(
        "used_line",
        say("Making a used line again"),
        rule=5,
        choices=(
            Choice(
                "idle", say("it is allowed, and earns nothing"), label=say("used lines allowed")
            ),
            Choice(
                "barred",
                say("it is not allowed, unless the move also makes a fresh line"),
                label=say("used lines barred"),
            ),
        ),
        title=say("Used lines"),
    ),
    Option(
        "target",
        say("The score that wins"),
        rule=14,
        choices=(
            Choice(0, say("no scoring"), Mark.STATED, label=say("no scoring")),
            *(
                Choice(score, say("it suits {count} players", count=count))
                for count, score in USUAL_TARGET.items()
            ),
        ),
        numbers=_TARGETS,
        title=say("Target"),
        other=template("play to {value}"),
    ),
    Option(
        "removal",
        say("Whether a fresh line removes men"),
        rule=6,
        choices=(
            Choice(
                "yes",
                say("it removes a man of each opponent"),
                Mark.STATED,
                label=say("lines remove men"),
                cautions=_SCORING,
            ),
            Choice(
                "no", say("it only scores, so the game needs a target"), label=say("no removals")
            ),
        ),
        title=say("Removals"),
    ),
    Option(
        "diagonals",
        say("What the diagonals are for"),
        rule=2,
        choices=(
            Choice(
                "lines",
                say("men slide along them, and they are lines"),
                Mark.INFERRED,
                label=say("diagonal lines"),
            ),
            Choice(
                "moves",
                say("men slide along them, but they are not among the straight lines"),
                label=say("diagonals for sliding only"),
            ),
            Choice(
                "none", say("the board has none, as in regular Morris"), label=say("no diagonals")
            ),
        ),
        title=say("Diagonals"),
    ),
    Option(
        "flying",
        say("Whether a player's last three men fly"),
        rule=4,
        choices=(
            Choice(
                "yes",
                say("they may move to any empty point"),
                Mark.INFERRED,
                label=say("three men fly"),
            ),
            Choice("no", say("they slide like any others"), label=say("no flying")),
        ),
        title=say("Flying"),
    ),
    Option(
        "double",
        say("What several fresh lines in one move remove"),
        rule=6,
        choices=(
            Choice(
                "one",
                say("one man of each opponent"),
                Mark.INFERRED,
                label=say("one removal a move"),
            ),
            Choice(
                "each",
                say("one man of each opponent for each line"),
                label=say("a removal for each line"),
            ),
        ),
        title=say("Two lines at once"),
    ),
    Option(
        "shelter",
        say("Which men are safe from removal"),
        rule=7,
        choices=(
            Choice(
                "lines",
                say("men in a line are safe while their owner has others"),
                Mark.INFERRED,
                label=say("lines shelter"),
            ),
            Choice("none", say("no man is safe"), label=say("no shelter")),
        ),
        title=say("Shelter"),
    ),
    Option(
        "blocked",
        say("A player who cannot move"),
        rule=9,
        choices=(
            Choice(
                "standard",
                say("that player is out if only two are in, and otherwise passes"),
                Mark.INFERRED,
                label=say("blocked loses only with two in"),
            ),
            Choice("loses", say("that player is always out"), label=say("a blocked player is out")),
            Choice(
                "passes", say("that player always passes"), label=say("a blocked player passes")
            ),
        ),
        title=say("Blocked players"),
    ),
    Option(
        "placing",
        say("A line made by placing a man"),
        rule=5,
        choices=(
            Choice(
                "pays",
                say("it counts like any other line"),
                Mark.INFERRED,
                label=say("placing pays"),
            ),
            Choice(
                "idle",
                say("it only shelters its men, and pays when a later move makes it again"),
                label=say("placing does not pay"),
            ),
        ),
        title=say("Lines while placing"),
    ),
    Option(
        "beaten",
        say("The men of a player who is out"),
        rule=8,
        choices=(
            Choice("leave", say("they leave the board"), label=say("beaten men leave")),
            Choice(
                "stay", say("they stay where they are, as obstacles"), label=say("beaten men stay")
            ),
        ),
        title=say("Beaten men"),
    ),
    Option(
        "finish",
        say("When a game of three or four ends"),
        rule=8,
        choices=(
            Choice(
                "last-in",
                say("when only one player is left in"),
                Mark.INFERRED,
                label=say("the last one in wins"),
            ),
            Choice(
                "first-out",
                say("as soon as a player is out, and whoever has most men wins"),
                label=say("the first one out ends it"),
                cautions=(_TIES,),
            ),
        ),
        title=say("The finish"),
    ),
)


_CHANGES: dict[tuple[str, Value], str] = {
    ("bent", "yes"): say("Lines may bend."),
    ("reuse", "once-ever"): say("A line counts just once."),
    ("placing", "idle"): say("Placing makes no line."),
    ("diagonals", "moves"): say("Diagonals are for sliding only."),
    ("shelter", "none"): say("No man is safe."),
    ("flying", "no"): say("Nobody may fly."),
    ("beaten", "stay"): say("Beaten men stay in the way."),
}

_MORRIS = Preset(
    "morris",
    say("Nine Men's Morris"),
    say("The classic game: no diagonals, and a line counts every time."),
    {"diagonals": "none", "reuse": "free"},
)


def presets(players: int) -> tuple[Preset, ...]:
    target = USUAL_TARGET[players]
    ways = (
        Preset(
            "diary",
            say("As in the diary"),
            say("Three in a line takes a man. You can use each line once."),
        ),
        *([_MORRIS] if players == 2 else []),
        Preset(
            "short",
            say("A short game"),
            say("No man is safe, and nobody may fly."),
            {"shelter": "none", "flying": "no", "double": "each"},
        ),
        Preset(
            "scoring",
            say("Playing for points"),
            say("Add up the numbers in your lines. The first to {target} wins.", target=target),
            {"target": target},
        ),
        Preset(
            "bent-playable",
            say("Bent lines"),
            say("Lines may turn corners. They count once all men are placed."),
            {"bent": "yes", "placing": "idle"},
            offered=players > 2,
        ),
        Preset(
            "bent",
            say("Bent lines, to the letter"),
            say("Bent lines count from the start, so whoever plays last seldom wins."),
            {"bent": "yes"},
            offered=False,
        ),
        Preset(
            "once-ever",
            say("First come, first served"),
            say("A line that anyone has used is used up for all."),
            {"reuse": "once-ever"},
            offered=False,
        ),
    )
    return with_best(ways, plays_best("bygones.games.triple_junction", players, _CHANGES))


def check(setup: Setup) -> None:
    options = setup.options
    if options["removal"] == "yes":
        return
    if not options["target"]:
        raise OptionError(
            say(
                "a game with no removals needs a target, or lines would earn nothing: try {target}",
                target=USUAL_TARGET[setup.players],
            )
        )
    worthless = [line for line in lines(options) if not setup.plan.value(line)]
    if worthless and options["reuse"] == "free":
        raise OptionError(
            say(
                "the line {line} is worth 0 on this board, so in a game with no removals, "
                "where a line pays every time, it could be made for ever",
                line=" ".join(worthless[0]),
            )
        )
