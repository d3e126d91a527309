"""The rules: what each token does. `moves` says which are legal, and `state` what is kept."""

from bygones.core.compiling import kernel, subroutine
from bygones.core.contract import copy_whole, even_weight, finish, finish_drawn
from bygones.core.jit.machine import count_bits, lowest_bit
from bygones.games.triple_junction.notation import PASS, REMOVE
from bygones.games.triple_junction.rules.bitboards import PAGE
from bygones.games.triple_junction.rules.moves import (
    MAX_LEGAL,
    can_move,
    completed_lines,
    legal,
    men_after,
    next_seat,
    pick,
    unused_lines,
)
from bygones.games.triple_junction.rules.state import ANYONE, HISTORY, NOBODY, Rules, State, prepare

__all__ = [
    "MAX_LEGAL",
    "Rules",
    "State",
    "copy",
    "legal",
    "pick",
    "play",
    "prepare",
    "start",
    "weight",
]

weight, copy = even_weight, copy_whole

LAST_IN, BLOCKED, TARGET, REPEATED, STALLED, AHEAD_WHEN_REPEATED, AHEAD_WHEN_STALLED = range(7)


def start(rules: Rules, state: State) -> None:
    """Rule 3."""
    for seat in range(rules.players):
        state.hands[seat] = rules.men
    state.playing = (1 << rules.players) - 1
    state.victim, state.last_move = NOBODY, PASS


def play(rules: Rules, state: State, token: int) -> None:
    if token < REMOVE:
        move_man(state, token)
        fresh = use_lines(rules, state, token % 24)
        if fresh and 0 < rules.target <= state.scores[state.turn]:
            finish(state, TARGET, 1 << state.turn)
            return
        if fresh and rules.removal:
            state.toll = fresh if rules.double_each else 1
            choose_victim(rules, state, state.turn)
    elif token == PASS:
        state.quiet += 1
    else:
        remove_man(rules, state, token - REMOVE)
    if state.playing == 1 << state.turn:
        finish(state, LAST_IN, state.playing)
    elif state.victim == NOBODY:
        begin_next_turn(rules, state)


@kernel
def move_man(state: State, move: int) -> None:
    """Rule 4."""
    seat = state.turn
    state.men[seat] = men_after(state.men[seat], move)
    state.last_move = move
    if state.hands[seat]:
        state.hands[seat] -= 1
        state.quiet = 0
    else:
        state.quiet += 1


@kernel
def use_lines(rules: Rules, state: State, end: int) -> int:
    """Rule 5: the fresh lines through a move's `end` become used. Returns how many there are."""
    seat, count = state.turn, 0
    for page in range(rules.pages):
        fresh = completed_lines(rules, state.men[seat], end, page)
        fresh &= unused_lines(rules, state, seat, page)
        if fresh:
            count += count_bits(fresh)
            state.quiet = 0
            if not rules.free_reuse:
                state.used[seat, page] |= fresh
                state.used[ANYONE, page] |= fresh
            if rules.target:
                score_lines(rules, state, fresh, page)
    return count


@kernel
def score_lines(rules: Rules, state: State, lines: int, page: int) -> None:
    """Rule 14."""
    while lines:
        state.scores[state.turn] += rules.values[PAGE * page + lowest_bit(lines)]
        lines &= lines - 1


@kernel
def choose_victim(rules: Rules, state: State, after: int) -> None:
    """Rule 6: the next opponent, in turn order, with a man on the board."""
    seat = next_seat(state, after)
    while seat != state.turn and not state.men[seat]:
        seat = next_seat(state, seat)
    state.victim, state.owed = (NOBODY, 0) if seat == state.turn else (seat, state.toll)


@kernel
def remove_man(rules: Rules, state: State, point: int) -> None:
    """Rules 6 and 8."""
    victim = state.victim
    state.men[victim] ^= 1 << point
    state.owed -= 1
    if count_bits(state.men[victim]) + state.hands[victim] < 3:
        put_out(state, victim)
    if not state.owed or not state.men[victim]:
        choose_victim(rules, state, victim)


@kernel
def put_out(state: State, seat: int) -> None:
    state.playing ^= 1 << seat
    state.men[seat] = state.hands[seat] = 0


@kernel
def begin_next_turn(rules: Rules, state: State) -> None:
    """Rule 9, and then the draws."""
    state.turns += 1
    state.to_move = state.turn = next_seat(state, state.turn)
    while count_bits(state.playing) <= rules.blocked_out_at and not can_move(rules, state):
        put_out(state, state.turn)
        state.to_move = state.turn = next_seat(state, state.turn)
        if state.playing == 1 << state.turn:
            finish(state, BLOCKED, state.playing)
            return
    now = state.turns % HISTORY
    state.history[now, 0] = state.men[0] | state.men[1] << 24
    state.history[now, 1] = state.men[2] | state.men[3] << 24
    state.repeats = times_seen_before(state)
    if state.repeats == 2:
        call_a_halt(rules, state, REPEATED, AHEAD_WHEN_REPEATED)
    elif state.quiet == rules.quiet_limit:
        call_a_halt(rules, state, STALLED, AHEAD_WHEN_STALLED)


@kernel
def times_seen_before(state: State) -> int:
    """Rule 10. Hands, used lines and scores are the same only since the last unquiet turn."""
    now, round_length = state.turns % HISTORY, count_bits(state.playing)
    first, second = state.history[now, 0], state.history[now, 1]
    times, ago = 0, round_length
    while ago <= state.quiet:
        then = (now - ago) % HISTORY
        if state.history[then, 0] == first and state.history[then, 1] == second:
            times += 1
        ago += round_length
    return times


@subroutine
def call_a_halt(rules: Rules, state: State, drawn: int, decided: int) -> None:
    """Rules 10 and 11 draw the game, unless one player leads on points (rule 14)."""
    best, leaders = -1, 0
    for seat in range(rules.players):
        if state.playing >> seat & 1 and state.scores[seat] >= best:
            leaders = (leaders if state.scores[seat] == best else 0) | 1 << seat
            best = state.scores[seat]
    if count_bits(leaders) == 1:
        finish(state, decided, leaders)
    else:
        finish_drawn(state, drawn, state.playing)
