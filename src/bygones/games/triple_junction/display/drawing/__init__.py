"""Triple Junction on the table: the board, each seat's men in hand, and the lines used."""

from functools import cache, lru_cache
from itertools import product
from typing import cast

from bygones.core.drawing import svg
from bygones.core.drawing.scene import Panel, Piece, Scene, ScorePad, Spot
from bygones.core.drawing.style import SOLID, TINT, emblem, provenance
from bygones.core.languages import cache_by_language
from bygones.core.seats import COLOURS
from bygones.core.sentences import Who, joined, say, who
from bygones.games.triple_junction.display.drawing import lines, playfield
from bygones.games.triple_junction.display.drawing.playfield import MAN, SIZE, TEAL, place
from bygones.games.triple_junction.geometry import MEN, POINTS, Line
from bygones.games.triple_junction.options import Setup
from bygones.games.triple_junction.text.reading import line_name
from bygones.games.triple_junction.view import JunctionView

_HAND_Y = SIZE + 44
_HEIGHT = SIZE + 120
_PLAYER, _USED = say("Player"), say("Lines used")


@cache_by_language(maxsize=64)
def panels(setup: Setup) -> tuple[Panel, ...]:
    return (_board(setup), *(_chart(setup, seat) for seat in _charts(setup)))


def scene(setup: Setup, view: JunctionView) -> Scene:
    seats, scoring = range(setup.players), bool(setup.options["target"])
    players = [who(setup, seat) for seat in seats]
    pieces = [
        _man_in_hand(players[seat], setup.players, number)
        for seat in seats
        for number in range(view["hands"][seat])
    ]
    pieces += [
        _man_on_board(players[seat], point, scoring, not view["playing"][seat])
        for seat in seats
        for point in view["men"][seat]
    ]
    pieces += [
        _man_on_board(players[seat], point, scoring, False)
        for seat in seats
        for point in view["blocked"][seat]
    ]
    used = [cast("tuple[Line, ...]", tuple(map(tuple, own))) for own in view["used"]]
    charts = {
        f"lines-{seat}": "".join(lines.charted(line, COLOURS[seat]) for line in used[seat])
        for seat in _charts(setup)
    }
    record = ScorePad(_USED, (_PLAYER, _USED), list(map(_entry, players, used)))
    return Scene(
        "board",
        aside=list(charts),
        pieces=pieces,
        marks={"board": _board_marks(setup, view, used), **charts},
        notes=[_note(view, seat) for seat in seats],
        sheets=[record] if setup.options["reuse"] != "free" else (),
    )


def _board_marks(setup: Setup, view: JunctionView, used: list[tuple[Line, ...]]) -> str:
    threads = [lines.thread(line, COLOURS[seat]) for seat, own in enumerate(used) for line in own]
    marks = [_goal(setup.options["target"])]
    marks += [each.strand + each.emblems for each in threads]
    marks += [_out(setup.players, seat) for seat, plays in enumerate(view["playing"]) if not plays]
    return "".join(marks)


@lru_cache(maxsize=64)
def _goal(target: int) -> str:
    """A mark, as the board itself is the same for any target."""
    return playfield.goal(target) if target else ""


def _charts(setup: Setup) -> range:
    """The seats that have one. Bent lines crowd the board, so each seat's are also shown alone."""
    crowded = setup.options["bent"] == "yes" and setup.options["reuse"] != "free"
    return range(setup.players if crowded else 0)


def _note(view: JunctionView, seat: int) -> str:
    return _men_left(view["playing"][seat], view["hands"][seat], len(view["men"][seat]))


@cache
def _men_left(playing: bool, held: int, placed: int) -> str:
    if not playing:
        return say("out")
    return say("{held} in hand" if held else "{placed:1 man|# men}", held=held, placed=placed)


@lru_cache(maxsize=4096)
def _entry(player: Who, used: tuple[Line, ...]) -> tuple[str, str]:
    named = ", ".join(map(line_name, used)) or say("None yet")
    return say("{Player}", player=player), named


@cache
def _man_on_board(owner: Who, point: str, numbered: bool, beaten: bool) -> Piece:
    (seat,) = owner.seats
    label = say("{Owner:'s} beaten man" if beaten else "{Owner:'s} man", owner=owner)
    look = _look(COLOURS[seat], point if numbered else "", beaten)
    return Piece(f"man-{seat}-{point}", "board", look, *place(point), label, point)


def _look(colour: str, point: str, beaten: bool) -> str:
    return "-".join(filter(None, [colour, point, "beaten" * beaten]))


def _looks(setup: Setup) -> dict[str, str]:
    """In a game that is played to a score, a man has a look for each point."""
    looks, fates = {}, (False, True) if setup.options["beaten"] == "stay" else (False,)
    for _, colour, _ in setup.seats:
        looks[colour] = playfield.man(colour)
        if True in fates:
            looks[_look(colour, "", True)] = playfield.beaten_man(colour)
        for point, beaten in product(POINTS if setup.options["target"] else (), fates):
            look = playfield.numbered_man(colour, setup.plan.number(point), beaten=beaten)
            looks[_look(colour, point, beaten)] = look
    return looks


@cache
def _man_in_hand(owner: Who, players: int, number: int) -> Piece:
    (seat,) = owner.seats
    hand = _hand(players, seat)
    reach = hand.width / 2 - MAN - 3
    x = round(hand.x - reach + 2 * reach * number / (MEN[players] - 1), 1)
    label = say("{Owner:'s} man in hand", owner=owner)
    return Piece(f"man-{seat}-{number}", "board", COLOURS[seat], x, hand.y - 1, label, hand.id)


def _hand(players: int, seat: int) -> Spot:
    share = (SIZE - 38) / players
    x = 19 + share * (seat + 0.5)
    return Spot(f"hand-{seat}", say("in hand"), x, _HAND_Y, share - 10, 76)


@cache
def _out(players: int, seat: int) -> str:
    hand = _hand(players, seat)
    cross = f"M{svg.pair((hand.x - 20, hand.y - 20))}l40 40m0-40l-40 40"
    return svg.stroke(cross, TEAL, 8, stroke_linecap="round")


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
        Spot(
            p,
            say("{point}, worth {number}", point=p, number=setup.plan.number(p)) if scoring else p,
            *place(p),
            2 * MAN,
            2 * MAN,
            True,
        )
        for p in POINTS
    ]
    title = joined([setup.board.name, provenance(custom=bool(setup.custom_board))], ", ")
    title = setup.named.title if setup.named.variant else title
    return Panel("board", title, SIZE, _HEIGHT, backdrop, points + hands, _looks(setup))


def _chart(setup: Setup, seat: int) -> Panel:
    title = say("{Owner:'s} used lines", owner=who(setup, seat))
    backdrop = lines.chart(setup.options, COLOURS[seat])
    return Panel(f"lines-{seat}", title, SIZE, SIZE, backdrop, seat=seat)
