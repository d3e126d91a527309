"""Search by sampling, for games of chance and hidden pieces.

A sample deals anew what the mover cannot see, plays a move, plays on by the game's `habit` for a
few turns, and asks the game's `outlook`. Every move meets the same deals and the same luck, so
few samples are enough to tell moves apart. A node of the budget is one sample of one move, and
its depth is how many of the mover's turns a sample lasts.

The game's `evaluation` part defines the two operations below and `mind()`, which returns an array
of one struct with whatever they need: weights, and room to work. Each thread gets a copy.
"""

from typing import Any, Final

import numpy as np

from bygones.bots.search import ENDLESS, Budget, Verdict, alarm, side_by_side
from bygones.core.compiling import compiled, kernel, operation
from bygones.core.contract import copy, imagine, pick, play, share
from bygones.core.game import Game
from bygones.core.luck import stream
from bygones.core.machine import read_fresh, scramble
from bygones.core.seats import CHANCE, MAX_PLAYERS, OVER
from bygones.core.structs import Floats, Ints, Structs, duplicate, new

_FIRST_HEAT: Final = 256
"""The most samples that a move gets before the worse half of the moves is first dropped."""
_FINALISTS: Final = 2
_GOLDEN_STEP: Final = 1_327_217_885  # 2**31 divided by the golden ratio
_TIE_BREAK: Final = 1e-9
"""What a point of score is worth, so that a bot still plays sensibly in a decided game."""


@operation("evaluation")
def habit(rules: Any, state: Any, mind: Any) -> int:
    """A sensible legal move, found quickly from what the seat to move knows."""
    raise NotImplementedError


@operation("evaluation")
def outlook(rules: Any, state: Any, mind: Any, chances: Floats) -> None:
    """Give each seat's expected share of a game in which a turn is about to begin."""
    raise NotImplementedError


class Runner:
    """A move in the race."""

    token: int
    total: float
    chance: float
    """While the race lasts, how far behind the leader it was when it was last sampled."""


@kernel
def _spread_luck(seed: int, number: int) -> int:
    """Luck that covers its range evenly as `number` counts up."""
    return ((seed >> 31) + (number & 0x7FFFFFFF) * _GOLDEN_STEP & 0x7FFFFFFF) << 32


@kernel
def play_on(
    rules: Any, state: Any, mind: Any, seat: int, turns: int, seed: int, number: int, listed: Ints
) -> None:
    """Play sample `number` until `seat` has ended so many turns, counting the one it was just in.

    Each turn has a stream of luck of its own, so that a longer move does not shift later spins.
    """
    dice, luck = stream(seed, number), _spread_luck(seed, number)
    whose, step = seat, 0
    while state.to_move != OVER:
        if state.turn != whose:
            turns -= whose == seat
            whose, dice, step = state.turn, stream(dice, 0), 0
            luck = scramble(dice)
        if state.to_move == CHANCE:
            token = pick(rules, state, luck, listed)
            step += 1
            luck = scramble(dice + step)
        elif turns > 0:
            token = habit(rules, state, mind)
        else:
            return
        play(rules, state, token)


@kernel
def _judge(rules: Any, state: Any, mind: Any, chances: Floats) -> None:
    if state.to_move == OVER:
        for seat in range(rules.players):
            chances[seat] = share(rules, state, seat)
    else:
        outlook(rules, state, mind, chances)


@kernel
def _rank(field: Any, running: int, samples: int) -> None:
    """Sort the moves that are still running, the best first, and note how far each is behind."""
    for i in range(1, running):
        while i and field[i].total > field[i - 1].total:
            ahead, behind = field[i - 1], field[i]
            ahead.token, behind.token = behind.token, ahead.token
            ahead.total, behind.total = behind.total, ahead.total
            i -= 1
    for i in range(running):
        field[i].chance = (field[i].total - field[0].total) / samples


