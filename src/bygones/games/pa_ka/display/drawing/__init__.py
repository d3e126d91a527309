"""PA-KA on the table: a layout for each seat, the rack and pool, the spinners and the score pad."""

from collections.abc import Iterable
from functools import cache, lru_cache

from bygones.core.drawing.scene import Panel, Piece, Scene, ScorePad, Spot
from bygones.core.languages import cache_by_language
from bygones.core.seats import COLOURS
from bygones.core.sentences import say, who
from bygones.games.pa_ka.board import Layout
from bygones.games.pa_ka.display.drawing import finding, parts, tray
from bygones.games.pa_ka.display.drawing.parts import CELL
from bygones.games.pa_ka.notation import CELLS
from bygones.games.pa_ka.options import Setup, layout_of
from bygones.games.pa_ka.view import PaKaView

_PAD_TITLE, _ROUND, _TOTAL = say("Score pad"), say("Round"), say("Total")


@cache_by_language(maxsize=64)
def panels(setup: Setup) -> tuple[Panel, ...]:
    return (*(_layout(setup, seat) for seat in range(setup.players)), tray.rack(), tray.spinners())


def scene(setup: Setup, view: PaKaView) -> Scene:
    """A seated viewer sees its own layout and rack large; anyone else follows the turn."""
    seats, viewer = range(setup.players), view["seat"]
    near = viewer if viewer is not None and viewer in seats else view["turn"]
    pieces: list[Piece] = []
    for seat in seats:
        tiles = _laid_tiles(layout_of(setup, seat), seat)
        pieces += map(tiles.__getitem__, view["covered"][seat])
    pieces += tray.racked(view["hands"][near], view["hand_sizes"][near])
    pieces += tray.on_spinners(setup, view)
    return Scene(
        f"layout-{near}",
        tray=("rack", "spinners"),
        aside=[f"layout-{seat}" for seat in seats if seat != near],
        pieces=pieces,
        marks={**tray.pool_marks(view["pool"]), f"layout-{near}": _help(setup, view, near)},
        notes=[_note(view, seat, near) for seat in seats],
        sheets=[_score_pad(setup, view)],
    )


def _help(setup: Setup, view: PaKaView, seat: int) -> str:
    digits, hand = "".join(layout_of(setup, seat)), view["hands"][seat]
    if view["rows"] and seat == view["turn"]:
        covered = set(map(CELLS.index, view["covered"][seat]))
        return finding.possible_rows(digits, view["rows"], covered)
    if hand and view["step"] not in ("deal", "over"):
        return finding.matching(digits, frozenset(hand))
    return ""


def _note(view: PaKaView, seat: int, near: int) -> str:
    hand = view["hands"][seat]
    if hand and seat != near:
        return say("holds {digits}", digits="".join(map(str, hand)))
    return _held(view["hand_sizes"][seat])


@cache
def _held(count: int) -> str:
    return say("{held:1 tile|# tiles}", held=count)


def _score_pad(setup: Setup, view: PaKaView) -> ScorePad:
    seats, pad, scores, left = range(setup.players), view["pad"], view["scores"], view["leftover"]
    rows = [
        [str(number), *map(_sum, map(tuple, entries))]
        for number, entries in enumerate(pad, 1)
        if not setup.position or number == len(pad) or any(map(any, entries))
    ]
    # A game that starts from a position has scores from before its pad.
    earlier = [scores[s] + left[s] - sum([sum(entries[s]) for entries in pad]) for s in seats]
    if any(earlier):
        rows.insert(0, [say("Earlier"), *_signed(earlier)])
    if any(left):
        rows.append([say("Left in hand"), *_signed(-points for points in left)])
    rows.append([_TOTAL, *_signed(scores)])
    return ScorePad(_PAD_TITLE, [_ROUND, *_names(setup)], rows)


@lru_cache(maxsize=64)
def _names(setup: Setup) -> list[str]:
    return [say("{Player}", player=who(setup, seat)) for seat in range(setup.players)]


@lru_cache(maxsize=4096)
def _sum(turns: tuple[int, ...]) -> str:
    """A seat's turns in a round, with their total: 23 + 13 − 8 = 28."""
    if len(turns) < 2:
        return "".join(_signed(turns))
    first, total = _signed([turns[0], sum(turns)])
    rest = (f"{'−' if points < 0 else '+'} {abs(points)}" for points in turns[1:])
    return " ".join([first, *rest, "=", total])


def _signed(scores: Iterable[int]) -> list[str]:
    return [str(score).replace("-", "−") for score in scores]


def _layout(setup: Setup, seat: int) -> Panel:
    digits, letter = layout_of(setup, seat), setup.options["layouts"][seat]
    colour = COLOURS[seat]
    spots = [
        Spot(f"{seat}:{name}", f"{name}, {digit}", *parts.centre(cell), CELL, CELL)
        for cell, (name, digit) in enumerate(zip(CELLS, "".join(digits), strict=True))
    ]
    return Panel(
        f"layout-{seat}",
        say("{Owner:'s} layout", owner=who(setup, seat)),
        parts.WIDTH,
        parts.HEIGHT,
        parts.layout(setup, letter, colour),
        spots,
        {str(digit): parts.tile(digit, colour) for digit in range(10)},
        crop=parts.PLAYING_AREA,
        seat=seat,
    )


@lru_cache(maxsize=256)
def _laid_tiles(digits: Layout, seat: int) -> dict[str, Piece]:
    """By cell: the tile that would cover it."""
    return {
        name: Piece(
            f"tile-{seat}:{name}",
            f"layout-{seat}",
            digit,
            *parts.centre(cell),
            say("covered"),
            f"{seat}:{name}",
        )
        for cell, (name, digit) in enumerate(zip(CELLS, "".join(digits), strict=True))
    }
