"""Alpha-beta search for two players, deepened step by step.

It searches all but the first token of a position with a null window, looks less far down late
quiet tokens, and follows sharp ones past its depth. A turn of several tokens counts as one step.
Kernels may not recurse, so each position on the path has a `Frame`.
"""

from typing import Any, Final

from bygones.bots import transpositions
from bygones.bots.judgement import (
    MAX_LEGAL,
    MAX_PLY,
    SURE,
    UNIT,
    WIN,
    candidates,
    copy_present,
    fingerprint,
    foresee,
    strength,
    value_of,
)
from bygones.bots.transpositions import AT_LEAST, AT_MOST, EXACT
from bygones.core.compiling import kernel
from bygones.core.contract import play, share
from bygones.core.jit.machine import read_fresh, scramble
from bygones.core.seats import OVER
from bygones.core.structs import Ints, Structs, array

CODES: Final = 1024
_OPENED: Final = WIN + 1
"""In place of a value: the position's tokens have yet to be searched."""
_NO_TOKEN: Final = -1
_SHARP_TURNS: Final = 3
_MOST_MERIT: Final = 1 << 20
_LEAST_RANK: Final = -_MOST_MERIT * MAX_LEGAL
_FUTILE: Final = UNIT * 7 // 10


class Job:
    """What one thread is asked, and what it has found."""

    seed: int
    most_nodes: int
    most_depth: int
    every: bool
    nodes: int
    depth: int
    """The last depth that was searched to the end."""
    best: int
    values: Ints = array(CODES)
    """By token: the value of `best` and, if `every`, of each other."""
    draft: Ints = array(CODES)
    merit: Ints = array(2, CODES)
    """By seat and token: how well the token has done at cutting searches short."""


class Frame:
    """Values are from the point of view of `seat`."""

    seat: int
    ours: bool
    depth: int
    alpha: int
    beta: int
    best: int
    best_token: int
    bound: int
    key: int
    killer: int
    """The token that last cut a search short at this distance from the root."""
    count: int
    tried: int
    top: int
    """The place of the token to try first."""
    reduction: int
    """By how much the search of the current token is shortened."""
    scouting: bool
    """Whether that search only asks if the token beats `alpha`."""
    tokens: Ints = array(MAX_LEGAL)
    urgency: Ints = array(MAX_LEGAL)
    """Also the order in which to try the tokens, once `_rank` has refined it."""


def alpha_beta(
    rules_in: Structs,
    state_in: Structs,
    weights: Any,
    job_in: Structs,
    frames: Structs,
    saved: Structs,
    table: Ints,
    stop: Any,
) -> None:
    """Search from a state, which is spoilt. The first step is finished whatever the limits."""
    rules, state, job, root = rules_in[0], state_in[0], job_in[0], frames[0]
    me = state.to_move
    copy_present(rules, state, saved[0])
    root.seat, root.ours = me, True
    ply, value, job.best = 0, _open_root(rules, state, job, root), _NO_TOKEN
    while not job.depth or (job.nodes < job.most_nodes and not read_fresh(stop)):
        frame = frames[ply]
        if value == _OPENED:
            _take_next(frame, ply == 0 and job.every)
        else:
            copy_present(rules, saved[ply], state)
            value = value if frames[ply + 1].ours == frame.ours else -value
            if not _needs_closer_look(frame, value):
                _accept(job, frame, value, ply)
                if frame.tried < frame.count and frame.best < frame.beta:
                    value = _OPENED
                elif ply:
                    value = _close(frame, table, ply)
                    ply -= 1
                elif _finish_step(job, frame):
                    value = _open_root(rules, state, job, root)
                else:
                    return
                continue
        play(rules, state, frame.tokens[frame.tried])
        foresee(rules, state)
        job.nodes += 1
        child = frames[ply + 1]
        _hand_down(frame, child, state.to_move, me)
        value = _open(rules, state, weights, job, child, frame.seat, me, table, ply + 1)
        if value == _OPENED:
            ply += 1
            copy_present(rules, state, saved[ply])


@kernel
def _open_root(rules: Any, state: Any, job: Job, root: Frame) -> int:
    root.depth, root.alpha, root.beta, root.best = job.depth + 1, -WIN, WIN, -_OPENED
    root.count, root.tried = candidates(rules, state, False, root.tokens, root.urgency), 0
    for i in range(root.count * (job.depth == 0)):  # so that the seed chooses among equals
        job.merit[root.seat, root.tokens[i]] = scramble(job.seed + i) & 15
    _rank(job, root, job.best if job.depth else _NO_TOKEN)
    return _OPENED


@kernel
def _finish_step(job: Job, root: Frame) -> bool:
    """Keep what a whole step has found, and say whether a deeper one could add to it."""
    job.depth, in_doubt = root.depth, 0
    for i in range(root.count):
        token = root.tokens[i]
        job.values[token] = job.draft[token]
        in_doubt += (job.every or token == job.best) and abs(job.values[token]) <= SURE
    return in_doubt > 0 and job.depth < job.most_depth


@kernel
def _hand_down(frame: Frame, child: Frame, seat: int, me: int) -> None:
    child.seat, child.ours = seat, seat == me
    child.depth = frame.depth - frame.reduction - (seat != frame.seat)
    low, high = frame.alpha, frame.alpha + 1 if frame.scouting else frame.beta
    child.alpha, child.beta = (low, high) if child.ours == frame.ours else (-high, -low)


