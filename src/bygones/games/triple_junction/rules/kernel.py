"""The rules: what each token does. `moves` says which are legal, and `state` what is kept."""

from typing import Final

from bygones.core.compiling import kernel, subroutine
from bygones.core.contract import even_weight, finish, finish_drawn
from bygones.core.jit.bits import first_bits, without_lowest
from bygones.core.jit.machine import count_bits, lowest_bit
from bygones.games.triple_junction.notation import PASS, POINT_COUNT
from bygones.games.triple_junction.rules.bitboards import PAGE, filled_lines, points_of_lines
from bygones.games.triple_junction.rules.moves import (
    MAX_LEGAL,
    can_move,
    completed_lines,
    is_in,
    legal,
    makes_lines,
    men_after,
    men_left,
    next_seat,
    pick,
    unused_lines,
)
from bygones.games.triple_junction.rules.state import (
    ANYONE,
    FEWEST_MEN,
    HISTORY,
    NOBODY,
    Rules,
    State,
    copy,
    prepare,
)
from bygones.games.triple_junction.rules.tokens import end_of, is_move, removed_point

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

weight = even_weight

LAST_IN, BLOCKED, TARGET, REPEATED, STALLED, AHEAD_WHEN_REPEATED, AHEAD_WHEN_STALLED = range(7)
FIRST_OUT, FIRST_BLOCKED = 7, 8
"""With `finish=first-out`: rule 8, or rule 9, has put a player out, and two or more are left."""

DRAWING_REPEATS: Final = 2


def start(rules: Rules, state: State) -> None:
    """Rule 3."""
    for seat in range(rules.players):
        state.hands[seat] = rules.men
    state.playing = first_bits(rules.players)
    state.victim, state.last_move = NOBODY, PASS


def play(rules: Rules, state: State, token: int) -> None:
    if is_move(token):
        counts = makes_lines(rules, state, state.turn)
        move_man(state, token)
        fresh = use_lines(rules, state, end_of(token)) if counts else 0
        if fresh and 0 < rules.target <= state.scores[state.turn]:
            finish(state, TARGET, 1 << state.turn)
            return
        if fresh and rules.removal:
            state.toll = fresh if rules.double_each else 1
            choose_victim(rules, state, state.turn)
    elif token == PASS:
        state.quiet += 1
    else:
        remove_man(rules, state, removed_point(token))
    if state.victim != NOBODY:
        return
    if too_few_in(rules, state):
        finish_by_men(rules, state, LAST_IN, FIRST_OUT)
    else:
        state.turns += 1
        state.to_move = state.turn = next_seat(state, state.turn)
        begin_turn(rules, state)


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
                mark_used(state, seat, fresh, page)
            if rules.target:
                score_lines(rules, state, fresh, page)
    if count and rules.by_points:
        use_lines_by_points(rules, state, seat)
    return count


@kernel
def mark_used(state: State, seat: int, lines: int, page: int) -> None:
    state.used[seat, page] |= lines
    state.used[ANYONE, page] |= lines


@subroutine
def use_lines_by_points(rules: Rules, state: State, seat: int) -> None:
    """Rule 5 with `reuse=by-points`: a line is used too if all its points lie in used lines."""
    points = 0
    for page in range(rules.pages):
        points |= points_of_lines(int(state.used[seat, page]), page)
    for page in range(rules.pages):
        mark_used(state, seat, filled_lines(points, page) & rules.lines[page], page)


@kernel
def score_lines(rules: Rules, state: State, lines: int, page: int) -> None:
    """Rule 14."""
    while lines:
        state.scores[state.turn] += rules.values[PAGE * page + lowest_bit(lines)]
        lines = without_lowest(lines)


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
    beaten = men_left(state, victim) < FEWEST_MEN
    if beaten:
        put_out(rules, state, victim)
    if beaten or not state.owed or not state.men[victim]:
        choose_victim(rules, state, victim)


@kernel
def put_out(rules: Rules, state: State, seat: int) -> None:
    """Rules 8 and 9."""
    state.playing ^= 1 << seat
    state.hands[seat] = 0
    if not rules.beaten_stay:
        state.men[seat] = 0


@kernel
def too_few_in(rules: Rules, state: State) -> bool:
    return count_bits(state.playing) < rules.fewest_in


@kernel
def begin_turn(rules: Rules, state: State) -> None:
    """Rule 9, and then the draws."""
    while count_bits(state.playing) <= rules.blocked_out_at and not can_move(rules, state):
        remember(state)  # so that a game that ends here can show the men that were blocked
        put_out(rules, state, state.turn)
        state.to_move = state.turn = next_seat(state, state.turn)
        if too_few_in(rules, state):
            finish_by_men(rules, state, BLOCKED, FIRST_BLOCKED)
            return
    remember(state)
    state.repeats = times_seen_before(state)
    if state.repeats == DRAWING_REPEATS:
        call_a_halt(rules, state, REPEATED, AHEAD_WHEN_REPEATED)
    elif state.quiet == rules.quiet_limit:
        call_a_halt(rules, state, STALLED, AHEAD_WHEN_STALLED)


@kernel
def remember(state: State) -> None:
    """Write this turn's entry of `State.history`."""
    now = state.turns % HISTORY
    state.history[now, 0] = (
        state.men[0] | state.men[1] << POINT_COUNT | state.playing << 2 * POINT_COUNT
    )
    state.history[now, 1] = state.men[2] | state.men[3] << POINT_COUNT


@kernel
def times_seen_before(state: State) -> int:
    """Rule 10. Only quiet turns can be undone, so the search stops at the last one that was not."""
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
    finish_by_lead(rules, state, False, drawn, decided)


@subroutine
def finish_by_men(rules: Rules, state: State, alone: int, several: int) -> None:
    """The last player in wins (rule 8) or, with `finish=first-out`, the one with most men."""
    ending = alone if count_bits(state.playing) == 1 else several
    finish_by_lead(rules, state, True, ending, ending)


@kernel
def finish_by_lead(rules: Rules, state: State, by_men: bool, drawn: int, decided: int) -> None:
    """A sole leader wins. A draw is shared by all who are still in (rule 11)."""
    best, leaders = -1, 0
    for seat in range(rules.players):
        lead = men_left(state, seat) if by_men else state.scores[seat]
        if is_in(state, seat) and lead >= best:
            leaders = (leaders if lead == best else 0) | 1 << seat
            best = lead
    if count_bits(leaders) == 1:
        finish(state, decided, leaders)
    else:
        finish_drawn(state, drawn, state.playing)
