"""What a position must be like. It need not be one that play from the opening could reach.

Between them, the checks of the hands and the rounds keep any game within the score pad.
"""

from bygones.core.box.position_text import impossible
from bygones.core.jit.bits import has_bit
from bygones.core.jit.machine import count_bits
from bygones.core.seats import OVER
from bygones.core.sentences import say
from bygones.games.pa_ka.notation import HAND, LONGEST_ROW
from bygones.games.pa_ka.options import Setup
from bygones.games.pa_ka.position.text import (
    ENDINGS,
    entries_of,
    most_laps,
    sketch,
    tiles_unseen,
    used_keys,
)
from bygones.games.pa_ka.rules.ending import leftover
from bygones.games.pa_ka.rules.grid import BANDS, runs
from bygones.games.pa_ka.rules.kernel import end_turn
from bygones.games.pa_ka.rules.moves import cycle_of
from bygones.games.pa_ka.rules.state import (
    CHOOSING,
    COPIES,
    DEALING,
    DRAWING,
    ROUND,
    SPINNING,
    TILES,
    Position,
    State,
)


def read(setup: Setup, text: str, state: State) -> None:
    sketch(setup, text, state)
    over = entries_of(setup, text).one_of("over", ENDINGS, -1)
    position = Position(setup, setup.rules_snapshot, state)
    _check_tiles(position)
    if state.step == DEALING:
        _check_deal(position)
    else:
        _check_hands(position)
        _check_spin(position)
    _check_spinners(position)
    if state.turns and state.turn == 0 and state.step == CHOOSING:
        _end_lap(position, has_paid=over >= 0)
    if state.to_move != OVER:
        _check_rounds(position)
    if over >= 0 and (state.to_move, state.ending) != (OVER, over):
        impossible(say("the rules do not end the game in the way that it says"))


def _check_tiles(position: Position) -> None:
    setup, rules, state = position
    for digit, left in enumerate(tiles_unseen(setup, state)):
        if left < 0:
            impossible(
                say(
                    "{count} tiles of {digit} are laid or in hand, of 10 (rule 3)",
                    count=COPIES - left,
                    digit=digit,
                )
            )
    for number, seat in enumerate(setup.seats if rules.cross_limit else ()):
        if any(runs(state.covered[number, band], LONGEST_ROW + 1) for band in range(BANDS)):
            impossible(say("{name} has a row longer than 8 (rule 9)", name=seat.name))


def _check_deal(position: Position) -> None:
    setup, _, state = position
    sizes = state.hand_sizes.tolist()[: setup.players]
    if state.turns or state.spinner or state.spun or state.pool_size + sum(sizes) != TILES:
        impossible(say("during the deal nothing has been played, and no tile is missing (rule 3)"))
    before, own, after = sizes[: state.turn], sizes[state.turn], sizes[state.turn + 1 :]
    if set(before) - {HAND} or own == HAND or any(after):
        impossible(say("the deal fills the hands in turn, up to the one whose turn it is (rule 3)"))


def _check_hands(position: Position) -> None:
    setup, rules, state = position
    drawing, own = state.step == DRAWING, state.hand_sizes[state.turn]
    if drawing and (own == HAND or not state.pool_size):
        impossible(say("a draw needs room in the hand, and a tile in the pool (rule 10)"))
    exchanging_the_last = drawing and rules.exchange and own + state.pool_size <= HAND
    for number, seat in enumerate(setup.seats):
        size, is_refilling = state.hand_sizes[number], drawing and number == state.turn
        if size < HAND and state.pool_size and not (is_refilling or exchanging_the_last):
            impossible(
                say(
                    "{name} holds {size:1 tile|# tiles}, not 8, while the pool lasts (rule 10)",
                    name=seat.name,
                    size=int(size),
                )
            )


def _check_spin(position: Position) -> None:
    _, rules, state = position
    if state.spun > state.spinner:
        impossible(
            say(
                "the number {spun} needs a spinner with that top or more (rule 4)",
                spun=int(state.spun),
            )
        )
    if state.step == CHOOSING:
        return
    if not has_bit(state.used[cycle_of(rules, state.turn)], state.spinner):
        impossible(say("this turn needs its spinner, which must be among the used ones (rule 5)"))
    if bool(state.spun) == (state.step == SPINNING):
        impossible(say("a turn has no number spun before its spin, and needs one after (rule 6)"))


def _check_spinners(position: Position) -> None:
    setup, rules, state = position
    turns_of_cycle = [0] * len(used_keys(setup))
    for turn in range(state.turns):
        turns_of_cycle[cycle_of(rules, turn % setup.players)] += 1
    for cycle, turns in enumerate(turns_of_cycle):
        chosen = state.step > CHOOSING and cycle == cycle_of(rules, state.turn)
        due, used = turns % ROUND + chosen, count_bits(state.used[cycle])
        if used != due:
            impossible(
                say(
                    "by the turns played, the table has used {due} of the six spinners, "
                    "not {used} (rule 5)"
                    if rules.shared_spinners
                    else "by the turns played, {name} has used {due} of the six spinners, "
                    "not {used} (rule 5)",
                    name=setup.seats[cycle].name,
                    due=int(due),
                    used=int(used),
                )
            )


def _end_lap(position: Position, *, has_paid: bool) -> None:
    """Let the kernel end the last seat's turn again, since that may have ended the game."""
    setup, rules, state = position
    for seat in range(setup.players if has_paid else 0):
        state.scores[seat] += leftover(rules, state, seat)
    state.step, state.turn = DRAWING, setup.players - 1
    state.turns -= 1
    end_turn(rules, state)


def _check_rounds(position: Position) -> None:
    setup, _, state = position
    length = ROUND * setup.players
    rounds = int(state.turns // length)
    if state.turns >= most_laps(setup) * setup.players:
        impossible(say("the game would have ended with round {number} (rule 14)", number=rounds))
    if rounds and state.idle_since <= (rounds - 1) * length:
        impossible(
            say(
                "nobody laid a tile in round {number}, so that ended the game (rule 13)",
                number=rounds,
            )
        )
    needed = rounds + (state.idle_since > rounds * length)
    laid = TILES - state.pool_size - sum(state.hand_sizes.tolist())
    if laid < needed:
        impossible(say("too few tiles are laid for each round to have had one (rule 13)"))
