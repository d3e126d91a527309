"""My Wife and I on the table: the town, as a newspaper page or in bare streets, and the wheel."""

import dataclasses
from functools import lru_cache

from msgspec.structs import replace

from bygones.core.drawing.scene import Panel, Piece, Scene
from bygones.core.drawing.svg import Point
from bygones.core.languages import cache_by_language
from bygones.core.sentences import joined, say
from bygones.games.my_wife_and_i.board import COLOURS
from bygones.games.my_wife_and_i.display.drawing import page, streets, wheel
from bygones.games.my_wife_and_i.display.drawing.route import find_route
from bygones.games.my_wife_and_i.display.drawing.squares import is_narrow
from bygones.games.my_wife_and_i.options import Setup
from bygones.games.my_wife_and_i.rules.track import partner_of, side_of, who_is
from bygones.games.my_wife_and_i.text.words import OUT, initial, piece_of, role
from bygones.games.my_wife_and_i.view import PIECE_IDS, WifeView

_APART = (10, 7)
"""How far from the middle each partner stands, when they share a square."""


@cache_by_language(64)
def panels(setup: Setup) -> tuple[Panel, Panel]:
    if setup.position:  # an analysis board sets up many, and they all look alike
        return panels(dataclasses.replace(setup, position=None))
    town = page.panel(setup)
    shapes = [streets.panel(setup, each, town.title) for each in streets.arrangements(setup.plan)]
    return replace(town, shapes=shapes), wheel.panel()


def scene(setup: Setup, view: WifeView) -> Scene:
    places = [view["pieces"][name] for name in PIECE_IDS]
    pieces = [
        _piece(setup, piece, spot, _share(setup, spot, places[partner_of(piece)]))
        for piece, spot in enumerate(places)
    ]
    notes = [
        _note(setup, view, seat, places[seat :: setup.players]) for seat in range(setup.players)
    ]
    return Scene("town", ("wheel",), (), pieces + wheel.pieces(view), wheel.marks(view), notes)


def _share(setup: Setup, spot: str, other: str) -> bool:
    row = _row(spot)
    return bool(row) and (spot == other or (row == _row(other) and is_narrow(setup, row)))


@lru_cache(maxsize=1024)
def _row(spot: str) -> int:
    """0 off the track."""
    return int(spot[1:].partition("l")[0]) if spot.startswith("r") else 0


@lru_cache(maxsize=8192)
def _piece(setup: Setup, piece: int, spot: str, shared: bool) -> Piece:
    name, town = PIECE_IDS[piece], panels(setup)[0]
    side, wife = side_of(piece), bool(who_is(piece))
    route, sign = find_route(setup.plan.road, setup.plan.aisle), 1 if wife else -1
    at: dict[str, Point] = {}
    if spot == "start":  # each couple in the lane by which it leaves, husband first
        x, y = page.on_panel(route, route.rows[0].point(20 if side else -20, 47 - 20 * sign))
        at = {each.id: each.on_start(side, wife) for each in streets.arrangements(setup.plan)}
    elif spot.startswith("out"):
        x, y = page.on_panel(route, page.OUT[COLOURS[side]])
        x += 19 * sign
        at = {each.id: each.on_out(side, wife) for each in streets.arrangements(setup.plan)}
    else:
        x, y = _stand(town, spot, sign * shared)
        at = {shape.id: _stand(shape, spot, sign) for shape in town.shapes if shared}
    return Piece(
        name, "town", name, x, y, say("{Piece}", piece=piece_of(setup, piece)), spot, at=at
    )


def _stand(panel: Panel, spot: str, aside: int) -> Point:
    square = next(each for each in panel.spots if each.id == spot)
    return round(square.x + _APART[0] * aside, 1), round(square.y + _APART[1] * aside, 1)


def _note(setup: Setup, view: WifeView, seat: int, spots: list[str]) -> str:
    """How far the seat's pieces are from the house, shortly enough for a phone."""
    if spots[0].startswith("out"):
        return OUT
    if view["owed"] and seat == view["turn"]:
        return say("{owed:1 more turn|# more turns}", owed=view["owed"])
    left = sum(max(0, setup.plan.house - _row(spot)) for spot in spots)
    return _to_go(left, role(seat) if len(spots) == 1 else "")


@lru_cache(maxsize=1024)
def _to_go(left: int, only: str) -> str:
    """A player with `only` one piece is told which, by the letter that it bears."""
    note = say("{left} to go", left=left) if left else say("in the house")
    return joined([initial(only), note], ": ") if only else note
