"""Alpha-beta search for two seats. Each technique is a numbered step, named where it is used.

Depth counts turns, so a move and its removals are one. Kernels may not recurse, so each position
on the path has a `Frame`, and a loop goes down by `_enter` and up by `_leave`.
"""

from typing import Any, Final

import numpy as np

from bygones.bots import transpositions
from bygones.bots.budget import has_passed
from bygones.bots.evaluation import (
    MAX_LEGAL,
    MAX_PLY,
    PLY,
    SURE,
    UNIT,
    WIN,
    adjudicate,
    copy_present,
    generate_moves,
    hash_key,
    lead,
    value_of,
)
from bygones.bots.move_ordering import HISTORY_RANGE, Frame, pick_move, record_cutoff, score_moves
from bygones.bots.transpositions import EXACT, LOWER_BOUND, NO_TOKEN, UPPER_BOUND
from bygones.core.compiling import kernel
from bygones.core.contract import play, share
from bygones.core.jit.machine import scramble
from bygones.core.limits import LOOKAHEAD_MAX_TOKENS
from bygones.core.seats import MAX_PLAYERS, OVER
from bygones.core.structs import Ints, Structs, array

_UNSEARCHED: Final = WIN + 1
"""In place of a value: the position's tokens have yet to be searched."""
_CLOCK_MASK: Final = 255
"""The deadline is checked when these bits of the node count are 0."""
_QUIESCENCE_TURNS: Final = 3
_REVERSE_FUTILITY_DEPTH: Final = 6
_FUTILITY_DEPTH: Final = 2
_FUTILITY_MARGIN: Final = UNIT // 4
"""For each turn of depth."""
_LOGS = np.log(np.arange(1, max(MAX_PLY, MAX_LEGAL) + 1))
_REDUCTIONS: Final = (0.5 + np.outer(_LOGS, _LOGS) / 1.3).astype(np.int8)
"""By the depth less 1, and by how many tokens were tried before."""
_EVALUATIONS: Final = 1 << 13
"""So few stay in the processor's cache, and spare half of the calls to `lead`."""
_VALUE_BITS: Final = 16
_AMONG_THE_BEST: Final = 16
"""The priority that a root move gets for having been one of the lines at the last depth."""


class SearchState:
    """What one thread is asked, and how far it has got."""

    seed: int
    max_nodes: int
    max_depth: int
    lines: int
    """How many of the best root moves need an exact value."""
    nodes: int
    depth: int
    """The last depth that was searched to the end."""
    best: int
    history: Ints = array(MAX_PLAYERS, LOOKAHEAD_MAX_TOKENS)
    """By seat and token: how well the token has done at causing cutoffs."""
    evaluations: Ints = array(_EVALUATIONS)
    """By the bottom of a position's key: the top of that key, and the position's value."""


class RootMove:
    """A token at the root. Arrays hold the result that stands, and then that of this depth."""

    token: int
    priority: int
    value: Ints = array(2)
    """`-WIN` for a token that is only known not to be among the best."""
    length: Ints = array(2)
    line: Ints = array(2, MAX_PLY + 1, dtype=np.int16)


_STANDING, _PENDING = range(2)


def alpha_beta(
    rules_in: Structs,
    state_in: Structs,
    weights: Any,
    search_in: Structs,
    moves: Structs,
    frames: Structs,
    saved: Structs,
    table: Ints,
    deadline: Any,
) -> None:
    """Search `moves` from a state, which is spoilt. Depth 1 is finished whatever the limits."""
    rules, state, search, root = rules_in[0], state_in[0], search_in[0], frames[0]
    me = state.to_move
    copy_present(rules, state, saved[0])
    root.seat, root.ours, search.best = me, True, NO_TOKEN
    _prepare_root(rules, state, search, root, moves)
    ply, value = 0, _begin_iteration(search, root, moves)
    while not search.depth or search.nodes < search.max_nodes:
        if not search.nodes & _CLOCK_MASK and search.depth and has_passed(deadline):
            return
        frame, child = frames[ply], frames[ply + 1]
        if value == _UNSEARCHED:
            _choose_next(frame, search.lines if ply == 0 else 1)
        else:
            copy_present(rules, saved[ply], state)
            value = value if child.ours == frame.ours else -value
            if not _needs_research(frame, value):
                if ply:
                    _update(search, frame, child, value)
                else:
                    _update_root(search, root, child, moves, value)
                if frame.tried < frame.count and frame.best < frame.beta:
                    value = _UNSEARCHED
                elif ply:
                    value = _leave(frame, table, ply)
                    ply -= 1
                elif _finish_iteration(search, root, moves):
                    value = _begin_iteration(search, root, moves)
                else:
                    return
                continue
        play(rules, state, frame.tokens[frame.tried])
        adjudicate(rules, state)
        search.nodes += 1
        _pass_down(frame, child, state.to_move, me)
        value = _enter(rules, state, weights, search, child, frame.seat, me, table, ply + 1)
        if value == _UNSEARCHED:
            ply += 1
            copy_present(rules, state, saved[ply])


