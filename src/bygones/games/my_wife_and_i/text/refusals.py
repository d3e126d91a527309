"""Which rule a token breaks."""

from bygones.core.events import Refusal
from bygones.core.seats import CHANCE
from bygones.core.sentences import say, who
from bygones.games.my_wife_and_i.notation import LUCKY_MOVES, PASS, SPINS
from bygones.games.my_wife_and_i.rules import turns
from bygones.games.my_wife_and_i.rules.kernel import is_lucky, numbers_in_play
from bygones.games.my_wife_and_i.rules.state import Position
from bygones.games.my_wife_and_i.rules.steps import step
from bygones.games.my_wife_and_i.text.moves import (
    PieceStep,
    counts_of,
    legal_steps,
    pieces_played,
    steps_in,
)
from bygones.games.my_wife_and_i.text.words import TOGETHER, obstacle, piece_of, role


def refuse(position: Position, code: int) -> Refusal:
    setup, rules, state = position
    if state.to_move == CHANCE:
        reason = say("{mover} must spin first", mover=who(setup, state.turn))
        return Refusal(13 if state.opening else 2, reason)
    rule = turns.LUCKY_DOUBLE if is_lucky(state) else turns.PLAIN_SPIN
    if code < SPINS:
        outer, inner = map(int, numbers_in_play(state))
        reason = say(
            "the spin of {outer} and {inner} must be played first", outer=outer, inner=inner
        )
        return Refusal(13 if state.opening else rule, reason)
    if code == PASS:
        return Refusal(rule, say("a move can be made, so one must be"))
    steps = steps_in(position, code)
    if reason := (_misuses_double if is_lucky(state) else _misuses_spin)(position, steps):
        return Refusal(rule, reason)
    placement = int(state.placement)
    for piece, count in steps:
        if why := obstacle(position, placement, piece, count):
            reason = say(
                "{piece} cannot move {count}: {why}",
                piece=piece_of(setup, piece),
                count=count,
                why=why.reason,
            )
            return Refusal(why.rule, reason)
        placement = step(rules, placement, piece, count)
    if len(legal_steps(position)[0]) < 2:
        return Refusal(rule, TOGETHER)
    return Refusal(rule, say("husband and wife can both move, so both must"))


def _misuses_double(position: Position, steps: list[PieceStep]) -> str:
    total, piece = sum(count for _, count in steps), steps[0].piece
    counts = counts_of(position, piece)
    if total == LUCKY_MOVES:
        if position.rules.own_fourteen and len(steps) == 1 and piece != position.state.turn:
            own = role(position.state.turn)
            return say("only the {role}, the player's own piece, may take all 14", role=own)
        return ""
    if len(steps) > 1 or not counts:
        return say("a lucky double moves 14 in all, not {total}", total=total)
    if piece not in pieces_played(position):
        return say("that is another player's piece, and can only share in the 14")
    if total not in counts:
        return say(
            "a piece in the aisle counts {number}, {both} or a share of 14, not {total}",
            number=counts[0],
            both=counts[1],
            total=total,
        )
    return ""


def _misuses_spin(position: Position, steps: list[PieceStep]) -> str:
    for piece, count in steps:
        if piece not in pieces_played(position):
            return say("that is another player's piece")
        counts = counts_of(position, piece)
        if count in counts:
            continue
        facts = {"piece": piece_of(position.setup, piece), "count": count}
        if len(counts) > 1:
            return say(
                "in the aisle {piece} {piece:counts|count} {counts:or}, not {count}",
                counts=list(dict.fromkeys(counts)),
                **facts,
            )
        return say(
            "{piece} {piece:moves|move} by the outer number, {own}, not {count}"
            if piece == position.state.turn
            else "{piece} {piece:moves|move} by the inner number, {own}, not {count}",
            own=counts[0],
            **facts,
        )
    return ""
