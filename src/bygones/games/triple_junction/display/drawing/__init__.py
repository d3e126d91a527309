"""Triple Junction on the table: the board, each seat's men in hand, and the lines used."""

from functools import cache, lru_cache
from itertools import chain
from typing import cast

from bygones.core.drawing import svg
from bygones.core.drawing.scene import Panel, Piece, Scene, Sheet, Spot
from bygones.core.drawing.style import (
    CARD,
    CHALK,
    SANS,
    SOLID,
    TINT,
    badge,
    emblem,
    lettering,
    provenance,
)
from bygones.core.seats import COLOURS
from bygones.games.triple_junction.display.drawing import playfield
from bygones.games.triple_junction.display.drawing.lines import miniature, thread
from bygones.games.triple_junction.display.drawing.playfield import MAN, SIZE, TEAL, place
from bygones.games.triple_junction.geometry import POINTS, Line, lines
from bygones.games.triple_junction.options import MEN, Setup
from bygones.games.triple_junction.view import JunctionView

_HAND_Y = SIZE + 44
_HEIGHT = SIZE + 120
_CHART_COLUMNS = 12


@lru_cache(maxsize=64)
def panels(setup: Setup) -> tuple[Panel, ...]:
    return (_board(setup), _chart(setup)) if _has_chart(setup) else (_board(setup),)


def scene(setup: Setup, view: JunctionView) -> Scene:
    seats = range(setup.players)
    pieces = [_man_in_hand(setup.players, s, n) for s in seats for n in range(view["hands"][s])]
    pieces += [_man_on_board(seat, point) for seat in seats for point in view["men"][seat]]
    used = [(cast("Line", tuple(line)), seat) for seat in seats for line in view["used"][seat]]
    marks = {"board": _board_marks(setup, view, used)}
    if _has_chart(setup):
        charted = lines(setup.options)
        marks["chart"] = "".join(_stamp(charted.index(line), seat) for line, seat in used)
    return Scene(
        "board",
        aside=("chart",) if _has_chart(setup) else (),
        pieces=pieces,
        marks=marks,
        notes=[_note(view, seat) for seat in seats],
        sheets=[_record(setup, view)] if setup.options["reuse"] != "free" else (),
    )


def _board_marks(setup: Setup, view: JunctionView, used: list[tuple[Line, int]]) -> str:
    threads = [thread(line, COLOURS[seat]) for line, seat in used]
    marks = [each.strand for each in threads] + [each.emblems for each in threads]
    if setup.options["target"]:
        knots = frozenset(knot for each in threads for knot in each.knots)
        covered = chain.from_iterable(view["men"])
        marks += [playfield.number_tag(point, setup.plan.number(point), knots) for point in covered]
    marks += [_out(setup.players, seat) for seat, plays in enumerate(view["playing"]) if not plays]
    return "".join(marks)


def _has_chart(setup: Setup) -> bool:
    return setup.options["bent"] == "yes" and setup.options["reuse"] != "free"


def _note(view: JunctionView, seat: int) -> str:
    if not view["playing"][seat]:
        return "out"
    in_hand, placed = view["hands"][seat], len(view["men"][seat])
    return f"{in_hand} in hand" if in_hand else f"{placed} men"


def _record(setup: Setup, view: JunctionView) -> Sheet:
    rows = [
        (seat.name, ", ".join(" ".join(line) for line in used) or "none yet")
        for seat, used in zip(setup.seats, view["used"], strict=True)
    ]
    return Sheet("Lines used", ("Player", "Lines"), rows)


@cache
def _man_on_board(seat: int, point: str) -> Piece:
    colour = COLOURS[seat]
    label = f"{colour.title()} man"
    return Piece(f"man-{seat}-{point}", "board", colour, *place(point), label, point)


@cache
def _man_in_hand(players: int, seat: int, number: int) -> Piece:
    hand, colour = _hand(players, seat), COLOURS[seat]
    reach = hand.width / 2 - MAN - 8
    x = hand.x - reach + 2 * reach * number / (MEN[players] - 1)
    label = f"{colour.title()} man in hand"
    return Piece(f"man-{seat}-{number}", "board", colour, x, hand.y - 1, label, hand.id)


def _hand(players: int, seat: int) -> Spot:
    share = (SIZE - 38) / players
    x = 19 + share * (seat + 0.5)
    label = f"{COLOURS[seat].title()}'s men in hand"
    return Spot(f"hand-{seat}", label, x, _HAND_Y, share - 10, 76)


@cache
def _out(players: int, seat: int) -> str:
    hand = _hand(players, seat)
    return svg.rect(hand.x - 56, hand.y - 24, 112, 48, rx=24, fill=TEAL) + lettering(
        SANS, svg.text(hand.x, hand.y, "OUT", 28), fill=CHALK
    )


def _board(setup: Setup) -> Panel:
    assert setup.board
    scoring = bool(setup.options["target"])
    hands = [_hand(setup.players, seat) for seat in range(setup.players)]
    trays = [
        svg.rect(h.x - h.width / 2, h.y - 38, h.width, 76, rx=38, fill=TINT[seat.colour])
        + svg.stroke(emblem(seat.colour, h.x - h.width / 2 + 38, h.y, 14), SOLID[seat.colour], 3)
        for h, seat in zip(hands, setup.seats, strict=True)
    ]
    backdrop = (
        svg.rect(0, 0, SIZE, _HEIGHT, rx=22, fill=TEAL)
        + playfield.draw(setup, numbered=scoring)
        + "".join(trays)
        + playfield.imprint(setup, _HEIGHT - 20)
    )
    points = [
        Spot(p, f"{p}, worth {setup.plan.number(p)}" if scoring else p, *place(p), 66, 66, True)
        for p in POINTS
    ]
    looks = {seat.colour: playfield.man(seat.colour) for seat in setup.seats}
    title = f"{setup.board.name}, {provenance(custom=bool(setup.custom_board))}"
    return Panel("board", title, SIZE, _HEIGHT, backdrop, points + hands, looks)


def _chart(setup: Setup) -> Panel:
    charted = lines(setup.options)
    diagonals = setup.options["diagonals"] != "none"
    width, height = _CHART_COLUMNS * 76 + 16, -(-len(charted) // _CHART_COLUMNS) * 96 + 12
    backdrop = svg.rect(0, 0, width, height, rx=14, fill=CARD) + "".join(
        svg.at(*_in_chart(number), miniature(line, diagonals=diagonals))
        for number, line in enumerate(charted)
    )
    return Panel("chart", f"All {len(charted)} lines", width, height, backdrop)


def _in_chart(number: int) -> svg.Point:
    row, column = divmod(number, _CHART_COLUMNS)
    return 46 + 76 * column, 48 + 96 * row


@cache
def _stamp(number: int, seat: int) -> str:
    """Frames a line of the chart, with the seat's emblem in the seat's own corner."""
    colour = COLOURS[seat]
    x, y = _in_chart(number)
    frame = svg.stroke(svg.box(x - 36, y - 37, 72, 88), SOLID[colour], 3)
    return frame + badge(colour, x + (-24, 24)[seat % 2], y + (-25, 23)[seat // 2], 12)
