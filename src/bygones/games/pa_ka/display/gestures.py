"""PA-KA by hand: pick a spinner, then sweep along a row or pick its two ends."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from bygones.core.drawing.scene import Gesture
from bygones.core.sentences import say
from bygones.games.pa_ka.board import Layout
from bygones.games.pa_ka.notation import CELLS, MISS, ROWS, SPINNERS, TOKENS
from bygones.games.pa_ka.options import layout_of
from bygones.games.pa_ka.rules.state import CHOOSING, LAYING, SPINNING, Position
from bygones.games.pa_ka.rules.tokens import digit_drawn, number_spun, spinner_chosen
from bygones.games.pa_ka.text.rows import bare_cells, spots, spots_of


def gestures(position: Position, codes: Sequence[int]) -> list[Gesture]:
    if position.state.step != LAYING or MISS in codes:
        return [gesture for code in codes for gesture in _ways_to_play(position, code)]
    seat = int(position.state.turn)
    layout = layout_of(position.setup, seat)
    return [way for code in codes for way in _row(layout, seat, code, bare_cells(position, code))]


def attempt(position: Position, picks: Sequence[str]) -> str:
    if len(picks) == 1 and picks[0] in (f"s{top}" for top in SPINNERS):
        return picks[0]
    own = spots(position, range(len(CELLS)))
    if not 1 <= len(picks) <= 2 or not set(picks) <= set(own):
        return ""
    return "-".join(CELLS[cell] for cell in sorted(set(map(own.index, picks))))


def chance_label(position: Position) -> str:
    """Choosing a spinner sets it going, and tiles draw themselves."""
    return ""


def _ways_to_play(position: Position, code: int) -> Iterator[Gesture]:
    token, step = TOKENS[code], position.state.step
    if step == CHOOSING:
        yield _spinner(code)
    elif step == SPINNING:
        yield Gesture(token, say("Spin of {number}", number=number_spun(code)))
    elif step != LAYING:
        yield Gesture(token, say("Draw the tile {digit}", digit=digit_drawn(code)))
    elif code == MISS:
        length = int(position.state.spun)
        label = say("Miss: there is no way to lay {length:a single tile|a row of #}", length=length)
        yield Gesture(token, label)
    else:
        yield from gestures(position, [code])


@cache
def _spinner(code: int) -> Gesture:
    token, label = TOKENS[code], say("Spinner 1 to {top}", top=spinner_chosen(code))
    return Gesture(token, label, (token,), covers=(token,))


@lru_cache(maxsize=8192)
def _row(layout: Layout, seat: int, code: int, bare: tuple[int, ...]) -> list[Gesture]:
    """From either end."""
    digits = [int("".join(layout)[cell]) for cell in bare]
    cells = spots_of(seat, tuple(ROWS[code].cells))
    tiles, score = " + ".join(map(str, digits)), sum(digits)
    label = say(
        "{tiles} from {first} to {last}, for {score}"
        if len(cells) > 1
        else "{tiles} on {first}, for {score}",
        tiles=tiles,
        first=CELLS[ROWS[code].first],
        last=CELLS[ROWS[code].cells[-1]],
        score=score,
    )
    confirm = say("Lay {tiles} for {score:1 point|# points}", tiles=tiles, score=score)
    ends = tuple(dict.fromkeys([cells[0], cells[-1]]))
    return [
        Gesture(TOKENS[code], label, picks, confirm, cells, row=True, score=score)
        for picks in dict.fromkeys([ends, ends[::-1]])
    ]
