"""The table in a terminal. A laid tile has brackets as well as a colour."""

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.text import Text

from bygones.core.sentences import paragraph, say, tell
from bygones.games.pa_ka.board import SIZE
from bygones.games.pa_ka.notation import CELLS, COLUMNS, SPINNERS
from bygones.games.pa_ka.options import Setup, layout_of
from bygones.games.pa_ka.view import PaKaView

_TILES = {
    "red": "bold bright_white on red",
    "blue": "bold bright_white on blue",
    "green": "bold black on green",
    "gold": "bold black on yellow",
}


def draw(setup: Setup, view: PaKaView) -> RenderableType:
    seats = [_seat(setup, view, seat) for seat in range(setup.players)]
    own = view["seat"]
    if setup.players > 2 and own is not None and own >= 0:
        seats = seats[own + 1 :] + seats[: own + 1]  # a short screen shows only the last
    facts = [say("Round {number}, {pool} in the pool.", number=view["round"], pool=view["pool"])]
    if (spin := view["spin"]) and (number := spin["number"]):
        facts.append(say("Last spin: {number} out of {top}.", number=number, top=spin["spinner"]))
    key = Text(tell(say("[7] is a tile, and <7> one of the last that its player laid.")), "dim")
    return Group(Columns(seats, padding=(1, 5)), Text(), Text(tell(paragraph(facts))), key)


def _seat(setup: Setup, view: PaKaView, seat: int) -> Text:
    name, colour, _ = setup.seats[seat]
    hand = view["hands"][seat]
    tiles = ["?"] * view["hand_sizes"][seat] if hand is None else map(str, hand)
    spinners = ("--" if top in view["used"][seat] else f"s{top}" for top in SPINNERS)
    turns = view["pad"][-1][seat]
    entries = [f"{points:+}" for points in turns] + [f"= {sum(turns)}"] * (len(turns) > 1)
    score = say("{points:1 point|# points}", points=view["scores"][seat])
    layout = say("Layout {letter}", letter=view["layouts"][seat])
    lines = [
        Text.assemble(
            (f" {tell(name)} ", _TILES[colour]), " ", (tell(score), "bold"), ", ", tell(layout)
        ),
        Text("   " + "".join(f" {column} " for column in COLUMNS), "bold"),
        *_layout(setup, view, seat),
        _entry(say("Hand"), " ".join(tiles) or "--", "dim" if hand is None else "bold"),
        _entry(say("Spinners"), " ".join(spinners)),
        _entry(say("Round"), " ".join(entries)),
    ]
    if left := view["leftover"][seat]:
        lines.append(_entry(say("Left in hand"), f"-{left}"))
    return Text("\n").join(lines)


def _entry(label: str, value: str, style: str = "") -> Text:
    return Text.assemble(f"{tell(label):8} ", (value, style))


def _layout(setup: Setup, view: PaKaView, seat: int) -> list[Text]:
    """Bare cells that no tile in a visible hand matches are dim, which makes rows easy to find."""
    style, hand = _TILES[setup.seats[seat].colour], view["hands"][seat]
    lines = [Text.assemble((f"{row + 1:2} ", "bold")) for row in range(SIZE)]
    for cell, digit in enumerate("".join(layout_of(setup, seat))):
        line = lines[cell // SIZE]
        if CELLS[cell] in view["last_laid"][seat]:
            line.append(f"<{digit}>", style)
        elif CELLS[cell] in view["covered"][seat]:
            line.append(f"[{digit}]", style)
        else:
            line.append(f" {digit} ", "bold" if hand and int(digit) in hand else "dim")
    return lines
