"""Plays made on the board: pick a piece and where it lands, then the same for its partner."""

from collections.abc import Sequence
from functools import cache

from bygones.core.drawing.scene import Gesture
from bygones.core.seats import CHANCE
from bygones.core.sentences import say
from bygones.games.my_wife_and_i.board import LANES, spot_id
from bygones.games.my_wife_and_i.notation import LETTERS, LUCKY_MOVES, PASS, TOKENS
from bygones.games.my_wife_and_i.rules.kernel import is_lucky
from bygones.games.my_wife_and_i.rules.state import Position
from bygones.games.my_wife_and_i.rules.steps import IMPOSSIBLE
from bygones.games.my_wife_and_i.rules.track import row_of, side_of, square_of, who_is
from bygones.games.my_wife_and_i.rules.turns import numbers_of
from bygones.games.my_wife_and_i.text.moves import Landing, landings
from bygones.games.my_wife_and_i.text.words import role, spot
from bygones.games.my_wife_and_i.view import PIECE_IDS


def gestures(position: Position, codes: Sequence[int]) -> list[Gesture]:
    if position.state.to_move == CHANCE:
        return [Gesture(TOKENS[code], _spin_label(*numbers_of(code))) for code in codes]
    if list(codes) == [PASS]:
        return [Gesture(TOKENS[PASS], say("Pass"))]
    plays = {TOKENS[code]: list(landings(position, code)) for code in codes}
    made = [_on_the_board(position, token, play) for token, play in plays.items()]
    # Most spins allow two orders that come to the same thing. One press then does for four picks.
    if len(plays) > 1 and len({play[-1].after for play in plays.values()}) == 1:
        made.append(Gesture(made[0].token, say("Move both"), covers=made[0].covers))
    return made


def _spin_label(outer: int, inner: int) -> str:
    return say("Spin of {outer} and {inner}", outer=outer, inner=inner)


def _on_the_board(position: Position, token: str, play: list[Landing]) -> Gesture:
    steps = tuple((landing.piece, landing.rows) for landing in play if not landing.is_gain)
    ends = [landing.square for landing in play if not landing.is_gain]
    label, prompts = _words(steps, is_lucky(position.state))
    return Gesture(
        token,
        label,
        [
            pick
            for (piece, _), end in zip(steps, ends, strict=True)
            for pick in (PIECE_IDS[piece], spot(end))
        ],
        covers=[spot(landing.square) for landing in play if landing.square != IMPOSSIBLE],
        badges=[badge for _, rows in steps for badge in ("", str(rows))],
        prompts=prompts,
    )


@cache
def _words(steps: tuple[tuple[int, int], ...], lucky: bool) -> tuple[str, tuple[str, ...]]:
    """A play's label, and what to say while each of its picks is awaited."""
    (piece, rows), *rest = steps
    first = say("14 left: how far does the {role} go?", role=role(piece)) if lucky else ""
    if not rest:
        alone = lucky and rows < LUCKY_MOVES
        label = say("{Role} {rows} only" if alone else "{Role} {rows}", role=role(piece), rows=rows)
        return label, ("", first)
    partner, left = role(rest[0][0]), rest[0][1]
    label = say(
        "{Role} {rows}, {partner} {left}", role=role(piece), rows=rows, partner=partner, left=left
    )
    second = say(
        "{left} left: now move the {role}." if lucky else "Now move the {role}.",
        left=left,
        role=partner,
    )
    return label, ("", first, second, second)


def chance_label(position: Position) -> str:
    return say("Spin again" if position.state.lucky_doubles else "Spin")


def attempt(position: Position, picks: Sequence[str]) -> str:
    placement, side = int(position.state.placement), side_of(int(position.state.turn))
    own = {
        name: piece
        for piece in (side + 2, side)
        for name in (PIECE_IDS[piece], spot(square_of(placement, piece)))
    }
    last_row = position.setup.plan.last_row
    rows = {spot_id(row, lane): row for row in range(last_row + 1) for lane in LANES}
    if len(picks) not in (2, 4):
        return ""
    steps = []
    for picked, target in zip(picks[::2], picks[1::2], strict=True):
        if picked not in own or target not in rows:
            return ""
        count = rows[target] - row_of(placement, own[picked])
        steps.append(f"{LETTERS[who_is(own[picked])]}{max(count, 0)}")
    return ",".join(steps)