def _sampling_race(
    rules_in: Structs,
    states: Structs,
    minds: Structs,
    field: Any,
    nodes: int,
    heat: int,
    depth: int,
    seed: int,
    stop: Any,
    listed: Ints,
    chances: Floats,
) -> int:
    """Sample each move of `field`, halving it after `heat` samples and at each doubling of that."""
    rules, mind, root, deal, state = rules_in[0], minds[0], states[0], states[1], states[2]
    seat, running = root.turn, len(field)
    samples = spent = 0
    while not samples or (spent + running <= nodes and not read_fresh(stop)):
        if samples == heat:
            _rank(field, running, samples)
            running, heat = min(running, max((running + 1) // 2, _FINALISTS)), 2 * heat
        copy(rules, root, deal)
        imagine(rules, deal, seat, scramble(~seed - samples))
        for i in range(running):
            copy(rules, deal, state)
            play(rules, state, field[i].token)
            play_on(rules, state, mind, seat, depth, seed, samples, listed)
            _judge(rules, state, mind, chances)
            field[i].total += chances[seat] + _TIE_BREAK * state.scores[seat]
        samples += 1
        spent += running
    _rank(field, running, samples)
    for i in range(len(field)):
        field[i].chance += field[0].total / samples
    return spent


def _sampling_estimate(
    rules_in: Structs,
    states: Structs,
    minds: Structs,
    nodes: int,
    depth: int,
    seed: int,
    stop: Any,
    listed: Ints,
    chances: Floats,
    totals: Floats,
) -> None:
    """Add each seat's chance in every sample to `totals`."""
    rules, mind, root, state = rules_in[0], minds[0], states[0], states[1]
    for number in range(nodes):
        copy(rules, root, state)
        play_on(rules, state, mind, root.turn, depth, seed, number, listed)
        _judge(rules, state, mind, chances)
        for seat in range(rules.players):
            totals[seat] += chances[seat]
        if read_fresh(stop):
            return


def _room(game: Game) -> tuple[Any, Any]:
    """Buffers for a list of tokens and for each seat's chance."""
    return np.empty(game.setup.box.kernel.MAX_LEGAL, np.int64), np.zeros(MAX_PLAYERS)


def search(
    game: Game, budget: Budget, seed: int, *, every: bool, mind: Structs | None = None
) -> Verdict:
    """Every move is sampled at least once. Tuning passes a `mind` of its own."""
    setup, codes = game.setup, game.timeline.legal()
    entry: Any = compiled(_sampling_race, setup.box)
    mind = setup.box.part("evaluation").mind() if mind is None else mind
    nodes, depth = budget.nodes // budget.threads, budget.depth or ENDLESS
    heats = (len(codes) - 1).bit_length() + 1
    heat = ENDLESS if every else min(max(2 * nodes // (len(codes) * heats), 1), _FIRST_HEAT)

    def race(thread: int) -> tuple[Structs, int]:
        field, states = new(Runner, len(codes)), duplicate(game.timeline.state, 3)
        field["token"] = codes
        limits = nodes, heat, depth, stream(seed, thread), stop
        return field, entry(setup.rules, states, duplicate(mind), field, *limits, *_room(game))

    with alarm(budget.seconds) as stop:
        races = side_by_side(race, budget.threads)
    means = dict.fromkeys(codes, 0.0)
    for field, _ in races:
        for code, chance in zip(field["token"].tolist(), field["chance"].tolist(), strict=True):
            means[code] += chance / budget.threads
    ranked = sorted(codes, key=lambda code: -means[code])
    chances = {setup.box.notation.TOKENS[code]: min(max(means[code], 0.0), 1.0) for code in ranked}
    return Verdict(chances, sum(spent for _, spent in races))


def estimate(game: Game, budget: Budget, seed: int) -> list[float]:
    entry: Any = compiled(_sampling_estimate, game.setup.box)
    mind = game.setup.box.part("evaluation").mind()
    nodes, depth = max(budget.nodes // budget.threads, 1), budget.depth or ENDLESS

    def sample(thread: int) -> Any:
        states, totals = duplicate(game.timeline.state, 2), np.zeros(game.players)
        limits = nodes, depth, stream(seed, thread), stop
        entry(game.setup.rules, states, duplicate(mind), *limits, *_room(game), totals)
        return totals

    with alarm(budget.seconds) as stop:
        totals = np.sum(side_by_side(sample, budget.threads), axis=0)
    sides = {seat.side: total for seat, total in zip(game.setup.seats, totals, strict=True)}
    return [float(total / sum(sides.values())) for total in totals]
