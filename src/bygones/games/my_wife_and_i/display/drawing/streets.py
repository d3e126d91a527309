"""The board for a small screen: no scenery, only the track, in streets that run to and fro.

Each row of the track takes one *slot* of a street. START takes the first two, and OUT the last two.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Final, NamedTuple

from bygones.core.drawing import svg
from bygones.core.drawing.scene import Panel, Spot
from bygones.core.drawing.style import CARD, CHALK, INK, SANS, SOLID, lettering, provenance
from bygones.core.drawing.svg import Point
from bygones.core.sentences import joined, say
from bygones.games.my_wife_and_i.board import COLOURS, Plan
from bygones.games.my_wife_and_i.display.drawing import buildings, figures, squares
from bygones.games.my_wife_and_i.display.drawing.route import HALF, SQUARE, Row
from bygones.games.my_wife_and_i.options import Setup
from bygones.games.my_wife_and_i.text.words import OUT, START, shop_name

ROOMS: Final = ((352, 410), (382, 590), (590, 290))
"""In pixels, what a small phone, a tall one and one held sideways have for the board."""

_START = _OUT = 2
_END = 2 + _OUT
"""The house and OUT stay together in the last street."""
_VERGE = 17
"""Above each street, for its signs."""
_TURN = 12
"""At each side, for the arrows from street to street."""
_FOOT = 3


@dataclass(frozen=True)
class Streets:
    slots: int
    length: int
    """How many slots a street has."""

    @property
    def id(self) -> str:
        return f"town-{self.length}"

    @property
    def count(self) -> int:
        return -(-self.slots // self.length)

    @property
    def size(self) -> Point:
        return self.length * SQUARE + 2 * _TURN, self.count * (2 * SQUARE + _VERGE) + _FOOT

    def slot(self, number: int) -> Row:
        street, along = divmod(number, self.length)
        y = street * (2 * SQUARE + _VERGE) + _VERGE + SQUARE
        if street % 2:
            return Row(_TURN + (self.length - along) * SQUARE, y, 270)
        return Row(_TURN + along * SQUARE, y, 90)

    def row(self, number: int) -> Row:
        return self.slot(_START + number - 1)

    def on_start(self, side: int, wife: bool) -> Point:
        return self.slot(0 if wife else 1).centre(side)

    def on_out(self, side: int, wife: bool) -> Point:
        return self.slot(self.slots - _OUT + (not wife)).centre(side)


class _Sign(NamedTuple):
    street: int
    x: float
    width: float
    words: str
    fill: str


def arrangements(plan: Plan) -> list[Streets]:
    """For each of `ROOMS`, the streets with the largest squares."""
    slots = _START + plan.last_row + _OUT
    lengths = range(_END, slots + 1)
    tries = [Streets(slots, length) for length in lengths if (slots - 1) % length + 1 >= _END]

    def scale(streets: Streets, room: Point) -> float:
        return min(have / need for have, need in zip(room, streets.size, strict=True))

    return list(dict.fromkeys(max(tries, key=lambda each: scale(each, room)) for room in ROOMS))


def panel(setup: Setup, streets: Streets, title: str) -> Panel:
    plan: Plan = setup.plan
    laid = squares.lay(setup, [streets.row(number) for number in range(plan.last_row + 1)])
    backdrop = (
        svg.rect(0, 0, *streets.size, rx=8, fill=buildings.LAWN)
        + _turns(streets)
        + _beds(plan, streets)
        + squares.draw(setup, laid, shop_names=False)
        + _ends(streets)
        + _arrows(setup, streets)
        + _signs(setup, streets)
    )
    ends = [
        Spot(f"out-{colour}", squares.out_label(setup, colour), *_out(streets, side), 80, SQUARE)
        for side, colour in enumerate(COLOURS)
    ]
    start = Spot("start", START, *streets.slot(1)[:2], 2 * SQUARE, 2 * SQUARE)
    spots = [start, *squares.spots(setup, laid), *ends]
    return Panel(streets.id, title, *streets.size, backdrop, spots, figures.counters(), unit=SQUARE)


def _out(streets: Streets, side: int) -> Point:
    return streets.slot(streets.slots - 1).within(0.25 + side / 2, 0)


def _runs(streets: Streets, first: int, stop: int) -> Iterator[tuple[int, float, float, float]]:
    """The street, the left and right edge and the middle line of each stretch of these slots."""
    for street, run in groupby(range(first, stop), lambda slot: slot // streets.length):
        rows = list(map(streets.slot, run))
        left, right = sorted((rows[0].x, rows[-1].point(0, SQUARE)[0]))
        yield street, left, right, rows[0].y


def _aisle(plan: Plan, streets: Streets) -> Iterator[tuple[int, float, float, float]]:
    return _runs(streets, _START + plan.road, _START + plan.road + plan.aisle)


def _beds(plan: Plan, streets: Streets) -> str:
    """What the squares lie on: a kerb, and green along the aisle."""
    road = [
        f"M{left - 1:g} {y:g}H{right + 1:g}"
        for _, left, right, y in _runs(streets, 0, streets.slots)
    ]
    aisle = [f"M{left:g} {y:g}H{right:g}" for _, left, right, y in _aisle(plan, streets)]
    return svg.stroke(road, INK, 2 * SQUARE + 3) + svg.stroke(aisle, SOLID["green"], 2 * SQUARE + 5)


def _turns(streets: Streets) -> str:
    """A broad arrow round the end of each street, into the next."""
    turns = []
    for slot in range(streets.length, streets.slots, streets.length):
        x, y, heading, _ = streets.slot(slot)
        out, top = (_TURN - 1) * (1 if heading == 270 else -1), y - 3 * SQUARE - _VERGE
        side = f"M{x:g} {top:g}q{out} 0 {out} 30V{y + 10:g}q0 30 {-out} 30z"
        heads = [f"M{x + out / 2 - 4:g} {top + drop:g}h8l-4 9z" for drop in (52, 84, 116)]
        turns.append(svg.path(side, fill=INK) + svg.path(heads, fill=CARD))
    return "".join(turns)


def _arrows(setup: Setup, streets: Streets) -> str:
    """Between the lanes, pointing the way."""
    rows = [streets.slot(n) for n in range(_START, _START + setup.plan.road) if n % streets.length]
    heads = (svg.through([r.point(-4, -3), r.point(0, 5), r.point(4, -3)]) + "z" for r in rows)
    return svg.path(heads, fill=INK)


def _ends(streets: Streets) -> str:
    x, y, *_ = streets.slot(1)
    grounds = [svg.rect(x - SQUARE, y - SQUARE, 2 * SQUARE, 2 * SQUARE, fill=buildings.PAVING)]
    words = []
    for side, colour in enumerate(COLOURS):
        x, y = _out(streets, side)
        grounds.append(svg.rect(x - SQUARE, y - HALF, 2 * SQUARE, SQUARE, fill=SOLID[colour]))
        words.append(svg.fitted(x, y, OUT, 19, 2 * SQUARE - 4, fill=CHALK))
    return svg.group(*grounds, stroke=INK, stroke_width=0.9) + lettering(SANS, *words)


def _signs(setup: Setup, streets: Streets) -> str:
    plates, words = [], []
    for sign in _all_signs(setup, streets):
        top = sign.street * (2 * SQUARE + _VERGE) + 2
        plates.append(svg.rect(sign.x - sign.width / 2, top, sign.width, 15, rx=3, fill=sign.fill))
        ink = CHALK if sign.fill == SOLID["green"] else INK
        words.append(svg.fitted(sign.x, top + 7.5, sign.words, 13, sign.width - 3, fill=ink))
    claim = provenance(custom=bool(setup.custom_board))
    origin = svg.fitted(0, 0, claim, 9, 2 * SQUARE + _VERGE, font_weight="normal")
    note = svg.at(_TURN / 2 - 1, _VERGE + SQUARE - 3, origin, turn=-90)
    return svg.group(*plates, stroke=INK, stroke_width=0.8) + lettering(SANS, *words, note)


def _all_signs(setup: Setup, streets: Streets) -> Iterator[_Sign]:
    plan: Plan = setup.plan
    yield _Sign(0, _TURN + SQUARE, 2 * SQUARE, START, CARD)
    for street, left, right, _ in _aisle(plan, streets):
        words = buildings.EXIT_AISLE if right - left > SQUARE else say("AISLE")
        yield _Sign(street, (left + right) / 2, right - left, words, SOLID["green"])
    for street, left, right, _ in _runs(streets, streets.slots - _END, streets.slots):
        yield _Sign(street, (left + right) / 2, right - left, buildings.CUSTOM_HOUSE, CARD)
    rows = {purchase.row for purchase in plan.purchases}
    for row, shops in groupby(plan.purchases, lambda purchase: purchase.row):
        street, (x, _) = (_START + row - 1) // streets.length, streets.row(row).within(0.5)
        crowded = {row - 1, row + 1} & {0, *rows, plan.road + 1}
        width = SQUARE if crowded else 2 * SQUARE - 4
        x = min(max(x, width / 2 + 2), streets.size[0] - width / 2 - 2)
        name = joined(dict.fromkeys(shop_name(setup, purchase) for purchase in shops), " / ")
        yield _Sign(street, x, width, name, squares.SHOP)
