"""Which rule a token breaks."""

from bygones.core.events import Refusal
from bygones.core.seats import CHANCE
from bygones.core.setup import Position
from bygones.games.my_wife_and_i import turns
from bygones.games.my_wife_and_i.kernel import numbers_in_play
from bygones.games.my_wife_and_i.notation import LUCKY_MOVES, PASS, SPINS
from bygones.games.my_wife_and_i.state import State
from bygones.games.my_wife_and_i.steps import in_aisle, step
from bygones.games.my_wife_and_i.track import PIECES, partner_of, row_of, side_of, spouse
from bygones.games.my_wife_and_i.words import obstacle, piece_name

Steps = list[tuple[int, int]]
"""Each piece that moves, with its count, in order."""


def is_lucky(state: State) -> bool:
    return bool(state.lucky_doubles and state.outer == state.inner)


def counts_of(position: Position, piece: int) -> list[int]:
    """What a piece that the seat plays may count; on a lucky double, in place of the 14."""
    _, rules, state = position
    outer, inner = map(int, numbers_in_play(state))
    if is_lucky(state):
        return [outer, 2 * outer] if in_aisle(rules, row_of(state.placement, piece)) else []
    own, other = (outer, inner) if piece == state.turn else (inner, outer)
    choices = range(turns.choices(rules, state.placement, piece))
    return [turns.chosen_count(choice, own, other) for choice in choices]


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
    who, first, second = turns.steps_of(code)
    leader = spouse(side_of(int(state.turn)), who)
    steps = [(leader, first), (partner_of(leader), second)][: 2 if second else 1]
    if reason := (_misuses_double if is_lucky(state) else _misuses_spin)(position, steps):
        return Refusal(rule, reason)
    placement = int(state.placement)
    for piece, count in steps:
        if why := obstacle(position, placement, piece, count):
            return Refusal(why.rule, f"{piece_name(piece)} cannot move {count}: {why.reason}")
        placement = step(rules, placement, piece, count)
    return Refusal(rule, "husband and wife can both move, so both must")


def _misuses_double(position: Position, steps: Steps) -> str:
    total = sum(count for _, count in steps)
    if total == LUCKY_MOVES:
        return ""
    piece = steps[0][0]
    if len(steps) > 1 or not counts_of(position, piece):
        return f"a lucky double moves {LUCKY_MOVES} in all, not {total}"
    if piece % position.setup.players != position.state.turn:
        return f"{piece_name(piece)} is another player's piece, and can only share in the 14"
    if total not in counts_of(position, piece):
        number, both = counts_of(position, piece)
        return f"a piece in the aisle counts {number}, {both} or a share of 14, not {total}"
    return ""


def _misuses_spin(position: Position, steps: Steps) -> str:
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
