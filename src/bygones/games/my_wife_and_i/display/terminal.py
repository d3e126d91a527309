"""The town in a terminal: the track runs from left to right, in strips that fit 80 columns."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size
from rich.console import Group
from rich.text import Text

from bygones.core.sentences import say, tell
from bygones.games.my_wife_and_i.board import COLOURS, LANES, Plan, spot_id
from bygones.games.my_wife_and_i.display.spins import spin_on_show
from bygones.games.my_wife_and_i.options import Setup
from bygones.games.my_wife_and_i.text.words import OUT, START
from bygones.games.my_wife_and_i.view import WifeView

_WIDTH = 80
_LANES = [say("lane {lane}", lane=lane) for lane in LANES]
_KEY = say("R Red, B Blue, H husband, W wife; r and b are their safeties; + is a shop")


def draw(setup: Setup, view: WifeView) -> Group:
    plan: Plan = setup.plan
    strips = -(-plan.last_row // ((_WIDTH - _margin()) // _cell(plan)))
    length = -(-plan.last_row // strips)
    lines = [_off_track(START, view, "start")] if "start" in view["pieces"].values() else []
    for first in range(1, plan.last_row + 1, length):
        lines += _strip(setup, view, range(first, min(first + length, plan.last_row + 1)))
    for colour in COLOURS:
        if f"out-{colour}" in view["pieces"].values():
            lines.append(_off_track(OUT, view, f"out-{colour}"))
    if spin := spin_on_show(view):
        lines.append(
            Text(
                tell(say("Spin: outer {outer}, inner {inner}", outer=spin.outer, inner=spin.inner))
            )
        )
    if view["owed"]:
        lines.append(Text(tell(say("Further turns to come: {owed}", owed=view["owed"]))))
    return Group(*lines, Text(tell(_KEY), "dim"))


def _margin() -> int:
    return 1 + max(cell_len(tell(label)) for label in (START, OUT, *_LANES))


def _in_margin(label: str) -> str:
    return set_cell_size(tell(label), _margin())


def _cell(plan: Plan) -> int:
    """So narrow that the usual town takes two strips, which leaves the story room in 24 lines."""
    return 3 if plan.last_row < 100 else 4


def _strip(setup: Setup, view: WifeView, rows: range) -> Iterator[Text]:
    plan: Plan = setup.plan
    cell = _cell(plan)
    yield Text(" " * _margin() + "".join(f"{_heading(plan, row):^{cell}}" for row in rows), "dim")
    for lane in LANES:
        squares = (_square(setup, view, row, lane) for row in rows)
        yield Text.assemble((_in_margin(_LANES[lane]), "dim"), *squares)
    notes = "".join(f"{_gains(plan, row):^{cell}}" for row in rows if row <= plan.road)
    aisle = sum(plan.road < row < plan.house for row in rows) * cell
    house = tell(say("HOUSE")) if rows[-1] >= plan.house else ""
    sign = tell(say("AISLE"))
    zones = f"{sign if aisle >= len(sign) else '':=^{aisle}}" + (house and f" {house}")
    yield Text.assemble(" " * _margin(), (notes, "yellow"), (zones, "green"))


def _heading(plan: Plan, row: int) -> str:
    if row >= plan.house:
        return f'"{plan.corner(row)}"'
    return str(row)


def _gains(plan: Plan, row: int) -> str:
    """`+3` for a whole row, and `3/-` for lane 0 alone."""
    upper, lower = (spot.gain if (spot := plan.purchase(row, lane)) else 0 for lane in LANES)
    if upper == lower:
        return f"+{upper}" if upper else ""
    return f"{upper or '-'}/{lower or '-'}"[: _cell(plan)]


def _square(setup: Setup, view: WifeView, row: int, lane: int) -> Text:
    """An aisle that is one square wide is drawn in the upper lane."""
    plan: Plan = setup.plan
    cell = _cell(plan)
    narrow = setup.options["aisle_lanes"] == "one" and plan.road < row < plan.house
    if narrow and lane:
        return Text(" " * cell)
    lanes = LANES if narrow else (lane,)
    if figures := [figure for each in lanes for figure in _figures(view, spot_id(row, each))]:
        colour, letters = figures[0][0], "".join(letter for _, letter in figures)
        return Text(f"{colour[0].upper() + letters:^{cell}}", _style(colour))
    safety = None if narrow else plan.colour(row, lane)
    return Text(f"{safety[0] if safety else '.':^{cell}}", safety or "dim")


def _off_track(label: str, view: WifeView, spot: str) -> Text:
    figures = (
        Text(f" {colour[0].upper()}{letter} ", _style(colour))
        for colour, letter in _figures(view, spot)
    )
    return Text.assemble((_in_margin(label), "bold"), Text(" ").join(figures))


def _figures(view: WifeView, spot: str) -> list[tuple[str, str]]:
    """The colour and the letter of each piece on a spot."""
    here = (piece.partition("-") for piece, at in view["pieces"].items() if at == spot)
    return [(colour, letter) for colour, _, letter in here]


def _style(colour: str) -> str:
    return f"bold bright_white on {colour}"
