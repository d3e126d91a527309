"""The town: its lengths, safeties and purchase spots (rules 3, 4 and 6)."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Final, NamedTuple

from bygones.core.files.fields import Fields, toml_string
from bygones.core.sentences import say

MAX_ROAD: Final = 200
MAX_AISLE: Final = 40
MAX_GAIN: Final = 99
HOUSE_ROWS: Final = 2
MAX_ROWS: Final = MAX_ROAD + MAX_AISLE + HOUSE_ROWS

LANES: Final = (0, 1)
COLOURS: Final = ("red", "blue")
"""By side. A side's number is also the lane in which it leaves START (rule 5)."""
CHECKERED: Final = "checkered"


class Purchase(NamedTuple):
    row: int
    gain: int
    shop: str
    lane: int | None = None
    """None covers both squares of the row."""

    @property
    def lanes(self) -> tuple[int, ...]:
        return LANES if self.lane is None else (self.lane,)


class Safety(NamedTuple):
    row: int
    lane: int
    colour: str


@dataclass(frozen=True)
class Plan:
    """Row 0 is START. Then come the road, the aisle, the "2" corners and the "1" corners."""

    road: int
    aisle: int
    purchases: tuple[Purchase, ...] = ()
    safeties: tuple[Safety, ...] | None = None
    """None is checkered."""

    @property
    def house(self) -> int:
        """The first row of the Custom House."""
        return self.road + self.aisle + 1

    @property
    def last_row(self) -> int:
        return self.road + self.aisle + HOUSE_ROWS

    def corner(self, row: int) -> int:
        """The number on the corners of a row of the house."""
        return self.last_row + 1 - row

    def colour(self, row: int, lane: int) -> str | None:
        """Whose safety a square is."""
        if self.safeties is None:
            return COLOURS[(row + lane + 1) % 2]
        return self._colours.get((row, lane))

    def purchase(self, row: int, lane: int) -> Purchase | None:
        return self._purchases.get((row, lane))

    @cached_property
    def _colours(self) -> Mapping[tuple[int, int], str]:
        return {(safety.row, safety.lane): safety.colour for safety in self.safeties or ()}

    @cached_property
    def _purchases(self) -> Mapping[tuple[int, int], Purchase]:
        return {(spot.row, lane): spot for spot in self.purchases for lane in spot.lanes}


def spot_id(row: int, lane: int) -> str:
    """A square's name in views, events and drawings."""
    return f"r{row}l{lane}" if row else "start"


def read(fields: Fields) -> Plan:
    _advise_on_other_shapes(fields)
    fields.only("road", "aisle", "safeties", "purchases")
    road, aisle = fields["road"].number(1, MAX_ROAD), fields["aisle"].number(1, MAX_AISLE)
    purchases = _read_purchases(fields.get("purchases", []), road)
    safeties = _read_safeties(fields.get("safeties", CHECKERED), road + aisle + HOUSE_ROWS)
    return Plan(road, aisle, purchases, safeties)


def _advise_on_other_shapes(fields: Fields) -> None:
    """A board that someone finds may have what ours cannot. Say how to come nearest to it."""
    for key in fields.keys():  # noqa: SIM118 - not a dict
        if re.search("house|custom|corner", key):
            fields[key].fail(
                say(
                    "the Custom House cannot be changed: it is a row of two corners marked 2, then "
                    "a row of two marked 1. If yours has another shape, leave this key out and "
                    "count any further rows of it as Exit Aisle; the last moves will then differ "
                    "from your board"
                )
            )
        if re.search("lanes|width|wide", key):
            fields[key].fail(
                say(
                    "the road is always two squares wide, so leave this key out. An Exit Aisle "
                    "that is one square wide is a house rule (rule 3), not part of the board"
                )
            )
    aisle = fields.get("aisle", 0)
    if str(aisle.value).strip().lower() in ("0", "false", "no", "none", "[]"):
        aisle.fail(
            say(
                "a board needs an Exit Aisle of 1 to {most} rows. If yours shows none, count the "
                "last row before the Custom House as the aisle, and the road as one row shorter",
                most=MAX_AISLE,
            )
        )


def _read_purchases(fields: Fields, road: int) -> tuple[Purchase, ...]:
    purchases = []
    taken: set[tuple[int, int]] = set()
    for entry in fields.items(len(LANES) * MAX_ROAD):
        entry.only("row", "gain", "shop", "lane")
        row = entry["row"].number(1, MAX_ROWS)
        if row > road:
            entry["row"].fail(
                say(
                    "purchase spots lie on the road, in rows 1 to {road}, not in {row}",
                    road=road,
                    row=row,
                )
            )
        purchase = Purchase(
            row,
            entry["gain"].number(1, MAX_GAIN),
            entry.get("shop", "").text() or say("Shop"),
            entry["lane"].number(0, 1) if "lane" in entry else None,
        )
        squares = {(row, lane) for lane in purchase.lanes}
        if squares & taken:
            entry["row"].fail(say("two purchase spots cover the same square of row {row}", row=row))
        taken |= squares
        purchases.append(purchase)
    return tuple(sorted(purchases, key=lambda purchase: (purchase.row, purchase.lanes)))


def _read_safeties(fields: Fields, last_row: int) -> tuple[Safety, ...] | None:
    if isinstance(fields.value, str):
        fields.choice(CHECKERED)
        return None
    safeties: dict[tuple[int, int], Safety] = {}
    for entry in fields.items(len(LANES) * MAX_ROWS):
        entry.only("row", "lane", "colour")
        row, lane = entry["row"].number(1, last_row), entry["lane"].number(0, 1)
        if (row, lane) in safeties:
            entry["row"].fail(
                say("the safety on row {row}, lane {lane} is listed twice", row=row, lane=lane)
            )
        safeties[row, lane] = Safety(row, lane, entry["colour"].choice(*COLOURS))
    return tuple(sorted(safeties.values()))


def write(plan: Plan) -> str:
    safeties = toml_string(CHECKERED) if plan.safeties is None else _listed(plan.safeties)
    return (
        f"road = {plan.road}\naisle = {plan.aisle}\nsafeties = {safeties}\n\n"
        "# A spot covers both squares of its row, unless it has `lane = 0` or `lane = 1`.\n"
        f"purchases = {_listed(plan.purchases)}\n"
    )


def _listed(entries: tuple[Purchase, ...] | tuple[Safety, ...]) -> str:
    lines = []
    for entry in entries:
        pairs = (
            f"{key} = {toml_string(value) if isinstance(value, str) else value}"
            for key, value in entry._asdict().items()
            if value is not None
        )
        lines.append(f"  {{ {', '.join(pairs)} }},\n")
    return f"[\n{''.join(lines)}]" if lines else "[]"
