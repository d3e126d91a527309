"""Search by sampling, for games of chance and hidden pieces.

A sample deals anew what the mover cannot see, plays a move, plays on by the game's `habit` for a
few turns, and asks the game's `outlook`. Every move meets the same deals and the same luck, so
few samples are enough to tell moves apart. A node of the budget is one sample of one move, and
its depth is how many of the mover's turns a sample lasts.

The game's `evaluation` part defines the two operations below and `mind()`, which returns an array
of one struct with whatever they need: weights, and room to work. Each thread gets a copy.
"""

from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bygones.bots.search import ENDLESS, Budget, Verdict, alarm, side_by_side
from bygones.core.compiling import kernel
from bygones.core.contract import copy, imagine, pick, play, share
from bygones.core.jit.entries import compiled
from bygones.core.jit.luck import stream
from bygones.core.jit.machine import read_fresh, scramble
from bygones.core.jit.operations import operation
from bygones.core.play.game import Game
from bygones.core.seats import CHANCE, OVER, REFEREE
from bygones.core.structs import Floats, Ints, Structs, duplicate, new

_FIRST_HEAT: Final = 256
"""The most samples that a move gets before the worse half of the moves is first dropped."""
_FINALISTS: Final = 2
_NO_MOVE: Final = -1
_GOLDEN_STEP: Final = 1_327_217_885  # 2**31 divided by the golden ratio
_TIE_BREAK: Final = 1e-9
"""What a point of score is worth, so that a bot still plays sensibly in a decided game."""


@operation("sampling")
def habit(rules: Any, state: Any, mind: Any) -> int:
    raise NotImplementedError


@operation("sampling")
def outlook(rules: Any, state: Any, mind: Any, chances: Floats) -> None:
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


def _sampling(
    rules_in: Structs,
    states: Structs,
    minds: Structs,
    field: Any,
    viewer: int,
    nodes: int,
    heat: int,
    depth: int,
    seed: int,
    stop: Any,
    listed: Ints,
    chances: Floats,
    totals: Floats,
) -> int:
    """Sample each move of `field`, halving it after `heat` samples and at each doubling of that.

    Add each seat's chance in every sample to `totals`, and return the nodes spent.
    """
    rules, mind, root, deal, state = rules_in[0], minds[0], states[0], states[1], states[2]
    mover, running = root.turn, len(field)
    samples = spent = 0
    while not samples or (spent + running <= nodes and not read_fresh(stop)):
        if samples == heat:
            _rank(field, running, samples)
            running, heat = min(running, max((running + 1) // 2, _FINALISTS)), 2 * heat
        copy(rules, root, deal)
        if viewer != REFEREE:
            imagine(rules, deal, viewer, scramble(~seed - samples))
        for i in range(running):
            copy(rules, deal, state)
            if field[i].token != _NO_MOVE:
                play(rules, state, field[i].token)
            play_on(rules, state, mind, mover, depth, seed, samples, listed)
            if state.to_move != OVER:
                outlook(rules, state, mind, chances)
            for seat in range(rules.players):
                if state.to_move == OVER:
                    chances[seat] = share(rules, state, seat)
                totals[seat] += chances[seat]
            field[i].total += chances[mover] + _TIE_BREAK * state.scores[mover]
        samples += 1
        spent += running
    _rank(field, running, samples)
    for i in range(len(field)):
        field[i].chance += field[0].total / samples
    return spent


class _Race(NamedTuple):
    """What one thread found."""

    field: Structs
    totals: NDArray[np.float64]
    nodes: int


def _races(
    game: Game, codes: list[int], budget: Budget, seed: int, heat: int, mind: Structs | None = None
) -> list[_Race]:
    box, rules = game.setup.box, game.setup.rules
    entry: Any = compiled(_sampling, box)
    mind = box.sampling.mind() if mind is None else mind
    viewer = REFEREE if codes == [_NO_MOVE] else game.turn
    limits = viewer, budget.nodes // budget.threads, heat, budget.depth or ENDLESS

    def race(thread: int) -> _Race:
        field, totals = new(Runner, len(codes)), np.zeros(game.players)
        field["token"] = codes
        structs = rules, duplicate(game.timeline.state, 3), duplicate(mind), field
        room = np.empty(box.kernel.MAX_LEGAL, np.int64), np.empty(game.players), totals
        return _Race(field, totals, entry(*structs, *limits, stream(seed, thread), stop, *room))

    with alarm(budget.seconds) as stop:
        return side_by_side(race, budget.threads)


def search(
    game: Game, budget: Budget, seed: int, *, every: bool, mind: Structs | None = None
) -> Verdict:
    """Every move is judged, by at least one sample. Tuning passes a `mind` of its own."""
    codes = game.timeline.legal()
    # The first heat costs twice as much as each later one, which has half the moves.
    costs = len(codes) * budget.threads * ((len(codes) - 1).bit_length() + 1)
    heat = min(max(2 * budget.nodes // costs, 1), _FIRST_HEAT)
    races = _races(game, codes, budget, seed, heat, mind)
    means = dict.fromkeys(codes, 0.0)
    for field, _, _ in races:
        for code, chance in zip(field["token"].tolist(), field["chance"].tolist(), strict=True):
            means[code] += chance / len(races)
    tokens, ranked = game.setup.box.notation.TOKENS, sorted(codes, key=lambda code: -means[code])
    chances = {tokens[code]: min(max(means[code], 0.0), 1.0) for code in ranked}
    return Verdict(chances, sum(race.nodes for race in races))


def estimate(game: Game, budget: Budget, seed: int) -> list[float]:
    races = _races(game, [_NO_MOVE], budget, seed, ENDLESS)
    nodes = sum(race.nodes for race in races)
    return [float(sum(race.totals[seat] for race in races)) / nodes for seat in range(game.players)]