@kernel
def _prepare_root(rules: Any, state: Any, search: SearchState, root: Frame, moves: Any) -> None:
    for i in range(generate_moves(rules, state, False, root.tokens, root.priority)):
        # A little random history lets the seed choose among equals.
        search.history[root.seat, root.tokens[i]] = scramble(search.seed + i) & 15
        for move in range(len(moves)):
            if moves[move].token == root.tokens[i]:
                moves[move].priority = root.priority[i]


@kernel
def _begin_iteration(search: SearchState, root: Frame, moves: Any) -> int:
    # Step 1. Iterative deepening: each depth begins with the best moves of the one before.
    root.depth, root.alpha, root.beta, root.best = search.depth + 1, -WIN, WIN, -_UNSEARCHED
    root.count, root.tried = len(moves), 0
    for i in range(len(moves)):
        move = moves[i]
        led = search.lines > 1 and search.depth > 0 and move.value[_STANDING] > -WIN
        root.tokens[i], root.priority[i] = move.token, move.priority + _AMONG_THE_BEST * led
        move.value[_PENDING] = -WIN
    score_moves(root, search.history, search.best)
    return _UNSEARCHED


@kernel
def _finish_iteration(search: SearchState, root: Frame, moves: Any) -> bool:
    """Keep what a whole depth has found, and say whether a deeper one could add to it."""
    search.depth, open_lines = root.depth, 0
    for i in range(len(moves)):
        move = moves[i]
        wanted = _count_better(moves, move.value[_PENDING]) < search.lines
        _let_stand(move)
        if not wanted:
            move.value[_STANDING] = -WIN
        # Reductions can hide a quicker win, so a proof does not end the search at once.
        plies = (WIN - abs(move.value[_STANDING])) // PLY
        open_lines += wanted and (abs(move.value[_STANDING]) <= SURE or search.depth <= plies)
    return open_lines > 0 and search.depth < search.max_depth


@kernel
def _enter(
    rules: Any,
    state: Any,
    weights: Any,
    search: SearchState,
    frame: Frame,
    last_seat: int,
    me: int,
    table: Ints,
    ply: int,
) -> int:
    """The value of a position just reached, or `_UNSEARCHED` if its tokens must be searched."""
    sign = 1 if frame.ours else -1
    frame.length = 0
    if state.to_move == OVER:
        return sign * value_of(share(rules, state, me), ply)
    frame.best, frame.bound, hash_move = -_UNSEARCHED, UPPER_BOUND, NO_TOKEN
    null_window, new_turn = frame.beta - frame.alpha == 1, frame.seat != last_seat
    frame.key = hash_key(rules, state)
    if frame.depth > 0:
        transpositions.prefetch_entry(table, frame.key)
    quiescence = new_turn and frame.depth <= 0
    if (
        quiescence
        or ply == MAX_PLY
        or (new_turn and null_window and frame.depth <= _REVERSE_FUTILITY_DEPTH)
    ):
        value = _evaluate(rules, state, weights, search.evaluations, frame.key)
        margin = _FUTILITY_MARGIN * max(frame.depth, 0)
        # Step 2. Reverse futility pruning: near the leaves, a lead this large will hold.
        if value - margin >= frame.beta > -SURE:
            return value
        if frame.depth <= -_QUIESCENCE_TURNS or ply == MAX_PLY:
            return value
        # Step 3. Futility pruning: near the leaves, only a tactical token can make up this much.
        quiescence |= frame.depth <= _FUTILITY_DEPTH and value + margin <= frame.alpha < SURE
        # Step 4. Quiescence search: a seat may stand pat or play a tactical token.
        if quiescence:
            frame.best, frame.alpha = value + margin, max(frame.alpha, value)
    # Step 5. Transposition table probe. Only a null window is cut off, so that lines stay whole.
    if frame.depth > 0:
        hash_move, bound, depth, value = transpositions.probe(table, frame.key, ply)
        needed = LOWER_BOUND if value >= frame.beta else UPPER_BOUND
        if null_window and depth >= frame.depth and bound & needed:
            return value
    frame.count = generate_moves(rules, state, quiescence, frame.tokens, frame.priority)
    frame.tried = 0
    if not frame.count:
        return frame.best
    # Step 6. Move ordering.
    score_moves(frame, search.history, hash_move)
    return _UNSEARCHED


