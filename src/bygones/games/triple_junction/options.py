"""Triple Junction's options and presets."""

from typing import Literal, TypedDict

from bygones.core import setup as core
from bygones.core.errors import OptionError
from bygones.core.options import Choice, Mark, Option, Preset
from bygones.games.triple_junction.board import Plan
from bygones.games.triple_junction.geometry import lines

MEN = {2: 9, 3: 7, 4: 5}
"""Each player's men, by the number of players (rule 3)."""
USUAL_TARGET = {2: 100, 3: 70, 4: 50}


class Options(TypedDict):
    board: str
    reuse: Literal["once-each", "once-ever", "free"]
    bent: Literal["no", "yes"]
    used_line: Literal["idle", "barred"]
    target: int
    removal: Literal["yes", "no"]
    diagonals: Literal["lines", "moves", "none"]
    flying: Literal["yes", "no"]
    double: Literal["one", "each"]
    shelter: Literal["lines", "none"]
    blocked: Literal["standard", "loses", "passes"]


Setup = core.Setup[Options, Plan]

OPTIONS = (
    Option(
        "board",
        "The numbers on the points",
        rule=14,
        choices=(Choice("junction", "our reconstruction: 1 to 24 in reading order"),),
    ),
    Option(
        "reuse",
        "How often a line pays",
        rule=5,
        choices=(
            Choice("once-each", "once for each player", Mark.STATED),
            Choice("once-ever", "once in the game, for whoever makes it first", Mark.STATED),
            Choice("free", "every time, as in regular Morris"),
        ),
    ),
    Option(
        "bent",
        "Whether a line may turn a corner",
        rule=12,
        choices=(
            Choice("no", "only straight lines count", Mark.STATED),
            Choice(
                "yes",
                "any three joined points are a line (the diary offers this for four players only)",
                Mark.STATED,
            ),
        ),
    ),
    Option(
        "used_line",
        "Making a used line again",
        rule=5,
        choices=(
            Choice("idle", "is allowed, and earns nothing"),
            Choice("barred", "is not allowed, unless the move also makes a fresh line"),
        ),
    ),
    Option(
        "target",
        "The score that wins",
        rule=14,
        choices=(
            Choice(0, "no scoring", Mark.STATED),
            *(Choice(score, f"suits {count} players") for count, score in USUAL_TARGET.items()),
        ),
        numbers=range(10_001),
    ),
    Option(
        "removal",
        "Whether a fresh line removes men",
        rule=6,
        choices=(
            Choice("yes", "it removes a man of each opponent", Mark.STATED),
            Choice("no", "it only scores, so the game needs a target"),
        ),
    ),
    Option(
        "diagonals",
        "What the diagonals are for",
        rule=2,
        choices=(
            Choice("lines", "men slide along them, and they are lines", Mark.INFERRED),
            Choice("moves", "men slide along them, but they are not among the straight lines"),
            Choice("none", "the board has none, as in regular Morris"),
        ),
    ),
    Option(
        "flying",
        "Whether a player's last three men fly",
        rule=4,
        choices=(
            Choice("yes", "they may move to any empty point", Mark.INFERRED),
            Choice("no", "they slide like any others"),
        ),
    ),
    Option(
        "double",
        "What several fresh lines in one move remove",
        rule=6,
        choices=(
            Choice("one", "one man of each opponent", Mark.INFERRED),
            Choice("each", "one man of each opponent for each line"),
        ),
    ),
    Option(
        "shelter",
        "Which men are safe from removal",
        rule=7,
        choices=(
            Choice("lines", "those in a line, while their owner has others", Mark.INFERRED),
            Choice("none", "none are"),
        ),
    ),
    Option(
        "blocked",
        "A player who cannot move",
        rule=9,
        choices=(
            Choice("standard", "is out if only two are in, and otherwise passes", Mark.INFERRED),
            Choice("loses", "is always out"),
            Choice("passes", "always passes"),
        ),
    ),
)


def presets(players: int) -> tuple[Preset, ...]:
    target = USUAL_TARGET[players]
    beyond = "" if players == 4 else " The diary offers this for four players only."
    for_any_number = (
        Preset("diary", "As in the diary", "Each line pays each player once."),
        Preset(
            "bent", "Bent lines", f"Any three joined points are a line.{beyond}", {"bent": "yes"}
        ),
        Preset(
            "once-ever",
            "First come, first served",
            "A line that anyone has used is used for all.",
            {"reuse": "once-ever"},
        ),
        Preset(
            "scoring",
            "Playing for points",
            f"A line scores the numbers on its points, and the first to {target} wins.",
            {"target": target},
        ),
        Preset(
            "short",
            "A short game",
            "No man is safe, nobody flies, and two lines at once remove two.",
            {"shelter": "none", "flying": "no", "double": "each"},
        ),
    )
    morris = Preset(
        "morris",
        "Nine Men's Morris",
        "The regular game: no diagonals, and a line pays every time.",
        {"diagonals": "none", "reuse": "free"},
    )
    return (*for_any_number, morris) if players == 2 else for_any_number


def check(setup: Setup) -> None:
    options = setup.options
    if options["removal"] == "yes":
        return
    if not options["target"]:
        raise OptionError(
            "removal=no needs a target, or lines would earn nothing: "
            f"try target={USUAL_TARGET[setup.players]}"
        )
    worthless = [line for line in lines(options) if not setup.plan.value(line)]
    if worthless and options["reuse"] == "free":
        raise OptionError(
            f"the line {' '.join(worthless[0])} is worth 0 on this board, so with reuse=free "
            "and removal=no it could be made for ever"
        )
