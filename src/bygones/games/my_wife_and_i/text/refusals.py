"""Which rule a token breaks."""

from bygones.core.events import Refusal
from bygones.core.seats import CHANCE
from bygones.games.my_wife_and_i.notation import LUCKY_MOVES, PASS, SPINS
from bygones.games.my_wife_and_i.rules import turns
from bygones.games.my_wife_and_i.rules.kernel import is_lucky, numbers_in_play
from bygones.games.my_wife_and_i.rules.state import Position
from bygones.games.my_wife_and_i.rules.steps import step
from bygones.games.my_wife_and_i.rules.track import PIECES
from bygones.games.my_wife_and_i.text.moves import Step, counts_of, steps_in
from bygones.games.my_wife_and_i.text.words import obstacle, piece_name


def refuse(position: Position, code: int) -> Refusal:
    setup, rules, state = position
    if state.to_move == CHANCE:
        return Refusal(
            13 if state.opening else 2, f"{setup.seats[state.turn].name} must spin first"
        )
    rule = turns.LUCKY_DOUBLE if is_lucky(state) else turns.PLAIN_SPIN
    if code < SPINS:
        spin = "{}/{}".format(*numbers_in_play(state))
        return Refusal(13 if state.opening else rule, f"the spin {spin} must be played first")
    if code == PASS:
        return Refusal(rule, "a move can be made, so one must be")
    steps = steps_in(position, code)
    if reason := (_misuses_double if is_lucky(state) else _misuses_spin)(position, steps):
        return Refusal(rule, reason)
    placement = int(state.placement)
    for piece, count in steps:
        if why := obstacle(position, placement, piece, count):
            return Refusal(why.rule, f"{piece_name(piece)} cannot move {count}: {why.reason}")
        placement = step(rules, placement, piece, count)
    return Refusal(rule, "husband and wife can both move, so both must")


def _misuses_double(position: Position, steps: list[Step]) -> str:
    total = sum(count for _, count in steps)
    if total == LUCKY_MOVES:
        return ""
    piece = steps[0].piece
    if len(steps) > 1 or not counts_of(position, piece):
        return f"a lucky double moves {LUCKY_MOVES} in all, not {total}"
    if piece % position.setup.players != position.state.turn:
        return f"{piece_name(piece)} is another player's piece, and can only share in the 14"
    if total not in counts_of(position, piece):
        number, both = counts_of(position, piece)
        return f"a piece in the aisle counts {number}, {both} or a share of 14, not {total}"
    return ""


def _misuses_spin(position: Position, steps: list[Step]) -> str:
    for piece, count in steps:
        if position.setup.players == PIECES and piece != position.state.turn:
            return f"{piece_name(piece)} is another player's piece"
        counts = counts_of(position, piece)
        if count in counts:
            continue
        if len(counts) > 1:
            shown = "{}, {} or {}".format(*counts)
            return f"in the aisle {piece_name(piece)} counts {shown}, not {count}"
        circle = "outer" if piece == position.state.turn else "inner"
        return f"{piece_name(piece)} moves by the {circle} number, {counts[0]}, not {count}"
    return ""
