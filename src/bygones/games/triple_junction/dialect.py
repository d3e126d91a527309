"""Morris as other programs write it: Sanmill, PlayOK and GoldToken."""

import re
from collections.abc import Mapping, Sequence

from bygones.core.box.position_text import join_entries
from bygones.core.errors import OptionError, quoted
from bygones.core.options import Variant
from bygones.core.sentences import say
from bygones.games.triple_junction import geometry
from bygones.games.triple_junction.geometry import POINTS
from bygones.games.triple_junction.options import Setup, presets

_PRESET = next(preset for preset in presets(2) if preset.id == "morris")
_MORRIS = Variant(
    _PRESET.id,
    say("Nine Men's Morris"),
    2,
    _PRESET.options,
    say("Line up three men to close a mill, and take one of your rival's. Leave them two to win."),
)
_RUSSIAN = Variant(
    "russian-mill",
    say("Russian Mill"),
    2,
    {"diagonals": "none", "reuse": "by-points", "shelter": "none"},
)
VARIANTS = _MORRIS, _RUSSIAN

_MORRIS_NAMES = "ninemensmorris", "9mensmorris", "standard9mm", "morris", "standard", "mill"
_RUSSIAN_NAMES = "russianmill", "onetimemill"
_UNSAID = "", "custom", "triplejunction"
_PLAYOK_MORRIS = "70"
# Sanmill's rings: inner, middle and outer, each clockwise from the middle of its top side.
_FEN_RINGS = "d5 e5 e4 e3 d3 c3 c4 c5", "d6 f6 f4 f2 d2 b2 b4 b6", "d7 g7 g4 g1 d1 a1 a4 a7"
_FEN_POINTS = " ".join(_FEN_RINGS).split()
_FEN = re.compile(
    r"(?P<rings>[o@*]{8}/[o@*]{8}/[o@*]{8}) (?P<side>[wb]) [pmor] (?P<action>\S)"
    r" (?P<counts>\d\d? \d\d? \d\d? \d\d?)(?P<rest>(?: -?\d{1,20}){0,9})(?P<nodes> ids:nodes)?",
    re.ASCII,
)
_FULL_FEN = 9
"""So many numbers follow the counts in the later form. The last three are the points of used
mills, the quiet turns and the move's number."""
_AROUND = "\"'`“”„‘’«». \t"
_LABEL = r"(?:[^:/\n]{1,80}: ?|fen )?"
_OPENS = rf"^[{_AROUND}>]{{0,9}}{_LABEL}[{_AROUND}]?(?=[o@*x]{{4,24}}/[o@*x]{{4,24}}/)"
# A mail program may have wrapped the line.
_BARE_FEN = re.compile(
    rf"{_OPENS}(?P<fen>.+(?:\n[-\d ]*ids:nodes *$)?)"
    rf"(?P<followed>(?=\s+(?:{_OPENS}|[^\d\s][^\d\n]*$)))?",
    re.I | re.M,
)
_DASHES = str.maketrans("–—−", "---")
_WORDS = {r"(?:place to|place|move) ": "", r", ?take |\btake ": " x", r"->|→": "-"}


def variant_in(tags: Mapping[str, str]) -> Variant | None:
    name = re.sub(r"[\W_]", "", tags.get("variant", "").lower())
    if name in (*_MORRIS_NAMES, *_RUSSIAN_NAMES):
        return _MORRIS if name in _MORRIS_NAMES else _RUSSIAN
    if name not in _UNSAID:
        raise OptionError(
            say(
                "Bygones cannot play the variant {name}, only Nine Men's Morris and Russian Mill",
                name=quoted(tags["variant"]),
            )
        )
    playok = tags.get("site", "").lower() == "playok"
    return _MORRIS if playok and tags.get("gametype", "").split(",")[0] == _PLAYOK_MORRIS else None


def tagged(text: str) -> str:
    """Sanmill notes used mills only in its one-time variant. A `*` ends a game with no moves."""

    def tags(line: re.Match[str]) -> str:
        found = _FEN.fullmatch(fen := _tidy(line["fen"]))
        variant = _RUSSIAN if found and any(_used_points(found)) else _MORRIS
        end = " *" * (line["followed"] is not None) + "\n" * line[0].count("\n")
        return f'[Variant "{variant.id}"] [FEN "{fen}"]{end}'

    return _BARE_FEN.sub(tags, text) if "/" in text else text


def position_of(setup: Setup, fen: str) -> str:
    found = _FEN.fullmatch(_tidy(fen))
    if not found:
        raise OptionError(
            say("{text} is not a FEN of Nine Men's Morris as Sanmill writes it", text=quoted(fen))
        )
    marks = found["rings"].replace("/", "")
    men = [[p for p, mark in zip(_FEN_POINTS, marks, strict=True) if mark == own] for own in "o@"]
    red, red_hand, blue, blue_hand = map(int, found["counts"].split())
    if [red, blue] != [len(men[0]), len(men[1])]:
        raise OptionError(say("the FEN's counts of men disagree with its board"))
    rest = [int(number) for number in found["rest"].split()]
    quiet = rest[-2] if len(rest) == _FULL_FEN else 0
    mover, rival = ("red", "blue") if found["side"] == "w" else ("blue", "red")
    kept = () if setup.options["reuse"] == "free" else geometry.lines(setup.options)
    used = [["-".join(one) for one in kept if own >= set(one)] for own in _used_points(found)]
    fields = {
        "red": men[0],
        "red-hand": red_hand,
        "red-used": used[0],
        "blue": men[1],
        "blue-hand": blue_hand,
        "blue-used": used[1],
        "turn": mover,
        **({"remove": rival} if found["action"] == "r" else {"quiet": quiet}),
    }
    return join_entries(fields)


def _tidy(fen: str) -> str:
    return " ".join(fen.translate(_DASHES).lower().split()).strip(_AROUND)


def _used_points(fen: re.Match[str]) -> list[set[str]]:
    """White's have the upper 32 bits. Sanmill's squares began at 8 before it numbered nodes."""
    rest = fen["rest"].split()
    bits = int(rest[-3]) >> (0 if fen["nodes"] else 8) if len(rest) == _FULL_FEN else 0
    return [{p for n, p in enumerate(_FEN_POINTS, first) if bits >> n & 1} for first in (32, 0)]


def respell(setup: Setup, lines: Sequence[str]) -> Sequence[str]:
    if not lines:
        return lines
    text = "\n".join(lines)  # far quicker than a line at a time
    if not re.search(r"[a-g][1-7]", text, re.I):
        if setup.custom_board:
            raise OptionError(say("on a board with numbers of its own, name the points as in d2"))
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
