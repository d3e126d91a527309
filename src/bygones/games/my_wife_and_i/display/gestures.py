"""Plays made on the board: pick a piece and where it lands, then the same for its partner."""

from collections.abc import Sequence

from bygones.core.drawing.scene import Gesture
from bygones.games.my_wife_and_i.board import LANES, spot_id
from bygones.games.my_wife_and_i.notation import LETTERS, PASS, TOKENS
from bygones.games.my_wife_and_i.rules.state import Position
from bygones.games.my_wife_and_i.rules.steps import IMPOSSIBLE
from bygones.games.my_wife_and_i.rules.track import row_of, side_of, square_of
from bygones.games.my_wife_and_i.text.moves import Landing, landings
from bygones.games.my_wife_and_i.text.words import place, role, spot
from bygones.games.my_wife_and_i.view import PIECE_IDS


def gestures(position: Position, codes: Sequence[int]) -> list[Gesture]:
    if list(codes) == [PASS]:
        return [Gesture(TOKENS[PASS], "Pass")]
    plays = {TOKENS[code]: list(landings(position, code)) for code in codes}
    made = [_on_the_board(position, token, play) for token, play in plays.items()]
    # Most spins allow two orders that come to the same thing. One press then does for four picks.
    if len(plays) > 1 and len({play[-1].after for play in plays.values()}) == 1:
        made.append(Gesture(made[0].token, "Move both", covers=made[0].covers))
    return made


def _on_the_board(position: Position, token: str, play: list[Landing]) -> Gesture:
    steps = [landing for landing in play if not landing.is_gain]
    label = ", then ".join(
        f"{role(step.piece)} {step.rows} to {place(position.setup.plan, step.square)}"
        for step in steps
    )
    return Gesture(
        token,
        label[0].upper() + label[1:],
        [pick for step in steps for pick in (PIECE_IDS[step.piece], spot(step.square))],
        covers=[spot(landing.square) for landing in play if landing.square != IMPOSSIBLE],
    )


def chance_label(position: Position) -> str:
    return "Spin again" if position.state.lucky_doubles else "Spin"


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
        steps.append(f"{LETTERS[own[picked] >> 1]}{max(count, 0)}")
    return ",".join(steps)