@kernel
def _evaluate(rules: Any, state: Any, weights: Any, cache: Ints, key: int) -> int:
    slot, top = key % _EVALUATIONS, key >> _VALUE_BITS << _VALUE_BITS
    if cache[slot] >> _VALUE_BITS != key >> _VALUE_BITS or not cache[slot]:
        cache[slot] = top + WIN + max(-SURE, min(lead(rules, state, weights), SURE))
    return int(cache[slot]) - top - WIN


@kernel
def _choose_next(frame: Frame, lines: int) -> None:
    """Take the next token, and decide how closely to look at it."""
    pick_move(frame)
    at = frame.tried
    # Step 7. Principal variation search: later tokens get a null window.
    frame.null_window, frame.reduction = at >= lines and frame.depth > 0, 0
    # Step 8. Late move reductions, for tokens that have no priority, and more after a bad history.
    if frame.null_window and frame.priority[at] < HISTORY_RANGE:
        on_main_line = frame.beta - frame.alpha > 1
        reduction = _REDUCTIONS[min(frame.depth, MAX_PLY) - 1, at] - int(on_main_line)
        frame.reduction = max(0, min(reduction + int(frame.priority[at] < 0), frame.depth - 1))


@kernel
def _pass_down(frame: Frame, child: Frame, seat: int, me: int) -> None:
    """The window is negated only if the turn has passed."""
    child.seat, child.ours = seat, seat == me
    child.depth = frame.depth - frame.reduction - (seat != frame.seat)
    low, high = frame.alpha, frame.alpha + 1 if frame.null_window else frame.beta
    child.alpha, child.beta = (low, high) if child.ours == frame.ours else (-high, -low)


@kernel
def _needs_research(frame: Frame, value: int) -> bool:
    # Step 9. Re-search a token that did well: to the full depth, then with the full window.
    if value > frame.alpha and frame.reduction:
        frame.reduction = 0
    elif frame.alpha < value < frame.beta and frame.null_window:
        frame.null_window = False
    else:
        return False
    return True


@kernel
def _update(search: SearchState, frame: Frame, child: Frame, value: int) -> None:
    token = frame.tokens[frame.tried]
    frame.tried += 1
    if value > frame.best:
        frame.best, frame.best_token = value, token
    # Step 10. Beta cutoff, which feeds the killer and history heuristics.
    if value >= frame.beta:
        frame.bound = LOWER_BOUND
        if frame.depth > 0:
            record_cutoff(frame, search.history, token)
    elif value > frame.alpha:
        frame.alpha, frame.bound = value, EXACT
        frame.line[0], frame.length = token, child.length + 1
        for i in range(child.length):
            frame.line[i + 1] = child.line[i]


@kernel
def _leave(frame: Frame, table: Ints, ply: int) -> int:
    # Step 11. Transposition table store.
    if frame.depth > 0:
        transpositions.store(
            table, frame.key, frame.best_token, frame.bound, frame.depth, frame.best, ply
        )
    return frame.best


@kernel
def _update_root(search: SearchState, root: Frame, child: Frame, moves: Any, value: int) -> None:
    token = root.tokens[root.tried]
    root.tried += 1
    if value <= root.alpha:
        return
    if value > root.best:
        root.best, search.best = value, token
    for i in range(len(moves)):
        move = moves[i]
        if move.token == token:
            move.value[_PENDING], move.length[_PENDING] = value, child.length
            for at in range(child.length):
                move.line[_PENDING, at] = child.line[at]
            if search.lines == 1:  # worth keeping even if this depth is never finished
                _let_stand(move)
    # Step 12. Multi-PV: a token must beat the last of the lines that are wanted.
    if root.tried >= search.lines:
        root.alpha = WIN
        for i in range(len(moves)):
            if _count_better(moves, moves[i].value[_PENDING]) < search.lines:
                root.alpha = min(root.alpha, moves[i].value[_PENDING])


@kernel
def _count_better(moves: Any, value: int) -> int:
    count = 0
    for i in range(len(moves)):
        count += moves[i].value[_PENDING] > value
    return count


@kernel
def _let_stand(move: RootMove) -> None:
    move.value[_STANDING], move.length[_STANDING] = move.value[_PENDING], move.length[_PENDING]
    for at in range(move.length[_PENDING]):
        move.line[_STANDING, at] = move.line[_PENDING, at]
