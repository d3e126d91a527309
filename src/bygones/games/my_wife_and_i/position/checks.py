"""What a position must be like. It need not be one that play from the opening could reach."""

from itertools import combinations

from bygones.core.box.position_text import Entries, impossible
from bygones.core.contract import finish
from bygones.core.sentences import say
from bygones.games.my_wife_and_i import seats
from bygones.games.my_wife_and_i.options import Setup
from bygones.games.my_wife_and_i.position.text import NO_SPIN, entries_of, sketch, spin_of
from bygones.games.my_wife_and_i.rules import turns
from bygones.games.my_wife_and_i.rules.kernel import CLEARED, seats_of_side
from bygones.games.my_wife_and_i.rules.state import HIGHER_PLAYS, LOWER_PLAYS, Position, State
from bygones.games.my_wife_and_i.rules.steps import in_aisle
from bygones.games.my_wife_and_i.rules.track import PIECES, partner_of, row_of, side_of, square_of

_PIECE_NAMES = [seat.name for seat in seats(PIECES)]


def read(setup: Setup, text: str, state: State) -> None:
    sketch(setup, text, state)
    entries, position = entries_of(text), Position(setup, setup.rules_snapshot, state)
    for one, other in combinations(range(PIECES), 2):
        _check_apart(position, one, other)
    if state.owed and not position.rules.owes_turns:
        impossible(say("turns are owed, but in this game purchases give squares (rule 12)"))
    if state.opening or state.waiting_outer:
        _check_opening(position, entries)
    if not state.opening and state.to_move >= 0:
        _check_spin(position)
    if entries.one_of("over", ["cleared"], -1) == 0:
        _finish(position)


def _check_apart(position: Position, one: int, other: int) -> None:
    _, rules, state = position
    row, rivals = row_of(state.placement, one), other != partner_of(one)
    if not row or row != row_of(state.placement, other):
        return
    one_square = rules.single_aisle and in_aisle(rules, row)
    together = one_square or square_of(state.placement, one) == square_of(state.placement, other)
    if together and (rivals or row <= rules.road):
        impossible(
            say(
                "{pieces} share a square of row {row}, which only partners may, and only past the "
                "road (rules 8 and 9)",
                pieces=[_PIECE_NAMES[one], _PIECE_NAMES[other]],
                row=row,
            )
        )


def _check_opening(position: Position, entries: Entries) -> None:
    """Rule 13, from the first spin until the second man has played his."""
    _, rules, state = position
    spin, waiting = spin_of(entries, "spin"), spin_of(entries, "waiting")
    if state.turn > 1:
        impossible(say("the opening belongs to the two men (rule 13)"))
    if state.opening and (state.lucky_doubles or state.owed):
        impossible(say("there are no lucky doubles or owed turns before an opening play (rule 13)"))
    first = int(1 - state.turn if state.opening == LOWER_PLAYS else state.turn)
    for piece in range(PIECES):
        may_have_moved = side_of(piece) == first and state.opening < HIGHER_PLAYS
        if row_of(state.placement, piece) and not may_have_moved:
            impossible(
                say("{piece} has left START before playing (rule 13)", piece=_PIECE_NAMES[piece])
            )
    if state.direction not in (0, (1, -1)[first]):
        impossible(say("“first” does not name the man who opens (rule 14)"))
    if not state.opening:
        if not rules.owes_turns:
            impossible(say("a spin is waiting, but the opening is over (rule 13)"))
    elif (spin != NO_SPIN) != (state.opening <= HIGHER_PLAYS):
        impossible(
            say("in the opening, there is a spin to play only once both men have spun (rule 13)")
        )
    elif (waiting != NO_SPIN) != (state.opening == HIGHER_PLAYS or (spin == NO_SPIN and first)):
        impossible(say("“waiting” is the other man's spin, once made and until his turn (rule 13)"))
    elif state.opening == HIGHER_PLAYS and spin[0] <= waiting[0]:
        impossible(say("the man with the higher outer number plays first (rule 13)"))


def _check_spin(position: Position) -> None:
    state = position.state
    spin, is_double = f"{state.outer}/{state.inner}", state.outer == state.inner
    rule = _rule_for_last_spin(position)
    if rule == turns.CLEARING:
        impossible(
            say("the spin {spin} clears the Custom House, so the game is over (rule 15)", spin=spin)
        )
    if rule == turns.BAD_DOUBLE:
        impossible(
            say(
                "the spin {spin} ends the turn at once, and leaves nothing to play (rule 16)",
                spin=spin,
            )
        )
    if is_double and not state.lucky_doubles:
        impossible(
            say(
                "the spin {spin} is a lucky double, and must be counted as one (rule 18)", spin=spin
            )
        )


def _finish(position: Position) -> None:
    _, rules, state = position
    if state.opening or state.to_move >= 0 or _rule_for_last_spin(position) != turns.CLEARING:
        impossible(
            say(
                "it says that the game is over, but the last spin does not clear the house (rule "
                "15)"
            )
        )
    finish(state, CLEARED, seats_of_side(rules, state.turn))


def _rule_for_last_spin(position: Position) -> int:
    _, rules, state = position
    return turns.rule_for(rules, state.placement, state.turn, state.outer, state.inner, 0)
