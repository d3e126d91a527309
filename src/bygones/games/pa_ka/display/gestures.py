"""PA-KA by hand: pick a spinner, then the two ends of a row, and confirm its score."""

from collections.abc import Iterator, Sequence

from bygones.core.drawing.scene import Gesture
from bygones.games.pa_ka.notation import CELLS, CHOOSE, MISS, ROWS, SPINNERS, TOKENS
from bygones.games.pa_ka.rules.state import Position
from bygones.games.pa_ka.text.rows import a_row_of, new_tiles, spots


def gestures(position: Position, codes: Sequence[int]) -> list[Gesture]:
    return [gesture for code in codes for gesture in _ways_to_play(position, code)]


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
    token = TOKENS[code]
    if code == MISS:
        yield Gesture(token, f"Miss: there is no way to lay {a_row_of(position.state.spun)}")
    elif code not in ROWS:
        yield Gesture(token, f"Spin 1 to {code - CHOOSE}", [token], covers=[token])
    else:
        digits = new_tiles(position, code).values()
        cells = spots(position, ROWS[code].cells)
        offer = f"{' + '.join(map(str, digits))} on {token} scores {sum(digits)}"
        ends = tuple(dict.fromkeys([cells[0], cells[-1]]))
        for picks in dict.fromkeys([ends, ends[::-1]]):
            yield Gesture(token, f"Lay {token} for {sum(digits)}", picks, offer, cells)
