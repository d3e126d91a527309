"""Morris as other programs write it: Sanmill, PlayOK and GoldToken."""

import re
from collections.abc import Mapping, Sequence

from bygones.core.errors import OptionError, quoted
from bygones.core.options import Preset
from bygones.games.triple_junction.geometry import POINTS
from bygones.games.triple_junction.options import Setup, presets

_MORRIS = next(preset for preset in presets(2) if preset.id == "morris")
VARIANTS = (_MORRIS,)

_MORRIS_NAMES = "ninemensmorris", "9mensmorris", "standard9mm", "morris", "standard", "mill"
_UNSAID = "", "custom", "triplejunction"
_PLAYOK_MORRIS = "70"
# Sanmill's rings: inner, middle and outer, each clockwise from the middle of its top side.
_FEN_RINGS = "d5 e5 e4 e3 d3 c3 c4 c5", "d6 f6 f4 f2 d2 b2 b4 b6", "d7 g7 g4 g1 d1 a1 a4 a7"
_FEN_POINTS = " ".join(_FEN_RINGS).split()
_FEN = re.compile(
    r"(?P<rings>[O@*]{8}/[O@*]{8}/[O@*]{8}) (?P<side>[wb]) [pmor] (?P<action>\S)"
    r" (?P<counts>\d\d? \d\d? \d\d? \d\d?)(?P<rest>(?: -?\d{1,20}){0,9})(?: ids:nodes)?",
    re.ASCII,
)
_FULL_FEN = 9
"""So many numbers follow the counts in the later form, which alone says where the clock is."""
_WORDS = {r"(?:place to|place|move) ": "", r", ?take |\btake ": " x", r"->|→": "-"}


def variant_in(tags: Mapping[str, str]) -> Preset | None:
    name = re.sub(r"[\W_]", "", tags.get("variant", "").lower())
    if name in _MORRIS_NAMES:
        return _MORRIS
    if name not in _UNSAID:
        raise OptionError(
            f"Bygones cannot play the variant {quoted(tags['variant'])}, only Nine Men's Morris"
        )
    playok = tags.get("site", "").lower() == "playok"
    return _MORRIS if playok and tags.get("gametype", "").split(",")[0] == _PLAYOK_MORRIS else None


def position_of(fen: str) -> str:
    found = _FEN.fullmatch(" ".join(fen.split()))
    if not found:
        raise OptionError(f"{quoted(fen)} is not a FEN of Nine Men's Morris as Sanmill writes it")
    marks = found["rings"].replace("/", "")
    men = [[p for p, mark in zip(_FEN_POINTS, marks, strict=True) if mark == own] for own in "O@"]
    red, red_hand, blue, blue_hand = map(int, found["counts"].split())
    if [red, blue] != [len(men[0]), len(men[1])]:
        raise OptionError("the FEN's counts of men disagree with its board")
    rest = [int(number) for number in found["rest"].split()]
    quiet = rest[-2] if len(rest) == _FULL_FEN else 0
    mover, rival = ("red", "blue") if found["side"] == "w" else ("blue", "red")
    fields = {
        "red": ",".join(men[0]),
        "red-hand": red_hand,
        "blue": ",".join(men[1]),
        "blue-hand": blue_hand,
        "turn": mover,
        **({"remove": rival} if found["action"] == "r" else {"quiet": quiet}),
    }
    return " ".join(f"{name}={value}" for name, value in fields.items() if value)


def respell(setup: Setup, lines: Sequence[str]) -> Sequence[str]:
    if not lines:
        return lines
    text = "\n".join(lines)  # far quicker than a line at a time
    if not re.search(r"[a-g][1-7]", text, re.I):
        if setup.custom_board:
            raise OptionError("on a board with numbers of its own, name the points as in d2")
        text = re.sub(r"(?<![0-9$])[0-9]{1,2}(?![0-9.…\t])", _point, text)
    for theirs, ours in _WORDS.items():
        text = re.sub(theirs, ours, text, flags=re.I)
    return re.sub(r"- |[x×] ?(?=[a-g][1-7])", _sign, text, flags=re.I).split("\n")


def _point(number: re.Match[str]) -> str:
    """PlayOK numbers the points in reading order."""
    return POINTS[int(number[0]) - 1] if 1 <= int(number[0]) <= len(POINTS) else number[0]


def _sign(found: re.Match[str]) -> str:
    """A removal is a token of its own, though others glue it to the move."""
    return "-" if found[0] == "- " else " x"