@kernel
def _open(
    rules: Any,
    state: Any,
    weights: Any,
    job: Job,
    frame: Frame,
    last_seat: int,
    me: int,
    table: Ints,
    ply: int,
) -> int:
    """The value of a position just reached, or `_OPENED` if its tokens must be searched."""
    sign = 1 if frame.ours else -1
    if state.to_move == OVER:
        return sign * value_of(share(rules, state, me), ply)
    frame.best, frame.bound, first = -_OPENED, AT_MOST, _NO_TOKEN
    scouting, settled = frame.beta - frame.alpha == 1, frame.seat != last_seat
    if frame.depth > 0:
        frame.key = fingerprint(rules, state)
        transpositions.expect(table, frame.key)
    resting = settled and frame.depth <= 0
    if resting or ply == MAX_PLY or (settled and scouting and frame.depth <= 3):
        value = sign * _guess(rules, state, weights, me)
        if value - _FUTILE * max(frame.depth, 0) >= frame.beta > -SURE:
            return value
        if frame.depth <= -_SHARP_TURNS or ply == MAX_PLY:
            return value
        if resting:
            frame.best, frame.alpha = value, max(frame.alpha, value)
    if frame.depth > 0:
        first, bound, depth, value = transpositions.read(
            transpositions.recall(table, frame.key), ply
        )
        enough = AT_LEAST if value >= frame.beta else AT_MOST
        if scouting and depth >= frame.depth and bound & enough:
            return value
    frame.count, frame.tried = candidates(rules, state, resting, frame.tokens, frame.urgency), 0
    if not frame.count:
        return frame.best
    _rank(job, frame, first)
    return _OPENED


@kernel
def _guess(rules: Any, state: Any, weights: Any, me: int) -> int:
    lead = 0
    for seat in range(2):
        lead += (1 if seat == me else -1) * strength(rules, state, seat, weights)
    return max(-SURE, min(lead, SURE))


@kernel
def _rank(job: Job, frame: Frame, first: int) -> None:
    """`first` comes first, then urgent tokens and the killer, then the rest by their merit."""
    seat, killer, most = frame.seat, frame.killer, _LEAST_RANK
    for i in range(frame.count):
        token = frame.tokens[i]
        tier = 2 * frame.urgency[i] + 3 * (token == killer) + 64 * (token == first)
        frame.urgency[i] = merit = tier * _MOST_MERIT + job.merit[seat, token]
        most = max(most, _ranked(merit, i))
    frame.top = ~most % MAX_LEGAL


@kernel
def _ranked(urgency: int, place: int) -> int:
    """The place rides in the low bits, so that the best is found without a branch."""
    return urgency * MAX_LEGAL + ~place % MAX_LEGAL


@kernel
def _take_next(frame: Frame, exactly: bool) -> None:
    """Bring the best of the untried tokens forward, and decide how closely to look at it."""
    at, top = frame.tried, frame.top
    if at:
        most = _LEAST_RANK
        for i in range(at, frame.count):
            most = max(most, _ranked(frame.urgency[i % MAX_LEGAL], i))
        top = ~most % MAX_LEGAL
    frame.tokens[at], frame.tokens[top] = frame.tokens[top], frame.tokens[at]
    frame.urgency[at], frame.urgency[top] = frame.urgency[top], frame.urgency[at]
    frame.scouting, frame.reduction = at > 0 and frame.depth > 0 and not exactly, 0
    if frame.scouting and at >= 2 and frame.depth >= 3 and frame.urgency[at] < _MOST_MERIT:
        frame.reduction = 1 + (at >= 6 and frame.depth >= 5)


@kernel
def _needs_closer_look(frame: Frame, value: int) -> bool:
    """A token that did well in a cheap search is searched again: in full depth, then exactly."""
    if value > frame.alpha and frame.reduction:
        frame.reduction = 0
    elif frame.alpha < value < frame.beta and frame.scouting:
        frame.scouting = False
    else:
        return False
    return True


@kernel
def _accept(job: Job, frame: Frame, value: int, ply: int) -> None:
    token = frame.tokens[frame.tried]
    frame.tried += 1
    if value > frame.best:
        frame.best, frame.best_token = value, token
    if ply == 0:
        job.draft[token] = value
        if job.every:
            job.best = frame.best_token
            return
        if value > frame.alpha:  # worth keeping even if this step is never finished
            job.best, job.values[token] = token, value
    if value > frame.alpha:
        frame.alpha, frame.bound = value, EXACT
    if value >= frame.beta:
        frame.bound = AT_LEAST
        if frame.depth > 0:
            _reward(job, frame, token)


@kernel
def _reward(job: Job, frame: Frame, token: int) -> None:
    """The token that cut the search short gains merit, and those tried before it lose some."""
    frame.killer, gain = token, frame.depth * frame.depth * 64
    for i in range(frame.tried):
        merit = job.merit[frame.seat, frame.tokens[i]]
        goal = _MOST_MERIT // 2 * (1 if frame.tokens[i] == token else -1)
        job.merit[frame.seat, frame.tokens[i]] += (goal - merit) * gain >> 19


@kernel
def _close(frame: Frame, table: Ints, ply: int) -> int:
    if frame.depth > 0:
        transpositions.note(
            table, frame.key, frame.best_token, frame.bound, frame.depth, frame.best, ply
        )
    return frame.best
